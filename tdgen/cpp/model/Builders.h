// A `Builder` has no state, and so is None.

struct Builder : Object {
  Builder() => None
  Builder(MLIRContext *context) => None
  Builder(Operation *op) => None
  MLIRContext *getContext() => cpp.CONTEXT
  Location getUnknownLoc() => builtin.UNKNOWN_LOC
  template <typename T, typename... As> T getType(As... given) { return T::get(getContext(), given...); }
  template <typename T, typename... As> T getAttr(As... given) { return T::get(getContext(), given...); }
  FloatType getF16Type() => builtin.Float16Type()
  FloatType getBF16Type() => builtin.BFloat16Type()
  FloatType getTF32Type() => builtin.FloatTF32Type()
  FloatType getF32Type() => builtin.Float32Type()
  FloatType getF64Type() => builtin.Float64Type()
  FloatType getF80Type() => builtin.Float80Type()
  FloatType getF128Type() => builtin.Float128Type()
  IntegerType getI1Type() => mlir.integer_type(1)
  IntegerType getI2Type() => mlir.integer_type(2)
  IntegerType getI4Type() => mlir.integer_type(4)
  IntegerType getI8Type() => mlir.integer_type(8)
  IntegerType getI16Type() => mlir.integer_type(16)
  IntegerType getI32Type() => mlir.integer_type(32)
  IntegerType getI64Type() => mlir.integer_type(64)
  IndexType getIndexType() => mlir.INDEX
  NoneType getNoneType() => builtin.NoneType()
  IntegerType getIntegerType(unsigned width) => mlir.integer_type($width)
  IntegerType getIntegerType(unsigned width, bool isSigned) => mlir.integer_type($width, $isSigned)
  FunctionType getFunctionType(TypeRange inputs, TypeRange results) => builtin.FunctionType.from_lists($inputs, $results)
  TupleType getTupleType(TypeRange types) => builtin.TupleType(builtin.ArrayAttr($types))
  NamedAttribute getNamedAttr(StringRef name, Attribute value) => ($name, $value)
  UnitAttr getUnitAttr() => builtin.UnitAttr()
  BoolAttr getBoolAttr(bool value) => builtin.IntegerAttr.from_bool($value)
  StringAttr getStringAttr(StringRef text) => builtin.StringAttr($text)
  ArrayAttr getArrayAttr(ArrayRef<Attribute> items) => builtin.ArrayAttr($items)
  DictionaryAttr getDictionaryAttr(ArrayRef<NamedAttribute> entries) => cpp.dictionary($entries)
  IntegerAttr getIntegerAttr(Type type, int64_t value) => cpp.integer_attr($type, $value)
  IntegerAttr getIntegerAttr(Type type, APInt value) => cpp.integer_attr($type, $value)
  FloatAttr getFloatAttr(Type type, double value) => mlir.float_attr($type, $value)
  FloatAttr getFloatAttr(Type type, APFloat value) => mlir.float_attr($type, $value)
  TypedAttr getZeroAttr(Type type) => cpp.zero_attr($type)
  IntegerAttr getIndexAttr(int64_t value) => cpp.integer_attr(mlir.INDEX, $value)
  IntegerAttr getI8IntegerAttr(int8_t value) => cpp.integer_attr(builtin.i8, $value)
  IntegerAttr getI16IntegerAttr(int16_t value) => cpp.integer_attr(builtin.i16, $value)
  IntegerAttr getI32IntegerAttr(int32_t value) => cpp.integer_attr(builtin.i32, $value)
  IntegerAttr getI64IntegerAttr(int64_t value) => cpp.integer_attr(builtin.i64, $value)
  IntegerAttr getSI32IntegerAttr(int32_t value) => cpp.integer_attr(mlir.integer_type(32, True), $value)
  IntegerAttr getUI32IntegerAttr(uint32_t value) => cpp.integer_attr(mlir.integer_type(32, False), $value)
  FloatAttr getF16FloatAttr(double value) => mlir.float_attr(builtin.f16, $value)
  FloatAttr getF32FloatAttr(double value) => mlir.float_attr(builtin.f32, $value)
  FloatAttr getF64FloatAttr(double value) => mlir.float_attr(builtin.f64, $value)
  DenseBoolArrayAttr getDenseBoolArrayAttr(ArrayRef<bool> items) => mlir.dense_array(builtin.i1, list($items))
  DenseI8ArrayAttr getDenseI8ArrayAttr(ArrayRef<int8_t> items) => mlir.dense_array(builtin.i8, list($items))
  DenseI16ArrayAttr getDenseI16ArrayAttr(ArrayRef<int16_t> items) => mlir.dense_array(builtin.i16, list($items))
  DenseI32ArrayAttr getDenseI32ArrayAttr(ArrayRef<int32_t> items) => mlir.dense_array(builtin.i32, list($items))
  DenseI64ArrayAttr getDenseI64ArrayAttr(ArrayRef<int64_t> items) => mlir.dense_array(builtin.i64, list($items))
  DenseF32ArrayAttr getDenseF32ArrayAttr(ArrayRef<float> items) => mlir.dense_array(builtin.f32, list($items))
  DenseF64ArrayAttr getDenseF64ArrayAttr(ArrayRef<double> items) => mlir.dense_array(builtin.f64, list($items))
  ArrayAttr getBoolArrayAttr(ArrayRef<bool> items) => mlir.number_array(builtin.i1, $items)
  ArrayAttr getI32ArrayAttr(ArrayRef<int32_t> items) => mlir.number_array(builtin.i32, $items)
  ArrayAttr getI64ArrayAttr(ArrayRef<int64_t> items) => mlir.number_array(builtin.i64, $items)
  ArrayAttr getIndexArrayAttr(ArrayRef<int64_t> items) => mlir.number_array(mlir.INDEX, $items)
  ArrayAttr getF32ArrayAttr(ArrayRef<float> items) => mlir.number_array(builtin.f32, $items)
  ArrayAttr getF64ArrayAttr(ArrayRef<double> items) => mlir.number_array(builtin.f64, $items)
  ArrayAttr getStrArrayAttr(ArrayRef<StringRef> items) => builtin.ArrayAttr(map(builtin.StringAttr, $items))
  ArrayAttr getTypeArrayAttr(TypeRange types) => builtin.ArrayAttr($types)
  ArrayAttr getAffineMapArrayAttr(ArrayRef<AffineMap> maps) => builtin.ArrayAttr(map(builtin.AffineMapAttr, $maps))
  DenseIntElementsAttr getBoolVectorAttr(ArrayRef<bool> items) => cpp.dense(mlir.vector_type([len($items)], builtin.i1), $items)
  DenseIntElementsAttr getI32VectorAttr(ArrayRef<int64_t> items) => cpp.dense(mlir.vector_type([len($items)], builtin.i32), $items)
  DenseIntElementsAttr getI64VectorAttr(ArrayRef<int64_t> items) => cpp.dense(mlir.vector_type([len($items)], builtin.i64), $items)
  DenseIntElementsAttr getIndexVectorAttr(ArrayRef<int64_t> items) => cpp.dense(mlir.vector_type([len($items)], mlir.INDEX), $items)
  DenseIntElementsAttr getI32TensorAttr(ArrayRef<int64_t> items) => cpp.dense(mlir.tensor_type([len($items)], builtin.i32), $items)
  DenseIntElementsAttr getI64TensorAttr(ArrayRef<int64_t> items) => cpp.dense(mlir.tensor_type([len($items)], builtin.i64), $items)
  DenseIntElementsAttr getIndexTensorAttr(ArrayRef<int64_t> items) => cpp.dense(mlir.tensor_type([len($items)], mlir.INDEX), $items)
  AffineExpr getAffineDimExpr(unsigned position) => cpp.AffineDimExpr($position)
  AffineExpr getAffineSymbolExpr(unsigned position) => cpp.AffineSymExpr($position)
  AffineExpr getAffineConstantExpr(int64_t value) => cpp.AffineConstantExpr($value)
  AffineMap getEmptyAffineMap() { return AffineMap::get(getContext()); }
  AffineMap getConstantAffineMap(int64_t value) { return AffineMap::get(0, 0, getAffineConstantExpr(value)); }
  AffineMap getDimIdentityMap() { return AffineMap::get(1, 0, getAffineDimExpr(0)); }
  AffineMap getSymbolIdentityMap() { return AffineMap::get(0, 1, getAffineSymbolExpr(0)); }
  AffineMap getMultiDimIdentityMap(unsigned count) => cpp.dims_map($count, range($count))
};

