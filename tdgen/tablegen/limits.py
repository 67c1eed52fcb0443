"""How much one load may ask for. docs/tablegen.md lists these."""

from collections.abc import Callable
from contextvars import ContextVar

from tdgen.tablegen.places import Failure

NESTING = 200
INCLUDE_DEPTH = 200
INCLUDES = 100_000
INPUT_SIZE = 32_000_000
RECURSION = 1_000
BITS = 65_536
VALUE_SIZE = 4_000_000
BYTES_PER_ITEM = 16  # What a string adds to the size of the list that holds it.
VALUE_DEPTH = 200
STRING_SIZE = 64_000_000
RECORDS = 500_000
JSON_RECORD_SIZE = 16_000_000
JSON_SIZE = 200_000_000

# Many small things can add up where no one of them is large, so all evaluation is
# metered. A unit is roughly 8 bytes kept or 200 ns spent.
# A file may do a little more than one statement, and more again for each character of
# its text: the densest of LLVM's files needs 12.
WORK = 44_000_000
WORK_PER_CHARACTER = 16
STATEMENT_WORK = 40_000_000
OPERATOR_COST = 10
ITERATION_COST = 15
FIELD_COST = 3
RECORD_COST = 50

# Room for NESTING levels of the grammar and RECURSION levels of instantiation.
PYTHON_FRAMES = 20_000


# The running load's `World.spend`, for the code that builds and compares values.
METER: ContextVar[Callable[[int], None]] = ContextVar("meter", default=lambda _: None)


def spend(units: int) -> None:
    METER.get()(units)


def exceeded(what: str, limit: int, at: int | None = None) -> Failure:
    return Failure(f"{what} exceeds the limit of {limit:,}", at)
