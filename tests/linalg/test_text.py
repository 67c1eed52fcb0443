"""The syntax and the checks of `linalg`, against mlir-opt's."""

import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
from tdgen.dialects import linalg

from tdgen import opt

CHUNKS = (Path(__file__).parent / "valid.mlir").read_text().split("// -----\n")
ROWS = {row.op: row for row in linalg.TABLES["named_op"] if row.op != "linalg.contract"}
CACHED = re.compile(r" \{linalg.memoized_indexing_maps = .*?\]\}")
TYPES = ["i1", "i8", "i64", "f16", "f64", "complex<f32>", "complex<f64>"]

# A part of the valid file, and what replaces it.
FAULTS = [
    (', "reduction"]', "]"),
    (", affine_map<(i, j) -> ()>", ""),
    ("(i, j) -> ()", "(i, j)[s] -> ()"),
    ("(i, j) -> ()", "(i, j) -> (i)"),
    ("(i, j) -> (i, j)", "(i, j) -> (i, i + j)"),
    ("(3 - i)", "(2 - i)"),
    ("(3 - i)", "(i + 1)"),
    ("(i, j) -> (i)>", "(i, j) -> (j)>"),
    ("%y: f32, %m", "%y: f16, %m"),
    (", %n: index):", "):"),
    ("index 1", "index 2"),
    ("%k, %j {last} : f32, index", "%k : f32"),
    ("%k, %j {last} : f32, index", "%k, %k : f32, f32"),
    ("{note = 1}", "{linalg.note = 1}"),
    ("-> (tensor<4xf32>, tensor<4xindex>)", "-> (tensor<?xf32>, tensor<4xindex>)"),
    ("(%x: i32, %y: i32)", "(%x: i32)"),
    ("%z = arith.muli", "linalg.yield\n%z = arith.muli"),
    ("[0, 2]\n", "[0, 3]\n"),
    ("[0, 2]\n", "[2, 0]\n"),
    ("[0, 2]\n", "[2, 2]\n"),
    ("[0, 2]\n", "[0]\n"),
    ("[0, 2]\n", "[0, 1]\n"),
    ("%s: f32) {\n    linalg.yield %q", "%s: f16) {\n    linalg.yield %q"),
    ("[2, 0, 1]", "[2, 0, 0]"),
    ("[2, 0, 1]", "[1, 0]"),
    ("[2, 0, 1]", "[2, 1, 0]"),
    ("dimensions = [0]\n", "dimensions = [1]\n"),
    ("dimensions = [0]\n", "dimensions = [2]\n"),
    ("dimensions = [0]\n", "dimensions = []\n"),
    ("(k, m)>", "(k, n)>"),
    ("(m, n, k) -> (k)>", "(m, n, k) -> (n)>"),
    ("memref<5xi16>", "tensor<5xi16>"),
    ("(b, m, n, k) -> (m, k)", "(b, m, n, k) -> (k, m)"),
    ("(b, n, k)>", "(n, b, k)>"),
    ("(b, n, k)>", "(b, m, k)>"),
    ("(b, m, n)>", "(b, n, m)>"),
    ("(b, m, n)>", "(m, n)>"),
    ("(p, q) -> (q)", "(p, q) -> (p)"),
    ("(p, q) -> (q)", "(p, q) -> (p + q)"),
    ("(p, q) -> (q)", "(p, q) -> ()"),
    ("(p, q) -> (q)", "(p, q, r) -> (q)"),
    ("(x, y) -> (y)", "(x, y) -> (x)"),
    ("%s : f32) outs(%v", "%v : tensor<8xf32>) outs(%v"),
    ("memref<1x9x2xf32>", "memref<1x8x2xf32>"),
    ("strides = dense<2>", "strides = dense<0>"),
    (" padding_value(%pad : f32)", ""),
    ("%pad : f32", "%n : index"),
    ("perm = [1, 0]", "perm = [1]"),
    ("perm = [1, 0]", "perm = [1, 1]"),
    ("pos = [0, 1]", "pos = [0, 2]"),
    ("pos = [0, 1]", "pos = [0]"),
    ("[4, %n]", "[0, %n]"),
    ("[4, %n]", "[4, 2]"),
    ("tensor<16xi8>", "tensor<17xi8>"),
    ("tensor<16xi8>", "tensor<4x4xi8>"),
    ("dimension(1)", "dimension(2)"),
    ("memref<2x6xf32>", "memref<3x6xf32>"),
    ("7x3x3x5", "7x3x2x5"),
    ("7x3x3x5", "7x1x1x5"),
    ("7x3x3x5", "7x1x3x5"),
    ("1x10x10x5", "1x10x14x5"),
    ("6x1x2x3", "5x1x2x3"),
    ("1x8x3x7", "1x8x4x7"),
]


