// Lists of sizes and indices: mixed ones, permutations, and groups of dimensions.

// StaticValueUtils.h
struct Range {
  OpFoldResult offset;
  OpFoldResult size;
  OpFoldResult stride;
};
bool isZeroInteger(OpFoldResult value) { return isConstantIntValue(value, 0); }
bool isZeroIndex(OpFoldResult value) { return isConstantIntValue(value, 0); }
bool isOneInteger(OpFoldResult value) { return isConstantIntValue(value, 1); }
OpFoldResult getAsOpFoldResult(Value value) => $value if cpp.constant_of($value) is None else cpp.constant_of($value)
SmallVector<OpFoldResult> getAsOpFoldResult(ValueRange values) { return map_to_vector(values, [](Value value) { return getAsOpFoldResult(value); }); }
SmallVector<OpFoldResult> getAsOpFoldResult(ArrayAttr items) => [*$items]
OpFoldResult getAsIndexOpFoldResult(MLIRContext *context, int64_t number) => mlir.integer_attr(mlir.INDEX, $number)
SmallVector<OpFoldResult> getAsIndexOpFoldResult(MLIRContext *context, ArrayRef<int64_t> numbers) => [mlir.integer_attr(mlir.INDEX, _n) for _n in $numbers]
SmallVector<OpFoldResult> getMixedValues(ArrayRef<int64_t> numbers, ValueRange values, Builder builder) => cpp.mixed_values($numbers, $values)
template <typename T> SmallVector<T> extractFromIntegerArrayAttr(Attribute items) => [_a.value.data for _a in $items]
void dispatchIndexOpFoldResult(OpFoldResult item, SmallVector<Value> &values, SmallVector<int64_t> &numbers) {
  if (isa<Value>(item)) values.push_back(cast<Value>(item));
  numbers.push_back(isa<Value>(item) ? ShapedType::kDynamic : *getConstantIntValue(item));
}
void dispatchIndexOpFoldResults(ArrayRef<OpFoldResult> items, SmallVector<Value> &values, SmallVector<int64_t> &numbers) {
  for (OpFoldResult item : items) dispatchIndexOpFoldResult(item, values, numbers);
}
pair<SmallVector<int64_t>, SmallVector<Value>> decomposeMixedValues(ArrayRef<OpFoldResult> items) {
  SmallVector<int64_t> numbers;
  SmallVector<Value> values;
  dispatchIndexOpFoldResults(items, values, numbers);
  return {numbers, values};
}
tuple<SmallVector<OpFoldResult>, SmallVector<OpFoldResult>, SmallVector<OpFoldResult>> getOffsetsSizesAndStrides(ArrayRef<Range> ranges) => ([_r.offset for _r in $ranges], [_r.size for _r in $ranges], [_r.stride for _r in $ranges])
optional<SmallVector<int64_t>> getConstantIntValues(ArrayRef<OpFoldResult> items) {
  SmallVector<int64_t> numbers;
  for (OpFoldResult item : items) {
    if (!getConstantIntValue(item)) return nullopt;
    numbers.push_back(*getConstantIntValue(item));
  }
  return numbers;
}
bool areAllConstantIntValue(ArrayRef<OpFoldResult> items, int64_t number) { return all_of(items, [&](OpFoldResult item) { return isConstantIntValue(item, number); }); }
bool areConstantIntValues(ArrayRef<OpFoldResult> items, ArrayRef<int64_t> numbers) { return all_of_zip(items, numbers, [](OpFoldResult item, int64_t number) { return isConstantIntValue(item, number); }); }
bool isEqualConstantIntOrValue(OpFoldResult a, OpFoldResult b) { return getConstantIntValue(a) ? getConstantIntValue(a) == getConstantIntValue(b) : isa<Value>(a) && a == b; }
bool isEqualConstantIntOrValueArray(ArrayRef<OpFoldResult> a, ArrayRef<OpFoldResult> b) { return all_of_zip(a, b, [](OpFoldResult x, OpFoldResult y) { return isEqualConstantIntOrValue(x, y); }); }
bool hasValidSizesOffsets(ArrayRef<int64_t> numbers) => all(_n >= 0 or _n == mlir.DYNAMIC for _n in $numbers)
bool hasValidStrides(ArrayRef<int64_t> numbers) => 0 not in $numbers
struct SaturatedInteger : Plain {
  static SaturatedInteger wrap(int64_t number) => $number
  int64_t asInteger() => $this
  bool saturated => $this == mlir.DYNAMIC
  int64_t v => 0 if $this == mlir.DYNAMIC else $this
  bool operator==(SaturatedInteger other) => $this == $other
  SaturatedInteger operator+(SaturatedInteger other) => mlir.DYNAMIC if mlir.DYNAMIC in ($this, $other) else $this + $other
  SaturatedInteger operator*(SaturatedInteger other) => mlir.DYNAMIC if mlir.DYNAMIC in ($this, $other) and $this * $other else $this * $other
};

