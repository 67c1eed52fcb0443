"""What an op does to memory, and whether it can go."""

from collections.abc import Set
from functools import cache

from xdsl import traits
from xdsl.ir import Operation, SSAValue
from xdsl.traits import EffectInstance, MemoryEffectKind

from tdgen.ir.kinds import kind_of
from tdgen.ir.walks import children


def effects_of(op: Operation) -> Set[EffectInstance] | None:
    """None if anything may happen."""
    stated = _stated_effects(type(op))
    if stated is None:
        return None
    found: set[EffectInstance] = set()
    for trait in stated:
        recursive = isinstance(trait, traits.RecursiveMemoryEffect)
        parts = map(effects_of, children(op)) if recursive else [trait.get_effects(op)]
        for part in parts:
            if part is None:
                return None
            found.update(part)
    return found


def is_dead(op: Operation) -> bool:
    for result in op.results:
        if result.first_use is not None:
            return False
    return is_removable(op)


def is_removable(op: Operation) -> bool:
    """Whether only its results show that the op ran."""
    if not _may_go(type(op)):
        return False
    effects = effects_of(op)
    if not effects:
        return effects is not None
    own = {e.value for e in effects if _allocates_own(op, e)}
    return all(
        e.kind is MemoryEffectKind.READ or (e.value in own and _is_local(op, e))
        for e in effects
    )


def _allocates_own(op: Operation, effect: EffectInstance) -> bool:
    value = effect.value
    is_allocation = effect.kind is MemoryEffectKind.ALLOC
    return is_allocation and isinstance(value, SSAValue) and op.is_ancestor(value.owner)


def _is_local(op: Operation, effect: EffectInstance) -> bool:
    """An op may fill its own new result, but a write inside a region always counts."""
    return effect.kind is MemoryEffectKind.ALLOC or effect.value in op.results


@cache
def _may_go(cls: type[Operation]) -> bool:
    is_symbol = cls.has_trait(traits.SymbolOpInterface, value_if_unregistered=True)
    return not (is_symbol or kind_of(cls).is_terminator)


@cache
def _stated_effects(cls: type[Operation]) -> list[traits.MemoryEffect] | None:
    stated = cls.get_traits_of_type(traits.MemoryEffect)  # type: ignore[type-abstract]
    pure = traits.NoMemoryEffect
    return [t for t in stated if not isinstance(t, pure)] if stated else None
