"""`strided<[1]>` is the identity layout, as in MLIR, but a kernel still takes a descriptor."""

from tdgen import opt

UNIT = "memref<8xi8, strided<[1]>>"
KERNEL = f"""gpu.module @m {{
  gpu.func @k(%a: {UNIT}, %n: index) kernel {{
    %0 = memref.view %a[%n][] : {UNIT} to memref<2xf32>
    %1 = memref.expand_shape %a [[0, 1]] output_shape [2, 4] : {UNIT} into memref<2x4xi8>
    gpu.return
  }}
}}"""


def test_a_unit_stride_is_the_identity_but_no_bare_pointer():
    module = opt.parse(KERNEL)
    opt.verify(module)
    opt.run_passes(module, "lower-to-llvm{chipset=gfx942}")
    assert "@k(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64," in opt.to_text(module)
