// The roots of all classes, and C++'s and LLVM's small utilities.

// Python holds it as a value that cannot change, so a reference to it is handed back.
struct Plain {};
// A plain value that may be null, which is None.
struct Handle : Plain {};
// Python changes it in place.
struct Object {};
// An object that C++ copies.
struct Container : Object {};

struct nullopt_t : Plain {};
nullopt_t nullopt => None

template <typename T> struct optional : Plain {
  using value_type = T;
  optional() => None
  optional(nullopt_t none) => None
  // A null type or attribute is a value like any other here.
  template <typename U = T, typename = enable_if_t<!is_nullable<U>>> optional(T value) => $value
  template <typename U = T, typename = enable_if_t<is_nullable<U>>> optional(T value) => cpp.present($value)
  explicit operator bool() => $this is not None
  bool has_value() => $this is not None
  template <typename U = T, typename = enable_if_t<!is_nullable<U>>> T &operator*() => $this
  template <typename U = T, typename = enable_if_t<is_nullable<U>>> T &operator*() => cpp.held($this)
  T &operator->() { return **this; }
  T &value() { return **this; }
  template <typename U = T, typename = enable_if_t<!is_nullable<U>>> const T &value_or(T other) => $other if $this is None else $this
  template <typename U = T, typename = enable_if_t<is_nullable<U>>> const T &value_or(T other) => $other if $this is None else cpp.held($this)
  void reset() => $this = None
  template <typename... As> T &emplace(As... given) { return *(*this = T(given...)); }
};
template <typename T> using Optional = optional<T>;
template <typename T> optional<T> make_optional(T value) { return optional<T>(value); }
template <typename T, typename R> optional<R> transformOptional(optional<T> from, function_ref<R(T)> change) { return from ? optional<R>(change(*from)) : optional<R>(); }
template <typename T> bool operator==(optional<T> left, optional<T> right) { return left && right ? *left == *right : !left && !right; }
template <typename T, typename U> bool operator==(optional<T> left, U right) { return left && *left == right; }
template <typename T> bool operator<(optional<T> left, optional<T> right) { return right && (!left || *left < *right); }
template <typename T> bool operator>(optional<T> left, optional<T> right) { return right < left; }
template <typename T> bool operator<=(optional<T> left, optional<T> right) { return !(right < left); }
template <typename T> bool operator>=(optional<T> left, optional<T> right) { return !(left < right); }
template <typename T> bool operator<(optional<T> left, T right) { return !left || *left < right; }
template <typename T> bool operator>(optional<T> left, T right) { return left && *left > right; }
template <typename T> bool operator<=(optional<T> left, T right) { return !left || *left <= right; }
template <typename T> bool operator>=(optional<T> left, T right) { return left && *left >= right; }

template <typename T> struct FailureOr : optional<T> {
  FailureOr() => None
  template <typename U = T, typename = enable_if_t<!is_nullable<U>>> FailureOr(T value) => $value
  template <typename U = T, typename = enable_if_t<is_nullable<U>>> FailureOr(T value) => cpp.present($value)
  FailureOr(LogicalResult failed) => $failed; None
  FailureOr(InFlightDiagnostic error) => $error; None
  operator LogicalResult() => $this is not None
};
struct OptionalParseResult : Plain {
  OptionalParseResult() => None
  OptionalParseResult(nullopt_t none) => None
  OptionalParseResult(LogicalResult result) => $result
  OptionalParseResult(InFlightDiagnostic error) => $error; False
  bool has_value() => $this is not None
  ParseResult value() => $this
  ParseResult operator*() => $this
};

template <typename... Ts> struct tuple : Plain {
  tuple(Ts... items) => ($items,)
};
template <typename A, typename B> struct pair : tuple<A, B> {
  pair(A first, B second) => ($first, $second)
  const A &first => $this[0]
  const B &second => $this[1]
  void set_first(A first) => $this = ($first, $this[1])
  void set_second(B second) => $this = ($this[0], $second)
  const A &getFirst() => $this[0]
  const B &getSecond() => $this[1]
  const A &getKey() => $this[0]
  const B &getValue() => $this[1]
};
template <typename... Ts> tuple<Ts...> make_tuple(Ts... items) => ($items,)
template <typename A, typename B> pair<A, B> make_pair(A first, B second) => ($first, $second)
template <int N, typename... Ts> const nth<N, Ts...> &get(tuple<Ts...> row) => $row[$N]
template <typename A, typename B> bool operator<(pair<A, B> left, pair<A, B> right) { return left.first < right.first || (!(right.first < left.first) && left.second < right.second); }
template <typename... Ts> bool operator<(tuple<Ts...> left, tuple<Ts...> right) => $left < $right
template <typename... Ts> bool operator>(tuple<Ts...> left, tuple<Ts...> right) => $left > $right

