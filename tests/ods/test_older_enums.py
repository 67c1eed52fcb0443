"""MLIR 20 and earlier describe an enum by `EnumAttrInfo` alone."""

from tdgen.ods.dialects import read_dialects
from tdgen.tablegen import load

OLDER = """
class Dialect { string name = "kiln"; string cppNamespace = "::kiln"; }
def Kiln : Dialect;
class EnumAttrCaseInfo<string s, int v> { string symbol = s; string str = s; int value = v; }
class EnumAttrInfo<list<EnumAttrCaseInfo> cases> {
  string className = "Clay";
  string cppNamespace = "::kiln";
  string underlyingType = "uint64_t";
  list<EnumAttrCaseInfo> enumerants = cases;
}
def Clay : EnumAttrInfo<[EnumAttrCaseInfo<"red", 3>]>;
"""


def test_its_cases_and_width_are_read(tmp_path):
    path = tmp_path / "Kiln.td"
    path.write_text(OLDER)
    (enum,) = read_dialects([load(path)])[0].enums
    assert (enum.width, [(case.text, case.value) for case in enum.cases]) == (
        64,
        [("red", 3)],
    )
