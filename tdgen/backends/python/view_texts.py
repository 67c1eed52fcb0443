"""Telling views apart. Those of different kinds may be equal as tuples, but not as text."""

from collections.abc import Iterable
from hashlib import blake2b

_LONG = 200


class ViewTexts:
    """Many ops share their views, so the text of each, or its digest, is made once."""

    def __init__(self) -> None:
        # With the view itself, so that no other can take its identity.
        self._known: dict[int, tuple[str, object]] = {}

    def of(self, views: Iterable[object]) -> str:
        known, texts = self._known, []
        for view in views:
            if id(view) not in known:
                known[id(view)] = _short(view), view
            texts.append(known[id(view)][0])
        return ",".join(texts)


def _short(view: object) -> str:
    text = repr(view)
    return (
        text
        if len(text) < _LONG
        else blake2b(text.encode(), digest_size=16).hexdigest()
    )
