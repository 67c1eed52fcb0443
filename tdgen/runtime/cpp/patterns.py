"""Regular expressions, and file paths as text."""

import posixpath as posixpath
import re as re

_CLASSES = {
    "alpha": "A-Za-z",
    "alnum": "A-Za-z0-9",
    "digit": "0-9",
    "xdigit": "0-9A-Fa-f",
    "lower": "a-z",
    "upper": "A-Z",
    "space": r"\s",
    "blank": r" \t",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
}
_PIECE = re.compile(r"\\[^1-9]|\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\$", re.DOTALL)
_IN_SET = re.compile(r"\[:(\w+):\]|[\\\[\]&|~]")


def regex(pattern: str, flags: int) -> re.Pattern[str] | None:
    """POSIX has no `\\d`, and its backslash means nothing in a set. None if invalid."""
    has_lines = flags & 2

    def piece(match: re.Match[str]) -> str:
        text = match[0]
        if text[0] == "[":
            inner = _IN_SET.sub(
                lambda m: _CLASSES[m[1]] if m[1] else "\\" + m[0], text[1:-1]
            )
            return f"[{inner}]"
        return re.escape(text[1]) if text != "$" else "$" if has_lines else r"\Z"

    options = (re.MULTILINE if has_lines else re.DOTALL) | re.IGNORECASE * (flags & 1)
    try:
        return re.compile(_PIECE.sub(piece, pattern), options | re.ASCII)
    except (re.error, KeyError):
        return None


def search(pattern: re.Pattern[str], text: str, groups: list[str] | None) -> bool:
    found = pattern.search(text)
    if found and groups is not None:
        groups[:] = found[0], *found.groups("")
    return bool(found)


def joined_path(path: str, *parts: str) -> str:
    for part in filter(None, parts):
        is_parted = not path or path.endswith("/") or part.startswith("/")
        path += part.lstrip("/") if path.endswith("/") else "/" * (not is_parted) + part
    return path
