"""Finding the parts of a format whose printed text may read back as something else."""

from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import NamedTuple

from tdgen.diagnostics import note
from tdgen.ods import openings
from tdgen.ods.fields import cpp_path
from tdgen.ods.format_tree import (
    Clauses,
    Custom,
    Directive,
    Element,
    Format,
    FormatError,
    Group,
    Literal,
    Variable,
    Whitespace,
    first_parsed,
    parameter_names,
    walk,
)
from tdgen.ods.inference import typed_names
from tdgen.ods.model import Attribute, Definition, Member, Op, Parameter, Storage
from tdgen.ods.openings import NOTHING, Openings, Tokens, tokens

# The first few tokens of some text. Where it ends, anything may follow.
_Start = tuple[Tokens, ...]
_END: set[_Start] = {(NOTHING,)}
_LOOKAHEAD = 4
_COMMA = tokens(",")
_MARKS = {"operand": "%", "region": "{", "successor": "^"}
_KINDS = {"%": "value", "^": "block", "0": "number", '"': "string", "{=": "dictionary"}
# Attributes that print without their type when it is the usual one.
_TYPE_MAY_FOLLOW = ("IntegerAttr", "FloatAttr")


class _Piece(NamedTuple):
    """What the search needs to know of a variable or a directive."""

    name: str
    opens: Tokens = NOTHING
    # What a parser takes for its start, if it may be absent.
    if_optional: Tokens = NOTHING
    # What a parser takes for more of it.
    goes_on: Tokens = NOTHING
    # Whether it may print nothing even where it is known to be there.
    may_be_empty: bool = False


def op_ambiguities(op: Op, known: Openings) -> list[FormatError]:
    return _OpSearch(op, known).search(op.format or ())


def definition_ambiguities(
    definition: Definition, known: Openings
) -> list[FormatError]:
    search = _DefinitionSearch(definition, known)
    return [*search.search(definition.format), *search.losses()]


class _Search:
    def __init__(self, known: Openings) -> None:
        self.known = known
        self.found: dict[int, FormatError] = {}

    def piece(self, element: Element, after: Collection[_Start]) -> _Piece:
        raise NotImplementedError

    def search(self, format: Format) -> list[FormatError]:
        self.sequence(format, _END)
        return [self.found[offset] for offset in sorted(self.found)]

    def sequence(
        self, elements: Format, after: set[_Start], present: Element | None = None
    ) -> set[_Start]:
        """How the text of `elements` may start, given how what is `after` them may."""
        for index, element in reversed(list(enumerate(elements))):
            if isinstance(element, Literal):
                after = {(tokens(element.text), *s[: _LOOKAHEAD - 1]) for s in after}
            elif isinstance(element, Group):
                after = self.group(element, elements[index + 1 :], after)
            elif isinstance(element, Clauses):
                after = self.clauses(element, after)
            elif not isinstance(element, Whitespace):
                after = self.value(element, after, element is present)
        return after

    def value(
        self, element: Element, after: set[_Start], is_there: bool
    ) -> set[_Start]:
        piece = self.piece(element, after)
        if clash := _clash((piece.goes_on,), after):
            self.report(
                element,
                f"the {clash} after {piece.name} reads as more of it",
                "suggest putting brackets or a keyword after it",
            )
        if not piece.if_optional or (is_there and not piece.may_be_empty):
            return {(piece.opens,)}
        self.absence(element, piece.name, (piece.if_optional,), after)
        return {(piece.opens,), *after}

    def group(self, group: Group, following: Format, after: set[_Start]) -> set[_Start]:
        then = self.sequence(group.then, after, group.anchor)
        otherwise = self.sequence(group.otherwise, after, group.anchor)
        solid = [e for e in group.then if not isinstance(e, Whitespace)]
        leading = list(takewhile(lambda e: isinstance(e, Literal), solid))
        if leading:
            # The parser looks further ahead only where a later element needs it to.
            seen = leading if leading[0] in walk(following) else leading[:1]
            opens = tuple(tokens(e.text) for e in seen if isinstance(e, Literal))
        else:
            guard = self.piece(solid[0], after)
            opens = (guard.if_optional or guard.opens,)
        self.absence(group, "this optional group", opens, otherwise)
        return then | otherwise

    def clauses(self, clauses: Clauses, after: set[_Start]) -> set[_Start]:
        keywords = {
            (tokens(first.text),)
            for first, *_ in clauses.clauses
            if isinstance(first, Literal)
        }
        between = {(tokens(clauses.separator),)} if clauses.separator else keywords
        for clause in clauses.clauses:
            self.sequence(clause, after | between)
        for keyword in keywords:
            self.absence(clauses, "a clause of this list", keyword, after)
        return after | keywords

    def absence(
        self, element: Element, name: str, opens: _Start, after: Collection[_Start]
    ) -> None:
        if clash := _clash(opens, after):
            self.report(
                element,
                f"when {name} is absent, the {clash} after it reads as its start",
                "suggest an optional group that starts with a keyword of its own",
            )

    def report(self, element: Element, problem: str, advice: str) -> None:
        message = f"printed text may not read back: {problem}"
        self.found.setdefault(
            element.offset, FormatError(message, element.offset, note(advice))
        )


