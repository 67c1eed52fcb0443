"""Make and Ninja go by times, though tdgen leaves a right file alone."""

import os
from collections.abc import Sequence
from contextlib import suppress


def mark_as_built(targets: Sequence[str], needed: Sequence[str], changed: bool) -> None:
    """Touch the targets if any output has changed, or if they seem out of date."""
    newest = max(map(_time, needed), default=0)
    for target in targets:
        if changed or _time(target) < newest:
            with suppress(OSError):
                os.utime(target)


def _time(path: str) -> int:
    return os.stat(path).st_mtime_ns if os.path.exists(path) else 0
