"""The `tdgen-opt` command: arguments in, exit status out."""

import gc
import os
import sys
from collections.abc import Sequence

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    # IR nests deeply, and is many objects of which almost none become garbage.
    depth, thresholds = sys.getrecursionlimit(), gc.get_threshold()
    path = [*sys.path]
    sys.setrecursionlimit(max(depth, 4000))
    gc.set_threshold(1_000_000)
    try:
        # Imported here, so that Ctrl-C while they load is handled too.
        from tdgen.opt.arguments import parse_arguments

        options = parse_arguments(argv)

        from tdgen.opt.driver import run

        return 0 if run(options) else 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python would flush the closed pipe again on exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    finally:
        if argv is None:
            # As a command: Python would walk all of it once more on the way out.
            gc.freeze()
        sys.path[:] = path
        sys.setrecursionlimit(depth)
        gc.set_threshold(*thresholds)
