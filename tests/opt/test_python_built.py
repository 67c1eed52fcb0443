"""Errors in IR that has no text."""

import pytest
from tdgen.dialects import arith, func, scf
from xdsl.builder import ImplicitBuilder
from xdsl.dialects.builtin import ModuleOp, NameLoc, NoneAttr, StringAttr, f32, i32
from xdsl.ir import Operation

from tdgen import opt
from tdgen.diagnostics import TdgenError


def faulty():
    module = ModuleOp([])
    with ImplicitBuilder(module.body), func.build.func("f", [i32, f32], []) as (n, x):
        _é = arith.build.addi(n, x)
    return module


def message(module):
    with pytest.raises(TdgenError) as caught:
        opt.verify(module)
    return str(caught.value).splitlines()


def test_the_op_is_shown_with_its_types():
    assert message(faulty())[-1] == (
        'tdgen: note: see current operation: "arith.addi" '
        "{overflowFlags = #arith.overflow<none>} : (i32, f32) -> (i32), in @f"
    )


def test_the_error_points_at_the_line_of_python():
    before = Operation.__post_init__
    with opt.python_locations():
        module = faulty()
    first, line, caret, shown = message(module)
    assert first.startswith(
        f"{__file__}:{faulty.__code__.co_firstlineno + 3}:14: error:"
    )
    assert line[len(caret) - 1 :] == "arith.build.addi(n, x)"
    assert "(i32, f32)" in shown and Operation.__post_init__ is before
    assert module.location.line.data == faulty.__code__.co_firstlineno + 1


def test_a_given_location_stays_and_a_terminator_gets_one():
    given = NameLoc(StringAttr("mine"), NoneAttr())
    with opt.python_locations():
        flag = arith.build.constant(True, loc=given)
        with scf.build.if_(flag) as branch:
            pass
    assert flag.op.location is given
    assert branch.block.last_op.location.filename.data == __file__
