"""The text to read as MLIR. Other kinds of file are named as what they are."""

import re

from tdgen.diagnostics import Source, Span, error, note

# Binary files start so, read as Latin-1, or as UTF-8 with either way to take bad bytes.
_BYTECODE = ("ML\xefR", "ML\udcefR", "ML\ufffdR")
_BITCODE = ("BC\xc0", "BC\udcc0", "BC\ufffd")
_IMPORT = "convert it with `mlir-translate --import-llvm FILE -o FILE.mlir`"
# No MLIR starts in any of these ways.
_OTHER_TEXT = re.compile(
    r"\s*+(?>(?://.*+\s*+)*)(?:"
    r"(?P<llvm>;|source_filename|target (?:triple|datalayout)|define |declare |@\S+ =|%\S+ = type )"
    r'|(?P<tablegen>include\s*"|#(?:ifn?def|define)\s+\w'
    r"|(?:class|def|defm|defvar|foreach|let|multiclass)\s))"
)


def source_of(text: str, name: str) -> Source:
    if text.startswith(_BYTECODE):
        hint = note("convert it with `mlir-opt FILE.mlirbc -o FILE.mlir`")
        raise error(f"'{name}' is MLIR bytecode, and only text can be read", None, hint)
    if text.startswith(_BITCODE):
        raise error(f"'{name}' is LLVM bitcode, not MLIR", None, note(_IMPORT))
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    source = Source(name, lines)
    if other := _OTHER_TEXT.match(lines):
        place = Span(source, other.start(other.lastgroup or 0))
        if other["llvm"]:
            raise error("this is LLVM IR, not MLIR", place, note(_IMPORT))
        hint = note(
            "generate from it with `tdgen FILE.td -o DIR`, then give --load DIR"
        )
        raise error("this is TableGen (a .td file), not MLIR", place, hint)
    return source
