"""A released name of `tdgen.support.amdgpu.hooks`."""

from tdgen.support.amdgpu.hooks import hooks

__all__ = ["hooks"]
