"""Values and types, which are most of any file, read one token at a time."""

import re
from collections.abc import Callable
from itertools import chain, repeat
from typing import Any, TypeVar

from tdgen.tablegen import limits
from tdgen.tablegen.places import as_bytes
from tdgen.tablegen.syntax import BadSyntax, Node

T = TypeVar("T")

TRIVIA = r"(?>(?:[ \t\n]++|//[^\n]*+)*)"
# A name may start with digits, unless it could be taken for a number.
NAME = r"(?!\d++(?:x[0-9a-fA-F]|b[01]))\d*+[A-Za-z_]\w*+"
_KEYWORDS = """assert bit bits class code dag def defm defset deftype defvar dump else
false field foreach if in include int let list multiclass string then true"""
KEYWORDS = frozenset(_KEYWORDS.split())
TOKEN = re.compile(
    rf"""(?: (?P<name>{NAME})
           | (?P<string>"(?>(?:[^"\\\n]++|\\.)*)")
           | (?P<number>0x[0-9a-fA-F]+|0b[01]+|[-+]?\d+)
           | (?P<code>\[\{{(?>(?:[^}}]++|\}}(?!\]))*)\}}\])
           | (?P<label>\$[A-Za-z_]\w*+)
           | (?P<bang>![A-Za-z]\w*+)
           | (?P<mark>\.\.\.|\[\{{|.|\Z)
         ){TRIVIA}""",
    re.VERBOSE | re.ASCII,
)
_ESCAPES = {"\\": "\\", "'": "'", '"': '"', "t": "\t", "n": "\n"}
_SUFFIXES = frozenset("{[.#")
_AFTER_A_NAME = frozenset(":;{")
_DAG_OPERATORS = frozenset(("?", "[", "!cast", "!getdagop"))


def expected(what: str, text: str, at: int) -> BadSyntax:
    found = TOKEN.match(text, at)
    token = found[found.lastgroup or 0] if found else ""
    if token == '"':
        return BadSyntax("unterminated string literal", at)
    if token == "[{":
        return BadSyntax("unterminated code block", at)
    if not token:
        return BadSyntax(f"expected {what}, found the end of the file", at)
    shown = token.partition("\n")[0][:40]
    shown = as_bytes(shown) if shown.isprintable() else ascii(shown)[1:-1]
    return BadSyntax(f"expected {what}, found '{shown}'", at)


