"""The names that mlir-opt gives values and blocks."""

import re
from typing import NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Block, Operation, Region, SSAValue

from tdgen.asm.attribute_printer import attribute_text

# The ops of these dialects whose result is named after the op.
_SELF_NAMED = {
    "memref": {
        *("alloc", "alloca", "assume_alignment", "cast", "collapse_shape", "dim"),
        *(
            "expand_shape",
            "reinterpret_cast",
            "reshape",
            "subview",
            "transpose",
            "view",
        ),
    },
    "tensor": {
        "cast",
        "concat",
        "dim",
        "generate",
        "gather",
        "rank",
        "reshape",
        "splat",
    },
}
_NAMES = {
    **{f"{d}.{op}": op for d, ops in _SELF_NAMED.items() for op in ops},
    "memref.assume_alignment": "assume_align",
    "memref.memory_space_cast": "memspacecast",
    "memref.extract_aligned_pointer_as_index": "intptr",
    "tensor.collapse_shape": "collapsed",
    "tensor.expand_shape": "expanded",
    "tensor.extract": "extracted",
    "tensor.extract_slice": "extracted_slice",
    "tensor.from_elements": "from_elements",
    "tensor.insert": "inserted",
    "tensor.insert_slice": "inserted_slice",
    "tensor.pad": "padded",
}
_GPU_INDEX = re.compile(
    r"gpu\.((?:thread|block|global|cluster)_id|(?:block|grid|cluster)_dim)"
)


class _Counters(NamedTuple):
    value: int = 0
    argument: int = 0
    conflict: int = 0
    taken: tuple[set[str], ...] = ()


class Names:
    """Sibling regions reuse numbers, except in generic form, which numbers them all."""

    def __init__(self, root: Operation, generic: bool) -> None:
        self.values: dict[SSAValue, str] = {}
        self.blocks: dict[Block, int] = {}
        self._generic = generic
        self._value = self._argument = self._conflict = 0
        self._taken: tuple[set[str], ...] = (set(),)
        self._name_results(root)
        pending = [(region, self._saved()) for region in root.regions]
        while pending:
            region, saved = pending.pop()
            if not generic:
                self._value, self._argument, self._conflict, _ = saved
            self._taken = (*saved.taken, set())
            nested = self._name_region(region)
            saved = self._saved()
            pending += ((inner, saved) for inner in nested)

    def _saved(self) -> _Counters:
        return _Counters(self._value, self._argument, self._conflict, self._taken)

    def _name_region(self, region: Region) -> list[Region]:
        nested: list[Region] = []
        for index, block in enumerate(region.blocks):
            self.blocks[block] = index
            self._name_arguments(region, block)
            for argument in block.args:
                if argument in self.values:
                    continue
                if index:
                    self.values[argument] = f"%{self._value}"
                    self._value += 1
                else:
                    self.values[argument] = f"%arg{self._argument}"
                    self._argument += 1
            for op in block.ops:
                self._name_results(op)
                nested += op.regions
        return nested

    def _name_arguments(self, region: Region, block: Block) -> None:
        suggest = getattr(region.parent, "argument_names", None)
        if suggest and not self._generic and block.prev_block is None:
            for argument, hint in zip(block.args, suggest(region) or (), strict=False):
                if hint:
                    self.values[argument] = self._unique(hint)

    def _name_results(self, op: Operation) -> None:
        results = op.results
        if not results:
            return
        suggest = None if self._generic else getattr(op, "result_names", None)
        if suggest and any(hints := suggest() or ()):
            for result, hint in zip(results, hints, strict=True):
                self.values[result] = self._unique(hint) if hint else f"%{self._value}"
                self._value += not hint
            return
        if not self._generic and len(results) == 1 and (hint := _suggested_name(op)):
            name = self._unique(hint)
        else:
            name = f"%{self._value}"
            self._value += 1
        for index, result in enumerate(results):
            self.values[result] = name if len(results) == 1 else f"{name}#{index}"

    def _unique(self, hint: str) -> str:
        name = hint
        while any(name in scope for scope in self._taken):
            name = f"{hint}_{self._conflict}"
            self._conflict += 1
        self._taken[-1].add(name)
        return "%" + name


def _suggested_name(op: Operation) -> str | None:
    if op.name in ("arith.constant", "index.constant"):
        value = op.get_attr_or_prop("value")
        if not isinstance(value, builtin.IntegerAttr):
            return "cst"
        number, type = value.value.data, value.type
        if type == builtin.i1:
            return "true" if number else "false"
        if isinstance(type, builtin.IndexType):
            return f"{'c' if op.name == 'arith.constant' else 'idx'}{number}"
        return f"c{number}_{attribute_text(type)}"
    if op.name.startswith("gpu.") and (index := _GPU_INDEX.fullmatch(op.name)):
        dimension = op.get_attr_or_prop("dimension")
        if dimension is not None:
            return f"{index[1]}_{attribute_text(dimension)[-2]}"
    return _NAMES.get(op.name)
