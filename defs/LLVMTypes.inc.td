// LLVM's types, but for ptr, struct, array, func and void: xDSL's classes stand for those.
// LLVMOps.td includes this file.

class LLVM_OwnType<string name, string keyword, string doc, list<Trait> traits = []>
    : TypeDef<LLVM_Dialect, "LLVM" # name, traits> {
  let mnemonic = keyword;
  let summary = doc;
}

foreach row = [["Token", "token", "A value that may not pass through memory or a phi"],
               ["Label", "label", "A block, as an operand"],
               ["Metadata", "metadata", "Metadata, as an operand"],
               ["X86AMX", "x86_amx", "A tile register of x86"]] in
  def LLVM_Own # row[0] : LLVM_OwnType<row[0], row[1], row[2]>;
def LLVM_OwnPPCFP128 : LLVM_OwnType<"PPCFP128", "ppc_fp128", "A pair of doubles, as on PowerPC",
                                    [VectorElementTypeInterface]>;

def LLVM_OwnTargetExt : LLVM_OwnType<"TargetExt", "target", "A type that only its target knows"> {
  let parameters = (ins StringRefParameter<>:$extTypeName,
                        OptionalArrayRefParameter<"Type">:$typeParams,
                        OptionalArrayRefParameter<"unsigned">:$intParams);
  let hasCustomAssemblyFormat = 1;
}
