"""The same op or attribute, in the classes of another version of its dialect."""

from functools import cache

from xdsl.dialects import builtin
from xdsl.ir import Attribute, BuiltinAttribute, Operation, TypeAttribute
from xdsl.utils.exceptions import ParseError

from tdgen.asm.attribute_parser import AttributeParser
from tdgen.asm.attribute_printer import attribute_text
from tdgen.diagnostics import Source
from tdgen.ir import twins
from tdgen.ir.context import Definitions, LayeredContext
from tdgen.ir.kinds import properties_of
from tdgen.runtime.ops.base import Op

_SEGMENTS = ("operandSegmentSizes", "resultSegmentSizes")


class Misfit(ValueError):
    """The other class cannot hold some part of the op."""


class Recaster:
    def __init__(self, context: LayeredContext) -> None:
        self._context = context
        self._respelled = cache(self._respell)

    def twin(
        self, op: Operation, cls: type[Operation], home: Definitions, exact: bool
    ) -> Operation:
        """A blank `cls` with the attributes of `op`, for `twins.exchange`.

        One of xDSL's classes keeps the properties that it does not declare among its
        attributes. With `exact` they raise `Misfit`, as it would not heed them.
        """
        properties = {n: self.attribute(a, home) for n, a in op.properties.items()}
        attributes = {n: self.attribute(a, home) for n, a in op.attributes.items()}
        if not issubclass(cls, Op):
            declared = properties_of(cls)
            for name in sorted(properties.keys() - declared):
                if name in attributes or (exact and not _is_heeded(op, cls, name)):
                    raise Misfit(f"has '{name}', which xDSL's class lacks")
                attributes[name] = properties.pop(name)
            if attributes.keys() & declared:
                raise Misfit("has an attribute that xDSL's class takes as its own")
        return twins.blank(cls, properties, attributes)

    def attribute(self, attribute: Attribute, home: Definitions) -> Attribute:
        if isinstance(attribute, builtin.ArrayAttr):
            items = [self.attribute(item, home) for item in attribute.data]
            same = all(a is b for a, b in zip(items, attribute.data, strict=True))
            return attribute if same else builtin.ArrayAttr(items)
        if isinstance(attribute, BuiltinAttribute | TypeAttribute):
            return attribute
        wanted = home.attributes.get(attribute.name)
        wanted = wanted or self._context.get_optional_attr(attribute.name)
        if wanted in (None, type(attribute)) or wanted.name != attribute.name:
            return attribute
        return self._respelled(attribute_text(attribute), home)

    def _respell(self, text: str, home: Definitions) -> Attribute:
        parser = AttributeParser(self._context, Source("", text), 0, len(text))
        parser.home = home
        try:
            return parser.parse_attribute()
        except ParseError:
            raise Misfit(f"has '{text}', which the other class cannot hold") from None


def _is_heeded(op: Operation, cls: type[Operation], name: str) -> bool:
    """Whether nothing is lost on `cls` if this property becomes an attribute."""
    if name in _SEGMENTS or name in getattr(cls.get_irdl_definition(), "attributes", ()):  # type: ignore[attr-defined]
        return True
    field = op.layout.inherent.get(name) if isinstance(op, Op) else None
    return field is not None and field.default == op.properties[name]
