"""What the parts of a dialect share: their classes, and the methods of those."""

from functools import cached_property

from tdgen.backends.translation.hooks import Site, TranslatedHooks, Wanted
from tdgen.backends.translation.lowering.frames import Unit
from tdgen.backends.translation.lowering.values import CppType, Scope
from tdgen.backends.translation.ods_classes.others import dialect_path
from tdgen.backends.translation.project import View
from tdgen.cpp.source import nodes
from tdgen.cpp.source.declarations import Function
from tdgen.hooks import HookIndex, HookKind
from tdgen.ods import fields
from tdgen.ods.model import Dialect


class Sites(TranslatedHooks):
    def __init__(self, view: View, dialect: Dialect, own: HookIndex) -> None:
        super().__init__(view, dialect, own)
        self.whole = dialect
        self.sites: dict[str, Site] = {}
        self.methods_of: dict[str, dict[str, Unit]] = {}

    @cached_property
    def home(self) -> Site:
        """The dialect's class. A project may write it by hand, under another name."""
        name = self.whole.name
        site = self.site(name, dialect_path(self.whole.record), self.whole.span)
        for entity, type_ in self.classes_near("Dialect"):
            stated = type_.entity.members.get("getDialectNamespace", ())
            if any(isinstance(f, Function) and _returns(f, name) for f in stated):
                return site._replace(path=entity.path, type=type_)
        return site

    def wanted(
        self,
        site: Site,
        kind: HookKind,
        code: str,
        adapter: str,
        name: str = "",
    ) -> Wanted:
        return Wanted(
            kind,
            name or site.name,
            self.function(site, f"static {code}"),
            adapter,
        )

    def class_named(self, site: Site, name: str) -> CppType | None:
        path, scope = fields.cpp_path(name), Scope(site.file, site.path[:-1])
        return self.program.named_type(nodes.name(*path), scope) if path else None

    def install_methods(self, site: Site) -> None:
        """What another package may call through an interface."""
        self.methods = self.methods_of[site.name] = {}
        for base in self.program.bases(site.type) if site.type else ():
            for name, [function, *_] in base.entity.members.items():
                key = f"{site.name}::{name.removeprefix('call_')}"
                if name.startswith("call_") and isinstance(function, Function):
                    unit = self.method(site, function, base)
                    if unit.name and self.is_free("method", key):
                        self.methods[name.removeprefix("call_")] = unit
                        self.install(Wanted("method", key, unit, "own_method"))


def _returns(function: Function, text: str) -> bool:
    return nodes.Node("string", text) in function.body.walk()
