"""Types and attributes in messages, where xDSL's `str` is not how MLIR spells them."""

from io import StringIO

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.printer import Printer

from tdgen.runtime.affine_syntax import map_text
from tdgen.runtime.attributes import floats
from tdgen.runtime.attributes.definitions import Definition, dialect_printer


def spelled(attribute: Attribute) -> str:
    stream = StringIO()
    _Speller(stream).print_attribute(attribute)
    return stream.getvalue()


def _spelled_in_array(item: Attribute) -> str:
    is_number = isinstance(item, builtin.IntegerAttr | builtin.FloatAttr)
    text = spelled(item)
    is_usual = text.endswith((" : i64", " : f64")) and not text.startswith("0x")
    return text.rpartition(" : ")[0] if is_number and is_usual else text


class _Speller(Printer):
    def print_attribute(self, attribute: Attribute) -> None:
        if isinstance(attribute, builtin.AffineMapAttr):
            self.print_string(f"affine_map<{map_text(attribute.data)}>")
        elif isinstance(attribute, builtin.MemRefType | builtin.UnrankedMemRefType):
            stream = StringIO()
            attribute.print_builtin(_Speller(stream))
            text = stream.getvalue()
            is_number = isinstance(attribute.memory_space, builtin.IntegerAttr)
            is_default = is_number and text.endswith(" : i64>")
            self.print_string(
                text.removesuffix(" : i64>") + ">" if is_default else text
            )
        elif isinstance(attribute, builtin.FloatAttr):
            digits = floats.spell(attribute.value.data, attribute.type)
            self.print_string(f"{digits} : {spelled(attribute.type)}")
        elif isinstance(attribute, builtin.ArrayAttr):
            items = map(_spelled_in_array, attribute.data)
            self.print_string(f"[{', '.join(items)}]")
        elif isinstance(attribute, Definition) and dialect_printer(type(attribute)):
            self.print_string(str(attribute))
        else:
            super().print_attribute(attribute)
