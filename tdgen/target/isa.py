"""Assembly, objects and code objects from LLVM IR."""

import json
import re
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib.util import find_spec
from subprocess import CompletedProcess
from typing import Literal, get_args

from xdsl.ir import Operation

from tdgen.diagnostics import TdgenError, error, note, warning
from tdgen.ir.context import LayeredContext
from tdgen.ir.places import op_error, span_of
from tdgen.runtime.symbol_tables import symbol_name
from tdgen.target import device_library, linker, waves
from tdgen.target.llvm_ir.module import write_module
from tdgen.target.machine import Machine, module_nest
from tdgen.target.worker import Worker
from tdgen.target.worker_main import FAULT, Job

Kind = Literal["asm", "obj", "hsaco"]

_SYMBOL = re.compile(r"[%@]([\w.$]*[\w$])")
_REMOVED = re.compile(r"remark: .*removing function '(.*)': \+(\S+) is not.*\n")
_MOST_NOTES = 4


def module_to_machine_code(
    module: Operation,
    machine: Machine,
    kind: Kind,
    context: LayeredContext,
    line_tables: bool = False,
    worker: Worker | None = None,
) -> bytes:
    """Compile a verified module of `llvm` ops, with errors at the op to blame."""
    ir, callers = write_module(module, context, machine, line_tables)
    inner = module_nest(module)[-1]
    waves.check_calls(inner, machine.chip, machine.wave_size)
    try:
        return ir_to_machine_code(ir, machine, kind, worker)
    except TdgenError as failure:
        (found,) = failure.diagnostics
        said = " ".join(part.message for part in (found, *found.notes))
        defined = {symbol_name(op): op for op in waves.functions_of(inner)}
        message = f"cannot be compiled: {found.message}"
        for name in _SYMBOL.findall(said):
            if name in defined:
                raise op_error(defined[name], message, *found.notes) from None
            # LLVM leaves out an intrinsic's overloads, or adds them.
            for callee in sorted(callers, key=lambda callee: callee != name):
                if f"{callee}.".startswith(f"{name}.") or name.startswith(f"{callee}."):
                    raise op_error(callers[callee], message, *found.notes) from None
        raise error(found.message, span_of(module), *found.notes) from None


def ir_to_machine_code(
    ir: str, machine: Machine, kind: Kind, worker: Worker | None = None
) -> bytes:
    if kind not in get_args(Kind):
        raise error(f"kind must be 'asm', 'obj' or 'hsaco', not {kind!r}")
    if machine.opt_level not in range(4):
        raise error(f"opt_level must be 0 to 3, not {machine.opt_level!r}")
    if find_spec("llvmlite") is None:
        raise error("machine code needs llvmlite: pip install 'tdgen[isa]'")
    job = Job(
        ir,
        "asm" if kind == "asm" else "obj",
        machine.triple,
        machine.chip,
        ",".join(machine.features),
        machine.opt_level,
        machine.link,
        device_library.definitions(machine),
    )
    with nullcontext(worker) if worker else Worker() as running:
        done = running.run(job._asdict())
        if b"we don't have an asm parser" in done.stderr:
            # ld.lld would not say which functions it leaves out.
            _output(running.run(job._replace(kind="asm")._asdict()), job)
            done = running.run(job._replace(kind="bitcode")._asdict())
            code = linker.object_from_bitcode(_output(done, job), machine)
        else:
            code = _output(done, job)
    return linker.code_object(code) if kind == "hsaco" else code


def _output(done: CompletedProcess[bytes], job: Job) -> bytes:
    said, chip = done.stderr.decode(errors="replace"), job.chip
    # LLVM only remarks on these three, and goes on to compile something else.
    if "is not a recognized processor" in said:
        raise error(f"LLVM knows no chip named '{chip}'")
    if found := re.search(r"'[+-]?(.*)' is not a recognized feature", said):
        raise error(f"LLVM knows no feature named '{found[1]}'")
    if found := re.search(r"(\w+) '\w+' was requested for a processor", said):
        raise error(f"{chip} has no setting '{found[1]}'")
    for name, feature in _REMOVED.findall(said):
        # Unoptimised, the device library keeps calls that only other chips reach.
        if job.opt_level or name in job.ir:
            raise error(f"@{name} needs the feature '{feature}', which {chip} lacks")
    said = _REMOVED.sub("", said)
    if done.returncode == FAULT:
        raise _fault(*json.loads(done.stdout))
    if done.returncode:
        raise _crash(said, chip, done.returncode)
    for line in dict.fromkeys(said.splitlines()):
        print(warning(line.removeprefix("warning: ")).render(), file=sys.stderr)
    return done.stdout


def _fault(kind: str, *details: str) -> TdgenError:
    match kind, details:
        case "unknown", [name]:
            return error(f"LLVM has no intrinsic named @{name}")
        case "unexported", [name, linkage]:
            hint = note("give it external or weak linkage")
            linkage = linkage.removesuffix("_any")
            message = f"the kernel @{name} is {linkage}, so nothing could launch it"
            return error(message, None, hint)
        case "library", [path, reason]:
            return error(f"cannot link '{path}': {reason}")
        case "undefined", names:
            listed = ", ".join(f"@{name}" for name in names)
            source = "a bitcode file"
            if any(
                name.startswith(("__ocml_", "__ockl_", "__oclc_")) for name in names
            ):
                source = "ocml.bc and ockl.bc of ROCm's device library"
            hint = note(f"supply {source} with --link FILE.bc")
            return error(f"nothing defines {listed}", None, hint)
    return _summary("LLVM rejects the IR", details[0].splitlines())


def _crash(said: str, chip: str, status: int) -> TdgenError:
    if lacking := re.search(r"Cannot select: intrinsic %([\w.]+)", said):
        return error(f"{chip} has no instruction for the intrinsic @{lacking[1]}")
    lines = said.strip().splitlines() or [f"it stopped with status {status}"]
    if "Broken module found" in said:
        return _summary("LLVM rejects the IR", lines[:-1])
    if "Traceback" in said:
        return _summary("llvmlite failed", lines[-1:])
    return _summary(f"LLVM cannot compile this for {chip}", lines)


def _summary(headline: str, lines: Sequence[str]) -> TdgenError:
    first, *rest = [line.strip() for line in lines if line.strip(" ^~")] or [""]
    first = re.sub(r"^(LLVM ERROR: |(<\w+>:\d+:\d+: |error: )+)", "", first)
    return error(f"{headline}: {first}", None, *map(note, rest[:_MOST_NOTES]))
