// Which type, overload or instance C++ means. As in Sums.cpp, each function gets three numbers or
// more.
#include "Loom/Sums.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <cmath>
#include <map>
#include <set>

using namespace mlir;

namespace choices {
using Given = ArrayRef<int64_t>;
using Numbers = SmallVector<int64_t>;

template <int N> int64_t nthOf(Given v) { return v[N % v.size()]; }

Numbers oneLocalConstant(Given v) {
  constexpr int K = 1;
  std::array<int64_t, K> a{};
  return {nthOf<K>(v), int64_t(a.size())};
}

Numbers anotherLocalConstant(Given v) {
  constexpr int K = 2;
  std::array<int64_t, K> a{};
  return {nthOf<K>(v), int64_t(a.size())};
}

Numbers oneLocalAlias(Given v) {
  using T = int8_t;
  T x = v[0] * 7;
  return {x};
}

Numbers anotherLocalAlias(Given v) {
  using T = uint16_t;
  T x = v[0] * 7;
  return {x};
}

Numbers oneLocalStruct(Given v) {
  struct S {
    int64_t a;

    int64_t get() { return a + 1; }
  };

  return {S{v[0]}.get()};
}

Numbers anotherLocalStruct(Given v) {
  struct S {
    int64_t a;

    int64_t get() { return a * 2; }
  };

  return {S{v[0]}.get()};
}

template <typename T> std::enable_if_t<std::is_integral_v<T>, int64_t> byResult(T) { return 1; }

template <typename T> std::enable_if_t<!std::is_integral_v<T>, int64_t> byResult(T) { return 2; }

Numbers enableIfResult(Given v) { return {byResult(v[0]), byResult(1.5)}; }

template <typename T, std::enable_if_t<std::is_integral_v<T>, int> = 0> int64_t byParameter(T) {
  return 1;
}

template <typename T, std::enable_if_t<!std::is_integral_v<T>, int> = 0> int64_t byParameter(T) {
  return 2;
}

Numbers enableIfParameter(Given v) { return {byParameter(v[0]), byParameter(1.5)}; }

int64_t width(int32_t) { return 32; }

int64_t width(int64_t) { return 64; }

int64_t width(unsigned) { return 33; }

int64_t width(double) { return 1; }

Numbers promotions(Given v) {
  int8_t a = v[0];
  uint16_t b = v[1];
  float f = 1;
  bool t = true;
  return {width(a), width(b), width(f), width(t), width('c'), width(v[0] > 0 ? 1 : 2u)};
}

int64_t wide(int64_t) { return 64; }

int64_t wide(int32_t) { return 32; }

Numbers promotionsReversed(Given v) {
  int8_t a = v[0];
  uint16_t b = v[1];
  return {wide(a), wide(b), wide(true), wide(a + a)};
}

Numbers unsignedShiftOfSum(Given v) {
  unsigned a = v[0];
  int b = v[1];
  return {(a + b) >> 1,   (a | b) >> 3,   (a & b) / 3,   (a ^ b) % 7,
          int64_t(a | b), int64_t(a & b), int64_t(b ^ a)};
}

Numbers mixedBitwise(Given v) {
  uint64_t a = v[0];
  int64_t b = v[1];
  return {(a | b) > 100, (a ^ b) > 100, (b & a) == uint64_t(-1)};
}

Numbers optionalOfOptional(Given v) {
  std::optional<std::optional<int64_t>> a, b = std::optional<int64_t>();
  std::optional<bool> f = false;
  FailureOr<std::optional<int>> r = std::optional<int>();
  return {a.has_value(), b.has_value(), bool(f), *f, succeeded(r)};
}

Numbers mapAssignOrder(Given v) {
  std::map<int64_t, int64_t> m;
  m[v[0]] = m.size();
  m[v[0] + 1] = m.size();
  return {m[v[0]], m[v[0] + 1]};
}

struct Animal {
  virtual ~Animal() = default;

  virtual int64_t legs(int k = 1) { return 0 * k; }

  virtual int64_t legs(double) { return 50; }

  int64_t twice() { return 2 * legs(); }
};

struct Dog : Animal {
  int64_t legs(int k = 2) override { return 4 * k; }
};

Numbers virtualOverloads(Given v) {
  Dog d;
  Animal &a = d;
  return {a.legs(), d.legs(), a.twice(), a.legs(1.5)};
}

struct Shape {
  virtual ~Shape() = default;

