"""The builtin attributes that hold more in MLIR than xDSL's classes do."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from xdsl.dialect_interfaces.op_asm import OpAsmDialectInterface
from xdsl.dialects import builtin
from xdsl.dialects.builtin import IntAttr, LocationAttr, NoneAttr, StringAttr
from xdsl.ir import Attribute, Operation
from xdsl.irdl import irdl_attr_definition

from tdgen.runtime.xdsl_private import Reopened


@irdl_attr_definition
class FileRange(Reopened, builtin.FileLineColLoc):
    """`"file":1:2 to 3:4`. To xDSL it is the place where it starts."""

    name = "builtin.file_range"

    end_line: IntAttr
    end_column: IntAttr


@irdl_attr_definition
class ResourceAttr(Reopened, builtin.DenseResourceAttr):
    """A `dense_resource` with its bytes, in hexadecimal. They are empty if not known."""

    name = "builtin.dense_resource"

    blob: StringAttr

    @staticmethod
    def blob_of(attribute: builtin.DenseResourceAttr) -> str:
        if isinstance(attribute, ResourceAttr):
            return attribute.blob.data
        # xDSL keeps the bytes of its own attributes in one table for the process.
        table = builtin.Builtin.get_interface(OpAsmDialectInterface)
        return (table and table.lookup(attribute.resource_handle.data)) or ""


class FileResources(NamedTuple):
    """What a file's `{-# ... #-}` sections hold."""

    blobs: dict[str, str]
    # Each tool's entries, as they are printed.
    external: dict[str, list[str]]


# By the module that was read. As in MLIR, they lie beside the IR and not in it.
RESOURCES: WeakKeyDictionary[Operation, FileResources] = WeakKeyDictionary()


@irdl_attr_definition
class DialectLocation(Reopened, builtin.FusedLoc):
    """A dialect's own location, which is its `metadata`, in a class that xDSL knows."""

    name = "builtin.dialect_location"


def as_location(attribute: Attribute | None) -> LocationAttr | None:
    """None if `attribute` is no location."""
    if isinstance(attribute, LocationAttr):
        return attribute
    if not is_dialect_location(attribute):
        return None
    inner = filter(None, map(as_location, attribute.parameters))  # type: ignore[union-attr]
    return DialectLocation.new((builtin.ArrayAttr(inner), attribute))  # type: ignore[arg-type]


def is_dialect_location(attribute: Attribute | None) -> bool:
    return "LocationAttr" in getattr(attribute, "interfaces", ())


def fused(locations: Iterable[LocationAttr], metadata: Attribute) -> LocationAttr:
    """All of `locations` as one, with no repeats and no unknown parts."""
    parts: dict[Any, None] = {}
    for location in locations:
        if type(location) is builtin.FusedLoc and location.metadata == metadata:
            inner: Any = location.locations
            parts |= dict.fromkeys(inner)
        elif not isinstance(location, builtin.UnknownLoc):
            parts[location] = None
    listed: list[LocationAttr] = [*parts] or [builtin.UNKNOWN_LOC]
    if len(listed) == 1 and isinstance(metadata, NoneAttr):
        return listed[0]
    return builtin.FusedLoc(builtin.ArrayAttr(listed), metadata)
