"""What LLVM 23 added to the language."""

import pytest

BASE = """def ins;
class A<list<int> start = [2]> {
  list<int> v = start; string s = "b"; dag d = (ins 1:$a); list<int> unset; int n = 0;
}
"""


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("def x : A { let append v = [3]; let prepend v = [1]; }", "v", (1, 2, 3)),
        ("def x : A { let append v = []; }", "v", (2,)),
        ('def x : A { let prepend s = "a"; let append s = [{c}]; }', "s", "abc"),
        ("def x : A { let append unset = [1]; }", "unset", (1,)),
        ("class B<int i> : A<[i]> { let append v = [i]; } def x : B<4>;", "v", (4, 4)),
        ("let append v = [3] in let append v = [4] in def x : A;", "v", (2, 3, 4)),
        ('let append v = [3], s = "z" in def x : A;', "s", "z"),
        (
            'multiclass M { def "" : A; } let prepend v = [1] in defm x : M;',
            "v",
            (1, 2),
        ),
        ("def x { int append = 1; let append = 2; }", "append", 2),
        (
            "def x { list<int> append = [1]; let append append = [2]; }",
            "append",
            (1, 2),
        ),
        ("class B { bits<2> b = 0; } let b{1} = 1 in def x : B;", "b", (0, 1)),
        ("def x { list<int> v = !sort(i, [1, 3, 2], !sub(0, i)); }", "v", (3, 2, 1)),
        ("def x { list<int> v = !sort(i, []<int>, i); }", "v", ()),
        (
            "class S<list<string> all> { list<string> v = !sort(s, all, !substr(s, 0, 1)); }"
            'def x : S<["bz", "c", "ba", "a"]>;',
            "v",
            ("a", "bz", "ba", "c"),
        ),
        ('def x { string s = !switch(2, 1: "one", 2: "two", "many"); }', "s", "two"),
        (
            'class S<string k> { int n = !switch(k, "a": 1, "b": !div(1, !size(k)), 7); }'
            'def x : S<"">;',
            "n",
            7,
        ),
    ],
)
def test_value(td, text, field, value):
    assert td.load(BASE + text)["x"][field] == value


def test_a_dag_grows_at_either_end(td):
    text = "def x : A { let append d = (ins 2:$b); let prepend d = (ins 0:$z); }"
    assert td.load(BASE + text)["x"]["d"].names == ("z", "a", "b")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def x : A { let append n = 1; }", "cannot append to field 'n' of type 'int'"),
        (
            'let append v = "a" in def x : A;',
            "field 'v' of type 'list<int>' cannot hold",
        ),
        (
            "defvar x = !sort(i, [[1]], i);",
            "!sort expects a number or a string to sort by",
        ),
        ("defvar x = !switch(1, 1: 2);", "expected ',' and the default of '!switch'"),
        ("defvar x = !switch(1, 2);", "expected ':', found ')'"),
        ('defvar x = !switch(1, 1: 2, "a");', "!switch expects 'int' in every arm"),
    ],
)
def test_refusal(td, text, message):
    assert message in td.error(BASE + text).message
