"""The blocks of a function or initializer: their order, their ops and their phis."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from xdsl.ir import Block, Operation, Region, SSAValue

from tdgen.ir.kinds import is_xdsls
from tdgen.ir.places import blamed
from tdgen.runtime import Op
from tdgen.runtime.known_fields import require_known_fields
from tdgen.runtime.llvm.llvm_ops import passed_values
from tdgen.target.llvm_ir import special_intrinsics, symbols  # noqa: F401
from tdgen.target.llvm_ir.calls import call_by_row
from tdgen.target.llvm_ir.instructions import BUILT_IN
from tdgen.target.llvm_ir.lowering import Lowering
from tdgen.target.llvm_ir.types import type_text
from tdgen.target.llvm_ir.unit import Body, package_of
from tdgen.target.llvm_ir.values import Value
from tdgen.transforms.orders import definitions_first

_BRANCHES = ("llvm.br", "llvm.cond_br", "llvm.switch", "llvm.indirectbr", "llvm.invoke")
# The label that control comes from, and what it passes.
_Edge = tuple[str, Sequence[SSAValue]]


@contextmanager
def lowering(op: Operation, body: Body) -> Iterator[Lowering]:
    """Whatever goes wrong inside, or is left over after, is an error at `op`."""
    try:
        for subject in (*op.result_types, *op.properties.values()):
            body.unit.note_structs(subject)
        out = Lowering(op, body)
        yield out
        out.finish()
    except Exception as problem:
        raise blamed(op, problem) from problem


def no_translation(op: Operation) -> ValueError:
    if op.name.startswith("llvm.") and is_xdsls(type(op)):
        return ValueError(
            "is xDSL's class, which drops flags; build it from tdgen.dialects.llvm"
        )
    return ValueError("has no translation to LLVM IR")


def has_translation(op: Operation) -> bool:
    """All of `llvm` counts: what the writer refuses of it, nothing else could lower."""
    if op.name.startswith("llvm."):
        return True
    package = package_of(type(op))
    return package is not None and bool(
        op.name in package.INTRINSICS or package.HOOKS.find("lowering", op.name)
    )


def lower_op(op: Operation, body: Body) -> None:
    with lowering(op, body) as out:
        package = package_of(type(op))
        if package is None or not isinstance(op, Op):
            raise no_translation(op)
        if lower := package.HOOKS.find("lowering", op.name):
            returned = lower(op, out)
        elif lower := BUILT_IN.get(op.name):
            require_known_fields(op)
            returned = lower(op, out)
        elif row := package.INTRINSICS.get(op.name):
            returned = call_by_row(op, row, out)
        else:
            raise no_translation(op)
        results = [returned] if isinstance(returned, Value) else list(returned or ())
        if len(results) != len(op.results):
            raise ValueError(
                f"has {len(op.results)} results, but its lowering gives {len(results)}"
            )
        body.values.update(zip(op.results, results, strict=True))


def _locate(op: Operation, body: Body, start: int) -> None:
    if (tables := body.unit.line_tables) and len(body.lines) > start:
        place = f", !dbg {tables.location(op)}"
        body.lines[start:] = [line + place for line in body.lines[start:]]


class Blocks:
    """Block arguments become phis, which cannot tell two edges from one block apart.

    So each such edge after the first goes through a block of its own.
    """

    def __init__(self, region: Region, body: Body) -> None:
        self._region = region
        self._body = body
        self._labels = {block: f"bb{i}" for i, block in enumerate(region.blocks)}
        self._edges: dict[Block, list[_Edge]] = {block: [] for block in region.blocks}
        self._detours: list[tuple[str, _Edge, Block]] = []
        for block in region.blocks:
            for argument in block.args:
                body.unit.note_structs(argument.type)
                body.values[argument] = Value(argument.type, body.new_name())
            if isinstance(last := block.last_op, Op) and last.name in _BRANCHES:
                self._route(last, self._labels[block])

    def _route(self, branch: Op, source: str) -> None:
        targets = self._body.targets[branch] = []
        reached: set[str] = set()
        for block, passed in zip(branch.successors, passed_values(branch), strict=True):
            label = self._labels[block]
            if passed and label in reached:
                label = f"edge{len(self._detours)}"
                self._detours.append((label, (source, passed), block))
            else:
                self._edges[block].append((source, passed))
            targets.append(label)
            reached.add(label)

    def lines(self) -> list[str]:
        body = self._body
        instructions: dict[Block, list[str]] = {}
        for block in definitions_first(self._region):
            body.lines = instructions[block] = []
            for op in block.ops:
                start = len(body.lines)
                lower_op(op, body)
                if body.has_lines:
                    _locate(op, body, start)
        last = [line for detour in self._detours for line in self._detour(*detour)]
        lines = []
        for block, label in self._labels.items():
            phis = self._phis(block) if block is not self._region.first_block else []
            lines += [
                f"{label}:",
                *(f"  {line}" for line in phis + instructions[block]),
            ]
        return lines + last

    def _detour(self, label: str, edge: _Edge, target: Block) -> list[str]:
        inside = Block(arg_types=target.arg_types)
        for argument in inside.args:
            self._body.values[argument] = Value(argument.type, self._body.new_name())
        self._edges[inside] = [edge]
        self._edges[target].append((label, inside.args))
        lines = [*self._phis(inside), f"br label %{self._labels[target]}"]
        return [f"{label}:", *(f"  {line}" for line in lines)]

    def _phis(self, block: Block) -> list[str]:
        values, lines = self._body.values, []
        for index, argument in enumerate(block.args):
            incoming = ", ".join(
                f"[ {values[passed[index]].text}, %{source} ]"
                for source, passed in reversed(self._edges[block])
            )
            phi = f"{values[argument].text} = phi {type_text(argument.type)} {incoming}"
            lines.append(phi.rstrip())
        return lines
