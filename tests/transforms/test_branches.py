"""Simplifying branches, and erasing the blocks that this cuts off."""

import random

import pytest

from tdgen import opt
from tests.transforms import wave


def flow(seed):
    """Blocks that branch at random, in loops too. A backward branch uses up fuel."""
    draw = random.Random(seed)
    count = draw.randint(3, 10)
    blocks = []
    for n in range(count):
        lines, x = [f"^b{n}(%f{n}: i32, %x{n}: i32):"], f"%x{n}"
        for k in range(draw.choice((0, 0, 1, 2))):
            lines += [f"%y{n}_{k} = arith.addi {x}, %one : i32"]
            x = f"%y{n}_{k}"
            lines += [f"memref.store {x}, %m[] : memref<i32>"] * draw.randint(0, 1)

        def to(least, most=count, fuel=f"%f{n}", x=x):
            return f"^b{draw.randint(least, most)}({fuel}, {x} : i32, i32)"

        onward = to(n + 1, min(n + 2, count))
        match draw.choice(("jump", "jump", "%true", "%false", "%c", "loop")):
            case "jump":
                lines.append(f"cf.br {onward}")
            case "loop":
                lines += (
                    f"%t{n} = arith.cmpi ne, %f{n}, %zero : i32",
                    f"%less{n} = arith.subi %f{n}, %one : i32",
                    f"cf.cond_br %t{n}, {to(0, n, f'%less{n}')}, {onward}",
                )
            case condition:
                lines.append(f"cf.cond_br {condition}, {onward}, {to(n + 1)}")
        blocks.append("\n".join(lines))
    draw.shuffle(blocks)
    return f"""func.func @f(%fuel: i32, %c: i1, %m: memref<i32>) {{
      %true = arith.constant true
      %false = arith.constant false
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      cf.br ^b0(%fuel, %one : i32, i32)
      {" ".join(blocks)}
      ^b{count}(%f: i32, %x: i32): memref.store %x, %m[] : memref<i32>
      return
    }}"""


@pytest.mark.parametrize("top_down", ["true", "false"])
def test_random_control_flow_stores_the_same(top_down):
    context, arguments = opt.make_context(), ((0, 3, 2, 5), (0, 0, 1, 1), [None] * 4)
    for seed in range(60):
        module = opt.parse(flow(seed), context)
        before = wave.run(function := module.body.block.first_op, *arguments)
        opt.run_passes(module, f"canonicalize{{top-down={top_down}}}", context)
        assert wave.run(function, *arguments) == before, seed


def canonical(text, options=""):
    opt.run_passes(module := opt.parse(text), f"canonicalize{{{options}}}")
    return opt.to_text(module)


@pytest.mark.parametrize("entry", ["return", "cf.cond_br %t, ^out, ^a(%x : i32)"])
def test_values_that_come_to_use_themselves_go_with_their_blocks(entry):
    text = f"""func.func @f(%x: i32, %m: memref<i32>) {{
      %t = arith.constant true
      %one = arith.constant 1 : i32
      {entry}
    ^a(%v: i32):
      %y = arith.addi %v, %one : i32
      cf.br ^b
    ^b:
      %z = arith.addi %y, %one : i32
      memref.store %z, %m[] : memref<i32>
      cf.br ^a(%z : i32)
    ^out:
      return
    }}"""
    assert "arith" not in canonical(text, "region-simplify=disabled")


def test_a_value_of_a_graph_may_use_itself():
    text = "%c = arith.constant 0 : i32\n%v = arith.addi %v, %c : i32"
    assert "arith.addi %0, %c0_i32" in canonical(text)


def test_a_branch_that_becomes_a_jump_keeps_its_loop_annotation():
    text = """func.func @f(%m: memref<i1>) {
      %t = arith.constant true
      cf.br ^again
    ^again:
      memref.store %t, %m[] : memref<i1>
      cf.cond_br %t, ^again, ^out {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
    ^out:
      return
    }"""
    assert "cf.br ^bb1 {loop_annotation" in canonical(text)
