"""The functions that the rules of LoweringPatterns.td call."""

from typing import Any

from xdsl.dialects import builtin

from tdgen.hooks import Hooks

hooks = Hooks()


@hooks.function("wrapFlags", "predicateNumber")
def same_number(attribute: Any) -> int:
    is_plain = isinstance(attribute, builtin.IntegerAttr)
    return int(attribute.value.data if is_plain else attribute.value)


@hooks.function("fastMathFlags")
def fast_math_flags(attribute: Any) -> int:
    """`reassoc` is arith's lowest bit and LLVM's highest. The others are in order."""
    flags = 0 if attribute is None else int(attribute.value)
    return flags >> 1 | (flags & 1) << 6


@hooks.function("noFlags")
def no_flags() -> None:
    """The attribute is left out."""
