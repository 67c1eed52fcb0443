// Sequences, maps, sets and the algorithms over them. A range is any Python sequence.

template <typename T> struct iterator : Plain {
  iterator() => cpp.Cursor(())
  T &operator*() => $this.item
  T &operator->() => $this.item
  T &operator[](int64_t index) => $this.moved($index).item
  size_t getIndex() => $this.index
  iterator operator+(int64_t steps) => $this.moved($steps)
  iterator operator-(int64_t steps) => $this.moved(-$steps)
  int64_t operator-(iterator other) => $this.index - $other.index
  bool operator==(iterator other) => $this == $other
  bool operator<(iterator other) => $this.index < $other.index
};

struct from_range_t : Plain {};
from_range_t from_range => None

struct Sequence : Plain {};
template <typename T> struct ArrayRef : Sequence {
  using value_type = T;
  using iterator = mlir::iterator<T>;
  using const_iterator = mlir::iterator<T>;
  using size_type = size_t;
  ArrayRef() => ()
  ArrayRef(nullopt_t none) => ()
  ArrayRef(const T &only) => ($only,)
  ArrayRef(iterator first, iterator last) => cpp.span($first, $last)
  ArrayRef(iterator first, size_t count) => cpp.span($first, $first.moved($count))
  size_t size() => len($this)
  bool empty() => len($this) == 0
  T &operator[](size_t index) => $this[$index]
  T &at(size_t index) => $this[$index]
  T &front() => $this[0]
  T &back() => $this[-1]
  iterator begin() => cpp.Cursor($this)
  iterator data() => cpp.Cursor($this)
  iterator end() => cpp.end($this)
  iterator cbegin() => cpp.Cursor($this)
  iterator cend() => cpp.end($this)
  iterator rbegin() => cpp.Cursor(cpp.backwards($this))
  iterator rend() => cpp.end($this)
  ArrayRef slice(size_t start) => cpp.part($this, $start)
  ArrayRef slice(size_t start, size_t count) => cpp.part($this, $start, $count)
  ArrayRef drop_front(size_t count = 1) => cpp.part($this, $count)
  ArrayRef drop_back(size_t count = 1) => cpp.part($this, 0, len($this) - $count)
  ArrayRef take_front(size_t count = 1) => cpp.part($this, 0, $count)
  ArrayRef take_back(size_t count = 1) => cpp.part($this, max(len($this) - $count, 0))
  ArrayRef take_while(function_ref<bool(T)> test) { return take_front(find_if_not(*this, test) - begin()); }
  ArrayRef drop_while(function_ref<bool(T)> test) { return drop_front(find_if_not(*this, test) - begin()); }
  ArrayRef take_until(function_ref<bool(T)> test) { return take_front(find_if(*this, test) - begin()); }
  ArrayRef drop_until(function_ref<bool(T)> test) { return drop_front(find_if(*this, test) - begin()); }
  bool equals(ArrayRef other) => cpp.same($this, $other)
  SmallVector<T> vec() => cpp.copy(list($this))
  template <typename A> ArrayRef copy(A &allocator) => cpp.frozen($this)
  // These belong to ranges of values, and to ranges of their types.
  TypeRange getTypes() => mlir.types_of($this)
  TypeRange getType() => mlir.types_of($this)
};
template <typename T> using MutableArrayRef = ArrayRef<T>;
template <typename T> using initializer_list = ArrayRef<T>;
template <typename T> using span = ArrayRef<T>;
template <typename I> using iterator_range = ArrayRef<decltype(*declval<I>())>;
template <typename T> ArrayRef<T> iterator_range(iterator<T> first, iterator<T> last) => cpp.between($first, $last)
template <typename T, typename U> bool operator==(ArrayRef<T> left, ArrayRef<U> right) => cpp.same($left, $right)
template <typename T> bool operator<(ArrayRef<T> left, ArrayRef<T> right) => tuple($left) < tuple($right)

