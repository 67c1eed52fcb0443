"""Enums, types and attributes."""

import pytest
from xdsl.dialects import builtin

DIALECT = r"""
def Top : I32BitEnumAttrCaseBit<"Top", 0, "top">;
def Floor : I32BitEnumAttrCaseBit<"Floor", 1, "floor">;
let cppNamespace = "::t", genSpecializedAttr = 0 in {
  def Coils : I32BitEnumAttr<"Coils", "coils", [I32BitEnumAttrCaseNone<"None", "off">, Top, Floor,
      I32BitEnumAttrCaseBit<"Side", 2, "side">, I32BitEnumAttrCaseGroup<"Both", [Top, Floor], "both">]> {
    let printBitEnumPrimaryGroups = 1;
  }
  def Clay : I32EnumAttr<"Clay", "clay", [I32EnumAttrCase<"name", 0>, I32EnumAttrCase<"class", 5, "stone">]>;
}
def : EnumAttr<T_Dialect, Coils, "coils"> { let assemblyFormat = "`<` $value `>`"; }
def : EnumAttr<T_Dialect, Clay, "clay">;
def Pot : T_Type<"Pot", "pot"> {
  let parameters = (ins AnyInteger:$element, ArrayRefParameter<"int64_t">:$sizes, OptionalParameter<"StringAttr">:$mark);
  let assemblyFormat = "`<` $element `,` `[` $sizes `]` (`,` $mark^)? `>`";
}
def : T_Type<"Lid", "lid">;
def : T_Attr<"Recipe", "recipe"> {
  let parameters = (ins "unsigned":$heat, DefaultValuedParameter<"bool", "false">:$slow, StringRefParameter<"", "\"\"">:$by,
      OptionalParameter<"PotType">:$pot);
  let assemblyFormat = "`<` struct(params) `>`";
}
def : T_Attr<"Pair", "pair"> {
  let parameters = (ins "int":$first, DefaultValuedParameter<"int", "1">:$second);
  let assemblyFormat = "`<` params `>`";
}
def : T_Attr<"Marks", "marks"> {
  let parameters = (ins OptionalArrayRefParameter<"int">:$marks);
  let assemblyFormat = "`<` `[` (`]`) : ($marks^ `]`)? `>`";
}
def : T_Attr<"Zero", "zero"> {
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, "int":$bits);
  let assemblyFormat = "`<` $bits `>`";
}
def : T_Op<"hold"> { let arguments = (ins AnyAttr:$what); let assemblyFormat = "$what attr-dict"; }
"""


@pytest.fixture(scope="module")
def dialect(generate):
    return generate(DIALECT, strict=True)


@pytest.mark.parametrize(
    "text",
    [
        "#t.coils<off>",
        "#t.coils<both|side>",
        "#t<clay stone>",
        "!t.lid",
        "!t.pot<i8, [2, 3]>",
        '!t.pot<i8, [], "x">',
        "#t.recipe<heat = 900>",
        '#t.recipe<heat = 900, slow = true, by = "me", pot = <i8, [1]>>',
        "#t.marks<[]>",
        "#t.marks<[1, 2]>",
        "#t.pair<4>",
        "#t.pair<4, 2>",
        "#t.zero<8> : i32",
    ],
)
def test_text_prints_back_unchanged(dialect, text):
    assert dialect.prints(f"t.hold {text}") == f"t.hold {text}"


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("#t.coils<floor | top>", "#t.coils<both>"),
        ("#t.recipe<slow = false, heat = 1>", "#t.recipe<heat = 1>"),
        ("#t.pair<4, 1>", "#t.pair<4>"),
    ],
)
def test_text_prints_in_its_normal_form(dialect, text, printed):
    assert dialect.prints(f"t.hold {text}") == f"t.hold {printed}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "#t.coils<roof>",
            "invalid Coils: expected one of [off, top, floor, side, both], but got 'roof'",
        ),
        ("!t.pot<f32, []>", "failed to verify 'element': integer"),
        ("#t.recipe<slow = true>", "struct is missing required parameter: heat"),
        (
            "#t.recipe<heat = 1, heat = 2>",
            "duplicate or unknown struct parameter name: heat",
        ),
        ("#t.pair<4294967296>", "integer value too large"),
    ],
)
def test_bad_text_is_refused(dialect, text, message):
    assert message in dialect.error(f"t.hold {text}")


def test_a_flag_enum(dialect):
    coils = dialect.package.Coils
    assert str(coils.None_) == str(coils(0)) == "off"
    assert coils.Top | coils.Floor is coils.Both
    assert coils.from_spelling("side|top") == 5
    with pytest.raises(ValueError, match="8 is not a valid Coils"):
        coils(8)


