"""Folds, rules and lowerings leave an op alone once it sets a field that is new to them."""

from importlib import import_module
from pathlib import Path

import pytest

from tdgen.runtime import known_fields

DIALECTS = sorted(p.stem for p in Path(known_fields.__file__).parent.glob("*.txt"))


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_table_has_the_fields_of_the_bundled_ops(dialect):
    """If this fails for a new field, teach it to the op's folds and lowerings first."""
    package = import_module(f"tdgen.dialects.{dialect}")
    rows = known_fields.known_fields(dialect)
    listed = {name: set(fields.split()) for name, fields in rows.items()}
    assert listed == {
        cls.name: set(cls.layout.fields)
        for cls in package.DIALECT.operations
        if cls.name in listed or cls.name not in package.INTRINSICS
    }
