"""The `tdgen` command: arguments in, exit status out."""

import gc
import io
import os
import sys

_INTERRUPTED = 130


def main(argv: list[str] | tuple[str, ...] | None = None) -> int:
    # A run keeps nearly all that it allocates, so collecting would only cost time.
    gc.disable()
    try:
        _mend_streams()
        # Imported here, so that an early Ctrl-C is caught too.
        from tdgen.build.command.main import run

        return run(argv)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as failure:
        # A reader that leaves early, as `head` does, needs no message.
        if not isinstance(failure, BrokenPipeError):
            print(f"tdgen: error: {failure}", file=sys.stderr)
        # Keep Python from trying stdout again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    finally:
        gc.freeze()
        gc.enable()


def _mend_streams() -> None:
    """Writing to a closed stdout is an error, and to a closed stderr does nothing."""
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
