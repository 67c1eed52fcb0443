"""Mistakes in definitions are refused when generating, at their place."""

import pytest

OP = """
def T_BadOp : T_Op<"bad"> {{
  let arguments = (ins AnyType:$input, I32Attr:$count, OptionalAttr<I32Attr>:$extra);
  let results = (outs I32:$res);
  let assemblyFormat = "{}";
}}
"""
WHOLE = "$input type($input) attr-dict"


@pytest.mark.parametrize(
    ("format", "message", "place", "note"),
    [
        (
            WHOLE + " $inptu",
            "but 't.bad' has no 'inptu'",
            "$inptu",
            "did you mean 'input'?",
        ),
        (
            "type($input) attr-dict",
            "operand #0, named 'input', not found",
            "type(",
            "suggest adding a '$input' directive",
        ),
        (
            "$input attr-dict",
            "type of operand #0, named 'input', is not buildable",
            "$input",
            "'type($input)' directive",
        ),
        (
            "$input type($input)",
            "'attr-dict' directive not found",
            "$input",
            "suggest adding 'attr-dict'",
        ),
        (
            WHOLE + " $res",
            "result variables can only be used",
            "$res",
            "suggest writing 'type($res)'",
        ),
        (
            WHOLE + " (`n` $count^)?",
            "only optional or default-valued attributes",
            "$count",
            "OptionalAttr",
        ),
        (
            WHOLE + " atr-dict",
            "unknown directive 'atr-dict'",
            "atr-dict",
            "did you mean 'attr-dict'?",
        ),
        (WHOLE + " $count $count", "attribute 'count' is already bound", '$count"', ""),
        (WHOLE + " (`n` $extra)?", "optional group has no anchor element", "(`n`", ""),
        (WHOLE + " `a b`", "expected valid literal but got 'a b'", "`a b`", ""),
        (WHOLE + " `open", "unexpected end of file in literal", "`open", ""),
        (
            WHOLE + " custom<X>(ref($count))",
            "must be bound before it is referenced",
            "$count",
            "",
        ),
        (
            WHOLE + " oilist($extra)",
            "expected literal to start an oilist clause",
            "$extra",
            "",
        ),
        (WHOLE + " " + "(" * 100, "format is nested more than 40 deep", "(((", ""),
    ],
)
def test_a_bad_format(refusal, format, message, place, note):
    diagnostic = refusal(OP.format(format))
    assert message in diagnostic.message
    assert diagnostic.span.source.text.startswith(place, diagnostic.span.offset)
    assert note in diagnostic.notes[0].message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('def A : T_Op<"a">; def B : T_Op<"a">;', "'t.a' is defined twice"),
        (
            'def : T_Op<"a"> { let arguments = (ins I32:$x); let results = (outs I32:$x); }',
            "'t.a' has two fields named 'x'",
        ),
        (
            'def : T_Op<"a"> { let arguments = (ins I32Attr); }',
            "attributes must be named",
        ),
        (
            'def : T_Op<"a"> { let arguments = (outs I32:$x); }',
            "'arguments' must have 'ins' directive",
        ),
        (
            'def : T_Op<"a"> { let arguments = (ins 4:$x); }',
            "'x' in 'arguments' must be a type, attribute or property",
        ),
        (
            'def : T_Op<"a"> { let arguments = (ins Variadic<I1>:$x, Variadic<I1>:$y); }',
            "'t.a' has multiple variadic operands but no specification over their sizes",
        ),
        (
            'def : T_Type<"A", "a"> { let parameters = (ins "int":$n); let assemblyFormat = "`<` `>`"; }',
            "format is missing reference to parameter: n",
        ),
        (
            'def : T_Type<"A", "a"> { let parameters = (ins "int":$n); let assemblyFormat = "(`<` $n^ `>`)?"; }',
            "parameters in an optional group must be optional",
        ),
        (
            'def U : Dialect { let name = "u"; } def : Op<U, "a">; def : T_Op<"a">;',
            "choose one of the dialects t, u with --dialect",
        ),
    ],
)
def test_a_bad_definition(refusal, text, message):
    diagnostic = refusal(text)
    assert diagnostic.message == message
    assert diagnostic.span is not None


def test_an_unknown_dialect_lists_the_choices(refusal):
    assert (
        refusal("", dialect="v").message
        == "no dialect is named 'v'; the choices are: t"
    )


@pytest.mark.parametrize(
    ("levels", "step"),
    [(3000, "Neg<{0}>"), (40, "And<[{0}, Neg<{0}>]>"), (20, "Or<[{0}, {0}]>")],
)
def test_a_huge_predicate_is_refused(refusal, levels, step):
    combined = step.format('!cast<Pred>("P" # !sub(i, 1))')
    diagnostic = refusal(f"""
        def P0 : CPred<"true">;
        foreach i = 1...{levels} in def P # i : {combined};
        def : T_Op<"a"> {{ let arguments = (ins Type<P{levels}, "huge">:$a); }}
        """)
    assert (
        diagnostic.message
        == "a predicate may nest 64 deep and have 20,000 parts, and this one is larger"
    )


def test_a_default_of_the_wrong_kind_is_refused(refusal):
    text = (
        'def : T_Op<"a"> { let arguments = (ins DefaultValuedAttr<StrAttr, "4">:$s); }'
    )
    assert (
        refusal(text).message == "'t.a': the default of 's', 4, is no value of its type"
    )
