// One function for each feature of the language. Each gets at least three numbers, from
// -1000 to 1000, so that none overflows a signed type.
#include "Loom/Sums.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"
#include <map>
#include <numeric>
#include <set>
#include <variant>

using namespace mlir;
using Given = ArrayRef<int64_t>;
typedef SmallVector<int64_t> Numbers;

#define TWICE(x) x + x
#define LIMIT 5

int64_t loom::scaled(int64_t value, int64_t factor) { return value * factor; }

namespace {

// Arithmetic

Numbers division(Given v) {
  int64_t a = v[0], b = v[1] ? v[1] : 7, c = a, d = a;
  c /= b;
  d %= b;
  return {a / b, a % b, c, d, a >> 1, -a / 2, (a - 9) % 4};
}

Numbers wrapping(Given v) {
  unsigned a = v[0], b = v[1], c = a;
  c -= 5;
  unsigned down = 0;
  down--;
  return {a, a - b, a * b, c, ~a, -a, a >> 3, a << 30, a / 3, down, (a + b) % 7};
}

Numbers wideWrapping(Given v) {
  uint64_t a = v[0];
  size_t n = v.size();
  return {int64_t(a >> 60), int64_t(a % 10), n - 4 > 100, int64_t((n - 5) / 2), int64_t(v[1] / n),
          int64_t(v[1] % v.size())};
}

Numbers narrowing(Given v) {
  int8_t small = v[0];
  uint8_t byte = v[1];
  byte += 200;
  bool flag = v[2];
  return {small, byte, flag, static_cast<int16_t>(v[0] * 100), (uint16_t)v[1],
          int(v[2] * 10000000000), flag + flag, byte + byte};
}

Numbers mixedSigns(Given v) {
  int a = v[0];
  unsigned b = v[1];
  return {a < b, v[0] < b, v[0] < v.size(), a == b, v[1] == b, a + b, a > 0u, v[2] >= v.size()};
}

Numbers precedence(Given v) {
  int64_t a = v[0], b = v[1], c = v[2];
  return {(a) - b * c, (a) * b + c, (a) & b | c, a & 3 == 3, a < b == b < c, a < b < c, !a + 1,
          a - (b - c), - -a, a ^ b & c, 1 << (a & 3) + 1, a > 0 ? b : c > 0 ? 1 : 2,
          (a) + b * c, a * (b / 3), (int64_t)-a * b};
}

Numbers truth(Given v) {
  int64_t a = v[0], b = v[1];
  int64_t both = a && b, either = a || b;
  bool any = false;
  any |= a > 2;
  any ^= b > 2;
  return {both, either, !!a, any, (a && b) + (a || b)};
}

Numbers literals(Given v) {
  return {0x1F, 017, 0b101, 1'000, 10ull, 'a', '\n', int64_t(1e3), 'a' + v[0],
          std::numeric_limits<int32_t>::max(), INT64_MIN};
}

Numbers floats(Given v) {
  double half = v[0] / 2, exact = v[0] / 2.0;
  int64_t cut = exact;
  return {int64_t(half * 2), int64_t(exact * 2), cut, int64_t(double(v[1]) / 3), exact < v[1]};
}

Numbers increments(Given v) {
  int64_t a = v[0], i = 0;
  int64_t before = a++, after = ++a, x, y;
  x = y = a--;
  Numbers all(v);
  all[i++] += 5;
  all[i]++;
  if (v[1] > 0 && ++i > 1)
    --all[2];
  int64_t chosen = v[2] > 0 ? i++ : i--;
  return {before, after, a, x, y, i, all[0], all[1], all[2], chosen};
}

Numbers macros(Given v) {
  return {TWICE(v[0]) * 3, LIMIT * 2};
}

Numbers headerMacros(Given v) { return {LOOM_SQUARE(v[1] + 1), LOOM_SQUARE(TWICE(v[2]))}; }

Numbers mathematics(Given v) {
  uint64_t a = std::abs(v[0]), b = std::abs(v[1]) + 1;
  return {int64_t(llvm::divideCeil(a, b)), int64_t(llvm::alignTo(a, b)), llvm::isPowerOf2_64(a),
          llvm::Log2_64(b), std::gcd(v[0], v[1]), std::max<int64_t>(v[0], 2),
          std::min({v[0], v[1], v[2]}), std::clamp<int64_t>(v[2], -2, 2)};
}

// Statements

Numbers fallThrough(Given v) {
  Numbers out;
  for (int64_t x : v) {
    switch (x % 5) {
    case 0:
      out.push_back(10);
      [[fallthrough]];
    case 1:
    case -1:
      out.push_back(11);
      break;
    default:
      out.push_back(12);
    case 2:
      if (x > 2)
        break;
      out.push_back(13);
      continue;
    case 3: {
      return out;
    }
    }
    out.push_back(x);
  }
  return out;
}

Numbers doWhile(Given v) {
  Numbers out;
  int64_t n = v[0];
  do {
    n /= 2;
    if (n % 3 == 0)
      continue;
    out.push_back(n);
  } while (n > 1);
  size_t left = v.size();
  while (left--)
    out.push_back(v[left]);
  return out;
}

Numbers countedLoops(Given v) {
  Numbers out;
  for (int i = 0, e = v.size(); i < e; ++i) {
    if (v[i] < 0)
      ++i;
    else if (v[i] == 0)
      continue;
    out.push_back(i);
  }
  for (int i = v.size() - 1; i >= 0; i -= 2)
    out.push_back(v[i]);
  size_t at;
  for (at = 0; at < v.size(); ++at)
    if (v[at] > 3)
      break;
  out.push_back(at);
  for (unsigned i = 0; i < out.size(); i++)
    if (out[i] > 100)
      out.push_back(out[i] / 10);
  for (unsigned i = v.size() - 1; i < v.size(); --i)
    out.push_back(i);
  return out;
}

Numbers scopes(Given v) {
  int64_t x = v[0], lambda = 1, None = 2, len = 3;
  {
    int64_t x = v[1];
    lambda += x;
  }
  for (int64_t x : v)
    None += x;
  if (int64_t x = v[2])
    len += x;
  else
    len -= x + 1;
  return {x, lambda, None, len, int64_t(v.size())};
}

// Functions

void divide(int64_t a, int64_t b, int64_t &quotient, int64_t *rest = nullptr) {
  if (!b)
    return;
  quotient = a / b;
  if (rest)
    *rest = a % b;
}

LogicalResult halve(int64_t &value) {
  value += 2;
  if (value % 2)
    return failure();
  value /= 2;
  return success();
}

Numbers outParameters(Given v) {
  int64_t quotient = -1, rest = -1;
  Numbers out(v);
  divide(v[0], v[1], quotient, &rest);
  divide(v[1], v[2], out[0]);
  out.append({quotient, rest});
  return out;
}

Numbers writtenBeforeFailure(Given v) {
  int64_t value = v[0];
  bool isOdd = failed(halve(value));
  return {value, isOdd};
}

int64_t which(int) { return 1; }
int64_t which(int64_t) { return 2; }
int64_t which(unsigned) { return 3; }
int64_t which(bool) { return 4; }
int64_t which(Given) { return 5; }
int64_t which(double) { return 6; }
int64_t which(int64_t, int64_t) { return 7; }

Numbers overloads(Given v) {
  return {which(1), which(v[0]), which(1u), which(v[0] < 1), which(v), which(0.5), which(1, 2),
          which(v[0] + 1), loom::scaled(v[0]), loom::scaled(v[0], 2)};
}

template <typename T> T doubled(T value) { return value + value; }
template <int N> int64_t times(int64_t value) { return N * value; }
template <typename T> int64_t signOf(T value) {
  if constexpr (std::is_same_v<T, unsigned>)
    return 1;
  else
    return value < 0 ? -1 : 1;
}
template <typename F> int64_t applyTwice(F &&f, int64_t value) { return f(f(value)); }

Numbers templates(Given v) {
  return {doubled(v[0]), doubled<uint8_t>(v[0]), times<4>(v[1]), signOf(v[2]), signOf<unsigned>(v[2]),
          applyTwice([](int64_t x) { return x * 3; }, v[0])};
}

template <typename... Ts> int64_t total(Ts... values) { return (values + ...); }
Numbers parameterPacks(Given v) { return {total(v[0], v[1], 4)}; }

Numbers lambdas(Given v) {
  int64_t count = 0;
  auto add = [&](int64_t x) { count += x; };
  auto generic = [](auto a, auto b) { return a < b ? b : a; };
  llvm::for_each(v, add);
  add(1);
  return {count, generic(v[0], v[1]), [&] { return count * 2; }()};
}

Numbers recursiveLambda(Given v) {
  std::function<int64_t(int64_t)> digits = [&](int64_t x) -> int64_t {
    return x ? 1 + digits(x / 10) : 0;
  };
  return {digits(v[0])};
}

Numbers captureByValue(Given v) {
  int64_t base = v[0];
  Numbers row(v);
  auto one = [base](int64_t x) { return base + x; };
  auto all = [=] { return row[0] + base; };
  base = 100;
  row[0] = 50;
  return {one(1), all(), base};
}

Numbers namedCapture(Given v) {
  return {[twice = v[0] * 2] { return twice; }()};
}

Numbers localNamedAsAClass(Given v) {
  Numbers list(v);
  list[0] = 50;
  return list;
}

int64_t next(int64_t &counter) { return ++counter; }

Numbers orderOfEffects(Given v) {
  int64_t counter = v[0];
  Numbers out = {counter, next(counter), counter, next(counter)};
  if (v[1] > 0 || next(counter) > 2)
    out.push_back(counter);
  out.push_back(v[2] > 0 ? next(counter) : 0);
  for (int i = 0; i < 3 && next(counter) % 3; i++)
    out.push_back(counter);
  return out;
}

void addInto(int64_t &to, const int64_t &from) {
  to += from;
  to += from;
}

Numbers aliasedArguments(Given v) {
  int64_t a = v[0];
  addInto(a, a);
  return {a};
}

// Values and references

int64_t spoil(Numbers own) {
  own[0] = 99;
  return own.size();
}

Numbers copies(Given v) {
  Numbers a(v.begin(), v.end());
  Numbers b = a;
  auto c = b;
  Numbers &alias = a;
  b[0] = 1;
  c.push_back(2);
  alias[1] = 3;
  spoil(a);
  SmallVector<Numbers> rows(2, a);
  rows[0][2] = 4;
  rows.push_back(b);
  b[1] = 5;
  auto deep = rows;
  deep[1][0] = 6;
  for (auto row : rows)
    row[0] = 7;
  return {a[0], a[1], a[2], b[0], b[1], c[0], int64_t(b.size()), rows[1][2], rows[2][1], rows[1][0]};
}

Numbers references(Given v) {
  Numbers out(v), other = {1, 2};
  for (int64_t &x : out)
    x *= 2;
  for (int64_t x : out)
    x += 1;
  int64_t &first = out[0];
  first += 1;
  std::swap(out[1], out[2]);
  Numbers &alias = other;
  alias = out;
  out.push_back(other.size());
  return out;
}

Numbers referenceToAnItem(Given v) {
  Numbers out(v);
  int64_t &first = out[0];
  out[0] += 1;
  return {first};
}

Numbers referenceWithAMovingIndex(Given v) {
  Numbers out(v);
  int i = 0;
  int64_t &item = out[i];
  ++i;
  item = 7;
  return out;
}

Numbers pointers(Given v) {
  int64_t a = v[0], b = v[1];
  int64_t *larger = a > b ? &a : &b;
  *larger = 0;
  return {a, b};
}

void fill(MutableArrayRef<int64_t> part) {
  for (size_t i = 0; i < part.size(); ++i)
    part[i] = 8;
}

Numbers mutableViews(Given v) {
  Numbers out(v);
  fill(MutableArrayRef<int64_t>(out).drop_front());
  return out;
}

Numbers viewsOfAVector(Given v) {
  Numbers own(v);
  Given view = own;
  Given tail = view.drop_front();
  view = view.drop_back();
  own[1] = 77;
  return {view[1], tail[0], int64_t(own.size())};
}

struct Range {
  int64_t low = 0, high = 1;
  int64_t size() const { return high - low; }
  void widen(int64_t by) {
    low -= by;
    this->high += by;
  }
  bool operator==(const Range &other) const { return size() == other.size(); }
};

Numbers structs(Given v) {
  Range a{v[0], v[1]}, unit;
  Range b = a;
  b.widen(v[2]);
  SmallVector<Range> all = {a, b};
  all[0].low = 9;
  return {a.size(), b.size(), unit.size(), a.low, a == b, all[0].low};
}

class Tally {
public:
  explicit Tally(int64_t start) : total(start * 2) {}
  virtual ~Tally() = default;
  Tally &add(int64_t x) {
    total += weigh(x);
    seen.push_back(x);
    return *this;
  }
  virtual int64_t weigh(int64_t x) const { return x; }
  int64_t total;
  Numbers seen;
};

struct DoubleTally : Tally {
  DoubleTally() : Tally(1) {}
  int64_t weigh(int64_t x) const override { return 2 * x; }
};

Numbers classes(Given v) {
  Tally a(v[0]);
  a.add(v[1]).add(v[2]);
  Tally b = a;
  b.add(1);
  return {a.total, b.total, int64_t(a.seen.size())};
}

Numbers virtualCalls(Given v) {
  DoubleTally tally;
  tally.add(v[0]);
  return {tally.total};
}

struct Restore {
  Numbers &stack;
  ~Restore() { stack.pop_back(); }
};

Numbers destructors(Given v) {
  Numbers stack(v);
  {
    Restore guard{stack};
  }
  return stack;
}

int64_t ticket() {
  static int64_t last = 0;
  return ++last;
}

Numbers staticLocals(Given v) {
  int64_t first = ticket();
  return {ticket() - first};
}

Numbers arrays(Given v) {
  int64_t plain[4] = {v[0], v[1]};
  std::array<int64_t, 2> a = {v[0], v[2]}, b = a;
  b[0] = 1;
  plain[3] += 2;
  return {plain[1], plain[2], plain[3], a[0], b[0]};
}

Numbers vectorConstructors(Given v) {
  Numbers sized(3), filled(2, 5), listed{2, 5}, one{3}, none{};
  SmallVector<bool> flags(2);
  SmallVector<unsigned> small(v.begin(), v.end());
  small.push_back(-1);
  return {int64_t(sized.size()), sized[2], filled[0], listed[0], int64_t(one.size()), none.empty(),
          flags[1], small[0], small.back(), filled < listed, Given(filled) == Given(listed)};
}

enum class Side { Left, Right = 4, Top };

Numbers enums(Given v) {
  Side side = v[0] > 0 ? Side::Top : Side::Left;
  return {static_cast<int64_t>(side), side == Side::Top, side < Side::Right};
}

template <Side Usual = Side::Top> Side orUsual(std::optional<Side> given) { return given ? *given : Usual; }

Numbers enumsInTemplates(Given v) {
  enum class Word { Warp, Weft, Other };
  Word word = llvm::StringSwitch<Word>(v[0] > 0 ? "weft" : "").Case("weft", Word::Weft).Default(Word::Other);
  return {static_cast<int64_t>(word), static_cast<int64_t>(orUsual(std::nullopt)),
          static_cast<int64_t>(orUsual<Side::Right>(std::nullopt))};
}

enum class Twist { S = 2, Usual = Twist::S, Z };

Numbers viewOfOne(Given v) {
  int64_t only = 0;
  llvm::ArrayRef<int64_t> view(&only, 1);
  only = v[0];
  Numbers pair = {v[0], v[1]}, other = {v[1], v[2]};
  return {view[0], static_cast<int64_t>(Twist::Z),
          std::is_permutation(pair.begin(), pair.end(), other.begin(), other.end())};
}

Numbers variadicLambdas(Given v) {
  auto sum = [&](int64_t first, auto... more) { return (first + ... + more); };
  auto count = [](auto &&...given) -> int64_t { return sizeof...(given); };
  return {sum(v[0]), sum(v[0], v[1], 3), count(), count(v[0], "two")};
}

std::optional<int64_t> unlessNegative(int64_t x) {
  if (x < 0)
    return std::nullopt;
  return x;
}

FailureOr<int64_t> unlessOdd(int64_t x) {
  if (x % 2)
    return failure();
  return x;
}

Numbers optionals(Given v) {
  auto a = unlessNegative(v[0]);
  FailureOr<int64_t> b = unlessOdd(v[1]);
  return {a ? *a : -1, !a, a.value_or(8), a == 0, a != v[2], succeeded(b) ? *b : -1, a < v[2]};
}

std::pair<int64_t, int64_t> ordered(int64_t a, int64_t b) { return {std::min(a, b), std::max(a, b)}; }

Numbers bindings(Given v) {
  auto [low, high] = ordered(v[0], v[1]);
  int64_t a, b;
  std::tie(a, b) = ordered(v[1], v[2]);
  auto three = std::make_tuple(a, b, low);
  auto pair = ordered(a, low);
  pair.first += 1;
  return {low, high, a, b, std::get<2>(three), pair.first, pair.second, pair < ordered(b, high)};
}

// Ranges and containers

Numbers ranges(Given v) {
  Numbers out;
  for (auto [a, b] : llvm::zip(v, v.drop_front()))
    out.push_back(a - b);
  for (const auto &it : llvm::enumerate(llvm::reverse(v)))
    out.push_back(it.index() * it.value());
  for (int64_t i : llvm::seq<int64_t>(1, 3))
    out.push_back(v.slice(i, 1).front());
  llvm::append_range(out, llvm::map_range(v.take_back(2), [](int64_t x) { return x + 1; }));
  llvm::append_range(out, llvm::make_filter_range(v, [](int64_t x) { return x > 0; }));
  return out;
}

Numbers writingThroughZip(Given v) {
  Numbers out(v.size(), 1);
  for (auto [to, from] : llvm::zip_equal(out, v))
    to += from;
  for (auto &&[index, to] : llvm::enumerate(out))
    to *= int64_t(index);
  return out;
}

Numbers algorithms(Given v) {
  Numbers out(v);
  llvm::sort(out, [](int64_t a, int64_t b) { return a > b; });
  out.insert(out.begin() + 1, std::accumulate(v.begin(), v.end(), int64_t(0)));
  llvm::erase_if(out, [](int64_t x) { return x == 2; });
  std::reverse(out.begin(), out.end());
  out.resize(6, -1);
  out.append({llvm::count(v, 0), llvm::is_sorted(v), llvm::all_equal(v), *llvm::max_element(v)});
  return out;
}

Numbers uniqueItems(Given v) {
  Numbers out(v);
  out.erase(std::unique(out.begin(), out.end()), out.end());
  return out;
}

Numbers partsOfAVector(Given v) {
  Numbers out(v);
  std::sort(out.begin() + 1, out.end());
  std::iota(out.begin(), out.begin() + 2, 5);
  out.erase(out.begin() + 1);
  out.push_back(out.pop_back_val() + 1);
  std::copy(v.begin(), v.begin() + 1, std::back_inserter(out));
  return out;
}

Numbers accumulatingInAnInt(Given v) {
  Numbers large = {v[0] * 5000000000, v[1]};
  return {std::accumulate(large.begin(), large.end(), 0),
          std::accumulate(v.begin(), v.begin() + 3, int64_t(1), std::multiplies<int64_t>())};
}

Numbers orderedTables(Given v) {
  std::map<int64_t, Numbers> places;
  std::set<int64_t> sorted(v.begin(), v.end());
  for (auto [i, x] : llvm::enumerate(v))
    places[x].push_back(i);
  Numbers out(sorted.begin(), sorted.end());
  for (auto &[x, list] : places)
    out.append({x, list.back()});
  return out;
}

Numbers bitVectors(Given v) {
  llvm::BitVector bits(8);
  for (int64_t x : v)
    bits.set(x & 7);
  llvm::BitVector before = bits;
  bits.flip();
  bits[0] = true;
  return {bits.count(), before.count(), bits.all(), before.find_first(), before.test(3)};
}

Numbers wideIntegers(Given v) {
  APInt a(8, v[0] & 255), b(8, v[1] & 255 | 1), c = a;
  c += b;
  return {a.getSExtValue(), int64_t(c.getZExtValue()), a.slt(b), a.ult(b), a.sdiv(b).getSExtValue(),
          a.sext(16).getSExtValue(), a.isNegative(), a.getActiveBits(), a == 2, (a * b).getSExtValue()};
}

Numbers iterators(Given v) {
  auto found = llvm::find_if(v, [](int64_t x) { return x < 0; });
  Numbers out = {found == v.end(), std::distance(v.begin(), found), *std::prev(v.end())};
  for (auto it = v.begin(); it != found; ++it)
    out.push_back(*it);
  return out;
}

Numbers tables(Given v) {
  DenseMap<int64_t, int64_t> counts;
  DenseSet<int64_t> seen;
  llvm::SetVector<int64_t> order;
  Numbers out;
  for (int64_t x : v) {
    ++counts[x];
    out.push_back(seen.insert(x).second);
    order.insert(x);
  }
  out.push_back(counts.try_emplace(1, 40).second);
  if (auto it = counts.find(2); it != counts.end())
    out.push_back(it->second);
  out.append({counts.lookup(1), counts.lookup(3), counts.size(), seen.contains(0)});
  out.append(order.begin(), order.end());
  return out;
}

Numbers strings(Given v) {
  std::string text = "n" + std::to_string(v[0]);
  std::string before = text;
  text += ',';
  text += "two" " parts";
  auto [head, tail] = StringRef(text).split(',');
  Numbers out = {int64_t(head.size()), tail.starts_with("two"), head.contains('-'), text[1] - '0',
                 head.find('7') == StringRef::npos, before == head,
                 llvm::StringSwitch<int64_t>(head).Case("n0", 1).Case("n1", 2).Default(3)};
  for (char c : head.drop_front())
    out.push_back(llvm::isDigit(c) ? c - '0' : -1);
  return out;
}

Numbers bytesOfAString(Given v) { return {int64_t(StringRef("é").size())}; }

Numbers streams(Given v) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream << v[0] << ' ' << unsigned(v[1]) << (v[2] > 0) << char('a' + (v[2] & 7)) << "\x41\101";
  text += llvm::formatv("{1}-{0}", v[0], "z").str();
  return Numbers(text.begin(), text.end());
}

