"""Loops, and `switch`."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from tdgen.backends.translation.lowering.callables import Closure
from tdgen.backends.translation.lowering.changes import may_change
from tdgen.backends.translation.lowering.frames import has_effects
from tdgen.backends.translation.lowering.statements import Statements
from tdgen.backends.translation.lowering.values import (
    VOID,
    Blocked,
    Statement,
    Value,
    leaves,
    negation,
)
from tdgen.cpp.python import tuple_of
from tdgen.cpp.source import nodes
from tdgen.cpp.source.nodes import NOTHING, Node

_LOOPS = ("while", "do", "for", "each", "switch", "lambda")
# Python compiles no more than 20 nested `for`, `while` and `with`.
_MAX_LOOPS = 12
_LISTED = re.compile(r"^\[\*((?:zip|enumerate)\([^][]*\))\]$")
_ZIPS = ("zip", "zip_equal", "zip_first", "enumerate")


class Loops(Statements):
    def loop(self, node: Node) -> None:
        children = node.children
        if len(self.frame.loops) >= _MAX_LOOPS:
            raise RecursionError
        if node.kind == "each":
            self._each(*children)
        elif node.kind == "do":
            self._repeat(
                "True", [], children[1], lambda: self._break_unless(children[0])
            )
        elif node.kind == "while":
            self._while(children[0], children[1], NOTHING, children[2])
        elif not self._counted(*children):
            self.statement(children[0])
            self._while(Node("group"), *children[1:])

    def _while(self, before: Node, test: Node, step: Node, body: Node) -> None:
        with self.captured() as head:
            self.statement(before)
            code = self.otherwise_break(test)
        self._repeat(code, head, body, lambda: self.effect(step))

    def _break_unless(self, test: Node) -> None:
        self.emit(
            "if", negation(self.truth(self.lower(test))).code, body=[Statement("break")]
        )

    def _repeat(
        self, code: str, head: list[Statement], body: Node, step: Callable[[], None]
    ) -> None:
        self.emit("while", code, body=[*head, *self._round(body, step)])

    def _round(
        self, body: Node, step: Callable[[], None] = lambda: None
    ) -> list[Statement]:
        frame = self.frame
        scope, variables = frame.scope, dict(frame.variables)

        def next_round() -> None:
            with self.within(scope, variables):
                step()

        frame.loops.append(next_round)
        try:
            with self.captured() as found:
                self.out += self.body(body)
                if not leaves(found):
                    next_round()
        finally:
            frame.loops.pop()
        return found

    def _counted(self, start: Node, test: Node, step: Node, body: Node) -> bool:
        """`for (int i = a; i < b; ++i)` as a range, if the body changes neither side."""
        counter = (
            start.children[0] if start.kind == "group" and start.children else NOTHING
        )
        name = nodes.name(counter.text)
        is_counted = (
            test.kind == "binary" and test.text == "<" and test.children[0] == name
        )
        if not (is_counted and step.text == "++" and step.children == (name,)):
            return False
        watched = {n.last for n in test.walk() if n.kind == "name"}
        if self._may_change(body, watched) or any(
            n.kind == "name" and n.last == counter.text
            for d in start.children[1:]
            for n in d.walk()
        ):
            return False
        type_ = self.resolve(counter.children[0], self.frame.scope)
        with self.captured() as before:
            first = self.initial(type_, counter.children[1])
            self.statements(start.children[1:])
            end = self.lower(test.children[1])
        is_number = first.type.kind == end.type.kind == "int"
        if not (is_number and first.is_small) or has_effects(end):
            return False
        self.out += before
        index = self.variable(counter.text, first.type.plain)._replace(is_small=True)
        self.frame.variables[counter.text] = index
        for word in watched & self.frame.variables.keys():
            if (value := self.frame.variables[word]).place and value.type.is_number:
                self.frame.variables[word] = value.read_only()
        ends = end.code if first.constant == 0 else f"{first.code}, {end.code}"
        self.emit("for", f"range({ends})", index.code, self._round(body))
        return True

    def _may_change(self, body: Node, names: set[str]) -> bool:
        """Also through a reference, a lambda, or a function that is given a container."""
        variables = self.frame.variables
        own = {variables[name].type for name in names & variables.keys()}
        containers = {type_ for type_ in own if self.is_copied(type_)}
        shared = {name for name, value in variables.items() if value.type in containers}
        if not any(variables[name].type.is_reference for name in shared):
            shared &= names
        code = [body]
        for node in body.walk():
            if node.kind == "call" and any(a.last in shared for a in node.children[1:]):
                return True
            if node.last in variables:
                closure = variables[node.last].type.entity
                code += [closure.node] if isinstance(closure, Closure) else []
        return any(may_change(part, names | shared) for part in code)

    def items(self, whole: Value) -> Value:
        """Anything that a loop can go over, as an `ArrayRef`."""
        type_ = self.decayed(whole)
        if sequence := self.seen_as(type_, "mlir::ArrayRef"):
            return self.convert(whole, sequence)
        raise Blocked(f"a loop over `{type_}`")

    def _each(self, variable: Node, body: Node) -> None:
        declared = self.resolve(variable.children[0], self.frame.scope)
        whole = self.items(self.lower(variable.children[1]))
        element = whole.type.args[0].plain
        with self.captured() as head:
            if variable.kind == "unpack":
                target = self.unpack(variable.text.split(), Value("", element), True)
            else:
                item = self.variable(
                    variable.text,
                    element.marked(is_reference=self.has_identity(element)),
                )
                target = item.code
        if variable.kind == "unpack":
            position = self._write_through(variable, body)
            # The body may change the items that are still to come.
            code = _LISTED.sub(r"\1", whole.code)
            if not declared.is_reference and self.is_copied(element):
                code = f"map(cpp.copy, {code})"
            code = f"enumerate({code})" if position else code
            target = f"{position}, ({target})" if position else target
            self.emit("for", code, target, self._round(body))
            return
        wanted = (
            element.marked(
                is_reference=declared.is_reference, is_const=declared.is_const
            )
            if declared.kind == "auto"
            else declared
        )
        indices: list[str] = []
        if self.is_out(wanted):
            whole = self.held(whole, "items")

            def counter() -> str:
                indices[:] = indices or [self.new_name("position", is_lasting=True)]
                return indices[0]

            def store(code: str) -> None:
                self.emit("assign", code, f"{target} = {whole.atom}[{counter()}]")

            self.frame.variables[variable.text] = item._replace(
                place=store, address=lambda: f"cpp.Item({whole.code}, {counter()})"
            )
        else:
            with self.captured() as head:
                is_kept = wanted.is_const or whole.type.args[0].is_pointer
                value = (self.convert if is_kept else self.copied)(item, wanted)
                if value.code != target:
                    self.emit("assign", value.code, target)
            self.frame.variables[variable.text] = item.typed(wanted)
        rounds = [*head, *self._round(body)]
        if indices:
            self.emit(
                "for", f"enumerate({whole.code})", f"{indices[0]}, {target}", rounds
            )
        else:
            self.emit("for", whole.code, target, rounds)

    def _write_through(self, unpack: Node, body: Node) -> str:
        """What `zip` takes from a vector may be assigned to. Returns the counter for that."""
        names, call, position = unpack.text.split(), unpack.children[1], ""
        if call.kind != "call" or call.children[0].last not in _ZIPS:
            return self._write_back(unpack, body)
        for name, source in zip(names[::-1], call.children[:0:-1], strict=False):
            item = self.frame.variables[name]
            if (
                source.kind != "name"
                or self.has_identity(item.type)
                or not may_change(body, {name})
            ):
                continue
            vector = self.lower(source)
            if self.derives(vector.type, "ArrayRef"):
                position = position or self.new_name("position", is_lasting=True)
                place = f"{item.code} = {vector.atom}[{position}]"
                self.frame.variables[name] = item._replace(
                    place=partial(self.emit, "assign", target=place)
                )
        return position

    def _write_back(self, unpack: Node, body: Node) -> str:
        """The same for `auto &[a, b]` over a vector of pairs or a map."""
        names, (type_, source) = unpack.text.split(), unpack.children
        if type_.kind != "reference" or not may_change(body, {*names}):
            return ""
        whole = self.lower(source) if source.kind == "name" else Value("", VOID)
        items = [self.frame.variables[name] for name in names]
        position = ""
        if self.derives(whole.type, "DenseMap"):
            step = "assign", items[1].code, f"{whole.atom}[{items[0].code}]"
        elif self.derives(whole.type, "SmallVector") and self.derives(
            whole.type.args[0], "tuple"
        ):
            position = self.new_name("position", is_lasting=True)
            row = tuple_of(item.code for item in items)
            step = "assign", row, f"{whole.atom}[{position}]"
        else:
            return ""

        def store(item: Value, code: str) -> None:
            self.emit("assign", code, item.code)
            self.emit(*step)

        for name, item in zip(names, items, strict=True):
            if not self.has_identity(item.type):
                self.frame.variables[name] = item._replace(place=partial(store, item))
        return position

    def switch(self, test: Node, body: Node) -> None:
        subject = self.held(self.settled(self.lower(test)), "choice")
        cases = [case for case in body.children if case.kind == "case"]
        branches: list[tuple[list[Value], list[Statement]]] = []
        labels: list[Value | None] = []
        default: list[Statement] = []
        for index, case in enumerate(cases):
            label = case.children[0]
            labels.append(
                None
                if label is NOTHING
                else self.convert(self.lower(label), subject.type.plain, True)
            )
            if len(case.children) == 1 and index + 1 < len(cases):
                continue
            found = self.body(
                *_until_break([s for c in cases[index:] for s in c.children[1:]])
            )
            if None in labels:
                default = found
            else:
                branches.append(([label for label in labels if label], found))
            labels = []
        for listed, found in reversed(branches):
            codes = ", ".join(value.code for value in listed)
            held = (
                f"{subject.atom} == {codes}"
                if len(listed) == 1
                else f"{subject.atom} in ({codes})"
            )
            default = [Statement("if", held, "", found, default)]
        self.out += default


def _breaks(node: Node) -> bool:
    return (
        node.kind == "break"
        or node.kind not in _LOOPS
        and any(map(_breaks, node.children))
    )


def _until_break(listed: Sequence[Node]) -> list[Node]:
    """The statements of a case. What follows an `if` that breaks moves into its branches."""
    for index, node in enumerate(listed):
        before, rest = listed[:index], listed[index + 1 :]
        if node.kind == "return":
            return [*before, node]
        if not _breaks(node):
            continue
        if node.kind == "if":
            branches = (
                Node("block", "", (*_until_break([b, *rest]),))
                for b in node.children[2:]
            )
            return [*before, node._replace(children=(*node.children[:2], *branches))]
        return (
            [*before]
            if node.kind == "break"
            else [*before, *_until_break([*node.children, *rest])]
        )
    return [*listed]
