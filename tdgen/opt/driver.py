"""One run of tdgen-opt: read, verify, rewrite and print each chunk of the input."""

import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

from xdsl.dialects.builtin import ModuleOp

from tdgen.asm.parser import read_module
from tdgen.diagnostics import Diagnostic, Source, TdgenError, note
from tdgen.ir.context import LayeredContext
from tdgen.ir.places import blamed
from tdgen.opt import streams
from tdgen.opt.api import make_context, source_of, text_of
from tdgen.transforms import bridge


def run(options: Namespace) -> bool:
    """Whether all went well. What did not has been reported."""
    # A package imports its hooks by name; they lie where tdgen sought them, or beside it.
    folders = [*options.load, *options.upgrade_from]
    if folders or options.load_pass:
        beside = (str(Path(folder).resolve().parent) for folder in folders)
        sys.path += [str(Path.cwd()), str(Path.cwd() / "src"), *beside]
    try:
        if options.upgrade_from:
            from tdgen.opt.upgrading import run_upgrade

            return run_upgrade(options)
        return _list_passes(options) if options.list_passes else _run_chunks(options)
    except TdgenError as failure:
        streams.report(_messages(failure, options))
        return False


def _list_passes(options: Namespace) -> bool:
    from tdgen.opt.registry import Passes

    lines = Passes(options.load_pass).listing()
    streams.write("-", "".join(line + "\n" for line in lines).encode())
    return True


def _run_chunks(options: Namespace) -> bool:
    context = make_context(
        options.load, allow_unregistered=options.allow_unregistered_dialect
    )
    rewrite = _pipeline(context, options)
    name = "<stdin>" if options.input == "-" else options.input
    source = source_of(streams.read_text(options.input), name)
    outputs, passed = [], True
    for start, end in _chunks(source.text, options.split_input_file):
        output, messages = None, list[Diagnostic]()
        try:
            module = read_module(context, source, start, end)
            bridge.verify(module, context)
            if options.verify_roundtrip:
                from tdgen.opt.roundtrip import verify_roundtrip

                verify_roundtrip(module, context)
            rewrite(module)
            output = _render(module, context, options)
        except TdgenError as failure:
            messages += _messages(failure, options)
        if options.verify_diagnostics:
            messages = _unexpected(messages, source, start, end, options)
        streams.report(messages)
        passed &= all(message.severity != "error" for message in messages)
        outputs.append(output)
    # A failure must not replace an earlier output with nothing, or lose part of the input.
    has_some = any(output is not None for output in outputs)
    is_input = streams.is_same_file(options.input, options.output)
    if passed or options.output == "-" or (has_some and not is_input):
        separator = f"{options.output_split_marker}\n".encode()
        streams.write(options.output, separator.join(o or b"" for o in outputs))
    return passed


def _pipeline(
    context: LayeredContext, options: Namespace
) -> Callable[[ModuleOp], None]:
    if not (options.passes or options.load_pass):
        return lambda module: None
    from tdgen.opt.registry import Passes
    from tdgen.transforms.pipelines import parse_pipeline, run_pipeline

    known, texts = Passes(options.load_pass), options.passes or ()
    for name in options.flagged_passes:
        if name not in known:
            options.usage_error(
                f"unrecognized arguments: --{name} is no option or pass"
            )
    steps = [step for text in texts for step in parse_pipeline(text, known, context)]
    return lambda module: run_pipeline(steps, module, context)


def _chunks(text: str, marker: str | None) -> Iterator[tuple[int, int]]:
    start = 0
    for match in re.finditer(re.escape(marker) + ".*", text) if marker else ():
        yield start, match.start()
        start = match.end()
    yield start, len(text)


def _render(module: ModuleOp, context: LayeredContext, options: Namespace) -> bytes:
    try:
        if options.target != "mlir":
            from tdgen.opt.targets import compile_for

            return compile_for(module, context, options)
        generic, debuginfo = options.print_op_generic, options.print_debuginfo
        aliases = options.print_aliases and not options.mlir_print_local_scope
        text = text_of(module, context, generic, debuginfo, aliases)
    except TdgenError:
        raise
    except Exception as problem:
        raise blamed(module, problem) from problem
    return text.encode(errors="surrogateescape")


def _unexpected(
    found: list[Diagnostic], source: Source, start: int, end: int, options: Namespace
) -> list[Diagnostic]:
    from tdgen.opt.expectations import mismatches

    return [*mismatches(found, source, start, end, options.verify_diagnostics == "all")]


def _messages(failure: TdgenError, options: Namespace) -> tuple[Diagnostic, ...]:
    cause: BaseException | None = failure
    while isinstance(cause, TdgenError):
        cause = cause.__cause__ if cause.__cause__ is not cause else None
    if not (options.traceback and cause):
        return failure.diagnostics
    from traceback import format_exception

    return *failure.diagnostics, note("".join(format_exception(cause)).rstrip())
