"""Against mlir-opt where MLIR 22 has the op; else by running it, or through llc."""

import random
import re
from itertools import product

import pytest

from tdgen import opt
from tdgen.diagnostics import TdgenError

STATE = "!amdgpu.ds_barrier_state"
BARRIERS = f"memref<4x{STATE}, 3>"


def returning(name, parameters, op, type_):
    return f"""func.func @{name}({parameters}) -> {type_} {{
      %r = amdgpu.{op}
      return %r : {type_}
    }}"""


def swap(type_, op="permlane_swap %x 16", name="f"):
    return returning(name, f"%x: {type_}", f"{op} : {type_}", type_)


def scaled_wmma(rows, a, b, scale_a, scale_b, lanes=(0, 0), name="f"):
    a, b = f"vector<{rows * 4}x{a}>", f"vector<64x{b}>"
    x, y, c = f"vector<{scale_a}>", f"vector<{scale_b}>", f"vector<{rows // 2}xf32>"
    first = "a_first_scale_lane = {} : i32, b_first_scale_lane = {} : i32".format(
        *lanes
    )
    op = f"scaled_wmma {rows}x16x128 (%x * %a) * (%y * %b) + %c {{{first}}}"
    parameters = f"%x: {x}, %a: {a}, %y: {y}, %b: {b}, %c: {c}"
    return returning(name, parameters, f"{op} : {x}, {a}, {y}, {b}, {c}", c)


def async_load(transfer, mask=""):
    source, target = (
        "memref<8x?xi32, strided<[?, 1], offset: 5>, 1>",
        "memref<64xi32, 3>",
    )
    return f"""%s: {source}, %d: {target}, %i: index, %j: index, %mask: i1 |
      amdgpu.global_load_async_to_lds %s[%i, %j], %d[%j] {mask}
          : {transfer}, {source}, {target}"""


def barrier(op, rest=""):
    return (
        f"%m: {BARRIERS}, %i: index, %n: i32, %k: i64 | %three = arith.constant 3 : i32 "
        f"amdgpu.{op} : {BARRIERS}{rest}"
    )


def pointer(space, address):
    type_ = f"ptr addrspace({space})"
    return f"{type_} inttoptr (i{32 if space == 3 else 64} {address} to {type_})"


def run(llvm, lowered, arguments, result="void", extra=""):
    """What is left of a call on constants."""
    call = f"call {result} @f({arguments})"
    body = f"{call}\nret void" if result == "void" else f"%r = {call}\nret {result} %r"
    ir = llvm.finish(lowered) + f"define {result} @probe() {{\n{body}\n}}\n"
    if extra:
        ir = re.sub(r"^declare .*permlane.*", extra, ir, flags=re.M)
        ir = re.sub(r"@llvm\.amdgcn\.permlane\d+\.swap", "@swap", ir)
    return llvm.simplify(ir).partition("@probe")[2].partition("\n}")[0].splitlines()[1:]


# ---- Ops that MLIR 22 has


@pytest.mark.parametrize("chip", ["gfx908", "gfx90a", "gfx1100", "gfx1200", "gfx1250"])
def test_lds_barrier(ours, llvm, chip):
    source = "| amdgpu.lds_barrier"
    assert llvm.finish(ours.lower(source, chip)) == llvm.finish(
        llvm.lower(source, chip)
    )


def test_permlane_swap(either, llvm):
    types = ["i1", "i24", "f8E4M3FN", "bf16", "f32", "f64", "i128", "vector<1xi32>"]
    types += ["vector<3xi8>", "vector<4xf16>", "vector<3xf32>", "vector<16xf4E2M1FN>"]
    forms = ["16", "32 {fetch_inactive = true}", "16 {bound_ctrl = true}"]
    module = "\n".join(
        swap(type_, f"permlane_swap %x {form}", f"f{i}")
        for i, (type_, form) in enumerate(product(types, forms))
    )
    lowered = (tool.lower(module, "gfx950") for tool in (either, llvm))
    actual, expected = (llvm.instructions(text, "gfx950") for text in lowered)
    assert actual == expected
    assert sum("v_permlane" in line for line in actual) == 20 * len(forms)


