"""What a C++ file declares. A function's body is read only when it is asked for."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from tdgen.cpp.source import tree
from tdgen.cpp.source.macros import Macro, defined, expanded
from tdgen.cpp.source.nodes import NOTHING, Node, Path, name
from tdgen.cpp.source.skipping import read_body, without_bodies
from tdgen.cpp.source.tree import Raw, parts, text_of

# The namespaces of MLIR, LLVM and the standard library are one to us.
LIBRARY = "mlir"
_LIBRARIES = ("llvm", "std")
_SPECIFIERS = {"storage_class_specifier", "explicit_function_specifier", "virtual"}


def canonical(path: Path) -> Path:
    return (LIBRARY, *path[1:]) if path[:1] and path[0] in _LIBRARIES else path


@dataclass(eq=False)
class File:
    """`origin` is "model" for our own headers, "ods" for a record's class, or "project"."""

    path: str
    origin: str = "project"
    # A record's class has the record's line throughout.
    line: int = 0
    includes: list[str] = field(default_factory=list)
    entities: list["Entity"] = field(default_factory=list)
    # Each `using namespace`, with the namespace in which it stands.
    directives: list[tuple[Path, Path]] = field(default_factory=list)
    macros: dict[bytes, Macro] = field(default_factory=dict)
    # Those that were set aside before it was parsed.
    bodies: list[bytes] = field(default_factory=list)

    @cached_property
    def is_private(self) -> bool:
        """Whether no other file can see what it declares."""
        return self.path.endswith((".cpp", ".cc", ".cxx"))

    def place(self, line: int) -> str:
        return f"{self.path}:{self.line or line}"


class TemplateParameter(NamedTuple):
    name: str
    default: Node = NOTHING
    is_pack: bool = False
    # Of one that is a constant.
    type: Node = NOTHING


@dataclass(eq=False)
class Entity:
    name: str
    file: File
    # The namespaces and classes around it.
    around: Path
    line: int
    templates: tuple[TemplateParameter, ...] = ()
    # The qualifier of a definition that stands outside its class or namespace.
    qualifier: Node = NOTHING
    # The template arguments for which it is a specialization.
    special: tuple[Node, ...] = ()
    is_static: bool = False

    @property
    def path(self) -> Path:
        return (*self.around, self.name)

    @property
    def place(self) -> str:
        return self.file.place(self.line)


@dataclass(eq=False)
class Body:
    """Functions that are written alike share one."""

    raw: Raw | None = None
    set_aside: list[bytes] = field(default_factory=list)

    @cached_property
    def node(self) -> Node:
        return read_body(self.raw, self.set_aside)


@dataclass(eq=False)
class Function(Entity):
    """A constructor has the name of its class, and a conversion is called `operator`."""

    returns: Node = NOTHING
    parameters: tuple[Node, ...] = ()
    raw: Raw | None = None
    is_explicit: bool = False
    is_virtual: bool = False
    # What follows its parameters, such as `const` or `&&`.
    qualifiers: tuple[str, ...] = ()
    # It is declared in a class, but belongs to the namespace around that.
    is_friend: bool = False
    # The Python that a function of the model stands for.
    meaning: str | None = None
    code: Body = Body()

    @property
    def body(self) -> Node:
        return self.code.node

    @cached_property
    def types(self) -> tuple[Node, ...]:
        """Those of its parameters."""
        return tuple([parameter.children[0] for parameter in self.parameters])

    @cached_property
    def counts(self) -> range:
        """How many arguments it takes."""
        needed = sum([p.children[1] is NOTHING for p in self.parameters])
        if self.types and self.types[-1].kind == "expand":
            return range(needed - 1, sys.maxsize)
        return range(needed, len(self.parameters) + 1)

    @property
    def initializers(self) -> list[tuple[Node, Node]]:
        lists = (p for p in parts(self.raw) if p.type == "field_initializer_list")
        pairs = (parts(item) for listed in lists for item in parts(listed))
        return [(tree.name_of(pair[0]), tree.expression(pair[-1])) for pair in pairs]


@dataclass(eq=False)
class Variable(Entity):
    type: Node = NOTHING
    # The width of a bit field.
    bits: Node = NOTHING
    raw: Raw | None = None

    @property
    def value(self) -> Node:
        return tree.expression(self.raw)


@dataclass(eq=False)
class Alias(Entity):
    """Another name for a type, a function or a namespace."""

    target: Node = NOTHING
    is_namespace: bool = False
    # `using other::name`, which brings in all that has the name.
    is_using: bool = False


@dataclass(eq=False)
class Enum(Entity):
    cases: dict[str, Node] = field(default_factory=dict)
    base: Node = NOTHING
    is_scoped: bool = False


@dataclass(eq=False)
class Case(Entity):
    """A case of an enum that is not scoped."""

    enum: Enum | None = None


class Member(NamedTuple):
    """One that is read only if it is used."""

    name: str
    code: str
    # With a meaning, the code is a declaration under any name.
    meaning: str = ""


