"""`--hook-stubs`: a hook module to fill in, with a stub for each hook that is missing."""

import os
import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tdgen.backends.docs.grammar import grammar
from tdgen.backends.rendering.formatting import format_with_black
from tdgen.backends.rendering.templates import Templates
from tdgen.backends.shared import docstrings, names
from tdgen.backends.shared.gaps import Gap
from tdgen.build.job import Job
from tdgen.build.pipeline import Pipeline
from tdgen.build.reporting.console import Console
from tdgen.build.reporting.report import urgency
from tdgen.build.reporting.wording import counted, some_of
from tdgen.build.writing.files import explained
from tdgen.diagnostics import Source, Span, error, note
from tdgen.hooks import HookKey
from tdgen.ods.format_tree import Cpp, Custom, Format, is_directive, walk

_OWNERS_SHOWN = 3
_WIDTH = 80
_DECLARATION_LINES = 6


class Stub(NamedTuple):
    kind: str
    name: str
    function: str
    # "op", "definition" for a type or attribute, or "other".
    subject: str
    docstring: tuple[str, ...]


def write_stubs(
    path: str, jobs: Sequence[Job], pipeline: Pipeline, console: Console
) -> None:
    if os.path.lexists(path):
        advice = note("name a new file, and copy the stubs that you want from it")
        raise error(f"'{path}' exists, so it is not overwritten", None, advice)
    wanted: dict[HookKey, list[Gap]] = {}
    sources: list[Source] = []
    formats: dict[str, Format] = {}
    for model, outputs in (made for job in jobs for made in pipeline.models(job)):
        sources += (source for records in model.inputs for source in records.sources)
        for dialect in model.dialects:
            formats |= {op.name: op.format or () for op in dialect.ops}
            formats |= {item.name: item.format for item in dialect.definitions}
        for gap in (gap for output in outputs for gap in output.gaps):
            for key in gap.keys if gap.kind != "assumption" else ():
                wanted.setdefault(key, []).append(gap)
    stubs = list(_stubs(wanted, sources, formats))
    text = Templates(None, None).render("modules/hook_stubs.py.jinja", stubs=stubs)
    text = format_with_black(text)
    with explained("write", Path(path)), open(path, "x", encoding="utf-8") as file:
        file.write(text)
    console.remark(f"tdgen: wrote {counted(len(stubs), 'stub')} to {path}")


def _stubs(
    wanted: dict[HookKey, list[Gap]],
    sources: Sequence[Source],
    formats: dict[str, Format],
) -> Iterator[Stub]:
    def rank(key: HookKey) -> tuple[int, int]:
        return min(urgency(gap.kind) for gap in wanted[key]), -len(wanted[key])

    functions = names.Namespace(("hooks", "rt"))
    for kind, name in sorted(wanted, key=rank):
        gaps = wanted[kind, name]
        first, owners = gaps[0], list(dict.fromkeys(gap.owner for gap in gaps))
        subject = "other" if name != first.owner else "op"
        subject = "definition" if subject == "op" and name[0] in "!#" else subject
        words = re.findall(r"[A-Za-z0-9]+", name)[:6]
        place = first.span if subject != "other" else _mention(name, first, sources)
        docstring = docstrings.docstring(
            textwrap.fill(
                f"For {some_of(owners, _OWNERS_SHOWN)}: {first.what}.", _WIDTH
            ),
            textwrap.fill(_contract(kind, name, formats.get(first.owner, ())), _WIDTH),
            f"From {place}:",
            "```\n" + _declaration(place) + "\n```",
        )
        function = functions.add(names.snake_case("_".join([kind, *words])))
        yield Stub(kind, name, function, subject, docstring)


def _contract(kind: str, name: str, format: Format) -> str:
    """What a directive's hook gets and returns, where `format` uses it."""
    uses = (e for e in walk(format) if isinstance(e, Custom) and e.name == name)
    if not kind.startswith("directive_") or not (use := next(uses, None)):
        return ""
    if kind == "directive_printer":
        return f"`arguments` are: {', '.join(grammar([a]) for a in use.arguments)}."
    given, returned = list[str](), list[str]()
    for argument in use.arguments:
        is_given = isinstance(argument, Cpp) or is_directive(argument, "ref")
        (given if is_given else returned).append(grammar([argument]))
    gets = f"`given` are: {', '.join(given)}. " if given else ""
    return f"{gets}It returns: {', '.join(returned) or 'nothing'}."


def _mention(name: str, gap: Gap, sources: Sequence[Source]) -> Span:
    """Where the name next stands after the op that needs it, or else anywhere."""
    name = name[4:-1] if name.startswith("isa<") else name
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    for source, start in (gap.span, *((source, 0) for source in sources)):
        if found := word.search(source.text, start):
            return Span(source, found.start())
    return gap.span


def _declaration(place: Span) -> str:
    """The place's line, and those after it until the statement or its head ends."""
    start = place.offset - place.column + 1
    lines = []
    for line in place.source.text[start:].split("\n", _DECLARATION_LINES)[:-1]:
        lines.append(line.strip())
        if re.search(r"[;{}]", line) or "custom<" in line:
            break
    return "\n".join(lines)
