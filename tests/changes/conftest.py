import pytest

import tdgen

HEAD = """include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
def Kiln : Dialect { let name = "kiln"; let cppNamespace = "::kiln"; }
class K<string mnemonic, dag args, string format = "", dag outs_ = (outs),
        list<Trait> traits = []> : Op<Kiln, mnemonic, traits> {
  let arguments = args;
  let results = outs_;
  let assemblyFormat = !if(!empty(format), ?, format);
}
"""


@pytest.fixture(scope="session")
def generate():
    """Writes `folder`.td, and generates it into `folder`."""

    def generate(folder, text, **options):
        source = folder.with_suffix(".td")
        source.write_text(HEAD + text)
        tdgen.generate(source, folder, **options)
        return folder

    return generate
