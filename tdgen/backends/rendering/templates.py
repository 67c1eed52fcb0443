"""Finding and rendering Jinja templates; a user's folders go before our own."""

import re
import traceback
from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2

from tdgen.backends.rendering.compiled_templates import CompiledTemplates
from tdgen.backends.rendering.formatting import Formatter, format_with_black
from tdgen.backends.rendering.long_lines import INDENT
from tdgen.backends.rendering.macros import Macros
from tdgen.backends.shared import docstrings
from tdgen.backends.shared.imports import Code, Import, imports
from tdgen.cpp.python import quote, tuple_of
from tdgen.diagnostics import Source, Span, TdgenError, error

if TYPE_CHECKING:
    from tdgen.tablegen import SyntaxCache

_SUFFIX = ".jinja"
_NUMBER = re.compile(r"\d+")
_FOR_USERS = ("Any", "ClassVar", "Self", "Sequence", "HOOKS", "builtin", "mlir", "rt")


class Templates:
    def __init__(
        self, own: jinja2.BaseLoader | None, cache: "SyntaxCache | None"
    ) -> None:
        self.is_stock = own is None
        folder = str(files("tdgen.templates"))
        stock = jinja2.FileSystemLoader(folder)
        own = own or jinja2.DictLoader({})
        loader = jinja2.ChoiceLoader(
            [own, stock, jinja2.PrefixLoader({"stock": stock})]
        )
        self._environment = jinja2.Environment(
            loader=loader,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            optimized=False,
            bytecode_cache=CompiledTemplates(folder, cache),
        )
        self._environment.filters.update(
            lines=_lines,
            quote=quote,
            docstring=_docstring,
            lint_sorted=lambda names: sorted(names, key=_lint_order),
            tuple=tuple_of,
        )
        stock_macros = _macro_files(stock, "stock/")
        self._environment.globals.update(
            spell=Macros(self._environment, [*stock_macros, *_macro_files(own)]),
            stock=Macros(self._environment, stock_macros),
            imports=self._imports,
        )

    def _imports(self, *views: object, also: str = "") -> list[list[Import]]:
        """`also` lists what the template itself names. A user's may name anything."""
        return imports(views, Code(also if self.is_stock else " ".join(_FOR_USERS)))

    def load_all(self) -> None:
        for name in self._environment.list_templates(extensions=[_SUFFIX[1:]]):
            if name.startswith(("macros/", "parts/", "stock/macros/")):
                self._environment.get_template(name)

    def outputs(self) -> dict[str, str]:
        """The template of each file of a package; subfolders hold only parts."""
        found = self._environment.list_templates(extensions=[_SUFFIX[1:]])
        return {name.removesuffix(_SUFFIX): name for name in found if "/" not in name}

    def render(self, name: str, **variables: object) -> str:
        try:
            return self._environment.get_template(name).render(variables)
        except Exception as problem:
            if self.is_stock:
                raise
            raise _template_error(name, problem) from None

    def formatted(self, name: str, text: str, formatter: Formatter) -> str:
        """Only our own templates are known to write black's style."""
        if self.is_stock:
            return formatter.format(text)
        try:
            return format_with_black(text)
        except ValueError as problem:
            raise error(
                f"the template '{name}' gives invalid Python: {problem}"
            ) from None


def _macro_files(loader: jinja2.BaseLoader, prefix: str = "") -> list[str]:
    return [
        prefix + name
        for name in loader.list_templates()
        if name.startswith("macros/") and name.endswith(_SUFFIX)
    ]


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
