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