// ViewLikeInterface.h
ParseResult parseDynamicIndexList(OpAsmParser &parser, SmallVector<OpAsmParser::UnresolvedOperand> &values, DenseI64ArrayAttr &integers, DenseBoolArrayAttr &scalable, SmallVector<Type> *types = nullptr, AsmParser::Delimiter around = AsmParser::Delimiter::Square) {
  SmallVector<int64_t> numbers;
  SmallVector<bool> flags;
  auto one = [&]() -> ParseResult {
    int64_t number = ShapedType::kDynamic;
    flags.push_back(succeeded(parser.parseOptionalLSquare()));
    if (parser.starts("%")) {
      if (parser.parseOperand(values.emplace_back()) || (types && parser.parseColonType(types->emplace_back()))) return failure();
    } else if (parser.parseInteger(number)) {
      return failure();
    }
    numbers.push_back(number);
    return flags.back() ? parser.parseRSquare() : success();
  };
  if (parser.parseCommaSeparatedList(around, one, " in dynamic index list")) return parser.emitError(parser.getNameLoc(), "expected SSA value or integer");
  integers = Builder().getDenseI64ArrayAttr(numbers);
  scalable = Builder().getDenseBoolArrayAttr(flags);
  return success();
}
ParseResult parseDynamicIndexList(OpAsmParser &parser, SmallVector<OpAsmParser::UnresolvedOperand> &values, DenseI64ArrayAttr &integers, SmallVector<Type> *types = nullptr, AsmParser::Delimiter around = AsmParser::Delimiter::Square) {
  DenseBoolArrayAttr unused;
  return parseDynamicIndexList(parser, values, integers, unused, types, around);
}
namespace ods {
StringRef brackets(AsmParser::Delimiter around) => ("", "()", "[]", "<>", "{}", "()", "[]", "<>", "{}")[$around]
}
void printDynamicIndexList(OpAsmPrinter &printer, Operation *op, ValueRange values, ArrayRef<int64_t> numbers, ArrayRef<bool> scalable, TypeRange types = {}, AsmParser::Delimiter around = AsmParser::Delimiter::Square) {
  unsigned used = 0;
  printer << ods::brackets(around).take_front();
  for (unsigned i = 0; i < numbers.size(); ++i) {
    bool isScalable = !scalable.empty() && scalable[i];
    printer << (i ? ", " : "") << (isScalable ? "[" : "");
    if (ShapedType::isStatic(numbers[i])) {
      printer << numbers[i];
    } else {
      printer << values[used];
      if (!types.empty()) printer << " : " << types[used];
      ++used;
    }
    printer << (isScalable ? "]" : "");
  }
  printer << ods::brackets(around).take_back();
}
void printDynamicIndexList(OpAsmPrinter &printer, Operation *op, ValueRange values, ArrayRef<int64_t> numbers, TypeRange types = {}, AsmParser::Delimiter around = AsmParser::Delimiter::Square) {
  return printDynamicIndexList(printer, op, values, numbers, ArrayRef<bool>(), types, around);
}
LogicalResult verifyListOfOperandsOrIntegers(Operation *op, StringRef name, unsigned count, ArrayRef<int64_t> numbers, ValueRange values) {
  if (numbers.size() != count) return op->emitError("expected ") << count << " " << name << " values, got " << numbers.size();
  size_t marks = count_if(numbers, [](int64_t number) { return ShapedType::isDynamic(number); });
  if (marks != values.size()) return op->emitError("expected ") << marks << " dynamic " << name << " values";
  return success();
}
struct SliceBoundsVerificationResult : Handle {
  bool isValid => $this is None
  StringRef errorMessage => $this or ""
};
SliceBoundsVerificationResult verifyInBoundsSlice(ArrayRef<int64_t> shape, ArrayRef<int64_t> offsets, ArrayRef<int64_t> sizes, ArrayRef<int64_t> strides, bool explains = false) => cpp.slices.overrun($shape, [[None if _n == mlir.DYNAMIC else _n for _n in _l] for _l in ($offsets, $sizes, $strides)])
SliceBoundsVerificationResult verifyInBoundsSlice(ArrayRef<int64_t> shape, ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes, ArrayRef<OpFoldResult> strides, bool explains = false) {
  auto known = [](ArrayRef<OpFoldResult> items) { return map_to_vector(items, [](OpFoldResult item) { return getConstantIntValue(item).value_or(ShapedType::kDynamic); }); };
  return verifyInBoundsSlice(shape, known(offsets), known(sizes), known(strides));
}
namespace detail {
unsigned getNumDynamicEntriesUpToIdx(ArrayRef<int64_t> numbers, unsigned end) => $numbers[:$end].count(mlir.DYNAMIC)
LogicalResult verifyOffsetSizeAndStrideOp(OffsetSizeAndStrideOpInterface op) {
  auto ranks = op.getArrayAttrMaxRanks();
  return ods::verifySlice(op, ranks[1], ranks[0]);
}
}
namespace ods {
LogicalResult verifySlice(Operation *op, unsigned rank, unsigned offsets) => !cpp.require(cpp.slices.verify, $op, $rank, $offsets)
}

