"""Every operator and every form of value, with what it gives and what it refuses."""

import re

import pytest

from tdgen.tablegen import Dag, Record
from tdgen.tablegen.operators import _OPERATORS

PRELUDE = """
class Clay { int cone = 6; }
class Red : Clay;
class Glaze;
class Pot<int size, string lid = "flat"> { int litres = size; string top = lid; }
def terra : Red { let cone = 4; }
def stone : Clay;
def ash : Glaze;
def mix;
defvar blend = (mix:$all 1:$a, "two":$b, terra);
defvar primes = [2, 3, 5, 7];
"""
MIN, MAX = -(2**63), 2**63 - 1

# Type, expression, value. A record is its name and a dag is (operator, args, names).
VALUES = [
    ("int", "0x7fffffffffffffff", MAX),
    ("int", "0xFFFFFFFFFFFFFFFF", -1),
    ("int", "9223372036854775808", MIN),
    ("int", "+007", 7),
    ("int", "0b101", 5),
    ("int", "true", 1),
    ("int", "?", None),
    ("bit", "{1}", 1),
    ("bits<3>", "6", (0, 1, 1)),
    ("bits<3>", "-4", (0, 0, 1)),
    ("bits<1>", "!eq(1, 1)", (1,)),
    ("bits<4>", "{1, 0b01, ?}", (None, 1, 0, 1)),
    ("bits<3>", "0b1100{3-1}", (0, 1, 1)),
    ("bits<3>", "12{0...1, 3}", (1, 0, 0)),
    ("bits<66>", "-1", (1,) * 64 + (0, 0)),
    ("bits<0>", "{}", ()),
    ("string", r'"a\t\n\\\"\'" "b"', "a\t\n\\\"'b"),
    ("string", '"// /* include */"', "// /* include */"),
    ("code", '[{ "x" } ] \\n // }]', ' "x" } ] \\n // '),
    ("string", '"n" # 1 # 0b11 # primes # !cast<Clay>("terra")', "n13primesterra"),
    ("string", "terra # stone", "terrastone"),
    ("string", '"x" #', "x"),
    ("list<int>", "[1, ?, 0b11,]", (1, None, 3)),
    ("list<bit>", "[0, 1]", (0, 1)),
    ("list<bits<2>>", "[1, 2]", ((1, 0), (0, 1))),
    ("list<Clay>", "[terra, stone]", ("terra", "stone")),
    ("list<list<int>>", "[[], [1]]", ((), (1,))),
    ("list<int>", "[1] # primes # []", (1, 2, 3, 5, 7)),
    ("int", "primes[!add(1, 1)]", 5),
    ("list<int>", "primes[1,]", (3,)),
    ("list<int>", "primes[3...1, 0, 1-2]", (7, 5, 3, 2, 3, 5)),
    ("list<int>", "primes[!range(2)]", (2, 3)),
    ("int", "terra.cone", 4),
    ("int", "Pot<3>.litres", 3),
    ("string", 'Pot<lid = "dome", size = 1>.top', "dome"),
    (
        "dag",
        "(mix $x, 1, (? 2):$y)",
        ("mix", (None, 1, (None, (2,), (None,))), ("x", None, "y")),
    ),
    ("int", "!add(1, 0b10, true)", 4),
    ("int", f"!add({MAX}, 1)", MIN),
    ("int", f"!sub({MIN}, 1)", MAX),
    ("int", "!mul(0x100000000, 0x100000001, 3)", 3 * 2**32),
    ("int", "!div(-7, 2)", -3),
    ("int", "!and(12, 10, -1)", 8),
    ("int", "!or(12, 10, 1)", 15),
    ("int", "!xor(12, 10, 1)", 7),
    ("int", "!shl(3, 63)", MIN),
    ("int", "!sra(-8, 1)", -4),
    ("int", "!srl(-8, 60)", 15),
    ("int", "!not(5)", 0),
    ("int", "!logtwo(1023)", 9),
    ("bit", "!eq(0b11, 3)", 1),
    ("bit", '!eq("a", [{a}])', 1),
    ("bit", "!eq(Pot<1>, Pot<1>)", 1),
    ("bit", "!ne(terra, ash)", 1),
    ("bit", '!lt("Z", "a")', 1),
    ("bit", "!le(2, 2)", 1),
    ("bit", "!gt(-1, 0)", 0),
    ("bit", '!ge("ab", "b")', 0),
    ("Clay", "!if(0, terra, stone)", "stone"),
    ("int", "!if(0b10, ?, 1)", None),
    ("string", '!cond(0: "a", !lt(1, 2): "b", true: "c",)', "b"),
    ("bit", "!initialized(?)", 0),
    ("bit", "!initialized([?]<int>)", 1),
    ("string", '!strconcat("a", "b", "c")', "abc"),
    ("string", '!interleave(["a", "b"], ", ")', "a, b"),
    ("string", '!interleave([0b10, 1, -3], "")', "21-3"),
    ("string", '!interleave([]<string>, "-")', ""),
    ("string", '!toupper("aé-z")', "Aé-Z"),
    ("string", '!tolower("AÉ-Z")', "aÉ-z"),
    ("string", '!substr("kiln", 1, 2)', "il"),
    ("string", '!substr("kiln", 4)', ""),
    ("string", '!substr("é", 0, 1) # !substr("é", 1)', "é"),
    ("int", '!find("écho", "o")', 4),
    ("int", '!find("abab", "a", 3)', -1),
    ("string", '!subst("a", "aa", "banal")', "baanaal"),
    ("Clay", "!subst(terra, stone, terra)", "stone"),
    ("int", '!size("é")', 2),
    ("int", "!size(primes)", 4),
    ("int", "!size(blend)", 3),
    ("bit", '!empty("")', 1),
    ("bit", "!empty(primes)", 0),
    ("bit", "!empty((mix))", 1),
    ("bit", '!match("gfx1250", "^gfx[[:digit:]]{3,4}$")', 1),
    ("bit", r'!match("a1", "\\d")', 0),
    ("bit", '!match("abcd", "^(a|bc)+[^a-c]?$")', 1),
    ("bit", f'!match("{"a" * 40}", "^(a*)*(a+)+b")', 0),
    (
        "string",
        "!repr([blend, (mix [{c}], 0b10)])",
        '[(mix:$all 1:$a, "two":$b, terra), (mix [{c}], { 1, 0 })]',
    ),
    ("string", "!repr(terra)", "terra {\t// Clay Red\n  int cone = 4;\n}\n"),
    ("list<int>", "!listconcat([1], [], primes)", (1, 2, 3, 5, 7)),
    ("list<string>", '!listsplat("a", 2)', ("a", "a")),
    ("list<int>", "!listremove(primes, [3, 4, 7])", (2, 5)),
    ("list<Clay>", "!listremove([terra, stone], [terra])", ("stone",)),
    ("list<int>", "!listflatten([[1], [2, 3]])", (1, 2, 3)),
    ("list<int>", "!listflatten(primes)", (2, 3, 5, 7)),
    ("int", "!head(primes)", 2),
    ("list<int>", "!tail(primes)", (3, 5, 7)),
    ("list<int>", "!range(3)", (0, 1, 2)),
    ("list<int>", "!range(primes)", (0, 1, 2, 3)),
    ("list<int>", "!range(3, 1)", ()),
    ("list<int>", "!range(5, 0, -2)", (5, 3, 1)),
    ("list<string>", '!foreach(p, primes, "p" # p)', ("p2", "p3", "p5", "p7")),
    (
        "dag",
        "!foreach(v, (mix ash:$a, (ash)), !subst(ash, terra, v))",
        ("mix", ("terra", ("terra", (), ())), ("a", None)),
    ),
    ("list<int>", "!filter(p, primes, !gt(p, 3))", (5, 7)),
    ("int", "!foldl(1, primes, product, p, !mul(product, p))", 210),
    ("string", "!cast<string>(0b101)", "5"),
    ("string", "!cast<string>(terra)", "terra"),
    ("Clay", '!cast<Clay>("ter" # "ra")', "terra"),
    ("bits<2>", "!cast<bits<2>>(2)", (0, 1)),
    ("bit", "!isa<Red>(terra)", 1),
    ("bit", "!isa<Red>(stone)", 0),
    ("bit", '!isa<int>("1")', 0),
    ("bit", '!exists<Clay>("terra")', 1),
    ("bit", '!exists<Clay>("ash")', 0),
    ("bit", '!exists<Clay>("nobody")', 0),
    ("list<Clay>", "!instances<Clay>()", ("stone", "terra")),
    ("list<Clay>", '!instances<Clay>("rr")', ("terra",)),
    ("dag", "!con((mix 1:$a), (? 2), (mix))", ("mix", (1, 2), ("a", None))),
    ("dag", '!dag(mix, [1, 2], ["a", ?])', ("mix", (1, 2), ("a", None))),
    ("dag", '!dag(mix, ?, ["a"])', ("mix", (None,), ("a",))),
    ("dag", "!dag(mix, [1], ?)", ("mix", (1,), (None,))),
    ("Clay", "!getdagop<Clay>((terra))", "terra"),
    ("dag", "(!getdagop(blend) 9)", ("mix", (9,), (None,))),
    ("string", "!getdagopname(blend)", "all"),
    ("string", "!getdagopname((mix))", None),
    ("string", '!getdagarg<string>(blend, "b")', "two"),
    ("int", "!getdagarg<int>(blend, 1)", None),
    ("string", "!getdagname(blend, 1)", "b"),
    ("string", "!getdagname(blend, 2)", None),
    ("dag", "!setdagop((mix:$n 1), ash)", ("ash", (1,), (None,))),
    ("string", '!getdagopname(!setdagopname(blend, "new"))', "new"),
    ("dag", '!setdagarg((mix 1:$a), "a", ash)', ("mix", ("ash",), ("a",))),
    ("dag", '!setdagname((mix 1:$a), 0, "z")', ("mix", (1,), ("z",))),
]

