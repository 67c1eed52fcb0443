// The builtin types. `classof` is what `cpp.isa` takes for the class.

struct MLIRContext : Object {
  template <typename D> D *getOrLoadDialect() => $D
  template <typename D> D *getLoadedDialect() => $D
  template <typename... Ds> void loadDialect() =>
  DiagnosticEngine &getDiagEngine() => None
  bool isMultithreadingEnabled() => False
  Dialect *getLoadedDialect(StringRef name) => cpp.loaded_dialect($name)
  Dialect *getOrLoadDialect(StringRef name) => cpp.loaded_dialect($name)
};
// A dialect is its name.
struct Dialect : Object {
  Dialect() => None
  template <typename... Ts> nth<0, Ts...> *getRegisteredInterface() => cpp.dialect_interface($this, *@Ts)
  bool operator==(Dialect &other) => $this == $other
  StringRef getNamespace() => $this
  Type parseType(AsmParser &parser) => cpp.as_text()
  Attribute parseAttribute(AsmParser &parser, Type type) => cpp.as_text()
  MLIRContext *getContext() => cpp.CONTEXT
};
struct DialectInterface {
  template <typename T> using Base = DialectInterface;
  Dialect *getDialect() => cpp.dialect_in(__package__)
  MLIRContext *getContext() => cpp.CONTEXT
};
template <typename T, typename = enable_if_t<is_base_of_v<DialectInterface, T>>> T *dyn_cast(Dialect *dialect) { return dialect->template getRegisteredInterface<T>(); }
template <typename T, typename = enable_if_t<is_base_of_v<DialectInterface, T>>> T *cast(Dialect *dialect) { return dialect->template getRegisteredInterface<T>(); }
struct OpAsmDialectInterface : DialectInterface {
  enum class AliasResult { NoAlias, OverridableAlias, FinalAlias };
};
using OpAsmAliasResult = OpAsmDialectInterface::AliasResult;
struct TypeID : Handle {
  template <typename T> static TypeID get() => $T
  bool operator==(TypeID other) => cpp.is_same_class($this, $other)
};

struct AbstractType : Plain {
  StringRef getName() => $this
};
struct Storable : Handle {
  MLIRContext *getContext() => cpp.CONTEXT
  Dialect &getDialect() => cpp.dialect_of($this)
  TypeID getTypeID() => cpp.ClassOf($this)
  Anything impl => cpp.storage($this)
  Handle getImpl() => $this
  Handle getAsOpaquePointer() => $this
  template <typename... Ts> bool isa() => cpp.isa($this, $Ts)
  template <typename T> T cast() => $this
  template <typename T> T dyn_cast() => cpp.dyn_cast($this, $T)
  template <typename T> T dyn_cast_or_null() => cpp.dyn_cast($this, $T)
  template <typename T> bool hasPromiseOrImplementsInterface() => cpp.isa($this, $T)
  void print(raw_ostream &out) => $out.add($this)
  AbstractType getAbstractType() => cpp.class_name($this)
  AbstractType getAbstractAttribute() => cpp.class_name($this)
  void dump() =>
  void walkImmediateSubElements(function_ref<void(Attribute)> onAttribute, function_ref<void(Type)> onType) => [($onType if cpp.isa(_x, rt.TypeAttribute) else $onAttribute)(_x) for _x in cpp.parts_of($this)]
  template <int Order = 1, typename T, typename R> WalkResult walk(function_ref<R(T)> visit) => cpp.walk_parts($this, [($T, $visit)], $Order == 0)
};

