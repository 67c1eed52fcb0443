"""A package and its hooks behave as they did when they were released."""

import re
from pathlib import Path

import pytest
from xdsl.dialects import builtin
from xdsl.ir import Block, Dialect, Region
from xdsl.traits import IsTerminator, Pure

from tdgen import TdgenError, opt
from tdgen.opt.llvm_ir import translate
from tdgen.runtime import OpError, make

SOURCES = Path(__file__).parent / "forge"
VALID = (SOURCES / "valid.mlir").read_text()
FAULTS = [
    ("x 3 softly", "x 13", "'forge.ring' op rings too often"),
    ("softly", '"mute"', "'forge.ring' op must be heard"),
    ("<9 of", "<13 of", "an unlucky bar"),
    ("<9 of", "<100 of", "failed to verify that it is short"),
    ("of f16", "of i16", "failed to verify 'stuff'"),
    ("{z}", "{forge.cold}", "has the unknown attribute 'forge.cold'"),
    ("quench at 9", "at 8 at 9", "`at` clause can appear at most once"),
    ("ticks = 2 : i32", "ticks = 2", "attribute 'ticks' failed to satisfy constraint"),
    ("<{ticks = 2 : i32}>", "", "requires attribute 'ticks'"),
    ("(i32) -> i1", "(i32) -> i8", "requires a bool result type"),
    ("-> tensor<?x3xf32>", "-> tensor<?x4xf32>", "requires the same shape"),
    ("1, 2, 4>", "1, 2, 5>", "failed to verify that fact 20 holds"),
    ("xf32, 3>", "xf32, 2>", "failed to verify that fact 8 holds"),
    ("@night", "@corner", "redefinition of symbol named 'corner'"),
    ("    return", "    forge.done", "expects parent op 'forge.shift'"),
]
FUNCTION = """
llvm.func @f(%x: i32) -> i32 attributes {forge.hot = 5 : i32} {
  "forge.fence"() <{ticks = 2 : i32}> : () -> ()
  %0 = forge.ring %x x 3 : i32
  llvm.return %0 : i32
}
"""


def read(text, package):
    context = opt.make_context([package])
    module = opt.parse(text, context)
    opt.verify(module, context)
    return module, context


def test_both_forms_read_and_print(forge):
    module, context = read(VALID, forge)
    printed = (SOURCES / "printed.mlir").read_text()
    assert opt.to_text(module, context) == printed
    generic = opt.to_text(module, context, generic=True)
    assert opt.to_text(*read(generic, forge)) == printed


@pytest.mark.parametrize(("old", "new", "message"), FAULTS)
def test_faults_are_refused(forge, old, new, message):
    with pytest.raises(TdgenError, match=re.escape(message)):
        read(VALID.replace(old, new), forge)


def test_canonicalizers_and_effects_guide_passes(forge):
    module, context = read(
        """func.func @f(%x: i32, %m: memref<f32>) -> i32 {
          %0 = forge.weld %x, %x : i32
          %1 = forge.weigh %m exactly : memref<f32>
          %2 = forge.ring %0 x 1 : i32
          return %0 : i32
        }""",
        forge,
    )
    opt.run_passes(module, "canonicalize,cse,dce", context)
    left = [op.name for op in module.walk() if op.name.startswith("forge.")]
    assert left == ["forge.ring"]


def test_rows_and_hooks_lower(forge):
    ir = translate(*read(FUNCTION, forge))
    assert "call void @llvm.amdgcn.s.sleep(i32 2)" in ir
    assert re.search(r"fence seq_cst\n *%\w+ = mul i32 %\w+, 3\n.*bitreverse.i32", ir)
    assert '"forge-hot"=' in ir and "!forge.heat" in ir


def test_constructors_and_fields(forge):
    x, index = Block(arg_types=[builtin.i32, builtin.IndexType()]).args
    bar = forge.BarType(length=8, stuff=builtin.f32)
    cast = forge.CastOp(forge.Metal.Tin, bar, quench=True)
    assert cast.heat == builtin.IntegerAttr(7, builtin.i32) and cast.recipe is None
    cast.heat = 9
    assert cast.properties["heat"].value.data == 9
    weld = forge.WeldOp(cast, right=cast.bar)
    assert weld.joint.type == bar and weld.field("left") is cast.bar
    assert weld.has_trait(Pure) and forge.DoneOp.has_trait(IsTerminator)
    pack = forge.PackOp(items=[x, index], rows=[[x], []], spare_types=[x.type])
    assert (pack.lid, pack.items, pack.rows) == (None, (x, index), ((x,), ()))
    cut = forge.CutOp(x, fixed=[4])
    assert cut.piece.type == x.type
    shift = forge.ShiftOp(body=Region(Block([forge.DoneOp()])))
    for op in (cast, weld, pack, cut, shift):
        op.verify()
    assert str(cast) == "%0 = forge.cast tin at 9 quench : <8 of f32>"
    assert forge.BitsOp(to_type=builtin.i1, from_=[x]).from_ == (x,)
    target = Block()
    assert forge.HopOp(target, [target]).others == (target,)
    with pytest.raises(ValueError, match="times"):
        forge.RingOp(x, 1 << 40)
    with pytest.raises(OpError, match="'forge.ring' op operand #0 must be 32-bit"):
        forge.RingOp(index, 1).verify()


def test_types_attributes_enums_and_tables(forge):
    bar = forge.BarType(8, builtin.f32)
    assert (str(bar), bar.length) == ("!forge.bar<8 of f32>", 8)
    assert bar.values == {"length": 8, "stuff": builtin.f32, "hot": False}
    assert make("!forge.bar", 8, builtin.f32, False) == bar
    assert forge.StampAttr(1999, [1, 2]).marks == (1, 2)
    assert forge.Metal.from_spelling("tin") == 1 and str(forge.Metal.Tin) == "tin"
    assert forge.Tools.Tongs | forge.Tools.Hammer == 3 and forge.Tools.None_ == 0
    assert isinstance(forge.DIALECT, Dialect) and forge.DIALECT.name == "forge"
    row = forge.INTRINSICS["forge.fence"]
    assert (row.name, dict(row.immediates)) == ("llvm.amdgcn.s.sleep", {0: "ticks"})
    assert not row.overloaded_results and not row.overloaded_operands
    assert [f.name for f in forge.BIT_LAYOUTS["hallmark"].fields] == ["town", "maker"]