class Reader:
    """A cursor on `token`, which is of `kind` and starts `at`."""

    __slots__ = ("_next", "at", "depth", "kind", "text", "token")

    def __init__(self, text: str, at: int) -> None:
        self.text = text
        # Past the end of the text, the empty token repeats.
        self._next = chain(
            TOKEN.finditer(text, at), repeat(TOKEN.match(text, len(text)))
        ).__next__
        self.depth = 0
        self.advance()

    def advance(self) -> None:
        found: Any = self._next()
        self.kind = kind = found.lastgroup
        self.token: str = found[kind]
        self.at: int = found.start()

    def accept(self, token: str) -> bool:
        if self.token != token:
            return False
        self.advance()
        return True

    def expect(self, token: str, what: str = "") -> None:
        if self.token != token:
            raise self.expected(what or f"'{token}'")
        self.advance()

    def expected(self, what: str) -> BadSyntax:
        return expected(what, self.text, self.at)

    def name(self, what: str) -> str:
        name = self.token
        if self.kind != "name" or name in KEYWORDS:
            raise self.expected(what)
        self.advance()
        return name

    def separated(
        self, item: Callable[[], T], closer: str, trailing_comma: bool = False
    ) -> tuple[T, ...]:
        """Any number of items with commas between, and then `closer`."""
        items = []
        if self.token != closer:
            items = [item()]
            while self.token == ",":
                self.advance()
                if trailing_comma and self.token == closer:
                    break
                items.append(item())
        if self.token != closer:
            raise self.expected(f"',' or '{closer}'")
        self.advance()
        return tuple(items)

    def descend(self) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise BadSyntax(limits.exceeded("nesting", limits.NESTING).message, self.at)

    def type(self) -> Node:
        at, name = self.at, self.token
        detail: int | Node | None = None
        if name == "bits":
            self.advance()
            self.expect("<")
            if self.kind != "number" or self.token.startswith(("0b", "-")):
                raise self.expected("the number of bits")
            detail = self.number()[2]
            self.expect(">")
        elif name == "list":
            self.advance()
            self.descend()
            self.expect("<")
            detail = self.type()
            self.expect(">")
            self.depth -= 1
        elif name in ("bit", "code", "dag", "int", "string"):
            self.advance()
        else:
            self.name("a type")
        return ("type", at, name, detail)

    def value(self, is_name: bool = False) -> Node:
        """A value. In a record's name, `{` opens the body and not a slice."""
        depth = self.depth = self.depth + 1
        if depth > limits.NESTING:
            self.descend()  # It raises the error; calling it for every value is slow.
        node = self.simple_value()
        if self.token in _SUFFIXES:
            node = self.suffixes(node, is_name)
            if self.token == "#":
                node = self.paste(node)
        self.depth = depth - 1
        return node

    def paste(self, first: Node) -> Node:
        parts = [first]
        while self.token == "#":
            at, depth = self.at, self.depth
            self.advance()
            if self.token in _AFTER_A_NAME:
                parts.append(("nothing", at))
                break
            parts.append(self.suffixes(self.simple_value(), True))
            self.depth = depth
        return ("paste", first[1], tuple(parts))

    def suffixes(self, node: Node, is_name: bool) -> Node:
        while True:
            at, token = self.at, self.token
            if token == ".":
                self.advance()
                node = ("field", self.at, node, self.name("a field name after '.'"))
            elif token == "[":
                node = self.list_slice(node)
            elif token == "{" and not is_name:
                node = ("bit_slice", at, node, self.ranges())
            else:
                return node
            self.descend()

    def list_slice(self, node: Node) -> Node:
        at = self.at
        self.advance()
        first = self.range()
        if self.accept(","):
            rest = self.separated(self.range, "]", trailing_comma=True)
            return ("list_slice", at, node, (first, *rest), False)
        self.expect("]", "',' or ']'")
        return ("list_slice", at, node, (first,), first[1] is None)

    def ranges(self) -> tuple[Node, ...]:
        closer = "}" if self.token == "{" else ">"
        self.advance()
        if self.token == closer:
            raise self.expected("an integer or a range")
        return self.separated(self.range, closer)

    def range(self) -> Node:
        first = self.value()
        if self.accept("...") or self.accept("-"):
            return (first, self.value())
        if self.kind == "number" and not self.token.startswith("0b"):
            # In `3-0` the hyphen was read as a sign.
            if self.token[0] != "-" and self.token.strip("+0x"):
                raise self.expected("',' or '...'")
            _, at, last = self.number()
            return (first, ("literal", at, -last))
        return (first, None)

    def simple_value(self) -> Node:
        at, kind, token = self.at, self.kind, self.token
        if kind == "name":
            if token in KEYWORDS:
                if token not in ("true", "false"):
                    raise self.expected("a value")
                self.advance()
                return ("literal", at, int(token == "true"))
            self.advance()
            if self.token == "<":
                return ("instance", at, token, self.arguments())
            return ("name", at, token)
        if kind == "string":
            return ("literal", at, self.string())
        if kind == "number":
            return self.number()
        if kind == "bang":
            return self.bang()
        if token == "(":
            return self.dag()
        if kind != "code" and token not in ("[", "{", "?"):
            raise self.expected("a value")
        self.advance()
        if token == "[":
            items = self.separated(self.value, "]", trailing_comma=True)
            return ("list", at, items, self.type_argument())
        if token == "{":
            return ("bits", at, self.separated(self.value, "}"))
        if token == "?":
            return ("literal", at, None)
        return ("code", at, as_bytes(token[2:-2]))

    def string(self) -> str:
        text = ""
        while self.kind == "string":
            part = self.token[1:-1]
            text += re.sub(r"\\(.)", self.unescape, part) if "\\" in part else part
            self.advance()
        return text if text.isascii() else as_bytes(text)

    def unescape(self, escape: re.Match[str]) -> str:
        if escape[1] not in _ESCAPES:
            at = self.at + 1 + escape.start()
            raise BadSyntax("invalid escape in string literal", at)
        return _ESCAPES[escape[1]]

    def number(self) -> Node:
        at, token = self.at, self.token
        self.advance()
        base = {"0x": 16, "0b": 2}.get(token[:2], 10)
        # Python refuses to convert very long decimals.
        digits = token if base != 10 else token.lstrip("+-0")[:21] or "0"
        number = int(digits, base) * (-1 if token[0] == "-" else 1)
        if not -(2**63) <= number < 2**64:
            raise BadSyntax("number out of range", at)
        if base == 2:
            return ("binary", at, token[2:])
        return ("literal", at, number - 2**64 if number >= 2**63 else number)

    def type_argument(self) -> Node | None:
        if not self.accept("<"):
            return None
        node = self.type()
        self.expect(">")
        return node

    def declaration(self) -> Node:
        is_field, type_node = self.accept("field"), self.type()
        at, name = self.at, self.name("a name to declare")
        value = self.value() if self.accept("=") else None
        return ("declare", at, is_field, type_node, name, value)

    def record_name(self) -> Node | None:
        return None if self.token in _AFTER_A_NAME else self.value(is_name=True)

    def let_target(self) -> Node:
        mode, name = "", self.name("a field name")
        if name in ("append", "prepend") and self.kind == "name":
            mode, name = name, self.name("a field name")
        return mode, name, self.ranges() if self.token in ("{", "<") else ()

    def loop_items(self) -> Node:
        return (True, self.ranges()) if self.token == "{" else (False, (self.range(),))

    def parents(self) -> tuple[Node, ...]:
        parents: list[Node] = []
        while not parents or self.accept(","):
            at, name = self.at, self.name("a class name")
            arguments = self.arguments() if self.token == "<" else ()
            parents.append(("instance", at, name, arguments))
        return tuple(parents)

    def arguments(self) -> tuple[Node, ...]:
        self.advance()
        return self.separated(self.argument, ">")

    def argument(self) -> Node:
        value = self.value()
        if self.token != "=":
            return (None, value)
        if value[0] not in ("name", "literal") or not isinstance(value[2], str):
            raise BadSyntax("expected the name of a template argument", value[1])
        self.advance()
        return (value[2], self.value())

    def bang(self) -> Node:
        at, operator = self.at, self.token[1:]
        self.advance()
        type_node = self.type_argument()
        self.expect("(", f"'(' after '!{operator}'")
        if operator == "cond":
            cases = self.separated(self.case, ")", trailing_comma=True)
            values = tuple(value for case in cases for value in case)
        elif operator == "switch":
            values = self.switch()
        else:
            values = self.separated(self.value, ")")
        return ("bang", at, operator, type_node, values)

    def case(self) -> tuple[Node, Node]:
        condition = self.value()
        self.expect(":")
        return condition, self.value()

    def switch(self) -> tuple[Node, ...]:
        """The key, each case and its value, and the default."""
        values = [self.value()]
        self.expect(",")
        values += self.case()
        while True:
            self.expect(",", "',' and the default of '!switch'")
            values.append(self.value())
            if not self.accept(":"):
                self.expect(")", "':', or ')' after the default")
                return tuple(values)
            values.append(self.value())

    def dag(self) -> Node:
        at = self.at
        self.advance()
        is_name = self.kind == "name" and self.token not in KEYWORDS
        if not is_name and self.token not in _DAG_OPERATORS:
            raise self.expected("a dag operator")
        operator, label = self.dag_argument()
        arguments = self.separated(self.dag_argument, ")")
        values = tuple([value for value, _ in arguments])
        labels = tuple([label for _, label in arguments])
        return ("dag", at, operator, label, values, labels)

    def dag_argument(self) -> tuple[Node, str | None]:
        value: Node
        if self.kind == "label":
            value = ("literal", self.at, None)
        else:
            value = self.value()
            if not self.accept(":"):
                return value, None
            if self.kind != "label":
                raise self.expected("a '$name' after ':'")
        label = self.token[1:]
        self.advance()
        return value, label
