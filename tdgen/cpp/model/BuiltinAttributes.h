// The builtin attributes. A `TypeAttr` is the type itself.

struct Attribute : Storable {
  static Handle classof() => rt.Attribute
  template <typename Concrete, typename Parent, typename Storage, typename... Traits> using AttrBase = ods::Native<Concrete, Parent, Storage, Traits...>;
  void print(raw_ostream &out, bool elidesType) => $out.add(cpp.without_type($this) if $elidesType else $this)
  void printStripped(raw_ostream &out) => $out.add(cpp.without_dialect($this))
};
struct TypedAttr : Attribute {
  static Handle classof() => mlir.is_typed_attr
  template <typename T> using Trait = TypedAttr_Trait<T>;
  Type getType() => cpp.type_of($this)
};
struct UnitAttr : Attribute {
  static Handle classof() => builtin.UnitAttr
  static UnitAttr get(MLIRContext *context) => builtin.UnitAttr()
};
struct TypeAttr : Attribute {
  static Handle classof() => rt.TypeAttribute
  static TypeAttr get(Type type) => $type
  Type getValue() => $this
};
struct IntegerAttr : TypedAttr {
  static Handle classof() => builtin.IntegerAttr
  static IntegerAttr get(Type type, int64_t value) => cpp.integer_attr($type, $value)
  static IntegerAttr get(Type type, APInt value) => cpp.integer_attr($type, $value)
  static IntegerAttr get(MLIRContext *context, APSInt value) => cpp.integer_attr(mlir.integer_type($value.width, $value.is_signed), $value)
  Type getType() => $this.type
  APInt getValue() => cpp.integer_of($this)
  APSInt getAPSInt() => cpp.signed_apint($this, not mlir.is_unsigned_integer($this.type))
  int64_t getInt() => mlir.sign_extended($this)
  int64_t getSInt() => mlir.sign_extended($this)
  uint64_t getUInt() => mlir.zero_extended($this)
};
struct BoolAttr : IntegerAttr {
  static Handle classof() => mlir.is_bool_attr
  static BoolAttr get(MLIRContext *context, bool value) => builtin.IntegerAttr.from_bool($value)
  bool getValue() => $this.value.data != 0
};
struct FloatAttr : TypedAttr {
  static Handle classof() => builtin.FloatAttr
  static FloatAttr get(Type type, double value) => mlir.float_attr($type, $value)
  static FloatAttr get(Type type, APFloat value) => mlir.float_attr($type, $value)
  APFloat getValue() => cpp.apfloat($this.value.data, $this.type)
  double getValueAsDouble() => $this.value.data
};
struct StringAttr : TypedAttr {
  static Handle classof() => builtin.StringAttr
  static StringAttr get(MLIRContext *context, StringRef text = "") => builtin.StringAttr($text)
  static StringAttr get(StringRef text, Type type) => cpp.typed_string($text, $type)
  operator StringRef() => $this.data
  StringRef getValue() => $this.data
  StringRef strref() => $this.data
  StringRef str() => $this.data
  StringRef data() => $this.data
  size_t size() => len(cpp.raw($this.data))
  bool empty() => $this.data == ""
  int compare(StringAttr other) { return getValue().compare(other.getValue()); }
  bool operator==(StringRef text) => $this is not None and $this.data == $text
};
struct SymbolRefAttr : Attribute {
  static Handle classof() => builtin.SymbolRefAttr
  static FlatSymbolRefAttr get(MLIRContext *context, StringRef name) => builtin.SymbolRefAttr($name)
  static FlatSymbolRefAttr get(StringAttr name) => builtin.SymbolRefAttr($name)
  static FlatSymbolRefAttr get(Operation *symbol) => builtin.SymbolRefAttr(cpp.stored($symbol, "sym_name"))
  static SymbolRefAttr get(StringAttr root, ArrayRef<FlatSymbolRefAttr> nested) => cpp.symbol_ref($root, $nested)
  static SymbolRefAttr get(MLIRContext *context, StringRef root, ArrayRef<FlatSymbolRefAttr> nested) => cpp.symbol_ref($root, $nested)
  StringAttr getRootReference() => $this.root_reference
  StringAttr getLeafReference() => ($this.root_reference, *$this.nested_references)[-1]
  ArrayRef<FlatSymbolRefAttr> getNestedReferences() => [*map(builtin.SymbolRefAttr, $this.nested_references)]
};
struct FlatSymbolRefAttr : SymbolRefAttr {
  static Handle classof() => mlir.is_flat_symbol_ref
  StringAttr getAttr() => $this.root_reference
  StringRef getValue() => $this.root_reference.data
};
struct ArrayAttr : Attribute {
  static Handle classof() => builtin.ArrayAttr
  using iterator = mlir::iterator<Attribute>;
  static ArrayAttr get(MLIRContext *context, ArrayRef<Attribute> items) => builtin.ArrayAttr($items)
  operator ArrayRef<Attribute>() => $this.data
  ArrayRef<Attribute> getValue() => $this.data
  Attribute operator[](size_t index) => $this.data[$index]
  size_t size() => len($this.data)
  bool empty() => len($this.data) == 0
  iterator begin() => cpp.Cursor($this.data)
  iterator end() => cpp.end($this.data)
  template <typename T> ArrayRef<T> getAsRange() => $this.data
  template <typename T, typename V = void> auto getAsValueRange() { return ods::mapped(getAsRange<T>(), [](T item) { return item.getValue(); }); }
};