struct Type : Storable {
  static Handle classof() => rt.TypeAttribute
  template <typename Concrete, typename Parent, typename Storage, typename... Traits> using TypeBase = ods::Native<Concrete, Parent, Storage, Traits...>;
  template <typename Concrete, typename Parent, typename Storage, typename... Traits> using Base = ods::Native<Concrete, Parent, Storage, Traits...>;
  bool isIndex() => isinstance($this, builtin.IndexType)
  bool isF16() => isinstance($this, builtin.Float16Type)
  bool isBF16() => isinstance($this, builtin.BFloat16Type)
  bool isTF32() => isinstance($this, builtin.FloatTF32Type)
  bool isF32() => isinstance($this, builtin.Float32Type)
  bool isF64() => isinstance($this, builtin.Float64Type)
  bool isF80() => isinstance($this, builtin.Float80Type)
  bool isF128() => isinstance($this, builtin.Float128Type)
  bool isF4E2M1FN() => isinstance($this, builtin.Float4E2M1FNType)
  bool isF6E2M3FN() => isinstance($this, builtin.Float6E2M3FNType)
  bool isF6E3M2FN() => isinstance($this, builtin.Float6E3M2FNType)
  bool isF8E3M4() => $this == builtin.Float8E3M4Type()
  bool isF8E5M3FNU() => isinstance($this, cpp.Float8E5M3FNUType)
  bool isF8E4M3() => isinstance($this, builtin.Float8E4M3Type)
  bool isF8E4M3B11FNUZ() => isinstance($this, builtin.Float8E4M3B11FNUZType)
  bool isF8E4M3FN() => isinstance($this, builtin.Float8E4M3FNType)
  bool isF8E4M3FNUZ() => isinstance($this, builtin.Float8E4M3FNUZType)
  bool isF8E5M2() => isinstance($this, builtin.Float8E5M2Type)
  bool isF8E5M2FNUZ() => isinstance($this, builtin.Float8E5M2FNUZType)
  bool isF8E8M0FNU() => isinstance($this, builtin.Float8E8M0FNUType)
  bool isFloat() => mlir.is_float($this)
  bool isFloat(unsigned width) => mlir.is_float($this, $width)
  bool isInteger() => mlir.is_integer($this)
  bool isInteger(unsigned width) => mlir.is_integer($this, $width)
  bool isSignlessInteger() => mlir.is_signless_integer($this)
  bool isSignlessInteger(unsigned width) => mlir.is_signless_integer($this, $width)
  bool isSignedInteger() => mlir.is_signed_integer($this)
  bool isSignedInteger(unsigned width) => mlir.is_signed_integer($this, $width)
  bool isUnsignedInteger() => mlir.is_unsigned_integer($this)
  bool isUnsignedInteger(unsigned width) => mlir.is_unsigned_integer($this, $width)
  bool isSignlessIntOrIndex() => mlir.is_signless_integer_or_index($this)
  bool isSignlessIntOrFloat() => mlir.is_signless_integer($this) or mlir.is_float($this)
  bool isSignlessIntOrIndexOrFloat() => mlir.is_signless_integer_or_index($this) or mlir.is_float($this)
  bool isIntOrIndex() => mlir.is_integer_or_index($this)
  bool isIntOrFloat() => mlir.is_integer($this) or mlir.is_float($this)
  bool isIntOrIndexOrFloat() => mlir.is_integer_or_index($this) or mlir.is_float($this)
  unsigned getIntOrFloatBitWidth() => mlir.bit_width($this)
};

struct TypeRange : ArrayRef<Type> {
  TypeRange() => ()
  TypeRange(nullopt_t none) => ()
  TypeRange(Type only) => ($only,)
  TypeRange(ArrayRef<Type> types) => $types
  TypeRange(ArrayRef<Value> values) => mlir.types_of($values)
};
using TypeRangeRange = ArrayRef<TypeRange>;
template <typename R> using ValueTypeRange = TypeRange;

