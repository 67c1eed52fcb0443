"""A user's templates, with a record of every path at which one was sought."""

import os
from collections.abc import Callable, Sequence

import jinja2
from jinja2.loaders import split_template_path


class ObservedLoader(jinja2.FileSystemLoader):
    """`names` lists the templates in the folders; any other can still be included."""

    def __init__(
        self, folders: Sequence[str], names: list[str], observe: Callable[[str], None]
    ) -> None:
        super().__init__(folders, "utf-8-sig")
        self._names = sorted(set(names))
        self._observe = observe

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        for folder in self.searchpath:
            self._observe(path := os.path.join(folder, *split_template_path(template)))
            if os.path.isfile(path):
                break
        return super().get_source(environment, template)

    def list_templates(self) -> list[str]:
        return self._names
