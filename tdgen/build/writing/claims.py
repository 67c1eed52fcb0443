"""Two things that want one place would undo each other's work on every run."""

import os
from collections.abc import Sequence

from tdgen.build.plan import Claim, Plan


def without_rivals(plans: Sequence[Plan]) -> list[Plan]:
    """The plans, of which those that share a place have failed."""
    checked = list(plans)
    taken: dict[str, tuple[int, Claim]] = {}
    for index, plan in enumerate(plans):
        folder = os.path.realpath(plan.job.output or "")
        for claim in plan.claims if plan.job.output else ():
            # A package hides the module of its name, and some disks ignore case.
            place = os.path.join(folder, claim.path.removesuffix(".py").casefold())
            holder, first = taken.setdefault(place, (index, claim))
            # Files of one name are told apart when they are written.
            are_files = all(c.source.startswith("the file") for c in (first, claim))
            if first is not claim and (first.source == claim.source or not are_files):
                failure = _clash(plan, first, claim, holder == index)
                for rival in (holder, index):
                    checked[rival] = plans[rival]._replace(failure=failure)
    return checked


def _clash(plan: Plan, first: Claim, second: Claim, in_one_job: bool) -> Exception:
    from tdgen.diagnostics import error, note

    path = os.path.normpath(os.path.join(plan.job.output or "", second.path))
    places = [note(f"{claim.source} is at {claim.place}") for claim in (first, second)]
    if first.source == second.source and not in_one_job:
        advice = "list the inputs of one dialect in one job"
        if second.path.endswith(".py"):
            advice = "name both `passes` and `patterns` in one job"
        return error(f"two jobs generate '{path}'", None, note(advice))
    advice = "rename one of them, or give it another output folder"
    message = f"{first.source} and {second.source} both need the name '{path}'"
    return error(message, None, *places, note(advice))
