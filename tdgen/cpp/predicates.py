"""Predicate trees, whose leaves are C++ expressions."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Leaf:
    code: str


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Predicate", ...] = ()


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Predicate", ...] = ()


@dataclass(frozen=True)
class Not:
    part: "Predicate"


@dataclass(frozen=True)
class Wrapped:
    """C++ text around a predicate, such as a loop over an array's elements."""

    prefix: str
    part: "Predicate"
    suffix: str


Predicate = Leaf | AllOf | AnyOf | Not | Wrapped


def substitute(predicate: Predicate, old: str, new: str) -> Predicate:
    match predicate:
        case Leaf(code):
            return Leaf(code.replace(old, new))
        case AllOf(parts) | AnyOf(parts):
            return type(predicate)(tuple(substitute(p, old, new) for p in parts))
        case Not(part):
            return Not(substitute(part, old, new))
        case Wrapped(prefix, part, suffix):
            inner = substitute(part, old, new)
            return Wrapped(prefix.replace(old, new), inner, suffix.replace(old, new))


def text_of(predicate: Predicate) -> str:
    """As one C++ expression."""
    match predicate:
        case Leaf(code):
            return code
        case AllOf(parts):
            return " && ".join(f"({text_of(part)})" for part in parts) or "true"
        case AnyOf(parts):
            return " || ".join(f"({text_of(part)})" for part in parts) or "false"
        case Not(part):
            return f"!({text_of(part)})"
        case Wrapped(prefix, part, suffix):
            return f"{prefix}({text_of(part)}){suffix}"
