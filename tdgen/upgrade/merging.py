"""Changing text into other text by its tokens, so that its layout and comments stay."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from tdgen.upgrade.versions import Uncertain

# No file holds a lone high surrogate, so one can stand for an inner op.
PLACEHOLDER = re.compile("\ud800(\\d+);")
_STRING = r'"(?>(?:[^"\\\n]|\\.)*)"'
_TOKEN = re.compile(
    rf"(?P<gap>(?>(?:\s++|//[^\r\n]*+)+))|{PLACEHOLDER.pattern}|@?{_STRING}|distinct\[\d+\]"
    r"|[%^][\w$.-]++(?:#\d++)?|[#!@]?[\w$.]++|->|."
)


class Token(NamedTuple):
    # Blanks, comments and locations.
    before: str
    text: str
    # Equal for tokens that mean the same.
    key: str


def placeholder(index: int) -> str:
    return f"\ud800{index};"


def tokens(text: str) -> tuple[list[Token], str]:
    """Also gives what follows the last one."""
    found: list[Token] = []
    gap, depth = "", 0
    for match in _TOKEN.finditer(text):
        word = match[0]
        if word == "loc" and not depth and text.startswith("(", match.end()):
            gap, depth = gap + word, -1
        elif match["gap"] or depth:
            gap += word
            depth = 1 if depth < 0 else depth + (word == "(") - (word == ")")
        else:
            found.append(Token(gap, word, word))
            gap = ""
    return found, gap


def rebased(
    source: str, was: str, now: str, aliases: Mapping[str, str], stale: set[str]
) -> str:
    """`now`, with the habits in which `source` differs from how it `was` printed.

    A habit is dropped where it meets the change, or has one of the `stale` words.
    """
    own = [t for token in tokens(source)[0] for t in _expanded(token, aliases)]
    old, new = tokens(was)[0], tokens(now)[0]
    steps = _steps(old, new)
    changes = [step for step in steps if step[0] != "equal"]
    kept = [step for step in steps if step[0] == "equal"]
    hot = stale.union(*(_words(old[a:b] + new[c:d]) for _, a, b, c, d in changes))
    habits = []
    for tag, start, end, low, high in _steps(old, own):
        if tag != "equal":
            # An insertion must lie strictly inside the text that stays.
            edge, words = start == end, _words(old[start:end] + own[low:high])
            homes = (s for s in kept if s[1] <= start - edge and end + edge <= s[2])
            home = next(
                homes, kept[-1] if kept and start == len(old) == kept[-1][2] else None
            )
            if home is None:
                hot |= words
            else:
                shift = home[3] - home[1]
                habits.append((slice(start + shift, end + shift), own[low:high], words))
    for place, spelled, words in reversed(habits):
        if hot.isdisjoint(words):
            new[place] = [t._replace(before=t.before and " ") for t in spelled]
    return "".join(token.before + token.text for token in new)


def _expanded(token: Token, aliases: Mapping[str, str]) -> list[Token]:
    text = aliases.get(token.text)
    return tokens(" " * bool(token.before) + text)[0] or [token] if text else [token]


def _words(found: list[Token]) -> set[str]:
    return {token.text for token in found if token.text[-1].isalnum()}


def _steps(
    old: list[Token], new: list[Token]
) -> Sequence[tuple[str, int, int, int, int]]:
    before, after = ([token.key for token in side] for side in (old, new))
    return SequenceMatcher(None, before, after, autojunk=False).get_opcodes()


def merged(source: str, wanted: str, aliases: Mapping[str, str], newline: str) -> str:
    """`source`, changed as little as it takes to read as `wanted`.

    `aliases` gives the text that each stands for, and `newline` starts a new line.
    """
    (old, rest), (new, _) = tokens(source), tokens(wanted)
    for name in sorted(
        {t.text for t in old} & aliases.keys(), key=lambda n: -len(aliases[n])
    ):
        keys = [token.key for token in tokens(aliases[name])[0]]
        old, new = [*_folded(old, keys, name)], [*_folded(new, keys, name)]
    steps, parts = _steps(old, new), list[str]()
    # An alias that leaves one place of the op may come back in another.
    moved = {t.text for s in steps if s[0] != "equal" for t in old[s[1] : s[2]]}
    for tag, start, end, low, high in steps:
        if tag == "equal":
            first = old[start]
            is_plain = not first.before.strip(" ")
            gap = _fresh(new[low], newline) if is_plain and parts else first.before
            parts += (
                gap,
                first.text,
                *(t.before + t.text for t in old[start + 1 : end]),
            )
            continue
        if any(token.text.startswith("distinct[") for token in new[low:high]):
            raise Uncertain("a distinct attribute would need another number")
        gaps = [t.before for t in old[start:end] if t.before.strip()]
        if tag == "replace" and "\n" in old[start].before and not gaps:
            gaps = [old[start].before]
        for index, token in enumerate(new[low:high]):
            gap = "".join(gaps) if gaps and not index else _fresh(token, newline)
            parts += (gap, token.key if token.key in moved else token.text)
        if tag == "delete":
            parts += gaps
    return "".join(parts) + rest


def _fresh(token: Token, newline: str) -> str:
    is_blank = token.before and not token.before.strip(" ")
    return " " if is_blank else token.before.replace("\n", newline)


def _folded(found: list[Token], keys: list[str], name: str) -> Iterator[Token]:
    """Each run of `keys` becomes one token, which means the alias."""
    index = 0
    while index < len(found):
        run = (
            found[index : index + len(keys)]
            if keys and found[index].key == keys[0]
            else []
        )
        if run and [token.key for token in run] == keys:
            text = run[0].text + "".join(token.before + token.text for token in run[1:])
            yield Token(run[0].before, text, name)
            index += len(keys)
        else:
            yield found[index]
            index += 1
