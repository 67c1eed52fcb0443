"""`sin` and `cos` of an `f32`, as LLVM IR that needs no library.

The chip's own instructions lose a digit with each digit that the angle gains.
"""

import math

# The first bits of 2/pi, in pieces whose products with an f32 are exact in f64.
_TWO_OVER_PI = 0xA2F9836E4E441529FC2757D1F534DDC0DB6295993C439041F
_PIECES, _PIECE_BITS = 7, 28


def definitions() -> str:
    return _function("sin", 0) + _function("cos", 1)


def _function(name: str, quarter_turns: int) -> str:
    lines = ["%x = fpext float %angle to double"]

    def step(text: str) -> str:
        lines.append(f"%v{len(lines)} = {text}")
        return f"%v{len(lines) - 1}"

    def apply(op: str, a: str, b: str | float) -> str:
        return step(f"{op} double {a}, {b if isinstance(b, str) else f'{b:.17e}'}")

    def nearest(value: str) -> str:
        return step(f"call double @llvm.rint.f64(double {value})")

    def modulo_four(value: str) -> str:
        turns = nearest(apply("fmul", value, 0.25))
        return apply("fsub", value, apply("fmul", turns, 4.0))

    def series(square: str, first_power: int) -> str:
        total = "0.0"
        for k in reversed(range(7)):
            factor = (-1) ** k / math.factorial(2 * k + first_power)
            total = apply("fadd", apply("fmul", total, square), factor)
        return total

    # The angle is `quarters` whole quarter turns, and `rest` of another.
    quarters, rest = f"{quarter_turns}.0", "0.0"
    for place in range(1, _PIECES + 1):
        bits = _TWO_OVER_PI >> (_PIECES - place) * _PIECE_BITS
        piece = math.ldexp(bits % (1 << _PIECE_BITS), -place * _PIECE_BITS)
        rest = apply("fadd", rest, modulo_four(apply("fmul", "%x", piece)))
        whole = nearest(rest)
        quarters, rest = apply("fadd", quarters, whole), apply("fsub", rest, whole)
    rest, quarters = apply("fmul", rest, math.pi / 2), modulo_four(quarters)
    square = apply("fmul", rest, rest)
    sine, cosine = apply("fmul", rest, series(square, 1)), series(square, 0)
    # `quarters` is now -2 to 2, so just one of these terms counts.
    is_odd = apply("fcmp oeq", apply("fmul", quarters, quarters), 1.0)
    even = apply("fsub", "1.0", apply("fmul", apply("fmul", quarters, quarters), 0.5))
    terms = apply("fmul", cosine, quarters), apply("fmul", sine, even)
    value = step(f"select i1 {is_odd}, double {terms[0]}, double {terms[1]}")
    if name == "sin":
        is_zero = apply("fcmp oeq", "%x", 0.0)
        value = step(f"select i1 {is_zero}, double %x, double {value}")
    result = step(f"fptrunc double {value} to float")
    body = "\n".join([*lines, f"ret float {result}"])
    return f"define float @__ocml_{name}_f32(float %angle) nounwind {{\n{body}\n}}\n"
