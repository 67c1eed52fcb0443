"""Translating what a dialect has in C++ into hooks, and saying what blocks the rest."""

from ast import literal_eval
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tdgen.backends.shared.gaps import GapKind, GapList
from tdgen.backends.translation.llvm_intrinsics import intrinsic_code
from tdgen.backends.translation.lowering.frames import Blocker, Unit
from tdgen.backends.translation.lowering.lookup import Lookup
from tdgen.backends.translation.lowering.program import Program
from tdgen.backends.translation.lowering.values import Blocked, CppType, Scope
from tdgen.backends.translation.module import (
    TranslatedHook,
    TranslatedModule,
    module_view,
    reached,
)
from tdgen.backends.translation.project import View, model
from tdgen.cpp.python import quote
from tdgen.cpp.source import nodes
from tdgen.cpp.source.declarations import Class, File, Function, canonical, read_members
from tdgen.cpp.source.nodes import Path
from tdgen.diagnostics import Span
from tdgen.hooks import HookIndex, HookKey, HookKind
from tdgen.ods.model import Dialect

# A module of the package itself.
MODULE = ".translated"

# Many classes have these methods, so a stand-in is written for the class, not for the name.
_HOOKED_BY_OWNER = {"verify", "verifyRegions", "parse", "print", "verifySymbolUses"}
_NOUNS = {"!": "types", "#": "attributes"}


class Site(NamedTuple):
    """The class in which a record's C++ stands."""

    # The op, type, attribute or dialect.
    name: str
    file: File
    path: Path
    type: CppType | None


class Wanted(NamedTuple):
    kind: HookKind
    name: str
    unit: Unit
    # The runtime function that makes a hook of it.
    adapter: str = ""
    # Code for a second argument of that function.
    setting: str = ""