template <typename T> struct SmallVector : Container, ArrayRef<T> {
  using iterator = mlir::iterator<T>;
  SmallVector() => []
  explicit SmallVector(size_t count) => cpp.filled($count, @T)
  SmallVector(size_t count, T item) => cpp.filled($count, $item)
  SmallVector(ArrayRef<T> items) => cpp.copy(list($items))
  SmallVector(mlir::iterator<T> first, mlir::iterator<T> last) => cpp.between($first, $last)
  template <typename U> SmallVector(mlir::iterator<U> first, mlir::iterator<U> last) : SmallVector(ods::converted<T>(first, last)) {}
  void push_back(T item) => $this.append($item)
  T &emplace_back() => $this.append(@T); $this[-1]
  template <typename A, typename... As> T &emplace_back(A first, As... more) { return push_back(T(first, more...)), back(); }
  void pop_back() => $this.pop()
  void pop_back_n(size_t count) => del $this[len($this) - $count :]
  T pop_back_val() => $this.pop()
  void push_front(T item) => $this.insert(0, $item)
  void pop_front() => $this.pop(0)
  void clear() => $this.clear()
  void reserve(size_t count) =>
  void shrink_to_fit() =>
  void resize(size_t count) => cpp.resize($this, $count, @T)
  void resize_for_overwrite(size_t count) => cpp.resize($this, $count, @T)
  void resize(size_t count, T item) => cpp.resize($this, $count, $item)
  void truncate(size_t count) => del $this[$count:]
  void fill(T item) => $this[:] = cpp.filled(len($this), $item)
  void append(ArrayRef<T> items) => cpp.append($this, $items)
  void append(size_t count, T item) => $this.extend(cpp.filled($count, $item))
  void append(mlir::iterator<T> first, mlir::iterator<T> last) => $this.extend(cpp.between($first, $last))
  template <typename U> void append(mlir::iterator<U> first, mlir::iterator<U> last) { auto items = ods::converted<T>(first, last); return append(items.begin(), items.end()); }
  void assign(ArrayRef<T> items) => cpp.assign($this, $items)
  void assign(size_t count, T item) => $this[:] = cpp.filled($count, $item)
  void assign(mlir::iterator<T> first, mlir::iterator<T> last) => $this[:] = cpp.between($first, $last)
  template <typename U> void assign(mlir::iterator<U> first, mlir::iterator<U> last) { auto items = ods::converted<T>(first, last); return assign(items.begin(), items.end()); }
  iterator insert(iterator where, T item) => cpp.splice($this, $where, [$item])
  iterator insert(iterator where, ArrayRef<T> items) => cpp.splice($this, $where, $items)
  iterator insert(iterator where, size_t count, T item) => cpp.splice($this, $where, cpp.filled($count, $item))
  iterator insert(iterator where, mlir::iterator<T> first, mlir::iterator<T> last) => cpp.splice($this, $where, cpp.between($first, $last))
  template <typename U> iterator insert(iterator where, mlir::iterator<U> first, mlir::iterator<U> last) { auto items = ods::converted<T>(first, last); return insert(where, items.begin(), items.end()); }
  iterator erase(iterator where) => cpp.splice($this, $where, (), $where.moved(1))
  iterator erase(iterator first, iterator last) => cpp.splice($this, $first, (), $last)
  void swap(SmallVector &other) => $this[:], $other[:] = $other[:], $this[:]
};
template <typename T> using SmallVectorImpl = SmallVector<T>;
template <typename T> using vector = SmallVector<T>;
template <typename T> using deque = SmallVector<T>;
template <typename T> using TinyPtrVector = SmallVector<T>;
template <typename T, int N> struct array : SmallVector<T> {
  array() => cpp.filled($N, @T)
};

struct BitVector : SmallVector<bool> {
  BitVector() => []
  explicit BitVector(size_t count, bool bit = false) => cpp.filled($count, $bit)
  bool test(size_t index) => $this[$index]
  void set(size_t index) => $this[$index] = True
  void reset(size_t index) => $this[$index] = False
  void set() => $this[:] = [True] * len($this)
  void reset() => $this[:] = [False] * len($this)
  void flip() => $this[:] = [not _b for _b in $this]
  bool any() => any($this)
  bool all() => all($this)
  bool none() => not any($this)
  size_t count() => sum($this)
  int find_first() => next((_i for _i, _b in enumerate($this) if _b), -1)
  int find_next(unsigned after) => next((_i for _i, _b in enumerate($this) if _b and _i > $after), -1)
  int find_last() => max((_i for _i, _b in enumerate($this) if _b), default=-1)
  int find_first_unset() => next((_i for _i, _b in enumerate($this) if not _b), -1)
  ArrayRef<unsigned> set_bits() => [_i for _i, _b in enumerate($this) if _b]
};
using SmallBitVector = BitVector;

template <typename K, typename V> struct DenseMap : Container {
  using iterator = mlir::iterator<pair<K, V>>;
  DenseMap() => {}
  explicit DenseMap(size_t reserved) => {}
  DenseMap(ArrayRef<pair<K, V>> items) => dict($items)
  operator ArrayRef<pair<K, V>>() => [*$this.items()]
  size_t size() => len($this)
  bool empty() => len($this) == 0
  V &operator[](K key) => $this.setdefault($key, @V); $this[$key]
  V &at(K key) => $this[$key]
  const V &found(K key, V other) => $this.get($key, $other)
  V lookup(K key) { return found(key, V()); }
  V lookup_or(K key, V other) { return found(key, other); }
  bool contains(K key) => $key in $this
  size_t count(K key) => int($key in $this)
  iterator find(K key) => cpp.find_key($this, $key)
  iterator begin() => cpp.Cursor(cpp.Entries($this, [*$this]))
  iterator end() => cpp.end([*$this.items()])
  pair<iterator, bool> insert(pair<K, V> item) { return try_emplace(item.first, item.second); }
  pair<iterator, bool> try_emplace(K key, V value = {}) => cpp.insert($this, $key, $value)
  pair<iterator, bool> emplace(K key, V value = {}) => cpp.insert($this, $key, $value)
  void insert_or_assign(K key, V value) => $this[$key] = $value
  bool erase(K key) => $_ = $key in $this; $this.pop($key, None); $_
  void erase(iterator where) => $this.pop($where.item[0])
  void clear() => $this.clear()
  void reserve(size_t count) =>
  ArrayRef<K> keys() => [*$this]
  ArrayRef<V> values() => [*$this.values()]
};
template <typename K, typename V> using SmallDenseMap = DenseMap<K, V>;
template <typename K, typename V> using MapVector = DenseMap<K, V>;
template <typename K, typename V> using SmallMapVector = DenseMap<K, V>;
template <typename K, typename V> using unordered_map = DenseMap<K, V>;
template <typename V> using StringMap = DenseMap<StringRef, V>;
template <typename K, typename V> struct map : DenseMap<K, V> {
  using DenseMap::DenseMap;
  mlir::iterator<pair<K, V>> begin() => cpp.Cursor(cpp.Entries($this, sorted($this)))
  mlir::iterator<pair<K, V>> rbegin() => cpp.Cursor(cpp.Entries($this, sorted($this, reverse=True)))
  mlir::iterator<pair<K, V>> rend() { return end(); }
  operator ArrayRef<pair<K, V>>() => sorted($this.items(), key=lambda _p: _p[0])
};

