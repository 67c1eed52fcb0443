"""A released name of `tdgen.conversions.amdgpu_to_rocdl`."""

from tdgen.conversions.amdgpu_to_rocdl import ConvertAMDGPUToROCDL

__all__ = ["ConvertAMDGPUToROCDL"]
