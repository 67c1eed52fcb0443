"""The command: files, chunks, passes and exit status."""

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
        (
            ["-p", "cse{depth=1}"],
            "pass 'cse': Provided arguments [\"depth\"] not found",
        ),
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
        (["-t", "asm"], "-t asm needs --mcpu"),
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
    def fail(self, op, rewriter):
        raise ValueError("cannot be rewritten")

    patterns = "xdsl.transforms.canonicalization_patterns.arith"
    monkeypatch.setattr(
        f"{patterns}.SignlessIntegerBinaryOperationConstantProp.match_and_rewrite", fail
    )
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
