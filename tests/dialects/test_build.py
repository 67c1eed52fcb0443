"""The `build` module of a package, and the plain values that ops take."""

import inspect
import sys
import traceback

import numpy as np
import pytest
from xdsl.builder import ImplicitBuilder
from xdsl.dialects import builtin
from xdsl.dialects.builtin import f32, i1, i32
from xdsl.ir import Block
from xdsl.ir.affine import AffineMap

DIALECT = """
def Lift : I32EnumAttr<"Lift", "lift", [I32EnumAttrCase<"Up", 0, "up">,
                                        I32EnumAttrCase<"Down", 1, "down">]> {
  let genSpecializedAttr = 0;
  let cppNamespace = "::t";
}
def LiftAttr : EnumAttr<T_Dialect, Lift, "lift">;
def T_AddOp : T_Op<"add", [SameOperandsAndResultType]> {
  let summary = "Sum of two";
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$sum);
}
def T_SplitOp : T_Op<"split.in.two"> {
  let arguments = (ins I32:$ops, OptionalAttr<StrAttr>:$loc, OptionalAttr<TypeAttr>:$type);
  let results = (outs I32:$low, I1:$high);
}
def T_ManyOp : T_Op<"many"> { let results = (outs Variadic<AnyType>:$all); }
def T_ReturnOp : T_Op<"return", [Terminator]>;
def T_RepeatOp : T_Op<"repeat"> {
  let arguments = (ins I32Attr:$times);
  let regions = (region AnyRegion:$body);
}
def T_PlainOp : T_Op<"plain"> {
  let arguments = (ins
    OptionalAttr<I32Attr>:$count, OptionalAttr<F32Attr>:$ratio,
    OptionalAttr<AnyI16Attr>:$small, OptionalAttr<LiftAttr>:$lift,
    OptionalAttr<TypedArrayAttrBase<LiftAttr, "lifts">>:$lifts,
    OptionalAttr<ArrayAttr>:$list, OptionalAttr<I64ArrayAttr>:$numbers,
    OptionalAttr<DenseI32ArrayAttr>:$dense, OptionalAttr<SymbolRefAttr>:$symbol,
    OptionalAttr<FlatSymbolRefArrayAttr>:$symbols, OptionalAttr<DictionaryAttr>:$entries,
    OptionalAttr<DictArrayAttr>:$tables, OptionalAttr<AffineMapArrayAttr>:$maps,
    OptionalAttr<I32ElementsAttr>:$words, OptionalAttr<IndexElementsAttr>:$indices,
    OptionalAttr<F64ElementsAttr>:$reals, OptionalAttr<TypeArrayAttr>:$types,
    OptionalAttr<IndexListArrayAttr>:$groups);
}
"""
HOOKS = """
from tdgen.runtime.scopes import Scope

@hooks.builder("t.repeat")
def twice(cls, times: int = 2):
    "Again and again."
    op = cls(times)
    return Scope(op, op.body, [op.times.type], "t.return")

hooks.builder("t.return")(lambda cls: cls())
"""
PLACE = builtin.FileLineColLoc(
    builtin.StringAttr("a.py"), builtin.IntAttr(3), builtin.IntAttr(1)
)


@pytest.fixture(scope="module")
def t(generate):
    return generate(DIALECT, HOOKS).package


@pytest.fixture
def x():
    return Block(arg_types=[i32]).args[0]


def test_the_module_loads_on_first_use(generate):
    package = generate('def T_GoOp : T_Op<"go">;').package
    assert f"{package.__name__}.build" not in sys.modules
    assert package.build.go().name == "t.go"
    with pytest.raises(AttributeError, match="has no attribute 'built'"):
        _ = package.built


def test_a_function_gives_the_value_a_tuple_or_the_op(t, x):
    block = Block()
    with ImplicitBuilder(block):
        total = t.build.add(x, x, loc=PLACE)
        low, high = t.build.split_in_two(total, loc="here", loc_=PLACE)
        assert t.build.many([f32]).type == f32
        assert len(t.build.many([f32, f32])) == 2
        end = t.build.return_()
    assert [op.name[2:] for op in block.ops] == [
        "add",
        "split.in.two",
        "many",
        "many",
        "return",
    ]
    assert (total.type, low.type, high.type, end) == (i32, i32, i1, block.last_op)
    assert total.op.location == low.op.location == PLACE
    assert low.op.loc.data == "here"
    assert t.build.add.__doc__ == "Sum of two"


