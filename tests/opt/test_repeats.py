"""A line that is made by copying must give what parsing or printing it would."""

import pytest

from tdgen.diagnostics import TdgenError
from tdgen.opt import parse, to_text


def body(*lines):
    text = "\n".join(["func.func @f(%a: i32, %b: i32, %w: i64) {", *lines, "}"])
    block = parse(text).body.block.first_op.body.block
    return block.args, list(block.ops)


def test_operands_keep_their_order():
    pairs = ["%a, %a", "%a, %b", "%b, %a", "%b, %b", "%b, %a"]
    (a, b, _), ops = body(*(f"arith.subi {pair} : i32" for pair in pairs))
    expected = [(a, a), (a, b), (b, a), (b, b), (b, a)]
    assert [tuple(op.operands) for op in ops] == expected


def test_copies_share_no_dictionaries():
    _, (first, second, third, _) = body(*["arith.subi %a, %b {t.a} : i32"] * 4)
    first.attributes.clear()
    second.properties.clear()
    assert (list(third.attributes), list(third.properties)) == (
        ["t.a"],
        ["overflowFlags"],
    )


def test_operand_types_are_checked_each_time():
    with pytest.raises(TdgenError, match="3:16: error: use of value '%w' expects"):
        body(
            "arith.subi %a, %b : i32",
            "arith.subi %a, %w : i32",
            "arith.subi %a, %b : i32",
        )


def test_an_op_may_go_on_in_the_next_line():
    _, ops = body("func.return", "func.return", "func.return", "%a : i32")
    assert [len(op.operands) for op in ops] == [0, 0, 1]


def test_a_name_inside_a_string_is_text():
    lines = (f'arith.subi %a, %b {{t.a = "{s}"}} : i32' for s in ("%a", "%w", "%w"))
    _, ops = body(*lines)
    assert [op.attributes["t.a"].data for op in ops] == ["%a", "%w", "%w"]


def test_copies_print_their_own_operands():
    lines = [
        f'arith.subi {pair} {{t.a = "{note}"}} : i32'
        for note in ("{0}", "%arg0")
        for pair in ("%arg0, %arg0", "%arg0, %arg1", "%arg1, %arg0", "%arg1, %arg1")
    ] * 2
    text = "\n".join(["func.func @f(%arg0: i32, %arg1: i32) {", *lines, "return }"])
    printed = to_text(parse(text)).splitlines()[2:-3]
    assert [line.partition(" = ")[2] for line in printed] == lines


def test_each_copy_has_its_own_location():
    _, ops = body(*(f'arith.subi %a, %b : i32 loc("f":{n}:1)' for n in (7, 8, 9)))
    assert [op.location.line.data for op in ops] == [7, 8, 9]
