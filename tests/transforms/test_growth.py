"""Verifying and canonicalize do work in proportion to their input. Calls are counted."""

import cProfile

import growth
import pytest

from tdgen import opt
from tdgen.opt.llvm_ir import translate
from tdgen.target.llvm_ir.values import Aggregate


def calls(text, context):
    module, profile = opt.parse(text, context), cProfile.Profile()
    profile.runcall(opt.run_passes, module, "canonicalize", context)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize("shape", growth.SHAPES.values())
def test_work_grows_as_the_input_does(shape):
    context = opt.make_context()
    _, small, large = (calls(shape(n), context) for n in (2, 20, 80))
    assert large < 5 * small


def test_a_long_chain_of_affine_values_verifies():
    lines = growth.affine_steps(1200).splitlines()
    kept = [line for line in lines[:-4] if "affine.store" not in line] + lines[-4:]
    opt.verify(module := opt.parse("\n".join(kept)))
    assert sum(op.name == "affine.apply" for op in module.walk()) == 1200


def test_a_chain_of_constant_insertions_spells_only_its_end(monkeypatch):
    spelled = []
    monkeypatch.setattr(Aggregate, "text", property(lambda v: spelled.append(v) or ""))
    module = opt.parse(growth.vector_zeros(50))
    opt.run_passes(module, "lower-to-llvm")
    translate(module)
    assert len(spelled) == 1
