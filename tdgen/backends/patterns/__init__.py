"""`--emit patterns`: a `RewritePattern` for each `Pattern` record."""

from typing import TYPE_CHECKING, NamedTuple

from tdgen.backends.modules import Section
from tdgen.backends.patterns.building import rewrite_steps
from tdgen.backends.patterns.matching import match_steps
from tdgen.backends.patterns.rule_scope import RESERVED, RuleScope
from tdgen.backends.patterns.rule_symbols import RuleSymbols
from tdgen.backends.patterns.steps import Step, mentioned, without_unused
from tdgen.backends.protocol import Model, Output, stem
from tdgen.backends.shared import docstrings, names
from tdgen.backends.shared.gaps import Gap
from tdgen.diagnostics import Span
from tdgen.ods.pattern_tree import Rule
from tdgen.ods.patterns import read_rules
from tdgen.tablegen import Records

if TYPE_CHECKING:
    from tdgen.backends.translation.module import TranslatedModule

# What translated C++ may mention.
_FOR_HELPERS = ("cpp", "mlir", "builtin", "Any", "HOOKS")


class RuleView(NamedTuple):
    class_name: str
    docstring: tuple[str, ...]
    name: str
    root: str
    benefit: int
    fields: dict[str, str]
    # Empty if the rule has a gap.
    steps: list[Step]
    gaps: list[Gap]


class RulesView(NamedTuple):
    rules: list[RuleView]
    # The enum cases that the rules name, and their values.
    constants: list[tuple[str, int]]
    hook_modules: tuple[str, ...]
    helpers: "TranslatedModule | None"


def section(records: Records, model: Model) -> Section | None:
    rule_set = read_rules(records)
    if not (rules := rule_set.rules):
        return None
    hooks = model.hooks(list(rule_set.dialects.read.values()))
    module = names.Namespace(RESERVED)
    classes = module.add_all((r.name, names.identifier(r.name, "N")) for r in rules)
    start, helpers = Span(records.main, 0), None
    if model.cpp:
        from tdgen.backends.translation.rules import RuleHelpers

        first = next(iter(rule_set.dialects.read.values()))
        helpers = RuleHelpers(model.cpp, first, start, hooks)
    symbols = RuleSymbols(rule_set.dialects, hooks, module, helpers)
    views = [_rule_view(*pair, symbols) for pair in zip(rules, classes, strict=True)]
    needs = {"rewriting"}.union(*(mentioned(view.steps) for view in views))
    needs.update(("Any", "ClassVar") if any(view.steps for view in views) else ())
    needs.update(_FOR_HELPERS if "cpp" in needs else ())
    view = RulesView(
        views,
        [item for item in symbols.constants.values() if item[0] in needs],
        hooks.modules if "HOOKS" in needs else (),
        helpers.module() if helpers and "cpp" in needs else None,
    )
    gaps = tuple(gap for view in views for gap in view.gaps)
    complete = sum(not view.gaps for view in views)
    output = Output(stem(records), start, {}, "", gaps, "rule", len(rules), complete)
    return Section(
        "rewrite rules", "modules/patterns.jinja", view, frozenset(needs), output
    )


def _rule_view(rule: Rule, class_name: str, symbols: RuleSymbols) -> RuleView:
    scope = RuleScope(rule, symbols)
    steps = [*match_steps(scope), *rewrite_steps(scope)]
    return RuleView(
        class_name,
        docstrings.docstring(*rule.text.split("\n", 1), scope.gaps.paragraph()),
        rule.name,
        rule.source.op.name,
        rule.benefit,
        scope.fields,
        [] if scope.gaps.found else without_unused(steps),
        scope.gaps.found,
    )
