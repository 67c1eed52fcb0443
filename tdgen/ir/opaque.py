"""Types and attributes that have no Python class, kept as their text."""

import re

from xdsl.dialects.builtin import StringAttr, UnregisteredAttr
from xdsl.ir import Attribute, BuiltinAttribute, ParametrizedAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.printer import Printer

from tdgen.runtime.attributes.by_name import OpaqueAttr, OpaqueType
from tdgen.runtime.xdsl_private import Reopened

_PRETTY = re.compile(r"[A-Za-z][\w.]*(<.*>)?", re.ASCII | re.DOTALL)
_MNEMONIC = re.compile(r"[\w.$]*", re.ASCII)


@irdl_attr_definition
class TypedText(ParametrizedAttribute, BuiltinAttribute):
    """`text : type`, for a typed attribute that xDSL has no class for."""

    name = "builtin.typed_text"

    text: StringAttr
    type: Attribute

    @property
    def interfaces(self) -> tuple[str, ...]:
        has_elements = self.text.data.startswith(("dense<", "sparse<"))
        return ("TypedAttr", "ElementsAttr") if has_elements else ("TypedAttr",)

    def get_type(self) -> Attribute:
        return self.type

    def print_builtin(self, printer: Printer) -> None:
        printer.print_string(self.text.data + " : ")
        printer.print_attribute(self.type)


@irdl_attr_definition
class TypeFirstText(Reopened, TypedText):
    """`dense<type : elements>`, for elements that are a dialect's own attributes."""

    name = "builtin.type_first_text"

    def print_builtin(self, printer: Printer) -> None:
        printer.print_string(self.text.data)


@irdl_attr_definition
class BuiltinText(ParametrizedAttribute, BuiltinAttribute):
    """Any other builtin attribute that xDSL has no class for."""

    name = "builtin.text"

    text: StringAttr

    def print_builtin(self, printer: Printer) -> None:
        printer.print_string(self.text.data)


def opaque(dialect: str, body: str, is_type: bool) -> UnregisteredAttr:
    """The value whose text, after the dialect's name, is `body`."""
    match = _MNEMONIC.match(body)
    assert match is not None
    name, rest = f"{dialect}.{match[0]}", body[match.end() :]
    kind = OpaqueType if is_type else OpaqueAttr
    if _PRETTY.fullmatch(body):
        # An empty value would stand for no brackets at all.
        return kind(name, is_type, False, " " if rest == "<>" else rest[1:-1])
    return kind(name, is_type, True, rest)


def dialect_symbol(sigil: str, dialect: str, body: str) -> str:
    """`#d.name<...>` where the body allows it, else `#d<name ...>`."""
    if _PRETTY.fullmatch(body):
        return f"{sigil}{dialect}.{body}"
    return f"{sigil}{dialect}<{body}>"
