"""One run of tdgen-opt: read, verify, rewrite and print each chunk of the input."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from xdsl.dialects.builtin import ModuleOp

from tdgen.asm.parser import read_module
from tdgen.asm.printer import module_text
from tdgen.diagnostics import Source, TdgenError, error
from tdgen.ir.context import LayeredContext
from tdgen.ir.places import blamed
from tdgen.opt.api import make_context, source_of
from tdgen.transforms import bridge

_SEPARATOR = "// -----"


def run(options: Namespace) -> bool:
    """Whether every chunk passed. Faults that belong to no chunk are raised."""
    if options.load:
        # A package imports its hooks by name; they lie where tdgen ran, or beside it.
        beside = (str(Path(folder).resolve().parent) for folder in options.load)
        sys.path += [str(Path.cwd()), *beside]
    context = make_context(
        options.load,
        allow_unregistered=options.allow_unregistered_dialect,
        generated=True,
    )
    if options.passes:
        from tdgen.opt.registry import Passes
        from tdgen.transforms.pipelines import parse_pipeline, run_pipeline

        known = Passes()
        passes = [s for p in options.passes for s in parse_pipeline(p, known, context)]
    source = _read(options.input)
    outputs: list[bytes | None] = []
    for start, end in _chunks(source.text, options.split_input_file):
        try:
            module = read_module(context, source, start, end)
            bridge.verify(module, context)
            if options.passes:
                run_pipeline(passes, module, context)
            outputs.append(_render(module, context, options))
        except TdgenError as failure:
            report(failure)
            outputs.append(None)
    # A run in which nothing passed must not replace an earlier output file.
    if options.output == "-" or any(output is not None for output in outputs):
        separator = f"{_SEPARATOR}\n".encode()
        _write(options.output, separator.join(output or b"" for output in outputs))
    return None not in outputs


def report(failure: TdgenError) -> None:
    for diagnostic in failure.diagnostics:
        text = diagnostic.render(colour=sys.stderr.isatty())
        print(re.sub("(?m)^tdgen: ", "tdgen-opt: ", text), file=sys.stderr)


def _chunks(text: str, split: bool) -> Iterator[tuple[int, int]]:
    start = 0
    for match in re.finditer(f"{_SEPARATOR}.*", text) if split else ():
        yield start, match.start()
        start = match.end()
    yield start, len(text)


def _render(module: ModuleOp, context: LayeredContext, options: Namespace) -> bytes:
    if options.target == "mlir":
        text = module_text(module, context, options.print_op_generic)
        return text.encode(errors="surrogateescape")
    try:
        if options.target == "llvm":
            from tdgen.target.llvm_ir import translate

            return translate(module, context).encode()
        from tdgen.target.isa import compile_module

        return compile_module(module, options.mcpu, options.target, context)
    except Exception as problem:
        raise blamed(module, problem) from problem


def _read(path: str) -> Source:
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as problem:
        raise error(f"cannot read '{path}': {problem.strerror}") from None
    # MLIR's strings and comments may hold any bytes.
    text = data.decode(errors="surrogateescape")
    return source_of(text, "<stdin>" if path == "-" else path)


def _write(path: str, data: bytes) -> None:
    try:
        if path == "-":
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        else:
            Path(path).write_bytes(data)
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise error(f"cannot write '{path}': {problem.strerror}") from None
