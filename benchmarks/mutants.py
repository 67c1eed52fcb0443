"""Compare a project's translated dialects with its own opt tool, on mutants of its tests.

    python benchmarks/mutants.py CHECKOUT GENERATED PROJECT_OPT [--tests GLOB...]

Only chunks that both tools take are mutated. Exits 1 if tdgen-opt refuses a mutant that
the project's tool takes.
"""

import argparse
import random
import re
import subprocess
import sys
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from measure import SCRIPTS

SPLIT = "// -----"
LONGEST_CHUNK = 2500
# Each mutation replaces a match with another match of the same pattern in the chunk, or
# with one of these.
SPARES = {
    r"(?<![\w%#.^@$-])\d+(?=x|\b(?!\.))|(?<=x)\d+(?=x)": (
        "0",
        "1",
        "2",
        "3",
        "7",
        "64",
    ),
    r"(?:\b|(?<=[\d?]x))(?:[if](?:8|16|32|64)|i1|index)\b": (
        "i1",
        "i32",
        "f32",
        "index",
    ),
    r"(?<=[<x])(?:\d+|\?)x": ("", "?x", "1x", "4x4x"),
    r"%\w+\b(?! =|:)": (),
    r"@\w+": ("@missing",),
    r"![\w.]+(?:<[^<>]*>)?|tensor<[^<>]*>": (),
    r", (?:%\w+|\d+)(?=[,\])])": ("",),
    r"(?m)^ +[^%\s}][^{}\n]*\n": ("",),
    r"\b(?:true|false|public|private|mutable)\b": ("true", "false", ""),
}


def chunks_of(checkout: Path, patterns: Sequence[str]) -> Iterator[str]:
    for path in sorted({path for glob in patterns for path in checkout.glob(glob)}):
        for chunk in re.split(r"(?m)^\s*// ?-----+.*$", path.read_text("utf-8")):
            code = re.sub(r"(?m)^\s*(//.*)?\n", "", chunk).strip()
            if "expected-error" not in chunk and 0 < len(code) <= LONGEST_CHUNK:
                yield code


def mutant(code: str, rng: random.Random) -> str:
    pattern, spares = rng.choice([*SPARES.items()])
    if not (found := [*re.finditer(pattern, code)]):
        return code
    old, new = rng.choice(found), rng.choice([*spares, *(match[0] for match in found)])
    # A type changed in one place seldom gets past the parser, so most change everywhere.
    if old[0][0] not in "%@" and rng.random() < 0.6:
        return re.sub(pattern, lambda m: new if m[0] == old[0] else m[0], code)
    return code[: old.start()] + new + code[old.end() :]


def verdicts(
    tool: Sequence[str], chunks: Sequence[str], batch: int
) -> list[str | None]:
    """The first error in each chunk: "" if there is none, and None if the tool crashes."""
    if len(chunks) > batch:
        parts = (chunks[at : at + batch] for at in range(0, len(chunks), batch))
        return [each for part in parts for each in verdicts(tool, part, batch)]
    done = subprocess.run(
        [*tool, "--split-input-file", "--allow-unregistered-dialect"],
        input=f"\n{SPLIT}\n".join(chunks),
        capture_output=True,
        text=True,
        errors="replace",
    )
    printed = done.stdout.split(SPLIT)
    if done.returncode not in (0, 1) or len(printed) != len(chunks):
        return verdicts(tool, chunks, -(-len(chunks) // 4)) if chunks[1:] else [None]
    starts = [*accumulate((chunk.count("\n") + 2 for chunk in chunks), initial=1)]
    located = re.findall(r"(?m)^<stdin>:(\d+):\d+: error: (.*)", done.stderr)
    errors = {bisect(starts, int(line)) - 1: text for line, text in reversed(located)}
    return [
        "" if text.strip() else errors.get(index, "an error with no place")
        for index, text in enumerate(printed)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("generated", help="the output of `tdgen CHECKOUT`")
    parser.add_argument("tool", help="the project's own opt tool")
    parser.add_argument("--tests", nargs="+", default=["**/IR/test/*.mlir"])
    parser.add_argument(
        "--chunks", type=int, default=400, help="how many to start from"
    )
    parser.add_argument("--mutants", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=22)
    parser.add_argument(
        "--keep", type=Path, help="write each disagreement to this file"
    )
    args = parser.parse_args()

    def both(chunks: Sequence[str]) -> list[tuple[str, str | None, str | None]]:
        theirs = verdicts([args.tool], chunks, 50)
        ours = verdicts(
            [str(SCRIPTS / "tdgen-opt"), "--load", args.generated], chunks, 1000
        )
        return [*zip(chunks, theirs, ours, strict=True)]

    rng = random.Random(args.seed)
    every = [*dict.fromkeys(chunks_of(args.checkout, args.tests))]
    sample = rng.sample(every, min(args.chunks, len(every)))
    valid = [code for code, theirs, ours in both(sample) if theirs == ours == ""]
    if not valid:
        parser.error("no chunk is read by both tools")
    made = (mutant(rng.choice(valid), rng) for _ in range(20 * args.mutants))
    mutants = [code for code in dict.fromkeys(made) if code not in valid]
    results = [row for row in both(mutants[: args.mutants]) if row[1] is not None]

    refused = [(theirs, ours) for _, theirs, ours in results if theirs]
    false = [ours for _, theirs, ours in results if not theirs and ours != ""]
    for message in false:
        print("false refusal:", message or "tdgen-opt crashed")
    print(
        f"{len(valid)} of {len(sample)} chunks are read by both tools.",
        f"The project's tool judges {len(results)} mutants, and refuses {len(refused)}.",
        f"Shared refusals: {sum(bool(ours) for _, ours in refused)},",
        f"{sum(theirs == ours for theirs, ours in refused)} of them in the same words.",
        f"False refusals: {len(false)}.",
    )
    if args.keep:
        args.keep.write_text(
            f"\n{SPLIT}\n".join(
                f"// theirs: {theirs}\n// ours: {ours}\n{code}"
                for code, theirs, ours in results
                if theirs != ours
            ),
            "utf-8",
        )
    return bool(false)


if __name__ == "__main__":
    sys.exit(main())
