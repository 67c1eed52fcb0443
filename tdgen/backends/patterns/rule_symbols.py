"""What C++ names mean in a rule, which belongs to no package and imports none."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tdgen.backends.meanings.constraints import ConstraintTable, getter_value
from tdgen.backends.meanings.package_symbols import (
    PackageSymbols,
    cpp_type,
    getter_name,
)
from tdgen.backends.shared import names
from tdgen.cpp.python import Expression, quote
from tdgen.cpp.scope import Untranslatable, Variables
from tdgen.cpp.syntax import Path
from tdgen.hooks import HookIndex
from tdgen.ods.model import Attribute, Enum, Op
from tdgen.ods.patterns import DialectsInSight

if TYPE_CHECKING:
    from tdgen.backends.translation.rules import RuleHelpers

# What a call of a hook or of a helper starts with. Either may make ops.
OUTSIDE_CALL = re.compile(r"HOOKS\(|cpp\.for_rule\(")
_BUILDER = Expression("cpp.Builder()", cpp_class=("mlir", "OpBuilder &"))
_TAKEN = {*names.OP_MEMBERS, *names.HOOK_METHODS.values()}
# The traits that a generated class shows, by xDSL's names.
_TRAITS = {
    "IsCommutative": "Commutative",
    "ConstantLike": "ConstantLike",
    "IsTerminator": "IsTerminator",
}


def field_code(owner: str, op: Op, name: str) -> str:
    """By its Python name, where that is the same whatever hooks the op has."""
    wanted = [names.snake_case(field) for field in op.fields]
    python = names.snake_case(name)
    if wanted.count(python) == 1 and names.Namespace(_TAKEN).is_free(python):
        return f"{owner}.{python}"
    return f"{owner}.field({quote(name)})"


class RuleSymbols(PackageSymbols):
    """Enum cases are plain numbers here, and classes are found by name."""

    def __init__(
        self,
        dialects: DialectsInSight,
        hooks: HookIndex,
        module: names.Namespace,
        helpers: "RuleHelpers | None",
    ) -> None:
        first = next(iter(dialects.read.values()))
        super().__init__(replace(first, ops=(), definitions=(), enums=()), hooks)
        self._dialects = dialects
        self._helpers = helpers
        self._names = module
        self.constants: dict[Path, tuple[str, int]] = {}

    def is_defined_by_project(self, function: str) -> bool:
        return bool(self._helpers and self._helpers.view.defining(function))

    def translated(self, code: str, variables: Variables, is_test: bool) -> str | None:
        if not self._helpers:
            return None
        known = {**variables.placeholders, "_builder": _BUILDER}
        given = {n: known[n] for n in re.findall(r"\$(\w+)", code) if n in known}
        types = {name: cpp_type(value) for name, value in given.items()}
        function = self._helpers.helper(code, types, is_test)
        arguments = ["op", function, *(value.code for value in given.values())]
        return f"cpp.for_rule({', '.join(arguments)})"

    def inference(self, op: Op) -> str | None:
        """Code for the op's `result_types` hook, or for what its C++ does instead."""
        if (hook := self.hook_of("result_types", op.name)) or not self._helpers:
            return hook
        try:
            return f"cpp.inferring({self._helpers.inference(op)})"
        except Untranslatable:
            return None

    def op(self, path: Path) -> Op | None:
        name = self.symbol(path)
        is_op = name in self.dialect.surroundings.ops.values()
        return self._dialects.op(name) if name and is_op else None

    def constant(self, path: Path) -> str | None:
        enum = self.enum(path[:-1])
        for case in enum.cases if enum else ():
            if enum and case.symbol == path[-1]:
                key = (*enum.path, case.symbol)
                if key not in self.constants:
                    name = names.constant_case(f"{enum.path[-1]}_{case.symbol}")
                    self.constants[key] = self._names.add(name), case.value
                return self.constants[key][0]
        return None

    def enum_class(self, enum: Enum) -> str:
        raise Untranslatable(enum.path[-1])

    def class_test(self, path: Path, subject: str) -> str | None:
        if enum := self._stored_enum(path):
            return f"mlir.is_enum_attr({subject}, int, {enum.width})"
        if "OpTrait" in path[:-1] and (trait := _TRAITS.get(path[-1])):
            return f"rewriting.has_trait({subject}, rt.xdsl_traits.{trait})"
        return super().class_test(path, subject)

    def construct(self, path: Path, arguments: Sequence[str]) -> str | None:
        if (enum := self._stored_enum(path)) and len(arguments) == 1:
            return f"mlir.integer_attr(mlir.integer_type({enum.width}), {arguments[0]})"
        made = super().construct(path, arguments)
        is_by_name = made and made.startswith("rt.make(")
        return f"out.{made.removeprefix('rt.')}" if made and is_by_name else made

    def accessor(self, path: Path, method: str, subject: str) -> Expression | None:
        op = self.op(path)
        if op is None:
            return super().accessor(path, method, subject)
        for name, field in op.fields.items():
            stored = Expression(field_code(subject, op, name))
            if not isinstance(field, Attribute):
                if method == getter_name(name):
                    return stored
            elif method == getter_name(name) + "Attr":
                return stored
            elif method == getter_name(name) and field.constraint.storage:
                return Expression(f"rewriting.plain({subject}, {quote(name)})")
            elif method == getter_name(name):
                return getter_value(field, stored, ConstraintTable(self))
        return None

    def _stored_enum(self, path: Path) -> Enum | None:
        return self._resolve(self.dialect.surroundings.enum_attributes, path)
