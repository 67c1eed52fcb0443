"""What the translator must be told about the place where a snippet stands."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from tdgen.cpp.python import Expression
from tdgen.cpp.syntax import Path


class Untranslatable(Exception):
    """`name` is the function hook that would supply the missing meaning."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


class Symbols(Protocol):
    """The C++ names that `.td` files define. Each method gives None for any other."""

    def class_test(self, path: Path, subject: str) -> str | None:
        """Code that tests whether `subject` is of the class or has the interface."""

    def construct(self, path: Path, arguments: Sequence[str]) -> str | None:
        """Code for `Class::get(arguments)`."""

    def accessor(self, path: Path, method: str, subject: str) -> Expression | None:
        """The getter of one of the class's parameters."""

    def declarations(self, path: Path) -> str | None:
        """The C++ by which a type or attribute declares methods of its own."""

    def is_attachable(self, path: Path) -> bool:
        """Whether C++ may give the interface to classes whose records do not list it."""

    def is_text(self, path: Path) -> bool:
        """Whether the class's parameters are out of reach, as only C++ can read them."""

    def constant(self, path: Path) -> str | None:
        """Code for an enum case."""

    def is_defined_by_project(self, function: str) -> bool:
        """Whether the C++ that is translated has a function of this name."""

    def translated(
        self, code: str, variables: "Variables", is_test: bool
    ) -> str | None:
        """Code for a snippet, by way of the project's C++."""

    def hook(self, name: str) -> str | None:
        """Code for the function hook of this name."""


class Variables(NamedTuple):
    """What a snippet may mention: `$name`s, locals, and its own class's methods."""

    placeholders: Mapping[str, Expression] = {}
    locals: Mapping[str, Expression] = {}
    getters: Mapping[str, Expression] = {}
    # C++ that declares further methods; those that only return a value are inlined.
    declarations: str = ""
    # The op whose `self` it is.
    owner: str = ""

    def binding(self, names: Mapping[str, Expression]) -> "Variables":
        return self._replace(locals={**self.locals, **names})
