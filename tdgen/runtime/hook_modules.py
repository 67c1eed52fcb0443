"""How generated code finds its hooks."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from tdgen.hooks import HookKey, HookKind
from tdgen.runtime.known_fields import guarded

_DEFAULTS = "tdgen.support."
# Format 2 may name the hooks of these dialects by their former modules.
_MOVED = {
    "tdgen.amdgpu.rocdl": "tdgen.support.rocdl.hooks",
    "tdgen.amdgpu.dialect": "tdgen.support.amdgpu.hooks",
}


class HookModules:
    """Imports its modules on first use, so that they may import the package in turn."""

    def __init__(self, *modules: str, package: str | None = None) -> None:
        """Raises `ImportError` if the default hooks no longer fit `package`."""
        self._modules = tuple(dict.fromkeys(_MOVED.get(m, m) for m in modules))
        self._package = package
        # Whether the package has hooks that are translated from C++.
        self.has_translations = ".translated" in modules
        self._found: dict[HookKey, Callable[..., Any]] = {}
        self._guard: Callable[[str, Callable[..., Any]], Callable[..., Any]] = guarded
        defaults = [module for module in modules if module.startswith(_DEFAULTS)]
        if package and defaults and not package.startswith("tdgen.dialects."):
            from tdgen.runtime.default_hooks import checked_guard

            self._guard = checked_guard(package, defaults[-1].split(".")[2])

    def find(self, kind: HookKind, name: str) -> Callable[..., Any] | None:
        if not self._found:
            self._found = {
                key: self._guard(key[0], hooks[key]) if is_default else hooks[key]
                for module in reversed(self._modules)
                for hooks in [import_module(module, self._package).hooks]
                for is_default in [module.startswith(_DEFAULTS)]
                for key in hooks
            }
        return self._found.get((kind, name))

    def __call__(self, kind: HookKind, name: str) -> Callable[..., Any]:
        hook = self._found.get((kind, name)) or self.find(kind, name)
        if hook is None:
            raise LookupError(
                f"{', '.join(self._modules)} no longer has the {kind} hook '{name}': "
                "restore it, or regenerate"
            )
        return hook
