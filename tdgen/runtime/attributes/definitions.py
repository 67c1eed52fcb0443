"""The bases of generated types and attributes."""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from io import StringIO
from typing import (
    Any,
    ClassVar,
    Generic,
    NoReturn,
    Self,
    TypeVar,
    overload,
)

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Data, ParametrizedAttribute, TypeAttribute
from xdsl.irdl import ParamAttrDef
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from tdgen.hooks import HookKind
from tdgen.runtime.attributes.by_name import DEFINED, symbol_of
from tdgen.runtime.attributes.codec_base import Codec
from tdgen.runtime.errors import Undecided, holds

_Value = TypeVar("_Value")

# Among the values that a parser hook gives, a whole type or attribute, of any class.
MADE = "<made>"
_PRETTY = re.compile(r"[\w.]+(<.*>)?", re.DOTALL)
# A string, or blanks that do not keep two words apart.
_STRING_OR_BLANKS = re.compile(r'("(?:[^"\\]|\\.)*")|(?<!\w)\s+|\s+(?!\w)')


@dataclass(frozen=True)
class Plain(Data[Any]):
    """A parameter that is a Python value, for the parts of xDSL that need attributes."""

    name = "tdgen.plain"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Any:
        parser.raise_error("a parameter cannot stand outside its type or attribute")

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(f"<{self.data}>")


class Parameter(Generic[_Value]):
    """A parameter. Without a codec it has no syntax but what hooks give it."""

    def __init__(
        self,
        name: str,
        codec: Codec | None = None,
        default: Callable[[], Any] | None = None,
    ) -> None:
        self.name = name
        self.codec = codec
        self.default = default

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: "Definition", owner: type) -> _Value: ...
    def __get__(self, instance: "Definition | None", owner: type) -> Any:
        return self if instance is None else instance.values[self.name]


class Definition(ParametrizedAttribute):
    """A type or attribute whose parameters are attributes or plain Python values."""

    fields: ClassVar[dict[str, Parameter[Any]]] = {}
    interfaces: ClassVar[tuple[str, ...]] = ()
    # The parameter that is written after the attribute, as `: type`.
    self_type_parameter: ClassVar[str] = ""
    values: dict[str, Any]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" in vars(cls):
            members = vars(cls).values()
            cls.fields = {m.name: m for m in members if isinstance(m, Parameter)}
            symbol = "#!"[issubclass(cls, TypeAttribute)] + cls.name
            DEFINED.setdefault(symbol, []).append(cls)

    def __init__(self, *values: Any) -> None:
        stored = {}
        for field, value in zip(self.fields.values(), values, strict=True):
            if value is None and field.default:
                value = field.default()
            if value is not None and field.codec:
                value = field.codec.coerce(value)
            stored[field.name] = value
        object.__setattr__(self, "values", stored)
        self.verify()

    @classmethod
    def new(cls, params: Sequence[Attribute]) -> Self:
        made = cls.__new__(cls)
        values = (p.data if isinstance(p, Plain) else p for p in params)
        Definition.__init__(made, *values)
        return made

    @property
    def parameters(self) -> tuple[Attribute, ...]:
        return tuple(map(_as_attribute, self.values.values()))

    @classmethod
    def get_irdl_definition(cls) -> ParamAttrDef:
        return ParamAttrDef(cls.name, [])

    def _verify(self) -> None:
        self.verify()

    def check_parameter(
        self, name: str, summary: str, test: Callable[[Any], object]
    ) -> None:
        value = self.values[name]
        if value is not None and not holds(test, value):
            raise VerifyException(f"failed to verify '{name}': {summary}")

    def check_class(
        self,
        name: str,
        noun: str,
        test: Callable[[Any], object],
        or_plain: bool = False,
    ) -> None:
        """The parameter, or each item of it, must be of its C++ class or null."""
        value = self.values[name]
        for item in value if isinstance(value, tuple) else (value,):
            is_exempt = item is None or (or_plain and not isinstance(item, Attribute))
            if not (is_exempt or holds(test, item)):
                raise VerifyException(
                    f"invalid kind of value specified: '{name}' must be {noun}, "
                    f"but got '{item}'"
                )

    def verify_use(self, user: Any) -> None:
        """Check an attribute against the tensor type, memref type or op that has it."""

    def check_that(self, summary: str, test: Callable[[], object]) -> None:
        if not holds(test):
            raise VerifyException(f"failed to verify that {summary}")

    @classmethod
    def parse_body(cls, parser: AttrParser) -> dict[str, Any]:
        """The values that follow the mnemonic, by parameter name."""
        return {}

    def print_body(self, printer: Printer) -> None:
        """Print what follows the mnemonic."""

    @classmethod
    def from_values(cls, values: dict[str, Any]) -> Self:
        if MADE in values:
            return values[MADE]  # type: ignore[no-any-return]
        if build := _own_builder(cls):
            given = ((values.get(name), field) for name, field in cls.fields.items())
            made = build(
                *(f.default() if v is None and f.default else v for v, f in given)
            )
            values = made.values
        return cls.new([_as_attribute(values.get(name)) for name in cls.fields])

    @classmethod
    def parse_parameters(cls, parser: AttrParser) -> Sequence[Attribute]:
        values = cls.parse_body(parser)
        values = values[MADE].values if MADE in values else values
        if cls.self_type_parameter and parser.parse_optional_punctuation(":"):
            values[cls.self_type_parameter] = parser.parse_type()
        return [_as_attribute(values.get(name)) for name in cls.fields]

    def print_parameters(self, printer: Printer) -> None:
        self.print_body(printer)
        if self.self_type is not None:
            printer.print_string(" : ")
            printer.print_attribute(self.self_type)

    @property
    def self_type(self) -> Attribute | None:
        found: Attribute | None = self.values.get(self.self_type_parameter)
        if not self.self_type_parameter and (ask := type_getter(type(self))):
            found = ask(self)
        return None if isinstance(found, builtin.NoneType) else found

    @cached_property
    def body_text(self) -> str:
        stream = StringIO()
        self.print_body(Printer(stream))
        return stream.getvalue()

    @cached_property
    def _identity(self) -> tuple[Any, ...]:
        if (text := self.values.get("<text>")) is not None:
            return symbol_of(self), _STRING_OR_BLANKS.sub(r"\1", text)
        return symbol_of(self), comparable(tuple(self.values.values()))

    def __eq__(self, other: object) -> bool:
        """Equal also to the same thing from another package of the same dialect."""
        return isinstance(other, Definition) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __str__(self) -> str:
        if not (whole := dialect_printer(type(self))):
            return super().__str__()
        whole(Printer(stream := StringIO()), self)
        dialect, body = symbol_of(self).partition(".")[0], stream.getvalue()
        return f"{dialect}.{body}" if _PRETTY.fullmatch(body) else f"{dialect}<{body}>"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.values.values()))})"


