"""Folds, rules and lowerings leave an op alone once it sets a field that is new to them."""

from importlib import import_module
from pathlib import Path

import pytest

import tdgen
from tdgen import opt
from tdgen.runtime import known_fields

DIALECTS = sorted(p.stem for p in Path(known_fields.__file__).parent.glob("*.txt"))


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_table_has_the_fields_of_the_bundled_ops(dialect):
    """If this fails for a new field, teach it to the op's folds and lowerings first."""
    package = import_module(f"tdgen.dialects.{dialect}")
    rows = known_fields.known_fields(dialect)
    classes = package.DIALECT.operations
    assert rows.keys() <= {cls.name for cls in classes}
    # A row may also list fields that only newer definitions have.
    missing = [
        cls.name
        for cls in classes
        if (
            {*cls.layout.fields} - {*rows[cls.name].split()}
            if cls.name in rows
            else cls.name not in package.INTRINSICS
        )
    ]
    assert missing == []


@pytest.fixture(scope="module")
def newer(tmp_path_factory):
    """A context whose arith has given each binary op an optional `mode`."""
    folder, defs = tmp_path_factory.mktemp("newer"), Path(__file__).parents[2] / "defs"
    old = "(ins type:$lhs, type:$rhs), flag.arguments"
    text = (defs / "ArithOps.td").read_text()
    assert old in text
    gained = text.replace(old, f"{old}, (ins OptionalAttr<I32Attr>:$mode)", 1)
    (folder / "Newer.td").write_text(gained)
    tdgen.generate(folder / "Newer.td", folder / "newer_arith", include_dirs=[defs])
    return opt.make_context(load=[folder / "newer_arith"], allow_unregistered=True)


@pytest.mark.parametrize(
    "body, left",
    [
        pytest.param("%r = arith.addi %c, %c MODE : i32", 0, id="a fold"),
        pytest.param(
            "%s = arith.subi %x, %y MODE : i32 %r = arith.addi %s, %y : i32",
            0,
            id="what a fold looks at",
        ),
        pytest.param(
            "%s = arith.addi %x, %c : i32 %r = arith.addi %s, %c MODE : i32",
            1,
            id="a rule's root",
        ),
        pytest.param(
            "%s = arith.addi %x, %c MODE : i32 %r = arith.addi %s, %c : i32",
            1,
            id="what a rule matches",
        ),
    ],
)
def test_a_new_field_stops_a_rewrite_only_once_it_is_set(newer, body, left):
    def remaining(mode):
        text = f"""func.func @f(%x: i32, %y: i32) -> i32 {{
          %c = arith.constant 2 : i32 {body.replace("MODE", mode)} return %r : i32
        }}"""
        opt.run_passes(module := opt.parse(text, newer), "canonicalize", newer)
        return sum(op.name in ("arith.addi", "arith.subi") for op in module.walk())

    assert remaining("") == left
    assert remaining("{mode = 1 : i32}") == body.count("arith.")


def test_a_fold_makes_a_constant_of_the_loaded_class(newer):
    text = '%c = arith.constant 2 : i32 %r = arith.addi %c, %c : i32 "t.use"(%r) : (i32) -> ()'
    module = opt.parse(text, newer)
    loaded = type(module.body.block.first_op)
    opt.run_passes(module, "canonicalize", newer)
    made = module.body.block.first_op
    assert (type(made), made.value.value.data) == (loaded, 4)
