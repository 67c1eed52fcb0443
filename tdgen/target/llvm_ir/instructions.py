"""The `llvm` ops that are one instruction or one constant each."""

from collections.abc import Callable
from typing import Any

from xdsl.dialects import builtin

from tdgen.ir.constants import case_numbers
from tdgen.runtime import Op, mlir
from tdgen.runtime.llvm.llvm_ops import gep_indices, keyword, spelling
from tdgen.target.llvm_ir import folding, values
from tdgen.target.llvm_ir.lowering import Lowering
from tdgen.target.llvm_ir.metadata import text_item
from tdgen.target.llvm_ir.types import name_text, string_text
from tdgen.target.llvm_ir.values import Address, Number, Value

Lower = Callable[[Op, Lowering], Value | None]
BUILT_IN: dict[str, Lower] = {}


def lowers(mnemonics: str) -> Callable[[Lower], Lower]:
    def register(lower: Lower) -> Lower:
        BUILT_IN.update((f"llvm.{name}", lower) for name in mnemonics.split())
        return lower

    return register


def case(op: Op, out: Lowering, name: str) -> str:
    """Take an enum attribute. MLIR puts `_` before the cases that are C++ keywords."""
    out.take(name)
    return spelling(op, name).removeprefix("_")


def _opcode(op: Op) -> str:
    return op.name.removeprefix("llvm.")


def _flags(op: Op, out: Lowering) -> list[str]:
    wraps = case(op, out, "overflowFlags").split(", ")
    return [
        *(word for word in ("nuw", "nsw") if word in wraps),
        *out.flags(isExact="exact", isDisjoint="disjoint", nonNeg="nneg"),
        *out.fastmath(op.operands[-1].type),
    ]


def _result(op: Op, out: Lowering, folded: Value | None, *words: object) -> Value:
    return folded or out.compute(op.results[0].type, _opcode(op), *words)


# ---- Constants


@lowers("mlir.constant")
def _constant(op: Op, out: Lowering) -> Value:
    return out.constant(out.take("value"), op.results[0].type)


@lowers("mlir.poison mlir.undef mlir.zero")
def _filler(op: Op, _out: Lowering) -> Value:
    word = op.name.rpartition(".")[2].replace("zero", "zeroinitializer")
    return values.filler(op.results[0].type, word)


@lowers("mlir.none")
def _no_token(op: Op, _out: Lowering) -> Value:
    return values.Constant(op.results[0].type, "none")


@lowers("mlir.addressof")
def _address(op: Op, out: Lowering) -> Value:
    name = out.take("global_name").root_reference.data
    target = out.unit.symbol(name)
    stated = target.properties if target else {}
    is_there = keyword(stated.get("linkage")) != "extern_weak"
    symbol = name_text("@", name)
    contents = stated.get("global_type") if is_there else None
    return Address(op.results[0].type, symbol, symbol, contents)


# ---- Arithmetic


@lowers("add sub mul udiv sdiv urem srem and or xor shl lshr ashr")
@lowers("fadd fsub fmul fdiv frem")
def _binary(op: Op, out: Lowering) -> Value:
    left, right = out.operands
    folded = folding.binary(_opcode(op), left, right)
    return _result(op, out, folded, *_flags(op, out), f"{left}, {right.text}")


@lowers("fneg")
def _negation(op: Op, out: Lowering) -> Value:
    (operand,) = out.operands
    return _result(op, out, folding.negation(operand), *_flags(op, out), operand)


@lowers("icmp fcmp")
def _comparison(op: Op, out: Lowering) -> Value:
    (left, right), predicate = out.operands, case(op, out, "predicate")
    folded = folding.comparison(predicate, left, right)
    return _result(
        op, out, folded, *_flags(op, out), predicate, f"{left}, {right.text}"
    )


@lowers("select")
def _select(op: Op, out: Lowering) -> Value:
    listed = ", ".join(map(str, out.operands))
    return _result(op, out, folding.choice(*out.operands), *_flags(op, out), listed)


@lowers("freeze")
def _freeze(op: Op, out: Lowering) -> Value:
    return _result(op, out, None, *out.operands)


