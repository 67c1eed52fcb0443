// The bufferization dialect: the ops that stand between tensors and memrefs.
//
// Op names, class names, arguments and syntax are those of MLIR 22, and so are the phrases
// that diagnostics quote.

#ifndef BUFFERIZATION_OPS
#define BUFFERIZATION_OPS

include "mlir/Dialect/Bufferization/IR/AllocationOpInterface.td"
include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.td"
include "mlir/Dialect/Bufferization/IR/BufferizationTypeInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/SubsetOpInterface.td"

def Bufferization_Dialect : Dialect {
  let name = "bufferization";
  let cppNamespace = "::mlir::bufferization";
  let summary = "The boundary between tensors and the buffers that hold them";
  let hasOperationAttrVerify = 1;
}

class Bufferization_Op<string mnemonic, string doc, list<Trait> traits = []>
    : Op<Bufferization_Dialect, mnemonic, traits> {
  let summary = doc;
}

defvar AnyBuffer = AnyRankedOrUnrankedMemRef;
defvar promises = (ins UnitAttr:$restrict, UnitAttr:$writable);
defvar promiseWords = " (`restrict` $restrict^)? (`writable` $writable^)? ";

// ---- From one side to the other

class Bufferization_Crossing<string mnemonic, string doc, string tensor,
                             list<Trait> traits = []>
    : Bufferization_Op<mnemonic, doc,
          [BufferizableOpInterface, SameOperandsAndResultShape,
           SameOperandsAndResultElementType] # traits
          # [PredOpTrait<"specified tensor and buffer types match",
                         CPred<"::mlir::bufferization::detail::typesMatchAfterBufferization("
                               # "$_op, $" # tensor # ", $buffer)">>]> {
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Bufferization_ToTensorOp : Bufferization_Crossing<
    "to_tensor", "Gives what a buffer holds now as a tensor", "result"> {
  let arguments = !con(
      (ins Arg<Bufferization_BufferLikeTypeInterface, "", [MemReadAt<0, FullEffect>]>:$buffer),
      promises);
  let results = (outs Bufferization_TensorLikeTypeInterface:$result);
  let assemblyFormat =
      !strconcat("$buffer", promiseWords, "attr-dict `:` type($buffer) `to` type($result)");
}

def Bufferization_ToBufferOp : Bufferization_Crossing<
    "to_buffer", "Gives the buffer that will hold a tensor", "tensor", [Pure]> {
  let arguments = (ins Bufferization_TensorLikeTypeInterface:$tensor, UnitAttr:$read_only);
  let results = (outs Bufferization_BufferLikeTypeInterface:$buffer);
  let assemblyFormat =
      "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)";
}

def Bufferization_MaterializeInDestinationOp : Bufferization_Op<
    "materialize_in_destination", "Makes a tensor's elements end up in a chosen buffer",
    [AllElementTypesMatch<["source", "dest"]>, BufferizableOpInterface,
     DestinationStyleOpInterface, ReifyRankedShapedTypeOpInterface, SubsetOpInterface,
     SubsetInsertionOpInterface, MemoryEffectsOpInterface]> {
  let arguments = !con((ins AnyTensor:$source, AnyShaped:$dest), promises);
  let results = (outs Optional<AnyTensor>:$result);
  let assemblyFormat = !strconcat("$source `in`", promiseWords,
                                  "$dest attr-dict `:` functional-type(operands, results)");
  let hasVerifier = 1;
}

// ---- Allocating and freeing

def Bufferization_AllocTensorOp : Bufferization_Op<
    "alloc_tensor", "A tensor that will have a buffer of its own, perhaps as a copy",
    [AttrSizedOperandSegments, BufferizableOpInterface, ReifyRankedShapedTypeOpInterface]> {
  let arguments = (ins Variadic<Index>:$dynamic_sizes, Optional<AnyTensor>:$copy,
                       Optional<Index>:$size_hint, OptionalAttr<AnyAttr>:$memory_space);
  let results = (outs AnyTensor:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Bufferization_DeallocTensorOp : Bufferization_Op<
    "dealloc_tensor", "Frees the buffer of a tensor", [BufferizableOpInterface]> {
  let arguments = (ins AnyTensor:$tensor);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
}

def Bufferization_CloneOp : Bufferization_Op<
    "clone", "Gives a buffer with the same elements, to be freed on its own",
    [MemoryEffectsOpInterface, AllocationOpInterface]> {
  let arguments = (ins Arg<AnyBuffer, "", [MemRead]>:$input);
  let results = (outs Res<AnyBuffer, "", [MemWrite, MemAlloc]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Bufferization_DeallocOp : Bufferization_Op<
    "dealloc", "Frees each buffer whose condition holds, unless a retained one aliases it",
    [AttrSizedOperandSegments, InferTypeOpInterface]> {
  let arguments = (ins Variadic<AnyBuffer>:$memrefs, Variadic<I1>:$conditions,
                       Variadic<AnyBuffer>:$retained);
  let results = (outs Variadic<I1>:$updatedConditions);
  let assemblyFormat = [{
    (` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
    (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict
  }];
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

#endif
