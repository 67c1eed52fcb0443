from dialects import kiln
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block, Region

pot = kiln.ThrowOp(kiln.Clay.Porcelain, kiln.PotType(2))
firing = kiln.FireOp(1300, Region(Block([kiln.LoadOp(pot, shelf=3)])))
module = ModuleOp([pot, firing])
module.verify()
print(module)
