"""Every statement, with the records that it gives and the programs that it refuses."""

import pytest

from tdgen.tablegen import Record

# Each program with the values of some "record.field"s; "*" lists every record.
PROGRAMS = {
    "later parent wins": (
        "class A { int n = 1; } class B { int n = 2; } def x : A, B;",
        {"x.n": 2},
    ),
    "fields are read after every let": (
        "class A { int n = 1; int twice = !mul(n, 2); } def x : A { let n = 4; }",
        {"x.twice": 8},
    ),
    "declaring again keeps the type": (
        "class A { bits<2> n = 1; } def x : A { int n = 2; } def y : A { bits<2> n; }",
        {"x.n": (0, 1), "y.n": (None, None)},
    ),
    "diamond": (
        "class A; class B : A; class C : A; def x : B, C;",
        {"*": ["x"]},
    ),
    "declared class": (
        "class A; class B { list<A> all = []; } class A { int n = 1; } def x : A, B;",
        {"x.n": 1},
    ),
    "defaults use earlier arguments": (
        "class A<int a, int b = !add(a, 1), int c = !mul(b, 2)> { int n = c; }"
        "def x : A<1>; def y : A<1, 5>; def z : A<c = 9, a = 0>;",
        {"x.n": 4, "y.n": 10, "z.n": 9},
    ),
    "an unused default is not computed": (
        "class A<int a, int b = !div(1, a)> { int n = a; } def x : A<0>;",
        {"x.n": 0},
    ),
    "NAME in a class": (
        'class A<string s = NAME # "!"> { string n = s; } class B : A; def x : B;',
        {"x.n": "x!"},
    ),
    "recursion": (
        "class F<int n> { int r = !if(!eq(n, 0), 1, !mul(n, F<!sub(n, 1)>.r)); }"
        "def x { int n = F<10>.r; }",
        {"x.n": 3628800},
    ),
    "and stops at zero": (
        "class A<int d> { int n = !and(d, !div(1, d)); } def x : A<0>;",
        {"x.n": 0},
    ),
    "a record names itself": (
        "class A { A me = !cast<A>(NAME); bit known = !exists<A>(NAME); } def x : A { A too = x; }",
        {"x.me": "x", "x.too": "x", "x.known": 1},
    ),
    "anonymous records": (
        "class A<int n> { int v = n; string me = NAME; }"
        "def : A<1>; foreach i = [2, 3] in def : A<i>;",
        {"anonymous_0.v": 1, "anonymous_1.me": "anonymous_1", "anonymous_2.v": 3},
    ),
    "names that start with digits": (
        "def 2D; def 0xg; def x { int 4th = 4; }",
        {"*": ["2D", "0xg", "x"], "x.4th": 4},
    ),
    "partial let": (
        "class A { bits<6> b = 0; } let b<5...4> = 2 in def x : A { let b{0, 2} = 1; }",
        {"x.b": (0, 0, 1, 0, 0, 1)},
    ),
    "bits may name an unset field": (
        "def x { bits<2> rd; bits<3> inst = {1, rd}; } ",
        {"x.inst": (None, None, 1)},
    ),
    "bits follow their field": (
        "class A { bits<2> rd; bits<3> inst; let inst{2-1} = rd; } def x : A { let rd = 2; }",
        {"x.inst": (None, 0, 1)},
    ),
    "field may stay unresolved": (
        'def x { int n; field int m = !add(n, 1); field string s = "a" # n # "b" # "c"; '
        "field list<int> l = !foreach(i, !range(n), i); field int k = n; }",
        {"x.m": None},
    ),
    "inner let wins, and the body wins over both": (
        "class A { int a = 0; int b = 0; int c = 0; }"
        "let a = 1, b = 1, c = 1 in { let b = 2 in def x : A { let c = 3; } }",
        {"x.a": 1, "x.b": 2, "x.c": 3},
    ),
    "let over a class": (
        "class A { int n = 0; } let n = 1 in class B : A; def x : B;",
        {"x.n": 1},
    ),
    "defvar scopes": (
        "defvar v = 1; foreach i = [0] in { defvar v = 2; def x { int n = v; } }"
        "def y { int m = v; defvar v = 3; int n = v; }",
        {"x.n": 2, "y.m": 1, "y.n": 3},
    ),
    "a global is text in a name": (
        "defvar v = 1; foreach i = [2] in def v # i # v;",
        {"*": ["v2v"]},
    ),
    "deftype": (
        "deftype Byte = bits<2>; deftype Bytes = list<Byte>; def x { Bytes b = [1]; }",
        {"x.b": ((1, 0),)},
    ),
    "defset": (
        "class A; multiclass M { def b : A; }"
        "defset list<A> all = { def a : A { A not_in = A<>; } defset list<A> some = { defm m : M; } }"
        "def x { list<A> outer = all; list<A> inner = some; }",
        {"x.outer": ("a", "mb"), "x.inner": ("mb",)},
    ),
    "foreach ranges": (
        "foreach i = 1...2 in def a # i; foreach i = {4-3, 9} in def b # i;"
        "foreach i = 7 in def c # i; foreach i = []<int> in def d;",
        {"*": ["a1", "a2", "b4", "b3", "b9", "c7"]},
    ),
    "dependent loops": (
        "foreach i = [1, 2] in foreach j = !range(i) in def x # i # j;",
        {"*": ["x10", "x20", "x21"]},
    ),
    "a loop uses its earlier records": (
        'class A; foreach i = [1] in { def a # i : A; def b { A a = !cast<A>("a" # i); } }',
        {"b.a": "a1"},
    ),
    "if and else": (
        "foreach i = [0, 1, 2] in if !eq(i, 0) then def a; else if !eq(i, 1) then { def b; } else def c;"
        "if 1 then if 0 then def d; else def e;",
        {"*": ["a", "b", "c", "e"]},
    ),
    "if on a missing record": (
        'class A; if !exists<A>("a") then def yes; else def no;',
        {"*": ["no"]},
    ),
    "multiclass names": (
        'multiclass M { def _a; def b_ # NAME; def ""; } defm x : M;',
        {"*": ["x_a", "b_x", "x"]},
    ),
    "nested defm": (
        "class A<int n> { int v = n; } multiclass M<int n = 1> { def _m : A<n>; }"
        "multiclass N<int n> : M<n> { defm _n : M<!add(n, 1)>; } defm x : N<5>; defm y : M;",
        {"x_m.v": 5, "x_n_m.v": 6, "y_m.v": 1},
    ),
    "defm with classes and lets": (
        "class A { int n = 0; int m = 0; string me = NAME; } multiclass M { def _a; }"
        "multiclass N { def _b; } let m = 2 in defm x : M, N, A;",
        {"x_a.m": 2, "x_b.me": "x_b"},
    ),
    "nameless defm": (
        "multiclass M { def _a; def; } defm : M; defm : M;",
        {"*": ["anonymous_1_a", "anonymous_0", "anonymous_2_a", "anonymous_3"]},
    ),
    "loops wait for multiclass arguments": (
        "multiclass M<list<int> l, bit more> { foreach i = l in def _ # i; if more then def _more; }"
        "foreach n = [0, 1] in defm x # n : M<!range(!add(n, 1)), n>;",
        {"*": ["x0_0", "x1_0", "x1_1", "x1_more"]},
    ),
    "a multiclass uses its own records": (
        'class A { int n = 7; } multiclass M { def _a : A; def _b { int n = !cast<A>(NAME # "_a").n; } }'
        "defm x : M;",
        {"x_b.n": 7},
    ),
    "instances are counted when the record is": (
        "class A; class B { list<A> all = !instances<A>(); } def a10 : A; def a9 : A; def x : B;",
        {"x.all": ("a9", "a10")},
    ),
    "asserts that hold": (
        'assert 1, "no"; class A<int n> { assert n, "no"; } def x : A<1>;'
        'multiclass M<int n> { assert n, "no"; def a; } defm y : M<1>;',
        {"*": ["x", "ya"]},
    ),
    "dump": (
        'def x { dump "in x"; } dump x; foreach i = [1] in dump "i is " # i;',
        {"*": ["x"]},
    ),
    "a defvar hides a multiclass argument": (
        "multiclass M<int n> { defvar n = 5; def a { int v = n; } } defm x : M<2>;",
        {"xa.v": 5},
    ),
    "a loop variable takes over a field of its name": (
        "class A { int i = 5; int j = i; } foreach i = [1] in def x : A;",
        {"x.i": 5, "x.j": 1},
    ),
    "an inner variable takes over an argument of its name": (
        "multiclass M<int n, list<int> l> { foreach i = l in def b { int v = n; } }"
        "class A<list<int> l, int n> { list<int> v = !foreach(i, l, !add(i, n)); }"
        "foreach i = [0] in { defm x : M<i, [1]>; def y : A<[3], i>; }",
        {"xb.v": 1, "y.v": (6,)},
    ),
    "named and positional arguments make two records": (
        "class A<int n> { int v = n; } def x { int u; bit same = !eq(A<1>, A<n = 1>);"
        "field list<A> l = [A<u>, A<n = u>]; }",
        {"x.same": 0},
    ),
    "an argument that is settled needs no more values": (
        "class A<int n> { int v = n; } class B<int m> { A a = A<!and(0, m)>; }",
        {"anonymous_0.v": 0},
    ),
    "comments": (
        "/* a /* nested */ def no; */ def /**/ x // def no;\n;",
        {"*": ["x"]},
    ),
}

