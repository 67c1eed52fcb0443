"""Binding and checking the operands of one bang operator."""

from tdgen.tablegen.binder import Binder, Scope
from tdgen.tablegen.expressions import (
    Call,
    Fold,
    Variable,
)
from tdgen.tablegen.places import Failure
from tdgen.tablegen.printing import describe
from tdgen.tablegen.syntax import Node
from tdgen.tablegen.types import (
    ANY_RECORD,
    ListType,
    Type,
    common_type,
)
from tdgen.tablegen.values import Value, type_of


class Use:
    """One use of an operator, with helpers to bind and check its operands."""

    def __init__(
        self, binder: Binder, node: Node, expected: Type | None, fold: Fold
    ) -> None:
        self.binder = binder
        self.expected = expected
        self.at = binder.base + node[1]
        self.name: str = node[2]
        self.nodes: tuple[Node, ...] = node[4]
        self.written = binder.type(node[3]) if node[3] else ANY_RECORD
        self.fold = fold

    def call(
        self,
        args: tuple[Value, ...],
        type_: Type,
        kind: type[Call] = Call,
        detail: object = None,
    ) -> Value:
        return self.binder.apply(
            kind(self.name, self.fold, args, type_, self.at, detail)
        )

    def chain(self, args: list[Value], type_: Type, kind: type[Call] = Call) -> Value:
        """`!op(a, b, c)` is `!op(a, !op(b, c))`."""
        result = args.pop()
        while args:
            result = self.call((args.pop(), result), type_, kind)
        return result

    def gives(self, type_: Type) -> Type:
        if self.expected and not type_.converts_to(self.expected):
            raise Failure(
                f"expected a value of type '{self.expected}', "
                f"but !{self.name} gives '{type_}'"
            )
        return type_

    def wrong(self, index: int, wanted: str, value: Value) -> Failure:
        message = f"!{self.name} expects {wanted}, got {describe(value)}"
        return self.binder.failure(message, self.nodes[index])

    def any(self, index: int, expected: Type | None = None) -> Value:
        return self.binder.value(self.nodes[index], expected)

    def like(self, index: int, wanted: Type) -> tuple[Value, Type]:
        """An operand that has a type in common with `wanted`, and that type."""
        value = self.any(index, wanted)
        own = type_of(value)
        if own is None or (shared := common_type(wanted, own)) is None:
            raise self.wrong(index, f"'{wanted}'", value)
        return value, shared

    def exactly(self, index: int, *wanted: Type | None) -> Value:
        """An operand of one of these types; `None` allows `?`."""
        value = self.any(index)
        if type_of(value) not in wanted:
            names = " or ".join([f"'{type_}'" for type_ in wanted if type_])
            raise self.wrong(index, names, value)
        return value

    def list_(self, index: int) -> tuple[Value, ListType]:
        value = self.any(index)
        if not isinstance(type_ := type_of(value), ListType):
            raise self.wrong(index, "a list", value)
        return value, type_

    def variable(self, index: int, type_: Type) -> Variable:
        binder, node = self.binder, self.nodes[index]
        if node[0] != "name":
            raise binder.failure(f"!{self.name} expects a variable name here", node)
        record = binder.resolver.record
        if node[2] in binder.iteration_names or (record and node[2] in record.fields):
            message = f"iteration variable '{node[2]}' is already defined"
            raise binder.failure(message, node)
        return Variable(node[2], type_, binder.base + node[1])

    def body(self, variables: tuple[Variable, ...], expected: Type | None) -> Value:
        binder, outer = self.binder, self.binder.scope
        binder.scope = Scope(outer)
        binder.scope.names.update({variable.name: variable for variable in variables})
        binder.iteration_names += [variable.name for variable in variables]
        value = self.any(-1, expected)
        del binder.iteration_names[-len(variables) :]
        binder.scope = outer
        return value
