"""The options of `tdgen-opt`. Nothing here imports xDSL, so `--help` is quick."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence

from tdgen import __version__


def parse_arguments(argv: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(
        prog="tdgen-opt",
        description="Read, verify, rewrite and print MLIR with generated dialects.",
        epilog="Exit status: 0 done, 1 bad input, 2 bad usage.",
    )
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {__version__}"
    )
    for add_group in (_add_input, _add_passes, _add_output, _add_machine_code):
        add_group(parser)
    options = parser.parse_args(argv)
    if options.target in ("obj", "hsaco") and options.split_input_file:
        parser.error(
            f"-t {options.target} writes one object, so it cannot take --split-input-file"
        )
    return options


def _add_input(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("input").add_argument
    add("input", nargs="?", default="-", metavar="FILE.mlir", help="default: stdin")
    add(
        "--load",
        action="append",
        default=[],
        metavar="DIR",
        help="add the dialects and patterns in a folder that tdgen wrote; a later folder wins",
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
    add(
        "--verify-diagnostics",
        action="store_const",
        const="all",
        help="succeed only if the messages are those that the input's 'expected-error' comments name",
    )
    # Spelled out, since an optional value would swallow the file name after it.
    for mode in ("all", "only-expected"):
        add(
            f"--verify-diagnostics={mode}",
            dest="verify_diagnostics",
            action="store_const",
            const=mode,
            help=SUPPRESS if mode == "all" else "the same, but allow other messages",
        )
    add(
        "--traceback",
        action="store_true",
        help="also show the Python exception behind an error, such as a hook's",
    )


def _add_passes(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("passes").add_argument
    add(
        "-p",
        "--passes",
        "--pass-pipeline",
        action="append",
        metavar="PASSES",
        help="passes to run, such as 'canonicalize,cse' or 'gpu.module(lower-to-llvm{chipset=gfx942})'",
    )
    add(
        "--load-pass",
        action="append",
        default=[],
        metavar="MODULE",
        help="add the passes of a Python module, given by name or as FILE.py",
    )
    add("--list-passes", action="store_true", help="list the passes and their options")


def _add_output(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("-o", dest="output", default="-", metavar="FILE", help="default: stdout")
    add(
        "-t",
        "--target",
        choices=["mlir", "llvm", "asm", "obj", "hsaco"],
        default="mlir",
        help="what to write; asm, obj and hsaco need the extra tdgen[isa]",
    )
    add(
        "--print-op-generic",
        "--mlir-print-op-generic",
        action="store_true",
        help="print every op in generic form",
    )
    add(
        "--print-debuginfo",
        "--mlir-print-debuginfo",
        action="store_true",
        help="print the location of each op and argument",
    )
    # The output never has aliases, so this flag of mlir-opt's is always in effect.
    add("--mlir-print-local-scope", action="store_true", help=SUPPRESS)


def _add_machine_code(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("machine code").add_argument
    add(
        "--mcpu",
        metavar="CHIP",
        help="the chip, such as gfx942; default: the module's #rocdl.target",
    )
    add(
        "-O",
        dest="opt_level",
        type=int,
        choices=range(4),
        help="LLVM's optimisation level; default: the module's #rocdl.target, else 2",
    )
    add(
        "--link",
        action="append",
        default=[],
        metavar="FILE.bc",
        help="link bitcode, such as ROCm's device library",
    )
    add(
        "-g",
        dest="line_tables",
        action="store_true",
        help="carry the ops' locations into line tables",
    )
