"""Whatever the format, either every value reads back or generating warns."""

import itertools
import os
import re
from random import Random

from xdsl.dialects import builtin

import tdgen
from tdgen.ods.constraints import ConstraintReader
from tdgen.ods.definitions import read_definition
from tdgen.ods.ops import OpReader
from tdgen.ods.traits import TraitReader
from tdgen.tablegen import load
from tests.dialects.conftest import ARGUMENTS, PRELUDE
from tests.dialects.random_formats import OPERANDS, SUPPORT, random_attribute, random_op

SEED = int(os.environ.get("TDGEN_TEST_SEED", "1"))


def accepted(samples, path):
    """Those whose definition is not refused."""
    path.write_text(PRELUDE + SUPPORT + "".join(sample.text for sample in samples))
    records, constraints = load(path), ConstraintReader()
    traits = TraitReader(records, constraints)
    for sample in samples:
        record = records[sample.name]
        try:
            if record.is_a("Op"):
                OpReader(constraints, traits).read(record)
            else:
                read_definition(record, constraints, traits)
        except tdgen.TdgenError:
            continue
        yield sample


def quiet_samples(make, count, generate, tmp_path):
    """A dialect of random definitions, and those of them that got no warning."""
    random = Random(SEED)
    samples = [make(random, f"S{number}") for number in range(count)]
    samples = list(accepted(samples, tmp_path / "all.td"))
    dialect = generate(SUPPORT + "".join(sample.text for sample in samples))
    warned = {
        re.search(r"in the format of '(\w+)", warning)[1]
        for warning in dialect.result.warnings
    }
    quiet = [sample for sample in samples if sample.name not in warned]
    assert len(quiet) > count / 2, "too many warnings for them to be of use"
    return dialect, quiet


def combinations(sample):
    every = list(itertools.product(*(kind.values for kind in sample.fields.values())))
    for values in Random(SEED).sample(every, min(len(every), 10)):
        yield dict(zip(sample.fields, values, strict=True))


def generic_form(sample, values, number):
    groups = [values[name] for name, kind in sample.fields.items() if kind in OPERANDS]
    operands = [operand for group in groups for operand in group]
    properties = [f"{k} = {v}" for k, v in values.items() if isinstance(v, str)]
    if "AttrSized" in sample.text:
        sizes = ", ".join(str(len(group)) for group in groups)
        properties.append(f"operandSegmentSizes = array<i32: {sizes}>")
    body = "%c = arith.constant 1 : i8" * (number % 3 > 0)
    return (
        f'"t.{sample.name}"({", ".join(operands)}) '
        + f"<{{{', '.join(properties)}}}> " * bool(properties)
        + f"({{{body}}}) " * ("$body" in sample.text)
        + "{extra = 1} " * (number % 2)
        + f": ({', '.join(ARGUMENTS[operand[1:]] for operand in operands)}) -> ()"
    )


def test_ops(generate, tmp_path):
    dialect, samples = quiet_samples(random_op, 120, generate, tmp_path)
    failures = []
    for sample in samples:
        for number, values in enumerate(combinations(sample)):
            text = generic_form(sample, values, number)
            # What comes next must not be taken for an optional part at the end.
            after = ["%n = arith.constant 1 : i8", '"t.next"() : () -> ()'][number % 2]
            try:
                dialect.prints(f"{text}\n{after}")
            except (AssertionError, tdgen.TdgenError) as problem:
                failures.append(f"{sample.text}\n{text}\n{str(problem)[:300]}")
                break
    assert not failures, "\n".join(failures)


def test_attributes(generate, tmp_path):
    dialect, samples = quiet_samples(random_attribute, 200, generate, tmp_path)
    scope, failures = {"t": dialect.package, "builtin": builtin}, []
    for sample in samples:
        cls = getattr(dialect.package, f"{sample.name}Attr")
        for values in combinations(sample):
            made = cls(**{k: eval(v, scope) for k, v in values.items() if v})
            try:
                read = dialect.attribute(str(made))
            except tdgen.TdgenError as problem:
                read = problem
            if read != made:
                failures.append(f"{sample.text}\n{made!r} as {made} gives {read!r}")
                break
    assert not failures, "\n".join(failures)
