"""From a module to LLVM IR or machine code, lowering it first where that is needed."""

import re
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike, fspath
from typing import Literal

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation

from tdgen.diagnostics import TdgenError, error, note
from tdgen.ir.context import LayeredContext, layered
from tdgen.ir.places import blamed, op_error, span_of
from tdgen.target import waves
from tdgen.target.chips import Chip
from tdgen.target.isa import Kind, ir_to_machine_code, module_to_machine_code
from tdgen.target.llvm_ir.bodies import has_translation
from tdgen.target.llvm_ir.module import (
    check_module,
    refuse_external_resources,
    write_module,
)
from tdgen.target.machine import MODULES, Machine, from_target_id, machine_of
from tdgen.target.worker import Worker
from tdgen.transforms import bridge

Paths = Iterable[str | PathLike[str]]


def compile_module(
    module: Operation,
    mcpu: str | None = None,
    kind: Kind = "asm",
    context: LayeredContext | None = None,
    *,
    opt_level: int | None = None,
    link: Paths = (),
    line_tables: bool = False,
) -> bytes:
    """Assembly, a relocatable object or a loadable code object. `module` stays as it is."""
    settings = mcpu, opt_level, link, line_tables
    refuse_external_resources(module)
    try:
        with Worker() as worker:
            context = layered(context).view(generated=True)
            if _needs_lowering(module) or _device_module(module) is not module:
                module = module.clone()
                bridge.to_generated(module, context)
            check_module(module, context)
            return _render(module, kind, context, *settings, worker)
    except TdgenError:
        raise
    except Exception as problem:
        raise blamed(module, problem) from problem


def compile_ir(
    ir: str,
    mcpu: str,
    kind: Kind = "asm",
    *,
    opt_level: int | None = None,
    link: Paths = (),
) -> bytes:
    """The same from LLVM IR text, which may state a triple and a code object version."""
    machine = from_target_id(mcpu)
    if triple := re.search(r'^target triple = "(.+)"', ir, re.MULTILINE):
        machine = replace(machine, triple=triple[1])
    if version := re.search(r'!"amdhsa_code_object_version", i32 (\d+)', ir):
        machine = replace(machine, abi=int(version[1]))
    try:
        stated = waves.sizes_in_ir(ir, machine.chip)
    except ValueError as problem:
        raise error(f"a function {problem}") from None
    machine = _with_options(machine.for_functions(stated), opt_level, link)
    if machine.link and any(
        size not in (None, machine.wave_size) for _, size in stated
    ):
        raise error("a library cannot be linked for waves of both 32 and 64 lanes")
    return ir_to_machine_code(ir, machine, kind)


def compile_for(module: ModuleOp, context: LayeredContext, options: Namespace) -> bytes:
    """What `tdgen-opt -t` writes, when that is not MLIR."""
    settings = options.mcpu, options.opt_level, options.link, options.line_tables
    refuse_external_resources(module)
    if options.target == "llvm":
        return _render(module, "llvm", context, *settings)
    with Worker() as worker:
        return _render(module, options.target, context, *settings, worker)


def _render(
    module: Operation,
    kind: Kind | Literal["llvm"],
    context: LayeredContext,
    mcpu: str | None = None,
    opt_level: int | None = None,
    link: Paths = (),
    line_tables: bool = False,
    worker: Worker | None = None,
) -> bytes:
    """`module` has been verified, and is used up."""
    module = _without_host_code(module)
    machine = machine_of(module, mcpu)
    if machine is None and kind != "llvm":
        hint = note("give --mcpu, such as --mcpu gfx942, or a #rocdl.target")
        raise error("machine code needs a chip", span_of(module), hint)
    if _needs_lowering(module):
        from tdgen.conversions.to_llvm import lower_to_llvm

        lower_to_llvm(module, Chip.find(machine.chip) if machine else None, context)
        check_module(module, context)
    if machine is None or kind == "llvm":
        return write_module(module, context, machine, line_tables).ir.encode()
    machine = _with_options(machine, opt_level, link)
    return module_to_machine_code(module, machine, kind, context, line_tables, worker)


def _with_options(machine: Machine, opt_level: int | None, link: Paths) -> Machine:
    return replace(
        machine,
        opt_level=machine.opt_level if opt_level is None else opt_level,
        link=(*machine.link, *(fspath(path) for path in link)),
    )


def _device_module(module: Operation) -> Operation:
    """The one `gpu.module` among a host's functions, or else `module` itself."""
    ops = list(module.regions[0].ops)
    devices = [op for op in ops if op.name == "gpu.module"]
    if len(ops) < 2 or not devices:
        return module
    others = [op for op in ops if op is not devices[0]]
    for op in (inner for other in others for inner in other.walk()):
        if op.name in ("gpu.module", "gpu.launch") or waves.is_kernel(op):
            first = note("the first is here", span_of(devices[0]))
            raise op_error(
                op, "is a second place for kernels; compile each apart", first
            )
    return devices[0]


def _without_host_code(module: Operation) -> Operation:
    device = _device_module(module)
    if device is module:
        return module
    module.regions[0].block.detach_op(device)
    return _wrapped(device)


def _wrapped(device: Operation) -> ModuleOp:
    holder = ModuleOp([device])
    holder.location = device.location
    return holder


def _needs_lowering(module: Operation) -> bool:
    return not all(op.name in MODULES or has_translation(op) for op in module.walk())
