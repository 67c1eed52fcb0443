"""Comparing the core dialects with mlir-opt, which runs once for many chunks of IR.

Chunks are a list of texts, one text with `// -----` lines between them, or the path of one.
"""

import re
import subprocess
from bisect import bisect_left
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import pytest

from tdgen import opt
from tdgen.diagnostics import TdgenError

SEPARATOR = "// -----\n"


class Outcome(NamedTuple):
    """The printed module, or else the first error's message."""

    text: str = ""
    error: str = ""


def listed(chunks):
    if isinstance(chunks, Path):
        chunks = chunks.read_text()
    found = chunks.split(SEPARATOR) if isinstance(chunks, str) else chunks
    assert found
    return [chunk.strip() + "\n" for chunk in found]


@pytest.fixture(scope="session")
def context():
    return opt.make_context(allow_unregistered=True, generated=True)


@pytest.fixture(scope="session")
def ours(context):
    """An `Outcome` for each chunk, after the passes of `pipeline`."""

    def run_one(chunk, pipeline, generic):
        try:
            module = opt.parse(chunk, context)
            opt.verify(module, context)
            if pipeline:
                opt.run_passes(module, pipeline, context)
            return Outcome(opt.to_text(module, context, generic=generic).strip())
        except TdgenError as problem:
            return Outcome(error=problem.diagnostics[0].message)

    def run(chunks, pipeline="", generic=False):
        return [run_one(chunk, pipeline, generic) for chunk in listed(chunks)]

    return run


@pytest.fixture(scope="session")
def theirs(llvm_root):
    """What mlir-opt makes of the same arguments as `ours`."""

    def run(chunks, pipeline="", generic=False):
        chunks = listed(chunks)
        command = [llvm_root / "bin/mlir-opt", "--split-input-file"]
        command += ["--allow-unregistered-dialect", "--mlir-print-local-scope"]
        command += ["--mlir-print-op-generic"] * generic
        command += [f"--pass-pipeline=builtin.module({pipeline})"] * bool(pipeline)
        done = subprocess.run(
            command, input=SEPARATOR.join(chunks), capture_output=True, text=True
        )
        assert done.returncode in (0, 1), done.stderr
        last_lines = list(accumulate(chunk.count("\n") + 1 for chunk in chunks))
        errors = {}
        for line, message in re.findall(r"<stdin>:(\d+):\d+: error: (.*)", done.stderr):
            errors.setdefault(bisect_left(last_lines, int(line)), message.strip())
        texts = done.stdout.split(SEPARATOR)
        assert len(texts) == len(chunks), done.stderr
        return [Outcome(t.strip(), errors.get(i, "")) for i, t in enumerate(texts)]

    return run


@pytest.fixture(scope="session")
def prints_as_mlir(ours, theirs):
    """Assert that valid chunks, in either form, print in both as mlir-opt prints them."""

    def check(chunks):
        chunks = listed(chunks)
        custom, generic = theirs(chunks), theirs(chunks, generic=True)
        assert [outcome.error for outcome in custom if outcome.error] == []
        for found, wanted in (
            (ours(chunks), custom),
            (ours(chunks, generic=True), generic),
            (ours([outcome.text for outcome in generic]), custom),
        ):
            for one, other in zip(found, wanted, strict=True):
                assert (one.error or one.text) == other.text

    return check


@pytest.fixture(scope="session")
def refuses_as_mlir(ours, theirs):
    """Assert that both refuse each chunk, with the same message."""

    def check(chunks):
        chunks = listed(chunks)
        found = zip(chunks, ours(chunks), theirs(chunks), strict=True)
        wrong = [
            f"{chunk}  ours:   {one.error or 'accepted'}\n  MLIR's: {other.error or 'accepted'}"
            for chunk, one, other in found
            if not other.error or one.error.strip() != other.error
        ]
        assert not wrong, "\n".join(wrong)

    return check


@pytest.fixture(scope="session")
def rewrites_as_mlir(ours, theirs):
    """Assert that a pipeline gives mlir-opt's text for each chunk."""

    def check(chunks, pipeline="canonicalize"):
        found = zip(ours(chunks, pipeline), theirs(chunks, pipeline), strict=True)
        for one, other in found:
            assert not other.error
            assert (one.error or one.text) == other.text

    return check
