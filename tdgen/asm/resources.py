"""`dense_resource<name>`, and the `{-# ... #-}` section that holds its bytes."""

import re
from collections.abc import Callable, Mapping

from xdsl.dialects.builtin import StringAttr
from xdsl.ir import Attribute

from tdgen.asm.attribute_printer import identifier, string_literal
from tdgen.asm.lexer import BARE_NAME, STRING, string_text
from tdgen.asm.token_parser import TokenParser
from tdgen.ir.attributes import FileResources, ResourceAttr
from tdgen.runtime import mlir
from tdgen.runtime.xdsl_private import unchecked

_BLOB = re.compile(r"0x(?:[0-9A-Fa-f]{2})*+")
_USE = re.compile(rf"dense_resource\s*<\s*({BARE_NAME}|{STRING})", re.ASCII)


class ResourceReader:
    """Each attribute carries its own bytes, so no name is shared between modules."""

    def __init__(self, parser: TokenParser) -> None:
        self._parser = parser
        self._has_read_ahead = False
        self._ends: dict[int, int] = {}
        self.found = FileResources({}, {})

    def parse_attribute(self, type: Attribute | None) -> Attribute:
        parser = self._parser
        parser.parse_keyword("dense_resource")
        with parser.in_angle_brackets():
            name = self._key()
        start = parser.pos
        if type is None:
            parser.parse_punctuation(":", " after the resource")
            type = parser.parse_type()
        if not mlir.is_shaped(type):
            parser.raise_error("`dense_resource` expected a shaped type", start)
        self._read_sections()
        blob = StringAttr(self.found.blobs.get(name, ""))
        return unchecked(
            ResourceAttr, resource_handle=StringAttr(name), type=type, blob=blob
        )

    def skip_section(self) -> None:
        self._read_sections()
        self._parser.jump(self._ends[self._parser.pos])

    def _read_sections(self) -> None:
        parser, resume = self._parser, self._parser.pos
        for start in () if self._has_read_ahead else parser.find("{-#"):
            parser.jump(start)
            parser.parse_list(parser.Delimiter.METADATA_TOKEN, self._section)
            self._ends[start] = parser.pos
        self._has_read_ahead = True
        parser.jump(resume)

    def _section(self) -> None:
        parser = self._parser
        start, kind = parser.pos, parser.parse_optional_identifier()
        if kind not in ("dialect_resources", "external_resources"):
            parser.raise_error(
                f"unknown key '{kind}' in file metadata dictionary", start
            )
        self._entries(self._dialect if kind == "dialect_resources" else self._external)

    def _dialect(self) -> None:
        start, name = self._parser.pos, self._key()
        if name != "builtin":
            message = f"unexpected 'resource' section for dialect '{name}'"
            self._parser.raise_error(message, start)
        self._entries(self._named_blob)

    def _named_blob(self) -> None:
        name = self._key()
        self._parser.parse_punctuation(":")
        blob = self._blob(name)
        self.found.blobs[name] = blob if len(blob) > 10 else ""

    def _blob(self, name: str) -> str:
        parser = self._parser
        start, text = parser.pos, parser.parse_optional_str_literal() or ""
        problem = f"expected hex string blob for key '{name}'"
        if not _BLOB.fullmatch(text):
            parser.raise_error(problem, start)
        if len(text) < 10:
            parser.raise_error(f"{problem} to encode alignment in first 4 bytes", start)
        alignment = int.from_bytes(bytes.fromhex(text[2:10]), "little")
        if alignment & (alignment - 1):
            message = f"to encode alignment in first 4 bytes, but got non-power-of-2 value: {alignment}"
            parser.raise_error(f"{problem} {message}", start)
        return "0x" + text[2:].upper()

    def _external(self) -> None:
        parser, entries = self._parser, self.found.external.setdefault(self._key(), [])

        def entry() -> None:
            key = self._key()
            parser.parse_punctuation(":")
            if parser.ahead in ("true", "false"):
                value = parser.advance()
            elif parser.ahead.startswith('"0x'):
                value = f'"{self._blob(key)}"'
            elif parser.at_string():
                value = string_literal(parser.parse_str_literal())
            else:
                parser.raise_error(f"expected string value for key '{key}'")
            entries.append(f"{identifier(key)}: {value}")

        self._entries(entry)

    def _entries(self, parse: Callable[[], None]) -> None:
        self._parser.parse_punctuation(":")
        self._parser.parse_list(self._parser.Delimiter.BRACES, parse)

    def _key(self) -> str:
        key = self._parser.parse_optional_identifier_or_str_literal()
        return key or self._parser.raise_error("expected identifier key for a resource")


def metadata_text(text: str, blobs: Mapping[str, str], read: FileResources) -> str:
    """The section that follows `text`, whose attributes carry `blobs`."""
    used = dict(blobs)
    # An attribute that is kept as text names its resources, but does not carry them.
    for key in _USE.findall(text) if read.blobs else ():
        name = string_text(key) if key[0] == '"' else key
        if read.blobs.get(name):
            used.setdefault(name, read.blobs[name])
    builtin = [f'{identifier(name)}: "{blob}"' for name, blob in used.items()]
    external = [_group(n, entries, 2) for n, entries in read.external.items()]
    sections = [
        _group("dialect_resources", [_group("builtin", builtin, 2)], 1),
        _group("external_resources", external, 1),
    ]
    body = ",\n  ".join(filter(None, sections))
    return body and f"\n{{-#\n  {body}\n#-}}\n"


def _group(name: str, entries: list[str], depth: int) -> str:
    indent = "\n" + "  " * depth
    body = f",{indent}  ".join(filter(None, entries))
    return body and f"{identifier(name)}: {{{indent}  {body}{indent}}}"
