"""MLIR's own dialects, generated from their unmodified files, against mlir-opt."""

import importlib
import os
import random
import re
import subprocess
import sys
from bisect import bisect
from itertools import accumulate

import coverage_table
import pytest
from upstream_dialects import FILES, job
from xdsl.ir import Attribute

import tdgen
from tdgen import opt

SPLIT = "\n// -----\n"


@pytest.fixture
def upstream(llvm_root, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)

    def generate(name):
        inputs, folders = job(name, llvm_root / "include")
        output = tmp_path / re.sub(r"\W", "_", tmp_path.name)
        (report,) = tdgen.generate(
            inputs, output, include_dirs=folders, dialect=name
        ).dialects
        importlib.invalidate_caches()
        return report, importlib.import_module(f"{output.name}.{report.folder}")

    return generate


@pytest.mark.parametrize("name", FILES)
def test_a_dialect_generates_imports_and_builds_its_defaults(upstream, name):
    report, package = upstream(name)
    ops = list(package.DIALECT.operations)
    assert len({op.name for op in ops}) == report.ops > 0
    defaults = [field.default for op in ops for field in op.layout.inherent.values()]
    assert all(isinstance(default, Attribute | None) for default in defaults)
    stale = "docs/coverage.md is stale: run benchmarks/coverage_table.py"
    assert coverage_table.written()[name] == coverage_table.counts(report), stale
    assert undefined_names(*package.__path__) == ""


def undefined_names(folder):
    """What ruff says of names that are used but never bound."""
    if not os.environ.get("CI"):
        pytest.importorskip("ruff", reason="needs tdgen[lint]")
    command = [sys.executable, "-m", "ruff", "check", "-qn", "--isolated", folder]
    done = subprocess.run(
        [*command, "--select", "F821,F822,F823"], capture_output=True, text=True
    )
    return done.stdout + done.stderr


def test_an_undefined_name_would_be_found(tmp_path):
    (tmp_path / "ops.py").write_text("def print_body():\n    p.struct()\n")
    assert "Undefined name `p`" in undefined_names(tmp_path)


def mlir_opt(llvm_root, chunks):
    """What each chunk prints as, or its first error; None if it crashes mlir-opt."""
    command = [
        llvm_root / "bin/mlir-opt",
        "--split-input-file",
        "--mlir-print-local-scope",
    ]
    done = subprocess.run(
        command,
        input=SPLIT.join(chunks),
        capture_output=True,
        text=True,
        env=os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"},
    )
    if done.returncode < 0:
        if not (half := len(chunks) // 2):
            return [None]
        return mlir_opt(llvm_root, chunks[:half]) + mlir_opt(llvm_root, chunks[half:])
    verdicts = [text.strip() for text in done.stdout.split(SPLIT.strip())]
    starts = list(accumulate((chunk.count("\n") + 2 for chunk in chunks), initial=1))
    for line, message in re.findall(
        r"^<stdin>:(\d+):\d+: error: (.*)", done.stderr, re.M
    ):
        index = bisect(starts, int(line)) - 1
        verdicts[index] = verdicts[index] or message
    return verdicts


def comparable(verdict):
    """Without the names that C++ gives results, or the type that a message quotes."""
    return re.sub(r"(?m)^ *%.*? = |, but got.*", "", verdict)


def our_verdict(text, context):
    try:
        module = opt.parse(text, context)
        opt.verify(module, context)
    except tdgen.TdgenError as problem:
        return problem.diagnostics[0].message
    return opt.to_text(module).strip()


@pytest.mark.parametrize(
    "name", ["rocdl", "arith", "complex", "math", "nvvm", "vector"]
)
def test_random_ops_get_mlirs_verdict_and_text(upstream, instances_of, llvm_root, name):
    report, package = upstream(name)
    context = opt.make_context(load=[package])
    incomplete = {
        gap.owner for gap in report.gaps if gap.kind in ("syntax", "verification")
    }
    instances = instances_of(package, context, random.Random(22))
    ops = [
        op
        for op in package.DIALECT.operations
        if op.name not in incomplete and not op.layout.groups["region"].members
    ]
    chunks = [
        instances.function(op) for op in ops for _ in range(2 if len(ops) > 100 else 6)
    ]
    accepted = 0
    for chunk, expected in zip(chunks, mlir_opt(llvm_root, chunks), strict=True):
        actual = our_verdict(chunk, context)
        if expected is None:
            assert not actual.startswith("module"), chunk
            continue
        # MLIR prints the buffer ops in a form that loses their operands' types.
        if expected.startswith("module") and '"rocdl.raw.buffer' in actual:
            continue
        assert comparable(actual) == comparable(expected), chunk
        if expected.startswith("module"):
            accepted += 1
            assert our_verdict(expected, context) == actual
    assert len(chunks) / 10 < accepted < len(chunks)
