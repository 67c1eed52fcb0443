"""What `gpu` functions become, and what is refused."""

import re
import runpy
from pathlib import Path

import pytest

from tdgen.opt.isa import compile_module

LDS = "#gpu.address_space<workgroup>"


def kernel(arguments, body, rest="kernel", target=""):
    return f"""gpu.module @m {target} {{
gpu.func @k({arguments}) {rest} {{
{body}
gpu.return
}}
}}"""


@pytest.mark.parametrize(
    ("memref", "parameters"),
    [
        ("memref<4x2xf32, 1>", "ptr<1> ptr"),
        ("memref<?xf32, 1>", "ptr<1> ptr<1> i64 i64 i64 ptr ptr i64"),
        ("memref<f32, strided<[], offset: 2>>", "ptr ptr i64 ptr ptr i64"),
    ],
)
def test_memrefs_are_bare_only_if_all_can_be(memref, parameters, lowered_text):
    text = lowered_text(kernel(f"%a: {memref}, %b: memref<f16>", ""))
    assert re.findall(r"%arg\d+: (?:!llvm.)?([\w<>]+)", text) == parameters.split()


def test_a_memrefs_attributes_go_to_its_elements(lowered_text):
    text = lowered_text(kernel("%a: memref<?xf32> {llvm.noalias}", ""))
    assert "@k(%arg0: !llvm.ptr, %arg1: !llvm.ptr {llvm.noalias}, %arg2: i64," in text


def test_an_attribute_of_no_dialect_is_left_out_with_a_warning(lowered_text, capsys):
    text = lowered_text(
        kernel("%a: i32 {my.tag, llvm.noundef}", "", "attributes {note}")
    )
    assert "@k(%arg0: i32 {llvm.noundef}) {" in text
    warnings = [
        line for line in capsys.readouterr().err.splitlines() if "warning" in line
    ]
    assert warnings == [
        f"in.mlir:2:1: warning: lowering leaves out {what}, here and on any later op"
        for what in ("the parameter attribute 'my.tag'", "the attribute 'note'")
    ]


def test_an_extra_attribute_that_is_left_out_is_named_once(lowered_text, capsys):
    line = "%{} = arith.addi %a, %a {{note}} : i32\n"
    lowered_text(kernel("%a: i32", line.format("b") + line.format("c")))
    assert capsys.readouterr().err.count("leaves out the attribute 'note'") == 1


def test_known_sizes_bound_the_indices(lowered_text):
    body = """%t = gpu.thread_id y  %b = gpu.block_id x upper_bound 7  %d = gpu.block_dim x
        memref.store %d, %m[%t, %b] : memref<2x7xindex>"""
    rest = "kernel attributes {known_block_size = array<i32: 64, 2, 1>}"
    text = lowered_text(kernel("%m: memref<2x7xindex>", body, rest))
    assert "rocdl.workitem.id.y range <i32, 0, 2>" in text
    assert "rocdl.workgroup.id.x range <i32, 0, 7>" in text
    assert 'rocdl.flat_work_group_size = "128,128"' in text
    assert "llvm.mlir.constant(64 : i64)" in text


def test_a_kernel_needs_no_library(context, rewritten):
    body = f"""
        %i = gpu.global_id x  %n = gpu.grid_dim y  %w = gpu.subgroup_id : index
        %own = memref.alloc() : memref<16xf32, {LDS}>
        %stack = memref.alloca() : memref<64xf32>
        %x = memref.load %shared[%w] : memref<8xf32, {LDS}>
        %e = math.exp %x : f32  %r = math.rsqrt %e : f32
        memref.store %r, %own[%i] : memref<16xf32, {LDS}>
        memref.store %r, %shared[%i] : memref<8xf32, {LDS}>
        memref.store %r, %stack[%i] : memref<64xf32>
        gpu.barrier
        %y = memref.load %own[%n] : memref<16xf32, {LDS}>
        %z = memref.load %stack[%n] : memref<64xf32>
        %s, %valid = gpu.shuffle xor %y, %lane, %lane : f32
        %t = gpu.subgroup_broadcast %z, specific_lane %lane : f32
        %sum = arith.addf %s, %t : f32
        %small = arith.truncf %sum : f32 to f8E4M3FNUZ
        memref.store %small, %out[%i] : memref<?xf8E4M3FNUZ, 1>"""
    rest = f"workgroup(%shared: memref<8xf32, {LDS}>) kernel"
    target = '[#rocdl.target<chip = "gfx942">]'
    text = kernel("%out: memref<?xf8E4M3FNUZ, 1>, %lane: i32", body, rest, target)
    assembly = compile_module(rewritten(text, "lower-to-llvm"), "gfx942").decode()
    assert ".group_segment_fixed_size: 96" in assembly
    for instruction in ("v_exp_f32", "s_barrier", "ds_bpermute", "v_cvt_pk_fp8_f32"):
        assert instruction in assembly
    assert "s_swappc" not in assembly


