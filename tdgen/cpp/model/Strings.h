// Every kind of string is a Python `str`, and a `char` is one of length 1.
// C++ counts bytes, so a place is one in `cpp.raw` of the text.

struct StringRef : Plain {
  StringRef() => ""
  StringRef(char only) => $only
  StringRef(size_t count, char item) => $item * $count
  StringRef(StringRef text, size_t count) => cpp.whole(cpp.raw($text)[:$count])
  StringRef(StringRef first, StringRef second) => $first + $second
  StringRef(iterator<char> first, iterator<char> last) => cpp.whole("".join(cpp.between($first, $last)))
  explicit StringRef(int64_t number) => str($number)
  explicit StringRef(uint64_t number) => str($number)
  operator ArrayRef<char>() => cpp.raw($this)
  static size_t npos => cpp.NPOS
  static StringRef utohexstr(uint64_t number) => f"{$number:x}"
  StringRef str() => $this
  StringRef data() => $this
  StringRef c_str() => $this
  template <typename A> StringRef copy(A &allocator) => $this
  StringRef toStringRef(StringRef &buffer) => $this
  void toVector(StringRef &buffer) => $buffer = $buffer + $this
  size_t size() => len(cpp.raw($this))
  size_t length() => len(cpp.raw($this))
  bool empty() => $this == ""
  bool isTriviallyEmpty() => $this == ""
  char operator[](size_t index) => cpp.raw($this)[$index]
  char front() => cpp.raw($this)[0]
  char back() => cpp.raw($this)[-1]
  iterator<char> begin() => cpp.Cursor(cpp.raw($this))
  iterator<char> end() => cpp.end(cpp.raw($this))
  StringRef lower() => cpp.lower($this)
  StringRef upper() => cpp.upper($this)
  bool equals(StringRef other) => $this == $other
  bool equals_insensitive(StringRef other) => cpp.lower($this) == cpp.lower($other)
  int compare(StringRef other) => ($this > $other) - ($this < $other)
  bool starts_with(StringRef start) => $this.startswith($start)
  bool ends_with(StringRef end) => $this.endswith($end)
  bool contains(StringRef part) => $part in $this
  size_t count(StringRef part) => $this.count($part) if $part else 0
  size_t find(StringRef part, size_t start = 0) => cpp.position(cpp.raw($this).find(cpp.raw($part), $start))
  size_t rfind(StringRef part) => cpp.position(cpp.raw($this).rfind(cpp.raw($part)))
  size_t find_first_of(StringRef any, size_t start = 0) => cpp.first_position(cpp.raw($this), lambda _c: _c in $any, $start)
  size_t find_first_not_of(StringRef any, size_t start = 0) => cpp.first_position(cpp.raw($this), lambda _c: _c not in $any, $start)
  size_t find_if(function_ref<bool(char)> test) => cpp.first_position(cpp.raw($this), $test)
  StringRef substr(size_t start, size_t count = npos) => cpp.whole(cpp.raw($this)[$start:][:$count])
  StringRef slice(size_t start, size_t end) => cpp.whole(cpp.raw($this)[$start:$end])
  StringRef drop_front(size_t count = 1) => cpp.whole(cpp.raw($this)[$count:])
  StringRef drop_back(size_t count = 1) => cpp.whole(cpp.raw($this)[: len(cpp.raw($this)) - $count])
  StringRef take_front(size_t count = 1) => cpp.whole(cpp.raw($this)[:$count])
  StringRef take_back(size_t count = 1) => cpp.whole(cpp.raw($this)[max(len(cpp.raw($this)) - $count, 0) :])
  StringRef take_until(function_ref<bool(char)> test) => $this[: cpp.first_position($this, $test)]
  StringRef take_while(function_ref<bool(char)> test) => $this[: cpp.first_position($this, lambda _c: not $test(_c))]
  StringRef drop_while(function_ref<bool(char)> test) => $this[cpp.first_position($this, lambda _c: not $test(_c)) :]
  StringRef trim(StringRef any = " \t\n\v\f\r") => $this.strip($any)
  StringRef ltrim(StringRef any = " \t\n\v\f\r") => $this.lstrip($any)
  StringRef rtrim(StringRef any = " \t\n\v\f\r") => $this.rstrip($any)
  pair<StringRef, StringRef> split(StringRef at) => $this.partition($at)[::2]
  pair<StringRef, StringRef> rsplit(StringRef at) => $this.rpartition($at)[::2] if $at in $this else ($this, "")
  void split(SmallVector<StringRef> &parts, StringRef at, int most = -1, bool keepsEmpty = true) => $parts.extend(_p for _p in $this.split($at, $most) if _p or $keepsEmpty)
  bool consume_front(StringRef start) => $_, $this = $this.startswith($start), $this.removeprefix($start); $_
  bool consume_back(StringRef end) => $_, $this = $this.endswith($end), $this.removesuffix($end); $_
  template <typename T> bool getAsInteger(unsigned radix, T &number) => $_, $number = cpp.as_integer($this, $radix, $T, $number); $_
  bool getAsInteger(unsigned radix, APInt &number) => $_, $number = cpp.as_apint($this, $radix, $number); $_
  template <typename T> bool consumeInteger(unsigned radix, T &number) => $_, $this, $number = cpp.consume_integer($this, $radix, $T, $number); $_
  StringRef concat(StringRef more) => $this + $more
  StringRef &operator+=(StringRef more) => $this = $this + $more; $this
  StringRef &operator+=(char item) => $this = cpp.whole($this + $item); $this
  StringRef &append(StringRef more) => $this = $this + $more; $this
  void append(ArrayRef<StringRef> more) => $this = $this + "".join($more)
  void append(iterator<char> first, iterator<char> last) => $this = $this + "".join(cpp.between($first, $last))
  void push_back(char item) => $this = cpp.whole($this + $item)
  void pop_back() => $this = $this[:-1]
  void resize(size_t count, char filler = 0) => $this = cpp.whole(cpp.raw($this)[:$count].ljust($count, $filler))
  void insert(size_t at, StringRef more) => $this = cpp.whole(cpp.raw($this)[:$at] + $more + cpp.raw($this)[$at:])
  void insert(iterator<char> at, char item) => $this = $this[:$at.index] + $item + $this[$at.index:]
  void insert(iterator<char> at, size_t count, char item) => $this = $this[:$at.index] + $item * $count + $this[$at.index:]
  void append(size_t count, char item) => $this = $this + $item * $count
  void assign(StringRef text) => $this = $text
  void replace(size_t start, size_t count, StringRef made) => $this = cpp.whole(cpp.raw($this)[:$start] + $made + cpp.raw($this)[$start:][$count:])
  size_t find_last_of(StringRef any) => cpp.position(max(map(cpp.raw($this).rfind, $any), default=-1))
  size_t find_last_not_of(StringRef any) => cpp.position(len(cpp.raw($this).rstrip($any)) - 1)
  bool starts_with_insensitive(StringRef start) => cpp.lower($this).startswith(cpp.lower($start))
  bool ends_with_insensitive(StringRef end) => cpp.lower($this).endswith(cpp.lower($end))
  bool contains_insensitive(StringRef part) => cpp.lower($part) in cpp.lower($this)
  StringRef drop_until(function_ref<bool(char)> test) => $this[cpp.first_position($this, $test) :]
  char at(size_t index) => cpp.raw($this)[$index]
  bool getAsDouble(double &number, bool isInexact = true) => $_, $number = cpp.as_double($this, $number); $_
  void clear() => $this = ""
  void erase(size_t start, size_t count = npos) => $this = cpp.whole(cpp.raw($this)[:$start] + cpp.raw($this)[$start:][$count:])
  void reserve(size_t count) =>
};
using string = StringRef;
using string_view = StringRef;
using StringLiteral = StringRef;
using Twine = StringRef;
template <int N> using SmallString = StringRef;
StringRef operator+(StringRef left, StringRef right) => $left + $right
StringRef operator+(StringRef left, char right) => cpp.whole($left + $right)
// A pointer into a text is the rest of that text.
StringRef operator+(StringRef text, int64_t steps) => $text[$steps:]
char operator*(StringRef text) => $text[:1] or "\0"
int64_t operator-(StringRef later, StringRef earlier) => len($earlier) - len($later)
bool operator==(StringRef left, StringRef right) => $left == $right
bool operator<(StringRef left, StringRef right) => $left < $right
bool operator>(StringRef left, StringRef right) => $left > $right
size_t strlen(StringRef text) { return text.size(); }
template <typename T> StringRef to_string(T value) => cpp.text_of($value)
StringRef to_string(double value) => f"{$value:f}"
StringRef to_string(float value) => f"{$value:f}"
StringRef to_string(char value) => str(cpp.byte($value))
StringRef utostr(uint64_t number) => str($number)
StringRef itostr(int64_t number) => str($number)
StringRef utohexstr(uint64_t number, bool isLower = false) => f"{$number:x}" if $isLower else f"{$number:X}"
StringRef join(ArrayRef<StringRef> parts, StringRef between) => $between.join($parts)
StringRef join(iterator<StringRef> first, iterator<StringRef> last, StringRef between) => $between.join(cpp.between($first, $last))
ArrayRef<StringRef> split(StringRef text, StringRef at) => $text.split($at)
template <typename... As> StringRef formatv(StringRef pattern, As... items) { return ods::formatted(pattern, raw_ostream::show(items)...); }
bool isdigit(char c) => "0" <= $c <= "9"
bool isDigit(char c) => "0" <= $c <= "9"
bool isalpha(char c) => $c.isascii() and $c.isalpha()
bool isAlpha(char c) => $c.isascii() and $c.isalpha()
bool isalnum(char c) => $c.isascii() and $c.isalnum()
bool isAlnum(char c) => $c.isascii() and $c.isalnum()
bool isspace(char c) => $c in " \t\n\v\f\r"
bool isSpace(char c) => $c in " \t\n\v\f\r"
bool isPrint(char c) => " " <= $c <= "~"
char toUpper(char c) => $c.upper()
char toLower(char c) => $c.lower()
char toupper(char c) => $c.upper()
char tolower(char c) => $c.lower()

