"""The base of generated rules, and what their matching calls."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation, OpResult, OpTrait
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern

from tdgen.runtime import mlir
from tdgen.runtime.errors import NO_VALUE, OpError, Undecided
from tdgen.runtime.known_fields import field_beyond
from tdgen.runtime.lanes import depends_on_active_lanes, mask_of
from tdgen.runtime.rewriting.new_ops import Draft, values

# What takes the place of the root's results. None if the rule does not apply.
Replacement = Sequence[Any] | None


class Rule(RewritePattern):
    """One `Pattern` record. A driver need only try it on ops that are named `root`."""

    name: ClassVar[str]
    root: ClassVar[str]
    benefit: ClassVar[int]
    # The fields that each matched op had when the rule was generated.
    fields: ClassVar[Mapping[str, str]] = {}

    def knows(self, op: Operation) -> bool:
        """Whether `op` has set only fields that the rule was written for."""
        return not field_beyond(op, self.fields.get(op.name))

    def rewrite(self, op: Any, out: Draft) -> Replacement:
        """A rule with a gap keeps this, and never applies."""
        return None

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        if op.name != self.root or not self.knows(op) or mask_of(op) is not None:
            return
        out = Draft(self, _generated(op), getattr(rewriter, "context", None))
        replacement = None
        try:
            replacement = self.rewrite(op, out)
            if not all(self._may_absorb(op, source) for source in out.sources):
                replacement = None
        except (*NO_VALUE, Undecided):
            return  # C++ would have asserted, or known a type that is only text here.
        finally:
            if replacement is None:
                out.discard()
        if replacement is None:
            return
        results = values(out.keep(replacement))
        if len(results) != len(op.results):
            out.discard()
            counts = f"has {len(op.results)} result(s), but the rule '{self.name}'"
            raise OpError(op, f"{counts} gives {len(results)}")
        rewriter.replace(op, out.ops, results)

    def _may_absorb(self, root: Operation, source: Operation) -> bool:
        """The new ops stand at the root, where other lanes may be active."""
        is_far = source.parent is not root.parent and depends_on_active_lanes(source)
        return not (is_far or source is root) and self.knows(source)


def made_by(value: object, name: str) -> Any:
    """The op that gives `value`, if it has this name."""
    is_wanted = isinstance(value, OpResult) and value.op.name == name
    return _generated(mlir.defining_op(value)) if is_wanted else None


def either(first: Any, second: Any) -> tuple[tuple[Any, Any], ...]:
    return (first, second), (second, first)


def has_trait(op: Operation | None, trait: type[OpTrait]) -> bool:
    return op is not None and op.has_trait(trait, value_if_unregistered=False)


def wrapped_attr(type_: Any, number: int) -> Attribute:
    """An integer attribute of the number's low bits."""
    return builtin.IntegerAttr(int(number), type_, truncate_bits=True)


def plain(op: Any, name: str) -> Any:
    """A property's value as C++ sees it: no attribute, but a number, text or list."""
    stored: Attribute | None = op.field(name)
    return op.layout.inherent[name].kind.plain(stored)


def _generated(op: Operation) -> Operation:
    if not hasattr(op, "field"):
        raise OpError(
            op,
            "is not of a generated class, which rewrite rules need: "
            "load its dialect, and do not ask for xDSL's classes",
        )
    return op