def test_cases_that_python_reserves_are_renamed(dialect):
    clay = dialect.package.Clay
    assert [(case.name, case.value, str(case)) for case in clay] == [
        ("name_", 0, "name"),
        ("class_", 5, "stone"),
    ]


def test_constructed_and_parsed_values_are_equal(dialect):
    t = dialect.package
    pot = t.PotType(builtin.i8, [1])
    made = t.RecipeAttr(900, pot=pot)
    read = dialect.op("t.hold #t.recipe<pot = !t.pot<i8, [1]>, heat = 900>").what
    assert made == read
    assert hash(made) == hash(read)
    assert made != t.RecipeAttr(901, pot=pot)
    assert (read.heat, read.slow, read.pot.sizes, read.pot.mark) == (
        900,
        False,
        (1,),
        None,
    )


def test_xdsl_prints_what_mlir_reads(dialect):
    t = dialect.package
    assert str(t.ClayAttr(t.Clay.class_)) == "#t<clay stone>"
    assert str(t.PotType(builtin.i1, (4,))) == "!t.pot<i1, [4]>"


def test_another_dialects_enums_and_attributes_are_used_but_not_offered(generate):
    dialect = generate("""
        include "mlir/Dialect/Arith/IR/ArithBase.td"
        def T_MixOp : T_Op<"mix"> {
          let arguments = (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$flags);
          let assemblyFormat = "(`fastmath` `` $flags^)? attr-dict";
        }
        """)
    assert not hasattr(dialect.package, "FastMathFlags")
    assert not list(dialect.package.DIALECT.attributes)
    assert (
        dialect.prints("t.mix fastmath<none>\nt.mix fastmath<nnan>")
        == "t.mix\nt.mix fastmath<nnan>"
    )


BARE = r"""
def Peg : T_Attr<"Peg", "peg"> {
  let parameters = (ins StringRefParameter<>:$label, "int":$count);
  let assemblyFormat = "$label `=` $count";
}
def : T_Attr<"Step", "step"> { let parameters = (ins "int":$by); let assemblyFormat = "$by"; }
def : T_Attr<"Named", "named"> { let parameters = (ins "int":$n); let assemblyFormat = "struct($n)"; }
def : T_Attr<"Late", "late"> {
  let parameters = (ins OptionalParameter<"StringAttr">:$why, "FlatSymbolRefAttr":$who);
  let assemblyFormat = "(`for` $why^)? $who";
}
foreach item = ["Peg", "Step", "Named", "Late"] in
  def : T_Attr<item # "s", !tolower(item) # "s"> {
    let parameters = (ins ArrayRefParameter<item # "Attr">:$items);
    let assemblyFormat = "`<` $items `end` `>`";
  }
def : T_Attr<"Hook", "hook"> {
  let parameters = (ins OptionalParameter<"PegAttr">:$peg);
  let assemblyFormat = "`<` ($peg^)? `[` `]` `>`";
}
foreach all = ["struct(params)", "params"] in
  def : T_Type<"Key" # !size(all), "key" # !size(all)> { let assemblyFormat = "`<` " # all # " `>`"; }
def : T_Op<"go">;
"""


@pytest.fixture(scope="module")
def bare(generate):
    return generate(BARE, strict=True)


@pytest.mark.parametrize(
    "text",
    [
        '#t.pegs<"hat" = 2, "coat" = 1 end>',
        "#t.pegs< end>",
        "#t.steps<-1, 2, -3 end>",
        "#t.nameds<n = 1, n = 2 end>",
        '#t.lates<@a, for "tea" @b, @c end>',
        '#t.hook<"hat" = 2[]>',
        "#t.hook<[]>",
        "!t.key14<>",
        "!t.key6<>",
    ],
)
def test_a_body_may_start_with_any_token_or_be_empty(bare, text):
    printed = str(bare.attribute(text))
    assert printed.replace(" ", "") == text.replace(" ", "")
    assert bare.attribute(printed) == bare.attribute(text)


def test_a_mistake_inside_an_item_is_reported(bare):
    assert (
        bare.error('"t.go"() {a = #t.pegs<"hat" 2 end>} : () -> ()') == "expected '='"
    )


def test_a_group_that_ends_in_a_space_gets_no_other(generate):
    dialect = generate("""def : T_Attr<"Plan", "plan"> {
          let parameters = (ins DefaultValuedParameter<"int", "0">:$a, "int":$b);
          let assemblyFormat = "`<` (`a` `=` $a^ `,` ` `)? `b` `=` $b `>`";
        }""")
    assert str(dialect.attribute("#t.plan<a=1,b=2>")) == "#t.plan<a = 1, b = 2>"
