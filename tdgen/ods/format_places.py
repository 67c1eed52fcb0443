"""Mistakes in a format, placed in the file that holds the format."""

from tdgen.diagnostics import Diagnostic, Severity, note
from tdgen.ods import fields
from tdgen.ods.format_parser import FormatError
from tdgen.tablegen import Record


def format_diagnostic(
    severity: Severity, mistake: FormatError, record: Record
) -> Diagnostic:
    text = fields.text(record, "assemblyFormat")
    offset = max(mistake.offset, len(text) - len(text.lstrip()))
    span = fields.place(record, "assemblyFormat", text, offset)
    where = note(f"in the format of '{record.name}'", record.span)
    return Diagnostic(severity, str(mistake), span, (*mistake.notes, where))
