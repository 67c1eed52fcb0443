// The strings, containers and algorithms of Abseil, which some projects use beside LLVM's.
namespace absl {
using string_view = StringRef;
template <typename T> using Span = ArrayRef<T>;
template <typename T, int N> using InlinedVector = SmallVector<T>;
template <typename K, typename V> using flat_hash_map = DenseMap<K, V>;
template <typename K> using flat_hash_set = DenseSet<K>;

StringRef AlphaNum(StringRef text) => $text
StringRef AlphaNum(int64_t number) => str(int($number))
StringRef AlphaNum(uint64_t number) => str($number)
StringRef AlphaNum(double number) => f"{$number:g}"
template <typename... As> StringRef StrCat(As... items) { return join({StringRef(), AlphaNum(items)...}, ""); }
template <typename... As> void StrAppend(string *text, As... items) { *text += StrCat(items...); }
template <typename... As> StringRef StrFormat(StringRef pattern, As... items) => cpp.printf($pattern.replace("%v", "%s"), $items)
template <typename T> StringRef StrJoin(ArrayRef<T> items, StringRef between) { return join(ods::mapped(items, [](T item) { return AlphaNum(item); }), between); }
bool StartsWith(StringRef text, StringRef start) { return text.starts_with(start); }
bool EndsWith(StringRef text, StringRef end) { return text.ends_with(end); }
bool StrContains(StringRef text, StringRef part) { return text.contains(part); }

template <typename T, typename F> bool c_all_of(ArrayRef<T> items, F test) { return all_of(items, test); }
template <typename T, typename F> bool c_any_of(ArrayRef<T> items, F test) { return any_of(items, test); }
template <typename T, typename F> bool c_none_of(ArrayRef<T> items, F test) { return none_of(items, test); }
template <typename T, typename U> bool c_contains(ArrayRef<T> items, U wanted) { return is_contained(items, wanted); }
template <typename T, typename U> bool c_linear_search(ArrayRef<T> items, U wanted) { return is_contained(items, wanted); }
template <typename T, typename U> int64_t c_count(ArrayRef<T> items, U wanted) { return count(items, wanted); }
template <typename T, typename F> int64_t c_count_if(ArrayRef<T> items, F test) { return count_if(items, test); }
template <typename T, typename U> iterator<T> c_find(ArrayRef<T> items, U wanted) { return find(items, wanted); }
template <typename T, typename F> iterator<T> c_find_if(ArrayRef<T> items, F test) { return find_if(items, test); }
template <typename A, typename B> bool c_equal(ArrayRef<A> a, ArrayRef<B> b) { return equal(a, b); }
template <typename T> bool c_is_sorted(ArrayRef<T> items) { return is_sorted(items); }
template <typename T, typename R> R c_accumulate(ArrayRef<T> items, R first) { return accumulate(items, first); }
template <typename T, typename R, typename F> R c_accumulate(ArrayRef<T> items, R first, F combine) { return accumulate(items, first, combine); }
template <typename T> void c_sort(SmallVector<T> &items) { return sort(items); }
template <typename T> void c_reverse(SmallVector<T> &items) => $items.reverse()
template <typename T> void c_iota(SmallVector<T> &items, int64_t first) { return iota(items.begin(), items.end(), first); }
}