// IndexingUtils.h
bool isPermutationVector(ArrayRef<int64_t> order) => sorted($order) == [*range(len($order))]
bool isIdentityPermutation(ArrayRef<int64_t> order) => [*$order] == [*range(len($order))]
SmallVector<int64_t> invertPermutationVector(ArrayRef<int64_t> order) => sorted(range(len($order)), key=$order.__getitem__)
template <typename T> SmallVector<T> applyPermutation(ArrayRef<T> items, ArrayRef<int64_t> order) => [$items[_i] for _i in $order]
template <typename T> void applyPermutationToVector(SmallVector<T> &items, ArrayRef<int64_t> order) => $items[:] = [$items[_i] for _i in $order]
SmallVector<int64_t> computePermutationVector(int64_t size, ArrayRef<int64_t> from, ArrayRef<int64_t> to) => $_ = iter([_i for _i in range($size) if _i not in $from]); [$from[$to.index(_i)] if _i in $to else next($_) for _i in range($size)]
SmallVector<int64_t> dropDims(ArrayRef<int64_t> order, ArrayRef<int64_t> dropped) => [_i - sum(_d < _i for _d in $dropped) for _i in $order if _i not in $dropped]
int64_t computeSum(ArrayRef<int64_t> sizes) => sum($sizes)
int64_t computeProduct(ArrayRef<int64_t> sizes) => cpp.math.prod($sizes)
int64_t computeMaxLinearIndex(ArrayRef<int64_t> sizes) => cpp.math.prod($sizes)
SmallVector<int64_t> computeSuffixProduct(ArrayRef<int64_t> sizes) => [cpp.math.prod($sizes[_i + 1 :]) for _i in range(len($sizes))]
SmallVector<int64_t> computeStrides(ArrayRef<int64_t> sizes) { return computeSuffixProduct(sizes); }
SmallVector<int64_t> computeElementwiseMul(ArrayRef<int64_t> a, ArrayRef<int64_t> b) => [*map(cpp.math.prod, zip($a, $b))]
int64_t linearize(ArrayRef<int64_t> offsets, ArrayRef<int64_t> strides) { return computeSum(computeElementwiseMul(offsets, strides)); }
SmallVector<int64_t> delinearize(int64_t index, ArrayRef<int64_t> strides) {
  SmallVector<int64_t> offsets;
  for (int64_t stride : strides) {
    offsets.push_back(index / stride);
    index %= stride;
  }
  return offsets;
}
optional<SmallVector<int64_t>> computeShapeRatio(ArrayRef<int64_t> shape, ArrayRef<int64_t> part) {
  if (shape.size() < part.size()) return nullopt;
  SmallVector<int64_t> ratio(shape.drop_back(part.size()));
  for (auto [size, unit] : zip(shape.take_back(part.size()), part)) {
    if (size % unit) return nullopt;
    ratio.push_back(size / unit);
  }
  return ratio;
}
SmallVector<int64_t> getI64SubArray(ArrayAttr items, unsigned front = 0, unsigned back = 0) => [_a.value.data for _a in $items.data[$front : len($items) - $back]]

