"""A released name of `tdgen.support.rocdl.hooks`."""

from tdgen.support.rocdl.hooks import hooks

__all__ = ["hooks"]