template <typename T> using unique_ptr = T *;
template <typename T> using shared_ptr = T *;
template <typename T> using OwningOpRef = T;
template <typename T> using remove_reference_t = T;
template <typename T> using remove_cv_t = T;
template <typename T> using remove_const_t = T;
template <typename T> using remove_cvref_t = T;
template <typename T> using decay_t = T;
template <typename T> using remove_pointer_t = decltype(*declval<T>());
template <typename T> using reference_wrapper = T;
template <typename T> using make_unsigned_t = conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;
template <typename T> using make_signed_t = conditional_t<sizeof(T) == 8, int64_t, int32_t>;
template <typename F, typename... As> using invoke_result_t = decltype(declval<F>()(declval<As>()...));
template <typename T> using underlying_type_t = int64_t;
template <int Test, typename A, typename B> using conditional_t = nth<Test, B, A>;
template <typename T, typename... As> T *make_unique(As... given) { return new T(given...); }
template <typename T, typename... As> T *make_shared(As... given) { return new T(given...); }
template <int Test, typename T = void> struct enable_if { using type = enable_if_t<Test, T>; };
struct true_type { static constexpr bool value = true; };
struct false_type { static constexpr bool value = false; };
template <typename T> T declval() => None
template <typename T> T ref(T value) => $value
template <typename T> T cref(T value) => $value
template <typename T> T reference_wrapper(T value) => $value
template <typename F> struct function_traits {
  using result_t = nth<0, F>;
  template <int N> using arg_t = nth<N + 1, F>;
};
template <typename T> T exchange(T &place, T value) => $_, $place = $place, $value; $_
template <typename T> void swap(T &left, T &right) => $left, $right = cpp.swapped($left, $right)

void llvm_unreachable(StringRef why = "") => raise cpp.unreachable($why)
void reportFatalUsageError(StringRef why) => raise cpp.unreachable($why)
void reportFatalInternalError(StringRef why) => raise cpp.unreachable($why)
void abort() => raise cpp.unreachable("abort")
void report_fatal_error(StringRef why, bool crashes = true) => raise cpp.unreachable($why)

