"""IR from after MLIR 22: its builtin syntax is read, and a newer dialect is suspected."""

import pytest

from tdgen.diagnostics import TdgenError
from tdgen.opt import parse, to_text

# What MLIR 24 reads, and what it prints for it.
READ = {
    "tuple<token>": "tuple<token>",
    "1.5 : f8E5M3FNU": "1.500000e+00 : f8E5M3FNU",
    "dense<[1.0e9, 0xFE, 0x01]> : tensor<3xf8E5M3FNU>": "dense<[0xFF, 1.146880e+05, 7.629390e-06]> : tensor<3xf8E5M3FNU>",
    "dense<tensor<2xi8> : -1 : i8>": "dense<-1> : tensor<2xi8>",
    "dense<vector<2x1xi1> : [[true], [false]]>": "dense<[[true], [false]]> : vector<2x1xi1>",
    "dense<tensor<1xcomplex<f64>> : [[1.0, 2.0]]>": "dense<(1.000000e+00,2.000000e+00)> : tensor<1xcomplex<f64>>",
    "dense<tensor<2x!d.cell> : [#d.a, #d.b]>": "dense<tensor<2x!d.cell> : [#d.a, #d.b]>",
    'dense<"0x010001"> : tensor<3xi1>': "dense<[true, false, true]> : tensor<3xi1>",
}  # fmt: skip
REFUSED = {
    "tensor<2xtoken>": "invalid tensor element type",
    "-1.5 : f8E5M3FNU": "negative floating point literal for a type with no signed representation",
    "dense<tensor<2xf32> : [1.0, 2.0]>": "incompatible attribute for element type",
    "dense<tensor<2xi64> : [1]>": "expected 2 elements in dimension, got 1",
    "dense<tensor<?xi64> : 1>": "elements literal type must have static shape",
}  # fmt: skip
HINT = "note: the bundled 'rocdl' is MLIR 22's; if this IR is newer, generate the dialect from your own LLVM"


def holding(attribute):
    return f"module attributes {{t.a = {attribute}}} {{\n}}\n"


@pytest.mark.parametrize("text", READ)
def test_builtin_syntax(text):
    assert to_text(parse(holding(text))) == holding(READ[text])


@pytest.mark.parametrize("text", REFUSED)
def test_builtin_syntax_is_checked(text):
    with pytest.raises(TdgenError) as caught:
        parse(holding(text))
    assert caught.value.diagnostics[0].message == REFUSED[text]


@pytest.mark.parametrize("form", ["<{}>", "<{{{}}}>"])
def test_a_module_lists_its_visibility(opt, form):
    entry = 'sym_visibility = "private"'
    printed = opt(f"module @m {form.format(entry)} {{}}").out
    assert printed.startswith(f"module @m attributes {{{entry}}}")


@pytest.mark.parametrize(
    "op, is_suspected",
    [
        ("rocdl.next.year", True),
        ('"rocdl.next.year"() : () -> ()', True),
        ("rocdl.barrier {a = #rocdl.next<1>}", True),
        ("%0 = rocdl.cos %x fast f32 -> f32", True),
        ("rocdl.barrier <scope>", True),
        ("rocdl.barrier memfence [1]", True),
        ('"rocdl.barrier"() <{scope = 1}> : () -> ()', True),
        ("%0 = rocdl.cos %y f32 -> f32", False),
        ("%0 = rocdl.cos %x f16 -> f16", False),
        ("%0 = rocdl.cos %x f32 -> i32", False),
    ],
)
def test_the_message_says_to_use_your_own_llvm(opt, op, is_suspected):
    run = opt(f"func.func @f(%x: f32) {{\n{op}\nreturn }}")
    assert run.status == 1 and (HINT in run.err) == is_suspected
