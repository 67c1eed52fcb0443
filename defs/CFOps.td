// The cf dialect. Names, arguments and syntax are those of MLIR 22.

#ifndef CF_OPS
#define CF_OPS

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def ControlFlow_Dialect : Dialect {
  let name = "cf";
  let cppNamespace = "::mlir::cf";
  let summary = "Jumps between the blocks of a region";
}

class CF_Op<string mnemonic, string doc, list<Trait> traits>
    : Op<ControlFlow_Dialect, mnemonic, traits> {
  let summary = doc;
}
class CF_Jump<string mnemonic, string doc, list<Trait> traits>
    : CF_Op<mnemonic, doc, traits # [Pure, Terminator]>;

// The format of a block and the values passed to it.
class CF_Target<string block> : StrFunc<
    "$" # block # " (`(` $" # block # "Operands^ `:` type($" # block # "Operands) `)`)?">;

def AssertOp : CF_Op<"assert", "Stop the program with a message unless a condition holds",
                     [MemoryEffectsOpInterface]> {
  let arguments = (ins I1:$arg, StrAttr:$msg);
  let assemblyFormat = "$arg `,` $msg attr-dict";
  let hasCanonicalizeMethod = 1;
}

def BranchOp : CF_Jump<"br", "Jump to a block", [BranchOpInterface]> {
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = CF_Target<"dest">.result # " attr-dict";
  let hasCanonicalizeMethod = 1;
}

def CondBranchOp : CF_Jump<"cond_br", "Jump to one of two blocks",
    [AttrSizedOperandSegments, BranchOpInterface, WeightedBranchOpInterface]> {
  let arguments = (ins I1:$condition, Variadic<AnyType>:$trueDestOperands,
                       Variadic<AnyType>:$falseDestOperands,
                       OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
                       # CF_Target<"trueDest">.result # " `,` "
                       # CF_Target<"falseDest">.result # " attr-dict";
  let hasCanonicalizer = 1;
}

def SwitchOp : CF_Jump<"switch", "Jump to the block that an integer selects",
                       [AttrSizedOperandSegments, BranchOpInterface]> {
  let arguments = (ins AnyInteger:$flag, Variadic<AnyType>:$defaultOperands,
                       VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
                       OptionalAttr<AnyIntElementsAttr>:$case_values,
                       DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor AnySuccessor:$defaultDestination,
                              VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let assemblyFormat = [{
    $flag `:` type($flag) `,` `[` `\n`
    custom<SwitchOpCases>(ref(type($flag)),
        $defaultDestination, $defaultOperands, type($defaultOperands),
        $case_values, $caseDestinations, $caseOperands, type($caseOperands))
    `]` attr-dict
  }];
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

#endif