Numbers rangeChecks(Given v) {
  int64_t i = v[0], n = v[1];
  return {!(v[2] == 0) && (i < 0 || i >= n), i < n && v[2] > (n),
          i < n && std::get<0>(std::make_pair(i, n)) == n - 1};
}

#define WIDE
Numbers conditionals(Given v) {
  return {v[0]
#if defined(NARROW) || !defined(WIDE)
              + 1
#elif LIMIT >= 5 && !defined(NARROW)
              + 2
#else
              + 3
#endif
  };
}

Numbers variants(Given v) {
  std::variant<std::monostate, int64_t, std::string> held;
  int64_t first = held.index();
  if (v[0] % 2)
    held = v[1];
  else
    held = std::string("yarn");
  auto *number = std::get_if<int64_t>(&held);
  int64_t size = std::visit(
      [](auto item) -> int64_t {
        if constexpr (std::is_same_v<decltype(item), std::string>)
          return item.size();
        else
          return -1;
      },
      held);
  return {first, int64_t(held.index()), number ? *number : 0, size,
          std::holds_alternative<std::string>(held)};
}

llvm::Expected<int64_t> halved(int64_t value) {
  if (value % 2)
    return llvm::createStringError("%ld is odd", value);
  return value / 2;
}

Numbers expectations(Given v) {
  auto half = halved(v[0]);
  if (!half)
    return {int64_t(llvm::toString(half.takeError()).size())};
  return {*half};
}

