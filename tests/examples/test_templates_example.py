"""examples/templates, run on the bundled ROCDL definitions."""

import json
import shutil
import subprocess

import pytest
from tdgen.dialects import rocdl
from xdsl.dialects import builtin
from xdsl.ir import Block

import tdgen
from tdgen import opt
from tdgen.opt.llvm_ir import translate
from tdgen.runtime import OpError

MAIN = r"""
#include <stdio.h>
#include "intrinsics.h"
int main(void) {
  for (const struct rocdl_intrinsic *row = ROCDL_INTRINSICS; row->op; row++)
    printf("%s %s %llu\n", row->op, row->name, row->immediates);
}
"""
KERNEL = "llvm.func @f() { rocdl.s.sleep 3\n llvm.return }"


@pytest.fixture(scope="module")
def package(request, tmp_path_factory):
    root, out = request.config.rootpath, tmp_path_factory.mktemp("templated")
    folders = [root / "examples/templates" / name for name in ("tables", "checked")]
    tdgen.generate(root / "defs/ROCDLOps.td", out, templates=folders)
    return out / "rocdl"


def test_the_json_is_the_table(package):
    rows = json.loads((package / "intrinsics.json").read_text())
    assert rows.keys() == rocdl.INTRINSICS.keys()
    row = rows["rocdl.global.load.async.to.lds.b32"]
    assert row["intrinsic"] == "llvm.amdgcn.global.load.async.to.lds.b32"
    assert row["immediates"] == {"2": "offset", "3": "aux"}
    assert row["operands"] == ["globalPtr", "ldsPtr"]


def test_the_header_compiles_to_the_table(package):
    if not (compiler := shutil.which("cc")):
        pytest.skip("needs a C compiler")
    (package / "main.c").write_text(MAIN)
    subprocess.run([compiler, "-Wall", "-Werror", "main.c"], cwd=package, check=True)
    assert subprocess.check_output(package / "a.out", text=True).splitlines() == [
        f"{op} {row.name} {sum(1 << position for position in row.immediates)}"
        for op, row in rocdl.INTRINSICS.items()
    ]


def test_checked_ops_refuse_a_wrong_type_at_once_and_still_lower(package):
    context = opt.make_context(load=[package.parent])
    wide = Block(arg_types=[builtin.i64]).args[0]
    with pytest.raises(OpError, match="operand #0 must be 32-bit signless integer"):
        context.get_op("rocdl.ds_swizzle")(wide, wide)
    module = opt.parse(KERNEL, context)
    sleep = next(op for op in module.walk() if op.name == "rocdl.s.sleep")
    sleep.parent.insert_op_before(type(sleep)(5), sleep)
    assert "call void @llvm.amdgcn.s.sleep(i32 5)" in translate(module, context)
