"""The options of `tdgen-opt`. Nothing here imports xDSL, so `--help` is quick."""

import re
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from tdgen import __version__

SEPARATOR = "// -----"

_FLAG = re.compile(r"(--?)([a-z][a-z0-9-]++)(?:=(.*))?", re.DOTALL)
# mlir-opt's flags for what is always so here.
_NO_EFFECT = ("--mlir-disable-threading", "--verify-each")
_TRUTH = {"1": True, "true": True, "0": False, "false": False}


def parse_arguments(argv: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(
        prog="tdgen-opt",
        description="Read, verify, rewrite and print MLIR with generated dialects.",
        epilog="As for mlir-opt, one dash will do, and a pass may be a flag, such as --cse. "
        "Exit status: 0 done, 1 bad input, 2 bad usage.",
    )
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {__version__}"
    )
    parser.add_argument(*_NO_EFFECT, action="store_true", help=SUPPRESS)
    for add_group in (_add_input, _add_passes, _add_output, _add_machine_code):
        add_group(parser)
    flagged: list[str] = []
    given = sys.argv[1:] if argv is None else argv
    options = parser.parse_intermixed_args([*_respelled(given, parser, flagged)])
    # Only the registry can tell a pass from a mistyped option.
    options.flagged_passes, options.usage_error = flagged, parser.error
    options.input = options.inputs[0]
    if problem := next(_conflicts(options), None):
        parser.error(problem)
    return options


def _respelled(
    argv: Sequence[str], parser: ArgumentParser, flagged: list[str]
) -> Iterator[str]:
    """mlir-opt's spellings as argparse's. `flagged` gains the passes that are flags."""
    known = parser._option_string_actions
    for index, argument in enumerate(argv):
        if argument == "--":
            yield from argv[index:]
            return
        if not (match := _FLAG.fullmatch(argument)):
            yield argument
            continue
        dashes, name, value = match.groups()
        flag = "--" + name
        if flag == "--split-input-file" and value is not None:
            yield f"--split-at={value or SEPARATOR}"
        elif flag in known and known[flag].nargs == 0 and value in _TRUTH:
            yield from [flag] * _TRUTH[value]
        elif flag in known:
            yield "--" + argument.lstrip("-")
        elif dashes == "-" and name[0] in "opt" and "-" not in name:
            yield argument  # Such as -tllvm.
        elif dashes == "--" and any(option.startswith(flag) for option in known):
            yield argument  # An abbreviation.
        else:
            flagged.append(name)
            yield f"--passes={name}{{{value or ''}}}"


def _conflicts(options: Namespace) -> Iterator[str]:
    if options.target in ("obj", "hsaco") and options.split_input_file:
        yield f"-t {options.target} writes one object, so it cannot take --split-input-file"
    if len(options.inputs) > 1 and not options.in_place:
        yield "several inputs need --upgrade-from and --in-place"
    if options.in_place and not options.upgrade_from:
        yield "--in-place needs --upgrade-from"
    if options.in_place and (options.output != "-" or "-" in options.inputs):
        yield "--in-place replaces files, so it cannot take -o or stdin"
    if options.upgrade_from and (options.passes or options.target != "mlir"):
        yield "--upgrade-from keeps the text, so it cannot take passes or -t"


def _add_input(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("input").add_argument
    add("inputs", nargs="*", default=["-"], metavar="FILE.mlir", help="default: stdin")
    add(
        "--load",
        action="append",
        default=[],
        metavar="DIR",
        help="add the dialects and patterns in a folder that tdgen wrote; a later folder wins",
    )
    add(
        "--upgrade-from",
        action="append",
        default=[],
        metavar="DIR",
        help="rewrite IR written for the packages in DIR for those of --load, and keep all other text",
    )
    add(
        "-i",
        "--in-place",
        action="store_true",
        help="with --upgrade-from, replace each input file",
    )
    add(
        "--split-input-file",
        action="store_const",
        const=SEPARATOR,
        help="treat each part between '// -----' lines on its own",
    )
    add("--split-at", dest="split_input_file", help=SUPPRESS)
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
        "--verify-roundtrip",
        action="store_true",
        help="check that the input prints in forms that read back the same",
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
    add(
        "--print-aliases",
        action="store_true",
        help="print #map, #loc and the dialects' own aliases, as mlir-opt does by default",
    )
    add("--mlir-print-local-scope", action="store_true", help="undo --print-aliases")
    add("--output-split-marker", default=SEPARATOR, help=SUPPRESS)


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
