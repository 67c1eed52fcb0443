"""Predicate trees, whose leaves are C++ expressions."""

from tdgen.frozen import frozen


@frozen
class Leaf:
    code: str


@frozen
class AllOf:
    parts: tuple["Predicate", ...] = ()


@frozen
class AnyOf:
    parts: tuple["Predicate", ...] = ()


@frozen
class Not:
    part: "Predicate"


@frozen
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
