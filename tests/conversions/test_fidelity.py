"""Lowering keeps what a program means, or refuses the op at which it cannot."""

import subprocess

import numpy as np
import pytest

from tdgen import opt
from tdgen.diagnostics import TdgenError
from tdgen.opt.isa import compile_module
from tdgen.opt.llvm_ir import translate


@pytest.fixture
def ir(rewritten, context):
    return lambda text: translate(rewritten(text, "lower-to-llvm"), context)


def function(parameters, body):
    return f"func.func @f({parameters}) {{\n{body}\nreturn\n}}"


# ---- Masks


@pytest.mark.parametrize(
    "kind, flags, lanes, wanted",
    [
        ("maxnumf", "fastmath<nnan>", [1, 2, 3, 4], 2),
        ("minnumf", "fastmath<fast>", [3, 2, 1, 0], 2),
        ("maximumf", "fastmath<ninf>", [-3, -2, 1, 0], -2),
        ("add", "", [-0.0] * 4, -0.0),
    ],
)
def test_lanes_that_are_masked_off_play_no_part(
    kind, flags, lanes, wanted, compiled, ir
):
    text = function(
        "%m: memref<4xf32>",
        f"""%c0 = arith.constant 0 : index
        %v = vector.load %m[%c0] : memref<4xf32>, vector<4xf32>
        %k = vector.constant_mask [2] : vector<4xi1>
        %r = vector.mask %k {{
          vector.reduction <{kind}>, %v {flags} : vector<4xf32> into f32
        }} : vector<4xi1> -> f32
        memref.store %r, %m[%c0] : memref<4xf32>""",
    )
    memory = np.float32(lanes)
    compiled(text)("f", memory)
    assert memory[0].tobytes() == np.float32(wanted).tobytes()
    assert not {"nnan", "ninf", "fast"} & {*ir(text).split()}


def test_a_masked_gather_heeds_both_masks(compiled):
    text = function(
        "%m: memref<4xi32>",
        """%c0 = arith.constant 0 : index
        %at = arith.constant dense<[3, 2, 1, 0]> : vector<4xi32>
        %own = arith.constant dense<[true, false, true, true]> : vector<4xi1>
        %k = vector.constant_mask [3] : vector<4xi1>
        %rest = arith.constant dense<-1> : vector<4xi32>
        %r = vector.mask %k {
          vector.gather %m[%c0][%at], %own, %rest
            : memref<4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
        } : vector<4xi1> -> vector<4xi32>
        vector.store %r, %m[%c0] : memref<4xi32>, vector<4xi32>""",
    )
    memory = np.int32([10, 11, 12, 13])
    compiled(text)("f", memory)
    assert memory.tolist() == [13, -1, 11, -1]


# ---- Elements that do not fill their bytes

ACCESSES = {
    "plain": (
        "vector.load %a[%c0] : M, V",
        "vector.store %v, %b[%c0] : M, V",
    ),
    "masked": (
        "vector.maskedload %a[%c0], %all, %none : M, vector<4xi1>, V into V",
        "vector.maskedstore %b[%c0], %all, %v : M, vector<4xi1>, V",
    ),
    "transfer": (
        "vector.transfer_read %a[%c0], %zero : M, V",
        "vector.transfer_write %v, %b[%c0] : V, M",
    ),
}


@pytest.mark.parametrize("access", ACCESSES)
@pytest.mark.parametrize(
    "width, dtype", [(1, np.uint8), (4, np.uint8), (24, np.uint32)]
)
def test_vectors_see_the_elements_that_scalars_see(access, width, dtype, compiled):
    read, write = ACCESSES[access]
    text = function(
        "%a: M, %b: M, %out: memref<4xi32>",
        f"""%c0 = arith.constant 0 : index
        %all = vector.constant_mask [4] : vector<4xi1>
        %zero = arith.constant 0 : i{width}
        %none = vector.broadcast %zero : i{width} to V
        %v = {read}
        {write}
        %wide = arith.extui %v : V to vector<4xi32>
        vector.store %wide, %out[%c0] : memref<4xi32>, vector<4xi32>""",
    )
    text = text.replace("M", f"memref<?xi{width}>").replace("V", f"vector<4xi{width}>")
    given = np.array([5, 2, 7, 0xFFFFFF]) % (1 << width)
    copy, seen = np.zeros(4, dtype), np.zeros(4, np.int32)
    compiled(text)("f", given.astype(dtype), copy, seen)
    assert seen.tolist() == copy.tolist() == given.tolist()


