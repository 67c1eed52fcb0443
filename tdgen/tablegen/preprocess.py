"""Includes, `#ifdef` and block comments: from files to the text that is parsed."""

import os
import re
from collections.abc import Callable, Iterable, Sequence

from tdgen.diagnostics import Diagnostic, Source, Span, did_you_mean, error, note
from tdgen.tablegen import limits
from tdgen.tablegen.places import SourceMap

_DIRECTIVE = r"\#(ifdef|ifndef|else|endif|define)(?=\s|/[/*]|\Z)"
_STRING = r'"(?>(?:[^"\\\n]++|\\.)*)"'
# Everything up to the next block comment, `include`, or `#` that starts a line.
_PLAIN_TEXT = re.compile(
    rf"""(?>(?: [^"/\[i\n]++ | \n(?![ \t]*+(?:\#|/\*)) | //[^\n]*+ | /(?!\*) | {_STRING}?
           | \[\{{ (?>(?:[^}}]++|\}}(?!\]))*) (?:\}}\])? | \[
           | (?<=[\w$])i | i(?!nclude\b)
         )*)""",
    re.VERBOSE | re.ASCII,
)
_LINE_THAT_MAY_BE_A_DIRECTIVE = re.compile(r"\n(?=[ \t]*+(?:#|/\*))")
_DIRECTIVE_WORD = re.compile(_DIRECTIVE)
_MACRO = re.compile(r"[ \t]*([A-Za-z_]\w*)", re.ASCII)
_BLANKS = re.compile(r"[ \t]*")
TRIVIA = re.compile(r"(?>(?:\s++|//[^\n]*+)*)")
_GUARD = re.compile(rf"{TRIVIA.pattern}#ifndef{_MACRO.pattern}", re.ASCII)
_COMMENT_EDGE = re.compile(r"/\*|\*/")
_FILE_NAME = re.compile(_STRING)
# The roots of a project include the same files. By a text's hash, so as not to keep it.
_PLAIN_ENDS: dict[tuple[int, int, int], int] = {}


class Preprocessor:
    """Reads a file and all it includes into `pieces`, cut at each change of file.

    Places count characters of the pieces laid end to end.
    """

    def __init__(
        self,
        include_dirs: Sequence[str],
        fallback_dirs: Sequence[str],
        defines: Iterable[str],
        observe: Callable[[str], None],
    ) -> None:
        self.include_dirs = include_dirs
        self.fallback_dirs = fallback_dirs
        self.observe = observe
        self.macros = set(defines)
        self.map = SourceMap()
        self.pieces: list[str] = []
        self.sources: dict[str, Source] = {}
        self.absent: dict[str, None] = {}
        # By path, the macro whose `#ifndef` encloses all that the file says.
        self.guards: dict[str, str] = {}
        self._parts: list[str] = []
        self._size = 0
        self._includes = 0
        self._scanned = 0
        self._near_input: list[str] = []

    def read(self, path: str) -> Source:
        self._near_input = [*_mlir_tree_of(path, self.observe), os.path.dirname(path)]
        self.observe(path)
        source = self._source(path, None)
        _File(self, source, 0).scan()
        self.pieces.append("".join(self._parts))
        return source

    def keep(self, source: Source, start: int, end: int) -> None:
        self.map.add(self._size, Span(source, start))
        self._parts.append(source.text[start:end] + "\n")
        self._size += end - start + 1

    def cut(self) -> None:
        """End a piece. Mere comments are dropped, so that files with one base start alike."""
        piece = "".join(self._parts)
        self._parts.clear()
        if TRIVIA.fullmatch(piece):
            self._size -= len(piece)
            self.map.drop_from(self._size)
        else:
            self.pieces.append(piece)

    def include(self, name: str, at: Span, depth: int) -> None:
        if depth > limits.INCLUDE_DEPTH:
            raise _too_deep(name, at)
        self._includes += 1
        if self._includes > limits.INCLUDES:
            what = "the number of includes"
            raise error(limits.exceeded(what, limits.INCLUDES).message, at)
        path = self._find(name, at)
        if self.guards.get(path) not in self.macros:
            self.cut()
            _File(self, self._source(path, at), depth).scan()
            self.cut()

    def count(self, characters: int, at: Span) -> None:
        self._scanned += characters
        if self._scanned > limits.INPUT_SIZE:
            what = "the size of the input with its includes"
            raise error(limits.exceeded(what, limits.INPUT_SIZE).message, at)

    def _find(self, name: str, at: Span) -> str:
        beside = os.path.dirname(at.source.path)
        folders = [
            "",
            *self.include_dirs,
            beside,
            *self._near_input,
            *self.fallback_dirs,
        ]
        for folder in folders:
            path = os.path.join(folder, name)
            if path in self.sources:
                return path
            if path not in self.absent:
                self.observe(path)
                if os.path.isfile(path):
                    return path
                self.absent[path] = None
        raise error(f"could not find include file '{name}'", at, *_hints(name, folders))

    def _source(self, path: str, included_from: Span | None) -> Source:
        if path in self.sources:
            return Source(path, self.sources[path].text, included_from)
        try:
            with open(path, encoding="utf-8-sig", errors="replace") as file:
                text = file.read(limits.INPUT_SIZE + 1)
        except OSError as problem:
            message = f"cannot read '{path}': {problem.strerror}"
            raise error(message, included_from) from None
        source = self.sources[path] = Source(path, text, included_from)
        return source


