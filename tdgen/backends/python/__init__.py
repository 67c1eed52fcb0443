"""A dialect's model as the files of a Python package."""

from tdgen.backends.python.gaps import Gap
from tdgen.backends.python.package import HEADER, Emitter, Package

__all__ = ["HEADER", "Emitter", "Gap", "Package"]
