"""The steps that the parser and printer of a type or attribute are made of."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from xdsl.parser import AttrParser
from xdsl.printer import Printer

from tdgen.runtime.attributes.attribute_codecs import (
    DenseArray,
    Stripped,
    WholeAttribute,
)
from tdgen.runtime.attributes.codecs import Array, Codec, Maybe
from tdgen.runtime.attributes.definitions import Definition, Parameter, comparable
from tdgen.runtime.ops.fields import Slot
from tdgen.runtime.ops.format_input import call_directive
from tdgen.runtime.text.raw_text import as_body, raw_text
from tdgen.runtime.text.steps import LiteralParser, LiteralPrinter
from tdgen.runtime.text.tokens import KEYWORD, angle_bracketed, peek, rewind

_Special = Mapping[str, Callable[[], object]]


def _codec(field: Parameter[Any], qualified: bool) -> Codec:
    """`qualified` makes a difference only where a name could be left out."""
    codec = field.codec or WholeAttribute()
    inner = codec.element if isinstance(codec, Array) else codec
    is_named = isinstance(inner, Stripped | Maybe | DenseArray)
    if not (qualified and is_named):
        return codec
    return Array(WholeAttribute()) if isinstance(codec, Array) else WholeAttribute()


def _case_codec(wrapper: type[Definition]) -> Codec:
    return _codec(next(iter(wrapper.fields.values())), False)


def _arity(field: Parameter[Any]) -> str:
    if isinstance(field.codec, Array):
        return "variadic"
    return "optional" if field.default or isinstance(field.codec, Maybe) else "single"


class DefinitionParser(LiteralParser):
    def __init__(self, cls: type[Definition], parser: AttrParser) -> None:
        self.cls = cls
        self.parser = parser
        self.values: dict[str, Any] = {}

    def starts(self, name: str) -> bool:
        """Whether the next token can begin the parameter."""
        return _codec(self.cls.fields[name], False).starts(self.parser)

    def parameter(self, name: str, qualified: bool = False, until: str = "") -> None:
        """`until` is the literal that ends a value whose own syntax only C++ knows."""
        codec = _codec(self.cls.fields[name], qualified)
        if until and isinstance(codec, Stripped):
            self.values[name] = codec.parse(self.parser, until)
        else:
            self.values[name] = codec.parse(self.parser)

    def case(self, name: str) -> None:
        """An enum attribute, from its case alone."""
        codec = self.cls.fields[name].codec
        cls: Any = codec.loaded(self.parser) if isinstance(codec, Stripped) else None
        if peek(self.parser).startswith(("#", "<")) or not hasattr(cls, "fields"):
            self.parameter(name)
        else:
            self.values[name] = cls(_case_codec(cls).parse(self.parser))

    def params(self, *names: str) -> None:
        """Comma-separated values. Those that have a default may be left out."""
        is_first = True
        for name in names:
            is_optional = self.cls.fields[name].default is not None
            end = self.parser.pos
            if not (is_first or is_optional):
                self.literal(",")
            elif not (is_first or self.accepts(",")):
                continue
            if not is_optional or self.starts(name):
                self.parameter(name)
                is_first = False
            else:
                rewind(self.parser, end)

    def struct(self, *names: str, special: _Special | None = None) -> bool:
        """`name = value` pairs in any order. `special` holds other ways to read them."""
        seen: set[str] = set()
        while names and KEYWORD.fullmatch(key := peek(self.parser)):
            if key not in names or key in seen:
                self.parser.raise_error(
                    f"duplicate or unknown struct parameter name: {key}"
                )
            seen.add(key)
            self.literal(key, "=")
            if special and key in special:
                special[key]()
            else:
                self.parameter(key)
            end = self.parser.pos
            if not self.accepts(",") or len(seen) == len(names):
                rewind(self.parser, end)
                break
        for name in names:
            if name not in seen and self.cls.fields[name].default is None:
                self.parser.raise_error(f"struct is missing required parameter: {name}")
        return bool(seen)

    def custom(
        self, hook: Callable[..., Any], names: Sequence[str], *given: Any
    ) -> bool:
        """Read parameters with a directive's hook, and tell whether it found any."""
        slots = [
            Slot("parameter", name, _arity(self.cls.fields[name])) for name in names
        ]
        return self.bind(call_directive(hook, self.parser, given, slots), *names)

    def bind(self, found: Any, *names: str) -> bool:
        """Keep what a directive hook read."""
        if found is not None:
            self.values.update(
                zip(names, (found,) if len(names) == 1 else found, strict=False)
            )
        return found is not None

    def value(self, name: str) -> Any:
        return self.values.get(name)

    def verbatim(self) -> None:
        """Keep the body as text, since only C++ knows its syntax."""
        parser = self.parser
        if self._is_inside_brackets():
            text = raw_text(parser, ">")
        else:
            text = f"<{angle_bracketed(parser)}>" if self.follows("<") else ""
        self.values["<text>"] = as_body(parser, text)

    def _is_inside_brackets(self) -> bool:
        """Whether this is the form `#dialect<mnemonic body>`."""
        dialect, _, mnemonic = self.cls.name.partition(".")
        position = self.parser.pos
        before = self.parser.lexer.input.content[max(position - 200, 0) : position]
        return "".join(before.split()).endswith(f"{dialect}<{mnemonic}")


class DefinitionPrinter(LiteralPrinter):
    def __init__(self, definition: Definition, printer: Printer) -> None:
        self.definition = definition
        self.printer = printer

    def has(self, *names: str) -> bool:
        """Whether any of the parameters differs from its default."""
        fields, values = self.definition.fields, self.definition.values
        return any(
            (default := fields[name].default) is None
            or comparable(values[name]) != comparable(default())
            for name in names
        )

    def value(self, name: str) -> Any:
        return self.definition.values[name]

    def parameter(self, name: str, qualified: bool = False) -> None:
        codec, value = _codec(self.definition.fields[name], qualified), self.value(name)
        is_whole = qualified and isinstance(value, Definition)
        (WholeAttribute() if is_whole else codec).print(self.printer, value)

    def case(self, name: str) -> None:
        if isinstance(wrapper := self.value(name), Definition):
            _case_codec(type(wrapper)).print(self.printer, *wrapper.values.values())
        else:
            self.parameter(name)

    def params(self, *names: str) -> None:
        self.printer.print_list(filter(self.has, names), self.parameter)

    def struct(self, *names: str, special: _Special | None = None) -> None:
        for index, name in enumerate(filter(self.has, names)):
            self.text(f"{', ' if index else ''}{name} = ")
            if special and name in special:
                special[name]()
            else:
                self.parameter(name)

    def verbatim(self) -> None:
        self.printer.print_string(self.value("<text>"), indent=0)
