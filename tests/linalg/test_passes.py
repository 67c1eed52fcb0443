"""What passes do to `linalg`, and building it from Python."""

import pytest
from tdgen.dialects import arith, func, linalg
from xdsl.builder import ImplicitBuilder
from xdsl.dialects.builtin import (
    DenseIntOrFPElementsAttr,
    MemRefType,
    ModuleOp,
    TensorType,
    f16,
    f32,
    i32,
    i64,
)
from xdsl.dialects.linalg import ops as handwritten
from xdsl.ir.affine import AffineMap

from tdgen import opt

M, T = "memref<4x4xf32>", "tensor<4x4xf32>"
EACH = '{indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}'


def function(body):
    return f"""func.func @f(%m: {M}, %n: {M}, %t: {T}, %s: f32, %c: index) {{
      {body}
      return
    }}"""


@pytest.fixture
def after(ours):
    def run(body, pipeline="cse,canonicalize"):
        [(text, error)] = ours([function(body)], pipeline)
        assert not error
        return text

    return run


@pytest.mark.parametrize(
    "writer",
    [
        f"linalg.fill ins(%s : f32) outs(%m : {M})",
        f"linalg.matmul ins(%n, %n : {M}, {M}) outs(%m : {M})",
        f"linalg.map {{ math.exp }} ins(%n : {M}) outs(%m : {M})",
        f"linalg.transpose ins(%n : {M}) outs(%m : {M}) permutation = [1, 0]",
        f"linalg.softmax dimension(0) ins(%n : {M}) outs(%m : {M})",
        f"""linalg.generic {EACH} outs(%t : {T}) {{
        ^bb0(%x: f32):
          memref.store %x, %m[%c, %c] : {M}
          linalg.yield %x : f32
        }} -> {T}""",
    ],
)
def test_a_write_stays_and_separates_reads(after, writer):
    load = f"%x0 = memref.load %m[%c, %c] : {M}"
    text = after(f"""{load}
      {writer}
      {writer}
      %x1 = memref.load %m[%c, %c] : {M}
      "keep"(%x0, %x1) : (f32, f32) -> ()""")
    assert text.count(writer.split()[0]) == text.count("memref.load") == 2


def test_ops_on_tensors_merge_and_die(after):
    product = f"linalg.matmul ins(%t, %t : {T}, {T}) outs(%t : {T}) -> {T}"
    text = after(f"""%0 = {product}
      %1 = {product}
      %2 = linalg.fill ins(%s : f32) outs(%t : {T}) -> {T}
      "keep"(%0, %1) : ({T}, {T}) -> ()""")
    assert '"keep"(%0, %0)' in text and "linalg.fill" not in text


def test_an_inner_nest_keeps_its_own_counter(after):
    text = after(f"""linalg.generic {EACH} outs(%m : {M}) {{
      ^bb0(%x: f32):
        %i = linalg.index 0 : index
        %same = linalg.index 0 : index
        linalg.generic {EACH} outs(%n : {M}) {{
        ^bb0(%y: f32):
          %j = linalg.index 0 : index
          "keep"(%i, %same, %j) : (index, index, index) -> ()
          linalg.yield %y : f32
        }}
        linalg.yield %x : f32
      }}""")
    assert '"keep"(%0, %0, %1)' in text


def test_a_body_is_still_implied_once_its_constant_has_moved(after):
    text = after(f"linalg.reciprocal ins(%n : {M}) outs(%m : {M})")
    assert f"linalg.reciprocal ins(%arg1 : {M}) outs(%arg0 : {M})\n" in text


def test_xdsl_lowers_a_transposed_product(after):
    maps = ", ".join(
        f"affine_map<(m, n, k) -> ({s})>" for s in ("k, m", "k, n", "m, n")
    )
    text = after(
        f"linalg.matmul indexing_maps = [{maps}] ins(%n, %n : {M}, {M}) outs(%m : {M})",
        "convert-linalg-to-loops",
    )
    assert "linalg" not in text and "memref.load %arg1[%arg7, %arg5]" in text


def test_xdsl_leaves_implied_bodies_as_they_were(after):
    """This pass replaces every `linalg.yield` that it sees."""
    ops = f"""linalg.add ins(%n, %n : {M}, {M}) outs(%m : {M})
      linalg.erf ins(%n : {M}) outs(%m : {M})"""
    assert after(ops, "convert-linalg-to-memref-stream") == after(ops, "")


def test_a_named_op_of_xdsls_class_means_what_its_name_says(context):
    """xDSL's constructor takes the maximum of the image and the window."""
    module, ones = ModuleOp([]), DenseIntOrFPElementsAttr.from_list(
        TensorType(i64, [2]), [1]
    )
    types = [MemRefType(f32, s) for s in ([1, 1, 4, 4], [2, 2], [1, 1, 3, 3])]
    with ImplicitBuilder(module.body), func.build.func("f", types, []) as values:
        *inputs, output = values
        handwritten.PoolingNchwMaxOp(inputs, [output], strides=ones, dilations=ones)
    assert " linalg.pooling_nchw_max {" in opt.to_text(module, context)


def test_builders_imply_bodies_and_results(context):
    half, full, row = (
        TensorType(f16, [4, 4]),
        TensorType(f32, [4, 4]),
        TensorType(f32, [4]),
    )
    module, build = ModuleOp([]), linalg.build
    with ImplicitBuilder(module.body), func.build.func("f", [half, full, row], []) as f:
        a, c, v = f
        product = build.matmul([a, a], [c])
        build.elementwise([product], [c], kind="exp")
        with build.reduce([product], [v], dimensions=[1]) as (x, total):
            build.yield_([arith.build.addf(total, x)])
        maps, kinds = [AffineMap.identity(1)], ["parallel"]
        with build.generic([], [v], indexing_maps=maps, iterator_types=kinds) as (x,):
            build.yield_([x])
        with pytest.raises(ValueError, match="'linalg.add' op Cannot build binary"):
            build.add([c, arith.build.constant(1, i32)], [c])
    opt.verify(module, context)
    text = opt.to_text(module, context)
    assert f"tensor<4x4xf16>) outs(%arg1 : {T}) -> {T}" in text
    assert "kind=#linalg.elementwise_kind<exp> ins(%0" in text
    assert "%reduced = linalg.reduce { arith.addf }" in text
    assert (
        'iterator_types = ["parallel"]} outs(%arg2' in text and "linalg.add" not in text
    )
