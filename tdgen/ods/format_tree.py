"""The elements of an `assemblyFormat`, for ops, types and attributes alike."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from tdgen.diagnostics import Diagnostic


class FormatError(Exception):
    """A mistake at `offset` in a format string."""

    def __init__(self, message: str, offset: int, *notes: Diagnostic) -> None:
        super().__init__(message)
        self.offset = offset
        self.notes = notes


class UnknownDirective(Exception):
    """No mistake, as a newer MLIR may know it."""

    def __init__(self, name: str) -> None:
        self.name = name


@dataclass(frozen=True)
class Element:
    # Counted in the format string.
    offset: int = field(default=0, compare=False, kw_only=True, repr=False)


@dataclass(frozen=True)
class Literal(Element):
    text: str


@dataclass(frozen=True)
class Whitespace(Element):
    """A space, a new line, or the empty literal that suppresses a space."""

    text: str


@dataclass(frozen=True)
class Variable(Element):
    name: str
    qualified: bool = False
    # `enum($name)`: the case alone, whatever the attribute's own syntax.
    is_bare_enum: bool = False


@dataclass(frozen=True)
class Cpp(Element):
    """A quoted argument of a custom directive."""

    code: str


@dataclass(frozen=True)
class Directive(Element):
    """`attr-dict`, `type(...)`, `struct(...)` and the other built-in directives."""

    name: str
    arguments: tuple[Element, ...] = ()
    qualified: bool = False


@dataclass(frozen=True)
class Custom(Element):
    name: str
    arguments: tuple[Element, ...]


@dataclass(frozen=True)
class Group(Element):
    """`(then) : (otherwise)?`. The branch that holds `anchor` stands for its presence."""

    then: tuple[Element, ...]
    otherwise: tuple[Element, ...]
    anchor: Element
    inverted: bool = False


@dataclass(frozen=True)
class Clauses(Element):
    """An `oilist`. Each clause starts with its keyword."""

    clauses: tuple[tuple[Element, ...], ...]
    separator: str = ""


Format = tuple[Element, ...]
_LEAVES = (Literal, Variable)


def walk(elements: Iterable[Element]) -> Iterator[Element]:
    """Every element, nested ones included, in the order of the text."""
    found: list[Element] = []
    for element in elements:
        found.append(element)
        if isinstance(element, _LEAVES):
            continue
        if isinstance(element, (Directive, Custom)):
            found += walk(element.arguments)
        elif isinstance(element, Group):
            found += walk(element.then + element.otherwise)
        elif isinstance(element, Clauses):
            found += walk(chain(*element.clauses))
    return iter(found)


def first_parsed(elements: Format) -> Element | None:
    return next((e for e in elements if not isinstance(e, Whitespace)), None)


def is_directive(element: Element, *names: str) -> bool:
    return isinstance(element, Directive) and element.name in names


def parameter_names(elements: Format, every: Iterable[str]) -> list[str]:
    """The parameters that the elements read. `params` stands for `every`."""
    found: list[str] = []
    for element in elements:
        if isinstance(element, Variable):
            found.append(element.name)
        elif is_directive(element, "params"):
            found += every
        elif isinstance(element, Group):
            found += parameter_names(element.then + element.otherwise, every)
        elif isinstance(element, Custom | Directive) and not is_directive(
            element, "ref"
        ):
            found += parameter_names(element.arguments, every)
    return found
