"""Runs tests that were written for `kiln-opt`, with no C++ built: `lit examples/lit`.

`tdgen-opt` and LLVM's `FileCheck` must be on the path.
"""

import atexit
import shlex
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lit.formats import ShTest

import tdgen

config: Any = globals()["config"]  # lit supplies it.
here = Path(__file__).parent
scratch = TemporaryDirectory()
atexit.register(scratch.cleanup)
generated = str(Path(scratch.name, "generated"))
tdgen.generate(here / "Kiln.td", generated)

config.name = "kiln"
config.test_format = ShTest()
config.suffixes = [".mlir"]
config.test_source_root = str(here)
config.test_exec_root = scratch.name
config.substitutions.append(
    (r"\bkiln-opt\b", f"tdgen-opt --load {shlex.quote(generated)} --print-aliases")
)