struct Knot {
  int64_t size = 7, twice = size * 2;
  Knot() = default;
  explicit Knot(int64_t size) : size(size) {}
  Knot(int64_t a, int64_t b) : Knot(a + b) {}
  friend bool operator<(const Knot &a, const Knot &b);
  int64_t &at() { return twice; }
};
bool operator<(const Knot &a, const Knot &b) { return a.size > b.size; }

Numbers ownOrder(Given v) {
  SmallVector<Knot> knots = {Knot(), Knot(v[0]), Knot(v[1], v[2])};
  llvm::sort(knots);
  knots[1].at() = 5;
  return {knots[0].twice, knots[1].twice, llvm::min_element(knots)->size};
}

Numbers sharedObjects(Given v) {
  SmallVector<std::shared_ptr<Knot>> knots = {std::make_shared<Knot>(v[0])};
  auto same = knots;
  same[0]->size += 1;
  return {knots[0]->size, knots[0] == std::make_shared<Knot>(v[0] + 1)};
}

Numbers writingThroughTables(Given v) {
  llvm::MapVector<int64_t, int64_t> table;
  auto made = table.try_emplace(v[0], 0);
  made.first->second = v[1];
  SmallVector<std::pair<int64_t, int64_t>> pairs = {{v[0], v[1]}};
  for (auto &[key, value] : table)
    value += 3;
  for (auto &[low, high] : pairs)
    high = low + high;
  return {table[v[0]], pairs[0].second};
}