// It is a name and a value.
struct NamedAttribute : Plain {
  NamedAttribute(StringRef name, Attribute value) => ($name, $value)
  StringAttr getName() => builtin.StringAttr($this[0])
  Attribute getValue() => $this[1]
  Dialect *getNameDialect() => cpp.loaded_dialect($this[0].partition(".")[0]) if "." in $this[0] else None
  void setValue(Attribute value) => $this = ($this[0], $value)
  void setName(StringRef name) => $this = ($name, $this[1])
  bool operator==(NamedAttribute other) => $this == $other
  bool operator<(NamedAttribute other) => $this[0] < $other[0]
};
struct DictionaryAttr : Attribute {
  static Handle classof() => builtin.DictionaryAttr
  static DictionaryAttr get(MLIRContext *context, ArrayRef<NamedAttribute> entries = {}) => cpp.dictionary($entries)
  static DictionaryAttr getWithSorted(MLIRContext *context, ArrayRef<NamedAttribute> entries) => cpp.dictionary($entries)
  operator ArrayRef<NamedAttribute>() => cpp.entries($this)
  ArrayRef<NamedAttribute> getValue() => cpp.entries($this)
  Attribute get(StringRef name) => $this.data.get($name)
  template <typename T> T getAs(StringRef name) => cpp.dyn_cast($this.data.get($name), $T)
  optional<NamedAttribute> getNamed(StringRef name) => ($name, $this.data[$name]) if $name in $this.data else None
  bool contains(StringRef name) => $name in $this.data
  size_t size() => len($this.data)
  bool empty() => len($this.data) == 0
  iterator<NamedAttribute> begin() => cpp.Cursor(cpp.entries($this))
  iterator<NamedAttribute> end() => cpp.end(cpp.entries($this))
};
struct NamedAttrList : SmallVector<NamedAttribute> {
  NamedAttrList() => []
  NamedAttrList(nullopt_t none) => []
  NamedAttrList(ArrayRef<NamedAttribute> entries) => cpp.sorted_entries($entries)
  NamedAttrList(DictionaryAttr entries) => cpp.entries($entries)
  void append(StringRef name, Attribute value) => $this.append(($name, $value))
  void append(NamedAttribute entry) => $this.append($entry)
  void append(ArrayRef<NamedAttribute> entries) => $this.extend($entries)
  Attribute get(StringRef name) => cpp.entry($this, $name)
  optional<NamedAttribute> getNamed(StringRef name) => next((_e for _e in $this if _e[0] == $name), None)
  Attribute set(StringRef name, Attribute value) => cpp.set_entry($this, $name, $value)
  Attribute erase(StringRef name) => cpp.set_entry($this, $name, None)
  ArrayRef<NamedAttribute> getAttrs() => $this
  DictionaryAttr getDictionary(MLIRContext *context) => cpp.list_dictionary($this)
  optional<NamedAttribute> findDuplicate() => next((_e for _i, _e in enumerate($this) if _e[0] in dict($this[:_i])), None)
};

