"""The statements of a rule's `rewrite` method."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

_STRING_OR_NAME = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<![\w.])(\w+)""")


class Step(NamedTuple):
    """`unless` gives up the match if its code is true. `either` tries `steps` twice."""

    kind: Literal["let", "do", "unless", "either", "return"]
    code: str
    target: str = ""
    steps: Sequence["Step"] = ()
    # Whether a `let` must run even if nothing uses its target.
    has_effect: bool = False


def mentioned(steps: Iterable[Step]) -> set[str]:
    names: set[str] = set()
    for step in steps:
        names.update(_STRING_OR_NAME.findall(step.code), mentioned(step.steps))
    return names


def without_unused(steps: Sequence[Step], later: Iterable[str] = ()) -> list[Step]:
    """Drop the variables that nothing reads, as a person would not write them."""
    used, kept = set(later), []
    for step in reversed(steps):
        step = step._replace(steps=without_unused(step.steps, used))
        read = mentioned(step.steps) if step.kind == "either" else used
        targets = [name if name in read else "_" for name in step.target.split(", ")]
        if step.kind == "let" and set(targets) == {"_"}:
            if not step.has_effect:
                continue
            step = step._replace(kind="do")
        elif step.kind == "either" and not step.steps:
            continue
        kept.append(step._replace(target=", ".join(targets)))
        used |= mentioned([step])
    return kept[::-1]
