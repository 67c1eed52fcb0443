"""Counts and lists in messages."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    ending = "es" if noun.endswith("s") else "s"
    return f"{number} {noun}{ending * (number != 1)}"


def some_of(names: Sequence[str], limit: int) -> str:
    shown, hidden = ", ".join(names[:limit]), len(names) - limit
    return f"{shown} and {hidden} more" if hidden > 0 else shown
