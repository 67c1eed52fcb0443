"""A program on the whole API that the first release documents. Adapt it only by
the upgrade steps of CHANGELOG.md.
"""

import io
import json
from importlib import import_module

import pytest
from tdgen.dialects import amdgpu, gpu, llvm, rocdl
from xdsl.builder import ImplicitBuilder
from xdsl.context import Context
from xdsl.dialects import arith, builtin, func, memref, scf
from xdsl.ir import Block

import tdgen
from tdgen import opt
from tdgen.conversions.passes import ConvertAMDGPUToROCDL
from tdgen.diagnostics import TdgenError
from tdgen.opt import isa, llvm_ir
from tdgen.runtime import make
from tdgen.runtime.distinct import DistinctAttr
from tdgen.tablegen import Dag, Record, Records, dump_json, load

POT = """
include "mlir/IR/OpBase.td"
def Pot : Dialect { let name = "pot"; let summary = "Pots"; }
def Clay : I32EnumAttr<"Clay", "", [I32EnumAttrCase<"Red", 4, "red">]>;
def Jug : TypeDef<Pot, "Jug"> { let mnemonic = "jug"; }
#ifdef FIRE
def Pot_FireOp : Op<Pot, "fire"> {
  let summary = "Fire it";
  let arguments = (ins I32:$maxHeat);
  let hasVerifier = 1;
}
#endif
"""
NOTES = """\
{{ dialect.name }} {{ dialect.summary | quote }} {{ dialect.description }}
{% for op in dialect.ops %}
{{ op.name }} {{ op.class_name }} {{ op.summary }} {{ op.description }}
{% for f in op.fields %}{{ f.name }} {{ f.python_name }} {% endfor %}
{% for g in op.gaps %}{{ g.kind }} {{ g.what }} {{ g.hook }} {% endfor %}
{% endfor %}
{% for d in dialect.definitions %}{{ d.name }} {{ d.class_name }} {% endfor %}
{% for e in dialect.enums %}{{ e.class_name }} {{ e.is_public }}
{% for c in e.cases %}{{ c.python_name }} {{ c.spelling }} {{ c.value }}{% endfor %}
{% endfor %}
"""
HOSTED = """\
module {
  func.func @f(%arg0: memref<4xi32>, %arg1: index) {
    scf.for %arg2 = %arg1 to %arg1 step %arg1 {
      %0 = rocdl.workitem.id.x : i32
      %1 = arith.addi %0, %0 : i32
      %2 = arith.addi %0, %0 : i32
      memref.store %2, %arg0[%arg2] : memref<4xi32>
    }
    amdgpu.lds_barrier
    return
  }
}
"""
KERNEL = """
llvm.func @k(%p: !llvm.ptr<1>) attributes {rocdl.kernel} {
  %0 = rocdl.workitem.id.x : i32
  llvm.store %0, %p : i32, !llvm.ptr<1>
  llvm.return
}
"""


@pytest.fixture
def pot(tmp_path):
    (tmp_path / "Pot.td").write_text('include "mlir/IR/EnumAttr.td"' + POT)
    return tmp_path / "Pot.td"


def test_generating(pot, tmp_path, monkeypatch):
    (tmp_path / "tpl/parts").mkdir(parents=True)
    (tmp_path / "tpl/notes.txt.jinja").write_text(NOTES)
    for part, value in {
        "op": "op.summary",
        "definition": "definition.name",
        "enum": "enum.class_name",
    }.items():
        stock = f'{{% include "stock/parts/{part}.jinja" %}}\n'
        added = f"    __blurb__ = {{{{ {value} | quote }}}}\n"
        (tmp_path / f"tpl/parts/{part}.jinja").write_text(stock + added)
    output = tmp_path / "released_pots"
    result = tdgen.generate(
        pot,
        output,
        include_dirs=[tmp_path],
        defines=["FIRE"],
        dialect="pot",
        hooks=[],
        templates=tmp_path / "tpl",
        depfile=tmp_path / "pot.d",
        strict=False,
        check_intrinsics=False,
        check=False,
        cache=False,
    )
    assert isinstance(result, tdgen.Result) and not result.up_to_date
    assert str(output / "pot/__init__.py") in result.changed
    assert (result.removed, result.warnings, result.diff) == ((), (), "")
    (dialect,) = result.dialects
    assert (dialect.name, dialect.folder) == ("pot", "pot")
    assert (dialect.ops, dialect.complete_ops) == (1, 0)
    assert dialect.gap_counts()["verification"] == 1
    (gap,) = dialect.gaps
    assert (gap.kind, gap.owner) == ("verification", "pot.fire")
    assert (gap.hook, gap.place) == ('@hooks.verifier("pot.fire")', f"{pot}:7:5")
    notes = " ".join((output / "pot/notes.txt").read_text().split())
    assert notes.endswith(
        f'pot "Pots" pot.fire FireOp Fire it maxHeat max_heat verification {gap.what} '
        f"{gap.hook} !pot.jug JugType Clay True Red red 4"
    )
    monkeypatch.syspath_prepend(tmp_path)
    package = import_module("released_pots.pot")
    blurbs = [c.__blurb__ for c in (package.FireOp, package.JugType, package.Clay)]
    assert blurbs == ["Fire it", "!pot.jug", "Clay"]
    with pytest.raises(tdgen.TdgenError, match="its verifier is written in C"):
        tdgen.generate(pot, None, defines="FIRE", strict=True)


