"""Count a project's complete ops with and without its C++, for docs/coverage.md.

python benchmarks/project_table.py CHECKOUT [TDGEN_OPTION...]
"""

import json
import subprocess
import sys
import tempfile

from measure import LLVM_INCLUDE, SCRIPTS, Command


def dialects(arguments: Command) -> list[dict[str, int]]:
    """A dialect that cannot be generated is not among them."""
    with tempfile.TemporaryDirectory() as folder:
        command = [SCRIPTS / "tdgen", *arguments, "-I", LLVM_INCLUDE, "-o", folder]
        done = subprocess.run(
            [*command, "--report", "--report-format", "json"], stdout=subprocess.PIPE
        )
    found: list[dict[str, int]] = json.loads(done.stdout)["dialects"]
    return found


if __name__ == "__main__":
    without, whole = dialects([*sys.argv[1:], "--no-cpp"]), dialects(sys.argv[1:])
    cells = [
        len(whole),
        sum(dialect["ops"] for dialect in whole),
        sum(dialect["complete_ops"] for dialect in without),
        sum(dialect["complete_ops"] for dialect in whole),
    ]
    print(f"| {' | '.join(map(str, cells))} |")
