// Vectors, tensors and memrefs: the second half of CommonTypeConstraints.td.

foreach kind = ["Shaped", "Tensor", "RankedTensor", "UnrankedTensor", "MemRef",
                "BaseMemRef", "UnrankedMemRef"] in
  def "Is" # kind # "TypePred" : _Is<kind # "Type">;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;

def HasRankPred : _As<"ShapedType", "hasRank()">;
def HasStaticShapePred : _As<"ShapedType", "hasStaticShape()">;
def HasStridesPred : _As<"MemRefType", "isStrided()">;
def HasValueSemanticsPred : CPred<"$_self.hasTrait<::mlir::ValueSemantics>()">;

// A getter of a class gives one of the values.
class _Gives<string cls, string getter, list<int> values>
    : Or<!foreach(value, values, _As<cls, getter # "() == " # value>)>;

class HasAnyRankOfPred<list<int> ranks>
    : And<[HasRankPred, _Gives<"ShapedType", "getRank", ranks>]>;
class HasRankGreaterOrEqualPred<int rank>
    : And<[HasRankPred, _As<"ShapedType", "getRank() >= " # rank>]>;

class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr,
                          string cppType = "::mlir::Type">
    : Type<And<[containerPred,
                Concat<"[](::mlir::Type elementType) { return ",
                       _On<"elementType", AnyTypeOf<allowedTypes>.predicate>,
                       "; }(::llvm::cast<::mlir::ShapedType>($_self).getElementType())">]>,
           descr # " of " # AnyTypeOf<allowedTypes>.summary # " values", cppType>;

// A shaped type of one C++ class that also meets `preds`.
class _Shaped<string kind, list<Type> elements, string noun, list<Pred> preds = []>
    : ShapedContainerType<elements, And<!listconcat([_Is<kind # "Type">], preds)>, noun,
                          "::mlir::" # kind # "Type">;

def AnyShaped : _Shaped<"Shaped", [AnyType], "shaped">;
class TensorOrMemRef<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "Tensor or MemRef",
                          "::mlir::ShapedType">;

// ---- Vectors

defvar _nonZeroRank = _As<"VectorType", "getRank() > 0">;
def IsVectorOfAnyRankTypePred : _Is<"VectorType">;
def IsFixedVectorOfAnyRankTypePred : _Is<"FixedVectorType">;
def IsVectorTypeWithAnyDimScalablePred : _Is<"ScalableVectorType">;
def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, _nonZeroRank]>;
def IsFixedVectorOfNonZeroRankTypePred
    : And<[IsFixedVectorOfAnyRankTypePred, _nonZeroRank]>;

class _VectorOf<list<Type> elements, Pred kind, string adjective = "">
    : ShapedContainerType<elements, kind, adjective # "vector", "::mlir::VectorType">;
class VectorOfAnyRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorOfAnyRankTypePred>;
class VectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorOfNonZeroRankTypePred>;
class FixedVectorOfAnyRank<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsFixedVectorOfAnyRankTypePred, "fixed-length ">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsFixedVectorOfNonZeroRankTypePred, "fixed-length ">;
class ScalableVectorOfAnyRank<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorTypeWithAnyDimScalablePred, "scalable ">;

def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

// These summaries start with a space, to follow the phrase for the elements.
class _VectorWhere<Pred kind, Pred size, string phrase>
    : Type<And<[kind, size]>, " of " # phrase, "::mlir::VectorType">;
class _OfRanks<Pred kind, list<int> ranks>
    : _VectorWhere<kind, _Gives<"VectorType", "getRank", ranks>,
                   "ranks " # !interleave(ranks, "/")>;
class _OfLengths<Pred kind, list<int> lengths>
    : _VectorWhere<kind, _Gives<"VectorType", "getNumElements", lengths>,
                   "length " # !interleave(lengths, "/")>;
class _LengthBound<string relation, string word, int bound>
    : _VectorWhere<IsVectorOfNonZeroRankTypePred,
                   _As<"VectorType", "getNumElements() " # relation # " " # bound>,
                   "at " # word # " length " # bound>;

class IsVectorOfRankPred<list<int> allowedRanks>
    : And<[IsVectorOfNonZeroRankTypePred, _Gives<"VectorType", "getRank", allowedRanks>]>;
class IsVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsVectorOfNonZeroRankTypePred,
           _Gives<"VectorType", "getNumElements", allowedLengths>]>;

class VectorOfRank<list<int> allowedRanks>
    : _OfRanks<IsVectorOfNonZeroRankTypePred, allowedRanks>;
class FixedVectorOfRank<list<int> allowedRanks>
    : _OfRanks<IsFixedVectorOfAnyRankTypePred, allowedRanks>;
class ScalableVectorOfRank<list<int> allowedRanks>
    : _OfRanks<IsVectorTypeWithAnyDimScalablePred, allowedRanks>;
class VectorOfLength<list<int> allowedLengths>
    : _OfLengths<IsVectorOfNonZeroRankTypePred, allowedLengths>;
class FixedVectorOfLength<list<int> allowedLengths>
    : _OfLengths<IsFixedVectorOfAnyRankTypePred, allowedLengths>;
class ScalableVectorOfLength<list<int> allowedLengths>
    : _OfLengths<IsVectorTypeWithAnyDimScalablePred, allowedLengths>;
class VectorOfMinLength<int minLength> : _LengthBound<">=", "least", minLength>;
class VectorOfMaxLength<int maxLength> : _LengthBound<"<=", "most", maxLength>;

class _Vector<list<Type> parts>
    : AllOfType<parts, _Joined<parts, "">.summary, "::mlir::VectorType">;
class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _Vector<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfRank<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _Vector<[FixedVectorOfAnyRank<allowedTypes>, VectorOfRank<allowedRanks>]>;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Vector<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfLength<allowedLengths>]>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Vector<[FixedVectorOfAnyRank<allowedTypes>, FixedVectorOfLength<allowedLengths>]>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Vector<[ScalableVectorOfAnyRank<allowedTypes>,
               ScalableVectorOfLength<allowedLengths>]>;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : _Vector<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfMinLength<minLength>,
               VectorOfMaxLength<maxLength>]>;