struct OpBuilder : Builder {
  OpBuilder(MLIRContext *context) => cpp.Builder()
  OpBuilder(Builder builder) => cpp.Builder()
  explicit OpBuilder(Operation *before) => cpp.Builder($before.parent, $before)
  explicit OpBuilder(Region &region) => cpp.Builder($region.first_block, $region.first_block and $region.first_block.first_op)
  static OpBuilder atBlockEnd(Block *block) => cpp.Builder($block)
  static OpBuilder atBlockBegin(Block *block) => cpp.Builder($block, $block.first_op)
  void setInsertionPointToEnd(Block *block) => $this.block, $this.before = $block, None
  void setInsertionPointToStart(Block *block) => $this.block, $this.before = $block, $block.first_op
  void setInsertionPoint(Operation *before) => $this.block, $this.before = $before.parent, $before
  void setInsertionPointAfter(Operation *op) => $this.block, $this.before = $op.parent, $op.next_op
  Block *getInsertionBlock() => $this.block
  Block *getBlock() => $this.block
  Operation *insert(Operation *op) => $this.insert($op)
  Operation *create(OperationState &state) => $this.insert($state.create())
  template <typename T, typename... As> T create(Location where, As... given) { return ods::create<T>(*this, where, given...); }
  Block *createBlock(Region *region, iterator<Block> before = {}, TypeRange types = {}, ArrayRef<Location> locations = {}) {
    Block *block = &region->emplaceBlock();
    block->addArguments(types, locations);
    setInsertionPointToEnd(block);
    return block;
  }
};
using IRRewriter = OpBuilder;
