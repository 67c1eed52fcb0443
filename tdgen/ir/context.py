"""One context over three sources of definitions: loaded, bundled and xDSL's own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from types import ModuleType
from typing import Any, Self, TypeVar

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Attribute, Dialect, Operation, TypeAttribute

from tdgen.diagnostics import Diagnostic, note
from tdgen.hosted_types import HOSTED_TYPES
from tdgen.ir.kinds import kind_of
from tdgen.ir.packages import Load, Packages, bundled
from tdgen.runtime.attributes.by_name import OpaqueAttr, OpaqueType
from tdgen.runtime.symbol_tables import SymbolTables
from tdgen.runtime.xdsl_private import interfaces_of

T = TypeVar("T")
AttributeVerifier = Callable[[Operation, str, Attribute], None]

# A program that asks for xDSL's classes gets them for the other dialects only.
_ALWAYS_GENERATED = ("amdgpu", "gpu", "llvm", "rocdl")

_MOST_REMEMBERED = 10_000


class Definitions:
    """One source's version of one dialect."""

    def __init__(self, dialect: Dialect, package: ModuleType | None = None) -> None:
        self.dialect = dialect
        self.package = package
        self.ops = {op.name: op for op in dialect.operations}
        readable = [a for a in dialect.attributes if getattr(a, "has_syntax", True)]
        self.types = {a.name: a for a in readable if issubclass(a, TypeAttribute)}
        self.attributes = {
            a.name: a for a in readable if not issubclass(a, TypeAttribute)
        }
        for symbol in HOSTED_TYPES if package else ():
            self.types.pop(symbol[1:], None)


class Memo:
    """What one module has shown that holds for the next, since attributes never change."""

    def __init__(self) -> None:
        # By their text. That text uses no alias, `distinct` or resource.
        self.types: dict[str, TypeAttribute] = {}
        self.attributes: dict[str, Attribute] = {}
        self.dictionaries: dict[str, dict[str, Attribute]] = {}
        # Those that a format spells without their name: by it and by what follows them.
        self.bodies: dict[tuple[str, ...], dict[str, Attribute]] = {}
        # The text of each short attribute by its id, with the attribute to keep it alive.
        self.texts: dict[int, tuple[str, Attribute]] = {}
        # The ids of a class, types and properties that passed together, and those
        # objects, which are kept so that the ids stay their own.
        self.verified: dict[tuple[object, ...], object] = {}
        # The symbols around the ops that were verified apart. They may be out of date.
        self.symbols: dict[Operation, SymbolTables] = {}

    def trim(self) -> None:
        for table in vars(self).values():
            if len(table) > _MOST_REMEMBERED:
                table.clear()


