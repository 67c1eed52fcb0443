"""Finding code that relies on what `std::move` leaves behind.

To us a move is a copy, while in C++ it most often empties the variable.
"""

from tdgen.cpp.source.nodes import Node

_LOOPS = ("while", "do", "for", "each")
_COMPOUND = ("block", "group", "labeled", "macro")
_RESETS = ("clear", "assign", "reset")


def is_used_after_move(code: Node, name: str) -> bool:
    flow = _Flow(name)
    flow.through(code, False)
    return flow.is_used


class _Flow:
    def __init__(self, name: str) -> None:
        self._name = (name,)
        self.is_used = self._is_const = False
        # Whether it is moved at a `break` or `continue` of the loop or switch at hand.
        self._at_jump = False

    def through(self, node: Node, is_moved: bool) -> bool:
        """Whether it may be moved from after the node, given that before it."""
        if node.kind in _COMPOUND:
            for child in node.children:
                is_moved = self.through(child, is_moved)
            return is_moved
        if node.kind == "if":
            is_moved = self.through(Node("group", "", node.children[:2]), is_moved)
            then, other = (self.through(b, is_moved) for b in node.children[2:])
            return then or other
        if node.kind in (*_LOOPS, "switch"):
            return self._repeated(node, is_moved)
        if node.kind in ("break", "continue"):
            self._at_jump |= is_moved
            return False
        return self._step(node, is_moved) and node.kind != "return"

    def _repeated(self, node: Node, is_moved: bool) -> bool:
        outer, self._at_jump = self._at_jump, False
        if node.kind == "switch":
            before = self.through(Node("group", "", node.children[:2]), is_moved)
            for case in node.children[2].children:
                steps = Node("group", "", case.children)
                is_moved = self.through(steps, is_moved or before)
            outer |= self._at_jump
            is_moved |= before or self._at_jump
        else:
            steps, before = Node("group", "", node.children), is_moved
            is_moved = self.through(steps, before) or self._at_jump
            if is_moved and not before:
                self.through(steps, True)
            is_moved |= before
        self._at_jump = outer
        return is_moved

    def _step(self, node: Node, is_moved: bool) -> bool:
        read, is_reset = node, False
        match node.children[0] if node.kind == "expression" and node.children else node:
            case Node("declare" | "unpack", names, (type_, value)):
                read, is_reset = value, self._name[0] in names.split()
                if is_reset:
                    self._is_const = any(
                        n.kind == "const" for n in (type_, *type_.children)
                    )
            case Node("assignment", "=", (target, value)) if target.path == self._name:
                read, is_reset = value, True
            case Node("call", _, (Node("member", _, (owner, method)), *given)) if (
                owner.path == self._name and method.text in _RESETS
            ):
                read, is_reset = Node("list", "", (*given,)), True
        inner = [*read.walk()]
        self.is_used |= is_moved and any(n.path == self._name for n in inner)
        return not is_reset and (is_moved or any(map(self._moves, inner)))

    def _moves(self, node: Node) -> bool:
        match node:
            case Node("call", _, (callee, moved)):
                is_it = callee.last == "move" and moved.path == self._name
                return is_it and not self._is_const
        return False
