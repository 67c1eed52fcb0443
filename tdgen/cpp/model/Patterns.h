// Regular expressions, and file paths as text.

struct Regex : Plain {
  enum RegexFlags { NoFlags = 0, IgnoreCase = 1, Newline = 2 };
  Regex(StringRef pattern, unsigned flags = 0) => cpp.regex($pattern, $flags)
  static StringRef escape(StringRef text) => cpp.re.escape($text)
  bool isValid() => $this is not None
  unsigned getNumMatches() => $this.groups
  bool match(StringRef text, SmallVector<StringRef> *groups = nullptr) => cpp.search($this, $text, $groups)
};

namespace sys::path {
enum class Style { native, posix };
bool is_separator(char item, Style style = Style::native) => $item == "/"
bool is_absolute(StringRef path, Style style = Style::native) => $path.startswith("/")
bool is_relative(StringRef path, Style style = Style::native) { return !is_absolute(path); }
StringRef get_separator(Style style = Style::native) => "/"
StringRef filename(StringRef path, Style style = Style::native) => cpp.posixpath.basename($path) or ("." if $path.strip("/") else $path[:1])
StringRef parent_path(StringRef path, Style style = Style::native) => cpp.posixpath.dirname($path) if $path.strip("/") else ""
StringRef extension(StringRef path, Style style = Style::native) {
  StringRef name = filename(path);
  return name == "." || name == ".." || !name.contains(".") ? StringRef() : name.substr(name.rfind("."));
}
StringRef stem(StringRef path, Style style = Style::native) { return filename(path).drop_back(extension(path).size()); }
bool has_extension(StringRef path, Style style = Style::native) { return !extension(path).empty(); }
bool has_parent_path(StringRef path, Style style = Style::native) { return !parent_path(path).empty(); }
void append(StringRef &path, StringRef a, StringRef b = "", StringRef c = "", StringRef d = "") => $path = cpp.joined_path($path, $a, $b, $c, $d)
void append(StringRef &path, Style style, StringRef a, StringRef b = "", StringRef c = "", StringRef d = "") => $path = cpp.joined_path($path, $a, $b, $c, $d)
void native(StringRef &path, Style style = Style::native) => $path = $path.replace("\\", "/")
void remove_filename(StringRef &path, Style style = Style::native) { path = parent_path(path); }
}
