"""The public functions. Each raises `tdgen.diagnostics.TdgenError` on bad input."""

import re
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from types import ModuleType

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation

from tdgen.asm.parser import read_module
from tdgen.asm.printer import module_text
from tdgen.diagnostics import Source
from tdgen.ir import packages
from tdgen.ir.context import LayeredContext
from tdgen.ir.verifier import verify_module


def make_context(
    load: Iterable[str | PathLike[str] | ModuleType] = (),
    *,
    allow_unregistered: bool = False,
    generated: bool = False,
) -> LayeredContext:
    """An xDSL context of the bundled dialects, xDSL's own, and those in `load`.

    `load` holds folders that tdgen wrote, or generated dialect packages that are
    already imported. A later one wins. `allow_unregistered` admits unknown ops.
    """
    return LayeredContext(
        [_packages(item) for item in load], allow_unregistered, generated
    )


def parse(
    text: str, context: LayeredContext | None = None, *, name: str = "<string>"
) -> ModuleOp:
    """Read a module without verifying it. Errors call the text `name`."""
    source = source_of(text, name)
    return read_module(context or make_context(), source, 0, len(source.text))


def verify(op: Operation, context: LayeredContext | None = None) -> None:
    """Check `op` and all that it holds."""
    verify_module(op, context or make_context())


def run_passes(
    module: ModuleOp, pipeline: str, context: LayeredContext | None = None
) -> None:
    """Rewrite `module` in place, verifying it after each pass."""
    from tdgen.transforms.pipelines import apply_passes, parse_passes

    apply_passes(parse_passes(pipeline), module, context or make_context())


def to_text(
    op: Operation, context: LayeredContext | None = None, *, generic: bool = False
) -> str:
    """What mlir-opt would print for `op`."""
    return module_text(op, context, generic)


def source_of(text: str, name: str) -> Source:
    return Source(name, re.sub("\r\n?", "\n", text.removeprefix("\ufeff")))


def _packages(item: str | PathLike[str] | ModuleType) -> packages.Packages:
    if isinstance(item, ModuleType):
        return {item.DIALECT.name: lambda: item}
    return packages.in_folder(Path(item))
