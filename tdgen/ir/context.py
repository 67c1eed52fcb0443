"""One context over three sources of definitions: loaded, bundled and xDSL's own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from types import ModuleType
from typing import Self, TypeVar

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Attribute, Dialect, Operation, TypeAttribute

from tdgen.asm.opaque import OpaqueAttr, OpaqueType
from tdgen.ir import hosts, packages

T = TypeVar("T")
AttributeVerifier = Callable[[Operation, str, Attribute], None]

# xDSL's classes stand for these whatever is loaded, so that all dialects agree on them.
_XDSL_TYPES = ("llvm.array", "llvm.func", "llvm.ptr", "llvm.struct", "llvm.void")

# Programs match on xDSL's classes of the other dialects, unless they ask for ours.
_ALWAYS_GENERATED = ("amdgpu", "gpu", "llvm", "rocdl")


class Definitions:
    """One source's version of one dialect."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.ops = {op.name: op for op in dialect.operations}
        readable = [a for a in dialect.attributes if getattr(a, "has_syntax", True)]
        self.types = {a.name: a for a in readable if issubclass(a, TypeAttribute)}
        self.attributes = {
            a.name: a for a in readable if not issubclass(a, TypeAttribute)
        }


class LayeredContext(Context):
    """Each op, type and attribute comes from the first source that defines it.

    A source is imported only when those before it have no answer.
    """

    def __init__(
        self,
        loaded: Sequence[packages.Packages] = (),
        allow_unregistered: bool = False,
        generated: bool = False,
    ) -> None:
        super().__init__(allow_unregistered)
        self._bundled = packages.bundled()
        if not generated:
            self._bundled = {n: self._bundled[n] for n in _ALWAYS_GENERATED}
        self._generated = [*reversed(loaded), self._bundled]
        self._stock = get_all_dialects()
        self._sources: dict[str, list[Definitions | Callable[[], Definitions]]] = {}
        self._merged: dict[str, Dialect] = {}
        self._ops: dict[tuple[str, bool], tuple[type[Operation], Definitions]] = {}

    def clone(self) -> Self:
        return copy(self)

    def definitions(self, dialect: str) -> Iterator[Definitions]:
        if dialect not in self._sources:
            self._sources[dialect] = list(self._find_sources(dialect))
        sources = self._sources[dialect]
        for index, source in enumerate(sources):
            if not isinstance(source, Definitions):
                source = sources[index] = source()
            yield source

    def find_op(
        self, name: str, custom: bool
    ) -> tuple[type[Operation], Definitions] | None:
        """The op's class and its source; with `custom`, one that has its own syntax."""
        if found := self._ops.get((name, custom)):
            return found
        for source in self.definitions(name.partition(".")[0]):
            op = source.ops.get(name)
            if op and (not custom or hosts.has_syntax(op)):
                self._ops[name, custom] = op, source
                return op, source
        return None

    def op_names(self, dialect: str) -> Iterable[str]:
        return (name for source in self.definitions(dialect) for name in source.ops)

    def is_complete(self, dialect: str) -> bool:
        """Whether a name that no source defines is known not to exist."""
        return dialect in self._bundled and dialect not in self._stock

    def attribute_verifier(self, dialect: str) -> AttributeVerifier | None:
        for source in self._generated:
            if load := _package_for(source, dialect):
                found: AttributeVerifier | None = getattr(
                    load(), "verify_attribute", None
                )
                if found:
                    return found
        return None

    def get_optional_op(
        self, name: str, *, dialect_stack: Sequence[str] = ()
    ) -> type[Operation] | None:
        if found := self.find_op(name, custom=False):
            return found[0]
        if self.allow_unregistered and name not in self._loaded_ops:
            self._loaded_ops[name] = UnregisteredOp.with_name(name)
        return self._loaded_ops.get(name)

    def get_optional_type(self, name: str) -> type[TypeAttribute] | None:
        """A type that no source defines is opaque, unless it is known not to exist."""
        dialect = name.partition(".")[0]
        found = _first(source.types.get(name) for source in self.definitions(dialect))
        return found or (None if self.is_complete(dialect) else OpaqueType)

    def get_optional_attr(self, name: str) -> type[Attribute] | None:
        dialect = name.partition(".")[0]
        found = _first(s.attributes.get(name) for s in self.definitions(dialect))
        return found or (None if self.is_complete(dialect) else OpaqueAttr)

    def get_optional_dialect(self, name: str) -> Dialect | None:
        if name not in self._merged:
            sources = list(self.definitions(name))
            if not sources:
                return None
            ops = {n: op for s in reversed(sources) for n, op in s.ops.items()}
            types = {n: t for s in reversed(sources) for n, t in s.types.items()}
            attrs = {n: a for s in reversed(sources) for n, a in s.attributes.items()}
            interfaces = [i for s in sources for i in s.dialect._interfaces]
            self._merged[name] = Dialect(
                name, [*ops.values()], [*types.values(), *attrs.values()], interfaces
            )
        return self._merged[name]

    def _find_sources(self, dialect: str) -> Iterator[Callable[[], Definitions]]:
        # xDSL's passes, and the parser itself, rely on its builtin classes.
        for source in self._generated if dialect != "builtin" else ():
            if load := _package_for(source, dialect):
                yield partial(_generated_definitions, load)
        if stock := self._registered_dialects.get(dialect) or self._stock.get(dialect):
            yield lambda: Definitions(stock())


def _package_for(
    source: packages.Packages, dialect: str
) -> Callable[[], ModuleType] | None:
    # A dialect named after a Python keyword has an underscore added.
    return source.get(dialect) or source.get(dialect + "_")


def _generated_definitions(load: Callable[[], ModuleType]) -> Definitions:
    definitions = Definitions(load().DIALECT)
    for name in _XDSL_TYPES:
        definitions.types.pop(name, None)
    return definitions


def _first(candidates: Iterable[T | None]) -> T | None:
    return next(filter(None, candidates), None)
