"""The ops that a rewrite rule makes, held back until the whole rule has succeeded."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from types import ModuleType
from typing import Any

from xdsl.context import Context
from xdsl.dialects import builtin
from xdsl.ir import (
    Attribute,
    Dialect,
    Operation,
    OpResult,
    Region,
    SSAValue,
    TypeAttribute,
)

from tdgen.runtime import mlir
from tdgen.runtime.attributes.by_name import make
from tdgen.runtime.attributes.definitions import Definition
from tdgen.runtime.errors import OpError
from tdgen.runtime.ops.base import Op
from tdgen.runtime.siblings import packages_of

# Along a chain of rewrites, a location would otherwise name every op before it.
_MOST_PLACES = 16


class Draft:
    """The `out` of a rule's `rewrite` method."""

    def __init__(self, rule: object, root: Operation, context: Context | None) -> None:
        self._rule = rule
        self._root = root
        self._context = context
        self.sources: tuple[Operation, ...] = ()
        self.ops: list[Operation] = []

    def matched(self, *ops: Operation) -> None:
        """Name the ops that the rule has matched besides the root."""
        self.sources = ops

    @property
    def location(self) -> Any:
        return self.located(self._root, *self.sources)

    def located(self, *parts: object) -> Any:
        """One location for those of values and ops. A string is a location's name."""
        found: dict[Attribute, None] = {}
        for part in _flat(parts):
            found |= dict.fromkeys(_locations(part))
        found.pop(builtin.UNKNOWN_LOC, None)
        if len(found) < 2:
            return next(iter(found), builtin.UNKNOWN_LOC)
        return builtin.FusedLoc(
            builtin.ArrayAttr([*found][:_MOST_PLACES]), builtin.NoneAttr()
        )

    def create(
        self,
        name: str,
        operands: Sequence[Any],
        attributes: Mapping[str, Any],
        types: Sequence[Any] | Callable[[Any], Sequence[Attribute]],
        location: Any = None,
    ) -> Any:
        """A new op, from an entry for each operand and result of its definition.

        `types` may be the op's `result_types` hook instead.
        """
        cls: type[Op] | None = self._class(name)
        if cls is None:
            raise OpError(self._root, f"cannot become '{name}' unless that is loaded")
        groups = [values(self.keep(group)) for group in operands]
        properties = {}
        for field, value in attributes.items():
            kind = cls.layout.inherent[field].kind
            if value is not None and (stored := _stored(value, kind)) is not None:
                properties[field] = stored
        if "operand" in cls.sized_segments:
            properties["operandSegmentSizes"] = _sizes(groups)
        members = cls.layout.members.values()
        regions = [m for m in members if (m.role, m.arity) == ("region", "single")]

        def made(result_types: Sequence[Any]) -> Op:
            return cls.create(
                operands=_flat(groups),
                result_types=result_types,
                properties=properties,
                regions=[Region() for _ in regions],
                location=self.location if location is None else location,
            )

        if callable(infer := types):
            probe = made(())
            try:
                types = infer(probe)
            finally:
                probe.drop_all_references()
        assert not callable(types)
        if "result" in cls.sized_segments:
            properties["resultSegmentSizes"] = _sizes([_flat(t) for t in types])
        self.ops.append(made(_flat(types)))
        return self.ops[-1]

    def make(self, symbol: str, *arguments: Any, **options: Any) -> Any:
        """`rt.make`, with the classes that the IR itself uses."""
        if cls := self._class(symbol):
            return cls(*arguments)
        return make(symbol, *arguments, **options)

    def keep(self, given: Any) -> Any:
        """Take on the new ops behind what a hook has returned."""
        for item in _flat(given):
            op = item.op if isinstance(item, OpResult) else item
            is_loose = isinstance(op, Operation) and op.parent is None
            if is_loose and op is not self._root and op not in self.ops:
                self.keep(tuple(op.operands))
                if op.location == builtin.UNKNOWN_LOC:
                    op.location = self.location
                self.ops.append(op)
        return given

    def discard(self) -> None:
        for op in reversed(self.ops):
            op.drop_all_references()
        self.ops.clear()

    def _class(self, symbol: str) -> Any:
        """As loaded; or beside the root's package, beside the rules, or bundled."""
        name = symbol.lstrip("!#")
        if context := self._context:
            finders = {"!": context.get_optional_type, "#": context.get_optional_attr}
            found = finders.get(symbol[0], context.get_optional_op)(name)
            if found and issubclass(found, Op | Definition):
                return found
        near = type(self._root).__module__.rpartition(".")[0], self._rule.__module__
        for package in packages_of(name.partition(".")[0], *near):
            if found := _classes(package).get(symbol):
                return found
        return None


def values(given: Any) -> list[SSAValue]:
    """The values in any nest of ops, values and sequences."""
    found: list[SSAValue] = []
    for item in _flat(given):
        found += item.results if isinstance(item, Operation) else [item]
    return found


def _stored(value: Any, kind: Any) -> Any:
    """Since a rule was written, an integer field may have become an enum."""
    if isinstance(value, builtin.IntegerAttr) and not kind.accepts(value):
        with suppress(TypeError, ValueError):
            if isinstance(case := kind.attribute(value.value.data), Definition):
                return case
    return kind.attribute(value)


def _flat(given: Any) -> list[Any]:
    if isinstance(given, Sequence) and not isinstance(given, str):
        return [item for part in given for item in _flat(part)]
    return [] if given is None else [given]


def _locations(part: Any) -> Sequence[Attribute]:
    if isinstance(part, str):
        return [builtin.NameLoc(builtin.StringAttr(part), builtin.NoneAttr())]
    place: Any = part if isinstance(part, Attribute) else mlir.location_of(part)
    is_plain = (
        isinstance(place, builtin.FusedLoc) and place.metadata == builtin.NoneAttr()
    )
    return mlir.elements(place.locations) if is_plain else [place]


def _sizes(groups: Sequence[Sequence[Any]]) -> Attribute:
    sizes: Attribute = mlir.dense_array(builtin.i32, map(len, groups))
    return sizes


@cache
def _classes(package: ModuleType) -> dict[str, type]:
    """Its generated classes, by name with sigil."""
    dialect = getattr(package, "DIALECT", None)
    if not isinstance(dialect, Dialect):
        return {}
    return {op.name: op for op in dialect.operations} | {
        "#!"[issubclass(cls, TypeAttribute)] + cls.name: cls
        for cls in dialect.attributes
        if issubclass(cls, Definition)
    }
