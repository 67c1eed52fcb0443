"""The tree of a C++ type, expression or statement, without tree-sitter's detail."""

from collections.abc import Iterator
from typing import NamedTuple

Path = tuple[str, ...]


class Node(NamedTuple):
    """`tree.py` says what the `text` and `children` of each kind are.

    Types and expressions share one kind of name, since only lookup can tell them apart.
    Its children are its parts, and a part's children are its template arguments.
    """

    kind: str
    text: str = ""
    children: tuple["Node", ...] = ()
    # Of a statement, counted from 1.
    line: int = 0

    @property
    def path(self) -> Path:
        """The parts of a name."""
        return tuple([p.text for p in self.children]) if self.kind == "name" else ()

    @property
    def last(self) -> str:
        """The last part of a name, or the member that is accessed."""
        return self.children[-1].text if self.kind in ("name", "member") else ""

    def shape(self) -> "Node":
        """The same, wherever it stands."""
        return Node(self.kind, self.text, tuple(map(Node.shape, self.children)))

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.children


NOTHING = Node("nothing")


def name(*parts: str) -> Node:
    return Node("name", "", tuple(Node("part", part) for part in parts))


def bare(type_: Node) -> Node:
    """The type without `const`, `&`, `*` and `...`."""
    while type_.kind in ("const", "reference", "pointer", "expand"):
        type_ = type_.children[0]
    return type_
