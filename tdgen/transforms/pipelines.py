"""Pass pipelines, with failures located at the op that was being rewritten."""

from collections.abc import Callable, Sequence
from traceback import walk_tb

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass
from xdsl.transforms import get_all_passes
from xdsl.utils.arg_spec import parse_pipeline
from xdsl.utils.exceptions import ArgSpecParseError

from tdgen.diagnostics import TdgenError, did_you_mean, error, note
from tdgen.ir.context import LayeredContext
from tdgen.ir.places import blamed, describe
from tdgen.ir.verifier import verify_module
from tdgen.transforms.cse import EliminateCommonSubexpressions


def _amdgpu_lowering() -> type[ModulePass]:
    from tdgen.conversions.amdgpu_to_rocdl import ConvertAMDGPUToROCDL

    return ConvertAMDGPUToROCDL


def parse_passes(text: str) -> list[ModulePass]:
    """The passes of `a,b{option=1}`."""
    known: dict[str, Callable[[], type[ModulePass]]] = {
        **get_all_passes(),
        "convert-amdgpu-to-rocdl": _amdgpu_lowering,
        "cse": lambda: EliminateCommonSubexpressions,
    }
    try:
        specs = list(parse_pipeline(text))
    except ArgSpecParseError as problem:
        reason = str(problem).strip().splitlines()[-1].strip()
        raise error(f"cannot read the pass pipeline '{text}': {reason}") from None
    passes = []
    for spec in specs:
        if spec.name not in known:
            hints = did_you_mean(spec.name, known)
            raise error(f"unknown pass '{spec.name}'", None, *hints)
        try:
            passes.append(known[spec.name]().from_pass_spec(spec))
        except Exception as problem:
            raise error(f"pass '{spec.name}': {describe(problem)}") from problem
    return passes


def apply_passes(
    passes: Sequence[ModulePass], module: ModuleOp, context: LayeredContext
) -> None:
    for step in passes:
        try:
            step.apply(context, module)
        except Exception as problem:
            failure = blamed(_op_in_hand(problem) or module, problem)
            raise _with_note(failure, f"in pass '{step.name}'") from problem
        try:
            verify_module(module, context)
        except TdgenError as failure:
            raise _with_note(failure, f"after pass '{step.name}'") from None


def _op_in_hand(problem: Exception) -> Operation | None:
    """xDSL's errors do not carry their op, but its rewriters all call it `op`."""
    held = (frame.f_locals.get("op") for frame, _ in walk_tb(problem.__traceback__))
    ops = [op for op in held if isinstance(op, Operation) and op.parent is not None]
    return ops[-1] if ops else None


def _with_note(failure: TdgenError, text: str) -> TdgenError:
    return TdgenError(*failure.diagnostics, note(text))
