"""Shuffles and reductions, run on the host with a thread for each lane of a workgroup."""

import ctypes
import functools
import itertools
import re
import threading

import numpy as np
import pytest
from llvmlite import binding

from tdgen import opt
from tdgen.diagnostics import TdgenError
from tdgen.opt.isa import compile_module
from tdgen.opt.llvm_ir import translate

# For each `llvm.amdgcn` intrinsic, in the order of `Workgroup.call`'s numbers.
INTRINSICS = (
    *("mbcnt.lo", "mbcnt.hi", "workitem.id.x", "workitem.id.y", "workitem.id.z"),
    *("wavefrontsize", "s.barrier", "ballot", "ds.bpermute", "ds.swizzle"),
    *("wave.shuffle", "readfirstlane"),
)
JUNK = 0x7FC0DEAD
WAVE32 = 'chip = "gfx1100"'
WAVE64 = 'chip = "gfx942"'
HALVES = 'chip = "gfx1100", flags = {wave64}'
RUNS = itertools.count()


def lowered(text):
    module = opt.parse(text, name="in.mlir")
    opt.run_passes(module, "lower-to-llvm")
    return translate(module)


def refusal(text):
    with pytest.raises(TdgenError) as failure:
        lowered(text)
    return str(failure.value).splitlines()[0]


