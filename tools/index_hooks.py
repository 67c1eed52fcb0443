"""Write generated/_hooks/: what each dialect's default hooks are.

The generator reads these files, so that it need not import the hooks and xDSL with them.
With --check, nothing is written, and a stale file is an error.
"""

import json
import sys
from importlib import import_module
from pathlib import Path

from tdgen.build.hooks.probe import described

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "generated/_hooks"


def index(dialect: str) -> str:
    """JSON with a hook on each line, for short diffs."""
    found = described(import_module(f"tdgen.support.{dialect}.hooks").hooks)
    rows = (f"\n {json.dumps([*key, found[key]])}" for key in sorted(found))
    return f"[{','.join(rows)}\n]\n"


def main() -> int:
    check = "--check" in sys.argv
    dialects = [path.parent.name for path in ROOT.glob("tdgen/support/*/hooks.py")]
    wanted = {FOLDER / f"{dialect}.json": index(dialect) for dialect in dialects}
    found = {path: path.read_text() for path in FOLDER.glob("*.*")}
    stale = [path for path in {*wanted, *found} if wanted.get(path) != found.get(path)]
    for path in stale:
        if check:
            print(f"{path} is stale: run `make generate`")
        elif path in wanted:
            FOLDER.mkdir(exist_ok=True)
            path.write_text(wanted[path])
        else:
            path.unlink()
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
