"""A record's format, and its mistakes placed in the file that holds the format."""

from tdgen.diagnostics import Diagnostic, Severity, TdgenError, note
from tdgen.ods import fields
from tdgen.ods.format_parser import FormatError, UnknownDirective, parse_format
from tdgen.ods.format_tree import Format
from tdgen.tablegen import Record


def read_format(record: Record) -> tuple[Format | None, str]:
    """The record's format if it has one; or None, and a directive that is unknown."""
    text = record.get("assemblyFormat")
    try:
        return parse_format(text) if isinstance(text, str) else None, ""
    except UnknownDirective as unknown:
        return None, unknown.name
    except FormatError as mistake:
        raise TdgenError(format_diagnostic("error", mistake, record)) from None


def format_diagnostic(
    severity: Severity, mistake: FormatError, record: Record
) -> Diagnostic:
    text = fields.text(record, "assemblyFormat")
    offset = max(mistake.offset, len(text) - len(text.lstrip()))
    span = fields.place(record, "assemblyFormat", text, offset)
    where = note(f"in the format of '{record.name}'", record.span)
    return Diagnostic(severity, str(mistake), span, (*mistake.notes, where))
