"""Build a gfx1250 kernel from the generated classes, and print its assembly.

One wave copies a tile of A into LDS asynchronously, and multiplies it by B with a scaled
WMMA. Needs `pip install 'tdgen[isa]'`, and no LLVM.
"""

from tdgen.dialects import llvm, rocdl
from xdsl.builder import ImplicitBuilder
from xdsl.dialects.builtin import IntegerAttr, ModuleOp, UnitAttr, VectorType, f32, i32
from xdsl.ir import Block, Region

from tdgen import runtime as rt
from tdgen.opt.isa import compile_module

GLOBAL, LDS = rt.make("!llvm.ptr", 1), rt.make("!llvm.ptr", 3)
# What one of the wave's 32 lanes holds: 64 bytes of an fp8 matrix, or 8 sums.
FRAGMENT, SUMS = VectorType(i32, [16]), VectorType(f32, [8])
# Among a GEP's constant indices, this stands for an operand.
DYNAMIC = -(2**31)


def build() -> ModuleOp:
    body = Block(arg_types=[GLOBAL, GLOBAL, GLOBAL, i32])
    with ImplicitBuilder(body) as (a, b, out, scale):
        lane = rocdl.ThreadIdXOp(i32)

        def own(base, element, pointer):
            return llvm.GEPOp(base, [DYNAMIC], element, pointer, dynamic_indices=[lane])

        source = own(a, FRAGMENT, GLOBAL)
        slot = own(llvm.AddressOfOp("tile", LDS), FRAGMENT, LDS)
        for offset in range(0, 64, 16):
            rocdl.GlobalLoadAsyncToLDSB128Op(source, slot, offset=offset, aux=0)
        rocdl.WaitAsynccntOp(0)

        left = llvm.LoadOp(slot, FRAGMENT)
        right = llvm.LoadOp(own(b, FRAGMENT, GLOBAL), FRAGMENT)
        product = rocdl.wmma_scale_f32_16x16x128_f8f6f4(
            left, right, llvm.ZeroOp(SUMS), scale, scale, SUMS
        )
        llvm.StoreOp(product, own(out, SUMS, GLOBAL))
        llvm.ReturnOp()

    tile_type = rt.make("!llvm.array", FRAGMENT, 32)
    tile = llvm.GlobalOp(tile_type, "tile", "internal", addr_space=3)
    signature = rt.make("!llvm.func", rt.make("!llvm.void"), body.arg_types)
    kernel = llvm.LLVMFuncOp("scaled_tile", signature, body=Region(body))
    kernel.attributes["rocdl.kernel"] = UnitAttr()
    kernel.attributes["rocdl.max_flat_work_group_size"] = IntegerAttr(32, i32)
    return ModuleOp([tile, kernel])


if __name__ == "__main__":
    print(compile_module(build(), "gfx1250").decode())
