"""A job that has been worked out in memory, and not yet written."""

from collections.abc import Mapping
from typing import NamedTuple

from tdgen.build.cache.snapshot import States
from tdgen.build.job import Job
from tdgen.build.reporting.results import Message, Result


class Claim(NamedTuple):
    """A package or file of the output folder, and what it is generated from."""

    path: str
    source: str
    place: str


class Files(NamedTuple):
    """Texts by path below `folder`, which is empty for the output folder itself."""

    folder: str
    texts: Mapping[str, str]
    # What an earlier run may have written there, if it has no list of its own.
    obsolete: tuple[str, ...] = ()
    # The file whose passes or rules these are. They are renamed if another has the name.
    source: str = ""


class Plan(NamedTuple):
    job: Job
    # The files that were consulted, even if the job failed.
    seen: States
    result: Result = Result()
    messages: tuple[Message, ...] = ()
    claims: tuple[Claim, ...] = ()
    # None if the cache shows that the output is up to date.
    files: tuple[Files, ...] | None = None
    failure: Exception | None = None
    # The dialects, with their ops, types and attributes.
    names: frozenset[str] = frozenset()
    # Once it is written: the targets and prerequisites that a build tool knows it by.
    rule: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    # And each `spec.json` that has changed, before and after.
    news: tuple[tuple[str, str], ...] = ()
