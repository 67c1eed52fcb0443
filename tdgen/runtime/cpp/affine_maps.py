"""Questions about affine maps."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from xdsl.ir.affine import AffineBinaryOpExpr as AffineBinaryOpExpr
from xdsl.ir.affine import AffineBinaryOpKind
from xdsl.ir.affine import AffineConstantExpr as AffineConstantExpr
from xdsl.ir.affine import AffineDimExpr as AffineDimExpr
from xdsl.ir.affine import AffineMap as AffineMap
from xdsl.ir.affine import AffineSymExpr as AffineSymExpr

from tdgen.runtime import affine_syntax as affine_syntax
from tdgen.runtime.attributes import affine as affine
from tdgen.runtime.cpp.interfaces import *  # noqa: F403
from tdgen.runtime.cpp.patterns import *  # noqa: F403

_KINDS = ("Add", "Mul", "Mod", "FloorDiv", "CeilDiv")
COMBINE = (affine.add, affine.mul, affine.mod, affine.floordiv, affine.ceildiv)


def expr_kind(expr: Any) -> int:
    if isinstance(expr, AffineBinaryOpExpr):
        return [AffineBinaryOpKind[name] for name in _KINDS].index(expr.kind)
    return len(_KINDS) + (AffineConstantExpr, AffineDimExpr, AffineSymExpr).index(
        type(expr)
    )


def dims_map(count: int, positions: Iterable[int]) -> AffineMap:
    return AffineMap(count, 0, tuple(map(AffineDimExpr, positions)))


def is_projected_permutation(map_: AffineMap, allows_zeros: bool = False) -> bool:
    results = [
        r for r in map_.results if not (allows_zeros and r == AffineConstantExpr(0))
    ]
    are_dims = all(isinstance(result, AffineDimExpr) for result in results)
    return (
        not map_.num_symbols
        and len(map_.results) <= map_.num_dims
        and are_dims
        and len({*results}) == len(results)
    )


def inverse_permutation(map_: AffineMap) -> AffineMap | None:
    first: dict[int, int] = {}
    for index, result in enumerate(map_.results):
        if isinstance(result, AffineDimExpr):
            first.setdefault(result.position, index)
    if len(first) != map_.num_dims + map_.num_symbols:
        return None
    return dims_map(len(map_.results), (first[position] for position in sorted(first)))


def concat_maps(maps: Sequence[AffineMap]) -> AffineMap:
    """The maps share their dimensions, and each keeps its own symbols."""
    results: list[Any] = []
    dims = symbols = 0
    for map_ in maps:
        moved = map(
            AffineSymExpr, range(symbols, symbols := symbols + map_.num_symbols)
        )
        results += replaced_map(map_, by_position((), moved), 0, 0).results
        dims = max(dims, map_.num_dims)
    return AffineMap(dims, symbols, tuple(results))


def sub_exprs(expr: Any) -> Iterator[Any]:
    """Those inside first, and then itself."""
    if isinstance(expr, AffineBinaryOpExpr):
        yield from (*sub_exprs(expr.lhs), *sub_exprs(expr.rhs))
    yield expr


def is_pure_affine(expr: Any) -> bool:
    return all(
        part.kind == AffineBinaryOpKind.Add or affine.value_of(part.rhs) is not None
        for part in sub_exprs(expr)
        if isinstance(part, AffineBinaryOpExpr)
    )


def by_position(dims: Iterable[Any], symbols: Iterable[Any]) -> dict[Any, Any]:
    pairs = (AffineDimExpr, dims), (AffineSymExpr, symbols)
    return {kind(i): new for kind, news in pairs for i, new in enumerate(news)}


def replaced(expr: Any, changes: Mapping[Any, Any]) -> Any:
    if expr in changes or not isinstance(expr, AffineBinaryOpExpr):
        return changes.get(expr, expr)
    sides = replaced(expr.lhs, changes), replaced(expr.rhs, changes)
    return COMBINE[expr_kind(expr)](*sides)


def replaced_map(
    map_: AffineMap, changes: Mapping[Any, Any], dims: int, symbols: int
) -> AffineMap:
    return AffineMap(dims, symbols, tuple(replaced(r, changes) for r in map_.results))


def _positions(lists: Iterable[Iterable[Any]], kind: Any) -> set[int]:
    leaves: Any = (leaf for exprs in lists for e in exprs for leaf in affine.leaves(e))
    return {leaf.position for leaf in leaves if isinstance(leaf, kind)}


def inferred_maps(lists: Sequence[Sequence[Any]]) -> list[AffineMap]:
    dims, symbols = (
        max(_positions(lists, kind), default=-1) + 1
        for kind in (AffineDimExpr, AffineSymExpr)
    )
    return [AffineMap(dims, symbols, tuple(exprs)) for exprs in lists]


def unused(maps: Sequence[AffineMap], kind: Any, count: int) -> list[bool]:
    used = _positions((map_.results for map_ in maps), kind)
    return [position not in used for position in range(count)]


def projected(
    map_: AffineMap, kind: Any, dropped: Sequence[bool], compresses: bool
) -> AffineMap:
    """With 0 for each dropped dimension or symbol. Compressing closes the gaps."""
    changes = {
        kind(i): (
            AffineConstantExpr(0) if gone else kind(i - compresses * sum(dropped[:i]))
        )
        for i, gone in enumerate(dropped)
    }
    counts = [map_.num_dims, map_.num_symbols]
    counts[kind is AffineSymExpr] -= compresses * sum(dropped)
    return replaced_map(map_, changes, *counts)


def spells(maps: Any, pattern: str) -> bool:
    """Whether the maps are as `mk kn mn`, for some order of the loops."""
    words, letters = pattern.split(), {*pattern} - {" "}
    shapes = [(each.data.num_dims, len(each.data.results)) for each in maps]
    if shapes != [(len(letters), len(word)) for word in words]:
        return False
    results = (result for each in maps for result in each.data.results)
    return len({*zip("".join(words), results, strict=True)}) == len(letters)
