"""The back end for each kind of `--emit`. One is imported only when it is asked for."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property

from tdgen.backends.protocol import Backend
from tdgen.backends.python import PythonBackend
from tdgen.backends.rendering.template_loader import ObservedLoader
from tdgen.backends.rendering.templates import Templates
from tdgen.build.cache.snapshot import Snapshot, templates_below
from tdgen.build.cache.store import Cache
from tdgen.diagnostics import error


class Backends:
    """They keep their compiled templates, so they serve while `seen` is current."""

    def __init__(self, folders: Sequence[str], cache: Cache | None) -> None:
        self._folders = folders
        self._cache = cache
        self.seen = Snapshot()

    def chosen(self, kinds: Sequence[str]) -> Iterator[Backend]:
        if "python" in kinds:
            yield PythonBackend(self._templates, self._cache)
        if "docs" in kinds:
            from tdgen.backends.docs import DocsBackend

            yield DocsBackend(self._templates)
        if "passes" in kinds or "patterns" in kinds:
            from tdgen.backends import passes, patterns
            from tdgen.backends.modules import ModuleBackend

            readers = {"patterns": patterns.section, "passes": passes.section}
            wanted = [read for kind, read in readers.items() if kind in kinds]
            yield ModuleBackend(wanted, self._templates)

    def warm_up(self) -> None:
        if not self._folders:
            self._templates.load_all()

    @cached_property
    def _templates(self) -> Templates:
        names = []
        for folder in self._folders:
            self.seen.observe(os.path.join(folder, ""))
            if not os.path.isdir(folder):
                raise error(f"the templates folder '{folder}' does not exist")
            names += templates_below(folder)
        loader = ObservedLoader(self._folders, names, self.seen.observe)
        return Templates(loader if self._folders else None, self._cache)
