"""Ops of one TableGen class that have the same members get them from one base class."""

from collections import Counter
from collections.abc import Sequence

from tdgen.backends.python.ops.op_views import Body, Family, OpView
from tdgen.backends.python.view_texts import ViewTexts
from tdgen.backends.shared import names
from tdgen.backends.shared.imports import Code
from tdgen.ods.model import Op

_NOTHING = Body(None, (), None, (), None, ())


def share_members(
    ops: Sequence[Op],
    views: Sequence[OpView],
    namespace: names.Namespace,
    texts: ViewTexts,
) -> list[OpView]:
    """The views, with what a family has in common moved to its base class."""
    groups: dict[tuple[str, str, tuple[Code, ...]], list[int]] = {}
    for index, (op, view) in enumerate(zip(ops, views, strict=True)):
        body = view.body
        sized = body.settings and body.settings.sized_segments
        shared_parts = (sized, body.fields, *(body.constructor or ()), body.syntax)
        key = op.classes[-1], texts.of(shared_parts), tuple(view.bases)
        groups.setdefault(key, []).append(index)
    families = {key: members for key, members in groups.items() if len(members) > 1}
    uses = Counter(key[0] for key in families)
    shared = list(views)
    for (record_class, _, bases), members in families.items():
        first = views[members[0]]
        # `Kiln_HeatOp` is `HeatOp`, as it would be for an op.
        stem = record_class.partition("_")[2] or record_class
        if uses[record_class] > 1 or stem == "Op":
            stem = f"Like{first.class_name[0].upper()}{first.class_name[1:]}"
        name = namespace.add("_" + names.identifier(stem, "N"))
        common = _common([views[index].body for index in members], texts)
        for index in members:
            view = views[index]
            shared[index] = view._replace(
                bases=(Code(name),),
                own=_rest(view.body, common),
                introduces=Family(name, bases, common) if view is first else None,
            )
    return shared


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
