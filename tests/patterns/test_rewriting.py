"""Generated rules, run. after.mlir is what a C++ build of the same rules gives."""

from pathlib import Path

import pytest

import tdgen
from tdgen import opt

HERE = Path(__file__).parent
DEFS = HERE.parents[1] / "defs"
NEGATED = '%n = "mill.neg"(%i) : (i32) -> i32\n%out = "mill.r1"(%n) : (i32) -> i32'
LUCKY = """
def Lucky : Constraint<CPred<"isLucky($0)">>;
def Drop : Pat<(Mill_R1Op (Mill_NegOp $x)), (replaceWithValue $x), [(Lucky $x)]>;
"""


@pytest.fixture(scope="module")
def context(mill):
    return opt.make_context(load=[mill], generated=True)


@pytest.fixture(scope="module")
def rewritten(context):
    module = opt.parse((HERE / "before.mlir").read_text(), context)
    opt.run_passes(module, "apply-patterns{set=mill_rules}", context)
    return module


def test_every_feature_gives_what_mlir_gives(context, rewritten):
    expected = opt.parse((HERE / "after.mlir").read_text(), context)
    assert opt.to_text(rewritten, context) == opt.to_text(expected, context)


def test_new_ops_are_located_as_the_rule_says(rewritten):
    (function,) = (op for op in rewritten.ops if op.sym_name.data == "located")
    places = [str(op.location) for op in function.walk()][1:4]
    assert places == ['loc("why")', 'loc("neg")', 'loc(fused["r16", "neg"])']


def test_a_rule_with_a_gap_does_not_fire(rules):
    made = rules(LUCKY)
    assert [(gap.kind, gap.owner, gap.hook) for gap in made.report.gaps] == [
        ("pattern", "Drop", '@hooks.function("isLucky")')
    ]
    assert made.ops_after(NEGATED) == ["mill.neg", "mill.r1"]


def test_strict_fails_on_a_gap(rules):
    with pytest.raises(tdgen.TdgenError, match="no gap in a rewrite rule; found 1"):
        rules(LUCKY, strict=True)


@pytest.mark.parametrize(
    ("answer", "left"), [(True, []), (False, ["mill.neg", "mill.r1"])]
)
def test_a_hook_closes_the_gap(rules, answer, left):
    hooks = f"hooks.function('isLucky')(lambda value: {answer})"
    assert rules(LUCKY, hooks, strict=True).ops_after(NEGATED) == left


def test_a_hook_may_make_ops_and_match_them(rules):
    text = """
    def Source : NativeCodeCall<"sourceOf($_self, &$0)">;
    def Constant : NativeCodeCall<"makeConstant($_builder, $0)">;
    def R : Pat<(Mill_R1Op (Source $x)), (Mill_AddOp $x, (Constant $x))>;
    """
    hooks = """
    from tdgen import opt

    hooks.function("sourceOf")(lambda op: op.operands[0])

    @hooks.function("makeConstant")
    def make(value):
        text = "%c = arith.constant 1 : i32"
        op = opt.parse(text, opt.make_context(generated=True)).ops.first
        op.detach()
        return op.results[0]
    """
    made = rules(text, hooks, strict=True)
    assert made.ops_after(NEGATED) == ["arith.constant", "mill.add"]


def test_a_rule_may_span_packages(rules):
    text = """
    include "ArithOps.td"
    def In : Pat<(Mill_R1Op (Arith_AddIOp $x, (ConstantLikeMatcher I32Attr:$n), $_)),
                 (Mill_ScaleOp $x, $n)>;
    def Out : Pat<(Mill_ScaleOp $x, $_), (Arith_XOrIOp $x, $x)>;
    """
    body = """%c = arith.constant 3 : i32
    %n = arith.addi %i, %c : i32
    %out = "mill.r1"(%n) : (i32) -> i32"""
    made = rules(text.split("def Out")[0], include_dirs=[DEFS], strict=True)
    assert made.ops_after(body) == ["mill.scale"]
    made = rules(
        text.replace("XOrIOp", "CeilDivSIOp"), include_dirs=[DEFS], strict=True
    )
    assert "mill.scale" not in made.ops_after(body)


def test_rules_that_never_settle_are_named(rules):
    made = rules("""
    def There : Pat<(Mill_R1Op $x), (Mill_R2Op $x)>;
    def Back : Pat<(Mill_R2Op $x), (Mill_R1Op $x)>;
    """)
    with pytest.raises(
        tdgen.TdgenError, match="never settle: .*(There.*Back|Back.*There)"
    ):
        made.ops_after(NEGATED)


def test_a_dialect_names_its_canonicalization_patterns(
    write_rules, tmp_path, monkeypatch
):
    source = write_rules(
        "def R : Pat<(Mill_NegOp (Mill_NegOp $x)), (replaceWithValue $x)>;"
    )
    (tmp_path / "mill_set.py").write_text(
        "from tdgen.hooks import Hooks\nhooks = Hooks()\n"
        "hooks.patterns('mill')(lambda: 'rules')\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    out = tmp_path / "out"
    options = {"emit": "python,patterns", "include_dirs": HERE, "hooks": "mill_set"}
    tdgen.generate([HERE / "Mill.td", source], out, **options)
    context = opt.make_context(load=[out], generated=True)
    body = NEGATED.replace("r1", "neg")
    module = opt.parse(
        f"func.func @f(%i: i32) -> i32 {{ {body} return %out : i32 }}", context
    )
    opt.run_passes(module, "canonicalize", context)
    assert [op.name for op in module.walk()][2:] == ["func.return"]
