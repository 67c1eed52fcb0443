"""Every pass that a pipeline can name."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import MISSING
from functools import partial
from importlib import import_module
from importlib.metadata import entry_points
from inspect import isabstract
from pathlib import Path
from types import ModuleType

from xdsl.passes import ModulePass
from xdsl.transforms import get_all_passes

from tdgen.diagnostics import TdgenError, error, note
from tdgen.ir.packages import import_file
from tdgen.transforms.pass_options import options_of, wanted

Factories = dict[str, Callable[[], type[ModulePass]]]


class Passes(Mapping[str, Callable[[], type[ModulePass]]]):
    """By name. Each source is read only when those before it lack a name."""

    def __init__(self, modules: Iterable[str] = ()) -> None:
        given = [_passes_of(_user_module(name)) for name in modules]
        self._read: list[Factories] = [*reversed(given)]
        self._unread: list[Callable[[], Factories]] = [
            _transforms,
            _conversions,
            get_all_passes,
            _from_entry_points,
        ]

    def _sources(self) -> Iterator[Factories]:
        yield from [*self._read]
        while self._unread:
            self._read.append(self._unread.pop(0)())
            yield self._read[-1]

    def __getitem__(self, name: str) -> Callable[[], type[ModulePass]]:
        for source in self._sources():
            if name in source:
                return source[name]
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(n for s in self._sources() for n in sorted(s)))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def listing(self) -> Iterator[str]:
        """Lines for `--list-passes`. Importing all of xDSL's would take seconds."""
        stock, of_xdsl = get_all_passes(), []
        for name, load in self.items():
            if name in stock and load.__module__ == stock[name].__module__:
                of_xdsl.append(name)
            else:
                yield from _described(name, load())
        yield "\nxDSL's passes, which run on xDSL's classes:"
        yield from (f"  {name}" for name in of_xdsl)


def _described(name: str, cls: type[ModulePass]) -> Iterator[str]:
    summary = getattr(cls, "summary", "") or (cls.__doc__ or "").strip()
    anchor = getattr(cls, "anchor", "")
    first_line = summary.partition("\n")[0]
    yield f"{name}: {first_line}{anchor and f' (on {anchor})'}"
    for option in options_of(cls):
        facts = [wanted(option.type)]
        if option.is_required:
            facts.append("required")
        elif (default := option.field.default) not in (None, "", (), MISSING):
            facts.append(f"default {_spelled(default)}")
        help = " ".join(option.field.metadata.get("help", "").split())
        yield f"    {option.argument}: {help}{help and ' '}({'; '.join(facts)})"


def _spelled(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_spelled, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _transforms() -> Factories:
    from tdgen.transforms.passes import PASSES

    return _factories(PASSES.values())


def _conversions() -> Factories:
    from tdgen.conversions.passes import PASSES

    return _factories(PASSES.values())


def _factories(classes: Iterable[type[ModulePass]]) -> Factories:
    def same(cls: type[ModulePass]) -> Callable[[], type[ModulePass]]:
        return lambda: cls

    return {cls.name: same(cls) for cls in classes}


def _user_module(name: str) -> ModuleType:
    try:
        return import_file(Path(name)) if name.endswith(".py") else import_module(name)
    except TdgenError:
        raise
    except Exception as problem:
        raise error(f"cannot load passes from '{name}': {problem}") from problem


def _passes_of(module: ModuleType) -> Factories:
    """The passes with a body that the module defines, imports or lists in `PASSES`."""
    listed = getattr(module, "PASSES", ())
    members = [*(listed.values() if isinstance(listed, Mapping) else listed)]
    members += vars(module).values()
    classes = [
        member
        for member in members
        if isinstance(member, type) and issubclass(member, ModulePass)
        if hasattr(member, "name") and not isabstract(member)
    ]
    if not classes:
        hint = note("a generated pass needs a subclass that defines `apply`")
        raise error(f"'{module.__name__}' has no pass with a body", None, hint)
    # A subclass wins over its base, which has the same name.
    return _factories(sorted(classes, key=lambda cls: len(cls.__mro__)))


def _from_entry_points() -> Factories:
    found: Factories = {}
    for point in entry_points(group="xdsl.universe"):
        if point.module.partition(".")[0] != "xdsl":
            try:
                for name, load in point.load().all_passes.items():
                    found[name] = partial(_for_xdsl, load)
            except Exception as problem:
                message = f"cannot load xDSL's plugin '{point.name}': {problem}"
                raise error(message) from problem
    return found


def _for_xdsl(load: Callable[[], type[ModulePass]]) -> type[ModulePass]:
    """A plugin is written for xdsl-opt, and so for its classes, unless it says not."""
    if hasattr(cls := load(), "wants_xdsl_classes"):
        return cls
    members = {"__module__": cls.__module__, "__doc__": cls.__doc__}
    return type(cls.__name__, (cls,), {**members, "wants_xdsl_classes": True})
