"""Types and attributes: what is read, how it prints, and what is refused."""

import random
import subprocess

import pytest
from xdsl.dialects import builtin
from xdsl.dialects.builtin import FloatAttr

from tdgen.diagnostics import TdgenError
from tdgen.opt import parse, to_text
from tdgen.opt.isa import compile_module
from tdgen.opt.llvm_ir import translate
from tdgen.runtime.attributes.floats import to_bits
from tdgen.runtime.distinct import DistinctAttr

UNCHANGED = r"""
-1 : si1
true
0x7F800001 : f32
0xFE01 : f16
0x7F81 : bf16
0xFF : f8E4M3FN
0x80 : f8E4M3FNUZ
0x7FFF8000000000000000 : f80
0x7FFF0000000000000000000000000000 : f128
-0.000000e+00 : f32
[1, 1.000000e+00, 0x7FF0000000000000 : f64, 2 : i32, unit, [2]]
"a\22b\\c\FF"
"a" : i32
@a::@"b c"
array<i32>
array<i1: true, false>
array<ui8: 255>
array<f32: 0x7FC00000, -2.500000e+00>
dense<[[1, 2], [3, -4]]> : vector<2x2xi4>
dense<[0xFF800000, 1.500000e+00]> : tensor<2xf32>
dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>
dense<> : tensor<0xf32>
dense<[1, 2]> : tensor<2xi128>
dense<1> : tensor<100000x100000xi32>
sparse<0, 1> : tensor<2x2xi32>
sparse<> : tensor<2xf32>
sparse<[[0, 1], [1, 0]], [1.000000e+00, 2.000000e+00]> : tensor<2x2xf32>
sparse<[0, 2], ["a", "b"]> : tensor<4x!other.text>
dense<["a", "b"]> : tensor<2x!other.text>
dense<1.500000e+00> : tensor<2xf80>
array<i24: 1, -2>
["a" : i32, #other.bar<> : i32]
tuple<i32, tuple<>, complex<f32>>
tensor<0x?xf32, "encoding">
loc("a":1:2 to 3:4)
loc("a":1:2 to :4)
memref<4xf32, 3>
memref<*xf32, 3 : i32>
memref<4xf32, strided<[?], offset: ?>, #gpu.address_space<workgroup>>
vector<2x[4]x!llvm.ptr<1>>
(i32) -> (() -> i32)
affine_map<(d0, d1)[s0] -> ((d0 + d1) * 2, -d0, d0 - 3, d0 - d1 * 3, d0 - (d1 + s0))>
affine_map<(d0)[s0] -> (d0 * s0, (d0 + 1) mod 4, d0 ceildiv s0)>
!llvm.struct<"a", packed (i32, ptr<1>)>
!llvm.struct<"b", opaque>
!llvm.func<struct<packed (i8)> (vector<[2]xi32>, token, ...)>
!llvm.target<"a", i32, 1>
#arith.fastmath<nnan,ninf>
#arith.overflow<nsw, nuw>
#gpu<dim x>
#other<"bar">
#other<bar baz>
#other.bar<a -> b, [">"]> : i32
!other.bar
loc(fused<"m">["a"("b":1:2), callsite("x" at "y")])
""".strip().splitlines()

