"""A grammar for the C++ expressions that `.td` files hold."""

import re
from functools import cache
from typing import NamedTuple

from tdgen.cpp import numbers

Path = tuple[str, ...]


class Node(NamedTuple):
    """An expression or statement.

    `text` is the literal, operator or member. `path` and `templates` belong to names:
    `::llvm::isa<A, B>` has the path `("llvm", "isa")` and two template arguments.
    """

    kind: str
    text: str = ""
    children: tuple["Node", ...] = ()
    path: Path = ()
    templates: tuple["Node", ...] = ()


class CppSyntaxError(Exception):
    """The text is not in the part of C++ that this grammar covers."""


_TOKEN = re.compile(
    r"""\s+ | //[^\n]* | /\*.*?\*/
    | ( "(?:[^"\\]|\\.)*" | \.?\d(?:[eE][+-]|[\w.'])* | \$?\w+
      | :: | -> | && | \|\| | [=!<>]= | << | \S )""",
    re.VERBOSE | re.DOTALL,
)
_IDENTIFIER = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %")
_PRECEDENCE = {op: i for i, level in enumerate(_LEVELS) for op in level.split()}
_QUALIFIERS = {"const", "constexpr", "static", "typename"}
_INTEGER_WORDS = {"unsigned", "signed", "long", "short", "int", "char"}
_MAX_DEPTH = 60


@cache
def parse_expression(code: str) -> Node:
    parser = Parser(code)
    node = parser.expression()
    parser.accept(";")
    parser.expect("")
    return node


@cache
def parse_type(code: str) -> Node:
    """A type such as `::llvm::ArrayRef<int64_t>`, as a name node."""
    parser = Parser(code)
    node = parser.type()
    parser.expect("")
    return node


class Parser:
    def __init__(self, code: str) -> None:
        self.tokens: list[str] = [t for t in _TOKEN.findall(code) if t] + ["", ""]
        self.at = 0
        self.depth = 0

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead]

    def take(self) -> str:
        if not (token := self.peek()):
            raise CppSyntaxError
        self.at += 1
        return token

    def accept(self, *tokens: str) -> bool:
        found = self.peek() in tokens
        self.at += found
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise CppSyntaxError

    def identifier(self) -> str:
        if not _IDENTIFIER.fullmatch(self.peek()):
            raise CppSyntaxError
        return self.take()

    def descend(self) -> None:
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise CppSyntaxError

    def expression(self) -> Node:
        self.descend()
        node = self.binary(0)
        if self.accept("?"):
            chosen = self.expression()
            self.expect(":")
            node = Node("conditional", "", (node, chosen, self.expression()))
        self.depth -= 1
        return node

    def binary(self, lowest: int) -> Node:
        node = self.unary()
        while True:
            # `>>` is lexed as two tokens, since it also closes nested templates.
            operator = ">>" if self.peek() == self.peek(1) == ">" else self.peek()
            if (level := _PRECEDENCE.get(operator, -1)) < lowest:
                return node
            self.at += 1 + (operator == ">>")
            right = self.binary(level + 1)
            chained = node.kind == "binary" and node.text == operator in ("&&", "||")
            left = node.children if chained else (node,)
            node = Node("binary", operator, (*left, right))

    def unary(self) -> Node:
        operators = []
        while self.peek() in ("!", "-", "+", "~", "*", "&"):
            operators.append(self.take())
        node = self.postfix(self.primary())
        for operator in reversed(operators):
            node = Node("unary", operator, (node,))
        return node

    def postfix(self, node: Node) -> Node:
        while True:
            if self.accept("("):
                node = Node("call", "", (node, *self.arguments(")")))
            elif node.kind == "name" and self.accept("{"):
                node = Node("call", "", (node, Node("list", "", self.arguments("}"))))
            elif self.accept("["):
                node = Node("index", "", (node, self.expression()))
                self.expect("]")
            elif self.accept(".", "->"):
                self.accept("template")
                member = self.identifier()
                node = Node("member", member, (node,), (), self.templates_of_call())
            else:
                return node

    def arguments(self, closer: str) -> tuple[Node, ...]:
        found = []
        while not self.accept(closer):
            found.append(self.expression())
            if self.peek() != closer:
                self.expect(",")
        return tuple(found)

    def primary(self) -> Node:
        if self.accept("("):
            node = self.expression()
            self.expect(")")
            return node
        if self.accept("{"):
            return Node("list", "", self.arguments("}"))
        if self.accept("["):
            return self.lambda_()
        first = self.peek()[:1]
        if first == "$":
            return Node("placeholder", self.take()[1:])
        if first == '"':
            return Node("string", self.take())
        if first.isdigit() or (first == "." and len(self.peek()) > 1):
            return Node("number", self.take())
        path = self.path()
        templates = self.templates_of_call()
        if templates and self.peek() == "::":
            path += self.path()
        return Node("name", path[-1], (), path, templates)

    def path(self) -> Path:
        parts: list[str] = []
        while self.accept("::") or not parts:
            # An empty `cppNamespace` leaves two `::` in a row.
            if self.peek() != "::":
                parts.append(self.identifier())
        return tuple(parts)

    def templates_of_call(self) -> tuple[Node, ...]:
        """Template arguments, unless the `<` turns out to be a comparison."""
        start, depth = self.at, self.depth
        try:
            templates = self.templates()
            if self.peek() in ("(", "{", "::"):
                return templates
        except CppSyntaxError:
            pass
        self.at, self.depth = start, depth
        return ()

    def templates(self) -> tuple[Node, ...]:
        found = []
        if self.accept("<"):
            while not self.accept(">"):
                is_number = self.peek().isdigit()
                found.append(Node("number", self.take()) if is_number else self.type())
                if self.peek() != ">":
                    self.expect(",")
        return tuple(found)

    def type(self) -> Node:
        self.descend()
        while self.accept(*_QUALIFIERS):
            pass
        path = self.path()
        words = [path[-1]]
        while words[0] in _INTEGER_WORDS and self.peek() in _INTEGER_WORDS:
            words.append(self.take())
        if len(words) > 1 or words == ["signed"]:
            path = (numbers.spelled(words),)
        node = Node("name", path[-1], (), path, self.templates())
        while self.accept("&", "*", "const"):
            pass
        self.depth -= 1
        return node

    def lambda_(self) -> Node:
        """`path` names the parameters, and `templates` holds their types."""
        while self.take() != "]":
            pass
        parameters, types = [], []
        if self.accept("("):
            while not self.accept(")"):
                types.append(self.type())
                parameters.append(self.identifier())
                self.accept(",")
        if self.accept("->"):
            self.type()
        self.expect("{")
        return Node("lambda", "", self.block(), tuple(parameters), tuple(types))

    def block(self) -> tuple[Node, ...]:
        statements = []
        while not self.accept("}"):
            if not self.accept(";"):
                statements.append(self.statement())
        return tuple(statements)

    def statement(self) -> Node:
        if self.accept("return"):
            node = Node("return", "", (self.expression(),))
        elif self.accept("if"):
            self.descend()
            self.expect("(")
            condition = self.expression()
            self.expect(")")
            body = self.block() if self.accept("{") else (self.statement(),)
            self.depth -= 1
            return Node("if", "", (condition, *body))
        else:
            node = self.declaration()
        self.expect(";")
        return node

    def declaration(self) -> Node:
        declared = self.type()
        name = self.identifier()
        if self.accept("("):
            value = Node("call", "", (declared, *self.arguments(")")))
        else:
            if self.accept("["):
                self.expect("]")
            self.expect("=")
            value = self.expression()
        return Node("declare", name, (value,), templates=(declared,))
