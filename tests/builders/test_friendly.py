"""The friendly builders of the bundled dialects."""

import subprocess

import pytest
from tdgen.dialects import affine, arith, func, gpu, llvm, rocdl, scf
from xdsl.builder import ImplicitBuilder
from xdsl.dialects import builtin
from xdsl.dialects.builtin import f16, f32, i32, i64
from xdsl.ir import Block

from tdgen import opt
from tdgen.runtime import make

INDEX = builtin.IndexType()
ROW = builtin.MemRefType(f32, [8])


def loops():
    outside = func.build.func("outside", [f32], [f32], visibility="private")
    with func.build.func("sum", [ROW, INDEX], [f32]) as (row, count):
        zero, one = arith.build.constant(0, INDEX), arith.build.constant(1, INDEX)
        loop = scf.build.for_(zero, count, one, [arith.build.constant(0, f32)])
        with loop as (i, total):
            with scf.build.if_(arith.build.cmpi("ult", i, one)) as first:
                func.build.call(outside, [total])
            with first.otherwise:
                func.build.call("outside", [total], [f32])
            scf.build.yield_([arith.build.addf(total, total)])
        with affine.build.for_(0, count, 2) as (j,), affine.build.for_(j, 8) as (k,):
            affine.build.store(affine.build.load(row, [j]), row, [k])
        with scf.build.while_([zero]) as search:
            scf.build.condition(arith.build.constant(False), search.arguments)
        with search.after as (n,):
            scf.build.yield_([n])
        with scf.build.parallel([zero], [count], [one]):
            arith.build.constant([1, 2], builtin.VectorType(i32, [2]))
        func.build.return_(loop.results)


LOOPS = """\
module {
  func.func private @outside(f32) -> f32
  func.func @sum(%arg0: memref<8xf32>, %arg1: index) -> f32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant 0.000000e+00 : f32
    %0 = scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %cst) -> (f32) {
      %2 = arith.cmpi ult, %arg2, %c1 : index
      scf.if %2 {
        %4 = func.call @outside(%arg3) : (f32) -> f32
      } else {
        %4 = func.call @outside(%arg3) : (f32) -> f32
      }
      %3 = arith.addf %arg3, %arg3 : f32
      scf.yield %3 : f32
    }
    affine.for %arg2 = 0 to %arg1 step 2 {
      affine.for %arg3 = affine_map<(d0) -> (d0)>(%arg2) to 8 {
        %2 = affine.load %arg0[%arg2] : memref<8xf32>
        affine.store %2, %arg0[%arg3] : memref<8xf32>
      }
    }
    %1 = scf.while (%arg2 = %c0) : (index) -> index {
      %false = arith.constant false
      scf.condition(%false) %arg2 : index
    } do {
    ^bb0(%arg2: index):
      scf.yield %arg2 : index
    }
    scf.parallel (%arg2) = (%c0) to (%arg1) step (%c1) {
      %cst_0 = arith.constant dense<[1, 2]> : vector<2xi32>
      scf.reduce\x20
    }
    return %0 : f32
  }
}
"""


def kernels():
    halves, sums = builtin.VectorType(f16, [4]), builtin.VectorType(f32, [16])
    shared = builtin.MemRefType(f32, [8], memory_space=make("#gpu.address_space", 2))
    with gpu.build.module("kernels"):
        with gpu.build.func("tile", [halves], kernel=True, workgroup=[shared]) as (
            a,
            _,
        ):
            zeros = arith.build.constant(0, sums)
            rocdl.build.mfma_f32_32x32x8f16(a, a, zeros, blgp=1)
        pointer = make("!llvm.ptr", 1)
        with llvm.build.func("field", [pointer, i64], pointer) as (base, i):
            pair = make("!llvm.struct", [i32, f32])
            llvm.build.mlir_constant(7, i32)
            llvm.build.return_(llvm.build.getelementptr(base, [i, 1], pair))


KERNELS = """\
module {
  gpu.module @kernels {
    gpu.func @tile(%arg0: vector<4xf16>) workgroup(%arg1 : memref<8xf32, #gpu.address_space<workgroup>>) kernel {
      %cst = arith.constant dense<0.000000e+00> : vector<16xf32>
      %0 = llvm.mlir.constant(0 : i32) : i32
      %1 = llvm.mlir.constant(1 : i32) : i32
      %2 = rocdl.mfma.f32.32x32x8f16 %arg0, %arg0, %cst, %0, %0, %1 : (vector<4xf16>, vector<4xf16>, vector<16xf32>, i32, i32, i32) -> vector<16xf32>
      gpu.return
    }
    llvm.func @field(%arg0: !llvm.ptr<1>, %arg1: i64) -> !llvm.ptr<1> {
      %0 = llvm.mlir.constant(7 : i32) : i32
      %1 = llvm.getelementptr %arg0[%arg1, 1] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, !llvm.struct<(i32, f32)>
      llvm.return %1 : !llvm.ptr<1>
    }
  }
}
"""


def built(program):
    module = builtin.ModuleOp([])
    with ImplicitBuilder(module.body):
        program()
    context = opt.make_context(generated=True)
    opt.verify(module, context)
    return opt.to_text(module, context)


@pytest.mark.parametrize(("program", "text"), [(loops, LOOPS), (kernels, KERNELS)])
def test_programs_are_built_with_with(program, text):
    assert built(program) == text


def test_mlir_agrees(llvm_root):
    for text in (LOOPS, KERNELS):
        command = [llvm_root / "bin/mlir-opt", "--mlir-print-local-scope"]
        done = subprocess.run(command, input=text, capture_output=True, text=True)
        assert (done.stderr, done.stdout.strip()) == ("", text.strip())


def test_a_failing_body_leaves_no_builder_behind():
    with pytest.raises(ZeroDivisionError), func.build.func("f") as function:
        _ = 1 / 0
    assert arith.build.constant(1).op.parent is None
    assert function.block.first_op is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: scf.build.for_(0, x, x), "an SSA value for 'lower_bound', not 0"),
        (lambda x: scf.build.for_(x, 8, x), "an SSA value for 'upper_bound', not 8"),
        (lambda x: func.build.func("f", i32), "a sequence of types for 'inputs'"),
        (lambda x: arith.build.constant(0.5, i32), "cannot take 0.5 for 'value'"),
        (
            lambda x: arith.build.constant(256, builtin.i8),
            "cannot take 256 for 'value'",
        ),
        (
            lambda x: arith.build.constant([1, 2, 3], builtin.VectorType(i32, [2])),
            r"a list of shape \[3\] is no 'vector<2xi32>'",
        ),
        (
            lambda x: llvm.build.getelementptr(x, [-(2**31)], i32),
            "integers of 32 bits for 'indices'",
        ),
        (
            lambda x: rocdl.build.mfma_f32_4x4x1f32(x, x, x),
            "unless under an ImplicitBuilder, for 'cbsz', not 0",
        ),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(TypeError, match=message):
        call(Block(arg_types=[INDEX]).args[0])


def test_the_manuals_example_runs(request, capsys):
    page = (request.config.rootpath / "docs/building-ir.md").read_text("utf-8")
    exec(page.split("```python\n")[1].split("```")[0], {})
    assert "arith.mulf %arg3, %arg0 fastmath<fast> : f32" in capsys.readouterr().out
