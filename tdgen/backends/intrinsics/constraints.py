"""Which types an op's constraints admit, by the translation that its verifier runs."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen import runtime as rt
from tdgen.backends.meanings.constraints import ConstraintTable, translate_test
from tdgen.backends.meanings.package_symbols import PackageSymbols
from tdgen.backends.meanings.snippets import Snippets
from tdgen.hooks import HookIndex
from tdgen.ods.model import AttrConstraint, Constraint, Dialect
from tdgen.runtime.errors import NO_VALUE, Undecided, holds

_NAMES = {"builtin": builtin, "mlir": rt.mlir, "rt": rt}
# The dialect's own enums, types and hooks do not exist until it is generated.
_UNKNOWN = (NameError, Undecided)


class Constraints:
    """Where a constraint has no answer, it admits any type and fixes none."""

    def __init__(self, dialect: Dialect) -> None:
        self._symbols = PackageSymbols(dialect, HookIndex())
        self._snippets = Snippets(ConstraintTable(self._symbols))

    def fixed_type(self, constraint: Constraint) -> Attribute | None:
        """The one type of an operand, result or attribute, if it can have no other."""
        is_attribute = isinstance(constraint, AttrConstraint)
        builder = getattr(constraint, "type_builder" if is_attribute else "builder")
        code = self._snippets.translate(builder) if builder else None
        try:
            return _evaluated(code) if isinstance(code, str) else None
        except (*_UNKNOWN, *NO_VALUE):
            return None

    def admits(self, constraint: Constraint, type_: Attribute) -> bool:
        if (fixed := self.fixed_type(constraint)) is not None:
            return fixed == type_
        if isinstance(constraint, AttrConstraint):
            return True
        test = translate_test(constraint, self._symbols)[0]
        try:
            return holds(_evaluated(f"lambda x: {test.code}"), type_)
        except _UNKNOWN:
            return True


def _evaluated(code: str) -> Any:
    """`code` is the translator's own output, in which a file's text is only ever quoted."""
    return eval(code, dict(_NAMES))
