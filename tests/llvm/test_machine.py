"""What a module is compiled for, the optimiser, linking and line tables."""

import re
import subprocess

import pytest

from tdgen import opt
from tdgen.diagnostics import TdgenError
from tdgen.opt.cli import main
from tdgen.opt.isa import compile_module

STORE = """gpu.module @m TARGETS {
  gpu.func @k(%m: memref<4xf32, 1>, %x: f32) kernel {
    %i = gpu.thread_id x
    %y = OP
    memref.store %y, %m[%i] : memref<4xf32, 1>
    gpu.return
  }
}"""


def kernel(*targets, op="arith.addf %x, %x : f32"):
    listed = ", ".join(f"#rocdl.target<{target}>" for target in targets)
    text = STORE.replace("TARGETS", listed and f"[{listed}]").replace("OP", op)
    return opt.parse(text, name="k.mlir")


def refusal(*arguments, **options):
    with pytest.raises(TdgenError) as failure:
        compile_module(*arguments, **options)
    return str(failure.value)


def test_the_target_chooses_chip_wave_size_and_version():
    module = kernel('chip = "gfx1100", abi = "500", flags = {wave64}')
    before = opt.to_text(module)
    assembly = compile_module(module).decode()
    assert "amdgcn-amd-amdhsa--gfx1100" in assembly
    assert re.search(r"wavefront_size: +64", assembly)
    assert ".amdhsa_code_object_version 5" in assembly
    assert opt.to_text(module) == before


def test_a_target_id_sets_its_features():
    assembly = compile_module(kernel(), "gfx942:sramecc+:xnack-").decode()
    assert '"amdgcn-amd-amdhsa--gfx942:sramecc+:xnack-"' in assembly


@pytest.mark.parametrize(
    ("targets", "mcpu", "message"),
    [
        ([], None, "machine code needs a chip"),
        ([], "gfx942:ecc+", "'gfx942:ecc+' is no target id"),
        (['chip = "gfx90a"'], "gfx942", "is for gfx90a, but --mcpu asks for gfx942"),
        (
            ['chip = "gfx942:xnack+"'],
            "gfx942:xnack-",
            "but --mcpu asks for gfx942:xnack-",
        ),
        (['chip = "gfx90a"', 'chip = "gfx942"'], None, "choose one with --mcpu"),
        (
            ['chip = "gfx942", flags = {no_wave64}'],
            None,
            "32 lanes, which gfx942 lacks",
        ),
        (['chip = "gfx942", flags = {quick}'], None, "unknown target flag 'quick'"),
        (['chip = "gfx942", features = "+warp"'], None, "no feature named 'warp'"),
    ],
)
def test_a_wrong_target_is_an_error(targets, mcpu, message):
    assert message in refusal(kernel(*targets), mcpu)


def test_the_optimiser_follows_the_target_unless_a_level_is_given():
    def calls(target, **options):
        text = f"""gpu.module @m [#rocdl.target<{target}>] {{
          llvm.func internal @helper() {{ llvm.return }}
          llvm.func @k() attributes {{rocdl.kernel}} {{
            llvm.call @helper() : () -> ()
            llvm.return
          }}
        }}"""
        return b"s_swappc" in compile_module(opt.parse(text), **options)

    assert not calls('chip = "gfx942"')
    assert calls('O = 0, chip = "gfx942"')
    assert not calls('O = 0, chip = "gfx942"', opt_level=1)


def test_a_library_function_must_be_linked(tmp_path, llvm_root):
    module = kernel(op="math.atan %x : f32")
    message = refusal(module, "gfx942")
    assert message.startswith("k.mlir:4:10: error:")
    assert "nothing defines @__ocml_atan_f32" in message
    assert "--link" in message

    library = tmp_path / "library.bc"
    assert "cannot link" in refusal(module, "gfx942", link=[library])
    body = "%y = fmul float %x, 1234.0\nret float %y"
    source = f"define float @__ocml_atan_f32(float %x) {{\n{body}\n}}"
    command = [llvm_root / "bin/llvm-as", "-o", library]
    subprocess.run(command, input=source, text=True, check=True)
    assert b"0x449a4000" in compile_module(module, "gfx942", link=[library])


def test_a_code_object_is_a_shared_library(with_lld):
    code = compile_module(kernel(), "gfx942", "hsaco")
    # ET_DYN and EM_AMDGPU.
    assert (code[:4], code[16], code[18]) == (b"\x7fELF", 3, 224)
    assert b"k.kd" in code


def test_inline_assembly_reaches_an_object(with_lld):
    op = 'llvm.inline_asm has_side_effects "s_nop 7", "=v" : () -> f32'
    assert b"\x07\x00\x80\xbf" in compile_module(kernel(op=op), "gfx942", "obj")


def test_a_missing_linker_is_named(monkeypatch):
    monkeypatch.setattr("tdgen.target.linker.shutil.which", lambda *_, **__: None)
    monkeypatch.setattr("tdgen.target.linker.find_spec", lambda name: None)
    assert "pip install 'tdgen[link]'" in refusal(kernel(), "gfx942", "hsaco")


def test_line_tables_give_the_place_of_each_op(tmp_path, capsys):
    source = tmp_path / "k.mlir"
    op = 'arith.addf %x, %x : f32 loc("model.py":70:9)'
    source.write_text(STORE.replace("TARGETS", "").replace("OP", op))
    assert main([str(source), "-t", "asm", "--mcpu", "gfx942", "-g"]) == 0
    assembly = capsys.readouterr().out
    assert re.search(r'1 "model.py"\s+\.loc\t1 70 9\n(.*\n)?\tv_add_f32', assembly)
    assert re.search(r"\.loc\t0 5 5\n(.*\n)?\tglobal_store", assembly)


def test_host_code_is_left_out_and_a_second_device_module_refused():
    device = STORE.replace("TARGETS", "").replace("OP", "arith.negf %x : f32")
    beside_host = opt.parse(device + "func.func @main() { return }")
    assert b"main" not in compile_module(beside_host, "gfx942")
    twice = opt.parse(device + device.replace("@m", "@n"))
    assert "is a second place for kernels" in refusal(twice, "gfx942")
