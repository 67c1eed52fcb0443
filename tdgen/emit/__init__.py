"""A dialect's model as the files of a Python package."""

from tdgen.emit.gaps import Gap
from tdgen.emit.package import HEADER, Emitter, Package

__all__ = ["HEADER", "Emitter", "Gap", "Package"]
