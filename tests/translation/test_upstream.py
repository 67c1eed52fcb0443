"""Translated C++ that leans on MLIR's own interfaces and dialects."""

import subprocess
import sys
from pathlib import Path

import pytest

from tdgen.opt.cli import main

BIN = Path(sys.executable).parent
VALUES = "%i: index, %n: i8, %w: i32, %t: tensor<2x3xf32>, %u: tensor<3x2xf32>"


@pytest.fixture(scope="module")
def probe(llvm_root, tmp_path_factory):
    output = tmp_path_factory.mktemp("upstream") / "probes"
    sources = Path(__file__).parent / "probe"
    command = [BIN / "tdgen", sources, "-I", llvm_root / "include", "-o", output]
    subprocess.run([*command, "--strict"], check=True)
    return output


@pytest.fixture
def read(probe, tmp_path, capsys):
    """What tdgen-opt says of a function with this body."""

    def run(body):
        path = tmp_path / "case.mlir"
        path.write_text(f"func.func @f({VALUES}) -> i8 {{\n{body}\nreturn %n : i8 }}")
        code = main(["--load", str(probe), "--allow-unregistered-dialect", str(path)])
        out, err = capsys.readouterr()
        return err.partition("error: ")[2].partition("\n")[0] if code else out

    return run


def maps(*results, dims="a, b"):
    return "[" + ", ".join(f"affine_map<({dims}) -> ({r})>" for r in results) + "]"


@pytest.mark.parametrize(
    "question, about, answer",
    [
        (
            "quant",
            "!quant.uniform<ui4:f32, 3.0:2>",
            "0..15; '!quant.uniform<u4:f32, 1.500000e+00:2>'",
        ),
        (
            "quant",
            "!quant.uniform<i8<-127:127>:f16,1.0:0>",
            "-127..127; '!quant.uniform<i8<-127:127>:f16, 5.000000e-01>'",
        ),
        ("quant", "!quant.uniform<i8:f32:1, {0.5:-3, 2.0}>", "1; -3, 0"),
        (
            "quant",
            "!quant.uniform<i8<4:200>:f32, 1.0>",
            "illegal storage type maximum: 200",
        ),
        (
            "quant",
            "!quant.uniform<i8:f32:-1, {1.0}>",
            "illegal quantized dimension: -1",
        ),
        ("regex", '"a$b.12"', "12/a$b"),
        ("regex", '"ab.12\\0A"', "no match"),
        ("path", '"in/file.tar.gz"', "top/in file.tar"),
        ("callee", "@f", "'i8' of 5"),
        ("callee", "@g", "no function"),
        (
            "map",
            "affine_map<(a, b, c) -> (c, a + 1)>",
            "(d0, d1) -> (d1, d0 + 1); 5, 3; (d0, d1, d2) -> (d2, d1 * 2 + 1)",
        ),
        ("maps", maps("b, a", "a, c", "b, c", dims="a, b, c"), "rows 120"),
        ("maps", maps("a, c", "b, c", "a, b", dims="a, b, c"), "other 012"),
        ("sizes", "array<i64: 2, 3, 4>", "1, 1, 1; 2, 3, 2; 0, 3, 1, 2"),
    ],
)
def test_helpers(read, question, about, answer):
    op = f'"probe.ask"() <{{question = "{question}", about = {about}}}> : () -> ()'
    assert read(op) == answer


@pytest.mark.parametrize(
    "maker, type_, answer",
    [
        ("arith.constant 7 : index", "index", "index 7"),
        ("arith.constant 7 : i8", "i8", "pure"),
        ("memref.alloc() : memref<f32>", "memref<f32>", "impure"),
        (
            "tensor.extract_slice %t[0, %i] [2, 1] [1, 1] : tensor<2x3xf32> to tensor<2xf32>",
            "tensor<2xf32>",
            "sizes 2, 1",
        ),
    ],
)
def test_ops_of_bundled_dialects(read, maker, type_, answer):
    ask = f'"probe.ask"(%v) <{{question = "maker"}}> : ({type_}) -> ()'
    assert read(f"%v = {maker}\n{ask}") == answer


def test_equal_quantized_types_may_be_spelled_differently(read):
    types = "!quant.uniform<u8:f32,1.0:0>, !quant.uniform<ui8<0:255>:f32, 10.0e-1>"
    ask = f'"probe.ask"(%v#0, %v#1) <{{question = ""}}> : ({types}) -> ()'
    assert "probe.ask" in read(f'%v:2 = "a.b"() : () -> ({types})\n{ask}').split('"')


def test_index_lists(read):
    assert "probe.pick(4, [%arg0 : index], [-2])" in read(
        "probe.pick (4,[%i:index],[-2])"
    )


def weave(result, *results, types="tensor<2x3xf32>, tensor<3x2xf32>"):
    return f'"probe.weave"(%t, %u) <{{indexing_maps = {maps(*results)}}}> : ({types}) -> ({result})'


@pytest.mark.parametrize(
    "valid, invalid, message",
    [
        (
            '"probe.ask"(%n, %n) <{question = ""}> : (i8, i8) -> ()',
            '"probe.ask"(%n, %w) <{question = ""}> : (i8, i32) -> ()',
            "'probe.ask' op requires all operands to have the same type",
        ),
        (
            '"probe.widen"(%n) : (i8) -> i32',
            '"probe.widen"(%w) : (i32) -> i8',
            "'probe.widen' op operand type 'i32' and result type 'i8' are cast incompatible",
        ),
        (
            '"probe.jump"(%n)[^next] : (i8) -> () ^next(%x: i8):',
            '"probe.jump"(%w)[^next] : (i32) -> () ^next(%x: i8):',
            "type mismatch for bb argument #0 of successor #0",
        ),
        (
            weave("tensor<3x2xf32>", "a, b", "b, a"),
            weave("", "a, b", "b, a"),
            "'probe.weave' op expected the number of tensor results (0) to be equal to the number of output tensors (1)",
        ),
        (
            weave("tensor<3x2xf32>", "a, b", "b, 1"),
            weave("tensor<3x2xf32>", "a, b", "a, b"),
            "'probe.weave' op inferred input/output operand #1 has shape's dimension #0 to be 2, but found 3",
        ),
        (
            '"probe.once"() ({ "probe.yield"(%n) : (i8) -> () }) : () -> i8',
            '"probe.once"() ({ "probe.yield"() : () -> () }) : () -> i8',
            "'probe.once' op along control flow edge from Operation probe.yield to parent: region branch point has 0 operands, but region successor needs 1 inputs",
        ),
        (
            '"probe.repeat"(%n) ({ ^entry(%x: i8): "probe.yield"() : () -> () }) : (i8) -> ()',
            '"probe.repeat"(%n) ({ "probe.yield"() : () -> () }) : (i8) -> ()',
            "'probe.repeat' op different number of inits and region iter_args: 1 != 0",
        ),
        (
            '"a.b"() : () -> tensor<2xi8, #probe.flat>',
            '"a.b"() : () -> tensor<2x2xi8, #probe.flat>',
            "is not flat",
        ),
        (
            '"a.b"() : () -> memref<2x2xi8, #probe.heap>',
            '"a.b"() : () -> memref<2xi8, #probe.heap>',
            "a heap has two sides",
        ),
        (
            "arith.constant {by = #probe.owner<@f>} 1 : i8",
            "arith.constant {by = #probe.owner<@g>} 1 : i8",
            "'arith.constant' op belongs to nobody",
        ),
    ],
)
def test_interfaces(read, valid, invalid, message):
    assert read(valid).startswith("module {")
    assert read(invalid) == message
