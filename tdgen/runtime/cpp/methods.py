"""Translated methods as Python calls them, `getEffects` as a hook, and rules' helpers."""

from collections.abc import Callable, Collection
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import SSAValue

from tdgen.runtime.cpp.adapters import _NO_ANSWER, _running
from tdgen.runtime.cpp.containers import Pointer
from tdgen.runtime.cpp.copies import frozen
from tdgen.runtime.cpp.failures import RUN, Failure, Run
from tdgen.runtime.errors import Undecided

_Function = Callable[..., Any]


def public(
    function: _Function,
    *,
    is_static: bool = False,
    may_fail: bool = False,
    lists: Collection[int] = (),
) -> _Function:
    """`lists` are the places of the arguments of which the function gets its own list."""

    def call(*arguments: Any) -> Any:
        given = enumerate(arguments[is_static:])
        with _running(function, is_check=True):
            try:
                return frozen(
                    function(*([*a] if at in lists else a for at, a in given))
                )
            except Failure:
                if not may_fail:
                    raise
                return None
            except Undecided as problem:
                raise NotImplementedError(str(problem)) from problem

    return call


def verdict(function: _Function, **options: Any) -> _Function:
    """For one that gives a `LogicalResult` and nothing else."""
    call = public(function, **options)

    def holds(*arguments: Any) -> bool:
        try:
            call(*arguments)
        except Failure:
            return False
        return True

    return holds


def effects(function: _Function) -> _Function:
    """None, which is any effect, where the translation cannot tell."""

    def listed(op: Any) -> list[tuple[str, Any]] | None:
        found: list[tuple[str, Any]] = []
        with _running(function, is_check=True):
            try:
                function(op, found)
            except (*_NO_ANSWER, Failure):
                return None
        return found

    return listed


def effect(kind: str, *rest: Any) -> tuple[str, Any]:
    """What it acts on comes first, if at all. Its stage and resource are left out."""
    on = rest[0] if rest else None
    on = on.value if isinstance(on, Pointer) else on
    on = on[0].operands[on[1]] if type(on) is tuple else on
    return kind, on if isinstance(on, SSAValue | builtin.SymbolRefAttr) else None


def for_rule(root: Any, function: _Function, *arguments: Any) -> Any:
    """Call a rule's helper, with the classes that stand beside those of its root."""
    package = type(root).__module__.rpartition(".")[0]
    token = RUN.set(Run(package, is_check=True))
    try:
        return frozen(function(*arguments))
    except (*_NO_ANSWER, Failure) as problem:
        raise Undecided(root) from problem
    finally:
        RUN.reset(token)


def inferring(function: _Function) -> _Function:
    """For an op that a rule makes. If inference fails, the rule does not fire."""

    def infer(op: Any) -> list[Any]:
        types: list[Any] = []
        for_rule(op, function, op, types)
        return types

    return infer
