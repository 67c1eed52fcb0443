"""`canonicalize` on the ops of the amdgpu dialect."""

import random
import re

import pytest

SCALE = "f8E8M0FNU"


def lines(text, dialect="amdgpu"):
    return re.findall(rf"\b{dialect}\.\w+(?:$| .*)", text, re.M)


def blanked(text):
    return [re.sub(r"%[\w-]+", "%", line) for line in lines(text)]


def load(memref, index, result="f32", options=""):
    return f"""func.func @f(%m: memref<{memref}>) -> {result} {{
      %i = arith.constant {index} : i32
      %r = amdgpu.raw_buffer_load {options} %m[%i] : memref<{memref}>, i32 -> {result}
      return %r : {result}
    }}"""


def random_access(rng):
    shape = [rng.choice([2, 3, 5, 5, "?"]) for _ in range(rng.randint(1, 2))]
    memref = f"memref<{'x'.join(map(str, shape))}xi32>"
    values = [rng.choice([0, 1, 2, 4, 5, 9, -1]) for _ in range(3)]
    constants = "\n".join(
        f"%c{i} = arith.constant {n} : i32" for i, n in enumerate(values)
    )
    indices = ", ".join(rng.choice([f"%c{i}"] * 9 + ["%x"]) for i in range(len(shape)))
    place = f"%m[{indices}] {rng.choice(['', 'sgprOffset %c2', '', 'sgprOffset %x'])}"
    options = rng.choice(["", "", "{indexOffset = 2 : i32}", "{boundsCheck = false}"])
    name = rng.choice(["store", "atomic_smax", "atomic_umin", "atomic_cmpswap"])
    data = "%x, %x" if name == "atomic_cmpswap" else "%x"
    return (
        f"%m: {memref}, %x: i32 | {constants}\namdgpu.raw_buffer_{name} {options} "
        f"{data} -> {place} : i32 -> {memref}{', i32' * len(shape)}"
    )


def random_waits(rng):
    def statement():
        counters = rng.sample(
            ["load", "store", "ds", "exp", "tensor"], rng.randrange(4)
        )
        limits = " ".join(f"{name}({rng.randrange(4)})" for name in counters)
        return rng.choice(
            [f"amdgpu.memory_counter_wait {limits}", "amdgpu.lds_barrier"]
        )

    return "| " + "\n".join(statement() for _ in range(6))


def random_casts(rng):
    types = ["8xf32", "?xf32", "8xf32, strided<[1], offset: ?>", "?xf32, strided<[?]>"]
    before, after = (f"memref<{t}>" for t in rng.sample(types, 2))
    before = rng.choice([before, before, before, "memref<*xf32>"])
    return f"""%s: {before}, %d: memref<8xf32, 3>, %i: index |
      %c = memref.cast %s : {before} to {after}
      amdgpu.gather_to_lds %c[%i], %d[%i] : f32, {after}, memref<8xf32, 3>"""


def random_descriptor(rng):
    a, b, c, d, e = (
        rng.choice(["%n", "%zero", "%less", "%more", "3"]) for _ in range(5)
    )
    return f"""%b: !amdgpu.tdm_base<i8>, %n: index, %p: i32 |
      %zero = arith.constant 0 : index
      %less = arith.constant -2 : index
      %more = arith.constant 7 : index
      %d = amdgpu.make_dma_descriptor %b globalSize [{a}, {b}] globalStride [{c}, 1]
          sharedSize [{d}, {e}] padShared(%p every %p)
          : !amdgpu.tdm_base<i8> -> !amdgpu.tdm_descriptor
      amdgpu.tensor_load_to_lds %d : !amdgpu.tdm_descriptor"""


def scaled_product(shape, position, slot=0):
    """Both scales are the element of a vector at `position`."""
    source = f"vector<{'x'.join(map(str, shape))}x{SCALE}>"
    four, factor, total = f"vector<4x{SCALE}>", "vector<32xf4E2M1FN>", "vector<4xf32>"
    return f"""func.func @f(%v: {source}, %p: {four}, %a: {factor}, %c: {total}) -> {total} {{
      %x = vector.extract %v{list(position)} : {SCALE} from {source}
      %s = vector.insert %x, %p[{slot}] : {SCALE} into {four}
      %r = amdgpu.scaled_mfma 16x16x128 (%s[0] * %a) * (%s[0] * %a) + %c
          : {four}, {factor}, {four}, {factor}, {total}
      return %r : {total}
    }}"""


def random_scales(rng):
    shape = [rng.randint(1, 5) for _ in range(rng.randint(1, 3))]
    return scaled_product(shape, [rng.randrange(size) for size in shape])


@pytest.mark.parametrize(
    "make",
    [random_access, random_waits, random_casts, random_descriptor, random_scales],
)
def test_random_ops_fold_as_in_mlir_opt(either, llvm, make):
    rng = random.Random(2)
    sources = [make(rng) for _ in range(40)]
    folded = [either(source, "canonicalize") for source in sources]
    expected = llvm.each(sources, "--canonicalize")
    for source, (reread, error), (wanted, _) in zip(
        sources, llvm.each(folded), expected, strict=True
    ):
        assert error is None and blanked(reread) == blanked(wanted), source
    before = [blanked(either(source)) for source in sources]
    assert before != list(map(blanked, folded))


