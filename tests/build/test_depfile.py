import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

AWKWARD = "inc/two words #1 $5.td"


def read_rule(path):
    words = re.findall(r"(?:\\.|\S)+", Path(path).read_text().replace("\\\n", ""))
    return words[0], words[1:]


def test_lists_the_input_every_include_and_the_hooks(project):
    project.add_gap()
    project.write(AWKWARD, "// Nothing here.\n")
    project.append("inc/base.td", f'include "{AWKWARD}"\n')
    project.build("-d", "deps/kiln.d", "--hooks", "kiln_hooks")
    target, sources = read_rule("deps/kiln.d")
    assert target == "out/kiln/__init__.py:"
    assert sources[:2] == ["kiln.td", "inc/base.td"]
    assert r"inc/two\ words\ \#1\ $$5.td" in sources
    assert any(source.endswith("mlir/IR/OpBase.td") for source in sources)
    assert str(project.root / "kiln_hooks.py") in sources


def test_a_deleted_depfile_comes_back(project):
    project.build("-d", "kiln.d")
    expected = read_rule("kiln.d")
    os.remove("kiln.d")
    project.build("-d", "kiln.d")
    assert read_rule("kiln.d") == expected


def test_dump_json_has_a_depfile_too(project):
    project.write("a.td", 'include "b.td"\ndef A;\n')
    project.write("b.td", "def B;\n")
    project.tdgen("a.td", "--dump-json", "-o", "a.json", "-d", "a.d")
    assert read_rule("a.d") == ("a.json:", ["a.td", "b.td"])


def test_an_input_without_a_dialect_passes_only_for_its_depfile(project):
    project.write("a.td", 'include "b.td"\n')
    project.write("b.td", "def B;\n")
    for flags in ([], ["-d", "a.d", "--strict"]):
        done = project.tdgen("a.td", "-o", "out", *flags)
        assert done.stderr.startswith("a.td:1:1: error: no dialect is defined")
    done = project.tdgen("a.td", "-o", "out", "-d", "a.d")
    assert done.stderr.startswith("a.td:1:1: warning: no dialect is defined")
    assert done.returncode == 0
    assert read_rule("a.d") == ("out/__init__.py:", ["a.td", "b.td"])


def test_a_check_does_not_stand_in_for_writing_it(project):
    project.build()
    project.build("-d", "kiln.d", "--check")
    assert not os.path.exists("kiln.d")
    project.build("-d", "kiln.d")
    assert os.path.exists("kiln.d")


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_understands_it(project):
    project.write(AWKWARD, "")
    project.append("inc/base.td", f'include "{AWKWARD}"\n')
    command = f"'{sys.executable}' -m tdgen {' '.join(project.arguments)} -d kiln.d"
    project.write("Makefile", f"out/kiln/__init__.py:\n\t{command}\n-include kiln.d\n")
    subprocess.run(["make"], check=True)
    assert subprocess.run(["make", "-q"]).returncode == 0
    later = os.stat("out/kiln/__init__.py").st_mtime + 1
    os.utime(AWKWARD, (later, later))
    assert subprocess.run(["make", "-q"]).returncode == 1


def test_a_target_is_touched_when_any_output_changes(project):
    project.build("-d", "kiln.d")
    target = Path("out/kiln/__init__.py")
    text, later = target.read_text(), target.stat().st_mtime_ns + 10**11
    os.utime(target, ns=(later, later))
    project.replace("kiln.td", "Heat up", "Get hot")
    project.build("-d", "kiln.d")
    assert target.read_text() == text and target.stat().st_mtime_ns != later


def test_a_stamp_follows_the_output_and_is_the_target(project):
    stamps = []
    for old, new in (("", ""), ("def ", "def  "), ("Heat up", "Get hot")):
        project.replace("kiln.td", old, new)
        project.build("-d", "kiln.d", "--stamp", "kiln.stamp")
        stamps.append(Path("kiln.stamp").read_text())
    assert stamps[0] == stamps[1] != stamps[2]
    assert read_rule("kiln.d")[0] == "kiln.stamp:"


@pytest.mark.parametrize(
    "folder, written", [("a[1]", r"a\[1]"), ("b[1]", "b[1]"), ("a:", r"a\:")]
)
def test_what_make_would_expand_is_escaped(project, folder, written):
    for name in ("a1", folder):
        project.write(f"{name}/more.td", "")
    project.append("kiln.td", f'include "{folder}/more.td"\n')
    project.build("-d", "kiln.d")
    assert f"{written}/more.td" in read_rule("kiln.d")[1]
