"""The C++ of rewrite rules that calls the project's own helpers."""

from collections.abc import Mapping
from dataclasses import replace

from tdgen.backends.translation.hooks import TranslatedHooks, Wanted
from tdgen.backends.translation.lowering.frames import Unit
from tdgen.backends.translation.ods_classes.text import substituted
from tdgen.backends.translation.project import View
from tdgen.cpp.scope import Untranslatable
from tdgen.diagnostics import Span
from tdgen.hooks import HookIndex
from tdgen.ods import fields
from tdgen.ods.model import Dialect, Op


class RuleHelpers(TranslatedHooks):
    """They are sought beside the file of `rules`, and then in the whole project."""

    def __init__(
        self, view: View, dialect: Dialect, rules: Span, own: HookIndex
    ) -> None:
        super().__init__(view, replace(dialect, span=rules), own)
        self._site = self.site(dialect.name, ("",), rules)

    def helper(self, code: str, types: Mapping[str, str], is_test: bool) -> str:
        """The function for an expression, if all that it can reach is translated.

        `types` has the C++ type of each `$name` that the function takes.
        """
        names = {n: n.lstrip("_") if n[0] == "_" else f"argument{n}" for n in types}
        declared = ", ".join(f"{types[name]} {own}" for name, own in names.items())
        value = f"{'bool' * is_test}({substituted(code, **names).rstrip('; ')}\n)"
        text = f"static auto helper({declared}) {{ return {value}; }}"
        return self._whole(self.function(self._site, text))

    def inference(self, op: Op) -> str:
        """The function that gives the result types of an op that a rule makes."""
        namespace = fields.cpp_path(fields.text(op.record, "cppNamespace"))
        site = self.site(op.name, (*namespace, op.class_name), op.span)
        text = (
            f"static LogicalResult infer({op.class_name} op, SmallVector<Type> &types) {{"
            "return inferReturnTypes(op.getContext(), op.getLoc(), op->getOperands(), "
            "op->getAttrDictionary(), op->getPropertiesStorage(), op->getRegions(), types);}"
        )
        return self._whole(self.function(site, text))

    def _whole(self, unit: Unit) -> str:
        if blockers := self.blockers(unit):
            raise Untranslatable(blockers[0].name)
        self.install(Wanted("function", unit.name, unit))
        return unit.name
