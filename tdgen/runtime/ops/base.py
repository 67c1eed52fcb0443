"""The base of generated ops."""

from collections.abc import Callable, Mapping, Sequence
from io import StringIO
from typing import Any, ClassVar, Self, TypeVar, cast

from xdsl.dialects.builtin import UNKNOWN_LOC, LocationAttr
from xdsl.ir import (
    Attribute,
    Block,
    Operation,
    OpResult,
    OpTraits,
    Region,
    SSAValue,
    SSAValues,
)
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from tdgen.runtime.ops.invariants import verify_fields
from tdgen.runtime.ops.layout import LaidOutOp
from tdgen.runtime.xdsl_private import fill_op

_Value = TypeVar("_Value")

# A `result_types` hook.
InferResults = Callable[[Any], Sequence[Attribute]]


def on_demand(compute: Callable[[], _Value]) -> _Value:
    """A class variable that needs a hook, which cannot be called during the import."""

    class Variable:
        def __get__(self, op: object, owner: type) -> _Value:
            return compute()

    return cast(_Value, Variable())


class Op(LaidOutOp):
    traits = OpTraits(tuple)
    # Whether the op has a custom form, besides the generic one.
    has_syntax: ClassVar[bool] = False
    # The dialect whose prefix the ops in its regions may leave out.
    default_dialect: ClassVar[str] = ""
    # The names of the traits and interfaces that the `.td` file lists.
    interfaces: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def create(
        cls,
        *,
        operands: Sequence[SSAValue] = (),
        result_types: Sequence[Attribute] = (),
        properties: Mapping[str, Attribute] = {},
        attributes: Mapping[str, Attribute] = {},
        location: LocationAttr | None = None,
        successors: Sequence[Block] = (),
        regions: Sequence[Region] = (),
    ) -> Self:
        op = cls.__new__(cls)
        op.properties, op.attributes = dict(properties), dict(attributes)
        op.location = UNKNOWN_LOC if location is None else location
        link(op, tuple(operands), result_types, successors, regions)
        return op

    def __post_init__(self) -> None:
        self.layout.prepare(self)
        # xDSL's ImplicitBuilder inserts new ops from here.
        Operation.__post_init__(self)  # type: ignore[no-untyped-call]

    def verify(self, verify_nested_ops: bool = True) -> None:
        super().verify(verify_nested_ops)
        if verify_nested_ops:
            self._verify_regions()

    def verify_(self) -> None:
        verify_fields(self)

    def _verify_regions(self) -> None:
        if callable(verify := getattr(self, "verify_regions", None)):
            verify()

    def __str__(self) -> str:
        """The custom form needs a valid op; any other prints in generic form."""
        stream, is_valid = StringIO(), True
        try:
            self.verify_()
            self._verify_regions()
        except VerifyException:
            is_valid = False
        Printer(stream, print_generic_format=not is_valid).print_op(self)
        return stream.getvalue()


def link(
    op: Op,
    operands: Sequence[SSAValue],
    result_types: Sequence[Attribute],
    successors: Sequence[Block],
    regions: Sequence[Region],
    infer: InferResults | None = None,
) -> None:
    """Finish an op that so far has only its properties, attributes and location."""
    fill_op(op, operands, result_types, successors, regions)
    if infer:
        op.layout.prepare(op)
        try:
            types = infer(op)
        except Exception:
            # An op that was never made must not count as a user.
            op.operands = ()
            raise
        op.results = SSAValues([OpResult(t, op, i) for i, t in enumerate(types)])
    op.__post_init__()
