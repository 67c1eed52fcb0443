"""Looking things up in the tables of AMDGPUOps.td, and emitting the ops that they name."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from xdsl.ir import Attribute, SSAValue

from tdgen import runtime as rt
from tdgen.conversions.builder import Builder
from tdgen.ir.bundled import amdgpu
from tdgen.target.chips import chips_with


def _own(b: Builder, name: str) -> dict[str, Any]:
    """What the op's own package has goes first; one from MLIR's file has nothing."""
    package = sys.modules.get(type(b.op).__module__.rpartition(".")[0])
    return {**getattr(amdgpu, name), **getattr(package, name, {})}


def bit_layout(b: Builder, name: str) -> rt.BitLayout:
    layout: rt.BitLayout = _own(b, "BIT_LAYOUTS")[name]
    return layout


def has(b: Builder, feature: str) -> bool:
    return b.chip.has(feature, _own(b, "TABLES"))


def require(b: Builder, feature: str, condition: str = "") -> None:
    """`condition` is the part of the op that needs it, such as "with 16 bytes"."""
    if not has(b, feature):
        raise _unsupported(b, [feature], condition)


def _unsupported(b: Builder, features: Iterable[str], condition: str) -> rt.OpError:
    tables = _own(b, "TABLES")
    chips = " and ".join(dict.fromkeys(chips_with(f, tables) for f in features))
    message = f"{condition} is only supported on {chips}, not on {b.chip}"
    return b.op.op_error(message.lstrip())


def rows(b: Builder, table: str, /, **columns: object) -> list[Any]:
    """The rows, for any chip, that have these values or list them."""

    def fits(cell: object, value: object) -> bool:
        return value in cell if isinstance(cell, tuple) else value == cell

    return [
        row
        for row in _own(b, "TABLES")[table]
        if all(fits(getattr(row, name), value) for name, value in columns.items())
    ]


def for_chip(b: Builder, found: Sequence[Any], condition: str = "") -> list[Any]:
    """Those of the rows that hold on this chip. There must be one."""
    if not found:
        raise b.op.op_error(f"{condition} has no instruction on any chip".lstrip())
    if usable := [r for r in found if not hasattr(r, "feature") or has(b, r.feature)]:
        return usable
    raise _unsupported(b, (row.feature for row in found), condition)


def float_format(b: Builder, type_: Attribute) -> Any:
    """The row for a small float, whose bits must mean on this chip what its type says."""
    return for_chip(b, rows(b, "float_format", type=str(type_)), f"with '{type_}'")[0]


def instruction(
    b: Builder,
    name: str,
    operands: Sequence[SSAValue],
    result: Attribute | None = None,
    *immediates: int,
    **options: int,
) -> Any:
    """Emit the `rocdl` op `name`, and give its result if it has one.

    `immediates` are its first attributes. Of `options` it gets those that it has.
    """
    cls = b.op_class(name)
    fields = cls.layout.inherent
    given = dict(zip(fields, immediates, strict=False))
    given |= {key: value for key, value in options.items() if key in fields}
    op = cls.create(
        operands=operands,
        result_types=[] if result is None else [result],
        properties={key: fields[key].kind.attribute(n) for key, n in given.items()},
    )
    return next(iter(b.emit(op).results), None)


def loaded(b: Builder, name: str) -> Any:
    """For the few ops whose newer form differs by more than the driver can refit."""
    found = b.context.get_optional_op(name)
    return found if found and issubclass(found, rt.Op) else b.op_class(name)


def word(b: Builder, number: int) -> SSAValue:
    return b.materialize(number, 32)
