// What MLIR's own dialects have only in C++. Their classes come from their `.td` files.

namespace ods {
bool isConstantOf(Operation *op, function_ref<bool(Type)> fits) { return op->getName().getStringRef() == "arith.constant" && fits(op->getResult(0).getType()); }
}
namespace arith {
struct ConstantIntOp : ConstantOp {
  static bool classof(Operation *op) { return ods::isConstantOf(op, [](Type type) { return type.isSignlessInteger(); }); }
  int64_t value() { return cast<IntegerAttr>(getValue()).getInt(); }
};
struct ConstantIndexOp : ConstantOp {
  static bool classof(Operation *op) { return ods::isConstantOf(op, [](Type type) { return type.isIndex(); }); }
  int64_t value() { return cast<IntegerAttr>(getValue()).getInt(); }
};
struct ConstantFloatOp : ConstantOp {
  static bool classof(Operation *op) { return ods::isConstantOf(op, [](Type type) { return isa<FloatType>(type); }); }
  APFloat value() { return cast<FloatAttr>(getValue()).getValue(); }
};
}

namespace gpu {
struct AsyncTokenType : Type {
  static StringRef classof() => "!gpu.async.token"
  static AsyncTokenType get(MLIRContext *context) => cpp.make("!gpu.async.token")
};
}

namespace LLVM {
struct LLVMVoidType : Type {
  static StringRef classof() => "!llvm.void"
  static LLVMVoidType get(MLIRContext *context) => cpp.make("!llvm.void")
};
struct LLVMTokenType : Type {
  static StringRef classof() => "!llvm.token"
};
bool isCompatibleType(Type type) => cpp.llvm_types.is_compatible($type)
bool isCompatibleOuterType(Type type) => cpp.llvm_types.is_compatible_outer($type)
bool isCompatibleFloatingPointType(Type type) => cpp.llvm_types.is_float($type)
bool isCompatibleVectorType(Type type) => cpp.llvm_types.is_vector($type)
bool isLoadableType(Type type) => cpp.llvm_types.is_loadable($type)
}

namespace sparse_tensor {
Attribute getSparseTensorEncoding(Type type) => cpp.dyn_cast(getattr($type, "encoding", None), "#sparse_tensor.encoding")
}

namespace shape {
RankedTensorType getExtentTensorType(MLIRContext *context, int64_t rank = ShapedType::kDynamic) => mlir.tensor_type([$rank], mlir.INDEX)
bool isExtentTensorType(Type type) { return isa<RankedTensorType>(type) && cast<ShapedType>(type).getRank() == 1 && getElementTypeOrSelf(type).isIndex(); }
}

// StructuredOpsUtils.h
namespace ods {
bool spells(ArrayAttr maps, StringRef loops) => cpp.spells($maps, $loops)
}
bool isRowMajorMatmul(ArrayAttr maps) { return ods::spells(maps, "mk kn mn"); }
bool isColumnMajorMatmul(ArrayAttr maps) { return ods::spells(maps, "kn mk nm"); }
bool isRowMajorBatchMatmul(ArrayAttr maps) { return ods::spells(maps, "bmk bkn bmn"); }
bool isVecmat(ArrayAttr maps) { return ods::spells(maps, "k kn n"); }
bool isBatchVecmat(ArrayAttr maps) { return ods::spells(maps, "bk bkn bn"); }
bool isMatvec(ArrayAttr maps) { return ods::spells(maps, "nk k n"); }
bool isBatchMatvec(ArrayAttr maps) { return ods::spells(maps, "bnk bk bn"); }
template <typename E> void findPositionsOfType(ArrayRef<E> kinds, E wanted, SmallVector<unsigned> &found) => $found.extend(_i for _i, _k in enumerate($kinds) if _k == $wanted)
SmallVector<NamedAttribute> getPrunedAttributeList(Operation *op, ArrayRef<StringRef> elided) => [_e for _e in cpp.attributes_of($op) if _e[0] not in $elided]

