"""`tdgen-opt --upgrade-from`: each file is rewritten whole, or left as it was."""

import re
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from tdgen.diagnostics import Diagnostic, Source, TdgenError, note
from tdgen.opt import streams
from tdgen.opt.api import source_of
from tdgen.upgrade.chunks import Chunk
from tdgen.upgrade.reading import Reading
from tdgen.upgrade.versions import Upgrade

_BOM = "\ufeff"


def run_upgrade(options: Namespace) -> bool:
    """Whether every file went through. What did not has been reported."""
    upgrade, passed = Upgrade(options.upgrade_from, options.load), True
    marker = options.split_input_file or "// -----"
    for path in options.inputs or ["-"]:
        try:
            text = streams.read_text(path)
            name = "<stdin>" if path == "-" else path
            source_of(text, name)  # It refuses what is no MLIR text.
            source = Source(name, text.removeprefix(_BOM))
            new, messages = _upgraded(upgrade, source, marker)
            if any(message.severity == "error" for message in messages):
                raise TdgenError(*messages, note(f"'{name}' is left as it was"))
            streams.report(messages)
            if not options.in_place or new != source.text:
                data = (_BOM * text.startswith(_BOM) + new).encode(
                    errors="surrogateescape"
                )
                streams.write(path if options.in_place else options.output, data)
        except TdgenError as failure:
            streams.report(failure.diagnostics)
            passed = False
    return passed


def _upgraded(
    upgrade: Upgrade, source: Source, marker: str
) -> tuple[str, list[Diagnostic]]:
    parts, messages, start = list[str](), list[Diagnostic](), 0
    for line in re.finditer(rf"{re.escape(marker)}.*\n?|\Z", source.text):
        text, said = _chunk(upgrade, source, start, line.start())
        parts += (text, line[0])
        messages += said
        start = line.end()
    return "".join(parts), messages


def _chunk(
    upgrade: Upgrade, source: Source, start: int, end: int
) -> tuple[str, Sequence[Diagnostic]]:
    old = source.text[start:end]
    is_wrong_on_purpose = re.search(r"//.*expected-error", old)
    try:
        chunk = Chunk(upgrade, source, start, end)
        problems: Sequence[Diagnostic] = chunk.problems
    except TdgenError as failure:
        problems = failure.diagnostics
        try:
            Reading(upgrade.new_context, source, start, end)
            return old, []  # It is written for the new packages.
        except TdgenError as other:
            if is_wrong_on_purpose and other.diagnostics[0] == problems[0]:
                return old, []
        if not upgrade.may_concern(old):
            remark = "cannot be read, but names nothing that has changed"
            return old, [_warning(problems[0], remark)]
    if not problems:
        if chunk.still_invalid and not is_wrong_on_purpose:
            first, why = chunk.still_invalid.diagnostics[0], "was not valid before"
            return chunk.text, [_warning(first, f"{why}, and is not now")]
        return chunk.text, []
    if is_wrong_on_purpose:
        return old, [_warning(problems[0], "expects an error, and is left as it was")]
    return old, problems


def _warning(problem: Diagnostic, remark: str) -> Diagnostic:
    return replace(problem, severity="warning", notes=(note(f"this chunk {remark}"),))