def function(name, types, attributes=""):
    values = [f"%v{index}" for index in range(len(types))]
    parameters = ", ".join(map("{}: {}".format, values, types))
    return f"""func.func @f({parameters}) {{
      {name} {attributes} ins({", ".join(values[:-1])} : {", ".join(types[:-1])})
        outs({values[-1]} : {types[-1]})
      return
    }}"""


def instance(row):
    """The op on buffers of unknown sizes, with a different step for each window."""
    element = "i32" if "unsigned" in row.body else "f32"
    elements = [element] * len(row.maps)
    if row.op == "linalg.fill_rng_2d":
        elements[:3] = "f64", "f64", "i32"
    elif row.op == "linalg.select":
        elements[0] = "i1"
    elif "cast" in row.body:
        elements[0] = "i8"
    types = [
        f"memref<{'?x' * len(subscripts.split())}{element}>" if subscripts else element
        for subscripts, element in zip(row.maps, elements, strict=True)
    ]
    if row.op in ("linalg.fill", "linalg.dot"):
        types[0 if row.op == "linalg.fill" else -1] = "f32"
        types[-1] = "memref<f32>"
    rank, steps = row.maps[0].count("+"), ""
    if rank and not row.op.endswith("d"):
        strides, dilations = [2, 3, 4][:rank], [5, 6, 7][:rank]
        steps = "{{strides = dense<{}> : {t}, dilations = dense<{}> : {t}}}".format(
            strides, dilations, t=f"tensor<{rank}xi64>"
        )
    return function(row.op, types, steps)


NAMED = [*map(instance, ROWS.values())]


def broken(old, new):
    [chunk] = [chunk for chunk in CHUNKS if old in chunk]
    return chunk.replace(old, new)


def test_every_op_is_tried_and_reads_back(ours):
    custom, generic = ours(CHUNKS + NAMED), ours(CHUNKS + NAMED, generic=True)
    assert [outcome.error for outcome in generic if outcome.error] == []
    used = set(re.findall(r" (linalg\.\w+) ", "".join(text for text, _ in custom)))
    assert used == {op.name for op in linalg.OPERATIONS}
    assert ours([text for text, _ in custom], generic=True) == generic


def test_both_forms_print_as_in_mlir(ours, theirs):
    """MLIR's generic form shows each body, and its cached maps, which must be ours."""
    custom, generic = theirs(CHUNKS + NAMED), theirs(CHUNKS + NAMED, generic=True)
    assert [outcome.error for outcome in custom if outcome.error] == []
    assert ours(CHUNKS + NAMED) == custom
    assert ours([text for text, _ in generic]) == custom
    assert [text for text, _ in ours(CHUNKS + NAMED, generic=True)] == [
        CACHED.sub("", text) for text, _ in generic
    ]


