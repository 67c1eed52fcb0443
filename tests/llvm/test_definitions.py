"""A package that is generated from defs/LLVMOps.td beside the bundled one."""

from pathlib import Path

import tdgen
from tdgen import opt
from tdgen.target.llvm_ir import translate

DEFS = Path(__file__).parents[2] / "defs"


def test_a_package_without_hooks_translates_as_the_bundled_one(tmp_path):
    tdgen.generate([DEFS / "LLVMOps.td"], tmp_path)
    context = opt.make_context([tmp_path])
    for text in Path(__file__).with_name("programs.mlir").read_text().split("// -----"):
        assert translate(opt.parse(text, context)) == translate(opt.parse(text))
