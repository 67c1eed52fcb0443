"""The passes that serve every dialect."""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from tdgen.ir.context import layered
from tdgen.transforms import cse, dead_code, rules
from tdgen.transforms.greedy import rewrite_greedily


@dataclass(frozen=True)
class Canonicalize(ModulePass):
    name = "canonicalize"

    def apply(self, ctx: Context, op: Operation) -> None:
        context = layered(ctx)
        rewrite_greedily(op, context, rules.canonicalization(op, context), True)


@dataclass(frozen=True)
class ApplyPatterns(ModulePass):
    name = "apply-patterns"
    set: str

    def apply(self, ctx: Context, op: Operation) -> None:
        context = layered(ctx)
        rewrite_greedily(op, context, rules.named_set(self.set, context), False)


class CSE(ModulePass):
    name = "cse"

    def apply(self, ctx: Context, op: Operation) -> None:
        cse.eliminate_common_subexpressions(op)


class SymbolDCE(ModulePass):
    name = "symbol-dce"

    def apply(self, ctx: Context, op: Operation) -> None:
        dead_code.erase_unused_symbols(op)


PASSES: dict[str, type[ModulePass]] = {
    cls.name: cls for cls in (ApplyPatterns, Canonicalize, CSE, SymbolDCE)
}
