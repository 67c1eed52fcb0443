// The passes that lower one dialect to another.

include "mlir/Pass/PassBase.td"

def LowerAffine : Pass<"lower-affine"> {
  let summary = "Replace affine ops by those of arith, scf, memref and vector";
}

def ConvertSCFToCF : Pass<"convert-scf-to-cf"> {
  let summary = "Replace scf's loops and conditionals by blocks and branches";
  let options = [
    Option<"allowPatternRollback", "allow-pattern-rollback", "bool", "true",
           "Has no effect. The pipelines that mlir-opt dumps have it">
  ];
}

def ConvertAMDGPUToROCDL : Pass<"convert-amdgpu-to-rocdl"> {
  let summary = "Replace every amdgpu op and type by ones of rocdl and llvm";
  let options = [Option<"chipset", "chipset", "std::string", "\"\"", "The chip, such as gfx942">];
}

def LowerToLLVM : Pass<"lower-to-llvm"> {
  let summary = "Lower the core dialects, gpu and amdgpu to llvm and rocdl";
  let description = [{
    An op that has no lowering is an error. `tdgen-opt` runs this pass by itself before it
    writes LLVM IR or machine code.
  }];
  let options = [
    Option<"chipset", "chipset", "std::string", "\"\"",
           "The chip, such as gfx942. The default is that of the module's #rocdl.target">
  ];
}