REFUSED = [
    ("def x", "expected '{' or ';', found the end of the file"),
    ("def x {", "expected '}', found the end of the file"),
    ("def x {};", "a body in braces does not end with ';'"),
    ("def x { int n = 1 }", "expected ';', found '}'"),
    ("def x { int in; }", "expected a name to declare, found 'in'"),
    ("def x { def y; }", "expected a type, found 'def'"),
    ("def x { bits<n> b; }", "expected the number of bits, found 'n'"),
    ("def x { Int n; }", "unknown class 'Int'"),
    ("def x; }", "expected a statement such as 'class' or 'def', found '}'"),
    ("def x; @", "expected a statement such as 'class' or 'def', found '@'"),
    ("def 12;", "a record's name must be a string, not 12 of type 'int'"),
    ("def x; def x;", "def 'x' already exists"),
    ("def x; def y : x;", "'x' is a def, not a class"),
    ("def x { string NAME; }", "'NAME' is reserved"),
    ("def x { string s = NAME; }", "'NAME' is not defined"),
    ("def x { int n = n; }", "field 'n' cannot be set to itself"),
    ("def x { int n; int m = n; }", "'n' is never set"),
    ("def x { int n; int m = n; let n = m; }", "depends on itself"),
    (
        "class A { int n = 1; } def x : A { int m = x.n; }",
        "'x' cannot read its field 'n' through itself",
    ),
    ("def x { let n = 1; }", "there is no field 'n' to set"),
    ("def x { int n; let n{0} = 1; }", "field 'n' is not of a bits type"),
    ("def x { bits<2> b; let b{2} = 1; }", "field 'b' of type 'bits<2>' has no bit 2"),
    ("def x { bits<2> b; let b{0, 0} = 1; }", "a bit of 'b' is set more than once"),
    ("def x { bits<2> b; let b{0} = 0b11; }", "does not fit 1 bits"),
    ("class A { int n; } class A { int m; }", "class 'A' is already defined"),
    ("class A; class B : A; def x : B, A;", "already a subclass of 'A'"),
    (
        'class A { int n; } class B { string n = ""; } def x : A, B;',
        "new definition of 'n' of type 'string' is incompatible with previous definition of type 'int'",
    ),
    ("class A<int n, int n>;", "'n' is already a template argument"),
    ("class A<int NAME>;", "'NAME' is reserved"),
    ("class A<int n = n>;", "'n' is not defined"),
    ("multiclass M<int n = n> { def a; }", "'n' is not defined"),
    ("class A<int n,>;", "expected a type, found '>'"),
    ('class A<int n = "1">;', "template argument 'n' of type 'int' cannot take"),
    (
        "class A<int a, int n = !foldl(0, [1] # !range(a), s, i, i)>; def x : A<1>;",
        "!foldl, !instances or !isa does not count",
    ),
    ("class A<int n = ?>; def x : A;", "no value for template argument 'A:n'"),
    ("class A<int n> { bit b = n{0}; }", "cannot take bits of A:n of type 'int'"),
    (
        "class A<list<int> l> { list<int> t = !tail(l); } def x : A<[]>;",
        "!tail of an empty list",
    ),
    ("class A { int n; } let m = 1 in def x : A;", "there is no field 'm' to set"),
    (
        'class A { int n; } let n = "1" in def x : A;',
        "field 'n' of type 'int' cannot hold",
    ),
    ("let n = 1 def x;", "expected ',' or 'in', found 'def'"),
    (
        "defvar v = 1; defvar v = 2;",
        "there is already a def or a global variable named 'v'",
    ),
    ("def v; defvar v = 2;", "there is already a def or a global variable named 'v'"),
    (
        "def x { defvar v = 1; defvar v = 2; }",
        "there is already a local variable named 'v'",
    ),
    ("def x { defvar v = 1; int v; }", "there is already a local variable named 'v'"),
    ("def x { int v; defvar v = 1; }", "there is already a field named 'v'"),
    ("if 1 then { defvar v = 1; } def x { int n = v; }", "'v' is not defined"),
    ("deftype T = int; deftype T = bit;", "there is already a type named 'T'"),
    ("deftype T = int; class T;", "there is already a type named 'T'"),
    ("class A; deftype T = A;", "deftype cannot rename the class 'A'"),
    ("defset int s = {}", "a defset needs a list type, not 'int'"),
    (
        "class A; defset list<A> s = { def x; }",
        "cannot add x of type '{}' to a defset of 'A'",
    ),
    (
        "class A; def s; defset list<A> s = {}",
        "there is already a def or a global variable named 's'",
    ),
    ('foreach i = "ab" in def x;', 'expected a list or a range, got "ab"'),
    ("foreach i = -1...1 in def x # i;", "a range cannot hold the negative number -1"),
    (
        "foreach i = [1] in foreach j = 0...i in def x;",
        "expected a known integer, got i",
    ),
    ("foreach i = [1, 2] in def x;", "def 'x' already exists"),
    ("foreach i = [1] in class A;", "a class is not allowed inside a foreach or an if"),
    ("foreach i = []<int> in def x { int n = j; }", "'j' is not defined"),
    ("if 1 def x;", "expected 'then', found 'def'"),
    ('if "a" then def x;', "the condition of an if must be a bit"),
    ('if 0 then def x { int n = ""; }', "field 'n' of type 'int' cannot hold"),
    (
        "if 1 then multiclass M { def a; }",
        "a multiclass is not allowed inside a foreach or an if",
    ),
    ("multiclass M {}", "a multiclass needs a statement or a parent multiclass"),
    ("multiclass M;", "a multiclass needs a statement or a parent multiclass"),
    (
        "multiclass M { def a; } multiclass M { def b; }",
        "multiclass 'M' is already defined",
    ),
    ("multiclass M { class A; }", "a class is not allowed inside a multiclass"),
    (
        "multiclass M { deftype T = int; }",
        "a deftype is not allowed inside a multiclass",
    ),
    ("multiclass Mix { def a; } defm x : Mixs;", "did you mean 'Mix'?"),
    ("class A; defm x : A;", "'A' is a class; use 'def' with it"),
    ("class A; multiclass M { def a; } defm x : M, A, M;", "unknown class 'M'"),
    (
        "multiclass M<int n> { def a; } defm x : M;",
        "no value for template argument 'M::n'",
    ),
    ("multiclass M { def a; } defm x;", "expected ':', found ';'"),
    (
        "multiclass M<string s> { def s; } defm x : M<?>;",
        "the record's name could not be fully resolved",
    ),
    ('assert !eq(1, 2), "one is " # 1;', "assertion failed: one is 1"),
    (
        'class A<int n> { assert n, "zero"; } def x { A a = A<0>; }',
        "assertion failed: zero",
    ),
    (
        'multiclass M<int n> { assert n, "zero"; } defm x : M<0>;',
        "assertion failed: zero",
    ),
    ('assert "yes", "no";', "the condition of an assert must be a bit"),
    ("assert 1;", "expected ',', found ';'"),
    ("dump 1;", "the message of a dump must be a string, not 1"),
    ("/* open /* nested */", "unterminated comment"),
]


