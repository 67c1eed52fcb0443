"""A released name of `tdgen.support.gpu.hooks`."""

from tdgen.support.gpu.hooks import hooks

__all__ = ["hooks"]
