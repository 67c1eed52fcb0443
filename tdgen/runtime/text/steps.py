"""The steps of parsing and printing that ops, types and attributes share."""

from xdsl.parser import AttrParser
from xdsl.printer import Printer

from tdgen.runtime.text.tokens import follows, peek


def clause(parser: AttrParser, seen: set[str], keyword: str) -> bool:
    """Read the keyword of an `oilist` clause if it is there."""
    start = parser.pos
    if not parser.parse_optional_characters(keyword):
        return False
    if keyword in seen:
        parser.raise_error(
            f"`{keyword}` clause can appear at most once in the expansion of the "
            "oilist directive",
            start,
        )
    seen.add(keyword)
    return True


def expect(parser: AttrParser, *texts: str) -> None:
    """Read keywords or punctuation that must be there."""
    for text in texts:
        if parser.parse_optional_characters(text) is None:
            parser.raise_error(f"expected '{text}'")


class LiteralParser:
    parser: AttrParser

    def literal(self, *texts: str) -> None:
        expect(self.parser, *texts)

    def accepts(self, text: str) -> bool:
        """Read a keyword or punctuation if it is there."""
        return self.parser.parse_optional_characters(text) is not None

    def peek(self) -> str:
        """The text of the next token, which is not read. It is empty at the end."""
        return peek(self.parser)

    def follows(self, *texts: str) -> bool:
        return follows(self.parser, *texts)

    def clause(self, seen: set[str], keyword: str) -> bool:
        return clause(self.parser, seen, keyword)


class LiteralPrinter:
    printer: Printer

    def text(self, text: str) -> None:
        self.printer.print_string(text)
