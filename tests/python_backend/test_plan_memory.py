"""A generator that has seen earlier versions of a dialect writes what a new one does."""

import random

import pytest

from tdgen.backends.python.ops import classes
from tdgen.build.job import Job
from tdgen.build.pipeline import Pipeline
from tdgen.build.reporting.console import Console

DIALECT = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
def Other_Dialect : Dialect {{ let name = "other"; let cppNamespace = "::other"; }}
def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"Slow", 0>, I32EnumAttrCase<"Fast", 1>]> {{
  let cppNamespace = "::other";
  let genSpecializedAttr = 0;
}}
def ModeAttr : EnumAttr<Other_Dialect, Mode, "mode">;
def T_Dialect : Dialect {{ let name = "t"; let cppNamespace = "::t"; }}
class T_Op<string name, list<Trait> traits = []> : Op<T_Dialect, name, traits>;
def Pot : TypeDef<T_Dialect, "Pot"> {{
  let mnemonic = "{mnemonic}";
  let parameters = (ins "int":$size);
  let assemblyFormat = "`{opener}` $size";
}}
def Sized : OpInterface<"Sized"> {{
  let cppNamespace = "::t";
  let methods = [InterfaceMethod<"", "int", "{method}", (ins), "", "return 1;">];
}}
def Small : Type<CPred<"$_self.isInteger({width})">, "small", "::mlir::Type">;
{first}
def T_FireOp : T_Op<"fire", [{trait}]> {{
  let arguments = (ins Arg<Small, "{note}">:$a, DefaultValuedAttr<I32Attr, "{default}">:$heat);
  let results = (outs Pot:$pot);
  let assemblyFormat = "$a attr-dict `:` type($a) `->` type($pot)";
  let extraClassDeclaration = "{declaration}";
}}
def T_CoolOp : T_Op<"cool", [HasParent<"KilnOp">]> {{
  let arguments = (ins Small:$a, DefaultValuedAttr<I32Attr, "{default}">:$heat);
}}
{last}
"""
CHOICES = {
    "mnemonic": ["pot", "jug"],
    "opener": ["<", "of"],
    "method": ["getSize", "getHeat", "heat"],
    "width": [8, 16],
    "trait": ["Commutative", "Sized", "DeclareOpInterfaceMethods<Sized>"],
    "note": ["", "the clay"],
    "default": ["1", "::other::Mode::Fast"],
    "declaration": ["", "int getSize() { return 2; }"],
    "first": [
        "",
        'def T_AOp : T_Op<"a"> { let arguments = (ins Type<CPred<"$_self.isF32()">, "small">:$x); }',
        'def T_AOp : T_Op<"a"> { let arguments = (ins DefaultValuedAttr<I64Attr, "::other::Mode::Fast">:$x); }',
    ],
    "last": ["", 'def T_KilnOp : T_Op<"kiln">;', 'def T_KilnOp : T_Op<"oven">;'],
}
USUAL = {name: values[0] for name, values in CHOICES.items()}


@pytest.fixture
def files(tmp_path):
    def generate(pipeline, choices):
        (tmp_path / "t.td").write_text(DIALECT.format(**choices))
        plan = pipeline.plan(Job((str(tmp_path / "t.td"),), dialect="t"))
        assert plan.failure is None
        return plan.files, plan.result

    return generate


def pipeline():
    return Pipeline(None, Console(quiet=True))


def test_no_series_of_edits_changes_the_result(files):
    rng, watcher, choices = random.Random(0), pipeline(), dict(USUAL)
    edits = [(name, value) for name, values in CHOICES.items() for value in values] * 2
    rng.shuffle(edits)
    for name, value in edits:
        if choices[name] != value:
            choices[name] = value
            assert files(watcher, choices) == files(pipeline(), choices), choices


def test_only_new_and_changed_ops_are_planned(files, monkeypatch):
    watcher, planned, plan = pipeline(), [], classes._plan

    def noting(context, *rest):
        planned.append(context.op.name)
        return plan(context, *rest)

    choices = USUAL | {"last": CHOICES["last"][1]}
    files(watcher, choices)
    monkeypatch.setattr(classes, "_plan", noting)
    files(watcher, choices | {"note": "the clay", "first": 'def T_B : T_Op<"b">;'})
    assert planned == ["t.b", "t.fire"]


def test_an_enum_that_only_a_default_borrows_stays_in_the_package(files):
    watcher, choices = pipeline(), USUAL | {"default": "::other::Mode::Fast"}
    choices["last"] = CHOICES["last"][1]
    files(watcher, choices)
    (package,), _ = files(watcher, choices | {"first": 'def T_B : T_Op<"b">;'})
    assert "enums._Mode.Fast" in package.texts["ops.py"]
    assert "class _Mode(" in package.texts["enums.py"]
