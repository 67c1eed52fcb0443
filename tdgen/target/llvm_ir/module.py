"""A module: its target, its symbols and its metadata."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from xdsl.ir import Operation

from tdgen.diagnostics import error, note
from tdgen.ir.attributes import RESOURCES
from tdgen.ir.context import LayeredContext
from tdgen.ir.places import blamed, op_error, span_of
from tdgen.ir.verifier import verify_module
from tdgen.runtime import Op
from tdgen.target.llvm_ir import functions, globals
from tdgen.target.llvm_ir.bodies import lower_op, lowering, no_translation
from tdgen.target.llvm_ir.data_layout import DataLayout
from tdgen.target.llvm_ir.line_tables import LineTables
from tdgen.target.llvm_ir.metadata import text_item
from tdgen.target.llvm_ir.types import name_text, string_text, type_text
from tdgen.target.llvm_ir.unit import Body, Unit
from tdgen.target.machine import (
    AMDGPU_LAYOUT,
    MODULES,
    Machine,
    machine_of,
    module_nest,
)

# How LLVM joins a module flag with another module's.
_MUST_AGREE, _SHOULD_AGREE, _LARGEST = 1, 2, 7
_STRUCTOR = "{ i32, ptr, ptr }"
# The ops without a body that may stand in a module.
_STATEMENTS = (
    *("llvm.comdat", "llvm.linker_options", "llvm.module_flags", "llvm.mlir.ifunc"),
    *("llvm.mlir.global_ctors", "llvm.mlir.global_dtors"),
)


class Written(NamedTuple):
    ir: str
    # The first op that calls each function or intrinsic.
    callers: Mapping[str, Operation]


def translate(module: Operation, context: LayeredContext | None = None) -> str:
    """Verify a module and give its LLVM IR. Raises `TdgenError` rather than lose anything.

    A module that holds only another one, such as a `gpu.module`, stands for that one.
    `context` supplies the hooks of discardable attributes.
    """
    context = context or LayeredContext()
    check_module(module, context)
    return write_module(module, context, machine_of(module)).ir


def check_module(module: Operation, context: LayeredContext) -> None:
    if module.name not in MODULES:
        raise op_error(module, "is no module, so it cannot be translated by itself")
    refuse_external_resources(module)
    verify_module(module, context)


def refuse_external_resources(module: Operation) -> None:
    """They lie beside the module that was read, and not beside a copy of it."""
    read = RESOURCES.get(module)
    for tool, entries in read.external.items() if read else ():
        if entries:
            message = f"the external resources for '{tool}' have no place in LLVM IR"
            advice = note("remove them from the file's `{-# ... #-}` section")
            raise error(message, span_of(module), advice)


def write_module(
    module: Operation,
    context: LayeredContext,
    machine: Machine | None,
    line_tables: bool = False,
) -> Written:
    """`module` has been verified."""
    nest = module_nest(module)
    target = _target(nest, machine)
    unit = Unit(nest[-1], DataLayout(target["datalayout"]), context, machine)
    ops = [*nest[-1].regions[0].ops]
    for op in ops:
        if op.name == "llvm.module_flags":
            _definition(op, unit)
    # MLIR writes this flag too, so that the two number their metadata alike.
    unit.add_flag(_SHOULD_AGREE, text_item("Debug Info Version"), "i32 3")
    if machine and machine.is_amd:
        version = text_item("amdhsa_code_object_version")
        unit.add_flag(_MUST_AGREE, version, f"i32 {machine.abi}")
    if line_tables:
        unit.line_tables = LineTables(unit.metadata, module)
        unit.named_metadata["llvm.dbg.cu"] = [unit.line_tables.compile_unit]
        unit.add_flag(_LARGEST, text_item("Dwarf Version"), "i32 5")
    for op in nest:
        with lowering(op, Body(unit)) as out:
            for name in (
                "sym_name",
                "targets",
                "llvm.data_layout",
                "llvm.target_triple",
            ):
                out.take(name)
            if target["datalayout"]:
                out.take("dlti.dl_spec")
    definitions = [(op.name, _definition(op, unit)) for op in ops]
    sections = [
        [f"target {key} = {string_text(text)}" for key, text in target.items() if text],
        [
            f"{name_text('%', name)} = type {body}"
            for name, body in unit.structs.items()
        ],
        [text for name, text in definitions if name != "llvm.func" and text],
        [
            f"@{name} = appending global [{len(entries)} x {_STRUCTOR}] "
            f"[{', '.join(f'{_STRUCTOR} {entry}' for entry in entries)}]"
            for name, entries in unit.structors.items()
        ],
        *([text] for name, text in definitions if name == "llvm.func"),
        _declarations(unit),
        [
            *(f"!{k} = !{{{', '.join(v)}}}" for k, v in unit.named_metadata.items()),
            *unit.metadata.lines(),
        ],
    ]
    text = "\n".join("\n".join(lines) + "\n" for lines in sections if lines)
    return Written(text, unit.callers)


def _target(nest: Sequence[Operation], machine: Machine | None) -> dict[str, str]:
    """Offsets are worked out while writing, so they need the layout that the chip has."""
    settings = {key: value for op in nest for key, value in op.attributes.items()}
    layout, triple = (
        getattr(settings.get(name), "data", "")
        for name in ("llvm.data_layout", "llvm.target_triple")
    )
    if machine is not None:
        layout, triple = AMDGPU_LAYOUT if machine.is_amd else layout, machine.triple
    return {"datalayout": layout, "triple": triple}


def _declarations(unit: Unit) -> list[str]:
    lines = []
    for name, (result, parameters) in unit.declarations.items():
        own = unit.symbol(name)
        if own is None:
            lines.append(f"declare {result} {name_text('@', name)}({parameters})")
        elif own.name != "llvm.func" or (
            type_text(own.properties["function_type"]) != f"{result} ({parameters})"
        ):
            raise op_error(
                own,
                f"must be a function of type '{result} ({parameters})', as ops call it",
            )
    return lines


def _definition(op: Operation, unit: Unit) -> str:
    if isinstance(op, Op) and op.name == "llvm.func":
        return functions.function(op, Body(unit))
    if isinstance(op, Op) and op.name == "llvm.mlir.global":
        return globals.variable(op, Body(unit))
    if isinstance(op, Op) and op.name == "llvm.mlir.alias":
        return globals.alias(op, Body(unit))
    if op.name in _STATEMENTS:
        lower_op(op, body := Body(unit))
        return "\n".join(body.lines)
    if op.name in MODULES:
        raise op_error(op, "can be translated only when nothing stands beside it")
    raise blamed(op, no_translation(op))