class LayeredContext(Context):
    """Each op, type and attribute comes from the first source that defines it.

    A source is imported only when those before it have no answer. Unless `generated`
    is set, xDSL's core dialects come before the bundled ones.
    """

    def __init__(
        self,
        loaded: Sequence[Packages] = (),
        allow_unregistered: bool = False,
        generated: bool = True,
    ) -> None:
        super().__init__(allow_unregistered)
        self.generated = generated
        self._loaded = [*reversed(loaded)]
        self._bundled = bundled()
        self._handwritten = get_all_dialects()
        self._made: dict[Callable[[], Any], Definitions] = {}
        self._unregistered: dict[str, type[Operation]] = {}
        self._views = {generated: self}
        self._forget()

    def _forget(self) -> None:
        self._ops: dict[tuple[str, bool], tuple[type[Operation], Definitions]] = {}
        self._merged: dict[str, Dialect] = {}
        self.memo = Memo()

    def clone(self) -> Self:
        twin = copy(self)
        twin._handwritten = dict(self._handwritten)
        twin._views = {self.generated: twin}
        twin._forget()
        return twin

    def view(self, generated: bool) -> "LayeredContext":
        """This context, as it is with that setting."""
        if generated not in self._views:
            twin = self._views[generated] = copy(self)
            twin.generated = generated
            twin._forget()
        return self._views[generated]

    def register_dialect(
        self, name: str, dialect_factory: Callable[[], Dialect]
    ) -> None:
        super().register_dialect(name, dialect_factory)
        self._handwritten[name] = dialect_factory
        for view in self._views.values():
            view._forget()

    def load_dialect(self, dialect: Dialect) -> None:
        self.register_dialect(dialect.name, lambda: dialect)

    def definitions(self, dialect: str) -> Iterator[Definitions]:
        # xDSL's passes, and the parser itself, rely on its builtin classes.
        loaded = self._loaded if dialect != "builtin" else []
        sources = [source.find(dialect) for source in loaded]
        own, handwritten = self._bundled.find(dialect), self._handwritten.get(dialect)
        if self.generated or dialect in _ALWAYS_GENERATED:
            yield from map(self._define, filter(None, (*sources, own, handwritten)))
        else:
            yield from map(self._define, filter(None, (*sources, handwritten, own)))

    def _define(self, load: Callable[[], ModuleType | Dialect]) -> Definitions:
        if load not in self._made:
            found = load()
            self._made[load] = (
                Definitions(found)
                if isinstance(found, Dialect)
                else Definitions(found.DIALECT, found)
            )
        return self._made[load]

    def handwritten(self, dialect: str) -> Definitions | None:
        """xDSL's version of a dialect."""
        load = self._handwritten.get(dialect)
        return self._define(load) if load else None

    def is_generated(self, dialect: str) -> bool:
        return self.is_complete(dialect) or any(s.find(dialect) for s in self._loaded)

    def packages(self, dialect: str) -> Iterator[ModuleType]:
        """The generated packages of a dialect, the one that counts first."""
        for source in (*self._loaded, self._bundled):
            if load := source.find(dialect):
                yield load()

    def modules(self) -> dict[str, Load]:
        """The single files that lie beside the packages, such as sets of patterns."""
        sources = reversed((*self._loaded, self._bundled))
        return {n: load for source in sources for n, load in source.modules.items()}

    def find_op(
        self, name: str, custom: bool
    ) -> tuple[type[Operation], Definitions] | None:
        """The op's class and its source; with `custom`, one that has its own syntax.

        A generated op borrows syntax only from another: xDSL's parsers make xDSL's types.
        """
        if found := self._ops.get((name, custom)):
            return found
        is_generated = False
        for source in self.definitions(name.partition(".")[0]):
            op = source.ops.get(name)
            if op is None or (is_generated and not source.package):
                continue
            if not custom or kind_of(op).has_syntax:
                self._ops[name, custom] = op, source
                return op, source
            is_generated = source.package is not None
        return None

    def op_names(self, dialect: str) -> Iterable[str]:
        return (name for source in self.definitions(dialect) for name in source.ops)

    def is_complete(self, dialect: str) -> bool:
        """Whether a name that no source defines is known not to exist."""
        return dialect in self._bundled

    def newer_hint(self, dialect: str) -> tuple[Diagnostic, ...]:
        """For an error that IR from a later MLIR would get, if the dialect is bundled."""
        if dialect not in self._bundled or any(s.find(dialect) for s in self._loaded):
            return ()
        text = (
            f"the bundled '{dialect}' is MLIR 22's; if this IR is newer, generate the "
            "dialect from your own LLVM (tdgen FILE.td -I LLVM/include -o DIR) and --load DIR"
        )
        return (note(text),)

    def attribute_verifier(self, dialect: str) -> AttributeVerifier | None:
        found = (getattr(p, "verify_attribute", None) for p in self.packages(dialect))
        return _first(found)

    def argument_verifier(self, dialect: str) -> Callable[..., None] | None:
        """The hook for the dialect's attributes on a function's arguments and results."""
        name = f"{dialect}::verifyRegionArgAttribute"
        return _first(p.HOOKS.find("method", name) for p in self.packages(dialect))

    def alias_hooks(self, dialect: str) -> list[Callable[[Attribute], Any]]:
        """Who may name a dialect's attributes: it, then each loaded one that is in use."""
        loaded = {load for source in self._loaded for load in source.values()}
        used = sorted(
            d.dialect.name for load, d in self._made.items() if load in loaded
        )
        found = (
            _first(p.HOOKS.find("alias", name) for p in self.packages(name))
            for name in dict.fromkeys((dialect, *used))
        )
        return [*filter(None, found)]

    def get_optional_op(
        self, name: str, *, dialect_stack: Sequence[str] = ()
    ) -> type[Operation] | None:
        for full in (name, *(f"{outer}.{name}" for outer in reversed(dialect_stack))):
            if found := self.find_op(full, custom=False):
                return found[0]
        if single := _first(op for op in self.loaded_ops if op.name == name):
            return single
        if self.allow_unregistered and name not in self._unregistered:
            self._unregistered[name] = UnregisteredOp.with_name(name)
        return self._unregistered.get(name)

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
            interfaces = [i for s in sources for i in interfaces_of(s.dialect)]
            self._merged[name] = Dialect(
                name, [*ops.values()], [*types.values(), *attrs.values()], interfaces
            )
        return self._merged[name]


def layered(context: Context | None) -> LayeredContext:
    """`context`, or one for xDSL's classes in place of a plain one of xDSL's."""
    if isinstance(context, LayeredContext):
        return context
    if context is None:
        return LayeredContext()
    return LayeredContext((), context.allow_unregistered, generated=False)


def _first(candidates: Iterable[T | None]) -> T | None:
    return next(filter(None, candidates), None)
