"""`memref`, `vector`, `tensor` and `bufferization`: syntax, checks and folds."""

import re
from importlib import import_module
from pathlib import Path

import pytest

VALID = Path(__file__).parent / "shaped/valid.mlir"
CHUNKS = VALID.read_text().split("// -----\n")
DIALECTS = ("memref", "vector", "tensor", "bufferization")

# A part of the valid file, and what replaces it.
FAULTS = [
    ("get_global @table : memref<2x2xi32>", "get_global @blank : memref<2x2xi32>"),
    ("alloc(%n)[%n]", "alloc(%n)"),
    ("realloc %s(%n)", "realloc %s"),
    ("%a[%n, %n] {nont", "%a[%n] {nont"),
    ("rmw maximumf", "rmw maxs"),
    ("%t[%n], %n, %n :", "%t[%n], %n :"),
    ("%m, 16 :", "%m, 12 :"),
    ("strided<[8], offset: ?>", "strided<[4], offset: ?>"),
    ("[3, 1] [2, 1]", "[3, 2] [2, 1]"),
    ("offset: [2], sizes", "offset: [5], sizes"),
    ("to memref<6x4xf32, 1>", "to memref<6x2xf32, 1>"),
    ("into memref<24xf32>", "into memref<25xf32>"),
    ("output_shape [2, 3, 4]", "output_shape [3, 2, 4]"),
    ("strided<[1, 4]>", "strided<[1, 6]>"),
    ("%b[%n][%n]", "%b[%n][]"),
    ("empty(%n)", "empty()"),
    ("to tensor<9x?xf32>", "to tensor<8x?xf32>"),
    ("extract %t[%n, %n]", "extract %t[%n]"),
    ("to tensor<6x4xi32>", "to tensor<6x4xi16>"),
    ("concat dim(0)", "concat dim(2)"),
    ("into %t[2, 0]", "into %t[6, 0]"),
    ("gather_dims([0])", "gather_dims([2])"),
    (" unique :", " :"),
    ("%e [[0, 1]]", "%e [[1, 0]]"),
    ("-> tensor<24xf32>", "-> tensor<23xf32>"),
    ("() copy(%t)", "(%n) copy(%t)"),
    ("in writable %m", "in %m"),
    ("if (%c)", "if (%c, %c)"),
    ("%w[%n, 3]", "%w[%n, 4]"),
    ("offsets = [0, 2]", "offsets = [0, 3]"),
    ("[7, -1, 0]", "[8, -1, 0]"),
    ("%w, [1, 0]", "%w, [1, 1]"),
    ("to vector<32xi4>", "to vector<31xi4>"),
    ("to vector<8xf32>", "to vector<[8]xf32>"),
    ("%v : vector<4xf32> -> vector<8xf32>", "%v : vector<4xf32> -> vector<6xf32>"),
    ("%v : vector<4xf32> -> vector<2xf32>", "%v : vector<4xf32> -> vector<3xf32>"),
    (
        "%m, %o = vector.deinterleave %v : vector<4xf32> -> vector<2xf32>",
        '%y = vector.step : vector<3xindex>\n%m, %o = "vector.deinterleave"(%y) : (vector<3xindex>) -> (vector<1xindex>, vector<1xindex>)',
    ),
    ("%v, %s[0]", "%v, %s[2]"),
    ("%s[4]", "%s[3]"),
    ("constant_mask [1, 2]", "constant_mask [0, 2]"),
    ("create_mask %n", "create_mask %n, %n"),
    ("%m[%n, %n] {align", "%m[%n] {align"),
    ("[true, false]", "[true]"),
    ("to memref<vector<2x4xf32>>", "to memref<vector<4x2xf32>>"),
    ('["parallel", "reduction"]', '["parallel", "parallel"]'),
    ("reduction <add>", "reduction <xor>"),
    ("%v [0]", "%v [1]"),
    ("reduction_dim = 1", "reduction_dim = 0"),
]


