"""Debug information that says only which line each instruction came from."""

from pathlib import PurePath
from typing import NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation

from tdgen.ir.places import span_of
from tdgen.target.llvm_ir.metadata import Metadata
from tdgen.target.llvm_ir.types import string_text

# LLVM keeps a column in 16 bits.
_LAST_COLUMN = 0xFFFF


class _Place(NamedTuple):
    file: str
    line: int
    column: int


def _stated_place(location: Attribute) -> _Place | None:
    """The first file position inside a location; of a call site, the callee's."""
    if isinstance(location, builtin.FileLineColLoc):
        file, line, column = location.filename, location.line, location.column
        return _Place(file.data, line.data, column.data)
    is_list = isinstance(location, builtin.ArrayAttr)
    parts = getattr(location, "data" if is_list else "parameters", ())
    return next(filter(None, map(_stated_place, parts)), None)


def _place(op: Operation) -> _Place | None:
    if stated := _stated_place(op.location):
        return stated
    span = span_of(op)
    return span and _Place(span.source.path, span.line, span.column)


class LineTables:
    """Methods give a node's reference, such as `!3`."""

    def __init__(self, metadata: Metadata, module: Operation) -> None:
        self._metadata = metadata
        first = next(filter(None, map(_place, module.walk())), None)
        self._main_file = first.file if first else "<unknown>"
        self.compile_unit = metadata.special(
            "DICompileUnit",
            distinct=True,
            language="DW_LANG_C",
            file=self._file(self._main_file),
            producer='"tdgen"',
            emissionKind="LineTablesOnly",
        )
        self._function, self._function_file = "", ""

    def _file(self, path: str) -> str:
        name, folder = PurePath(path).name, str(PurePath(path).parent)
        return self._metadata.special(
            "DIFile",
            filename=string_text(name),
            directory=string_text("" if folder == "." else folder),
        )

    def enter(self, function: Operation, name: str) -> str:
        """Begin a function, to which the locations that follow belong."""
        file, line, _ = _place(function) or _Place(self._main_file, 0, 0)
        self._function_file = file
        self._function = self._metadata.special(
            "DISubprogram",
            distinct=True,
            name=string_text(name),
            file=self._file(file),
            line=line,
            scopeLine=line,
            type=self._metadata.special("DISubroutineType", types="!{}"),
            spFlags="DISPFlagDefinition",
            unit=self.compile_unit,
        )
        return self._function

    def location(self, op: Operation) -> str:
        """Line 0 stands for an op that comes from nowhere."""
        file, line, column = _place(op) or _Place(self._function_file, 0, 0)
        scope = self._function
        if file != self._function_file:
            scope = self._metadata.special(
                "DILexicalBlockFile",
                scope=scope,
                file=self._file(file),
                discriminator=0,
            )
        column = column if column <= _LAST_COLUMN else 0
        return self._metadata.special(
            "DILocation", line=line, column=column, scope=scope
        )