def test_bits_cannot_be_cast_to_a_vector_of_them(refusal):
    body = "%v = vector.type_cast %m : memref<8xi1> to memref<vector<8xi1>>"
    assert refusal(function("%m: memref<8xi1>", body)).endswith(
        "cannot be lowered, as a vector packs 'i1' and a memref does not"
    )


# ---- Workgroup buffers

LDS = "memref<i32, 3>"
ALLOC = f"%m = memref.alloc() : {LDS}"
MAKER = f"func.func @make() -> {LDS} {{\n{ALLOC}\nreturn %m : {LDS}\n}}\n"
CALL = f"func.call @make() : () -> {LDS}"
LOOP = f"%r = scf.for %i = %n to %n step %n iter_args(%p = %q) -> {LDS} {{"
LOOP_PARAMETERS = f"%n: index, %q: {LDS}, %c: i1, %box: memref<{LDS}>"


def looping(body):
    return function(LOOP_PARAMETERS, body)


@pytest.mark.parametrize(
    "text, reason",
    [
        (MAKER, "its function returns it"),
        (MAKER + function("", f"{CALL}\n{CALL}"), "its function returns it"),
        (
            looping(f"""{LOOP} {ALLOC}
            %s = arith.select %c, %m, %p : {LDS}
            scf.yield %s : {LDS} }}"""),
            "a loop carries it into the next round",
        ),
        (
            looping(f"""cf.br ^a(%q : {LDS})
            ^a(%p: {LDS}): {ALLOC}
            cf.cond_br %c, ^a(%m : {LDS}), ^b
            ^b:"""),
            "a loop carries it into the next round",
        ),
        (
            looping(f"""{LOOP} {ALLOC}
            memref.store %m, %box[] : memref<{LDS}>
            scf.yield %p : {LDS} }}"""),
            "its address is kept where it cannot be followed",
        ),
        (function("", f"{ALLOC}\ncall @f() : () -> ()"), "its function is recursive"),
    ],
)
def test_workgroup_buffers_that_would_alias_are_refused(text, reason, refusal):
    assert f"op cannot be lowered in workgroup memory, as {reason}:" in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        MAKER + function("", CALL),
        looping(f"{ALLOC}\n{LOOP} scf.yield %m : {LDS} }}"),
        looping(f"{LOOP} {ALLOC}\nmemref.load %m[] : {LDS}\nscf.yield %p : {LDS} }}"),
        looping(f"""{ALLOC}
        cf.br ^a(%q : {LDS})
        ^a(%p: {LDS}): cf.cond_br %c, ^a(%m : {LDS}), ^b
        ^b:"""),
    ],
)
def test_a_workgroup_buffer_that_lives_alone_is_a_global(text, ir):
    assert ir(text).count("addrspace(3) global") == 1


# ---- Calls


def test_calls_keep_their_attributes_and_convention(ir):
    text = ir("""
    func.func private @g(memref<f32>, i8) -> i8 attributes {llvm.CConv = #llvm.cconv<fastcc>}
    func.func @f(%m: memref<f32>, %x: i8) -> i8 {
      %r = call @g(%m, %x) {arg_attrs = [{llvm.noalias}, {llvm.signext}],
                            res_attrs = [{llvm.zeroext}]} : (memref<f32>, i8) -> i8
      return %r : i8
    }""")
    call = "call fastcc zeroext i8 @g(ptr %v0, ptr noalias %v1, i64 0, i8 signext %v3)"
    assert call in text


