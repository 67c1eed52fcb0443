"""A row of a package's `INTRINSICS` table."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Intrinsic:
    """Positions count the arguments of the LLVM call, immediates included."""

    name: str
    overloaded_results: tuple[int, ...] = ()
    overloaded_operands: tuple[int, ...] = ()
    # The attribute that supplies each constant argument, by position.
    immediates: Mapping[int, str] = field(default_factory=dict)