def broken(old, new):
    [chunk] = [chunk for chunk in CHUNKS if old in chunk]
    return chunk.replace(old, new, 1)


def test_every_op_is_in_the_file_and_reads_back(ours):
    generic = ours(VALID, generic=True)
    assert [outcome.error for outcome in generic if outcome.error] == []
    used = set(re.findall(r'"([\w.]+)"\(', "".join(text for text, _ in generic)))
    packages = (import_module(f"tdgen.dialects.{name}") for name in DIALECTS)
    assert {op.name for package in packages for op in package.OPERATIONS} <= used
    assert ours([text for text, _ in ours(VALID)], generic=True) == generic


def test_both_forms_print_as_in_mlir(prints_as_mlir):
    prints_as_mlir(VALID)


def test_faults_are_refused_in_mlirs_words(refuses_as_mlir):
    refuses_as_mlir([broken(*fault) for fault in FAULTS])


def test_a_message_spells_types_as_mlir_does(ours):
    [outcome] = ours([broken("to memref<6x4xf32, 1>", "to memref<6x2xf32, 1>")])
    assert outcome.error == (
        "'memref.memory_space_cast' op operand type 'memref<6x4xf32>' and result type "
        "'memref<6x2xf32, 1>' are cast incompatible"
    )


# Folds

PARAMETERS = """%m: memref<4x?xf32>, %s: memref<4x2xf32>, %t: tensor<4x2xf32>,
    %u: tensor<?xf32>, %v: vector<4xf32>, %n: index, %x: f32"""
CONSTANTS = """
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %k = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
"""
VAGUE = "%c = memref.cast %s : memref<4x2xf32> to memref<?x?xf32>\n"

# Ops, the type of `%r`, and the ops that are left of them.
FOLDS = [
    ("%r = memref.dim %m, %c0 : memref<4x?xf32>", "index", "arith.constant 4"),
    ("%a = memref.alloc(%n) : memref<2x?xf32>\n%r = memref.dim %a, %c1 : memref<2x?xf32>", "index", ""),
    ("%r = memref.rank %m : memref<4x?xf32>", "index", "arith.constant 2"),
    (VAGUE + "%r = memref.load %c[%n, %n] : memref<?x?xf32>", "f32", "memref.load"),
    (VAGUE + "%r = memref.cast %c : memref<?x?xf32> to memref<4x2xf32>", "memref<4x2xf32>", ""),
    ("%r = memref.subview %s[0, 0] [4, 2] [1, 1] : memref<4x2xf32> to memref<4x2xf32>", "memref<4x2xf32>", ""),
    ("%b, %o, %z:2, %r, %y = memref.extract_strided_metadata %s : memref<4x2xf32> -> memref<f32>, index, index, index, index, index", "index", "arith.constant 2"),
    ("%a = memref.alloca() : memref<f32>\nmemref.store %x, %a[] : memref<f32>\nmemref.copy %m, %m : memref<4x?xf32> to memref<4x?xf32>\n%r = arith.negf %x : f32", "f32", "arith.negf"),
    ("%r = tensor.extract %k[%c1, %c0] : tensor<2x2xi8>", "i8", "arith.constant 3"),
    ("%i = tensor.insert %x into %u[%n] : tensor<?xf32>\n%r = tensor.extract %i[%n] : tensor<?xf32>", "f32", ""),
    ("%r = tensor.from_elements %c1, %c0 : tensor<2xindex>", "tensor<2xindex>", "arith.constant dense<[1, 0]>"),
    ("%r = tensor.collapse_shape %k [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>", "tensor<4xi8>", "arith.constant dense<[1, 2, 3, 4]>"),
    ("%r = tensor.splat %c1 : tensor<9000x9000xindex>", "tensor<9000x9000xindex>", "arith.constant dense<1>"),
    ("%e = tensor.extract_slice %t[%n, 0] [1, 2] [1, 1] : tensor<4x2xf32> to tensor<2xf32>\n%r = tensor.insert_slice %e into %t[%n, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x2xf32>", "tensor<4x2xf32>", ""),
    ("%b = bufferization.to_tensor %s : memref<4x2xf32> to tensor<4x2xf32>\n%r = bufferization.to_buffer %b : tensor<4x2xf32> to memref<4x2xf32>", "memref<4x2xf32>", ""),
    ("%i = vector.insert %x, %v[%c1] : f32 into vector<4xf32>\n%r = vector.extract %i[1] : f32 from vector<4xf32>", "f32", ""),
    ("%r = vector.shuffle %v, %v [4, 5, 6, 7] : vector<4xf32>, vector<4xf32>", "vector<4xf32>", ""),
    ("%r = vector.broadcast %c1 : index to vector<[2]xindex>", "vector<[2]xindex>", "arith.constant dense<1>"),
    ("%r = vector.create_mask %c1 : vector<4xi1>", "vector<4xi1>", "vector.constant_mask [1]"),
    ("%q = vector.create_mask %c0 : vector<4xi1>\n%r = vector.maskedload %m[%n, %n], %q, %v : memref<4x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>", "vector<4xf32>", ""),
]  # fmt: skip