@dataclass(eq=False)
class Class(Entity):
    bases: tuple[Node, ...] = ()
    raw: Raw | None = None
    meanings: Sequence[str] = ()
    # More members, by name, which only `named` gives.
    unread: Mapping[str, Sequence[Member]] = field(default_factory=dict)
    _read: dict[str, list[Entity]] = field(default_factory=dict, init=False)

    def named(self, name: str) -> Sequence[Entity]:
        if name not in self.unread:
            return self.members.get(name, ())
        if name not in self._read:
            found = self._read[name] = []
            for _, code, meaning in self.unread[name]:
                for entity in map(replace, read_members(code)):
                    entity.name, entity.file, entity.around = name, self.file, self.path
                    if meaning and isinstance(entity, Function):
                        entity.meaning = meaning
                    found.append(entity)
            found += self.members.get(name, ())
        return self._read[name]

    @cached_property
    def members(self) -> dict[str, list[Entity]]:
        found: dict[str, list[Entity]] = {}
        for entity in _Reader(self.file, self.meanings).read(
            parts(self.raw), self.path
        ):
            found.setdefault(entity.name, []).append(entity)
        return found

    @property
    def fields(self) -> list[Variable]:
        every = (entity for found in self.members.values() for entity in found)
        return [e for e in every if isinstance(e, Variable) and not e.is_static]


def read_file(
    file: File, code: bytes, meanings: Sequence[str] = (), around: Path = ()
) -> File:
    """In the model, a body that holds only a number stands for one of `meanings`."""
    file.macros = defined(code)
    code = expanded(code, file.macros)
    # One with a line of its own is only a piece of another.
    if file.is_private and not file.line:
        code, file.bodies = without_bodies(code)
    file.entities += _Reader(file, meanings).read(parts(tree.parse(code)), around)
    return file


@lru_cache(maxsize=4096)
def read_members(code: str) -> tuple[Entity, ...]:
    """What the code declares inside a class. They are shared, so place copies of them."""
    text = f"struct S {{ {code}\n}};".encode(errors="replace")
    holder = next(iter(read_file(File(""), text).entities), None)
    found = holder.members.values() if isinstance(holder, Class) else ()
    return tuple(entity for group in found for entity in group)


def _template_parameters(listed: Raw | None) -> Iterator[TemplateParameter]:
    for raw in parts(listed):
        field_of, type_ = raw.child_by_field_name, NOTHING
        raw = parts(raw)[-1] if raw.type.startswith("template_template") else raw
        if "type_parameter" in raw.type:
            first = next(iter(parts(raw)), None)
            named = field_of("name") if field_of("default_type") else first
            default = tree.type_of(field_of("default_type"))
        else:
            named = tree.declarator(NOTHING, field_of("declarator")).name
            default = tree.expression(field_of("default_value"))
            type_ = tree.type_of(field_of("type"))
        yield TemplateParameter(
            text_of(named) or f"unnamed{raw.start_byte}",
            default,
            raw.type.startswith("variadic"),
            type_,
        )


