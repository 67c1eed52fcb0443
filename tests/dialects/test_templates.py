"""`--templates` overrides and adds templates."""

import importlib
import json
from pathlib import Path

import pytest
from xdsl.dialects import builtin

from tdgen.runtime import OpError

DIALECT = 'def T_GoOp : T_Op<"go"> { let summary = "Set off"; }'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "macros").mkdir()
    return tmp_path


def test_an_added_template_becomes_a_module(generate, folder):
    (folder / "summaries.py.jinja").write_text(
        "TABLE={ {% for op in dialect.ops %}{{ op.name | quote }}:{{ op.summary | quote }},{% endfor %} }"
    )
    package = generate(DIALECT, templates=folder).package
    assert importlib.import_module(".summaries", package.__name__).TABLE == {
        "t.go": "Set off"
    }


def test_an_overriding_template_can_build_on_the_stock_one(generate, folder):
    (folder / "parts/op.jinja").write_text(
        '{% include "stock/parts/op.jinja" %}\n    blurb = {{ op.summary | quote }}\n'
    )
    dialect = generate(DIALECT, templates=folder)
    assert dialect.op('"t.go"() : () -> ()').blurb == "Set off"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n{{ dialect.opz }}", "has no attribute 'opz'"),
        ("\n{% for %}", "Expected an expression"),
        ('\n{% include "nowhere.jinja" %}', "cannot find the template 'nowhere.jinja'"),
    ],
)
def test_a_mistake_in_a_template_is_located(refusal, folder, text, message):
    (folder / "extra.py.jinja").write_text(text)
    diagnostic = refusal(DIALECT, templates=folder)
    assert message in diagnostic.message
    assert str(diagnostic.span) == f"{folder}/extra.py.jinja:2:1"


def test_a_template_that_gives_no_python_is_named(refusal, folder):
    (folder / "extra.py.jinja").write_text("def (")
    assert refusal(DIALECT, templates=folder).message.startswith(
        "the template 'extra.py.jinja' gives invalid Python"
    )


def test_the_manuals_examples_work(generate, folder, request):
    root = request.config.rootpath
    blocks = (root / "docs/templates.md").read_text("utf-8").split("```jinja\n")[1:]
    names = ["ops.json.jinja", "macros/mine.jinja", "parts/op.jinja"]
    for name, block in zip(names, blocks, strict=True):
        (folder / name).write_text(block.split("```")[0])
    example = root / "examples/templates/checked/macros/constructors.jinja"
    assert example.read_text() == (folder / names[1]).read_text()
    package = generate(FAMILY + DIALECT, templates=folder).package
    assert json.loads(written(package, "ops.json"))["t.up"] == []
    assert package.GoOp.blurb == "Set off"
    assert "__init__" not in vars(package.up) and package.up(1).by.value.data == 1
    with pytest.raises(OpError, match="attribute 'by' failed to satisfy constraint"):
        package.up(builtin.StringAttr("far"))


def written(package, name):
    return Path(*package.__path__, name).read_text("utf-8")


FAMILY = """
class T_StepOp<string name> : T_Op<name> {
  let arguments = (ins I32Attr:$by);
  let assemblyFormat = "$by attr-dict";
}
foreach name = ["up", "down"] in def T_ # name : T_StepOp<name>;
"""


def test_a_family_shares_its_members(generate):
    shared = generate(FAMILY)
    up, down = shared.package.up, shared.package.down
    assert up.__base__ is down.__base__ and up.__base__.__name__ == "_StepOp"
    assert not isinstance(up(1), down)
    assert shared.prints("t.up 1\nt.down 2") == "t.up 1\nt.down 2"


def test_families_of_one_class_are_named_for_their_loops(generate):
    loops = "".join(
        f'foreach n = [8, 16] in def T_{name} # n # Op : T_Op<"{name}" # n> '
        f"{{ let arguments = (ins {type_}:$x); }}"
        for name, type_ in [("LoadB", "I1"), ("StoreB", "F32")]
    )
    bases = [cls.__base__.__name__ for cls in generate(loops).package.OPERATIONS]
    assert bases == ["_LoadBOp", "_LoadBOp", "_StoreBOp", "_StoreBOp"]


