"""What MLIR 24 adds to formats. The texts follow those of its own opt tool."""

import pytest

import tdgen
from tdgen import opt

DIALECT = r"""
let cppNamespace = "::t" in {
  def Axis : I32Enum<"Axis", "axis", [I32EnumCase<"x", 0>, I32EnumCase<"y", 1>, I32EnumCase<"up", 2, "z-up">]>;
  def Units : I32BitEnum<"Units", "units", [I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"valu", 1>, I32BitEnumCaseBit<"salu", 2>]>;
  def Marks : I32BitEnum<"Marks", "marks", [I32BitEnumCaseBit<"a", 0>, I32BitEnumCaseBit<"b", 1>]> { let separator = ", "; }
  def Old : I32BitEnumAttr<"Old", "old", [I32BitEnumAttrCaseBit<"p", 0>, I32BitEnumAttrCaseBit<"q", 1>]>;
}
let assemblyFormat = "`<` $value `>`" in {
  def AxisAttr : EnumAttr<T_Dialect, Axis, "axis">;
  def UnitsAttr : EnumAttr<T_Dialect, Units, "units">;
  def MarksAttr : EnumAttr<T_Dialect, Marks, "marks">;
}
class EnumAttrParameter<EnumAttr attr> : AttrParameter<attr.cppType, "">;
def : T_Attr<"Pose", "pose"> {
  let parameters = (ins EnumAttrParameter<AxisAttr>:$along, AxisAttr:$about);
  let assemblyFormat = "`<` struct(params) `>`";
}
def : T_Op<"turn"> {
  let arguments = (ins AxisAttr:$axis, MarksAttr:$marks, I32Attr:$n, DefaultValuedAttr<UnitsAttr, "Units::none">:$units,
      OptionalAttr<Old>:$old);
  let assemblyFormat = "enum($axis) enum($marks) `,` $n (enum($units)^)? oilist(`old` enum($old)) attr-dict";
}
def : T_Op<"load"> {
  let arguments = (ins OptionalAttr<I64Attr>:$align, UnitAttr:$cold, Optional<I32>:$mask);
  let assemblyFormat = "oilist<`,`>(`align` `=` $align | `cold` $cold | `mask` $mask) attr-dict";
}
class Listed { bit hasCustomPropertiesPrinter = 0; }
class T_MulOp<string name> : T_Op<name> {
  let arguments = (ins I32Attr:$first, OptionalAttr<I64Attr>:$align, UnitAttr:$cold, OptionalAttr<AxisAttr>:$axis,
      DefaultValuedProp<I64Prop, "42">:$size, DefaultValuedProp<EnumProp<Marks>, "Marks::a">:$marks);
  let assemblyFormat = "$first prop-dict attr-dict";
}
def : T_MulOp<"mul">, Listed;
def : T_MulOp<"mul22">;
def T_Outer : T_Op<"outer", [NoTerminator]> { let regions = (region AnyRegion:$body); }
def : T_Op<"inner", [ParamNativeOpTrait<"HasAncestor", "Outer">]>;
"""


@pytest.fixture(scope="module")
def dialect(generate):
    return generate(DIALECT, strict=True)


@pytest.mark.parametrize(
    "text",
    [
        "t.turn y a, 1",
        't.turn "z-up" a, b, 1 valu|salu old p|q',
        "t.load",
        "t.load cold",
        "t.load align = 4, mask %i",
        "t.load align = 4, cold, mask %i {z}",
        "t.load {p = #t.pose<along = y, about = <x>>}",
        "t.mul 1",
        "t.mul 1 <size = 7, marks = 3 : i32, align = 4, cold, axis = <y>> {z}",
    ],
)
def test_text_prints_as_it_is_read(dialect, text):
    assert dialect.prints(text) == text


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("t.load cold, align = 4", "t.load align = 4, cold"),
        ("t.mul 1 <>", "t.mul 1"),
        ("t.mul 1 <cold = unit, size = 42, align = 4>", "t.mul 1 <align = 4, cold>"),
        ("t.mul 1 <{align = 4}>", "t.mul 1 <align = 4>"),
        ("t.mul22 1 <align = 4>", "t.mul22 1 <{align = 4 : i64}>"),
    ],
)
def test_other_spellings(dialect, text, printed):
    assert dialect.prints(text) == printed


def test_a_bare_case_is_stored_as_its_attribute(dialect):
    assert "axis = #t.axis<y>" in dialect.prints("t.turn y a, 1", generic=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t.turn w a, 1", "invalid Axis: expected one of [x, y, z-up], but got 'w'"),
        ("t.load cold align = 4", "expected ',' between oilist clauses"),
        ("t.load cold, {z}", "expected oilist clause after separator"),
        ("t.load cold, cold", "`cold` clause can appear at most once"),
        ("t.mul 1 <cold, cold>", "unknown property in properties dictionary: cold"),
        ("t.mul 1 <first = 2>", "unknown property in properties dictionary: first"),
        ("t.mul 1 <hot>", "unknown property in properties dictionary: hot"),
        ('"t.inner"() : () -> ()', "'t.inner' op expects ancestor op 't.outer'"),
    ],
)
def test_mistakes(dialect, text, message):
    assert message in dialect.error(text)


def test_an_ancestor_need_not_be_the_parent(dialect):
    text = '"t.outer"() ({ builtin.module { "t.inner"() : () -> () } }) : () -> ()'
    assert "t.inner" in dialect.prints(text)


def test_strict_properties_stay_out_of_attr_dict(tmp_path):
    (tmp_path / "s.td").write_text("""
        include "mlir/IR/OpBase.td"
        def S : Dialect { let name = "s"; bit useStrictPropertiesInAssemblyFormat = 1; }
        def : Op<S, "go"> {
          let arguments = (ins UnitAttr:$fast);
          let assemblyFormat = "prop-dict attr-dict";
        }""")
    tdgen.generate(tmp_path / "s.td", tmp_path / "strict")
    context = opt.make_context(load=[tmp_path / "strict"])
    assert "s.go <{fast}> {z}" in opt.to_text(opt.parse("s.go <fast> {z}", context))
    with pytest.raises(
        tdgen.TdgenError, match="'fast' cannot be parsed from attr-dict"
    ):
        opt.parse("s.go {fast}", context)


def test_enum_needs_an_enum(refusal):
    diagnostic = refusal(
        'def : T_Op<"a"> { let arguments = (ins I32Attr:$n); '
        'let assemblyFormat = "enum($n) attr-dict"; }'
    )
    assert diagnostic.message == "'enum' directive expects an enum attribute"


def test_an_unknown_directive_is_a_gap_of_its_owner_alone(generate):
    dialect = generate("""
        def : T_Op<"new"> { let arguments = (ins I32:$a); let assemblyFormat = "zigzag<2>($a) attr-dict"; }
        def : T_Op<"old"> { let assemblyFormat = "attr-dict"; }
        def : T_Type<"New", "new"> { let parameters = (ins "int":$n); let assemblyFormat = "`<` hex($n) `>`"; }
        """)
    assert [(gap.kind, gap.owner, gap.what) for gap in dialect.report.gaps] == [
        ("syntax", "!t.new", "its format has the unknown directive 'hex'"),
        ("syntax", "t.new", "its format has the unknown directive 'zigzag'"),
    ]
    text = 't.old {a = !t.new<0xff>}\n"t.new"(%i) : (i32) -> ()'
    assert dialect.prints(text) == text
