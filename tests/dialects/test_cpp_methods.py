"""With a dialect's C++ at hand, its classes have the methods that the C++ ones have."""

import inspect

import pytest
from xdsl.dialects.builtin import f32, i32, i64
from xdsl.ir import Block
from xdsl.traits import get_effects

from tdgen import opt

TD = """
def Glaze : I32EnumAttr<"Glaze", "", [I32EnumAttrCase<"Matt", 0>, I32EnumAttrCase<"Gloss", 1>]> {
  let cppNamespace = "::t";
}
def Fired : OpInterface<"Fired"> {
  let cppNamespace = "::t";
  let methods = [
    InterfaceMethod<"", "int64_t", "getHeat">,
    InterfaceMethod<"", "void", "collect", (ins "::llvm::SmallVectorImpl<int64_t> &":$into), "", [{
      into.push_back($_op.getHeat());
    }]>,
    InterfaceMethod<"", "int", "getCost">];
  let extraClassDeclaration = "bool isHot() { return getHeat() > 1000; }";
}
def Pot : T_Type<"Pot", "pot"> {
  let parameters = (ins "unsigned":$litres);
  let assemblyFormat = "`<` $litres `>`";
  let extraClassDeclaration = "PotType doubled() const; static unsigned getLimit() { return 9; }";
}
def T_FireOp : T_Op<"fire", [DeclareOpInterfaceMethods<Fired>]> {
  let arguments = (ins Variadic<AnyType>:$pots, I64Attr:$peak);
  let extraClassDeclaration = [{
    SmallVector<Value> getFloats();
    LogicalResult checkPeak(int64_t limit = 1200);
    LogicalResult split(int64_t &hundreds);
    SmallVector<int64_t> extended(SmallVector<int64_t> steps);
    std::optional<unsigned> findInteger();
    Glaze getGlaze() { return getPeak() > 900 ? Glaze::Gloss : Glaze::Matt; }
    Type getUnit(MLIRContext *context) { return IntegerType::get(context, 32); }
    int getWeather();
    int getMood();
    Value rebuild(OpBuilder &builder);
  }];
}
def T_WidenOp : T_Op<"widen", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyInteger:$pot);
  let results = (outs AnyInteger:$out);
}
def T_StirOp : T_Op<"stir", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins AnyType:$pot, Variadic<AnyType>:$more, UnitAttr:$hard, UnitAttr:$odd);
  let results = (outs I32:$out);
}
"""
CPP = """
using namespace mlir;
using namespace t;

PotType PotType::doubled() const { return PotType::get(getContext(), getLitres() * 2); }
int64_t FireOp::getHeat() { return getPeak() + 100; }
SmallVector<Value> FireOp::getFloats() {
  SmallVector<Value> found;
  for (Value pot : getPots())
    if (isa<FloatType>(pot.getType())) found.push_back(pot);
  return found;
}
LogicalResult FireOp::checkPeak(int64_t limit) {
  if (getHeat() > limit) return emitOpError("is too hot");
  return success();
}
LogicalResult FireOp::split(int64_t &hundreds) {
  hundreds = getPeak() / 100;
  return success(hundreds > 0);
}
SmallVector<int64_t> FireOp::extended(SmallVector<int64_t> steps) {
  steps.push_back(getPeak());
  return steps;
}
std::optional<unsigned> FireOp::findInteger() {
  for (auto [index, pot] : llvm::enumerate(getPots()))
    if (pot.getType().isInteger(32)) return index;
  return std::nullopt;
}
LogicalResult WidenOp::inferReturnTypes(MLIRContext *context, std::optional<Location>,
    ValueRange operands, DictionaryAttr, OpaqueProperties, RegionRange, SmallVectorImpl<Type> &types) {
  types.push_back(IntegerType::get(context, operands[0].getType().getIntOrFloatBitWidth() * 2));
  return success();
}
int FireOp::getWeather() { return askTheSky(); }
void StirOp::getEffects(SmallVectorImpl<SideEffects::EffectInstance<MemoryEffects::Effect>> &effects) {
  if (getOdd()) consultTheOracle(effects);
  effects.emplace_back(MemoryEffects::Read::get(), &getPotMutable(), SideEffects::DefaultResource::get());
  for (OpOperand &other : getMoreMutable())
    effects.emplace_back(MemoryEffects::Read::get(), &other);
  if (getHard()) effects.emplace_back(MemoryEffects::Write::get());
}
"""


