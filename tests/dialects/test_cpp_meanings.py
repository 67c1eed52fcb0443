"""Values mean what they mean in the C++ that mlir-tblgen writes."""

import pytest
from xdsl.dialects import builtin
from xdsl.dialects.llvm import CallingConventionAttr
from xdsl.utils.exceptions import VerifyException

import tdgen
from tdgen.runtime import make

DEFINITIONS = """
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
class Holder<string name, dag held> : T_Attr<name, !tolower(name)> {
  let parameters = held;
  let assemblyFormat = "`<` params `>`";
}
def Count : Holder<"Count", (ins "unsigned":$n)>;
def Step : Holder<"Step", (ins "short":$n)>;
def Real : Holder<"Real", (ins "double":$x)>;
def Single : Holder<"Single", (ins "float":$x)>;
def Widths : Holder<"Widths", (ins ArrayRefParameter<"::mlir::IntegerType">:$types)>;
def Renamed : Holder<"Renamed", (ins "int":$n)> { let attrName = "t.inner.name"; }
def Small : T_Op<"small", [PredOpTrait<"n is small", CPred<"getN() <= 16">>]> {
  let arguments = (ins I32Attr:$n);
}
def TagOp : T_Op<"tag", [PredOpTrait<"it is bare", CPred<"!::llvm::cast<TagOp>($_op).getValue()">>]> {
  let arguments = (ins Optional<I32>:$value);
}
def OwnTerminator : NativeOpTrait<"IsTerminator"> { let cppNamespace = "::t"; }
def Knot : T_Op<"knot", [OwnTerminator]>;
def Rest : T_Op<"rest"> {
  let arguments = (ins
    DefaultValuedAttr<I16Attr, "std::numeric_limits<uint16_t>::max()">:$picks,
    DefaultValuedAttr<UI32Attr, "-1">:$ends);
}
def Peg : T_Op<"peg", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let results = (outs Variadic<I32>:$places);
}
def Func : T_Op<"func", [FunctionOpInterface, NoTerminator]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{ bool isDeclaration() { return isExternal(); } }];
}

def Weave : T_Attr<"Weave", "weave"> {
  let parameters = (ins "int":$warp);
  let hasCustomAssemblyFormat = 1;
}
def Cloth : Holder<"Cloth", (ins Weave:$weave, "int":$width)> {
  let assemblyFormat = "`<` $weave `by` $width `>`";
}
def Bolt : T_Type<"Bolt", "bolt", [ShapedTypeInterface]> {
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$elementType);
  let hasCustomAssemblyFormat = 1;
}
def Fold : T_Op<"fold", [SameOperandsAndResultElementType, AllRanksMatch<["a", "r"]>]> {
  let arguments = (ins AnyType:$a);
  let results = (outs AnyType:$r);
}
def Spool : T_Type<"Spool", "spool"> {
  let parameters = (ins "::mlir::Type":$thread, "::mlir::Type":$elementType, "int":$turns);
  let assemblyFormat = "`<` params `>`";
  let extraClassDeclaration = [{
    ::mlir::Type getType() const { return getThread(); }
    int getWidth();
  }];
}
def Wind : T_Op<"wind"> {
  let arguments = (ins Type<CPred<"::llvm::cast<::t::SpoolType>($_self).getType().isF32()">, "silk">:$a,
                       Type<CPred<"::llvm::cast<::t::SpoolType>($_self).getWidth() == 8">, "wide">:$b,
                       Type<CPred<"::llvm::cast<::mlir::ShapedType>($_self).getRank() == 8">, "deep">:$c);
}
def Mesh : TypeDef<T_Dialect, "Mesh"> {
  let typeName = "Mesh";
  let summary = "mesh";
  let parameters = (ins "int":$holes);
}
def Sieve : T_Op<"sieve"> { let results = (outs Mesh:$mesh); }
def Dye : AttrInterface<"Dye"> { let cppNamespace = "::t"; }
def Woad : AttrDef<T_Dialect, "Woad", [Dye]> { let mnemonic = "woad"; }
def Dip : T_Op<"dip"> {
  let arguments = (ins Attr<CPred<"::llvm::isa<::t::Dye>($_self)">, "dye">:$dye);
}
def Tiling : AttrDef<T_Dialect, "Tiling", [MemRefLayoutAttrInterface]> {
  let mnemonic = "tiling";
}
"""


@pytest.fixture(scope="module")
def t(generate):
    return generate(DEFINITIONS)