// Numbers
int32_t INT_MAX => 2147483647
int32_t INT32_MAX => 2147483647
int32_t INT_MIN => -2147483648
int32_t INT32_MIN => -2147483648
uint32_t UINT_MAX => 4294967295
uint32_t UINT32_MAX => 4294967295
int64_t INT64_MAX => 9223372036854775807
int64_t INT64_MIN => -9223372036854775808
uint64_t UINT64_MAX => 18446744073709551615
uint64_t SIZE_MAX => 18446744073709551615
int CHAR_BIT => 8
template <typename T> T min(T left, T right) => min($left, $right)
template <typename T> T max(T left, T right) => max($left, $right)
template <typename T> T min(ArrayRef<T> items) => min($items)
template <typename T> T max(ArrayRef<T> items) => max($items)
template <typename T> T clamp(T value, T low, T high) => max($low, min($value, $high))
template <typename T> T abs(T value) => abs($value)
template <typename T> int64_t to_underlying(T value) => int($value)
template <typename T> T gcd(T left, T right) => cpp.math.gcd($left, $right)
template <typename T> T lcm(T left, T right) => cpp.math.lcm($left, $right)
double fabs(double value) => abs($value)
double ceil(double value) => cpp.math.copysign(cpp.math.ceil($value), $value)
double floor(double value) => cpp.math.copysign(cpp.math.floor($value), $value)
double sqrt(double value) => cpp.math.sqrt($value)
double log2(double value) => cpp.math.log2($value)
double pow(double base, double exponent) => $base ** $exponent
bool isnan(double value) => cpp.math.isnan($value)
bool isinf(double value) => cpp.math.isinf($value)
bool isfinite(double value) => cpp.math.isfinite($value)
bool isPowerOf2_32(uint32_t value) => $value.bit_count() == 1
bool isPowerOf2_64(uint64_t value) => $value.bit_count() == 1
template <typename T> bool has_single_bit(T value) => $value.bit_count() == 1
int popcount(uint64_t value) => $value.bit_count()
int popcount(uint32_t value) => $value.bit_count()
int popcount(int32_t value) => mlir.uint32($value).bit_count()
int bit_width(uint64_t value) => $value.bit_length()
template <typename T> int countl_zero(T value) { return APInt(sizeof(T) * 8, value).countl_zero(); }
template <typename T> int countr_zero(T value) { return APInt(sizeof(T) * 8, value).countr_zero(); }
unsigned Log2_32(uint32_t value) => mlir.uint32($value.bit_length() - 1)
unsigned Log2_64(uint64_t value) => mlir.uint32($value.bit_length() - 1)
unsigned Log2_32_Ceil(uint32_t value) => mlir.uint32($value - 1).bit_length()
unsigned Log2_64_Ceil(uint64_t value) => mlir.uint64($value - 1).bit_length()
uint64_t PowerOf2Ceil(uint64_t value) => $value and 1 << ($value - 1).bit_length()
uint64_t bit_ceil(uint64_t value) => 1 << max($value - 1, 0).bit_length()
uint64_t bit_floor(uint64_t value) => $value and 1 << $value.bit_length() - 1
uint64_t alignToPowerOf2(uint64_t value, uint64_t unit) { return alignTo(value, unit); }
uint64_t alignDown(uint64_t value, uint64_t unit) => $value // $unit * $unit
uint64_t divideNearest(uint64_t left, uint64_t right) => ($left + $right // 2) // $right
template <typename T> T maskTrailingOnes(unsigned count) => $T((1 << $count) - 1)
template <typename T> int popcount(T value) => $T($value).bit_count()
double round(double value) => cpp.math.copysign(abs($value) // 1 + (abs($value) % 1 >= 0.5), $value)
int64_t llround(double value) { return round(value); }
int64_t lround(double value) { return round(value); }
double trunc(double value) => cpp.math.copysign(cpp.math.trunc($value), $value)
double exp(double value) => cpp.math.exp($value)
double log(double value) => cpp.math.log($value)
double log10(double value) => cpp.math.log10($value)
double fmod(double left, double right) => cpp.math.fmod($left, $right)
using double_t = double;
uint64_t NextPowerOf2(uint64_t value) => 1 << $value.bit_length()
uint64_t divideCeil(uint64_t left, uint64_t right) => -(-$left // $right)
int64_t divideCeilSigned(int64_t left, int64_t right) => -(-$left // $right)
int64_t divideFloorSigned(int64_t left, int64_t right) => $left // $right
namespace detail {
template <typename T> T divideCeil(T left, T right) => -(-$left // $right)
}
int64_t mod(int64_t left, int64_t right) => $left % $right
uint64_t alignTo(uint64_t value, uint64_t unit) => mlir.uint64(-(-$value // $unit) * $unit)
bool isUIntN(unsigned width, uint64_t value) => $value.bit_length() <= $width
bool isIntN(unsigned width, int64_t value) => cpp.significant_bits($value) <= $width
template <int N> bool isUInt(uint64_t value) => $value.bit_length() <= $N
template <int N> bool isInt(int64_t value) => cpp.significant_bits($value) <= $N
int64_t maxIntN(int64_t width) => (1 << $width - 1) - 1
int64_t minIntN(int64_t width) => -(1 << $width - 1)
uint64_t maxUIntN(uint64_t width) => (1 << $width) - 1
template <typename T = int64_t> function_ref<T(T, T)> multiplies() => lambda _a, _b: _a * _b
template <typename T = int64_t> function_ref<T(T, T)> plus() => lambda _a, _b: _a + _b
template <typename T = int64_t> function_ref<bool(T, T)> less() => lambda _a, _b: _a < _b
template <typename T = void> struct greater : Plain {
  greater() => None
  template <typename A, typename B> bool operator()(A left, B right) { return left > right; }
};
template <typename T = int64_t> function_ref<bool(T, T)> greater() => lambda _a, _b: _a > _b
template <typename T = int64_t> function_ref<T(T, T)> minus() => lambda _a, _b: _a - _b
template <typename T = int64_t> function_ref<T(T, T)> divides() => mlir.quotient
template <typename T = int64_t> function_ref<bool(T, T)> less_equal() => lambda _a, _b: _a <= _b
template <typename T = int64_t> function_ref<bool(T, T)> greater_equal() => lambda _a, _b: _a >= _b
template <typename T = void> struct equal_to : Plain {
  equal_to() => None
  template <typename A, typename B> bool operator()(A left, B right) { return left == right; }
};
template <typename T = void> struct not_equal_to : Plain {
  not_equal_to() => None
  template <typename A, typename B> bool operator()(A left, B right) { return left != right; }
};

// The enums of records
template <typename E> StringRef stringifyEnum(E value) => cpp.spelling($E, $value)
template <typename E> optional<E> symbolizeEnum(StringRef text) => cpp.case_of($E, $text)
template <typename E> bool bitEnumContainsAll(E value, E bits) => $value & $bits == $bits
template <typename E> bool bitEnumContainsAny(E value, E bits) => $value & $bits != 0
template <typename E> E bitEnumClear(E value, E bits) => int($value) & ~int($bits)
template <typename E> E bitEnumSet(E value, E bits, bool on = true) => $value | $bits if $on else int($value) & ~int($bits)

// Casts. A failed `cast` would assert, so it checks nothing.
template <typename... Ts, typename F> bool isa(F value) => cpp.isa($value, $Ts)
template <typename... Ts, typename F> bool isa_and_nonnull(F value) => cpp.isa($value, $Ts)
template <typename... Ts, typename F> bool isa_and_present(F value) => cpp.isa($value, $Ts)
template <typename... Ts, typename F> bool IsaPred(F value) => cpp.isa($value, $Ts)
template <typename T, typename F> T cast(F value) => $value
template <typename T, typename F> T cast_or_null(F value) => $value
template <typename T, typename F> T cast_if_present(F value) => $value
template <typename T, typename F> T CastTo(F value) => $value
template <typename T, typename F> T dyn_cast(F value) => cpp.dyn_cast($value, $T)
template <typename T, typename F> T dyn_cast_or_null(F value) => cpp.dyn_cast($value, $T)
template <typename T, typename F> T dyn_cast_if_present(F value) => cpp.dyn_cast($value, $T)
template <typename T, typename F> T DynCastTo(F value) => cpp.dyn_cast($value, $T)

template <typename... Ts> struct PointerUnion : Handle {
  template <typename T> PointerUnion(T value) => $value
  template <typename T> T dyn_cast() => cpp.dyn_cast($this, $T)
  template <typename T> T get() => $this
  template <typename T> bool is() => cpp.isa($this, $T)
  bool isNull() => $this is None
};

// Each case calls its lambda with the class that it names.
template <typename T, typename R = void> struct TypeSwitch : Object {
  TypeSwitch(T subject) => cpp.Switch($subject)
  template <typename C> TypeSwitch &Case(function_ref<R(C)> give) => $this.case(cpp.isa($this.subject, $C), $give)
  template <typename A, typename B, typename... Cs, typename F> TypeSwitch &Case(F give) { return Case<A>(give).template Case<B, Cs...>(give); }
  TypeSwitch &otherwise(function_ref<R(T)> give) => $this.case(True, $give)
  R Default(function_ref<R(T)> give) { return ods::outcome<R>(otherwise(give)); }
  R Default(R value) { return Default([&](T) -> R { return value; }); }
  R DefaultUnreachable(StringRef why = "") { return ods::outcome<R>(*this); }
  operator R() { return ods::outcome<R>(*this); }
};
namespace ods {
template <typename R, typename S> R outcome(S &done) => $done.result
template <> LogicalResult outcome<LogicalResult>(Object &done) => $done.succeeded
template <> ParseResult outcome<ParseResult>(Object &done) => $done.succeeded
template <> void outcome<void>(Object &done) => $done
}
namespace detail {
// For a project's own kind of switch, whose `Case` takes one class.
template <typename Derived, typename T> struct TypeSwitchBase {
  T value;
  TypeSwitchBase(T subject) : value(subject) {}
  template <typename A, typename B, typename... Cs, typename F> Derived &Case(F give) { return static_cast<Derived &>(*this).template Case<A>(give).template Case<B, Cs...>(give); }
  template <typename F> Derived &Case(F give) { return static_cast<Derived &>(*this).template Case<nth<1, F>>(give); }
};
}
template <typename T, typename R = T> struct StringSwitch : Object {
  StringSwitch(StringRef subject) => cpp.Switch($subject)
  StringSwitch &Case(StringRef text, T value) => $this.text(($text,), $value)
  StringSwitch &Cases(ArrayRef<StringRef> texts, T value) => $this.text($texts, $value)
  StringSwitch &Cases(StringRef a, StringRef b, T value) => $this.text(($a, $b), $value)
  StringSwitch &Cases(StringRef a, StringRef b, StringRef c, T value) => $this.text(($a, $b, $c), $value)
  StringSwitch &CaseLower(StringRef text, T value) => $this.case(cpp.lower($this.subject) == cpp.lower($text), lambda _: $value)
  StringSwitch &StartsWith(StringRef start, T value) => $this.case($this.subject.startswith($start), lambda _: $value)
  StringSwitch &EndsWith(StringRef end, T value) => $this.case($this.subject.endswith($end), lambda _: $value)
  R Default(T value) => $this.default(lambda _: $value)
  R DefaultUnreachable(StringRef why = "") => $this.result
  operator R() => $this.result
};

// A variant is the number of its alternative and the value.
struct monostate : Plain {
  monostate() => None
};
template <typename... Ts> struct variant : Plain {
  variant() : variant(nth<0, Ts...>()) {}
  template <typename T> variant(T value) : variant(ods::chosen<variant, alternative<T, Ts...>, Ts...>(value)) {}
  size_t index() => $this[0]
  bool operator==(variant other) => cpp.frozen($this) == cpp.frozen($other)
};
namespace ods {
template <typename V, typename T> V tagged(int index, T value) => ($index, $value)
template <typename V, int N, typename... Ts> V chosen(nth<N, Ts...> value) { return tagged<V>(N, value); }
template <typename T> T &untagged(Anything choice) => $choice[1]
template <int N, typename F, typename... Ts> auto visitFrom(F visitor, variant<Ts...> choice) {
  if constexpr (N + 1 < sizeof...(Ts)) {
    if (choice.index() != N) return visitFrom<N + 1>(visitor, choice);
  }
  return visitor(untagged<nth<N, Ts...>>(choice));
}
}
template <typename T, typename... Ts> bool holds_alternative(variant<Ts...> choice) { return choice.index() == alternative<T, Ts...>; }
template <int N, typename... Ts> auto get(variant<Ts...> choice) {
  if constexpr (is_constant<N>) return ods::untagged<nth<N, Ts...>>(choice);
  else return ods::untagged<N>(choice);
}
template <typename T, typename... Ts> T *get_if(variant<Ts...> *choice) {
  if (!holds_alternative<T>(*choice)) return nullptr;
  return &ods::untagged<T>(*choice);
}
template <typename F, typename... Ts> auto visit(F visitor, variant<Ts...> choice) { return ods::visitFrom<0>(visitor, choice); }
template <typename F, typename... As> auto invoke(F function, As &&...given) { return function(given...); }

// An error is its message, and success is None.
struct Error : Plain {
  static Error success() => None
  explicit operator bool() => $this is not None
};
Error createStringError(StringRef message) => $message
template <typename A, typename... As> Error createStringError(StringRef pattern, A first, As... more) { return createStringError(format(pattern, first, more...)); }
Error createStringError(Handle code, StringRef message) => $message
Handle inconvertibleErrorCode() => None
StringRef toString(Error error) => $error or ""
void consumeError(Error error) =>
template <typename T> struct Expected : Plain {
  Expected(T value) => (None, $value)
  Expected(Error error) => ($error, None)
  explicit operator bool() => $this[0] is None
  Error takeError() => $this[0]
  T get() => $this[1]
  T operator*() => $this[1]
  T operator->() => $this[1]
};

// What `<=>` gives is an integer.
namespace strong_ordering {
int less => -1
int equal => 0
int equivalent => 0
int greater => 1
}
template <typename A, typename B> bool cmp_equal(A left, B right) => $left == $right
template <typename A, typename B> bool cmp_not_equal(A left, B right) => $left != $right
template <typename A, typename B> bool cmp_less(A left, B right) => $left < $right
template <typename A, typename B> bool cmp_less_equal(A left, B right) => $left <= $right
template <typename A, typename B> bool cmp_greater(A left, B right) => $left > $right
template <typename A, typename B> bool cmp_greater_equal(A left, B right) => $left >= $right

// Nothing runs side by side.
struct mutex : Plain {
  mutex() => None
};
template <typename M = void> struct lock_guard : Plain {
  lock_guard(Anything held) => None
};
template <typename M = void> using scoped_lock = lock_guard<M>;
template <typename M = void> using shared_lock = lock_guard<M>;
template <typename M = void> using unique_lock = lock_guard<M>;
template <typename P, int Bits, typename I = unsigned> struct PointerIntPair : pair<P, I> {
  PointerIntPair(P pointer = {}, I number = {}) => ($pointer, $number)
  P getPointer() => $this[0]
  I getInt() => $this[1]
};
