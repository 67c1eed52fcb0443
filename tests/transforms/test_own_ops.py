"""What the passes take for granted of a user's ops, and what they do not."""

import pytest

import tdgen
from tdgen import opt

TD = """
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Dialect/Vector/Interfaces/MaskableOpInterface.td"
def Loom : Dialect { let name = "loom"; let cppNamespace = "::loom"; }
class Loom_Op<string name, list<Trait> traits = []> : Op<Loom, name, [Pure] # traits> {
  let arguments = (ins AnyType:$in);
  let results = (outs AnyType:$out);
}
def Loom_Vote : Loom_Op<"vote", [NativeOpTrait<"Convergent">]>;
def Loom_Sum : Loom_Op<"sum", [MaskableOpInterface]>;
def Loom_Keep : Loom_Op<"keep">;
def Loom_Doubled : Loom_Op<"doubled", [ConstantLike]> {
  let arguments = (ins I32Attr:$value);
  let hasFolder = 1;
}
def : Pat<(Loom_Keep (Loom_Vote $x)), (Loom_Vote $x)>;
def : Pat<(Loom_Sum $x), (replaceWithValue $x)>;
"""
VOTE = '"loom.vote"(%x) : (i32) -> i32'
SUM = '"loom.sum"(%x) : (i32) -> i32'
STORE = "memref.store %r, %m[] : memref<i32>"
RULES = "apply-patterns{set=loom_rules}"


@pytest.fixture(scope="module")
def after(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loom")
    (folder / "LoomRules.td").write_text(TD)
    tdgen.generate(folder / "LoomRules.td", folder / "looms", emit="python,patterns")
    context = opt.make_context(load=[folder / "looms"])

    def run(pipeline, body):
        arguments = "%x: i32, %c: i1, %m: memref<i32>, %k: vector<4xi1>"
        module = opt.parse(f"func.func @f({arguments}) {{ {body} return }}", context)
        opt.run_passes(module, pipeline, context)
        return [op.name for op in module.walk()]

    return run


def test_a_constant_whose_fold_is_a_gap_has_no_known_value(after):
    body = f"""%d = "loom.doubled"() <{{value = 1 : i32}}> : () -> i32
      %r = arith.muli %x, %d : i32 {STORE}"""
    assert "arith.muli" in after("canonicalize", body)


@pytest.mark.parametrize("place, apart", [("{}", False), ("scf.if %c {{ {} }}", True)])
def test_a_convergent_op_is_merged_or_matched_only_in_its_block(after, place, apart):
    first = f"%v = {VOTE} {STORE.replace('%r', '%v')} "
    again = first + place.format(f"%r = {VOTE} {STORE}")
    assert after("cse", again).count("loom.vote") == 1 + apart
    kept = first + place.format(f'%r = "loom.keep"(%v) : (i32) -> i32 {STORE}')
    assert ("loom.keep" in after(RULES, kept)) == apart


def test_no_rule_sees_a_masked_op(after):
    masked = f"vector.mask %k {{ {SUM} }} : vector<4xi1> -> i32"
    assert "loom.sum" not in after(RULES, f"%r = {SUM} {STORE}")
    assert "loom.sum" in after(RULES, f"%r = {masked} {STORE}")
