"""The TableGen language. See docs/tablegen.md."""

from tdgen.tablegen.head_start import HeadStart
from tdgen.tablegen.json_dump import dump_json
from tdgen.tablegen.loader import load
from tdgen.tablegen.pieces import SyntaxCache
from tdgen.tablegen.records import Dag, Record, Records, Value

__all__ = [
    "Dag",
    "HeadStart",
    "Record",
    "Records",
    "SyntaxCache",
    "Value",
    "dump_json",
    "load",
]
