"""The builtin types that came after MLIR 22, which xDSL lacks."""

from typing import ClassVar

from xdsl.dialects import builtin
from xdsl.ir import BuiltinAttribute, ParametrizedAttribute, TypeAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.printer import Printer

from tdgen.runtime.xdsl_private import Reopened


@irdl_attr_definition
class TokenType(ParametrizedAttribute, BuiltinAttribute, TypeAttribute):
    name = "token"

    def print_builtin(self, printer: Printer) -> None:
        printer.print_string(self.name)


@irdl_attr_definition
class Float8E5M3FNUType(Reopened, builtin.Float8E3M4Type):
    """`AnyFloat` is a closed union, so this derives from a member that no chip has."""

    name = "f8E5M3FNU"
    SEMANTICS: ClassVar[builtin.FloatSemantics] = builtin.FloatSemantics(
        exponent_bits=5,
        mantissa_bits=3,
        exponent_bias=15,
        nonfinite=builtin.FloatNonfiniteBehavior.NAN_ONLY,
        nan_encoding=builtin.FloatNanEncoding.ALL_ONES,
        has_sign=False,
    )