def test_a_result_type_may_be_given_where_it_follows(t, x):
    assert t.build.add(x, x, sum_type=f32).type == f32
    assert t.SplitOp(x, high_type=i32).result_types == (i32, i32)


def test_a_builder_hook_gets_the_class(t):
    with t.build.repeat() as (counter,):
        total = t.build.add(counter, counter)
    assert [op.name for op in total.op.parent.ops] == ["t.add", "t.return"]
    assert total.op.parent_op().times.value.data == 2
    assert str(inspect.signature(t.build.repeat)) == "(times: int = 2)"
    assert t.build.repeat.__doc__ == "Again and again."


class Three:
    def __index__(self):
        return 3


@pytest.mark.parametrize(
    ("name", "value", "text"),
    [
        ("count", Three(), "3 : i32"),
        ("count", np.int64(3), "3 : i32"),
        ("ratio", np.float32(0.5), "5.000000e-01 : f32"),
        ("small", 3, "3 : i16"),
        ("lift", "down", "#t<lift down>"),
        ("lifts", ["up", 1], "[#t<lift up>, #t<lift down>]"),
        ("list", [1, "a", [True], f32], '[1 : i64, "a", [true], f32]'),
        ("numbers", range(2), "[0 : i64, 1 : i64]"),
        ("dense", np.arange(2), "array<i32: 0, 1>"),
        ("dense", (Three(),), "array<i32: 3>"),
        ("symbol", "f", "@f"),
        ("symbol", ["m", "f"], "@m::@f"),
        ("symbols", ["f", "g"], "[@f, @g]"),
        ("entries", {"b": 1, "a": "x"}, '{a = "x", b = 1 : i64}'),
        ("tables", [{}, {"a": True}], "[{}, {a = true}]"),
        ("maps", [AffineMap.identity(1)], "[affine_map<(d0) -> (d0)>]"),
        ("words", [1, 2], "dense<[1, 2]> : tensor<2xi32>"),
        ("indices", [1, 2], "dense<[1, 2]> : tensor<2xindex>"),
        (
            "reals",
            [[1], [2]],
            "dense<[[1.000000e+00], [2.000000e+00]]> : tensor<2x1xf64>",
        ),
        ("types", [f32], "[f32]"),
        ("groups", [[0], [1]], "[[0 : i64], [1 : i64]]"),
    ],
)
def test_plain_values(t, name, value, text):
    op = t.PlainOp(**{name: value})
    op.verify()
    assert str(op.field(name)) == text


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("count", 1.5),
        ("count", 2**40),
        ("lift", "sideways"),
        ("lifts", ["sideways"]),
        ("list", [object()]),
        ("list", 3),
        ("dense", ["a"]),
        ("dense", [2**40]),
        ("symbol", 3),
        ("entries", [1]),
        ("words", [[1], [2, 3]]),
    ],
)
def test_a_wrong_plain_value_is_refused_by_name(t, name, value):
    with pytest.raises(ValueError, match=f"'t.plain' op cannot take .* for '{name}': "):
        t.PlainOp(**{name: value})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t, x: t.build.add(1, x), "an SSA value for 'lhs', not 1"),
        (lambda t, x: t.build.add(x, i32), "an SSA value for 'rhs', not 'i32'"),
        (lambda t, x: t.build.add(x, x, sum_type="i32"), "a type for 'sum_type'"),
        (lambda t, x: t.build.add(x, x, loc=i32), "a location for 'loc', not 'i32'"),
        (lambda t, x: t.build.many(i32), "a sequence of types for 'all_types'"),
    ],
)
def test_a_wrong_argument_raises_at_once_and_uses_nothing(t, x, call, message):
    with pytest.raises(TypeError, match=message) as caught:
        call(t, x)
    assert "<lambda>" in [frame.name for frame in traceback.extract_tb(caught.tb)]
    assert not x.uses
