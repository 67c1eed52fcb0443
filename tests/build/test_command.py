"""Usage, messages, gaps and hooks, and the Python function."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import tdgen


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("kiln.td", "name the output folder with -o DIR"),
        ("kiln.td --report --check", "name the output folder with -o DIR"),
        ("kiln.td -o out --check --watch", "--check and --watch cannot be combined"),
        ("a.td b.td --dump-json", "--dump-json takes one input file"),
        ("a.td --dump-json --strict", "--dump-json and --strict cannot be combined"),
        ("a.td --dump-json -d a.d", "-d needs -o"),
        ("-o out", "-o, -d, --stamp, --emit and --dialect need an input file"),
        ("kiln.td -o out --stric", "unrecognized arguments: --stric"),
    ],
)
def test_bad_usage(project, arguments, message):
    done = project.tdgen(*arguments.split())
    assert done.returncode == 2
    assert done.stderr.endswith(f"tdgen: error: {message}\n")


def test_version(project):
    assert project.tdgen("--version").stdout == f"tdgen {tdgen.__version__}\n"


def test_a_run_says_one_line(project):
    done = project.build()
    line = r"tdgen: kiln: 1 op, 0 gaps; (\d+) files written \(\d+\.\d\d s\)\n"
    assert int(re.fullmatch(line, done.stderr)[1]) == len(project.output())
    assert done.stdout == ""


def test_warnings_come_back_from_the_cache_and_quiet_hides_them(project):
    project.append("kiln.td", 'dump "look here";\n')
    for _ in range(2):
        assert ": note: look here" in project.build().stderr
    done = project.build("-q")
    assert done.stdout + done.stderr == ""


def test_quiet_still_shows_errors(project):
    project.append("kiln.td", "def A : Missing;\n")
    assert "kiln.td:6:9: error:" in project.build("-q", status=1).stderr


def on_a_terminal(project, **environment):
    """What the command shows, with every run counted as a slow one."""
    pty = pytest.importorskip("pty")
    code = (
        "from tdgen import cli; from tdgen.build.reporting import console;"
        "console._SECONDS_BEFORE_PROGRESS = -1; cli.main()"
    )
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment
    command = [sys.executable, "-c", code, *project.arguments]
    subprocess.run(command, stderr=terminal, env=environment, check=True)
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    return shown.decode()


def test_progress_and_colour_are_for_terminals(project):
    project.append("kiln.td", "def A : Missing;\n")
    shown = on_a_terminal(project)
    assert shown.startswith("tdgen: reading kiln.td...\r\x1b[K")
    assert "\x1b[1;31merror:" in shown
    assert " error: " in on_a_terminal(project, NO_COLOR="1")
    assert "\x1b" not in project.build(status=1).stderr


def test_dump_json(project):
    project.write("a.td", "def A { int x = 3; }\n")
    printed = project.tdgen("a.td", "--dump-json").stdout
    assert json.loads(printed)["A"]["x"] == 3
    assert project.tdgen("a.td", "--dump-json", "-o", "a.json").stdout == ""
    assert Path("a.json").read_text() == printed


def test_report_names_each_gap_its_place_and_its_hook(project):
    project.add_gap()
    project.build()
    heading, gap, hook = project.build("--report").stdout.splitlines()
    assert heading == "kiln: 1 of 2 ops complete; gaps: 1 verification"
    assert re.match(r"kiln.td:6:\d+: verification gap in 'kiln.glaze': ", gap)
    assert hook == '  close it with @hooks.verifier("kiln.glaze")'


def test_report_needs_no_output(project):
    done = project.tdgen("kiln.td", "-Iinc", "--report")
    assert done.stdout == "kiln: 1 of 1 op complete; no gaps\n"
    assert sorted(os.listdir()) == ["inc", "kiln.td"]


def test_strict_fails_until_the_gap_is_closed(project):
    project.add_gap()
    errors = project.build("--strict", status=1).stderr
    assert re.match(r"kiln.td:6:\d+: error: ", errors)
    assert errors.endswith("no gap in syntax or verification; found 1\n")
    assert not os.path.exists("out")
    project.build()
    project.build("--strict", status=1)
    project.build("--strict", "--hooks", "kiln_hooks")


def test_strict_allows_a_missing_folder(project):
    project.append("kiln.td", 'def A : Kiln_Op<"a"> { let hasFolder = 1; }\n')
    assert "gaps: 1 folding" in project.build("--strict", "--report").stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "tdgen: error: cannot import hook module 'h': ModuleNotFoundError"),
        (
            "\n1 / 0",
            "h.py:2:1: error: cannot import hook module 'h': ZeroDivisionError",
        ),
        ("\ndef (", "h.py:2:1: error: cannot import hook module 'h': SyntaxError"),
        ("exit(3)", "h.py:1:1: error: cannot import hook module 'h': SystemExit: 3"),
        ("import os; os._exit(4)", "'h': Python stopped with status 4"),
        ("hooks = 1", "hook module 'h' must define `hooks = tdgen.hooks.Hooks()`"),
    ],
)
def test_broken_hooks(project, text, message):
    if text:
        project.write("h.py", text)
    assert message in project.build("--hooks", "h", status=1).stderr


@pytest.mark.parametrize("name", ["kiln_hooks.py", "./kiln_hooks", ""])
def test_hooks_are_not_named_by_path(project, name):
    project.add_gap()
    assert "is no module name" in project.build("--hooks", name, status=1).stderr


def test_hooks_may_print(project):
    project.add_gap()
    project.append("kiln_hooks.py", "print('hello')\n")
    assert project.build("--hooks", "kiln_hooks", "--strict").stdout == ""


def test_the_users_hooks_come_before_the_default_ones(project):
    project.add_gap()
    project.replace("inc/base.td", 'name = "kiln"', 'name = "rocdl"')
    project.build("--hooks", "kiln_hooks")
    modules = project.output()["rocdl/_support.py"].decode()
    assert modules.index('"kiln_hooks"') < modules.index('"tdgen.support.rocdl.hooks"')


def test_generate_does_what_the_command_does(project, capfd):
    project.add_gap()
    project.build("-DCOOL")
    settings = {"include_dirs": [Path("inc")], "defines": "COOL"}
    assert not tdgen.generate("kiln.td", "api", check=True, **settings).up_to_date
    assert not os.path.exists("api")
    first = tdgen.generate(Path("kiln.td"), Path("api"), **settings)
    assert project.output("api") == project.output()
    assert "api/kiln/__init__.py" in first.changed
    (kiln,) = first.dialects
    assert (kiln.name, kiln.ops, kiln.complete_ops) == ("kiln", 3, 2)
    assert kiln.gap_counts()["verification"] == 1

    again = tdgen.generate(["kiln.td"], "api", **settings)
    assert again.up_to_date and again.dialects == first.dialects
    assert capfd.readouterr() == ("", "")


def test_generate_raises_on_bad_input(project):
    with pytest.raises(tdgen.TdgenError, match=r"kiln.td:1:9: error: .*base\.td"):
        tdgen.generate("kiln.td", "out")


def test_a_run_says_what_changed_and_against_gives_the_account(project):
    project.build("-D", "COOL")
    done = project.tdgen("kiln.td", "-I", "inc", "--against", "out", "--check")
    assert done.returncode == 1 and "kiln.cool" in done.stdout
    done = project.build("--against", "out", "--report-format", "json")
    (change,) = json.loads(done.stdout)["changes"]
    assert (change["name"], change["kind"]) == ("kiln.cool", "removed")
    assert done.stderr.startswith("tdgen: removed kiln.cool\n")
    assert "kiln.cool" not in project.build().stderr
    project.build("--against", "out", "--check")
    said = project.build("--report-format", "markdown", status=2).stderr
    assert "without --against, --report-format is one of grouped, full, json" in said