def test_a_macro_that_tells_ops_apart_gives_each_its_constructor(generate, folder):
    (folder / "macros/mine.jinja").write_text(
        "{% macro constructor_body(op) %}\n{{ stock.constructor_body(op) }}\n"
        "self.maker = {{ op.name | quote }}\n{% endmacro %}"
    )
    package = generate(FAMILY, templates=folder).package
    assert [cls(1).maker for cls in package.OPERATIONS] == ["t.up", "t.down"]
    assert "parse" not in vars(package.up)


MODEL = """
class T_Costly<int cycles> { int cost = cycles; }
def T_MixOp : T_Op<"mix", [Commutative, AllTypesMatch<["a", "out"]>, Symbol]>, T_Costly<4> {
  let arguments = (ins Arg<F32, "the first">:$a, Variadic<I1>:$restOf,
      DefaultValuedAttr<I32Attr, "2">:$n, OptionalAttr<StrAttr>:$sym_name);
  let results = (outs F32:$out);
  let assemblyFormat = [{ $a `[` $restOf `]`
                          attr-dict }];
}
def : T_Type<"Pot", "pot"> {
  let parameters = (ins ArrayRefParameter<"int">:$sizes);
  let hasCustomAssemblyFormat = 1;
}
"""


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (
            "op.fields | map(attribute='kind') | join(' ')",
            "operand operand attribute attribute result",
        ),
        (
            "op.fields | map(attribute='arity') | join(' ')",
            "single variadic single optional single",
        ),
        ("op.fields[0].constraint ~ op.fields[0].constraint.name", "32-bit floatF32"),
        ("op.fields[0].summary ~ op.fields[2].default", "the first2"),
        ("op.fields[1].python_name", "rest_of"),
        ("op.traits ~ op.interfaces", "['IsCommutative']['SymbolOpInterface']"),
        ("op.rules[0]", "all of {a, out} have same type"),
        ("op.format ~ op.intrinsic", "$a `[` $restOf `]` attr-dict" + "None"),
        ("op.record.cost ~ dialect.record['name']", "4t"),
        ("dialect.definitions[0].fields[0].arity", "variadic"),
        (r"'\"é?1' | c_quote", r'"\042\303\251\0771"'),
    ],
)
def test_a_template_sees_the_model(generate, folder, expression, value):
    text = "{% set op = dialect.ops[0] %}{{ " + expression + " }}"
    (folder / "seen.txt.jinja").write_text(text, "utf-8")
    assert written(generate(MODEL, templates=folder).package, "seen.txt") == value


def test_a_file_is_marked_only_as_its_language_allows(generate, folder):
    starts = {"a.h": "/* Gen", "a.md": "<!-- Gen", "a.sh": "#!/bin/sh", "a.json": "#!"}
    for name in starts:
        (folder / f"{name}.jinja").write_text("#!/bin/sh\n")
    package = generate(DIALECT, templates=folder).package
    assert {n: written(package, n)[: len(s)] for n, s in starts.items()} == starts


LONG = "[" + ", ".join(["1000000000"] * 9) + "]"


@pytest.mark.parametrize(
    "text",
    [
        f"if True: X = {LONG}",
        f"X = Y = {LONG}; Z = 1",
        f"X = [a for a, b in zip({LONG}, {LONG})]",
        f"if True:\n  X = 0\n  if True:\n      X = {LONG}\n  else:\n    X = 1",
        f"if True:\n\tX = [] + \\\n\t\t{LONG}",
    ],
)
def test_python_in_any_style_keeps_its_meaning(generate, folder, text):
    (folder / "odd.py.jinja").write_text(text)
    package = generate(DIALECT, templates=folder).package
    assert importlib.import_module(".odd", package.__name__).X == [10**9] * 9


def test_an_edit_to_one_member_reaches_the_package(generate):
    generate(FAMILY)
    edited = generate(FAMILY.replace('"$by attr-dict"', '"`by` $by attr-dict"'))
    assert edited.prints("t.down by 2") == "t.down by 2"
