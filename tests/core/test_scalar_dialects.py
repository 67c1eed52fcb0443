"""The text and the checks of func, cf, scf, arith, math, index, complex, ub and affine."""

import re
from pathlib import Path

import pytest

ARGUMENTS = (
    "%c: i1, %i: index, %n: i32, %x: f32, %v: vector<2xf32>, %m: memref<4xf32>, "
    "%t: tensor<4xf32>, %z: complex<f32>"
)
LOOP = "%j = %i to %i step %i"
NEST = "(%j) = (%i) to (%i) step (%i)"
COMBINE = "{ ^bb0(%l: f32, %r: f32): scf.reduce.return %l : f32 }"
WHILE = "%r = scf.while (%a = %n) : (i32) -> i32"

# Each is the body of a function that has `ARGUMENTS`.
FAULTS = [
    "func.call @nowhere() : () -> ()",
    "func.call @f() : () -> ()",
    "%r = func.constant @nowhere : () -> ()",
    "%r = func.constant @f : () -> ()",
    "return %n : i32 ^next:",
    "cf.br ^a(%n : i32) ^a:",
    "cf.br ^a(%n : i32) ^a(%y: f32):",
    "cf.cond_br %c, ^a, ^a(%n : i32) ^a:",
    "cf.cond_br %c weights([1]), ^a, ^a ^a:",
    "cf.switch %n : i32, [default: ^a, 1: ^a(%n : i32)] ^a:",
    "%r = arith.constant 1 : si8",
    '%r = "arith.constant"() {value = "s" : i8} : () -> i8',
    "%r = arith.extsi %n : i32 to i32",
    "%r = arith.trunci %n : i32 to i64",
    "%r = arith.extf %x : f32 to f16",
    "%r = arith.truncf %x : f32 to f64",
    "%r = arith.bitcast %x : f32 to i16",
    "%r = arith.index_cast %i : index to index",
    "%r = arith.sitofp %n : i32 to vector<2xf32>",
    "%r = arith.scaling_extf %x, %x : f32, f32 to f16",
    "%r = arith.scaling_truncf %x, %x : f32, f32 to f32",
    "%r = index.casts %n : i32 to i64",
    "%r = complex.constant [1.0 : f32] : complex<f32>",
    "%r = complex.constant [1.0, 2.0] : complex<f32>",
    '%r = complex.constant ["a", 2.0] : complex<f32>',
    "%r = complex.bitcast %z : complex<f32> to i32",
    "%r = complex.bitcast %n : i32 to f32",
    "%r = complex.bitcast %z : complex<f32> to complex<i32>",
    "%r = complex.bitcast %v : vector<2xf32> to complex<f32>",
    "%r = scf.if %c -> i32 { scf.yield %n : i32 }",
    "%r = scf.if %c -> i32 { scf.yield %n : i32 } else { scf.yield %x : f32 }",
    "%r = scf.execute_region -> i32 { scf.yield %x : f32 }",
    "scf.execute_region { ^bb0(%a: i32): scf.yield }",
    "scf.index_switch %i case 1 { scf.yield } case 1 { scf.yield } default { }",
    "%r = scf.index_switch %i -> i32 default { scf.yield }",
    "%r = scf.index_switch %i -> i32 default { scf.yield %x : f32 }",
    f"scf.for {LOOP} {{ scf.yield %n : i32 }}",
    f"%r = scf.for {LOOP} iter_args(%a = %n) -> i32 {{ scf.yield %x : f32 }}",
    f"%r = scf.for {LOOP} iter_args(%a = %n) -> i32 {{ }}",
    f"%r = scf.for {LOOP} iter_args(%a = %n, %b = %n) -> i32 {{ }}",
    '"scf.for"(%i, %i, %i) ({ ^bb0(%j: i32): scf.yield }) : (index, index, index) -> ()',
    f"{WHILE} {{ scf.condition(%c) %x : f32 }} do {{ ^bb0(%b: i32): scf.yield %b : i32 }}",
    f"{WHILE} {{ scf.condition(%c) %a : i32 }} do {{ ^bb0(%b: f32): scf.yield %n : i32 }}",
    f"{WHILE} {{ scf.condition(%c) %a : i32 }} do {{ ^bb0(%b: i32): scf.yield }}",
    f"{WHILE} {{ scf.yield %a : i32 }} do {{ ^bb0(%b: i32): scf.yield %b : i32 }}",
    "scf.parallel () = () to () step () { }",
    "%k = arith.constant 0 : index  scf.parallel (%j) = (%i) to (%i) step (%k) { }",
    f"scf.parallel {NEST} {{ scf.reduce(%x : f32) {COMBINE} }}",
    f"%s = scf.parallel {NEST} init (%n) -> i32 {{ scf.reduce(%x : f32) {COMBINE} }}",
    f"%s = scf.parallel {NEST} init (%n) -> i32 {{ scf.reduce(%n : i32) {COMBINE} }}",
    f"%s = scf.parallel {NEST} init (%x) -> f32 {{ scf.reduce(%x : f32) "
    "{ ^bb0(%l: f32, %r: f32): scf.reduce.return %n : i32 } }",
    "scf.forall (%j) in (4) { } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}",
    "scf.forall (%j) in (4) { scf.forall.in_parallel { %k = index.sizeof } }",
    "%r = scf.forall (%j) in (1) shared_outs(%o = %t) -> tensor<4xf32> { "
    "scf.forall.in_parallel { tensor.parallel_insert_slice %t into %t[0] [4] [1] "
    ": tensor<4xf32> into tensor<4xf32> } }",
    "%r = affine.apply affine_map<(d0) -> (d0)>(%i, %i)",
    "%r = affine.min affine_map<(d0) -> (d0)>()",
    "%r = affine.max affine_map<() -> ()>()",
    "affine.for %j = 0 to 4 { %r = affine.apply affine_map<()[s0] -> (s0)>()[%j] }",
    "affine.for %j = 0 to 4 { affine.for %k = 0 to %j { } }",
    "affine.for %j = affine_map<() -> (0, 1)>() to 4 { }",
    "affine.for %j = 0 to 4 step -1 { }",
    "affine.for %j = 0 to 4 { affine.yield %n : i32 }",
    "%r = affine.for %j = 0 to 4 iter_args(%a = %n) -> i32 { affine.yield %x : f32 }",
    f"scf.for {LOOP} {{ %r = affine.load %m[%j] : memref<4xf32> }}",
    "affine.for %j = 0 to 4 { affine.store %x, %m[symbol(%j)] : memref<4xf32> }",
    "%r = affine.load %m[0, 0] : memref<4xf32>",
    "%r = affine.vector_load %m[0] : memref<4xf32>, vector<2xi32>",
    "affine.prefetch %m[], read, locality<1>, data : memref<4xf32>",
    "affine.prefetch %m[0], peek, locality<1>, data : memref<4xf32>",
    f"scf.for {LOOP} {{ affine.dma_wait %m[%j], %i : memref<4xf32> }}",
    f"scf.for {LOOP} {{ affine.if affine_set<(d0) : (d0 >= 0)>(%j) {{ }} }}",
    "%r = affine.if affine_set<() : (0 == 0)>() -> i32 { affine.yield %n : i32 }",
    "affine.parallel (%j, %k) = (0) to (4) { }",
    "%r = affine.parallel (%j) = (0) to (4) -> f32 { affine.yield %x : f32 }",
    '%r = affine.parallel (%j) = (0) to (4) reduce ("addi") -> f32 { affine.yield %x : f32 }',
    '%r = affine.parallel (%j) = (0) to (4) reduce ("maxs") -> i32 { affine.yield %n : i32 }',
    "%r = affine.delinearize_index %i into (2, 2) : index",
    "%r:2 = affine.delinearize_index %i into (2, 0) : index, index",
    "%r = affine.linearize_index [%i] by (2, 2) : index",
]