namespace linalg {
bool isParallelIterator(utils::IteratorType kind) { return kind == utils::IteratorType::parallel; }
bool isReductionIterator(utils::IteratorType kind) { return kind == utils::IteratorType::reduction; }
struct ContractionDimensions {
  SmallVector<unsigned> batch;
  SmallVector<unsigned> m;
  SmallVector<unsigned> n;
  SmallVector<unsigned> k;
};
FailureOr<ContractionDimensions> inferContractionDims(ArrayRef<AffineMap> maps) {
  if (maps.size() != 3 || !maps[2].isProjectedPermutation()) return failure();
  ContractionDimensions found;
  for (unsigned dim = 0; dim < maps[2].getNumDims(); ++dim) {
    // A dimension counts for a map that uses it once, and bare.
    auto has = [&](AffineMap map) { return is_contained(map.getResults(), getAffineDimExpr(dim, nullptr)) && count_if(map.getResults(), [&](AffineExpr result) { return result.isFunctionOfDim(dim); }) == 1; };
    bool left = has(maps[0]), right = has(maps[1]), out = has(maps[2]);
    if (left && right && out) found.batch.push_back(dim);
    else if (left && out) found.m.push_back(dim);
    else if (right && out) found.n.push_back(dim);
    else if (left && right) found.k.push_back(dim);
  }
  return found;
}
}

// IndexingMapOpInterface.h
LogicalResult IndexingMapOpInterface::verifyImpl() {
  SmallVector<AffineMap> maps = getIndexingMapsArray();
  if (maps.size() != getOperation()->getNumOperands())
    return emitOpError("expected the number of indexing_map (") << maps.size() << ") to be equal to the number of input/output operands (" << getOperation()->getNumOperands() << ")";
  SmallVector<ArrayRef<int64_t>> shapes;
  SmallVector<int64_t> sizes;
  for (auto [i, map] : enumerate(maps)) {
    ArrayRef<int64_t> shape = getStaticOperandShape(&getOperation()->getOpOperand(i));
    if (map.getNumSymbols()) return emitOpError("unexpected symbols in indexing_map #") << i;
    if (map.getNumResults() != shape.size()) return emitOpError("expected operand rank (") << shape.size() << ") to match the result rank of indexing_map #" << i << " (" << map.getNumResults() << ")";
    shapes.push_back(shape);
    sizes.append(shape);
  }
  if (!getShapesToLoopsMap()) return emitOpError("invalid indexing maps are non-invertible: (") << getLoopsToShapesMap() << ")";
  SmallVector<int64_t> loops = getShapesToLoopsMap().compose(sizes);
  for (auto [i, map] : enumerate(maps))
    if (map.getNumDims() != loops.size()) return emitOpError("expected indexing_map #") << i << " to have " << loops.size() << " dim(s) to match the number of loops";
  if (ShapedType::isDynamicShape(loops)) return success();
  for (auto [i, map] : enumerate(maps)) {
    SmallVector<int64_t> first = map.compose(SmallVector<int64_t>(loops.size(), 0));
    SmallVector<int64_t> last = map.compose(map_to_vector(loops, [](int64_t count) { return count - 1; }));
    for (auto [dim, size] : enumerate(shapes[i])) {
      if (ShapedType::isDynamic(size) || size == 0) continue;
      if (min(first[dim], last[dim]) < 0) return emitOpError("unexpected result less than 0 at expression #") << dim << " in " << map;
      int64_t needed = max(first[dim], last[dim]) + 1;
      bool isExact = isa<AffineDimExpr>(map.getResult(dim));
      if (isExact ? needed != size : needed > size)
        return emitOpError("inferred input/output operand #") << i << " has shape's dimension #" << dim << " to be " << (isExact ? "" : "greater than or equal to ") << needed << ", but found " << size;
    }
  }
  return success();
}

// DataLayoutInterfaces.h. A layout is the op from which it is seen.
struct TypeSize : Plain {
  operator uint64_t() => $this
  uint64_t getFixedValue() => $this
  uint64_t getKnownMinValue() => $this
};
struct DataLayout : Handle {
  DataLayout() => None
  explicit DataLayout(OpState scope) => $scope
  static DataLayout closest(Operation *op) => $op
  TypeSize getTypeSizeInBits(Type type) => cpp.size_in_bits($this, $type)
  TypeSize getTypeSize(Type type) => -(-cpp.size_in_bits($this, $type) // 8)
};