// A set is the keys of a dictionary, in the order in which they came.
template <typename K> struct DenseSet : Container {
  using iterator = mlir::iterator<K>;
  DenseSet() => {}
  explicit DenseSet(size_t reserved) => {}
  DenseSet(ArrayRef<K> items) => dict.fromkeys($items)
  DenseSet(from_range_t tag, ArrayRef<K> items) => dict.fromkeys($items)
  DenseSet(mlir::iterator<K> first, mlir::iterator<K> last) => dict.fromkeys(cpp.between($first, $last))
  template <typename U> DenseSet(mlir::iterator<U> first, mlir::iterator<U> last) : DenseSet(ods::converted<K>(first, last)) {}
  operator ArrayRef<K>() => [*$this]
  size_t size() => len($this)
  bool empty() => len($this) == 0
  bool contains(K key) => $key in $this
  size_t count(K key) => int($key in $this)
  iterator find(K key) => cpp.find_key($this, $key, False)
  iterator begin() => cpp.Cursor([*$this])
  iterator end() => cpp.end([*$this])
  pair<iterator, bool> insert(K key) => cpp.insert($this, $key)
  void insert(mlir::iterator<K> first, mlir::iterator<K> last) => $this.update(dict.fromkeys(cpp.between($first, $last)))
  template <typename U> void insert(mlir::iterator<U> first, mlir::iterator<U> last) { auto items = ods::converted<K>(first, last); return insert(items.begin(), items.end()); }
  pair<iterator, bool> emplace(K key) => cpp.insert($this, $key)
  ArrayRef<K> keys() => [*$this]
  void insert_range(ArrayRef<K> items) => $this.update(dict.fromkeys($items))
  bool erase(K key) => $this.pop($key, True) is None
  void clear() => $this.clear()
  void reserve(size_t count) =>
  bool operator==(DenseSet other) => $this == $other
};
template <typename K> using SmallDenseSet = DenseSet<K>;
template <typename K> using SmallPtrSet = DenseSet<K>;
template <typename K> using SmallPtrSetImpl = DenseSet<K>;
template <typename K> using SmallSet = DenseSet<K>;
template <typename K> using unordered_set = DenseSet<K>;
template <typename A = void> using StringSet = DenseSet<StringRef>;
template <typename K> struct set : DenseSet<K> {
  using DenseSet::DenseSet;
  operator ArrayRef<K>() => sorted($this)
  mlir::iterator<K> begin() => cpp.Cursor(sorted($this))
  mlir::iterator<K> rbegin() => cpp.Cursor(sorted($this, reverse=True))
  mlir::iterator<K> rend() { return end(); }
};
namespace ods {
// A `std::set` with a comparison of its own is a list in that order.
template <typename K, typename Less> struct sorted_set : Container {
  using iterator = mlir::iterator<K>;
  sorted_set() => []
  sorted_set(ArrayRef<K> items) : sorted_set(of(items)) {}
  sorted_set(iterator first, iterator last) : sorted_set(of(make_range(first, last))) {}
  static sorted_set of(ArrayRef<K> items) {
    sorted_set made;
    made.insert(items.begin(), items.end());
    return made;
  }
  operator ArrayRef<K>() => $this
  size_t size() => len($this)
  bool empty() => len($this) == 0
  iterator begin() => cpp.Cursor($this)
  iterator end() => cpp.end($this)
  iterator lower_bound(K key) { return find_if(begin(), end(), [&](K item) { return !Less()(item, key); }); }
  bool contains(K key) { return lower_bound(key) != end() && !Less()(key, *lower_bound(key)); }
  size_t count(K key) { return contains(key); }
  iterator find(K key) { return contains(key) ? lower_bound(key) : end(); }
  pair<iterator, bool> insert(K key) {
    if (contains(key)) return {lower_bound(key), false};
    return {put(lower_bound(key), key), true};
  }
  pair<iterator, bool> emplace(K key) { return insert(key); }
  void insert(iterator first, iterator last) { for (K key : make_range(first, last)) insert(key); }
  size_t erase(K key) { return contains(key) ? (erase(lower_bound(key)), 1) : 0; }
  iterator erase(iterator where) => cpp.splice($this, $where, (), $where.moved(1))
  void clear() => $this.clear()
  iterator put(iterator where, K key) => cpp.splice($this, $where, [$key])
};
}
template <typename K> struct SetVector : DenseSet<K> {
  using DenseSet::DenseSet;
  bool insert(K key) => cpp.insert($this, $key)[1]
  bool remove(K key) => $this.pop($key, True) is None
  K operator[](size_t index) => [*$this][$index]
  K front() => [*$this][0]
  K back() => [*$this][-1]
  K pop_back_val() => $this.popitem()[0]
  ArrayRef<K> getArrayRef() => [*$this]
  SmallVector<K> takeVector() => $_ = [*$this]; $this.clear(); $_
};
template <typename K> using SmallSetVector = SetVector<K>;

