"""Types and attributes, spelled as `mlir-opt --mlir-print-local-scope` spells them."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import (
    Attribute,
    BuiltinAttribute,
    Data,
    ParametrizedAttribute,
    SpacedOpaqueSyntaxAttribute,
    TypeAttribute,
)
from xdsl.printer import Printer

from tdgen.asm import elements
from tdgen.asm.lexer import BARE_NAME, STRING
from tdgen.asm.llvm_type_syntax import type_body
from tdgen.ir.attributes import (
    DialectLocation,
    FileRange,
    ResourceAttr,
    is_dialect_location,
)
from tdgen.ir.opaque import TypedText, dialect_symbol
from tdgen.runtime import affine_syntax
from tdgen.runtime.attributes import floats
from tdgen.runtime.attributes.definitions import Definition, dialect_printer
from tdgen.runtime.xdsl_private import BufferedPrinter

_BARE = re.compile(BARE_NAME, re.ASCII)
_DISTINCT = re.compile(STRING + r"|\bdistinct\[(\d+)\]")
_ESCAPES = [
    chr(byte) if 32 <= byte < 127 and byte != 34 else f"\\{byte:02X}"
    for byte in range(256)
]
_ESCAPES[ord("\\")] = "\\\\"
_LONGEST_SHARED = 500
_Texts = dict[int, tuple[str, Attribute]]
# xDSL joins these flags with a bare comma.
_SPACED_FLAGS = ("arith.overflow", "llvm.fastmath", "llvm.overflow")


class AttributePrinter(BufferedPrinter):
    """Spells each attribute object once."""

    def __init__(
        self,
        generic: bool = False,
        debuginfo: bool = False,
        shared: _Texts | None = None,
    ) -> None:
        """`shared` has what other printers have spelled, and gains what this one does."""
        super().__init__(generic, debuginfo)
        # Hashing an attribute walks it, so key by identity and keep the object alive.
        self._shared = {} if shared is None else shared
        self._texts = dict(self._shared)
        self._forms: dict[tuple[Hashable, int], tuple[str, Attribute]] = {}
        # The bytes behind each `dense_resource` that was printed, by its name.
        self.blobs: dict[str, str] = {}

    def print_attribute(self, attribute: Attribute) -> None:
        known = self._texts.get(id(attribute))
        self.parts.append(known[0] if known else self.text(attribute))

    def print_once(
        self,
        form: Hashable,
        attribute: Attribute,
        write: Callable[[Printer, Attribute], None],
    ) -> None:
        """`write(self, attribute)`, or the text that it gave before in this `form`."""
        key = form, id(attribute)
        if (known := self._forms.get(key)) is None:
            known = self._captured(lambda printer: write(printer, attribute)), attribute
            # A line break is followed by the indentation of its place.
            if "\n" not in known[0]:
                self._forms[key] = known
        self.parts.append(known[0])

    def print_attr_dict(self, attr_dict: Mapping[str, Attribute]) -> None:
        self.parts.append(self.dictionary_text(attr_dict))

    def dictionary_text(self, entries: Mapping[str, Attribute]) -> str:
        texts = (
            identifier(name)
            + ("" if type(value) is builtin.UnitAttr else " = " + self.text(value))
            for name, value in sorted(entries.items())
        )
        return "{" + ", ".join(texts) + "}"

    def signature_text(
        self, inputs: Iterable[Attribute], outputs: Iterable[Attribute]
    ) -> str:
        results = [*map(self.text, outputs)]
        is_bare = len(results) == 1 and not results[0].startswith("(")
        shown = results[0] if is_bare else f"({', '.join(results)})"
        return f"({', '.join(map(self.text, inputs))}) -> {shown}"

    def print_bytes_literal(self, bytestring: bytes) -> None:
        self.parts.append(quoted(bytestring))

    def print_string_literal(self, string: str) -> None:
        self.parts.append(string_literal(string))

    def print_float(self, value: float, type: builtin.AnyFloat) -> None:
        self.parts.append(floats.spell(value, type))

    def text(self, attribute: Attribute) -> str:
        known = self._texts.get(id(attribute))
        if known is None:
            known = self._texts[id(attribute)] = self._spell(attribute), attribute
            if len(known[0]) < _LONGEST_SHARED and "dense_resource" not in known[0]:
                self._shared[id(attribute)] = known
        return known[0]

    def _spell(self, attribute: Attribute) -> str:
        match attribute:
            case builtin.IntegerAttr(value=value, type=type) if type != builtin.i1:
                return f"{elements.integer_text(value.data)} : {self.text(type)}"
            case builtin.ArrayAttr():
                return f"[{', '.join(map(self._short, attribute.data))}]"
            case builtin.MemRefType() | builtin.UnrankedMemRefType():
                return self._memref(attribute)
            case builtin.AffineMapAttr():
                return f"affine_map<{affine_syntax.map_text(attribute.data)}>"
            case builtin.AffineSetAttr():
                return f"affine_set<{affine_syntax.set_text(attribute.data)}>"
            case builtin.DenseIntOrFPElementsAttr():
                contents = elements.dense_text(attribute)
                return f"dense<{contents}> : {self.text(attribute.type)}"
            case builtin.DenseArrayBase():
                items = elements.array_text(attribute.data.data, attribute.elt_type)
                return f"array<{self.text(attribute.elt_type)}{items and ': '}{items}>"
            case _ if isinstance(attribute, builtin.LocationAttr):
                return f"loc({self._location(attribute)})"
            case Definition() if is_dialect_location(attribute):
                return f"loc({self._dialect_symbol(attribute)})"
            case builtin.DenseResourceAttr():
                name = identifier(self._resource(attribute))
                return f"dense_resource<{name}> : {self.text(attribute.type)}"
            case builtin.UnregisteredAttr() | TypedText():
                return self._as_written(attribute)
            case BuiltinAttribute():
                return self._captured(attribute.print_builtin)
        return self._dialect_symbol(attribute)

    def _as_written(self, attribute: BuiltinAttribute) -> str:
        """Its lines have their indentation already."""
        depth, self.depth = self.depth, 0
        text = self._captured(attribute.print_builtin)
        self.depth = depth
        is_blank = getattr(attribute, "value", None) == builtin.StringAttr(" ")
        return text.replace("< >", "<>") if is_blank else text

    def _resource(self, attribute: builtin.DenseResourceAttr) -> str:
        """Its name, with a number added if other bytes have that name already."""
        name = given = attribute.resource_handle.data
        blob, number = ResourceAttr.blob_of(attribute), 0
        while blob and self.blobs.setdefault(name, blob) != blob:
            number += 1
            name = f"{given}_{number}"
        return name

    def _short(self, attribute: Attribute) -> str:
        """Without the type that a bare number has anyway."""
        text = self.text(attribute)
        if isinstance(attribute, builtin.IntegerAttr):
            return text.removesuffix(" : i64")
        if isinstance(attribute, builtin.FloatAttr) and not text.startswith("0x"):
            return text.removesuffix(" : f64")
        return text

    def _memref(self, type: builtin.MemRefType | builtin.UnrankedMemRefType) -> str:
        shape, layout = "*x", []
        if isinstance(type, builtin.MemRefType):
            dynamic = builtin.DYNAMIC_INDEX
            shape = "".join("?x" if n == dynamic else f"{n}x" for n in type.get_shape())
            layout = [type.layout]
        extras = (*layout, type.memory_space)
        shown = [self._short(a) for a in extras if not isinstance(a, builtin.NoneAttr)]
        return f"memref<{', '.join([shape + self.text(type.element_type), *shown])}>"

    def _location(self, location: Any) -> str:
        match location:
            case DialectLocation():
                return self._dialect_symbol(location.metadata)
            case FileRange():
                start = f"{location.line.data}:{location.column.data}"
                line = location.end_line
                end = f"{'' if line == location.line else line.data}:{location.end_column.data}"
                return f"{self.text(location.filename)}:{start} to {end}"
            case builtin.FileLineColLoc(filename=file, line=line, column=column):
                return f"{self.text(file)}:{line.data}:{column.data}"
            case builtin.CallSiteLoc(callee=callee, caller=caller):
                return f"callsite({' at '.join(map(self._inner_location, (callee, caller)))})"
            case builtin.NameLoc(desc=name, location=child):
                if isinstance(child, builtin.UnknownLoc | builtin.NoneAttr):
                    return self.text(name)
                return f"{self.text(name)}({self._inner_location(child)})"
            case builtin.FusedLoc(metadata=data):
                tag = "" if data == builtin.NoneAttr() else f"<{self.text(data)}>"
                parts: Any = location.locations
                return f"fused{tag}[{', '.join(map(self._inner_location, parts))}]"
        return "unknown"

    def _inner_location(self, location: Any) -> str:
        return self._location(location)

    def alias_of(self, attribute: Attribute) -> str | None:
        """What to print in place of `attribute`, if aliases are printed and it has one."""
        return None

    def _dialect_symbol(self, attribute: Attribute) -> str:
        dialect, _, mnemonic = attribute.name.partition(".")
        is_type = isinstance(attribute, TypeAttribute)
        if is_type and dialect == "llvm" and (body := type_body(attribute, self.text)):
            return "!llvm." + body
        suffix = ""
        if isinstance(attribute, Definition):
            if whole := dialect_printer(type(attribute)):
                mnemonic = ""
            parameters = self._captured(
                partial(whole, value=attribute) if whole else attribute.print_body
            )
            if attribute.self_type is not None:
                suffix = " : " + self.text(attribute.self_type)
        elif isinstance(attribute, Data):
            parameters = self._captured(attribute.print_parameter)
        else:
            assert isinstance(attribute, ParametrizedAttribute)
            parameters = self._captured(attribute.print_parameters)
        if isinstance(attribute, SpacedOpaqueSyntaxAttribute):
            parameters = " " + parameters
        if attribute.name in _SPACED_FLAGS:
            parameters = re.sub(", ?", ", ", parameters)
        return dialect_symbol("#!"[is_type], dialect, mnemonic + parameters) + suffix

    def _captured(self, print: Callable[[Printer], Any]) -> str:
        outer, self.parts = self.parts, []
        print(self)
        inner, self.parts = self.parts, outer
        return "".join(inner)


def attribute_text(attribute: Attribute) -> str:
    return AttributePrinter().text(attribute)


def quoted(data: bytes) -> str:
    return '"' + data.decode("latin-1").translate(_ESCAPES) + '"'


def string_literal(text: str) -> str:
    return quoted(text.encode(errors="surrogateescape"))


def identifier(name: str) -> str:
    return name if _BARE.fullmatch(name) else string_literal(name)


def with_distinct_ids(text: str, new_id: Callable[[int], int]) -> str:
    """`text` with each `distinct[N]` renumbered, opaque bodies included."""
    if "distinct[" not in text:
        return text
    return _DISTINCT.sub(
        lambda match: f"distinct[{new_id(int(match[1]))}]" if match[1] else match[0],
        text,
    )
