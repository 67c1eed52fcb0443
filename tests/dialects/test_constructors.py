"""Building and inspecting ops from Python."""

import inspect

import pytest
from tdgen.dialects import arith, llvm
from xdsl.builder import ImplicitBuilder
from xdsl.dialects import builtin
from xdsl.ir import Block, Region

from tdgen.runtime import OpError

DIALECT = r"""
def Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"fast", 0>, I32EnumAttrCase<"slow", 1>]> { let cppNamespace = "::t"; }
def T_HoldOp : T_Op<"hold"> {
  let summary = "Keep the heat";
  let description = [{
    For a while.
  }];
  let arguments = (ins Arg<F32, "what is held">:$heavyLoad, DefaultValuedAttr<I32Attr, "15">:$minutes, UnitAttr:$vented,
      DefaultValuedAttr<Mode, "Mode::slow">:$mode, OptionalAttr<I64ArrayAttr>:$steps, StrAttr:$label);
  let assemblyFormat = "$heavyLoad attr-dict";
}
def T_AddOp : T_Op<"add", [SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$a, AnyType:$b);
  let results = (outs AnyType:$sum);
}
def T_ManyOp : T_Op<"many", [AttrSizedOperandSegments, AllTypesMatch<["out", "copy"]>]> {
  let arguments = (ins Variadic<AnyType>:$items, Optional<AnyType>:$last);
  let results = (outs AnyType:$out, AnyType:$copy, I1:$done);
  let regions = (region AnyRegion:$body);
}
"""


@pytest.fixture(scope="module")
def t(generate):
    return generate(DIALECT).package


@pytest.fixture
def value():
    return Block(arg_types=[builtin.f32]).args[0]


def test_defaults_are_filled_in_and_shown(t, value):
    op = t.HoldOp(value, "x")
    op.verify()
    assert op.minutes == builtin.IntegerAttr(15, 32)
    assert (op.heavy_load, op.vented, op.steps) == (value, None, None)
    parameters = inspect.signature(t.HoldOp).parameters
    assert (parameters["minutes"].default, parameters["mode"].default) == (
        15,
        t.Mode.slow,
    )


def test_plain_values_become_attributes(t, value):
    op = t.HoldOp(value, "x", minutes=0, vented=True, mode=t.Mode.fast, steps=[1, 2])
    assert str(op) == (
        't.hold %0 {label = "x", minutes = 0 : i32, mode = 0 : i32, steps = [1 : i64, 2 : i64], vented}'
    )


def test_attributes_can_be_assigned_and_removed(t, value):
    op = t.HoldOp(value, builtin.StringAttr("x"), steps=[1])
    op.minutes, op.steps = 3, None
    assert op.field("minutes") == builtin.IntegerAttr(3, 32)
    assert "steps" not in op.properties


def test_result_types_are_inferred_and_an_op_stands_for_its_result(t, value):
    first = t.AddOp(value, value)
    assert t.AddOp(first, value).a is first.sum
    assert first.sum.type == builtin.f32


def test_segments_regions_and_given_types(t, value):
    body = Region()
    op = t.ManyOp(builtin.i8, items=[value, value], body=body)
    op.verify()
    assert (op.items, op.last, op.body) == ((value, value), None, body)
    assert op.result_types == (builtin.i8, builtin.i8, builtin.i1)
    assert op.clone().items == (value, value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            {"minutes": "long"},
            "'t.hold' op cannot take 'long' for 'minutes': expected an integer",
        ),
        ({"minutes": 2**40}, "'t.hold' op cannot take 1099511627776 for 'minutes'"),
        ({"mode": 7}, "cannot take 7 for 'mode': 7 is not a valid Mode"),
        ({"label": 7}, "cannot take 7 for 'label': expected a string"),
    ],
)
def test_a_bad_plain_value_is_refused(t, value, arguments, message):
    with pytest.raises(ValueError, match=message):
        t.HoldOp(value, **{"label": "x", **arguments})


def test_a_bad_operand_is_refused(t):
    with pytest.raises(
        TypeError, match="'t.hold' op takes an SSA value for 'heavy_load', not 1.5"
    ):
        t.HoldOp(1.5, "x")


def test_a_wrong_attribute_is_left_to_the_verifier_and_prints_generically(t, value):
    op = t.HoldOp(value, "x", minutes=builtin.StringAttr("long"))
    with pytest.raises(
        OpError, match="attribute 'minutes' failed to satisfy constraint"
    ):
        op.verify()
    assert str(op).startswith('"t.hold"(')


def test_the_docstring_comes_from_the_definition(t):
    assert (
        inspect.getdoc(t.HoldOp)
        == "Keep the heat\n\nFor a while.\n\nFields:\n- heavy_load: what is held"
    )


def test_an_implicit_builder_inserts_the_op(t, value):
    with ImplicitBuilder(block := Block()):
        op = t.AddOp(value, value)
    assert list(block.ops) == [op]


def test_a_case_of_another_enum_is_never_taken_by_its_number(t, generate, value):
    with pytest.raises(TypeError, match="a case of Mode, but got one of CmpFPredicate"):
        t.HoldOp(value, "x", mode=arith.CmpFPredicate.OEQ)
    with pytest.raises(TypeError, match="of FastmathFlags, but got one of FastMathFl"):
        llvm.build.fadd(value, value, fastmath_flags=arith.FastMathFlags.contract)
    renumbered = generate(DIALECT.replace('"fast", 0', '"fast", 7')).package
    assert t.HoldOp(value, "x", mode=renumbered.Mode.fast).mode.value.data == 0


def test_a_default_that_is_null_in_cpp_is_no_default(generate):
    dialect = generate(
        'def T_TagOp : T_Op<"tag"> { let arguments = '
        '(ins DefaultValuedAttr<I64ArrayAttr, "noTags()">:$tags); }',
        hooks='hooks.function("noTags")(lambda: None)',
    )
    with pytest.raises(OpError, match="requires attribute 'tags'"):
        dialect.package.TagOp().verify()
