"""What the ops that name a function or global may name."""

from typing import Any

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.llvm import llvm_types as types
from tdgen.runtime.llvm.llvm_ops import keyword
from tdgen.runtime.symbol_tables import SymbolTables

hooks = Hooks()


def _aliased(alias: Any) -> Any:
    """The value that an alias stands for."""
    return alias.regions[0].block.last_op.operands[0]


@hooks.symbol_uses("llvm.mlir.addressof")
def verify_address(op: rt.Op, tables: SymbolTables) -> None:
    target: Any = tables.lookup(op, op.field("global_name"))
    if mlir.is_a(target, "llvm.mlir.global"):
        space = mlir.value_of(target.field("addr_space"))
    elif mlir.is_a(target, "llvm.mlir.alias"):
        space = types.address_space(_aliased(target).type)
    elif mlir.is_a(target, "llvm.func", "llvm.mlir.ifunc"):
        return
    else:
        raise op.op_error(
            "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' "
            "or 'llvm.func' or 'llvm.mlir.ifunc'"
        )
    if space != types.address_space(op.results[0].type):
        raise op.op_error(
            "pointer address space must match address space of the referenced "
            "global or alias"
        )


@hooks.symbol_uses("llvm.dso_local_equivalent")
def verify_equivalent(op: rt.Op, tables: SymbolTables) -> None:
    target: Any = tables.lookup(op, op.field("function_name"))
    if not mlir.is_a(target, "llvm.func", "llvm.mlir.alias"):
        raise op.op_error(
            "must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'"
        )
    for inner in target.walk() if target.name == "llvm.mlir.alias" else ():
        if inner.name == "llvm.mlir.addressof":
            named = tables.lookup(op, inner.field("global_name"))
            if mlir.is_a(named, "llvm.mlir.global"):
                raise op.op_error("must reference an alias to a function")
    if keyword(target.field("linkage")) == "extern_weak":
        raise op.op_error("target function with 'extern_weak' linkage not allowed")


@hooks.symbol_uses("llvm.mlir.ifunc")
def verify_resolver(op: rt.Op, tables: SymbolTables) -> None:
    resolver: Any = tables.lookup(op, op.field("resolver"))
    seen = set()
    while mlir.is_a(resolver, "llvm.mlir.alias") and resolver not in seen:
        seen.add(resolver)
        address = _aliased(resolver).owner
        if not mlir.is_a(address, "llvm.mlir.addressof"):
            return
        resolver = tables.lookup(op, address.field("global_name"))
    if not mlir.is_a(resolver, "llvm.func"):
        raise op.op_error("must have a function resolver")
    is_elsewhere = keyword(resolver.field("linkage")) == "available_externally"
    if is_elsewhere or not resolver.field("body").blocks:
        raise op.op_error("resolver must be a definition")
    if not types.is_pointer(resolver.field("function_type").output):
        raise op.op_error("resolver must return a pointer")
    space = int(mlir.value_of(op.field("address_space")))
    if op.field("resolver_type") != rt.make("!llvm.ptr", space):
        raise op.op_error("resolver has incorrect type")


@hooks.symbol_uses("llvm.mlir.global_ctors", "llvm.mlir.global_dtors")
def verify_structors(op: rt.Op, tables: SymbolTables) -> None:
    for reference in op.field(op.name.rpartition("_")[2]):
        name = reference.root_reference.data
        function: Any = tables.lookup(op, reference)
        if not mlir.is_a(function, "llvm.func"):
            raise op.op_error(f"'{name}' does not reference a valid LLVM function")
        if not function.field("body").blocks:
            raise op.op_error(f"'{name}' does not have a definition")


@hooks.verifier("llvm.blockaddress")
def verify_tag(op: rt.Op) -> None:
    name, tag = op.field("block_addr").values.values()
    function = SymbolTables().lookup(op, name)
    tags = (
        inner.properties.get("tag")
        for inner in (function.walk() if function else ())
        if inner.name == "llvm.blocktag"
    )
    if tag not in tags:
        raise op.op_error(
            "expects an existing block label target in the referenced function"
        )


@hooks.symbol_uses("llvm.blockaddress")
def verify_tagged_function(op: rt.Op, tables: SymbolTables) -> None:
    function = tables.lookup(op, op.field("block_addr").values["function"])
    if not mlir.is_a(function, "llvm.func"):
        raise op.op_error("must reference a function defined by 'llvm.func'")
