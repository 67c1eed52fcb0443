"""The builtin `distinct[N]<...>` attribute, which xDSL lacks."""

from itertools import count

from xdsl.dialects.builtin import IntAttr, UnitAttr
from xdsl.ir import Attribute, BuiltinAttribute, ParametrizedAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.printer import Printer

_serials = count()


@irdl_attr_definition
class DistinctAttr(ParametrizedAttribute, BuiltinAttribute):
    """An identity around `referenced`: each call makes one that equals no other."""

    name = "builtin.distinct"

    serial: IntAttr
    referenced: Attribute

    def __init__(self, referenced: Attribute | None = None) -> None:
        referenced = UnitAttr() if referenced is None else referenced
        super().__init__(IntAttr(next(_serials)), referenced)

    def print_builtin(self, printer: Printer) -> None:
        printer.print_string(f"distinct[{self.serial.data}]<")
        if not isinstance(self.referenced, UnitAttr):
            printer.print_attribute(self.referenced)
        printer.print_string(">")
