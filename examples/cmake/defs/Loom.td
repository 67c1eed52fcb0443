include "LoomBase.td"

def Loom_LiftOp : Loom_Op<"lift"> {
  let summary = "Raise some warp threads";
}