RESPELLED = {
    "255 : i8": "-1 : i8",
    "9" * 5000 + " : i20000": "9" * 5000 + " : i20000",
    "vector<4 x [2] x i32>": "vector<4x[2]xi32>",
    "memref<? x 4 x vector <8 x f32>>": "memref<?x4xvector<8xf32>>",
    "tensor<4x // note\n f32>": "tensor<4xf32>",
    "dense<[0x10, 16]> : tensor<2xi128>": "dense<16> : tensor<2xi128>",
    "sparse<[[1, 1]], [2.0]> : tensor<2x2xf32>": "sparse<1, 2.000000e+00> : tensor<2x2xf32>",
    'loc(fused["a":1:1, unknown, fused["a":1:1]])': 'loc("a":1:1)',
    'loc("a":7)': 'loc("a":7:0)',
    "0x10": "16 : i64",
    "0.1 : f16": "9.997550e-02 : f16",
    "0x3FFD5555555555555555555555555555 : f128": "0.333333333333333333333333333333333317 : f128",
    "1.0e10 : f16": "0x7C00 : f16",
    "123456789.0": "0x419D6F3454000000 : f64",
    '"é\\n"': r'"\C3\A9\0A"',
    '{b, a = 1, "x y" = unit}': '{a = 1 : i64, b, "x y"}',
    "dense<[1, 1]> : tensor<2xi32>": "dense<1> : tensor<2xi32>",
    'dense<"0x05"> : tensor<3xi1>': "dense<[true, false, true]> : tensor<3xi1>",
    'dense<"0x010000FFFFFF"> : tensor<2xi24>': "dense<[1, -1]> : tensor<2xi24>",
    f"dense<{[1] + [0] * 103}> : tensor<104xi1>": f'dense<"0x01{"00" * 12}"> : tensor<104xi1>',
    "memref<4xf32, 0>": "memref<4xf32>",
    "memref<*xf32, 0 : i32>": "memref<*xf32>",
    "memref<4x?xf32, affine_map<(a, b) -> (a, b)>, 1>": "memref<4x?xf32, 1>",
    "affine_map<(i) -> (3 * i, 2 + 3, i + 0)>": "affine_map<(d0) -> (d0 * 3, 5, d0)>",
    "affine_set<(i) : (i <= 5)>": "affine_set<(d0) : (-d0 + 5 >= 0)>",
    "!llvm.ptr<0>": "!llvm.ptr",
    "!llvm<ptr<1>>": "!llvm.ptr<1>",
    "!llvm.array<4 x !llvm.struct<(!llvm.ptr<0>)>>": "!llvm.array<4 x struct<(ptr)>>",
    "#other<bar<1>>": "#other.bar<1>",
    "[distinct[7]<>, distinct[3]<1>, distinct[7]<>]": "[distinct[0]<>, distinct[1]<1 : i64>, distinct[0]<>]",
}

REFUSED = {
    "256 : i8": "integer constant out of range for attribute",
    "-1 : ui8": "integer constant out of range for attribute",
    "9223372036854775808 : index": "integer constant out of range for attribute",
    "1 : f32": "expected a floating point literal; add a trailing dot to an integer",
    "1.0 : i32": "floating point value not valid for specified type",
    "0x10000 : f16": "hexadecimal float constant out of range for type",
    "dense<[1, 2]> : tensor<3xi32>": "inferred shape of elements literal ([2]) does not match type ([3])",
    "dense<[[1], 2]> : tensor<2x1xi32>": "tensor literal has inconsistent ranks",
    'dense<"0x01"> : tensor<2xi32>': "elements hex data is invalid for provided type",
    "dense<1> : tensor<?xi32>": "elements literal type must have static shape",
    "sparse<[[2]], 1> : tensor<2xi32>": "sparse index #0 is not contained within the value shape",
    "dense<1> : tensor<2x!other.text>": "expected string token",
    "array<i4: 1>": "element type bitwidth must be a multiple of 8",
    "memref<4xf32, 1, 2>": "multiple memory spaces specified in memref type",
    "memref<4xf32, 1.0>": "unsupported memory space Attribute",
    "tensor<*xf32, 1>": "cannot apply encoding to unranked tensor",
    "complex<index>": "invalid element type for complex",
    "vector<4f32>": "expected 'x' in dimension list",
    "{a, a}": "duplicate key 'a' in dictionary attribute",
    f"tensor<{2**63}xf32>": "invalid dimension",
    f"memref<4xf32, strided<[{2**63}]>>": "expected a 64-bit signed integer or '?'",
    "vector<0xf32>": "vector types must have positive constant sizes",
    "memref<4xnone>": "invalid memref element type",
    "memref<4xf32, strided<[1, 2]>>": "expected the number of strides to match the rank",
    "affine_map<(i) -> (i * i)>": "non-affine expression: at least one of the multiply operands has to be either a constant or symbolic",
    "!llvm.struct<(void)>": "invalid LLVM structure element type: '!llvm.void'",
    "#other.bar<[)>": "unbalanced ')'",
    "#missing": "undefined symbol alias id 'missing'",
    "[distinct[0]<>, distinct[0]<1>]": "referenced attribute does not match previous definition: unit",
}


def holding(attribute):
    return f"module attributes {{t.a = {attribute}}} {{\n}}\n"