def refusal_of(t, attribute):
    with pytest.raises(tdgen.TdgenError) as caught:
        t.attribute(attribute)
    return caught.value.diagnostics[0].message


def test_a_getter_returns_its_cpp_type(t):
    t.module('"t.small"() <{n = 16 : i32}> : () -> ()')
    assert t.error('"t.small"() <{n = -1 : i32}> : () -> ()') == (
        "'t.small' op failed to verify that n is small"
    )


def test_a_types_own_method_is_not_mlirs_of_that_name(t):
    def wind(thread):
        spool = f"!t.spool<{thread}, i8, 1>"
        return (
            f"%spool = builtin.unrealized_conversion_cast to {spool}\n"
            f'"t.wind"(%spool, %spool, %spool) : ({spool}, {spool}, {spool}) -> ()'
        )

    t.module(wind("f32"))
    assert t.error(wind("i8")) == (
        "'t.wind' op operand #0 must be silk, but got '!t.spool<i8, i8, 1>'"
    )


def test_an_ops_own_getter_is_not_mlirs_of_that_name(t):
    t.module('"t.tag"() : () -> ()')
    tagged = '%0 = arith.constant 1 : i32\n"t.tag"(%0) : (i32) -> ()'
    assert t.error(tagged) == "'t.tag' op failed to verify that it is bare"


def test_a_dialects_own_trait_is_not_mlirs_of_that_name(t):
    t.module('"t.knot"() : () -> ()\n"t.tag"() : () -> ()')
    assert ("verification", "t.knot", '@hooks.verifier("IsTerminator")') in t.gaps


def test_any_unknown_text_may_spell_a_type_with_no_mnemonic(t):
    t.module('%mesh = "t.sieve"() : () -> !t.net<3>')
    assert t.error('%mesh = "t.sieve"() : () -> i8') == (
        "'t.sieve' op result #0 must be mesh, but got 'i8'"
    )


def test_defaults_are_converted_as_in_cpp(t):
    op = t.package.Rest()
    assert (str(op.picks), str(op.ends)) == ("-1 : i16", "4294967295 : ui32")


def test_an_integer_parameter_has_its_range(t):
    assert t.attribute("#t.count<-1>").n == 2**32 - 1
    assert t.attribute("#t.step<-32768>").n == -32768
    for text in ("#t.count<4294967296>", "#t.step<32768>"):
        assert refusal_of(t, text) == "integer value too large"
    with pytest.raises(ValueError, match="-1 does not fit in uint32_t"):
        t.package.CountAttr(-1)


def test_a_parameter_has_its_class(t):
    assert t.attribute("#t.widths<i1, i8>").types == (builtin.i1, builtin.i8)
    assert refusal_of(t, "#t.widths<i1, f32>") == (
        "invalid kind of value specified: 'types' must be IntegerType, but got 'f32'"
    )
    with pytest.raises(VerifyException, match="must be IntegerType, but got '8'"):
        t.package.WidthsAttr([8])


def test_floats_compare_by_their_bits(t):
    real, nan = t.package.RealAttr, float("nan")
    assert real(0.0) != real(-0.0)
    assert len({real(nan), real(float("nan"))}) == 1
    assert t.package.SingleAttr(0.1).x == builtin.f32.round(0.1) != 0.1


def test_equal_attributes_hash_alike(t, generate):
    other = generate(DEFINITIONS).package
    assert len({t.package.CountAttr(1), other.CountAttr(1), other.StepAttr(1)}) == 2
    assert len({t.attribute("#t.weave<1, 2>"), t.attribute("#t.weave< 1,2 >")}) == 1
    assert make("#llvm.cconv", 0) != CallingConventionAttr("ccc")


def test_the_mnemonic_is_the_name_in_the_ir(t):
    assert t.attribute("#t.renamed<3>") == t.package.RenamedAttr(3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '%0 = "t.peg"() <{sym_name = "a"}> : () -> i32',
            "symbols must not have results",
        ),
        ("t.func @f()", "symbol declaration cannot have public visibility"),
        (
            '"t.func"() <{sym_name = "f", function_type = () -> ()}> ({^a(%k: i1):}) '
            ": () -> ()",
            "entry block must have 0 arguments to match function signature",
        ),
    ],
)
def test_symbols_and_functions(t, text, message):
    t.module("builtin.module { t.func private @f() }")
    assert t.error(f"builtin.module {{ {text} }}").endswith(message)


