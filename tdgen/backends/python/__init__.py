"""A dialect's model as the files of a Python package."""

from tdgen.backends.python.package import HEADER, Emitter, Package
from tdgen.backends.shared.gaps import Gap

__all__ = ["HEADER", "Emitter", "Gap", "Package"]
