"""Every directive of an op's assembly format. The spacing is mlir-tblgen's."""

import pytest

DIALECT = r"""
def Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"fast", 0>, I32EnumAttrCase<"Slow", 1, "very slow">]> {
  let cppNamespace = "::t";
}
def Flags : I32BitEnum<"Flags", "flags", [I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"a", 0>, I32BitEnumCaseBit<"b", 1>]> {
  let cppNamespace = "::t";
  let separator = ", ";
}
def Box : T_Type<"Box", "box"> {
  let parameters = (ins "unsigned":$size);
  let assemblyFormat = "`<` $size `>`";
}
class Spelled<string name, dag args, string format, list<Trait> traits = []> : T_Op<name, traits> {
  let arguments = args;
  let assemblyFormat = format;
}
def : Spelled<"spacing", (ins I32:$a), "`(` $a `)` `[` `]` `,` `key` `=` `` `x` ` ` `<` `->` attr-dict">;
def : Spelled<"attrs", (ins I32Attr:$n, F32Attr:$r, StrAttr:$s, SymbolNameAttr:$at, TypeAttr:$ty,
    DenseI64ArrayAttr:$dims, Mode:$mode, AnyAttr:$any), "$n $r $s $at $ty $dims $mode $any attr-dict">;
def : Spelled<"defaults", (ins DefaultValuedAttr<I32Attr, "20">:$floor, OptionalAttr<StrAttr>:$note), "attr-dict-with-keyword">;
def : Spelled<"group", (ins Optional<I32>:$a, UnitAttr:$hot, OptionalAttr<I32Attr>:$port),
    "(`with` $a^) : (`alone`)? (`hot` $hot^)? ($port^)? `open` attr-dict">;
def : Spelled<"inverted", (ins UnitAttr:$hot), "(`cold`) : (`hot` $hot^)? attr-dict">;
def : Spelled<"commas", (ins OptionalAttr<I32Attr>:$ramp, OptionalAttr<I32Attr>:$soak),
    "`go` (`,` `ramp` $ramp^)? (`,` `soak` $soak^)? attr-dict">;
def : Spelled<"plan", (ins OptionalAttr<I32Attr>:$peak, UnitAttr:$slow, Variadic<AnyType>:$on),
    "oilist(`peak` $peak | `slow` $slow | `on` `(` $on `:` type($on) `)`) attr-dict">;
def : Spelled<"segments", (ins Variadic<I32>:$a, Optional<F32>:$c), "`[` $a `]` (`and` $c^)? attr-dict", [AttrSizedOperandSegments]>;
def : Spelled<"bulk", (ins Variadic<I32>:$a, Variadic<F32>:$c), "operands attr-dict `:` type(operands)", [AttrSizedOperandSegments]>;
def : Spelled<"nested", (ins VariadicOfVariadic<AnyType, "sizes">:$a, DenseI32ArrayAttr:$sizes), "$a attr-dict `:` type($a)">;
def : Spelled<"props", (ins I64Prop:$n, DefaultValuedProp<BoolProp, "true">:$on, UnitProp:$u, OptionalProp<I32Prop>:$o,
    IntArrayProp<I32Prop>:$list), "$n $list (`u` $u^)? (`o` $o^)? prop-dict attr-dict">;
def : Spelled<"flags", (ins DefaultValuedProp<NamedEnumProp<Flags, "flags">, "::t::Flags::none">:$f), "($f^)? attr-dict">;
def : Spelled<"mixed", (ins Variadic<Index>:$values, DenseI64ArrayAttr:$sizes), "custom<DynamicIndexList>($values, $sizes) attr-dict">;
def : Spelled<"dims", (ins DenseI64ArrayAttr:$sizes), "custom<DimensionList>($sizes) attr-dict">;
def : Spelled<"call", (ins Variadic<AnyType>:$args), "`(` $args `)` attr-dict `:` functional-type($args, results)"> {
  let results = (outs Variadic<AnyType>);
}
def : Spelled<"boxes", (ins), "attr-dict `:` type($a) `,` qualified(type($c))"> { let results = (outs Box:$a, Box:$c); }
def : Spelled<"lane", (ins AnyVectorOfAnyRank:$from), "$from attr-dict `:` type($from)",
    [TypesMatchWith<"result is the element", "from", "res", "::llvm::cast<::mlir::VectorType>($_self).getElementType()">]> {
  let results = (outs AnyType:$res);
}
def : Spelled<"add", (ins AnyType:$a, AnyType:$c), "operands attr-dict `:` type($res)", [SameOperandsAndResultType]> {
  let results = (outs AnyType:$res);
}
def T_EndOp : Spelled<"end", (ins), "attr-dict", [Terminator]>;
def : Spelled<"if", (ins I1:$test), "$test $yes (`else` $no^)? attr-dict", [SingleBlockImplicitTerminator<"EndOp">]> {
  let regions = (region AnyRegion:$yes, AnyRegion:$no);
}
def : Spelled<"cases", (ins), "regions attr-dict"> { let regions = (region VariadicRegion<AnyRegion>:$all); }
def : Spelled<"jump", (ins), "$first `or` `[` $rest `]` attr-dict", [Terminator]> {
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$rest);
}
"""


