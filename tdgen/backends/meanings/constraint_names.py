"""Names for constraints: the record's, or else for what they mean or where they are used."""

import re
from collections.abc import Iterator, Sequence
from os.path import commonprefix

from tdgen.backends.shared import names
from tdgen.ods.model import Constraint, Dialect

# A name for a meaning that takes more characters is harder to read than one for a use.
_LONGEST = 44
# The phrases of MLIR's summaries, in the words of its record names.
_SHORTER = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(\d+)-bit signless integer", r"i\1"),
        (r"(\d+)-bit signed integer", r"si\1"),
        (r"(\d+)-bit unsigned integer", r"ui\1"),
        (r"(\d+)-bit float\b", r"f\1"),
        (r"bfloat16", "bf16"),
        (r"floating[- ]point", "float"),
        (r"fixed-length", "fixed"),
        (r"LLVM dialect-compatible", "llvm"),
        (r"whose (min|max)imum value is", r"\1"),
        (r"(?<=\s)-(?=\d)", "minus "),
        (r"<=", " at most "),
        (r">=", " at least "),
        (r" > ", " above "),
        (r"!=", " not "),
        (r"\battribute\b", "attr"),
        (r"\bany type\b", "any"),
        (r"whose value is( a\b)?|(?<=\w) (type|values)\b", ""),
        (r"^(\d+)D (\w+)", r"\2 \1d"),
    )
]
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z\d])(?=[A-Z][a-z])")


class ConstraintNames:
    def __init__(self, dialect: Dialect) -> None:
        self._namespace = names.Namespace(names.MODULE_NAMES)
        # The mnemonic of the op and the name of the field, by the constraint's summary.
        self._uses: dict[str, list[tuple[str, str]]] = {}
        for op in dialect.ops:
            mnemonic = op.name.partition(".")[2]
            for field in (*op.arguments, *op.results, *op.regions, *op.successors):
                uses = self._uses.setdefault(field.constraint.summary, [])
                uses.append((mnemonic, field.name))

    def add(self, constraint: Constraint) -> str:
        for candidate in filter(None, self._candidates(constraint)):
            if self._namespace.is_free(name := names.identifier(candidate, "N")):
                break
        return self._namespace.add(name)

    def _candidates(self, constraint: Constraint) -> Iterator[str]:
        yield _joined(_words(constraint.record_name))
        meaning = constraint.summary
        for pattern, replacement in _SHORTER:
            meaning = pattern.sub(replacement, meaning)
        name = _joined(_words(meaning))
        if len(name) <= _LONGEST and name[:1].isalpha():
            yield name
        uses = self._uses.get(constraint.summary) or [("", "constraint")]
        ops, fields = (
            [_words(part) for part in parts] for parts in zip(*uses, strict=True)
        )
        if shared := commonprefix(fields):
            yield _joined([*commonprefix(ops), *shared]) * bool(commonprefix(ops))
        for op, field in zip(ops, fields, strict=True):
            yield _joined([*op, *field])


def _words(text: str) -> list[str]:
    return re.findall(r"[A-Za-z\d]+", _WORD_BREAK.sub(" ", text))


def _joined(words: Sequence[str]) -> str:
    return "_".join(words).upper()
