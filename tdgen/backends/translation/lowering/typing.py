"""Working out the C++ type that a name stands for."""

import re
from collections.abc import Iterator, Sequence

from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.classes import HIDDEN, Classes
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
    "float": values.FLOAT,
    "nullptr_t": values.NULL,
    "Anything": values.ANY,
}
_FUNCTIONS = ("function", "function_ref", "unique_function")
_MAX_DEPTH = 40
_TABLE = re.compile(r"(unordered_)?(set|map)|(Small)?Dense(Set|Map)")
_OURS = (LIBRARY, "llvm", "std", "ods")
_CHOOSERS = ("nth", "tuple_element_t", "enable_if_t", "void_t")


class Typing(Classes):
    def __init__(self, lookup: Lookup) -> None:
        super().__init__(lookup)
        self._depth = 0
        # How often an answer was one that may differ the next time.
        self.doubts = 0
        self._in_model = Scope(File("", "model"), (LIBRARY,))
        self._plain_classes: dict[Entity, CppType] = {}
        self._models: dict[str, CppType] = {}
        # For code that may be given any of the project's types.
        self.anywhere = File("", "ods")
        self._at_top = Scope(self.anywhere, ())
        self.string = self.model("StringRef")

    def type_of_expression(self, node: Node, scope: Scope) -> CppType:
        raise NotImplementedError

    def constant_of(self, node: Node, scope: Scope) -> int | None:
        raise NotImplementedError

    def model(self, name: str, *args: CppType) -> CppType:
        """A class of the model."""
        if name not in self._models:
            self._models[name] = self.resolve(
                nodes.name(*name.split("::")), self._in_model
            )
        return self._models[name].of(args) if args else self._models[name]

    def resolve(self, node: Node, scope: Scope) -> CppType:
        if (type_ := scope.types.get(node)) is None:
            doubts, type_ = self.doubts, self._resolved(node, scope)
            if type_.kind == "unknown" or node.kind == "decltype":
                self.doubts += 1
            elif doubts == self.doubts:
                scope.types[node] = type_
        return type_

    def _resolved(self, node: Node, scope: Scope) -> CppType:
        if node.kind == "name":
            # Such names make up most of a record's class, and mean the same in each.
            is_shared = node.text and scope.file.origin == "ods" and scope.namespace
            if is_shared and not any(part.children for part in node.children):
                doubts, type_ = self.doubts, self.resolve(node, self._at_top)
                if type_.kind != "unknown":
                    return type_
                self.doubts = doubts
            return self.named_type(node, scope) or CppType("unknown", node.last)
        if node.kind == "decltype":
            return self.type_of_expression(node.children[0], scope).plain
        if node.kind == "signature":
            return CppType("function", "", self.arguments(node.children, scope))
        if node.kind not in ("const", "reference", "pointer", "array", "expand"):
            return values.VOID if node is NOTHING else CppType("unknown", node.kind)
        inner = self.resolve(node.children[0], scope)
        if node.kind in ("pointer", "array") and inner.kind == "char":
            return self.string.marked(is_array=node.kind == "array")
        match node.kind:
            case "const":
                return inner.marked(is_const=True)
            case "reference" if node.text == "&" or inner.kind == "auto":
                return inner.marked(is_reference=True)
            case "array":
                return self.model("SmallVector", inner.plain)
            case "pointer" if inner.is_pointer or not self.has_identity(inner):
                return CppType("box", "", (inner.plain,))
            case "pointer":
                return inner.pointed
        return inner

    def is_out(self, type_: CppType) -> bool:
        """Whether a parameter's new value must be handed back."""
        is_changeable = type_.is_reference and not type_.is_const
        is_inert = type_.kind in ("function", "callable")
        return (
            is_changeable
            and not is_inert
            and (type_.is_pointer or not self.has_identity(type_))
        )

    def types(self, listed: Sequence[Node], scope: Scope) -> tuple[CppType, ...]:
        """Those of parameters or base classes, with a pack spelled out."""
        found: list[CppType] = []
        for node in listed:
            if node.kind == "expand":
                found += self.arguments([node], scope)
            else:
                found.append(self.resolve(node, scope))
        return tuple(found)

    def arguments(self, listed: Sequence[Node], scope: Scope) -> tuple[CppType, ...]:
        if not listed:
            return ()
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
            yield scope.binding(dict(zip(packs, row, strict=True)))

    def argument(self, node: Node, scope: Scope) -> CppType:
        """A template's argument, which is a type or a constant."""
        if node.kind == "number" and node.text.isdigit() and node.text[0] != "0":
            return CppType("constant", node.text)
        doubts, type_ = self.doubts, self.resolve(node, scope)
        is_case = type_.kind == "enum" and node.last in type_.entity.cases
        if (type_.kind == "unknown" or is_case and node.last != type_.short) and (
            value := self.constant_of(node, scope)
        ) is not None:
            # Only in the model can it be no variable of the function at hand.
            self.doubts = doubts if scope.file.origin == "model" else self.doubts + 1
            case = (type_, node.last) if is_case else None
            return CppType("constant", str(value), entity=case)
        return type_

    def named_type(self, name: Node, scope: Scope) -> CppType | None:
        first, last = name.children[0], name.children[-1]
        if len(name.children) == 1 and first.text in scope.bindings:
            bound = scope.bindings[first.text]
            return (
                bound.of(self.arguments(first.children, scope))
                if first.children
                else bound
            )
        if len(name.children) == 1 or first.text in _OURS:
            if last.text in _BUILTIN:
                return _BUILTIN[last.text]
            if last.children and last.text in _FUNCTIONS:
                return self.resolve(last.children[0], scope)
            if last.children and last.text in _CHOOSERS:
                return _chosen(last.text, self.arguments(last.children, scope))
        self._depth += 1
        try:
            if self._depth > _MAX_DEPTH:
                raise Blocked("types that are nested too deep")
            found = self.find(name, scope)
            return self._chosen_type(found, last, scope) if found else None
        finally:
            self._depth -= 1

    def _chosen_type(
        self, found: Sequence[Found], part: Node, scope: Scope
    ) -> CppType | None:
        if len(found) == 1 and (plain := self._plain_classes.get(found[0].entity)):
            return plain
        types = [f for f in found if isinstance(f.entity, (Class, Enum, Alias))]
        if not types:
            return None
        # A template may be only announced, and have nothing but specializations.
        general = ([f for f in types if not f.entity.special] or types)[0]
        if found[0] is not types[0] and found[0].entity.around != general.entity.around:
            return None
        entity, owner = general.entity, general.owner
        if scope.owner and entity is scope.owner.entity and part.kind == "part":
            return scope.owner
        args = self.arguments(part.children, scope)
        if entity.file.origin == "model" and _has_own_order(entity, args):
            if entity.name == "set":
                return self.model("ods::sorted_set", *args[:2])
            return CppType("unknown", f"{entity.name} with a comparison of its own")
        inner = self.scope_of(entity, owner)
        if isinstance(entity, Alias):
            if entity.templates:
                inner = inner.binding(self.bound(entity, args, inner))
            return None if entity.is_namespace else self.resolve(entity.target, inner)
        if entity.file.origin == "model" and not any(
            p.is_pack for p in entity.templates
        ):
            args = args[: len(entity.templates)]
        if entity.name == "SmallVector" and args == (values.CHAR,):
            return self.string
        specials = [f.entity for f in types if f.entity.special]
        bound = self.bound(entity, args, inner) if specials else {}
        rest = entity.templates[len(args) :] if specials else ()
        every = (*args, *(bound[p.name] for p in rest if not p.is_pack))
        for special in specials:
            # The model leaves out the parameters that only choose among specializations.
            is_model = entity.file.origin == "model"
            whole = args[:1] * len(special.special) if is_model else every
            where = self.scope_of(special, owner)
            if (deduced := self._specialized(special, whole, where)) is not None:
                name = (
                    f"{_unique_name(special)}<{', '.join(t.as_argument for t in args)}>"
                )
                return CppType("class", name, deduced, owner, special)
        if isinstance(entity, Enum):
            return self.enum_type(entity, owner)
        if entity.special:
            return None
        type_ = CppType("class", _unique_name(entity), args, owner, entity)
        if not (args or owner or entity.templates):
            self._plain_classes[entity] = type_
        return type_

    def _specialized(
        self, special: Entity, args: Sequence[CppType], scope: Scope
    ) -> tuple[CppType, ...] | None:
        """The specialization's own arguments, if it is one for `args`."""
        if not special.templates:
            wanted, given = (
                [(type_.as_argument, type_.is_const) for type_ in listed]
                for listed in (self.arguments(special.special, scope), args)
            )
            return () if wanted == given else None
        open_ = {p.name: CppType("parameter", p.name) for p in special.templates}
        scope = scope.binding(open_)
        known: dict[str, tuple[CppType, ...]] = {}

        def fits(pattern: CppType, actual: CppType) -> bool:
            if pattern.kind == "parameter":
                return known.setdefault(pattern.name, (actual,)) == (actual,)
            if pattern.kind == "box" and actual.is_pointer:
                return fits(pattern.args[0], actual.marked(is_pointer=False))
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
            inner = scope.binding(so_far)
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
                    parameter.default, scope.binding(bindings)
                )
        return bindings

    def find(
        self, name: Node, scope: Scope, also: Sequence[nodes.Path] = ()
    ) -> Sequence[Found]:
        """All that a name may mean, the nearest first."""
        *qualifiers, last = name.children
        found: list[Found] = []
        path = name.path
        if not qualifiers:
            owner = None if name.text else scope.owner
            while owner:
                if members := self.members(owner, last.text):
                    found += [f for f in members if not is_constructor(f)]
                owner = owner.outer
        elif qualifiers[0].kind == "decltype":
            return self.members(self.resolve(qualifiers[0], scope), last.text)
        elif not self.lookup.is_library_namespace(path[:-1]):
            owner = self.named_type(Node("name", name.text, (*qualifiers,)), scope)
            # `vector::` is a namespace too, which takes no arguments.
            is_bare = qualifiers[-1].kind == "part" and qualifiers[-1].text == "vector"
            if owner and owner.kind != "unknown" and not is_bare:
                return self.members(owner, last.text)
        declared = self.lookup.declared(path, scope, also)
        if found:
            far = found[-1].distance + HIDDEN
            return found + [Found(f.entity, None, far + f.distance) for f in declared]
        if declared or not qualifiers or qualifiers[-1].text in scope.bindings:
            return declared
        return self.lookup.of_other_project(path)


def _has_own_order(template: Entity, args: Sequence[CppType]) -> bool:
    """The model's sets and maps compare their keys in the usual way."""
    more = args[len(template.templates) :] if _TABLE.fullmatch(template.name) else ()
    return not all(map(_is_usual_order, more))


def _is_usual_order(type_: CppType) -> bool:
    match type_.entity.named("isEqual") if type_.kind == "class" else ():
        case [Function(body=Node("block", _, [Node("return", _, [test])]))]:
            return test.text == "==" and all(side.path for side in test.children)
    return type_.kind == "constant" or type_.short in ("less", "DenseMapInfo", "hash")


def _unique_name(entity: Entity) -> str:
    name = "::".join(entity.path)
    return f"{entity.place}::{name}" if entity.file.is_private else name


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
