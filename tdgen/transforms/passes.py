"""The bodies of the passes that serve every dialect. defs/Passes.td declares them."""

from xdsl.context import Context
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from tdgen.diagnostics import error
from tdgen.ir.bundled import passes
from tdgen.ir.context import layered
from tdgen.transforms import cse, dead_code, rules
from tdgen.transforms.greedy import Settings, rewrite_greedily


class Canonicalize(passes.Canonicalize):
    def apply(self, ctx: Context, op: Operation) -> None:
        context = layered(ctx)
        settings = Settings(
            self.top_down,
            self.region_simplify != passes.RegionSimplification.DISABLED,
            self.max_iterations,
        )
        found = rules.canonicalization(op, context, self.disable_patterns)
        rewrite_greedily(op, context, found, settings)


class ApplyPatterns(passes.ApplyPatterns):
    def apply(self, ctx: Context, op: Operation) -> None:
        if not self.set:
            raise error(f"pass '{self.name}': needs the option 'set'")
        context = layered(ctx)
        found = rules.named_set(self.set, context)
        rewrite_greedily(op, context, found, Settings(self.top_down))


class CSE(passes.CSE):
    def apply(self, ctx: Context, op: Operation) -> None:
        cse.eliminate_common_subexpressions(op)


class SymbolDCE(passes.SymbolDCE):
    def apply(self, ctx: Context, op: Operation) -> None:
        dead_code.erase_unused_symbols(op)


PASSES: dict[str, type[ModulePass]] = {
    cls.name: cls for cls in (ApplyPatterns, Canonicalize, CSE, SymbolDCE)
}
