// Where C++ copies and where it shares. As in Sums.cpp, each function gets three numbers or more.
#include "Loom/Sums.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"
#include <map>
#include <numeric>
#include <set>

using namespace mlir;

namespace sharing {
using Given = ArrayRef<int64_t>;
using Numbers = SmallVector<int64_t>;

void bump(int64_t &x) { x += 2; }

void grow(Numbers &n) { n.push_back(1); }

Numbers same(Numbers n) { return n; }

Numbers grown(Numbers n) {
  n.push_back(1);
  return n;
}

struct Basket {
  Numbers items;
  int64_t total = 0;
  void add(int64_t x) {
    items.push_back(x);
    total += x;
  }
  bool isFull() { return ++total > 2; }
  int64_t getNext() { return total++; }
};

struct Hamper {
  Basket box;
  std::pair<int64_t, int64_t> ends;
};

Numbers rotatingBackwards(Given v) {
  Numbers n(v.begin(), v.end());
  std::rotate(n.rbegin(), n.rbegin() + 1, n.rend() - 1);
  return n;
}

Numbers sortingBackwards(Given v) {
  Numbers n(v.begin(), v.end());
  std::sort(n.rbegin(), n.rend());
  return n;
}

Numbers writingThroughReverse(Given v) {
  Numbers n(v.begin(), v.end());
  int64_t k = 0;
  for (auto &x : llvm::reverse(n))
    x += k++;
  return n;
}

Numbers reverseIterators(Given v) {
  Numbers n(v.begin(), v.end());
  int64_t k = 0;
  for (auto it = n.rbegin(); it != n.rend(); ++it)
    *it += k++;
  return n;
}

Numbers copyingBackwards(Given v) {
  Numbers n(v.size(), 0);
  std::copy(v.begin(), v.end(), n.rbegin());
  return n;
}

Numbers writingThroughDropBegin(Given v) {
  Numbers n(v.begin(), v.end());
  for (auto &x : llvm::drop_begin(n))
    x = 7;
  return n;
}

Numbers writingThroughDropEnd(Given v) {
  Numbers n(v.begin(), v.end());
  for (int64_t &x : llvm::drop_end(n))
    x = 7;
  return n;
}

Numbers writingThroughMakeRange(Given v) {
  Numbers n(v.begin(), v.end());
  for (auto &x : llvm::make_range(n.begin() + 1, n.end()))
    x = 7;
  return n;
}

Numbers writingThroughAFilter(Given v) {
  Numbers n(v.begin(), v.end());
  for (auto &x : llvm::make_filter_range(n, [](int64_t y) { return y < 0; }))
    x = 0;
  return n;
}

Numbers writingThroughEarlyIncrement(Given v) {
  Numbers n(v.begin(), v.end());
  for (auto &x : llvm::make_early_inc_range(n))
    x = 2;
  return n;
}

Numbers oneInserterTwice(Given v) {
  Numbers n = {1};
  auto out = std::back_inserter(n);
  llvm::copy(v, out);
  llvm::copy(v, out);
  return n;
}

Numbers swappingVectors(Given v) {
  Numbers a = {v[0]}, b = {v[1], v[2]};
  Numbers &r = a;
  std::swap(a, b);
  return {r[0], b[0], (int64_t)r.size()};
}

Numbers swappingItems(Given v) {
  Numbers n(v.begin(), v.end());
  std::swap(n[0], n.back());
  std::iter_swap(n.begin(), n.begin() + 1);
  return n;
}

Numbers emplacingACopy(Given v) {
  SmallVector<Numbers> rows;
  Numbers row = {v[0]};
  rows.emplace_back(row);
  row.clear();
  return {(int64_t)rows[0].size()};
}

Numbers copyingAPair(Given v) {
  Numbers a = {v[0]};
  auto p = std::make_pair(a, 1);
  a[0] = 5;
  std::pair<Numbers, int> q = p;
  q.first[0] = 6;
  return p.first;
}

Numbers lookingUpACopy(Given v) {
  llvm::DenseMap<int64_t, Numbers> m;
  for (auto x : v)
    m[x % 2].push_back(x);
  Numbers got = m.lookup(0);
  got.push_back(1);
  return m[0];
}

Numbers storingCopiesInAMap(Given v) {
  Numbers a = {1};
  llvm::DenseMap<int, Numbers> m;
  m[0] = a;
  m.insert({1, a});
  m.try_emplace(2, a);
  a.push_back(2);
  auto c = m;
  c[0].clear();
  auto f = m.find(1)->second;
  f.clear();
  return {(int64_t)m[0].size(), (int64_t)m[1].size(), (int64_t)m[2].size()};
}

Numbers partialSums(Given v) {
  Numbers n(v.size());
  std::partial_sum(v.begin(), v.end(), n.begin());
  return n;
}

Numbers partitions(Given v) {
  Numbers n(v.begin(), v.end());
  llvm::stable_sort(n, [](int64_t a, int64_t b) { return a % 3 > b % 3; });
  auto mid = std::stable_partition(n.begin(), n.end(), [](int64_t x) { return x > 0; });
  n.push_back(mid - n.begin());
  return n;
}

Numbers setBackwards(Given v) {
  std::set<int64_t> s(v.begin(), v.end());
  Numbers n(s.begin(), s.end());
  n.push_back(*s.rbegin());
  n.push_back(s.erase(v[0]));
  return n;
}

Numbers mapBackwards(Given v) {
  std::map<int64_t, int64_t> m;
  for (auto x : v)
    m[x] = x;
  return {m.rbegin()->first, m.begin()->second};
}

Numbers searchingBits(Given v) {
  llvm::BitVector b(8);
  for (auto x : v)
    b.set(x & 7);
  llvm::BitVector c = b;
  c.flip();
  Numbers n;
  for (int i : b.set_bits())
    n.push_back(i);
  n.push_back(c.count());
  n.push_back(b.find_first());
  n.push_back(b.find_next(3));
  n.push_back(b.find_last());
  return n;
}

Numbers powersOfTwo(Given v) {
  uint64_t u = std::abs(v[0]) + 1;
  return {llvm::Log2_64(u),
          llvm::Log2_64_Ceil(u),
          (int64_t)llvm::PowerOf2Ceil(u),
          (int64_t)llvm::NextPowerOf2(u),
          (int64_t)llvm::alignTo(u, 8),
          llvm::isPowerOf2_64(v[0]),
          llvm::countr_zero(u),
          llvm::countl_zero(u),
          llvm::popcount(u),
          llvm::isInt<8>(v[0]),
          llvm::isUInt<8>(v[0]),
          llvm::isIntN(4, v[1]),
          (int64_t)llvm::divideCeil(u, 3),
          llvm::Log2_32(0)};
}

Numbers ties(Given v) {
  int64_t a = v[0], b = v[1];
  std::tie(a, b) = std::make_pair(b, a);
  int64_t c = 1;
  return {a, b, c, std::tie(a, b) < std::tie(b, a)};
}

Numbers alignedFields(Given v) {
  std::string s;
  llvm::raw_string_ostream os(s);
  os << v[0] / 8.0 << true << 'c' << llvm::formatv("{0,4}|{1:x}|{2}", v[1], 255, true);
  Numbers n;
  for (char c : os.str())
    n.push_back(c);
  return n;
}

Numbers writingInForEach(Given v) {
  Numbers n(v.begin(), v.end());
  std::for_each(n.begin(), n.end(), [](auto &x) { x = -x; });
  return n;
}

Numbers boundThatACallChanges(Given v) {
  Numbers n = {1};
  for (size_t i = 0; i < n.size(); ++i)
    if (i < 3)
      grow(n);
  return n;
}

Numbers boundThatALambdaChanges(Given v) {
  Numbers n = {1};
  auto more = [&] { n.push_back(2); };
  for (size_t i = 0; i < n.size(); ++i)
    if (i < 3)
      more();
  return n;
}

Numbers boundThatAnAliasChanges(Given v) {
  Numbers n = {1};
  Numbers &r = n;
  for (size_t i = 0; i < n.size(); ++i)
    if (i < 3)
      r.push_back(3);
  return n;
}

Numbers counterThatACallChanges(Given v) {
  Numbers n;
  for (int64_t i = 0; i < 6; ++i) {
    n.push_back(i);
    bump(i);
  }
  return n;
}

Numbers loopOverCopies(Given v) {
  SmallVector<Numbers> rows(2);
  for (auto row : rows)
    grow(row);
  return {(int64_t)rows[0].size()};
}

Numbers loopOverCopiedStructs(Given v) {
  SmallVector<Basket> boxes(1);
  for (auto b : boxes) {
    b.isFull();
    b.getNext();
  }
  return {boxes[0].total};
}

Numbers zipItemThatACallChanges(Given v) {
  Numbers n(v.begin(), v.end());
  for (auto [a, b] : llvm::zip(n, v))
    bump(a);
  return n;
}

Numbers itemsStillToCome(Given v) {
  Numbers n(v.begin(), v.end());
  for (auto [i, x] : llvm::enumerate(n))
    if (i + 1 < n.size())
      n[i + 1] += x;
  return n;
}

Numbers pairsInPlace(Given v) {
  Hamper o;
  SmallVector<std::pair<int64_t, int64_t>> ps = {{1, 2}};
  for (auto &p : ps)
    p.second = v[0];
  ps[0].first++;
  o.ends.first = 3;
  o.ends.second = 4;
  return {ps[0].first, ps[0].second, o.ends.first};
}

Numbers bindingByReference(Given v) {
  std::pair<int64_t, int64_t> p = {1, 2};
  auto &[a, b] = p;
  a = v[0];
  return {p.first, b};
}

Numbers bindingByValue(Given v) {
  std::pair<Numbers, int> p;
  auto [a, b] = p;
  a.push_back(1);
  return {(int64_t)p.first.size()};
}

Numbers returningAnArgument(Given v) {
  Numbers a = {1};
  Numbers b = same(a);
  b.push_back(2);
  Numbers c = grown(a);
  return {(int64_t)a.size(), (int64_t)c.size()};
}

Numbers copyingARange(Given v) {
  SmallVector<Numbers> a(1);
  SmallVector<Numbers> b(a.begin(), a.end()), c, d;
  c.append(a.begin(), a.end());
  llvm::append_range(d, a);
  b[0].push_back(1);
  c[0].push_back(1);
  d[0].push_back(1);
  return {(int64_t)a[0].size()};
}

Numbers choosingACopy(Given v) {
  Numbers a = {1}, b = {2};
  Numbers c = v[0] > 0 ? a : b;
  c[0] = 7;
  return {a[0], b[0]};
}

Numbers lambdaArgumentsByValue(Given v) {
  Numbers a = {1};
  auto f = [](Numbers n) {
    n.push_back(1);
    return n.size();
  };
  auto g = [](auto n) {
    n.push_back(1);
    return n.size();
  };
  f(a);
  g(a);
  auto h = [&] { return a; };
  auto c = h();
  c.clear();
  return a;
}

Numbers takingAVector(Given v) {
  llvm::DenseSet<int64_t> a(v.begin(), v.end());
  auto b = a;
  b.erase(v[0]);
  llvm::SetVector<int64_t> s;
  s.insert(1);
  auto t = s.takeVector();
  return {(int64_t)a.size(), (int64_t)b.size(), a == b, (int64_t)s.size(), (int64_t)t.size()};
}

Numbers referencesToAVariable(Given v) {
  int64_t x = 1;
  const int64_t &r = x;
  x = 2;
  auto &&q = x;
  q = 3;
  return {r, x};
}

Numbers forwardingReferences(Given v) {
  Numbers n(v.begin(), v.end());
  for (auto &&x : n)
    x++;
  for (auto &&[i, x] : llvm::enumerate(n))
    x += i;
  return n;
}

struct Link {
  Basket *basket;
  int64_t weight = 0;
};

Numbers copyingAPointerField(Given v) {
  Basket basket;
  Link first{&basket};
  Link second = first;
  second.basket->add(v[0]);
  second.weight = v[1];
  return {basket.total, first.weight, first.basket == second.basket};
}

Numbers pointersToTwins(Given v) {
  Basket one, other;
  Basket *p = &one, *q = v[0] > 0 ? &one : &other;
  return {p == q, p != q};
}

Numbers pointersBesideValues(Given v) {
  SmallVector<Basket> values;
  SmallVector<Basket *> pointers;
  Basket one, other;
  values.push_back(one);
  pointers.push_back(&other);
  values[0].add(v[0]);
  pointers[0]->add(v[1]);
  return {one.total, other.total};
}

Numbers pointersAsKeys(Given v) {
  Basket one, other;
  llvm::DenseSet<Basket *> seen;
  seen.insert(&one);
  one.add(v[0]);
  other.add(v[0]);
  return {seen.contains(&one), seen.contains(&other)};
}

Numbers copyingPointers(Given v) {
  Basket basket;
  SmallVector<Basket *> first{&basket};
  auto second = first;
  second[0]->add(v[0]);
  return {basket.total};
}

Numbers searchingPointers(Given v) {
  Basket one, other;
  SmallVector<Basket *> known{&one};
  return {llvm::is_contained(known, &other)};
}

Numbers pointersToVectors(Given v) {
  Numbers n;
  SmallVector<Numbers *> first;
  first.push_back(&n);
  auto second = first;
  second[0]->push_back(v[0]);
  return n;
}

struct Parity {
  int64_t number;
  bool operator==(const Parity &other) const {
    return (number & 1) == (other.number & 1);
  }
};

Numbers ownEqualityInContainers(Given v) {
  SmallVector<Parity> left{{v[0]}, {v[1]}}, right{{v[2]}, {v[1] + 2}};
  return {left == right, llvm::is_contained(left, Parity{v[2]}),
          llvm::count(right, Parity{7})};
}

Numbers usingWhatWasMoved(Given v) {
  SmallVector<Numbers> groups;
  Numbers group;
  for (int64_t x : v) {
    group.push_back(x);
    groups.push_back(std::move(group));
  }
  return groups.back();
}

Numbers clearingWhatWasMoved(Given v) {
  SmallVector<Numbers> groups;
  Numbers group;
  for (int64_t x : v) {
    Numbers fresh{x};
    if (x < 0) {
      groups.push_back(std::move(fresh));
      continue;
    }
    group.push_back(fresh[0]);
    groups.push_back(std::move(group));
    group.clear();
  }
  if (v[0] > 0)
    return std::move(group);
  group.append(groups.back());
  return group;
}

Numbers assigningUnderAPointer(Given v) {
  Numbers n;
  Basket basket;
  Numbers *whole = &n;
  Numbers &items = basket.items;
  n = Numbers{v[0], v[1]};
  basket.items = n;
  items.push_back(v[2]);
  Basket other = basket;
  other.add(1);
  basket = other;
  return {whole->back(), int64_t(items.size()), items[2]};
}

Numbers watchingAnItem(Given v) {
  Numbers n(v.begin(), v.end());
  Basket basket;
  const int64_t &first = n[0], &total = basket.total;
  n[0] = v[1];
  basket.add(v[2]);
  return {first, total};
}

struct Gauge {
  int64_t level = 0;
  int64_t read() { return ++level; }
  int64_t read() const { return level; }
  int64_t peek() { return level; }
  int64_t peek() const { return level; }
  Gauge &operator++() { return level += 1, *this; }
  int64_t operator++(int) { return level += 10; }
};

Numbers overloadsByConst(Given v) {
  const Gauge gauge{v[0]};
  return {gauge.read()};
}

Numbers ownPostfix(Given v) {
  Gauge gauge{v[0]};
  gauge++;
  ++gauge;
  int64_t seen = gauge++;
  return {seen, gauge.peek()};
}

Numbers mappingLate(Given v) {
  int64_t factor = 1, calls = 0;
  auto scaled = llvm::map_range(v, [&](int64_t x) {
    ++calls;
    return x * factor;
  });
  factor = 3;
  int64_t first = *scaled.begin();
  return {first, calls};
}

Numbers keepingLambdasOfALoop(Given v) {
  SmallVector<std::function<int64_t()>> later;
  for (int64_t x : v)
    later.push_back([x] { return x; });
  return {later[0]()};
}

Numbers usingLambdasOfALoop(Given v) {
  Numbers n;
  for (int64_t x : v)
    n.push_back(llvm::count_if(v, [x](int64_t y) { return y < x; }));
  return n;
}

int64_t sortOf(bool) { return 1; }
int64_t sortOf(StringRef) { return 2; }

Numbers literalAsBool(Given v) { return {sortOf("wool")}; }

Numbers zeroInALiteral(Given v) { return {int64_t(StringRef("a\0b").size())}; }

Numbers reservingWithAnEffect(Given v) {
  Basket basket;
  Numbers n, sizes{3, 4};
  n.reserve(basket.getNext());
  n.reserve(sizes.pop_back_val());
  return {basket.total, int64_t(sizes.size())};
}

Numbers testingWhatWasMoved(Given v) {
  Numbers n(v.begin(), v.end());
  Numbers other = std::move(n);
  return {int64_t(n.size()), other[0]};
}

Numbers movingStructsAndConstants(Given v) {
  SmallVector<Basket> baskets;
  SmallVector<Numbers> groups;
  Basket basket;
  const Numbers fixed{1, 2};
  for (int64_t x : v) {
    basket.add(x);
    baskets.push_back(std::move(basket));
    groups.push_back(std::move(fixed));
  }
  return {int64_t(baskets.back().items.size()), baskets.back().total, groups[1][1]};
}

Numbers keepingLongerLambdas(Given v) {
  SmallVector<std::function<int64_t(int)>> later;
  for (size_t i = 0; i < v.size(); ++i) {
    auto step = [=](int64_t y) {
      int64_t sum = y + v[i];
      return sum * 2;
    };
    later.push_back(step);
    later.push_back([i](int8_t y) { return int(i + y); });
  }
  return {later[0](1), later[1](2), later[2](3), later[3](4)};
}

struct Span {
  int64_t low, high;
  auto asTuple() const { return std::tie(low, high); }
  bool operator==(const Span &other) const { return asTuple() == other.asTuple(); }
};

Numbers tiedFields(Given v) {
  return {Span{v[0], v[1]} == Span{v[0], v[2]}, Span{v[0], 1} == Span{v[0], 1}};
}

LogicalResult tally(Given v, int64_t &count) {
  for (int64_t x : v) {
    if (x < 0)
      return failure();
    ++count;
  }
  return success();
}

LogicalResult tallyTwice(Given v, int64_t &count) {
  if (failed(tally(v.take_front(), count)))
    return failure();
  return tally(v, count);
}

Numbers writtenTwoCallsDown(Given v) {
  int64_t count = 0;
  bool hasFailed = failed(tallyTwice(v, count));
  return {hasFailed, count};
}

Numbers writingThroughAZippedRow(Given v) {
  SmallVector<Basket> baskets(2);
  for (auto row : llvm::zip(baskets, v))
    std::get<0>(row).total = std::get<1>(row);
  for (auto row : llvm::enumerate(baskets))
    row.value().add(row.index());
  return {baskets[0].total, baskets[1].total};
}

Numbers copiesFromEnumerate(Given v) {
  SmallVector<Basket> b(2);
  for (auto [x, y] : llvm::zip(b, v)) {
    Basket c = x;
    c.add(y);
    x.add(1);
  }
  for (auto row : llvm::enumerate(b)) {
    auto c = row.value();
    c.add(9);
  }
  return {b[0].total, b[1].total};
}

Numbers bindingCopiesInALoop(Given v) {
  SmallVector<std::pair<Basket, int>> b(2);
  for (auto [x, y] : b)
    x.add(3);
  for (const auto &[x, y] : b) {
    auto c = x;
    c.add(1);
  }
  return {b[0].first.total};
}

Numbers visitingCopies(Given v) {
  SmallVector<Numbers> g(2);
  llvm::for_each(g, [](Numbers &n) { n.push_back(1); });
  llvm::for_each(g, [](Numbers n) { n.push_back(1); });
  llvm::for_each(g, [](auto n) { n.push_back(1); });
  return g[0];
}

Numbers copiesOfItems(Given v) {
  SmallVector<Numbers> g(2);
  auto x = g.front();
  x.push_back(1);
  auto y = *g.begin();
  y.push_back(1);
  auto z = g.pop_back_val();
  z.push_back(1);
  auto w = llvm::to_vector(llvm::reverse(g));
  w[0].push_back(1);
  auto m = llvm::map_to_vector(g, [](const Numbers &n) { return n; });
  m[0].push_back(1);
  auto f = llvm::filter_to_vector(g, [](auto &) { return true; });
  f[0].push_back(2);
  return g[0];
}

Numbers copiesOfRanges(Given v) {
  SmallVector<Numbers> g(1), h;
  h.insert(h.end(), g.begin(), g.end());
  h[0].push_back(1);
  h.insert(h.begin(), g[0]);
  h[0].push_back(1);
  h.assign(g.begin(), g.end());
  h[0].push_back(1);
  h.clear();
  llvm::append_range(h, g);
  h[0].push_back(1);
  h.resize(3, g[0]);
  h[2].push_back(1);
  auto c = llvm::to_vector(llvm::concat<Numbers>(g, g));
  c[0].push_back(1);
  std::vector<Numbers> vv = ArrayRef<Numbers>(g).vec();
  vv[0].push_back(1);
  return g[0];
}

Numbers boundWithAnEffect(Given v) {
  Basket b;
  Numbers n;
  for (int64_t i = 0; i < 6 - b.getNext(); ++i)
    n.push_back(i);
  return n;
}

Numbers sharedNumbers(Given v) {
  auto p = std::make_unique<Numbers>();
  p->push_back(1);
  auto q = std::make_shared<int64_t>(3);
  auto r = q;
  *r += 1;
  SmallVector<std::unique_ptr<Basket>> l;
  l.push_back(std::make_unique<Basket>());
  Basket *raw = l[0].get();
  raw->add(2);
  Basket c = *l[0];
  c.add(1);
  return {int64_t(p->size()), *q, l[0]->total};
}

const Numbers &itemsOf(const Basket &basket) { return basket.items; }

Numbers handingOnAReference(Given v) {
  Basket basket;
  grown(itemsOf(basket));
  return basket.items;
}

Numbers viewOfAShrinkingVector(Given v) {
  Numbers n{1, 2};
  ArrayRef<int64_t> view = n;
  n[0] = v[0];
  n.pop_back();
  return {view[0], int64_t(view.size())};
}

Numbers changingWhatWasLookedUp(Given v) {
  llvm::DenseMap<int64_t, Numbers> table;
  table[0].push_back(v[0]);
  table.lookup(0).push_back(9);
  return table[0];
}

Numbers writingThroughConcat(Given v) {
  Numbers a = {v[0]}, b = {v[1]};
  for (int64_t &x : llvm::concat<int64_t>(a, b))
    x = 1;
  return {a[0], b[0]};
}

struct Tally {
  int64_t count;
  Tally &operator+=(int64_t more) {
    count += more;
    return *this;
  }
};

Numbers compoundOperators(Given v) {
  SmallVector<Tally> tallies = {{v[0]}};
  (tallies[0] += v[1]) += 2;
  Tally last = tallies[0];
  last += v[2];
  return {tallies[0].count, last.count};
}

struct Clicker {
  int64_t &count;
  void click() { count++; }
};

Numbers referenceFields(Given v) {
  int64_t count = v[0];
  Clicker{count}.click();
  return {count};
}

Numbers rangesOfResults(Given v) {
  auto results = llvm::map_to_vector(v, [](int64_t x) { return success(x > 0); });
  return {succeeded(results[0]), succeeded(results[1])};
}

int64_t nextPlace(Numbers &taken) {
  taken.push_back(0);
  return taken.size();
}

Numbers indexWithAnEffect(Given v) {
  Numbers taken, counts(4);
  counts[nextPlace(taken)] += v[0];
  counts[nextPlace(taken)]++;
  return counts;
}

template <typename T> int64_t weightOf(T) { return 1; }
template <> int64_t weightOf<int64_t>(int64_t x) { return x; }

Numbers deducedSpecializations(Given v) { return {weightOf(7), weightOf(v[0])}; }

struct Print {
  int64_t wear = 0;
  Print() = default;
  Print(const Print &from) : wear(from.wear + 1) {}
};

Numbers copyConstructors(Given v) {
  Print first, second = first;
  return {second.wear};
}

Numbers streamsIntoReferences(Given v) {
  SmallVector<std::string> texts;
  texts.reserve(2);
  std::string &first = texts.emplace_back();
  texts.emplace_back("x");
  {
    llvm::raw_string_ostream os(first);
    os << v[0];
  }
  std::string own;
  {
    std::string &alias = own;
    llvm::raw_string_ostream os(alias);
    os << v[1];
  }
  return {(int64_t)texts[0].size(), (int64_t)texts[1].size(), (int64_t)own.size()};
}

} // namespace sharing

