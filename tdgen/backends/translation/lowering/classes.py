"""A class's bases and members, and where the names inside it are looked up."""

from collections.abc import Hashable, Mapping, Sequence

from tdgen.backends.translation.lowering.lookup import Lookup, is_using
from tdgen.backends.translation.lowering.values import CppType, Found, Scope
from tdgen.cpp.source.declarations import LIBRARY, Entity, Function
from tdgen.cpp.source.nodes import Node, Path

# A member of a base class is hidden by any of the derived class that fits.
HIDDEN = 1000


class _Lineage:
    """A class and all that it derives from, nearest first, with how far each is."""

    def __init__(self, steps: dict[CppType, int]) -> None:
        self.steps = steps
        # The model's, by their names below its namespace.
        self.named = {
            base.name.removeprefix(f"{LIBRARY}::"): base
            for base in reversed(steps)
            if base.name.startswith(f"{LIBRARY}::")
        }
        self.namespaces = dict.fromkeys([base.entity.around for base in steps])
        self.members: dict[str, list[Found]] = {}


_NO_CLASS = _Lineage({})


class Classes:
    def __init__(self, lookup: Lookup) -> None:
        self.lookup = lookup
        self._lineages: dict[str, _Lineage] = {}
        self._scopes: dict[Hashable, Scope] = {}
        # For a function's own class, the names of types in that function.
        self.local_names: dict[Entity, Mapping[str, CppType]] = {}

    def types(self, listed: Sequence[Node], scope: Scope) -> tuple[CppType, ...]:
        raise NotImplementedError

    def named_type(self, name: Node, scope: Scope) -> CppType | None:
        raise NotImplementedError

    def bound(
        self, entity: Entity, args: Sequence[CppType], scope: Scope
    ) -> dict[str, CppType]:
        """The scope's bindings, and the entity's template parameters."""
        raise NotImplementedError

    def scope_of(self, entity: Entity, owner: CppType | None) -> Scope:
        """Where the names in the entity's declaration are looked up."""
        if (
            owner
            and (qualifier := entity.qualifier.children)
            and qualifier[-1].children
        ):
            # A definition outside its class may call the class's parameters otherwise.
            given = (node.last for node in qualifier[-1].children)
            renamed = dict(zip(given, owner.args, strict=False))
            return self.inside(owner).seen_from(entity.file).binding(renamed)
        key = entity.file, owner.exactly if owner else entity.around
        if (scope := self._scopes.get(key)) is None:
            scope = self._scopes[key] = (
                self.inside(owner).seen_from(entity.file)
                if owner
                else Scope(entity.file, entity.around)
            )
        return scope

    def inside(self, type_: CppType) -> Scope:
        if (scope := self._scopes.get(type_.exactly)) is None:
            entity: Entity = type_.entity
            around = self.scope_of(entity, type_.outer)
            bindings: Mapping[str, CppType] = around.bindings
            if entity.templates:
                bindings = self.bound(entity, type_.args, around)
            bindings = self.local_names.get(entity, bindings)
            owner = type_.marked(is_reference=False, is_pointer=False, is_const=False)
            scope = Scope(entity.file, around.namespace, owner, bindings)
            self._scopes[type_.exactly] = scope
        return scope

    def _lineage(self, type_: CppType) -> _Lineage:
        if type_.kind != "class":
            return _NO_CLASS
        if (known := self._lineages.get(type_.key)) is None:
            # The bases may mention the class.
            found = {type_.plain: 0}
            self._lineages[type_.key] = _Lineage(found)
            inner = self.inside(type_)
            scope = Scope(inner.file, inner.namespace, type_.outer, inner.bindings)
            for base in self.types(type_.entity.bases, scope):
                for inherited, steps in self.bases(base).items():
                    found[inherited] = max(found.get(inherited, 0), steps + 1)
            known = _Lineage(dict(sorted(found.items(), key=lambda pair: pair[1])))
            self._lineages[type_.key] = known
        return known

    def bases(self, type_: CppType) -> dict[CppType, int]:
        """The class and all that it derives from, nearest first, with how far each is."""
        return self._lineage(type_).steps

    def namespaces_of_bases(self, type_: CppType) -> dict[Path, None]:
        return self._lineage(type_).namespaces

    def base(self, type_: CppType, name: str) -> CppType | None:
        """The class of the model with this name that the type is or derives from."""
        return self._lineage(type_).named.get(name)

    def derives(self, type_: CppType, name: str) -> bool:
        return name in self._lineage(type_).named

    def has_identity(self, type_: CppType) -> bool:
        """Whether a change to it is seen through every name that Python has for it."""
        if type_.kind != "class":
            return type_.kind in ("unknown", "auto", "void")
        named = self._lineage(type_).named
        return "Object" in named or "Plain" not in named

    def is_struct(self, type_: CppType) -> bool:
        """Whether it becomes a Python class of its own."""
        named = self._lineage(type_).named
        return type_.kind == "class" and not ("Object" in named or "Plain" in named)

    def members(self, type_: CppType, name: str) -> list[Found]:
        if type_.kind != "class":
            is_case = type_.kind == "enum" and name in type_.entity.cases
            return [Found(type_.entity, type_.outer)] if is_case else []
        lineage = self._lineage(type_)
        if (found := lineage.members.get(name)) is None:
            found = lineage.members[name] = self._members(lineage, name)
        return found

    def _members(self, lineage: _Lineage, name: str) -> list[Found]:
        found: list[Found] = []
        step: float = HIDDEN
        may_be_outside = self.lookup.may_be_outside(name)
        for base, steps in lineage.steps.items():
            entity = base.entity
            is_open = may_be_outside and not found and entity.file.origin == "ods"
            if not (is_open or name in entity.members or name in entity.unread):
                continue
            declared = entity.named(name)
            own = [e for e in declared if not is_using(e)]
            has_using = len(own) < len(declared)
            if is_open:
                own += self._undeclared(base, name, own)
            for member in own:
                owner = None if getattr(member, "is_friend", False) else base
                found.append(Found(member, owner, steps * step))
            if has_using:
                found = [f._replace(distance=f.distance / HIDDEN**2) for f in found]
                step = 1 / HIDDEN
        return found

    def _undeclared(
        self, owner: CppType, name: str, declared: list[Entity]
    ) -> list[Entity]:
        """mlir-tblgen declares methods, such as `verify`, of which we see the definitions."""
        counts = {len(f.parameters) for f in declared if isinstance(f, Function)}
        defined = self.defined_outside(owner, name)
        return [
            f
            for f in defined
            if isinstance(f, Function) and len(f.parameters) not in counts
        ]

    def defined_outside(self, owner: CppType, name: str) -> list[Entity]:
        def is_its(entity: Entity) -> bool:
            qualifier = entity.qualifier
            if qualifier.last != owner.short:
                return False
            meant = self.named_type(qualifier, Scope(entity.file, entity.around))
            return meant is not None and meant.name == owner.name

        self.lookup.widen("::".join([*owner.name.split("::")[-2:], name]))
        return list(filter(is_its, self.lookup.outside(name)))