def test_a_variadic_function_is_called_as_one(ir):
    declared = "func.func private @g(i32) attributes {func.varargs = true}\n"
    text = ir(declared + function("%x: i32", "call @g(%x) : (i32) -> ()"))
    assert "call void (i32, ...) @g(i32 %v0)" in text


@pytest.mark.parametrize(
    "declared, op, message",
    [
        (
            "() attributes {gpu.kernel}",
            "call @malloc() : () -> ()",
            "cannot be lowered, as @malloc is a kernel: only a launch can call it",
        ),
        (
            "() attributes {llvm.CConv = #llvm.cconv<fastcc>}",
            "%p = func.constant @malloc : () -> ()",
            "its type would lose the function's calling convention",
        ),
        (
            "(i32) -> i32",
            "%m = memref.alloc() : memref<4xf32>",
            "but the module defines it otherwise",
        ),
    ],
)
def test_a_call_must_fit_its_callee(declared, op, message, refusal):
    found = refusal(f"func.func private @malloc{declared}\n" + function("", op))
    assert found.startswith("in.mlir:3:") and found.endswith(message)


# ---- Attributes

UNROLL = "#llvm.loop_annotation<unroll = <count = 4 : i32>>"
PARAMETERS = "%m: memref<8xf32>, %i: index, %x: f32, %n: memref<?x?xf32>"
MAPPED = "{mapping = [#gpu.loop_dim_map<processor = %s, map = (d0) -> (d0), bound = (d0) -> (d0)>]}"
PARALLEL = "scf.parallel (%j, %k) = (%i, %i) to (%i, %i) step (%i, %i) {} "


@pytest.mark.parametrize(
    "op, wanted",
    [
        ("affine.load %m[3] {nontemporal = true} : memref<8xf32>", "!nontemporal"),
        ("affine.store %x, %m[0] {alignment = 32} : memref<8xf32>", "align 32"),
        ("memref.load %m[%i] {llvm.volatile} : memref<8xf32>", "load volatile"),
        (
            "vector.transfer_read %m[%i], %x {nontemporal} : memref<8xf32>, vector<4xf32>",
            "!nontemporal",
        ),
        (
            "vector.transfer_read %n[%i, %i], %x {alignment = 64} "
            ": memref<?x?xf32>, vector<2x4xf32>",
            "align 64",
        ),
        (
            'memref.atomic_rmw mulf %x, %m[%i] {syncscope = "agent"} '
            ": (f32, memref<8xf32>) -> f32",
            'syncscope("agent")',
        ),
        (PARALLEL + f"{{loop_annotation = {UNROLL}}}", "!llvm.loop "),
        (
            "%c = arith.cmpf oeq, %x, %x : f32\n"
            "scf.if %c {} {branch_weights = array<i32: 1, 9>}",
            '!"branch_weights", i32 1, i32 9',
        ),
        ('memref.alloc() {llvm.section = "hot"} : memref<f32, 3>', 'section "hot"'),
        (PARALLEL + MAPPED % "sequential", "ret void"),
        (
            "memref.distinct_objects %m, %n : memref<8xf32>, memref<?x?xf32>",
            "separate_storage",
        ),
    ],
)
def test_what_has_a_meaning_reaches_the_ir(op, wanted, ir, capsys):
    assert ir(function(PARAMETERS, op)).count(wanted) == 1
    assert not capsys.readouterr().err


def test_a_global_and_a_kernel_keep_their_attributes(ir):
    text = ir("""memref.global @t : memref<2xi32> = dense<1> {llvm.section = "fast"}
    func.func @k() attributes {gpu.kernel, gpu.known_block_size = array<i32: 512, 2, 1>} {
      return
    }""")
    assert 'section "fast"' in text and '"1024,1024"' in text


@pytest.mark.parametrize("pipeline", ["lower-to-llvm", "convert-scf-to-cf"])
@pytest.mark.parametrize(
    "op, name",
    [
        (PARALLEL + MAPPED % "thread_x", "mapping"),
        ("scf.execute_region { scf.yield } {rocdl.hot}", "rocdl.hot"),
        ("scf.for %j = %i to %i step %i { scf.yield {gpu.hot} }", "gpu.hot"),
    ],
)
def test_what_has_a_meaning_and_no_heir_is_refused(op, name, pipeline, refusal):
    assert refusal(function(PARAMETERS, op), pipeline).endswith(
        f"cannot be lowered without losing the attribute '{name}'"
    )


