"""Values as TableGen text, spelled as llvm-tblgen spells them."""

from collections.abc import Sequence

from tdgen.tablegen import limits
from tdgen.tablegen.expressions import Call, Cond, FieldName, Iteration, Variable
from tdgen.tablegen.values import BitOf, Bits, Code, Dag, List, Named, Value, type_of

_BRIEF = 120
_WITH_TYPE_ARGUMENT = ("cast", "getdagarg")


def show(value: Value) -> str:
    if isinstance(value, Named) and isinstance(value.name, str):
        return value.name
    printer = _Printer(limits.STRING_SIZE)
    printer.value(value)
    if printer.room < 0:
        raise limits.exceeded("the length of a printed value", limits.STRING_SIZE)
    return "".join(printer.parts)


def brief(value: Value) -> str:
    """`value` for a message: on one line, and not too long."""
    printer = _Printer(_BRIEF)
    printer.value(value)
    text = "".join(printer.parts)
    line = text[:_BRIEF].partition("\n")[0]
    return line if line == text else line + "..."


def describe(value: Value) -> str:
    type_ = type_of(value)
    return f"{brief(value)} of type '{type_}'" if type_ else "'?'"


class _Printer:
    """Stops when `room` runs out: shared parts can make a small value print long."""

    def __init__(self, room: int) -> None:
        self.parts: list[str] = []
        self.room = room

    def text(self, text: str) -> None:
        self.parts.append(text)
        self.room -= len(text)

    def listed(self, opener: str, values: Sequence[Value], closer: str) -> None:
        self.text(opener)
        for index, value in enumerate(values):
            if self.room < 0:
                break
            if index:
                self.text(", ")
            self.value(value)
        self.text(closer)

    def value(self, value: Value) -> None:
        if self.room < 0:
            return
        if isinstance(value, str):
            self.text(f"[{{{value}}}]" if isinstance(value, Code) else f'"{value}"')
        elif isinstance(value, int):
            self.text(str(int(value)))
        elif isinstance(value, Named | Variable | FieldName):
            self.text(value.name if isinstance(value.name, str) else brief(value.name))
        elif isinstance(value, List):
            self.listed("[", value.items, "]")
        elif isinstance(value, Bits):
            self.listed("{ ", value.items[::-1], " }")
        elif isinstance(value, Dag):
            self.dag(value)
        elif isinstance(value, BitOf):
            self.listed("", [value.whole], f"{{{value.index}}}")
        elif isinstance(value, Call):
            self.call(value)
        else:
            self.text("?")

    def dag(self, dag: Dag) -> None:
        for index, (item, label) in enumerate(zip(dag.items, dag.labels, strict=True)):
            self.text(("(", " ", ", ")[min(index, 2)])
            self.value(item)
            if label is not None:
                self.text(f":${label}")
        self.text(")")

    def call(self, call: Call) -> None:
        name, args = call.name, call.args
        if name == ".":
            self.listed("", args, f".{call.detail}")
        elif name == "[]":
            self.listed("", args[:1], "")
            self.listed("[", args[1:], "]")
        elif name == "...":
            self.listed("", args[:1], "...")
            self.value(args[1])
        elif name == "<>":
            self.instance(call)
        elif name == "strconcat":
            self.concatenation(list(args))
        elif isinstance(call, Cond):
            for index, arg in enumerate(args):
                self.text(": " if index % 2 else ", " if index else "!cond(")
                self.value(arg)
            self.text(")")
        elif isinstance(call, Iteration):
            at = 2 if name == "foldl" else 0
            self.listed(f"!{name}(", [*args[:at], *call.detail, *args[at:]], ")")
        else:
            written = call.type if name in _WITH_TYPE_ARGUMENT else call.detail
            self.listed(f"!{name}<{written}>(" if written else f"!{name}(", args, ")")

    def instance(self, call: Call) -> None:
        assert isinstance(call.detail, tuple)
        _, given, positional = call.detail
        self.text(f"{call.type}<")
        for index, arg in enumerate(call.args):
            label = index if index < positional else f'"{given[index]}"'
            self.listed(f"{', ' if index else ''}{label}: ", [arg], "")
        self.text(">")

    def concatenation(self, parts: list[Value]) -> None:
        """Nested pairs, with the known strings at the end already joined."""
        known = len(parts)
        while known and isinstance(parts[known - 1], str):
            known -= 1
        if len(parts) - known > 1:
            parts[known:] = ["".join(map(str, parts[known:]))]
        for part in parts[:-1]:
            self.listed("!strconcat(", [part], ", ")
        self.listed("", parts[-1:], ")" * (len(parts) - 1))