def _clash(opens: _Start, starts: Collection[_Start]) -> str:
    """Words for a token with which one of `starts` is taken for `opens`."""
    shared = [
        min(opens[0] & start[0], key=lambda token: (token not in _KINDS, token))
        for start in starts
        if all(one & other for one, other in zip(opens, start, strict=False))
    ]
    if not shared:
        return ""
    token = min(shared)
    return _KINDS.get(token, f"`{token}`")


class _OpSearch(_Search):
    def __init__(self, op: Op, known: Openings) -> None:
        super().__init__(known)
        self.op = op
        self.fields = op.fields

    def piece(self, element: Element, after: Collection[_Start]) -> _Piece:
        if isinstance(element, Variable):
            field = self.fields[element.name]
            if isinstance(field, Attribute):
                return self.attribute(field, element)
            return _listed(f"'{field.name}'", [field], tokens(_MARKS[field.role]))
        if not isinstance(element, Directive):
            return _Piece("this directive")
        name = element.name
        if name == "type":
            return self.types(element)
        if name in ("operands", "regions", "successors"):
            piece = _listed(
                f"'{name}'", getattr(self.op, name), tokens(_MARKS[name[:-1]])
            )
            return piece._replace(goes_on=_COMMA)
        if name == "functional-type":
            return _Piece(f"'{name}'", tokens("("))
        if name == "attr-dict":
            return _Piece(f"'{name}'", tokens("{="), openings.BRACE)
        opens = tokens("<" if name == "prop-dict" else "attributes")
        return _Piece(f"'{name}'", opens, opens)

    def types(self, directive: Directive) -> _Piece:
        names = typed_names(self.op, directive.arguments[0])
        members = [m for m in map(self.fields.get, names) if isinstance(m, Member)]
        opens = openings.TYPE
        if len(members) == 1 and members[0].arity == "single":
            path = cpp_path(members[0].constraint.cpp_type)
            opens = self.known.of_class(path, directive.qualified) or opens
        return _listed(f"the type of '{', '.join(names)}'", members, opens)

    def attribute(self, attribute: Attribute, variable: Variable) -> _Piece:
        constraint, name = attribute.constraint, f"'{attribute.name}'"
        path, storage = cpp_path(constraint.cpp_type), constraint.storage
        if constraint.has_custom_syntax:
            return _Piece(name)
        if variable.is_bare_enum and not storage:
            storage = Storage("enum", enum=constraint.enum)
        if storage and storage.kind == "array":
            taken = opens = tokens("[")
        elif storage and storage.kind == "optional" and not storage.bare:
            taken = opens = tokens("some none")
        elif storage:
            taken = opens = self.known.of_storage(storage)
        elif constraint.is_symbol_name:
            taken = opens = tokens("@")
        else:
            opens = self.known.of_class(path, variable.qualified)
            taken = (
                opens if constraint.type_builder else self.known.taken_for(path, opens)
            )
        is_typed = not (storage or constraint.type_builder) and path[-1:] != ()
        goes_on = tokens(":" * (is_typed and path[-1] in _TYPE_MAY_FOLLOW))
        return _Piece(name, opens, taken if attribute.optional else NOTHING, goes_on)


def _listed(name: str, members: Collection[Member], opens: Tokens) -> _Piece:
    arities = {member.arity for member in members}
    if arities == {"nested"}:
        opens = tokens("(")
    is_list = not arities.isdisjoint(("variadic", "nested"))
    return _Piece(
        name, opens, NOTHING if "single" in arities else opens, tokens("," * is_list)
    )