@lowers("trunc zext sext fptrunc fpext sitofp uitofp fptosi fptoui")
@lowers("ptrtoint inttoptr addrspacecast bitcast")
def _cast(op: Op, out: Lowering) -> Value:
    (operand,), target = out.operands, op.results[0].type
    folded = None
    if "dereferenceable" not in op.properties:
        folded = folding.cast(_opcode(op), operand, target, out.unit.layout)
    result = _result(op, out, folded, *_flags(op, out), operand, "to", out.type(target))
    _attach_dereferenceable(out)
    return result


# ---- Vectors and aggregates


@lowers("extractelement")
def _extract_element(op: Op, out: Lowering) -> Value:
    (vector, index), folded = out.operands, None
    if isinstance(index, Number):
        folded = folding.member(vector, [index.bits], op.results[0].type)
    return folded or _result(op, out, None, f"{vector}, {index}")


@lowers("insertelement")
def _insert_element(op: Op, out: Lowering) -> Value:
    (vector, value, index), folded = out.operands, None
    if isinstance(index, Number):
        folded = folding.with_member(vector, [index.bits], value)
    # Spelling each vector along a chain of constants would take quadratic time.
    return folded or _result(op, out, None, f"{vector}, {value}, {index}")


@lowers("shufflevector")
def _shuffle(op: Op, out: Lowering) -> Value:
    (first, second), type_ = out.operands, op.results[0].type
    mask = mlir.elements(out.take("mask"))
    poison = values.filler(builtin.i32, "poison")
    lanes = [poison if i < 0 else values.number(builtin.i32, i) for i in mask]
    picks = values.Aggregate(mlir.clone(type_, builtin.i32), lanes)
    folded = folding.shuffle(first, second, mask, type_)
    return _result(op, out, folded, f"{first}, {second}, {picks}")


@lowers("extractvalue insertvalue")
def _member(op: Op, out: Lowering) -> Value:
    (container, *inserted), position = out.operands, mlir.elements(out.take("position"))
    if not position:
        return out.operands[-1]
    folded: Value | None
    if inserted:
        folded = folding.with_member(container, position, inserted[0])
    else:
        folded = folding.member(container, position, op.results[0].type)
    parts = map(str, [*out.operands, *position])
    return folded or _result(op, out, None, ", ".join(parts))


# ---- Memory


def _alignment(out: Lowering, natural: Callable[[], int]) -> str:
    """It is always written, so that it stays the same under a chip's data layout."""
    alignment = mlir.value_of(out.take("alignment")) or natural()
    if alignment < 0 or alignment.bit_count() != 1:
        raise ValueError(
            f"has the alignment {int(alignment)}, which is no power of two"
        )
    return f"align {int(alignment)}"


def _atomic(op: Op, out: Lowering, *orderings: str) -> list[str]:
    """The scope and the orderings; nothing for a plain access."""
    words = [case(op, out, name) for name in orderings]
    if words == ["not_atomic"]:
        return []
    scope = mlir.value_of(out.take("syncscope"))
    return [f"syncscope({string_text(scope)})", *words] if scope else words


def _attach_dereferenceable(out: Lowering) -> None:
    if (extent := out.take("dereferenceable")) is not None:
        kind = "dereferenceable" + "_or_null" * extent.values["mayBeNull"]
        out.attach(kind, f"i64 {extent.values['bytes']}")


@lowers("alloca")
def _alloca(op: Op, out: Lowering) -> Value:
    element, layout = out.take("elem_type"), out.unit.layout
    alignment = _alignment(out, lambda: layout.alignment(element, preferred=True))
    space = out.type(op.results[0].type).split()[1:]
    listed = ", ".join([out.type(element), str(out.operands[0]), alignment, *space])
    return _result(op, out, None, *out.flags(inalloca="inalloca"), listed)


@lowers("va_arg")
def _next_argument(op: Op, out: Lowering) -> Value:
    return _result(op, out, None, f"{out.operands[0]},", out.type(op.results[0].type))


