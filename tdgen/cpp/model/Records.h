// What the classes of records are made of; see `backends/translation/ods_classes/`.

struct StorageAllocator : Object {
  StorageAllocator() => None
  template <typename T> T copyInto(T value) => cpp.frozen($value)
  template <typename T> Handle allocate() => None
};
using TypeStorageAllocator = StorageAllocator;
using AttributeStorageAllocator = StorageAllocator;
struct TypeStorage {};
struct AttributeStorage {};
using DefaultTypeStorage = TypeStorage;

namespace ods {
MLIRContext *context() => cpp.CONTEXT
template <typename T, typename U> T same(U value) => $value
template <typename... Ts> tuple<Ts...> row(Ts &&...items) => cpp.row($items)
// A directive's parser may say that it failed by `true`.
ParseResult verdict(LogicalResult result) { return result; }
ParseResult verdict(bool hasFailed) { return failure(hasFailed); }
StringAttr name(StringRef text) => builtin.StringAttr($text)
Handle interface(StringRef name) => cpp.Interface($name)
Handle foreign(StringRef name) => cpp.Foreign($name)
TypeID identity(Anything kind) => getattr($kind, "symbol", $kind)
template <typename T> struct Implements {};
template <typename F> function_ref<F> method(Anything subject, StringRef name) => cpp.method($subject, $name)

template <typename T> T field(Anything op, StringRef name) => $op.field($name)
template <typename T> T stored(Anything op, StringRef name) => cpp.stored($op, $name)
template <typename T> T property(Anything op, StringRef name) => cpp.property_of($op, $name)
template <typename T> void store(Anything op, StringRef name, T value) => cpp.store($op, $name, $value)
template <typename T> T plain(Attribute stored) => cpp.plain_value($stored)
template <typename T> T properties(Anything owner) => $owner
struct Properties : Object {
  Segments operandSegmentSizes => cpp.Segments($this, "operandSegmentSizes")
  Segments resultSegmentSizes => cpp.Segments($this, "resultSegmentSizes")
  void setOperandSegmentSizes(ArrayRef<int32_t> sizes) => cpp.Segments($this, "operandSegmentSizes").assign($sizes)
};
template <typename T> struct StateOf : OperationState {
  StateOf() => cpp.State(builtin.UNKNOWN_LOC, $T)
};
struct Segments : SmallVector<int32_t> {};
template <typename T> struct OneResult : Handle {
  TypedValue<T> getResult() => $this.results[0]
  T getType() => $this.results[0].type
  operator TypedValue<T>() => $this.results[0]
};
template <typename T> struct AdaptorOf : T {
  AdaptorOf(T op) => $op
  AdaptorOf(ValueRange operands, T op) => cpp.adaptor($T, $operands, None, $op, $op.regions)
  AdaptorOf(ValueRange operands, DictionaryAttr attributes = {}, Anything properties = {}, RegionRange regions = {}) => cpp.adaptor($T, $operands, $attributes, $properties, $regions)
  DictionaryAttr getAttributes() => cpp.dictionary(cpp.attributes_of($this))
  RegionRange getRegions() => $this.regions
  LogicalResult verify(Location where) => True
};
void ensureTerminator(Region &region, Location where, StringRef name) => cpp.ensure_terminator($region, $where, $name)
template <typename T, typename... As> T create(OpBuilder &builder, Location where, As... given) {
  OperationState state(where, T::getOperationName());
  T::build(builder, state, given...);
  return cast<T>(builder.create(state));
}

template <typename T, typename... As> T made(Anything kind, As &&...values) => cpp.make($kind, $values)
template <typename T, typename... As> T make(MLIRContext *context, As &&...values) { return made<T>(T::classof(), values...); }
template <typename T> T checked(function_ref<InFlightDiagnostic()> emitError, T made) => cpp.checked($emitError, $made)
template <typename T> T parameter(Anything subject, StringRef name) => mlir.parameter($subject, $name)
// A map or a set is stored as its entries.
template <typename T> T table(Anything subject, StringRef name) => dict(mlir.parameter($subject, $name))
template <typename S> S *storage(Anything subject) => cpp.storage($subject)
template <typename... Ts> Anything keyOf(Anything subject) => cpp.key_of($subject, @Ts)
template <typename K> Anything key(Anything subject, K like) { return keyOf<K>(subject); }
template <typename... Ts> Anything key(Anything subject, tuple<Ts...> like) { return keyOf<Ts...>(subject); }
template <typename S> S *construct(Anything subject) { return S::construct(StorageAllocator(), key(subject, declval<typename S::KeyTy>())); }
template <typename T> ParseResult readBody(AsmParser &parser, StringRef name, Type type, T &found) => !$found = $parser.body($name, $type)
template <typename T> T parse(AsmParser &parser, Type type) {
  T found;
  if (readBody(parser, T::classof(), type, found)) return {};
  return found;
}
void print(Anything subject, AsmPrinter &printer) => $subject.print_body($printer.raw)
template <typename T> struct Maker {
  template <typename... As> static T get(MLIRContext *context, As... values) { return make<T>(context, values...); }
  template <typename... As> static T getChecked(function_ref<InFlightDiagnostic()> emitError, MLIRContext *context, As... values) { return checked(emitError, make<T>(context, values...)); }
};
template <typename T> struct Definition : Handle {
  static TypeID getTypeID() { return ods::identity(T::classof()); }
  template <typename... As> static T getChecked(Location where, As... values) { return T::getChecked(detail::getDefaultDiagnosticEmitFn(where), values...); }
};

// A type or attribute that has no record.
template <typename... Traits> Handle native(bool isType, StringRef name) => cpp.Native("#!"[$isType] + $name, @Traits)
template <typename Concrete, typename Parent, typename Storage, typename... Traits> struct Native : Parent, Traits<Concrete>..., Definition<Concrete>, Maker<Concrete> {
  using Base = Native;
  using ImplType = Storage;
  static Handle classof() { return native<Traits...>(is_base_of_v<Type, Parent>, Concrete::name); }
  Storage *getImpl() { return storage<Storage>(*this); }
  Storage *call_storage() { return construct<Storage>(*this); }
  // MLIR calls no `verify` of such a class, even if it has one.
  template <typename... As> static LogicalResult verifyInvariants(function_ref<InFlightDiagnostic()> emitError, As... values) { return success(); }
  template <typename... As> static Concrete getChecked(function_ref<InFlightDiagnostic()> emitError, MLIRContext *context, As... values) {
    if (failed(Concrete::verifyInvariants(emitError, values...))) return {};
    return make<Concrete>(context, values...);
  }
};

template <typename Helper, typename T> struct AttrHelper : Handle {
  StringAttr getName() { return name(Helper::getNameStr()); }
  T getAttr(Operation *op) { return op->template getAttrOfType<T>(Helper::getNameStr()); }
  bool isAttrPresent(Operation *op) { return op->template hasAttrOfType<T>(Helper::getNameStr()); }
};

template <typename E> optional<E> symbolize(int64_t value) => cpp.case_of($E, $value)
template <typename E, typename Concrete, int Width> struct EnumAttr : IntegerAttr {
  static Handle classof() => cpp.enum_attr($E, $Width)
  static Concrete get(MLIRContext *context, E value) => cpp.integer_attr(mlir.integer_type($Width), $value)
  E getValue() => mlir.zero_extended($this)
};
}