@pytest.fixture(scope="module")
def dialect(generate):
    return generate(DIALECT, strict=True)


@pytest.mark.parametrize(
    "text",
    [
        "t.spacing(%i) [], key =x <->",
        't.attrs -3 1.500000e+00 "s" @name f32 [1, 2] "very slow" 7 : i8',
        't.attrs 0 0.000000e+00 "" @"a b" vector<2xi1> [] fast unit {other}',
        "t.defaults",
        't.defaults attributes {floor = 40 : i32, note = "n", z.z}',
        "t.group alone open",
        "t.group with %i hot 3 open",
        "t.inverted cold",
        "t.inverted hot",
        "t.commas go, soak 5",
        "t.commas go, ramp 1, soak 5",
        "t.plan",
        "t.plan peak 1200 slow on(%i, %f : i32, f32)",
        "t.segments[]",
        "t.segments[%i, %j] and %f",
        "t.bulk %i, %f, %f {operandSegmentSizes = array<i32: 1, 2>} : i32, f32, f32",
        "t.nested (%i, %f), (), (%b) : (i32, f32), (), (i1)",
        "t.props 4 [1, 2] u o 7 <{on = false}>",
        "t.flags",
        "t.flags flags<a, b>",
        "t.mixed [%x, 4, %x]",
        "t.dims 4x?x0x8",
        "%0:2 = t.call(%i) : (i32) -> (f32, i1)",
        "t.call() : () -> ()",
        "%a, %c = t.boxes : <3>, !t.box<4>",
        "%0 = t.lane %v : vector<4xf32>",
        "%0 = t.add %i, %j : i32",
        "t.if %b {\n  t.plan\n} else {\n}",
        "t.cases {\n  t.end\n}, {\n  t.jump ^bb1 or[^bb1, ^bb1]\n^bb1:  // 3 preds: ^bb0, ^bb0, ^bb0\n  t.end\n}",
    ],
)
def test_text_prints_back_unchanged(dialect, text):
    assert dialect.prints(text) == text


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("t.plan slow peak 1200", "t.plan peak 1200 slow"),
        ("t.defaults attributes {floor = 20 : i32}", "t.defaults"),
        (
            "%a, %c = t.boxes : !t.box<3>, !t.box<4>",
            "%a, %c = t.boxes : <3>, !t.box<4>",
        ),
        ("t.flags flags<none>", "t.flags"),
        (
            "t.if %b {\nt.end\n} else {\nt.end {kept}\n}",
            "t.if %b {\n} else {\n  t.end {kept}\n}",
        ),
    ],
)
def test_text_prints_in_its_normal_form(dialect, text, printed):
    assert dialect.prints(text) == printed


