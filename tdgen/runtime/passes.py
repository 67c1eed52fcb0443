"""What generated pass classes are made of."""

import enum
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from xdsl.context import Context
from xdsl.ir import Operation
from xdsl.passes import ModulePass

_Value = TypeVar("_Value")


class Choice(enum.StrEnum):
    """An option's choices. Each one's value is its spelling in a pipeline."""


def option(
    argument: str,
    default: _Value,
    help: str = "",
    bounds: tuple[int, int] | None = None,
) -> _Value:
    """A dataclass field that a pipeline sets as `argument=value`."""
    facts = {"argument": argument, "help": help, "bounds": bounds}
    return field(default=default, metadata=facts)


@dataclass(frozen=True)
class Pass(ModulePass):
    """A declared pass. A subclass gives it a body, `apply`."""

    summary: ClassVar[str] = ""
    # What it runs on: an op's name or, where the `.td` file does not define the op, its
    # C++ class, such as `func::FuncOp`. Empty for any op.
    anchor: ClassVar[str] = ""
    anchor_is_interface: ClassVar[bool] = False
    # The meaning of each counter that the `.td` file declares, by name.
    statistics: ClassVar[dict[str, str]] = {}
    # Whether `apply` matches on xDSL's classes, and not on generated ones.
    wants_xdsl_classes: ClassVar[bool] = False

    @classmethod
    def runs_on(cls, op: Operation) -> bool:
        """Whether `op` is what `anchor` asks for."""
        *scope, name = cls.anchor.split("::")
        if cls.anchor_is_interface:
            return name in getattr(op, "interfaces", ())
        if cls.anchor in ("", op.name):
            return True
        if name == "ModuleOp" and not scope:
            return op.name == "builtin.module"
        return type(op).__name__ == name and _may_name(scope, op.dialect_name())

    def run_on(self, ctx: Context, op: Any) -> None:
        """Apply the pass to `op` if it fits, and else to the outermost ops that do."""
        if self.runs_on(op):
            self.apply(ctx, op)
            return
        for region in op.regions:
            for inner in [inner for block in region.blocks for inner in block.ops]:
                self.run_on(ctx, inner)


def _letters(name: str) -> str:
    return name.replace("_", "").lower()


def _may_name(scope: list[str], dialect: str) -> bool:
    """A C++ namespace is mostly its dialect's name, or what that abbreviates."""
    letters = iter(_letters("".join(scope)))
    return not scope or all(letter in letters for letter in _letters(dialect))
