"""What the translated loom dialect reads, prints and refuses."""

import ast
import importlib
import subprocess
import sys
from pathlib import Path

import pytest

VALID = (Path(__file__).parent / "loom/valid.mlir").read_text().split("// -----\n")
YARN = "%y = loom.spin 1 : !loom.yarn<wool>\n"
CLOTH = YARN + "%c = loom.weave %y <4> : <wool> -> <1x4xf32>\n"
PATTERN = "loom.pattern @p(%a: i32) { knot }\n"


def bare_lines(text):
    return [line.strip() for line in text.strip().splitlines()]


@pytest.mark.parametrize("text", VALID, ids=range(len(VALID)))
def test_prints_what_it_read(text, loom):
    printed = loom(text).printed
    assert bare_lines(printed)[1:-1] == bare_lines(text)
    assert loom(loom(text, generic=True).printed).printed == printed


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        (
            "loom.spin 1120 : !loom.yarn<silk*1>",
            "%silk = loom.spin 2 hanks : !loom.yarn<silk>",
        ),
        ("module attributes {a.b = #loom.span<5, 1>} {}", "#loom.span<1, 5>"),
        ("func.func private @f(!loom.spool007)", "(!loom.spool7)"),
        (
            CLOTH + "loom.cut %c[1, 1] : <1x4xf32> to !loom.cloth<1x4xf32>",
            "[1, 1] : <1x4xf32>\n",
        ),
    ],
)
def test_prints_the_usual_spelling(text, printed, loom):
    assert printed in loom(text).printed


@pytest.mark.parametrize(
    ("text", "messages"),
    [
        ("func.func private @f(!loom.reed)", ["no such thing on a loom: reed"]),
        ("func.func private @f(!loom.yarn<hemp>)", ["cannot spin hemp"]),
        (
            "func.func private @f(!loom.yarn<wool * 0>)",
            ["a yarn has 1 to 1000 plies, not 0"],
        ),
        ("func.func private @f(!loom.cloth<2xi64>)", ["'i64' is too thick"]),
        ("func.func private @f(!loom.cloth<2xindex>)", ["'index' is no thread"]),
        ("func.func private @f(i1 {loom.a = 1})", ["#0 gives a value to 'loom.a'"]),
        (
            "module attributes {a.b = #loom.stripes<1 | 0>} {}",
            ["stripe #1 cannot be 0 wide"],
        ),
        ("module attributes {loom.slack} {}", ['a loom has no "loom.slack"']),
        (
            "module attributes {loom.tension = -1} {}",
            ["'builtin.module' op has a bad tension: -1 : i64"],
        ),
        (
            "loom.spin -1 : !loom.yarn<wool>",
            ["'loom.spin' op is too long: 18446744073709551615"],
        ),
        ('loom.spin "" 1 : !loom.yarn<wool>', ["'loom.spin' op has an empty label"]),
        (
            YARN + "loom.twist %y : !loom.yarn<wool>",
            ["'loom.twist' op needs pairs, but has 1 operands"],
        ),
        (
            YARN
            + f"loom.twist {', '.join(['%y'] * 8)} : {', '.join(['!loom.yarn<wool>'] * 8)}",
            ["'loom.twist' op weighs 80 g"],
        ),
        (
            YARN + "loom.weave %y <31 mirrored> : <wool> -> <?x?xf32>",
            ["'loom.weave' op weighs 62 g"],
        ),
        (
            YARN + "loom.weave %y <4> : <wool> -> <4xf32>",
            [
                "'loom.weave' op inferred type(s) '!loom.cloth<1x4x!loom.yarn<wool>>' are "
                "incompatible with return type(s) of operation '!loom.cloth<4xf32>'",
                "'loom.weave' op failed to infer returned types",
            ],
        ),
        (
            CLOTH + "loom.cut %c[1, 2, 3] : <1x4xf32>",
            ["'loom.cut' op has the sizes [1, 2, 3] for '!loom.cloth<1x4xf32>'"],
        ),
        (
            CLOTH + "loom.cut %c[1, 5] : <1x4xf32>",
            ["'loom.cut' op cuts 5 from 4", "side 1 is made here"],
        ),
        (
            "loom.pattern @p(%a: i32) { knot %a : i32 }",
            ["'loom.knot' op ties end 0, which was never worked"],
        ),
        ("loom.repeat @p() : ()", ["'loom.repeat' op @p is not a pattern"]),
        (
            PATTERN + "loom.repeat @p() : ()",
            ["'loom.repeat' op does not fit @p", "it takes 1"],
        ),
    ],
)
def test_refuses_in_the_projects_words(text, messages, loom):
    assert [*loom(text).messages] == messages


def test_only_the_sums_have_gaps(loom):
    assert {(gap.kind, gap.owner) for gap in loom.gaps} <= {
        ("verification", "loom.sum")
    }


def test_a_constructor_infers_the_result_type(loom):
    module = loom.parse(CLOTH)
    dialect = importlib.import_module(type(weave := [*module.ops][-1]).__module__)
    assert str(dialect.FlipOp(weave.cloth).flipped.type) == "!loom.cloth<4x1xf32>"


def test_each_function_names_its_place(loom):
    code = (loom.output / "loom/translated.py").read_text()
    source = (Path(__file__).parent / "loom/lib/Loom.cpp").read_text()
    line = source.count("\n", 0, source.index("static int64_t widthOf")) + 1
    [function] = [
        f for f in ast.parse(code).body if getattr(f, "name", "") == "_width_of"
    ]
    head = code.splitlines()[function.lineno - 1 : function.body[0].lineno - 1]
    assert head[-1].endswith(f"-> int:  # lib/Loom.cpp:{line}")


def test_every_name_in_the_output_is_defined(loom):
    pytest.importorskip("ruff")
    command = [
        sys.executable,
        "-m",
        "ruff",
        "check",
        "--isolated",
        "--no-cache",
        "--select=F82",
    ]
    done = subprocess.run([*command, loom.output], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
