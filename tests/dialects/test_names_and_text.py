"""Whatever a `.td` file calls things or says of them, the result is valid, inert Python."""

import inspect
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xdsl.dialects import builtin
from xdsl.ir import Block

from tdgen import runtime as rt
from tdgen.backends.rendering.formatting import format_with_black
from tdgen.backends.shared import docstrings, names
from tdgen.cpp.python import quote

HOSTILE = r"\"\"\"\nraise SystemExit  # \\ {x} {{ 1 / 0 }} é \\"
TEXT = st.text(st.sampled_from("ab \t\n\r\"'\\{}#é\x0c\x00\u2028"), max_size=30)


def test_awkward_names_are_distinct_and_the_ir_keeps_its_own(generate):
    dialect = generate("""
        def T_MoveOp : T_Op<"2nd-move"> {
          let arguments = (ins I32:$from, I32:$from_, StrAttr:$name, I32Attr:$fooBar, I32Attr:$foo_bar, I32Attr:$build, I32Attr:$rt);
        }
        def U_MoveOp : T_Op<"move">;
        def T_None : T_Op<"none">;
        def T_DIALECT : T_Op<"dialect">;
        def : T_Op<"3d.copy">;
        """)
    t = dialect.package
    assert [op.__name__ for op in t.DIALECT.operations] == [
        "MoveOp",
        "MoveOp_",
        "None_",
        "DIALECT_",
        "N3dCopyOp",
    ]
    a, b = Block(arg_types=[builtin.i32] * 2).args
    op = t.MoveOp(from__=a, from_=b, name_="n", foo_bar_=1, foo_bar=2, build=3, rt_=4)
    op.verify()
    assert (op.name, tuple(op.operands)) == ("t.2nd-move", (a, b))
    assert list(op.properties) == ["name", "fooBar", "foo_bar", "build", "rt"]


def test_a_dialect_named_as_a_keyword(generate):
    dialect = generate('def A : Dialect { let name = "async"; } def : Op<A, "go">;')
    assert dialect.package.__name__.endswith(".async_")
    assert dialect.package.DIALECT.name == "async"


def test_text_stays_text(generate):
    dialect = generate(f"""
        def Odd : Type<CPred<"false">, "{HOSTILE}">;
        def E : I32EnumAttr<"E", "{HOSTILE}", [I32EnumAttrCase<"a", 0, "{HOSTILE}">]> {{ let cppNamespace = "::t"; }}
        def T_OddOp : T_Op<"odd", [PredOpTrait<"{HOSTILE}", CPred<"__import__(\\"os\\").abort()">>]> {{
          let summary = "{HOSTILE}";
          let arguments = (ins Odd:$a, DefaultValuedStrAttr<StrAttr, "'); exit(1) #">:$s);
        }}
        """)
    text = '"""\nraise SystemExit  # \\ {x} {{ 1 / 0 }} é \\'
    t = dialect.package
    assert inspect.getdoc(t.OddOp).startswith(text)
    assert str(t.E.a) == text
    assert t.OddOp.s.default == builtin.StringAttr("'); exit(1) #")
    assert f"must be {text}, but got" in dialect.error('"t.odd"(%i) : (i32) -> ()')
    assert dialect.gaps == [("verification", "t.odd", '@hooks.function("__import__")')]
    for path in Path(t.__file__).parent.glob("*.py"):
        assert format_with_black(source := path.read_text("utf-8")) == source


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(TEXT, TEXT)
def test_any_text_can_be_quoted_and_documented(summary, description):
    lines = [*docstrings.docstring(summary, description), f"x = {quote(summary)}"]
    body = "\n".join(line and "    " + line for line in lines)
    source = f"def f():\n{body}\n    return x\n"
    scope = {}
    exec(source, scope)
    assert scope["f"]() == summary
    assert (
        scope["f"].__doc__ or ""
    ).split() == f"{summary} {description}".split() or not (
        summary + description
    ).isprintable()
    assert format_with_black(source) == source


@pytest.mark.parametrize(
    ("base", "reserved"),
    [
        (rt.Op, names.OP_MEMBERS),
        (rt.Definition, names.DEFINITION_MEMBERS),
        (rt.Flag, names.ENUM_MEMBERS),
    ],
)
def test_no_field_can_hide_a_member_of_its_base_class(base, reserved):
    members = {
        name
        for cls in base.__mro__
        for name in (*vars(cls), *vars(cls).get("__annotations__", ()))
    }
    assert {name for name in members if not name.startswith("_")} <= reserved


def test_constraints_are_named_for_their_record_meaning_or_use(generate):
    package = generate("""
        def Cone : AnyTypeOf<[I8, F16]>;
        def FireOp : T_Op<"fire"> {
          let arguments = (ins Cone:$cone, VectorOfLengthAndType<[2], [F8E5M2]>:$pair,
            ConfinedAttr<I32Attr, [IntMaxValue<3>]>:$low,
            ConfinedAttr<I32Attr, [IntMaxValue<7>]>:$high,
            AnyTypeOf<[MemRefOf<[F32, F64, I8]>, TensorOf<[F32, F64, I8]>]>:$glazeMix);
        }""").package
    assert {name for name in vars(package.constraints) if name.isupper()} == {
        *("CONE", "VECTOR_OF_F8E5M2_OF_LENGTH_2", "I32_ATTR_MAX_3", "I32_ATTR_MAX_7"),
        "FIRE_GLAZE_MIX",
    }