class _File:
    """One pass over one inclusion of a file."""

    def __init__(self, output: Preprocessor, source: Source, depth: int) -> None:
        self.output = output
        self.source = source
        self.text = source.text
        self.depth = depth
        # For each open conditional: its place, whether text counts, and whether in #else.
        self.conditionals: list[tuple[int, bool, bool]] = []
        self.guard = _GUARD.match(self.text)

    @property
    def active(self) -> bool:
        return not self.conditionals or self.conditionals[-1][1]

    def scan(self) -> None:
        text, output = self.text, self.output
        output.count(len(text), self.source.included_from or Span(self.source, 0))
        at = self.line_start(0)
        while at < len(text):
            if not self.active:
                found = _LINE_THAT_MAY_BE_A_DIRECTIVE.search(text, at)
                at = self.line_start(found.end()) if found else len(text)
                continue
            end = _end_of_plain_text(text, at)
            output.keep(self.source, at, end)
            if end == len(text):
                break
            if text[end] == "\n":
                at = self.line_start(end + 1)
            elif text[end] == "/":
                at = self.comment_end(end)
            else:
                at = self.include(end)
        if self.conditionals:
            raise self.error("this conditional has no #endif", self.conditionals[-1][0])
        output.keep(self.source, len(text), len(text))

    def line_start(self, at: int) -> int:
        """Obey the directive on the line that starts here, if it has one."""
        at = self.skip(_BLANKS, at)
        found = _DIRECTIVE_WORD.match(self.text, at)
        if not found:
            return at
        word, end, macro = found[1], found.end(), ""
        if word == "define" and not self.active:
            return end
        if word not in ("else", "endif"):
            if not (named := _MACRO.match(self.text, end)):
                raise self.error(f"expected macro name after #{word}", end)
            macro, end = named[1], named.end()
        self.obey(word, macro, at)
        end = self.skip(_BLANKS, end)
        if end < len(self.text) and not self.text.startswith(("\n", "//"), end):
            raise self.error(f"only comments may follow #{word} on its line", end)
        is_outer_else = word == "else" and len(self.conditionals) == 1
        if self.guard and (is_outer_else or not self.conditionals):
            # The first conditional, or its first branch, ends here.
            if word == "endif" and TRIVIA.fullmatch(self.text, end):
                self.output.guards[self.source.path] = self.guard[1]
            self.guard = None
        return end

    def obey(self, word: str, macro: str, at: int) -> None:
        macros, conditionals = self.output.macros, self.conditionals
        if word == "define":
            macros.add(macro)
        elif word in ("ifdef", "ifndef"):
            holds = (macro in macros) == (word == "ifdef")
            conditionals.append((at, self.active and holds, False))
        elif not conditionals:
            raise self.error(f"#{word} without #ifdef or #ifndef", at)
        else:
            opened, was_active, in_else = conditionals.pop()
            if word == "else":
                if in_else:
                    raise self.error("double #else", at)
                conditionals.append((opened, self.active and not was_active, True))

    def include(self, at: int) -> int:
        start = self.skip(TRIVIA, at + len("include"))
        name = _FILE_NAME.match(self.text, start)
        if not name:
            raise self.error("expected a file name in quotes after 'include'", start)
        path = re.sub(r"\\([\\\"'])", r"\1", name[0][1:-1])
        self.output.include(path, Span(self.source, start), self.depth + 1)
        return name.end()

    def skip(self, blanks: re.Pattern[str], at: int) -> int:
        at = _end_of(blanks, self.text, at)
        while self.text.startswith("/*", at):
            at = _end_of(blanks, self.text, self.comment_end(at))
        return at

    def comment_end(self, at: int) -> int:
        depth = 0
        for edge in _COMMENT_EDGE.finditer(self.text, at):
            depth += 1 if edge[0] == "/*" else -1
            if not depth:
                return edge.end()
        raise self.error("unterminated comment", at)

    def error(self, message: str, at: int) -> Exception:
        return error(message, Span(self.source, at))


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _end_of_plain_text(text: str, at: int) -> int:
    if (key := (hash(text), len(text), at)) not in _PLAIN_ENDS:
        _PLAIN_ENDS[key] = _end_of(_PLAIN_TEXT, text, at)
    return _PLAIN_ENDS[key]


def _mlir_tree_of(path: str, observe: Callable[[str], None]) -> list[str]:
    """The include folder of the MLIR installation or checkout that holds `path`."""
    folder = os.path.dirname(os.path.abspath(path))
    while (parent := os.path.dirname(folder)) != folder:
        if os.path.basename(folder) == "mlir":
            for root in (parent, os.path.join(folder, "include")):
                observe(base := os.path.join(root, "mlir", "IR", "OpBase.td"))
                if os.path.isfile(base):
                    return [root]
        folder = parent
    return []


def _too_deep(name: str, at: Span) -> Exception:
    """Report a cycle where it first closes, and not 200 includes down."""
    chain = [at]
    while outer := chain[-1].source.included_from:
        chain.append(outer)
    seen: set[str] = set()
    for outer, inner in zip(chain[:0:-1], chain[-2::-1], strict=True):
        seen.add(os.path.realpath(outer.source.path))
        if os.path.realpath(inner.source.path) in seen:
            hint = note("guard the file with #ifndef, #define and #endif")
            return error(f"'{inner.source.path}' includes itself", outer, hint)
    what = f"the include depth of '{name}'"
    return error(limits.exceeded(what, limits.INCLUDE_DEPTH).message, at)


def _hints(name: str, folders: Sequence[str]) -> Iterable[Diagnostic]:
    inner = os.path.dirname(name)
    nearby = {
        entry
        for folder in folders
        if os.access(path := os.path.join(folder, inner, "."), os.R_OK)
        for entry in os.listdir(path)
        if entry.endswith(".td")
    }
    yield from did_you_mean(os.path.basename(name), sorted(nearby))
    if name.startswith(("mlir/", "llvm/")):
        yield note(
            "tdgen embeds only the common ODS headers; for the rest, "
            "pass -I with the include folder of an LLVM installation"
        )
