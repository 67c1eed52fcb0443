"""A dialect's translation, and the C++ in its constraints."""

import re
from collections.abc import Mapping
from dataclasses import replace

from tdgen.backends.meanings.package_symbols import getter_name
from tdgen.backends.translation.hooks import Site, Wanted
from tdgen.backends.translation.lowering.frames import Unit
from tdgen.backends.translation.ods_classes.text import substituted
from tdgen.backends.translation.parts.definitions import DefinitionParts
from tdgen.backends.translation.parts.dialect import DialectPart
from tdgen.backends.translation.parts.ops import OpParts
from tdgen.backends.translation.project import View
from tdgen.cpp.scope import Untranslatable
from tdgen.hooks import HookIndex
from tdgen.ods.model import Dialect


class Translation(DialectPart, OpParts, DefinitionParts):
    """`dialect` is the one to plan: each of its directives is named for its own hook."""

    def __init__(self, view: View, dialect: Dialect, own: HookIndex) -> None:
        super().__init__(view, dialect, own)
        self._snippets: dict[tuple[str, str], str | Untranslatable] = {}
        definitions = tuple(map(self.translated_definition, dialect.definitions))
        self.methods = {}
        self.dialect_syntax("Type", "!", "")
        self.dialect_syntax("Attribute", "#", ", Type type")
        self.has_settled_syntax = True
        changed = {
            **dialect.surroundings.definitions,
            **{d.path: d for d in definitions},
        }
        around = replace(dialect.surroundings, definitions=changed)
        self.dialect = replace(
            dialect,
            ops=tuple(map(self.translated_op, dialect.ops)),
            definitions=definitions,
            surroundings=around,
        )
        self.dialect_checks()
        self.dialect_interfaces()
        for site in self.natives():
            if not self.is_free("parser", site.name[0] + dialect.name):
                marker = Unit("cpp.spelled_by_dialect", "")
                self.install(Wanted("method", f"{site.name}::native", marker))
            self.install_methods(site)

    def snippet(
        self, code: str, parameters: Mapping[str, str], owner: str, is_test: bool
    ) -> str:
        """The name of a function hook for an expression. `parameters` are C++ declarations."""
        site = self.sites.get(owner, self.home)
        self.methods = self.methods_of.get(owner, {})
        meanings = {name[1:]: name[1:] for name in parameters if name[0] == "$"}
        declared = ", ".join(
            f"{self._known(site, type_)} {name.lstrip('$')}"
            for name, type_ in parameters.items()
        )
        if owner:
            named = (word for word in re.findall(r"\$(\w+)", code) if word[0] != "_")
            meanings = {
                "_op": "(*getOperation())",
                "_self": "(*this)",
                **{f: f"{getter_name(f)}()" for f in named},
                **meanings,
            }
        value = f"{'bool' * is_test}({substituted(code, **meanings).rstrip('; ')}\n)"
        text = f"{'static ' * (not owner)}auto holds({declared}) {{ return {value}; }}"
        if (owner, text) not in self._snippets:
            unit = self.function(site, text)
            blockers = self.blockers(unit)
            name = f"{' '.join(code.split())[:60]} {len(self._snippets)}"
            if not blockers:
                self.install(Wanted("function", name, unit, "snippet"))
            self._snippets[owner, text] = (
                Untranslatable(blockers[0].name) if blockers else name
            )
        if isinstance(found := self._snippets[owner, text], Untranslatable):
            raise found
        return found

    def _known(self, site: Site, type_: str) -> str:
        """A constraint's class may be a template, of which only the name has come along."""
        found = self.class_named(site, type_)
        is_whole = found and not (found.entity and found.entity.templates)
        return type_ if is_whole else "ods::Anything"
