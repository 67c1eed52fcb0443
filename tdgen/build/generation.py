"""One part of a job, from its records to the texts that its output should hold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from tdgen.backends.protocol import Model, Output, defines
from tdgen.build.backends import Backends
from tdgen.build.cache.snapshot import Snapshot
from tdgen.build.cache.store import Cache
from tdgen.build.hooks.index import hook_index
from tdgen.build.job import Job
from tdgen.build.records import Inputs, undecodable
from tdgen.diagnostics import Diagnostic, TdgenError, note
from tdgen.hooks import HookIndex
from tdgen.ods import Dialect
from tdgen.tablegen import Records

if TYPE_CHECKING:
    from tdgen.backends.translation.project import View

_STRICT_KINDS = ("syntax", "verification", "pattern")
# The class of the records that a kind of output is made from, and what they are called.
_MADE_FROM = {"patterns": ("Pattern", "rewrite rule"), "passes": ("PassBase", "pass")}


class Generator:
    """Keeps compiled templates from one part to the next."""

    def __init__(self, cache: Cache | None) -> None:
        self._cache = cache
        self._backends: dict[tuple[str, ...], Backends] = {}

    def model(
        self, part: Job, inputs: Inputs, seen: Snapshot, cpp: "View | None"
    ) -> Model:
        def hooks(dialects: Iterable[Dialect]) -> HookIndex:
            return hook_index(list(dialects), part.hooks, self._cache, seen)

        def intrinsics() -> Mapping[str, str]:
            from tdgen.backends.translation.llvm_intrinsics import intrinsic_table

            folders, _ = inputs.settings(part.inputs[0])
            return intrinsic_table(part.inputs, folders, self._cache, seen.observe)

        records = [inputs.records(path, seen) for path in part.inputs]
        dialect = next(iter(part.dialect), None)
        return Model(records, dialect, hooks, cpp, intrinsics=intrinsics)

    def generate(
        self, part: Job, model: Model, inputs: Inputs, seen: Snapshot
    ) -> tuple[list[Output], list[Diagnostic]]:
        messages = [message for records in model.inputs for message in records.messages]
        if "python" in part.emit or "docs" in part.emit:
            messages += [message for d in model.dialects for message in d.warnings]
        if part.check_intrinsics:
            include_dirs, _ = inputs.settings(part.inputs[0])
            messages += self._check_intrinsics(include_dirs, model, seen)
        if any(message.severity == "error" for message in messages):
            raise TdgenError(*messages)
        outputs = self._outputs(part, model, seen)
        texts = [text for output in outputs for text in output.files.values()]
        if garbled := undecodable(model.inputs, texts, "error"):
            raise TdgenError(garbled)
        return outputs, messages

    def warm_up(self) -> None:
        """Load what a warm cache has spared so far, and the first edit will need."""
        from tdgen.backends.rendering.formatting import format_with_black
        from tdgen.tablegen.grammar import parse

        parse("def ready;")
        format_with_black("ready = True\n")
        for backends in self._backends.values():
            backends.warm_up()

    def _outputs(self, part: Job, model: Model, seen: Snapshot) -> list[Output]:
        backends = self._backends.get(part.templates)
        if backends is None or not backends.seen.is_current():
            backends = Backends(part.templates, self._cache)
            self._backends[part.templates] = backends
        try:
            chosen = backends.chosen(part.emit)
            return [output for backend in chosen for output in backend.emit(model)]
        finally:
            seen.states.update(backends.seen.states)

    def _check_intrinsics(
        self, include_dirs: Sequence[str], model: Model, seen: Snapshot
    ) -> list[Diagnostic]:
        from tdgen.backends.intrinsics import check

        return check(
            model.dialects,
            include_dirs,
            self._cache,
            lambda dialect: model.hooks([dialect]).keys,
            seen.observe,
        )[0]


def nothing_defined(job: Job) -> str:
    kinds = [_MADE_FROM.get(kind, ("", "dialect"))[1] for kind in job.emit]
    return f"no {' or '.join(dict.fromkeys(kinds))} is defined"


def passed_over(job: Job, inputs: Sequence[Records]) -> Iterator[Diagnostic]:
    for kind, (class_, noun) in _MADE_FROM.items():
        for records in inputs if kind not in job.emit and job.emit != ("docs",) else ():
            if found := defines(records, class_):
                text = f"this {noun}, and any other, is written only by --emit {kind}"
                yield note(text, found.span)


def refuse_gaps(outputs: Sequence[Output]) -> None:
    every = dict.fromkeys(gap for output in outputs for gap in output.gaps)
    gaps = [gap for gap in every if gap.kind in _STRICT_KINDS]
    if gaps:
        in_rules = all(gap.kind == "pattern" for gap in gaps)
        where = "a rewrite rule" if in_rules else "syntax or verification"
        verdict = f"--strict allows no gap in {where}; found {len(gaps)}"
        errors = (gap.diagnostic("error") for gap in gaps)
        raise TdgenError(*errors, Diagnostic("error", verdict))