def test_scaled_wmma(either, llvm):
    f4, exponent, e4m3 = "f4E2M1FN", "f8E8M0FNU", "f8E4M3FN"
    formats = ["f8E4M3FN", "f8E5M2", "f6E2M3FN", "f6E3M2FN", f4]
    kinds = [(16, a, b, exponent, exponent) for a, b in product(formats, repeat=2)]
    kinds += [(16, f4, "f8E5M2", e4m3, exponent), (16, "f6E2M3FN", f4, exponent, e4m3)]
    kinds += [(32, f4, f4, scale, scale) for scale in (exponent, e4m3)]
    rng, functions = random.Random(7), []
    for i, ((rows, a, b, x, y), n) in enumerate(product(kinds, (4, 8))):
        lanes = rng.choice([0, 16 * (rows == 16)]), rng.choice([0, 16])
        functions.append(
            scaled_wmma(rows, a, b, f"{n}x{x}", f"{n}x{y}", lanes, f"f{i}")
        )
    module = "\n".join(functions)
    assert llvm.finish(either.lower(module)) == llvm.finish(llvm.lower(module))


# ---- Ops and widths that it lacks


@pytest.mark.parametrize("rows", [16, 32])
def test_permlane_is_permlane_swap(ours, rows):
    options = "{fetch_inactive = true}"
    forms = (f"permlane %x swap_{rows} {options}", f"permlane_swap %x {rows} {options}")
    by_kind, by_length = (ours.lower(swap("f64", form), "gfx950") for form in forms)
    assert by_kind == by_length
    assert by_kind.count(f"rocdl.permlane{rows}.swap") == 2


# Stands for the instruction. The neighbour holds the lane's word plus one.
SWAP = """define {{ i32, i32 }} @swap(i32 %old, i32 %own, i1 %fetch, i1 %bound) {{
  %other = add i32 %own, 1
  %half = insertvalue {{ i32, i32 }} poison, i32 %own, {}
  %pair = insertvalue {{ i32, i32 }} %half, i32 %other, {}
  ret {{ i32, i32 }} %pair
}}"""


@pytest.mark.parametrize(
    "type_, llvm_type, given, expected",
    [
        ("i33", "i33", 5, 5 + 1 - 2**32),
        ("i72", "i72", 7 << 64 | 9, 8 << 64 | 1 << 32 | 10),
        (
            "vector<3xi16>",
            "<3 x i16>",
            "<i16 1, i16 3, i16 5>",
            "<i16 2, i16 3, i16 6>",
        ),
    ],
)
@pytest.mark.parametrize("halves", [(0, 1), (1, 0)])
def test_any_width_takes_the_neighbours_words(
    ours, llvm, type_, llvm_type, given, expected, halves
):
    lowered, stand_in = ours.lower(swap(type_)), SWAP.format(*halves)
    left = run(llvm, lowered, f"{llvm_type} {given}", llvm_type, stand_in)
    assert left == [f"  ret {llvm_type} {expected}"]


@pytest.mark.parametrize(
    "type_, words", [("vector<5xf16>", 3), ("vector<7xf6E2M3FN>", 2)]
)
def test_odd_widths_compile(ours, llvm, type_, words):
    instructions = llvm.instructions(ours.lower(swap(type_)))
    assert sum("v_permlane16_swap" in line for line in instructions) == words


@pytest.mark.parametrize(
    "transfer, bits", [("f8E5M2", 8), ("f32", 32), ("vector<4xf16>", 64), ("i128", 128)]
)
def test_async_load_compiles_without_a_branch(ours, llvm, transfer, bits):
    instructions = llvm.instructions(ours.lower(async_load(transfer, ", %mask")))
    mnemonics = [line.split()[0] for line in instructions]
    assert mnemonics.count(f"global_load_async_to_lds_b{bits}") == 1
    assert not any("branch" in mnemonic for mnemonic in mnemonics)


