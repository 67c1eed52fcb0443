import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from threading import Timer

PATIENCE_SECONDS = 120


@contextmanager
def watching(*arguments):
    """Gives a function that reads the watcher's messages up to the expected text."""
    command = [sys.executable, "-m", "tdgen", *arguments, "--watch"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        deadline = Timer(PATIENCE_SECONDS, process.kill)
        deadline.start()

        def read_until(text):
            said = ""
            while text not in said:
                line = process.stderr.readline()
                assert line, f"the watcher never said {text!r}:\n{said}"
                said += line
            return said

        try:
            yield read_until
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.stderr.read()
            assert process.wait() == 0
        finally:
            deadline.cancel()
            process.kill()


def save(project, name, old, new):
    """Save as editors do, by replacing the file."""
    project.write("saved", (project.root / name).read_text().replace(old, new))
    os.replace("saved", name)


def test_edits_are_named_and_errors_survived(project):
    with watching(*project.arguments) as read_until:
        read_until("watching")
        save(project, "kiln.td", 'summary = "Heat up"', "arguments = (ins I1Attr:$hot)")
        assert read_until("written").startswith("tdgen: changed kiln.fire\n")

        before = project.output()
        save(project, "inc/base.td", "class ", "clas ")
        assert "inc/base.td:3:1: error:" in read_until("waiting for a fix")
        assert project.output() == before
        save(project, "inc/base.td", "clas ", "class ")
        read_until("up to date")

        save(project, "kiln.td", '"fire"', '"burn"')
        said = read_until("written")
        assert said.startswith("tdgen: added kiln.burn\ntdgen: removed kiln.fire\n")
    assert project.ops() == ["kiln.burn"]


def test_what_is_kept_between_runs_changes_no_result(project):
    ops = (f'def Kiln_N{n}Op : Kiln_Op<"n{n}">; // {"." * 400}\n' for n in range(100))
    project.append("kiln.td", "".join(ops))
    edits = [
        ("kiln.td", '"n7">;', '"n7"> { let arguments = (ins I32Attr:$heat); }'),
        ("inc/base.td", '"attr-dict"', '"`now` attr-dict"'),
        ("kiln.td", '"n3">;', '"n3"> { let arguments = (ins I64Attr:$heat); }'),
    ]
    with watching(*project.arguments) as read_until:
        read_until("watching")
        for edit in edits:
            save(project, *edit)
            read_until("written")
            project.build("--check", "--no-cache")


def test_a_missing_include_is_awaited_and_then_followed(project):
    project.append("kiln.td", 'include "later/more.td"\n')
    with watching(*project.arguments) as read_until:
        assert "later/more.td" in read_until("watching")
        project.write("staged/more.td", 'def Kiln_VentOp : Kiln_Op<"vent">;\n')
        os.rename("staged", "later")
        read_until("2 ops")
        save(project, "later/more.td", '"vent"', '"seal"')
        read_until("added kiln.seal")


def test_hooks_and_settings_are_followed(project):
    project.add_gap()
    project.write(
        "pyproject.toml",
        '[[tool.tdgen.jobs]]\ninputs = ["kiln.td"]\noutput = "out"\n'
        'include-dirs = ["inc"]\nhooks = ["kiln_hooks"]\ndefines = []\n',
    )
    with watching() as read_until:
        assert "0 gaps" in read_until("watching")
        save(project, "kiln_hooks.py", "kiln.glaze", "kiln.other")
        read_until("1 gap ")
        save(project, "kiln_hooks.py", "hooks = ", "import later\nhooks = ")
        assert "No module named 'later'" in read_until("waiting for a fix")
        project.write("later.py", "")
        read_until("up to date")
        save(project, "pyproject.toml", "defines = []", 'define = ["COOL"]')
        read_until("did you mean 'defines'?")
        save(project, "pyproject.toml", "define ", "defines ")
        read_until("added kiln.cool")


def test_deleted_output_is_restored(project):
    with watching(*project.arguments) as read_until:
        read_until("watching")
        before = project.output()
        os.unlink("out/kiln/ops.py")
        read_until("1 file written")
    assert project.output() == before


def test_a_name_that_is_not_utf8_is_survived(project):
    with watching(*project.arguments) as read_until:
        read_until("watching")
        for old, new in (("Heat up", "Get hot"), ("Get hot", "Glow")):
            save(project, "kiln.td", old, new)
            read_until("written")
            project.write(os.fsdecode(new.encode() + b"\xe9.txt"), "")
    assert "Glow" in project.text()


def test_a_new_file_in_a_project_is_noticed(project):
    with watching(".", "-o", "out") as read_until:
        read_until("watching")
        more = 'include "base.td"\ndef Kiln_RestOp : Kiln_Op<"rest">;\n'
        project.write("saved", more)
        os.replace("saved", "inc/more.td")
        assert "tdgen: added kiln.rest\n" in read_until("written")
