"""What a hook can rely on in a definition, as a short digest.

Two files that say the same in other words, as tdgen's and MLIR's do, give one digest.
"""

from collections.abc import Iterator
from hashlib import blake2b

from tdgen.ods.format_tree import Custom, Directive, Element, Variable, walk
from tdgen.ods.model import Attribute, Definition, Dialect, Member, Op


def fingerprint(item: Op | Definition) -> tuple[str, str]:
    """Its name and its digest."""
    return _fingerprint(item, _names_operands(item))


def accepted(dialect: Dialect) -> set[tuple[str, str]]:
    """The dialect's fingerprints. MLIR leaves some intrinsics' operands unnamed."""
    bare = {_fingerprint(op, False) for op in dialect.ops if op.intrinsic}
    return {*map(fingerprint, items(dialect)), *bare}


def directive_uses(dialect: Dialect) -> Iterator[tuple[str, str]]:
    """Each use of a custom directive: its name, and the kinds of its arguments."""
    # Families share their format.
    customs: dict[int, list[Custom]] = {}
    for item in items(dialect):
        if id(item.format) not in customs:
            elements = walk(item.format or ())
            customs[id(item.format)] = [e for e in elements if isinstance(e, Custom)]
        for custom in customs[id(item.format)]:
            yield custom.name, " ".join(_kind(a, item) for a in custom.arguments)


def items(dialect: Dialect) -> list[Op | Definition]:
    return [*dialect.ops, *dialect.definitions]


def _names_operands(item: Op | Definition) -> bool:
    return not isinstance(item, Op) or all(member.is_named for member in item.operands)


def _fingerprint(item: Op | Definition, names_operands: bool) -> tuple[str, str]:
    facts: list[object] = [item.has_custom_syntax, item.has_verifier]
    facts += (
        e.name for e in walk(item.format or ()) if isinstance(e, Custom | Variable)
    )
    if isinstance(item, Op):
        facts.append(item.has_region_verifier)
        facts += (_field(field, names_operands) for field in item.fields.values())
    else:
        facts += ((p.name, bool(p.default)) for p in item.parameters)
    return item.name, blake2b(ascii(facts).encode(), digest_size=6).hexdigest()


def _field(field: Member | Attribute, names_operands: bool) -> tuple[object, ...]:
    if isinstance(field, Attribute):
        return field.name, field.optional, bool(field.default), field.constraint.summary
    name = field.name if names_operands or field.role != "operand" else ""
    return name, field.role, field.arity, field.constraint.summary


def _kind(argument: Element, item: Op | Definition) -> str:
    if isinstance(argument, Directive):
        return (
            f"{argument.name}({' '.join(_kind(a, item) for a in argument.arguments)})"
        )
    if not isinstance(argument, Variable):
        return "code"
    field = item.fields.get(argument.name) if isinstance(item, Op) else None
    return field.role if isinstance(field, Member) else "attribute"