@pytest.mark.parametrize(
    "mask, enabled, target", [("", 0, 268), (", %mask", 1, 268), (", %mask", 0, -1)]
)
def test_async_load_addresses(ours, llvm, mask, enabled, target):
    source = (
        f"ptr addrspace(1) null, {pointer(1, 4096)}, i64 5, i64 8, i64 9, i64 10, i64 1"
    )
    lds = f"ptr addrspace(3) null, {pointer(3, 256)}, i64 0, i64 64, i64 1"
    arguments = f"{source}, {lds}, i64 2, i64 3, i1 {enabled}"
    call, _ = run(llvm, ours.lower(async_load("i32", mask)), arguments)
    addresses = f"{pointer(1, 4096 + 4 * (5 + 2 * 10 + 3))}, {pointer(3, target)}"
    assert call.replace(" nonnull", "").endswith(f".b32({addresses}, i32 0, i32 0)")


SECOND_BARRIER = f"ptr addrspace(3) null, {pointer(3, 64)}, i64 0, i64 4, i64 1, i64 1"
AT = pointer(3, 72)
SCOPE = 'syncscope("workgroup")'


@pytest.mark.parametrize(
    "op, rest, count, expected, instruction",
    [
        ("ds_barrier_init %m[%i], %n", ", i32", 5, f"store atomic i64 {4 << 32 | 4}, {AT} {SCOPE} release, align 8", "ds_store_b64"),
        ("ds_barrier_init %m[%i], %n", ", i32", 0, f"store atomic i64 {0x1FFFFFFF_1FFFFFFF}, {AT} {SCOPE} release, align 8", "ds_store_b64"),
        ("ds_barrier_init %m[%i], %three", ", i32", 0, f"store atomic i64 {2 << 32 | 2}, {AT} {SCOPE} release, align 8", "ds_store_b64"),
        ("ds_barrier_poll_state %m[%i]", f" -> {STATE}", 0, f"load atomic i64, {AT} {SCOPE} acquire, align 8", "ds_load_b64"),
        ("ds_async_barrier_arrive %m[%i]", "", 0, f"@llvm.amdgcn.ds.atomic.async.barrier.arrive.b64({AT})", "ds_atomic_async_barrier_arrive_b64"),
        ("ds_barrier_arrive %m[%i], %k", f", i64 -> {STATE}", 0, f"@llvm.amdgcn.ds.atomic.barrier.arrive.rtn.b64({AT}, i64 6)", "ds_atomic_barrier_arrive_rtn_b64"),
    ],
)  # fmt: skip
def test_barriers_in_lds(ours, llvm, op, rest, count, expected, instruction):
    lowered = ours.lower(barrier(op, rest))
    access, _ = run(llvm, lowered, f"{SECOND_BARRIER}, i32 {count}, i64 6")
    assert access.replace(" nonnull", "").endswith(expected)
    assert any(line.startswith(instruction) for line in llvm.instructions(lowered))


@pytest.mark.parametrize(
    "name, type_, phase, expected",
    [
        ("pending_count", "i32", 7, 0x1000_0003),
        ("phase", "i32", 5, 5),
        ("init_count", "i32", 7, 0x4000_0009),
        ("phase_parity", "i1", 5, "true"),
        ("phase_parity", "i1", 6, "false"),
    ],
)
def test_the_fields_of_a_state_on_any_chip(ours, llvm, name, type_, phase, expected):
    op = f"ds_barrier_state_{name} %s : {STATE} -> {type_}"
    lowered = ours.lower(returning("f", f"%s: {STATE}", op, type_), "gfx900")
    state = 0x4000_0009 << 32 | phase << 29 | 0x1000_0003
    assert run(llvm, lowered, f"i64 {state}", type_) == [f"  ret {type_} {expected}"]


def test_states_in_globals_loops_and_plain_loads(ours, llvm):
    source = f"""
    "memref.global"() <{{sym_name = "all", sym_visibility = "private",
        type = {BARRIERS}, initial_value}}> : () -> ()
    func.func @f(%i: index, %n: index) -> i32 {{
      %m = memref.get_global @all : {BARRIERS}
      %first = memref.load %m[%i] : {BARRIERS}
      %last = scf.for %j = %i to %n step %i iter_args(%s = %first) -> ({STATE}) {{
        %next = amdgpu.ds_barrier_poll_state %m[%j] : {BARRIERS} -> {STATE}
        scf.yield %next : {STATE}
      }}
      %r = amdgpu.ds_barrier_state_phase %last : {STATE} -> i32
      return %r : i32
    }}"""
    ir = llvm.finish(ours.lower(source))
    assert "addrspace(3) global [4 x i64]" in ir and "phi i64" in ir


