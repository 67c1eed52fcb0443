"""The pieces that each kind of class is written with."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tdgen.cpp.python import quote
from tdgen.cpp.source.declarations import Member
from tdgen.cpp.source.nodes import Path
from tdgen.ods import fields, traits
from tdgen.tablegen import Dag, Record

ODS = "::mlir::ods::"
_ESCAPES = str.maketrans({'"': '\\"', "\\": "\\\\", "\n": "\\n"})


class Written(NamedTuple):
    path: Path
    # The other names that its code declares.
    names: tuple[str, ...]
    code: str
    # More of the class, which is read only as far as it is used.
    members: tuple[Member, ...] = ()


def literal(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def method(returned: str, name: str, taken: str, value: str) -> Member:
    return Member(name, f"{returned} {name}({taken}) {{ return {value}; }}")


def accessor(returned: str, name: str, taken: str, python: str, field: str) -> Member:
    """A method that stands for `python`, in which `{}` is the name of the field."""
    # A meaning has a notation of its own, which no name may bring in.
    meaning = python.format(quote(field)) if field.isidentifier() else ""
    return Member(name, f"{returned} _({taken});", meaning)


def qualified(path: Path) -> str:
    return "::" + "::".join(path)


def substituted(code: str, **meanings: str) -> str:
    """`$_builder` and `$_ctxt` mean the same everywhere."""
    meanings = {
        "_builder": "::mlir::Builder()",
        "_ctxt": f"{ODS}context()",
        **meanings,
    }
    return re.sub(r"\$(\w+)", lambda match: meanings.get(match[1], match[0]), code)


def _bases(record: Record, name: str) -> tuple[list[str], list[Record]]:
    listed = list(traits.flatten(fields.children(record, "traits")))
    bases = []
    for trait in listed:
        namespace = qualified(
            fields.cpp_path(fields.text(trait, "cppNamespace")) + ("",)
        )
        if trait.is_a("InterfaceTrait") and (
            interface := fields.text(trait, "cppInterfaceName")
        ):
            bases += [
                f"{namespace}{interface}_Trait<{name}>",
                f"{ODS}Implements<{namespace}{interface}>",
            ]
        elif trait.is_a("NativeTrait"):
            bases.append(
                f"{namespace}{fields.code(trait, 'trait').removeprefix('::')}<{name}>"
            )
    return bases, listed


def class_text(record: Record, name: str, first: list[str], members: list[str]) -> str:
    bases, listed = _bases(record, name)
    own = [
        traits.pasted_code(record, listed, kind).replace("$cppClass", name)
        for kind in ("Declaration", "Definition")
    ]
    return "\n".join(
        [
            f"struct {name} : {', '.join([*first, *bases])} {{",
            *members,
            *(line for trait in listed for line in _overridden(trait)),
            own[0],
            "};",
            own[1],
        ]
    )


def _overridden(trait: Record) -> Iterator[str]:
    """Where the project's own is not found, the interface's default must not serve."""
    names = fields.strings(trait, "alwaysOverriddenMethods")
    for wanted in fields.children(trait, "methods") if names else ():
        if (name := fields.text(wanted, "name")) in names:
            static = "static " * wanted.is_a("StaticInterfaceMethod")
            listed = ", ".join(declared(arguments_of(wanted.get("arguments"))))
            yield f"{static}{fields.code(wanted, 'returnType')} {name}({listed});"


def arguments_of(dag: object) -> list[tuple[str, str, str]]:
    """The type, name and default of each argument of a builder or a method."""
    pairs = zip(dag.names, dag.args, strict=True) if isinstance(dag, Dag) else ()
    return [
        (
            (
                fields.code(arg, "type"),
                name or f"argument{index}",
                fields.code(arg, "defaultValue"),
            )
            if isinstance(arg, Record)
            else (str(arg), name or f"argument{index}", "")
        )
        for index, (name, arg) in enumerate(pairs)
    ]


def declared(arguments: list[tuple[str, str, str]]) -> list[str]:
    return [
        f"{type_} {name}" + f" = {default}" * bool(default)
        for type_, name, default in arguments
    ]


def body_text(code: str) -> str:
    return f" {{ {code}\n}}" if code else ";"
