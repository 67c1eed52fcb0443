"""C++ snippets, translated and then run."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xdsl.context import Context
from xdsl.dialects import builtin
from xdsl.parser import Parser

from tdgen import runtime as rt
from tdgen.cpp import api
from tdgen.cpp.predicates import AllOf, AnyOf, Leaf, Not, Wrapped
from tdgen.cpp.python import Expression
from tdgen.cpp.scope import Untranslatable, Variables
from tdgen.cpp.translate import Translator

SCOPE = {"rt": rt, "mlir": rt.mlir, "llvm_types": rt.llvm_types, "builtin": builtin}
SELF = Variables({"_self": Expression("x")})


class NoSymbols:
    def __getattr__(self, _method):
        return lambda *_arguments: None


def run(code, text="unit"):
    subject = Parser(Context(allow_unregistered=True), text).parse_attribute()
    return eval(code, {**SCOPE, "x": subject})


def value_of(cpp, text="unit"):
    return run(Translator(NoSymbols()).expression(cpp, SELF).code, text)


@pytest.mark.parametrize(
    ("cpp", "value"),
    [
        ("1 + 2 * 3 - (4 - 1)", 4),
        ("-7 / 2 * 10 + -7 % 2", -31),
        ("1u << 4 | 0x3 & ~1", 18),
        ("(1 & 2) == 0", True),
        ("1 < 2 == true", True),
        ("010 + 1'000ull", 1008),
        ("false ? 1 : true ? 2.5f : 3", 2.5),
        ("0u - 1 == UINT32_MAX && -1 > 0u && -1 < 0l", True),
        ("static_cast<int8_t>(200) + uint8_t(-1) + int(2.9)", 201),
        ("std::numeric_limits<unsigned short>::max() + INT8_MIN", 65407),
        ("-std::numeric_limits<double>::infinity()", float("-inf")),
        ("(1 << 31) + (~0ull >> 63)", 2**64 - 2**31 + 1),
        ("[](uint8_t n) { unsigned m = n - 5; return m; }(260)", 2**32 - 1),
        ("0.1f == 0.1", False),
        ("std::max(2, 3)", 3),
        ("[](int n) { return (n) - 1 + (uint8_t)257; }(5)", 5),
        ('"a\\n" /* b */', "a\n"),
        (
            "[](int n) { auto twice = n * 2;; if (twice > 9) return 0; return twice; }(4)",
            8,
        ),
        (
            "::llvm::all_of(::llvm::ArrayRef<int>({2, 4}), [&](int n) { return n % 2 == 0; })",
            True,
        ),
    ],
)
def test_expressions_have_their_cpp_value(cpp, value):
    assert value_of(cpp) == value


@pytest.mark.parametrize(
    ("cpp", "accepted", "rejected"),
    [
        ("$_self.isSignlessInteger(8)", "i8", "ui8"),
        ("::llvm::isa<::mlir::FloatType, ::mlir::IndexType>($_self)", "f8E5M2", "i1"),
        (
            "::llvm::cast<::mlir::ShapedType>($_self).getNumElements() == 6",
            "vector<2x3xi1>",
            "vector<5xi1>",
        ),
        ("cast<ShapedType>($_self).hasStaticShape()", "tensor<1xi1>", "tensor<?xi1>"),
        (
            "cast<VectorType>($_self).getScalableDims().back()",
            "vector<2x[2]xi1>",
            "vector<[2]x2xi1>",
        ),
        ("getElementTypeOrSelf($_self).isF16()", "memref<2xf16>", "bf16"),
        (
            "cast<IntegerAttr>($_self).getValue().getZExtValue() == 255",
            "-1 : i8",
            "-1 : i16",
        ),
        ("cast<IntegerAttr>($_self).getValue().isPowerOf2()", "4", "6"),
        ("cast<IntegerAttr>($_self).getValue().isNegative()", "200 : ui8", "200 : i16"),
        ("cast<IntegerAttr>($_self).getValue() == 255", "-1 : i8", "-1 : i16"),
        ("cast<IntegerAttr>($_self).getValue().ult(9)", "8 : i8", "-1 : i8"),
        ("cast<IntegerAttr>($_self).getInt() == -1", "true", "1"),
        ("cast<FloatAttr>($_self).getValue().isNegative()", "-0.0", "0.0"),
        ("cast<ArrayAttr>($_self).size() - 1 < 2", "[0]", "[]"),
        ("dyn_cast<IntegerAttr>($_self)", "0", "unit"),
        ("cast<ArrayAttr>($_self).size() >= 1", "[0]", "[]"),
        (
            "::llvm::is_sorted(cast<DenseI64ArrayAttr>($_self).asArrayRef())",
            "array<i64: 1, 1>",
            "array<i64: 2, 1>",
        ),
        (
            "std::adjacent_find(std::begin($_self), $_self.end()) == $_self.end()",
            "array<i64: 1, 2, 1>",
            "array<i64: 1, 2, 2>",
        ),
        (
            "all_of($_self, [](NamedAttribute a) { return isa<StringAttr>(a.getValue()); })",
            '{a = "b"}',
            '{a = "b", c = 1}',
        ),
        ("(hasNItems($_self, 2)) && (isa<ArrayAttr>($_self))", "[1, 2]", "[1]"),
        ("::mlir::LLVM::isCompatibleType($_self)", "vector<2xi8>", "vector<2xindex>"),
    ],
)
def test_predicates(cpp, accepted, rejected):
    code = Translator(NoSymbols()).predicate(Leaf(cpp), SELF).code
    assert (run(code, accepted), run(code, rejected)) == (True, False)


@pytest.mark.parametrize(
    ("cpp", "subject", "built"),
    [
        ("$_builder.getIntegerType(4, false)", "unit", "ui4"),
        (
            "::mlir::VectorType::get({2, 3}, $_builder.getF32Type())",
            "unit",
            "vector<2x3xf32>",
        ),
        ("getI1SameShape($_self)", "vector<[4]xf32>", "vector<[4]xi1>"),
        (
            "VectorType(VectorType::Builder(cast<VectorType>($_self)).dropDim(0))",
            "vector<2x[3]xi8>",
            "vector<[3]xi8>",
        ),
        (
            "cast<VectorType>($_self).scaleElementBitwidth(2)",
            "vector<2xi8>",
            "vector<2xi16>",
        ),
        ("$_builder.getDenseI32ArrayAttr({1, 2})", "unit", "array<i32: 1, 2>"),
    ],
)
def test_builders(cpp, subject, built):
    assert str(value_of(cpp, subject)) == built


@pytest.mark.parametrize(
    ("cpp", "hook"),
    [
        ("foo::isShiny($_self)", "isShiny"),
        ("$_self.getColour() == 1", "getColour"),
        ("isa<kiln::PotType>($_self)", "isa<PotType>"),
        ("cast<kiln::PotType>($_self).getElementType()", "isa<PotType>"),
        ("delete  thing", "delete thing"),
    ],
)
def test_what_has_no_meaning_names_its_hook(cpp, hook):
    with pytest.raises(Untranslatable) as caught:
        value_of(cpp)
    assert caught.value.name == hook


UNKNOWN, IS_INDEX = Leaf("unknown($_self)"), Leaf("$_self.isIndex()")


@pytest.mark.parametrize(
    ("predicate", "accepts_i1"),
    [
        (AllOf((IS_INDEX, UNKNOWN)), False),
        (AnyOf((IS_INDEX, UNKNOWN)), True),
        (Not(UNKNOWN), True),
        (Not(AnyOf((Not(IS_INDEX), UNKNOWN))), False),
        (Wrapped("!(", UNKNOWN, ")"), True),
    ],
)
def test_an_unknown_leaf_is_reported_and_rejects_nothing_by_itself(
    predicate, accepts_i1
):
    translator = Translator(NoSymbols())
    code = translator.predicate(predicate, SELF).code
    assert (run(code, "index"), run(code, "i1")) == (True, accepts_i1)
    assert translator.missing == ["unknown"]


def test_every_meaning_names_something_that_exists():
    tables = [table for table in vars(api).values() if isinstance(table, dict)]
    meanings = " ".join(
        v for table in tables for v in table.values() if isinstance(v, str)
    )
    used = set(re.findall(r"(?<![\w\"!])(mlir|llvm_types|builtin|rt)\.(\w+)", meanings))
    assert len(used) > 100
    assert {(m, name) for m, name in used if not hasattr(SCOPE[m], name)} == {
        ("builtin", "module")
    }


TOKENS = [
    "$_self",
    ".",
    "->",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "<",
    ">",
    ",",
    ";",
    "::",
    "!",
    "~",
    "-",
    "*",
    "&",
    "&&",
    "||",
    "==",
    "?",
    ":",
    "1",
    "0x",
    "1e9999",
    '"s"',
    "return",
    "if",
    "auto",
    "isa",
    "cast",
    "VectorType",
    "getRank",
    "get",
    "all_of",
    "size",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(TOKENS), max_size=9))
def test_any_text_gives_python_or_a_gap(tokens):
    code = Translator(NoSymbols()).predicate(Leaf(" ".join(tokens)), SELF).code
    assert set(compile(code, "<translated>", "eval").co_names[:1]) <= {
        *SCOPE,
        "x",
        "isinstance",
        "all",
    }


@pytest.mark.parametrize(
    ("cpp", "name"),
    [
        ("Limits::max()", "max"),
        ("std::numeric_limits<Heat>::min()", "min"),
        ("std::max({1, 2, 3})", "max"),
        ("kiln::getElementTypeOrSelf($_self)", "getElementTypeOrSelf"),
        ("abs(-1)", "abs"),
    ],
)
def test_a_namesake_of_a_known_function_is_a_gap(cpp, name):
    with pytest.raises(Untranslatable) as caught:
        value_of(cpp)
    assert caught.value.name == name


@pytest.mark.parametrize(
    ("cpp", "python"),
    [
        ("($a && $b) && ($a && $c)", "a and b and c"),
        ("$a == $b && $b == $c && $c == $a && $b == $a", "a == b and b == c"),
        ("$a == 1 || $a == 2 || $b || $a == 4", "a in (1, 2, 4) or b"),
        ("($a && $b) || ($a && $c)", "a and (b or c)"),
        ("$a || ($a && $b)", "a"),
        ("!($a == $b) && !!$c", "a != b and c"),
    ],
)
def test_predicates_are_simplified(cpp, python):
    names = Variables({name: Expression(name, is_bool=True) for name in "abc"})
    assert Translator(NoSymbols()).predicate(Leaf(cpp), names).code == python