@pytest.mark.parametrize(
    "memref, index, folds",
    [
        ("8xf32", 7, False),
        ("8xf32", 8, True),
        ("0xf32", 0, True),
        ("8xf32, strided<[4]>", 7, False),
        ("8xf32, strided<[4]>", 8, True),
        ("8xf32, strided<[1], offset: 6>", 7, False),
        ("8xf32, strided<[1], offset: 6>", 8, True),
        ("8xf32, strided<[1], offset: 6>", -1, False),
        ("8xf32, affine_map<(d0) -> (d0 * 2 + 1)>", 7, False),
        ("8xf32, affine_map<(d0) -> (d0 * 2 + 1)>", 8, True),
        ("8xf32, affine_map<(d0) -> (d0 mod 4)>", 99, False),
        ("8xf32, strided<[?]>", 100, False),
        ("8xf32, strided<[1], offset: ?>", 100, False),
    ],
)
def test_a_load_folds_only_past_the_real_extent(ours, memref, index, folds):
    assert bool(lines(ours(load(memref, index), "canonicalize"))) != folds


@pytest.mark.parametrize(
    "element, result, zero",
    [
        ("f16", "f16", "0.000000e+00 : f16"),
        ("i8", "vector<4xi8>", "dense<0> : vector<4xi8>"),
        ("bf16", "vector<2xbf16>", "dense<0.000000e+00> : vector<2xbf16>"),
        ("f8E5M2", "vector<4xf8E5M2>", "dense<0.000000e+00> : vector<4xf8E5M2>"),
        ("index", "index", "0 : index"),
        (SCALE, SCALE, "4 : i32"),
        ("complex<f32>", "complex<f32>", "4 : i32"),
    ],
)
def test_a_load_out_of_bounds_is_zero_if_its_type_has_one(ours, element, result, zero):
    folded = ours(load(f"4x{element}", 4, result), "canonicalize")
    assert lines(folded, "arith") == [f"arith.constant {zero}"]


@pytest.mark.parametrize(
    "mask, left",
    [("%yes", ["%[%], %[%]"]), ("%no", []), ("%unknown", ["%[%], %[%], %"])],
)
def test_a_constant_mask(ours, mask, left):
    types = "i8, memref<8xi8, 1>, memref<8xi8, 3>"
    source = f"""%s: memref<8xi8, 1>, %d: memref<8xi8, 3>, %i: index, %unknown: i1 |
      %yes = arith.constant true
      %no = arith.constant false
      amdgpu.global_load_async_to_lds %s[%i], %d[%i], {mask} : {types}"""
    expected = [f"amdgpu.global_load_async_to_lds {text} : {types}" for text in left]
    assert blanked(ours(source, "canonicalize")) == expected


@pytest.mark.parametrize("shape", [(7,), (3, 2), (5, 1), (2, 2, 3)])
def test_packed_scales_keep_the_selected_one(ours, shape):
    """Follow the elements' positions through the extracts and shuffles."""
    position = tuple(size - 1 - (size > 2) for size in shape)
    folded = ours(scaled_product(shape, position), "canonicalize")
    held = {"%arg0": [(i,) for i in range(shape[-1])]}
    for name, op, rest in re.findall(r"(%\w+) = vector\.(\w+) (.*?) :", folded):
        operands, _, listed = rest.partition("[")
        numbers = [int(n) for n in re.findall(r"\d+", listed)]
        if op == "extract":
            held[name] = [(*numbers, i) for i in range(shape[-1])]
        else:
            both = [
                item for value in re.findall(r"%\w+", operands) for item in held[value]
            ]
            held[name] = [both[n] for n in numbers]
    picks = re.findall(r"\((%\w+)\[(\d)\] \*", folded)
    assert [held[value][int(slot)] for value, slot in picks] == [position] * 2


def test_a_scale_that_is_not_the_selected_one_stays(ours):
    source = scaled_product([8], [5], slot=1)
    assert ours(source, "canonicalize") == ours(source)


@pytest.mark.parametrize("op", ["amdgpu.lds_barrier", "gpu.barrier"])
def test_barriers_that_differ_both_stay(op, ours):
    assert ours(f"| {op} {op}", "canonicalize").count(op) == 1
    assert ours(f"| {op} {{note}} {op}", "canonicalize").count(op) == 2


def test_a_broadcast_from_a_loop_that_lanes_leave_apart_is_not_uniform(ours):
    source = """func.func @f(%x: i32, %again: i1) -> i32 {
      cf.br ^loop(%x : i32)
    ^loop(%own: i32):
      %first = gpu.subgroup_broadcast %own, first_active_lane : i32
      %next = arith.addi %own, %x : i32
      cf.cond_br %again, ^loop(%next : i32), ^done
    ^done:
      %all = gpu.subgroup_broadcast %first, first_active_lane : i32
      return %all : i32
    }"""
    assert ours(source, "canonicalize").count("gpu.subgroup_broadcast") == 2