// Views
// Its items are references, so a copy of it copies none of them.
template <typename... Ts> struct zipped : tuple<Ts...> {};
template <typename... Ts> struct enumerated : tuple<size_t, Ts...> {
  size_t index() => $this[0]
  const nth<0, Ts...> &value() => $this[1]
};
template <typename T> ArrayRef<enumerated<T>> enumerate(ArrayRef<T> items) => [*enumerate($items)]
template <typename A, typename B, typename... Ts> ArrayRef<enumerated<A, B, Ts...>> enumerate(ArrayRef<A> a, ArrayRef<B> b, ArrayRef<Ts>... more) => [*zip(range(len($a)), $a, $b, $more)]
template <typename... Ts> ArrayRef<zipped<Ts...>> zip(ArrayRef<Ts>... ranges) => [*zip($ranges)]
template <typename... Ts> ArrayRef<zipped<Ts...>> zip_equal(ArrayRef<Ts>... ranges) => [*zip($ranges)]
template <typename... Ts> ArrayRef<zipped<Ts...>> zip_first(ArrayRef<Ts>... ranges) => [*zip($ranges)]
template <typename T> ArrayRef<T> reverse(ArrayRef<T> items) => cpp.backwards($items)
template <typename T> ArrayRef<T> drop_begin(ArrayRef<T> items, size_t count = 1) => cpp.part($items, $count)
template <typename T> ArrayRef<T> drop_end(ArrayRef<T> items, size_t count = 1) => cpp.part($items, 0, len($items) - $count)
template <typename T> ArrayRef<T> make_early_inc_range(ArrayRef<T> items) => cpp.part($items, 0)
template <typename T> ArrayRef<T> make_pointer_range(ArrayRef<T> items) => $items
template <typename T> ArrayRef<T> make_range(iterator<T> first, iterator<T> last) => cpp.span($first, $last)
template <typename T> ArrayRef<T> make_filter_range(ArrayRef<T> items, function_ref<bool(T)> test) => cpp.those($items, $test)
template <typename T> SmallVector<T> filter_to_vector(ArrayRef<T> items, function_ref<bool(T)> test) => cpp.copy([*filter($test, $items)])
// A view that we copy is a tuple, so that a write to it fails and is not lost.
template <typename A, typename B> ArrayRef<A> make_first_range(ArrayRef<pair<A, B>> pairs) => tuple(_p[0] for _p in $pairs)
template <typename A, typename B> ArrayRef<B> make_second_range(ArrayRef<pair<A, B>> pairs) => tuple(_p[1] for _p in $pairs)
template <typename T, typename R> ArrayRef<R> map_range(ArrayRef<T> items, function_ref<R(T)> change) => cpp.Mapped($items, $change)
namespace ods {
template <typename T, typename R> ArrayRef<R> mapped(ArrayRef<T> items, function_ref<R(T)> change) => [*map($change, $items)]
}
template <typename T, typename R> SmallVector<R> map_to_vector(ArrayRef<T> items, function_ref<R(T)> change) => [*map($change, $items)]
template <int N, typename T, typename R> SmallVector<R> map_to_vector(ArrayRef<T> items, function_ref<R(T)> change) => [*map($change, $items)]
template <typename T> SmallVector<T> to_vector(ArrayRef<T> items) => cpp.copy(list($items))
template <int N, typename T> SmallVector<T> to_vector(ArrayRef<T> items) => cpp.copy(list($items))
template <typename R, typename T> SmallVector<R> to_vector_of(ArrayRef<T> items) { return map_to_vector(items, [](T item) -> R { return R(item); }); }
template <typename R, typename A, typename B> ArrayRef<R> concat(ArrayRef<A> a, ArrayRef<B> b) => (*$a, *$b)
template <typename R, typename A, typename B, typename C> ArrayRef<R> concat(ArrayRef<A> a, ArrayRef<B> b, ArrayRef<C> c) => (*$a, *$b, *$c)
template <typename T> ArrayRef<T> seq(T end) => range($end)
template <typename T> ArrayRef<T> seq(T start, T end) => range($start, $end)
template <typename T> ArrayRef<T> seq_inclusive(T start, T end) => range($start, $end + 1)
template <typename T> ArrayRef<T> iota_range(T start, T end, bool inclusive) => range($start, $end + $inclusive)

