"""`--emit docs`: a Markdown reference for each dialect, and for each file of passes."""

from collections.abc import Iterator
from pathlib import Path

from tdgen.backends.docs import markdown
from tdgen.backends.docs.views import dialect_page, passes_page
from tdgen.backends.protocol import Model, Output, explained, stem
from tdgen.backends.python.package import dialect_view
from tdgen.backends.python.view_texts import ViewTexts
from tdgen.backends.rendering.templates import Templates
from tdgen.backends.shared import marks, names
from tdgen.diagnostics import Span
from tdgen.ods.passes import read_passes


class DocsBackend:
    def __init__(self, templates: Templates) -> None:
        self._templates = templates

    def emit(self, model: Model) -> Iterator[Output]:
        for dialect in model.dialects:
            hooks = model.hooks([dialect])
            python = dialect_view(dialect, hooks, ViewTexts())
            text = self._page("dialect", dialect_page(dialect, python))
            yield Output(
                dialect.name,
                dialect.span,
                {f"{names.folder_name(dialect.name)}.md": text},
                gaps=explained(python.gaps + python.assumptions, hooks),
                unit="op",
                total=len(dialect.ops),
                complete=python.complete_ops,
            )
        for records in model.inputs:
            name, start = stem(records), Span(records.main, 0)
            if passes := read_passes(records):
                text = self._page(
                    "passes", passes_page(Path(records.main.path).name, passes)
                )
                count = len(passes)
                yield Output(
                    name, start, {f"{name}.md": text}, "", (), "pass", count, count
                )

    def _page(self, template: str, page: object) -> str:
        text = self._templates.render(
            f"docs/{template}.md.jinja", page=page, md=markdown
        )
        return marks.marked(f"{template}.md", text.rstrip("\n") + "\n")
