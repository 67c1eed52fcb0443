"""A rule's C++ helpers are read from the project."""

import pytest

RULES = """
def IsRound : Constraint<CPred<"isRound($0)">>;
def Halved : NativeCodeCall<"halved($_builder, $0)">;
def Halve : Pat<(Mill_ScaleOp $in, $by), (Mill_R1Op (Mill_ScaleOp $in, (Halved $by))),
                [(IsRound $by)]>;
def Source : NativeCodeCall<"sourceOf($0)">;
def Skip : Pat<(Mill_R2Op $in), (Source $in)>;
def Widen : Pat<(Mill_R5Op $in), (Mill_R6Op (Mill_CastOp $in))>;
def IsLucky : Constraint<CPred<"isLucky($0.getType())">>;
def Gamble : Pat<(Mill_R3Op $in), (Mill_R4Op $in), [(IsLucky $in)]>;
"""
CPP = """
using namespace mlir;
namespace mill {
static bool isRound(IntegerAttr by) { return by.getInt() % 10 == 0; }
static IntegerAttr halved(OpBuilder &builder, IntegerAttr by) {
  return builder.getI32IntegerAttr(by.getInt() / 2);
}
static Value sourceOf(Value value) {
  while (auto cast = value.getDefiningOp<CastOp>()) value = cast.getIn();
  return value;
}
LogicalResult CastOp::inferReturnTypes(MLIRContext *context, std::optional<Location>,
    ValueRange operands, DictionaryAttr, OpaqueProperties, RegionRange, SmallVectorImpl<Type> &types) {
  if (!operands[0].getType().isInteger(32)) return failure();
  types.push_back(IntegerType::get(context, 64));
  return success();
}
static bool isLucky(Type type) { return type.isInteger(32) || throwDice(); }
}
"""


@pytest.fixture
def made(rules, tmp_path):
    def generate(hooks=""):
        (tmp_path / "Rules.cpp").write_text(CPP)
        return rules(RULES, hooks, cpp=tmp_path / "Rules.cpp")

    return generate


def test_helpers_test_and_build(made):
    rules = made()
    scale = '%out = "mill.scale"(%i) <{{by = {} : i32}}> : (i32) -> i32'.format
    assert rules.ops_after(scale(7)) == ["mill.scale"]
    assert rules.ops_after(scale(20)) == ["mill.scale", "mill.r1", "mill.r1"]
    body = '%c = "mill.cast"(%i) : (i32) -> i32\n%out = "mill.r2"(%c) : (i32) -> i32'
    assert rules.ops_after(body) == []


def test_a_rule_fires_only_if_all_that_it_reaches_is_bound(made):
    body = '%out = "mill.r3"(%i) : (i32) -> i32'
    rules = made()
    [gap] = rules.report.gaps
    assert (gap.owner, gap.what) == ("Gamble", "it needs the C++ `throwDice`")
    assert rules.ops_after(body) == ["mill.r3"]
    rules = made('hooks.function("throwDice")(lambda: False)')
    assert rules.ops_after(body) == ["mill.r4"]


def test_a_new_op_infers_its_types_as_its_cpp_does(made):
    text = """func.func @f(%i: i32, %f: f32) {
      %a = "mill.r5"(%i) : (i32) -> i1
      %b = "mill.r5"(%f) : (f32) -> i1
      return
    }"""
    ops = [*made().rewritten(text).walk()][2:-1]
    assert [(op.name, str(op.results[0].type)) for op in ops] == [
        ("mill.cast", "i64"),
        ("mill.r6", "i1"),
        ("mill.r5", "i1"),
    ]
