"""A released name of `tdgen.support.llvm.hooks`."""

from tdgen.support.llvm.hooks import hooks

__all__ = ["hooks"]