struct DenseArrayAttr : Attribute {
  static Handle classof() => builtin.DenseArrayBase
  Type getElementType() => $this.elt_type
  int64_t getSize() => len($this)
  size_t size() => len($this)
  bool empty() => len($this) == 0
};
template <typename T> struct DenseArrayOf : DenseArrayAttr {
  operator ArrayRef<T>() { return asArrayRef(); }
  ArrayRef<T> asArrayRef() => [*map($T, mlir.elements($this))]
  T operator[](size_t index) { return asArrayRef()[index]; }
  void print(AsmPrinter &printer) => $printer.stripped($this)
};
struct DenseBoolArrayAttr : DenseArrayOf<bool> {
  static Handle classof() => cpp.DenseArrayOf(builtin.i1)
  static DenseBoolArrayAttr get(MLIRContext *context, ArrayRef<bool> items) => mlir.dense_array(builtin.i1, list($items))
  static Attribute parse(AsmParser &parser, Type type) { return ods::parseArray(parser, classof()); }
};
struct DenseI8ArrayAttr : DenseArrayOf<int8_t> {
  static Handle classof() => cpp.DenseArrayOf(builtin.i8)
  static DenseI8ArrayAttr get(MLIRContext *context, ArrayRef<int8_t> items) => mlir.dense_array(builtin.i8, list($items))
  static Attribute parse(AsmParser &parser, Type type) { return ods::parseArray(parser, classof()); }
};
struct DenseI16ArrayAttr : DenseArrayOf<int16_t> {
  static Handle classof() => cpp.DenseArrayOf(builtin.i16)
  static DenseI16ArrayAttr get(MLIRContext *context, ArrayRef<int16_t> items) => mlir.dense_array(builtin.i16, list($items))
  static Attribute parse(AsmParser &parser, Type type) { return ods::parseArray(parser, classof()); }
};
struct DenseI32ArrayAttr : DenseArrayOf<int32_t> {
  static Handle classof() => cpp.DenseArrayOf(builtin.i32)
  static DenseI32ArrayAttr get(MLIRContext *context, ArrayRef<int32_t> items) => mlir.dense_array(builtin.i32, list($items))
  static Attribute parse(AsmParser &parser, Type type) { return ods::parseArray(parser, classof()); }
};
struct DenseI64ArrayAttr : DenseArrayOf<int64_t> {
  static Handle classof() => cpp.DenseArrayOf(builtin.i64)
  static DenseI64ArrayAttr get(MLIRContext *context, ArrayRef<int64_t> items) => mlir.dense_array(builtin.i64, list($items))
  static Attribute parse(AsmParser &parser, Type type) { return ods::parseArray(parser, classof()); }
};
struct DenseF32ArrayAttr : DenseArrayOf<float> {
  static Handle classof() => cpp.DenseArrayOf(builtin.f32)
  static DenseF32ArrayAttr get(MLIRContext *context, ArrayRef<float> items) => mlir.dense_array(builtin.f32, list($items))
  static Attribute parse(AsmParser &parser, Type type) { return ods::parseArray(parser, classof()); }
};
struct DenseF64ArrayAttr : DenseArrayOf<double> {
  static Handle classof() => cpp.DenseArrayOf(builtin.f64)
  static DenseF64ArrayAttr get(MLIRContext *context, ArrayRef<double> items) => mlir.dense_array(builtin.f64, list($items))
  static Attribute parse(AsmParser &parser, Type type) { return ods::parseArray(parser, classof()); }
};

