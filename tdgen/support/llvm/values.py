"""Constants, comparisons, casts, and the parts of vectors and aggregates."""

from typing import Any

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.errors import PlainError
from tdgen.runtime.llvm import llvm_types as types
from tdgen.runtime.llvm.llvm_ops import spelling, string_bytes
from tdgen.support.llvm.keywords import is_case

hooks = Hooks()


@hooks.parser("llvm.icmp", "llvm.fcmp")
def parse_comparison(p: rt.OpParser[Any]) -> None:
    predicate = p.parser.parse_str_literal()
    if not is_case(p, "predicate", predicate):
        p.fail(f"'{predicate}' is an incorrect value of the 'predicate' attribute")
    p.set("predicate", predicate)
    p.operand("lhs")
    p.literal(",")
    p.operand("rhs")
    p.attr_dict()
    p.literal(":")
    p.type("lhs")
    if not types.is_compatible(p.type_of("lhs")):
        p.fail("expected LLVM dialect-compatible type")
    p.infer("rhs", "lhs")
    p.infer("res", "lhs", mlir.i1_same_shape)


@hooks.printer("llvm.icmp", "llvm.fcmp")
def print_comparison(p: rt.OpPrinter) -> None:
    p.text(f' "{spelling(p.op, "predicate")}" ')
    p.all("operand")
    p.attr_dict("predicate")
    p.text(" : ")
    p.type("lhs")


@hooks.verifier("llvm.sext", "llvm.zext")
def verify_extension(op: rt.Op) -> None:
    source, target = op.operands[0].type, op.results[0].type
    if types.lanes(source) and not types.lanes(target):
        raise PlainError(op, "input type is a vector but output type is an integer")
    if types.lanes(target) and not types.lanes(source):
        raise PlainError(op, "input type is an integer but output type is a vector")
    if types.lanes(source) != types.lanes(target):
        raise PlainError(op, "input and output vectors are of incompatible shape")
    if types.scalar(target).bitwidth <= types.scalar(source).bitwidth:
        raise PlainError(
            op,
            "integer width of the output type is smaller or equal to the integer "
            "width of the input type",
        )


@hooks.verifier("llvm.bitcast")
def verify_bitcast(op: rt.Op) -> None:
    source, target = op.operands[0].type, op.results[0].type
    is_pointer = types.is_pointer(types.scalar(source))
    if is_pointer != types.is_pointer(types.scalar(target)):
        raise op.op_error("can only cast pointers from and to pointers")
    if not is_pointer:
        return
    if types.lanes(target) and not types.lanes(source):
        raise op.op_error("cannot cast pointer to vector of pointers")
    if types.lanes(source) and not types.lanes(target):
        raise op.op_error("cannot cast vector of pointers to pointer")
    if types.scalar(source) != types.scalar(target):
        raise op.op_error(
            "cannot cast pointers of different address spaces, "
            "use 'llvm.addrspacecast' instead"
        )


@hooks.directive_parser("InsertExtractValueElementType")
def infer_member(parser: rt.Parser, container: Any, position: Any) -> rt.Attribute:
    try:
        return types.member_at(container, mlir.elements(position))
    except ValueError as problem:
        parser.raise_error(str(problem), parser.pos - 1)


@hooks.directive_parser("ShuffleType")
def infer_shuffled(parser: rt.Parser, vector: Any, mask: Any) -> Any:
    if not types.is_vector(vector) or not len(mask):
        parser.raise_error("expected an LLVM compatible vector type", parser.pos - 1)
    return mlir.clone(vector, (len(mask),))


@hooks.directive_printer("InsertExtractValueElementType", "ShuffleType")
def print_nothing(*_inferred: object) -> None:
    """The type follows from what is already written."""


@hooks.verifier("llvm.extractvalue", "llvm.insertvalue")
def verify_member(op: rt.Op) -> None:
    container = op.field("container").type
    try:
        member = types.member_at(container, mlir.elements(op.field("position")))
    except ValueError as problem:
        raise op.op_error(str(problem)) from None
    if op.name == "llvm.insertvalue":
        if (given := op.field("value").type) != member:
            raise op.op_error(
                f"Type mismatch: cannot insert '{given}' into '{container}'"
            )
    elif op.results[0].type != member:
        raise op.op_error(
            f"Type mismatch: extracting from '{container}' should produce '{member}' "
            f"but this op returns '{op.results[0].type}'"
        )


@hooks.verifier("llvm.shufflevector")
def verify_shuffle(op: rt.Op) -> None:
    is_scalable = mlir.is_scalable_vector(op.operands[0].type)
    if is_scalable and any(mlir.elements(op.field("mask"))):
        raise op.op_error("expected a splat operation for scalable vectors")


@hooks.function("getVectorBitWidth")
def vector_width(vector: Any) -> int:
    element = vector.element_type
    return (
        0
        if types.is_pointer(element)
        else mlir.element_count(vector) * mlir.bit_width(element)
    )


