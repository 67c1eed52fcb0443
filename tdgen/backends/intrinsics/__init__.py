"""`--check-intrinsics`: each op's row against the signature that LLVM declares."""

from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path

from tdgen.backends.intrinsics.comparison import Comparison
from tdgen.backends.intrinsics.constraints import Constraints
from tdgen.backends.intrinsics.signatures import Signatures
from tdgen.diagnostics import Diagnostic, error, note
from tdgen.hooks import HookKey
from tdgen.ods.model import Dialect
from tdgen.tablegen import Records, SyntaxCache, load

_FILE = "llvm/IR/Intrinsics.td"


def check(
    dialects: Sequence[Dialect],
    include_dirs: Iterable[str | Path],
    cache: SyntaxCache | None = None,
    hooked: Callable[[Dialect], Collection[HookKey]] = lambda dialect: (),
    observe: Callable[[str], None] = lambda path: None,
) -> tuple[list[Diagnostic], Records]:
    """What is wrong or doubtful, and the records of LLVM's file."""
    # An input that lies in an LLVM installation has the file in the same tree.
    trees = (p for d in dialects for p in Path(d.span.source.path).absolute().parents)
    folders = [*map(Path, include_dirs), Path(), *trees]
    for home in folders:
        observe(str(home / _FILE))
        if (home / _FILE).is_file():
            break
    else:
        hint = note("add LLVM's include folder with -I")
        raise error(f"--check-intrinsics cannot find '{_FILE}'", None, hint)
    records = load(home / _FILE, [home, *folders], cache=cache, observe=observe)
    signatures, findings = Signatures(records), []
    for dialect in dialects:
        constraints, hooks = Constraints(dialect), hooked(dialect)
        for op in dialect.ops:
            if op.intrinsic:
                comparison = Comparison(op, op.intrinsic, constraints)
                findings += comparison.findings(
                    signatures, ("lowering", op.name) in hooks
                )
    return findings, records
