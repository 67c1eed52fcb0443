"""The verifiers of MLIR's native traits, with their diagnostic phrases."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from itertools import combinations

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation
from xdsl.traits import IsolatedFromAbove, SymbolTable

from tdgen.runtime import mlir
from tdgen.runtime.errors import OpError, Undecided
from tdgen.runtime.xdsl_private import operands_of, ops_of


def _require(op: Operation, holds: object, message: str) -> None:
    if not holds:
        raise OpError(op, message)


def _unless_undecided(
    check: Callable[[Operation], None],
) -> Callable[[Operation], None]:
    """For a check that looks into shaped types, which may be held as text."""

    @wraps(check)
    def lenient(op: Operation) -> None:
        with suppress(Undecided):
            check(op)

    return lenient


def _types(op: Operation) -> tuple[Attribute, ...]:
    """Of operands and results, which the traits that compare both need one of each."""
    _require(op, op.operands, "expected 1 or more operands, but found 0")
    _require(op, op.results, "expected 1 or more results")
    return (*op.operand_types, *op.result_types)


def _same_elements(types: Sequence[Attribute]) -> bool:
    return mlir.all_equal(map(mlir.element_type_or_self, types))


def _same_shapes(types: Sequence[Attribute]) -> bool:
    scalable = [mlir.is_scalable_vector(type_) for type_ in types]
    pairs = combinations(types, 2)
    return mlir.all_equal(scalable) and all(
        mlir.compatible_shapes(a, b) for a, b in pairs
    )


def same_type_operands(op: Operation) -> None:
    _require(
        op,
        mlir.all_equal(op.operand_types),
        "requires all operands to have the same type",
    )


@_unless_undecided
def same_operands_and_result_type(op: Operation) -> None:
    types, first = _types(op), op.results[0].type
    if mlir.all_equal(types):
        return
    _require(
        op,
        _same_elements(types) and all(mlir.compatible_shapes(t, first) for t in types),
        "requires the same type for all operands and results",
    )
    encodings = [t.encoding for t in types if isinstance(t, builtin.TensorType)]
    _require(
        op,
        mlir.all_equal(encodings),
        "requires the same encoding for all operands and results",
    )


@_unless_undecided
def same_operands_shape(op: Operation) -> None:
    _require(op, op.operands, "expected 1 or more operands, but found 0")
    _require(
        op, _same_shapes(op.operand_types), "requires the same shape for all operands"
    )


@_unless_undecided
def same_operands_and_result_shape(op: Operation) -> None:
    _require(
        op,
        _same_shapes(_types(op)),
        "requires the same shape for all operands and results",
    )


@_unless_undecided
def same_operands_element_type(op: Operation) -> None:
    _require(op, op.operands, "expected 1 or more operands, but found 0")
    _require(
        op,
        _same_elements(op.operand_types),
        "requires the same element type for all operands",
    )


@_unless_undecided
def same_operands_and_result_element_type(op: Operation) -> None:
    _require(
        op,
        _same_elements(_types(op)),
        "requires the same element type for all operands and results",
    )


@_unless_undecided
def same_operands_and_result_rank(op: Operation) -> None:
    def ranks(types: Sequence[Attribute]) -> set[int]:
        return {mlir.rank(t) for t in types if mlir.is_shaped(t) and mlir.has_rank(t)}

    _require(op, op.operands, "expected 1 or more operands, but found 0")
    operands, results = ranks(op.operand_types), ranks(op.result_types)
    _require(op, len(operands) <= 1, "operands don't have matching ranks")
    _require(
        op, len(operands | results) <= 1, "result type has different rank than operands"
    )


def elementwise(op: Operation) -> None:
    def mappable(types: Sequence[Attribute]) -> list[Attribute]:
        return [
            t for t in types if mlir.is_tensor(t) or isinstance(t, builtin.VectorType)
        ]

    operands, results = mappable(op.operand_types), mappable(op.result_types)
    if not (operands or results):
        return
    _require(
        op,
        operands,
        "if a result is non-scalar, then at least one operand must be non-scalar",
    )
    _require(
        op,
        results,
        "if an operand is non-scalar, then there must be at least one non-scalar result",
    )
    _require(
        op,
        len(results) == len(op.results),
        "if an operand is non-scalar, then all results must be non-scalar",
    )
    types = operands + results
    _require(
        op,
        mlir.all_equal(map(mlir.type_id, types)) and _same_shapes(types),
        "all non-scalar operands/results must have the same shape and base type",
    )


def broadcastable_shapes(op: Operation) -> None:
    every = (*op.operand_types, *op.result_types)
    _require(
        op,
        not (
            any(map(mlir.is_tensor, every))
            and any(isinstance(t, builtin.VectorType) for t in every)
        ),
        "cannot broadcast vector with tensor",
    )
    shapes = [
        mlir.shape(t) for t in op.operand_types if isinstance(t, builtin.TensorType)
    ]
    # Sizes are gathered from the last dimension on.
    sizes: list[int] = []
    for depth in range(1, max(map(len, shapes), default=0) + 1):
        found = {shape[-depth] for shape in shapes if len(shape) >= depth} - {1}
        static = found - {mlir.DYNAMIC}
        _require(
            op, len(static) <= 1, "operands don't have broadcast-compatible shapes"
        )
        sizes.insert(0, max(static or found or {1}))
    for type_ in op.result_types:
        if shapes and isinstance(type_, builtin.TensorType):
            tail = mlir.shape(type_)[-len(sizes) :] if sizes else ()
            _require(
                op,
                mlir.compatible_shapes(tuple(sizes), tail),
                f"result type {_dimensions(mlir.shape(type_))} not broadcast compatible "
                f"with broadcasted operands's shapes {_dimensions(sizes)}",
            )


def _dimensions(shape: Sequence[int]) -> str:
    return (
        "'"
        + "x".join("?" if size == mlir.DYNAMIC else str(size) for size in shape)
        + "'"
    )


def _scalar(type_: Attribute) -> Attribute:
    """What tensors and vectors hold, however they nest. A memref is left as it is."""
    while mlir.is_tensor(type_) or isinstance(type_, builtin.VectorType):
        type_ = mlir.element_type(type_)
    return type_


def float_operands(op: Operation) -> None:
    elements = map(_scalar, op.operand_types)
    _require(op, all(map(mlir.is_float, elements)), "requires a float type")


def integer_operands(op: Operation) -> None:
    elements = map(_scalar, op.operand_types)
    _require(
        op,
        all(map(mlir.is_signless_integer_or_index, elements)),
        "requires an integer or index type",
    )


def bool_results(op: Operation) -> None:
    elements = map(_scalar, op.result_types)
    _require(op, all(t == builtin.i1 for t in elements), "requires a bool result type")


def float_results(op: Operation) -> None:
    elements = map(_scalar, op.result_types)
    _require(op, all(map(mlir.is_float, elements)), "requires a floating point type")


def integer_results(op: Operation) -> None:
    elements = map(_scalar, op.result_types)
    _require(
        op,
        all(map(mlir.is_signless_integer_or_index, elements)),
        "requires an integer or index type",
    )


def has_parent(op: Operation, *names: str) -> None:
    _require(
        op, mlir.is_a(op.parent_op(), *names), f"expects parent op {_one_of(names)}"
    )


def has_ancestor(op: Operation, *names: str) -> None:
    outer = op.parent_op()
    while outer and not mlir.is_a(outer, *names):
        outer = outer.parent_op()
    _require(op, outer, f"expects ancestor op {_one_of(names)}")


def _one_of(names: tuple[str, ...]) -> str:
    return f"to be one of '{', '.join(names)}'" if len(names) > 1 else f"'{names[0]}'"


def is_terminator(op: Operation) -> None:
    _require(
        op,
        op.parent and op.next_op is None,
        "must be the last operation in the parent block",
    )


def single_block(op: Operation, may_be_empty: bool = False) -> None:
    for index, region in enumerate(op.regions):
        blocks = list(region.blocks)
        _require(op, len(blocks) <= 1, f"expects region #{index} to have 0 or 1 blocks")
        _require(
            op,
            may_be_empty or all(b.first_op for b in blocks),
            "expects a non-empty block",
        )


def implicit_terminator(op: Operation, name: str) -> None:
    for region in op.regions:
        block = region.blocks.first
        if block and (last := block.last_op):
            message = f"expects regions to end with '{name}', found '{last.name}'"
            _require(op, last.name == name, message)


def no_region_arguments(op: Operation) -> None:
    for index, region in enumerate(op.regions):
        which = f"region #{index}" if len(op.regions) > 1 else "region"
        block = region.blocks.first
        _require(op, not (block and block.args), f"{which} should have no arguments")


def isolated_from_above(op: Operation) -> None:
    pending = list(op.regions)
    while pending:
        for block in pending.pop().blocks:
            for inner in ops_of(block):
                for operand in operands_of(inner):
                    owner = operand.owner
                    if owner is not block and owner.parent is not block:
                        is_inside = owner is not op and op.is_ancestor(owner)
                        message = "using value defined outside the region"
                        _require(inner, is_inside, message)
                if inner.regions and not inner.has_trait(IsolatedFromAbove):
                    pending += inner.regions


def symbol(op: Operation, optional: bool = False, is_declaration: bool = False) -> None:
    name, visibility = map(op.get_attr_or_prop, ("sym_name", "sym_visibility"))
    if name is None and optional:
        return
    _require(
        op, isinstance(name, builtin.StringAttr), "requires string attribute 'sym_name'"
    )
    if visibility is not None:
        _require(
            op,
            getattr(visibility, "data", None) in ("public", "private", "nested"),
            f'visibility expected to be one of ["public", "private", "nested"], but got {visibility}',
        )
    _require(
        op,
        not is_declaration or getattr(visibility, "data", "public") != "public",
        "symbol declaration cannot have public visibility",
    )
    _require(op, not op.results, "symbols must not have results")
    parent = op.parent_op()
    _require(
        op,
        not parent or parent.has_trait(SymbolTable),
        "symbol's parent must have the SymbolTable trait",
    )


def symbol_table(op: Operation) -> None:
    _require(
        op,
        len(op.regions) == 1,
        "Operations with a 'SymbolTable' must have exactly one region",
    )
    _require(
        op,
        len(op.regions[0].blocks) == 1,
        "Operations with a 'SymbolTable' must have exactly one block",
    )
    seen: set[str] = set()
    for inner in op.regions[0].ops:
        if isinstance(name := inner.get_attr_or_prop("sym_name"), builtin.StringAttr):
            _require(
                inner,
                name.data not in seen,
                f"redefinition of symbol named '{name.data}'",
            )
            seen.add(name.data)


def at_most_one_child_of(op: Operation, *names: str) -> None:
    children = [
        inner for region in op.regions for b in region.blocks for inner in b.ops
    ]
    for name in names:
        _require(
            op,
            sum(child.name == name for child in children) <= 1,
            "failed to verify AtMostOneChildOf trait: the operation contains at least "
            f"two operations of type {name}",
        )


def dereferenceable(op: Operation) -> None:
    """LLVM's `DereferenceableOpInterface`."""
    if op.get_attr_or_prop("dereferenceable") is not None:
        _require(
            op,
            len(op.results) == 1 and mlir.is_a(op.results[0].type, "!llvm.ptr"),
            "expected op to return a single LLVM pointer type",
        )


def alias_analysis(op: Operation) -> None:
    """LLVM's `AliasAnalysisOpInterface`."""
    for name, element in (
        ("alias_scopes", "#llvm.alias_scope"),
        ("noalias_scopes", "#llvm.alias_scope"),
        ("tbaa", "#llvm.tbaa_tag"),
    ):
        _array_of(op, name, element)


def access_groups(op: Operation) -> None:
    """LLVM's `AccessGroupOpInterface`."""
    _array_of(op, "access_groups", "#llvm.access_group")


def _array_of(op: Operation, name: str, element: str) -> None:
    for item in mlir.elements(op.properties.get(name, ())):
        _require(
            op,
            mlir.is_a(item, element),
            f"expected op to return array of {element[6:]} attributes",
        )