def test_records(pot):
    tried = []
    records = load(pot, [], ["FIRE"], cache=None, observe=tried.append)
    assert isinstance(records, Records) and records.main is records.sources[0]
    assert set(records.absent) < set(tried) and not records.messages
    (op,) = records.derived_from("Op")
    assert isinstance(op, Record) and op is records["Pot_FireOp"]
    assert op.is_a("Op") and "Op" in op.classes and not op.anonymous
    assert "summary" in op.fields and op.get("nothing", 3) == 3
    arguments = op["arguments"]
    assert isinstance(arguments, Dag) and arguments.operator.name == "ins"
    assert (arguments.args, arguments.names) == ((records["I32"],), ("maxHeat",))
    assert (op.span.line, op.spans[0].column, op.span_of("summary").line) == (7, 5, 8)
    dump_json(records, text := io.StringIO())
    assert json.loads(text.getvalue())["Pot"]["name"] == "pot"
    with pytest.raises(TdgenError, match="EnumAttr.td"):
        load(pot, fallback_dirs=[])


def test_core_ops_are_xdsls():
    context = opt.make_context(load=(), allow_unregistered=False, generated=False)
    assert isinstance(context, Context)
    for module in (
        opt.parse(HOSTED, context, name="f.mlir"),
        opt.parse(HOSTED, context),
    ):
        opt.verify(module)
        assert isinstance(module, builtin.ModuleOp) and opt.to_text(module) == HOSTED
        kinds = {type(op) for op in module.walk()}
        assert kinds >= {func.FuncOp, scf.ForOp, arith.AddiOp, memref.StoreOp}
        assert kinds >= {rocdl.ThreadIdXOp, amdgpu.LDSBarrierOp}
    opt.run_passes(module, "cse", context)
    assert sum(isinstance(op, arith.AddiOp) for op in module.walk()) == 1
    ConvertAMDGPUToROCDL("gfx1250").apply(context, module)
    opt.verify(module, context)
    assert '"rocdl.s.barrier.signal"' in opt.to_text(module, context, generic=True)
    assert isinstance(module.body.block.first_op, func.FuncOp)
    with pytest.raises(TdgenError, match="f.mlir:1:1: error: "):
        opt.parse("rocdl.nothing", context, name="f.mlir")


def test_building_and_compiling():
    block = Block(arg_types=[make("!llvm.ptr", 1), make("!llvm.ptr", 3)])
    with ImplicitBuilder(block):
        op = rocdl.GlobalLoadAsyncToLDSB128Op(*block.args, offset=16, aux=0)
        llvm.ReturnOp()
    op.verify()
    assert op.global_ptr is op.field("globalPtr") and block.first_op is op
    assert rocdl.INTRINSICS[op.name].name == "llvm.amdgcn.global.load.async.to.lds.b128"
    assert gpu.DIALECT.name == "gpu" and amdgpu.BIT_LAYOUTS
    assert DistinctAttr() != DistinctAttr(referenced=None)
    module = opt.parse(KERNEL)
    ir = llvm_ir.translate(module, context=None)
    assert "define amdgpu_kernel void @k" in ir
    assert llvm_ir.Lowering.call and llvm_ir.Value
    assert b"global_store_b32" in isa.compile_module(module, "gfx1250", "asm", None)
    assert isa.compile_ir(ir, mcpu="gfx942", kind="obj").startswith(b"\x7fELF")
