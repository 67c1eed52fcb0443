"""What `--against` and each run's summary say of a change."""

import json
import shutil

import pytest

from tdgen.cli import main
from tests.changes.conftest import HEAD

ALL = ["text", "generic", "python"]
IR = ["text", "generic"]
ENUM = 'def Cone : I32EnumAttr<"Cone", "", [{}]> {{ let cppNamespace = "::kiln"; }}'
SIX, TEN = 'I32EnumAttrCase<"six", 0>', 'I32EnumAttrCase<"ten", 1>'


def op(args, format="", results="", traits=""):
    return f'K<"@", (ins {args}), "{format}", (outs {results}), [{traits}]>'


PEAK = op("I32Attr:$peak", "$peak attr-dict")
X = op("I32:$x", "$x attr-dict")
# Before, after, what it breaks, and words that it must be told in.
CHANGES = {
    "syntax": (PEAK, op("I32Attr:$peak", "`to` $peak attr-dict"), ["text"], "its syntax is now `to` $peak attr-dict"),
    "spelled": (PEAK, op("I32Attr:$top", "$top attr-dict"), ALL[1:], "attribute 'peak' is now named 'top'"),
    "key": (op("I32Attr:$a", "attr-dict"), op("I32Attr:$b", "attr-dict"), ALL, "is now named 'b'"),
    "operand": (X, op("I32:$y", "$y attr-dict"), ["python"], "operand 'x' is now named 'y'"),
    "optional": (X, op("I32:$x, Optional<I32>:$y", "$x (`and` $y^)? attr-dict"), [], "operand 'y' was added (optional)"),
    "clause": (
        op("OptionalAttr<I32Attr>:$a", "oilist(`a` $a) attr-dict"),
        op("OptionalAttr<I32Attr>:$a, OptionalAttr<I32Attr>:$b", "oilist(`b` $b | `a` $a) attr-dict"),
        [],
        "attribute 'b' was added",
    ),
    "segments": (
        op("Optional<I32>:$x, Optional<I32>:$y", traits="AttrSizedOperandSegments"),
        op("Optional<I32>:$x, Optional<I32>:$y, Optional<I32>:$z", traits="AttrSizedOperandSegments"),
        ["generic"],
        "operand 'z' was added",
    ),
    "between": (op("I32:$x, UnitAttr:$a"), op("I32:$x, UnitAttr:$b, UnitAttr:$a"), ["python"], "its constructor now takes x, b, a"),
    "required": (op("I32:$x"), op("I32:$x, I32Attr:$n"), ALL, "attribute 'n' was added: 32-bit"),
    "looser": (op("I32:$x"), op("AnyTypeOf<[F32, I32]>:$x"), [], "operand 'x' accepts more"),
    "tighter": (op("VectorOfAnyRankOf<[F32, I32]>:$x"), op("VectorOfAnyRankOf<[F32]>:$x"), IR, "operand 'x' must now be"),
    "cpp": (op('Type<CPred<"$_self.isF32()">, "hot">:$x'), op('Type<CPred<"$_self.isF16()">, "hot">:$x'), IR, "the C++ of the constraint"),
    "role": (X, op("I32Attr:$x", "$x attr-dict"), ALL, "operand 'x' is now an attribute"),
    "order": (op("I32:$x, I32:$y", "$x $y attr-dict"), op("I32:$y, I32:$x", "$x $y attr-dict"), ALL[1:], "its operands are now y, x"),
    "default": (op('DefaultValuedAttr<I32Attr, "1">:$n'), op('DefaultValuedAttr<I32Attr, "2">:$n'), ALL, "is now 2, not 1"),
    "check": (op("AnyType:$x, AnyType:$y"), op("AnyType:$x, AnyType:$y", traits='AllTypesMatch<["x", "y"]>'), IR, "gains the check that all of {x, y}"),
    "trait": (op("I32:$x, I32:$y"), op("I32:$x, I32:$y", traits="Commutative"), [], "gains IsCommutative"),
}  # fmt: skip
SAME = [
    """def B8Op : K<"b8", (ins AnyTypeOf<[I8, F32]>:$x), "$x attr-dict `:` type($x)">;
       def B16Op : K<"b16", (ins AnyTypeOf<[I16, F32]>:$x), "$x attr-dict `:` type($x)">;""",
    """foreach n = [16, 8] in def B # n # Op
         : K<"b" # n, (ins AnyTypeOf<[F32, I<n>]>:$x), "$x  attr-dict ``  `:` type( $x )"> { let summary = "New"; }""",
]
OTHERS = [
    ENUM.format(f"{SIX}, {TEN}") + 'def GoneOp : K<"gone", (ins)>; def CoolOp : K<"cool", (ins)>;',
    ENUM.format(SIX) + 'def NewOp : K<"new", (ins)>; def CoolOp : K<"chill", (ins)>;',
]  # fmt: skip
HOOKS = """from tdgen.hooks import Hooks
hooks = Hooks()
hooks.verifier("kiln.cool", "kiln.operand", "kiln.syntax", "kiln.b8")(print)
"""


