"""The translation of loom/ beside the same C++, compiled and loaded into mlir-opt."""

import random
import re
from pathlib import Path

import pytest

LOOM = Path(__file__).parent / "loom"
VALID = (LOOM / "valid.mlir").read_text().strip().split("\n// -----\n")
SOURCES = {
    name: (LOOM / "lib" / name).read_text("utf-8")
    for name in ("Sums.cpp", "Sharing.cpp", "Choices.cpp", "Questions.cpp")
}
# The file of each function that `loom.sum` can call.
KINDS = {
    kind: name
    for name, text in SOURCES.items()
    for kind in re.findall(r"  KIND\((\w+)\)", text)
}
PHRASES = [
    phrase
    for phrase in re.findall(r'"([^"\n]*)"', (LOOM / "lib/Loom.cpp").read_text())
    if len(phrase) > 6 and " " in phrase
] + ["inferred type(s)"]
# These have no translation, so their verifier passes and has a gap.
UNTRANSLATED = {
    "destructors",
    "staticLocals",
    "aliasedArguments",
    "writingInForEach",
    "copyConstructors",
    "referenceFields",
    "rangesOfResults",
    "pointersToVectors",
    "testingWhatWasMoved",
    "overloadsByConst",
    "literalAsBool",
    "zeroInALiteral",
    "mutableLambda",
    "macroWithoutBrackets",
    "mapInItsOwnOrder",
}
# These show only when they run that a write would be lost. Their verifier passes too.
UNDECIDED = {
    "counterThatACallChanges",
    "zipItemThatACallChanges",
    "writingThroughConcat",
    "copyingPointers",
    "searchingPointers",
}
# A match of a pattern gives way to one of its words, or to another match.
WORDS = {
    r"(?<![\w%^])\d+|(?<=x)\d+|\?": "0 1 2 3 -1 31 61 560 1001 100001 4294967296 ?",
    r"wool|silk|flax": "wool silk flax hemp",
    r"!loom\.(?:yarn<[^<>]*>|spool\d+)|[if](?:8|16|32)|index": "i64 bf16 index !loom.spool !loom.spool07",
    r"%\w+(?![\w:]| =)": "%arg0",
    r"(?<=[<x])[\d?]x": " 5x 2x?x",
    r"@\w+|\"\w*\"(?!\()": '@f @twill "2-ply"',
    r"loom\.(?:tension|selvedge)": "loom.slack loom.selvedge=1 loom.tension",
    r" (?:mirrored|hanks|to|over|\||\*)|[,<>\[\]]": " , mirrored hanks",
    r"(?m)^.*[^{}]\n": " ",
}


def mutants(texts, count, seed):
    rng, made = random.Random(seed), {}
    while len(made) < count:
        text = rng.choice(texts)
        for pattern in rng.sample([*WORDS], rng.randint(1, 2)):
            if found := [*re.finditer(pattern, text)]:
                old = rng.choice(found)
                new = rng.choice([*WORDS[pattern].split(" "), rng.choice(found)[0]])
                if rng.random() < 0.5:
                    text = re.sub(
                        pattern,
                        lambda m, a=old[0], b=new: b if m[0] == a else m[0],
                        text,
                    )
                else:
                    text = text[: old.start()] + new + text[old.end() :]
        made[text] = None
    return [*made]


def gist(verdict):
    """The first error, without the op's name that some parser errors start with."""
    return re.sub(r"^custom op '\S+' ", "", "".join(verdict.messages[:1]))


def is_the_dialects(message):
    """Whether Loom.cpp words it. The builtin parser's wording is not what is tested."""
    return any(phrase in message for phrase in PHRASES)


@pytest.mark.parametrize("form", ["custom", "generic"])
def test_mutants_fare_the_same(form, loom, real):
    start = VALID
    if form == "generic":
        start = [v.printed for v in real(VALID, "--mlir-print-op-generic")]
    texts = mutants(start, 400, seed=22)
    verdicts = real(texts)
    for text, theirs in zip(texts, verdicts, strict=True):
        ours = loom(text)
        assert ours.printed == theirs.printed, (text, ours, theirs)
        if is_the_dialects(gist(theirs)):
            assert gist(ours) == gist(theirs), text
            assert set(theirs.messages[1:]) <= set(ours.messages), text
    assert sum(bool(verdict.printed) for verdict in verdicts) > 40
    assert sum(is_the_dialects(gist(verdict)) for verdict in verdicts) > 40


def test_generic_form_is_the_same(loom, real):
    theirs = real(VALID, "--mlir-print-op-generic")
    assert [loom(text, generic=True) for text in VALID] == theirs


@pytest.fixture(scope="module")
def sums(real):
    """For each of KINDS, some ops that call it, each with its real verdict."""
    rng = random.Random(22)

    def op(kind):
        limits = rng.choices([4, 1000], k=rng.randint(3, 6))
        return f'loom.sum "{kind}" {[rng.randint(-n, n) for n in limits]}'

    texts = {kind: [op(kind) for _ in range(15)] for kind in KINDS}
    verdicts = iter(real([text for group in texts.values() for text in group]))
    return {k: [(text, next(verdicts)) for text in group] for k, group in texts.items()}


@pytest.mark.parametrize("kind", KINDS)
def test_language_feature(kind, sums, loom):
    for text, theirs in sums[kind]:
        assert theirs.messages[0].startswith(f"{kind}: ")
        ours = loom(text)
        if kind in UNTRANSLATED and ours.printed:
            assert gap_lines(loom, KINDS[kind]) & lines_of(kind)
        elif kind in UNDECIDED:
            assert ours.messages == ()
        else:
            assert ours == theirs, text


def gap_lines(loom, file):
    places = (re.search(rf"lib/{file}:(\d+)", gap.what) for gap in loom.gaps)
    return {int(place[1]) for place in places if place}


def lines_of(kind):
    """Those of the function, and of the helper before it."""
    text = SOURCES[KINDS[kind]]
    starts = [n for n, line in enumerate(text.splitlines(), 1) if "(Given v) {" in line]
    at = starts.index(text.count("\n", 0, text.index(f" {kind}(Given v)")) + 1)
    return set(range(starts[at - 1] + 1, starts[at + 1]))
