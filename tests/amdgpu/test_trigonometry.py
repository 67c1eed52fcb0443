"""`sin` and `cos` on a GPU are exact for any angle, and need no library."""

import ctypes
import math

import numpy as np
import pytest
from llvmlite import binding

from tdgen import opt
from tdgen.opt.isa import compile_module
from tdgen.target import trigonometry


@pytest.mark.parametrize("name", ["sin", "cos"])
def test_the_result_is_within_one_unit_of_the_last_place(name):
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_default_triple().create_target_machine()
    code = binding.parse_assembly(trigonometry.definitions())
    engine = binding.create_mcjit_compiler(code, machine)
    engine.finalize_object()
    address = engine.get_function_address(f"__ocml_{name}_f32")
    function = ctypes.CFUNCTYPE(ctypes.c_float, ctypes.c_float)(address)
    anywhere = np.random.default_rng(0).integers(0, 0x7F800000, 5000, "u4").view("f4")
    # No f32 lies nearer to a multiple of a quarter turn than the last of these.
    near_zeros = np.array([*np.arange(1, 500) * math.pi / 2, 16367173 * 2.0**72], "f4")
    angles = np.concatenate([anywhere, -anywhere, near_zeros])
    wanted = getattr(np, name)(angles.astype("f8")).astype("f4")
    found = np.array([function(angle) for angle in angles], "f4")
    np.testing.assert_array_max_ulp(found, wanted, 1)
    assert math.isnan(function(math.inf)) and math.isnan(function(math.nan))
    assert str(function(-0.0)) == str(getattr(math, name)(-0.0))


@pytest.mark.parametrize(("flags", "is_rough"), [("", False), ("fastmath<afn>", True)])
def test_only_an_approximate_sine_is_the_chip_s_own(flags, is_rough):
    module = opt.parse(
        f"""func.func @k(%m: memref<f32>, %x: f32) attributes {{gpu.kernel}} {{
      %y = math.sin %x {flags} : f32
      memref.store %y, %m[] : memref<f32>
      return
    }}"""
    )
    assert (b"v_sin_f32" in compile_module(module, "gfx942")) == is_rough