@hooks.verifier("llvm.intr.sincos")
def verify_sine_and_cosine(op: rt.Op) -> None:
    if types.members(op.results[0].type) != (op.operands[0].type,) * 2:
        raise op.op_error(
            "expected result type to be an homogeneous struct with two elements "
            f"matching the operand type, but got '{op.results[0].type}'"
        )


@hooks.verifier("llvm.mlir.zero")
def verify_zero(op: rt.Op) -> None:
    if not types.target_allows(op.results[0].type, "zero"):
        raise op.op_error("target extension type does not support zero-initializer")


@hooks.verifier("llvm.mlir.constant")
def verify_constant(op: rt.Op) -> None:
    if problem := constant_mismatch(op.field("value"), op.results[0].type):
        raise op.op_error(problem)


def constant_mismatch(value: Any, type_: Any) -> str | None:
    """Why `value` cannot be a constant of `type_`."""
    if (text := string_bytes(value)) is not None:
        if type_ == rt.make("!llvm.array", builtin.i8, len(text)):
            return None
        return f"expected array type of {len(text)} i8 elements for the string constant"
    if (members := types.members(type_)) is not None:
        return _struct_mismatch(value, members)
    if mlir.is_a(type_, "!llvm.target"):
        return "does not support target extension type."
    if isinstance(value, builtin.IntegerAttr):
        return None if mlir.is_integer(type_) else "expected integer type"
    if isinstance(value, builtin.FloatAttr):
        return _float_mismatch(value.type, type_)
    if isinstance(value, builtin.ArrayAttr):
        return _array_mismatch(value.data, type_)
    if mlir.is_shaped(getattr(value, "type", None)):
        return _elements_mismatch(value, type_)
    return "only supports integer, float, string or elements attributes"


def _float_mismatch(given: Any, type_: Any) -> str | None:
    # A float that LLVM lacks is held in an integer of its width.
    if mlir.is_integer(type_):
        is_same_width = type_.bitwidth == given.bitwidth
        return (
            None
            if is_same_width
            else f"expected integer type of width {given.bitwidth}"
        )
    return (
        None
        if given == type_ or not mlir.is_float(type_)
        else "attribute and type have different float semantics"
    )


def _struct_mismatch(value: Any, members: tuple[Any, ...]) -> str | None:
    if not isinstance(value, builtin.ArrayAttr):
        return "expected array attribute for struct type"
    if len(value) != len(members):
        return f"expected array attribute of size {len(members)}"
    for index, (item, member) in enumerate(zip(value, members, strict=True)):
        if not (mlir.is_integer(member) or mlir.is_float(member)):
            return "expected struct element types to be floating point type or integer type"
        if not isinstance(item, builtin.IntegerAttr | builtin.FloatAttr):
            return "expected element of array attribute to be floating point or integer"
        if item.type != member:
            return f"struct element at index {index} is of wrong type"
    return None


def _array_mismatch(items: tuple[Any, ...], type_: Any, depth: int = 0) -> str | None:
    if not mlir.is_a(type_, "!llvm.array"):
        return "expected array or struct type for array attribute"
    if len(items) != (count := mlir.element_count(type_)):
        return (
            f"array attribute size does not match array type size in dimension {depth}: "
            f"{len(items)} vs. {count}"
        )
    element = mlir.element_type(type_)
    members = types.members(element)
    if members is None and not mlir.is_a(element, "!llvm.array"):
        return "for array with an array attribute must have a struct element type"
    noun = f"sub-array in dimension {depth}" if members is None else "struct element"
    for index, item in enumerate(items):
        if mlir.is_a(item, "#llvm.zero", "#llvm.undef"):
            continue
        if not isinstance(item, builtin.ArrayAttr):
            return (
                f"nested attribute for {noun} at index {index} must be a zero, or undef, "
                "or array attribute"
            )
        if members is None:
            if problem := _array_mismatch(item.data, element, depth + 1):
                return problem
        elif len(item) != len(members):
            return (
                f"nested array attribute size for {noun} at index {index} must match "
                f"struct size: {len(item)} vs. {len(members)}"
            )
    return None


def _elements_mismatch(value: Any, type_: Any) -> str | None:
    count, element = 1, type_
    while mlir.is_a(element, "!llvm.array") or types.lanes(element):
        if mlir.is_scalable_vector(element):
            is_splat = (
                isinstance(value, builtin.DenseIntOrFPElementsAttr) and value.is_splat()
            )
            return (
                None if is_splat else "scalable vector type requires a splat attribute"
            )
        count, element = count * mlir.element_count(element), mlir.element_type(element)
    if element is type_:
        return "expected vector or array type"
    if (given := mlir.element_count(value.type)) != count:
        return f"type and attribute have a different number of elements: {count} vs. {given}"
    if mlir.is_float(scalar := value.type.element_type):
        return _float_mismatch(scalar, element)
    if mlir.is_integer(scalar) and not mlir.is_integer(element):
        return "expected integer element type for integer elements attribute"
    return None