@pytest.mark.parametrize(
    ("offset", "width", "expected"),
    [(4, 64, "ds_swizzle"), (32, 64, "ds_bpermute"), (16, 16, "ds_bpermute")],
)
def test_a_known_partner_nearby_needs_no_address(offset, width, expected, lowered_text):
    body = f"""%o = arith.constant {offset} : i32  %w = arith.constant {width} : i32
        %r, %valid = gpu.shuffle xor %x, %o, %w : f64"""
    text = lowered_text(kernel("%x: f64", body))
    assert re.findall(r"rocdl\.(ds_\w+)", text) == [expected] * 2
    assert ("constant(4127 : i32)" in text) == (expected == "ds_swizzle")


def test_other_mathematics_calls_the_device_library(lowered_text):
    body = "%a = math.tanh %h : f16  %b = math.exp %d : f64  %c = math.tanh %h : f16"
    text = lowered_text(kernel("%h: f16, %d: f64", body))
    assert sorted(re.findall(r"llvm.func @(__\w+\(\w+\))", text)) == [
        "__ocml_exp_f64(f64)",
        "__ocml_tanh_f32(f32)",
    ]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("%r = tensor.empty() : tensor<4xf32>", "has no lowering to LLVM in tdgen"),
        (
            "%r = arith.constant dense<1> : tensor<2xi8>",
            "cannot be lowered with the type 'tensor<2xi8>'",
        ),
        (
            "%r = arith.truncf %x upward : f32 to f16",
            "can only be lowered when it rounds to the nearest, ties to even",
        ),
        (
            f"%r = memref.alloc(%n) : memref<?xf32, {LDS}>",
            "needs a static shape to be lowered in workgroup memory",
        ),
        (
            "%r = memref.alloca() : memref<4xf32, strided<[2]>>",
            "cannot be lowered with the layout of 'memref<4xf32, strided<[2]>>'",
        ),
        (
            "%r = affine.apply affine_map<(d0) -> (d0 mod -2)>(%n)",
            "modulo by non-positive value is not supported",
        ),
    ],
)
def test_what_cannot_be_lowered_is_an_error_at_the_op(body, message, refusal):
    name = body.split()[2].partition("(")[0]
    found = refusal(kernel("%x: f32, %n: index", body))
    assert found == f"in.mlir:3:6: error: '{name}' op {message}"


@pytest.fixture(scope="module")
def gemm():
    return runpy.run_path(Path(__file__).parents[2] / "examples/gemm.py")["build"]


def test_the_gemm_example_uses_lds_and_the_matrix_cores(gemm):
    assembly = compile_module(gemm(), "gfx942").decode()
    assert ".group_segment_fixed_size: 4096" in assembly
    assert "v_mfma_f32_16x16x16_f16" in assembly
    assert ".private_segment_fixed_size: 0" in assembly


def test_the_gemm_example_ends_as_a_code_object(gemm, with_lld):
    code = compile_module(gemm(32, 64, 96), "gfx942", "hsaco")
    # A shared object (3) for the machine AMDGPU (224).
    assert (code[:4], code[16], code[18]) == (b"\x7fELF", 3, 224)
    assert b"gemm.kd" in code
