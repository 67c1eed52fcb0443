"""One op's own text, in the names that its file uses."""

from collections.abc import Callable
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute, Block, Operation, Region

from tdgen.asm.printer import ModulePrinter
from tdgen.ir.context import LayeredContext
from tdgen.upgrade.merging import placeholder
from tdgen.upgrade.reading import Reading


class OpText(ModulePrinter):
    """An inner op that the file spells is a placeholder. `spell` writes attributes."""

    def __init__(
        self,
        context: LayeredContext,
        reading: Reading,
        spell: Callable[[Attribute], str] | None = None,
    ) -> None:
        super().__init__(ModuleOp([]), context, False, False)
        self._value_names = reading.value_names
        self._labels = reading.block_names
        self._inner: dict[Operation, int] = {}
        self._is_outline = False
        if spell:
            # What other printers have written is the old text.
            self._texts, self._shared = {}, {}
            self._spell = spell  # type: ignore[method-assign,assignment]

    def of(
        self, op: Operation, inner: list[Operation], generic: bool, elides: bool = False
    ) -> str:
        """From the op's name on. With `elides`, that leaves out its dialect."""
        self._inner = {child: index for index, child in enumerate(inner)}
        self._default_dialect = op.name.partition(".")[0] * elides
        self.parts.clear()
        self.depth = 0
        if generic or not self._print_custom(op):
            self.parts.clear()
            self.depth = 0
            self._print_generic(op)
        return "".join(self.parts)

    def outline(self, op: Operation) -> str:
        """All that the op itself means: its generic form, without the inner ops."""
        self._is_outline = True
        try:
            return self.of(op, [], generic=True)
        finally:
            self._is_outline = False

    def print_op(self, op: Operation) -> None:
        if op in self._inner:
            self.parts.append(placeholder(self._inner[op]))
        elif not self._is_outline:
            names = ", ".join(self._value_names[id(result)] for result in op.results)
            self.parts.append(names and f"{names} = ")
            start = len(self.parts)
            if not self._print_custom(op):
                del self.parts[start:]
                self._print_generic(op)

    def print_region(self, region: Region, *options: Any, **named: Any) -> None:
        if self._is_outline:
            self.parts.append(f"{{{len(region.blocks)} blocks}}")
        else:
            super().print_region(region, *options, **named)

    def print_block(
        self,
        block: Block,
        print_block_args: bool = True,
        print_block_terminator: bool = True,
    ) -> None:
        """A terminator stays spelled if the file spells it."""
        is_spelled = block.last_op in self._inner
        is_labelled = block in self._labels and not block.args
        super().print_block(
            block, print_block_args or is_labelled, print_block_terminator or is_spelled
        )

    def print_block_name(self, block: Block) -> str:
        name = self._labels.get(block, "^entry")
        self.parts.append(name)
        return name[1:]

    def _predecessor_comment(self, block: Block) -> str:
        return ""
