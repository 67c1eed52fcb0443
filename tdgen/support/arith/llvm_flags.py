"""The functions that the rules of LoweringPatterns.td call.

The generator imports this module, which is quick as long as it does not import xDSL.
"""

from typing import Any

from tdgen.hooks import Hooks

hooks = Hooks()


@hooks.function("wrapFlags", "predicateNumber")
def same_number(attribute: Any) -> int:
    """Of an integer attribute, or of one that wraps an enum."""
    return int(getattr(attribute.value, "data", attribute.value))


@hooks.function("fastMathFlags")
def fast_math_flags(attribute: Any) -> int:
    """`reassoc` is arith's lowest bit and LLVM's highest. The others are in order."""
    flags = 0 if attribute is None else int(attribute.value)
    return flags >> 1 | (flags & 1) << 6


@hooks.function("noFlags")
def no_flags() -> None:
    """The attribute is left out."""
