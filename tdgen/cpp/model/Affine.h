// Affine expressions and maps.

enum class AffineExprKind { Add, Mul, Mod, FloorDiv, CeilDiv, Constant, DimId, SymbolId };
struct AffineExpr : Handle {
  AffineExprKind getKind() => cpp.expr_kind($this)
  MLIRContext *getContext() => None
  bool isFunctionOfDim(unsigned position) => cpp.AffineDimExpr($position) in cpp.affine.leaves($this)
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

struct AffineMap : Handle {
  static AffineMap get(MLIRContext *context) => cpp.AffineMap(0, 0, ())
  static AffineMap get(unsigned dims, unsigned symbols, MLIRContext *context) => cpp.AffineMap($dims, $symbols, ())
  static AffineMap get(unsigned dims, unsigned symbols, AffineExpr result) => cpp.AffineMap($dims, $symbols, ($result,))
  static AffineMap get(unsigned dims, unsigned symbols, ArrayRef<AffineExpr> results, MLIRContext *context) => cpp.AffineMap($dims, $symbols, tuple($results))
  static AffineMap getMultiDimIdentityMap(unsigned count, MLIRContext *context) => cpp.dims_map($count, range($count))
  static AffineMap getMinorIdentityMap(unsigned dims, unsigned results, MLIRContext *context) => cpp.dims_map($dims, range($dims - $results, $dims))
  static AffineMap getPermutationMap(ArrayRef<int64_t> order, MLIRContext *context) => cpp.dims_map(len($order), $order)
  MLIRContext *getContext() => None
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
  AffineMap dropResult(int64_t position) { return dropResults({position}); }
  void print(raw_ostream &out) { out << *this; }
  bool operator==(AffineMap other) => $this == $other
};
AffineMap inversePermutation(AffineMap map) => cpp.inverse_permutation($map)
AffineMap concatAffineMaps(ArrayRef<AffineMap> maps, MLIRContext *context) => cpp.concat_maps($maps)

// IndexingUtils.h
bool isPermutationVector(ArrayRef<int64_t> order) => sorted($order) == [*range(len($order))]
bool isIdentityPermutation(ArrayRef<int64_t> order) => [*$order] == [*range(len($order))]
SmallVector<int64_t> invertPermutationVector(ArrayRef<int64_t> order) => sorted(range(len($order)), key=$order.__getitem__)
template <typename T> SmallVector<T> applyPermutation(ArrayRef<T> items, ArrayRef<int64_t> order) => [$items[_i] for _i in $order]
template <typename T> void applyPermutationToVector(SmallVector<T> &items, ArrayRef<int64_t> order) => $items[:] = [$items[_i] for _i in $order]
int64_t computeProduct(ArrayRef<int64_t> sizes) => cpp.math.prod($sizes)