def plain(value):
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    return value.name if isinstance(value, Record) else value


@pytest.mark.parametrize("name", PROGRAMS)
def test_records(td, name):
    text, expected = PROGRAMS[name]
    records = td.load(text)
    actual = {}
    for key in expected:
        record, _, field = key.partition(".")
        actual[key] = plain(records[record][field]) if field else list(records)
    assert actual == expected


@pytest.mark.parametrize("name", PROGRAMS)
def test_llvm_gives_the_same_records(oracle, name):
    oracle.assert_agrees(PROGRAMS[name][0])


@pytest.mark.parametrize(("text", "message"), REFUSED, ids=[row[0] for row in REFUSED])
def test_refusal(td, text, message):
    assert message in "\n".join(td.report(text))


@pytest.mark.parametrize("text", [row[0] for row in REFUSED])
def test_llvm_refuses_it_too(oracle, text):
    assert oracle.refuses(text)


# The deliberate differences: we accept these, and llvm-tblgen 22 does not.
ONLY_OURS = [
    "class A<int d> { int n = !cond(!eq(d, 0): 0, true: !div(1, d)); } def x : A<0>;",
    "defvar d = 0; def x { int n = !cond(d: !div(1, d), true: 0, true: !logtwo(d)); }",
    "def x { int d = 0; int n = !cond(!ne(d, 0): !div(1, d), true: 0); }",
    "class Z<int d> { int n = !cond(!eq(d, 0): 0, true: Z<!div(d, d)>.n); } def x : Z<0>;",
    "\ufeffdef x { int n = 0; }",
]


@pytest.mark.parametrize("text", ONLY_OURS)
def test_deliberate_difference(td, text):
    assert td.load(text)["x"]["n"] == 0


@pytest.mark.parametrize("text", ONLY_OURS)
def test_the_difference_is_real(oracle, text):
    assert oracle.refuses(text)
