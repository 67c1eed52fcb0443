"""An interpreter that runs a function on a wave of lanes, in step, as a GPU does.

It shares no code with the folds. Each lane's numbers are unsigned, and vectors are tuples.
"""

import operator
from functools import reduce

from xdsl.dialects import builtin

LANES, SIZE, WRAP = 4, 4, 1 << 32
COMBINE = {
    **{"add": operator.add, "sub": operator.sub, "mul": operator.mul},
    **{"and": operator.and_, "or": operator.or_, "xor": operator.xor},
    **{"maxu": max, "minu": min},
}


def run(function, *arguments):
    """What each lane stores, in order. Each argument has a value for every lane."""
    wave = Wave()
    wave.region(
        function.regions[0], {n: [a[n] for a in arguments] for n in range(LANES)}
    )
    return wave.stored


class Wave:
    def __init__(self):
        self.values = {}
        self.stored = [[] for _ in range(LANES)]

    def operands(self, values, lane):
        return [self.values[value, lane] for value in values]

    def define(self, values, by_lane):
        for lane, given in by_lane.items():
            self.values.update(
                ((v, lane), n) for v, n in zip(values, given, strict=True)
            )

    def region(self, region, arguments):
        """What each lane yields. The earliest block goes first, so lanes meet again."""
        if not (arguments and region.first_block):
            return dict.fromkeys(arguments, ())
        blocks, waiting, done = [*region.blocks], {region.first_block: arguments}, {}
        while waiting:
            block = min(waiting, key=blocks.index)
            self.define(block.args, lanes := waiting.pop(block))
            *ops, last = block.ops
            for op in ops:
                self.define(op.results, self.op(op, sorted(lanes)))
            for lane in lanes:
                target, passed = self.exit(last, lane)
                goal = waiting.setdefault(target, {}) if target else done
                goal[lane] = self.operands(passed, lane)
        return done

    def exit(self, op, lane):
        if op.name != "cf.cond_br":
            return next(iter(op.successors), None), op.operands
        if self.values[op.condition, lane]:
            return op.successors[0], op.true_dest_operands
        return op.successors[1], op.false_dest_operands

    def op(self, op, lanes):
        given = {lane: self.operands(op.operands, lane) for lane in lanes}
        match op.name:
            case "scf.if":
                then, other = (
                    {n: () for n in lanes if given[n][0] == t} for t in (1, 0)
                )
                return self.region(op.regions[0], then) | self.region(
                    op.regions[1], other
                )
            case "scf.for":
                while going := {n: g for n, g in given.items() if g[0] < g[1]}:
                    arguments = {n: [g[0], *g[3:]] for n, g in going.items()}
                    for n, carried in self.region(op.regions[0], arguments).items():
                        at, stop, step = given[n][:3]
                        given[n] = [at + step, stop, step, *carried]
                return {lane: given[lane][3:] for lane in lanes}
            case "vector.mask":
                *masked, last = op.regions[0].block.ops
                for inner in masked:
                    for n in lanes:
                        operands = self.operands(inner.operands, n)
                        self.define(
                            inner.results, {n: [alone(inner, operands, given[n][0])]}
                        )
                return {n: self.operands(last.operands, n) for n in lanes}
            case "gpu.subgroup_broadcast":
                return dict.fromkeys(lanes, given[lanes[0]])
            case "gpu.subgroup_reduce":
                return dict.fromkeys(lanes, [sum(g[0] for g in given.values()) % WRAP])
            case "amdgpu.swizzle_bitmode":
                return {lane: given.get(lane ^ 1, [0]) for lane in lanes}
            case "amdgpu.dpp":
                return {
                    n: [given[n - 1][1] if n - 1 in given else given[n][0]]
                    for n in lanes
                }
            case "memref.store":
                for lane in lanes:
                    self.stored[lane].append(given[lane][0])
                return {}
        return {lane: [alone(op, given[lane])] for lane in lanes}


def alone(op, operands, mask=(1,) * SIZE):
    """The result of an op that involves no other lane."""
    match op.name.partition(".")[2], operands:
        case "constant", _:
            wrap = 2 if "i1" in str(op.value.type) else WRAP
            if isinstance(op.value, builtin.IntegerAttr):
                return op.value.value.data % wrap
            return tuple(number % wrap for number in op.value.get_values())
        case "select", [condition, yes, no]:
            return yes if condition else no
        case "cmpi", [a, b]:
            test = ("eq", "ne", *("lt", "le", "gt", "ge") * 2)[op.predicate.value.data]
            return int(getattr(operator, test)(a, b))
        case "broadcast", [number]:
            return (number,) * SIZE
        case "extract", [vector]:
            return vector[op.static_position.get_values()[0]]
        case "insert", [number, vector]:
            at = op.static_position.get_values()[0]
            return (*vector[:at], number, *vector[at + 1 :])
        case "shuffle", [first, second]:
            return tuple((first + second)[at] for at in op.mask.get_values())
        case "reduction", [vector, start]:
            chosen = (n for n, is_on in zip(vector, mask, strict=True) if is_on)
            return reduce(COMBINE[str(op.kind.value)], chosen, start) % WRAP
        case "multi_reduction", [vector, starts]:
            rows = zip(vector, starts, mask, strict=True)
            combine = COMBINE[str(op.kind.value)]
            return tuple(combine(n, s) % WRAP if is_on else s for n, s, is_on in rows)
        case mnemonic, [a, b]:
            return COMBINE[mnemonic.removesuffix("i")](a, b) % WRAP
    raise NotImplementedError(op.name)