struct IntegerType : Type {
  static StringRef name => "builtin.integer"
  enum SignednessSemantics { Signless, Signed, Unsigned };
  static Handle classof() => builtin.IntegerType
  static unsigned kMaxWidth => 16777215
  static IntegerType get(MLIRContext *context, unsigned width) => mlir.integer_type($width)
  static IntegerType get(MLIRContext *context, unsigned width, SignednessSemantics sign) => cpp.integer_type($width, $sign)
  unsigned getWidth() => $this.bitwidth
  SignednessSemantics getSignedness() => cpp.signedness($this)
  bool isSignless() => mlir.is_signless_integer($this)
  bool isSigned() => mlir.is_signed_integer($this)
  bool isUnsigned() => mlir.is_unsigned_integer($this)
};
struct IndexType : Type {
  static StringRef name => "builtin.index"
  static Handle classof() => builtin.IndexType
  static unsigned kInternalStorageBitWidth => 64
  static IndexType get(MLIRContext *context) => mlir.INDEX
};
struct NoneType : Type {
  static StringRef name => "builtin.none"
  static Handle classof() => builtin.NoneType
  static NoneType get(MLIRContext *context) => builtin.NoneType()
};
struct FloatType : Type {
  static Handle classof() => mlir.is_float
  unsigned getWidth() => $this.bitwidth
  fltSemantics getFloatSemantics() => $this
};
struct Float16Type : FloatType {
  static StringRef name => "builtin.f16"
  static Handle classof() => builtin.Float16Type
  static FloatType get(MLIRContext *context) => builtin.Float16Type()
};
struct BFloat16Type : FloatType {
  static StringRef name => "builtin.bf16"
  static Handle classof() => builtin.BFloat16Type
  static FloatType get(MLIRContext *context) => builtin.BFloat16Type()
};
struct FloatTF32Type : FloatType {
  static StringRef name => "builtin.tf32"
  static Handle classof() => builtin.FloatTF32Type
  static FloatType get(MLIRContext *context) => builtin.FloatTF32Type()
};
struct Float32Type : FloatType {
  static StringRef name => "builtin.f32"
  static Handle classof() => builtin.Float32Type
  static FloatType get(MLIRContext *context) => builtin.Float32Type()
};
struct Float64Type : FloatType {
  static StringRef name => "builtin.f64"
  static Handle classof() => builtin.Float64Type
  static FloatType get(MLIRContext *context) => builtin.Float64Type()
};
struct Float80Type : FloatType {
  static StringRef name => "builtin.f80"
  static Handle classof() => builtin.Float80Type
  static FloatType get(MLIRContext *context) => builtin.Float80Type()
};
struct Float128Type : FloatType {
  static StringRef name => "builtin.f128"
  static Handle classof() => builtin.Float128Type
  static FloatType get(MLIRContext *context) => builtin.Float128Type()
};
struct Float4E2M1FNType : FloatType {
  static StringRef name => "builtin.f4E2M1FN"
  static Handle classof() => builtin.Float4E2M1FNType
  static FloatType get(MLIRContext *context) => builtin.Float4E2M1FNType()
};
struct Float6E2M3FNType : FloatType {
  static StringRef name => "builtin.f6E2M3FN"
  static Handle classof() => builtin.Float6E2M3FNType
  static FloatType get(MLIRContext *context) => builtin.Float6E2M3FNType()
};
struct Float6E3M2FNType : FloatType {
  static StringRef name => "builtin.f6E3M2FN"
  static Handle classof() => builtin.Float6E3M2FNType
  static FloatType get(MLIRContext *context) => builtin.Float6E3M2FNType()
};
struct Float8E3M4Type : FloatType {
  static StringRef name => "builtin.f8E3M4"
  static bool classof(Type type) { return type.isF8E3M4(); }
  static FloatType get(MLIRContext *context) => builtin.Float8E3M4Type()
};
struct Float8E4M3Type : FloatType {
  static StringRef name => "builtin.f8E4M3"
  static Handle classof() => builtin.Float8E4M3Type
  static FloatType get(MLIRContext *context) => builtin.Float8E4M3Type()
};
struct Float8E4M3B11FNUZType : FloatType {
  static StringRef name => "builtin.f8E4M3B11FNUZ"
  static Handle classof() => builtin.Float8E4M3B11FNUZType
  static FloatType get(MLIRContext *context) => builtin.Float8E4M3B11FNUZType()
};
struct Float8E4M3FNType : FloatType {
  static StringRef name => "builtin.f8E4M3FN"
  static Handle classof() => builtin.Float8E4M3FNType
  static FloatType get(MLIRContext *context) => builtin.Float8E4M3FNType()
};
struct Float8E4M3FNUZType : FloatType {
  static StringRef name => "builtin.f8E4M3FNUZ"
  static Handle classof() => builtin.Float8E4M3FNUZType
  static FloatType get(MLIRContext *context) => builtin.Float8E4M3FNUZType()
};
struct Float8E5M2Type : FloatType {
  static StringRef name => "builtin.f8E5M2"
  static Handle classof() => builtin.Float8E5M2Type
  static FloatType get(MLIRContext *context) => builtin.Float8E5M2Type()
};
struct Float8E5M2FNUZType : FloatType {
  static StringRef name => "builtin.f8E5M2FNUZ"
  static Handle classof() => builtin.Float8E5M2FNUZType
  static FloatType get(MLIRContext *context) => builtin.Float8E5M2FNUZType()
};
struct Float8E8M0FNUType : FloatType {
  static StringRef name => "builtin.f8E8M0FNU"
  static Handle classof() => builtin.Float8E8M0FNUType
  static FloatType get(MLIRContext *context) => builtin.Float8E8M0FNUType()
};
struct Float8E5M3FNUType : FloatType {
  static StringRef name => "builtin.f8E5M3FNU"
  static Handle classof() => cpp.Float8E5M3FNUType
  static FloatType get(MLIRContext *context) => cpp.Float8E5M3FNUType()
};
struct ComplexType : Type {
  static StringRef name => "builtin.complex"
  static Handle classof() => builtin.ComplexType
  static ComplexType get(Type element) => builtin.ComplexType($element)
  Type getElementType() => $this.element_type
};
struct TupleType : Type {
  static StringRef name => "builtin.tuple"
  static Handle classof() => builtin.TupleType
  static TupleType get(MLIRContext *context, TypeRange types = {}) => builtin.TupleType(builtin.ArrayAttr($types))
  operator ArrayRef<Type>() => $this.types.data
  ArrayRef<Type> getTypes() => $this.types.data
  Type getType(size_t index) => $this.types.data[$index]
  size_t size() => len($this.types)
  iterator<Type> begin() => cpp.Cursor($this.types.data)
  iterator<Type> end() => cpp.end($this.types.data)
  void getFlattenedTypes(SmallVector<Type> &found) {
    for (Type type : getTypes()) {
      if (auto inner = mlir::dyn_cast<TupleType>(type)) inner.getFlattenedTypes(found);
      else found.push_back(type);
    }
  }
};
struct FunctionType : Type {
  static StringRef name => "builtin.function"
  static Handle classof() => builtin.FunctionType
  static FunctionType get(MLIRContext *context, TypeRange inputs, TypeRange results) => builtin.FunctionType.from_lists($inputs, $results)
  FunctionType clone(TypeRange inputs, TypeRange results) => builtin.FunctionType.from_lists($inputs, $results)
  ArrayRef<Type> getInputs() => $this.inputs.data
  ArrayRef<Type> getResults() => $this.outputs.data
  Type getInput(unsigned index) => $this.inputs.data[$index]
  Type getResult(unsigned index) => $this.outputs.data[$index]
  unsigned getNumInputs() => len($this.inputs)
  unsigned getNumResults() => len($this.outputs)
};

