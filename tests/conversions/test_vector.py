"""Lowered and folded `vector` ops, run on the host and compared with NumPy."""

import numpy as np
import pytest

ELEMENTS = {
    "bool": "i1",
    "int8": "i8",
    "int32": "i32",
    "int64": "index",
    "float32": "f32",
}
RANDOM = np.random.default_rng(7)


def ints(*shape):
    return RANDOM.integers(-9, 10, shape).astype(np.int32)


def floats(*shape):
    """Small whole numbers, so that sums and products are exact in any order."""
    return ints(*shape).astype(np.float32)


def flags(*shape):
    return RANDOM.random(shape) < 0.6


def type_of(array, container="vector"):
    shape = "".join(f"{size}x" for size in array.shape)
    element = ELEMENTS[array.dtype.name]
    if container == "memref":
        return f"memref<{shape}{'i8' if element == 'i1' else element}>"
    return f"vector<{shape}{element}>" if shape else element


def moved(name, array, is_read):
    """The ops that read `%name` from `%m_name` or write it there; a flag takes a byte."""
    type_, memref = type_of(array), type_of(array, "memref")
    place = f"%m_{name}[{', '.join(['%c0'] * array.ndim)}] : {memref}"
    stored = type_.replace("i1", "i8")
    dialect, place = (
        ("vector", f"{place}, {stored}") if array.ndim else ("memref", place)
    )
    if stored == type_:
        return (
            f"%{name} = {dialect}.load {place}"
            if is_read
            else f"{dialect}.store %{name}, {place}"
        )
    if is_read:
        return f"%w_{name} = {dialect}.load {place}\n%{name} = arith.trunci %w_{name} : {stored} to {type_}"
    return f"%w_{name} = arith.extui %{name} : {type_} to {stored}\n{dialect}.store %w_{name}, {place}"


def constant(name, array):
    literal = str(array.tolist()).lower()
    typed = f"dense<{literal}>" if array.ndim else literal
    return f"%{name} = arith.constant {typed} : {type_of(array)}"


