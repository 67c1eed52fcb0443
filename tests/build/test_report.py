"""The report, the stubs, and hooks that serve many ops."""

import json

import pytest

from tdgen import opt
from tdgen.diagnostics import TdgenError

GAPS = """\
def Hot : NativeOpTrait<"Hot">;
def Clay : Type<CPred<"isClay($_self)">>;
class Kiln_ClayOp<string name> : Op<Kiln_Dialect, name> { let results = (outs Clay); }
class Kiln_RawOp<string name, code cpp = ""> : Op<Kiln_Dialect, name> {
  let hasCustomAssemblyFormat = 1;
  let extraClassDefinition = cpp;
}
def Kiln_HeatOp : Op<Kiln_Dialect, "heat", [Hot]>;
foreach n = 1...5 in def Kiln_Clay#n#Op : Kiln_ClayOp<"clay." # n>;
def Kiln_RawAOp : Kiln_RawOp<"raw.a", [{ return parsePlain(parser); }]>;
def Kiln_RawBOp : Kiln_RawOp<"raw.b">;
"""


@pytest.fixture
def gaps(project, monkeypatch):
    project.append("kiln.td", GAPS)
    monkeypatch.syspath_prepend(project.root)
    return project


def advice(text):
    return [line.strip() for line in text.splitlines() if line.startswith(" ")]


def test_the_report_groups_by_hook_with_syntax_first(gaps):
    text = gaps.build("--report").stdout
    assert advice(text) == [
        "close each with @hooks.parser(NAME) and @hooks.printer(NAME)",
        'close all 5 with @hooks.function("isClay")',
        'close it with @hooks.verifier("Hot")',
    ]
    assert "gap in 'kiln.clay.1', 'kiln.clay.2', 'kiln.clay.3' and 2 more: " in text


def test_the_full_list_and_json_hold_every_gap(gaps):
    assert len(advice(gaps.build("--report-format", "full").stdout)) == 8
    (dialect,) = json.loads(gaps.build("--report-format", "json").stdout)["dialects"]
    assert (dialect["complete_ops"], len(dialect["gaps"])) == (1, 8)
    assert dialect["gaps"][0]["place"] == "kiln.td:13:5"


def test_a_stub_closes_no_gap_until_it_is_filled_in(gaps):
    gaps.build("--hook-stubs", "stubs.py")
    text = (gaps.root / "stubs.py").read_text()
    assert text.index("hooks.parser") < text.index("isClay") < text.index('"Hot"')
    assert 'From kiln.td:7:24:\n\n    ```\n    def Clay : Type<CPred<"isClay' in text
    assert "8 gaps" in gaps.build("--hooks", "stubs").stderr
    head, name, tail = text.partition('@hooks.function("isClay")')
    gaps.write(
        "stubs.py",
        head + name + tail.replace("raise NotImplementedError", "return True", 1),
    )
    assert "3 gaps" in gaps.build("--hooks", "stubs").stderr


def test_a_directives_stub_says_what_to_return(project):
    project.append(
        "kiln.td",
        """def Kiln_SetOp : Op<Kiln_Dialect, "set"> {
          let arguments = (ins I32Attr:$n, AnyType:$x);
          let assemblyFormat = "$n custom<Dial>(ref($n), $x, type($x)) attr-dict";
        }""",
    )
    project.build("--hook-stubs", "stubs.py")
    text = (project.root / "stubs.py").read_text()
    assert "`given` are: ref($n). It returns: $x, type($x)." in text


def test_stubs_never_overwrite(gaps):
    gaps.write("stubs.py", "mine")
    done = gaps.build("--hook-stubs", "stubs.py", status=1)
    assert "'stubs.py' exists, so it is not overwritten" in done.stderr
    assert (gaps.root / "stubs.py").read_text() == "mine"


def test_the_closest_of_the_hooks_for_many_serves_each_op(gaps):
    gaps.write(
        "many_hooks.py",
        """
from tdgen.hooks import Hooks, calling, of_class

hooks = Hooks()
hooks.checks_nothing("Hot")
hooks.parser("kiln.*")(lambda p: p.literal("any"))
hooks.parser(calling("parsePlain"))(lambda p: p.literal("plain"))
hooks.printer("kiln.*")(lambda p: None)

def refuse(text):
    def verify(op):
        raise op.op_error(text)
    return verify

hooks.verifier("kiln.clay.*")(refuse("by pattern"))
hooks.verifier(of_class("Kiln_ClayOp"))(refuse("by class"))
hooks.verifier("kiln.clay.2")(refuse("by name"))
""",
    )
    assert "5 gaps" in gaps.build("--hooks", "many_hooks").stderr
    context = opt.make_context(load=["out"])
    opt.parse("kiln.raw.a plain\nkiln.raw.b any\nkiln.fire", context)
    for number, text in ((1, "by class"), (2, "by name")):
        with pytest.raises(TdgenError, match=text):
            opt.verify(
                opt.parse(f'"kiln.clay.{number}"() : () -> i1', context), context
            )


@pytest.mark.parametrize(
    "hook, missing, hint",
    [
        ('verifier("kiln.haet")', "kiln.haet", "kiln.heat"),
        ('verifier("klin.heat")', "klin.heat", "kiln.heat"),
        ('parser("!kiln.*")', "!kiln.*", None),
        ('method("kiln.het::getHeat")', "kiln.het", "kiln.heat"),
        ('function("isClai")', "isClai", "isClay"),
        ('directive_parser("Dial")', "Dial", None),
        ('verifier("kiln.clay.*", "Hot")', None, None),
        ('function("isClay", "isa<Clay>")', None, None),
        ('verifier("loom.lift", "loom.drop", "Woven")', None, None),
    ],
)
def test_a_hook_that_names_nothing_is_pointed_at(gaps, hook, missing, hint):
    head = "from tdgen.hooks import Hooks\nhooks = Hooks()\n"
    gaps.write("mine.py", f"{head}@hooks.{hook}\ndef serve(*given): pass\n")
    said = gaps.build("--hooks", "mine").stderr
    kind = hook.partition("(")[0]
    expected = f"mine.py:3:{len(kind) + 10}: warning: this {kind} hook is never used"
    assert f"{expected}: nothing is named '{missing}'" in said or not missing
    assert ("warning" in said) == bool(missing)
    assert f"did you mean '{hint}'?" in said or not hint
