"""The directives of a format, and the types in it that their own class reads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from tdgen.backends.translation import directives
from tdgen.backends.translation.hooks import Site, Wanted
from tdgen.backends.translation.lowering.frames import Unit
from tdgen.backends.translation.parts.sites import Sites
from tdgen.hooks import HookKind
from tdgen.ods.format_tree import (
    Clauses,
    Cpp,
    Custom,
    Directive,
    Element,
    Format,
    Group,
    Variable,
    first_parsed,
    walk,
)
from tdgen.ods.model import Definition, Op

_Item = TypeVar("_Item", Op, Definition)
_DIRECTIVE: tuple[HookKind, HookKind] = ("directive_parser", "directive_printer")


class Formats(Sites):
    @cached_property
    def _directives(self) -> dict[tuple[Unit, Unit], str]:
        return {}

    def pair(
        self,
        site: Site,
        wanted: str,
        texts: tuple[str, str],
        gaps: Sequence[tuple[HookKind, str]],
    ) -> str:
        """The name of the hooks for a directive's parser and printer, if both are whole."""
        units = self.function(site, texts[0]), self.function(site, texts[1])
        if units not in self._directives:
            name, count = wanted, 1
            while name in self._directives.values() or not self.is_free(
                _DIRECTIVE[0], name
            ):
                name = f"{wanted} {(count := count + 1)}"
            pair = (
                Wanted(kind, name, unit, kind)
                for kind, unit in zip(_DIRECTIVE, units, strict=True)
            )
            if not self.install_whole(*pair):
                self.block(gaps, (_DIRECTIVE[0], name))
                return ""
            self._directives[units] = name
        return self._directives[units]

    def with_directives(
        self, site: Site, item: _Item, owner: directives.Owner
    ) -> _Item:
        listed = [*walk(item.format or ())]
        customs = {id(e): e for e in listed if isinstance(e, Custom)}
        customs.update(self._own_types(site, listed, owner))
        if not customs or not self.is_free("parser", item.name):
            return item
        guards = {
            id(first_parsed(group.then)) for group in listed if isinstance(group, Group)
        }
        renamed: dict[int, Element] = {}
        for place, custom in customs.items():
            if self.is_free(_DIRECTIVE[0], custom.name):
                texts = directives.parser_of(
                    custom, owner, place in guards
                ), directives.printer_of(custom, owner)
                if name := self.pair(
                    site, f"{custom.name} in C++", texts, [(_DIRECTIVE[0], custom.name)]
                ):
                    arguments = tuple(
                        a for a in custom.arguments if not isinstance(a, Cpp)
                    )
                    renamed[place] = replace(custom, name=name, arguments=arguments)
        return replace(item, format=_replaced(item.format or (), renamed))

    def _own_types(
        self, site: Site, listed: Sequence[Element], owner: directives.Owner
    ) -> Iterator[tuple[int, Custom]]:
        """A `type($x)` is read by the class of the type, if that has a syntax."""
        passed = {id(a) for e in listed for a in getattr(e, "arguments", ())}
        for element in listed:
            match element:
                case Directive("type", (Variable(name),), False) if (
                    id(element) not in passed and name in owner.fields
                ):
                    field = owner.fields[name]
                    class_ = field.constraint.cpp_type
                    is_single = getattr(field, "arity", "") == "single"
                    if is_single and self.is_parsed_by_class(site, class_):
                        yield id(element), Custom(f"OwnType<{class_}>", (element,))

    def is_parsed_by_class(self, site: Site, class_: str) -> bool:
        type_ = self.class_named(site, class_)
        return bool(type_ and self.program.has_own_syntax(type_))


def _replaced(elements: Format, new: Mapping[int, Element]) -> Format:
    def changed(element: Element) -> Element:
        match element:
            case _ if id(element) in new:
                return new[id(element)]
            case Group(then, otherwise, anchor):
                return replace(
                    element,
                    then=_replaced(then, new),
                    otherwise=_replaced(otherwise, new),
                    anchor=new.get(id(anchor), anchor),
                )
            case Clauses(clauses):
                return replace(
                    element, clauses=tuple(_replaced(clause, new) for clause in clauses)
                )
            case Directive(_, arguments) if any(
                id(argument) in new for argument in arguments
            ):
                return replace(element, arguments=_replaced(arguments, new))
        return element

    return tuple(map(changed, elements))
