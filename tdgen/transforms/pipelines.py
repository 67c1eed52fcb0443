"""Running passes, flat or nested, and verifying after each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from tdgen.diagnostics import TdgenError, did_you_mean, error, note
from tdgen.ir.context import LayeredContext
from tdgen.ir.kinds import is_xdsls, kind_of
from tdgen.ir.places import blamed, op_error
from tdgen.ir.walks import children
from tdgen.runtime.errors import op_name
from tdgen.transforms import bridge
from tdgen.transforms.locations import inherited_locations
from tdgen.transforms.pass_options import make_pass
from tdgen.transforms.pipeline_text import Named, Nested, read_pipeline

Registry = Mapping[str, Callable[[], type[ModulePass]]]


class Nest(NamedTuple):
    """Steps for each op named `anchor` that lies directly in the current one."""

    anchor: str
    steps: "Sequence[Step]"


Step = ModulePass | Nest


def parse_pipeline(text: str, known: Registry, context: LayeredContext) -> list[Step]:
    def step(entry: Named | Nested) -> Step:
        if isinstance(entry, Nested):
            _check_anchor(entry.anchor, context)
            return Nest(entry.anchor, [*map(step, entry.entries)])
        if entry.name not in known:
            hints = did_you_mean(entry.name, known)
            raise error(f"unknown pass '{entry.name}'", None, *hints)
        return make_pass(known[entry.name](), *entry)

    match read_pipeline(text):
        case [Nested("builtin.module" | "any", entries)] | entries:
            return [*map(step, entries)]


def run_pipeline(steps: Iterable[Step], op: Operation, context: LayeredContext) -> None:
    """Rewrite `op`, which has generated classes and keeps them."""
    for step in steps:
        if isinstance(step, Nest):
            for inner in [*children(op)]:
                if _is_anchor(inner, step.anchor):
                    run_pipeline(step.steps, inner, context)
            continue
        try:
            _apply(step, op, context)
        except Exception as problem:
            raise _with_note(blamed(op, problem), f"in pass '{step.name}'") from problem
        try:
            bridge.verify(op, context)
        except TdgenError as failure:
            raise _with_note(failure, f"after pass '{step.name}'") from failure


def _check_anchor(name: str, context: LayeredContext) -> None:
    found = context.view(generated=True).find_op(name, custom=False)
    if name == "any" or (found and kind_of(found[0]).is_isolated):
        return
    if found:
        raise error(f"cannot run passes on '{name}': it is not isolated from above")
    hints = did_you_mean(name, context.op_names(name.partition(".")[0]))
    raise error(f"cannot run passes on '{name}': there is no such op", None, *hints)


def _is_anchor(op: Operation, anchor: str) -> bool:
    return kind_of(type(op)).is_isolated if anchor == "any" else op_name(op) == anchor


def _apply(step: ModulePass, op: Any, context: LayeredContext) -> None:
    cls = type(step)
    is_own = cls.__module__.startswith("tdgen.")
    run = getattr(step, "run_on", step.apply)
    if not (is_own or hasattr(step, "run_on") or isinstance(op, ModuleOp)):
        raise op_error(op, f"cannot take '{step.name}', which runs on whole modules")
    if is_own:
        run(context.view(generated=True), op)
        bridge.to_generated(op, context)
    elif getattr(cls, "wants_xdsl_classes", _is_xdsls(cls) or not context.generated):
        with bridge.xdsl_classes(op, context, _is_xdsls(cls)), inherited_locations(op):
            run(context.view(generated=False), op)
    else:
        with inherited_locations(op):
            run(context.view(generated=True), op)
        bridge.to_generated(op, context)


def _is_xdsls(cls: type[ModulePass]) -> bool:
    """Whether it is one of xDSL's passes, or derives from one."""
    return any(is_xdsls(base) and "name" in vars(base) for base in cls.__mro__)


def _with_note(failure: TdgenError, text: str) -> TdgenError:
    return TdgenError(*failure.diagnostics, note(text))
