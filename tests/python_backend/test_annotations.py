"""What a type checker is told of the bundled dialects."""

import importlib
import inspect
from pathlib import Path

import pytest

from tdgen import dialects

NAMES = [path.parent.name for path in Path(*dialects.__path__).glob("*/build.py")]


@pytest.mark.parametrize("name", sorted(NAMES))
def test_no_build_function_returns_any(name):
    package = importlib.import_module(f"tdgen.dialects.{name}")
    returned = [
        str(inspect.signature(member).return_annotation)
        for member in vars(package.build).values()
        if inspect.isfunction(inspect.unwrap(member))
    ]
    assert len(returned) == len(package.OPERATIONS)
    assert not {"Any", "typing.Any", str(inspect.Signature.empty)} & set(returned)
