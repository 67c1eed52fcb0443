// An error is reported when it is made. Returning it raises it.

struct SMLoc : Handle {
  bool isValid() => $this is not None
  // The text from there to the end of the type or attribute.
  StringRef getPointer() => cpp.RUN.get().parser.text_from($this)
};
struct InFlightDiagnostic : Stream {
  using Stream::show;
  static StringRef show(bool item) => str(int($item))
  static StringRef show(TypeAttr attribute) => cpp.text_of($attribute)
  static StringRef show(Attribute attribute) => cpp.text_of($attribute)
  static StringRef show(StringAttr text) => cpp.text_of($text)
  operator LogicalResult() => !raise $this
  operator OptionalParseResult() => $this; False
  InFlightDiagnostic &attachNote(optional<Location> where = nullopt) => $this.note($where)
  InFlightDiagnostic &append() { return *this; }
  template <typename A, typename... As> InFlightDiagnostic &append(A first, As... more) { return (*this << first).append(more...); }
  template <typename T> InFlightDiagnostic &appendRange(ArrayRef<T> items, StringRef between = ", ") { return interleave(items, *this, between), *this; }
  void abandon() => $this.abandon()
  void report() =>
  StringRef str() => $this.message
  InFlightDiagnostic *getUnderlyingDiagnostic() => $this
};
using Diagnostic = InFlightDiagnostic;

InFlightDiagnostic emitError(Location where) => cpp.error($where)
InFlightDiagnostic emitError(Location where, StringRef message) => cpp.error($where, $message)
InFlightDiagnostic emitWarning(Location where, StringRef message = "") => cpp.Diagnostic($where, $message)
InFlightDiagnostic emitRemark(Location where, StringRef message = "") => cpp.Diagnostic($where, $message)
namespace ods {
InFlightDiagnostic optionalError(optional<Location> where) => cpp.Diagnostic(None) if $where is None else cpp.error($where)
}
template <typename... As> LogicalResult emitOptionalError(optional<Location> where, As... items) { return ods::optionalError(where).append(items...); }
namespace detail {
function_ref<InFlightDiagnostic()> getDefaultDiagnosticEmitFn(Location where) => lambda: cpp.error($where)
function_ref<InFlightDiagnostic()> getDefaultDiagnosticEmitFn(MLIRContext *context) => lambda: cpp.error(None)
}
enum class DiagnosticSeverity { Note, Warning, Error, Remark };
struct DiagnosticEngine : Object {
  InFlightDiagnostic emit(Location where, DiagnosticSeverity severity) { return severity == DiagnosticSeverity::Error ? emitError(where) : emitRemark(where); }
};