# Type, expression, part of the message or of a note.
REFUSED = [
    ("int", "18446744073709551616", "number out of range"),
    ("int", "-9223372036854775809", "number out of range"),
    ("int", "9" * 5000, "number out of range"),
    ("int", '"1"', "field 'x' of type 'int' cannot hold \"1\" of type 'string'"),
    ("int", "[1][0]", "expected a value of type 'int', got a list"),
    ("int", "{1, ?}", "{ 1, ? } of type 'bits<2>' cannot be converted to 'int'"),
    ("bit", "2", "2 of type 'int' cannot be converted to 'bit'"),
    ("bits<2>", "4", "4 of type 'int' cannot be converted to 'bits<2>'"),
    ("bits<2>", "0b1", "of type 'bits<2>' cannot hold { 1 } of type 'bits<1>'"),
    ("bits<2>", '{1, "0"}', "\"0\" of type 'string' is not a bit"),
    ("bits<2>", "{1, 0,}", "expected a value, found '}'"),
    ("bit", "0b10{2}", "has no bit 2"),
    ("bit", "1{64}", "has no bit 64"),
    ("bit", '"a"{0}', 'cannot take bits of "a"'),
    ("string", r'"\q"', "invalid escape in string literal"),
    ("string", '"open\n"', "unterminated string literal"),
    ("string", "[{ open", "unterminated code block"),
    ("string", '"a" # ?', "cannot paste '?'"),
    ("string", '"a" # terra.cone', "'terra' is plain text here"),
    ("string", '"a" # [1]', "cannot be converted to 'string'"),
    ("Glaze", "terra", "of type 'Glaze' cannot hold terra of type 'Red'"),
    ("list<int>", '[1, "a"]', "a list of 'int' cannot hold \"a\""),
    ("list<int>", '["a"]', "a list of 'int' cannot hold \"a\""),
    ("list<int>", "[]<string>", "expected a list of 'int', got a list of 'string'"),
    ("list<int>", "[1] # 2", "cannot paste 2 of type 'int' to a list"),
    ("int", "!size([])", "the type of this list is unknown"),
    ("int", "primes[4]", "index 4 is out of range for a list of 4"),
    ("int", 'primes["a"]', "expected an index"),
    ("int", "terra[0]", "cannot take items of terra"),
    ("int", "terra.cones", "did you mean 'cone'?"),
    ("int", "prime", "did you mean 'primes'?"),
    ("Clay", "Clay", "'Clay' is a class; 'Clay<>' makes a record of it"),
    ("Pot", "Pot<>", "no value for template argument 'Pot:size'"),
    ("Pot", 'Pot<1, "a", 2>', "too many template arguments: 'Pot' takes 2"),
    ("Pot", 'Pot<"a">', "template argument 'Pot:size' of type 'int' cannot take"),
    ("Pot", "Pot<1, size = 2>", "template argument 'size' is given twice"),
    ("Pot", 'Pot<size = 2, "a">', "a positional argument follows a named one"),
    ("Pot", "Pot<sizes = 2>", "did you mean 'size'?"),
    ("Pot", "Pot<size = ?>", "named argument 'size' cannot be '?'"),
    ("Pot", "Pot<1 = 2>", "expected the name of a template argument"),
    ("dag", "(1 2)", "expected a dag operator, found '1'"),
    ("dag", "(mix 1,)", "expected a value, found ')'"),
    ("dag", "(mix 1:a)", "expected a '$name' after ':', found 'a'"),
    ("int", "!addd(1, 2)", "did you mean '!add'?"),
    ("int", "!add(1)", "!add takes at least 2 operands, not 1"),
    ("int", "!add<int>(1, 2)", "!add takes no type"),
    ("string", "!add(1, 2)", "expected a value of type 'string', but !add gives 'int'"),
    ("int", "!sub(3, 2, 1)", "!sub takes 2 operands, not 3"),
    ("int", '!mul(1, "2")', "!mul expects 'int', got \"2\""),
    ("int", "!div(1, 0)", "division by zero"),
    ("int", f"!div({MIN}, -1)", "does not fit 64 bits"),
    ("int", "!and(1, ?)", "!and expects 'int', got '?'"),
    ("int", "!or(terra, 1)", "!or expects 'int', got terra"),
    ("int", "!xor(primes, 1)", "!xor expects 'int', got [2, 3, 5, 7]"),
    ("int", "!shl(1, 64)", "a shift must be by 0 to 63 bits, not 64"),
    ("int", "!sra(1, -1)", "a shift must be by 0 to 63 bits, not -1"),
    ("int", "!srl(1, 64)", "a shift must be by 0 to 63 bits, not 64"),
    ("int", '!not("a")', '!not("a") has no value'),
    ("int", "!logtwo(0)", "!logtwo needs a positive number, not 0"),
    ("bit", '!eq(1, "1")', "!eq expects 'int', got \"1\""),
    ("bit", "!ne(primes, primes)", "!ne expects a number, a string or a record"),
    ("bit", "!lt(terra, stone)", "!lt expects a number or a string, got terra"),
    ("bit", '!le("a", 1)', "!le expects 'string', got 1"),
    ("bit", "!gt(?, 1)", "!gt expects a number or a string, got '?'"),
    ("bit", "!ge(blend, blend)", "!ge expects a number or a string"),
    ("int", '!if(1, 2, "a")', "!if expects 'int' in every arm, got \"a\""),
    ("int", "!if(1, ?, ?)", "every arm is '?'"),
    ("int", '!if("a", 1, 2)', '!if("a", 1, 2) has no value'),
    ("int", "!cond(0: 1)", "no condition of this !cond is true"),
    ("int", '!cond(1: 1, 0: "a")', "!cond expects 'int' in every arm"),
    ("int", "!cond(1, 2)", "expected ':', found ','"),
    ("bit", "!initialized()", "!initialized takes 1 operand, not 0"),
    ("string", '!strconcat("a", 1)', "!strconcat expects 'string', got 1"),
    ("string", '!interleave([terra], "")', "expects a list of strings or numbers"),
    ("string", "!interleave(primes, 0)", "!interleave expects 'string', got 0"),
    ("string", "!toupper(1)", "!toupper(1) has no value"),
    ("string", "!tolower(terra)", "!tolower(terra) has no value"),
    ("string", '!substr("ab", 3)', "!substr start 3 is outside 0...2"),
    ("string", '!substr("ab", 0, -1)', "!substr length -1 is negative"),
    ("int", '!find("ab", "a", -1)', "!find start -1 is outside 0...2"),
    ("int", '!find("ab", 1)', "!find expects 'string', got 1"),
    ("int", "!subst(1, 2, 1)", "!subst(1, 2, 1) has no value"),
    ("int", "!size(1)", "!size expects a string, a list or a dag, got 1"),
    ("bit", "!empty(terra)", "!empty expects a string, a list or a dag"),
    ("bit", '!match("a", "(")', "invalid regex '(': empty expression"),
    ("bit", '!match("a", "a{2,1}")', "bad repetition count"),
    ("bit", '!match("a", "a**")', "nothing to repeat"),
    ("bit", '!match("a", "[b-a]")', "bad character range or class"),
    ("bit", '!match("a", "[a")', "unbalanced brackets"),
    ("string", "!repr(1, 2)", "!repr takes 1 operand, not 2"),
    ("list<int>", "!listconcat(primes, 1)", "!listconcat expects 'list<int>', got 1"),
    ("list<int>", "!listsplat(1, -1)", "!listsplat count -1 is negative"),
    ("list<int>", '!listsplat("a", 1)', "but !listsplat gives 'list<string>'"),
    ("list<int>", "!listremove(primes, 2)", "!listremove expects 'list<int>', got 2"),
    ("list<int>", "!listflatten(1)", "!listflatten expects a list, got 1"),
    ("int", "!head([]<int>)", "!head expects a list with a first item"),
    ("list<int>", '!tail("ab")', '!tail expects a list, got "ab"'),
    ("list<int>", "!range(0, 3, 0)", "the step of !range cannot be 0"),
    ("list<int>", '!range("a")', "!range expects 'int' or a list"),
    ("list<int>", "!range(primes, 2)", "!range expects 'int', got [2, 3, 5, 7]"),
    (
        "list<int>",
        "!foreach(x, primes, x)",
        "iteration variable 'x' is already defined",
    ),
    ("list<int>", "!foreach(p, 3, p)", "!foreach expects a list or a dag, got 3"),
    ("list<int>", "!foreach(1, primes, 2)", "!foreach expects a variable name"),
    ("dag", "!filter(p, blend, 1)", "!filter expects a list"),
    ("int", "!foldl(0, primes, a, b, !eq(a, b))", "'int', the type of its start"),
    ("int", '!cast<int>("1")', "\"1\" of type 'string' cannot be converted to 'int'"),
    ("Clay", '!cast<Clay>("tera")', "did you mean 'terra'?"),
    ("Clay", '!cast<Clay>("ash")', "expected a record of type 'Clay', got ash"),
    ("Red", "!cast<Red>(stone)", "cannot be converted to 'Red'"),
    ("bit", "!isa(terra)", "!isa needs a type"),
    ("bit", "!isa<Clai>(terra)", "did you mean 'Clay'?"),
    ("bit", "!exists<Clay>(terra)", "!exists expects 'string', got terra"),
    ("list<Clay>", "!instances<Clay>(1)", "!instances expects 'string', got 1"),
    ("dag", "!con((mix), (ash))", "cannot join dags with operators 'mix' and 'ash'"),
    ("dag", "!dag(mix, ?, ?)", "!dag needs its arguments, their names, or both"),
    ("dag", '!dag(mix, [1, 2], ["a"])', '!dag(mix, [1, 2], ["a"]) has no value'),
    ("dag", "!dag(mix, [1], [1])", "!dag expects 'list<string>'"),
    ("Clay", "!getdagop<Clay>(blend)", "expected an operator of type 'Clay', got mix"),
    ("int", "!getdagop<int>(blend)", "!getdagop needs a class, not 'int'"),
    ("string", "!getdagopname(1)", "!getdagopname(1) has no value"),
    ("int", "!getdagarg<int>(blend, 3)", "index 3 is out of range for a dag of 3"),
    ("int", '!getdagarg<int>(blend, "all")', "the dag has no argument named 'all'"),
    ("string", '!getdagname(blend, "a")', "!getdagname expects 'int'"),
    ("dag", "!setdagop(blend, 1)", "!setdagop expects '{}', got 1"),
    ("dag", "!setdagopname(blend, 1)", "!setdagopname expects 'string', got 1"),
    ("dag", "!setdagarg(blend, -1, 0)", "index -1 is out of range for a dag of 3"),
    ("dag", "!setdagname(blend, 0, 1)", "!setdagname expects 'string', got 1"),
]


