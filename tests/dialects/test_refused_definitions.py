"""Definitions that mlir-tblgen refuses, and formats that get a warning."""

import subprocess

import pytest

from tests.dialects.conftest import PRELUDE


def op(body, traits=""):
    return f'def A : T_Op<"a", [{traits}]> {{ {body} }}'


def attribute(parameters, format, more=""):
    spelled = f'let assemblyFormat = "{format}";' * bool(format)
    return f'def A : T_Attr<"A", "a"> {{ let parameters = (ins {parameters}); {spelled} {more} }}'


def formatted(arguments, format, regions=""):
    return op(
        f"let arguments = (ins {arguments}); let regions = (region {regions}); "
        f'let assemblyFormat = "{format}";'
    )


MAYBE = 'OptionalParameter<"::mlir::Type">:$a'
REFUSED = {
    "op must have at least two variadic operands to use 'AttrSizedOperandSegments'": op(
        "let arguments = (ins Optional<I32>:$a);", "AttrSizedOperandSegments"
    ),
    "op cannot have both 'AttrSizedResultSegments' and 'SameVariadicResultSize'": op(
        "let results = (outs Variadic<I32>:$a, Variadic<I32>:$b);",
        "AttrSizedResultSegments, SameVariadicResultSize",
    ),
    "only the last region can be variadic": op(
        "let regions = (region VariadicRegion<AnyRegion>:$a, AnyRegion:$b);"
    ),
    "only the last successor can be variadic": op(
        "let successors = (successor VariadicSuccessor<AnySuccessor>:$a, AnySuccessor:$b);"
    ),
    "'VariadicOfVariadic' results are currently not supported": op(
        'let results = (outs VariadicOfVariadic<I32, "sizes">:$a);'
    ),
    "to precede it in traits list": 'def B : NativeOpTrait<"B", [Commutative]>;'
    + op("", "B, Commutative"),
    "`attr-dict` directive followed by region `r`": formatted(
        "", "attr-dict $r", "AnyRegion:$r"
    ),
    "`:` literal found after attribute `a`": formatted(
        "AnyAttr:$a, Optional<AnyType>:$b", "$b $a attr-dict (`:` type($b)^)?"
    ),
    "only optional attributes can be used in an oilist parsing group": formatted(
        "I32Attr:$a", "oilist(`at` $a) attr-dict"
    ),
    "at is used both in oilist element and the adjacent literal": formatted(
        "UnitAttr:$a", "oilist(`at` $a) `at` attr-dict"
    ),
    "`cppType` field": attribute("I32Attr:$a", "`<` $a `>`"),
    "must specify either 'assemblyFormat' or 'hasCustomAssemblyFormat'": attribute(
        '"int":$a', ""
    ),
    "cannot specify both 'assemblyFormat' and 'hasCustomAssemblyFormat'": attribute(
        '"int":$a', "$a", "let hasCustomAssemblyFormat = 1;"
    ),
    "unexpected self type parameter in assembly format": attribute(
        'AttributeSelfTypeParameter<"", "::mlir::ShapedType">:$a', "`<` $a `>`"
    ),
    "with optional parameters cannot be followed by a comma literal": attribute(
        f'{MAYBE}, "int":$b', "struct($a) `,` $b"
    ),
    "must be bound before it is referenced": attribute(
        '"int":$a', "custom<X>(ref($a)) $a"
    ),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refused(refusal, message):
    found = refusal(REFUSED[message])
    assert message in found.message and found.span


def test_mlir_tblgen_refuses_them_too(llvm_root):
    for message, text in REFUSED.items():
        backend = "-gen-op-defs" if "T_Op" in text else "-gen-attrdef-defs"
        done = subprocess.run(
            [llvm_root / "bin/mlir-tblgen", backend, "-I", llvm_root / "include"],
            input=PRELUDE + text,
            capture_output=True,
            text=True,
        )
        assert message in done.stderr


@pytest.mark.parametrize(
    ("text", "problem", "advice"),
    [
        (
            formatted("Variadic<I32>:$a, I32:$b", "$a `,` $b attr-dict"),
            "the `,` after 'a' reads as more of it",
            "brackets or a keyword",
        ),
        (
            formatted("DictionaryAttr:$a", "attr-dict $a"),
            "when 'attr-dict' is absent, the dictionary after it reads as its start",
            "a keyword of its own",
        ),
        (
            attribute(
                'DefaultValuedParameter<"int", "1">:$a, "int":$b', "`<` params `>`"
            ),
            "when 'a' is absent, a later value reads as it",
            "struct(params)",
        ),
        (
            attribute(f"{MAYBE}, {MAYBE[:-1]}b", "`<` ($a^ `to` $b)? `>`"),
            "whether 'b' is printed depends on 'a', so its value can be lost",
            "an optional group of its own",
        ),
        (
            attribute(MAYBE, "`<` `>`"),
            "the format leaves out 'a', so its value is lost",
            "suggest adding",
        ),
    ],
)
def test_warnings(generate, text, problem, advice):
    (warning,) = generate(text).result.warnings
    assert f"warning: printed text may not read back: {problem}" in warning
    assert advice in warning and ".td:" in warning
