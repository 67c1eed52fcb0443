"""A record's format, and its mistakes placed in the file that holds the format."""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tdgen.diagnostics import Diagnostic, Severity, TdgenError, note
from tdgen.ods import fields
from tdgen.ods.format_tree import Format, FormatError, UnknownDirective
from tdgen.tablegen import Record, SyntaxCache

# By text. Ops of one family are known by their sharing a tree.
_TREES: dict[str, Format] = {"": ()}


def read_format(record: Record) -> tuple[Format | None, str]:
    """The record's format if it has one; or None, and a directive that is unknown."""
    text = record.get("assemblyFormat")
    if not isinstance(text, str):
        return None, ""
    if text not in _TREES:
        from tdgen.ods.format_grammar import parse_format

        try:
            _TREES[text] = parse_format(text)
        except UnknownDirective as unknown:
            return None, unknown.name
        except FormatError as mistake:
            raise TdgenError(format_diagnostic("error", mistake, record)) from None
    return _TREES[text], ""


@contextmanager
def formats_kept(
    cache: SyntaxCache | None, dialect: str, records: Iterable[Record]
) -> Iterator[None]:
    """So that a run after an edit elsewhere need not import pyparsing."""
    stored = cache.get(f"formats {dialect}") if cache else None
    known: dict[str, Format] = pickle.loads(stored) if stored else {}
    _TREES.update(known | _TREES)
    yield
    texts = {fields.text(record, "assemblyFormat") for record in records}
    if cache and (texts := texts & _TREES.keys()) - known.keys():
        cache.put(f"formats {dialect}", pickle.dumps({t: _TREES[t] for t in texts}))


def format_diagnostic(
    severity: Severity, mistake: FormatError, record: Record
) -> Diagnostic:
    text = fields.text(record, "assemblyFormat")
    offset = max(mistake.offset, len(text) - len(text.lstrip()))
    span = fields.place(record, "assemblyFormat", text, offset)
    where = note(f"in the format of '{record.name}'", record.span)
    return Diagnostic(severity, str(mistake), span, (*mistake.notes, where))