class _Reader:
    def __init__(self, file: File, meanings: Sequence[str]) -> None:
        self._file = file
        self._meanings = meanings

    def read(
        self,
        items: Iterable[Raw],
        around: Path,
        templates: tuple[TemplateParameter, ...] = (),
    ) -> Iterator[Entity]:
        for raw in items:
            for entity in self._declared(raw, around):
                entity.templates = entity.templates or templates
                yield entity

    def _declared(self, raw: Raw, around: Path) -> Iterator[Entity]:
        field_of, file, line = (
            raw.child_by_field_name,
            self._file,
            raw.start_point.row + 1,
        )
        match raw.type:
            case "namespace_definition":
                inner = tuple(text_of(field_of("name")).replace("::", " ").split())
                is_inline = raw.children[0].type == "inline"
                inside = around if is_inline else canonical(around + inner)
                yield from self.read(parts(field_of("body")), inside)
            case "ERROR":
                yield from self.read(parts(raw), around)
            case "friend_declaration":
                for friend in self.read(parts(raw), around[:-1]):
                    if isinstance(friend, Function):
                        friend.is_friend = True
                        yield friend
            case "preproc_include":
                file.includes.append(text_of(field_of("path"))[1:-1])
            case "preproc_def" if value := text_of(field_of("value")).strip():
                code = f"auto x = {value}\n;".encode()
                for declared in (
                    read_file(File(""), code).entities[:1]
                    if value[0] in '0123456789"'
                    else ()
                ):
                    # As a variable, `2 + 3` would have brackets around it.
                    if isinstance(declared, Variable) and not declared.value.children:
                        yield Variable(
                            text_of(field_of("name")),
                            file,
                            (),
                            line,
                            type=name("auto"),
                            raw=declared.raw,
                        )
            case "template_declaration":
                listed = tuple(_template_parameters(field_of("parameters")))
                yield from self.read(parts(raw)[1:], around, listed)
            case "using_declaration":
                target = tree.name_of(parts(raw)[0])
                if raw.children[1].type == "namespace":
                    file.directives.append((around, target.path))
                else:
                    yield Alias(
                        target.last, file, around, line, target=target, is_using=True
                    )
            case "namespace_alias_definition" | "alias_declaration":
                is_namespace = raw.type.startswith("namespace")
                target = tree.type_of(parts(raw)[-1])
                yield Alias(
                    text_of(field_of("name")),
                    file,
                    around,
                    line,
                    target=target,
                    is_namespace=is_namespace,
                )
            case "class_specifier" | "struct_specifier" if field_of(
                "body"
            ) and field_of("name"):
                clauses = (p for p in parts(raw) if p.type == "base_class_clause")
                bases = (
                    b for c in clauses for b in parts(c) if b.type != "access_specifier"
                )
                made = Class(
                    "",
                    file,
                    around,
                    line,
                    bases=tuple(map(tree.type_of, bases)),
                    raw=field_of("body"),
                    meanings=self._meanings,
                )
                self._name(made, field_of("name"))
                if (
                    made.qualifier.path
                    and around[-len(made.qualifier.path) :] != made.qualifier.path
                ):
                    yield_in = canonical(made.qualifier.path)
                    made.around = (
                        yield_in
                        if yield_in[0] in (LIBRARY, *around[:1])
                        else around + yield_in
                    )
                made.qualifier = NOTHING
                yield made
            case "union_specifier" if not field_of("name"):
                yield from self.read(parts(field_of("body")), around)
            case "enum_specifier" if field_of("body"):
                yield from self._enum(raw, around)
            case (
                "function_definition"
                | "declaration"
                | "field_declaration"
                | "type_definition"
            ):
                yield from self.read(filter(None, [field_of("type")]), around)
                yield from self._declarators(raw, around)

    def _enum(self, raw: Raw, around: Path) -> Iterator[Entity]:
        field_of, line = raw.child_by_field_name, raw.start_point.row + 1
        cases = {
            text_of(case.child_by_field_name("name")): tree.expression(
                case.child_by_field_name("value")
            )
            for case in parts(field_of("body"))
        }
        named = text_of(field_of("name")) or f"Enum{line}"
        enum = Enum(
            named,
            self._file,
            around,
            line,
            cases=cases,
            base=tree.type_of(field_of("base")),
        )
        enum.is_scoped = raw.children[1].type in ("class", "struct")
        yield enum
        if not enum.is_scoped:
            yield from (
                Case(case, self._file, around, line, enum=enum) for case in cases
            )

    def _declarators(self, raw: Raw, around: Path) -> Iterator[Entity]:
        type_, line = tree.specified(raw), raw.start_point.row + 1
        kinds = {child.type for child in raw.children}
        words = {
            child.text
            for child in (raw.children if kinds & _SPECIFIERS else ())
            if child.type in _SPECIFIERS
        }
        entity: Entity | None = None
        for index, child in enumerate(raw.children):
            role = raw.field_name_for_child(index)
            if role == "default_value" and isinstance(entity, Variable):
                entity.raw = child
            if child.type == "bitfield_clause" and isinstance(entity, Variable):
                entity.bits = tree.expression(parts(child)[0])
            if role != "declarator":
                continue
            found = tree.declarator(type_, child)
            if cast := _conversion(found.name):
                inner = tree.declarator(
                    tree.specified(cast), cast.child_by_field_name("declarator")
                )
                found = inner._replace(name=found.name)
            if raw.type == "type_definition":
                entity = Alias("", self._file, around, line, target=found.whole)
            elif found.function:
                entity = self._function(raw, found, around)
                if "default_method_clause" in kinds and not entity.parameters:
                    entity.raw = raw
                elif kinds & {"default_method_clause", "delete_method_clause"}:
                    continue
                entity.is_explicit, entity.is_virtual = (
                    b"explicit" in words,
                    b"virtual" in words,
                )
            else:
                entity = Variable(
                    "", self._file, around, line, type=found.type, raw=found.value
                )
            entity.is_static = b"static" in words
            if found.name:
                self._name(entity, found.name)
                yield entity

    def _function(self, raw: Raw, found: tree.Declarator, around: Path) -> Function:
        body = raw.child_by_field_name("body")
        made = Function("", self._file, around, raw.start_point.row + 1)
        made.returns, made.parameters = found.type, tree.parameters(found.function)
        made.qualifiers = tuple(
            text_of(p)
            for p in parts(found.function)[2:]
            if p.type.endswith("qualifier")
        )
        if self._meanings and (number := text_of(body)[1:-2]).isdigit():
            made.meaning = self._meanings[int(number)]
        elif body:
            made.raw, made.code = raw, Body(body, self._file.bodies)
        return made

    def _name(self, entity: Entity, raw: Raw | None) -> None:
        assert raw is not None
        whole = tree.name_of(raw)
        if whole.children:
            entity.name, entity.special = whole.last, whole.children[-1].children
        if len(whole.children) > 1:
            entity.qualifier = whole._replace(children=whole.children[:-1])


def _conversion(raw: Raw | None) -> Raw | None:
    while raw and raw.type == "qualified_identifier":
        raw = raw.child_by_field_name("name")
    return raw if raw and raw.type == "operator_cast" else None
