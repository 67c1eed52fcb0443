"""Past a limit comes a located error, and just below it a result."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tdgen.diagnostics import TdgenError
from tdgen.tablegen import limits, load


def doubling(first, step, times=70):
    steps = [f"defvar v{i + 1} = {step.replace('@', f'v{i}')};" for i in range(times)]
    return f"defvar v0 = {first};" + "".join(steps)


def nested(depth):
    return "def x { int n = " + "!add(1, " * depth + "0" + ")" * depth + "; }"


def countdown(depth):
    body = "int r = !if(n, !add(1, C<!sub(n, 1)>.r), 0);"
    return f"class C<int n> {{ {body} }} def x {{ int n = C<{depth}>.r; }}"


TOO_MUCH = {
    "nested values": (nested(5000), "nesting exceeds the limit of 200"),
    "nested types": ("def x { " + "list<" * 5000, "nesting exceeds"),
    "suffixes": ("defvar x = a" + ".b" * 5000 + ";", "nesting exceeds"),
    "nested statements": ("if 1 then " * 201 + "def x;", "nesting exceeds"),
    "nested blocks": ("let a = 1 in {" * 50_000, "nesting exceeds"),
    "recursion": (countdown(-1), "the depth of recursion in class 'C' exceeds"),
    "same arguments": (
        "class C<int n> { int r = C<n>.r; } def x : C<1>;",
        "the depth of recursion in class 'C' exceeds",
    ),
    "bits": ("def x { bits<99999999999> b; }", "the number of bits exceeds"),
    "range": ("defvar x = !range(99999999999);", "the size of a list or dag exceeds"),
    "splat": ("defvar x = !listsplat(0, 99999999999);", "the size of a list"),
    "loop": ("foreach i = 0...99999999999 in def;", "the size of a list"),
    "slice": ("defvar x = [1][0...99999999999];", "the size of a list"),
    "long list": (doubling("[1]", "@ # @"), "the size of a list"),
    "shared list": (doubling("[1]", "[@, @]"), "the size of a list"),
    "shared dag": ("def o;" + doubling("(o)", "(o @, @)"), "the size of a list or dag"),
    "deep dag": (
        "def o; defvar x = !foldl((o), !range(9999), d, i, (o d));",
        "the depth of a list or dag exceeds",
    ),
    "string": (doubling('"a"', "!strconcat(@, @)"), "the length of a string exceeds"),
    "shared string": (
        doubling('"a"', "!strconcat(@, @)", 20) + "defvar l = !listsplat(v20, 99);",
        "the size of a list",
    ),
    "quotes": ('"' + '\\"' * 200_000, "unterminated string literal"),
    "records": (
        "foreach i = 0...9999 in foreach j = 0...9999 in def;",
        "the number of records exceeds the limit of 500,000",
    ),
    "deep expression": (
        "def x { int a = 0; int b = !foldl(a, !range(30000), s, i, !add(s, 1)); }",
        "the depth of evaluation exceeds",
    ),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much(td, name):
    text, message = TOO_MUCH[name]
    error = td.error(text)
    assert message in error.message
    assert error.span.source.path == "main.td"
    assert len(error.render().splitlines()) < 50


RUNAWAYS = {
    "idle loops": "foreach i = 0...999 in foreach j = 0...999 in if 0 then def;",
    "nested folds": "defvar l = !range(999); defvar x = !foldl(0, l, a, i, !foldl(a, l, b, j, !add(b, i, j)));",
    "shared expression": "class C<int n> {"
    + doubling("n", "!add(@, @)")
    + "int r = v70; } def x : C<1>;",
    "branching recursion": "class C<int d, int n> { int r = !if(d, !add(C<!sub(d, 1), !mul(n, 2)>.r, C<!sub(d, 1), !add(n, n, 1)>.r), 0); } def x : C<60, 1>;",
    "doubling multiclasses": "multiclass M0 { def a; }"
    + "".join(
        f"multiclass M{i + 1} {{ defm a : M{i}; defm b : M{i}; }}" for i in range(60)
    ),
    "wide bits": "defvar l = !listsplat(1, 999); def x { list<bits<999>> b = l; }",
    "wide let": "class A { bits<999> b; } multiclass M { foreach i = 0...999 in def : A; } let b = 1 in defm : M;",
    "equal arguments": "class A<list<int> a>; defvar l = !range(9999); defvar m = !range(9999);"
    "foreach i = 0...999 in def { A a = A<!if(i, m, l)>; }",
    "regex": 'defvar x = !match("a", "((((a?){255}){255}){255}){255}");',
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_work_is_metered(td, monkeypatch, name):
    monkeypatch.setattr(limits, "STATEMENT_WORK", 200_000)
    error = td.error(RUNAWAYS[name])
    assert error.message == "the work of one statement exceeds the limit of 200,000"
    assert error.span


def test_work_adds_up_over_statements(td, monkeypatch):
    monkeypatch.setattr(limits, "STATEMENT_WORK", 10_000)
    monkeypatch.setattr(limits, "WORK", 50_000)
    lines = [f"defvar v{i} = !range(1000);" for i in range(20)]
    assert len(td.load("".join(lines[:5]) + "def x;")) == 1
    assert "the work of the whole file exceeds" in td.error("".join(lines)).message


def test_a_longer_file_may_do_more_work(td, monkeypatch):
    monkeypatch.setattr(limits, "STATEMENT_WORK", 10_000)
    monkeypatch.setattr(limits, "WORK", 10_000)
    lines = [
        f'defvar v{i} = !range(1000); def d{i} {{ code c = "{"x" * 300}"; }}'
        for i in range(20)
    ]
    assert len(td.load("".join(lines))) == 20


def test_records_add_up_over_statements(td, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 3)
    assert td.report("def a; def b; def c;\ndef d;") == [
        "main.td:2:5: error: the number of records exceeds the limit of 3"
    ]


@pytest.mark.parametrize(
    ("limit", "what"),
    [("JSON_SIZE", "the JSON"), ("JSON_RECORD_SIZE", "one record's JSON")],
)
def test_json_that_spells_out_a_shared_value(td, monkeypatch, limit, what):
    monkeypatch.setattr(limits, limit, 1500)
    records = td.load(
        "defvar l = !range(999); def x { list<int> a = l; list<int> b = l; }"
    )
    with pytest.raises(
        TdgenError, match=f"main.td:1:29: error: the size of {what} exceeds"
    ):
        td.json(records)


def test_include_depth(td):
    for i in range(limits.INCLUDE_DEPTH):
        Path(f"{i}.td").write_text(f'include "{i + 1}.td"')
    Path(f"{limits.INCLUDE_DEPTH}.td").write_text("def x;")
    assert list(td.load('include "1.td"')) == ["x"]
    assert "the include depth of '200.td' exceeds" in td.error('include "0.td"').message


@pytest.mark.parametrize(
    ("limit", "message"),
    [("INCLUDES", "the number of includes"), ("INPUT_SIZE", "the size of the input")],
)
def test_includes_that_multiply(td, monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 500)
    for i in range(60):
        Path(f"{i}.td").write_text(f'include "{i + 1}.td"\n' * 2)
    Path("60.td").write_text("")
    assert td.error('include "0.td"').message.startswith(message)


def test_a_file_past_the_size_limit_is_not_cut_short(td, monkeypatch):
    monkeypatch.setattr(limits, "INPUT_SIZE", 50)
    text = "/*" + " " * 44 + "*/ " + " " * 9 + "def x;"
    assert td.error(text).message.startswith("the size of the input")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (nested(199), 199),
        (countdown(999), 999),
        ("if 1 then { " * 199 + "def x { int n = 1; }" + "}" * 199, 1),
        ('def x { int n = !size(""' + ' # "a"' * 5000 + "); }", 5000),
        ("def x { int n = !add(0" + ", 1" * 5000 + "); }", 5000),
    ],
    ids=["nesting", "recursion", "statements", "paste", "operands"],
)
def test_just_below(td, text, expected):
    assert td.load(text)["x"]["n"] == expected


def test_the_deepest_value_can_be_read_and_dumped(td):
    records = td.load("def o; def x { dag d = !foldl((o), !range(199), a, i, (o a)); }")
    assert records["x"]["d"].args[0].operator is records["o"]
    assert td.json(records)["x"]["d"]["printable"].count("(") == 200


def test_the_interpreter_is_left_as_it_was(td):
    before = sys.getrecursionlimit(), gc.isenabled()
    td.error("def x; def x;")
    assert (sys.getrecursionlimit(), gc.isenabled()) == before
    td.load("foreach i = 0...500 in def x # i;")
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(len, pool.map(load, ["main.td"] * 8))) == {501}
    assert (sys.getrecursionlimit(), gc.isenabled()) == before