class IsVectorOfShape<list<int> shape>
    : _As<"VectorType",
          "getShape() == ::llvm::ArrayRef<int64_t>({" # !interleave(shape, ", ") # "})">;
class FixedVectorOfShapeAndType<list<int> shape, Type elType>
    : ShapedContainerType<[elType],
                          And<[IsVectorOfShape<shape>, IsFixedVectorOfAnyRankTypePred]>,
                          "vector<" # !interleave(shape, "x") # "x" # elType # ">",
                          "::mlir::VectorType">,
      BuildableType<"::mlir::VectorType::get({" # !interleave(shape, ", ") # "}, "
                    # elType.builderCall # ")">;

// ---- Tensors

class _RankPrefix<list<int> ranks> : StrFunc<!interleave(ranks, "D/") # "D ">;

class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : _Shaped<"Tensor", allowedTypes, summary, preds>;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
                     string summary = "ranked tensor">
    : _Shaped<"RankedTensor", allowedTypes, summary, preds>;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
                       string summary = "unranked tensor">
    : _Shaped<"UnrankedTensor", allowedTypes, summary, preds>;
class Non0RankedTensorOf<list<Type> allowedTypes>
    : TensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "non-0-ranked.tensor">;
class StaticShapeTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [HasStaticShapePred], "statically shaped tensor">;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
    : RankedTensorOf<allowedTypes, [HasAnyRankOfPred<ranks>],
                     _RankPrefix<ranks>.result # "tensor">;
class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor
    : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "non-0-ranked or unranked tensor",
                "::mlir::TensorType">;
def IndexTensor : TensorOf<[Index]>;

// ---- Memrefs

class MemRefOf<list<Type> allowedTypes> : _Shaped<"MemRef", allowedTypes, "memref">;
class UnrankedMemRefOf<list<Type> allowedTypes>
    : _Shaped<"UnrankedMemRef", allowedTypes, "unranked.memref">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [],
                               string summary = "ranked or unranked memref">
    : _Shaped<"BaseMemRef", allowedTypes, summary, preds>;

class _MemRefWhere<list<Type> elements, Pred pred, string prefix>
    : ConfinedType<MemRefOf<elements>, [pred], prefix # MemRefOf<elements>.summary>;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : _MemRefWhere<allowedTypes, HasAnyRankOfPred<ranks>, _RankPrefix<ranks>.result>;
class Non0RankedMemRefOf<list<Type> allowedTypes>
    : _MemRefWhere<allowedTypes, HasRankGreaterOrEqualPred<1>, "non-0-ranked.">;
class StaticShapeMemRefOf<list<Type> allowedTypes>
    : _MemRefWhere<allowedTypes, HasStaticShapePred, "statically shaped ">;
class StridedMemRefOf<list<Type> allowedTypes>
    : _MemRefWhere<allowedTypes, HasStridesPred, "strided ">;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;
class AnyStridedMemRefOfRank<int rank>
    : AllOfType<[AnyStridedMemRef, MemRefRankOf<[AnyType], [rank]>],
                AnyStridedMemRef.summary # " of rank " # rank>;
// In spite of its name, MLIR's does not test for strides.
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : MemRefRankOf<allowedTypes, ranks>;

foreach name = ["I1", "I8", "I16", "I32", "I64", "BF16", "F16", "F32", "F64"] in {
  def name # "Tensor" : TensorOf<[!cast<Type>(name)]>;
  def name # "MemRef" : MemRefOf<[!cast<Type>(name)]>;
}

// ---- A scalar, or a vector or tensor of it

class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred,
                          "container with value semantics">;
class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : Type<Or<[allowedType.predicate, ValueSemanticsContainerOf<[allowedType]>.predicate]>,
           name>;

def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerLike
    : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike
    : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;
def SignlessIntegerOrFloatLike
    : Type<Or<[SignlessIntegerLike.predicate, FloatLike.predicate]>,
           "signless-integer-like or floating-point-like">;
def SignlessIntegerOrIndexOrFloatLike
    : Type<Or<[SignlessIntegerOrIndexLike.predicate, FloatLike.predicate]>,
           "signless-integer-or-index-like or floating-point-like">;