struct ListSeparator : Object {
  ListSeparator(StringRef text = ", ") => cpp.Separator($text)
  operator StringRef() => $this.take()
};

// `stream << x` is `stream.add(show(x))`.
struct Stream : Object {
  static StringRef show(StringRef text) => $text
  static StringRef show(char item) => $item
  static int64_t show(bool item) => $item
  static int64_t show(int32_t number) => $number
  static int64_t show(int64_t number) => $number
  static uint64_t show(uint32_t number) => $number
  static uint64_t show(uint64_t number) => $number
  static double show(double number) => $number
  static APInt show(APInt number) => mlir.sign_extended($number)
  static APSInt show(APSInt number) => int($number)
  static Type show(Type type) => $type
  static Attribute show(Attribute attribute) => $attribute
  static Value show(Value value) => $value
  static Operation *show(Operation *op) => $op
  static Operation *show(OpState op) => $op
  static StringRef show(OperationName name) => $name
  static StringRef show(AffineMap map) => cpp.affine_syntax.map_text($map)
  static StringRef show(AffineExpr expr) => cpp.affine_syntax.expr_text($expr)
  template <typename E, typename = enable_if_t<is_enum_v<E>>> static StringRef show(E value) => cpp.spelling($E, $value)
  template <typename T> static auto show(ArrayRef<T> items) { return ods::mapped(items, [](T item) { return show(item); }); }
  template <typename T> static auto show(optional<T> item) { return show(*item); }
};
struct raw_ostream : Stream {
  void flush() =>
  uint64_t tell() => $this.tell()
  raw_ostream &indent(unsigned count) => $this.add(" " * $count)
  raw_ostream &write_escaped(StringRef text) => $this.add(cpp.c_escaped($text))
  raw_ostream &write_hex(uint64_t number) => $this.add(f"{$number:x}")
};
struct raw_string_ostream : raw_ostream {
  raw_string_ostream(StringRef start) => cpp.Text($start)
  StringRef str() => $this.text
};
using raw_svector_ostream = raw_string_ostream;
struct stringstream : raw_ostream {
  stringstream() => cpp.Text()
  StringRef str() => $this.text
};
using ostringstream = stringstream;
raw_ostream &dbgs() => cpp.Text()
raw_ostream &errs() => cpp.Text()
void printEscapedString(StringRef text, raw_ostream &out) => $out.add(cpp.escaped($text))

