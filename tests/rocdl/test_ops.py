"""The bundled `rocdl` package, used as its users use it."""

import pytest
from tdgen.dialects import rocdl
from xdsl.dialects import builtin, llvm
from xdsl.ir import Block

from tdgen import TdgenError, opt
from tdgen.runtime import HookModules

ARGUMENTS = (
    "%r: vector<4xi32>, %i: i32, %w: i64, %f: f32, %g: !llvm.ptr<1>, %l: !llvm.ptr<3>"
)


def printed(body, passes=""):
    context = opt.make_context()
    module = opt.parse(f"func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}", context)
    opt.verify(module, context)
    if passes:
        opt.run_passes(module, passes, context)
    return [line.strip() for line in opt.to_text(module).strip().splitlines()[2:-3]]


def test_the_dialect_has_every_op_of_mlir_22():
    assert len({op.name for op in rocdl.DIALECT.operations}) == 323


def test_a_stored_package_may_name_the_hooks_by_their_former_modules():
    hooks = HookModules("tdgen.amdgpu.rocdl", "tdgen.amdgpu.dialect")
    assert hooks.find("lowering", "rocdl.barrier") and hooks.find(
        "verifier", "amdgpu.dpp"
    )


def test_an_op_is_built_from_plain_values():
    pointers = [llvm.LLVMPointerType(builtin.IntAttr(space)) for space in (1, 3)]
    source, lds = Block(arg_types=pointers).args
    op = rocdl.GlobalLoadAsyncToLDSB128Op(source, lds, offset=16, aux=0)
    op.verify()
    assert (
        str(op)
        == "rocdl.global.load.async.to.lds.b128 %0, %1, 16, 0 : !llvm.ptr<1>, !llvm.ptr<3>"
    )


def test_positions_in_a_row_count_the_arguments_of_the_llvm_call():
    row = rocdl.INTRINSICS["rocdl.wmma.scale.f32.16x16x128.f8f6f4"]
    assert row.name == "llvm.amdgcn.wmma.scale.f32.16x16x128.f8f6f4"
    assert (row.overloaded_results, row.overloaded_operands) == ((0,), (1, 3))
    assert list(row.immediates.items())[:3] == [(0, "fmtA"), (2, "fmtB"), (4, "modC")]


def test_buffer_ops_have_their_hand_written_syntax():
    body = "%0 = rocdl.raw.buffer.load %r, %i, %i, %i : f32\nrocdl.raw.buffer.store %0, %r, %i, %i, %i : f32"
    assert (
        printed(body) == body.replace("%r", "%arg0").replace("%i", "%arg1").splitlines()
    )


@pytest.mark.parametrize(
    "tail",
    [
        "(%r, %i, %i, %w) : (vector<4xi32>, i32, i32, i64) -> f32",
        "(%r, %i, %i, %i) {kept} : (vector<4xi32>, i32, i32, i32) -> f32",
    ],
)
def test_a_buffer_op_that_its_syntax_would_change_prints_generically(tail):
    assert printed(f'%0 = "rocdl.raw.buffer.load"{tail}')[0].startswith(
        '%0 = "rocdl.raw.buffer.load"('
    )


def test_pure_ops_are_merged_and_copies_are_kept():
    copy = (
        "rocdl.global.load.async.to.lds.b8 %g, %l, 0, 0 : !llvm.ptr<1>, !llvm.ptr<3>\n"
    )
    body = """
    %0 = rocdl.cvt.pkrtz %f, %f : vector<2xf16>
    %1 = rocdl.cvt.pkrtz %f, %f : vector<2xf16>
    rocdl.raw.buffer.store %0, %r, %i, %i, %i : vector<2xf16>
    rocdl.raw.buffer.store %1, %r, %i, %i, %i : vector<2xf16>
    """
    lines = printed(body + copy * 2, "cse")
    assert [
        sum(word in line for line in lines) for word in ("pkrtz", "store", "lds")
    ] == [1, 2, 2]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "rocdl.barrier {t = #rocdl.target<O = 4>}",
            "The optimization level must be a number between 0 and 3.",
        ),
        (
            'rocdl.barrier {t = #rocdl.target<chip = "">}',
            "The target chip cannot be empty.",
        ),
        (
            "rocdl.barrier {t = #rocdl.target<link = [1]>}",
            "All the elements in the `link` array must be strings.",
        ),
        (
            "rocdl.barrier {rocdl.kernel}",
            "'rocdl.kernel' attribute attached to unexpected op",
        ),
        (
            "rocdl.raw.buffer.store %r, %i : i32",
            "'rocdl.raw.buffer.store' op expected 5 operands, but found 2",
        ),
    ],
)
def test_hand_written_checks(body, message):
    with pytest.raises(TdgenError) as caught:
        printed(body)
    assert message in caught.value.diagnostics[0].message
