"""`--emit python`: a package for each dialect."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tdgen.backends.changes import spec_text
from tdgen.backends.protocol import Model, Output, explained
from tdgen.backends.python.package import dialect_view
from tdgen.backends.python.parts import render_parts
from tdgen.backends.python.view_texts import ViewTexts
from tdgen.backends.rendering.templates import Templates
from tdgen.backends.rendering.wrapping import wrapped
from tdgen.backends.shared import names
from tdgen.changes.spec import SPEC_FILE
from tdgen.hooks import HookIndex
from tdgen.ods.intrinsics import calls_intrinsics
from tdgen.ods.model import Dialect

if TYPE_CHECKING:
    from tdgen.tablegen import SyntaxCache


class PythonBackend:
    def __init__(self, templates: Templates, cache: "SyntaxCache | None") -> None:
        self._templates = templates
        self._cache = cache

    def emit(self, model: Model) -> Iterator[Output]:
        for dialect in model.dialects:
            yield self._package(dialect, model.hooks([dialect]), model)
        self._templates.formatter.save()

    def _package(self, dialect: Dialect, hooks: HookIndex, model: Model) -> Output:
        translation = lowerings = None
        unhooked = (op for op in dialect.ops if ("lowering", op.name) not in hooks.keys)
        if model.cpp:
            from tdgen.backends.translation.dialects import Translation

            translation = Translation(model.cpp, dialect, hooks)
        elif any(map(calls_intrinsics, unhooked)):
            from tdgen.backends.translation.llvm_builders import Lowerings

            lowerings = Lowerings(model, dialect, hooks)
        texts = ViewTexts()
        view = dialect_view(
            translation.dialect if translation else dialect,
            lowerings.index() if lowerings else hooks,
            texts,
            translation,
        )
        parts = render_parts(view, texts, self._templates, self._cache)
        files = {
            name: self._templates.file(name, template, dialect=view, **parts)
            for name, template in self._templates.outputs().items()
        }
        files[SPEC_FILE] = spec_text(dialect, hooks)
        if translated := translation or lowerings:
            files["translated.py"] = wrapped(
                self._templates.unformatted(
                    "translated.py",
                    "translation/module.py.jinja",
                    module=translated.module(),
                )
            )
        gaps = tuple(map(lowerings.explained, view.gaps)) if lowerings else view.gaps
        return Output(
            dialect.name,
            dialect.span,
            files,
            names.folder_name(dialect.name),
            explained(gaps + view.assumptions, hooks),
            "op",
            len(view.ops),
            view.complete_ops,
        )
