"""`--templates` overrides and adds templates."""

import importlib

import pytest

DIALECT = 'def T_GoOp : T_Op<"go"> { let summary = "Set off"; }'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "parts").mkdir()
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


def test_the_manuals_macro_changes_every_constructor(generate, folder, request):
    page = (request.config.rootpath / "docs/templates.md").read_text("utf-8")
    (folder / "macros").mkdir()
    (folder / "macros/mine.jinja").write_text(
        page.split("```jinja\n")[1].split("```")[0]
    )
    dialect = generate(FAMILY, templates=folder)
    for cls in dialect.package.OPERATIONS:
        assert list(cls(1).attributes) == ["made_in_python"]
    assert not dialect.op("t.up 1").attributes


FAMILY = """
class T_StepOp<string name> : T_Op<name> {
  let arguments = (ins I32Attr:$by);
  let assemblyFormat = "$by attr-dict";
}
foreach name = ["up", "down"] in def T_ # name : T_StepOp<name>;
"""


def test_a_family_shares_its_members_unless_templates_are_given(generate, folder):
    shared = generate(FAMILY)
    up, down = shared.package.up, shared.package.down
    assert up.__base__ is down.__base__ and up.__base__.__name__ == "_StepOp"
    assert not isinstance(up(1), down)
    assert shared.prints("t.up 1\nt.down 2") == "t.up 1\nt.down 2"
    assert "parse" in vars(generate(FAMILY, templates=folder).package.up)


def test_an_edit_to_one_member_reaches_the_package(generate):
    generate(FAMILY)
    edited = generate(FAMILY.replace('"$by attr-dict"', '"`by` $by attr-dict"'))
    assert edited.prints("t.down by 2") == "t.down by 2"