// Rank reduction, from BuiltinTypes.h
enum class SliceVerificationResult { Success, RankTooLarge, SizeMismatch, ElemTypeMismatch, MemSpaceMismatch, LayoutMismatch };
optional<DenseSet<unsigned>> computeRankReductionMask(ArrayRef<int64_t> full, ArrayRef<int64_t> reduced, bool matchesDynamic = false) {
  DenseSet<unsigned> dropped;
  for (auto [dim, size] : enumerate(full)) {
    bool isOpen = matchesDynamic && size != 1 && !reduced.empty() && (ShapedType::isDynamic(size) || ShapedType::isDynamic(reduced[0]));
    if (isOpen || (!reduced.empty() && reduced[0] == size)) reduced = reduced.drop_front();
    else if (size == 1) dropped.insert(dim);
    else return nullopt;
  }
  if (!reduced.empty()) return nullopt;
  return dropped;
}
SliceVerificationResult isRankReducedType(ShapedType full, ShapedType reduced) {
  if (full == reduced) return SliceVerificationResult::Success;
  if (reduced.getRank() > full.getRank()) return SliceVerificationResult::RankTooLarge;
  if (!computeRankReductionMask(full.getShape(), reduced.getShape())) return SliceVerificationResult::SizeMismatch;
  return full.getElementType() == reduced.getElementType() ? SliceVerificationResult::Success : SliceVerificationResult::ElemTypeMismatch;
}

// ReshapeOpsUtils.h
using ReassociationIndices = SmallVector<int64_t>;
using ReassociationIndicesRef = ArrayRef<int64_t>;
using ReassociationExprs = SmallVector<AffineExpr>;
StringRef getReassociationAttrName() => "reassociation"
ArrayAttr getReassociationIndicesAttribute(Builder builder, ArrayRef<ReassociationIndices> groups) => builtin.ArrayAttr(mlir.number_array(builtin.i64, _g) for _g in $groups)
SmallVector<ReassociationExprs> convertReassociationIndicesToExprs(MLIRContext *context, ArrayRef<ReassociationIndices> groups) => [[*map(cpp.AffineDimExpr, _g)] for _g in $groups]
SmallVector<ReassociationIndices> convertReassociationMapsToIndices(ArrayRef<ReassociationExprs> groups) => [[_e.position for _e in _g] for _g in $groups]
SmallVector<AffineMap> getSymbolLessAffineMaps(ArrayRef<ReassociationExprs> groups) => cpp.inferred_maps($groups)
bool isReassociationValid(ArrayRef<AffineMap> maps, int *culprit = nullptr) {
  unsigned next = 0;
  for (auto [index, map] : enumerate(maps)) {
    bool fits = map.getNumDims() == maps[0].getNumDims() && map.getNumSymbols() == 0;
    for (AffineExpr result : map.getResults()) fits = result == getAffineDimExpr(next++, nullptr) && fits;
    if (fits && (index + 1 < maps.size() || next == map.getNumDims())) continue;
    if (culprit) *culprit = index;
    return false;
  }
  return true;
}
LogicalResult reshapeLikeShapesAreCompatible(function_ref<LogicalResult(StringRef)> fail, ArrayRef<int64_t> collapsed, ArrayRef<int64_t> expanded, ArrayRef<ReassociationIndices> groups, bool expands) {
  for (auto [dim, group] : enumerate(groups)) {
    ArrayRef<int64_t> sizes = expanded.take_front(group.size());
    expanded = expanded.drop_front(group.size());
    StringRef start = "expected dimension " + utostr(dim) + " of collapsed type to be ";
    if (ShapedType::isDynamicShape(sizes)) {
      if (ShapedType::isStatic(collapsed[dim])) return fail(start + "dynamic since one or more of the corresponding dimensions in the expanded type is dynamic");
    } else if (collapsed[dim] != computeProduct(sizes)) {
      return fail(start + "static value of " + itostr(computeProduct(sizes)));
    }
  }
  return success();
}
bool hasNonIdentityLayout(Type type) => isinstance($type, builtin.MemRefType) and not mlir.is_identity_layout($type.layout)
