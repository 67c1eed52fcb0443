"""The `scf` dialect."""

from xdsl.dialects import scf
from xdsl.parser import Parser
from xdsl.traits import SingleBlockImplicitTerminator, ensure_terminator

from tdgen.opt.hosts import Repair


def _parse_switch(parser: Parser) -> scf.IndexSwitchOp:
    """mlir-opt leaves out an empty `scf.yield`, and xDSL does not put it back."""
    op = scf.IndexSwitchOp.parse(parser)
    ensure_terminator(op, SingleBlockImplicitTerminator(scf.YieldOp))
    return op


REPAIRS = {scf.IndexSwitchOp: Repair(_parse_switch)}
