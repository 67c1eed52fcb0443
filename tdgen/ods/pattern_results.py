"""The result dags of a rewrite rule."""

from tdgen.ods import fields
from tdgen.ods.model import Attribute, Op
from tdgen.ods.pattern_sources import (
    Scope,
    arguments_of,
    is_directive,
    native,
    split_index,
)
from tdgen.ods.pattern_tree import Call, Cpp, Create, Result, Several, Symbol, Use
from tdgen.tablegen import Dag, Record, Value

_TRAILING = ("location", "returnType")


def read_result(scope: Scope, dag: Dag) -> Result:
    operator = scope.operator(dag)
    if operator.name in _TRAILING:
        scope.fail(f"{operator.name} directive can only be used with op creation")
    if operator.name == "replaceWithValue":
        if len(dag.args) != 1:
            scope.fail("replaceWithValue directive must take exactly one argument")
        if dag.name:
            scope.fail("cannot bind symbol to replaceWithValue")
        return scope.use(dag.names[0])
    if operator.name == "variadic":
        return Several(tuple(_argument(scope, *item) for item in arguments_of(dag)))
    if operator.is_a("NativeCodeCall"):
        return _call(scope, operator, dag)
    if not operator.is_a("Op"):
        scope.fail(
            f"'{operator.name}' is no op or NativeCodeCall, so it gives no result"
        )
    return _create(scope, scope.op_of(operator), dag)


def value_count(scope: Scope, result: Result) -> int:
    """How many values a result pattern stands for, a variadic one counting one."""
    match result:
        case Create(bound=Use(index=int())) | Call(bound=Use(index=int())):
            return 1
        case Create(op):
            return len(op.results)
        case Call(returns=returns):
            return returns
    return 1


def _create(scope: Scope, op: Op, dag: Dag) -> Create:
    given, trailing = _split_trailing(scope, dag)
    if len(given) != len(op.arguments):
        scope.fail(
            f"resultant op '{op.name}' argument number mismatch: "
            f"{len(given)} in pattern vs. {len(op.arguments)} in definition"
        )
    for field, (value, _) in zip(op.arguments, given, strict=True):
        is_op = isinstance(value, Dag) and not scope.operator(value).is_a(
            "NativeCodeCall"
        )
        if isinstance(field, Attribute) and is_op:
            what = "property" if field.constraint.is_property else "attribute"
            scope.fail(
                f"only NativeCodeCall allowed in nested dag node for creating {what}"
            )
    arguments = tuple(_argument(scope, *item) for item in given)
    types = None
    if listed := trailing.get("returnType"):
        types = tuple(_type(scope, *item) for item in arguments_of(listed))
    location = _location(scope, trailing.get("location"))
    bound = _bind(scope, dag, Symbol("results", len(op.results)))
    return Create(op, bound, arguments, types, location)


def _call(scope: Scope, record: Record, dag: Dag) -> Call:
    given, trailing = _split_trailing(scope, dag)
    if "returnType" in trailing:
        scope.fail("`NativeCodeCall` cannot have return type specifier")
    arguments = tuple(_argument(scope, *item) for item in given)
    location = _location(scope, trailing.get("location"))
    returns = fields.number(record, "numReturns")
    if dag.name and not returns:
        scope.fail(
            f"symbol '{dag.name}' cannot be bound to a call that returns nothing"
        )
    bound = _bind(scope, dag, Symbol("native", returns))
    return Call(native(record), arguments, returns, bound, None, location)


def _bind(scope: Scope, dag: Dag, symbol: Symbol) -> Use | None:
    if not (dag.name and scope.bind(dag.name, symbol)):
        return None
    scope.check_index(bound := split_index(dag.name))
    return bound


def _argument(scope: Scope, value: Value, name: str | None) -> Result:
    if isinstance(value, Dag):
        return read_result(scope, value)
    if isinstance(value, str):
        scope.fail(f'raw string "{value}" is not supported as an argument')
    if isinstance(value, Record):
        if value.is_a("NativeCodeCall"):
            return Call(native(value), subject=scope.use(name) if name else None)
        if constant := _constant(scope, value):
            return Call(Cpp(constant))
    return scope.use(name)


def _constant(scope: Scope, record: Record) -> str:
    """C++ for the constant that a record stands for, if it does."""
    if record.is_a("ConstantProp"):
        return fields.code(record, "value")
    if record.is_a("EnumCase") or record.is_a("EnumAttrCaseInfo"):
        width, value = fields.number(record, "width"), fields.number(record, "value")
        return f"$_builder.getIntegerAttr($_builder.getIntegerType({width}), {value})"
    if not record.is_a("ConstantAttr"):
        return ""
    attribute = fields.child(record, "attr") or record
    if not (builder := scope.constraints.attribute(attribute).builder):
        scope.fail(
            f"Attribute {attribute.name} does not have the 'constBuilderCall' field"
        )
    return builder.replace("$0", fields.text(record, "value"))


def _split_trailing(
    scope: Scope, dag: Dag
) -> tuple[list[tuple[Value, str | None]], dict[str, Dag]]:
    given, trailing = arguments_of(dag), dict[str, Dag]()
    while given and isinstance(last := given[-1][0], Dag):
        name = next((name for name in _TRAILING if is_directive(last, name)), "")
        if not name:
            break
        if trailing.setdefault(name, last) is not last:
            scope.fail(f"`{name}` directive can only be specified once")
        given.pop()
    return given, trailing


def _type(scope: Scope, value: Value, name: str | None) -> Use | Call:
    if isinstance(value, str):
        return Call(Cpp(value))
    if isinstance(value, Dag) and not scope.operator(value).is_a("NativeCodeCall"):
        scope.fail("nested DAG in `returnType` must be a native code call")
    found = _argument(scope, value, name)
    assert isinstance(found, Use | Call)
    return found


def _location(scope: Scope, dag: Dag | None) -> tuple[Use | str, ...]:
    if dag is None:
        return ()
    if not dag.args:
        scope.fail("At least one argument to location directive required")
    if dag.name:
        scope.fail("cannot bind symbol to location")
    if sum(isinstance(value, str) for value in dag.args) > 1:
        scope.fail("Only one string location may be specified")
    return tuple(
        value if isinstance(value, str) else scope.use(name)
        for value, name in arguments_of(dag)
    )
