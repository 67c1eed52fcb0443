"""Taking the branches of `#if`. Every line keeps its number."""

import ast
import operator
import re
from collections.abc import Callable, Iterable

from tdgen.cpp.source.macros import TEXT

# As in a release build against MLIR 22.
_GIVEN = {b"NDEBUG": 1, b"__cplusplus": 201703, b"LLVM_VERSION_MAJOR": 22}
_DIRECTIVE = re.compile(
    rb"^[ \t]*#[ \t]*(if|ifdef|ifndef|elif|else|endif|define|undef)\b((?:\\\n|[^\n])*)|"
    + TEXT,
    re.MULTILINE,
)
_CONDITION = re.compile(rb"#[ \t]*(?:if|el|endif)")
# What mlir-tblgen's files supply in the middle of an expression.
_LIST = re.compile(rb"#[ \t]*define[ \t]+GET_\w+_LIST\s+#[ \t]*include[^\n]*")
_WORD = re.compile(
    rb"defined\s*(?:\(\s*(\w+)\s*\)|(\w+))|(\d+)\w*|(\w+)(?:\s*\([^()]*\))?"
)
_OPERATORS = {b"&&": b" and ", b"||": b" or ", b"!=": b"!=", b"!": b" not "}
_COMPARISONS: dict[type, Callable[[int, int], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def taken(code: bytes, defines: Iterable[str]) -> bytes:
    """Only `defines` and the file's own macros are defined."""
    code = _LIST.sub(lambda found: _blank(found[0]), code)
    if not _CONDITION.search(code):
        return code
    known = _GIVEN | {name.encode(): 1 for name in defines}
    pieces: list[bytes] = []
    # For each open `#if`: whether this branch is taken, and whether a later one may be.
    open_: list[tuple[bool, bool]] = []
    done, is_on = 0, True
    for found in _DIRECTIVE.finditer(code):
        if not (word := found[1]):
            continue
        text = re.sub(rb"//.*|/\*.*?(?:\*/|$)|\\\n", b" ", found[2]).strip()
        name, *value = re.split(rb"\W+", text, maxsplit=1)
        if word in (b"define", b"undef"):
            if is_on and word == b"define":
                known[name] = _value(b"".join(value) or b"1", known)
            elif is_on:
                known.pop(name, None)
            continue
        before = code[done : found.start()]
        pieces += before if is_on else _blank(before), _blank(found[0])
        done = found.end()
        may_follow = is_on if word.startswith(b"if") else bool(open_) and open_.pop()[1]
        if word != b"endif":
            holds = (
                (name in known) == (word == b"ifdef")
                if word.endswith(b"def")
                else word == b"else" or bool(_value(text, known))
            )
            open_.append((may_follow and holds, may_follow and not holds))
        is_on = not open_ or open_[-1][0]
    return b"".join([*pieces, code[done:]])


def _blank(code: bytes) -> bytes:
    return b"\n" * code.count(b"\n")


def _value(text: bytes, known: dict[bytes, int]) -> int:
    """What is more than logic and comparisons of numbers counts as 0."""

    def number(word: re.Match[bytes]) -> bytes:
        if name := word[1] or word[2]:
            return b"%d" % (name in known)
        return word[3] or b"%d" % known.get(word[4], word[4] == b"true")

    def value(node: ast.expr) -> int:
        match node:
            case ast.Constant(int(found)):
                return found
            case ast.UnaryOp(ast.Not(), operand):
                return not value(operand)
            case ast.BoolOp(joint, parts):
                return (all if isinstance(joint, ast.And) else any)(map(value, parts))
            case ast.Compare(left, [test], [right]) if type(test) in _COMPARISONS:
                return _COMPARISONS[type(test)](value(left), value(right))
        return 0

    text = re.sub(rb"&&|\|\||!=?", lambda m: _OPERATORS[m[0]], _WORD.sub(number, text))
    try:
        return value(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, ValueError, MemoryError):
        return 0