@lowers("getelementptr")
def _element_address(op: Op, out: Lowering) -> Value:
    (base, *dynamic), element = out.operands, out.take("elem_type")
    indices = [
        out.constant(index) if isinstance(index, int) else index
        for index in gep_indices(dynamic, out.take("rawConstantIndices"))
    ]
    flags = [word for word in case(op, out, "noWrapFlags").split("|") if word != "none"]
    implied = frozenset(flags + ["nusw"] * ("inbounds" in flags))
    folded = None
    if base.type == op.results[0].type:
        folded = folding.address(base, element, indices, implied, out.unit.layout)
    listed = ", ".join(map(str, [out.type(element), base, *indices]))
    return _result(op, out, folded, *flags, listed)


@lowers("load store")
def _access(op: Op, out: Lowering) -> Value | None:
    type_, atomic = (op.results or op.operands)[0].type, _atomic(op, out, "ordering")
    listed = ", ".join(
        [out.type(type_)] * len(op.results) + list(map(str, out.operands))
    )
    alignment = _alignment(out, lambda: out.unit.layout.alignment(type_))
    words = [
        *["atomic"] * bool(atomic),
        *out.flags(volatile_="volatile"),
        " ".join([listed, *atomic]) + ",",
        alignment,
    ]
    result = _result(op, out, None, *words) if op.results else None
    if result is None:
        out.emit("store", *words)
    attach_nontemporal(out)
    for kind in out.flags(invariant="invariant.load", invariantGroup="invariant.group"):
        out.attach(kind)
    _attach_dereferenceable(out)
    return result


def attach_nontemporal(out: Lowering) -> None:
    if out.take("nontemporal") is not None:
        out.attach("nontemporal", "i32 1")


@lowers("atomicrmw cmpxchg")
def _update(op: Op, out: Lowering) -> Value:
    words = out.flags(weak="weak", volatile_="volatile")
    if op.name == "llvm.cmpxchg":
        atomic = _atomic(op, out, "success_ordering", "failure_ordering")
    else:
        atomic = _atomic(op, out, "ordering")
        words.append(case(op, out, "bin_op"))
    alignment = _alignment(out, lambda: out.unit.layout.size(op.operands[-1].type))
    listed = ", ".join(map(str, out.operands))
    return _result(op, out, None, *words, listed, " ".join(atomic) + ",", alignment)


@lowers("fence")
def _fence(op: Op, out: Lowering) -> None:
    out.emit("fence", *_atomic(op, out, "ordering"))


# ---- Terminators


@lowers("return")
def _return(_op: Op, out: Lowering) -> None:
    out.emit("ret", out.operands[0] if out.operands else "void")


@lowers("unreachable")
def _unreachable(_op: Op, out: Lowering) -> None:
    out.emit("unreachable")


@lowers("resume")
def _resume(_op: Op, out: Lowering) -> None:
    out.emit("resume", *out.operands)


@lowers("landingpad")
def _landing_pad(op: Op, out: Lowering) -> Value:
    clauses = (
        f"{'filter' if mlir.is_a(value.type, '!llvm.array') else 'catch'} {value}"
        for value in out.operands
    )
    type_ = out.type(op.results[0].type)
    return _result(op, out, None, type_, *out.flags(cleanup="cleanup"), *clauses)


@lowers("br cond_br switch indirectbr")
def _branch(op: Op, out: Lowering) -> None:
    labels = [f"label %{target}" for target in out.body.targets[op]]
    if op.name == "llvm.switch":
        subject: Any = out.operands[0]
        numbers = case_numbers(out.take("case_values"))
        out.take("case_operand_segments")
        cases = "".join(
            f"    {out.constant(number, subject.type)}, {label}\n"
            for number, label in zip(numbers, labels[1:], strict=True)
        )
        out.emit(f"switch {subject}, {labels[0]} [\n{cases}  ]")
    elif op.name == "llvm.indirectbr":
        out.take("indbr_operand_segments")
        out.emit(f"indirectbr {out.operands[0]}, [{', '.join(labels)}]")
    else:
        condition = out.operands[:1] if op.name == "llvm.cond_br" else []
        out.emit("br", ", ".join(map(str, [*condition, *labels])))
    attach_weights(out)


def attach_weights(out: Lowering) -> None:
    if weights := mlir.elements(out.take("branch_weights") or ()):
        out.attach("prof", text_item("branch_weights"), *(f"i32 {w}" for w in weights))
