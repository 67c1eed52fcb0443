"""Guessing, on the safe side, whether code changes a variable."""

from tdgen.cpp.source.nodes import Node

_QUESTIONS = (
    "size",
    "getRank",
    "getNumOperands",
    "getNumResults",
    "getNumArguments",
    "operator[]",
)


def may_change(code: Node, names: set[str], by_methods: bool = True) -> bool:
    nodes = (node for node in code.walk() if by_methods or node.kind != "call")
    return any(_may_change(node, names) for node in nodes)


def _may_change(node: Node, names: set[str]) -> bool:
    """Whether the expression may change a variable of one of these names, or what it holds."""

    def is_watched(target: Node) -> bool:
        while target.kind in ("member", "index"):
            target = target.children[0]
        return target.kind == "name" and target.last in names

    if (
        node.kind in ("assignment", "postfix")
        or node.kind == "unary"
        and node.text in ("++", "--", "&")
    ):
        return is_watched(node.children[0])
    if node.kind != "call":
        return False
    callee = node.children[0]
    is_question = callee.last.startswith(("get", "is", "has", *_QUESTIONS))
    if callee.kind == "member" and not is_question and is_watched(callee):
        return True
    return callee.last.startswith("parse") and any(map(is_watched, node.children[1:]))
