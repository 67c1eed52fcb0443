"""The loom project, translated by tdgen and built for real."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

import tdgen
from tdgen import opt

HERE = Path(__file__).parent
SPLIT = "\n// -----\n"


class Verdict(NamedTuple):
    printed: str = ""
    # The first error, and then its notes.
    messages: tuple[str, ...] = ()


class Translated:
    def __init__(self, result, output):
        self.output = output
        self.gaps = [gap for dialect in result.dialects for gap in dialect.gaps]
        self.context = opt.make_context(load=[output], generated=True)

    def parse(self, text):
        return opt.parse(text, self.context)

    def __call__(self, text, generic=False):
        try:
            module = self.parse(text)
            opt.verify(module, self.context)
        except tdgen.TdgenError as error:
            first = error.diagnostics[0]
            return Verdict(messages=(first.message, *(n.message for n in first.notes)))
        return Verdict(opt.to_text(module, generic=generic).strip())


@pytest.fixture(scope="session")
def translated():
    return Translated


@pytest.fixture(scope="session")
def loom(llvm_root, tmp_path_factory):
    output = tmp_path_factory.mktemp("loom") / "loom_dialects"
    result = tdgen.generate(HERE / "loom", output, include_dirs=[llvm_root / "include"])
    return Translated(result, output)


@pytest.fixture(scope="session")
def plugin(llvm_root, tmp_path_factory):
    compiler = shutil.which("clang++", path=llvm_root / "bin") or shutil.which("g++")
    if not (compiler and (llvm_root / "include/mlir/IR/Builders.h").exists()):
        reason = "needs a C++ compiler and MLIR's C++ headers"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    folder = tmp_path_factory.mktemp("plugin")
    includes = [
        f"-I{d}" for d in (folder, HERE / "loom/include", llvm_root / "include")
    ]
    tblgen = [
        llvm_root / "bin/mlir-tblgen",
        HERE / "loom/include/Loom/Loom.td",
        *includes,
    ]
    for kind in ("dialect", "enum", "op-interface", "typedef", "attrdef", "op"):
        for part in (f"{kind}-decls", f"{kind}-defs"):
            subprocess.run(
                [*tblgen, f"-gen-{part}", "-o", folder / f"{part}.inc"], check=True
            )
    flags = [
        "-std=c++17",
        "-O0",
        "-shared",
        "-fPIC",
        "-w",
        "-Wno-narrowing",
        "-Wno-parentheses",
    ]
    built = folder / "loom.so"
    subprocess.run(
        [compiler, *flags, *includes, HERE / "plugin.cpp", "-o", built], check=True
    )
    return built


@pytest.fixture(scope="session")
def real(llvm_root, plugin):
    """What mlir-opt, with the compiled dialect, makes of each text."""

    def run(texts, *flags):
        done = subprocess.run(
            [
                llvm_root / "bin/mlir-opt",
                f"--load-dialect-plugin={plugin}",
                "--split-input-file",
                "--mlir-print-op-on-diagnostic=false",
                *flags,
            ],
            input=SPLIT.join(texts),
            capture_output=True,
            text=True,
        )
        assert done.returncode in (0, 1), done.stderr[-2000:]
        owners = [
            i for i, text in enumerate(texts) for _ in range(text.count("\n") + 2)
        ]
        said = [[] for _ in texts]
        for line, kind, message in re.findall(
            r"(?m)^<stdin>:(\d+):\d+: (error|note): (.*)", done.stderr
        ):
            said[owners[int(line) - 1]].append((kind, message))
        verdicts = []
        for printed, found in zip(done.stdout.split(SPLIT.strip()), said, strict=True):
            second = [
                *(i for i, (k, _) in enumerate(found) if i and k == "error"),
                None,
            ]
            verdicts.append(
                Verdict(printed.strip(), tuple(m for _, m in found[: second[0]]))
            )
        return verdicts

    return run
