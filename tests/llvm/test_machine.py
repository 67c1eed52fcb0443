"""What a module is compiled for, the optimiser, linking and line tables."""

import re
import shutil
import subprocess

import pytest

from tdgen import opt
from tdgen.diagnostics import TdgenError
from tdgen.opt.cli import main
from tdgen.opt.isa import compile_ir, compile_module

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
    monkeypatch.setattr("tdgen.target.linker.which", lambda *_, **__: None)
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


@pytest.mark.parametrize(
    "beside",
    [
        "func.func @other() attributes {gpu.kernel} { return }",
        "llvm.func amdgpu_kernelcc @other() { llvm.return }",
        "module { gpu.module @inner {} }",
        """func.func @main(%n: index) {
          gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n)
                     threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) { gpu.terminator }
          return
        }""",
    ],
)
def test_no_kernel_is_left_out_with_the_host_code(beside):
    module = opt.parse("gpu.module @m {}\n" + beside)
    assert "is a second place for kernels" in refusal(module, "gfx942")


def function(name="k", features="", body="", linkage="", is_kernel=True):
    listed = [f'target_features = #llvm.target_features<["{features}"]>'] * bool(
        features
    )
    attributes = ", ".join(listed + ["rocdl.kernel"] * is_kernel)
    return f"""llvm.func {linkage} @{name}(%p: !llvm.ptr<1>) attributes {{{attributes}}} {{
      {body} llvm.return }}
    """


def calling(name):
    return (
        f"%y = llvm.call @{name}() : () -> i32  llvm.store %y, %p : i32, !llvm.ptr<1>"
    )


