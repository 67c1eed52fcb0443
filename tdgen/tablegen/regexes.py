"""POSIX extended regular expressions, for `!match` and `!instances`.

Python's `re` reads another syntax and can take exponential time. Here each part of
a pattern maps the set of positions reached so far, as a bit mask, to the next set.
"""

import re
import string
from collections.abc import Callable

from tdgen.tablegen import limits
from tdgen.tablegen.places import Failure

_Step = Callable[[int], int]

_MOST_REPEATS = 255
_ALL = frozenset(map(chr, range(256)))
_GRAPHIC = string.ascii_letters + string.digits + string.punctuation
_CLASSES = {
    "alnum": string.ascii_letters + string.digits,
    "alpha": string.ascii_letters,
    "blank": " \t",
    "cntrl": "".join(map(chr, [*range(32), 127])),
    "digit": string.digits,
    "graph": _GRAPHIC,
    "lower": string.ascii_lowercase,
    "print": _GRAPHIC + " ",
    "punct": string.punctuation,
    "space": string.whitespace,
    "upper": string.ascii_uppercase,
    "xdigit": string.hexdigits,
}
_REPEAT = re.compile(r"[*+?]|\{(?=[0-9])")
_BOUNDS = re.compile(r"\{([0-9]{1,9})(,([0-9]{0,9}))?\}")
_BRACKET = re.compile(r"\[(\^?+)(\]?+(?>(?:\[:\w*:\]|[^\]])*))\]")
_MEMBER = re.compile(r"\[:(\w*):\]|(.)-(.)|(.)", re.DOTALL)


class Pattern:
    def __init__(self, source: str, spend: Callable[[int], None]) -> None:
        spend(limits.OPERATOR_COST * len(source))
        self.source = source
        self.spend = spend
        self.at = 0
        self.text = ""
        self.masks: dict[frozenset[str], int] = {}
        self.step = self.alternatives(0)
        if self.at < len(source):
            raise self.invalid("unbalanced parentheses")

    def occurs_in(self, text: str) -> bool:
        self.text, self.masks = text, {}
        return bool(self.step((2 << len(text)) - 1))

    def invalid(self, why: str) -> Failure:
        return Failure(f"invalid regex '{self.source[:120]}': {why}")

    def accept(self, mark: str) -> bool:
        found = self.source.startswith(mark, self.at)
        self.at += found
        return found

    def alternatives(self, depth: int) -> _Step:
        if depth > limits.NESTING:
            raise limits.exceeded("the nesting of a regex", limits.NESTING)
        branches = [self.branch(depth)]
        while self.accept("|"):
            branches.append(self.branch(depth))

        def step(positions: int) -> int:
            reached = 0
            for branch in branches:
                self.spend(len(branch) * (limits.FIELD_COST + (len(self.text) >> 9)))
                current = positions
                for part in branch:
                    current = part(current)
                reached |= current
            return reached

        return step

    def branch(self, depth: int) -> list[_Step]:
        parts = []
        while self.at < len(self.source) and self.source[self.at] not in "|)":
            is_start = self.source[self.at] == "^"
            part = self.atom(depth)
            if _REPEAT.match(self.source, self.at) and not is_start:
                part = self.repeated(part)
            parts.append(part)
        if not parts:
            raise self.invalid("empty expression")
        return parts

    def atom(self, depth: int) -> _Step:
        if _REPEAT.match(self.source, self.at):
            raise self.invalid("nothing to repeat")
        if self.source[self.at] == "[":
            return self.one_of(self.bracket())
        if self.accept("("):
            if self.accept(")"):
                return lambda positions: positions
            inner = self.alternatives(depth + 1)
            if not self.accept(")"):
                raise self.invalid("unbalanced parentheses")
            return inner
        if self.accept("^"):
            return lambda positions: positions & 1
        if self.accept("$"):
            return lambda positions: positions & 1 << len(self.text)
        if self.accept("."):
            return self.one_of(_ALL)
        if self.accept("\\"):
            if self.at == len(self.source):
                raise self.invalid("trailing backslash")
            if self.source[self.at] in "123456789":
                raise self.invalid("back-references are not supported")
        self.at += 1
        return self.one_of(frozenset(self.source[self.at - 1]))

    def bracket(self) -> frozenset[str]:
        found = _BRACKET.match(self.source, self.at)
        if not found:
            raise self.invalid("unbalanced brackets")
        self.at = found.end()
        members: set[str] = set()
        for name, first, last, single in _MEMBER.findall(found[2]):
            if single:
                members.add(single)
            elif first and first <= last:
                members.update(map(chr, range(ord(first), ord(last) + 1)))
            elif name in _CLASSES:
                members.update(_CLASSES[name])
            else:
                raise self.invalid("bad character range or class")
        return _ALL - members if found[1] else frozenset(members)

    def one_of(self, members: frozenset[str]) -> _Step:
        def step(positions: int) -> int:
            if members not in self.masks:
                self.spend(len(self.text))
                digits = ["01"[c in members] for c in reversed(self.text)]
                self.masks[members] = int("".join(digits) or "0", 2)
            return (positions & self.masks[members]) << 1

        return step

    def repeated(self, part: _Step) -> _Step:
        least, most = self.bounds()

        def step(positions: int) -> int:
            cost = limits.FIELD_COST + (len(self.text) >> 9)
            self.spend(cost * least)
            for _ in range(least):
                positions = part(positions)
            reached, count = positions, least
            while positions and count != most:
                self.spend(cost)
                positions = part(positions) & ~reached
                reached, count = reached | positions, count + 1
            return reached

        return step

    def bounds(self) -> tuple[int, int | None]:
        for mark, bounds in (("*", (0, None)), ("+", (1, None)), ("?", (0, 1))):
            if self.accept(mark):
                return bounds
        if found := _BOUNDS.match(self.source, self.at):
            self.at, least = found.end(), int(found[1])
            most = int(found[3]) if found[3] else None if found[2] else least
            if least <= (least if most is None else most) <= _MOST_REPEATS:
                return least, most
        raise self.invalid("bad repetition count")
