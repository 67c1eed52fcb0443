"""What a translated `llvmBuilder` runs on. `out` is the `Lowering` that any hook gets."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple

from xdsl.ir import Attribute, SSAValue

from tdgen.runtime.attributes.by_name import make
from tdgen.runtime.cpp.failures import RUN, Diagnostic, Failure, Run
from tdgen.runtime.errors import Undefined
from tdgen.runtime.llvm import llvm_types
from tdgen.runtime.ops.base import Op

__all__ = ["Intrinsic", "llvm_integer", "lowering"]

_OUT: ContextVar[Any] = ContextVar("_OUT")


class Intrinsic(NamedTuple):
    name: str
    # Each one's type as text, or the number of the overload that it has.
    results: tuple[str | int, ...] = ()
    # The arguments whose types are overloads. Those of results come first.
    overloaded: tuple[int, ...] = ()


class _Builder:
    """Both LLVM's `IRBuilder` and MLIR's `ModuleTranslation`."""

    def __init__(self, out: Any) -> None:
        self.out = out
        self.results: dict[SSAValue, Any] = {}

    def value(self, operand: SSAValue | None) -> Any:
        return operand and self.out.value(operand)

    def call(
        self,
        callee: Intrinsic | None,
        arguments: Sequence[Any],
        overloads: Sequence[Any],
    ) -> Any:
        if callee is None:
            raise ValueError("has no intrinsic for these attributes and types")
        count = len({r for r in callee.results if isinstance(r, int)})
        if len(overloads) < max(count, len(callee.overloaded)):
            raise ValueError(f"gives {callee.name} too few types for its overloads")
        types = [
            overloads[r] if isinstance(r, int) else _type(r) for r in callee.results
        ]
        result = (
            make("!llvm.struct", tuple(types)) if types[1:] else next(iter(types), None)
        )
        return self.out.call(callee.name, arguments, result, overloads)

    def call_for(
        self, callee: Intrinsic | None, result: Attribute, arguments: Sequence[Any]
    ) -> Any:
        """The overloads follow from the types."""
        if callee is None:
            return self.call(callee, arguments, ())
        members = llvm_types.members(result) if callee.results[1:] else [result]
        pairs = zip(callee.results, members or (), strict=False)
        own = [arguments[position].type for position in callee.overloaded]
        returned = {number: type_ for number, type_ in pairs if isinstance(number, int)}
        return self.call(callee, arguments, [*returned.values(), *own])


def _type(text: str) -> Any:
    return make("", spelling=text)


def llvm_integer(value: int, type_: Attribute) -> Any:
    return _OUT.get().constant(int(value), type_)


def lowering(function: Callable[..., Any], unread: Sequence[str]) -> Callable[..., Any]:
    """The hook for a translated builder, which never looks at the fields in `unread`."""

    def lower(op: Op, out: Any) -> list[Any]:
        for name, field in op.layout.fields.items():
            if name in op.layout.inherent and name not in unread:
                out.take(name)
            elif name in unread and name in op.layout.members and op.field(name):
                raise ValueError(f"would lose its operand '{field.name}' in LLVM IR")
        builder, run = _Builder(out), Run(function.__globals__["__package__"])
        tokens = RUN.set(run), _OUT.set(out)
        try:
            function(op, builder, builder)
        except (Failure, Undefined) as problem:
            first = next(iter(run.errors), problem)
            text = first.message if isinstance(first, Diagnostic) else str(first)
            text = text.removeprefix(f"'{op.name}' op ")
            raise ValueError(
                text or "cannot be lowered by its llvmBuilder"
            ) from problem
        finally:
            RUN.reset(tokens[0])
            _OUT.reset(tokens[1])
        values = [builder.results.get(result) for result in op.results]
        for result, value in zip(op.results, values, strict=True):
            if value is None or out.type(value.type) != out.type(result.type):
                given = "nothing" if value is None else f"'{out.type(value.type)}'"
                raise ValueError(
                    f"has a result of '{out.type(result.type)}', but its llvmBuilder gives {given}"
                )
        return values

    return lower
