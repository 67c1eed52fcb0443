"""A grammar for the statements in the bodies of C++ methods."""

from collections.abc import Iterator
from functools import cache

from tdgen.cpp.syntax import CppSyntaxError, Node, Parser

_COMPOUND = ("+", "-", "*", "/", "%", "|", "&", "^", "<<")
_ONE = Node("number", "1")


@cache
def parse_body(code: str) -> Node:
    """Statements, as one node of the kind "block"."""
    parser = _StatementParser("{" + code + "\n}")
    body = parser.body()
    parser.expect("")
    return body


@cache
def parse_parameters(code: str) -> tuple[tuple[str, str], ...]:
    """The name and the type of each parameter in `(int a, Value b = {})`."""
    parser, found = Parser(code), []
    parser.expect("(")
    while not parser.accept(")"):
        start = parser.at
        parser.type()
        type_ = " ".join(parser.tokens[start : parser.at])
        found.append(("" if parser.peek() in ",)" else parser.identifier(), type_))
        if parser.accept("="):
            parser.expression()
        parser.accept(",")
    return tuple(found)


def _block(*statements: Node) -> Node:
    return Node("block", "", statements)


class _StatementParser(Parser):
    def body(self) -> Node:
        """One statement, or several in braces."""
        self.descend()
        statements: list[Node] = []
        if self.accept("{"):
            while not self.accept("}"):
                statements += self._statement()
        else:
            statements += self._statement()
        self.depth -= 1
        return _block(*statements)

    def _statement(self) -> Iterator[Node]:
        if self.peek() == "{":
            yield self.body()
        elif self.accept("if"):
            yield self._if()
        elif self.accept("for"):
            yield self._for()
        elif self.accept("while"):
            self.expect("(")
            test = self.expression()
            self.expect(")")
            yield Node("while", "", (test, self.body(), _block()))
        else:
            yield from self._simple()
            self.expect(";")

    def _simple(self) -> Iterator[Node]:
        if self.peek() in ("break", "continue"):
            yield Node("jump", self.take())
        elif self.accept("return"):
            yield Node("return", "", () if self.peek() == ";" else (self.expression(),))
        elif self.accept("assert", "static_assert"):
            # As in a release build of MLIR.
            self._skip_brackets()
        elif self.peek() != ";":
            yield from self._declarations() or [self._effect()]

    def _skip_brackets(self) -> None:
        self.expect("(")
        depth = 1
        while depth:
            depth += {"(": 1, ")": -1}.get(self.take(), 0)

    def _if(self) -> Node:
        self.expect("(")
        declared = self._declarations()
        if declared and not self.accept(";"):
            test = Node("name", declared[-1].text, path=(declared[-1].text,))
        else:
            test = self.expression()
        self.expect(")")
        then = self.body()
        otherwise = self.body() if self.accept("else") else _block()
        return _block(*declared, Node("if", "", (test, then, otherwise)))

    def _for(self) -> Node:
        self.expect("(")
        declared = self._declarations()
        if self.accept(":"):
            items = self.expression()
            self.expect(")")
            if len(declared) != 1:
                raise CppSyntaxError
            return declared[0]._replace(kind="for", children=(items, self.body()))
        self.expect(";")
        test = self.expression()
        self.expect(";")
        steps = []
        while not self.accept(")"):
            steps.append(self._effect())
            self.accept(",")
        return _block(*declared, Node("while", "", (test, self.body(), _block(*steps))))

    def _declarations(self) -> list[Node]:
        """Nothing, and nothing is read, unless a type and a name come next.

        The `path` of a declaration is `("&",)` if it is of a reference.
        """
        start, depth = self.at, self.depth
        try:
            type_ = self.type()
            is_reference = self.accept("&&") or self.tokens[self.at - 1] == "&"
            name = self.identifier()
            if self.peek() not in ("=", ";", ",", ":", "(", "{"):
                raise CppSyntaxError
        except CppSyntaxError:
            self.at, self.depth = start, depth
            return []
        found = []
        while True:
            path = ("&",) * is_reference
            found.append(Node("declare", name, self._value(type_), path, (type_,)))
            if not self.accept(","):
                return found
            name = self.identifier()

    def _value(self, type_: Node) -> tuple[Node, ...]:
        if self.accept("="):
            return (self.expression(),)
        if self.accept("("):
            return (Node("call", "", (type_, *self.arguments(")"))),)
        return (self.primary(),) if self.peek() == "{" else ()

    def _effect(self) -> Node:
        """An assignment, or a call."""
        if self.peek() == self.peek(1) in ("+", "-"):
            operator = self.take()
            self.take()
            return self._update(self.identifier(), operator, _ONE)
        following = self.tokens[self.at + 1 : self.at + 3]
        if following[0] == "=":
            name = self.identifier()
            self.take()
            return Node("assign", name, (self.expression(),))
        is_step = following in (["+", "+"], ["-", "-"])
        if is_step or following[0] in _COMPOUND and following[1:] == ["="]:
            name = self.identifier()
            self.at += 2
            return self._update(
                name, following[0], _ONE if is_step else self.expression()
            )
        return Node("effect", "", (self.expression(),))

    def _update(self, name: str, operator: str, value: Node) -> Node:
        old = Node("name", name, path=(name,))
        return Node("assign", name, (Node("binary", operator, (old, value)),))