class TranslatedHooks:
    """A user's hook wins: what has one is not translated."""

    def __init__(self, view: View, dialect: Dialect, own: HookIndex) -> None:
        self.view = view
        self._own = own
        self._namespace = dialect.surroundings.namespace
        spans = [dialect.span, *(op.span for op in dialect.ops)]
        spans += (item.span for item in dialect.definitions)
        near = self._near = view.near(dict.fromkeys(span.source.path for span in spans))
        self.program = Program(
            Lookup(view, model(), near), self._stand_in, view.attached_to
        )
        self.keys = set(own.keys)
        self._installed: dict[tuple[HookKind, str], list[str]] = {}
        self._roots: list[Unit] = []
        # The interface methods of the class at hand.
        self.methods: dict[str, Unit] = {}
        self._name = dialect.name
        # Whether it is known yet which types and attributes of its own the dialect reads.
        self.has_settled_syntax = False
        # `!dialect` or `#dialect`, if classes without a record are left as text.
        self.unread: list[str] = []
        # What keeps a hook from being installed.
        self._blocked: dict[HookKey, list[Blocker]] = {}
        # What the installed hooks of each op, type or attribute leave undecided.
        self._undecided: dict[str, list[tuple[str, Blocker]]] = {}
        # The same for the dialect's own interfaces.
        self.partial_interfaces: list[tuple[str, Blocker]] = []

    def _stand_in(self, name: str) -> str | None:
        if name.startswith("Intrinsic::"):
            return intrinsic_code(self.view.intrinsics(), name.partition("::")[2])
        return (
            f"cpp.stand_in(HOOKS, {quote(name)})"
            if ("function", name) in self._own.keys
            else None
        )

    def index(self) -> HookIndex:
        return self._own._replace(
            modules=(*self._own.modules, MODULE), keys=frozenset(self.keys)
        )

    def blockers(self, *units: Unit) -> list[Blocker]:
        """A call through an interface is taken to be one on the class at hand."""
        every = reached(units, self.methods, self._is_absent)
        return list(dict.fromkeys(b for unit in every for b in unit.blockers))

    def _is_absent(self, class_: CppType | None) -> bool:
        """A class that has no record has no values, unless its dialect can read them."""
        if not (
            class_
            and self.has_settled_syntax
            and self.program.derives(class_, "ods::Native")
        ):
            return False
        is_own = class_.entity.around == canonical(self._namespace)
        sigil = "#!"[self.program.derives(class_, "Type")]
        return is_own and self.is_free("parser", sigil + self._name)

    def is_blocked(self, op: str) -> bool:
        """Whether the project has a parser for it that cannot be translated."""
        found = self._blocked.get(("parser", op), ())
        return any(blocker.name not in ("parse", "print") for blocker in found)

    def is_free(self, kind: HookKind, name: str) -> bool:
        return (kind, name) not in self.keys

    def site(self, name: str, path: Path, span: Span) -> Site:
        file = File(self.view.relative(span.source.path), "ods", span.line)
        found = self.program.named_type(nodes.name(*path), Scope(file, ()))
        return Site(
            name, file, path, found if found and found.kind == "class" else None
        )

    def classes_near(self, base: str) -> Iterator[tuple[Class, CppType]]:
        """Those in the dialect's own files that have `base` in the name of a base class."""
        for entity in (entity for file in self._near for entity in file.entities):
            if isinstance(entity, Class) and any(base in b.last for b in entity.bases):
                scope = Scope(entity.file, entity.around)
                if type_ := self.program.named_type(nodes.name(entity.name), scope):
                    yield entity, type_

    def natives(self) -> Iterator[Site]:
        """The dialect's types and attributes that have no record."""
        for entity, type_ in self.classes_near("Base"):
            if self.program.derives(type_, "ods::Native"):
                with suppress(Blocked, ValueError):
                    scope = Scope(entity.file, entity.around)
                    name = self.program.aside(nodes.name(entity.name, "name"), scope)
                    sigil = "#!"[self.program.derives(type_, "Type")]
                    own = literal_eval(name.code).removeprefix(f"{self._name}.")
                    symbol = f"{sigil}{self._name}.{own}"
                    yield Site(symbol, entity.file, entity.path, type_)

    def defines(self, site: Site, method: str) -> bool:
        """Whether the project itself says what the method does."""
        found = self.program.members(site.type, method) if site.type else []
        return any(
            isinstance(f, Function)
            and (f.file.origin == "project" or owner == site.type and f.raw)
            for f, owner, _ in found
        ) or bool(site.type and self.program.defined_outside(site.type, method))

    def function(self, site: Site, code: str) -> Unit:
        """`code` is a static method of the site's class."""
        match read_members(code):
            case [Function(raw=raw) as function] if raw:
                around = site.path[:-1] if site.type else self._namespace
                placed = replace(function, file=site.file, around=around)
                return self.method(site, placed, site.type)
        return self._blocked_unit(site, Blocked("this syntax"))

    def method(self, site: Site, function: Function, owner: CppType | None) -> Unit:
        try:
            return self.program.entry(function, owner)
        except Blocked as failure:
            return self._blocked_unit(site, failure)

    def _blocked_unit(self, site: Site, failure: Blocked) -> Unit:
        return Unit(
            "", "", blockers=[Blocker(failure.what, failure.name, site.file.place(0))]
        )

    def install_whole(self, *wanted: Wanted) -> bool:
        """Install all of them, or none if any can reach what has no translation."""
        if blockers := self.blockers(*(each.unit for each in wanted)):
            self._blocked.update(((each.kind, each.name), blockers) for each in wanted)
            return False
        for each in wanted:
            self.install(each)
        return True

    def install_check(self, site: Site, what: str, wanted: Wanted) -> bool:
        """A check is installed even in part. What it cannot decide passes, and is a gap."""
        if not wanted.unit.name:
            return self.install_whole(wanted)
        self.install(wanted)
        self._undecided.setdefault(site.name, []).extend(
            (what, blocker) for blocker in self.blockers(wanted.unit)
        )
        return True

    def install(self, wanted: Wanted) -> None:
        code = wanted.unit.name
        if wanted.adapter:
            code = f"cpp.{wanted.adapter}({', '.join(filter(None, (code, wanted.setting)))})"
        self._installed.setdefault((wanted.kind, code), []).append(wanted.name)
        self._roots += [wanted.unit] * wanted.unit.name.isidentifier()
        self.keys.add((wanted.kind, wanted.name))

    def block(self, keys: Iterable[HookKey], by: HookKey) -> None:
        """These are blocked by whatever blocks another."""
        for key in keys:
            known = self._blocked.setdefault(key, [])
            known += [
                blocker for blocker in self._blocked.get(by, ()) if blocker not in known
            ]

    def explain(self, gaps: GapList) -> None:
        """Have each gap name what blocks its translation, and add what is left undecided."""
        before, gaps.found = gaps.found, []
        for gap in before:
            blockers = [b for key in gap.keys[:1] for b in self._blocked.get(key, ())]
            for blocker in blockers:
                self._add(
                    gaps, gap.kind, f"{gap.what}, and", blocker, gap.hook, gap.keys
                )
            gaps.found += [gap] * (not blockers)
        for name in self.unread if gaps.owner == self._name else ():
            what = f"the syntax of its {_NOUNS[name[0]]} that have no record"
            hook = f"@hooks.parser({quote(name)}) and @hooks.printer({quote(name)})"
            for blocker in self._blocked.get(("parser", name), ()):
                self._add(gaps, "syntax", what, blocker, hook, ())
        for name, blocker in self.partial_interfaces * (gaps.owner == self._name):
            hook = f"@hooks.method({quote(f'{self._name}::{name}')})"
            self._add(gaps, "method", f"a method of its {name}", blocker, hook, ())
        for what, blocker in self._undecided.get(gaps.owner, ()):
            self._add(
                gaps,
                "verification",
                what,
                blocker,
                f"@hooks.verifier({quote(gaps.owner)})",
                (("verifier", gaps.owner),),
            )

    def _add(
        self,
        gaps: GapList,
        kind: GapKind,
        what: str,
        blocker: Blocker,
        hook: str,
        keys: Sequence[HookKey],
    ) -> None:
        text = f"{what} needs {blocker.what} ({blocker.place})"
        function = "" if blocker.name in _HOOKED_BY_OWNER else blocker.name
        gaps.add(kind, text, function, "function")
        if not function and gaps.found[-1].what == text:
            gaps.found[-1] = gaps.found[-1]._replace(hook=hook, keys=tuple(keys))

    def module(self) -> TranslatedModule:
        hooks = [
            TranslatedHook(kind, names, code)
            for (kind, code), names in self._installed.items()
        ]
        return module_view(self.program, hooks, self._roots, self.view.enums)
