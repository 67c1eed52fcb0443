"""ODS records, read into a frozen model of a dialect."""

from tdgen.ods.dialects import read_dialects
from tdgen.ods.model import Dialect

__all__ = ["Dialect", "read_dialects"]