def definitions(side):
    ops = (
        f'def {name}Op : {row[side].replace("@", name)};'
        for name, row in CHANGES.items()
    )
    return "\n".join((*ops, SAME[side], OTHERS[side]))


@pytest.fixture(scope="module")
def home(tmp_path_factory, generate):
    home = tmp_path_factory.mktemp("account")
    generate(home / "old", definitions(0))
    (home / "new.td").write_text(HEAD + definitions(1))
    (home / "account_hooks.py").write_text(HOOKS)
    shutil.copytree(home / "old", home / "bare", ignore=lambda *_: ["spec.json"])
    return home


@pytest.fixture
def run(home, monkeypatch, capsys):
    monkeypatch.chdir(home)
    return lambda *flags: (main(list(flags)), *capsys.readouterr())


def account(run, *flags):
    status, out, _ = run("new.td", "--report-format", "json", *flags)
    assert status == 0
    found = json.loads(out)
    return {c["name"]: c for c in found["changes"]}, found["stale_hooks"]


def test_each_change_is_told_with_what_it_breaks(run):
    changes, stale = account(run, "--against", "old", "--hooks", "account_hooks")
    for name, (_, _, breaks, words) in CHANGES.items():
        change = changes.pop(f"kiln.{name}")
        assert (name, change["kind"], change["breaks"]) == (name, "changed", breaks)
        assert words in "; ".join(change["what"])
    assert {
        name: (c["kind"], c["breaks"], *c["what"]) for name, c in changes.items()
    } == {
        "kiln.new": ("added", [], "a new op"),
        "kiln.gone": ("removed", ALL, "the op is gone"),
        "kiln.chill": ("added", [], "was kiln.cool"),
        "kiln.cool": ("removed", ALL, "renamed to kiln.chill"),
        "kiln::Cone": ("changed", ALL, "case 'ten' was removed"),
    }
    assert {hook["name"]: hook["why"] for hook in stale} == {
        "kiln.cool": "renamed to kiln.chill",
        "kiln.operand": "operand 'x' is now named 'y'",
    }


def test_a_package_without_a_spec_misses_no_break_that_its_classes_show(run):
    changes, _ = account(run, "--against", "bare")
    for name, (_, _, breaks, _) in CHANGES.items():
        if name not in ("cpp", "trait"):
            assert set(breaks) <= set(changes[f"kiln.{name}"]["breaks"]), name
    assert changes["kiln.spelled"]["breaks"] == ["generic", "python"]
    assert changes["kiln.cool"]["what"] == ["renamed to kiln.chill"]
    assert "kiln::Cone" in changes


def test_check_fails_only_on_a_break(run):
    assert run("new.td", "--against", "old", "--check")[0] == 1
    status, out, _ = run("old.td", "--against", "old", "--check")
    assert (status, out) == (0, "0 added, 0 removed, 0 changed; 0 may break\n")


def test_text_and_markdown(run):
    text = run("new.td", "--against", "old")[1]
    assert (
        "changed kiln.operand (breaks: Python)\n  operand 'x' is now named 'y'\n"
        in text
    )
    page = run("new.td", "--against", "old", "--report-format", "markdown")[1]
    assert (
        r"| kiln.syntax | changed | custom form | its syntax is now \`to\` \$peak"
        in page
    )


def test_a_folder_without_packages_is_refused(run):
    status, _, said = run("new.td", "--against", "nowhere")
    assert status == 1 and "--against: 'nowhere' holds no generated dialect" in said


def test_a_run_that_changes_a_package_says_how(run, home, tmp_path):
    out = shutil.copytree(home / "old", tmp_path / "out")
    said = run("new.td", "-o", str(out))[2]
    assert (
        "added kiln.chill, kiln.new" in said and "removed kiln.cool, kiln.gone" in said
    )
    assert "changed kiln.between, kiln.check, kiln.clause, kiln.cpp and 14 more" in said
    assert "added" not in run("new.td", "-o", str(out))[2]
