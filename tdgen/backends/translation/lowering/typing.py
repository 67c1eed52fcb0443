"""Working out the C++ type that a name stands for, and the members of a class."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import cast

from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.lookup import Lookup
from tdgen.backends.translation.lowering.values import Blocked, CppType, Found, Scope
from tdgen.cpp import numbers
from tdgen.cpp.source import nodes
from tdgen.cpp.source.declarations import (
    LIBRARY,
    Alias,
    Class,
    Entity,
    Enum,
    File,
    Function,
)
from tdgen.cpp.source.nodes import NOTHING, Node

_BUILTIN = {
    **{name: values.integer_type(type_) for name, type_ in numbers.INTEGERS.items()},
    **{
        type_.name: type_
        for type_ in (values.RESULT, values.PARSE_RESULT, values.DOUBLE)
    },
    **{kind: CppType(kind) for kind in ("void", "bool", "char", "auto")},
    "float": CppType("float", "float"),
    "nullptr_t": values.NULL,
    "Anything": values.ANY,
}
_FUNCTIONS = ("function", "function_ref", "unique_function")
_MODEL = Scope(File("", "model"), (LIBRARY,))
_MAX_DEPTH = 40
# A member of a base class is hidden by any of the derived class that fits.
_HIDDEN = 1000


class Typing:
    def __init__(self, lookup: Lookup) -> None:
        self.lookup = lookup
        self._depth = 0
        self._bases: dict[CppType, dict[CppType, int]] = {}
        self._members: dict[tuple[CppType, str], list[Found]] = {}
        self._insides: dict[CppType, Scope] = {}
        self._models: dict[str, CppType] = {}
        # For a function's own class, the names of types in that function.
        self.local_names: dict[Entity, Mapping[str, CppType]] = {}
        # For code that may be given any of the project's types.
        self.anywhere = File("", "ods")
        self.string = self.model("StringRef")

    def type_of_expression(self, node: Node, scope: Scope) -> CppType:
        raise NotImplementedError

    def constant_of(self, node: Node, scope: Scope) -> int | None:
        raise NotImplementedError

    def model(self, name: str, *args: CppType) -> CppType:
        """A class of the model."""
        if name not in self._models:
            self._models[name] = self.resolve(nodes.name(*name.split("::")), _MODEL)
        return replace(self._models[name], args=args) if args else self._models[name]

    def resolve(self, node: Node, scope: Scope) -> CppType:
        if node.kind == "name":
            return self.named_type(node, scope) or CppType("unknown", node.last)
        if node.kind == "decltype":
            return self.type_of_expression(node.children[0], scope).plain
        if node.kind == "signature":
            return CppType("function", "", self.arguments(node.children, scope))
        if node.kind not in ("const", "reference", "pointer", "array", "expand"):
            return values.VOID if node is NOTHING else CppType("unknown", node.kind)
        inner = self.resolve(node.children[0], scope)
        if node.kind in ("pointer", "array") and inner.kind == "char":
            return replace(self.string, is_array=node.kind == "array")
        match node.kind:
            case "const":
                return replace(inner, is_const=True)
            case "reference" if node.text == "&" or inner.kind == "auto":
                return replace(inner, is_reference=True)
            case "array":
                return self.model("SmallVector", inner.plain)
            case "pointer" if inner.is_pointer or not self.has_identity(inner):
                return CppType("box", "", (inner.plain,))
            case "pointer":
                return replace(inner.plain, is_pointer=True)
        return inner

    def has_identity(self, type_: CppType) -> bool:
        """Whether a change to it is seen through every name that Python has for it."""
        if type_.kind in ("unknown", "auto", "void"):
            return True
        if type_.kind != "class":
            return False
        return self.is_struct(type_) or self.derives(type_, "Object")

    def is_struct(self, type_: CppType) -> bool:
        """Whether it becomes a Python class of its own."""
        is_class = type_.kind == "class"
        return is_class and not any(self.derives(type_, n) for n in ("Object", "Plain"))

    def is_out(self, type_: CppType) -> bool:
        """Whether a parameter's new value must be handed back."""
        is_changeable = type_.is_reference and not type_.is_const
        is_inert = type_.kind in ("function", "callable")
        return (
            is_changeable
            and not is_inert
            and (type_.is_pointer or not self.has_identity(type_))
        )

    def arguments(self, listed: Sequence[Node], scope: Scope) -> tuple[CppType, ...]:
        found: list[CppType] = []
        for node in listed:
            if node.kind == "expand":
                found += (
                    self.argument(node.children[0], s)
                    for s in self.expansions(node, scope)
                )
            else:
                found.append(self.argument(node, scope))
        return tuple(found)

    def expansions(self, node: Node, scope: Scope) -> Iterator[Scope]:
        """A scope for each element of the packs of types that `node` mentions."""
        words = {part.text for part in node.walk()}
        packs = {
            n: t for n, t in scope.bindings.items() if t.kind == "pack" and n in words
        }
        for row in (
            zip(*(pack.args for pack in packs.values()), strict=False)
            if packs
            else [()]
        ):
            yield scope._replace(
                bindings={**scope.bindings, **dict(zip(packs, row, strict=True))}
            )

    def argument(self, node: Node, scope: Scope) -> CppType:
        """A template's argument, which is a type or a constant."""
        type_ = self.resolve(node, scope)
        is_case = type_.kind == "enum" and node.last in type_.entity.cases
        if (type_.kind == "unknown" or is_case and node.last != type_.short) and (
            value := self.constant_of(node, scope)
        ) is not None:
            case = (type_, node.last) if is_case else None
            return CppType("constant", str(value), entity=case)
        return type_

    def named_type(self, name: Node, scope: Scope) -> CppType | None:
        first, last = name.children[0], name.children[-1]
        if len(name.children) == 1 and first.text in scope.bindings:
            bound = scope.bindings[first.text]
            return (
                replace(bound, args=self.arguments(first.children, scope))
                if first.children
                else bound
            )
        is_ours = len(name.children) == 1 or first.text in (
            LIBRARY,
            "llvm",
            "std",
            "ods",
        )
        if is_ours and last.text in _BUILTIN:
            return _BUILTIN[last.text]
        if is_ours and last.text in _FUNCTIONS and last.children:
            return self.resolve(last.children[0], scope)
        if (
            is_ours
            and last.text in ("nth", "tuple_element_t", "enable_if_t", "void_t")
            and last.children
        ):
            return _chosen(last.text, self.arguments(last.children, scope))
        # Without template arguments or parameters, only its surroundings decide.
        is_plain = not (
            scope.bindings.keys() & (first.text,)
            or any(p.children for p in name.children)
        )
        key = name, scope.file, scope.namespace, scope.owner
        if is_plain and (known := self.lookup.answers(last.text).get(key)):
            return cast(CppType, known)
        self._depth += 1
        try:
            if self._depth > _MAX_DEPTH:
                raise Blocked("types that are nested too deep")
            found = self.find(name, scope)
            type_ = self._chosen_type(found, last, scope) if found else None
            if is_plain and type_ and type_.kind != "unknown":
                self.lookup.answers(last.text)[key] = type_
            return type_
        finally:
            self._depth -= 1

    def _chosen_type(
        self, found: list[Found], part: Node, scope: Scope
    ) -> CppType | None:
        types = [f for f in found if isinstance(f.entity, Class | Enum | Alias)]
        general = next((f for f in types if not f.entity.special), None)
        # A template may be only announced, and have nothing but specializations.
        general = general or next(iter(types), None)
        if (
            general is None
            or found[0] not in types
            and found[0].entity.around != general.entity.around
        ):
            return None
        entity, owner = general.entity, general.owner
        if scope.owner and entity is scope.owner.entity and part.kind == "part":
            return scope.owner
        args = self.arguments(part.children, scope)
        inner = self.scope_of(entity, owner)
        if isinstance(entity, Alias):
            if entity.templates:
                inner = inner._replace(bindings=self.bound(entity, args, inner))
            return None if entity.is_namespace else self.resolve(entity.target, inner)
        if entity.file.origin == "model" and not any(
            p.is_pack for p in entity.templates
        ):
            args = args[: len(entity.templates)]
        if entity.name == "SmallVector" and args == (values.CHAR,):
            return self.string
        for special in (f.entity for f in types if f.entity.special):
            where = self.scope_of(special, owner)
            bound = self.bound(entity, args, inner)
            every = (
                *args,
                *(
                    bound[p.name]
                    for p in entity.templates[len(args) :]
                    if not p.is_pack
                ),
            )
            # The model leaves out the parameters that only choose among specializations.
            whole = (
                every
                if entity.file.origin != "model"
                else args[:1] * len(special.special)
            )
            if (deduced := self._specialized(special, whole, where)) is not None:
                name = f"{_unique_name(special)}<{', '.join(map(str, args))}>"
                return CppType("class", name, deduced, owner, special)
        if isinstance(entity, Enum):
            return self.enum_type(entity, owner)
        if entity.special:
            return None
        return CppType("class", _unique_name(entity), args, owner, entity)

    def _specialized(
        self, special: Entity, args: Sequence[CppType], scope: Scope
    ) -> tuple[CppType, ...] | None:
        """The specialization's own arguments, if it is one for `args`."""
        open_ = {p.name: CppType("parameter", p.name) for p in special.templates}
        scope = scope._replace(bindings={**scope.bindings, **open_})
        known: dict[str, tuple[CppType, ...]] = {}

        def fits(pattern: CppType, actual: CppType) -> bool:
            if pattern.kind == "parameter":
                return known.setdefault(pattern.name, (actual,)) == (actual,)
            is_alike = (pattern.kind, pattern.name, len(pattern.args)) == (
                actual.kind,
                actual.name,
                len(actual.args),
            )
            return is_alike and all(map(fits, pattern.args, actual.args))

        rest = list(args)
        for node in special.special:
            if node.kind == "expand":
                known[nodes.bare(node).last], rest = tuple(rest), []
                continue
            # What is deduced so far may decide whether this one is well formed.
            so_far = {name: types[0] for name, types in known.items() if types}
            inner = scope._replace(bindings={**scope.bindings, **so_far})
            if not rest or not fits(self.argument(node, inner), rest.pop(0)):
                return None
        is_whole = not rest and known.keys() == open_.keys()
        return tuple(t for name in open_ for t in known[name]) if is_whole else None

    def enum_type(self, enum: Enum, owner: CppType | None) -> CppType:
        if enum in self.local_names:
            return self.local_names[enum][enum.name]
        return CppType("enum", _unique_name(enum), (), owner, enum)

    def bound(
        self, entity: Entity, args: Sequence[CppType], scope: Scope
    ) -> dict[str, CppType]:
        """The scope's bindings, and the entity's template parameters."""
        bindings = dict(scope.bindings)
        for index, parameter in enumerate(entity.templates):
            if parameter.is_pack:
                bindings[parameter.name] = CppType("pack", "", tuple(args[index:]))
            elif index < len(args):
                bindings[parameter.name] = args[index]
            else:
                bindings[parameter.name] = self.argument(
                    parameter.default, scope._replace(bindings=bindings)
                )
        return bindings

    def scope_of(self, entity: Entity, owner: CppType | None) -> Scope:
        """Where the names in the entity's declaration are looked up."""
        if owner is None:
            return Scope(entity.file, entity.around)
        inner = self.inside(owner)
        # A definition outside its class may call the class's parameters otherwise.
        given = (
            entity.qualifier.children[-1].children if entity.qualifier.children else ()
        )
        renamed = dict(zip((node.last for node in given), owner.args, strict=False))
        return inner._replace(file=entity.file, bindings={**inner.bindings, **renamed})

    def inside(self, type_: CppType) -> Scope:
        # Equal arguments may differ in being pointers or references.
        if type_.args or type_.outer:
            return self._inside(type_)
        if (scope := self._insides.get(type_)) is None:
            scope = self._insides[type_] = self._inside(
                replace(type_.plain, is_pointer=False)
            )
        return scope

    def _inside(self, type_: CppType) -> Scope:
        entity: Entity = type_.entity
        around = self.scope_of(entity, type_.outer)
        bindings: Mapping[str, CppType] = around.bindings
        if entity.templates:
            bindings = self.bound(entity, type_.args, around)
        bindings = self.local_names.get(entity, bindings)
        return Scope(entity.file, around.namespace, type_.plain, bindings)

    def find(
        self, name: Node, scope: Scope, also: Sequence[nodes.Path] = ()
    ) -> list[Found]:
        """All that a name may mean, the nearest first."""
        *qualifiers, last = name.children
        found: list[Found] = []
        if not qualifiers:
            owner = None if name.text else scope.owner
            while owner:
                found += (
                    f for f in self.members(owner, last.text) if not is_constructor(f)
                )
                owner = owner.outer
        elif qualifiers[0].kind == "decltype":
            return self.members(self.resolve(qualifiers[0], scope), last.text)
        else:
            owner = self.named_type(name._replace(children=tuple(qualifiers)), scope)
            # `vector::` is a namespace too, which takes no arguments.
            is_bare = qualifiers[-1].kind == "part" and qualifiers[-1].text == "vector"
            if owner and owner.kind != "unknown" and not is_bare:
                return self.members(owner, last.text)
        far = len(found) and found[-1].distance + _HIDDEN
        for each in self.lookup.declared(name.path, scope, also):
            entity = each.entity
            if isinstance(entity, Alias) and entity.is_using:
                # A `using` declaration brings in all that has the name.
                brought = self.lookup.declared(
                    entity.target.path, self.scope_of(entity, None)
                )
                found += (
                    f._replace(distance=far + each.distance)
                    for f in brought
                    if not _is_using(f.entity)
                )
            else:
                found.append(each._replace(distance=far + each.distance))
        is_open = qualifiers and qualifiers[-1].text not in scope.bindings
        return found or (self.lookup.of_other_project(name.path) if is_open else [])

    def bases(self, type_: CppType) -> dict[CppType, int]:
        """The class and all that it derives from, nearest first, with how far each is."""
        if type_.kind != "class":
            return {}
        if (found := self._bases.get(type_)) is None:
            found = self._bases[type_] = {type_.plain: 0}
            scope = self.inside(type_)._replace(owner=type_.outer)
            for base in self.arguments(type_.entity.bases, scope):
                for inherited, steps in self.bases(base).items():
                    found[inherited] = max(found.get(inherited, 0), steps + 1)
            found = self._bases[type_] = dict(
                sorted(found.items(), key=lambda pair: pair[1])
            )
        return found

    def base(self, type_: CppType, name: str) -> CppType | None:
        """The class of the model with this name that the type is or derives from."""
        wanted = f"{LIBRARY}::{name}"
        for base in self.bases(type_):
            if base.name == wanted:
                return base
        return None

    def derives(self, type_: CppType, name: str) -> bool:
        return self.base(type_, name) is not None

    def members(self, type_: CppType, name: str) -> list[Found]:
        if type_.kind == "enum":
            return [Found(type_.entity, type_.outer)] * (name in type_.entity.cases)
        key = type_, name
        if key not in self._members:
            found: list[Found] = []
            step: float = _HIDDEN
            for base, steps in self.bases(type_).items():
                declared = base.entity.named(name)
                own = [e for e in declared if not _is_using(e)]
                if base.entity.file.origin == "ods" and not found:
                    own += self._undeclared(base, name, own)
                found += (
                    Found(
                        e,
                        None if getattr(e, "is_friend", False) else base,
                        steps * step,
                    )
                    for e in own
                )
                if any(map(_is_using, declared)):
                    found = [
                        f._replace(distance=f.distance / _HIDDEN**2) for f in found
                    ]
                    step = 1 / _HIDDEN
            self._members[key] = found
        return self._members[key]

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


def _is_using(entity: Entity) -> bool:
    """`using Base::name`, after which nothing of that name is hidden."""
    return isinstance(entity, Alias) and entity.is_using


def _unique_name(entity: Entity) -> str:
    return "::".join([entity.place] * entity.file.is_private + [*entity.path])


def _chosen(name: str, args: Sequence[CppType]) -> CppType:
    """`nth<N, Types...>` is the model's way into a pack or a function's type."""
    first, *rest = args
    if name == "void_t":
        return (
            CppType("disabled")
            if any(a.kind == "unknown" for a in args)
            else values.VOID
        )
    if name == "enable_if_t":
        return CppType("disabled") if first.name == "0" else (*rest, values.VOID)[0]
    listed = rest[0].args if rest and rest[0].kind == "function" else rest
    if name == "tuple_element_t":
        listed = rest[0].args
    is_known = first.kind == "constant" and int(first.name) < len(listed)
    return listed[int(first.name)] if is_known else CppType("unknown", "nth")


def is_constructor(found: Found) -> bool:
    entity, owner = found.entity, found.owner
    return (
        isinstance(entity, Function)
        and owner is not None
        and entity.name == owner.short
    )
