"""`--emit python`: a package for each dialect."""

from collections.abc import Iterator

from tdgen.backends.protocol import Model, Output, explained
from tdgen.backends.python.package import Emitter


class PythonBackend:
    def __init__(self, emitter: Emitter) -> None:
        self._emitter = emitter

    def emit(self, model: Model) -> Iterator[Output]:
        for dialect in model.dialects:
            hooks = model.hooks([dialect])
            package = self._emitter.package(dialect, hooks)
            yield Output(
                dialect.name,
                dialect.span,
                package.files,
                package.folder,
                explained(package.gaps + package.assumptions, hooks),
                "op",
                len(dialect.ops),
                package.complete_ops,
                package.ops,
            )
