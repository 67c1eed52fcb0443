"""Records as a back end reads them, the syntax cache, and the JSON dump."""

import subprocess
import sys
from pathlib import Path

import pytest

from tdgen.diagnostics import TdgenError
from tdgen.tablegen import Dag, HeadStart, load

SHOP = """\
class Item { string label = ?; bit fragile = !eq(1, 1); }
class Pot<int litres> : Item { int size = litres; field bits<2> tag = {1, ?}; }
class Unused;
def pack;
multiclass Set { def _jug : Pot<2> {
  let label = [{jüg}]; } }
defm blue : Set;
def order { dag items = (pack:$box blue_jug:$first, Pot<1>, [1, 2], $spare);
  bits<2> rd; bits<3> inst = {rd, 1}; field int whole = rd; }
"""


def test_records(td):
    records = td.load(SHOP)
    assert list(records) == ["pack", "blue_jug", "anonymous_0", "order"]
    assert records.derived_from("Item") == [records["blue_jug"], records["anonymous_0"]]
    assert records.derived_from("Unused") == records.derived_from("Unknown") == []
    assert records.main.path == "main.td" and "nothing" not in records


def test_a_record(td):
    jug = td.load(SHOP)["blue_jug"]
    assert (jug.name, jug.anonymous, jug.classes) == (
        "blue_jug",
        False,
        ("Item", "Pot"),
    )
    assert jug.is_a("Item") and not jug.is_a("Unused") and not jug.is_a("Unknown")
    assert jug.fields == ("label", "fragile", "size", "tag")
    assert [jug[field] for field in jug.fields] == ["jüg", 1, 2, (None, 1)]
    assert [type(jug[field]) for field in jug.fields] == [str, int, int, tuple]
    assert "size" in jug and "colour" not in jug and jug.get("colour", 7) == 7
    with pytest.raises(KeyError):
        jug["colour"]


def test_places(td):
    jug = td.load(SHOP)["blue_jug"]
    assert [str(span) for span in jug.spans] == ["main.td:5:22", "main.td:7:13"]
    assert jug.span == jug.spans[0]
    assert str(jug.span_of("label")) == "main.td:6:7"
    assert str(jug.span_of("size")) == "main.td:2:36"


def test_a_dag(td):
    records = td.load(SHOP)
    args = (records["blue_jug"], records["anonymous_0"], (1, 2), None)
    names = ("first", None, None, "spare")
    assert records["order"]["items"] == Dag(records["pack"], args, names)
    assert args[1].anonymous and args[1].get("label", "absent") is None


def test_json_is_llvms_to_the_last_key(td, oracle):
    assert td.json(td.load(SHOP)) == oracle.json("main.td")


def test_json(td):
    dump = td.json(td.load(SHOP))
    assert dump["!instanceof"]["Pot"] == ["anonymous_0", "blue_jug"]
    assert dump["blue_jug"]["!locs"] == ["main.td:5", "main.td:7"]
    assert dump["blue_jug"]["!fields"] == ["tag"]
    assert dump["order"]["inst"][1]["kind"] == "varbit"


class Cache(dict):
    put = dict.__setitem__


def test_only_changed_text_is_parsed_again(td):
    Path("shop.td").write_text(SHOP)
    cache = Cache()
    first = td.json(td.load('include "shop.td"\ndef a;', cache=cache))
    assert len(cache) == 2
    assert td.json(td.load('include "shop.td"\ndef a;', cache=cache)) == first
    assert "b" in td.load('include "shop.td"\ndef b;', cache=cache)
    assert len(cache) == 3


def test_the_cache_tells_defines_apart(td):
    text, cache = "#ifdef A\ndef a;\n#else\ndef b;\n#endif\n", Cache()
    assert list(td.load(text, cache=cache)) == ["b"]
    assert list(td.load(text, cache=cache, defines=["A"])) == ["a"]


def test_cached_text_takes_the_place_of_its_new_file(td):
    cache = Cache()
    for name in ("a.td", "b.td"):
        Path(name).write_text("\ndef x;")
        assert str(load(name, cache=cache)["x"].span) == f"{name}:2:5"


def test_a_hit_does_not_import_pyparsing(td):
    Path("body.td").write_text("int n = 1;")
    cache = Cache()
    td.load('def x { include "body.td" }', cache=cache)
    script = (
        "import sys; from tdgen.tablegen import load\n"
        f"print(load('main.td', cache={dict(cache)!r})['x']['n'], 'pyparsing' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [
        b"1",
        b"False",
    ]


