"""Warnings for a user's hooks that name nothing."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from tdgen.build.cache.snapshot import Snapshot
from tdgen.build.cache.store import Cache
from tdgen.build.hooks.index import hooks_of
from tdgen.diagnostics import Diagnostic, Source, Span, did_you_mean, warning
from tdgen.hooks import CALLING, OF_CLASS

# An op, type or attribute, or a pattern of them, and perhaps a method.
_MEMBER = re.compile(r"([!#]?([\w$-]+)\.[\w.$*-]+|\S*\*\S*)(::\w+)?")
_WORD = re.compile(r"[A-Za-z_]\w*")
# An `upgrade` hook names what is gone.
_NAMES_THE_PAST = ("upgrade",)


def idle_hooks(
    modules: Sequence[str], names: Collection[str], cache: Cache | None, seen: Snapshot
) -> Iterator[Diagnostic]:
    """`names` are the dialects that were generated, with their ops, types and attributes."""
    modules = [module for module in modules if not module.startswith("tdgen.")]
    sources = (path for path in seen.files() if modules and not path.endswith(".py"))
    text = "\n".join(Path(path).read_text(errors="replace") for path in sources)

    def is_known(word: str) -> bool:
        return word in names or word == "isa" or word in _starting(word, text)

    for module in modules:
        files = seen.part()
        keys = hooks_of(module, cache, files)
        members = {
            key: None if key[0] == "function" else _MEMBER.fullmatch(key[1])
            for key in keys
            if key[0] not in _NAMES_THE_PAST
        }
        # A module may serve other jobs too. One use of a name is more likely a slip.
        uses = Counter(found[2] for found in members.values() if found and found[2])
        others = {
            d for d, n in uses.items() if d not in names and (n > 1 or is_known(d))
        }
        for (kind, name), member in members.items():
            if member:
                is_met = any(fnmatchcase(known, member[1]) for known in names)
                missing = None if is_met or member[2] in others else member[1]
            else:
                bare = name.removeprefix(CALLING).removeprefix(OF_CLASS)
                parts = _WORD.findall(
                    bare.partition("::")[0] if kind == "method" else bare
                )
                missing = (
                    None
                    if others
                    else next((w for w in parts if not is_known(w)), None)
                )
            if missing:
                yield warning(
                    f"this {kind} hook is never used: nothing is named '{missing}'",
                    _place(missing, files),
                    *did_you_mean(
                        missing,
                        sorted(names if member else _starting(missing[:2], text)),
                    ),
                )


def _starting(start: str, text: str) -> set[str]:
    """The words with this start. A pattern is quick only if it begins with a literal."""
    start = re.escape(start)
    return set(re.findall(rf"{start}(?<!\w{start})\w*", text))


def _place(name: str, files: Snapshot) -> Span | None:
    """Where the module, or one that it imports, writes the name in a string."""
    literal = re.compile(rf"""["'][^"'\n]*?(?<![\w.])({re.escape(name)})(?![\w.])""")
    paths = [path for path in files.files() if path.endswith(".py")]
    sources = [Source(p, Path(p).read_text("utf-8-sig", "replace")) for p in paths]
    for source in sources:
        if found := literal.search(source.text):
            return Span(source, found.start(1))
    return Span(sources[0], 0) if sources else None
