"""`STEM.py`, the one module that holds a file's rewrite rules, its passes, or both."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tdgen.backends.protocol import Model, Output, stem
from tdgen.backends.python import HEADER
from tdgen.backends.python.package import RUNTIME_FORMAT
from tdgen.backends.rendering.formatting import Formatter
from tdgen.backends.rendering.templates import Templates
from tdgen.backends.shared import docstrings
from tdgen.diagnostics import Span
from tdgen.tablegen import Records

_TEMPLATE = "modules/module.py.jinja"


class Section(NamedTuple):
    """The rules or the passes of a module."""

    title: str
    template: str
    view: object
    # The names that the section's code mentions, of those that a module may import.
    needs: frozenset[str]
    output: Output


SectionReader = Callable[[Records, Model], Section | None]


class ModuleBackend:
    def __init__(
        self,
        readers: Sequence[SectionReader],
        templates: Templates,
        formatter: Formatter,
    ) -> None:
        self._readers = readers
        self._templates = templates
        self._formatter = formatter

    def emit(self, model: Model) -> Iterator[Output]:
        for records in model.inputs:
            sections = [s for read in self._readers if (s := read(records, model))]
            if not sections:
                if not any(map(records.derived_from, ("Pattern", "PassBase"))):
                    name, start = stem(records), Span(records.main, 0)
                    yield Output(name, start, {}, obsolete=(f"{name}.py",))
                continue
            titles = " and ".join(section.title for section in sections)
            text = self._templates.render(
                _TEMPLATE,
                docstring=docstrings.docstring(
                    f"The {titles} of {Path(records.main.path).name}."
                ),
                sections=sections,
                needs=frozenset[str]().union(*(s.needs for s in sections)),
                runtime_format=RUNTIME_FORMAT,
            )
            text = self._templates.formatted(_TEMPLATE, text, self._formatter)
            files = {f"{stem(records)}.py": f"{HEADER}. Do not edit.\n{text}"}
            for section in sections:
                yield section.output._replace(files=files)
        self._formatter.save()