// Questions
template <typename T> bool all_of(ArrayRef<T> items, function_ref<bool(T)> test) => all(map($test, $items))
template <typename T> bool any_of(ArrayRef<T> items, function_ref<bool(T)> test) => any(map($test, $items))
template <typename T> bool none_of(ArrayRef<T> items, function_ref<bool(T)> test) => not any(map($test, $items))
template <typename A, typename B> bool all_of_zip(ArrayRef<A> a, ArrayRef<B> b, function_ref<bool(A, B)> test) => len($a) == len($b) and all(map($test, $a, $b))
template <typename T> size_t count_if(ArrayRef<T> items, function_ref<bool(T)> test) => sum(map($test, $items))
template <typename T, typename U> size_t count(ArrayRef<T> items, U wanted) { return count_if(items, [&](T item) { return item == wanted; }); }
template <typename T> bool is_contained(ArrayRef<T> items, T wanted) => $wanted in $items
template <typename T, typename U> bool is_contained(ArrayRef<T> items, U wanted, int other = 0) { return any_of(items, [&](T item) { return item == wanted; }); }
template <typename T> iterator<T> find_if(ArrayRef<T> items, function_ref<bool(T)> test) => cpp.find_if($items, $test)
template <typename T> iterator<T> find_if_not(ArrayRef<T> items, function_ref<bool(T)> test) => cpp.find_if($items, lambda _x: not $test(_x))
template <typename T, typename U> iterator<T> find(ArrayRef<T> items, U wanted) { return find_if(items, [&](T item) { return item == wanted; }); }
template <typename T> iterator<T> max_element(ArrayRef<T> items) { return max_element(items, ods::lessOf<T>()); }
template <typename T> iterator<T> min_element(ArrayRef<T> items) { return min_element(items, ods::lessOf<T>()); }
template <typename T> bool all_equal(ArrayRef<T> items) => mlir.all_equal(cpp.frozen($items))
template <typename T> bool is_sorted(ArrayRef<T> items) { return is_sorted(items, ods::lessOf<T>()); }
template <typename T> bool is_sorted(ArrayRef<T> items, function_ref<bool(T, T)> less) => not any(map($less, $items[1:], $items))
template <typename T> bool binary_search(ArrayRef<T> items, T wanted) => $wanted in $items
template <typename A, typename B> bool equal(ArrayRef<A> a, ArrayRef<B> b) => cpp.same($a, $b)
template <typename A, typename B> bool equal(ArrayRef<A> a, ArrayRef<B> b, function_ref<bool(A, B)> test) => len($a) == len($b) and all(map($test, $a, $b))
template <typename T> bool hasSingleElement(ArrayRef<T> items) => len($items) == 1
template <typename T> T getSingleElement(ArrayRef<T> items) => $items[0]
template <typename T> bool hasNItems(ArrayRef<T> items, unsigned count) => len($items) == $count
template <typename T> bool hasNItemsOrMore(ArrayRef<T> items, unsigned count) => len($items) >= $count
template <typename T> bool hasNItemsOrLess(ArrayRef<T> items, unsigned count) => len($items) <= $count
template <typename T> size_t size(ArrayRef<T> items) => len($items)
template <typename T> size_t range_size(ArrayRef<T> items) => len($items)
template <typename T> bool empty(ArrayRef<T> items) => len($items) == 0
template <typename T> T sum_of(ArrayRef<T> items, T first = 0) => sum($items, $first)
template <typename T> T product_of(ArrayRef<T> items, T first = 1) => cpp.math.prod($items, start=$first)
template <typename T, typename R> R accumulate(ArrayRef<T> items, R first) { return accumulate(items, first, [](R sum, T item) -> R { return sum + item; }); }
template <typename T, typename R> R accumulate(ArrayRef<T> items, R first, function_ref<R(R, T)> combine) => cpp.reduce($items, $first, $combine)
template <typename T> bool set_is_subset(DenseSet<T> &part, DenseSet<T> &whole) => $part.keys() <= $whole.keys()