class AttrDef(Definition):
    pass


class TypeDef(Definition, TypeAttribute):
    pass


class MemRefLayout(builtin.MemRefLayoutAttr):
    """A base of the attributes that have `MemRefLayoutAttrInterface`."""

    def get_affine_map(self) -> NoReturn:
        raise Undecided(self)

    def get_strides(self) -> NoReturn:
        raise Undecided(self)

    def get_offset(self) -> NoReturn:
        raise Undecided(self)


def translated_hook(package: object, kind: HookKind, name: str) -> Any:
    """A hook of a package whose C++ was translated, or None."""
    hooks = getattr(package, "HOOKS", None)
    return hooks.find(kind, name) if getattr(hooks, "has_translations", False) else None  # type: ignore[union-attr]


@cache
def dialect_printer(cls: type[Definition]) -> Any:
    """What prints all that follows the dialect's name, if the dialect does that itself."""
    name = "#!"[issubclass(cls, TypeAttribute)] + cls.name.partition(".")[0]
    return translated_hook(
        sys.modules.get(cls.__module__.rpartition(".")[0]), "printer", name
    )


@cache
def type_getter(cls: type[Definition]) -> Any:
    """The translated `getType` of a typed attribute."""
    package = sys.modules.get(cls.__module__.rpartition(".")[0])
    is_typed = "TypedAttr" in cls.interfaces
    return is_typed and translated_hook(package, "method", f"#{cls.name}::getType_0")


def _own_builder(cls: type[Definition]) -> Any:
    """The translated `get` that stands in for the default one, and may change what was read."""
    package = sys.modules.get(cls.__module__.rpartition(".")[0])
    sigil = "#!"[issubclass(cls, TypeAttribute)]
    return translated_hook(package, "method", f"{sigil}{cls.name}::get")


def comparable(value: Any) -> Any:
    """The value with floats as their bits, so that `-0.0` is not `0.0` and NaN is NaN."""
    if isinstance(value, tuple | list):
        return tuple(map(comparable, value))
    return builtin.FloatData(value) if isinstance(value, float) else value


def _as_attribute(value: Any) -> Attribute:
    return value if isinstance(value, Attribute) else Plain(value)
