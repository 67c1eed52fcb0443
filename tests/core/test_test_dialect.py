"""The bundled part of MLIR's `test` dialect. No `.td` is installed, so mlir-opt judges."""

import re

from tdgen.dialects import test as scaffolding

from tdgen import opt

RANGE = "{umin = 0, umax = 9 : index, smin = 0 : i8, smax = 9}"
END = '"x.end"() : () -> ()'
VALID = [
    f"%0 = test.with_bounds {RANGE} : vector<4xindex>",
    "%0 = test.increment %i : i32",
    "%0 = test.reflect_bounds {umin = 0 : ui32, note} %i : i32",
    "%0 = test.value_with_bounds {min = 0 : index, max = 4 : index}",
    '%0 = "test.reify_bound"(%t) {dim = 0, constant} : (tensor<?xf32>) -> index',
    '%0 = "test.reify_bound"(%x) {type = "UB", scalable, vscale_min = 1, vscale_max = 2} : (index) -> index',
    '"test.compare"(%x, %x) {compose} : (index, index) -> ()',
    '"test.compare"(%x) {cmp = "LT", rhs_map = affine_map<() -> (4)>} : (index) -> ()',
    "test.affine_scope { %n = test.increment %x : index  affine.for %j = 0 to %n {} "
    f"{END} }}",
    "test.alloca_scope_region { test.region_yield %i : i32 }",
    f"test.graph_region attributes {{note}} {{ %0 = arith.addi %0, %0 : i32 {END} }}",
    f"test.isolated_regions {{ {END} }}, {{ {END} }}",
]
INVALID = [
    f"%0 = test.with_bounds {RANGE} : f32",
    "%0 = test.with_bounds {umin = 0, umax = 1, smin = 0} : i32",
    '%0 = "test.increment"(%i) : (i32) -> i64',
    '%0 = "test.reify_bound"(%x) {dim = 0} : (index) -> index',
    '%0 = "test.reify_bound"(%t) : (tensor<?xf32>) -> index',
    '%0 = "test.reify_bound"(%i) : (i32) -> index',
    '%0 = "test.reify_bound"(%x) {scalable} : (index) -> index',
    '%0 = "test.reify_bound"(%x) : (index) -> i16',
    '"test.compare"(%x) : (index) -> ()',
    '"test.compare"(%x, %x) {rhs_map = affine_map<() -> (1)>} : (index, index) -> ()',
    '"test.compare"(%x, %x) {compose, lhs_map = affine_map<(d) -> (d)>} : (index, index) -> ()',
    "test.affine_scope {}",
    f"test.graph_region {{ ^a: {END} ^b: {END} }}",
    'test.isolated_regions { "x.use"(%i) : (i32) -> () }',
]


def functions(bodies):
    head = "func.func @f(%x: index, %i: i32, %t: tensor<?xf32>)"
    return [f"{head} {{\n{body}\nreturn }}" for body in bodies]


def test_every_op_prints_as_mlir_prints_it(prints_as_mlir):
    used = set(re.findall(r"test\.\w+", " ".join(VALID)))
    assert used == {op.name for op in scaffolding.OPERATIONS}
    prints_as_mlir(functions(VALID))


def test_mistakes_are_refused_in_mlirs_words(refuses_as_mlir):
    refuses_as_mlir(functions(INVALID))


def test_only_the_probes_without_effects_are_dead_when_unused(rewrites_as_mlir):
    rewrites_as_mlir(functions(VALID[:8]))


def test_the_rest_of_the_dialect_is_still_open(context):
    text = """%0 = "test.op"() : () -> !test.type<"a">
    "test.other"(%0) {a = #test.unknown<1>} : (!test.type<"a">) -> ()"""
    first, second = opt.parse(text, context).ops
    assert type(first).__module__ == "xdsl.dialects.test"
    assert "#test.unknown<1>" in opt.to_text(second, context)
