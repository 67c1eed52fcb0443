"""Plans from what the back ends give, and one plan from those of a job's parts."""

import os
from collections.abc import Iterable, Iterator, Sequence

from tdgen.backends.protocol import Output
from tdgen.backends.shared.gaps import Gap
from tdgen.backends.shared.names import folder_name
from tdgen.build.job import Job
from tdgen.build.plan import Claim, Files, Plan
from tdgen.build.reporting.results import (
    DialectReport,
    GapReport,
    Message,
    ModuleReport,
    Result,
    distinct_reports,
)
from tdgen.diagnostics import Diagnostic, Span


def plan_of(
    part: Job,
    outputs: Sequence[Output],
    messages: Iterable[Diagnostic],
    in_project: bool,
) -> Plan:
    return Plan(
        part,
        {},
        _result(outputs, in_project),
        rendered(messages),
        tuple(
            c for o in outputs if o.unit == "op" or not in_project for c in _claims(o)
        ),
        tuple(Files(o.folder, o.files, o.obsolete, _source(o)) for o in outputs),
    )


def failed_plan(job: Job, names: Iterable[str], messages: Iterable[Diagnostic]) -> Plan:
    """That of some parts of a project, which do not stop the others."""
    return Plan(job, {}, Result(failed=tuple(names)), rendered(messages), files=())


def joined(job: Job, plans: Sequence[Plan]) -> Plan:
    messages = tuple(dict.fromkeys(m for plan in plans for m in plan.messages))
    dialects, modules = distinct_reports([plan.result for plan in plans])
    return Plan(
        job,
        {path: state for plan in plans for path, state in plan.seen.items()},
        Result(
            tuple(dialects),
            tuple(message.plain for message in messages if not message.is_error),
            modules=tuple(modules),
            failed=tuple(name for plan in plans for name in plan.result.failed),
        ),
        messages,
        tuple(dict.fromkeys(claim for plan in plans for claim in plan.claims)),
        tuple(files for plan in plans for files in plan.files or ()),
        next((plan.failure for plan in plans if plan.failure), None),
        frozenset[str]().union(*(plan.names for plan in plans)),
    )


def with_messages(plan: Plan, messages: Iterable[Diagnostic]) -> Plan:
    told = rendered(messages)
    warnings = (*plan.result.warnings, *(message.plain for message in told))
    result = plan.result._replace(warnings=warnings)
    return plan._replace(result=result, messages=plan.messages + told)


def rendered(messages: Iterable[Diagnostic]) -> tuple[Message, ...]:
    return tuple(
        Message(m.severity == "error", m.render(), m.render(colour=True))
        for m in messages
    )


def _source(output: Output) -> str:
    """The file that the output is made from as a whole, if it is no dialect's."""
    return "" if output.unit == "op" else output.origin.source.path


def _claims(output: Output) -> Iterator[Claim]:
    source = f"the dialect '{output.name}'"
    if _source(output):
        source = f"the file '{os.path.normpath(output.origin.source.path)}'"
    for path in [output.folder] if output.folder else output.files:
        yield Claim(path, source, str(output.origin))


def _result(outputs: Sequence[Output], in_project: bool) -> Result:
    dialects: dict[str, DialectReport] = {}
    modules: dict[tuple[str, str], ModuleReport] = {}
    for o in outputs:
        gaps = _reports(
            gap for gap in o.gaps if gap.kind not in ("assumption", "method")
        )
        if o.unit == "op":
            assumed = _reports(gap for gap in o.gaps if gap.kind == "assumption")
            methods = _reports(gap for gap in o.gaps if gap.kind == "method")
            report = DialectReport(
                o.name, folder_name(o.name), o.total, o.complete, gaps, assumed, methods
            )
            dialects.setdefault(o.name, report)
        elif o.unit:
            # A page comes before the module, which knows the gaps.
            # In a project its path stands in, until writing has given it a name.
            name = _source(o) if in_project else o.name
            modules[_source(o), o.unit] = ModuleReport(
                name, o.unit, o.total, o.complete, gaps
            )
    return Result(tuple(dialects.values()), modules=tuple(modules.values()))


def _reports(gaps: Iterable[Gap]) -> tuple[GapReport, ...]:
    places: dict[Span, str] = {}
    return tuple(
        GapReport(
            gap.kind,
            gap.owner,
            gap.what,
            gap.hook,
            places.get(gap.span) or places.setdefault(gap.span, str(gap.span)),
        )
        for gap in gaps
    )
