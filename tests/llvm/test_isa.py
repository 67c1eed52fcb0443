"""Machine code through llvmlite, and the example that builds a kernel."""

import re
import runpy
from pathlib import Path

import pytest

from tdgen import opt
from tdgen.diagnostics import TdgenError
from tdgen.opt import isa
from tdgen.opt.cli import main
from tdgen.target.llvm_ir import translate

EXAMPLE = Path(__file__).parents[2] / "examples" / "kernel.py"
KERNEL = """llvm.func @copy(%from: !llvm.ptr<1>, %to: !llvm.ptr<3>, %i: i32) attributes {rocdl.kernel} {
  OP
  llvm.return
}"""
WAIT = KERNEL.replace("OP", "rocdl.s.wait.asynccnt 0")


def test_the_example_prints_a_kernel_with_both_instructions(capsys):
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    assembly = capsys.readouterr().out
    assert assembly.count("global_load_async_to_lds_b128") == 4
    assert "v_wmma_scale_f32_16x16x128_f8f6f4" in assembly
    assert ".amdhsa_kernel scaled_tile" in assembly
    assert ".amdhsa_group_segment_fixed_size 2048" in assembly


def test_the_example_s_instructions_are_those_of_mlir_translate_opt_and_llc(tool):
    def instructions(assembly):
        return re.findall(r"^\t([a-z].*?|\.amdhsa_.*?)\s*(?:;.*)?$", assembly, re.M)

    module = runpy.run_path(str(EXAMPLE))["build"]()
    ir = tool("mlir-translate", opt.to_text(module), "--mlir-to-llvmir")
    target = "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1250"
    theirs = tool("llc", tool("opt", ir, "-O2", "-S", *target), *target)
    ours = isa.compile_ir(translate(module), "gfx1250").decode()
    assert instructions(ours) == instructions(theirs) != []


def test_the_command_writes_a_relocatable_amdgpu_object(tmp_path):
    source, output = tmp_path / "k.mlir", tmp_path / "k.o"
    source.write_text(WAIT)
    assert main([str(source), "-t", "obj", "--mcpu", "gfx1250", "-o", str(output)]) == 0
    header = output.read_bytes()[:20]
    # ET_REL and EM_AMDGPU.
    assert (header[:4], header[16], header[18]) == (b"\x7fELF", 1, 224)


def test_an_intrinsic_that_the_chip_lacks_is_an_error_at_its_op(tmp_path, capsys):
    source = tmp_path / "k.mlir"
    source.write_text(WAIT)
    assert main([str(source), "-t", "asm", "--mcpu", "gfx942"]) == 1
    assert capsys.readouterr().err.startswith(
        f"{source}:2:3: error: 'rocdl.s.wait.asynccnt' op cannot be compiled: "
        "gfx942 has no instruction for the intrinsic @llvm.amdgcn.s.wait.asynccnt\n"
    )


@pytest.mark.parametrize(
    ("op", "chip", "words"),
    [
        ("", "gfx99", "LLVM knows no chip named 'gfx99'"),
        (
            "%0 = rocdl.ds_swizzle %i, %i : (i32, i32) -> i32",
            "gfx1250",
            "2:8: error: 'rocdl.ds_swizzle' op cannot be compiled: LLVM rejects the IR: "
            "immarg operand has non-immediate parameter",
        ),
        (
            "%0 = llvm.trunc %i : i32 to i64",
            "gfx1250",
            "LLVM rejects the IR: invalid cast opcode",
        ),
        (
            'llvm.call_intrinsic "llvm.amdgcn.nothing"() : () -> ()',
            "gfx942",
            "2:3: error: 'llvm.call_intrinsic' op cannot be compiled: "
            "LLVM rejects the IR: unknown intrinsic 'llvm.amdgcn.nothing'",
        ),
    ],
)
def test_what_llvm_refuses_is_explained(op, chip, words):
    with pytest.raises(TdgenError, match=re.escape(words)):
        isa.compile_module(opt.parse(KERNEL.replace("OP", op)), chip, "obj")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr("tdgen.target.isa.find_spec", lambda name: None)
    with pytest.raises(TdgenError, match=re.escape("pip install 'tdgen[isa]'")):
        isa.compile_ir("", "gfx1250")
