"""Filling in the Python that a function of the model stands for.

`docs/translation.md` describes the notation.
"""

import ast
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from tdgen.backends.translation.lowering.overloads import Choice, Overloads
from tdgen.backends.translation.lowering.values import VOID, Blocked, CppType, Value
from tdgen.cpp.python import Binding, quote, tuple_of

_HOLE = re.compile(r"([$@])(\w+)")
_ASSIGNMENT = re.compile(r"(\$\w+(?:, \$\w+)*) = (.*)")
_COUNTS = re.compile(
    r"size|count.*|index|get(Num[A-Z](?!lements).*|Rank|.*Width|.*Number)"
)
_OPPOSITE_ENDS = (
    (" is None", " is not None"),
    (" is not None", " is None"),
    (" == 0", " != 0"),
)
_BINDINGS = {
    ast.IfExp: Binding.CONDITIONAL,
    ast.Lambda: Binding.CONDITIONAL,
    ast.BoolOp: Binding.OR,
    ast.UnaryOp: Binding.NOT,
    ast.Compare: Binding.COMPARISON,
    ast.BinOp: Binding.BIT_OR,
}


class _Meaning(NamedTuple):
    steps: Sequence[str]
    raises: bool
    binding: Binding


@cache
def _read(text: str) -> _Meaning:
    steps = text.removeprefix("!").split("; ")
    last = ast.parse(_HOLE.sub(r"_\2", steps[-1])).body
    value = last[0].value if last and isinstance(last[0], ast.Expr) else None
    binding = _BINDINGS.get(type(value), Binding.ATOM)
    return _Meaning(steps, text.startswith("!"), binding)


def _opposite(test: str) -> str:
    for end, other in _OPPOSITE_ENDS:
        if test.endswith(end):
            return test.removesuffix(end) + other
    return ""


class Meanings(Overloads):
    def class_code(self, type_: CppType) -> str:
        """What stands for a type at run time, as `cpp.isa` takes it."""
        raise NotImplementedError

    def construct(self, type_: CppType, arguments: Sequence[Value]) -> Value:
        raise NotImplementedError

    def pointee(self, pointer: Value) -> Value:
        if pointer.type.kind != "box":
            return pointer
        if pointer.items:
            return pointer.items[0]
        code = f"{pointer.atom}.value"
        return (
            Value("None", VOID)
            if pointer.code == "None"
            else Value(code, pointer.type.args[0], place=code)
        )

    def apply_meaning(
        self, choice: Choice, given: Mapping[str, Value], returns: CppType
    ) -> Value:
        text = choice.function.meaning or ""
        meaning, holes = _read(text), [name for _, name in _HOLE.findall(text)]
        named, listed = {}, choice.function.parameters
        pointers = {
            "this",
            *(p.text for p in listed if p.children[0].kind == "pointer"),
        }
        if (
            any(type_.kind == "result" for type_ in returns.args)
            and any(value.type.kind == "function" for value in given.values())
            and self.derives(returns, "ArrayRef")
        ):
            # Its function would raise at the first failure.
            raise Blocked("a range of results")
        # A function that only answers a question needs no copy of what it is given.
        may_keep = not (
            returns.is_reference or returns.is_number or "ods" in choice.function.path
        )
        for name, value in given.items():
            if name in holes:
                # `$x` of a parameter `T *x` is what it points to.
                value = self.pointee(value) if name in pointers else value
                if (
                    name != "this"
                    and value.type.kind == "class"
                    and not value.type.is_const
                    and may_keep
                ):
                    value = self.copied(value, value.type)
                if name == "key" and self._holds_container(value.type):
                    value = Value(f"cpp.frozen({value.code})", value.type)
                if value.type.kind == "pack":
                    items = (
                        self.copied(v, v.type) if may_keep else v for v in value.items
                    )
                    value = value._replace(
                        code=", ".join(self.settled(v).code for v in items)
                    )
                elif holes.count(name) > 1 and not re.fullmatch(
                    r"[\w.]+", str(value.place or "(")
                ):
                    value = self.held(self.settled(value))
                named[name] = self.settled(value)
        if "_" in holes:
            named["_"] = self.variable("found", returns)

        def fill(step: str) -> str:
            return _HOLE.sub(lambda hole: self._filling(hole, named, choice), step)

        has_value = not meaning.raises and returns != VOID
        with self.captured() as steps:
            for step in meaning.steps[: -1 if has_value else None]:
                if assignment := _ASSIGNMENT.fullmatch(step):
                    targets = [named[name[1:]] for name in assignment[1].split(", ")]
                    self.store_all(targets, fill(assignment[2]))
                elif step.startswith("raise "):
                    self.emit("raise", fill(step.removeprefix("raise ")))
                elif step:
                    self.emit("do", fill(step))
        if meaning.raises:
            return Value("", returns, steps=steps)
        self.out += steps
        if not has_value:
            return Value("", VOID)
        last = meaning.steps[-1]
        is_changeable = returns.is_reference and not returns.is_const
        if same := named.get(last[1:]):
            return same._replace(
                type=returns, place=same.place if is_changeable else None, constant=None
            )
        code = fill(last)
        is_place = is_changeable and not code.endswith(")")
        is_small = bool(_COUNTS.fullmatch(choice.function.name))
        return Value(
            code,
            returns,
            meaning.binding,
            code if is_place else None,
            is_small=is_small,
            opposite=_opposite(code) if meaning.binding == Binding.COMPARISON else "",
        )

    def _holds_container(self, type_: CppType) -> bool:
        """Python takes no list as a key."""
        return self.derives(type_, "Sequence") or any(
            map(self._holds_container, type_.args)
        )

    def _filling(
        self, hole: re.Match[str], named: Mapping[str, Value], choice: Choice
    ) -> str:
        sigil, name = hole.groups()
        if name not in named:
            type_ = choice.scope.bindings[name]
            if sigil == "@" and type_.kind == "pack":
                return tuple_of(
                    quote(t.short.removesuffix("_Trait") or t.kind) for t in type_.args
                )
            if sigil == "@":
                return self.construct(type_, ()).code
            return ", ".join(
                map(self.class_code, type_.args if type_.kind == "pack" else [type_])
            )
        before, after = hole.string[: hole.start()], hole.string[hole.end() :]
        stands_alone = re.search(r"(^|[(\[=]|, |= )$", before) and re.match(
            r"$|[)\],]", after
        )
        if after.startswith(".") and named[name].code.isdigit():
            return f"({named[name].code})"
        is_compared = before.endswith(("== ", "!= ", "<= ", ">= "))
        return (
            named[name].code if stands_alone and not is_compared else named[name].atom
        )
