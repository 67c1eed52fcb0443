"""How a translation gets at a project's files."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tdgen.backends.translation.ods_classes import OdsClass

Found = TypeVar("Found")


class Sources:
    """This one has no files. A build's notes each that is used."""

    def read(self, path: str) -> bytes:
        return b""

    def state(self, path: str) -> bytes | None:
        """What changes when the file does."""
        return None

    def scanned(
        self, paths: Sequence[str], scan: Callable[[bytes], Found]
    ) -> dict[str, Found]:
        """What `scan` finds in each file. It may have found that in an earlier run."""
        return {path: scan(self.read(path)) for path in paths}

    def classes_in(self, path: str, include_dir: str) -> Sequence[OdsClass]:
        """Those of a file of MLIR's. None if it is only a part of another."""
        return ()