struct ShapedType : Type {
  static Handle classof() => mlir.is_shaped
  template <typename T> using Trait = ShapedType_Trait<T>;
  static int64_t kDynamic => mlir.DYNAMIC
  static bool isDynamic(int64_t size) => $size == mlir.DYNAMIC
  static bool isStatic(int64_t size) => $size != mlir.DYNAMIC
  static bool isDynamicShape(ArrayRef<int64_t> sizes) => mlir.DYNAMIC in $sizes
  static bool isStaticShape(ArrayRef<int64_t> sizes) => mlir.DYNAMIC not in $sizes
  static int64_t getNumElements(ArrayRef<int64_t> sizes) => cpp.math.prod($sizes)
  Type getElementType() => cpp.element_type($this)
  unsigned getElementTypeBitWidth() => mlir.bit_width(cpp.element_type($this))
  bool hasRank() => cpp.has_rank($this)
  ArrayRef<int64_t> getShape() => cpp.shape($this)
  int64_t getRank() => len(cpp.shape($this))
  int64_t getNumElements() => cpp.math.prod(cpp.shape($this))
  int64_t getDimSize(unsigned index) => cpp.shape($this)[$index]
  bool isDynamicDim(unsigned index) => cpp.shape($this)[$index] == mlir.DYNAMIC
  bool isStaticDim(unsigned index) => cpp.shape($this)[$index] != mlir.DYNAMIC
  size_t getNumDynamicDims() => cpp.shape($this).count(mlir.DYNAMIC)
  unsigned getDynamicDimIndex(unsigned index) => cpp.shape($this)[:$index].count(mlir.DYNAMIC)
  bool hasStaticShape() => cpp.has_rank($this) and mlir.DYNAMIC not in cpp.shape($this)
  bool hasStaticShape(ArrayRef<int64_t> sizes) { return hasStaticShape() && getShape() == sizes; }
  ShapedType cloneWith(optional<ArrayRef<int64_t>> sizes, Type element) => cpp.clone($this, $sizes, $element)
  ShapedType clone(ArrayRef<int64_t> sizes, Type element) => cpp.clone($this, $sizes, $element)
  ShapedType clone(ArrayRef<int64_t> sizes) => cpp.clone($this, $sizes, cpp.element_type($this))
  ShapedType clone(Type element) => cpp.clone($this, None, $element)
};
struct TensorType : ShapedType {
  static Handle classof() => mlir.is_tensor
  static bool isValidElementType(Type element) { return isa<ComplexType, FloatType, IntegerType, OpaqueType, VectorType, IndexType>(element) || element.getDialect().getNamespace() != "builtin"; }
};
struct RankedTensorType : TensorType {
  static Handle classof() => builtin.TensorType
  static RankedTensorType get(ArrayRef<int64_t> sizes, Type element, Attribute encoding = {}) => mlir.tensor_type($sizes, $element, $encoding)
  Attribute getEncoding() => cpp.or_none($this.encoding)
  RankedTensorType cloneWithEncoding(Attribute encoding) { return get(getShape(), getElementType(), encoding); }
  struct Builder {
    SmallVector<int64_t> sizes;
    Type element;
    Attribute encoding;
    explicit Builder(RankedTensorType from) : sizes(from.getShape()), element(from.getElementType()), encoding(from.getEncoding()) {}
    Builder &setShape(ArrayRef<int64_t> to) { sizes = to; return *this; }
    Builder &setElementType(Type to) { element = to; return *this; }
    Builder &setEncoding(Attribute to) { encoding = to; return *this; }
    Builder &setDim(unsigned at, int64_t size) { sizes[at] = size; return *this; }
    Builder &dropDim(unsigned at) { sizes.erase(sizes.begin() + at); return *this; }
    Builder &insertDim(int64_t size, unsigned at) { sizes.insert(sizes.begin() + at, size); return *this; }
    operator RankedTensorType() { return RankedTensorType::get(sizes, element, encoding); }
  };
  RankedTensorType dropEncoding() { return get(getShape(), getElementType()); }
};
struct UnrankedTensorType : TensorType {
  static Handle classof() => builtin.UnrankedTensorType
  static UnrankedTensorType get(Type element) => builtin.UnrankedTensorType($element)
};
struct VectorType : ShapedType {
  static Handle classof() => builtin.VectorType
  static VectorType get(ArrayRef<int64_t> sizes, Type element, ArrayRef<bool> scalable = {}) => mlir.vector_type($sizes, $element, $scalable)
  static bool isValidElementType(Type element) => mlir.is_vector_element($element)
  bool isScalable() => mlir.is_scalable_vector($this)
  ArrayRef<bool> getScalableDims() => mlir.scalable_dims($this)
  size_t getNumScalableDims() => sum(mlir.scalable_dims($this))
  bool allDimsScalable() { return getRank() > 0 && getNumScalableDims() == getRank(); }
};
struct BaseMemRefType : ShapedType {
  static Handle classof() => mlir.is_memref
  Attribute getMemorySpace() => cpp.or_none($this.memory_space)
  unsigned getMemorySpaceAsInt() => mlir.memory_space_number($this)
};
struct MemRefLayoutAttrInterface : Attribute {
  static Handle classof() => builtin.MemRefLayoutAttr
  bool isIdentity() => mlir.is_identity_layout($this)
};
struct MemRefType : BaseMemRefType {
  static Handle classof() => builtin.MemRefType
  static MemRefType get(ArrayRef<int64_t> sizes, Type element, MemRefLayoutAttrInterface layout = {}, Attribute space = {}) => cpp.memref_type($sizes, $element, $layout, $space)
  MemRefLayoutAttrInterface getLayout() => mlir.parameter($this, "layout")
  bool isStrided() => mlir.is_strided($this)
  pair<SmallVector<int64_t>, int64_t> getStridesAndOffset() => cpp.strides_and_offset($this)
  LogicalResult getStridesAndOffset(SmallVector<int64_t> &strides, int64_t &offset) {
    if (!isStrided()) return failure();
    strides = getStridesAndOffset().first;
    offset = getStridesAndOffset().second;
    return success();
  }
  bool isLastDimUnitStride() { return isStrided() && (getRank() == 0 || getStridesAndOffset().first.back() == 1); }
};
struct UnrankedMemRefType : BaseMemRefType {
  static Handle classof() => builtin.UnrankedMemRefType
  static UnrankedMemRefType get(Type element, Attribute space) => builtin.UnrankedMemRefType.from_type($element, cpp.memref_type((), $element, None, $space).memory_space)
  static UnrankedMemRefType get(Type element, unsigned space) { return get(element, IntegerAttr::get(IntegerType::get(element.getContext(), 64), space)); }
};
struct OpaqueType : Type {
  static Handle classof() => builtin.UnregisteredAttr
  static OpaqueType get(StringAttr dialect, StringRef text) => cpp.as_text()
  StringRef getDialectNamespace() => cpp.dialect_of($this)
  StringRef getTypeData() => cpp.text_of($this).partition(".")[2]
};