def program(body, values, wanted, memory, read):
    """In `body`, `$a` is the type of `%a`. The result is `%r`, and `%m` is `memory`."""
    named = {**values, "r": wanted}
    for name, array in named.items():
        body = body.replace(f"${name}", type_of(array))
    parameters = [
        f"%m_{name}: {type_of(array, 'memref')}" for name, array in named.items()
    ]
    if memory is not None:
        strides = ", ".join(str(stride // 4) for stride in memory.strides)
        type_ = f"memref<{'?x' * memory.ndim}f32, strided<[{strides}]>>"
        body = body.replace("$m", type_)
        parameters.append(f"%m: {type_}")
    reads = "\n".join(read(name, array) for name, array in values.items())
    return f"""func.func @f({", ".join(parameters)}) {{
        %c0 = arith.constant 0 : index
        {reads}
        {body}
        {moved("r", wanted, False)}
        return
    }}"""


@pytest.fixture(params=["loaded", "constant"])
def check(request, compiled):
    """Run `body` on loaded values, and again on constants after `canonicalize`."""

    def run(body, wanted, memory=None, **values):
        values = {name: np.array(value) for name, value in values.items()}
        wanted = np.array(wanted)
        if request.param == "loaded":
            call = compiled(
                program(body, values, wanted, memory, lambda *x: moved(*x, True))
            )
        else:
            call = compiled(
                program(body, values, wanted, memory, constant), "canonicalize"
            )
        found = np.zeros(wanted.shape, wanted.dtype)
        call("f", *values.values(), found, *[memory] * (memory is not None))
        np.testing.assert_array_equal(found, wanted)

    return run


def changed(array, index, value):
    copy = array.copy()
    copy[index] = value
    return copy


A, B, V, W = floats(2, 3, 5), floats(3, 5), floats(5), ints(3, 5)
MASK = flags(3, 5)
ROWS, COLUMNS = np.indices((3, 5))
MATMUL = """{indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>,
    affine_map<(i, j, k) -> (j, i)>], iterator_types = ["parallel", "parallel", "reduction"]}"""
DOT = """{indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = ["reduction"]}"""
CUBE = flags(3, 2, 5)

CASES = [
    ("vector.extract %a[1, 2, 4] : f32 from $a", A[1, 2, 4], {"a": A}),
    ("vector.extract %a[1] : $r from $a", A[1], {"a": A}),
    ("vector.extract %a[%i, 2, %j] : f32 from $a", A[1, 2, 3], {"a": A, "i": 1, "j": 3}),
    ("vector.extract %a[%i, %j] : $r from $a", A[0, 2], {"a": A, "i": 0, "j": 2}),
    ("vector.insert %v, %a[1, 0] : $v into $a", changed(A, (1, 0), V), {"v": V, "a": A}),
    ("vector.insert %b, %a[%i] : $b into $a", changed(A, 1, B), {"b": B, "a": A, "i": 1}),
    ("vector.insert %x, %a[1, %i, %i] : f32 into $a", changed(A, (1, 2, 2), V[0]), {"x": V[0], "a": A, "i": 2}),
    ("vector.extract_strided_slice %a {offsets = [1, 1, 2], sizes = [1, 2, 3], strides = [1, 1, 1]} : $a to $r", A[1:, 1:, 2:], {"a": A}),
    ("vector.extract_strided_slice %a {offsets = [1], sizes = [1], strides = [1]} : $a to $r", A[1:], {"a": A}),
    ("vector.insert_strided_slice %b, %a {offsets = [1, 1, 1], strides = [1, 1]} : $b into $a", changed(A, np.s_[1, 1:, 1:4], B[:2, :3]), {"b": B[:2, :3], "a": A}),
    ("vector.broadcast %x : f32 to $r", np.full((2, 3), V[0]), {"x": V[0]}),
    ("vector.broadcast %b : $b to $r", np.broadcast_to(B[:, :1], (2, 3, 7)), {"b": B[:, :1]}),
    ("vector.shuffle %v, %b [6, 0, 4, 5, 5] : $v, $b", np.r_[V, B[0, :2]][[6, 0, 4, 5, 5]], {"v": V, "b": B[0, :2]}),
    ("vector.shuffle %a, %b [4, 0] : $a, $b", np.stack([B[1], A[0, 0]]), {"a": A[0], "b": B}),
    ("vector.transpose %a, [2, 0, 1] : $a to $r", A.transpose(2, 0, 1), {"a": A}),
    ("vector.transpose %a, [1, 0] : $a to $r", MASK.T, {"a": MASK}),
    ("vector.shape_cast %a : $a to $r", A.reshape(5, 6), {"a": A}),
    ("vector.shape_cast %a : $a to $r", A.reshape(30), {"a": A}),
    ("vector.bitcast %a : $a to $r", W.view(np.int8), {"a": W}),
    ("vector.bitcast %a : $a to $r", np.full(3, 0x01010101, np.int32), {"a": np.ones(12, np.int8)}),
    ("vector.from_elements %x, %y, %y, %x : $r", V[[[0, 1], [1, 0]]], {"x": V[0], "y": V[1]}),
    ("vector.interleave %a, %b : $a -> $r", np.stack([A[0], B], -1).reshape(3, 10), {"a": A[0], "b": B}),
    ("vector.step : $r", np.arange(7), {}),
    ("vector.constant_mask [2, 3] : $r", (ROWS < 2) & (COLUMNS < 3), {}),
    ("vector.create_mask %i, %j : $r", ROWS < 1, {"i": 1, "j": 1 << 33}),
    ("vector.create_mask %i, %j : $r", ROWS < 0, {"i": 2, "j": -1}),
    ("vector.create_mask %i, %j : $r", COLUMNS < 2, {"i": 9, "j": 2}),
    ("vector.fma %a, %b, %a : $a", A[0] * B + A[0], {"a": A[0], "b": B}),
    ("vector.reduction <add>, %v, %x : $v into f32", V.sum() + B[0, 0], {"v": V, "x": B[0, 0]}),
    ("vector.reduction <mul>, %v fastmath<nnan> : $v into f32", V.prod(), {"v": V}),
    ("vector.reduction <maximumf>, %v : $v into f32", V.max(), {"v": V}),
    ("vector.reduction <minsi>, %v, %x : $v into i32", min(W[0].min(), W[1, 0]), {"v": W[0], "x": W[1, 0]}),
    ("vector.reduction <maxui>, %v : $v into i32", W[0].view(np.uint32).max().view(np.int32), {"v": W[0]}),
    ("vector.mask %k { vector.reduction <minnumf>, %v : $v into f32 } : $k -> f32", V[MASK[0]].min(), {"v": V, "k": MASK[0]}),
    ("vector.multi_reduction <add>, %a, %v [0, 1] : $a to $v", A.sum((0, 1)) + V, {"a": A, "v": V}),
    ("vector.multi_reduction <maximumf>, %a, %v [0, 2] : $a to $v", np.maximum(A.max((0, 2)), V[:3]), {"a": A, "v": V[:3]}),
    ("vector.mask %k { vector.multi_reduction <xor>, %a, %x [0, 1] : $a to i32 } : $k -> i32", np.bitwise_xor.reduce(W[MASK]) ^ W[0, 0], {"a": W, "x": W[0, 0], "k": MASK}),
    ("vector.outerproduct %x, %v, %b : $x, $v", np.outer(V[:3], V) + B, {"x": V[:3], "v": V, "b": B}),
    ("vector.outerproduct %v, %x : $v, i32", W[0] * W[1, 1], {"v": W[0], "x": W[1, 1]}),
    ("vector.mask %k { vector.outerproduct %x, %v, %b {kind = #vector.kind<maximumf>} : $x, $v } : $k -> $b", np.where(MASK, np.maximum(np.outer(V[:3], V), B), B), {"x": V[:3], "v": V, "b": B, "k": MASK}),
    (f"vector.contract {MATMUL} %a, %b, %c : $a, $b into $c", A[0, :2] @ B.T + A[1, :2, :3], {"a": B, "b": A[0, :2], "c": A[1, :2, :3]}),
    (f"vector.mask %k {{ vector.contract {MATMUL} %a, %b, %c : $a, $b into $c }} : $k -> $c", (CUBE * B[:, None] * A[0, :2]).sum(2).T + A[1, :2, :3], {"a": B, "b": A[0, :2], "c": A[1, :2, :3], "k": CUBE}),
    (f"vector.contract {DOT} %a, %a, %x : $a, $a into i32", (W[0] * 13) @ (W[0] * 13) + W[1, 0], {"a": (W[0] * 13).astype(np.int8), "x": W[1, 0]}),
]  # fmt: skip


@pytest.mark.parametrize(
    "op, wanted, values", CASES, ids=[c[0].split()[0] for c in CASES]
)
def test_an_op_computes_what_numpy_does(check, op, wanted, values):
    check("%r = " + op, wanted, **values)


def test_ops_with_several_results(check):
    even = "%e, %r = vector.deinterleave %a : $a -> $r"
    check(even, A[..., 1:4:2], a=A[..., :4])
    check("%e:4, %r = vector.to_elements %v : $v", V[4], v=V)
    scan = "vector.scan <add>, %a, %x {{inclusive = {}, reduction_dim = 1}} : $a, $x"
    check("%r, %last = " + scan.format("true"), A.cumsum(1), a=A, x=B[:2])
    check("%all, %r = " + scan.format("false"), B[:2] + A[:, :2].sum(1), a=A, x=B[:2])


def test_a_chain_of_moves(check):
    body = """
        %t = vector.transpose %b, [1, 0] : $b to vector<5x3xf32>
        %u = vector.insert %x, %t[4, 1] : f32 into vector<5x3xf32>
        %w = vector.shape_cast %u : vector<5x3xf32> to vector<15xf32>
        %y = vector.extract %w[13] : f32 from vector<15xf32>
        %z = vector.extract %w[5] : f32 from vector<15xf32>
        %r = vector.from_elements %y, %z : $r"""
    check(body, [V[2], B[2, 1]], b=B, x=V[2])


# Memory

M = floats(6, 14)
PAD = np.float32(99)
LAYOUTS = {"dense": lambda m: m[:, :7], "strided": lambda m: m[:, ::2], "reversed": lambda m: m[::-1, :7]}  # fmt: skip
READ = "vector.transfer_read %m[%i, %j], %p"


def padded(memory, i, j):
    return np.pad(memory, (0, 9), constant_values=PAD)[i:, j:]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_transfer_read(check, layout):
    m = LAYOUTS[layout](M)
    for attributes, (i, j), wanted in [
        ("{in_bounds = [true, true]}", (1, 2), m[1:4, 2:7]),
        ("", (4, 3), padded(m, 4, 3)[:3, :5]),
        ("{permutation_map = affine_map<(a, b) -> (b, a)>}", (3, 5), padded(m, 3, 5)[:5, :3].T),
        ("{permutation_map = affine_map<(a, b) -> (a, 0)>, in_bounds = [false, true]}", (4, 1), padded(m, 4, 1)[:3, :1].repeat(5, 1)),
    ]:  # fmt: skip
        check(f"%r = {READ} {attributes} : $m, $r", wanted, m, i=i, j=j, p=PAD)


def test_masked_transfer_read(check):
    place, transposed = {
        "i": 4,
        "j": 3,
        "p": PAD,
    }, "{permutation_map = affine_map<(a, b) -> (b, a)>}"
    box = padded(M[:, :7], 4, 3)[:3, :5]
    check(f"%r = {READ}, %k {transposed} : $m, $r", np.where(MASK, box, PAD).T, M[:, :7], k=MASK, **place)  # fmt: skip
    body = f"%r = vector.mask %k, %b {{ {READ} : $m, $r }} : $k -> $r"
    check(body, np.where(MASK, box, B), M[:, :7], k=MASK, b=B, **place)


PLACES = np.array([[4, -1, 0, 2, 3], [7, 6, 5, -2, 1], [9, 8, 10, -3, 11]], np.int32)


@pytest.mark.parametrize(
    "op, wanted",
    [
        ("vector.load %m[%i, %j] : $m, $r", M[1:4, 3:8]),
        ("vector.maskedload %m[%i, %j], %k, %b : $m, $k, $b into $r", np.where(MASK, M[1:4, 3:8], B)),
        ("vector.gather %m[%i, %j] [%p], %k, %b : $m, $p, $k, $b into $r", np.where(MASK, M.flat[17 + PLACES], B)),
    ],
)  # fmt: skip
def test_loads(check, op, wanted):
    check("%r = " + op, wanted, M, i=1, j=3, k=MASK, b=B, p=PLACES)


def test_expand_load(check):
    wanted = changed(V, MASK[0], M[1, 3 : 3 + MASK[0].sum()])
    body = "%r = vector.expandload %m[%i, %j], %k, %v : $m, $k, $v into $r"
    check(body, wanted, M, i=1, j=3, k=MASK[0], v=V)


@pytest.mark.parametrize(
    "op, index, written",
    [
        ("vector.store %b, %m[%i, %j] : $m, $b", np.s_[1:4, 3:8], B),
        ("vector.maskedstore %m[%i, %j], %k, %b : $m, $k, $b", np.s_[1:4, 3:8], np.where(MASK, B, M[1:4, 3:8])),
        ("vector.scatter %m[%i, %j] [%p], %k, %b : $m, $p, $k, $b", np.unravel_index(17 + PLACES[MASK], M.shape), B[MASK]),
        ("vector.compressstore %m[%i, %j], %l, %v : $m, $l, $v", np.s_[1, 3 : 3 + MASK[0].sum()], V[MASK[0]]),
        ("vector.transfer_write %b, %m[%y, %x] : $b, $m", np.s_[4:, 11:], B[:2, :3]),
        ("vector.transfer_write %b, %m[%y, %i] {permutation_map = affine_map<(a, b) -> (b, a)>} : $b, $m", np.s_[4:, 1:4], B.T[:2]),
        ("vector.mask %k { vector.transfer_write %b, %m[%i, %j] : $b, $m } : $k", np.s_[1:4, 3:8], np.where(MASK, B, M[1:4, 3:8])),
    ],
)  # fmt: skip
def test_stores_change_only_their_elements(check, op, index, written):
    memory, body = M.copy(), op + "\n%r = arith.constant 0 : index"
    check(body, 0, memory, i=1, j=3, y=4, x=11, k=MASK, l=MASK[0], b=B, v=V, p=PLACES)
    np.testing.assert_array_equal(memory, changed(M, index, written))


def test_vectors_of_rank_zero(check):
    body = """
        %z = vector.transfer_read %m[%i, %i], %x : $m, vector<f32>
        %y = vector.broadcast %x : f32 to vector<f32>
        %r = vector.shuffle %z, %y [1, 0] : vector<f32>, vector<f32>"""
    check(body, [V[0], M[2, 2]], M, i=2, x=V[0])


@pytest.mark.parametrize(
    "parameter, op, message",
    [
        ("vector<[4]xf32>", "%r = vector.extract %a[0] : f32 from vector<[4]xf32>", "'vector.extract' op cannot be lowered with scalable vectors"),
        ("i32", "vector.print %a : i32", "'vector.print' op has no lowering to LLVM in tdgen"),
        ("memref<2x3xf32>", "%r = vector.type_cast %a : memref<2x3xf32> to memref<vector<2x3xf32>>", "'vector.type_cast' op cannot be lowered, as LLVM pads the rows of 'vector<2x3xf32>'"),
    ],
)  # fmt: skip
def test_what_has_no_lowering_is_refused_at_its_op(refusal, parameter, op, message):
    found = refusal(f"func.func @f(%a: {parameter}) {{\n{op}\nreturn }}")
    assert found.startswith("in.mlir:2:") and found.endswith("error: " + message)
