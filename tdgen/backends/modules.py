"""`STEM.py`, the one module that holds a file's rewrite rules, its passes, or both."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tdgen.backends.protocol import Model, Output, stem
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
    def __init__(self, readers: Sequence[SectionReader], templates: Templates) -> None:
        self._readers = readers
        self._templates = templates

    def emit(self, model: Model) -> Iterator[Output]:
        for records in model.inputs:
            sections = [s for read in self._readers if (s := read(records, model))]
            if not sections:
                if not any(map(records.derived_from, ("Pattern", "PassBase"))):
                    name, start = stem(records), Span(records.main, 0)
                    yield Output(name, start, {}, obsolete=(f"{name}.py",))
                continue
            titles = " and ".join(section.title for section in sections)
            name = f"{stem(records)}.py"
            text = self._templates.file(
                name,
                _TEMPLATE,
                docstring=docstrings.docstring(
                    f"The {titles} of {Path(records.main.path).name}."
                ),
                sections=sections,
                needs=frozenset[str]().union(*(s.needs for s in sections)),
            )
            for section in sections:
                yield section.output._replace(files={name: text})
        self._templates.formatter.save()
