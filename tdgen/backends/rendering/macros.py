"""`spell`, through which templates call macros, so that a user can replace any one."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import jinja2
from jinja2.runtime import Macro

from tdgen.backends.shared.names import snake_case


class Macros:
    """The macros of some templates. Where two have one name, the later wins."""

    def __init__(self, environment: jinja2.Environment, files: Sequence[str]) -> None:
        self._environment = environment
        self._files = files

    @cached_property
    def _macros(self) -> dict[str, Macro]:
        modules = (self._environment.get_template(name).module for name in self._files)
        return {
            name: member
            for module in modules
            for name, member in vars(module).items()
            if isinstance(member, Macro)
        }

    def __getattr__(self, name: str) -> Callable[..., str]:
        """`spell.constructor(op)` calls that macro, and drops its last line break."""
        if name.startswith("_") or name not in self._macros:
            raise AttributeError(name)
        macro = self._macros[name]

        def call(*arguments: object, **options: object) -> str:
            return macro(*arguments, **options).rstrip("\n")

        vars(self)[name] = call
        return call

    def __call__(self, views: Iterable[object], separator: str = "\n") -> str:
        """Spell each view with the macro that is named after its class."""
        return separator.join(
            [getattr(self, snake_case(type(view).__name__))(view) for view in views]
        )
