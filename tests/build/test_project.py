"""`tdgen PROJECT_DIR`: finding a project's dialects, includes and headers."""

import os
import shutil
import sys
from importlib.resources import files
from tempfile import mkdtemp

import pytest

import tdgen
from tdgen import opt
from tdgen.build.project import headers

BASE = os.path.join(files("tdgen.defs"), "include")
PASS = 'include "mlir/Pass/PassBase.td"\ndef P : Pass<"{}">;\n'


def dialect(name):
    return f"""#ifndef {name}_TD
#define {name}_TD
include "mlir/IR/OpBase.td"
def {name}_Dialect : Dialect {{ let name = "{name}"; let cppNamespace = "::{name}"; }}
class {name}_Op<string m> : Op<{name}_Dialect, m> {{ let assemblyFormat = "attr-dict"; }}
#endif
"""


def op(dialect, name, body=""):
    return f'def {dialect}_{name.title()}Op : {dialect}_Op<"{name}"> {{ {body} }}\n'


@pytest.fixture
def mill(project, monkeypatch):
    """`loom` has two roots, and `vat` includes it. No MLIR is installed."""
    monkeypatch.setattr(headers, "_PREFIXES", ())
    monkeypatch.setattr(sys, "prefix", str(project.root))
    monkeypatch.setenv("PATH", str(project.root / "bin"))
    loom, vat = "mill/include/mill/Loom", "mill/plugins/vat/IR"
    base = 'include "mill/Loom/Base.td"\n'
    project.write(f"{loom}/Base.td", dialect("loom"))
    project.write(f"{loom}/Ops.td", base + op("loom", "lift"))
    project.write(f"{loom}/MoreOps.td", base + op("loom", "beat"))
    project.write(f"{loom}/Transforms/Passes.td", PASS.format("tighten"))
    project.write(f"{vat}/Base.td", dialect("vat"))
    includes = 'include "mill/Loom/Ops.td"\ninclude "Base.td"\n'
    project.write(f"{vat}/Ops.td", includes + op("vat", "dip", "let hasVerifier = 1;"))
    project.write(f"{vat}/Passes.td", PASS.format("rinse"))
    project.write("mill/python/Binding.td", 'include "mill/Loom/Ops.td"\n')
    project.write("mill/test/wrong.td", "// RUN: not tool %s\n" + base + "def X : Op;")
    project.arguments = ("mill", "-o", "out")
    return project


def packages(mill):
    return sorted({name.split("/")[0] for name in mill.output() if "/" in name})


def test_every_dialect_is_found_and_tabled(mill):
    lines = mill.build().stderr.splitlines()
    assert lines[0].endswith("the few that tdgen carries, as no others were found")
    assert [line.split() for line in lines[1:4]] == [
        ["holds", "complete", "verification", "gaps"],
        ["loom", "2", "ops", "2", "0"],
        ["vat", "1", "op", "0", "1"],
    ]
    assert lines[4].startswith("tdgen: 2 dialects: 3 ops, 1 gap (see --report); ")
    code = "from out import loom, vat; print(loom.BeatOp(), loom.LiftOp(), vat.DipOp())"
    assert mill.python("-c", code).stdout == "loom.beat loom.lift vat.dip\n"


def test_the_output_is_the_same_from_anywhere(mill, monkeypatch):
    mill.build("--emit", "python,passes")
    monkeypatch.chdir("mill/include")
    tdgen.generate("..", "../../again", emit="python,passes", cache=False)
    assert mill.output("again") == mill.output()


def test_a_comment_ends_at_a_carriage_return(mill):
    mill.write("mill/Reel.td", ("// Reels.\n" + dialect("reel")).replace("\n", "\r"))
    mill.build()
    assert "reel" in packages(mill)


def test_dialects_can_be_chosen(mill):
    mill.write("mill/Reel.td", dialect("reel"))
    mill.build("--dialect", "vat", "--dialect", "reel")
    assert packages(mill) == ["reel", "vat"]
    said = mill.build("--dialect", "lom", status=1).stderr
    assert "no dialect is named 'lom'; the choices are: loom, reel, vat" in said


