"""Emitting `arith` and `cf` ops, for the conversions that change no type."""

from collections.abc import Mapping, Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, Operation, SSAValue

from tdgen.conversions.integers import Integer, IntegerBuilder
from tdgen.ir import bundled
from tdgen.ir.bundled import arith
from tdgen.ir.constants import case_table
from tdgen.runtime import mlir
from tdgen.runtime.attributes.by_name import symbol_of
from tdgen.transforms import arithmetic


class ArithBuilder(IntegerBuilder):
    index_type = mlir.INDEX

    def index(self, number: Integer) -> SSAValue:
        return self.typed(number).value

    def make_constant(self, value: Attribute, type_: Attribute) -> Operation:
        return arith.ConstantOp(value)

    def make_binary(self, name: str, a: SSAValue, b: SSAValue, flags: int) -> Operation:
        promises = [arith.IntegerOverflowFlags(flags)] if flags else []
        mnemonic = arithmetic.meanings()[f"llvm.{name}"].arith
        op: Operation = self.op_class(f"arith.{mnemonic}")(a, b, *promises)
        return op

    def make_comparison(self, predicate: str, a: SSAValue, b: SSAValue) -> Operation:
        return arith.CmpIOp(arith.CmpIPredicate.from_spelling(predicate), a, b)

    def select(self, condition: SSAValue, yes: SSAValue, no: SSAValue) -> SSAValue:
        return self.value(arith.SelectOp(condition, yes, no))

    def jump(self, block: Block, values: Sequence[SSAValue] = ()) -> Operation:
        return self.emit(bundled.cf.BranchOp(block, values))

    def fork(
        self,
        condition: SSAValue,
        yes: Block,
        no: Block,
        yes_values: Sequence[SSAValue] = (),
        no_values: Sequence[SSAValue] = (),
    ) -> Operation:
        branch = bundled.cf.CondBranchOp(condition, yes, no, yes_values, no_values)
        return self.emit(branch)

    def switch(
        self, flag: SSAValue, default: Block, cases: Sequence[tuple[int, Block]]
    ) -> Operation:
        # `cf.switch` takes no index.
        flag = self.value(arith.IndexCastOp(flag, builtin.i64))
        numbers: Any = case_table(flag.type, [number for number, _ in cases])
        blocks = [block for _, block in cases]
        nothing = [()] * len(cases)
        return self.emit(
            bundled.cf.SwitchOp(flag, default, (), nothing, numbers, blocks)
        )

    def annotate(self, branch: Operation, attributes: Mapping[str, Attribute]) -> None:
        for name, value in attributes.items():
            if symbol_of(value).startswith("#llvm."):
                branch.attributes[name] = value
