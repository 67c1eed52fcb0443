"""ODS traits as the xDSL traits that its passes look for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Operation, OpTraits, SSAValue
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern
from xdsl.traits import (
    EffectInstance,
    HasCanonicalizationPatternsTrait,
    MemoryEffect,
    MemoryEffectKind,
    OpTrait,
    SymbolOpInterface,
)

from tdgen.runtime.hook_modules import HookModules
from tdgen.runtime.lanes import mask_of
from tdgen.runtime.ops.base import Op


def traits(*listed: OpTrait) -> OpTraits:
    return OpTraits(lambda: listed)


@dataclass(frozen=True, init=False)
class Effects(MemoryEffect):
    """Pairs such as `("read", "src")`; an empty field name stands for any memory."""

    effects: tuple[tuple[str, str], ...]

    def __init__(self, *effects: tuple[str, str]) -> None:
        object.__setattr__(self, "effects", effects)

    @classmethod
    def get_effects(cls, op: Operation) -> set[EffectInstance]:
        assert isinstance(op, Op)
        return {
            EffectInstance(MemoryEffectKind[kind.upper()], target)
            for trait in op.get_traits_of_type(cls)
            for kind, name in trait.effects
            for target in _targets(op, name)
        }


class HookEffects(MemoryEffect):
    """The effects that the op's `effects` hook gives; None if it cannot tell."""

    @classmethod
    def get_effects(cls, op: Any) -> set[EffectInstance] | None:
        pairs = op.effects()
        if pairs is None:
            return None
        return {
            EffectInstance(MemoryEffectKind[kind.upper()], target)
            for kind, target in pairs
        }


def _targets(op: Op, name: str) -> Sequence[SSAValue | builtin.SymbolRefAttr | None]:
    if member := op.layout.members.get(name):
        return member.items(op)
    symbol = op.properties.get(name)
    return [symbol if isinstance(symbol, builtin.SymbolRefAttr) else None]


class OptionalSymbol(SymbolOpInterface):
    def is_optional_symbol(self, op: Operation) -> bool:
        return True


class GraphRegions(OpTrait):
    """Values in the op's regions may be used before they are defined."""


class UnknownRegions(GraphRegions):
    """Only C++ knows which of the op's regions are graphs, so any may be."""


@dataclass(frozen=True)
class Canonicalizer(HasCanonicalizationPatternsTrait):
    """Offers the op's canonicalizer hook to xDSL's `canonicalize` pass."""

    hooks: HookModules

    def get_patterns(self, op: type[Operation]) -> tuple[RewritePattern, ...]:
        return (_HookPattern(op, self.hooks("canonicalizer", op.name)),)

    @classmethod
    def get_canonicalization_patterns(cls) -> tuple[RewritePattern, ...]:
        """The patterns depend on the op, so only `get_patterns` has any."""
        return ()


@dataclass
class _HookPattern(RewritePattern):
    op_class: type[Operation]
    rewrite: Callable[[Any, PatternRewriter], object]

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        if isinstance(op, self.op_class) and mask_of(op) is None:
            self.rewrite(op, rewriter)