template <typename... Fs> struct Either : Fs... {
  using Fs::operator()...;
};
template <typename... Fs> Either(Fs...) -> Either<Fs...>;

Numbers overloadSets(Given v) {
  std::variant<int64_t, Knot, bool> held = v[0];
  if (v[1] % 2)
    held = Knot(v[2]);
  int64_t twice = ({
    int64_t once = v[0];
    once + once;
  });
  return {twice, std::visit(Either{[](Knot knot) { return knot.twice; },
                                   [&](auto other) { return other + v[1]; }},
                            held)};
}

Numbers pointersToItems(Given v) {
  Numbers own(v);
  SmallVector<int64_t *> places;
  for (int64_t &item : own)
    places.push_back(&item);
  *places[0] += 1;
  *places[1] = places[2] - &own[0];
  return own;
}

Numbers selfCalls(Given v) {
  auto digits = [&](auto &&self, int64_t rest) -> int64_t {
    return rest ? 1 + self(self, rest / 10) : 0;
  };
  return {digits(digits, v[0])};
}

Numbers reorderedText(Given v) {
  std::string text = std::to_string(v[0]) + "é";
  std::reverse(text.begin(), text.end());
  const char *start = text.c_str();
  return {text[0], *(start + 2), std::stoi(text.substr(2))};
}

} // namespace

