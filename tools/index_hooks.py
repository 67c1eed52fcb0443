"""Write generated/_hooks/: what each dialect's default hooks are, and what they are for.

The generator reads these files, so that it need not import the hooks and xDSL with them.
With --check, nothing is written, and a stale file is an error.
"""

import json
import sys
import tomllib
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from importlib import import_module
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "generated/_hooks"
# Importing the hooks and reading the definitions is slow, so each is done only when
# the files that it rests on have changed.
STAMPS = FOLDER / "stamps.txt"
HOOK_FILES = ("tdgen/support/**/*.py", "tdgen/hooks.py")
DEFINITION_FILES = ("defs/**/*.td", "tdgen/ods/fingerprints.py")

Parts = Iterator[tuple[str, dict[str, Any]]]


def hooks() -> Parts:
    from tdgen.build.hooks.probe import described

    for path in sorted(ROOT.glob("tdgen/support/*/hooks.py")):
        found = described(
            import_module(f"tdgen.support.{path.parent.name}.hooks").hooks
        )
        yield path.parent.name, {"hooks": [[*key, found[key]] for key in sorted(found)]}


def definitions() -> Parts:
    from tdgen.build.cache.store import Cache, default_folder
    from tdgen.ods import fingerprints, read_dialects
    from tdgen.tablegen import load

    cache = Cache(default_folder())
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for job in settings["tool"]["tdgen"]["jobs"]:
        if "python" in job.get("emit", ["python"]):
            inputs = [load(ROOT / path, cache=cache) for path in job["inputs"]]
            for dialect in read_dialects(inputs):
                yield dialect.name, {
                    "fingerprints": sorted(fingerprints.accepted(dialect)),
                    "directives": sorted(set(fingerprints.directive_uses(dialect))),
                }


def stamp(patterns: Iterable[str]) -> str:
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    texts = "".join(path.read_text(encoding="utf-8") for path in paths)
    return blake2b(texts.encode(), digest_size=8).hexdigest()


def spelled(index: dict[str, Any]) -> str:
    """JSON with a row on each line, for short diffs."""
    parts = (
        f' "{name}": [' + ",".join(f"\n  {json.dumps(row)}" for row in rows) + "\n ]"
        for name, rows in sorted(index.items())
    )
    return "{\n" + ",\n".join(parts) + "\n}\n"


def main() -> int:
    check = "--check" in sys.argv
    found = {path: path.read_text() for path in FOLDER.glob("*.*")}
    indexes = {p.stem: json.loads(text) for p, text in found.items() if p != STAMPS}
    stamps = [stamp(HOOK_FILES), stamp(DEFINITION_FILES)]
    for current, parts in zip(stamps, (hooks, definitions), strict=True):
        if check or current not in found.get(STAMPS, ""):
            for name, part in parts():
                indexes.setdefault(name, {}).update(part)
    wanted = {
        FOLDER / f"{n}.json": spelled(i) for n, i in indexes.items() if "hooks" in i
    }
    wanted[STAMPS] = "\n".join(stamps) + "\n"
    stale = [path for path, text in wanted.items() if found.get(path) != text]
    for path in stale:
        if check:
            print(f"{path} is stale: delete {STAMPS} and run `make generate`")
        else:
            FOLDER.mkdir(exist_ok=True)
            path.write_text(wanted[path])
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
