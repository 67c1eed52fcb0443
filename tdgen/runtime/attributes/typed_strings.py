"""`"text" : type`. xDSL's strings have no type."""

from dataclasses import dataclass

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.printer import Printer

from tdgen.runtime.xdsl_private import Reopened, unchecked


@dataclass(frozen=True, init=False)
class TypedString(Reopened, builtin.StringAttr):
    type: Attribute

    def print_builtin(self, printer: Printer) -> None:
        printer.print_attribute(builtin.StringAttr(self.data))
        printer.print_string(" : ")
        printer.print_attribute(self.type)


def typed_string(text: str, type_: Attribute | None) -> builtin.StringAttr:
    if type_ is None or isinstance(type_, builtin.NoneType):
        return builtin.StringAttr(text)
    return unchecked(TypedString, data=text, type=type_)
