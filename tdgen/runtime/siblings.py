"""Making an op by its name, for hooks that serve several packages of one dialect."""

import sys
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from keyword import iskeyword
from pathlib import Path
from types import ModuleType
from typing import Any

from xdsl.ir import Attribute, Block, Operation, Region, SSAValue

_BUNDLED = "tdgen.dialects"


def op_class(near: Operation | None, name: str) -> Any:
    """The class called `name`, from the package of `near` or one beside it.

    The bundled class serves if there is no such package.
    """
    return _op_class(type(near).__module__, name)


def make_op(
    near: Operation | None,
    name: str,
    operands: Sequence[SSAValue] = (),
    result_types: Sequence[Attribute] = (),
    /,
    successors: Sequence[Block] = (),
    regions: Sequence[Region] = (),
    **properties: Attribute,
) -> Any:
    """An op of the class that `op_class` finds, from the parts of its generic form."""
    return op_class(near, name).create(
        operands=operands,
        result_types=result_types,
        successors=successors,
        regions=regions,
        properties=properties,
    )


def packages_of(dialect: str, *near: str | None) -> Iterator[ModuleType]:
    """The dialect's package beside each package or module in `near`, then the bundled one.

    They are sought on disk, so it does not matter which have been imported.
    """
    name = dialect + "_" * iskeyword(dialect)
    for neighbour in filter(None, near):
        if path := getattr(sys.modules.get(neighbour), "__file__", None):
            yield from _package_beside(neighbour, path, name)
    yield from _package_in(Path(import_module(_BUNDLED).__path__[0]), _BUNDLED, name)


def module_beside(package: ModuleType, name: str) -> ModuleType:
    return import_module(f"{package.__name__.rpartition('.')[0]}.{name}".lstrip("."))


@cache
def _package_beside(module: str, path: str, name: str) -> tuple[ModuleType, ...]:
    folder = Path(path).parents[Path(path).stem == "__init__"]
    return _package_in(folder, module.rpartition(".")[0], name)


@cache
def _package_in(folder: Path, parent: str, name: str) -> tuple[ModuleType, ...]:
    if not (folder / name / "_support.py").is_file():
        return ()
    return (import_module(f"{parent}.{name}".lstrip(".")),)


@cache
def _op_class(module: str, name: str) -> Any:
    packages = packages_of(name.partition(".")[0], module.rpartition(".")[0])
    classes = (cls for p in packages for cls in getattr(p, "OPERATIONS", ()))
    return next(cls for cls in classes if cls.name == name)
