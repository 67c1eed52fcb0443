"""What all back ends share: a model in, and files out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from tdgen.backends.python import names
from tdgen.backends.python.gaps import Gap
from tdgen.hooks import HookIndex
from tdgen.ods import Dialect, read_dialects
from tdgen.tablegen import Records


class Model:
    """What a job's inputs define. A part is read when a back end first asks for it."""

    def __init__(
        self,
        inputs: Sequence[Records],
        dialect: str | None,
        hooks: Callable[[Iterable[Dialect]], HookIndex],
    ) -> None:
        self.inputs = inputs
        self._dialect = dialect
        # The hooks that serve code about these dialects.
        self.hooks = hooks

    @cached_property
    def dialects(self) -> list[Dialect]:
        """Each input's own dialect. A file of rules or passes alone has none."""
        inputs = [r for r in self.inputs if self._dialect or not _is_about_rewrites(r)]
        return read_dialects(inputs, self._dialect)


class Output(NamedTuple):
    """One package, module or page."""

    # The dialect's name, or the input's stem.
    name: str
    # By path below `folder`.
    files: Mapping[str, str]
    # A folder of its own, where files that are no longer generated are removed.
    folder: str = ""
    gaps: tuple[Gap, ...] = ()
    # What it holds, how many, and how many of them lack nothing.
    unit: Literal["op", "rule", "pass", ""] = ""
    total: int = 0
    complete: int = 0
    # Each op's text, so that --watch can say which have changed.
    texts: Mapping[str, str] = {}


class Backend(Protocol):
    def emit(self, model: Model) -> Iterable[Output]:
        """Nothing is written here. Bad input raises `TdgenError`."""


def stem(records: Records) -> str:
    """The name of what is generated from a file as a whole."""
    return names.folder_name(names.snake_case(Path(records.main.path).stem))


def defines(records: Records, *classes: str) -> bool:
    """Whether the file itself, and not one that it includes, has such a record."""
    return any(
        span.source is records.main
        for class_ in classes
        for record in records.derived_from(class_)
        for span in record.spans
    )


def _is_about_rewrites(records: Records) -> bool:
    if defines(records, "Op", "AttrOrTypeDef", "Dialect"):
        return False
    return defines(records, "Pattern") or (
        bool(records.derived_from("PassBase")) and not records.derived_from("Dialect")
    ) or defines(records, "PassBase")