class Workgroup:
    """The lanes in `active` reach the op. The others of `threads` pass it by."""

    def __init__(self, target, threads, active):
        self.size = 32 if target == WAVE32 else 64
        self.reach = 32 if target == HALVES else self.size
        self.own, self.offered = threading.local(), {}
        self.everyone = threading.Barrier(threads, timeout=60)
        waves = itertools.groupby(active, lambda thread: thread // self.size)
        self.waves = {wave: list(members) for wave, members in waves}
        self.meetings = {
            w: threading.Barrier(len(m), timeout=60) for w, m in self.waves.items()
        }

    def exchanged(self, value):
        """What each active lane of the wave offers."""
        wave = self.own.thread // self.size
        self.offered[self.own.thread] = value
        self.meetings[wave].wait()
        seen = {thread % self.size: self.offered[thread] for thread in self.waves[wave]}
        self.meetings[wave].wait()
        return seen

    def call(self, number, a, b):
        thread, lane = self.own.thread, self.own.thread % self.size
        match INTRINSICS[number]:
            case "mbcnt.lo" | "workitem.id.y" | "workitem.id.z":
                return 0
            case "mbcnt.hi":
                return lane
            case "workitem.id.x":
                return thread
            case "wavefrontsize":
                return self.size
            case "s.barrier":
                return self.everyone.wait()
            case "ballot":
                return sum(1 << other for other in self.exchanged(a))
            case "ds.bpermute":
                source = lane & -self.reach | a // 4 % self.reach
                return self.exchanged(b).get(source, JUNK)
            case "ds.swizzle":
                return self.exchanged(a).get(lane ^ b >> 10, JUNK)
            case "wave.shuffle":
                return self.exchanged(a).get(b % self.size, JUNK)
        seen = self.exchanged(a)
        return seen[min(seen)]


def on_host(ir, hook):
    """Each intrinsic becomes a function that calls `hook` with its number and bits."""

    def stub(match):
        result, name, types = match[1], match[2], [*filter(None, match[3].split(", "))]
        number = next(i for i, n in enumerate(INTRINSICS) if name.startswith(n))
        lines = ["%none = add i64 0, 0"]
        for i, type_ in enumerate(types):
            bits = type_.replace("float", "i32")
            cast = "bitcast" if bits == "i64" else "zext"
            lines += [
                f"%b{i} = bitcast {type_} %p{i} to {bits}",
                f"%w{i} = {cast} {bits} %b{i} to i64",
            ]
        a, b = [*(f"%w{i}" for i in range(len(types))), "%none", "%none"][:2]
        lines += [
            f"%r = call i64 @{hook}(i64 {number}, i64 {a}, i64 {b})",
            "%n = trunc i64 %r to i32",
        ]
        lines += {
            "void": ["ret void"],
            "i64": ["ret i64 %r"],
        }.get(result, [f"%f = bitcast i32 %n to {result}", f"ret {result} %f"])
        parameters = ", ".join(f"{type_} %p{i}" for i, type_ in enumerate(types))
        return (
            f"define {result} @llvm.amdgcn.{name}({parameters}) {{ {' '.join(lines)} }}"
        )

    if not re.search("declare.*wave.shuffle", ir):
        ir += "declare i32 @llvm.amdgcn.wave.shuffle.i32(i32, i32)\n"
    ir = re.sub(r"^declare (\w+) @llvm\.amdgcn\.([\w.]+)\((.*)\)", stub, ir, flags=re.M)
    ir = re.sub(
        r'^target .*|amdgpu_kernel|"target-\w+"="[^"]*"|syncscope\(.*?\)',
        "",
        ir,
        flags=re.M,
    )
    return ir.replace("@llvm.amdgcn.", "@gpu.") + f"declare i64 @{hook}(i64, i64, i64)"


def source(op, type_, target, threads=64):
    memref = f"memref<256x{type_}>"
    return f"""gpu.module @m [#rocdl.target<{target}>] {{
      gpu.func @k(%m: {memref}, %on: memref<256xi1>) kernel
          attributes {{known_block_size = array<i32: {threads}, 1, 1>}} {{
        %i = gpu.thread_id x
        %x = memref.load %m[%i] : {memref}
        %is_on = memref.load %on[%i] : memref<256xi1>
        scf.if %is_on {{
          {op}
          memref.store %y, %m[%i] : {memref}
        }}
        gpu.return
      }}
    }}"""


@pytest.fixture(scope="module")
def launch():
    """Gives each thread's %y, where `op` gets its element of `values` as %x."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()

    def run(op, type_, target, values, active=None):
        threads, hook = len(values), f"lane{next(RUNS)}"
        active = range(threads) if active is None else active
        group = Workgroup(target, threads, active)
        callback = ctypes.CFUNCTYPE(*[ctypes.c_uint64] * 4)(group.call)
        binding.add_symbol(hook, ctypes.cast(callback, ctypes.c_void_p).value)
        ir = lowered(source(op, type_, target, threads))
        code = binding.parse_assembly(on_host(ir, hook))
        machine = binding.Target.from_default_triple().create_target_machine(opt=0)
        engine = binding.create_mcjit_compiler(code, machine)
        engine.finalize_object()
        signature = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)
        kernel = signature(engine.get_function_address("k"))
        results, is_on = values.copy(), np.isin(range(threads), active)

        def lane(thread):
            group.own.thread = thread
            kernel(results.ctypes.data, is_on.ctypes.data)

        running = [threading.Thread(target=lane, args=[i]) for i in range(threads)]
        for step in (threading.Thread.start, threading.Thread.join):
            for thread in running:
                step(thread)
        return results

    return run


def numbers(count, dtype="i4"):
    return np.random.default_rng(count).integers(-50, 50, count).astype(dtype)


@pytest.mark.parametrize("target", [WAVE64, HALVES])
@pytest.mark.parametrize(
    ("mode", "offset", "width", "partner"),
    [
        ("xor", 32, 64, lambda k: k ^ 32),
        ("xor", 2, 16, lambda k: k ^ 2),
        ("down", 20, 64, lambda k: k + 20),
        ("up", 3, 45, lambda k: k - 3),
        ("idx", 40, 48, lambda k: 40),
    ],
)
def test_a_shuffle_reads_its_partner(mode, offset, width, partner, target, launch):
    op = f"""%o = arith.constant {offset} : i32  %w = arith.constant {width} : i32
        %none = arith.constant -99 : i32
        %r, %valid = gpu.shuffle {mode} %x, %o, %w : i32
        %y = arith.select %valid, %r, %none : i32"""
    values = numbers(64)
    wanted = [
        values[partner(k)] if k < width and 0 <= partner(k) < width else -99
        for k in range(64)
    ]
    assert list(launch(op, "i32", target, values)) == wanted


def test_a_rotation_crosses_the_halves_of_a_wave(launch):
    op, values = "%y, %valid = gpu.rotate %x, 5, 64 : f64", numbers(64, "f8")
    assert list(launch(op, "f64", HALVES, values)) == list(np.roll(values, -5))


SOME = sorted(np.random.default_rng(0).choice(64, 25, replace=False).tolist())


@pytest.mark.parametrize("target", [WAVE32, WAVE64, HALVES])
@pytest.mark.parametrize(
    ("kind", "type_", "dtype", "combine", "options", "threads", "active"),
    [
        ("add", "f32", "f4", np.add, "uniform", 64, None),
        ("add", "i64", "i8", np.add, "uniform", 41, None),
        ("minui", "i8", "u1", np.minimum, "", 64, SOME),
        ("maximumf", "f64", "f8", np.maximum, "cluster(size = 4, stride = 8)", 64, SOME),
        ("xor", "i16", "i2", np.bitwise_xor, "uniform cluster(size = 8, stride = 2)", 64, None),
    ],
)  # fmt: skip
def test_a_wave_combines_its_active_lanes(
    kind, type_, dtype, combine, options, threads, active, target, launch
):
    op = f"%y = gpu.subgroup_reduce {kind} %x {options} : ({type_}) -> {type_}"
    size, stride = [*map(int, re.findall(r"\d+", options))] or (
        32 << (target != WAVE32),
        1,
    )
    values, lanes = numbers(threads, dtype), active or range(threads)
    wanted = values.copy()
    for k in lanes:
        cluster = [j for j in lanes if (j ^ k) & ~((size - 1) * stride) == 0]
        wanted[k] = functools.reduce(combine, values[cluster])
    assert list(launch(op, type_, target, values, active)) == list(wanted)


LARGER = """{
  ^start(%a: i32, %b: i32):
    %is_less = arith.cmpi slt, %a, %b : i32
    cf.cond_br %is_less, ^second, ^first
  ^first:
    gpu.yield %a : i32
  ^second:
    gpu.yield %b : i32
}"""


@pytest.mark.parametrize("target", [WAVE32, WAVE64])
@pytest.mark.parametrize("threads", [20, 70, 128])
def test_a_workgroup_combines_all_its_threads(threads, target, launch):
    op = f"""%sum = gpu.all_reduce add %x uniform {{}} : (i32) -> i32
        %most = gpu.all_reduce %x uniform {LARGER} : (i32) -> i32
        %y = arith.muli %sum, %most : i32"""
    values = numbers(threads)
    assert set(launch(op, "i32", target, values)) == {values.sum() * values.max()}


@pytest.mark.parametrize(
    ("op", "target", "message"),
    [
        ("gpu.all_reduce add %x {} : (f32) -> f32", WAVE64, "waits for the whole workgroup, so it must be 'uniform', or stand in a kernel's first block"),
        ("gpu.subgroup_reduce add %x cluster(size = 16, stride = 4) : (f32) -> f32", WAVE32, "has clusters that span 64 lanes, but a wave has 32"),
        ("gpu.subgroup_reduce add %x : (f32) -> f32", HALVES.replace("1100", "1030"), "cannot cross lane 32 in a wave of 64 lanes on gfx1030"),
    ],
)  # fmt: skip
def test_a_reduction_that_cannot_be_right_is_refused(op, target, message):
    found = refusal(source(f"%y = {op}", "f32", target))
    assert found == f"in.mlir:8:16: error: '{op.split()[0]}' op {message}"


def test_a_function_s_own_wave_size_counts():
    text = source("%y = gpu.subgroup_reduce add %x : (f32) -> f32", "f32", WAVE32)
    stated = 'target_features = #llvm.target_features<["+wavefrontsize64"]>, known'
    assert b"v_permlane64" not in compile_module(opt.parse(text))
    assert b"v_permlane64" in compile_module(opt.parse(text.replace("known", stated)))


def test_printf_sends_its_text_and_its_numbers_as_c_would():
    text = """func.func @f() {
      %b = arith.constant -2 : i8  %t = arith.constant true
      %h = arith.constant 1.5 : f16  %s = arith.constant 0.5 : f8E4M3FN
      gpu.printf "é %d %u 100%% %d %f %g %*x %d\\n", %b, %b, %t, %h, %s, %b, %b, %b
          : i8, i8, i1, f16, f8E4M3FN, i8, i8, i8
      gpu.printf "plain"
      return
    }"""
    sent, word, flag = [], ctypes.c_int64, ctypes.c_int32

    def note(*arguments):
        sent.append(arguments)
        return len(sent)

    callbacks = {
        name: ctypes.CFUNCTYPE(word, word, *types)(note)
        for name, types in [
            ("begin", []),
            ("append_string_n", [ctypes.c_char_p, word, flag]),
            ("append_args", [flag, *[word] * 7, flag]),
        ]
    }
    for name, callback in callbacks.items():
        address = ctypes.cast(callback, ctypes.c_void_p).value
        binding.add_symbol(f"__ockl_printf_{name}", address)
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    code = binding.parse_assembly(lowered(text))
    machine = binding.Target.from_default_triple().create_target_machine(opt=0)
    engine = binding.create_mcjit_compiler(code, machine)
    engine.finalize_object()
    ctypes.CFUNCTYPE(None)(engine.get_function_address("f"))()
    format = "é %d %u 100%% %d %f %g %*x %d\n".encode()
    assert sent == [
        (0,),
        (1, format, len(format) + 1, 0),
        (2, 7, -2, 254, 1, *np.array([1.5, 0.5]).view("i8"), -2, 254, 0),
        (3, 1, -2, 0, 0, 0, 0, 0, 0, 1),
        (0,),
        (5, b"plain", 6, 1),
    ]


def test_printf_needs_a_value_for_each_conversion():
    found = refusal('func.func @f(%x: i32) { gpu.printf "%d %d", %x : i32 return }')
    assert found.endswith("has a format for 2 values, but gives 1")
