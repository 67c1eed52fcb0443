import re
import subprocess

import pytest

from tdgen import opt
from tdgen.diagnostics import TdgenError
from tdgen.target.llvm_ir import translate


@pytest.fixture(scope="session")
def tool(llvm_root):
    """Run one of LLVM's programs on text, and give its output."""

    def run(name, text, *flags):
        command = [llvm_root / "bin" / name, *flags]
        done = subprocess.run(command, input=text, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def both_translations(tool):
    """Our LLVM IR and mlir-translate's, each as LLVM prints it without local names."""

    def normal(ir):
        text = tool("opt", ir, "-S", "-passes=strip")
        # Declarations of intrinsics come in no fixed order, and the attribute groups with them.
        groups = dict(re.findall(r"^attributes (#\d+) = (.*)", text, re.M))
        text = re.sub(r"^(attributes|;|source_filename).*", "", text, flags=re.M)
        lines = re.sub(r"#\d+", lambda match: groups[match[0]], text).splitlines()
        declared = sorted(line for line in lines if line.startswith("declare"))
        return [line for line in lines if line and line not in declared] + declared

    def both(text, context=None):
        theirs = tool("mlir-translate", text, "--mlir-to-llvmir")
        return normal(translate(opt.parse(text, context), context)), normal(theirs)

    return both


@pytest.fixture
def refusal():
    """The first line of the error that reading, verifying or translating gives."""

    def refuse(text):
        with pytest.raises(TdgenError) as failure:
            translate(opt.parse(text, name="in.mlir"))
        return str(failure.value).splitlines()[0]

    return refuse