def program(type_, expression):
    return f"{PRELUDE}def Test {{ {type_} x = {expression}; }}"


def plain(value):
    if isinstance(value, Dag):
        return (plain(value.operator), plain(value.args), value.names)
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    return value.name if isinstance(value, Record) else value


def cases(table):
    rows = [pytest.param(*row, id=row[1][:40]) for row in table]
    return pytest.mark.parametrize(("type_", "expression", "expected"), rows)


@cases(VALUES)
def test_value(td, type_, expression, expected):
    assert plain(td.load(program(type_, expression))["Test"]["x"]) == expected


@cases(VALUES)
def test_llvm_gives_the_same_value(oracle, type_, expression, expected):
    oracle.assert_agrees(program(type_, expression))


@cases(REFUSED)
def test_refusal(td, type_, expression, expected):
    assert expected in "\n".join(td.report(program(type_, expression)))


@cases(REFUSED)
def test_llvm_refuses_it_too(oracle, type_, expression, expected):
    assert oracle.refuses(program(type_, expression))


@pytest.mark.parametrize("table", [VALUES, REFUSED], ids=["values", "refused"])
def test_the_tables_cover_every_operator(table):
    used = {name for row in table for name in re.findall(r"!(\w+)", row[1])}
    assert set(_OPERATORS) - {"sort", "switch"} <= used  # Those are in test_llvm_23.