ASSEMBLY = 'llvm.inline_asm has_side_effects "s_nop 7", "" : () -> ()'


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (function(features="+gfx11-insts"), "@k needs the feature 'gfx11-insts', which gfx942 lacks"),
        (function(features="+gfx11-insts") + function("j", body=ASSEMBLY), "@k needs the feature 'gfx11-insts', which gfx942 lacks"),
        (function(features="+wavefrontsize32"), "asks for waves of 32 lanes, which gfx942 lacks"),
        (function(linkage="internal"), "the kernel @k is internal, so nothing could launch it"),
        (function(linkage="linkonce_odr"), "the kernel @k is linkonce_odr, so nothing could launch it"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("level", [0, 2])
def test_a_kernel_never_vanishes(source, message, level):
    said = refusal(opt.parse(source, name="k.mlir"), "gfx942", "obj", opt_level=level)
    assert said.startswith("k.mlir:1:1: error: 'llvm.func' op ")
    assert said.splitlines()[0].endswith(message)


def test_what_the_lowering_refuses_is_a_located_error():
    module = kernel(op="amdgpu.permlane_swap %x 32 : f32")
    assert refusal(module, "gfx942").startswith(
        "k.mlir:4:10: error: 'amdgpu.permlane_swap' op is only supported on gfx950+"
    )


LIBRARY = """
@aliased = linkonce_odr hidden alias i32 (), ptr @plain
define linkonce_odr hidden i32 @plain() { ret i32 4096 }
define linkonce_odr i32 @lanes() noinline "target-features"="+dpp" {
  %n = call i32 @llvm.amdgcn.wavefrontsize()
  %m = add i32 %n, 4096
  ret i32 %m
}
""" + "".join(
    f"""
@__oclc_{name} = external addrspace(4) constant i{width}
define linkonce_odr i32 @{name}() {{
  %v = load i{width}, ptr addrspace(4) @__oclc_{name}
  %w = {"zext" if width < 32 else "bitcast"} i{width} %v to i32
  %n = add i32 %w, 4096
  ret i32 %n
}}"""
    for name, width in [
        *(("wavefrontsize64", 8), ("wavefrontsize_log2", 32), ("daz_opt", 8)),
        *(("ISA_version", 32), ("unheard_of", 8)),
    ]
)


@pytest.fixture(scope="module")
def library(tmp_path_factory, llvm_root):
    path = tmp_path_factory.mktemp("library") / "library.bc"
    command = [llvm_root / "bin/llvm-as", "-o", path]
    subprocess.run(command, input=LIBRARY, text=True, check=True)
    return [path]


def with_call(name, target, features=""):
    return opt.parse(
        f"""gpu.module @m [#rocdl.target<{target}>] {{
      llvm.func @{name}() -> i32  {function(features=features, body=calling(name))} }}"""
    )


@pytest.mark.parametrize(
    ("name", "target", "features", "value"),
    [
        ("aliased", 'chip = "gfx942"', "", 0),
        ("daz_opt", 'chip = "gfx942", flags = {fast}', "", 1),
        ("ISA_version", 'chip = "gfx11-generic"', "", 11003),
        ("ISA_version", 'chip = "fiji"', "", 8003),
        ("wavefrontsize_log2", 'chip = "gfx1100"', "", 5),
        ("wavefrontsize_log2", 'chip = "gfx1100"', "-wavefrontsize32", 6),
        ("wavefrontsize64", 'chip = "gfx1100"', "+wavefrontsize64", 1),
        ("lanes", 'chip = "gfx1100", flags = {wave64}', "", 64),
    ],
)
def test_the_library_follows_the_kernel(name, target, features, value, library):
    assembly = compile_module(with_call(name, target, features), link=library).decode()
    assert re.search(rf"mov_b32\w* v\d, {4096 + value:#x}\b", assembly)


def test_a_control_that_nothing_defines_is_named(library):
    module = with_call("unheard_of", 'chip = "gfx942"')
    assert "nothing defines @__oclc_unheard_of" in refusal(module, link=library)


def test_the_library_follows_a_kernel_in_llvm_ir(library):
    ir = """declare i32 @wavefrontsize_log2()
define amdgpu_kernel void @k(ptr addrspace(1) %p) #0 {
  %n = call i32 @wavefrontsize_log2()
  store i32 %n, ptr addrspace(1) %p
  ret void
}
attributes #0 = { "target-features"="+wavefrontsize64" }"""
    assert b"0x1006" in compile_ir(ir, "gfx1100", link=library)


def test_kernels_may_differ_in_wave_size_until_they_share_code(library):
    both = function("wide", "+wavefrontsize64") + function("narrow")
    assembly = compile_module(opt.parse(both), "gfx1100").decode()
    assert re.findall(r"wavefront_size: +(\d+)", assembly) == ["64", "32"]
    both = both.replace("llvm.return", calling("lanes") + " llvm.return", 1)
    module = opt.parse(both + "llvm.func @lanes() -> i32")
    assert "runs in waves of 64 lanes, but calls code for 32" in refusal(
        module, "gfx1100", link=library
    )
    stated = with_call(
        "lanes", 'chip = "gfx1100", flags = {wave64}', "+wavefrontsize32"
    )
    assert "asks for waves of both 32 and 64 lanes" in refusal(stated)


def test_an_old_linker_does_not_hide_a_good_one(with_lld, tmp_path, monkeypatch):
    good = shutil.which("ld.lld")
    (tmp_path / "ld.lld").write_text(
        '#!/bin/sh\n[ "$1" = --version ] && echo LLD 14.0.6 && exit\n'
        "echo ld.lld: error: unknown abi version >&2; exit 1"
    )
    (tmp_path / "ld.lld").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("tdgen.target.linker._ROCM_FOLDER", str(tmp_path))
    monkeypatch.setattr("tdgen.target.linker._ROCM_VARIABLES", ())
    monkeypatch.setattr("tdgen.target.linker.find_spec", lambda name: None)
    said = refusal(kernel(), "gfx942", "hsaco")
    assert "ld.lld failed: unknown abi version" in said
    assert "a code object needs LLD 19, not 14" in said
    (tmp_path / "ld.lld-22").symlink_to(good)
    assert compile_module(kernel(), "gfx942", "hsaco")[16] == 3
