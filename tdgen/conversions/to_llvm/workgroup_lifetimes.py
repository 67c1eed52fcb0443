"""A `memref.alloc` in workgroup memory becomes one global, however often it runs.

That is right only if no buffer of one run is still held during the next.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from xdsl.ir import Block, Operation, Region, SSAValue

from tdgen import runtime as rt
from tdgen.ir.kinds import kind_of
from tdgen.runtime import mlir
from tdgen.runtime.symbol_tables import nearest_table, symbol_name
from tdgen.support.amdgpu.memrefs import address_space
from tdgen.transforms.orders import post_orders

_WORKGROUP = 3
_FUNCTION = "FunctionOpInterface"
_REFERENCES = {"func.call": "callee", "func.constant": "value"}
# After these the address may be anywhere.
_LEAKS = (
    "memref.extract_aligned_pointer_as_index",
    "builtin.unrealized_conversion_cast",
    "func.call_indirect",
)


def verify_lifetimes(ops: Sequence[Any]) -> None:
    """`ops` has all of a module's, before any is lowered."""
    allocations = [
        op
        for op in ops
        if op.name == "memref.alloc" and address_space(op.results[0].type) == _WORKGROUP
    ]
    program = _Program(ops) if allocations else None
    for op in allocations:
        if program and (reason := program.overlap(op)):
            raise rt.OpError(
                op,
                f"cannot be lowered in workgroup memory, as {reason}: "
                "every run of the op would give the same buffer",
            )


class _Program:
    def __init__(self, ops: Sequence[Any]) -> None:
        named = {(op.parent_op(), symbol_name(op)): op for op in ops if op.regions}
        self._callees: dict[Operation, Any] = {}
        self._callers: dict[Operation | None, list[Operation]] = defaultdict(list)
        for op in ops:
            if field := _REFERENCES.get(op.name):
                name = op.properties[field].root_reference.data
                self._callees[op] = named.get((nearest_table(op), name))
                self._callers[self._callees[op]].append(op)
        self._cyclic = cache(_blocks_on_cycles)
        calls = defaultdict(list)
        for op, callee in self._callees.items():
            calls[_up_to_function(op)[-1]].append(callee)
        self._recursive = _on_cycles(calls)
        # The functions that can run twice for one call into the module.
        seeds = [
            callee
            for op, callee in self._callees.items()
            if op.name != "func.call"
            or len(self._callers[callee]) > 1
            or any(map(self._repeats, _up_to_function(op)[:-1]))
        ]
        runs = post_orders([*seeds, *self._recursive], calls.__getitem__)
        self._repeated = {function for run in runs for function in run}

    def overlap(self, alloc: Operation) -> str | None:
        """Why a buffer may outlive the op's next run."""
        *around, function = _up_to_function(alloc)
        if function in self._recursive:
            return "its function is recursive"
        runs_once = self._runs_once(alloc)
        if runs_once and self._callers[function]:
            return None
        # Whoever calls the function from outside can hold only what it returns.
        if runs_once and not any(map(mlir.is_memref, _result_types(function))):
            return None
        for use in alloc.results[0].uses:
            user = use.operation
            if user.name == "memref.dealloc" and user.parent is alloc.parent:
                return None
        for user, is_leak in self._users(alloc.results[0]):
            if is_leak and not runs_once:
                return "its address is kept where it cannot be followed"
            if not kind_of(type(user)).is_terminator:
                continue
            parent = user.parent_op()
            if parent is function and not user.successors:
                return "its function returns it"
            # The step on the way from the op to its function that lies beside `user`.
            beside = [op for op in around if op.parent_op() is parent]
            if any(map(self._repeats, beside)):
                return "a loop carries it into the next round"
        return None

    def _repeats(self, op: Any) -> bool:
        """Whether `op` can run again before the op around it ends."""
        if mlir.implements(op.parent_op(), "LoopLikeOpInterface"):
            return True
        return op.parent in self._cyclic(op.parent.parent)

    def _runs_once(self, op: Operation) -> bool:
        """For each call into the module."""
        *around, function = _up_to_function(op)
        return not (function in self._repeated or any(map(self._repeats, around)))

    def _users(self, buffer: SSAValue) -> Iterator[tuple[Operation, bool]]:
        """Of each memref that may be a view of `buffer`; and whether they keep it."""
        seen, pending = {buffer}, [buffer]
        while pending:
            for use in pending.pop().uses:
                user = use.operation
                is_stored = user.name.endswith(".store") and use.index == 0
                yield user, is_stored or user.name in _LEAKS
                for value in filter(_is_memref, self._reached(user)):
                    if value not in seen and _may_alias(value, buffer):
                        seen.add(value)
                        pending.append(value)

    def _reached(self, user: Operation) -> Iterator[SSAValue]:
        """The values to which an op may pass an operand."""
        if user.successors:
            yield from (value for block in user.successors for value in block.args)
            return
        holder: Any = user.parent_op() if kind_of(type(user)).is_terminator else user
        if mlir.implements(holder, _FUNCTION):
            return
        yield from holder.results
        for region in (self._callees.get(holder) or holder).regions:
            yield from region.first_block.args if region.first_block else ()


def _result_types(function: Any) -> Sequence[Any]:
    return getattr(function.properties.get("function_type"), "outputs", ())


def _is_memref(value: SSAValue) -> bool:
    return mlir.is_memref(value.type)


def _may_alias(value: SSAValue, buffer: SSAValue) -> bool:
    """A cast may lead from workgroup memory to the generic space, but to no other."""
    return address_space(value.type) in (0, address_space(buffer.type))


def _up_to_function(op: Operation) -> list[Operation]:
    """`op` and those around it, as far as a function or the outermost."""
    found = [op]
    while not mlir.implements(found[-1], _FUNCTION) and found[-1].parent_op():
        found.append(found[-1].parent_op() or op)
    return found


def _blocks_on_cycles(region: Region) -> set[Block]:
    return _on_cycles(
        {b: b.last_op.successors if b.last_op else () for b in region.blocks}
    )


def _on_cycles(edges: Mapping[Any, Iterable[Any]]) -> set[Any]:
    """Going backward from each node, the last finished first, finds its component."""
    sources = defaultdict(list)
    for node, targets in edges.items():
        for target in targets:
            sources[target].append(node)
    runs = post_orders(edges, lambda node: edges.get(node, ()))
    found, seen = set(), set()
    for root in reversed([node for run in runs for node in run]):
        component, pending = set(), [] if root in seen else [root]
        while pending:
            for node in sources[pending.pop()]:
                if node not in seen and node not in component:
                    component.add(node)
                    pending.append(node)
        found |= component
        seen |= component | {root}
    return found
