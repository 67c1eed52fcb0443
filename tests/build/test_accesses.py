"""A run follows every file that it really opened or sought, and survives odd ones."""

import os
import py_compile
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import tdgen.defs

from tdgen.build.writing import files

HOOKED = ("--hooks", "kiln_hooks")


@pytest.mark.parametrize("name", ["linked/part.jinja", ".hidden/part", "__pycache__/p"])
def test_an_included_template_is_followed_whatever_its_name(project, name):
    (project.root / "shared").mkdir()
    project.write("templates/note.txt.jinja", f'{{% include "{name}" %}}')
    (project.root / "templates/linked").symlink_to("../shared")
    (project.root / "templates/loop").symlink_to(".")
    for text in ("one", "two"):
        project.write(f"templates/{name}", text)
        project.build("--templates", "templates")
        assert project.output()["kiln/note.txt"].endswith(text.encode())


def test_old_bytecode_of_a_hook_module_is_not_read(project):
    project.add_gap()
    py_compile.compile("kiln_hooks.py")
    times = os.stat("kiln_hooks.py")
    project.replace("kiln_hooks.py", "kiln.glaze", "kiln.blaze")
    os.utime("kiln_hooks.py", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert "1 gap" in project.build(*HOOKED).stderr


def test_a_data_file_that_hooks_read_is_followed(project):
    project.add_gap()
    project.replace("kiln_hooks.py", '"kiln.glaze"', 'open("names.txt").read()')
    for name, gaps in (("kiln.fire", "1 gap"), ("kiln.glaze", "0 gaps")):
        project.write("names.txt", name)
        assert gaps in project.build(*HOOKED).stderr


def test_a_module_that_hooks_sought_in_vain_is_followed(project):
    project.add_gap()
    fallback = (
        'try:\n    from extra import NAME\nexcept ImportError:\n    NAME = "x"\nhooks ='
    )
    project.replace("kiln_hooks.py", "hooks =", fallback)
    project.replace("kiln_hooks.py", '"kiln.glaze"', "NAME")
    assert "1 gap" in project.build(*HOOKED).stderr
    project.write("extra.py", 'NAME = "kiln.glaze"')
    assert "0 gaps" in project.build(*HOOKED).stderr


def test_a_new_mlir_tree_above_the_input_is_noticed(project):
    project.write("tree/mlir/Dialect/kiln.td", Path("kiln.td").read_text())
    arguments = ("tree/mlir/Dialect/kiln.td", "-I", "inc", "-o", "out")
    assert "1 op," in project.tdgen(*arguments).stderr
    shutil.copytree(Path(tdgen.defs.__path__[0], "include/mlir/IR"), "tree/mlir/IR")
    project.append("tree/mlir/IR/OpBase.td", "#define COOL\n")
    assert "2 ops," in project.tdgen(*arguments).stderr


class Killed(BaseException):
    pass


@pytest.mark.parametrize("steps", range(5))
def test_the_next_run_mends_what_a_kill_leaves(project, monkeypatch, steps):
    project.build()
    wanted = project.output()
    for folder in ("old", "new"):
        project.write(f"{folder}/{folder}_a.txt.jinja", "x")
        project.write(f"{folder}/{folder}_b.txt.jinja", "x")
    project.build("--templates", "old")

    def cut_short(listed):
        files.replace_files(listed[:steps])
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr("tdgen.build.writing.output.replace_files", cut_short)
        project.build("--templates", "new")
    (project.root / "out/kiln/ops.py").write_bytes(b"")
    project.build()
    assert project.output() == wanted


def test_bytes_that_are_not_utf8_matter_only_in_the_output(project):
    text = Path("kiln.td").read_bytes()
    comments = b'// Caf\xe9\ndef Kiln_WaitOp : Kiln_Op<"wait"> { let extraClassDeclaration = [{ // \xb5\n}]; }\n'
    Path("kiln.td").write_bytes(text + comments)
    project.build()
    Path("kiln.td").write_bytes(
        comments.split(b"def")[0] + text.replace(b"Heat", b"H\xe9at")
    )
    done = project.build(status=1)
    assert done.stderr.startswith("kiln.td:3:53: error: this text is not UTF-8")


def test_pyproject_must_be_utf8_outside_comments(project):
    job = b'# K\xf6ln\n[[tool.tdgen.jobs]]\ninputs = "kiln.td"\ninclude-dirs = "inc"\noutput = "out"\n'
    Path("pyproject.toml").write_bytes(job)
    assert project.tdgen().returncode == 0
    Path("pyproject.toml").write_bytes(job.replace(b'"out"', b'"K\xf6ln"'))
    assert project.tdgen().stderr.startswith(
        "pyproject.toml:5:12: error: this text is not UTF-8"
    )


def test_a_depfile_says_what_it_cannot_escape(project):
    os.rename("kiln.td", "a=b.td")
    done = project.tdgen("a=b.td", "-I", "inc", "-o", "out", "-d", "out.d")
    assert "warning: a depfile cannot escape the '=' in 'a=b.td'" in done.stderr


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("--dump-json >&-", 1, "tdgen: error: [Errno 9] Bad file descriptor\n"),
        ("-o out 2>&-", 0, ""),
        ("-o out -q <&- >&-", 0, ""),
    ],
)
def test_closed_streams_give_no_traceback(project, line, status, said):
    command = f"{sys.executable} -m tdgen kiln.td -I inc {line}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr, done.stdout) == (status, said, "")


def test_a_diff_is_shown_on_a_stream_that_cannot_spell_it(project):
    project.build()
    project.replace("kiln.td", "Heat up", "cold \u2192 hot")
    command = [sys.executable, "-m", "tdgen", *project.arguments, "--check"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (done.returncode, "cold \\u2192 hot" in done.stdout) == (1, True)
