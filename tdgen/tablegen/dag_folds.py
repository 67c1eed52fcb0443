"""The operators that build dags and take them apart."""

from typing import TypeVar

from tdgen.tablegen.definitions import Definition
from tdgen.tablegen.expressions import Call, Resolver
from tdgen.tablegen.folds import Args, Result, new_list
from tdgen.tablegen.places import Failure
from tdgen.tablegen.printing import brief, describe
from tdgen.tablegen.values import MISSING, Dag, List, Value, make_dag, type_of

T = TypeVar("T")


def con(call: Call, args: Args, resolver: Resolver) -> Result:
    left, right = args
    if not (isinstance(left, Dag) and isinstance(right, Dag)):
        return MISSING
    operators = [dag.items[0] for dag in (left, right) if dag.items[0] is not None]
    if not all(isinstance(operator, Definition) for operator in operators):
        return MISSING
    if len(set(operators)) > 1:
        first, second = map(brief, operators)
        raise Failure(f"cannot join dags with operators '{first}' and '{second}'")
    new_list(len(left.items) + len(right.items), resolver)
    label = right.labels[0] if left.labels[0] is None else left.labels[0]
    return make_dag(
        (operators[0] if operators else None, *left.items[1:], *right.items[1:]),
        (label, *left.labels[1:], *right.labels[1:]),
    )


def dag(call: Call, args: Args, resolver: Resolver) -> Result:
    operator, values, names = args
    lists = [arg for arg in (values, names) if arg is not None]
    sizes = {len(arg.items) if isinstance(arg, List) else -1 for arg in lists}
    if len(sizes) != 1 or -1 in sizes:
        return MISSING
    blank = (None,) * sizes.pop()
    new_list(2 * len(blank), resolver)
    labels: list[str | None] = [None]
    for name in names.items if isinstance(names, List) else blank:
        if not isinstance(name, str | None):
            return MISSING
        labels.append(name)
    items = values.items if isinstance(values, List) else blank
    return make_dag((operator, *items), tuple(labels))


def getdagop(call: Call, args: Args, resolver: Resolver) -> Result:
    if not isinstance(args[0], Dag):
        return MISSING
    operator = args[0].items[0]
    own = type_of(operator)
    if own is None or not own.is_a(call.type):
        raise Failure(
            f"expected an operator of type '{call.type}', got {describe(operator)}"
        )
    return operator


def getdagopname(call: Call, args: Args, resolver: Resolver) -> Result:
    return args[0].labels[0] if isinstance(args[0], Dag) else MISSING


def setdagop(call: Call, args: Args, resolver: Resolver) -> Result:
    dag, operator = args
    if not (isinstance(dag, Dag) and isinstance(operator, Definition)):
        return MISSING
    new_list(len(dag.items), resolver)
    return make_dag(_with(dag.items, 0, operator), _with(dag.labels, 0, None))


def setdagopname(call: Call, args: Args, resolver: Resolver) -> Result:
    dag, name = args
    if not (isinstance(dag, Dag) and isinstance(name, str)):
        return MISSING
    new_list(len(dag.items), resolver)
    return make_dag(dag.items, _with(dag.labels, 0, name))


def argument(call: Call, args: Args, resolver: Resolver) -> Result:
    """`!getdagarg`, `!getdagname`, `!setdagarg` and `!setdagname`."""
    dag, key = args[:2]
    if not isinstance(dag, Dag) or not (isinstance(key, str) or type(key) is int):
        return MISSING
    index = _position(dag, key)
    if call.name == "getdagname":
        return dag.labels[index]
    if call.name == "getdagarg":
        own = type_of(dag.items[index])
        return dag.items[index] if own and own.converts_to(call.type) else None
    new_list(len(dag.items), resolver)
    if call.name == "setdagarg":
        return make_dag(_with(dag.items, index, args[2]), dag.labels)
    # Like llvm-tblgen, this does not wait for a name that is still unknown.
    label = args[2] if isinstance(args[2], str) else None
    return make_dag(dag.items, _with(dag.labels, index, label))


def _position(dag: Dag, key: Value) -> int:
    count = len(dag.items) - 1
    if isinstance(key, int):
        if not 0 <= key < count:
            raise Failure(f"index {key} is out of range for a dag of {count}")
        return key + 1
    try:
        return dag.labels.index(key, 1)
    except ValueError:
        failure = Failure(f"the dag has no argument named '{key}'")
        raise failure.suggest(str(key), filter(None, dag.labels[1:])) from None


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
