// The vector ops that read and write memrefs and tensors.

defvar AnySpace = MemorySpaceCastConsumerOpInterface;
defvar alignment = (ins OptionalAttr<IntValidAlignment<I64Attr>>:$alignment);
defvar nontemporal = (ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal);
defvar readPlace = (ins Arg<AnyMemRef, "", [MemRead]>:$base, Variadic<Index>:$indices);
defvar writePlace = (ins Arg<AnyMemRef, "", [MemWrite]>:$base, Variadic<Index>:$indices);
defvar accessTraits = [AnySpace, AlignmentAttrOpInterface];

let hasVerifier = 1, hasFolder = 1 in {
  def Vector_LoadOp : Vector_Op<"load", "Reads a vector that lies side by side in memory",
                                [Unrolls, AnySpace, AlignmentAttrOpInterface]> {
    let arguments = !con(readPlace, nontemporal, alignment);
    let results = (outs Vector:$result);
    let assemblyFormat = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)";
  }

  def Vector_StoreOp : Vector_Op<"store", "Writes a vector side by side into memory",
                                 [Unrolls, AnySpace, AlignmentAttrOpInterface]> {
    let arguments = !con((ins Vector:$valueToStore), writePlace, nontemporal, alignment);
    let assemblyFormat = [{
      $valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)
    }];
  }
}

def Vector_TypeCastOp : Vector_Op<
    "type_cast", "Views a memref of scalars as one of vectors, or the reverse",
    [Pure, ViewLikeOpInterface]> {
  let arguments = (ins StaticShapeMemRefOf<[AnyType]>:$memref);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref attr-dict `:` type($memref) `to` type($result)";
  let hasVerifier = 1;
}

// ---- Access under a mask. Lanes that are not read come from `pass_thru`.

// The syntax after the indices. `types` stands between those of the base and the mask.
class Vector_MaskedSyntax<string value, string types = "">
    : StrFunc<" `,` $mask `,` $" # value # " attr-dict `:` type($base) `,` " # types
              # "type($mask) `,` type($" # value # ")">;

let hasVerifier = 1, hasCanonicalizer = 1 in {
  class Vector_MaskedRead<string mnemonic, string doc, Type mask>
      : Vector_Op<mnemonic, doc, accessTraits> {
    let arguments = !con(readPlace, (ins mask:$mask, VectorND:$pass_thru), alignment);
    let results = (outs VectorND:$result);
    let assemblyFormat = "$base `[` $indices `]`" # Vector_MaskedSyntax<"pass_thru">.result
                         # " `into` type($result)";
  }
  class Vector_MaskedWrite<string mnemonic, string doc, Type mask>
      : Vector_Op<mnemonic, doc, accessTraits> {
    let arguments = !con(writePlace, (ins mask:$mask, VectorND:$valueToStore), alignment);
    let assemblyFormat = "$base `[` $indices `]`" # Vector_MaskedSyntax<"valueToStore">.result;
  }

  let hasFolder = 1 in {
    def Vector_MaskedLoadOp
        : Vector_MaskedRead<"maskedload", "Reads the lanes that a mask selects", MaskND>;
    def Vector_MaskedStoreOp
        : Vector_MaskedWrite<"maskedstore", "Writes the lanes that a mask selects", MaskND>;
  }
  defvar FixedMask = FixedVectorOfNonZeroRankOf<[I1]>;
  def Vector_ExpandLoadOp : Vector_MaskedRead<
      "expandload", "Spreads neighbouring elements over the selected lanes", FixedMask>;
  def Vector_CompressStoreOp : Vector_MaskedWrite<
      "compressstore", "Writes the selected lanes with no gaps between them", FixedMask>;

  class Vector_Indexed<string mnemonic, string doc, MemoryEffect effect, string value,
                       string ending, list<Trait> traits>
      : Vector_Op<mnemonic, doc, traits> {
    let arguments = !con(
        (ins Arg<TensorOrMemRef<[AnyType]>, "", [effect]>:$base, Variadic<Index>:$offsets,
             VectorOfNonZeroRankOf<[AnyInteger, Index]>:$indices, MaskND:$mask),
        !dag(ins, [VectorND], [value]), alignment);
    let assemblyFormat = "$base `[` $offsets `]` `[` $indices `]`"
        # Vector_MaskedSyntax<value, "type($indices) `,` ">.result # ending;
  }
  let results = (outs VectorND:$result) in
    def Vector_GatherOp : Vector_Indexed<
        "gather", "Reads each selected lane from its own index", MemRead, "pass_thru",
        " `into` type($result)",
        [MaskableOpInterface, AnySpace, Unrolls, AlignmentAttrOpInterface]>;
  let results = (outs Optional<AnyRankedTensor>:$result) in
    def Vector_ScatterOp : Vector_Indexed<
        "scatter", "Writes each selected lane to its own index", MemWrite, "valueToStore",
        " (`->` type($result)^)?", accessTraits>;
}

// ---- Transfers, which may permute dimensions and reach past the bounds

class Vector_Transfer<string mnemonic, string doc, dag before, dag padding>
    : Vector_Op<mnemonic, doc,
                [VectorTransferOpInterface, Unrolls, MaskableOpInterface,
                 MemoryEffectsOpInterface, ConditionallySpeculatable, AnySpace,
                 AttrSizedOperandSegments, DestinationStyleOpInterface]> {
  let arguments = !con(
      before, (ins AnyShaped:$base, Variadic<Index>:$indices, AffineMapAttr:$permutation_map),
      padding, (ins Optional<MaskND>:$mask, BoolArrayAttr:$in_bounds));
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}
let results = (outs Vector:$vector) in
  def Vector_TransferReadOp : Vector_Transfer<
      "transfer_read", "Reads a slice as a vector, padding what lies out of bounds",
      (ins), (ins AnyType:$padding)>;
let results = (outs Optional<AnyRankedTensor>:$result) in
  def Vector_TransferWriteOp : Vector_Transfer<
      "transfer_write", "Writes a vector as a slice, skipping what lies out of bounds",
      (ins Vector:$valueToStore), (ins)>;