// Changes
template <typename T> void for_each(ArrayRef<T> items, function_ref<void(T)> visit) => [*map($visit, $items)]
template <typename T> void append_range(SmallVector<T> &items, ArrayRef<T> more) => cpp.append($items, $more)
template <typename T, typename... As> void append_values(SmallVector<T> &items, As... more) { (items.push_back(more), ...); }
template <typename T> void sort(SmallVector<T> &items) { return sort(items, ods::lessOf<T>()); }
template <typename T> void sort(SmallVector<T> &items, function_ref<bool(T, T)> less) => $items.sort(key=cpp.by_order($less))
template <typename T> void stable_sort(SmallVector<T> &items) { return sort(items); }
template <typename T> void stable_sort(SmallVector<T> &items, function_ref<bool(T, T)> less) => $items.sort(key=cpp.by_order($less))
template <typename T> void erase_if(SmallVector<T> &items, function_ref<bool(T)> test) => $items[:] = [_x for _x in $items if not $test(_x)]
template <typename T> void erase(SmallVector<T> &items, T unwanted) => $items[:] = [_x for _x in $items if _x != $unwanted]
template <typename T> void fill(SmallVector<T> &items, T item) => $items[:] = cpp.filled(len($items), $item)
template <typename T> iterator<T> back_inserter(SmallVector<T> &items) => cpp.Cursor($items, cpp.MAX_ITEMS)
namespace ods {
template <typename T> void write(iterator<T> where, ArrayRef<T> items) => cpp.write($where, $items)
}
template <typename T, typename U> void copy(ArrayRef<T> items, iterator<U> where) { return ods::write<U>(where, items); }
template <typename T, typename U> void copy_if(ArrayRef<T> items, iterator<U> where, function_ref<bool(T)> test) { return copy(filter_to_vector(items, test), where); }
template <typename T, typename U> void transform(ArrayRef<T> items, iterator<U> where, function_ref<U(T)> change) => cpp.write($where, map($change, $items))

