"""What exists only as C++ is a reported gap, until a hook stands in for it."""

import importlib
import inspect
import sys

import pytest

from tdgen import opt
from tdgen.runtime import version

DIALECT = r"""
def Glazed : Type<Or<[I1.predicate, CPred<"isGlazed($_self)">]>, "glazed">;
def Dull : Type<Neg<CPred<"isGlazed($_self)">>, "dull">;
def Pot : T_Type<"Pot", "pot"> {
  let parameters = (ins "int":$size);
  let hasCustomAssemblyFormat = 1;
}
def T_CheckOp : T_Op<"check", [NativeOpTrait<"Sturdy">]> {
  let arguments = (ins Glazed:$a, Dull:$c);
  let hasVerifier = 1;
}
def T_OwnOp : T_Op<"own"> { let arguments = (ins I32:$a); let hasCustomAssemblyFormat = 1; let hasFolder = 1; }
def T_RangeOp : T_Op<"range"> {
  let arguments = (ins I32Attr:$low, I32Attr:$high);
  let assemblyFormat = "$low custom<Span>(ref($low), $high) attr-dict";
}
def T_WidenOp : T_Op<"widen", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins I32:$a);
  let results = (outs AnyType:$res);
  let assemblyFormat = "$a attr-dict";
}
def T_MakeOp : T_Op<"make"> { let results = (outs Pot:$res); let assemblyFormat = "attr-dict `:` type($res)"; }
"""
HOOKS = """
from xdsl.dialects import builtin

@hooks.function("isGlazed")
def is_glazed(type_):
    return type_ == builtin.f32

@hooks.verifier("t.check")
def verify(op):
    if op.a.type == builtin.i1:
        raise op.op_error("is too thin")

@hooks.verifier("Sturdy")
def sturdy(op):
    if op.attributes:
        raise op.op_error("is not sturdy")

@hooks.parser("t.own")
def parse_own(p):
    p.literal("of")
    p.operand("a")
    p.set_type("a", builtin.i32)

@hooks.printer("t.own")
def print_own(p):
    if p.op.attributes:
        return p.generic()
    p.text(" of ")
    p.operand("a")

@hooks.canonicalizer("t.own")
def fold_own(op, rewriter):
    rewriter.erase(op)

@hooks.directive_parser("Span")
def parse_span(parser, low):
    parser.parse_punctuation("+")
    return low.value.data + parser.parse_integer()

@hooks.directive_printer("Span")
def print_span(printer, op, low, high):
    printer.print_string(f"+ {high.value.data - low.value.data}")

@hooks.result_types("t.widen")
def widen(op):
    return [builtin.i64]

@hooks.parser("!t.pot")
def parse_pot(p):
    p.literal("<", "of")
    p.parameter("size")
    p.literal(">")

@hooks.printer("!t.pot")
def print_pot(p):
    p.text(f"<of {p.value('size')}>")
"""


@pytest.fixture(scope="module")
def bare(generate):
    return generate(DIALECT)


@pytest.fixture(scope="module")
def hooked(generate):
    return generate(DIALECT, HOOKS, strict=True)


def test_each_gap_names_its_hook(bare):
    assert bare.gaps == [
        ("syntax", "!t.pot", '@hooks.parser("!t.pot") and @hooks.printer("!t.pot")'),
        ("verification", "t.check", '@hooks.function("isGlazed")'),
        ("verification", "t.check", '@hooks.function("isGlazed")'),
        ("verification", "t.check", '@hooks.verifier("Sturdy")'),
        ("verification", "t.check", '@hooks.verifier("t.check")'),
        ("syntax", "t.own", '@hooks.parser("t.own") and @hooks.printer("t.own")'),
        ("folding", "t.own", '@hooks.fold("t.own")'),
        (
            "syntax",
            "t.range",
            '@hooks.directive_parser("Span") and @hooks.directive_printer("Span")',
        ),
        ("syntax", "t.widen", '@hooks.result_types("t.widen")'),
        ("verification", "t.widen", '@hooks.result_types("t.widen")'),
    ]
    assert bare.report.complete_ops == 1
    assert "- verification: its verifier is written in C++" in inspect.getdoc(
        bare.package.CheckOp
    )


def test_strict_fails_on_a_gap(refusal):
    assert (
        refusal(DIALECT, strict=True).message
        == "!t.pot has a syntax gap: its syntax is written in C++"
    )


@pytest.mark.parametrize(
    "text",
    [
        '"t.check"(%i, %f) : (i32, f32) -> ()',
        '"t.range"() <{high = 5 : i32, low = 2 : i32}> : () -> ()',
        "%0 = t.make : <anything {at = all}>",
    ],
)
def test_a_gap_never_turns_valid_ir_away(bare, text):
    assert bare.prints(text) == text


def test_hooks_close_every_gap(hooked):
    assert (hooked.gaps, hooked.report.complete_ops) == ([], 5)


@pytest.mark.parametrize(
    "text",
    [
        "t.own of %i",
        '"t.own"(%i) {kept} : (i32) -> ()',
        "t.range 2 + 3",
        "%0 = t.widen %i",
        "%0 = t.make : <of 3>",
    ],
)
def test_hooked_syntax(hooked, text):
    assert hooked.prints(text) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '"t.check"(%i, %i) : (i32, i32) -> ()',
            "operand #0 must be glazed, but got 'i32'",
        ),
        (
            '"t.check"(%f, %f) : (f32, f32) -> ()',
            "operand #1 must be dull, but got 'f32'",
        ),
        ('"t.check"(%b, %i) : (i1, i32) -> ()', "is too thin"),
        ('"t.check"(%f, %i) {x} : (f32, i32) -> ()', "is not sturdy"),
        (
            '"t.widen"(%i) : (i32) -> i1',
            "inferred type(s) 'i64' are incompatible with return type(s) of operation 'i1'",
        ),
    ],
)
def test_hooked_checks(hooked, text, message):
    assert hooked.error(text).partition("' op ")[2] == message


def test_a_constructor_uses_the_result_types_hook(hooked):
    operand = hooked.op("t.own of %i").a
    assert str(hooked.package.WidenOp(operand).res.type) == "i64"


def test_a_canonicalizer_hook_runs(hooked):
    module = hooked.module("t.own of %i\nt.range 2 + 3")
    opt.run_passes(module, "canonicalize", hooked.context)
    assert hooked.body(module) == "t.range 2 + 3"


def test_a_hook_that_has_gone_is_named(hooked):
    with pytest.raises(
        LookupError,
        match="no longer has the verifier hook 't.gone': restore it, or regenerate",
    ):
        hooked.package.HOOKS("verifier", "t.gone")


def test_a_package_refuses_an_older_runtime(bare, monkeypatch):
    monkeypatch.setattr(version, "FORMAT", 0)
    with pytest.raises(
        ImportError,
        match=r"needs tdgen's runtime format \d+, but the installed tdgen has format 0: upgrade tdgen",
    ):
        importlib.reload(sys.modules[bare.package.__name__ + "._support"])