@pytest.mark.parametrize("body", ["4:1, (2 by 3)", "<4, 1>", "#t.weave<4>"])
def test_cpp_syntax_inside_a_format_is_kept(t, body):
    cloth = t.attribute(f"#t.cloth<{body} by 9>")
    assert cloth.width == 9 and "4" in cloth.weave.text
    assert t.attribute(str(cloth)) == cloth


def test_checks_of_a_type_that_is_text_pass(t):
    t.module('%0 = "t.fold"(%v) : (vector<4xf32>) -> !t.bolt<2x2xf32>')
    assert "same" in t.error('%0 = "t.fold"(%v) : (vector<4xf32>) -> vector<4xi8>')


def test_an_interface_may_be_attached_in_cpp(t):
    for dye in ("#t.woad", '"indigo"'):
        t.module(f'"t.dip"() <{{dye = {dye}}}> : () -> ()')
    assert t.error('"t.dip"() <{dye = #t.count<1>}> : () -> ()').endswith(": dye")
    assert ("verification", "t.dip", '@hooks.function("isa<Dye>")') in t.gaps


def test_an_attribute_that_is_verified_in_use(t, generate):
    hook = '@hooks.verifier("MemRefLayoutAttrInterface")'
    assert ("verification", "#t.tiling", hook) in t.gaps
    hooked = generate(
        DEFINITIONS,
        f"""
        from xdsl.utils.exceptions import VerifyException
        {hook}
        def verify_layout(layout, memref):
            if memref.get_num_dims() != 2:
                raise VerifyException("tiles need two dimensions")
        """,
    )
    hooked.attribute("memref<2x2xi8, #t.tiling>")
    assert refusal_of(hooked, "memref<2xi8, #t.tiling>") == "tiles need two dimensions"


def test_regions_whose_kind_only_cpp_knows(generate):
    t = generate("""
        include "mlir/IR/RegionKindInterface.td"
        let regions = (region AnyRegion:$body) in {
          def Net : T_Op<"net", [RegionKindInterface, NoTerminator]>;
          def Line : T_Op<"line", [RegionKindInterface, NoTerminator]> {
            let extraClassDeclaration = [{
              static RegionKind getRegionKind(unsigned) { return RegionKind::SSACFG; }
            }];
          }
        }""")
    body = "({ %a = arith.addi %c, %c : i32  %c = arith.addi %i, %i : i32 }) : () -> ()"
    t.module(f'"t.net"() {body}')
    assert "does not dominate" in t.error(f'"t.line"() {body}')
    assert t.gaps == [
        ("verification", "t.net", '@hooks.verifier("RegionKindInterface")')
    ]


def test_a_dialect_verifies_its_attributes_on_any_function(generate):
    t = generate(
        """def Loom : Dialect { let name = "loom"; let hasRegionArgAttrVerify = 1; }
                    def Beat : Op<Loom, "beat">;"""
    )
    hook = '@hooks.method("loom::verifyRegionArgAttribute")'
    assert t.gaps == [("verification", "loom", hook)]
    function = "builtin.module {{ func.func private @g({} {{llvm.noalias}}) }}"
    t.module(function.format("memref<4xf32>"))
    assert t.error(function.format("i32")) == (
        '"llvm.noalias" attribute attached to non-pointer LLVM type'
    )


def test_what_a_cpp_build_showed(generate):
    t = generate("""
        def Ratio : T_Op<"ratio"> {
          let arguments = (ins F64Attr:$value, I32Prop:$count, UnitProp:$exact);
          let assemblyFormat = "$value $count (`exact` $exact^)? attr-dict";
        }
        def Mix : T_Op<"mix", [ResultsBroadcastableShape,
                               NativeOpTrait<"OperandsAreFloatLike">]> {
          let arguments = (ins AnyType:$a);
          let results = (outs AnyType:$r);
        }""")
    assert t.prints("t.ratio 0.5 true", generic=True) == (
        '"t.ratio"() <{count = -1 : i32, exact = false, value = 5.000000e-01 : f64}> '
        ": () -> ()"
    )
    assert "unexpected decimal integer literal" in t.error("t.ratio 1 1")
    t.module('%0 = "t.mix"(%v) : (vector<4xf32>) -> vector<3xf32>')
    assert t.error('%0 = "t.mix"(%m) : (memref<4xf32>) -> f32').endswith("a float type")
