"""The words that lowered descriptors hold when they run, against those of mlir-opt."""

import random
import re
from dataclasses import dataclass, field
from importlib.resources import files

import pytest
from tdgen.dialects import amdgpu

DESCRIPTOR = amdgpu.BIT_LAYOUTS["tdm_descriptor"]
ELEMENTS = ["i8", "f8E5M2", "f16", "bf16", "i32", "f32", "i64", "f64"]


@dataclass
class Program:
    """A function that copies by one random descriptor, and the arguments to call it on."""

    rng: random.Random
    parameters: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)
    # What MLIR 22 gets wrong, or leaves poison.
    used_words: int = 20
    tile3: int | None = None
    early_timeout: bool = False

    def parameter(self, type_, *arguments):
        self.parameters.append(f"%p{len(self.parameters)}: {type_}")
        self.arguments += arguments
        return f"%p{len(self.parameters) - 1}"

    def value(self, number, type_="index"):
        """A constant, or a parameter that will be given that number."""
        if self.rng.random() < 0.5:
            return self.parameter(type_, f"{type_.replace('index', 'i64')} {number}")
        self.body.append(f"%c{len(self.body)} = arith.constant {number} : {type_}")
        return f"%c{len(self.body) - 1}"

    def vector(self, numbers, element):
        listed = ", ".join(f"{element} {number}" for number in numbers)
        type_ = f"vector<{len(numbers)}x{element}>"
        return self.parameter(type_, f"<{len(numbers)} x {element}> <{listed}>"), type_

    def extents(self, numbers):
        return [str(n) if self.rng.random() < 0.4 else self.value(n) for n in numbers]

    def number(self, bits):
        """Small and large ones alike."""
        return self.rng.getrandbits(self.rng.choice([3, bits // 2, bits]))

    def element(self, element, space):
        """`%memref[indices]` and the memref's type."""
        rng = self.rng
        shape = [rng.randint(2, 9) for _ in range(rng.randint(0, 3))]
        offset, strides, layout = 0, [], ""

        def shown(number):
            return rng.choice([str(number), "?"])

        if rng.random() < 0.6:
            offset, strides = rng.randrange(99), [rng.randint(1, 99) for _ in shape]
            layout = f"strided<[{', '.join(map(shown, strides))}], offset: {shown(offset)}>, "
        else:
            for i in range(len(shape)):
                strides.insert(0, strides[0] * shape[-i] if i else 1)
        type_ = f"memref<{''.join(f'{shown(n)}x' for n in shape)}{element}, {layout}{space}>"
        address = rng.getrandbits(14 if space == 3 else 60) * 8 + 8
        pointer = f"ptr addrspace({space})"
        memref = self.parameter(
            type_,
            f"{pointer} null",
            f"{pointer} inttoptr (i64 {address} to {pointer})",
            *(f"i64 {n}" for n in (offset, *shape, *strides)),
        )
        return (
            f"{memref}[{', '.join(self.value(rng.randrange(n)) for n in shape)}]",
            type_,
        )

    def clauses(self, may_iterate):
        rng = self.rng
        if rng.random() < 0.4:
            amount, interval = rng.randint(1, 128), 2 ** rng.randint(1, 8)
            yield f"padShared({self.value(amount, 'i32')} every {self.value(interval, 'i32')})"
        if rng.random() < 0.5:
            mask, _ = self.vector([rng.getrandbits(1) for _ in range(16)], "i1")
            yield f"workgroupMask {mask}"
            if rng.random() < 0.7:
                self.early_timeout = rng.random() < 0.5
                yield f"earlyTimeout {self.value(int(self.early_timeout), 'i1')}"
        if rng.random() < 0.4:
            yield "atomicBarrier({} : {})".format(*self.element("i64", 3))
        if rng.random() < 0.5 and may_iterate:
            self.tile3 = None
            steps = self.value(self.number(48)), self.value(self.number(32), "i32")
            yield f"iterate {', '.join(steps)}, {self.value(rng.randint(1, 256))}"

    def write(self, name):
        rng = self.rng
        element, index = rng.choice(ELEMENTS), rng.choice(["i16", "i32", "", "", ""])
        rank, kind = rng.randint(1, 2 if index else 5), "gather_" * bool(index)
        base = f"!amdgpu.tdm_{kind}base<{element}{index and ', '}{index}>"
        (far, far_type), (near, near_type) = (self.element(element, s) for s in (1, 3))
        rows, types = "", base
        if index:
            bits = int(index[1:])
            numbers = [self.number(bits) for _ in range(rng.randint(1, 256 // bits))]
            self.used_words = 12 + -(-len(numbers) * bits // 32)
            vector, vector_type = self.vector(numbers, index)
            rows, types = f"[{vector}]", f"{base}, {vector_type}"
        tile = [self.number(16) for _ in range(rank)]
        self.tile3 = None if index else tile[-4] if rank > 3 else 0
        sizes = self.extents(self.number(32) for _ in range(rank))
        strides = [*self.extents(self.number(48) for _ in range(rank - 1)), "1"]
        lists = [", ".join(entries) for entries in (sizes, strides, self.extents(tile))]
        clauses = " ".join(self.clauses(rank <= 3 and not index))
        copy = rng.choice(["load_to", "store_from"])
        return f"""func.func @{name}({", ".join(self.parameters)}) {{
          {" ".join(self.body)}
          %b = amdgpu.make_{kind}dma_base {far}, {near} : {far_type}, {near_type} -> {base}
          %d = amdgpu.make_{kind}dma_descriptor %b{rows} globalSize [{lists[0]}]
              globalStride [{lists[1]}] sharedSize [{lists[2]}] {clauses}
              : {types} -> !amdgpu.tdm_descriptor
          amdgpu.tensor_{copy}_lds %d : !amdgpu.tdm_descriptor
          return
        }}"""


def copies(llvm, lowered, calls):
    """For each of `calls`, in LLVM IR: which copy it starts, and its 20 words."""
    probe = "".join(f"  call void {call}\n" for call in calls)
    ir = llvm.finish(lowered) + f"define void @probe() {{\n{probe}  ret void\n}}\n"
    found = []
    body = llvm.simplify(ir).partition("@probe")[2].partition("\n}")[0]
    for kind, operands in re.findall(r"tensor\.(load|store)\S*\((.*)\)", body):
        words = []
        for count, vector in re.findall(
            r"<(\d) x i32> (splat \(.*?\)|<.*?>|\S+)", operands
        ):
            assert "%" not in vector and "ptr" not in vector, vector
            listed = re.findall(
                r"i32 (-?\d+)", vector.replace("i32 poison", "i32 0")
            ) or [0]
            words += [int(n) % 2**32 for n in listed] * (int(count) // len(listed))
        # LLVM leaves out the last two groups when they are zero.
        found.append((kind, words + [0] * (20 - len(words))))
    assert len(found) == len(calls)
    return found


def test_random_descriptors_are_those_of_mlir_opt(either, llvm):
    rng = random.Random(5)
    programs = [Program(rng) for _ in range(50)]
    sources = [program.write(f"f{i}") for i, program in enumerate(programs)]
    calls = [f"@f{i}({', '.join(p.arguments)})" for i, p in enumerate(programs)]
    module = "\n".join(sources)
    actual = copies(llvm, either.lower(module), calls)
    expected = copies(llvm, llvm.lower(module), calls)
    for i, (program, (kind, words)) in enumerate(zip(programs, expected, strict=True)):
        # MLIR 22 has the gather's two mode bits the other way round.
        words[0] = (
            words[0] & 0x3FFFFFFF | words[0] >> 31 << 30 | (words[0] >> 30 & 1) << 31
        )
        words[4] = words[4] & ~(1 << 21) | program.early_timeout << 21
        if program.tile3 is not None:
            words[15] = words[15] & 0xFFFF | program.tile3 << 16
        words[program.used_words :] = [0] * (20 - program.used_words)
        assert actual[i] == (kind, words), sources[i]


def simple(tile="4, 8", stride="64", clause="", constants=()):
    declared = " ".join(f"%c{i} = arith.constant {c}" for i, c in enumerate(constants))
    return f"""%b: !amdgpu.tdm_base<f16>, %n: index | {declared}
      %d = amdgpu.make_dma_descriptor %b globalSize [32, 64] globalStride [{stride}, 1]
          sharedSize [{tile}] {clause} : !amdgpu.tdm_base<f16> -> !amdgpu.tdm_descriptor
      amdgpu.tensor_load_to_lds %d : !amdgpu.tdm_descriptor"""


def test_iterate_has_no_room_above_rank_three(ours):
    source = simple("2, 2, 4, 8", "64, 64, 64", "iterate %n, %c0, %n", ["1 : i32"])
    source = source.replace("[32, 64]", "[2, 2, 32, 64]")
    assert ours.error(source, "convert-amdgpu-to-rocdl{chipset=gfx1250}").endswith(
        "cannot iterate above rank 3: its fields hold the fourth dimension"
    )


PAD = "padShared(%c0 every %c1)"
BASE = "<4 x i32> <i32 1, i32 16, i32 32, i32 -2147483648>"


@pytest.mark.parametrize(
    "source, message",
    [
        (simple(tile="4, 65536"), "'tile0' must be from 0 to 65535, but is 65536"),
        (simple(tile="%c0, 8", constants=["-1 : index"]), "'tile1' must be from 0 to 65535, but is -1"),
        (simple(stride=str(2**48)), f"'stride1' must be from 0 to {2**48 - 1}, but is {2**48}"),
        (simple(clause=PAD, constants=["129 : i32", "2 : i32"]), "'pad_amount' must be from 1 to 128, but is 129"),
        (simple(clause=PAD, constants=["1 : i32", "24 : i32"]), "'pad_interval' must be a power of two from 2 to 256, but is 24"),
        (simple(clause="iterate %n, %c0, %c1", constants=["1 : i32", "0 : index"]), "'iteration_count' must be from 1 to 65536, but is 0"),
    ],
)  # fmt: skip
def test_a_constant_out_of_range_is_named(ours, source, message):
    assert (
        ours.error(source, "convert-amdgpu-to-rocdl{chipset=gfx1250}")
        == f"'amdgpu.make_dma_descriptor' op descriptor field {message}"
    )


def test_a_gather_has_no_room_for_iterate(ours):
    base = "!amdgpu.tdm_gather_base<i8, i32>"
    source = f"""%b: {base}, %rows: vector<2xi32>, %n: index, %l: i32 |
      %d = amdgpu.make_gather_dma_descriptor %b[%rows] globalSize [8] globalStride [1]
          sharedSize [8] iterate %n, %l, %n : {base}, vector<2xi32> -> !amdgpu.tdm_descriptor"""
    assert ours.error(source, "convert-amdgpu-to-rocdl{chipset=gfx1250}").endswith(
        "cannot iterate: its fields hold the numbers of the rows"
    )


@pytest.mark.parametrize(
    ("source", "fitting", "too_much"),
    [
        (simple(tile="%n, 8"), [0, 65535], [65536, -1]),
        (simple(stride="%n"), [2**48 - 1], [2**48, -8]),
        (simple(clause="iterate %n, %c0, %n", constants=["1 : i32"]), [1, 256], [0, 65537]),
        (simple(clause="padShared(%m every %c0)", constants=["2 : i32"]), [1, 128], [0, 129]),
        (simple(clause="padShared(%c0 every %m)", constants=["2 : i32"]), [2, 256], [0, 1, 24, 512]),
    ],
)  # fmt: skip
def test_an_operand_out_of_range_traps(ours, llvm, source, fitting, too_much):
    ir = llvm.finish(ours.lower(source.replace("index |", "index, %m: i32 |")))
    for number in fitting + too_much:
        call = f"call void @f({BASE}, i64 {number}, i32 {number % 2**32})"
        ir += f'define void @"probe{number}"() {{\n{call}\nret void\n}}\n'
    flags = "-S", "-O2", "-inline-threshold=99999"
    bodies = re.findall(
        r"@probe(-?\d+)(.*?)^}", llvm.run("opt", *flags, text=ir).stdout, re.S | re.M
    )
    trapping = {int(number): "@llvm.trap" in body for number, body in bodies}
    assert trapping == dict.fromkeys(fitting, False) | dict.fromkeys(too_much, True)


def test_a_size_out_of_range_becomes_the_nearest_that_fits(ours, llvm):
    lowered = ours.lower(simple().replace("[32, 64]", "[%n, 64]"))
    calls = [f"@f({BASE}, i64 {size})" for size in (-3, 2**32 + 5)]
    found = [DESCRIPTOR.unpack(w)["size1"] for _, w in copies(llvm, lowered, calls)]
    assert found == [0, 2**32 - 1]


def test_descriptors_pass_through_calls_branches_and_selects(ours, llvm):
    source = """
    func.func @make(%b: !amdgpu.tdm_base<i8>, %n: index) -> !amdgpu.tdm_descriptor {
      cf.br ^make
    ^done:
      return %d : !amdgpu.tdm_descriptor
    ^make:
      %d = amdgpu.make_dma_descriptor %b globalSize [%n] globalStride [1] sharedSize [2]
          : !amdgpu.tdm_base<i8> -> !amdgpu.tdm_descriptor
      cf.br ^done
    }
    func.func @f(%b: !amdgpu.tdm_base<i8>, %n: index, %m: index, %first: i1) {
      %x = call @make(%b, %n) : (!amdgpu.tdm_base<i8>, index) -> !amdgpu.tdm_descriptor
      %y = call @make(%b, %m) : (!amdgpu.tdm_base<i8>, index) -> !amdgpu.tdm_descriptor
      %d = arith.select %first, %x, %y : !amdgpu.tdm_descriptor
      cf.br ^copy(%d : !amdgpu.tdm_descriptor)
    ^copy(%e: !amdgpu.tdm_descriptor):
      amdgpu.tensor_store_from_lds %e : !amdgpu.tdm_descriptor
      return
    }"""
    calls = [f"@f({BASE}, i64 70, i64 90, i1 {first})" for first in (1, 0)]
    unpacked = [
        DESCRIPTOR.unpack(w) for _, w in copies(llvm, ours.lower(source), calls)
    ]
    assert [(v["size0"], v["lds_address"]) for v in unpacked] == [(70, 16), (90, 16)]


def test_the_layout_in_the_definitions_decides(from_definitions, llvm, tmp_path):
    text = (files("tdgen.defs") / "AMDGPUOps.td").read_text()
    swapped = re.sub(r'"size([01])"', lambda m: f'"size{1 - int(m[1])}"', text)
    (tmp_path / "Swapped.td").write_text(swapped)
    lowered = from_definitions(tmp_path / "Swapped.td").lower(simple())
    [(_, words)] = copies(llvm, lowered, [f"@f({BASE}, i64 0)"])
    assert [DESCRIPTOR.unpack(words)[name] for name in ("size0", "size1")] == [32, 64]
