"""`dense_resource<name>`, and the `{-# ... #-}` section that holds its bytes."""

import re
from collections.abc import Callable, Mapping

from xdsl.dialects.builtin import ShapedType, StringAttr
from xdsl.ir import Attribute

from tdgen.asm.attribute_printer import identifier
from tdgen.asm.token_parser import TokenParser
from tdgen.diagnostics import Diagnostic, Span, warning
from tdgen.ir.attributes import ResourceAttr

_BLOB = re.compile(r"0x(?:[0-9A-Fa-f]{2})*+")


class ResourceReader:
    """Each attribute carries its own bytes, so no name is shared between modules."""

    def __init__(self, parser: TokenParser) -> None:
        self._parser = parser
        self._blobs: dict[str, str] = {}
        self._has_read_ahead = False
        self.warnings: dict[Diagnostic, None] = {}

    def parse_attribute(self, type: Attribute | None) -> Attribute:
        parser = self._parser
        parser.parse_keyword("dense_resource")
        with parser.in_angle_brackets():
            name = self._key()
        start = parser.pos
        if type is None:
            parser.parse_punctuation(":", " after the resource")
            type = parser.parse_type()
        if not isinstance(type, ShapedType):
            parser.raise_error("`dense_resource` expected a shaped type", start)
        if not self._has_read_ahead:
            self._has_read_ahead, resume = True, parser.pos
            for section in parser.find("{-#"):
                parser.jump(section)
                self.parse_metadata()
            parser.jump(resume)
        blob = StringAttr(self._blobs.get(name, ""))
        return ResourceAttr.new((StringAttr(name), type, blob))

    def parse_metadata(self) -> None:
        self._parser.parse_list(self._parser.Delimiter.METADATA_TOKEN, self._section)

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
        self._entries(self._blob)

    def _blob(self) -> None:
        parser, name = self._parser, self._key()
        parser.parse_punctuation(":")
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
        self._blobs[name] = "0x" + text[2:].upper() if len(text) > 10 else ""

    def _external(self) -> None:
        parser = self._parser

        def skip() -> None:
            self._key()
            parser.parse_punctuation(":")
            parser.advance()

        place, name = Span(parser.source, parser.pos), self._key()
        message = f"ignoring unknown external resources for '{name}'"
        self.warnings[warning(message, place)] = None
        self._entries(skip)

    def _entries(self, parse: Callable[[], None]) -> None:
        self._parser.parse_punctuation(":")
        self._parser.parse_list(self._parser.Delimiter.BRACES, parse)

    def _key(self) -> str:
        key = self._parser.parse_optional_identifier_or_str_literal()
        return key or self._parser.raise_error("expected identifier key for a resource")


def metadata_text(blobs: Mapping[str, str]) -> str:
    """The section that follows a module which uses these blobs."""
    if not blobs:
        return ""
    entries = (f'      {identifier(name)}: "{blob}"' for name, blob in blobs.items())
    opening = "\n{-#\n  dialect_resources: {\n    builtin: {\n"
    return opening + ",\n".join(entries) + "\n    }\n  }\n#-}\n"
