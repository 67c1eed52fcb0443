"""Global variables and aliases."""

from tdgen.ir.places import op_error
from tdgen.runtime import Op, mlir
from tdgen.target.llvm_ir import values
from tdgen.target.llvm_ir.bodies import lower_op, lowering
from tdgen.target.llvm_ir.instructions import case
from tdgen.target.llvm_ir.lowering import Lowering
from tdgen.target.llvm_ir.symbols import joined, linkage_words
from tdgen.target.llvm_ir.types import name_text, string_text
from tdgen.target.llvm_ir.unit import Body
from tdgen.target.llvm_ir.values import Value


def placement_words(out: Lowering) -> list[str]:
    section, alignment = out.take("section"), mlir.value_of(out.take("alignment"))
    words = [] if section is None else [f"section {string_text(section.data)}"]
    if (comdat := out.take("comdat")) is not None:
        words.append(
            f"comdat({name_text('$', comdat.nested_references.data[-1].data)})"
        )
    return words + ([f"align {int(alignment)}"] if alignment else [])


def _computed(op: Op, body: Body) -> Value:
    """What the op's region returns."""
    *steps, last = op.regions[0].block.ops
    for step in steps:
        lower_op(step, body)
        if body.lines:
            raise op_error(step, "gives no constant, as an initializer needs")
    return body.values[last.operands[0]]


def alias(op: Op, body: Body) -> str:
    with lowering(op, body) as out:
        return joined(
            name_text("@", out.take("sym_name").data) + " =",
            *linkage_words(op, out),
            *out.flags(thread_local_="thread_local"),
            case(op, out, "unnamed_addr"),
            f"alias {out.type(out.take('alias_type'))}, {_computed(op, body)}",
        )


def variable(op: Op, body: Body) -> str:
    with lowering(op, body) as out:
        type_, value = out.take("global_type"), out.take("value")
        linkage, *visibility = linkage_words(op, out)
        initial: Value | None = None
        if op.regions[0].first_block:
            initial = _computed(op, body)
        elif value is not None:
            initial = out.constant(value, type_)
        elif linkage not in ("", "extern_weak"):
            word = "zeroinitializer" if linkage == "common" else "undef"
            initial = values.filler(type_, word)
        if initial and linkage == "extern_weak":
            raise ValueError(
                "would lose its initializer, as its linkage is 'extern_weak'"
            )
        space = int(mlir.value_of(out.take("addr_space")))
        head = joined(
            name_text("@", out.take("sym_name").data) + " =",
            linkage or ("" if initial else "external"),
            *visibility,
            *out.flags(thread_local_="thread_local"),
            case(op, out, "unnamed_addr"),
            f"addrspace({space})" if space else "",
            *out.flags(externally_initialized="externally_initialized"),
            *out.flags(constant="constant") or ["global"],
            str(initial or out.type(type_)),
        )
        return ", ".join([head, *placement_words(out)])