#define KIND(name) if (kind == #name) return name(v)

Numbers loom::sum(StringRef kind, Given v) {
  KIND(division);
  KIND(wrapping);
  KIND(wideWrapping);
  KIND(narrowing);
  KIND(mixedSigns);
  KIND(precedence);
  KIND(truth);
  KIND(literals);
  KIND(floats);
  KIND(increments);
  KIND(macros);
  KIND(headerMacros);
  KIND(mathematics);
  KIND(fallThrough);
  KIND(doWhile);
  KIND(countedLoops);
  KIND(scopes);
  KIND(outParameters);
  KIND(writtenBeforeFailure);
  KIND(overloads);
  KIND(templates);
  KIND(parameterPacks);
  KIND(lambdas);
  KIND(recursiveLambda);
  KIND(captureByValue);
  KIND(namedCapture);
  KIND(localNamedAsAClass);
  KIND(orderOfEffects);
  KIND(aliasedArguments);
  KIND(copies);
  KIND(references);
  KIND(referenceToAnItem);
  KIND(referenceWithAMovingIndex);
  KIND(pointers);
  KIND(mutableViews);
  KIND(viewsOfAVector);
  KIND(structs);
  KIND(classes);
  KIND(virtualCalls);
  KIND(destructors);
  KIND(staticLocals);
  KIND(arrays);
  KIND(vectorConstructors);
  KIND(enums);
  KIND(enumsInTemplates);
  KIND(viewOfOne);
  KIND(variadicLambdas);
  KIND(optionals);
  KIND(bindings);
  KIND(ranges);
  KIND(writingThroughZip);
  KIND(algorithms);
  KIND(uniqueItems);
  KIND(partsOfAVector);
  KIND(accumulatingInAnInt);
  KIND(orderedTables);
  KIND(bitVectors);
  KIND(wideIntegers);
  KIND(iterators);
  KIND(tables);
  KIND(strings);
  KIND(bytesOfAString);
  KIND(streams);
  KIND(rangeChecks);
  KIND(conditionals);
  KIND(variants);
  KIND(expectations);
  KIND(ownOrder);
  KIND(sharedObjects);
  KIND(writingThroughTables);
  KIND(overloadSets);
  KIND(pointersToItems);
  KIND(selfCalls);
  KIND(reorderedText);
  return share(kind, v);
}
