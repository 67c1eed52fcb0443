"""Seeded random programs. TDGEN_FUZZ=N runs N times as many."""

import os
import re
from random import Random

import pytest

from tdgen.diagnostics import TdgenError
from tests.tablegen.programs import Generator, mutated
from tests.tablegen.test_statements import PROGRAMS

ROUNDS = int(os.environ.get("TDGEN_FUZZ", "1"))
_LEFT_UNMADE = r"could not be fully resolved: .*\b(Base|Heavy)<"


@pytest.mark.parametrize("seed", range(60 * ROUNDS))
def test_well_typed_programs_give_llvms_records(oracle, seed):
    text = Generator(Random(seed)).program()
    if oracle.refuses(text) and re.search(_LEFT_UNMADE, oracle.complaint):
        pytest.skip("llvm-tblgen leaves a Class<x> unresolved; see docs/tablegen.md")
    oracle.assert_agrees(text)


@pytest.mark.parametrize("seed", range(10 * ROUNDS))
def test_damaged_programs_give_records_or_a_located_error(td, seed):
    random = Random(seed)
    originals = [Generator(random).program()] * 10
    originals += [text for text, _ in PROGRAMS.values()]
    refused = 0
    for original in originals:
        try:
            records = td.load(mutated(original, random))
        except TdgenError as problem:
            refused += 1
            assert problem.diagnostics[-1].span.source.path == "main.td"
            assert ": error: " in str(problem)
        else:
            assert set(records) <= set(td.json(records))
    assert refused
