"""How verifying and `canonicalize` grow: the CPU time for ten times the input.

    python benchmarks/growth.py [SHAPE...]

Linear growth gives a ratio near 10. tests/transforms/test_growth.py counts calls instead.
"""

import struct
import sys
import time

from tdgen import opt

SHAPES = {}


def shape(function):
    SHAPES[function.__name__] = function
    return function


def function(arguments, lines, result=""):
    ending = f"return {result}" if result else "return"
    type_ = result and f"-> {result.partition(':')[2]}"
    return "\n".join((f"func.func @f({arguments}) {type_} {{", *lines, ending, "}"))


@shape
def large_constant(n):
    data, type_ = struct.pack(f"<{50 * n}i", *range(50 * n)), f"tensor<{50 * n}xi32>"
    lines = [f'%w = arith.constant dense<"0x{data.hex()}"> : {type_}']
    for i in range(n):
        lines += (
            f"%v{i + 1} = arith.muli %v{i}, %w : {type_}",
            f"%i{i} = arith.constant {i} : index",
            f"%e{i} = tensor.extract %w[%i{i}] : {type_}",
            f"memref.store %e{i}, %m[] : memref<i32>",
        )
    return function(f"%v0: {type_}, %m: memref<i32>", lines, f"%v{n} : {type_}")


def branches(n, side, order=list):
    blocks = [
        f"^b{i}(%c{i}: i1):\nmemref.store %c{i}, %m[] : memref<i1>\n"
        f"cf.cond_br %c{i}, ^b{i + 1}(%c{i} : i1), ^s{i}\n"
        f"^s{i}:\n%u{i} = memref.load %m[] : memref<i1>\n{side.format(i=i, j=i + 1)}"
        for i in range(n)
    ]
    start = "%t = arith.constant true\ncf.br ^b0(%t : i1)"
    return function("%m: memref<i1>", [start, *order(blocks), f"^b{n}(%z: i1):"])


@shape
def dead_branches(n):
    return branches(n, "cf.br ^b{j}(%u{i} : i1)")


@shape
def dead_loops(n):
    return branches(n, "cf.cond_br %u{i}, ^s{i}, ^b{j}(%u{i} : i1)", reversed)


@shape
def jumps_listed_backward(n):
    store = "memref.store %c, %m[] : memref<i1>"
    blocks = [f"^b{i}:\n{store}\ncf.br ^b{i + 1}" for i in reversed(range(n))]
    lines = [f"cf.cond_br %c, ^b0, ^b{n}", *blocks, f"^b{n}:"]
    return function("%c: i1, %m: memref<i1>", lines)


@shape
def empty_blocks(n):
    load = "memref.load %m[] : memref<i1>"
    forks = [
        f"%c{i} = {load}\ncf.cond_br %c{i}, ^e{i}, ^t{i}\n^t{i}:" for i in range(n)
    ]
    jumps = [f"^e{i}:\ncf.br ^e{i + 1}" for i in range(n)]
    return function("%m: memref<i1>", [*forks, "cf.br ^e0", *jumps, f"^e{n}:"])


@shape
def sums_listed_backward(n):
    blocks = [
        f"^b{i}:\n%v{i + 1} = arith.addi %v{i}, %one : i32\n"
        f"memref.store %v{i + 1}, %m[] : memref<i32>\ncf.cond_br %c, ^b{i + 1}, ^b{n}"
        for i in reversed(range(n))
    ]
    lines = ["%one = arith.constant 1 : i32", "cf.br ^b0", *blocks, f"^b{n}:"]
    return function("%v0: i32, %c: i1, %m: memref<i32>", lines)


@shape
def wide_switch(n):
    cases = ", ".join(f"{i}: ^b{i}" for i in range(n))
    blocks = [f"^b{i}:\n%d{i} = arith.muli %x, %x : i32\ncf.br ^z" for i in range(n)]
    switch = f"cf.switch %x : i32, [default: ^z, {cases}]"
    return function("%x: i32", [switch, *blocks, "^z:"])


def affine_chain(n, step, first="%i"):
    lines = ["affine.for %i = 0 to 9 {"]
    for i in range(n):
        lines += (
            f"%v{i} = {step.format(f'%v{i - 1}' if i else first)}",
            f"affine.store %x, %m[%v{i}] : memref<?xi32>",
        )
    return function("%m: memref<?xi32>, %x: i32, %s: index", [*lines, "}"])


@shape
def affine_steps(n):
    return affine_chain(n, "affine.apply affine_map<(d) -> (d + 1)>({})")


@shape
def affine_doubling(n):
    return affine_chain(n, "affine.apply affine_map<(d) -> (d + d floordiv 3)>({})")


@shape
def affine_symbols(n):
    return affine_chain(n, "arith.muli {}, %s : index", "%s")


@shape
def sums(n):
    lines = [f"%v{i + 1} = arith.addi %v{i}, %one : i32" for i in range(n)]
    start = "%one = arith.constant 1 : i32"
    return function("%v0: i32", [start, *lines], f"%v{n} : i32")


def inserts(n, stored):
    type_, lines = f"vector<{n}xi32>", []
    for i in range(n):
        lines += (
            f"%x{i} = {stored.format(i=i, type=type_)}",
            f"%v{i + 1} = vector.insert %x{i}, %v{i}[{i}] : i32 into {type_}",
        )
    start = f"%v0 = arith.constant dense<0> : {type_}"
    return function(f"%w: {type_}", [start, *lines], f"%v{n} : {type_}")


@shape
def vector_copy(n):
    return inserts(n, "vector.extract %w[{i}] : i32 from {type}")


@shape
def vector_zeros(n):
    return inserts(n, "arith.constant 0 : i32")


@shape
def loop_of_stores(n):
    arguments = "".join(f", %m{i}: memref<index>" for i in range(n))
    stores = [f"memref.store %i, %m{i}[] : memref<index>" for i in range(n)]
    lines = ["scf.for %i = %a to %b step %b {", *stores, "}"]
    return function(f"%a: index, %b: index{arguments}", lines)


@shape
def known_conditions(n):
    lines = ["%c0 = arith.constant true"] + [
        f"%c{i + 1} = scf.if %c{i} -> i1 {{ scf.yield %c{i} : i1 }} else {{\n"
        f"%u = memref.load %m[] : memref<i1>\nscf.yield %u : i1 }}"
        for i in range(n)
    ]
    return function("%m: memref<i1>", lines, f"%c{n} : i1")


def seconds(text, context):
    module = opt.parse(text, context)
    start = time.process_time()
    opt.verify(module, context)
    opt.run_passes(module, "canonicalize", context)
    return time.process_time() - start


if __name__ == "__main__":
    context = opt.make_context(generated=True)
    for name in sys.argv[1:] or SHAPES:
        _, small, large = (seconds(SHAPES[name](n), context) for n in (5, 300, 3000))
        print(f"{name:24}{small:6.2f} s{large:7.2f} s{large / small:6.1f}x", flush=True)
