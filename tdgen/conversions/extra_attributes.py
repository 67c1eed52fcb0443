"""What becomes of the attributes that an op has beyond those of its definition.

One that has a meaning goes to the new ops, or the op is refused. Any other ends here.
"""

import sys
from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation
from xdsl.traits import is_side_effect_free

from tdgen import runtime as rt
from tdgen.diagnostics import warning
from tdgen.ir.context import LayeredContext
from tdgen.ir.places import span_of
from tdgen.runtime import mlir
from tdgen.runtime.attributes.by_name import symbol_of

# These have a meaning on an access, a call or a global, though they name no dialect.
_HINTS = {
    *("alignment", "nontemporal", "volatile", "volatile_", "invariant", "syncscope"),
    *("section", "thread_local", "branch_weights"),
}


class ExtraAttributes:
    def __init__(self, context: LayeredContext) -> None:
        self._context = context
        self._reported: set[str] = set()

    def hand_on(self, old: Operation, new: Sequence[Operation]) -> None:
        """`new` has the ops that the rule for `old` has made."""
        effects = _effects(old, new)
        for name, value in old.attributes.items():
            if any(_holds(op, name, value) for op in new):
                continue
            heirs = effects or _computations(old, new)
            if name == "branch_weights" and old.regions:
                heirs = [op for op in new if len(op.successors) > 1]
            is_hint = name in _HINTS and bool(effects or old.regions)
            if not (is_hint or self._has_meaning(name, value)):
                self.leave_out(old, name, value)
            elif not (heirs and all(_give(op, name, value) for op in heirs)):
                raise _lost(old, f"the attribute '{name}'")

    def leave_out(
        self, op: Operation, name: str, value: Attribute, noun: str = "attribute"
    ) -> None:
        """Refuse an attribute that has a meaning. Warn of any other."""
        what = f"the {noun} '{name}'"
        if self._has_meaning(name, value):
            raise _lost(op, what)
        if what not in self._reported:
            self._reported.add(what)
            message = f"lowering leaves out {what}, here and on any later op"
            print(warning(message, span_of(op)).render(), file=sys.stderr)

    def _has_meaning(self, name: str, value: Any) -> bool:
        """Whether a known dialect has the name, the value or a part of the value."""
        for word in (name, symbol_of(value).removeprefix("#")):
            dialect, dot, _ = word.partition(".")
            if dot and self._context.is_generated(dialect):
                return True
        if isinstance(value, builtin.DictionaryAttr):
            return any(self._has_meaning(*entry) for entry in value.data.items())
        parts = value.data if isinstance(value, builtin.ArrayAttr) else ()
        return any(self._has_meaning("", part) for part in parts)


def _lost(op: Operation, what: str) -> rt.OpError:
    return rt.OpError(op, f"cannot be lowered without losing {what}")


def _effects(old: Operation, new: Sequence[Operation]) -> list[Operation]:
    """The new ops that do what `old` is there for, if that is more than to compute."""
    if old.successors:
        return list(new[-1:])
    found = [op for op in new if not (op.successors or is_side_effect_free(op))]
    # The load before a loop of these only makes a first guess.
    return [op for op in found if op.name == "llvm.cmpxchg"] or found


def _computations(old: Operation, new: Sequence[Operation]) -> list[Operation]:
    """The last step, for each row of a vector."""
    return [] if old.regions else [op for op in new if op.name == new[-1].name]


def _field(op: Operation, name: str) -> Any:
    """The field of an `llvm` op that an extra attribute of this name stands for."""
    fields = op.layout.inherent if isinstance(op, rt.Op) else {}
    own = name.removeprefix("llvm.")
    return fields.get(own) or fields.get(own + "_")


def _holds(op: Operation, name: str, value: Attribute) -> bool:
    if op.attributes.get(name) == value:
        return True
    if mlir.is_a(value, "#llvm.loop_annotation"):
        return op.properties.get("loop_annotation") == value
    stored = op.properties.get(name)
    return stored is not None and mlir.value_of(stored) == mlir.value_of(value)


def _give(op: Operation, name: str, value: Any) -> bool:
    """False if the op says something else already."""
    if (field := _field(op, name)) is None:
        op.attributes[name] = value
        return True
    is_flag = isinstance(value, builtin.IntegerAttr) and value.type == builtin.i1
    stored = field.kind.attribute(bool(value.value.data) if is_flag else value)
    if field.is_set(op) and op.properties[field.name] != stored:
        return False
    field.store(op.properties, stored)
    return True
