"""Checking, as the kernel runs, that a number fits the field that is to hold it."""

from functools import reduce
from operator import and_

from xdsl.dialects import builtin
from xdsl.ir import Block, Operation, SSAValue

from tdgen import runtime as rt
from tdgen.conversions.builder import Builder
from tdgen.conversions.integers import Bits
from tdgen.ir.bundled import llvm

_CHECK = "__tdgen_trap_unless"


def trap_unless_fitting(b: Builder, numbers: list[tuple[rt.BitField, Bits]]) -> None:
    """The branch is in a function of its own, as an `scf` op has no room for blocks."""
    tests = [Bits(b, test) for pair in numbers for test in _tests(*pair)]
    if tests:
        b.declare(_CHECK, _checker)
        b.call(_CHECK, [reduce(and_, tests).value])


def _tests(field: rt.BitField, number: Bits) -> list[SSAValue]:
    tests = []
    if field.width < number.width:
        tests.append(field.encode(number).compare("ult", 1 << field.width))
    if field.log2:
        tests.append((number & (number - 1)).compare("eq", 0))
    if field.shift:
        tests.append((number & (1 << field.shift) - 1).compare("eq", 0))
    return tests


def _checker() -> Operation:
    type_ = rt.make("!llvm.func", rt.make("!llvm.void"), (builtin.i1,), False)
    function = llvm.LLVMFuncOp(_CHECK, type_, always_inline=True)
    linkage = llvm.LinkageAttr(llvm.Linkage.from_spelling("internal"))
    function.properties["linkage"] = linkage
    entry, done = Block(arg_types=[builtin.i1]), Block([llvm.ReturnOp()])
    failed = Block([llvm.Trap(), llvm.BrOp(done)])
    entry.add_op(llvm.CondBrOp(entry.args[0], done, failed))
    function.regions[0].add_block([entry, failed, done])
    return function
