"""Where the patterns of `canonicalize` and `apply-patterns` come from."""

from collections.abc import Callable, Iterable, Sequence
from types import ModuleType

from xdsl.ir import Operation
from xdsl.pattern_rewriter import RewritePattern
from xdsl.traits import HasCanonicalizationPatternsTrait

from tdgen.diagnostics import did_you_mean, error, note
from tdgen.ir.context import LayeredContext
from tdgen.ir.kinds import kind_of
from tdgen.ir.walks import ops_in
from tdgen.runtime.siblings import module_beside
from tdgen.transforms.greedy import Rules


class _ByRoot:
    """Patterns by the op that they start from. One with no `root` is tried on all."""

    def __init__(self, patterns: Iterable[RewritePattern]) -> None:
        self._ranked: dict[str, list[tuple[int, int, RewritePattern]]] = {}
        for index, pattern in enumerate(patterns):
            entry = (-getattr(pattern, "benefit", 1), index, pattern)
            self._ranked.setdefault(getattr(pattern, "root", ""), []).append(entry)

    def __call__(self, cls: type[Operation]) -> Sequence[RewritePattern]:
        found = (*self._ranked.get(cls.name, ()), *self._ranked.get("", ()))
        return [pattern for *_, pattern in sorted(found)]


def named_set(stem: str, context: LayeredContext) -> Rules:
    modules = context.modules()
    if stem not in modules or not hasattr(modules[stem](), "PATTERNS"):
        how = note("write it with `tdgen --emit patterns -o DIR`, then give --load DIR")
        hints = did_you_mean(stem, modules.keys() - {stem})
        raise error(f"no set of patterns '{stem}' is loaded", None, *hints, how)
    return _ByRoot(modules[stem]().PATTERNS)


def canonicalization(
    root: Operation, context: LayeredContext, is_enabled: Callable[[str], bool]
) -> Rules:
    """Each op's own patterns, then those of its dialect and of the others in `root`."""
    present = {kind_of(type(op)).dialect for op in ops_in(root)}
    sets: dict[str, _ByRoot] = {}

    def rules(cls: type[Operation]) -> Sequence[RewritePattern]:
        kind = kind_of(cls)
        # xDSL's patterns would make xDSL's ops, and some change what a program does.
        traits = cls.get_traits_of_type(HasCanonicalizationPatternsTrait)  # type: ignore[type-abstract]
        is_xdsl = cls.__module__.startswith("xdsl.")
        found = [p for t in traits if not is_xdsl for p in t.get_patterns(cls)]
        for dialect in sorted({kind.dialect, *present}):
            if dialect not in sets:
                package = next(context.packages(dialect), None)
                sets[dialect] = _ByRoot(_patterns_of(package, context))
            found += sets[dialect](cls)
        return [p for p in found if is_enabled(getattr(p, "name", type(p).__name__))]

    return rules


def _patterns_of(
    package: ModuleType | None, context: LayeredContext
) -> Iterable[RewritePattern]:
    hook = package and package.HOOKS.find("patterns", package.DIALECT.name)
    found: str | Iterable[RewritePattern] = hook() if hook else ()
    if not isinstance(found, str):
        return found
    assert package is not None
    # A package from MLIR's own files has the default hooks, but not the set beside it.
    load = context.modules().get(found)
    module = load() if load else module_beside(package, found)
    patterns: Iterable[RewritePattern] = module.PATTERNS
    return patterns
