"""The command: files, chunks, passes and exit status."""

import os
import subprocess
import sys

import pytest

GOOD = "func.func private @f()\n"
PRINTED = "module {\n  func.func private @f()\n}\n"
TWICE = """func.func @f(%a: i32) -> (i32, i32) {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  return %x, %y : i32, i32
}"""


def test_a_failing_chunk_prints_nothing_and_the_rest_go_on(opt):
    run = opt(
        f"{GOOD}// -----\n\n  func.func @g()\n// -----\n{GOOD}", "--split-input-file"
    )
    assert run.status == 1
    assert run.out == f"{PRINTED}// -----\n// -----\n{PRINTED}"
    assert run.err == (
        "<stdin>:4:3: error: 'func.func' op symbol declaration cannot have public visibility\n"
        "  func.func @g()\n"
        "  ^\n"
    )


def test_chunks_share_no_aliases(opt):
    run = opt("!t = i32\n// -----\nfunc.func private @f(!t)", "--split-input-file")
    assert run.errors == ["<stdin>:3:22: error: undefined symbol alias id 't'"]


def test_empty_input_is_an_empty_module(opt):
    assert opt("// nothing") == (0, "module {\n}\n", "")


@pytest.mark.parametrize("text", [TWICE, TWICE.replace("%y :", "%z :")])
def test_line_ends_bom_and_comments_change_nothing(opt, text):
    messy = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode() + b" // \xff \xc3\xa9"
    assert opt(messy) == opt(text)
    assert opt("// old line ends\r" + text.replace("\n", "\r")) == opt("\n" + text)


def test_bytes_that_are_not_text(opt):
    assert '{t.a = "\\FF"}' in opt(b'module attributes {t.a = "\xff"} {}').out
    done = subprocess.run(
        [sys.executable, "-c", "from tdgen.opt.cli import main; exit(main())"],
        input=b"module \xff",
        capture_output=True,
    )
    assert done.returncode == 1
    assert done.stderr.startswith(
        b"<stdin>:1:8: error: unexpected byte 0xFF: the input is not UTF-8\n"
    )


def test_files_in_and_out(opt, tmp_path):
    source, output = tmp_path / "in.mlir", tmp_path / "out.mlir"
    source.write_text(GOOD)
    assert opt("", source, "-o", output) == (0, "", "")
    assert output.read_text() == PRINTED

    source.write_text("?")
    assert opt("", source, "-o", output).errors == [
        f"{source}:1:1: error: expected operation name"
    ]
    assert output.read_text() == PRINTED


@pytest.mark.parametrize(
    "flags, message",
    [
        (["gone.mlir"], "cannot read 'gone.mlir': No such file or directory"),
        (["-o", "."], "cannot write '.': Is a directory"),
        (["--load", "gone"], "cannot load 'gone': not a folder"),
        (["--load", "."], "cannot load '.': it holds no generated dialect"),
        (["-p", "canonicalise"], "unknown pass 'canonicalise'"),
        (["-p", "cse{"], "cannot read the pass pipeline 'cse{': "),
        (["-p", "cse{depth=1}"], "pass 'cse': no such option 'depth'"),
    ],
)
def test_faults_outside_the_input(opt, tmp_path, monkeypatch, flags, message):
    monkeypatch.chdir(tmp_path)
    run = opt(GOOD, *flags)
    assert run.status == 1
    assert run.err.startswith("tdgen-opt: error: " + message)


@pytest.mark.parametrize(
    "flags, message",
    [
        (["-O4"], "argument -O: invalid choice: 4"),
        (["-t", "obj", "--mcpu", "gfx1250", "--split-input-file"], "writes one object"),
    ],
)
def test_bad_usage(opt, capsys, flags, message):
    with pytest.raises(SystemExit, match="2"):
        opt(GOOD, *flags)
    assert message in capsys.readouterr().err


def test_passes_run(opt):
    assert "return %0, %0 : i32, i32" in opt(TWICE, "-p", "cse").out


def test_canonicalize_can_make_constants(opt):
    text = TWICE.replace(
        "(%a: i32) -> (i32, i32) {", "() -> (i32, i32) {\n%a = arith.constant 3 : i32"
    )
    assert "%c9_i32 = arith.constant 9 : i32" in opt(text, "-p", "canonicalize,cse").out


def test_a_failing_pattern_is_reported_at_its_op(opt, monkeypatch):
    def fail(self, constants):
        raise ValueError("cannot be rewritten")

    monkeypatch.setattr("tdgen.dialects.arith.MulIOp.fold", fail)
    run = opt(TWICE, "-p", "canonicalize")
    assert run.errors == ["<stdin>:2:8: error: 'arith.muli' op cannot be rewritten"]
    assert run.err.endswith("tdgen-opt: note: in pass 'canonicalize'\n")


