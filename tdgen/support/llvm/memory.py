"""Addresses, loads, stores and atomics."""

from typing import Any

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.llvm import llvm_types as types
from tdgen.runtime.llvm.llvm_ops import DYNAMIC_INDEX, gep_indices, spelling

hooks = Hooks()

_FLOAT_UPDATES = ("fadd", "fsub", "fmin", "fmax", "fminimum", "fmaximum")
_TOO_WEAK = ("not_atomic", "unordered")


@hooks.function("isa<PointerElementTypeInterface>")
def is_pointer_element(type_: object) -> bool:
    return mlir.implements(type_, "PointerElementTypeInterface")


@hooks.parser("llvm.alloca")
def parse_alloca(p: rt.OpParser[Any]) -> None:
    p.set("inalloca", p.accepts("inalloca"))
    p.operand("arraySize")
    p.literal("x")
    p.set("elem_type", p.parser.parse_type())
    p.attr_dict()
    if mlir.value_of(p.value("alignment")) == 0:
        del p.properties["alignment"]
    p.literal(":")
    p.functional_type("arraySize", "res")


@hooks.printer("llvm.alloca")
def print_alloca(p: rt.OpPrinter) -> None:
    p.text(" inalloca " if p.has("inalloca") else " ")
    p.operand("arraySize")
    p.text(" x ")
    p.printer.print_attribute(p.value("elem_type"))
    is_unaligned = mlir.value_of(p.value("alignment")) == 0
    p.attr_dict("elem_type", "inalloca", *["alignment"] * is_unaligned)
    p.text(" : ")
    p.functional_type("arraySize", "res")


@hooks.verifier("llvm.alloca")
def verify_alloca(op: rt.Op) -> None:
    if not types.target_allows(op.field("elem_type"), "memory"):
        raise op.op_error("this target extension type cannot be used in alloca")


@hooks.directive_parser("GEPIndices")
def parse_indices(parser: rt.Parser) -> tuple[list[Any], list[int]]:
    values: list[Any] = []

    def parse_index() -> int:
        if value := parser.parse_optional_unresolved_operand():
            values.append(value)
            return DYNAMIC_INDEX
        start, number = parser.pos, parser.parse_integer(allow_boolean=False)
        if not DYNAMIC_INDEX < number < -DYNAMIC_INDEX:
            parser.raise_error("integer value too large", start)
        return number

    numbers = parser.parse_comma_separated_list(parser.Delimiter.NONE, parse_index)
    return values, list(numbers)


@hooks.directive_printer("GEPIndices")
def print_indices(printer: rt.Printer, _op: object, values: Any, numbers: Any) -> None:
    def print_index(index: Any) -> None:
        if isinstance(index, int):
            printer.print_string(str(index))
        else:
            printer.print_ssa_value(index)

    printer.print_list(gep_indices(values, numbers), print_index)


@hooks.verifier("llvm.getelementptr")
def verify_indices(op: rt.Op) -> None:
    numbers = mlir.elements(op.field("rawConstantIndices"))
    if numbers.count(DYNAMIC_INDEX) != len(op.field("dynamicIndices")):
        raise op.op_error(
            "expected as many dynamic indices as specified in 'rawConstantIndices'"
        )
    if mlir.value_of(op.field("noWrapFlags")) == 1:
        raise op.op_error("'inbounds_flag' cannot be used directly.")
    type_ = op.field("elem_type")
    for place, number in enumerate(numbers[1:], 1):
        if (members := types.members(type_)) is not None:
            if number == DYNAMIC_INDEX:
                raise op.op_error(
                    f"expected index {place} indexing a struct to be constant"
                )
            if not 0 <= number < len(members):
                raise op.op_error(f"index {place} indexing a struct is out of bounds")
            type_ = members[number]
        elif mlir.is_a(type_, "!llvm.array") or types.lanes(type_):
            type_ = mlir.element_type(type_)
        else:
            raise op.op_error(f"type '{type_}' cannot be indexed (index #{place})")


def _suits_atomics(type_: Any) -> bool:
    if not (mlir.is_integer(type_) or types.is_float(type_)):
        return types.is_pointer(type_)
    return bool(type_.bitwidth >= 8 and type_.bitwidth.bit_count() == 1)


@hooks.verifier("llvm.load", "llvm.store")
def verify_access(op: rt.Op) -> None:
    ordering = spelling(op, "ordering")
    if ordering == "not_atomic":
        if "syncscope" in op.properties:
            raise op.op_error("expected syncscope to be null for non-atomic access")
        return
    type_ = (op.results or op.operands)[0].type
    if not _suits_atomics(type_):
        raise op.op_error(f"unsupported type '{type_}' for atomic access")
    if ordering in ("acq_rel", "release" if op.results else "acquire"):
        raise op.op_error(f"unsupported ordering '{ordering}'")
    if "alignment" not in op.properties:
        raise op.op_error("expected alignment for atomic access")


@hooks.effects("llvm.load", "llvm.store")
def access_effects(op: rt.Op) -> list[tuple[str, Any]]:
    """A volatile or ordered access may show anywhere."""
    own = ("read" if op.results else "write", op.field("addr"))
    if "volatile_" in op.properties or spelling(op, "ordering") not in _TOO_WEAK:
        return [own, ("write", None), ("read", None)]
    return [own]


@hooks.verifier("llvm.atomicrmw")
def verify_update(op: rt.Op) -> None:
    type_, update = op.field("val").type, spelling(op, "bin_op")
    if update in _FLOAT_UPDATES:
        if not types.is_float(types.scalar(type_)):
            place = " for vector element" if types.lanes(type_) else ""
            raise op.op_error(f"expected LLVM IR floating point type{place}")
    elif update == "xchg":
        if not _suits_atomics(type_):
            raise op.op_error("unexpected LLVM IR type for 'xchg' bin_op")
    elif not (mlir.is_integer(type_) and type_.bitwidth in (8, 16, 32, 64)):
        raise op.op_error("expected LLVM IR integer type")
    if spelling(op, "ordering") in _TOO_WEAK:
        raise op.op_error("expected at least 'monotonic' ordering")


@hooks.function("getValAndBoolStructType")
def value_and_flag(type_: rt.Attribute) -> Any:
    return rt.make("!llvm.struct", [type_, builtin.i1])


@hooks.verifier("llvm.cmpxchg")
def verify_exchange(op: rt.Op) -> None:
    if not _suits_atomics(op.field("val").type):
        raise op.op_error("unexpected LLVM IR type")
    failure = spelling(op, "failure_ordering")
    if spelling(op, "success_ordering") in _TOO_WEAK or failure in _TOO_WEAK:
        raise op.op_error("ordering must be at least 'monotonic'")
    if failure in ("release", "acq_rel"):
        raise op.op_error("failure ordering cannot be 'release' or 'acq_rel'")


@hooks.verifier("llvm.fence")
def verify_fence(op: rt.Op) -> None:
    if spelling(op, "ordering") in (*_TOO_WEAK, "monotonic"):
        raise op.op_error(
            "can be given only acquire, release, acq_rel, and seq_cst orderings"
        )


@hooks.verifier("llvm.intr.masked.gather", "llvm.intr.masked.scatter")
def verify_addresses(op: rt.Op) -> None:
    addresses, data = op.field("ptrs").type, (op.results or op.operands)[0].type
    if types.lanes(addresses) != types.lanes(data):
        wanted = mlir.clone(data, addresses.element_type)
        number = 1 if op.results else 2
        raise op.op_error(f"expected operand #{number} type to be '{wanted}'")