def test_several_dialects_of_one_file(mill):
    mill.write("Two.td", dialect("reel") + dialect("vat"))
    mill.tdgen("Two.td", "-o", "out", "--dialect", "vat", "--dialect", "reel")
    assert packages(mill) == ["reel", "vat"]


@pytest.mark.parametrize(
    "mistake, message",
    [
        (op("loom", "tie", "let colour = 1;"), "MoreOps.td:3:39: error: "),
        (op("loom", "tie", 'let assemblyFormat = "$x";'), "MoreOps.td:3:57: error: "),
    ],
)
def test_a_failing_dialect_keeps_its_package_and_stops_no_other(mill, mistake, message):
    mill.build()
    before = mill.output("out/loom")
    mill.append("mill/include/mill/Loom/MoreOps.td", mistake)
    mill.append("mill/plugins/vat/IR/Ops.td", op("vat", "drain"))
    for _ in range(2):
        assert message in mill.build("-q", status=1).stderr
    assert "loom  failed" in mill.build(status=1).stderr
    assert mill.output("out/loom") == before and "vat.drain" in mill.text()
    mill.build("--dialect", "vat")
    with pytest.raises(tdgen.TdgenError, match=f"(?s)loom failed:.*{message}"):
        tdgen.generate("mill", "out")


def test_a_file_for_another_tool_only_warns(mill):
    text = 'include "mill/Loom/Ops.td"\ndef Lift : Opcode<3>;\n'
    mill.write("mill/include/mill/Loom/Opcodes.td", text.replace("Opcode<", "Code<"))
    said = mill.build().stderr
    assert "Opcodes.td:2:12: warning: unknown class 'Code'" in said
    assert "loom.lift" in mill.text()


def test_files_that_include_each_other_and_parts_in_other_folders(mill):
    mill.write(
        "mill/reel/Reel.td",
        dialect("reel").replace("#endif", 'include "Ops.td"\n#endif'),
    )
    ops = 'include "Reel.td"\n' + op("reel", "wind")
    mill.write("mill/reel/Ops.td", f"#ifndef OPS\n#define OPS\n{ops}#endif\n")
    mill.write("mill/pin/Pin.td", dialect("pin") + 'include "ops/Ops.td"\n')
    mill.write(
        "mill/pin/ops/Ops.td", 'include "mlir/IR/OpBase.td"\n' + op("pin", "set")
    )
    assert "warning" not in mill.build().stderr
    assert "reel.wind" in mill.text() and "pin.set" in mill.text()


def test_a_second_copy_of_a_dialect_is_named(mill):
    mill.write(
        "mill/examples/old/loom/copy/Loom.td", dialect("loom") + op("loom", "old")
    )
    assert "and not from mill/examples/old/loom/copy/Loom.td" in mill.build().stderr
    assert "loom.old" not in mill.text()


def test_new_and_removed_files_are_noticed(mill):
    said = mill.build("--emit", "python,passes,docs", "-d", "mill.d").stderr
    assert "\nloom_passes  1 pass " in said
    tops = {name for name in mill.output() if "/" not in name and name[0].isalpha()}
    assert tops == {
        *("loom.md", "loom_passes.md", "loom_passes.py"),
        *("vat.md", "vat_passes.md", "vat_passes.py"),
    }
    assert "  mill/include/mill/Loom \\\n" in (mill.root / "mill.d").read_text()
    mill.write("mill/Reel.td", dialect("reel"))
    os.remove("mill/plugins/vat/IR/Passes.td")
    mill.build("--emit", "python,passes,docs", "-d", "mill.d")
    assert packages(mill) == ["loom", "reel", "vat"]
    assert "vat_passes.py" not in mill.output()


