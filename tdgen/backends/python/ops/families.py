"""Ops of one TableGen class that have the same members get them from one base class."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, count

from tdgen.backends.python.ops.op_views import Body, Family, OpView
from tdgen.backends.python.view_texts import ViewTexts
from tdgen.backends.shared import names
from tdgen.backends.shared.imports import Code

_NOTHING = Body(None, (), None, (), None, ())
_WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d[\dx]*")


def share_members(
    views: Sequence[OpView], namespace: names.Namespace, texts: ViewTexts
) -> list[OpView]:
    """The views, with what a family has in common moved to its base class."""
    groups: dict[tuple[str, str, tuple[Code, ...]], list[int]] = {}
    for index, view in enumerate(views):
        body = view.body
        sized = body.settings and body.settings.sized_segments
        shared_parts = (sized, body.fields, *(body.constructor or ()), body.syntax)
        key = view.source.classes[-1], texts.of(shared_parts), tuple(view.bases)
        groups.setdefault(key, []).append(index)
    families = {key: members for key, members in groups.items() if len(members) > 1}
    uses = Counter(key[0] for key in families)
    shared = list(views)
    for (record_class, _, bases), members in families.items():
        ops = [views[index] for index in members]
        # `Kiln_HeatOp` is `HeatOp`, as it would be for an op.
        stem = record_class.partition("_")[2] or record_class
        if uses[record_class] > 1 or stem == "Op":
            stem = _loop_name(ops) or (record_class if stem == "Op" else stem)
        stem = "_" + names.identifier(stem, "N")
        numbered = (f"{stem}{number}" for number in count(2))
        name = namespace.add(next(filter(namespace.is_free, chain([stem], numbered))))
        common = _common([op.body for op in ops], texts)
        family = Family(name, bases, common, [op.name for op in ops])
        for index in members:
            view = views[index]
            shared[index] = view._replace(
                bases=(Code(name),),
                own=_rest(view.body, common),
                introduces=family if view is ops[0] else None,
            )
    return shared


def _loop_name(ops: Sequence[OpView]) -> str:
    """What the ops' names have in common, as when a `foreach` pastes in the rest."""
    joint = "_" * ("_" in ops[0].class_name)
    split = re.compile("[^_]+").findall if joint else _WORD.findall
    first, *rest = (split(op.class_name) for op in ops)
    kept = []
    for word in first:
        letters = word.rstrip("0123456789")
        if all(word in words for words in rest):
            kept.append(word)
        elif all(any(w.rstrip("0123456789") == letters for w in ws) for ws in rest):
            kept.append(letters)
    name = joint.join(kept)
    return name[:1].upper() + name[1:] if len(name.removesuffix("Op")) > 2 else ""


def _common(bodies: Sequence[Body], texts: ViewTexts) -> Body:
    distinct = list({id(body): body for body in bodies}.values())
    differing = {
        part: getattr(_NOTHING, part)
        for part in ("settings", "checks", "methods")
        if len({texts.of([getattr(body, part)]) for body in distinct}) > 1
    }
    return distinct[0]._replace(**differing)


def _rest(body: Body, common: Body) -> Body:
    return _NOTHING._replace(
        settings=None if common.settings else body.settings,
        checks=() if common.checks else body.checks,
        methods=() if common.methods else body.methods,
    )
