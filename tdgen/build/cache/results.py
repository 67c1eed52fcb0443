"""Results that are kept until a file that led to them changes."""

import pickle
from collections.abc import Callable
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
