"""Generated verifiers accept and reject as MLIR's do, in its words."""

import pytest

from tdgen import opt

DIALECT = r"""
def Wide : Type<CPred<"$_self.isIntOrFloat() && $_self.getIntOrFloatBitWidth() >= 32">, "wide scalar">;
class Takes<string name, dag args, list<Trait> traits = [], dag res = (outs)> : T_Op<name, traits> {
  let arguments = args;
  let results = res;
}
def : Takes<"wide", (ins I1:$a, Variadic<Wide>:$rest)>;
def : Takes<"maybe", (ins Optional<I32>:$a)>;
def : Takes<"attrs", (ins ConfinedAttr<I32Attr, [IntMinValue<1>]>:$n, OptionalAttr<StrArrayAttr>:$names)>;
def Mode : I64EnumAttr<"Mode", "mode", [I64EnumAttrCase<"on", 2>]> { let cppNamespace = "::t"; }
def : Takes<"mode", (ins Mode:$m)>;
def : Takes<"prop", (ins I32Prop:$n)>;
def : Takes<"segments", (ins Variadic<I32>:$a, F32:$c, Optional<I32>:$d), [AttrSizedOperandSegments]>;
def : Takes<"pairs", (ins Variadic<I32>:$a, Variadic<F32>:$c), [SameVariadicOperandSize]>;
def : Takes<"match", (ins AnyType:$a, AnyType:$c), [AllTypesMatch<["a", "c"]>]>;
def : Takes<"index", (ins AnyVectorOfAnyRank:$a, I64Attr:$at),
    [PredOpTrait<"at is in bounds", CPred<"$at < getVector().getDimSize(0)">>]> {
  let extraClassDeclaration = "VectorType getVector() { return cast<VectorType>(getA().getType()); }";
}
def : Takes<"same", (ins AnyType:$a), [SameOperandsAndResultType], (outs AnyType)>;
def : Takes<"shape", (ins AnyType:$a), [SameOperandsAndResultShape], (outs AnyType)>;
def : Takes<"element", (ins AnyType:$a), [SameOperandsAndResultElementType], (outs AnyType)>;
def : Takes<"each", (ins AnyType:$a), [Elementwise], (outs AnyType)>;
def T_EndOp : Takes<"end", (ins), [Terminator, HasParent<"ScopeOp">]>;
def T_ScopeOp : Takes<"scope", (ins), [IsolatedFromAbove]> { let regions = (region SizedRegion<1>:$body); }
def : Takes<"table", (ins), [SymbolTable, NoTerminator]> { let regions = (region AnyRegion:$body); }
def : Takes<"name", (ins SymbolNameAttr:$sym_name), [Symbol]>;
def : Takes<"pure", (ins I32:$a), [Pure], (outs I32)>;
def : Takes<"load", (ins Arg<AnyMemRef, "", [MemRead]>:$from), [], (outs F32)>;
def : Takes<"store", (ins F32:$a, Arg<AnyMemRef, "", [MemWrite]>:$to)>;
def : Takes<"unknown", (ins), [], (outs I32)>;
"""
NAME = '"t.name"() <{sym_name = "a"}> : () -> ()'


@pytest.fixture(scope="module")
def dialect(generate):
    return generate(DIALECT, strict=True)