class _DefinitionSearch(_Search):
    def __init__(self, definition: Definition, known: Openings) -> None:
        super().__init__(known)
        self.format = definition.format
        self.parameters = {
            p.name: p for p in definition.parameters if not p.is_self_type
        }

    def piece(self, element: Element, after: Collection[_Start]) -> _Piece:
        if isinstance(element, Variable):
            return self.parameter(self.parameters[element.name], element.qualified)
        if not isinstance(element, Directive):
            return _Piece("this directive")
        names = self.names((element,))
        pieces = [self.parameter(self.parameters[name]) for name in names]
        required = [name for name in names if not self.parameters[name].default]
        if element.name == "struct":
            keys = frozenset(names)
            self.within_list(element, pieces, after, keys)
            taken = keys.union(*(s[0] for s in after if "".join(s[0]).isidentifier()))
            return _Piece("'struct'", keys, NOTHING if required else taken)
        self.within_list(element, pieces, after)
        leading = pieces[: names.index(required[0]) + 1] if required else pieces
        opens = NOTHING.union(*(piece.opens for piece in leading))
        taken = NOTHING.union(*(piece.if_optional for piece in leading))
        is_open = bool(names) and names[-1] not in required
        return _Piece(
            "'params'", opens, NOTHING if required else taken, tokens("," * is_open)
        )

    def within_list(
        self,
        directive: Directive,
        pieces: list[_Piece],
        after: Collection[_Start],
        keys: Tokens = NOTHING,
    ) -> None:
        """The values of `params`, or with `keys` those of a `struct`."""
        names = self.names((directive,))
        for index, (name, piece) in enumerate(zip(names, pieces, strict=True)):
            later = {(other.opens,) for other in pieces[index + 1 :]}
            if "," in piece.goes_on and (
                later and not keys or _clash((_COMMA,), after)
            ):
                self.report(
                    directive,
                    f"the `,` after {piece.name} reads as more of it",
                    f"suggest spelling it apart, as `[` ${name} `]`",
                )
            if self.parameters[name].default and not keys:
                if _clash((piece.if_optional,), later):
                    self.report(
                        directive,
                        f"when {piece.name} is absent, a later value reads as it",
                        "suggest 'struct(params)', which names each value",
                    )
            elif piece.may_be_empty:
                self.absence(directive, piece.name, (piece.if_optional,), after)

    def parameter(self, parameter: Parameter, qualified: bool = False) -> _Piece:
        name, storage = f"'{parameter.name}'", parameter.storage
        if parameter.has_custom_syntax:
            return _Piece(name)
        opens = self.known.of_storage(storage, qualified)
        is_list, inner = storage.kind == "array", storage.element or storage
        taken = self.known.taken_for(inner.path, opens)
        has_type = not is_list and "".join(inner.path[-1:]) in (
            *_TYPE_MAY_FOLLOW,
            "StringAttr",
            "Attribute",
        )
        return _Piece(
            name,
            opens,
            taken if parameter.default or is_list else NOTHING,
            tokens("," * is_list + ":" * has_type),
            is_list and parameter.default != "{}",
        )

    def names(self, elements: Format) -> list[str]:
        return parameter_names(elements, self.parameters)

    def losses(self) -> Iterator[FormatError]:
        """Values that are not printed at all."""
        spelled = self.names(self.format)
        for name in self.parameters if self.format else ():
            if name not in spelled:
                yield FormatError(
                    f"printed text may not read back: the format leaves out '{name}', "
                    "so its value is lost",
                    0,
                    note(f"suggest adding '(${name}^)?' to the format"),
                )
        for group in walk(self.format):
            if isinstance(group, Group):
                yield from self.group_losses(group)

    def group_losses(self, group: Group) -> Iterator[FormatError]:
        anchored = self.names((group.anchor,))
        for element in group.then + group.otherwise:
            for name in self.names((element,)):
                if name not in anchored:
                    yield FormatError(
                        f"printed text may not read back: whether '{name}' is printed "
                        f"depends on '{', '.join(anchored)}', so its value can be lost",
                        element.offset,
                        note("suggest giving it an optional group of its own"),
                    )
        guard = first_parsed(group.then)
        if group.inverted and not isinstance(guard, Literal | Custom):
            yield FormatError(
                "printed text may not read back: nothing marks the group's first branch",
                group.offset,
                note("suggest starting that branch with a keyword"),
            )