def test_conversions_are_mlirs(ours, theirs):
    chunks = [
        function("linalg.copy", [f"memref<{a}>", f"memref<{b}>"], f"{{cast = {cast}}}")
        for a, b in product([*TYPES, "index"], TYPES)
        for cast in ("#linalg.type_fn<cast_signed>", "#linalg.type_fn<cast_unsigned>")
    ]
    found, wanted = ours(chunks, generic=True), theirs(chunks, generic=True)
    assert [text for text, _ in found] == [text for text, _ in wanted]


def test_each_function_picks_mlirs_op_for_the_type(ours, theirs):
    """mlir-opt crashes on those that are not defined, so it sees only the others."""
    kinds = [f"kind=#linalg.elementwise_kind<{case.name}>" for case in linalg.BinaryFn]
    chunks = [
        function("linalg.elementwise", [f"memref<{type_}>"] * 3, kind)
        for kind, type_ in product(kinds, ("i1", "i8", "f16", "complex<f32>"))
    ]
    found = zip(chunks, ours(chunks, generic=True), strict=True)
    defined = {chunk: outcome for chunk, outcome in found if outcome.text}
    assert len(defined) == 4 + 9 + 7 + 4
    assert [*defined.values()] == theirs([*defined], generic=True)


def test_faults_are_refused_in_mlirs_words(refuses_as_mlir):
    refuses_as_mlir([broken(*fault) for fault in FAULTS])


@pytest.mark.parametrize(
    ("name", "types", "message"),
    [
        ("add", ["memref<f32>"] * 2, "expects 3 operands, got 2"),
        ("exp", ["memref<i32>"] * 2, "unsupported non numeric type"),
        ("sub", ["memref<i1>"] * 3, "unsupported operation: sub with bools"),
        ("powf", ["memref<i8>"] * 3, "unsupported operation: powf with 'i8'"),
        ("transpose", ["memref<i8>"] * 3, "expects one operand and its type in 'ins'"),
        ("reduce", ["memref<i8>"] * 3, "expects as many outputs as inputs"),
    ],
)
def test_operands_that_imply_no_body_are_refused(ours, name, types, message):
    [outcome] = ours([function(f"linalg.{name}", types)])
    assert outcome.error == f"'linalg.{name}' op {message}"


def test_another_body_is_kept_in_generic_form(ours):
    [(generic, _)] = ours([instance(ROWS["linalg.add"])], generic=True)
    [(text, _)] = ours([generic.replace("arith.addf", "arith.subf")])
    assert '"linalg.add"(' in text and "arith.subf %arg3, %arg4" in text


def test_a_contraction_needs_its_body(ours):
    [(generic, _)] = ours([instance(ROWS["linalg.matvec"])], generic=True)
    [outcome] = ours([generic.replace("arith.mulf", "arith.divf")])
    assert outcome.error == "expected add/mul op in the body"


def test_stale_cached_maps_are_refused(ours):
    cached = "{linalg.memoized_indexing_maps = [affine_map<(i) -> (i)>]}"
    types = ["memref<?xf32>", "memref<?xf32>", "memref<f32>"]
    [outcome] = ours([function("linalg.dot", types, cached)])
    assert outcome.error == (
        "'linalg.dot' op has 'linalg.memoized_indexing_maps' that are not its "
        "indexing maps"
    )


def test_the_hooks_serve_mlirs_own_definitions(ours, llvm_root, tmp_path):
    include = llvm_root / "include"
    source = include / "mlir/Dialect/Linalg/IR/LinalgDoc.td"
    command = [sys.executable, "-m", "tdgen", source, "-I", include, "-o", tmp_path]
    subprocess.run([*command, "--strict"], check=True)
    context = opt.make_context(load=[tmp_path])
    assert context.get_op("linalg.matmul") is not linalg.MatmulOp
    for chunk, (text, _) in zip(CHUNKS + NAMED, ours(CHUNKS + NAMED), strict=True):
        module = opt.parse(chunk, context)
        opt.verify(module, context)
        assert opt.to_text(module, context).strip() == text
