"""The names that a value can see."""

from tdgen.tablegen.definitions import Definition
from tdgen.tablegen.values import Value


class Scope:
    """Local names, then the fields of `record`, then the scope around."""

    __slots__ = ("names", "outer", "record")

    def __init__(
        self, outer: "Scope | None" = None, record: Definition | None = None
    ) -> None:
        self.outer = outer
        self.record = record
        self.names: dict[str, Value] = {}
