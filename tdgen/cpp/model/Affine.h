// Affine expressions and maps.

enum class AffineExprKind { Add, Mul, Mod, FloorDiv, CeilDiv, Constant, DimId, SymbolId };
struct AffineExpr : Handle {
  AffineExprKind getKind() => cpp.expr_kind($this)
  MLIRContext *getContext() => cpp.CONTEXT
  bool isFunctionOfDim(unsigned position) => cpp.AffineDimExpr($position) in cpp.affine.leaves($this)
  bool isFunctionOfSymbol(unsigned position) => cpp.AffineSymExpr($position) in cpp.affine.leaves($this)
  bool isPureAffine() => cpp.is_pure_affine($this)
  int64_t getLargestKnownDivisor() => cpp.affine.known_divisor($this)
  bool isMultipleOf(int64_t factor) => cpp.affine.known_divisor($this) % $factor == 0
  template <typename R> WalkResult walk(function_ref<R(AffineExpr)> visit) => int(all($visit(_e) != 0 for _e in cpp.sub_exprs($this)))
  AffineExpr replaceDimsAndSymbols(ArrayRef<AffineExpr> dims, ArrayRef<AffineExpr> symbols) => cpp.replaced($this, cpp.by_position($dims, $symbols))
  AffineExpr replaceDims(ArrayRef<AffineExpr> dims) { return replaceDimsAndSymbols(dims, {}); }
  AffineExpr replaceSymbols(ArrayRef<AffineExpr> symbols) { return replaceDimsAndSymbols({}, symbols); }
  AffineExpr replace(AffineExpr old, AffineExpr made) => cpp.replaced($this, {$old: $made})
  AffineExpr replace(const DenseMap<AffineExpr, AffineExpr> &changes) => cpp.replaced($this, $changes)
  AffineExpr shiftDims(unsigned count, unsigned steps, unsigned first = 0) => cpp.replaced($this, {cpp.AffineDimExpr(_i): cpp.AffineDimExpr(_i + $steps) for _i in range($first, $count)})
  AffineExpr shiftSymbols(unsigned count, unsigned steps, unsigned first = 0) => cpp.replaced($this, {cpp.AffineSymExpr(_i): cpp.AffineSymExpr(_i + $steps) for _i in range($first, $count)})
  AffineExpr compose(AffineMap map) { return replaceDims(map.getResults()); }
  void print(raw_ostream &out) { out << *this; }
  AffineExpr operator-() => cpp.affine.neg($this)
  bool isSymbolicOrConstant() => not cpp.affine.has_dims($this)
  bool operator==(AffineExpr other) => $this == $other
  bool operator==(int64_t value) => cpp.affine.value_of($this) == $value
  template <typename T> AffineExpr operator+(T other) => cpp.affine.add($this, $other)
  template <typename T> AffineExpr operator-(T other) => cpp.affine.sub($this, $other)
  template <typename T> AffineExpr operator*(T other) => cpp.affine.mul($this, $other)
  template <typename T> AffineExpr operator%(T other) => cpp.affine.mod($this, $other)
  template <typename T> AffineExpr floorDiv(T other) => cpp.affine.floordiv($this, $other)
  template <typename T> AffineExpr ceilDiv(T other) => cpp.affine.ceildiv($this, $other)
};
struct AffineDimExpr : AffineExpr {
  static Handle classof() => cpp.AffineDimExpr
  unsigned getPosition() => $this.position
};
struct AffineSymbolExpr : AffineExpr {
  static Handle classof() => cpp.AffineSymExpr
  unsigned getPosition() => $this.position
};
struct AffineConstantExpr : AffineExpr {
  static Handle classof() => cpp.AffineConstantExpr
  int64_t getValue() => $this.value
};
struct AffineBinaryOpExpr : AffineExpr {
  static Handle classof() => cpp.AffineBinaryOpExpr
  AffineExpr getLHS() => $this.lhs
  AffineExpr getRHS() => $this.rhs
};
AffineExpr getAffineDimExpr(unsigned position, MLIRContext *context) => cpp.AffineDimExpr($position)
AffineExpr getAffineSymbolExpr(unsigned position, MLIRContext *context) => cpp.AffineSymExpr($position)
AffineExpr getAffineConstantExpr(int64_t value, MLIRContext *context) => cpp.AffineConstantExpr($value)
SmallVector<AffineExpr> getAffineConstantExprs(ArrayRef<int64_t> values, MLIRContext *context) => [*map(cpp.AffineConstantExpr, $values)]
AffineExpr getAffineBinaryOpExpr(AffineExprKind kind, AffineExpr left, AffineExpr right) => cpp.COMBINE[$kind]($left, $right)
AffineExpr operator+(int64_t left, AffineExpr right) => cpp.affine.add($right, $left)
AffineExpr operator*(int64_t left, AffineExpr right) => cpp.affine.mul($right, $left)
AffineExpr operator-(int64_t left, AffineExpr right) => cpp.affine.add(cpp.affine.neg($right), $left)
template <typename... Es> void bindDims(MLIRContext *context, Es &...exprs) {
  unsigned next = 0;
  ((exprs = getAffineDimExpr(next++, context)), ...);
}
template <typename... Es> void bindSymbols(MLIRContext *context, Es &...exprs) {
  unsigned next = 0;
  ((exprs = getAffineSymbolExpr(next++, context)), ...);
}

