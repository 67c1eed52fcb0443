"""The constraints that a package's ops share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.utils.exceptions import VerifyException

from tdgen.runtime.attributes.codecs import Case, Codec
from tdgen.runtime.errors import holds
from tdgen.runtime.ops import plain_values

_Stored = TypeVar("_Stored", bound=Attribute, covariant=True)
_REMEMBERED = 256


class Constraint:
    """A test of a type, region or successor, and the words for what passes it."""

    def __init__(
        self, summary: str, test: Callable[[Any], object] | None = None
    ) -> None:
        self.summary = summary
        self.test = test
        # Types are immutable and mostly shared. Each is kept so that its id stays its own.
        self._accepted: dict[int, Attribute] = {}

    def accepts(self, subject: object) -> bool:
        if self.test is None or id(subject) in self._accepted:
            return True
        accepted = holds(self.test, subject)
        if accepted and isinstance(subject, Attribute):
            if len(self._accepted) >= _REMEMBERED:
                self._accepted.clear()
            self._accepted[id(subject)] = subject
        return accepted


@dataclass(frozen=True)
class AttrKind(Generic[_Stored]):
    """What an op's attribute or property may be, how it is built, and its syntax."""

    constraint: Constraint
    codec: Codec
    # Makes the attribute from a plain value; without it, the codec does.
    build: Callable[[Any], Attribute] | None = None
    # A property's constraint tests the plain value, and not the attribute.
    is_property: bool = False
    # For an array, what its items may be.
    element: "AttrKind[Any] | None" = None

    def __post_init__(self) -> None:
        if isinstance(self.codec, Case) and self.codec.quoted and not self.is_property:
            object.__setattr__(self, "codec", replace(self.codec, quotes_groups=True))

    def plain(self, attribute: Attribute | None) -> Any:
        """The value of a property, or of an enum that is stored as an integer."""
        return None if attribute is None else self.codec.from_attribute(attribute)

    def accepts(self, attribute: Attribute) -> bool:
        if not self.is_property:
            return self.constraint.accepts(attribute)
        try:
            value = self.codec.from_attribute(attribute)
        except (TypeError, ValueError):
            return False
        return self.constraint.accepts(value)

    def attribute(self, value: Any) -> Attribute | None:
        """The attribute for a constructor's argument."""
        if not isinstance(value, Attribute):
            return self._from_plain(plain_values.native(value))
        if self.build is None or self.accepts(value):
            return value
        try:
            return plain_values.checked(self.build(value))
        except (TypeError, VerifyException):
            # It is for the verifier to say what is wrong with an attribute.
            return value

    def _from_plain(self, value: Any) -> Attribute | None:
        if self.element and isinstance(value, list):
            items = [self.element.attribute(item) for item in value]
            return builtin.ArrayAttr(map(plain_values.likeliest, items))
        try:
            return plain_values.checked((self.build or self.codec.to_attribute)(value))
        except plain_values.REFUSALS:
            meanings = () if self.is_property else plain_values.meanings(value)
            for attribute in filter(self.accepts, meanings):
                return attribute
            raise

    def normalized(self, attribute: Attribute) -> Attribute | None:
        """A property's one stored form, of the several that may be read."""
        try:
            return self.codec.to_attribute(self.codec.from_attribute(attribute))
        except (TypeError, ValueError, VerifyException):
            return attribute
