"""What generated rewrite rules are made of."""

from tdgen.runtime.rewriting.new_ops import Draft, values
from tdgen.runtime.rewriting.rules import (
    Replacement,
    Rule,
    either,
    has_trait,
    made_by,
    plain,
    wrapped_attr,
)

__all__ = [
    "Draft",
    "Replacement",
    "Rule",
    "either",
    "has_trait",
    "made_by",
    "plain",
    "values",
    "wrapped_attr",
]