def test_a_failed_assertion_prints_its_message(ir, llvm_root):
    text = ir("""func.func @main() {
      %no = arith.constant false
      cf.assert %no, "too h\\C3\\B6t"
      return
    }""")
    done = subprocess.run(
        llvm_root / "bin/lli", input=text.encode(), capture_output=True
    )
    assert done.returncode and done.stdout.decode() == "too höt\n"


def test_a_parameter_attribute_that_llvm_lacks_is_kept_or_refused(ir, capsys):
    text = ir(function('%a: i32 {llvm.mlir.x, llvm.mlir.y = "z"}', ""))
    assert '(i32 "llvm.mlir.x" "llvm.mlir.y"="z" %' in text
    assert not capsys.readouterr().err
    with pytest.raises(TdgenError, match="lose the parameter attribute 'llvm.mlir.x'"):
        ir(function("%a: i32 {llvm.mlir.x = 1}", ""))


def test_a_gpu_keeps_the_message_in_its_code(context):
    text = 'func.func @k(%c: i1) attributes {gpu.kernel} { cf.assert %c, "hot" return }'
    code = compile_module(opt.parse(text, context), "gfx942").decode()
    assert '"hot"' in code and "__assert_message@rel32" in code and "s_trap" in code


# ---- Constants

RESOURCE = '{-# dialect_resources: {builtin: {w: "0x040000000100000002000000"}} #-}'
THIRD = "0x3FFD5555555555555555555555555555"


@pytest.mark.parametrize(
    "text, wanted",
    [
        (f"memref<2xi32> = dense_resource<w> {RESOURCE}", "[i32 1, i32 2]"),
        ("memref<1xcomplex<i8>> = dense<(1, -2)>", "[{ i8, i8 } { i8 1, i8 -2 }]"),
        ("memref<complex<i8>> = dense<(1, 2)>", "global { i8, i8 } { i8 1, i8 2 }"),
        ("memref<3xi8> = sparse<[[2], [0]], [7, 5]>", "[i8 5, i8 0, i8 7]"),
        (f"memref<2xi128> = dense<[-1, {1 << 70}]>", f"[i128 -1, i128 {1 << 70}]"),
        (f"memref<1xf128> = dense<{THIRD}>", "0xL55555555555555553FFD555555555555"),
    ],
)
def test_any_constant_fills_a_global(text, wanted, ir):
    assert wanted in ir(f"memref.global @g : {text}")


def test_a_switch_keeps_a_case_of_more_than_64_bits(ir, lowered_text):
    body = f"cf.switch %k : i128, [default: ^a, 3: ^a, {1 << 65}: ^b]\n^a: return\n^b:"
    again = lowered_text(lowered_text(function("%k: i128", body), "cse"))
    assert f"i128 {1 << 65}, label %bb2" in ir(again)


def test_empty_braces_declare_an_llvm_function(ir):
    assert "declare void @f()" in ir("llvm.func @f() {}")


# ---- Limits


def test_rounding_to_an_unsigned_float_is_refused(refusal):
    found = refusal(function("%x: f32", "arith.truncf %x : f32 to f8E5M3FNU"))
    assert found.endswith("as it rounds to the unsigned 'f8E5M3FNU'")


@pytest.mark.parametrize(
    "type_, op",
    [
        ("vector<100000x100000xf32>", "arith.addf %v, %v : T"),
        ("vector<1000000000xf32>", "vector.reduction <add>, %v : T into f32"),
    ],
)
def test_a_huge_vector_is_refused(type_, op, refusal):
    found = refusal(function(f"%v: {type_}", op.replace("T", type_)))
    assert found.endswith("a vector is unrolled only up to 65,536 elements")
