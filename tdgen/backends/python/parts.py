"""The classes and functions of a package, each rendered again only if its view changed."""

import marshal
from collections.abc import Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

from tdgen.backends.python.ops.op_views import Body, OpView
from tdgen.backends.python.view_texts import ViewTexts
from tdgen.backends.python.views import DialectView
from tdgen.backends.rendering.templates import Templates
from tdgen.backends.shared.imports import Code, names_in

if TYPE_CHECKING:
    from tdgen.tablegen import SyntaxCache


class Part(NamedTuple):
    text: str
    # What its view needs imported.
    names: Code

    def __str__(self) -> str:
        return self.text


class _AnyOf:
    """Stands for each op of a family, and notes whether a macro can tell them apart."""

    def __init__(self, ops: Sequence[OpView]) -> None:
        self._ops = ops
        self.has_differed = False

    def __getattr__(self, name: str) -> object:
        first, *rest = (getattr(op, name) for op in self._ops)
        self.has_differed |= any(v is not first and v != first for v in rest)
        return first


def render_parts(
    dialect: DialectView,
    texts: ViewTexts,
    templates: Templates,
    cache: "SyntaxCache | None",
) -> dict[str, dict[str, Part]]:
    """The template variables that hold the parts, by name."""
    # Only our own templates are known to read nothing but the part's view.
    cache = cache if templates.is_stock else None
    stored = cache.get(f"parts {dialect.name}") if cache else None
    known: dict[bytes, tuple[str, str]] = marshal.loads(stored) if stored else {}
    used: dict[bytes, tuple[str, str]] = {}

    def part(kind: str, view: Sequence[object], **variables: object) -> Part:
        key = blake2b(texts.of((kind, *view)).encode(), digest_size=16).digest()
        text, names = used[key] = known.get(key) or (
            templates.python(f"parts/{kind}.jinja", dialect=dialect, **variables),
            " ".join(sorted(names_in(view))),
        )
        templates.formatter.mark_formatted(text)
        return Part(text, Code(names))

    ops, families = {op.name: op for op in dialect.ops}, {}
    for family in filter(None, (op.introduces for op in dialect.ops)):
        members = [ops[name] for name in family.ops]
        anyone = _AnyOf(members)
        view = family.class_name, family.bases, *_members(family.body)
        made = part("family", view, family=family, op=anyone)
        if anyone.has_differed:
            # A user's macro writes the constructor of each op in its own way.
            family = family._replace(body=family.body._replace(constructor=None))
            made = part("family", view, family=family, op=None)
            for op in members:
                own = op.own._replace(constructor=op.constructor)
                ops[op.name] = op._replace(own=own)
        families[family.class_name] = made
    found = {
        "family_classes": families,
        "op_classes": {name: part("op", _own(op), op=op) for name, op in ops.items()},
        "functions": {
            function.name: part("function", function, function=function)
            for function in dialect.build.functions
        },
    }
    if cache and used != known:
        cache.put(f"parts {dialect.name}", marshal.dumps(used))
    return found


def _own(op: OpView) -> Sequence[object]:
    """All that the op's own class shows."""
    return op.name, op.class_name, op.paragraphs, op.bases, *_members(op.own)


def _members(body: Body) -> Sequence[object]:
    """With the constructor in pieces, as a function shares its parameters."""
    return *body._replace(constructor=None), *(body.constructor or ())