@pytest.mark.parametrize(
    ("text", "generic"),
    [
        ("t.defaults", '"t.defaults"() <{floor = 20 : i32}> : () -> ()'),
        (
            "%0 = t.lane %v : vector<4xf32>",
            '%0 = "t.lane"(%v) : (vector<4xf32>) -> f32',
        ),
        ("t.flags flags<b>", '"t.flags"() <{f = 2 : i32}> : () -> ()'),
        (
            "t.segments[] and %f",
            '"t.segments"(%f) <{operandSegmentSizes = array<i32: 0, 1>}> : (f32) -> ()',
        ),
        (
            "t.props 4 []",
            '"t.props"() <{list = array<i32>, n = 4 : i64, o = [], on = true, u = false}> : () -> ()',
        ),
    ],
)
def test_what_the_format_leaves_out_is_in_the_generic_form(dialect, text, generic):
    assert dialect.prints(text, generic=True) == generic


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t.spacing(%i) []", "expected ','"),
        ("t.plan slow slow", "`slow` clause can appear at most once"),
        ("t.commas go, ramp 4294967296", "integer constant out of range for attribute"),
        (
            "t.commas go, ramp 1 {ramp = 2 : i32}",
            "attribute 'ramp' occurs more than once",
        ),
        (
            "t.plan on(%i, %j : i32)",
            "number of operands and types do not match: got 2 operands and 1 types",
        ),
        (
            "%0 = t.lane %i : i32",
            "'from' must be vector of any type values, but got 'i32'",
        ),
        (
            't.attrs 0 0.0 "" @a i1 [] quick unit',
            "invalid Mode: expected one of [fast, very slow], but got 'quick'",
        ),
        ("t.props 4 [] <{zz = 1}>", "'t.props' op has no property 'zz'"),
    ],
)
def test_bad_text_is_refused(dialect, text, message):
    assert message in dialect.error(text)


def test_an_optional_attribute_outside_a_group_warns_and_still_reads_back(generate):
    dialect = generate(
        'def : T_Op<"label"> { let arguments = (ins OptionalAttr<StrAttr>:$text); let assemblyFormat = "$text attr-dict"; }'
    )
    assert "suggest writing '($text^)?'" in dialect.result.warnings[0]
    assert (
        dialect.prints('"t.label"() : () -> ()\nt.label "x"') == 't.label\nt.label "x"'
    )


def test_a_repeated_body_is_read_with_whatever_follows_it(generate):
    t = generate("""
def Dose : T_Attr<"Dose", "dose"> {
  let parameters = (ins "int":$n, OptionalParameter<"::mlir::Type">:$unit);
  let assemblyFormat = "`<` $n `>` (`{` $unit^ `}`)?";
}
def Give : T_Op<"give"> {
  let arguments = (ins Dose:$dose, I32:$to);
  let assemblyFormat = "$to $dose `:` type($to) attr-dict";
}
""")
    lines = ["t.give %i <1> : i32", "t.give %j <1> {f32} : i32", "t.give %j <1> : i32"]
    ops = [op for op in t.module("\n".join(lines * 2)).walk() if op.name == "t.give"]
    assert [op.dose.unit is None for op in ops] == [True, False, True] * 2
    assert t.prints("\n".join(lines * 2)).splitlines() == [
        t.prints(line) for line in lines * 2
    ]


def test_of_flags_stored_as_an_integer_only_one_bit_is_a_keyword(generate):
    dialect = generate("""
        def A : I32BitEnumAttrCaseBit<"a", 0>; def B : I32BitEnumAttrCaseBit<"b", 1>;
        def Bits : I32BitEnumAttr<"Bits", "", [I32BitEnumAttrCaseNone<"None">, A, B,
            I32BitEnumAttrCaseGroup<"ab", [A, B]>]> { let printBitEnumPrimaryGroups = 1; }
        def : T_Op<"set"> { let arguments = (ins Bits:$x); let assemblyFormat = "$x attr-dict"; }
        """)
    printed = dialect.prints('t.set None\nt.set "b"\nt.set ab')
    assert printed == 't.set "None"\nt.set b\nt.set "ab"'
