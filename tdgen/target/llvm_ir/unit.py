"""What the functions of one LLVM module share."""

import sys
from collections.abc import Callable, Iterator
from functools import cache
from types import ModuleType
from typing import Any

from xdsl.ir import Operation, SSAValue

from tdgen.ir import packages
from tdgen.ir.context import LayeredContext
from tdgen.runtime import Intrinsic, Op
from tdgen.runtime.symbol_tables import SymbolTables
from tdgen.target.llvm_ir.data_layout import DataLayout
from tdgen.target.llvm_ir.line_tables import LineTables
from tdgen.target.llvm_ir.metadata import Metadata
from tdgen.target.llvm_ir.types import name_text, named_structs
from tdgen.target.llvm_ir.values import Value
from tdgen.target.machine import Machine

# Overloaded intrinsics that have no op, and that kernels therefore call by name.
_WITHOUT_OPS = [
    Intrinsic("llvm.amdgcn.class", overloaded_operands=(0,)),
    Intrinsic("llvm.amdgcn.frexp.exp", (0,), (0,)),
    *(
        Intrinsic(f"llvm.{name}", overloaded_results=(0,))
        for name in (
            *("canonicalize", "maximumnum", "minimumnum", "amdgcn.div.fixup"),
            *("amdgcn.div.fmas", "amdgcn.fract", "amdgcn.frexp.mant", "amdgcn.mov.dpp"),
            *(
                "amdgcn.mov.dpp8",
                "amdgcn.permlane16",
                "amdgcn.permlane64",
                "amdgcn.sbfe",
            ),
            *("amdgcn.set.inactive", "amdgcn.strict.wwm", "amdgcn.ubfe", "amdgcn.wqm"),
            *("amdgcn.writelane", "amdgcn.wave.reduce.umax", "amdgcn.wave.reduce.umin"),
        )
    ),
]


@cache
def package_of(kind: type[Operation]) -> ModuleType | None:
    """The generated package that defines an op's class, or a class that it extends."""
    for base in kind.__mro__ if issubclass(kind, Op) else ():
        package = sys.modules.get(base.__module__.rpartition(".")[0])
        if hasattr(package, "INTRINSICS"):
            return package
    return None


class Unit:
    def __init__(
        self,
        module: Operation,
        layout: DataLayout,
        context: LayeredContext,
        machine: Machine | None,
    ) -> None:
        self.layout = layout
        self.machine = machine
        self.metadata = Metadata()
        self.named_metadata: dict[str, list[str]] = {}
        # The entries of `llvm.global_ctors` and `llvm.global_dtors`.
        self.structors: dict[str, list[str]] = {}
        self.line_tables: LineTables | None = None
        self.callers: dict[str, Operation] = {}
        self._symbols = SymbolTables().symbols(module)
        self.structs: dict[str, str] = {}
        # The signature of each function that a lowering calls and the module lacks.
        self.declarations: dict[str, tuple[str, str]] = {}
        self._context = context
        self._flags: dict[str, str] = {}
        # The objects are kept so that their ids stay their own.
        self._searched: dict[int, object] = {}
        self._rows: dict[str, Intrinsic] | None = None

    def symbol(self, name: str) -> Operation | None:
        return self._symbols.get(name)

    def add_flag(self, behaviour: int, key: str, value: str) -> None:
        """LLVM allows a key once. The first counts, and a module's own come first."""
        if key not in self._flags:
            self._flags[key] = self.metadata.node(f"i32 {behaviour}", key, value)
        self.named_metadata["llvm.module.flags"] = [*self._flags.values()]

    def note_structs(self, subject: object) -> None:
        if id(subject) in self._searched:
            return
        self._searched[id(subject)] = subject
        for name, body in named_structs(subject):
            if self.structs.setdefault(name, body) != body:
                raise ValueError(f"gives the struct '{name}' a second, different body")

    def declare(self, name: str, result: str, parameters: str) -> None:
        if self.declarations.setdefault(name, (result, parameters)) != (
            result,
            parameters,
        ):
            earlier = "{} ({})".format(*self.declarations[name])
            raise ValueError(
                f"calls {name_text('@', name)} as '{result} ({parameters})', "
                f"but an earlier op calls it as '{earlier}'"
            )

    def _packages(self, dialect: str) -> Iterator[ModuleType]:
        for source in self._context.definitions(dialect):
            kind = next(iter(source.ops.values()), None)
            if package := kind and package_of(kind):
                yield package

    def attribute_hook(self, dialect: str) -> Callable[..., Any] | None:
        hooks = (p.HOOKS.find("lowering", dialect) for p in self._packages(dialect))
        return next(filter(None, hooks), None)

    def row_of_intrinsic(self, name: str) -> Intrinsic | None:
        """How the intrinsic of this name is overloaded, if tdgen knows."""
        if self._rows is None:
            bundled = (packages.bundled()[dialect]() for dialect in ("rocdl", "llvm"))
            rows = [row for package in bundled for row in package.INTRINSICS.values()]
            self._rows = {row.name: row for row in (*rows, *_WITHOUT_OPS)}
        return self._rows.get(name)


class Body:
    """A function or an initializer while it is written."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.values: dict[SSAValue, Value] = {}
        # The instructions of the current block.
        self.lines: list[str] = []
        # Where each terminator goes, which may be a block put in on the edge.
        self.targets: dict[Operation, list[str]] = {}
        # Whether each instruction says where it came from.
        self.has_lines = False
        self._count = 0

    def new_name(self) -> str:
        self._count += 1
        return f"%v{self._count - 1}"
