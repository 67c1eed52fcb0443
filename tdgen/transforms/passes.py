"""The bodies of the passes that serve every dialect. defs/Passes.td declares them."""

from xdsl.context import Context
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from tdgen.diagnostics import error
from tdgen.ir.bundled import passes
from tdgen.ir.context import layered
from tdgen.ir.places import op_error
from tdgen.transforms import cse, rules, symbol_dce
from tdgen.transforms.greedy import Settings, rewrite_greedily


class Canonicalize(passes.Canonicalize):
    def apply(self, ctx: Context, op: Operation) -> None:
        context = layered(ctx)
        settings = Settings(self.top_down, self.max_iterations, self.max_num_rewrites)
        found = rules.canonicalization(op, context, self._is_enabled)
        if not rewrite_greedily(op, context, found, settings) and self.test_convergence:
            raise op_error(op, f"has not settled after {self.max_iterations} round(s)")

    def _is_enabled(self, name: str) -> bool:
        is_listed = name in self.enable_patterns or not self.enable_patterns
        return is_listed and name not in self.disable_patterns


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
        symbol_dce.erase_unused_symbols(op)


PASSES: dict[str, type[ModulePass]] = {
    cls.name: cls for cls in (ApplyPatterns, Canonicalize, CSE, SymbolDCE)
}