def test_text_is_mlirs(prints_as_mlir):
    prints_as_mlir(Path(__file__).with_name("scalar_valid.mlir"))


def test_faults_get_mlirs_message(refuses_as_mlir):
    refuses_as_mlir([f"func.func @f({ARGUMENTS}) {{\n{f}\nreturn\n}}" for f in FAULTS])


def test_canonical_forms_are_mlirs(rewrites_as_mlir):
    rewrites_as_mlir(Path(__file__).with_name("scalar_rewrites.mlir"))


def test_known_affine_conditions_choose_a_branch(ours):
    [outcome] = ours(
        """func.func @f() {
          %low = arith.constant -1 : index
          affine.if affine_set<()[s0] : (s0 >= 0)>()[%low] {
            "x.never"() : () -> ()
          } else {
            affine.parallel (%i) = (%low) to (4) { "x.runs"(%i) : (index) -> () }
          }
          return
        }""",
        "canonicalize",
    )
    assert outcome.text.splitlines()[2:5] == [
        "    affine.parallel (%arg0) = (-1) to (4) {",
        '      "x.runs"(%arg0) : (index) -> ()',
        "    }",
    ]


@pytest.mark.parametrize(
    ("body", "left"),
    [
        ("%r = complex.sub %z, %zero", []),
        ("%r = complex.add %z, %zero", ["constant", "add"]),
        ("%r = complex.mul %z, %one", ["constant", "mul"]),
        ("%r = complex.div %z, %one fastmath<fast>", []),
        ("%r = complex.log %one", ["constant"]),
        ("%l = complex.log %z : !c  %r = complex.exp %l fastmath<fast>", []),
        (
            "%e = complex.exp %z : !c  %r = complex.log %e fastmath<fast>",
            ["exp", "log"],
        ),
    ],
)
def test_complex_identities_apply_only_where_they_hold(body, left, ours):
    [outcome] = ours(
        f"""!c = complex<f32>
        func.func @f(%z: !c) -> !c {{
          %zero = complex.constant [0.0 : f32, 0.0 : f32] : !c
          %one = complex.constant [1.0 : f32, 0.0 : f32] : !c
          {body} : !c
          return %r : !c
        }}""",
        "canonicalize",
    )
    assert (outcome.error, re.findall(r"complex\.(\w+)", outcome.text)) == ("", left)


def test_a_complex_number_reads_back_or_is_refused(ours):
    number = "#complex.number<:f32 0x7F800000, 0x7FC00001>"
    [outcome] = ours(f"module attributes {{t.z = {number}}} {{}}")
    assert number in outcome.text
    third = "#complex.number<:f128 0.0, 0x3FFD5555555555555555555555555555>"
    [outcome] = ours(f"module attributes {{t.z = {third}}} {{}}")
    assert "a Python float cannot hold this f128" in outcome.error
