"""Random programs with masks and divergent branches store the same after any pass."""

import random
from itertools import count

import pytest

from tdgen import opt
from tests.transforms import wave

V, M = "vector<4xi32>", "vector<4xi1>"
KINDS = ("add", "or", "xor", "mul")
# Each gives a value of the first type. $i, $v and $m stand for earlier values.
STEPS = [
    *(("i", f"arith.{name}i $i, $i : i32") for name in wave.COMBINE),
    *[("i", "gpu.subgroup_broadcast $i, first_active_lane : i32")] * 3,
    ("i", "gpu.subgroup_reduce add $i : (i32) -> i32"),
    ("i", "amdgpu.swizzle_bitmode $i 31 0 1 : i32"),
    ("i", "amdgpu.dpp $i $i row_shr(1 : i32) : i32"),
    ("i", f"vector.extract $v[1] : i32 from {V}"),
    ("v", f"vector.insert $i, $v[1] : i32 into {V}"),
    ("v", f"vector.broadcast $i : i32 to {V}"),
    ("v", f"vector.shuffle $v, $v [1, 0, 7, 6] : {V}, {V}"),
    *(("i", f"vector.reduction <{k}>, $v, $i : {V} into i32") for k in KINDS),
    *(
        ("v", f"vector.multi_reduction <{k}>, $v, %zeros [] : {V} to {V}")
        for k in KINDS
    ),
]
HEAD = f"""func.func @f(%a: i32, %b: i32, %v: {V}, %m: {M}, %out: memref<i32>) {{
%zero = arith.constant 0 : i32
%one = arith.constant 1 : i32
%three = arith.constant 3 : i32
%zeros = arith.constant dense<0> : {V}
%some = arith.constant dense<[true, false, true, false]> : {M}
%all = arith.constant dense<true> : {M}
"""


class Writer:
    def __init__(self, seed):
        self.random, self.names = random.Random(seed), (f"%t{n}" for n in count())

    def pick(self, scope, kind="i"):
        return self.random.choice(scope[kind])

    def block(self, outer, depth):
        """Its text, and a number that it has. It often repeats an op from further out."""
        scope, lines = {kind: [*values] for kind, values in outer.items()}, []
        for _ in range(self.random.randint(2, 5) + 3 * (depth == 2)):
            name, is_nest = next(self.names), depth and self.random.random() < 0.35
            kind, text = (
                self.nest(scope, depth, name) if is_nest else self.step(scope, name)
            )
            scope[kind].append(name)
            if kind == "v":
                text += f"\n{name}e = vector.extract {name}[1] : i32 from {V}"
            lines += (
                text,
                f"memref.store {name}{'e' * (kind == 'v')}, %out[] : memref<i32>",
            )
        # A branch of only pure ops is one that a pass may want to hoist.
        is_silent = depth < 2 and self.random.random() < 0.4
        return "\n".join(lines[:: 1 + is_silent]), scope["i"][-1]

    def step(self, scope, name):
        if scope["steps"] and self.random.random() < 0.5:
            kind, text = self.pick(scope, "steps")
        else:
            kind, text = self.random.choice(STEPS)
            while "$" in text:
                at = text.index("$")
                text = text[:at] + self.pick(scope, text[at + 1]) + text[at + 2 :]
            scope["steps"].append((kind, text))
        if "reduction" in text and self.random.random() < 0.6:
            mask, type_ = self.pick(scope, "m"), V if kind == "v" else "i32"
            text = f"vector.mask {mask} {{ {text} }} : {M} -> {type_}"
        return kind, f"{name} = {text}"

    def nest(self, scope, depth, name):
        bits = f"{name}b = arith.andi {self.pick(scope)}, %three : i32"
        if self.random.random() < 0.4:
            inner = {**scope, "i": [*scope["i"], f"{name}i", f"{name}c"]}
            body, last = self.block(inner, depth - 1)
            return (
                "i",
                f"""{bits}
                {name} = scf.for {name}i = %zero to {name}b step %one
                    iter_args({name}c = %a) -> i32 : i32 {{ {body}\nscf.yield {last} : i32 }}""",
            )
        (yes, first), (no, second) = (self.block(scope, depth - 1) for _ in range(2))
        return (
            "i",
            f"""{bits}
            {name}t = arith.cmpi ugt, {name}b, %one : i32
            {name} = scf.if {name}t -> i32 {{ {yes}\nscf.yield {first} : i32 }}
                else {{ {no}\nscf.yield {second} : i32 }}""",
        )


def program(seed):
    scope = {
        "i": ["%a", "%b", "%a", "%b", "%zero", "%three"],
        "v": ["%v", "%v", "%zeros"],
        "m": ["%m", "%some", "%all"],
        "steps": [],
    }
    return f"{HEAD}{Writer(seed).block(scope, 2)[0]}\nreturn\n}}"


def stores(module):
    vectors = [tuple(range(5 * n + 1, 5 * n + 5)) for n in range(wave.LANES)]
    masks = [(1, 0, 0, 1), (0, 0, 0, 0), (1, 1, 0, 0), (0, 1, 1, 1)]
    arguments = (4, 7, 2, 9), (11, 5, 16, 30), vectors, masks, [None] * wave.LANES
    return wave.run(module.body.block.first_op, *arguments)


@pytest.mark.parametrize(
    "pipeline",
    [
        "cse",
        "canonicalize",
        "canonicalize{top-down=false},cse,symbol-dce",
        "convert-scf-to-cf,cse,canonicalize",
        # These are xDSL's.
        "licm,dce",
        "control-flow-hoist",
    ],
)
def test_a_pass_keeps_what_each_lane_stores(pipeline):
    context, changed = opt.make_context(generated=True), 0
    for seed in range(15):
        module = opt.parse(program(seed), context)
        before, text = stores(module), opt.to_text(module, context)
        opt.run_passes(module, pipeline, context)
        assert stores(module) == before, f"seed {seed}:\n{text}"
        changed += opt.to_text(module, context) != text
    assert changed > 3
