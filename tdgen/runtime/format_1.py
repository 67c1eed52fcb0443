"""What only packages of runtime format 1 call. Fields go by their `.td` names."""

from collections.abc import Callable, Mapping
from typing import Any

from tdgen.runtime import op_construction, op_verifier
from tdgen.runtime.constraints import Constraint
from tdgen.runtime.op import InferResults, Op
from tdgen.runtime.op_inference import Transform, spread


class OpBuilder:
    """Serves a constructor."""

    def __init__(self, op: Op, arguments: Mapping[str, Any]) -> None:
        self._op = op
        self._layout = op.layout
        self._given = dict(arguments)
        op.properties = {}
        for name, value in arguments.items():
            if name in self._layout.inherent:
                self._layout.inherent[name].__set__(op, value)
            elif self._layout.members[name].arity == "variadic":
                self._given[name] = list(value or ())

    def set_type(self, name: str, value: Any) -> None:
        result = self._layout.members[name]
        self._given[name] = result.shaped(spread(result, value, None))

    def infer(
        self, target: str, source: str, transform: Transform | None = None
    ) -> None:
        layout = self._layout
        self._given[target] = op_construction.infer(
            self._op,
            layout.members[target],
            layout.fields[source],
            self._given.get(source),
            transform,
        )

    def finish(self, infer_results: InferResults | None = None) -> None:
        given = {
            role: [self._given.get(member.name) for member in group.members]
            for role, group in self._layout.groups.items()
        }
        op_construction.construct(
            self._op,
            operands=given["operand"],
            result_types=() if infer_results else given["result"],
            successors=given["successor"],
            regions=given["region"],
            infer=infer_results,
        )


class OpVerifier:
    """Making one checks the counts of regions, results, successors and operands."""

    def __init__(self, op: Op) -> None:
        self._op = op
        op_verifier.verify_counts(op)
        # With attributes, `attributes` follows and finds the unknown ones.
        if not op.layout.inherent:
            op_verifier.verify_attributes(op)

    def attributes(self) -> None:
        op_verifier.verify_attributes(self._op)

    def type(self, name: str, constraint: Constraint | None = None) -> None:
        op_verifier.verify_types(self._op, self._op.layout.members[name], constraint)

    def member(self, name: str, constraint: Constraint) -> None:
        op_verifier.verify_member(self._op, self._op.layout.members[name], constraint)

    def that(self, summary: str, test: Callable[[], object]) -> None:
        op_verifier.verify_that(self._op, summary, test)

    def inferred(self, infer_results: InferResults) -> None:
        op_verifier.verify_result_types(self._op, infer_results(self._op))
