"""Reading regions, blocks and the references to blocks."""

from collections.abc import Sequence

from xdsl.ir import Block, Operation, Region
from xdsl.parser import Parser

from tdgen.asm.lexer import LETTERS
from tdgen.asm.value_parser import Misuse, ValueParser
from tdgen.runtime.xdsl_private import append_op

_OP_STARTS = LETTERS | {"%", '"'}


class BlockParser(ValueParser):
    _last_op: Operation | None = None

    def parse_optional_operation(self) -> Operation | None:
        return self.parse_operation() if self.ahead[:1] in _OP_STARTS else None

    def _dialect_before(self) -> str:
        """Of the op before on this line. What it has left over may be newer syntax."""
        op, line = self._last_op, self.text.rfind("\n", 0, self.pos) + 1
        is_on_line = self.ahead and self.text[line : self.pos].strip()
        return op.dialect_name() if op and is_on_line else ""

    def parse_optional_region(
        self, arguments: Sequence[Parser.Argument] | None = None
    ) -> Region | None:
        if not self.parse_optional_punctuation("{"):
            return None
        outer = self.blocks, self.forward_block_references, len(self.ssa_values)
        self.blocks = {}
        self.forward_block_references = {}
        region = Region()
        labelled = self.ahead[:1] == "^"
        if arguments and labelled:
            self.raise_error("invalid block name in region with named arguments")
        if not labelled and (arguments is not None or self.ahead != "}"):
            region.add_block(self._parse_entry_block(arguments or ()))
        while self.ahead[:1] == "^":
            region.add_block(self._parse_labelled_block())
        if self.ahead != "}":
            self.dialect_read = self._dialect_before()
        self.parse_punctuation("}", " or an operation")
        for uses in self.forward_block_references.values():
            raise Misuse(uses[0], "reference to an undefined block")
        self.blocks, self.forward_block_references, visible = outer
        while len(self.ssa_values) > visible:
            self.ssa_values.popitem()
        return region

    def _parse_entry_block(self, arguments: Sequence[Parser.Argument]) -> Block:
        block = Block()
        self._fill(block, arguments)
        return block

    def _parse_labelled_block(self) -> Block:
        label = self.token.span
        name = self.advance()[1:]
        block, defined_at = self.blocks.get(name) or (Block(), None)
        if defined_at is not None:
            raise Misuse(label, f"redefinition of block '^{name}'")
        self.blocks[name] = block, label
        self.forward_block_references.pop(name, None)
        arguments = []
        if self.ahead == "(":
            arguments = self.parse_list(self.Delimiter.PAREN, self._parse_argument)
        self.parse_punctuation(":", " after block name")
        self._fill(block, arguments)
        return block

    def _parse_argument(self) -> Parser.Argument:
        argument = self.parse_argument()
        argument.location = self.parse_optional_location()
        return argument

    def _fill(self, block: Block, arguments: Sequence[Parser.Argument]) -> None:
        self.define_arguments(block, arguments)
        while self.ahead[:1] in _OP_STARTS:
            append_op(block, self.parse_operation())

    def parse_optional_successor(self) -> Block | None:
        if self.ahead[:1] != "^":
            return None
        label = self.token.span
        name = self.advance()[1:]
        if name not in self.blocks:
            self.blocks[name] = Block(), None
            self.forward_block_references[name] = [label]
        return self.blocks[name][0]
