"""The classes and functions of a package, each rendered again only if its view changed."""

import marshal
from collections.abc import Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

from tdgen.backends.python.ops.op_views import Body, Family, OpView
from tdgen.backends.python.view_texts import ViewTexts
from tdgen.backends.python.views import DialectView
from tdgen.backends.rendering.formatting import Formatter
from tdgen.backends.rendering.templates import Templates
from tdgen.backends.shared.imports import Code, names_in

if TYPE_CHECKING:
    from tdgen.tablegen import SyntaxCache


_Stored = tuple[str, str]


class Part(NamedTuple):
    text: str
    # What its view needs imported.
    names: Code

    def __str__(self) -> str:
        return self.text


class Parts:
    """Each of our own templates for a part reads nothing but the part's view."""

    def __init__(
        self, templates: Templates, formatter: Formatter, cache: "SyntaxCache | None"
    ) -> None:
        self._templates = templates
        self._formatter = formatter
        self._cache = cache if templates.is_stock else None
        # By dialect, the parts of its latest package.
        self._latest: dict[str, dict[bytes, _Stored]] = {}

    def render(
        self, dialect: DialectView, texts: ViewTexts
    ) -> dict[str, dict[str, Part]]:
        """The template variables that hold the parts, by name."""
        cache_key = f"parts {dialect.name}"
        known = self._latest.get(dialect.name)
        if known is None:
            stored = self._cache.get(cache_key) if self._cache else None
            known = marshal.loads(stored) if stored else {}
        used: dict[bytes, _Stored] = {}

        def part(kind: str, view: Sequence[object], **variables: object) -> Part:
            key = blake2b(texts.of((kind, *view)).encode(), digest_size=16).digest()
            used[key] = known.get(key) or self._render(kind, view, dialect, variables)
            text, names = used[key]
            if self._templates.is_stock:
                self._formatter.mark_formatted(text)
            return Part(text, Code(names))

        found = {
            "op_classes": {op.name: part("op", _own(op), op=op) for op in dialect.ops},
            "family_classes": {
                op.introduces.class_name: part("family", _family(op.introduces), op=op)
                for op in dialect.ops
                if op.introduces
            },
            "functions": {
                function.name: part("function", function, function=function)
                for function in dialect.build.functions
            },
        }
        if self._templates.is_stock:
            if self._cache and used != known:
                self._cache.put(cache_key, marshal.dumps(used))
            self._latest[dialect.name] = used
        return found

    def _render(
        self,
        kind: str,
        view: object,
        dialect: DialectView,
        variables: dict[str, object],
    ) -> _Stored:
        template = f"parts/{kind}.jinja"
        if self._templates.is_stock:
            text = self._templates.render(template, **variables).rstrip()
            text = self._formatter.format(text)
        else:
            text = self._templates.render(
                template, dialect=dialect, **variables
            ).rstrip()
        return text, " ".join(sorted(names_in(view)))


def _own(op: OpView) -> Sequence[object]:
    """All that the op's own class shows."""
    return op.name, op.class_name, op.paragraphs, op.bases, *_members(op.own)


def _family(family: Family) -> Sequence[object]:
    return family.class_name, family.bases, *_members(family.body)


def _members(body: Body) -> Sequence[object]:
    """With the constructor in pieces, as a function shares its parameters."""
    return *body._replace(constructor=None), *(body.constructor or ())