def test_a_dialect_that_leaves_the_project_takes_its_package(mill):
    mill.write("other/Reel.td", dialect("reel"))
    mill.tdgen("other", "-o", "out")
    mill.build()
    mill.python("-c", "import out.vat", PYTHONDONTWRITEBYTECODE="")
    shutil.rmtree("mill/plugins")
    mill.build("--dialect", "loom")
    assert packages(mill) == ["loom", "reel", "vat"]
    assert "vat/ops.py: no longer generated" in mill.build("--check", status=1).stdout
    mill.build()
    assert packages(mill) == ["loom", "reel"] and not os.path.exists("out/vat")
    mill.build("--check")


def test_a_renamed_dialect_leaves_only_the_users_files_behind(mill):
    mill.build()
    mill.write("out/vat/notes.txt", "mine")
    mill.replace("mill/plugins/vat/IR/Base.td", 'name = "vat"', 'name = "tub"')
    mill.build()
    assert mill.output("out/vat") == {"notes.txt": b"mine"}
    assert "tub.dip" in mill.text()


def record_loads(monkeypatch):
    loaded = []

    def load(path, *given, **named):
        loaded.append(path)
        return tdgen.tablegen.load(path, *given, **named)

    monkeypatch.setattr("tdgen.build.records.load", load)
    return loaded


def test_an_edit_evaluates_only_what_it_touches(mill, monkeypatch):
    tdgen.generate("mill", "out")
    mill.append("mill/plugins/vat/IR/Ops.td", op("vat", "drain"))
    loaded = record_loads(monkeypatch)
    assert [d.ops for d in tdgen.generate("mill", "out").dialects] == [2, 2]
    assert loaded == ["mill/plugins/vat/IR/Ops.td"]


def mlir_at(mill, folder):
    shutil.copytree(BASE, folder)
    mill.write(f"{folder}/mlir/Dialect/Up/Up.td", dialect("up") + op("up", "rise"))
    mill.write(f"{folder}/llvm/Config/llvm-config.h", "#define LLVM_VERSION_MAJOR 19")


def test_headers_are_sought_from_the_nearest_place(mill, monkeypatch):
    def taken(*flags):
        return mill.build(*flags).stderr.splitlines()[0].partition("those in ")[2]

    mlir_at(mill, "prefix/include")
    monkeypatch.setattr(headers, "_PREFIXES", ("pre*",))
    assert taken() == "prefix/include (MLIR 19, the newest installed)"

    os.symlink("prefix", "linked")
    mill.write("bin/llvm-config", "#!/bin/sh\necho linked/include\n")
    os.chmod("bin/llvm-config", 0o755)
    assert taken() == "linked/include (MLIR 19, named by llvm-config)"

    mill.write("mill/b/CMakeCache.txt", "MLIR_DIR:PATH=prefix/lib/cmake/mlir\n")
    setting = 'set(MLIR_INCLUDE_DIRS "${MLIR_INSTALL_PREFIX}/include")'
    mill.write("prefix/lib/cmake/mlir/MLIRConfig.cmake", setting)
    mill.write("mill/b/Copied.td", dialect("copied"))
    assert taken() == "prefix/include (MLIR 19, named by mill/b/CMakeCache.txt)"

    mlir_at(mill, "mill/llvm/mlir/include")
    assert taken() == "mill/llvm/mlir/include (MLIR 19, part of the project)"
    assert taken("-I", "linked/include") == "linked/include (MLIR 19, given by -I)"
    assert packages(mill) == ["loom", "vat"]

    mill.tdgen("mill/llvm/mlir/include/mlir/Dialect/Up", "-o", "out")
    assert packages(mill) == ["loom", "up", "vat"]


def test_headers_that_are_too_old_are_blamed(mill):
    mill.append("mill/plugins/vat/IR/Ops.td", "def Soak : NewerTrait;\n")
    said = mill.build(status=1).stderr
    assert "does not define 'NewerTrait', so MLIR's headers may be too old" in said
    mill.write("mill/Traits.td", "class NewerTrait;\n")
    assert "too old" not in mill.build(status=1).stderr