struct ElementsAttr : TypedAttr {
  static Handle classof() => mlir.is_elements_attr
  template <typename T> using Trait = ElementsAttr_Trait<T>;
  ShapedType getType() => cpp.type_of($this)
  ShapedType getShapedType() => cpp.type_of($this)
  Type getElementType() { return getType().getElementType(); }
  int64_t getNumElements() { return getType().getNumElements(); }
  int64_t size() { return getType().getNumElements(); }
  bool empty() { return size() == 0; }
  bool isSplat() => mlir.is_splat($this)
  template <typename T> ArrayRef<T> getValues() => cpp.dense_values($this, $T)
  template <typename T> iterator<T> value_begin() => cpp.Cursor(cpp.dense_values($this, $T))
  template <typename T> iterator<T> value_end() => cpp.end(cpp.dense_values($this, $T))
  template <typename T> using iterator = mlir::iterator<T>;
  template <typename T> FailureOr<ArrayRef<T>> tryGetValues() => cpp.dense_values($this, $T) if cpp.has_values($this, $T) else None
  template <typename T> optional<iterator<T>> try_value_begin() => cpp.Cursor(cpp.dense_values($this, $T)) if cpp.has_values($this, $T) else None
  template <typename T> T getSplatValue() => cpp.dense_values($this, $T)[0]
};
struct DenseElementsAttr : ElementsAttr {
  static Handle classof() => cpp.is_dense
  template <typename T> static DenseIntElementsAttr get(ShapedType type, ArrayRef<T> items) => cpp.dense($type, $items)
  template <typename T> static DenseIntElementsAttr get(ShapedType type, T only, int splat = 0) => cpp.dense($type, [$only])
  DenseElementsAttr reshape(ShapedType type) => cpp.dense($type, $this.get_values())
};
using DenseIntOrFPElementsAttr = DenseElementsAttr;
using DenseTypedElementsAttr = DenseElementsAttr;
struct SplatElementsAttr : DenseElementsAttr {
  static Handle classof() => mlir.is_splat
};
struct DenseIntElementsAttr : DenseElementsAttr {
  static Handle classof() => mlir.is_dense_int_elements
  operator ArrayRef<APInt>() { return getValues<APInt>(); }
  iterator<APInt> begin() { return value_begin<APInt>(); }
  iterator<APInt> end() { return value_end<APInt>(); }
};
struct DenseFPElementsAttr : DenseElementsAttr {
  static Handle classof() => mlir.is_dense_float_elements
  operator ArrayRef<APFloat>() { return getValues<APFloat>(); }
};
struct DenseResourceElementsAttr : ElementsAttr {
  static Handle classof() => builtin.DenseResourceAttr
};
struct AffineMapAttr : MemRefLayoutAttrInterface {
  static Handle classof() => builtin.AffineMapAttr
  static AffineMapAttr get(AffineMap map) => builtin.AffineMapAttr($map)
  AffineMap getValue() => $this.data
  AffineMap getAffineMap() => $this.data
};
struct StridedLayoutAttr : MemRefLayoutAttrInterface {
  static Handle classof() => builtin.StridedLayoutAttr
  static StridedLayoutAttr get(MLIRContext *context, int64_t offset, ArrayRef<int64_t> strides) => builtin.StridedLayoutAttr([*map(cpp.strides.known, $strides)], cpp.strides.known($offset))
  int64_t getOffset() => getattr($this.offset, "data", mlir.DYNAMIC)
  ArrayRef<int64_t> getStrides() => [getattr(_s, "data", mlir.DYNAMIC) for _s in $this.strides]
  bool hasStaticLayout() { return ShapedType::isStatic(getOffset()) && ShapedType::isStaticShape(getStrides()); }
};
struct DistinctAttr : Attribute {
  static Handle classof() => rt.DistinctAttr
  static DistinctAttr create(Attribute referenced) => rt.DistinctAttr($referenced)
};

struct LocationAttr : Attribute {
  static Handle classof() => mlir.is_location
};
using Location = LocationAttr;
struct UnknownLoc : Location {
  static Handle classof() => builtin.UnknownLoc
  static UnknownLoc get(MLIRContext *context) => builtin.UNKNOWN_LOC
};
struct FileLineColLoc : Location {
  static Handle classof() => builtin.FileLineColLoc
  StringAttr getFilename() => $this.filename
  unsigned getLine() => $this.line.data
  unsigned getColumn() => $this.column.data
};
struct NameLoc : Location {
  static Handle classof() => builtin.NameLoc
  StringAttr getName() => $this.desc
  Location getChildLoc() => $this.location
};
struct FusedLoc : Location {
  static Handle classof() => builtin.FusedLoc
  ArrayRef<Location> getLocations() => $this.locations.data
  Attribute getMetadata() => cpp.or_none($this.metadata)
};
struct CallSiteLoc : Location {
  static Handle classof() => builtin.CallSiteLoc
  Location getCallee() => $this.callee
  Location getCaller() => $this.caller
};
struct SparseElementsAttr : ElementsAttr {
  static Handle classof() => cpp.is_sparse
};
struct IntegerSetAttr : Attribute {
  static Handle classof() => builtin.AffineSetAttr
};
namespace detail {
template <typename T> struct DenseArrayAttrImpl : DenseArrayOf<T> {
  static auto classof() {
    if constexpr (is_same_v<T, bool>) return DenseBoolArrayAttr::classof();
    else if constexpr (is_same_v<T, float>) return DenseF32ArrayAttr::classof();
    else if constexpr (is_same_v<T, double>) return DenseF64ArrayAttr::classof();
    else return ods::integerArray(sizeof(T) * 8);
  }
};
}
namespace ods {
Handle integerArray(unsigned width) => cpp.DenseArrayOf(mlir.integer_type($width))
}

// It is the list of its steps, each with the class that it takes. The latest comes first.
struct AttrTypeWalker : Object {
  AttrTypeWalker() => []
  template <typename T, typename R> void addWalk(function_ref<R(T)> visit) => $this.insert(0, ($T, $visit))
  template <int Order = 1> WalkResult walk(Storable root) => cpp.walk_parts($root, $this, $Order == 0)
};
