"""The ops that stand in a module beside functions and globals, and those that name them."""

from typing import Any

from xdsl.dialects import builtin

from tdgen.runtime import Op, mlir
from tdgen.target.llvm_ir.instructions import case, lowers
from tdgen.target.llvm_ir.lowering import Lowering
from tdgen.target.llvm_ir.metadata import text_item
from tdgen.target.llvm_ir.types import name_text
from tdgen.target.llvm_ir.values import Constant, Value


def symbol_text(reference: Any) -> str:
    return name_text("@", reference.root_reference.data)


def linkage_words(op: Op, out: Lowering) -> list[str]:
    return [
        case(op, out, "linkage"),
        *out.flags(dso_local="dso_local"),
        case(op, out, "visibility_"),
    ]


def joined(*words: str) -> str:
    return " ".join(filter(None, words))


@lowers("mlir.ifunc")
def _indirect_function(op: Op, out: Lowering) -> None:
    # It is in the address space of its resolver.
    if mlir.value_of(out.take("address_space")):
        raise ValueError("would lose its address space in LLVM IR")
    line = joined(
        name_text("@", out.take("sym_name").data) + " =",
        *linkage_words(op, out),
        case(op, out, "unnamed_addr"),
        f"ifunc {out.type(out.take('i_func_type'))},",
        out.type(out.take("resolver_type")),
        symbol_text(out.take("resolver")),
    )
    out.emit(line)


@lowers("comdat")
def _comdats(op: Op, out: Lowering) -> None:
    out.take("sym_name")
    for selector in op.regions[0].ops:
        assert isinstance(selector, Op)
        own = Lowering(selector, out.body)
        name = name_text("$", own.take("sym_name").data)
        out.emit(f"{name} = comdat {case(selector, own, 'comdat')}")
        own.finish()


@lowers("mlir.global_ctors mlir.global_dtors")
def _run_at_ends(op: Op, out: Lowering) -> None:
    key = op.name.rpartition("_")[2]
    rows = zip(out.take("priorities"), out.take(key), out.take("data"), strict=True)
    for priority, function, data in rows:
        extra = symbol_text(data) if mlir.is_flat_symbol_ref(data) else "null"
        entry = (
            f"{{ {out.constant(priority)}, ptr {symbol_text(function)}, ptr {extra} }}"
        )
        out.unit.structors.setdefault(f"llvm.global_{key}", []).append(entry)


@lowers("linker_options")
def _linker_options(_op: Op, out: Lowering) -> None:
    node = out.unit.metadata.node(*(text_item(o.data) for o in out.take("options")))
    out.unit.named_metadata.setdefault("llvm.linker.options", []).append(node)


@lowers("module_flags")
def _module_flags(_op: Op, out: Lowering) -> None:
    for flag in out.take("flags"):
        behaviour, key, value = flag.values.values()
        if isinstance(value, builtin.StringAttr):
            item = text_item(value.data)
        elif isinstance(value, builtin.IntegerAttr):
            item = str(out.constant(value, builtin.i32))
        else:
            raise ValueError(f"would lose the flag '{key.data}' in LLVM IR")
        out.unit.add_flag(int(behaviour), text_item(key.data), item)


@lowers("dso_local_equivalent")
def _local_equivalent(op: Op, out: Lowering) -> Value:
    text = f"dso_local_equivalent {symbol_text(out.take('function_name'))}"
    return Constant(op.results[0].type, text)


@lowers("blockaddress")
def _block_address(op: Op, out: Lowering) -> Value:
    name, tag = out.take("block_addr").values.values()
    function: Any = out.unit.symbol(name.root_reference.data)
    number = next(
        number
        for number, block in enumerate(function.regions[0].blocks)
        for inner in block.ops
        if inner.name == "llvm.blocktag" and inner.properties["tag"] == tag
    )
    return Constant(
        op.results[0].type, f"blockaddress({symbol_text(name)}, %bb{number})"
    )


@lowers("blocktag")
def _block_tag(_op: Op, out: Lowering) -> None:
    out.take("tag")