// TypeUtilities.h and the traits of broadcasting
Type getElementTypeOrSelf(Type type) { return isa<ShapedType>(type) ? cast<ShapedType>(type).getElementType() : type; }
Type getElementTypeOrSelf(Value value) { return getElementTypeOrSelf(value.getType()); }
Type getElementTypeOrSelf(Attribute attribute) { return getElementTypeOrSelf(cast<TypedAttr>(attribute).getType()); }
SmallVector<Type> getFlattenedTypes(TupleType type) {
  SmallVector<Type> found;
  type.getFlattenedTypes(found);
  return found;
}
bool isOpaqueTypeWithName(Type type, StringRef dialect, StringRef text) => cpp.text_of($type) == "!" + $dialect + "." + $text
bool isStrided(MemRefType type) { return type.isStrided(); }
LogicalResult getStridesAndOffset(MemRefType type, SmallVector<int64_t> &strides, int64_t &offset) { return type.getStridesAndOffset(strides, offset); }
LogicalResult verifyCompatibleShape(ArrayRef<int64_t> left, ArrayRef<int64_t> right) => mlir.compatible_shapes(tuple($left), tuple($right))
LogicalResult verifyCompatibleShape(Type left, Type right) => cpp.compatible_shapes(($left, $right))
LogicalResult verifyCompatibleShapes(TypeRange types) => len({*map(mlir.is_scalable_vector, $types)}) < 2 and cpp.compatible_shapes($types)
LogicalResult verifyCompatibleShapes(TypeRange left, TypeRange right) => len($left) == len($right) and all(map(cpp.compatible_shapes, zip($left, $right)))
LogicalResult verifyCompatibleDims(ArrayRef<int64_t> sizes) => cpp.compatible_dims($sizes)
namespace OpTrait::util {
bool getBroadcastedShape(ArrayRef<int64_t> left, ArrayRef<int64_t> right, SmallVector<int64_t> &result) => cpp.broadcast($left, $right, $result)
}