@pytest.mark.parametrize("text", UNCHANGED)
def test_prints_back_unchanged(text):
    assert to_text(parse(holding(text))) == holding(text)


@pytest.mark.parametrize("text", RESPELLED)
def test_prints_in_normal_form(text):
    assert to_text(parse(holding(text))) == holding(RESPELLED[text])


@pytest.mark.parametrize("text", REFUSED)
def test_is_refused(text):
    with pytest.raises(TdgenError) as caught:
        parse(holding(text))
    assert caught.value.diagnostics[0].message == REFUSED[text]


def wide_floats(rng):
    for exponent in (0, 1, 32766, *range(16340, 16480, 7), *range(0, 32767, 3000)):
        head = rng.getrandbits(1) << 15 | exponent
        yield f"0x{head << 112 | rng.getrandbits(112):X} : f128"
        yield f"0x{head << 64 | bool(exponent) << 63 | rng.getrandbits(63):X} : f80"


def random_floats():
    rng = random.Random(1)
    widths = {"f16": 16, "bf16": 16, "tf32": 19, "f32": 32, "f64": 64, "f8E5M2": 8}
    widths |= {"f8E4M3FN": 8, "f8E8M0FNU": 8, "f8E4M3FNUZ": 8, "f4E2M1FN": 4}
    for name, width in widths.items():
        yield from (f"0x{rng.getrandbits(width):X} : {name}" for _ in range(100))
    yield from wide_floats(rng)
    for name in widths:
        for _ in range(50):
            value = rng.random() * 10 ** rng.randint(-6, 9)
            yield f"{value:.{rng.randint(1, 9)}e} : {name}"


def test_agrees_with_mlir_opt(opt, mlir_opt):
    cases = [*UNCHANGED, *RESPELLED, *random_floats(), *REFUSED]
    text = "// -----\n".join(map(holding, cases))
    flags = "--split-input-file", "--allow-unregistered-dialect"
    ours, theirs = opt(text, *flags), mlir_opt(text, *flags)
    assert ours.out.splitlines() == theirs.out.splitlines()
    assert len(ours.errors) == len(REFUSED)


def test_wide_floats_read_back_bit_for_bit():
    nans = "0x7FFF0000000000000000000000000001 : f128", "0xFFFFC000000000000001 : f80"
    for text in (*wide_floats(random.Random(2)), *nans):
        first = parse(holding(text))
        value = parse(to_text(first)).attributes["t.a"]
        assert isinstance(value, FloatAttr) and value == first.attributes["t.a"]
        assert to_bits(value.value.data, value.type) == int(text.split()[0], 16)


@pytest.mark.parametrize(
    "text, bits",
    [
        ("0.1 : f80", 0x3FFBCCCCCCCCCCCCCCCD),
        ("-1.1 : f128", 0xBFFF199999999999999999999999999A),
        ("1.0e99999999999999999999 : f80", 0x7FFF8000000000000000),
        ("1.0e-99999999999999999999 : f128", 0),
        ("6.5e-4966 : f128", 1),
    ],
)
def test_a_wide_literal_is_not_rounded_to_f64(text, bits):
    value = parse(holding(text)).attributes["t.a"]
    assert to_bits(value.value.data, value.type) == bits


def test_a_wide_float_is_not_folded_as_its_nearest_f64(opt):
    text = """func.func @f(%x: f128) -> f128 {
      %c = arith.constant 1.00000000000000000000001 : f128
      %y = arith.mulf %x, %c : f128
      return %y : f128 }"""
    assert "arith.mulf" in opt(text, "-p", "canonicalize").out


def test_aliases_and_distinct_ids_are_resolved_inside_opaque_text():
    module = parse("""
        !pointer = !llvm.ptr<0>
        #domain = #other.domain<id = distinct[9]<>, "#domain distinct[9]">
        #scope = #other.scope<distinct[4]<>, #domain, !pointer>
        module attributes {t.a = [distinct[9]<>, #scope]} {}
    """)
    domain = '#other.domain<id = distinct[0]<>, "#domain distinct[9]">'
    expected = f"[distinct[0]<>, #other.scope<distinct[1]<>, {domain}, !llvm.ptr>]"
    assert to_text(module) == holding(expected)