@pytest.mark.parametrize(
    "pattern",
    [
        "def r@ { int n = @; }",
        "let n = @ in\ndef r@ : A;",
        "def r@ { code c = [{\ndef x@;\n}]; }",
    ],
    ids=["between statements", "inside a let", "inside code"],
)
def test_a_long_file_may_be_cut_anywhere(td, pattern):
    lines = [pattern.replace("@", str(i)) for i in range(1500)]
    text = "\n".join(["class A { int n; }", *lines])
    assert td.json(td.load(text, cache=Cache())) == td.json(td.load(text))


def test_an_edit_to_a_long_file_leaves_most_of_it_cached(td):
    text, cache = (
        "".join(f"def r{i} {{ int n = {i}; }}\n" for i in range(1500)),
        Cache(),
    )
    td.load(text, cache=cache)
    sections = len(cache)
    assert td.load(text.replace("= 700;", "= -1;"), cache=cache)["r700"]["n"] == -1
    assert sections > 10 and len(cache) == sections + 1


def test_a_head_start_serves_only_unchanged_includes(td):
    Path("base.td").write_text("class A { int n = 1; }")
    start = HeadStart()
    for name in "ab":
        records = td.load(f'include "base.td"\ndef {name} : A;', head_start=start)
        assert list(records) == [name]
    Path("base.td").write_text("class A { int n = 2; }")
    assert load("main.td", head_start=start)["b"]["n"] == 2


BASE = """
class Later;
class N<int i> { int n = i; }
def shared { N first = N<1>; }
multiclass M { def _m : N<2>; }
dump "base";
"""
FOLLOWERS = [
    "def a { N x = N<1>; N y = N<5>; } defm b : M; def : N<3>;",
    'defvar g = 1; deftype T = int; multiclass L { def _l; } dump "own";',
    "class Later : N<7> { int m = 1; } def c : Later;",
    'def d : Later { bit has = !exists<N>("b_m"); N y = N<6>; }',
    "class Later<int k> { int m = k; } def broken : Missing;",
    "defvar g = 2; deftype T = bit; multiclass L { def _k; } defm e : L; def f : Later;",
    "def shared;",
    "class Later; def g : Later; class Later { int m = 2; } def h : Later;",
    "def i : Later; def i;",
]


def test_loads_that_share_a_head_start_do_not_see_each_other(td):
    def outcome(name, **options):
        try:
            records = load(name, **options)
        except TdgenError as failure:
            return str(failure)
        return td.json(records), [message.render() for message in records.messages]

    Path("base.td").write_text(BASE)
    names = [f"file{number}.td" for number in range(len(FOLLOWERS))]
    for name, text in zip(names, FOLLOWERS, strict=True):
        Path(name).write_text(f'// {text}\ninclude "base.td"\n{text}')
    start = HeadStart()
    for name in [*names, *reversed(names)]:
        assert outcome(name, head_start=start) == outcome(name)


def test_an_edit_anywhere_in_a_long_file_gives_what_a_first_load_gives(td):
    lines = [f"def r{n} {{ N x = N<{n % 7}>; }} // {'.' * 150}\n" for n in range(300)]
    lines[100:140] = [
        "let x = N<9> in {\n",
        *(f"def l{n} : X;\n" for n in range(40)),
        "}\n",
    ]
    lines[200] = "def text { code c = [{" + "".join(lines[:60]) + "}]; }\n"
    start, cache = HeadStart(), Cache()
    for at in (0, 290, 120, 201, 50):
        lines.insert(at, f"def new{at} : X {{ N y = N<{at}>; }}\n")
        text = "class N<int i> { int n = i; } class X { N x; }\n" + "".join(lines)
        again = td.load(text, head_start=start, cache=cache)
        assert td.json(again) == td.json(td.load(text))
        assert again["text"]["c"].count("def r") == 60


def test_files_with_one_base_evaluate_it_once(td):
    class Counting(Cache):
        asked = 0

        def get(self, key):
            self.asked += 1
            return super().get(key)

    Path("base.td").write_text(BASE)
    Path("one.td").write_text('// One.\ninclude "base.td"\ndef a;')
    Path("two.td").write_text('// The other.\ninclude "base.td"\ndef b;')
    start, cache = HeadStart(), Counting()
    load("one.td", head_start=start)
    records = load("two.td", head_start=start, cache=cache)
    assert cache.asked == 1
    assert str(records["shared"].span.source.included_from) == "two.td:2:9"