def test_what_a_pass_leaves_is_verified(opt, monkeypatch):
    def drop_return(self, context, module):
        block = module.body.block.first_op.body.block
        block.erase_op(block.last_op)

    monkeypatch.setattr(
        "xdsl.transforms.dead_code_elimination.DeadCodeElimination.apply", drop_return
    )
    run = opt(TWICE, "-p", "dce")
    assert run.errors == [
        "<stdin>:3:8: error: block with no terminator, has 'arith.muli'"
    ]
    assert run.err.endswith("tdgen-opt: note: after pass 'dce'\n")


def run_in_shell(script, tmp_path):
    """`opt` in the script stands for the command."""
    start = "from tdgen.opt.cli import main; exit(main())"
    script = f'opt() {{ "{sys.executable}" -c "{start}" "$@"; }}; {script}'
    return subprocess.run(
        ["sh", "-c", script], cwd=tmp_path, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    "script, message",
    [
        ("opt in.mlir >&-", "cannot write '<stdout>': the stream is closed"),
        ("opt <&-", "cannot read '<stdin>': the stream is closed"),
        (
            "ulimit -f 1; opt in.mlir -o in.mlir",
            "cannot write 'in.mlir': File too large",
        ),
    ],
)
def test_failing_streams_and_writes_lose_nothing(tmp_path, script, message):
    text = "".join(f"func.func private @f{n}()\n" for n in range(100))
    (tmp_path / "in.mlir").write_text(text)
    done = run_in_shell(script, tmp_path)
    assert (done.returncode, done.stderr) == (1, f"tdgen-opt: error: {message}\n")
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]


def test_the_output_keeps_its_link_and_mode(opt, tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    assert opt(GOOD, "-o", link).status == opt(GOOD, "-o", os.devnull).status == 0
    assert link.is_symlink() and real.read_text() == PRINTED
    assert real.stat().st_mode & 0o777 == 0o600


def test_an_interrupt_is_quiet(opt, monkeypatch):
    def interrupt(argv):
        raise KeyboardInterrupt

    monkeypatch.setattr("tdgen.opt.arguments.parse_arguments", interrupt)
    assert opt(GOOD) == (130, "", "")


def test_bytecode_is_named(opt):
    assert opt(b"ML\xefR\rMLIR22.1.8\x00").err == (
        "tdgen-opt: error: '<stdin>' is MLIR bytecode, and only text can be read\n"
        "tdgen-opt: note: convert it with `mlir-opt FILE.mlirbc -o FILE.mlir`\n"
    )


def test_pythons_words_appear_only_on_request(opt, monkeypatch):
    monkeypatch.setattr("tdgen.dialects.arith.MulIOp.verify_", lambda op: op.missing)
    plain = opt(TWICE)
    assert plain.errors == [
        "<stdin>:2:8: error: 'arith.muli' op cannot be handled: the code for it failed (--traceback shows where)"
    ]
    assert "AttributeError" not in plain.err
    assert "AttributeError" in opt(TWICE, "--traceback").err


def test_only_the_dialects_in_use_are_imported():
    script = (
        "import sys; from tdgen.opt.cli import main; main([])\n"
        "print(*sorted(m for m in sys.modules if m.count('.') == 2 and '.dialects.' in m))"
    )
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, input=GOOD, capture_output=True, text=True)
    names = done.stdout.splitlines()[-1].split()
    assert [name for name in names if name.startswith("tdgen")] == [
        "tdgen.dialects.func"
    ]
    assert "xdsl.dialects.func" not in names


def test_help_does_not_import_xdsl():
    script = (
        "import atexit, sys; from tdgen.opt.cli import main\n"
        "atexit.register(lambda: print('xdsl' in sys.modules)); main(['--help'])"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True
    )
    assert done.stdout.startswith("usage: tdgen-opt")
    assert done.stdout.endswith("\nFalse\n")


@pytest.mark.parametrize("step", ["verify_", "print", "result_names"])
def test_traceback_shows_the_exception_at_any_step(opt, monkeypatch, step):
    from tdgen.dialects import arith

    monkeypatch.setattr(arith.ConstantOp, step, lambda *_: {}["misspelt"])
    run = opt("func.func @f() { %0 = arith.constant 1 return }", "--traceback")
    assert run.errors[0].startswith("<stdin>:1:23: error: 'arith.constant' op")
    assert "KeyError: 'misspelt'" in run.err
