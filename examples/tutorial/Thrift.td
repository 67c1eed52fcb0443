include "Kiln.td"
include "mlir/IR/PatternBase.td"
include "mlir/Pass/PassBase.td"

def CheaperClay : Pat<
    (Kiln_ThrowOp ConstantAttr<Kiln_Clay, "::kiln::Clay::Porcelain">),
    (Kiln_ThrowOp ConstantAttr<Kiln_Clay, "::kiln::Clay::Stoneware">)>;

def CapHeat : Pass<"cap-heat", "::kiln::FireOp"> {
  let summary = "Fire no hotter than a limit";
  let options = [Option<"limit", "limit", "unsigned", "1000", "In Celsius">];
}
