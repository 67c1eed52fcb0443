import re
import subprocess
from bisect import bisect
from functools import cache
from itertools import accumulate

import pytest

import tdgen
from tdgen import opt
from tdgen.diagnostics import TdgenError

SPLIT = "// -----"


def as_function(source):
    """Wrap `%x: type, ... | ops` in a function. `LDS` and `FAT` stand for memory spaces."""
    source = source.replace("LDS", "#gpu.address_space<workgroup>")
    source = source.replace("FAT", "#amdgpu.address_space<fat_raw_buffer>")
    if "|" not in source.partition("\n")[0]:
        return source
    arguments, _, body = source.partition("|")
    return f"func.func @f({arguments}) {{\n{body}\nreturn\n}}"


class Tdgen:
    """tdgen-opt, in this process."""

    def __init__(self, load=()):
        self.context = opt.make_context(load)

    def __call__(self, source, passes=""):
        module = opt.parse(as_function(source), self.context)
        opt.verify(module, self.context)
        if passes:
            opt.run_passes(module, passes, self.context)
        return opt.to_text(module)

    def lower(self, source, chip="gfx1250"):
        return self(source, f"convert-amdgpu-to-rocdl{{chipset={chip}}}")

    def error(self, source, passes=""):
        """The first message, or None."""
        try:
            self(source, passes)
        except TdgenError as problem:
            return problem.diagnostics[0].message
        return None


class Llvm:
    """The tools of LLVM and MLIR 22."""

    def __init__(self, root):
        self.root = root
        # A test that runs for both packages asks the same questions twice.
        self.run = cache(self._run)

    def _run(self, tool, *flags, text, check=True):
        command = [self.root / "bin" / tool, *flags]
        done = subprocess.run(command, input=text, capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done

    def each(self, sources, *flags):
        """What mlir-opt prints for each source, and its first error or None."""
        chunks = [as_function(source) for source in sources]
        flags = ("--split-input-file", "--mlir-print-local-scope", *flags)
        text = f"\n{SPLIT}\n".join(chunks)
        done = self.run("mlir-opt", *flags, text=text, check=False)
        starts = list(accumulate((c.count("\n") + 2 for c in chunks), initial=1))
        errors = {}
        for line, message in re.findall(r"<stdin>:(\d+):\d+: error: (.*)", done.stderr):
            errors.setdefault(bisect(starts, int(line)) - 1, message)
        printed = done.stdout.split(SPLIT)
        assert len(printed) == len(chunks), done.stderr
        return [(text.strip(), errors.get(i)) for i, text in enumerate(printed)]

    def lower(self, source, chip="gfx1250"):
        flag = f"--convert-amdgpu-to-rocdl=chipset={chip}"
        return self.run("mlir-opt", flag, text=as_function(source)).stdout

    def finish(self, lowered):
        """LLVM IR, by MLIR's own passes for all that is not `amdgpu`."""
        passes = ["--convert-scf-to-cf", "--convert-cf-to-llvm"]
        passes += ["--finalize-memref-to-llvm", "--convert-arith-to-llvm"]
        passes += ["--convert-vector-to-llvm"]
        passes += ["--convert-func-to-llvm", "--reconcile-unrealized-casts"]
        module = self.run("mlir-opt", *passes, text=lowered).stdout
        return self.run("mlir-translate", "--mlir-to-llvmir", text=module).stdout

    def simplify(self, ir):
        """With every call inlined and every constant folded."""
        tidy = "function(instcombine<no-verify-fixpoint>,early-cse,dce)"
        passes = f"-passes={tidy},cgscc(inline),{tidy},strip"
        flags = ("-S", "-mtriple=amdgcn-amd-amdhsa", "-inline-threshold=99999", passes)
        return self.run("opt", *flags, text=ir).stdout

    def instructions(self, lowered, chip="gfx1250"):
        flags = ("-mtriple=amdgcn-amd-amdhsa", f"-mcpu={chip}")
        assembly = self.run("llc", *flags, text=self.finish(lowered)).stdout
        return re.findall(r"^\t([a-z].*?)\s*(?:;.*)?$", assembly, re.M)


@pytest.fixture(scope="session")
def llvm(llvm_root):
    return Llvm(llvm_root)


@pytest.fixture(scope="session")
def ours():
    return Tdgen()


@pytest.fixture(scope="session")
def from_definitions(tmp_path_factory):
    """Gives a `Tdgen` that has loaded the package generated from a `.td` file."""

    def generate(path, include_dirs=()):
        folder = tmp_path_factory.mktemp("generated")
        tdgen.generate([path], folder, include_dirs=include_dirs, strict=True)
        return Tdgen([folder])

    return generate


@pytest.fixture(scope="session")
def upstream(llvm_root, from_definitions):
    include = llvm_root / "include"
    return from_definitions(include / "mlir/Dialect/AMDGPU/IR/AMDGPU.td", [include])


@pytest.fixture(params=["ours", "upstream"])
def either(request):
    """The bundled package, then one generated from MLIR's own file."""
    return request.getfixturevalue(request.param)