  virtual int64_t sides() { return 0; }
};

struct Square : Shape {
  int64_t sides() override { return 4; }
};

int64_t sliced(Shape s) { return s.sides(); }

Numbers slicing(Given v) {
  Square q;
  Shape s = q;
  Shape t;
  t = q;
  return {s.sides(), sliced(q), t.sides()};
}

struct Parent {
  int64_t x = 1;
};

struct Child : Parent {
  int64_t x = 2;

  int64_t both() { return x * 10 + Parent::x; }
};

Numbers hiddenFields(Given v) {
  Child c;
  Parent &p = c;
  p.x = v[0];
  return {c.x, c.both()};
}

struct Bits {
  unsigned low : 3;
  int high : 4;
};

Numbers bitFields(Given v) {
  Bits b{};
  b.low = v[0];
  b.high = v[1];
  return {b.low, b.high};
}

struct Names {
  int64_t fooBar = 1;
  int64_t foo_bar = 2;
};

Numbers namesAlike(Given v) {
  Names n;
  n.fooBar = v[0];
  int64_t aB = 1, a_b = 2;
  return {n.fooBar, n.foo_bar, aB, a_b};
}

Numbers narrowingVectors(Given v) {
  SmallVector<uint8_t> b(v.begin(), v.end());
  SmallVector<int32_t> c;
  llvm::append_range(c, Numbers{v[0] << 33});
  SmallVector<unsigned> u;
  llvm::copy(v, std::back_inserter(u));
  auto t = llvm::to_vector_of<uint8_t>(v);
  Numbers n;
  for (uint8_t x : v)
    n.push_back(x);
  n.append({b[0], c[0], u[1], t[2]});
  return n;
}

Numbers mutableLambda(Given v) {
  int64_t k = v[0];
  auto f = [k]() mutable { return ++k; };
  auto g = f;
  f();
  f();
  return {g(), k, f()};
}

Numbers doublesToInts(Given v) {
  double d = v[0] / 7.0;
  int i = d;
  int64_t r = std::round(d * 3.5);
  unsigned c = std::ceil(std::fabs(d));
  int64_t acc = 0;
  acc += d;
  acc *= 1.5;
  return {i, r, c, acc, int64_t(std::floor(d)), int64_t(std::pow(2, 3)), v[0] / 2 * 2.0 == v[0]};
}

Numbers sizeArithmetic(Given v) {
  int64_t a = v.size() - 10;
  int b = v.size() * -1;
  auto c = v.size() - 10;
  int64_t r = v[0] % v.size();
  int64_t q = v[0] / int64_t(v.size());
  int64_t neg = -v.size();
  unsigned n = 3;
  int64_t m = -n;
  return {a, b, c > 100, r, q, neg, m, v[0] * n, int(v[0]) * n};
}

Numbers compoundMixed(Given v) {
  int a = v[0];
  a /= 2u;
  int b = v[1];
  b %= v.size();
  unsigned c = 5;
  c -= 7;
  c >>= 1;
  int64_t d = v[2];
  d += 1u - 2u;
  uint8_t e = 250;
  e++;
  e += 10;
  return {a, b, c, d, e};
}

Numbers argumentsOfASwitch(Given v) {
  int64_t calls = 0;
  auto next = [&] { return ++calls; };
  int64_t r = llvm::StringSwitch<int64_t>(v[0] > 0 ? "a" : "b")
                  .Case("a", next())
                  .Case("b", next())
                  .Default(next());
  return {calls, r > 0};
}

struct ByLastDigit {
  bool operator()(int64_t a, int64_t b) const { return a % 10 > b % 10; }
};

Numbers setInItsOwnOrder(Given v) {
  std::set<int64_t, ByLastDigit> s;
  s.insert(v.begin(), v.end());
  bool isNew = s.insert(13).second;
  s.erase(v[0] % 10);
  std::set<int64_t, std::greater<>> falling{v[0], v[1], v[2]};
  Numbers n(s.begin(), s.end());
  llvm::append_range(n, falling);
  n.append({isNew, int64_t(s.count(23)), s.find(v[0]) == s.end()});
  return n;
}

struct Roomy {
  static int64_t getEmptyKey() { return 5000; }

  static int64_t getTombstoneKey() { return 5001; }

  static unsigned getHashValue(int64_t key) { return key; }