def test_a_folder_without_a_dialect(mill):
    done = mill.tdgen("mill/python", "-o", "out")
    assert done.stderr == "tdgen: error: no dialect is defined below 'mill/python'\n"


def test_the_report_ends_with_what_holds_up_the_most(mill):
    clay = 'let results = (outs Type<CPred<"isWet($_self)">>); let assemblyFormat = ?;'
    mill.append("mill/include/mill/Loom/MoreOps.td", op("loom", "wet", clay))
    mill.append("mill/plugins/vat/IR/Ops.td", op("vat", "wet", clay))
    assert mill.build("--report").stdout.endswith(
        'what holds up the most:\n  2 verification gaps: @hooks.function("isWet")\n'
    )


VERIFIER = """\
namespace vat {
mlir::LogicalResult DipOp::verify() { return emitOpError("is too dry"); }
}
"""


def complaint(mill):
    """From a copy, since Python would not import one folder again."""
    context = opt.make_context(load=[shutil.copytree("out", mkdtemp(dir=".") + "/out")])
    try:
        opt.verify(opt.parse("vat.dip", context), context)
    except tdgen.TdgenError as refusal:
        return str(refusal)
    return ""


def test_cpp_is_followed_and_regenerates_only_its_dialect(mill, monkeypatch):
    tdgen.generate("mill", "out", depfile="mill.d")
    loaded = record_loads(monkeypatch)
    for words in ("too dry", "too wet"):
        mill.write("mill/plugins/vat/IR/Ops.cpp", VERIFIER.replace("too dry", words))
        assert not tdgen.generate("mill", "out", depfile="mill.d").dialects[1].gaps
        assert f"'vat.dip' op is {words}" in complaint(mill)
    assert loaded == ["mill/plugins/vat/IR/Ops.td"] * 2
    assert "mill/plugins/vat/IR/Ops.cpp" in (mill.root / "mill.d").read_text()
    assert "1 gap" in mill.build("--no-cpp").stderr and not complaint(mill)


def test_a_definition_is_found_in_whichever_file_gains_it(mill):
    mill.write("mill/far/Away.cpp", "int other() { return 0; }\n")
    assert tdgen.generate("mill", "out").dialects[1].gaps
    mill.write("mill/far/Away.cpp", VERIFIER)
    assert not tdgen.generate("mill", "out").dialects[1].gaps
    assert "'vat.dip' op is too dry" in complaint(mill)
    mill.write("mill/far/Away.cpp", "")
    assert tdgen.generate("mill", "out").dialects[1].gaps


@pytest.mark.parametrize("cpp", ["lib", "lib/Vat.cpp"])
def test_a_file_takes_its_cpp_from_where_it_is_told(mill, cpp):
    mill.write("Vat.td", dialect("vat") + op("vat", "dip", "let hasVerifier = 1;"))
    job = f'[[tool.tdgen.jobs]]\ninputs = "Vat.td"\noutput = "out"\ncpp = "{cpp}"'
    mill.write("pyproject.toml", job)
    assert f"error: --cpp: '{cpp}' is no folder or file" in mill.tdgen().stderr
    mill.write("lib/Vat.cpp", VERIFIER)
    assert mill.tdgen().returncode == 0
    assert "is too dry" in complaint(mill) and "lib/Vat.cpp:2" in mill.text()


def test_an_include_folder_may_lie_above_the_project(mill, monkeypatch):
    monkeypatch.chdir("mill/include/mill/Loom")
    assert [d.ops for d in tdgen.generate(".", None).dialects] == [2]


def test_stubs_are_written_though_a_dialect_fails(mill):
    mistake = op("loom", "tie", 'let assemblyFormat = "$x";')
    mill.append("mill/include/mill/Loom/MoreOps.td", mistake)
    mill.build("--hook-stubs", "stubs.py", "--no-cpp", status=1)
    assert '@hooks.verifier("vat.dip")' in (mill.root / "stubs.py").read_text()