@pytest.fixture(scope="module")
def made(generate, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cpp")
    (folder / "Ops.cpp").write_text(CPP)
    return generate(TD, 'hooks.method("t.fire::getMood")(lambda op: 3)', cpp=folder)


@pytest.fixture
def values():
    return Block(arg_types=[i32, f32, f32]).args


def test_results_are_python_values(made, values):
    t = made.package
    op = t.FireOp(pots=values, peak=950)
    assert op.get_floats() == tuple(values[1:])
    assert (op.check_peak(), op.check_peak(1000)) == (True, False)
    assert (op.split(0), t.FireOp(pots=[], peak=5).split(0)) == (9, None)
    assert (op.find_integer(), t.FireOp(pots=[], peak=5).find_integer()) == (0, None)
    assert op.get_glaze() is t.Glaze.Gloss
    assert op.get_unit() == i32
    assert t.PotType(2).doubled() == t.PotType(4) and t.PotType.get_limit() == 9


def test_only_a_reference_changes_the_callers_list(made):
    op, steps = made.package.FireOp(pots=[], peak=7), [1]
    assert op.extended(steps) == op.extended((1,)) == (1, 7)
    op.collect(steps)
    assert steps == [1, 107]


def test_an_interface_has_its_own_helpers(made):
    hot, cold = (made.package.FireOp(pots=[], peak=n) for n in (950, 800))
    assert (hot.get_heat(), hot.is_hot(), cold.is_hot()) == (1050, True, False)


def test_methods_are_typed(made):
    t = made.package
    methods = (t.FireOp.check_peak, t.FireOp.find_integer, t.PotType.doubled)
    assert [str(inspect.signature(m)).replace("'", "") for m in methods] == [
        "(self, limit: int = 1200) -> bool",
        "(self) -> int | None",
        "(self) -> PotType | None",
    ]


def test_what_is_not_translated_is_reported_and_takes_a_hook(made):
    gaps = {gap.hook: gap.what for gap in made.report.methods}
    assert sorted(gaps) == [
        '@hooks.effects("t.stir")',
        '@hooks.method("Fired::getCost")',
        '@hooks.method("t.fire::getWeather")',
        '@hooks.method("t.fire::rebuild")',
    ]
    assert gaps['@hooks.method("t.fire::getWeather")'].startswith(
        "`getWeather` needs `askTheSky` ("
    )
    op = made.package.FireOp(pots=[], peak=1)
    assert op.get_mood() == 3
    with pytest.raises(NotImplementedError, match='"t.fire::getWeather"'):
        op.get_weather()


def test_effects_are_translated(made, values):
    def effects(**flags):
        op = made.package.StirOp(values[0], values[1:2], **flags)
        found = get_effects(op)
        return found and {(e.kind.name, e.value) for e in found}

    reads = {("READ", values[0]), ("READ", values[1])}
    assert effects() == reads
    assert effects(hard=True) == {*reads, ("WRITE", None)}
    assert effects(odd=True) is None


def test_an_undecided_effect_keeps_the_op(made):
    flags = ("", "<{hard}>", "<{odd}>")
    module = made.module(
        "\n".join(f'"t.stir"(%i) {flag} : (i32) -> i32' for flag in flags)
    )
    opt.run_passes(module, "cse", made.context)
    kept = [[*op.properties] for op in module.walk() if op.name == "t.stir"]
    assert kept == [["hard"], ["odd"]]


def test_a_constructor_infers_what_the_cpp_infers(made, values):
    assert made.package.WidenOp(values[0]).out.type == i64
