"""The functions of a package's `build` module."""

from collections.abc import Sequence
from typing import NamedTuple

from tdgen.backends.meanings.package_symbols import PackageSymbols
from tdgen.backends.python.ops.op_views import MemberField, OpView, Parameter
from tdgen.backends.shared import names
from tdgen.backends.shared.imports import Code


class BuildFunction(NamedTuple):
    """A function that makes an op, and gives its results or else the op."""

    name: str
    summary: str
    op_class: Code
    parameters: Sequence[Parameter]
    # What the constructor calls each parameter.
    keywords: Sequence[str]
    # What it gives, in terms of `variable`. None for the op itself.
    outcome: Code | None
    returns: Code
    # A free name for the op.
    variable: str


class HookedFunction(NamedTuple):
    """A function that a `builder` hook supplies."""

    name: str
    op_class: Code
    hook: Code


class BuildModule(NamedTuple):
    functions: Sequence[BuildFunction | HookedFunction]
    # Each module that defines a `builder` hook, and its name here.
    hook_modules: Sequence[tuple[str, str]]


def build_module(ops: Sequence[OpView], symbols: PackageSymbols) -> BuildModule:
    """Hooks are named where they are defined, so that type checkers see their types."""
    functions: list[BuildFunction | HookedFunction] = []
    aliases: dict[str, str] = {}
    taken, hooks = names.Namespace(()), symbols.hooks
    for op in ops:
        hook = symbols.hook_of("builder", op.name)
        if hook is None:
            functions.append(_build_function(op))
            continue
        if source := hooks.builders.get(hooks.name_of("builder", op.name)):
            module, function = source
            if module not in aliases:
                aliases[module] = taken.add("_" + module.rpartition(".")[2].strip("_"))
            hook = f"{aliases[module]}.{function}"
        op_class = Code(f"ops.{op.class_name}")
        functions.append(HookedFunction(op.function_name, op_class, Code(hook)))
    return BuildModule(functions, sorted(aliases.items()))


def _build_function(op: OpView) -> BuildFunction:
    assert op.constructor
    parameters = op.constructor.parameters
    keywords = [parameter.name for parameter in parameters]
    taken = names.Namespace({"ops", *keywords})
    if "ops" in keywords:
        # It would hide the module.
        parameters = [
            p._replace(name=taken.add(p.name)) if p.name == "ops" else p
            for p in parameters
        ]
    op_class = Code(f"ops.{op.class_name}")
    fields = [
        f for f in op.body.fields if isinstance(f, MemberField) and f.role == "result"
    ]
    variable = taken.add("op")
    outcome, returns = _outcome(fields, variable, op_class)
    return BuildFunction(
        op.function_name,
        op.paragraphs[0],
        op_class,
        parameters,
        keywords,
        Code(outcome) if outcome else None,
        Code(returns),
        variable,
    )


def _outcome(results: Sequence[MemberField], op: str, op_class: str) -> tuple[str, str]:
    """Code for one result, a tuple of several or else the op; and its annotation."""
    names = ", ".join(f"{op}.{result.python_name}" for result in results)
    arities = [result.arity for result in results]
    one, several = "rt.OpResult", "tuple[rt.OpResult, ...]"
    if arities == ["optional"]:
        return f"{names} or {op}", f"{one} | {op_class}"
    if "single" not in arities and arities:
        return f"rt.outcome({op})", f"{one} | {several} | {op_class}"
    if set(arities) - {"single"}:
        return f"rt.one_or_all({op})", f"{one} | {several}"
    types = ", ".join([one] * len(results))
    return names, f"tuple[{types}]" if results[1:] else types or op_class
