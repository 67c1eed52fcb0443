"""Results that are kept until a file that led to them changes."""

import pickle
from collections.abc import Callable, Sequence
from typing import TypeVar

from tdgen.build.cache.snapshot import Snapshot
from tdgen.build.cache.store import Cache

_Result = TypeVar("_Result")


def remembered(
    cache: Cache | None,
    key: str,
    seen: Snapshot,
    work: Callable[[Snapshot], _Result],
    is_good: Callable[[_Result], bool] = lambda result: True,
) -> _Result:
    """`work` observes what it reads. That reaches `seen`, even if it fails or is spared."""
    result: _Result
    if cache and (stored := cache.get(key)):
        states, result = pickle.loads(stored)
        if seen.confirms(states) and is_good(result):
            seen.states.update(states)
            return result
    read = seen.part()
    try:
        result = work(read)
    finally:
        seen.states.update(read.states)
    if cache:
        cache.put(key, pickle.dumps((read.states, result)))
    return result


def remembered_for_each(
    cache: Cache | None,
    key: str,
    seen: Snapshot,
    paths: Sequence[str],
    work: Callable[[str], _Result],
) -> dict[str, _Result]:
    """The result of `work` on each file, in one entry. Only files that changed need it."""
    stored = cache.get(key) if cache and paths else None
    known: dict[str, tuple[bytes | None, _Result]] = (
        pickle.loads(stored) if stored else {}
    )
    now = {}
    for path in paths:
        seen.observe(path)
        state, before = seen.states[path], known.get(path)
        now[path] = before if before and before[0] == state else (state, work(path))
    if cache and now != known:
        cache.put(key, pickle.dumps(now))
    return {path: result for path, (_, result) in now.items()}
