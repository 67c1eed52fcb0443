"""The former place of `opaque`."""

from tdgen.ir.opaque import opaque

__all__ = ["opaque"]
