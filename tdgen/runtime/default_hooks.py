"""Keeping tdgen's default hooks to the ops that they were written for.

A package from other definitions may allow more than tdgen's own. An op is served while
tdgen's definition could hold it too.
"""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

from xdsl.ir import Operation

from tdgen.changes.fit import Fit, bundled_spec
from tdgen.changes.spec import Spec, read_spec
from tdgen.runtime.attributes.enums import Enum, Flag
from tdgen.runtime.errors import OpError
from tdgen.runtime.known_fields import field_beyond, guarded
from tdgen.runtime.siblings import op_class

_Hook = Callable[..., Any]

# For these, None means "nothing to say".
_OPTIONAL = (
    *("verifier", "region_verifier", "symbol_uses", "fold", "canonicalizer"),
    *("effects", "result_names", "argument_names"),
)
_REFUSING = ("lowering", "result_types", "printer")


def checked_guard(package: str, dialect: str) -> Callable[[str, _Hook], _Hook]:
    """What wraps a default hook for `package`. Raises `ImportError` if one does not fit."""
    spec = read_spec(next(iter(sys.modules[package].__path__)))
    # A wheel may have left the file out, and then each op is looked at.
    drifted = _drifted(spec, package) if spec else set(bundled_spec(dialect).items)

    def guard(kind: str, hook: _Hook) -> _Hook:
        is_at_risk = drifted and kind in (*_OPTIONAL, *_REFUSING)
        return _within(drifted, kind, hook) if is_at_risk else guarded(kind, hook)

    return guard


def _drifted(spec: Spec, package: str) -> set[str]:
    fit = Fit(spec.dialect, spec.items.get, spec.items.values)
    if unfit := [key[1] for key in spec.default_hooks if not fit.serves(key)]:
        raise ImportError(
            f"'{package}' was generated for default hooks that no longer fit it, "
            f"such as those of '{unfit[0]}': regenerate it"
        )
    served = {name for _, name in spec.default_hooks} & spec.items.keys()
    return {name for name in served if fit.has_drifted(spec.items[name])}


def _within(drifted: set[str], kind: str, hook: _Hook) -> _Hook:
    known = guarded(kind, hook)

    @wraps(hook)
    def serve(first: Any, *arguments: Any) -> Any:
        op = first.op if kind == "printer" and hasattr(first, "op") else first
        is_checked = isinstance(op, Operation) and op.name in drifted
        if not (is_checked and (field := _novelty(op, kind))):
            return known(first, *arguments)
        if kind == "printer":
            return first.generic()
        if kind == "result_types" and op.results:
            return list(op.result_types)
        if kind in _OPTIONAL:
            return None
        raise OpError(
            op, f"needs a {kind} hook: tdgen's own knows no such value of '{field}'"
        )

    return serve


def _novelty(op: Any, kind: str) -> str | None:
    """A field whose value tdgen's own definition of the op could not hold."""
    own = op_class(None, op.name)
    known = [*own.layout.fields]
    if kind.endswith("verifier") and not own.layout.groups["result"].members:
        known += (result.name for result in op.layout.groups["result"].members)
    if gained := field_beyond(op, " ".join(known)):
        return gained
    for name, member in own.layout.members.items():
        if member.constraint and name in op.layout.members:
            items = op.layout.members[name].items(op)
            subjects = (getattr(item, "type", item) for item in items)
            if not all(map(member.constraint.accepts, subjects)):
                return str(name)
    package = sys.modules[own.__module__.rpartition(".")[0]]
    for name, field in own.layout.inherent.items():
        value = op.properties.get(name)
        if value is not None and not field.kind.accepts(value):
            return str(name)
        for case in (
            getattr(value, "values", {}).values() if hasattr(value, "fields") else ()
        ):
            enum = isinstance(case, Enum | Flag) and getattr(
                package, type(case).__name__, None
            )
            try:
                if enum:
                    enum(int(case))
            except ValueError:
                return str(name)
    return None
