"""What a dialect does in C++ that its Python package does not."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tdgen.cpp.python import quote
from tdgen.diagnostics import Diagnostic, Severity, Span, note
from tdgen.hooks import HookKey, HookKind

GapKind = Literal[
    "syntax",
    "verification",
    "folding",
    "lowering",
    "builder",
    "pattern",
    "method",
    "assumption",
]


class Gap(NamedTuple):
    kind: GapKind
    # The op, type, attribute or dialect.
    owner: str
    what: str
    # The decorators that would close it.
    hook: str
    span: Span
    keys: tuple[HookKey, ...] = ()

    def diagnostic(self, severity: Severity) -> Diagnostic:
        message = f"{self.owner} has a {self.kind} gap: {self.what}"
        advice = (note(f"close it with {self.hook}"),) if self.hook else ()
        return Diagnostic(severity, message, self.span, advice)


class GapList:
    """The gaps of one op, type or attribute."""

    def __init__(self, owner: str, span: Span) -> None:
        self.owner = owner
        self.span = span
        self.found: list[Gap] = []

    def add(self, kind: GapKind, what: str, name: str, *hooks: HookKind) -> None:
        hook = " and ".join(f"@hooks.{hook}({quote(name)})" for hook in hooks)
        gap = Gap(
            kind, self.owner, what, hook, self.span, tuple((k, name) for k in hooks)
        )
        if gap not in self.found:
            self.found.append(gap)

    def untranslated(self, kind: GapKind, where: str, names: Iterable[str]) -> None:
        for name in names:
            self.add(kind, f"{where} needs the C++ `{name}`", name, "function")

    def has(self, kind: GapKind) -> bool:
        return any(gap.kind == kind for gap in self.found)

    def paragraph(self) -> str:
        """The gaps, for a docstring."""
        lines = [f"- {gap.kind}: {gap.what}" for gap in self.found]
        return "\n".join(["Gaps:", *lines]) if lines else ""
