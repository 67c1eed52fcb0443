"""An error stands at the real mistake, with notes on how evaluation got there."""

from pathlib import Path

import pytest

from tdgen.diagnostics import TdgenError


def test_a_let_does_not_hide_a_syntax_error(td):
    text = "class A { int n; }\nlet n = 1 in {\n\tdef x = A;\n}\n"
    assert td.error(text).render().splitlines() == [
        "main.td:3:8: error: expected '{' or ';', found '='",
        "\tdef x = A;",
        "\t      ^",
    ]


def test_places_survive_comments_and_conditionals(td):
    text = '#ifdef X\nx\n#endif\n/* é\n */ def a { string s = "é"; int n = /**/ m; }'
    assert td.report(text) == ["main.td:5:42: error: 'm' is not defined"]


def test_the_include_chain(td):
    Path("outer.td").write_text('\ninclude "inner.td"')
    Path("inner.td").write_text("class Glaze;\ndef x : Glase;")
    assert td.report('include "outer.td"') == [
        "inner.td:2:9: error: unknown class 'Glase'",
        "tdgen: note: did you mean 'Glaze'?",
        "outer.td:2:9: note: included from here",
        "main.td:1:9: note: included from here",
    ]


def test_the_instantiation_chain(td):
    text = """\
class Share<int n> { int each = !div(12, n); }
class Table<int n> { int each = Share<n>.each; }
multiclass Room<int n> { def _table : Table<n>; }
foreach guests = [1, 0] in
  defm room # guests : Room<guests>;
"""
    assert td.report(text) == [
        "main.td:1:33: error: division by zero",
        "main.td:2:33: note: while instantiating 'Share<0>'",
        "main.td:3:30: note: in this definition",
        "main.td:5:24: note: instantiated from this multiclass",
        "main.td:4:9: note: in the iteration where guests = 0",
    ]


def test_a_parent_that_fails_is_named(td):
    assert td.report("class A<int n> { int m = !logtwo(n); }\ndef x : A<0>;") == [
        "main.td:1:26: error: !logtwo needs a positive number, not 0",
        "main.td:2:9: note: while instantiating class 'A'",
    ]


def test_a_failed_assert_names_the_record_and_its_defm(td):
    text = """\
class A<int n> { assert !gt(n, 0), "n is " # n; }
multiclass M<int n> { def _a : A<n>; }
defm x : M<-1>;
"""
    assert td.report(text) == [
        "main.td:1:25: error: assertion failed: n is -1",
        "main.td:2:27: note: in the definition of 'x_a'",
        "main.td:3:10: note: instantiated from this multiclass",
    ]


@pytest.mark.parametrize(
    "use",
    [
        "dump @;",
        'assert !eq(@, a), "";',
        "def x { A a = @; }",
        "def x # @.name;",
        "foreach s = @.all in def;",
        "if !empty(@.all) then def;",
    ],
)
def test_a_cast_of_a_missing_record_names_it(td, use):
    head = 'class A { string name = ""; list<int> all = []; } def a : A;\n'
    error = td.error(head + use.replace("@", '!cast<A>("Tenmoku")'))
    assert error.message == "undefined reference to record 'Tenmoku'"
    assert (error.span.line, error.span.column) == (2, use.index("@") + 1)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("def x # !toupper(label);", "'label' is not defined"),
        ("def x # label;", "there is no field 'label' to set"),
    ],
)
def test_a_let_used_as_a_variable_suggests_defvar(td, record, message):
    report = td.report(f'foreach n = [1] in\nlet label = "b" # n in\n{record}')
    assert report[0].endswith(message)
    assert any(line.endswith("write 'defvar label = ...;'") for line in report)


def test_an_unresolved_field_is_traced_to_its_cause(td):
    text = "class A { int a;\nint b = !add(a, 1); }\ndef x { int c = A<>.b; }"
    assert td.report(text) == [
        "main.td:3:13: error: field 'c' could not be fully resolved: anonymous_0.b",
        "main.td:1:15: note: 'a' is never set",
        "main.td:3:5: note: in the definition of 'x'",
    ]


def test_a_duplicate_points_at_both(td):
    assert td.report("def x;\ndef x;") == [
        "main.td:2:5: error: def 'x' already exists",
        "main.td:1:5: note: the previous definition is here",
    ]


def test_dumps_are_notes_and_are_kept_when_the_load_fails(td):
    text = 'class A<int n> { dump "é " # n; }\ndef x : A<1>;\ndump x;\n'
    notes = [(m.severity, m.span.line, m.message) for m in td.load(text).messages]
    assert notes == [("note", 1, "é 1"), ("note", 3, "x {\t// A\n}\n")]
    with pytest.raises(TdgenError) as caught:
        td.load(text + "def x;")
    assert [d.severity for d in caught.value.diagnostics] == ["note", "note", "error"]


def test_an_empty_pattern_for_subst_is_refused_where_llvm_hangs(td):
    error = td.error('def x { string s = !subst("", "a", "b"); }')
    assert error.message == "!subst cannot replace the empty string"
