"""Includes, conditionals, and the forms in which a file may arrive."""

from pathlib import Path

import pytest

from tdgen.diagnostics import TdgenError
from tdgen.tablegen import load


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


CONDITIONALS = """\
#ifdef A
  def a;
  #ifndef B // note
    def not_b;
    #define C
  #else
    def b;
  #endif
#else
  def not_a { code c = [{ x }]; }
/* before */ #endif /* after */
#ifdef C
def c { code text = [{
#not_a_directive
}]; string s = "x"
# elsewhere; }
#endif
#ifdef NEVER
 "unterminated ' #endif
 #define A
 /*
 #endif
 */
#endif
"""


@pytest.mark.parametrize(
    ("defines", "names"),
    [((), ["not_a"]), (["A"], ["a", "not_b", "c"]), (["A", "B"], ["a", "b"])],
)
def test_conditionals(td, defines, names):
    assert list(td.load(CONDITIONALS, defines=defines)) == names


@pytest.mark.parametrize("defines", [(), ["A"], ["A", "B"]])
def test_llvm_reads_conditionals_alike(td, oracle, defines):
    records = td.load(CONDITIONALS, defines=defines)
    oracle.assert_same(records, *(f"-D{name}" for name in defines))


def test_the_last_endif_needs_no_newline(td):
    assert list(td.load("#ifndef A\ndef x;\n#endif")) == ["x"]


REFUSED = [
    ("def x;\n#ifdef A\n", "2:1: error: this conditional has no #endif"),
    ("#endif\n", "1:1: error: #endif without #ifdef or #ifndef"),
    ("#else\n", "1:1: error: #else without #ifdef or #ifndef"),
    ("#ifdef A\n#else\n#else\n#endif\n", "3:1: error: double #else"),
    ("#ifdef\n#endif\n", "1:7: error: expected macro name after #ifdef"),
    ("#define A 1\n", "1:11: error: only comments may follow #define on its line"),
    (
        "def x; #define A\n",
        "1:8: error: expected a statement such as 'class' or 'def', found '#'",
    ),
    ("include x\n", "1:9: error: expected a file name in quotes after 'include'"),
    ('include "no.td"\n', "1:9: error: could not find include file 'no.td'"),
]


@pytest.mark.parametrize(("text", "message"), REFUSED)
def test_refusal(td, text, message):
    assert td.report(text)[0] == f"main.td:{message}"


@pytest.mark.parametrize(("text", "message"), REFUSED)
def test_llvm_refuses_it_too(oracle, text, message):
    assert oracle.refuses(text)


def test_an_include_may_stand_inside_a_statement(td, oracle):
    write(
        {"fields.td": "int n = 1;\n", "items.td": "1, 2\n", "defs.td": "def y : A;\n"}
    )
    text = 'class A { include "fields.td" list<int> l = [ include "items.td" ]; }\n'
    records = td.load(text + 'let n = 5 in { include "defs.td" }\n')
    assert (records["y"]["n"], records["y"]["l"]) == (5, (1, 2))
    assert str(records["y"].span) == "defs.td:1:5"
    oracle.assert_same(records)


def test_a_guard_defined_in_an_include_holds_afterwards(td):
    write({"a.td": "#ifndef A\n#define A\ndef a;\n#endif\n"})
    records = td.load('include "a.td"\ninclude "a.td"\n#ifdef A\ndef b;\n#endif\n')
    assert list(records) == ["a", "b"]
    assert [source.path for source in records.sources] == ["main.td", "a.td"]


@pytest.mark.parametrize(
    "text",
    [
        "#ifndef A\n#define A\n#else\ndef : C;\n#endif\n",
        "#ifndef A\n#define A\n#endif\ndef : C;\n",
        "def : C;\n#ifndef A\n#define A\n#endif\n",
        "#ifndef A\ndef : C;\n#endif\n",
        "#ifndef A\n#define A\n#endif\n#ifdef A\ndef : C;\n#endif\n",
    ],
)
def test_what_only_looks_like_a_guard_is_read_again(td, oracle, text):
    write({"a.td": text})
    records = td.load("class C;\n" + 'include "a.td"\n' * 3)
    assert len(records) == (2 if "#else" in text else 3)
    oracle.assert_same(records)


def test_search_order(td):
    places = ["x.td", "one/x.td", "two/x.td", "mlir/d/x.td", "base/x.td"]
    write(dict.fromkeys(places, "") | {"mlir/d/top.td": 'include "x.td"'})
    for index, place in enumerate(places):
        seen = []
        records = load(
            "mlir/d/top.td", ["one", "two"], fallback_dirs=["base"], observe=seen.append
        )
        assert records.sources[1].path == place
        assert list(records.absent) == places[:index]
        # Before these, it looks for an MLIR tree around the input.
        assert seen[2:] == ["mlir/d/top.td", *places[: index + 1]]
        Path(place).unlink()


def test_a_file_in_an_mlir_tree_uses_that_tree(td):
    top = "tree/mlir/Dialect/Top.td"
    write({"tree/mlir/IR/OpBase.td": "def own;", top: 'include "mlir/IR/OpBase.td"'})
    assert list(load(top)) == ["own"]


def test_the_embedded_base_comes_last(td):
    assert td.load('include "mlir/IR/OpBase.td"')["I32"].is_a("Type")


def test_a_missing_mlir_header_explains_the_flag(td):
    assert "pass -I with" in td.report('include "mlir/Dialect/No/Such.td"')[-1]


def test_a_misspelled_include_is_corrected(td):
    write({"glazes.td": ""})
    assert td.report('include "glaze.td"')[1].endswith("did you mean 'glazes.td'?")


def test_a_cycle_is_reported_where_it_closes(td):
    write({"a.td": '\ninclude "main.td"'})
    assert td.report('include "a.td"') == [
        "a.td:2:9: error: 'main.td' includes itself",
        "tdgen: note: guard the file with #ifndef, #define and #endif",
        "main.td:1:9: note: included from here",
    ]


@pytest.mark.parametrize(("path", "why"), [("no.td", "No such file"), (".", "")])
def test_an_unreadable_input(td, path, why):
    with pytest.raises(TdgenError, match=f"cannot read '{path}': {why}"):
        load(path)


def test_crlf_a_bom_and_foreign_comments_change_nothing(td):
    clean = "#ifndef A\ndef x { code c = [{a\nb}]; }\n#endif\n"
    expected = td.json(td.load(clean))
    dressed = "\ufeff" + clean.replace("A\n", "A // 窯\n").replace("\n", "\r\n")
    assert td.json(td.load(dressed)) == expected
    Path("main.td").write_bytes(clean.encode() + b"// caf\xe9\n")
    assert td.json(load("main.td")) == expected


def test_a_nested_include_may_be_relative_to_the_input(td):
    write(
        {
            "d/top.td": 'include "in/a.td"',
            "d/in/a.td": 'include "in/b.td"',
            "d/in/b.td": "def b;",
        }
    )
    assert list(load("d/top.td")) == ["b"]
