"""The public functions. Each raises `tdgen.diagnostics.TdgenError` on bad input."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation

from tdgen.asm.parser import read_module
from tdgen.asm.printer import module_text
from tdgen.ir import packages
from tdgen.ir.context import LayeredContext, layered
from tdgen.opt.sources import source_of as source_of
from tdgen.transforms import bridge

if TYPE_CHECKING:
    from xdsl.passes import ModulePass


def make_context(
    load: Iterable[str | PathLike[str] | ModuleType] = (),
    *,
    allow_unregistered: bool = False,
    generated: bool = True,
) -> LayeredContext:
    """An xDSL context of the bundled dialects, xDSL's own, and those in `load`.

    `load` holds folders that tdgen wrote, or generated packages and sets of patterns
    that are already imported. A later one wins. `allow_unregistered` admits unknown
    ops. With `generated=False`, ops of `func`, `arith` and the other core dialects have
    xDSL's classes in place of those of `tdgen.dialects`.
    """
    return LayeredContext([*map(_packages, load)], allow_unregistered, generated)


def parse(
    text: str, context: LayeredContext | None = None, *, name: str = "<string>"
) -> ModuleOp:
    """Read a module without verifying it. Errors call the text `name`."""
    source, context = source_of(text, name), layered(context)
    module = read_module(context, source, 0, len(source.text))
    if not context.generated:
        bridge.to_xdsl(module, context, for_pass=False)
    return module


def verify(op: Operation, context: LayeredContext | None = None) -> None:
    """Check `op` and all that it holds."""
    context = layered(context)
    with bridge.generated_classes(op, context, changes=False) as same:
        bridge.verify(same, context)


def run_passes(
    module: ModuleOp,
    pipeline: "str | ModulePass | Iterable[str | ModulePass]",
    context: LayeredContext | None = None,
) -> None:
    """Rewrite `module` in place, verifying it after each pass."""
    from tdgen.opt.registry import Passes
    from tdgen.transforms.pipelines import Step, parse_pipeline, run_pipeline

    context, known = layered(context), Passes()
    is_single = isinstance(pipeline, str) or not isinstance(pipeline, Iterable)
    steps: list[Step] = []
    for item in [pipeline] if is_single else pipeline:  # type: ignore[union-attr]
        steps += parse_pipeline(item, known, context) if isinstance(item, str) else [item]  # type: ignore[list-item]
    keeps_generated = context.generated or bridge.has_generated_core(module, context)
    with bridge.generated_classes(module, context) as same:
        run_pipeline(steps, same, context)
    if not keeps_generated:
        bridge.to_xdsl(module, context, for_pass=False)


def to_text(
    op: Operation,
    context: LayeredContext | None = None,
    *,
    generic: bool = False,
    debuginfo: bool = False,
    aliases: bool = False,
) -> str:
    """What mlir-opt would print for `op`, with locations and aliases if they are asked for."""
    context = layered(context)
    with bridge.generated_classes(op, context, changes=False) as same:
        return text_of(same, context, generic, debuginfo, aliases)


def python_locations() -> AbstractContextManager[None]:
    """Under `with`, each new op that has no location takes the line which made it."""
    from tdgen.ir import origins

    return origins.python_locations()


def text_of(
    op: Operation,
    context: LayeredContext,
    generic: bool,
    debuginfo: bool,
    aliases: bool,
) -> str:
    if not aliases:
        return module_text(op, context, generic, debuginfo)
    from tdgen.asm.aliases import AliasPrinter

    return module_text(op, context, generic, debuginfo, AliasPrinter)


def _packages(item: str | PathLike[str] | ModuleType) -> packages.Packages:
    if isinstance(item, ModuleType):
        return packages.of_module(item)
    return packages.in_folder(Path(item))
