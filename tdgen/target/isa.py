"""Assembly and objects from LLVM IR, through llvmlite in a process of its own."""

import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from xdsl.ir import Operation

from tdgen.diagnostics import TdgenError, error, note, warning
from tdgen.ir.context import LayeredContext
from tdgen.ir.places import op_error, span_of
from tdgen.target.llvm_ir import translate
from tdgen.target.llvm_ir.unit import package_of

Kind = Literal["asm", "obj"]

_WORKER = Path(__file__).with_name("isa_worker.py")
_INTRINSIC = re.compile(r"[%@](llvm\.[\w.]+)")
_MOST_NOTES = 4


def compile_module(
    module: Operation,
    mcpu: str,
    kind: Kind = "asm",
    context: LayeredContext | None = None,
) -> bytes:
    """`compile_ir` of the module's translation, with errors at the op to blame."""
    ir = translate(module, context)
    try:
        return compile_ir(ir, mcpu, kind)
    except TdgenError as failure:
        (found,) = failure.diagnostics
        named = _INTRINSIC.search(" ".join(d.message for d in (found, *found.notes)))
        if op := named and _caller(module, named[1]):
            raise op_error(
                op, f"cannot be compiled: {found.message}", *found.notes
            ) from None
        raise error(found.message, span_of(module), *found.notes) from None


def _caller(module: Operation, called: str) -> Operation | None:
    """The first op that calls an intrinsic, whose name may have overload suffixes."""
    callers: dict[str, Operation] = {}
    for op in module.walk():
        package = package_of(type(op))
        row = package and package.INTRINSICS.get(op.name)
        name = row.name if row else getattr(op.properties.get("intrin"), "data", "")
        if name and f"{called}.".startswith(f"{name}."):
            callers.setdefault(name, op)
    return callers[max(callers, key=len)] if callers else None


def compile_ir(ir: str, mcpu: str, kind: Kind = "asm") -> bytes:
    """Assembly text, or a relocatable ELF object, for a chip such as `gfx1250`."""
    if kind not in ("asm", "obj"):
        raise ValueError(f"kind must be 'asm' or 'obj', not {kind!r}")
    if find_spec("llvmlite") is None:
        raise error("machine code needs llvmlite: pip install 'tdgen[isa]'")
    # -P keeps this folder's modules from shadowing the standard library's.
    command = [sys.executable, "-P", str(_WORKER), mcpu, kind]
    done = subprocess.run(command, input=ir.encode(), capture_output=True, check=False)
    said = done.stderr.decode(errors="replace")
    if "is not a recognized processor" in said or not mcpu:
        raise error(f"LLVM knows no chip named '{mcpu}'")
    if done.returncode:
        raise _explained(said, mcpu, done.returncode)
    for line in said.splitlines():
        print(warning(line.removeprefix("warning: ")).render(), file=sys.stderr)
    return done.stdout


def _explained(said: str, mcpu: str, status: int) -> TdgenError:
    if lacking := re.search(r"Cannot select: intrinsic %([\w.]+)", said):
        return error(f"{mcpu} has no instruction for the intrinsic @{lacking[1]}")
    lines = [line.strip() for line in said.splitlines() if line.strip(" ^~")]
    if said.startswith("rejected: "):
        lines[0] = lines[0].removeprefix("rejected: ")
        lines = lines[lines[0] == "LLVM IR parsing error" :]
        headline = "LLVM rejects the IR"
    elif "Broken module found" in said:
        headline, lines = "LLVM rejects the IR", lines[:-1]
    elif "we don't have an asm parser" in said:
        hint = note("write assembly with -t asm, and assemble that")
        return error("llvmlite cannot put inline assembly into an object", None, hint)
    elif "Traceback" in said:
        headline, lines = "llvmlite failed", lines[-1:]
    else:
        headline = f"LLVM cannot compile this for {mcpu}"
    first = lines[0] if lines else f"it stopped with status {status}"
    first = re.sub(r"^(LLVM ERROR: |(<\w+>:\d+:\d+: |error: )+)", "", first)
    return error(f"{headline}: {first}", None, *map(note, lines[1 : 1 + _MOST_NOTES]))
