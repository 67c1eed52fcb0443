"""The types of MLIR's `quant` dialect. It is not bundled, so they are held as text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from xdsl.dialects import builtin

from tdgen.runtime.attributes import by_name, floats
from tdgen.runtime.attributes.spelling import spelled
from tdgen.runtime.errors import Undecided

# Each with its least and its greatest positive number.
_EXPRESSED = {
    "f16": (builtin.f16, 2.0**-24, 65504.0),
    "bf16": (builtin.bf16, 2.0**-133, (2 - 2.0**-7) * 2.0**127),
    "f32": (builtin.f32, 2.0**-149, (2 - 2.0**-23) * 2.0**127),
    "f64": (builtin.f64, 2.0**-1074, (2 - 2.0**-52) * 2.0**1023),
}
_NUMBER = r"-?\d{1,18}"
_SCALE = rf"-?\d+\.\d*(?:[eE][-+]?\d+)?(?::{_NUMBER})?"
_UNIFORM = re.compile(
    rf"(?P<sign>[su]?i|u)(?P<width>[1-9]\d?)(?:<(?P<low>{_NUMBER}):(?P<high>{_NUMBER})>)?"
    rf":(?P<expressed>{'|'.join(_EXPRESSED)})(?P<axis>:{_NUMBER})?,"
    rf"(?P<scales>(?(axis)\{{{_SCALE}(?:,{_SCALE})*\}}|{_SCALE}))"
)
_NO_AXIS = re.compile(r"[^,{]*,[^{]*")


class Uniform(NamedTuple):
    """The parameters of a `!quant.uniform`. Without an axis it has one scale."""

    is_signed: bool
    storage: Any
    expressed: Any
    scales: Sequence[float]
    zero_points: Sequence[int]
    axis: int | None
    low: int
    high: int

    @property
    def has_bounds(self) -> bool:
        return (self.low, self.high) != limits(self.is_signed, self.storage.bitwidth)

    def body(self) -> str:
        """As MLIR spells it, but that `si8` stays, as its storage type differs."""
        head = str(self.storage) if self.is_signed else f"u{self.storage.bitwidth}"
        head += f"<{self.low}:{self.high}>" * self.has_bounds + f":{self.expressed}"
        scales = ",".join(
            floats.spell(scale, builtin.f64) + f":{zero}" * bool(zero)
            for scale, zero in zip(self.scales, self.zero_points, strict=True)
        )
        if self.axis is None:
            return f"{head}, {scales}"
        return f"{head}:{self.axis}, {{{scales}}}"

    def fault(self) -> str:
        """MLIR's complaint, if it has one."""
        least, greatest = limits(self.is_signed, width := self.storage.bitwidth)
        _, tiny, huge = _EXPRESSED.get(str(self.expressed), _EXPRESSED["f64"])
        wild = [scale for scale in self.scales if not tiny <= scale <= huge]
        if width > 32:
            return f"illegal storage type size: {width}"
        if self.low < least:
            return f"illegal storage type minimum: {self.low}"
        if self.high > greatest:
            return f"illegal storage type maximum: {self.high}"
        if wild:
            return f"scale {wild[0]:e} out of expressed type range [{tiny:e}, {huge:e}]"
        if self.low >= self.high:
            return f"illegal storage min and storage max: ({self.low}:{self.high})"
        return f"illegal quantized dimension: {self.axis}" * ((self.axis or 0) < 0)

    def type(self) -> Any:
        return by_name.OpaqueType("quant.uniform", True, False, self.body())


def limits(is_signed: bool, width: int) -> tuple[int, int]:
    return -is_signed << width - 1, (1 << width - is_signed) - 1


@lru_cache(maxsize=1024)
def read_uniform(body: str) -> Uniform | None:
    """From the text between the brackets. None for a rarer form, or for nonsense."""
    found = _UNIFORM.fullmatch("".join(body.split()))
    if found is None:
        return None
    is_signed, width = found["sign"][0] != "u", int(found["width"])
    sign = builtin.Signedness["SIGNED" if found["sign"] == "si" else "SIGNLESS"]
    pairs = [pair.partition(":") for pair in found["scales"].strip("{}").split(",")]
    least, greatest = limits(is_signed, width)
    return Uniform(
        is_signed,
        builtin.IntegerType(width, sign),
        _EXPRESSED[found["expressed"]][0],
        tuple(float(scale) for scale, _, _ in pairs),
        tuple(int(zero or 0) for _, _, zero in pairs),
        int(found["axis"][1:]) if found["axis"] else None,
        int(found["low"] or least),
        int(found["high"] or greatest),
    )


def _body(type_: Any) -> str:
    return spelled(type_).partition("<")[2][:-1]


def kind(type_: Any) -> str:
    """`any`, `calibrated`, `uniform`, `per_axis` or `sub_channel`; else nothing."""
    symbol = by_name.symbol_of(type_)
    if symbol != "!quant.uniform":
        return symbol.removeprefix("!quant.") * symbol.startswith("!quant.")
    body = _body(type_)
    if _NO_AXIS.fullmatch(body):
        return "uniform"
    return "sub_channel" if "{" in body.partition(",")[0] else "per_axis"


def parameters(type_: Any) -> Uniform:
    found = read_uniform(_body(type_))
    if found is None:
        raise Undecided(type_)
    return found
