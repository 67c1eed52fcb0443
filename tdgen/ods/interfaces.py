"""`OpInterface`, `TypeInterface` and `AttrInterface` records."""

from collections.abc import Iterator
from typing import Literal

from tdgen.cpp.syntax import Path
from tdgen.ods import fields
from tdgen.ods.model import Interface, Method
from tdgen.tablegen import Dag, Record, Records

_KINDS: dict[str, Literal["op", "type", "attribute"]] = {
    "OpInterface": "op",
    "TypeInterface": "type",
    "AttrInterface": "attribute",
}
_DECLARATIONS = (
    "extraClassDeclaration",
    "extraSharedClassDeclaration",
    "extraTraitClassDeclaration",
)


def interface_path(record: Record) -> Path:
    namespace = fields.cpp_path(fields.text(record, "cppNamespace"))
    return (*namespace, fields.text(record, "cppInterfaceName"))


def read_interfaces(records: Records) -> Iterator[Interface]:
    for class_, kind in _KINDS.items():
        for record in records.derived_from(class_):
            if not record.is_a("DeclareInterfaceMethods"):
                yield Interface(
                    interface_path(record),
                    kind,
                    tuple(
                        map(interface_path, fields.children(record, "baseInterfaces"))
                    ),
                    tuple(map(_method, fields.children(record, "methods"))),
                    fields.text(record, "description"),
                    "\n".join(fields.text(record, name) for name in _DECLARATIONS),
                    record.span,
                )


def _method(record: Record) -> Method:
    arguments = record.get("arguments")
    pairs = (
        zip(arguments.names, arguments.args, strict=True)
        if isinstance(arguments, Dag)
        else ()
    )
    return Method(
        fields.text(record, "name"),
        fields.code(record, "returnType"),
        tuple(
            (name or f"argument{index}", str(cpp_type))
            for index, (name, cpp_type) in enumerate(pairs)
        ),
        fields.code(record, "body"),
        fields.code(record, "defaultBody"),
        record.is_a("StaticInterfaceMethod"),
        fields.text(record, "description"),
    )
