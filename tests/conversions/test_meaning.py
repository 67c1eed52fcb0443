"""Random integer programs compute the same with and without `canonicalize`."""

import random
from itertools import product

import pytest

WIDTHS = (1, 4, 8, 64)
BINARY = (
    "addi",
    "subi",
    "muli",
    "andi",
    "ori",
    "xori",
    "maxsi",
    "minui",
    "addi",
    "subi",
)
TESTS = ("eq", "ne", "slt", "sge", "ult", "ugt")


class Program:
    """A function of two `i64`s. Few values are at hand, so that they often meet again."""

    def __init__(self, rng):
        self.rng, self.lines = rng, []
        self.values = {width: [] for width in WIDTHS}
        self.values[64] += ["%x", "%y"]
        for width, name in product(WIDTHS[:-1], ("%x", "%y")):
            self.add(width, f"arith.trunci {name} : i64 to i{width}")

    def add(self, width, text):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        self.values[width].append(name)
        return name

    def pick(self, width):
        if self.rng.random() < 0.7:
            return self.rng.choice(self.values[width][-4:])
        half = 1 << width - 1
        number = self.rng.choice([0, 1, -1, -half, half - 1, half // 3])
        self.add(width, f"arith.constant {number} : i{width}")
        return self.values[width].pop()

    def step(self):
        rng = self.rng
        width, other = rng.choices(WIDTHS, k=2)
        a, b, type_ = self.pick(width), self.pick(width), f"i{width}"
        match rng.randrange(8):
            case 0:
                self.add(1, f"arith.cmpi {rng.choice(TESTS)}, {a}, {b} : {type_}")
            case 1:
                self.add(width, f"arith.select {self.pick(1)}, {a}, {b} : {type_}")
            case 2 if other != width:
                cast = "trunci" if other < width else rng.choice(["extsi", "extui"])
                self.add(other, f"arith.{cast} {a} : {type_} to i{other}")
            case 3:
                yes = f"%t = arith.xori {a}, {b} : {type_}  scf.yield %t : {type_}"
                no = f"scf.yield {b} : {type_}"
                self.add(
                    width, f"scf.if {self.pick(1)} -> {type_} {{{yes}}} else {{{no}}}"
                )
            case 4:
                self.loop(width, a, b)
            case _:
                self.add(width, f"arith.{rng.choice(BINARY)} {a}, {b} : {type_}")

    def loop(self, width, init, other):
        start, stop, type_ = self.pick(4), self.pick(4), f"i{width}"
        step = self.add(4, "arith.constant 1 : i4")
        following = self.rng.choice(["%sum", "%carried", init, other])
        self.add(
            width,
            f"scf.for {self.rng.choice(['', 'unsigned'])} %i = {start} to {stop} "
            f"step {step} iter_args(%carried = {init}) -> {type_} : i4 {{"
            f"%sum = arith.addi %carried, {other} : {type_}  "
            f"scf.yield {following} : {type_}}}",
        )

    def text(self, name):
        """Its result mixes every value, so that none is dead."""
        total, factor = "%x", self.add(64, "arith.constant 1000003 : i64")
        for width, value in [(w, v) for w in WIDTHS for v in self.values[w]]:
            if width < 64:
                value = self.add(64, f"arith.extui {value} : i{width} to i64")
            total = self.add(64, f"arith.muli {total}, {factor} : i64")
            total = self.add(64, f"arith.addi {total}, {value} : i64")
        body = "\n".join(self.lines)
        return f"func.func @{name}(%x: i64, %y: i64) -> i64 {{\n{body}\nreturn {total} : i64}}"


@pytest.mark.parametrize("seed", range(4))
def test_canonicalize_keeps_the_result(seed, compiled):
    rng = random.Random(seed)
    program = Program(rng)
    for _ in range(200):
        program.step()
    text = program.text("f")
    plain, folded = compiled(text), compiled(text, "canonicalize")
    for _ in range(50):
        x, y = (
            rng.choice([0, -1, rng.getrandbits(63), -rng.getrandbits(8)]) for _ in "xy"
        )
        assert folded("f", x, y) == plain("f", x, y), (x, y)
