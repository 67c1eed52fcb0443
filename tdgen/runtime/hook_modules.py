"""How generated code finds its hooks."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from tdgen.hooks import HookKey, HookKind


class HookModules:
    """Imports its modules on first use, so that they may import the package in turn."""

    def __init__(self, *modules: str) -> None:
        self._modules = modules
        self._found: dict[HookKey, Callable[..., Any]] = {}

    def find(self, kind: HookKind, name: str) -> Callable[..., Any] | None:
        if not self._found:
            loaded = [import_module(module).hooks for module in reversed(self._modules)]
            self._found = {key: hooks[key] for hooks in loaded for key in hooks}
        return self._found.get((kind, name))

    def __call__(self, kind: HookKind, name: str) -> Callable[..., Any]:
        hook = self._found.get((kind, name)) or self.find(kind, name)
        if hook is None:
            raise LookupError(
                f"{', '.join(self._modules)} no longer has the {kind} hook '{name}': "
                "restore it, or regenerate"
            )
        return hook
