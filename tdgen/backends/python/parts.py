"""The classes and functions of a package, each rendered again only if its view changed."""

import marshal
from hashlib import blake2b
from typing import TYPE_CHECKING

from tdgen.backends.python.formatting import Formatter
from tdgen.backends.python.op_views import OpView
from tdgen.backends.python.templates import Templates
from tdgen.backends.python.views import DialectView

if TYPE_CHECKING:
    from tdgen.tablegen import SyntaxCache


class Parts:
    """Each of our own templates for a part reads nothing but the part's view."""

    def __init__(
        self, templates: Templates, formatter: Formatter, cache: "SyntaxCache | None"
    ) -> None:
        self._templates = templates
        self._formatter = formatter
        self._cache = cache
        # By dialect, the text of each part of its latest package.
        self._latest: dict[str, dict[bytes, str]] = {}

    def render(self, dialect: DialectView) -> dict[str, dict[str, str]]:
        """The template variables that hold the parts, by name."""
        cache_key = f"parts {dialect.name}"
        known = self._latest.get(dialect.name)
        if known is None:
            stored = self._cache.get(cache_key) if self._cache else None
            known = marshal.loads(stored) if stored else {}
        used: dict[bytes, str] = {}

        def part(kind: str, view: object, **variables: object) -> str:
            template = f"parts/{kind}.jinja"
            if not self._templates.is_stock:
                return self._templates.render(template, dialect=dialect, **variables)
            key = blake2b(repr((kind, view)).encode(), digest_size=16).digest()
            text = known.get(key) or self._formatter.format(
                self._templates.render(template, **variables).rstrip()
            )
            self._formatter.mark_formatted(text)
            used[key] = text
            return text

        found = {
            "op_classes": {op.name: part("op", _own(op), op=op) for op in dialect.ops},
            "family_classes": {
                op.introduces.class_name: part("family", op.introduces, op=op)
                for op in dialect.ops
                if op.introduces
            },
            "functions": {
                function.name: part("function", function, function=function)
                for function in dialect.build.functions
            },
        }
        if self._cache and used != known:
            self._cache.put(cache_key, marshal.dumps(used))
        self._latest[dialect.name] = used
        return found


def _own(op: OpView) -> object:
    """All that the op's own class shows."""
    return op.name, op.class_name, op.paragraphs, op.bases, op.own