struct AffineMap : Handle {
  static AffineMap get(MLIRContext *context) => cpp.AffineMap(0, 0, ())
  static AffineMap get(unsigned dims, unsigned symbols, MLIRContext *context) => cpp.AffineMap($dims, $symbols, ())
  static AffineMap get(unsigned dims, unsigned symbols, AffineExpr result) => cpp.AffineMap($dims, $symbols, ($result,))
  static AffineMap get(unsigned dims, unsigned symbols, ArrayRef<AffineExpr> results, MLIRContext *context) => cpp.AffineMap($dims, $symbols, tuple($results))
  static AffineMap getMultiDimIdentityMap(unsigned count, MLIRContext *context) => cpp.dims_map($count, range($count))
  static AffineMap getMinorIdentityMap(unsigned dims, unsigned results, MLIRContext *context) => cpp.dims_map($dims, range($dims - $results, $dims))
  static AffineMap getPermutationMap(ArrayRef<int64_t> order, MLIRContext *context) => cpp.dims_map(len($order), $order)
  static AffineMap getConstantMap(int64_t value, MLIRContext *context) => cpp.AffineMap(0, 0, (cpp.AffineConstantExpr($value),))
  static AffineMap getMultiDimMapWithTargets(unsigned dims, ArrayRef<unsigned> targets, MLIRContext *context) => cpp.dims_map($dims, $targets)
  static AffineMap getFilteredIdentityMap(MLIRContext *context, unsigned dims, function_ref<bool(AffineDimExpr)> keeps) => cpp.AffineMap($dims, 0, tuple(filter($keeps, map(cpp.AffineDimExpr, range($dims)))))
  static SmallVector<AffineMap> inferFromExprList(ArrayRef<ArrayRef<AffineExpr>> lists, MLIRContext *context) => cpp.inferred_maps($lists)
  MLIRContext *getContext() => cpp.CONTEXT
  unsigned getNumDims() => $this.num_dims
  unsigned getNumSymbols() => $this.num_symbols
  unsigned getNumInputs() => $this.num_dims + $this.num_symbols
  unsigned getNumResults() => len($this.results)
  ArrayRef<AffineExpr> getResults() => $this.results
  AffineExpr getResult(unsigned index) => $this.results[$index]
  unsigned getDimPosition(unsigned index) => $this.results[$index].position
  optional<unsigned> getResultPosition(AffineExpr result) => $this.results.index($result) if $result in $this.results else None
  bool isEmpty() { return getNumInputs() == 0 && getNumResults() == 0; }
  bool isIdentity() => cpp.affine.is_identity($this)
  bool isMinorIdentity() { return getNumDims() >= getNumResults() && *this == getMinorIdentityMap(getNumDims(), getNumResults(), getContext()); }
  bool isProjectedPermutation(bool allowsZeros = false) => cpp.is_projected_permutation($this, $allowsZeros)
  bool isPermutation() { return getNumDims() == getNumResults() && isProjectedPermutation(); }
  bool isFunctionOfDim(unsigned position) { return any_of(getResults(), [&](AffineExpr result) { return result.isFunctionOfDim(position); }); }
  AffineMap compose(AffineMap inner) => cpp.affine.compose($this, $inner)
  AffineMap getSubMap(ArrayRef<unsigned> positions) => cpp.AffineMap($this.num_dims, $this.num_symbols, tuple($this.results[_i] for _i in $positions))
  AffineMap dropResults(ArrayRef<int64_t> positions) => cpp.AffineMap($this.num_dims, $this.num_symbols, tuple(_r for _i, _r in enumerate($this.results) if _i not in $positions))
  AffineMap dropResults(const BitVector &dropped) => cpp.AffineMap($this.num_dims, $this.num_symbols, tuple(_r for _r, _d in zip($this.results, $dropped) if not _d))
  AffineMap withResults(ArrayRef<AffineExpr> results) => cpp.AffineMap($this.num_dims, $this.num_symbols, tuple($results))
  AffineMap getSliceMap(unsigned start, unsigned count) { return withResults(getResults().slice(start, count)); }
  AffineMap getMajorSubMap(unsigned count) { return count ? withResults(getResults().take_front(count)) : AffineMap(); }
  AffineMap getMinorSubMap(unsigned count) { return count ? withResults(getResults().take_back(count)) : AffineMap(); }
  AffineMap insertResult(AffineExpr result, unsigned at) => cpp.AffineMap($this.num_dims, $this.num_symbols, (*$this.results[:$at], $result, *$this.results[$at:]))
  SmallVector<unsigned> getBroadcastDims() => [_i for _i, _r in enumerate($this.results) if cpp.affine.value_of(_r) == 0]
  size_t getNumOfZeroResults() { return getBroadcastDims().size(); }
  AffineMap dropZeroResults() { return withResults(filter_to_vector(getResults(), [](AffineExpr result) { return result != 0; })); }
  bool isConstant() => None not in map(cpp.affine.value_of, $this.results)
  bool isSingleConstant() { return getNumResults() == 1 && isConstant(); }
  int64_t getSingleConstantResult() => $this.results[0].value
  SmallVector<int64_t> getConstantResults() => [_r.value for _r in $this.results]
  bool isSymbolIdentity() => $this.results == tuple(map(cpp.AffineSymExpr, range($this.num_symbols)))
  bool isFunctionOfSymbol(unsigned position) { return any_of(getResults(), [&](AffineExpr result) { return result.isFunctionOfSymbol(position); }); }
  bool isMinorIdentityWithBroadcasting(SmallVector<unsigned> *broadcast = nullptr) {
    if (broadcast) broadcast->assign(getBroadcastDims());
    if (getNumDims() < getNumResults()) return false;
    return all_of_zip(getResults(), getMinorIdentityMap(getNumDims(), getNumResults(), nullptr).getResults(), [](AffineExpr result, AffineExpr dim) { return result == 0 || result == dim; });
  }
  void walkExprs(function_ref<void(AffineExpr)> visit) => [$visit(_e) for _r in $this.results for _e in cpp.sub_exprs(_r)]
  AffineMap replaceDimsAndSymbols(ArrayRef<AffineExpr> dims, ArrayRef<AffineExpr> symbols, unsigned dimCount, unsigned symbolCount) => cpp.replaced_map($this, cpp.by_position($dims, $symbols), $dimCount, $symbolCount)
  AffineMap replace(AffineExpr old, AffineExpr made, unsigned dims, unsigned symbols) => cpp.replaced_map($this, {$old: $made}, $dims, $symbols)
  AffineMap replace(const DenseMap<AffineExpr, AffineExpr> &changes, unsigned dims, unsigned symbols) => cpp.replaced_map($this, $changes, $dims, $symbols)
  AffineMap replace(const DenseMap<AffineExpr, AffineExpr> &changes) => cpp.inferred_maps([cpp.replaced_map($this, $changes, 0, 0).results])[0]
  AffineMap shiftDims(unsigned steps, unsigned first = 0) { return get(getNumDims() + steps, getNumSymbols(), ods::mapped(getResults(), [&](AffineExpr result) { return result.shiftDims(getNumDims(), steps, first); }), nullptr); }
  AffineMap shiftSymbols(unsigned steps, unsigned first = 0) { return get(getNumDims(), getNumSymbols() + steps, ods::mapped(getResults(), [&](AffineExpr result) { return result.shiftSymbols(getNumSymbols(), steps, first); }), nullptr); }
  SmallVector<int64_t> compose(ArrayRef<int64_t> values) { return replaceDimsAndSymbols(getAffineConstantExprs(values, nullptr), {}, 0, 0).getConstantResults(); }
  AffineMap dropResult(int64_t position) { return dropResults({position}); }
  void print(raw_ostream &out) { out << *this; }
  bool operator==(AffineMap other) => $this == $other
};
namespace detail {
LogicalResult verifyAffineMapAsLayout(AffineMap map, ArrayRef<int64_t> sizes, function_ref<InFlightDiagnostic()> emitError) {
  if (map.getNumDims() == sizes.size()) return success();
  return emitError() << "memref layout mismatch between rank and affine map: " << sizes.size() << " != " << map.getNumDims();
}
}
AffineMap inversePermutation(AffineMap map) => cpp.inverse_permutation($map)
AffineMap concatAffineMaps(ArrayRef<AffineMap> maps, MLIRContext *context) => cpp.concat_maps($maps)
AffineMap removeDuplicateExprs(AffineMap map) => cpp.AffineMap($map.num_dims, $map.num_symbols, tuple(_r for _i, _r in enumerate($map.results) if not _i or _r != $map.results[_i - 1]))
AffineMap inverseAndBroadcastProjectedPermutation(AffineMap map) => cpp.AffineMap(len($map.results), 0, tuple(cpp.AffineDimExpr($map.results.index(_d)) if _d in $map.results else cpp.AffineConstantExpr(0) for _d in map(cpp.AffineDimExpr, range($map.num_dims))))
template <typename T> SmallVector<T> applyPermutationMap(AffineMap map, ArrayRef<T> items) => [$items[_r.position] if isinstance(_r, cpp.AffineDimExpr) else 0 for _r in $map.results]
BitVector getUnusedDimsBitVector(ArrayRef<AffineMap> maps) => cpp.unused($maps, cpp.AffineDimExpr, $maps[0].num_dims)
BitVector getUnusedSymbolsBitVector(ArrayRef<AffineMap> maps) => cpp.unused($maps, cpp.AffineSymExpr, $maps[0].num_symbols)
AffineMap projectDims(AffineMap map, const BitVector &dropped, bool compresses = false) => cpp.projected($map, cpp.AffineDimExpr, $dropped, $compresses)
AffineMap projectSymbols(AffineMap map, const BitVector &dropped, bool compresses = false) => cpp.projected($map, cpp.AffineSymExpr, $dropped, $compresses)
AffineMap compressDims(AffineMap map, const BitVector &dropped) { return projectDims(map, dropped, true); }
AffineMap compressSymbols(AffineMap map, const BitVector &dropped) { return projectSymbols(map, dropped, true); }
SmallVector<AffineMap> compressUnusedDims(ArrayRef<AffineMap> maps) { return map_to_vector(maps, [&](AffineMap map) { return compressDims(map, getUnusedDimsBitVector(maps)); }); }
AffineMap compressUnusedDims(AffineMap map) { return compressDims(map, getUnusedDimsBitVector({map})); }
AffineMap compressUnusedSymbols(AffineMap map) { return compressSymbols(map, getUnusedSymbolsBitVector({map})); }
AffineMap getProjectedMap(AffineMap map, const BitVector &dropped, bool compressesDims = true, bool compressesSymbols = true) {
  map = projectDims(map, dropped, compressesDims);
  return compressesSymbols ? compressUnusedSymbols(map) : map;
}