// The same over iterators
template <typename T> iterator<T> begin(ArrayRef<T> items) => cpp.Cursor($items)
template <typename T> iterator<T> end(ArrayRef<T> items) => cpp.end($items)
template <typename T> iterator<T> next(iterator<T> from, int64_t steps = 1) => $from.moved($steps)
template <typename T> iterator<T> prev(iterator<T> from, int64_t steps = 1) => $from.moved(-$steps)
template <typename T> void advance(iterator<T> &from, int64_t steps) => $from = $from.moved($steps)
template <typename T> int64_t distance(iterator<T> first, iterator<T> last) => $last.index - $first.index
template <typename T, typename F> bool all_of(iterator<T> first, iterator<T> last, F test) { return all_of(make_range(first, last), test); }
template <typename T, typename F> bool any_of(iterator<T> first, iterator<T> last, F test) { return any_of(make_range(first, last), test); }
template <typename T, typename F> bool none_of(iterator<T> first, iterator<T> last, F test) { return none_of(make_range(first, last), test); }
template <typename T, typename F> size_t count_if(iterator<T> first, iterator<T> last, F test) { return count_if(make_range(first, last), test); }
template <typename T, typename U> size_t count(iterator<T> first, iterator<T> last, U wanted) { return count(make_range(first, last), wanted); }
template <typename T, typename F> void for_each(iterator<T> first, iterator<T> last, F visit) { return for_each(make_range(first, last), visit); }
template <typename T> iterator<T> find_if(iterator<T> first, iterator<T> last, function_ref<bool(T)> test) => cpp.find_if($first.items, $test, $first.index, $last.index)
template <typename T, typename U> iterator<T> find(iterator<T> first, iterator<T> last, U wanted) { return find_if(first, last, [&](T item) { return item == wanted; }); }
template <typename T> iterator<T> max_element(iterator<T> first, iterator<T> last) { return max_element(first, last, ods::lessOf<T>()); }
template <typename T> iterator<T> min_element(iterator<T> first, iterator<T> last) { return min_element(first, last, ods::lessOf<T>()); }
template <typename T> iterator<T> max_element(iterator<T> first, iterator<T> last, function_ref<bool(T, T)> less) { return first + max_element(make_range(first, last), less).getIndex(); }
template <typename T> iterator<T> min_element(iterator<T> first, iterator<T> last, function_ref<bool(T, T)> less) { return first + min_element(make_range(first, last), less).getIndex(); }
template <typename T> bool is_sorted(iterator<T> first, iterator<T> last) { return is_sorted(make_range(first, last)); }
template <typename A, typename B> bool equal(iterator<A> first, iterator<A> last, iterator<B> other) { return equal(make_range(first, last), ArrayRef<B>(other, last - first)); }
template <typename A, typename B> bool equal(iterator<A> first, iterator<A> last, iterator<B> from, iterator<B> to) { return equal(make_range(first, last), make_range(from, to)); }
template <typename A, typename B> bool is_permutation(iterator<A> first, iterator<A> last, iterator<B> from, iterator<B> to) { return last - first == to - from && is_permutation(first, last, from); }
template <typename A, typename B> bool is_permutation(iterator<A> first, iterator<A> last, iterator<B> other) => sorted(cpp.between($first, $last)) == sorted($other.items[$other.index :][: $last.index - $first.index])
template <typename T, typename R> R accumulate(iterator<T> first, iterator<T> last, R start) { return accumulate(make_range(first, last), start); }
template <typename T> T reduce(iterator<T> first, iterator<T> last) { return accumulate(first, last, T()); }
template <typename T, typename R> R reduce(iterator<T> first, iterator<T> last, R start) { return accumulate(first, last, start); }
template <typename T, typename R> R accumulate(iterator<T> first, iterator<T> last, R start, function_ref<R(R, T)> combine) => cpp.reduce(cpp.between($first, $last), $start, $combine)
template <typename T, typename U> void copy(iterator<T> first, iterator<T> last, iterator<U> where) { return copy(iterator_range(first, last), where); }
template <typename T, typename U> void transform(iterator<T> first, iterator<T> last, iterator<U> where, function_ref<U(T)> change) => cpp.write($where, map($change, cpp.between($first, $last)))
template <typename T, typename U> bool binary_search(iterator<T> first, iterator<T> last, U wanted) => $wanted in cpp.between($first, $last)
template <typename T> void sort(iterator<T> first, iterator<T> last) { return sort(first, last, ods::lessOf<T>()); }
template <typename T> void sort(iterator<T> first, iterator<T> last, function_ref<bool(T, T)> less) => cpp.write($first, sorted(cpp.between($first, $last), key=cpp.by_order($less)))
template <typename T> void reverse(iterator<T> first, iterator<T> last) => cpp.write($first, cpp.between($first, $last)[::-1])
template <typename T> void fill(iterator<T> first, iterator<T> last, T item) => cpp.write($first, cpp.filled($last.index - $first.index, $item))
template <typename T> void iota(iterator<T> first, iterator<T> last, T start) => cpp.write($first, range($start, $start + $last.index - $first.index))
template <typename T> pair<T, T> minmax(T one, T other) { return other < one ? pair<T, T>(other, one) : pair<T, T>(one, other); }
template <typename T, typename U> iterator<T> lower_bound(ArrayRef<T> items, U bound) { return find_if(items, [&](T item) { return !(item < bound); }); }
template <typename T, typename U> iterator<T> upper_bound(ArrayRef<T> items, U bound) { return find_if(items, [&](T item) { return bound < item; }); }
BitVector operator|(BitVector left, BitVector right) => [_a or _b for _a, _b in cpp.padded($left, $right)]
BitVector operator&(BitVector left, BitVector right) => [_a and _b for _a, _b in cpp.padded($left, $right)]
namespace ods {
template <typename T> function_ref<bool(T, T)> lessOf() { return [](const T &left, const T &right) { return left < right; }; }
template <typename T, typename U> SmallVector<T> converted(iterator<U> first, iterator<U> last) {
  SmallVector<T> found;
  for (U item : make_range(first, last)) found.push_back(T(item));
  return found;
}
}
template <typename T> iterator<T> adjacent_find(iterator<T> first, iterator<T> last) {
  for (; first != last && first + 1 != last; ++first)
    if (*first == *(first + 1)) return first;
  return last;
}
template <typename T> iterator<T> find_if_not(iterator<T> first, iterator<T> last, function_ref<bool(T)> test) => cpp.find_if($first.items, lambda _x: not $test(_x), $first.index, $last.index)
template <typename A, typename B> pair<iterator<A>, iterator<B>> mismatch(ArrayRef<A> a, ArrayRef<B> b) => $_ = next((_i for _i, _p in enumerate(zip($a, $b)) if _p[0] != _p[1]), min(len($a), len($b))); (cpp.Cursor($a).moved($_), cpp.Cursor($b).moved($_))
template <typename T> void set_intersect(DenseSet<T> &items, DenseSet<T> &others) => [$items.pop(_k) for _k in [*$items] if _k not in $others]
template <typename T> void iter_swap(iterator<T> left, iterator<T> right) => $_ = $left.item; $left.item = $right.item; $right.item = $_
template <typename T, typename U> void partial_sum(iterator<T> first, iterator<T> last, iterator<U> where) {
  T sum = 0;
  for (T item : to_vector(make_range(first, last))) copy(ArrayRef<T>(sum += item), where++);
}
template <typename T, typename F> iterator<T> stable_partition(iterator<T> first, iterator<T> last, F test) {
  SmallVector<T> yes, no;
  for (T item : make_range(first, last)) { if (test(item)) yes.push_back(item); else no.push_back(item); }
  copy(concat<T>(yes, no), first);
  return first + yes.size();
}
template <typename T> void rotate(iterator<T> first, iterator<T> middle, iterator<T> last) => cpp.write($first, cpp.between($middle, $last) + cpp.between($first, $middle))
template <typename T, typename F> iterator<T> adjacent_find(iterator<T> first, iterator<T> last, F test) {
  for (; first != last && first + 1 != last; ++first)
    if (test(*first, *(first + 1))) return first;
  return last;
}
template <typename T> iterator<T> adjacent_find(ArrayRef<T> items) { return adjacent_find(items.begin(), items.end()); }
template <typename T, typename F> iterator<T> adjacent_find(ArrayRef<T> items, F test) { return adjacent_find(items.begin(), items.end(), test); }
template <typename A, typename B> bool equal(iterator<A> first, iterator<A> last, iterator<B> other, function_ref<bool(A, B)> test) { return equal(make_range(first, last), ArrayRef<B>(other, last - first), test); }
template <typename A, typename B> bool equal(iterator<A> first, iterator<A> last, iterator<B> from, iterator<B> to, function_ref<bool(A, B)> test) { return equal(make_range(first, last), make_range(from, to), test); }
template <typename T> iterator<T> unique(iterator<T> first, iterator<T> last) {
  iterator<T> kept = first;
  for (T item : make_range(first, last))
    if (kept == first || !(*(kept - 1) == item)) *kept++ = item;
  return kept;
}
template <typename T> iterator<T> unique(SmallVector<T> &items) { return unique(items.begin(), items.end()); }
template <typename T, typename F> iterator<T> remove_if(iterator<T> first, iterator<T> last, F test) {
  iterator<T> kept = first;
  for (T item : make_range(first, last))
    if (!test(item)) *kept++ = item;
  return kept;
}
template <typename T> void stable_sort(iterator<T> first, iterator<T> last) { sort(first, last); }
template <typename T> void stable_sort(iterator<T> first, iterator<T> last, function_ref<bool(T, T)> less) { sort(first, last, less); }
template <typename T> bool is_sorted(iterator<T> first, iterator<T> last, function_ref<bool(T, T)> less) { return is_sorted(make_range(first, last), less); }
template <typename T, typename U> void copy_if(iterator<T> first, iterator<T> last, iterator<U> where, function_ref<bool(T)> test) { copy_if(make_range(first, last), where, test); }
template <typename T, typename U> void copy_n(iterator<T> first, size_t count, iterator<U> where) { copy(first, first + count, where); }
template <typename T> void fill_n(iterator<T> first, size_t count, T item) { fill(first, first + count, item); }
template <typename T> iterator<T> max_element(ArrayRef<T> items, function_ref<bool(T, T)> less) => cpp.Cursor($items, max(range(len($items)), key=lambda _i: cpp.by_order($less)($items[_i]), default=0))
template <typename T> iterator<T> min_element(ArrayRef<T> items, function_ref<bool(T, T)> less) => cpp.Cursor($items, min(range(len($items)), key=lambda _i: cpp.by_order($less)($items[_i]), default=0))
template <typename T> void set_intersection(iterator<T> first, iterator<T> last, iterator<T> from, iterator<T> to, iterator<T> where) => cpp.write($where, cpp.common(cpp.between($first, $last), cpp.between($from, $to), True))
template <typename T> void set_difference(iterator<T> first, iterator<T> last, iterator<T> from, iterator<T> to, iterator<T> where) => cpp.write($where, cpp.common(cpp.between($first, $last), cpp.between($from, $to), False))
template <typename T> bool includes(iterator<T> first, iterator<T> last, iterator<T> from, iterator<T> to) => not cpp.common(cpp.between($from, $to), cpp.between($first, $last), False)
template <typename T> DenseSet<T> set_intersection(DenseSet<T> &items, DenseSet<T> &others) => {_k: None for _k in $items if _k in $others}
template <typename T> DenseSet<T> set_difference(DenseSet<T> &items, DenseSet<T> &others) => {_k: None for _k in $items if _k not in $others}
template <typename T> void set_union(DenseSet<T> &items, ArrayRef<T> more) => $items.update(dict.fromkeys($more))
template <typename T> void set_subtract(DenseSet<T> &items, ArrayRef<T> others) => [$items.pop(_k, None) for _k in $others]
template <typename T> void replace(SmallVector<T> &items, T old, T made) => $items[:] = [$made if _x == $old else _x for _x in $items]
template <typename A, typename B, typename R> R inner_product(iterator<A> first, iterator<A> last, iterator<B> other, R start) => $start + sum(_a * _b for _a, _b in zip(cpp.between($first, $last), $other.items[$other.index :]))
template <typename T> ArrayRef<T> repeat(T item, size_t count) => cpp.filled($count, $item)
template <typename T> ArrayRef<T> index_range(T start, T end) => range($start, $end)
template <typename T> using iplist = ArrayRef<T>;
template <typename T> using list = SmallVector<T>;
template <typename T> struct stack : SmallVector<T> {
  stack() => []
  void push(T item) => $this.append($item)
  void pop() => $this.pop()
  T &top() => $this[-1]
};
template <typename T> struct queue : SmallVector<T> {
  queue() => []
  void push(T item) => $this.append($item)
  void pop() => $this.pop(0)
};
template <typename T, typename F> LogicalResult failableParallelForEach(MLIRContext *context, ArrayRef<T> items, F visit) {
  for (T item : items)
    if (failed(visit(item))) return failure();
  return success();
}
template <typename T, typename F> void parallelForEach(MLIRContext *context, ArrayRef<T> items, F visit) {
  for (T item : items) visit(item);
}
template <typename T> void replace(iterator<T> first, iterator<T> last, T old, T made) => cpp.write($first, [$made if _x == $old else _x for _x in cpp.between($first, $last)])
template <typename T, typename U, typename F> iterator<T> lower_bound(ArrayRef<T> items, U bound, F less) { return find_if(items, [&](T item) { return !less(item, bound); }); }
template <typename T, typename U, typename F> iterator<T> upper_bound(ArrayRef<T> items, U bound, F less) { return find_if(items, [&](T item) { return less(bound, item); }); }
template <typename T, typename U> iterator<T> lower_bound(iterator<T> first, iterator<T> last, U bound) { return first + lower_bound(make_range(first, last), bound).getIndex(); }
template <typename T, typename U> iterator<T> upper_bound(iterator<T> first, iterator<T> last, U bound) { return first + upper_bound(make_range(first, last), bound).getIndex(); }
