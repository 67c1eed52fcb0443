"""Types and attributes, as the new packages have them."""

from contextlib import suppress
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.utils.exceptions import ParseError, VerifyException

from tdgen.asm.attribute_parser import AttributeParser
from tdgen.asm.attribute_printer import AttributePrinter
from tdgen.diagnostics import Source
from tdgen.runtime import mlir
from tdgen.runtime.attributes.by_name import symbol_of
from tdgen.runtime.attributes.codecs import Case
from tdgen.runtime.attributes.definitions import Definition
from tdgen.runtime.attributes.enums import Enum, Flag
from tdgen.runtime.ops.fields import Inherent
from tdgen.upgrade.versions import Uncertain, Upgrade

_REFUSALS = (TypeError, ValueError, OverflowError, VerifyException)


class Carrier(AttributePrinter):
    """As a printer it writes the new text of an old attribute, however deep that lies."""

    def __init__(self, upgrade: Upgrade) -> None:
        super().__init__()
        self._upgrade = upgrade
        self._as_it_was = AttributePrinter()

    def has_changed(self, attribute: Attribute) -> bool:
        return self.text(attribute) != self._as_it_was.text(attribute)

    def carried(self, attribute: Attribute) -> Attribute:
        if isinstance(attribute, Definition):
            return self._definition(attribute)
        if not self.has_changed(attribute):
            return attribute
        text = self.text(attribute)
        context = self._upgrade.new_context
        try:
            return AttributeParser(
                context, Source("", text), 0, len(text)
            ).parse_attribute()
        except ParseError as problem:
            raise Uncertain(f"'{text}' is not valid: {problem.msg}") from None

    def _spell(self, attribute: Attribute) -> str:
        is_defined = isinstance(attribute, Definition)
        return super()._spell(self.carried(attribute) if is_defined else attribute)

    def _definition(self, old: Definition) -> Attribute:
        versions, name = self._upgrade.versions_of(old), symbol_of(old)
        # A type that exists only in C++ has no definition to compare.
        if versions is None or not versions.describes(name):
            values = {key: self._value(value) for key, value in old.values.items()}
            return old if values == old.values else old.from_values(values)
        if hook := versions.hook(name):
            made: Attribute | None = hook(old, versions.new)
            if made is not None:
                return made
        _, new, cls, pairs = versions.successor(name)
        if "<text>" in old.values and "<text>" in cls.fields:
            return cls.from_values(old.values)  # type: ignore[no-any-return]
        values = {}
        for key, value in old.values.items():
            default = old.fields[key].default
            if key in pairs:
                values[pairs[key]] = self._value(value)
            elif value not in (None, default and default()):
                raise Uncertain(f"'{name}' has lost its parameter '{key}'", name)
        for field in new.fields:
            if field.name not in values and field.is_required:
                raise Uncertain(
                    f"'{name}' needs the new parameter '{field.name}'", name
                )
        try:
            for key, value in values.items():
                if isinstance(codec := cls.fields[key].codec, Case):
                    values[key] = _case(value, codec.enum)
            return cls.from_values(values)  # type: ignore[no-any-return]
        except _REFUSALS as problem:
            raise Uncertain(f"'{old}' no longer fits: {problem}", name) from None

    def _value(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self._value, value))
        return self.carried(value) if isinstance(value, Attribute) else value

    def for_field(
        self, attribute: Attribute, old: Inherent[Any] | None, new: Inherent[Any]
    ) -> Attribute | None:
        """What says the same in `new`. `old` is the field that held it, if one did."""
        case = old and _case_in(old, attribute)
        if case is None and new.kind.accepts(carried := self.carried(attribute)):
            return carried
        with suppress(*_REFUSALS):
            if case is not None and isinstance(attribute, Definition):
                # Its hook, if it has one, knows best.
                with suppress(Uncertain):
                    if new.kind.accepts(carried := self.carried(attribute)):
                        return carried
            made = _rebuilt(_plain(attribute) if case is None else case, new)
            if made is None or new.kind.accepts(made):
                return made
        wanted = new.kind.constraint.summary
        raise Uncertain(f"'{new.name}' is now {wanted}, which cannot hold {attribute}")


def _case_in(field: Inherent[Any], attribute: Attribute | None) -> Enum | Flag | None:
    if isinstance(attribute, Definition):
        held = [*attribute.values.values()]
        return held[0] if len(held) == 1 and isinstance(held[0], Enum | Flag) else None
    with suppress(*_REFUSALS):
        if isinstance(field.kind.codec, Case):
            return field.kind.codec.from_attribute(attribute)
    return None


def _case(value: Any, enum: Any) -> Any:
    """A case goes by its spelling or its name, since it may have been renumbered."""
    if not isinstance(value, Enum | Flag):
        return value
    with suppress(ValueError):
        return enum.from_spelling(str(value))
    if value.name not in enum.__members__:
        raise ValueError(f"{enum.__name__} has no case '{value}'")
    return enum[value.name]


def _plain(attribute: Attribute) -> Any:
    if isinstance(attribute, builtin.ArrayAttr):
        return [*map(_plain, attribute.data)]
    if isinstance(attribute, builtin.DenseIntOrFPElementsAttr):
        if attribute.type.get_num_dims() != 1:
            raise ValueError("a list would lose the shape")
        return [*mlir.elements(attribute)]
    if (
        isinstance(attribute, builtin.SymbolRefAttr)
        and attribute.nested_references.data
    ):
        raise ValueError("a name would lose the path")
    value = mlir.value_of(attribute)
    return list(value) if isinstance(value, tuple) else value


def _rebuilt(value: Any, field: Inherent[Any]) -> Attribute | None:
    if isinstance(value, Enum | Flag):
        # Only an attribute that it has made shows which enum the field takes.
        for attempt in (str(value), int(value), *range(64)):
            with suppress(*_REFUSALS):
                made = field.kind.attribute(attempt)
                if (case := _case_in(field, made)) is None:
                    return made if attempt in (str(value), int(value)) else _refuse()
                value = _case(value, type(case))
                return field.kind.attribute(value)
        return _refuse()
    made = field.kind.attribute(value)
    if made is not None and not _is_same(_plain(made), value):
        _refuse()
    return made


def _refuse() -> Attribute:
    raise ValueError("it would be another value")


def _is_same(made: Any, given: Any) -> bool:
    return bool(made == given or (isinstance(given, str) and str(made) == given))
