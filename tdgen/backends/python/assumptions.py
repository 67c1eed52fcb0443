"""C++ that is nearly always one idiom. It is taken to be that, unless a hook says more."""

from collections.abc import Iterator

from tdgen.backends.python.ops.context import OpContext
from tdgen.backends.python.ops.op_views import HookSyntax
from tdgen.backends.shared.gaps import Gap, GapKind, GapList
from tdgen.backends.shared.imports import Code
from tdgen.hooks import HookIndex, HookKind
from tdgen.ods.format_tree import Custom, Format, walk
from tdgen.ods.model import Definition, Dialect, Op

# The hooks of `_DIRECTIVE_MODULE`, and what each is taken for.
STANDARD_DIRECTIVES = {
    "DynamicIndexList": "MLIR's list of values and integers",
    "DimensionList": "MLIR's list of dimensions",
    "SymbolVisibility": "an optional `public`, `private` or `nested`",
}
_DIRECTIVE_MODULE = "tdgen.runtime.directives"
_DIRECTIVE_HOOKS: tuple[HookKind, ...] = ("directive_parser", "directive_printer")


def function_syntax(context: OpContext) -> HookSyntax | None:
    op = context.op
    has_body = [region.arity for region in op.regions] == ["single"]
    has_more = op.operands or op.results or op.successors
    if not op.trait("FunctionOpInterface") or not has_body or has_more:
        return None
    what = "its C++ syntax is taken to be MLIR's standard function syntax"
    # With the C++ at hand, what keeps it from being translated is worth a gap.
    kind: GapKind
    listed, kind = context.assumptions, "assumption"
    if context.symbols.translation and context.symbols.translation.is_blocked(op.name):
        listed, kind = context.gaps, "syntax"
    listed.add(kind, what, op.name, "parser", "printer")
    return HookSyntax(
        Code("rt.functions.parse_function"), Code("rt.functions.print_function")
    )


def default_dialect_hook(context: OpContext) -> Code | None:
    op = context.op
    name = f"{op.name}::getDefaultDialect"
    hook = context.hook("method", name)
    if op.assumes_default_dialect and not hook:
        what = (
            f"the default dialect of its regions is taken to be '{op.default_dialect}'"
        )
        context.assumptions.add("assumption", what, name, "method")
    return hook


def with_standard_directives(
    dialect: Dialect, hooks: HookIndex
) -> tuple[HookIndex, list[Gap]]:
    """The hooks, with ours for each standard directive that has none."""
    found: list[Gap] = []
    keys = set(hooks.keys)
    # Families share their format.
    used: dict[int, list[str]] = {}
    owners: list[Op | Definition] = [*dialect.ops, *dialect.definitions]
    for owner in owners:
        if id(owner.format) not in used:
            used[id(owner.format)] = list(_assumed(owner.format or (), hooks))
        if used[id(owner.format)] and ("parser", owner.name) not in hooks.keys:
            listed = GapList(owner.name, owner.span)
            for name in used[id(owner.format)]:
                what = f"custom<{name}> is taken to be {STANDARD_DIRECTIVES[name]}"
                listed.add("assumption", what, name, *_DIRECTIVE_HOOKS)
                keys.update((kind, name) for kind in _DIRECTIVE_HOOKS)
            found += listed.found
    if found:
        modules = (*hooks.modules, _DIRECTIVE_MODULE)
        hooks = hooks._replace(modules=modules, keys=frozenset(keys))
    return hooks, found


def _assumed(format: Format, hooks: HookIndex) -> Iterator[str]:
    for element in walk(format):
        if isinstance(element, Custom) and element.name in STANDARD_DIRECTIVES:
            name = element.name
            if not all((kind, name) in hooks.keys for kind in _DIRECTIVE_HOOKS):
                yield name
