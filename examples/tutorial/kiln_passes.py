from typing import Any

from dialects import thrift
from xdsl.context import Context
from xdsl.dialects.builtin import IntegerAttr


class CapHeat(thrift.CapHeat):
    def apply(self, ctx: Context, op: Any) -> None:
        op.celsius = IntegerAttr(min(op.celsius.value.data, self.limit), 32)
