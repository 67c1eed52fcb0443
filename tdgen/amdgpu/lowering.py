"""A released name of `tdgen.conversions.passes`."""

from tdgen.conversions.passes import ConvertAMDGPUToROCDL

__all__ = ["ConvertAMDGPUToROCDL"]
