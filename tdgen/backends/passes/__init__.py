"""`--emit passes`: a class for each `Pass` record."""

from tdgen.backends.modules import Section
from tdgen.backends.passes.views import passes_view
from tdgen.backends.protocol import Model, Output, stem
from tdgen.diagnostics import Span
from tdgen.ods.passes import read_passes
from tdgen.tablegen import Records


def section(records: Records, model: Model) -> Section | None:
    if not (passes := read_passes(records)):
        return None
    view = passes_view(passes)
    needs = {"Any", "dataclass", "passes"}
    needs.update("ClassVar" for item in passes if item.statistics)
    gaps = tuple(gap for item in view.passes for gap in item.gaps)
    complete = sum(not item.gaps for item in view.passes)
    output = Output(
        stem(records),
        Span(records.main, 0),
        {},
        "",
        gaps,
        "pass",
        len(passes),
        complete,
    )
    return Section("passes", "modules/passes.jinja", view, frozenset(needs), output)
