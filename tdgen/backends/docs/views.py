"""What the templates of the reference see. Text is as the `.td` file has it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tdgen.backends.docs.grammar import grammar
from tdgen.backends.docs.markdown import Anchors
from tdgen.backends.passes.views import PassView, passes_view
from tdgen.backends.python.attributes.definition_views import DefinitionView
from tdgen.backends.python.ops.op_views import OpView
from tdgen.backends.python.views import DialectView
from tdgen.backends.shared import names
from tdgen.backends.shared.gaps import Gap
from tdgen.ods.fields import cpp_path
from tdgen.ods.model import Attribute, Definition, Dialect, Member, Op
from tdgen.ods.passes import Pass

_ARITIES = {"single": "", "nested": "variadic of variadic"}


class Entry(NamedTuple):
    """A heading of the page. `source` is the op, type, attribute, enum or interface."""

    name: str
    anchor: str
    summary: str
    source: object


class Section(NamedTuple):
    title: str
    anchor: str
    entries: list[Entry]


class Field(NamedTuple):
    name: str
    constraint: str
    # Where the page describes its type, attribute or enum.
    anchor: str
    # Such as "optional".
    presence: str
    default: str
    summary: str


class Details(NamedTuple):
    """What is said of an op, type or attribute."""

    # Empty without a declarative format.
    syntax: str
    has_custom_syntax: bool
    # By their heading, such as "Operand".
    fields: dict[str, list[Field]]
    traits: list[str]
    # The name and anchor of each.
    interfaces: list[tuple[str, str]]
    # The summaries of its other constraints.
    rules: list[str]
    class_name: str
    python: OpView | None
    gaps: Sequence[Gap]


class DialectPage(NamedTuple):
    dialect: Dialect
    package: str
    sections: list[Section]
    # By name, for ops, types and attributes.
    details: dict[str, Details]


class PassesPage(NamedTuple):
    file_name: str
    # Each pass with its anchor.
    passes: list[tuple[PassView, str]]


def passes_page(file_name: str, passes: Sequence[Pass]) -> PassesPage:
    anchors = Anchors()
    anchors.add(f"The passes of {file_name}")
    views = sorted(passes_view(passes).passes, key=lambda view: view.source.argument)
    return PassesPage(file_name, [(v, anchors.add(v.source.argument)) for v in views])


def dialect_page(dialect: Dialect, python: DialectView) -> DialectPage:
    sections = list(_sections(dialect))
    anchors = {id(e.source): e.anchor for section in sections for e in section.entries}
    links = {enum.path[-1] + "Attr": anchors[id(enum)] for enum in dialect.enums}
    for group in (dialect.enums, dialect.interfaces, dialect.definitions):
        links |= {item.path[-1]: anchors[id(item)] for item in group}
    views: list[OpView | DefinitionView] = [*python.ops, *python.definitions]
    details = {view.name: _details(view, links) for view in views}
    return DialectPage(dialect, names.folder_name(dialect.name), sections, details)


def _sections(dialect: Dialect) -> Iterator[Section]:
    definitions = dialect.definitions
    listed: dict[str, Sequence[tuple[str, str, object]]] = {
        "Operations": [(op.name, op.summary, op) for op in dialect.ops],
        "Types": [(d.name, d.summary, d) for d in definitions if d.is_type],
        "Attributes": [(d.name, d.summary, d) for d in definitions if not d.is_type],
        "Enums": [(enum.path[-1], enum.summary, enum) for enum in dialect.enums],
        "Interfaces": [(item.path[-1], "", item) for item in dialect.interfaces],
    }
    anchors = Anchors()
    anchors.add(f"The {dialect.name} dialect")
    for title, items in listed.items():
        if items:
            ordered = sorted(items, key=lambda item: item[0])
            anchor = anchors.add(title)
            entries = [
                Entry(name, anchors.add(name), summary, source)
                for name, summary, source in ordered
            ]
            yield Section(title, anchor, entries)


def _details(view: OpView | DefinitionView, links: dict[str, str]) -> Details:
    item = view.source
    has_format = item.format is not None and not item.has_custom_syntax
    return Details(
        f"`{item.name}` {grammar(item.format or ())}".strip() if has_format else "",
        item.has_custom_syntax,
        {heading: found for heading, found in _fields(item, links).items() if found},
        view.traits,
        [(name, links.get(name, "")) for name in view.interfaces],
        view.rules,
        view.class_name,
        view if isinstance(view, OpView) else None,
        view.gaps,
    )


def _fields(item: Op | Definition, links: dict[str, str]) -> dict[str, list[Field]]:
    def link(*path: str) -> str:
        return links.get(path[-1], "") if path else ""

    def field(source: Member | Attribute) -> Field:
        constraint, default = source.constraint, ""
        if isinstance(source, Member):
            presence = _ARITIES.get(source.arity, source.arity)
        else:
            presence, default = "optional" * source.may_be_omitted, source.default
        anchor = link(*cpp_path(constraint.cpp_type))
        return Field(
            source.name, constraint.summary, anchor, presence, default, source.summary
        )

    if isinstance(item, Op):
        groups: dict[str, Sequence[Member | Attribute]] = {
            "Operand": item.operands,
            "Attribute": item.attributes,
            "Result": item.results,
            "Region": item.regions,
            "Successor": item.successors,
        }
        return {heading: list(map(field, group)) for heading, group in groups.items()}
    parameters = []
    for p in item.parameters:
        path = p.storage.enum.path if p.storage.enum else p.storage.path
        kind = (
            (p.constraint and p.constraint.summary)
            or "".join(path[-1:])
            or p.storage.kind
        )
        default = "" if p.default == "{}" else p.default
        presence = "optional" * bool(p.default)
        parameters.append(
            Field(p.name, kind, link(*path), presence, default, p.summary)
        )
    return {"Parameter": parameters}
