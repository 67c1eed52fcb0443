"""The `tdgen-opt` command: arguments in, exit status out."""

import gc
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tdgen import __version__


def main(argv: Sequence[str] | None = None) -> int:
    options = _options(argv)
    with _room_for_large_modules():
        from tdgen.diagnostics import TdgenError
        from tdgen.opt import driver

        try:
            return 0 if driver.run(options) else 1
        except TdgenError as failure:
            driver.report(failure)
            return 1
        except KeyboardInterrupt:
            return 130
        except BrokenPipeError:
            # Python would flush the closed pipe again on exit, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1


@contextmanager
def _room_for_large_modules() -> Iterator[None]:
    """IR nests deeply, and is many objects of which almost none become garbage."""
    depth, thresholds = sys.getrecursionlimit(), gc.get_threshold()
    sys.setrecursionlimit(max(depth, 4000))
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        # Otherwise Python would walk all of it once more on the way out.
        gc.freeze()
        sys.setrecursionlimit(depth)
        gc.set_threshold(*thresholds)


def _options(argv: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(
        prog="tdgen-opt",
        description="Read, verify, rewrite and print MLIR with generated dialects.",
        epilog="Exit status: 0 done, 1 bad input, 2 bad usage.",
    )
    add = parser.add_argument
    add("input", nargs="?", default="-", metavar="FILE.mlir", help="default: stdin")
    add("-o", dest="output", default="-", metavar="FILE", help="default: stdout")
    add(
        "--load",
        action="append",
        default=[],
        metavar="DIR",
        help="add the dialects in a folder that tdgen wrote; a later folder wins",
    )
    add(
        "-p",
        "--passes",
        action="append",
        metavar="PASSES",
        help="passes to run, such as 'canonicalize,convert-amdgpu-to-rocdl{chipset=gfx1250}'",
    )
    add(
        "-t",
        "--target",
        choices=["mlir", "llvm", "asm", "obj"],
        default="mlir",
        help="what to write; asm and obj need --mcpu and the extra tdgen[isa]",
    )
    add("--mcpu", metavar="CHIP", help="the chip for asm and obj, such as gfx1250")
    add(
        "--print-op-generic",
        "--mlir-print-op-generic",
        action="store_true",
        help="print every op in generic form",
    )
    add(
        "--split-input-file",
        action="store_true",
        help="treat each part between '// -----' lines on its own",
    )
    add(
        "--allow-unregistered-dialect",
        action="store_true",
        help="accept unknown ops in generic form, unchecked",
    )
    add("--version", action="version", version=f"%(prog)s {__version__}")
    options = parser.parse_args(argv)
    if options.target in ("asm", "obj") and not options.mcpu:
        parser.error(f"-t {options.target} needs --mcpu, such as --mcpu gfx1250")
    if options.target == "obj" and options.split_input_file:
        parser.error("-t obj writes one object, so it cannot take --split-input-file")
    return options