@pytest.mark.parametrize(
    "text",
    [
        '"t.wide"(%b, %i, %f) : (i1, i32, f32) -> ()',
        '"t.attrs"() <{n = 1 : i32, names = ["a"]}> : () -> ()',
        '"t.pairs"(%i, %j, %f, %f) : (i32, i32, f32, f32) -> ()',
        '"t.index"(%v) <{at = 3 : i64}> : (vector<4xf32>) -> ()',
        '%0 = "t.shape"(%m) : (memref<4xf32>) -> tensor<?xi1>',
        '"t.scope"() ({\n  "t.end"() : () -> ()\n}) : () -> ()',
        f'"t.table"() ({{\n  {NAME}\n}}) : () -> ()',
    ],
)
def test_valid_ops_pass(dialect, text):
    assert dialect.prints(text) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('"t.wide"() : () -> ()', "expected 1 or more operands, but found 0"),
        ('"t.match"(%i) : (i32) -> ()', "expected 2 operands, but found 1"),
        ('"t.unknown"() : () -> ()', "requires one result"),
        ('"t.scope"() : () -> ()', "requires one region"),
        (
            '"t.wide"(%b, %i, %b) : (i1, i32, i1) -> ()',
            "operand #2 must be variadic of wide scalar, but got 'i1'",
        ),
        (
            '"t.unknown"() : () -> f32',
            "result #0 must be 32-bit signless integer, but got 'f32'",
        ),
        (
            '"t.maybe"(%i, %j) : (i32, i32) -> ()',
            "operand group starting at #0 requires 0 or 1 element, but found 2",
        ),
        *[
            (
                f'"t.mode"() <{{m = {value}}}> : () -> ()',
                "attribute 'm' failed to satisfy constraint: mode",
            )
            for value in ("1", "2 : i32")
        ],
        ('"t.attrs"() : () -> ()', "requires attribute 'n'"),
        (
            '"t.attrs"() <{n = 0 : i32}> : () -> ()',
            "attribute 'n' failed to satisfy constraint: 32-bit signless integer attribute whose minimum value is 1",
        ),
        (
            '"t.attrs"() {n = 1 : i32, names = [1]} : () -> ()',
            "attribute 'names' failed to satisfy constraint: string array attribute",
        ),
        (
            '"t.prop"() <{n = "1"}> : () -> ()',
            "property 'n' failed to satisfy constraint: int32_t",
        ),
        (
            '"t.segments"(%f) <{operandSegmentSizes = array<i32: 0, 1>}> : (f32) -> ()',
            "'operandSegmentSizes' attribute for specifying operand segments must have 3 elements, but got 2",
        ),
        (
            '"t.segments"(%f) <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (f32) -> ()',
            "operand count (1) does not match with the total size (2) specified in attribute 'operandSegmentSizes'",
        ),
        (
            '"t.pairs"(%i) : (i32) -> ()',
            "requires the same size for all variadic operands",
        ),
        (
            '"t.match"(%i, %f) : (i32, f32) -> ()',
            "failed to verify that all of {a, c} have same type",
        ),
        (
            '"t.index"(%v) <{at = 4}> : (vector<4xf32>) -> ()',
            "failed to verify that at is in bounds",
        ),
        (
            '"t.same"(%i) : (i32) -> i1',
            "requires the same type for all operands and results",
        ),
        (
            '"t.shape"(%v) : (vector<4xf32>) -> vector<2xf32>',
            "requires the same shape for all operands and results",
        ),
        (
            '"t.element"(%v) : (vector<4xf32>) -> i1',
            "requires the same element type for all operands and results",
        ),
        (
            '"t.each"(%f) : (f32) -> vector<4xf32>',
            "if a result is non-scalar, then at least one operand must be non-scalar",
        ),
        ('"t.end"() : () -> ()', "expects parent op 't.scope'"),
        (
            '"t.scope"() ({}) : () -> ()',
            "region #0 ('body') failed to verify constraint: region with 1 blocks",
        ),
        (
            '"t.scope"() ({ "t.maybe"(%i) : (i32) -> ()\n "t.end"() : () -> () }) : () -> ()',
            "using value defined outside the region",
        ),
        (NAME, "symbol's parent must have the SymbolTable trait"),
        (
            f'"t.table"() ({{ {NAME}\n{NAME} }}) : () -> ()',
            "redefinition of symbol named 'a'",
        ),
    ],
)
def test_invalid_ops_are_refused(dialect, text, message):
    assert dialect.error(text).partition("' op ")[2] == message


def names_after(dialect, passes, body):
    module = dialect.module(body)
    opt.run_passes(module, passes, dialect.context)
    return [op.name[2:] for op in module.walk() if op.name.startswith("t.")]


def test_only_unused_ops_without_effects_are_removed(dialect):
    body = """
    %0 = "t.pure"(%i) : (i32) -> i32
    %1 = "t.load"(%m) : (memref<4xf32>) -> f32
    %2 = "t.unknown"() : () -> i32
    "t.store"(%f, %m) : (f32, memref<4xf32>) -> ()
    """
    assert names_after(dialect, "dce", body) == ["unknown", "store"]


def test_loads_are_merged_but_not_across_a_store(dialect):
    body = """
    %0 = "t.load"(%m) : (memref<4xf32>) -> f32
    %1 = "t.load"(%m) : (memref<4xf32>) -> f32
    "t.store"(%0, %m) : (f32, memref<4xf32>) -> ()
    %2 = "t.load"(%m) : (memref<4xf32>) -> f32
    "t.wide"(%b, %1, %2) : (i1, f32, f32) -> ()
    """
    assert names_after(dialect, "cse", body) == ["load", "store", "load", "wide"]


def test_recursive_effects_do_not_hide_an_ops_own(generate):
    dialect = generate(
        'def : T_Op<"both", [RecursiveMemoryEffects, MemoryEffectsOpInterface]>;'
        'def : T_Op<"inner", [RecursiveMemoryEffects]>;'
    )
    module = dialect.module('"t.both"() : () -> ()\n"t.inner"() : () -> ()')
    opt.run_passes(module, "cse", dialect.context)
    assert dialect.body(module) == '"t.both"() : () -> ()'


def test_a_symbol_may_say_in_cpp_that_its_name_is_optional(generate):
    dialect = generate("""foreach answer = ["true", "false"] in
        def : T_Op<answer, [Symbol]> {
          let extraClassDeclaration = "bool isOptionalSymbol() { return " # answer # "; }";
        }""")
    assert dialect.op('"t.true"() : () -> ()').name == "t.true"
    assert "requires string attribute 'sym_name'" in dialect.error(
        '"t.false"() : () -> ()'
    )