template <typename T> void interleave(ArrayRef<T> items, function_ref<void(T)> each, function_ref<void()> between) => cpp.interleave($items, $each, $between)
template <typename T> void interleave(ArrayRef<T> items, Stream &out, function_ref<void(T)> each, StringRef between) => cpp.interleave($items, $each, lambda: $out.add($between))
template <typename T, typename S> void interleave(ArrayRef<T> items, S &out, StringRef between) { return interleave(items, out, [&](T item) { out << item; }, between); }
template <typename T, typename F, typename G> void interleave(iterator<T> first, iterator<T> last, F each, G between) { return interleave(make_range(first, last), each, between); }
template <typename T> void interleaveComma(ArrayRef<T> items, Stream &out, function_ref<void(T)> each) => cpp.interleave($items, $each, lambda: $out.add(", "))
template <typename T, typename S> void interleaveComma(ArrayRef<T> items, S &out) { return interleave(items, out, ", "); }
template <typename T> StringRef interleaved(ArrayRef<T> items, StringRef between = ", ", StringRef before = "", StringRef after = "") {
  stringstream out;
  interleave(items, out, between);
  return before + out.str() + after;
}
template <typename T> StringRef interleaved_array(ArrayRef<T> items, StringRef between = ", ") { return interleaved(items, between, "[", "]"); }
namespace ods {
template <typename... As> StringRef formatted(StringRef pattern, As... items) => cpp.formatv($pattern, $items)
}
template <typename T> bool to_integer(StringRef text, T &number, unsigned radix = 0) { return !text.getAsInteger(radix, number); }
optional<StringRef> strchr(StringRef text, char wanted) => $text[$text.index($wanted) :] if $wanted in $text else None
int strcmp(StringRef left, StringRef right) { return left.compare(right); }
raw_ostream &outs() => cpp.Text()
raw_ostream &nulls() => cpp.Text()
StringRef endl => "\n"
bool operator<=(StringRef left, StringRef right) => $left <= $right
bool operator>=(StringRef left, StringRef right) => $left >= $right
bool isHexDigit(char c) => $c in "0123456789abcdefABCDEF"
bool isxdigit(char c) { return isHexDigit(c); }
bool isLower(char c) => "a" <= $c <= "z"
bool isUpper(char c) => "A" <= $c <= "Z"
bool islower(char c) { return isLower(c); }
bool isupper(char c) { return isUpper(c); }
int stoi(StringRef text) => cpp.leading_integer($text, mlir.int32)
int64_t stol(StringRef text) => cpp.leading_integer($text, mlir.int64)
int64_t stoll(StringRef text) { return stol(text); }
uint64_t stoul(StringRef text) => cpp.leading_integer($text, mlir.uint64)
uint64_t stoull(StringRef text) { return stoul(text); }
template <typename T> StringRef debugString(T item) => cpp.text_of($item)
template <typename... As> StringRef format(StringRef pattern, As... items) => cpp.printf($pattern, $items)
namespace sys::path {
void native(StringRef path, StringRef &result) => $result = $path
}