  static bool isEqual(int64_t a, int64_t b) { return a == b; }
};

Numbers tableWithItsOwnInfo(Given v) {
  llvm::SmallDenseMap<int64_t, int64_t, 4, Roomy> counts;
  for (int64_t x : v)
    ++counts[x];
  return {counts.lookup(v[0]), counts.size()};
}

Numbers mapInItsOwnOrder(Given v) {
  std::map<int64_t, int, ByLastDigit> m;
  for (int64_t x : v)
    m[x];
  return {m.begin()->first};
}

template <typename T> void touch(T x) {
  if constexpr (std::is_pointer_v<T>)
    x->x += 1;
  else
    x.x += 1;
}

Numbers templateOnPointer(Given v) {
  Parent a, b;
  touch(a);
  touch(&b);
  return {a.x, b.x};
}

template <typename T> struct Depth {
  static constexpr int value = 0;
};

template <typename T> struct Depth<T *> {
  static constexpr int value = Depth<T>::value + 1;
};

Numbers specializingOnPointers(Given v) {
  return {Depth<int>::value, Depth<int *>::value, Depth<Parent>::value, Depth<Parent *>::value};
}

Numbers qualifiedMethods(Given v) {
  Square square;
  Shape &shape = square;
  return {shape.sides(), shape.Shape::sides(), (&square)->Shape::sides()};
}

Numbers narrowingPairsAndOptionals(Given v) {
  std::pair<uint8_t, int64_t> pair = std::make_pair(v[0], v[1]);
  std::optional<int64_t> wide = v[2], none;
  std::optional<uint8_t> narrow = wide, still = none;
  return {pair.first, pair.second, *narrow, still.has_value()};
}

enum class Shade { Light = 1, Dark = 2, Mixed = 7 };

Shade operator|(Shade a, Shade b) { return a == b ? a : Shade::Mixed; }

Numbers ownOperatorOfAnEnum(Given v) {
  Shade other = v[0] > 0 ? Shade::Dark : Shade::Light;
  return {int64_t(Shade::Light | other)};
}

#define LOOSE 2 + 3

Numbers macroWithoutBrackets(Given v) { return {LOOSE * 2}; }

int64_t reach(int64_t) { return 1; }

namespace near {
int64_t reach(double) { return 2; }

int64_t call(int64_t x) { return reach(x); }
} // namespace near

Numbers hiddenByANearerNamespace(Given v) { return {reach(v[0]), near::call(v[0])}; }

enum Ply { Single = 1, Double = 2 };

int64_t kindOf(Ply) { return 1; }

int64_t kindOf(int) { return 2; }

Numbers arithmeticOnAPlainEnum(Given v) { return {kindOf(Single), kindOf(Single | Double)}; }

template <> struct Depth<short> {
  static constexpr int value = 9;
};

Numbers specializingOnConst(Given v) { return {Depth<short>::value, Depth<const short>::value}; }

Numbers stringFromBraces(Given v) {
  std::string counted(2, 'x'), listed{'a', 'x'};
  return {int64_t(listed.size()), listed[0], counted[0]};
}

Numbers nullInAnOptional(Given v) {
  std::optional<Parent *> p = nullptr;
  std::optional<Type> t = Type();
  return {p.has_value(), t.has_value(), !*t};
}
} // namespace choices

#undef KIND
#define KIND(name)                                                                                 \
  if (kind == #name)                                                                               \
  return choices::name(v)

SmallVector<int64_t> loom::choose(StringRef kind, ArrayRef<int64_t> v) {
  KIND(oneLocalConstant);
  KIND(anotherLocalConstant);
  KIND(oneLocalAlias);
  KIND(anotherLocalAlias);
  KIND(oneLocalStruct);
  KIND(anotherLocalStruct);
  KIND(enableIfResult);
  KIND(enableIfParameter);
  KIND(promotions);
  KIND(promotionsReversed);
  KIND(unsignedShiftOfSum);
  KIND(mixedBitwise);
  KIND(optionalOfOptional);
  KIND(mapAssignOrder);
  KIND(virtualOverloads);
  KIND(slicing);
  KIND(hiddenFields);
  KIND(bitFields);
  KIND(namesAlike);
  KIND(narrowingVectors);
  KIND(mutableLambda);
  KIND(doublesToInts);
  KIND(sizeArithmetic);
  KIND(compoundMixed);
  KIND(argumentsOfASwitch);
  KIND(setInItsOwnOrder);
  KIND(tableWithItsOwnInfo);
  KIND(mapInItsOwnOrder);
  KIND(templateOnPointer);
  KIND(specializingOnPointers);
  KIND(qualifiedMethods);
  KIND(narrowingPairsAndOptionals);
  KIND(ownOperatorOfAnEnum);
  KIND(macroWithoutBrackets);
  KIND(hiddenByANearerNamespace);
  KIND(arithmeticOnAPlainEnum);
  KIND(specializingOnConst);
  KIND(stringFromBraces);
  KIND(nullInAnOptional);
  return {};
}
