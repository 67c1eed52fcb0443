"""Answers that hooks may keep for one verification, or for one round of rewriting."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_KEPT: ContextVar[dict[Hashable, dict[Any, Any]]] = ContextVar("analyses")


@contextmanager
def remembering() -> Iterator[None]:
    token = _KEPT.set(defaultdict(dict))
    try:
        yield
    finally:
        _KEPT.reset(token)


def answers(question: Hashable) -> dict[Any, Any]:
    """The table for `question`. Outside `remembering`, each call gives a new one."""
    kept = _KEPT.get(None)
    return {} if kept is None else kept[question]
