"""The operators that look at records, or look records up by name."""

import re

from tdgen.tablegen import limits
from tdgen.tablegen.conversions import convert
from tdgen.tablegen.definitions import ClassUse, Definition, superclass_names
from tdgen.tablegen.expressions import Call, Resolver, Variable, variables_in
from tdgen.tablegen.folds import Args, Result, new_string
from tdgen.tablegen.places import Failure
from tdgen.tablegen.printing import describe, show
from tdgen.tablegen.regexes import Pattern
from tdgen.tablegen.types import RecordType, Type
from tdgen.tablegen.values import MISSING, Code, Expr, make_list, type_of


def instance(call: Call, args: Args, resolver: Resolver) -> Result:
    """`Class<args>`."""
    for arg in args:
        if isinstance(arg, str):
            resolver.world.work -= len(arg) >> 8  # It is compared with earlier ones.
        elif type(arg) is Variable or (
            isinstance(arg, Expr) and variables_in([arg], first_only=True)
        ):
            return MISSING
    assert isinstance(call.detail, ClassUse) and call.at is not None
    return resolver.world.instance(call.detail, args, call.at)


def field(call: Call, args: Args, resolver: Resolver) -> Result:
    record, name = args[0], call.detail
    if not isinstance(record, Definition):
        return MISSING
    if record is resolver.record:
        raise Failure(f"'{record.name}' cannot read its field '{name}' through itself")
    assert isinstance(name, str)
    value = record.values.get(name, MISSING)
    return MISSING if isinstance(value, Expr) else value


def _named(name: str, resolver: Resolver) -> Definition | None:
    """A record sees itself only at the end, when its type is complete."""
    own = resolver.record
    if resolver.final and own is not None and own.name == name:
        return own
    return resolver.world.records.get(name)


def cast(call: Call, args: Args, resolver: Resolver) -> Result:
    (name,) = args
    if not (isinstance(name, str) and isinstance(call.type, RecordType)):
        return convert(name, call.type)
    record = _named(name, resolver)
    if record is None:
        if not resolver.final:
            return MISSING
        failure = Failure(f"undefined reference to record '{name}'")
        raise failure.suggest(name, resolver.world.records)
    if not record.type.is_a(call.type):
        raise Failure(
            f"expected a record of type '{call.type}', got {describe(record)}"
        )
    return record


def exists(call: Call, args: Args, resolver: Resolver) -> Result:
    assert isinstance(call.detail, Type)
    if not isinstance(args[0], str):
        return MISSING
    if record := _named(args[0], resolver):
        return int(record.type.is_a(call.detail))
    return 0 if resolver.final else MISSING


def isa(call: Call, args: Args, resolver: Resolver) -> Result:
    assert isinstance(call.detail, Type)
    own = type_of(args[0])
    if own is None:
        return MISSING
    if own.converts_to(call.detail):
        return 1
    may_yet_be = isinstance(call.detail, RecordType) and isinstance(args[0], Expr)
    return MISSING if may_yet_be else 0


def instances(call: Call, args: Args, resolver: Resolver) -> Result:
    assert isinstance(call.detail, Type)
    if not isinstance(args[0], str) or (resolver.record and not resolver.final):
        return MISSING
    world = resolver.world
    world.spend(limits.FIELD_COST * len(world.records))
    pattern = Pattern(args[0], world.spend)
    names = [
        name
        for name, record in world.records.items()
        if record.type.is_a(call.detail) and pattern.occurs_in(name)
    ]
    names.sort(key=_natural_order)
    return make_list(tuple([world.records[name] for name in names]), call.type)


def _natural_order(name: str) -> str:
    """Longer runs of digits sort later, so that `a9` comes before `a10`."""
    return re.sub(r"[0-9]+", lambda digits: f"0{len(digits[0]):09}{digits[0]}", name)


def match(call: Call, args: Args, resolver: Resolver) -> Result:
    text, pattern = args
    if not (isinstance(text, str) and isinstance(pattern, str)):
        return MISSING
    return Pattern(pattern, resolver.world.spend).occurs_in(text)


def repr_(call: Call, args: Args, resolver: Resolver) -> Result:
    (value,) = args
    if isinstance(value, Expr):
        return MISSING
    if not isinstance(value, Definition):
        text = show(value)
        resolver.world.spend(len(text))
        return text
    classes = " ".join(superclass_names(value))
    text = f"{value.name} {{\t// {classes}\n" if classes else f"{value.name} {{\n"
    fields = value.fields
    for name in sorted(fields, key=lambda name: not fields[name].may_stay_open):
        keyword = "field " if fields[name].may_stay_open else ""
        type_ = "code" if isinstance(value.values[name], Code) else fields[name].type
        text += f"  {keyword}{type_} {name} = {show(value.values[name])};\n"
        new_string(len(text), resolver)
    resolver.world.spend(len(text))
    return text + "}\n"