def test_named_memory_spaces_finish_in_a_gpu_module(ours, llvm):
    source, target = "memref<8xi8, #gpu.address_space<global>>", "memref<8xi8, LDS>"
    lowered = ours.lower(f"""%s: {source}, %d: {target}, %i: index |
      amdgpu.global_load_async_to_lds %s[%i], %d[%i] : i8, {source}, {target}""")
    passes = ("--convert-gpu-to-rocdl=chipset=gfx1250", "--reconcile-unrealized-casts")
    done = llvm.run("mlir-opt", *passes, text=f"gpu.{lowered}".replace("{", "@m {", 1))
    assert "rocdl.global.load.async.to.lds.b8" in done.stdout
    assert "unrealized" not in done.stdout and "memref" not in done.stdout


# ---- Errors

F4 = "f4E2M1FN"


def base(memref="memref<8xi8>"):
    return (
        f"%g: {memref}, %l: memref<i8, 3>, %i: index | amdgpu.make_dma_base %g[%i], %l[] "
        f": {memref}, memref<i8, 3> -> !amdgpu.tdm_base<i8>"
    )


@pytest.mark.parametrize(
    "source, chip, message",
    [
        (base(), "gfx1201", "'amdgpu.make_dma_base' op is only supported on gfx1250+, not on gfx1201"),
        ("%d: !amdgpu.tdm_descriptor | amdgpu.tensor_load_to_lds %d : !amdgpu.tdm_descriptor", "gfx90a", "'amdgpu.tensor_load_to_lds' op is only supported on gfx1250+, not on gfx90a"),
        (async_load("i8"), "gfx950", "'amdgpu.global_load_async_to_lds' op is only supported on gfx1250+, not on gfx950"),
        (barrier("ds_async_barrier_arrive %m[%i]"), "gfx950", "'amdgpu.ds_async_barrier_arrive' op is only supported on gfx1250+, not on gfx950"),
        (scaled_wmma(16, F4, F4, "4xf8E4M3FN", "4xf8E4M3FN"), "gfx1200", "'amdgpu.scaled_wmma' op is only supported on gfx1250+, not on gfx1200"),
        (swap("i32"), "gfx942", "'amdgpu.permlane_swap' op is only supported on gfx950+, not on gfx942"),
        (swap("i32"), "gfx1100", "'amdgpu.permlane_swap' op with rows of 16 lanes is only supported on gfx950 and gfx1250+, not on gfx1100"),
        (swap("i32", "permlane %x swap_32"), "gfx1250", "'amdgpu.permlane' op with rows of 32 lanes is only supported on gfx950, not on gfx1250"),
        (swap("tf32"), "gfx950", "'amdgpu.permlane_swap' op cannot be lowered with the type 'tf32'"),
        (scaled_wmma(16, F4, F4, "4xf8E4M3FN", "8xf8E4M3FN"), "gfx1250", "'amdgpu.scaled_wmma' op scaleA and scaleB must have equal vector length"),
        (scaled_wmma(32, F4, "f8E5M2", "4xf8E8M0FNU", "4xf8E8M0FNU"), "gfx1250", "'amdgpu.scaled_wmma' op 32x16x128 of fp4 and bf8 into f32 has no instruction on any chip"),
        (base("memref<8xi8, affine_map<(d0) -> (0, d0)>>"), "gfx1250", "'amdgpu.make_dma_base' op cannot be lowered with the type 'memref<8xi8, affine_map<(d0) -> (0, d0)>>'"),
        ("|", "mi300", "pass 'convert-amdgpu-to-rocdl': Invalid chipset name: mi300; expected one like gfx1250"),
    ],
)  # fmt: skip
def test_errors(ours, source, chip, message):
    assert ours.error(source, f"convert-amdgpu-to-rocdl{{chipset={chip}}}") == message


def test_an_error_points_at_its_op():
    module = opt.parse(swap("i32"), name="in.mlir")
    with pytest.raises(
        TdgenError, match=r"^in\.mlir:2:12: error: 'amdgpu\.permlane_swap'"
    ):
        opt.run_passes(module, "convert-amdgpu-to-rocdl{chipset=gfx900}")
