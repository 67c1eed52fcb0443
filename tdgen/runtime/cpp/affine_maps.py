"""Questions about affine maps."""

from collections.abc import Iterable, Sequence
from typing import Any

from xdsl.ir.affine import AffineBinaryOpExpr as AffineBinaryOpExpr
from xdsl.ir.affine import AffineBinaryOpKind
from xdsl.ir.affine import AffineConstantExpr as AffineConstantExpr
from xdsl.ir.affine import AffineDimExpr as AffineDimExpr
from xdsl.ir.affine import AffineMap as AffineMap
from xdsl.ir.affine import AffineSymExpr as AffineSymExpr

from tdgen.runtime import affine_syntax as affine_syntax
from tdgen.runtime.attributes import affine as affine

_KINDS = ("Add", "Mul", "Mod", "FloorDiv", "CeilDiv")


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
    dims = max((map_.num_dims for map_ in maps), default=0)
    return AffineMap(
        dims,
        sum(map_.num_symbols for map_ in maps),
        tuple(r for map_ in maps for r in map_.results),
    )