# These look like folds, but would change a result or give invalid IR.
KEPT = [
    ("%c2 = arith.constant 2 : index\n%r = tensor.extract %k[%c0, %c2] : tensor<2x2xi8>", "i8", "tensor.extract"),
    ("%i = tensor.insert %x into %u[%n] : tensor<?xf32>\n%r = tensor.extract %i[%c0] : tensor<?xf32>", "f32", "tensor.insert"),
    ("%r = tensor.extract_slice %u[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>", "tensor<?xf32>", "tensor.extract_slice"),
    ("%r = tensor.extract_slice %t[0, 0] [4, 2] [0, 1] : tensor<4x2xf32> to tensor<4x2xf32>", "tensor<4x2xf32>", "tensor.extract_slice"),
    ("%c = memref.cast %m : memref<4x?xf32> to memref<4x2xf32>\n%r = vector.load %c[%n, %n] : memref<4x2xf32>, vector<2xf32>", "vector<2xf32>", "memref.cast"),
    ("%b = bufferization.to_buffer %t : tensor<4x2xf32> to memref<4x2xf32>\nmemref.store %x, %b[%n, %n] : memref<4x2xf32>\n%r = bufferization.to_tensor %b : memref<4x2xf32> to tensor<4x2xf32>", "tensor<4x2xf32>", "bufferization.to_tensor"),
    ("%r = vector.multi_reduction <add>, %v, %v [] : vector<4xf32> to vector<4xf32>", "vector<4xf32>", "vector.multi_reduction"),
]  # fmt: skip


def function(body, type_):
    return f"func.func @f({PARAMETERS}) -> {type_} {{{CONSTANTS}{body}\nreturn %r : {type_}\n}}"


@pytest.mark.parametrize("body, type_, left", FOLDS)
def test_folds(ours, body, type_, left):
    [(text, error)] = ours([function(body, type_)], "canonicalize")
    ops = [line.partition(" = ")[2] for line in text.splitlines()[2:-3]]
    assert (error, [op[: len(left)] for op in ops]) == ("", [left] * bool(left))


def test_folds_give_what_mlirs_do(rewrites_as_mlir):
    # MLIR does not look through a `tensor.insert` at an unknown place.
    shared = [case for case in FOLDS if "tensor.insert %" not in case[0]]
    rewrites_as_mlir([function(body, type_) for body, type_, _ in shared])


@pytest.mark.parametrize("body, type_, kept", KEPT)
def test_what_must_not_fold(ours, body, type_, kept):
    [outcome] = ours([function(body, type_)], "canonicalize")
    assert kept in outcome.text
