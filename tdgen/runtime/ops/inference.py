"""Working out one field's types from another's, for constructors and parsers."""

from collections.abc import Callable
from typing import Any

from xdsl.ir import Attribute
from xdsl.utils.exceptions import VerifyException

from tdgen.runtime import mlir
from tdgen.runtime.errors import NO_VALUE
from tdgen.runtime.ops.fields import Field, Inherent, Member

Transform = Callable[[Any], Any]


def spread(member: Member[Any], given: Any, count: int | None) -> list[Attribute]:
    """`given` as a list of types. One type serves all `count` items of a field."""
    if isinstance(given, Attribute) or given is None:
        types = [] if given is None else [given]
    else:
        types = [t for v in given for t in (v if isinstance(v, list | tuple) else (v,))]
    wanted = 1 if member.arity == "single" else count
    if wanted is None or len(types) == wanted:
        return types
    return types[:1] * wanted if not wanted or len(set(types)) == 1 else types


def derive(
    target: Member[Any],
    source: Field[Any],
    known: Any,
    transform: Transform | None,
    count: int | None = None,
) -> list[Attribute]:
    """The types of `target`, from the attribute or the types that `source` has.

    Raises ValueError with the end of a message that starts with the op.
    """
    what = f"cannot infer the type of '{target.name}' from '{source.name}'"
    try:
        if isinstance(source, Inherent):
            known = source.default if known is None else known
            known = None if known is None else mlir.type_of(known)
        elif isinstance(known, list):
            known = tuple(known)
        if known is not None and transform:
            known = transform(known)
    except (*NO_VALUE, VerifyException) as problem:
        raise ValueError(f"{what}: {problem}") from None
    types = spread(target, known, count)
    if target.arity == "single" and len(types) != 1:
        raise ValueError(what)
    return types
