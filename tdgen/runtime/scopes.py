"""What `builder` hooks are written with."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial, update_wrapper
from inspect import signature
from types import TracebackType
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from xdsl.builder import ImplicitBuilder
from xdsl.ir import (
    Attribute,
    Block,
    BlockArgument,
    Operation,
    OpResult,
    Region,
    SSAValue,
)
from xdsl.traits import IsTerminator

from tdgen.runtime.ops import plain_values
from tdgen.runtime.ops.fields import ArgumentError
from tdgen.runtime.siblings import op_class

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


def builder(
    hook: Callable[Concatenate[Any, _Parameters], _Result], cls: type[Operation]
) -> Callable[_Parameters, _Result]:
    """A function of `build`: the hook, with the op's class as its first argument."""
    function: Any = partial(hook, cls)
    parameters = signature(function)
    update_wrapper(function, hook).__signature__ = parameters  # type: ignore[attr-defined]
    return function  # type: ignore[no-any-return]


class Scope:
    """A region of `op`. The ops that are made under `with` go into its first block.

    The block is made on demand, with arguments of `types`. On leaving, it gains the op
    called `terminator` unless it ends in a terminator already.
    """

    def __init__(
        self,
        op: Operation,
        region: Region,
        types: Sequence[Attribute] = (),
        terminator: str = "",
    ) -> None:
        self.op = op
        self._region = region
        self._types = types
        self._terminator = terminator
        self._entered: list[AbstractContextManager[object]] = []

    @property
    def block(self) -> Block:
        if self._region.first_block is None:
            self._region.add_block(Block(arg_types=self._types))
        return self._region.blocks[0]

    @property
    def arguments(self) -> tuple[BlockArgument, ...]:
        return self.block.args

    @property
    def results(self) -> tuple[OpResult, ...]:
        return tuple(self.op.results)

    def __iter__(self) -> Iterator[BlockArgument]:
        """For `with scope as (first, second)`."""
        return iter(self.arguments)

    def __enter__(self) -> Self:
        self._entered.append(ImplicitBuilder(self.block))
        self._entered[-1].__enter__()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        problem: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        try:
            last = self.block.last_op
            is_open = last is None or not last.has_trait(IsTerminator)
            if problem is None and self._terminator and is_open:
                op_class(self.op, self._terminator)()
        finally:
            self._entered.pop().__exit__(kind, problem, traceback)


class Conditional(Scope):
    """The branch that is taken if the condition holds; `otherwise` is the other."""

    def __init__(self, op: Operation, terminator: str) -> None:
        super().__init__(op, op.regions[0], (), terminator)
        self.otherwise = Scope(op, op.regions[1], (), terminator)


def value_for(cls: type[Operation], parameter: str, argument: object) -> SSAValue:
    """The argument as an SSA value, or an error that names the parameter."""
    if isinstance(argument, Operation) and len(argument.results) == 1:
        return argument.results[0]
    if not isinstance(argument, SSAValue):
        raise wrong(cls, parameter, "an SSA value", argument)
    return argument


def values_for(
    cls: type[Operation], parameter: str, argument: object
) -> list[SSAValue]:
    if not isinstance(argument, Sequence) or isinstance(argument, str):
        raise wrong(cls, parameter, "a sequence of SSA values", argument)
    return [value_for(cls, parameter, item) for item in argument]


def types_for(
    cls: type[Operation], parameter: str, argument: object
) -> list[Attribute]:
    if not isinstance(argument, Sequence) or not all(
        isinstance(item, Attribute) for item in argument
    ):
        raise wrong(cls, parameter, "a sequence of types", argument)
    return list(argument)


def wrong(
    cls: type[Operation], parameter: str, wanted: str, argument: object
) -> Exception:
    return ArgumentError.of(cls.name, parameter, wanted, argument)


def constant_for(
    cls: type[Operation], value: Any, type_: Attribute | None
) -> Attribute:
    """The attribute for a parameter `value`, which is to be of `type_`."""
    try:
        if isinstance(value, Attribute) or type_ is None:
            return plain_values.likeliest(value)
        return plain_values.number(plain_values.native(value), type_)
    except plain_values.REFUSALS as problem:
        raise ArgumentError(
            f"'{cls.name}' op cannot take {value!r} for 'value': {problem}"
        ) from None
