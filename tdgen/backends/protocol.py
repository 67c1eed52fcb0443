"""What all back ends share: a model in, and files out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from tdgen.backends.shared import names
from tdgen.backends.shared.gaps import Gap
from tdgen.diagnostics import Span
from tdgen.hooks import HookIndex
from tdgen.ods import Dialect, read_dialects
from tdgen.tablegen import Record, Records

if TYPE_CHECKING:
    from tdgen.backends.translation.project import View


class Model:
    """What a job's inputs define. A part is read when a back end first asks for it."""

    def __init__(
        self,
        inputs: Sequence[Records],
        dialect: str | None,
        hooks: Callable[[Iterable[Dialect]], HookIndex],
        cpp: "View | None" = None,
        intrinsics: Callable[[], Mapping[str, str]] = dict,
    ) -> None:
        # What LLVM's `Intrinsics.td` declares, if it is on the include path.
        self.intrinsics = cache(intrinsics)
        if cpp:
            cpp.intrinsics = self.intrinsics
        # The project's C++, if that is to be read.
        self.cpp = cpp
        self.inputs = inputs
        self._dialect = dialect
        # The hooks that serve code about these dialects.
        self.hooks = hooks

    @cached_property
    def dialects(self) -> list[Dialect]:
        """Each input's own dialect. A file of rules or passes alone has none."""
        if self._dialect:
            return read_dialects(self.inputs, self._dialect)
        inputs = [records for records in self.inputs if not _is_about_rewrites(records)]
        has_any = any(records.derived_from("Dialect") for records in inputs)
        return read_dialects(inputs) if has_any else []


class Output(NamedTuple):
    """One package, module or page."""

    # The dialect's name, or the input's stem.
    name: str
    # The dialect's record, or the start of the input.
    origin: Span
    # By path below `folder`.
    files: Mapping[str, str]
    # A folder of its own, where files that are no longer generated are removed.
    folder: str = ""
    gaps: tuple[Gap, ...] = ()
    # What it holds, how many, and how many of them lack nothing.
    unit: Literal["op", "rule", "pass", ""] = ""
    total: int = 0
    complete: int = 0
    # Outside a folder of its own: what an earlier run may have written, and must go.
    obsolete: tuple[str, ...] = ()


class Backend(Protocol):
    def emit(self, model: Model) -> Iterable[Output]:
        """Nothing is written here. Bad input raises `TdgenError`."""


def explained(gaps: Iterable[Gap], hooks: HookIndex) -> tuple[Gap, ...]:
    """The gaps, of which those that a default hook would have closed say why it does not."""
    why = (
        "; tdgen's own hook was written for MLIR 22's definition, and this one differs"
    )
    return tuple(
        (
            gap
            if hooks.withheld.isdisjoint(gap.keys)
            else gap._replace(what=gap.what + why)
        )
        for gap in gaps
    )


def stem(records: Records) -> str:
    """The name of what is generated from a file as a whole."""
    return names.folder_name(names.snake_case(Path(records.main.path).stem))


def defines(records: Records, *classes: str) -> Record | None:
    """The first such record of the file itself, and not of one that it includes."""
    derived = (record for class_ in classes for record in records.derived_from(class_))
    return next(filter(records.is_own, derived), None)


def _is_about_rewrites(records: Records) -> bool:
    has_rewrites = defines(records, "Pattern", "PassBase") is not None
    return has_rewrites and not defines(records, "Op", "AttrOrTypeDef", "Dialect")