def test_distinct_attributes_equal_only_themselves():
    first, second = (parse(holding("distinct[0]<>")).attributes["t.a"] for _ in "12")
    assert first != second
    assert DistinctAttr(builtin.i32) != DistinctAttr(builtin.i32)
    assert DistinctAttr(builtin.i32).referenced == builtin.i32


def test_remembered_text_does_not_swallow_what_follows():
    items = "1, 1 // note\n : i8, 1: i16, 1 : i32, !llvm.ptr, !llvm.ptr <3>, i1, 1"
    expected = "1, 1 : i8, 1 : i16, 1 : i32, !llvm.ptr, !llvm.ptr<3>, i1, 1"
    assert to_text(parse(holding(f"[{items}]"))) == holding(f"[{expected}]")


def test_location_alias_may_follow_its_use():
    module = parse("""
        module {} loc(#outer)
        #inner = loc("kernel.py":3:4 to :9)
        #tag = "late"
        #outer = loc(fused<#tag>["launch"(#inner)])
    """)
    assert 'loc(fused<"late">["launch"("kernel.py":3:4 to :9)])' in to_text(
        module, debuginfo=True
    )


@pytest.mark.parametrize("aliases", ["", "#a = 1", '#a = loc("x"(#a))'])
def test_location_alias_must_end_in_a_location(aliases):
    with pytest.raises(TdgenError, match="error: '#a' does not name a location"):
        parse(f"module {{}} loc(#a)\n{aliases}")


def test_a_packed_struct_knows_its_members():
    struct = parse(holding("!llvm.struct<packed (i8, f32)>")).attributes["t.a"]
    assert struct.types.data == (builtin.i8, builtin.f32)


def with_resource(blob):
    section = f'{{-# dialect_resources: {{builtin: {{w: "{blob}"}}}} #-}}'
    return holding("dense_resource<w> : tensor<1xi8>") + section


def test_each_resource_keeps_its_own_bytes():
    first, second = (parse(with_resource(f"0x010000000{n}")) for n in "12")
    assert 'w: "0x0100000001"' in to_text(first)
    assert 'w: "0x0100000002"' in to_text(second)
    first.attributes["t.b"] = second.attributes["t.a"]
    assert 'w: "0x0100000001",\n      w_1: "0x0100000002"' in to_text(first)


def test_resources_print_as_in_mlir(opt, llvm_root):
    external = r'b: {on: true, "a b": "0x01000000ab", s: "x\n"}, a: {}, c: {z: ""}'
    text = with_resource("0x01000000ab")
    text += f"\n{{-# external_resources: {{{external}}} #-}}"
    command = [llvm_root / "bin/mlir-opt"]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert opt(text).out.strip() == done.stdout.strip()


def test_a_blob_is_checked(opt):
    (error,) = opt(with_resource("0x0300000001")).errors
    assert error.endswith("in first 4 bytes, but got non-power-of-2 value: 3")


def test_external_resources_outlive_passes(opt):
    text = '{-# external_resources: {tool: {on: true, text: "a"}} #-}'
    run = opt(text, "-p", "canonicalize")
    assert 'tool: {\n      on: true,\n      text: "a"\n' in run.out and not run.err


def test_external_resources_are_not_lost_in_llvm_ir(opt):
    text = "func.func private @f()\n{-# external_resources: {tool: {on: true}} #-}"
    message = "the external resources for 'tool' have no place in LLVM IR"
    run = opt(text, "-t", "llvm")
    assert run.errors[0].endswith(message) and not run.out
    for write in (translate, lambda module: compile_module(module, "gfx942")):
        with pytest.raises(TdgenError, match=message):
            write(parse(text))


def test_an_attribute_that_is_text_keeps_its_resource():
    text = with_resource("0x0100000007").replace("= dense", "= #other.held<dense")
    assert 'w: "0x0100000007"' in to_text(parse(text.replace("xi8>", "xi8>>")))


def test_a_large_splat_is_stored_once():
    text = holding("dense<3> : tensor<100000x100000xi32>")
    splat = parse(text).attributes["t.a"]
    assert (len(splat), len(splat.data.data)) == (10**10, 4)
    assert splat.is_splat() and next(splat.iter_values()) == 3
