"""Finding and rendering Jinja templates; a user's folders go before our own."""

import re
import symtable
import traceback
from collections.abc import Iterable, MutableMapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2

from tdgen.backends.rendering.formatting import Formatter, format_with_black
from tdgen.backends.rendering.long_lines import INDENT
from tdgen.backends.rendering.macros import Macros
from tdgen.backends.shared import docstrings, marks, names
from tdgen.backends.shared.imports import Code, Import, imports
from tdgen.cpp.python import quote, tuple_of
from tdgen.diagnostics import Source, Span, TdgenError, error
from tdgen.folders import package_folder

if TYPE_CHECKING:
    from tdgen.tablegen import SyntaxCache

_SUFFIX = ".jinja"
_NUMBER = re.compile(r"\d+")
_FOR_USERS = "Any ClassVar Self Sequence HOOKS builtin mlir rt"


class _Compiled(jinja2.BytecodeCache):
    """Jinja takes a stored form only if it is of the very text of the template."""

    def __init__(self, cache: "SyntaxCache") -> None:
        self._cache = cache

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        bucket.bytecode_from_string(self._cache.get(f"template {bucket.key}") or b"")

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        self._cache.put(f"template {bucket.key}", bucket.bytecode_to_string())


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's chain of them is slow to copy, as each rendering does."""
        return {**self.globals, **(d or {})}


class Templates:
    def __init__(
        self, own: jinja2.BaseLoader | None, cache: "SyntaxCache | None"
    ) -> None:
        self.is_stock = own is None
        self.formatter = Formatter(cache)
        stock = jinja2.FileSystemLoader(package_folder("tdgen.templates"))
        own = own or jinja2.DictLoader({})
        loader = jinja2.ChoiceLoader(
            [own, stock, jinja2.PrefixLoader({"stock": stock})]
        )
        self._environment = _Environment(
            loader=loader,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            optimized=False,
            bytecode_cache=_Compiled(cache) if cache is not None else None,
        )
        self._environment.filters.update(
            lines=_lines,
            quote=quote,
            c_quote=_c_quote,
            constant_case=names.constant_case,
            docstring=_docstring,
            lint_sorted=lambda names: sorted(names, key=_lint_order),
            tuple=tuple_of,
        )
        stock_macros = _macro_files(stock, "stock/")
        self._environment.globals.update(
            spell=Macros(self._environment, [*stock_macros, *_macro_files(own)]),
            stock=Macros(self._environment, stock_macros),
            imports=self._imports,
            runtime_format=marks.RUNTIME_FORMAT,
        )

    def _imports(self, *views: object, also: str = "") -> list[list[Import]]:
        """`also` lists what the template itself names. A user's may name anything."""
        return imports(views, Code(also), Code("" if self.is_stock else _FOR_USERS))

    def load_all(self) -> None:
        """Those that a package needs, in the order in which it does."""
        names = self._environment.list_templates(extensions=[_SUFFIX[1:]])
        parts = [n for n in names if n.startswith("parts/")]
        macros = [n for n in names if n.startswith("stock/macros/")]
        for name in (*parts, *macros, *self.outputs().values()):
            self._environment.get_template(name)

    def outputs(self) -> dict[str, str]:
        """The template of each file of a package; subfolders hold only parts."""
        found = self._environment.list_templates(extensions=[_SUFFIX[1:]])
        return {name.removesuffix(_SUFFIX): name for name in found if "/" not in name}

    def render(self, name: str, /, **variables: object) -> str:
        try:
            return self._environment.get_template(name).render(variables)
        except Exception as problem:
            if self.is_stock:
                raise
            raise _template_error(name, problem) from None

    def python(self, template: str, /, **variables: object) -> str:
        """Python with its long lines broken, and no line break at its end."""
        text = self.render(template, **variables).rstrip()
        if self.is_stock:
            return self.formatter.format(text)
        # The formatter trusts its input, which from a user may be in any style or none.
        with suppress(SyntaxError, ValueError):
            formatted = self.formatter.format(text)
            symtable.symtable(formatted, template, "exec")
            return formatted
        try:
            return format_with_black(text).rstrip()
        except ValueError as problem:
            message = f"the template '{template}' gives invalid Python: {problem}"
            raise error(message) from None

    def file(self, name: str, template: str, /, **variables: object) -> str:
        if name.endswith(".py"):
            return marks.marked(name, self.python(template, **variables) + "\n")
        return self.unformatted(name, template, **variables)

    def unformatted(self, name: str, template: str, /, **variables: object) -> str:
        return marks.marked(name, self.render(template, **variables))


def _macro_files(loader: jinja2.BaseLoader, prefix: str = "") -> list[str]:
    return [
        prefix + name
        for name in loader.list_templates()
        if name.startswith("macros/") and name.endswith(_SUFFIX)
    ]


def _c_quote(text: str) -> str:
    """In octal, since a hexadecimal escape would take in the digits after it."""
    safe = (
        chr(byte) if 32 <= byte < 127 and byte not in b'"\\?' else f"\\{byte:03o}"
        for byte in text.encode(errors="surrogateescape")
    )
    return f'"{"".join(safe)}"'


def _docstring(paragraphs: Sequence[str]) -> str:
    return "\n".join(docstrings.docstring(*paragraphs))


def _lines(lines: Iterable[str], depth: int = 0) -> str:
    indent = INDENT * depth
    return "\n".join([line and indent + line for line in lines])


def _lint_order(name: str) -> tuple[bool, bool, str]:
    """As ruff wants `__all__`: constants, classes, the rest; `B8` before `B16`."""
    natural = _NUMBER.sub(lambda digits: digits[0].zfill(20), name)
    return not (name.isupper() and len(name) > 1), not name[0].isupper(), natural


def _template_error(name: str, problem: Exception) -> TdgenError:
    frames = traceback.extract_tb(problem.__traceback__)
    frame = next((f for f in reversed(frames) if f.filename.endswith(_SUFFIX)), None)
    reason = getattr(problem, "message", None) or f"{type(problem).__name__}: {problem}"
    if isinstance(problem, jinja2.TemplateNotFound):
        reason = f"cannot find the template '{problem.name}'"
    if frame is None or frame.lineno is None:
        return error(f"in the template '{name}': {reason}")
    text = Path(frame.filename).read_text("utf-8-sig")
    offset = sum(map(len, text.splitlines(keepends=True)[: frame.lineno - 1]))
    return error(reason, Span(Source(frame.filename, text), offset))