#undef KIND
#define KIND(name)                                                                                 \
  if (kind == #name)                                                                               \
  return sharing::name(v)

SmallVector<int64_t> loom::share(StringRef kind, ArrayRef<int64_t> v) {
  KIND(rotatingBackwards);
  KIND(sortingBackwards);
  KIND(writingThroughReverse);
  KIND(reverseIterators);
  KIND(copyingBackwards);
  KIND(writingThroughDropBegin);
  KIND(writingThroughDropEnd);
  KIND(writingThroughMakeRange);
  KIND(writingThroughAFilter);
  KIND(writingThroughEarlyIncrement);
  KIND(oneInserterTwice);
  KIND(swappingVectors);
  KIND(swappingItems);
  KIND(emplacingACopy);
  KIND(copyingAPair);
  KIND(lookingUpACopy);
  KIND(storingCopiesInAMap);
  KIND(partialSums);
  KIND(partitions);
  KIND(setBackwards);
  KIND(mapBackwards);
  KIND(searchingBits);
  KIND(powersOfTwo);
  KIND(ties);
  KIND(copyConstructors);
  KIND(indexWithAnEffect);
  KIND(deducedSpecializations);
  KIND(compoundOperators);
  KIND(referenceFields);
  KIND(rangesOfResults);
  KIND(streamsIntoReferences);
  KIND(alignedFields);
  KIND(writingInForEach);
  KIND(boundThatACallChanges);
  KIND(boundThatALambdaChanges);
  KIND(boundThatAnAliasChanges);
  KIND(counterThatACallChanges);
  KIND(loopOverCopies);
  KIND(loopOverCopiedStructs);
  KIND(zipItemThatACallChanges);
  KIND(itemsStillToCome);
  KIND(pairsInPlace);
  KIND(bindingByReference);
  KIND(bindingByValue);
  KIND(returningAnArgument);
  KIND(copyingARange);
  KIND(choosingACopy);
  KIND(lambdaArgumentsByValue);
  KIND(takingAVector);
  KIND(referencesToAVariable);
  KIND(forwardingReferences);
  KIND(copyingAPointerField);
  KIND(pointersToTwins);
  KIND(pointersBesideValues);
  KIND(pointersAsKeys);
  KIND(copyingPointers);
  KIND(searchingPointers);
  KIND(pointersToVectors);
  KIND(ownEqualityInContainers);
  KIND(usingWhatWasMoved);
  KIND(clearingWhatWasMoved);
  KIND(assigningUnderAPointer);
  KIND(watchingAnItem);
  KIND(overloadsByConst);
  KIND(ownPostfix);
  KIND(mappingLate);
  KIND(keepingLambdasOfALoop);
  KIND(usingLambdasOfALoop);
  KIND(literalAsBool);
  KIND(zeroInALiteral);
  KIND(reservingWithAnEffect);
  KIND(testingWhatWasMoved);
  KIND(movingStructsAndConstants);
  KIND(keepingLongerLambdas);
  KIND(tiedFields);
  KIND(writtenTwoCallsDown);
  KIND(writingThroughAZippedRow);
  KIND(copiesFromEnumerate);
  KIND(bindingCopiesInALoop);
  KIND(visitingCopies);
  KIND(copiesOfItems);
  KIND(copiesOfRanges);
  KIND(boundWithAnEffect);
  KIND(sharedNumbers);
  KIND(handingOnAReference);
  KIND(viewOfAShrinkingVector);
  KIND(changingWhatWasLookedUp);
  KIND(writingThroughConcat);
  return choose(kind, v);
}
