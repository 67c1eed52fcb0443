"""Other projects' builds, and tdgen installed away from its checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from tempfile import mkdtemp

import pytest

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))
PASS = 'include "mlir/Pass/PassBase.td"\ndef P : Pass<"{}">;\n'
LITTER = shutil.ignore_patterns("__pycache__", "*.egg-info")
PIP = ["-m", "pip", "--disable-pip-version-check", "--no-cache-dir"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


def run(*command, cwd=None, text=None, **environment):
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        input=text,
        env=os.environ
        | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
        | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {missing[0]}")


def build_wheel(source):
    """Through an sdist, as a release is built."""
    run(sys.executable, "-m", "build", "--no-isolation", source, cwd=source.parent)
    (wheel,) = (source / "dist").glob("*.whl")
    return wheel


def checkout(folder, *names):
    """A copy of what installing tdgen takes, and of these folders."""
    for name in ("tdgen", "defs", "generated", "templates", *names):
        shutil.copytree(ROOT / name, folder / name, ignore=LITTER)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def printed(product, package, op):
    code = f"import {package} as d; op = d.{op}; op.verify(); print(op, end='')"
    return run(sys.executable, "-BPc", code, PYTHONPATH=str(product))


def test_pip_builds_the_wheel_and_asks_no_index_for_tdgen(tmp_path):
    if not os.environ.get("CI"):
        pytest.skip("needs a package index, so runs only with CI set")
    source = checkout(tmp_path / "tdgen", "examples/wheel") / "examples/wheel"
    edit(source / "defs/Kiln.td", '"$minutes', '"`for` $minutes')
    pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--log", "log"]
    run(*pip, source, cwd=tmp_path)
    assert "Collecting tdgen" not in (log := (tmp_path / "log").read_text())
    assert "Processing ./tdgen\n" in log
    (wheel,) = tmp_path.glob("kiln-*.whl")
    assert (
        printed(wheel, "kiln.dialects.kiln", "HoldOp(minutes=2)") == "kiln.hold for 2"
    )


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_with_cmake_an_edit_reaches_the_next_step(tmp_path, generator):
    needs("cmake", "ninja", "make")
    source, build = tmp_path / "the source", tmp_path / "the build"
    shutil.copytree(ROOT / "examples/cmake", source)
    configure(source, build, generator)

    def steps():
        return re.findall(r"(Generating|Packing) loom", run("cmake", "--build", build))

    assert steps() == ["Generating", "Packing"]
    (source / "defs/Unrelated.td").write_text("def Unrelated;\n")
    assert steps() == []
    edit(source / "defs/LoomBase.td", '"$threads', '"`by` $threads')
    assert (steps(), steps()) == (["Generating", "Packing"], [])
    product = build / "loom.zip"
    assert printed(product, "dialects.loom", "LiftOp(threads=4)") == "loom.lift by 4"
    (source / "defs/LoomBase.td").touch()
    assert (steps()[0], steps()) == ("Generating", [])


def configure(source, build, generator):
    package = run(SCRIPTS / "tdgen", "--cmake-dir").strip()
    run("cmake", "-S", source, "-B", build, "-G", generator, f"-Dtdgen_DIR={package}")


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_cmake_takes_a_project_and_its_settings(project, generator):
    needs("cmake", "ninja", "make")
    project.add_gap()
    project.write("defs/kiln.td", Path("kiln.td").read_text())
    project.write("defs/old/Passes.td", PASS.format("tidy"))
    project.write(
        "CMakeLists.txt",
        """cmake_minimum_required(VERSION 3.20)
        project(kiln NONE)
        find_package(tdgen REQUIRED)
        include_directories(inc)
        add_subdirectory(step)""",
    )
    project.write(
        "step/CMakeLists.txt",
        """tdgen_add_dialects(kiln INPUTS ../defs OUTPUT ${CMAKE_SOURCE_DIR}/out STRICT
          DIALECT kiln DEFINES COOL HOOKS kiln_hooks EMIT python passes)""",
    )
    os.rename("kiln_hooks.py", "step/kiln_hooks.py")
    configure(".", "build", generator)
    run("cmake", "--build", "build")
    assert '"kiln.cool"' in project.text()
    assert "Generating" not in run("cmake", "--build", "build")
    shutil.rmtree("defs/old")
    project.write("defs/new/Passes.td", PASS.format("sweep"))
    run("cmake", "--build", "build")
    assert {n for n in project.output() if "passes" in n} == {"new_passes.py"}


def test_with_bazel_an_edit_reaches_the_next_step(tmp_path):
    needs("bazel")
    for name in ("bazel", "examples/bazel"):
        shutil.copytree(ROOT / name, tmp_path / name)
    source = tmp_path / "examples/bazel"

    def build():
        bazel = ["bazel", "--batch", f"--output_user_root={tmp_path}/root", "build"]
        flags = ["--experimental_repository_disable_download", "//:vat_tar"]
        run(*bazel, *flags, cwd=source)
        shutil.unpack_archive(
            source / "bazel-bin/vat.tar", unpacked := mkdtemp(dir=tmp_path)
        )
        return printed(unpacked, "dialects.vat", "DipOp(minutes=4)")

    assert build() == "vat.dip 4"
    edit(source / "defs/VatBase.td", '"$minutes', '"`for` $minutes')
    assert build() == "vat.dip for 4"


def from_git(source):
    needs("git")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *identity, "commit", "--no-gpg-sign", "-m", "Copy", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [build_wheel, from_git])
def test_an_install_works_outside_the_checkout(tmp_path, package):
    source, home = checkout(tmp_path / "source"), tmp_path / "environment"

    # The new environment borrows our libraries. Python reads no .pth file in a borrowed
    # folder, so an editable tdgen there stays out of sight.
    venv.create(home, symlinks=True)
    (site,) = home.glob("lib/python*/site-packages")
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    python = home / "bin/python"
    install = ["install", *OFFLINE, "--ignore-installed", "--no-compile"]
    run(python, *PIP, *install, package(source), cwd=tmp_path)
    shutil.rmtree(source)

    code = "from tdgen.dialects import rocdl; print(rocdl.__file__, rocdl.SBarrierOp())"
    path, op = run(python, "-c", code, cwd=tmp_path).rsplit(maxsplit=1)
    assert Path(path).is_relative_to(site) and op == "rocdl.s.barrier"

    definitions = ROOT / "examples/wheel/defs/Kiln.td"
    installed = set(site.rglob("*"))
    # With --cpp, so that the model of MLIR's API is needed too.
    flags = ["-o", "out", "-d", "kiln.d", "--cpp", definitions.parent]
    run(
        home / "bin/tdgen",
        definitions,
        *flags,
        cwd=tmp_path,
        PYTHONDONTWRITEBYTECODE="1",
    )
    assert set(site.rglob("*")) == installed
    assert f"{site}/tdgen/defs/include/" in (tmp_path / "kiln.d").read_text()
    ir = "kiln.hold   20\nrocdl.s.barrier\n"
    text = run(home / "bin/tdgen-opt", "--load", "out", cwd=tmp_path, text=ir)
    assert "  kiln.hold 20\n  rocdl.s.barrier\n" in text
    cmake = Path(run(home / "bin/tdgen", "--cmake-dir").strip())
    assert cmake.is_relative_to(site) and (cmake / "tdgenConfig.cmake").exists()

    if package is build_wheel:
        shutil.copytree(ROOT / "examples/wheel", kiln := tmp_path / "kiln")
        for word, editable in (("for", []), ("over", ["-e"])):
            if editable:
                pytest.importorskip("editables")
                run(python, *PIP, "uninstall", "--yes", "kiln")
            shutil.copy(definitions, kiln / "defs")
            edit(kiln / "defs/Kiln.td", '"$minutes', f'"`{word}` $minutes')
            run(python, *PIP, *install, *editable, kiln)
            code = "from kiln.dialects import kiln; print(kiln.HoldOp(minutes=2))"
            assert run(python, "-c", code, cwd=home) == f"kiln.hold {word} 2\n"


def test_the_pre_commit_hooks_run(project):
    project.write(
        "pyproject.toml",
        '[[tool.tdgen.jobs]]\ninputs = "kiln.td"\noutput = "out"\ninclude-dirs = "inc"',
    )
    lines = (ROOT / ".pre-commit-hooks.yaml").read_text().splitlines()
    generate, check = (line.split()[2:] for line in lines if "entry: tdgen" in line)
    statuses = [project.tdgen(*flags).returncode for flags in (check, generate, check)]
    assert statuses == [1, 0, 0]


def test_hooks_are_found_in_a_src_layout(project):
    project.add_gap()
    project.write("src/pottery/hooks.py", Path("kiln_hooks.py").read_text())
    project.build("--hooks", "pottery.hooks", "--strict")
    done = run(SCRIPTS / "tdgen-opt", "--load", "out", text="kiln.glaze")
    assert "kiln.glaze" in done


def test_the_language_server_goes_to_a_definition(project, llvm_root):
    project.tdgen("kiln.td", "-I", "inc", "--compile-commands", "commands.yml")
    document = {"uri": Path("inc/base.td").absolute().as_uri()}
    opened = document | {"languageId": "", "version": 1}
    place = {"textDocument": document, "position": {"line": 1, "character": 21}}
    requests = [
        {"id": 0, "method": "initialize", "params": {"capabilities": {}}},
        {
            "method": "textDocument/didOpen",
            "params": {
                "textDocument": opened | {"text": Path("inc/base.td").read_text()}
            },
        },
        {"id": 1, "method": "textDocument/definition", "params": place},
        {"id": 2, "method": "shutdown"},
        {"method": "exit"},
    ]
    bodies = (json.dumps({"jsonrpc": "2.0"} | request) for request in requests)
    answers = run(
        llvm_root / "bin/tblgen-lsp-server",
        "--tablegen-compilation-database=commands.yml",
        text="".join(f"Content-Length: {len(b)}\r\n\r\n{b}" for b in bodies),
    )
    assert re.search(r'"id":1,.*"uri":"file://[^"]*/mlir/IR/DialectBase.td"', answers)


def test_compile_commands_keep_other_entries_and_other_files(project):
    theirs = '--- !FileInfo:\n  filepath: "/elsewhere/A.td"\n  includes: "/x"\n'
    project.write("commands.yml", theirs)
    for _ in range(2):
        project.build("--compile-commands", "commands.yml")
    text = Path("commands.yml").read_text()
    assert theirs in text and text.count('/kiln.td"') == 1
    done = project.build("--compile-commands", "kiln.td", status=1)
    assert "kiln.td' is another kind of file, so it is not overwritten" in done.stderr
