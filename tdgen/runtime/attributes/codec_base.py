"""What every way of spelling and storing a value has in common."""

from abc import ABC, abstractmethod
from typing import Any

from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer


class Codec(ABC):
    """The defaults suit a value that is an attribute already."""

    @abstractmethod
    def starts(self, parser: AttrParser) -> bool:
        """Whether the next token can begin a value."""

    @abstractmethod
    def parse(self, parser: AttrParser) -> Any: ...

    @abstractmethod
    def print(self, printer: Printer, value: Any) -> None: ...

    def parse_item(self, parser: AttrParser) -> list[Any]:
        """The next item of an array that has no brackets, or nothing."""
        return [self.parse(parser)] if self.starts(parser) else []

    def coerce(self, value: Any) -> Any:
        """A caller's value in its one hashable form."""
        return value

    def to_attribute(self, value: Any) -> Attribute | None:
        """None stands for a value that is stored by being absent."""
        attribute: Attribute = instance_of(value, Attribute)
        return attribute

    def from_attribute(self, attribute: Attribute | None) -> Any:
        """Raises TypeError or ValueError if the attribute holds no such value."""
        return attribute


def instance_of(value: object, cls: type[Any]) -> Any:
    if not isinstance(value, cls):
        raise TypeError(f"expected {cls.__name__}, but got {value!r}")
    return value
