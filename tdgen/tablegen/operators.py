"""What each bang operator takes and gives: the checks made where it is written."""

from collections.abc import Callable
from typing import NamedTuple

from tdgen.tablegen import dag_folds, folds, record_folds
from tdgen.tablegen.binder import Binder
from tdgen.tablegen.expressions import (
    Call,
    Concatenation,
    Cond,
    Fold,
    If,
    Iteration,
    Logic,
)
from tdgen.tablegen.operands import Use
from tdgen.tablegen.places import Failure
from tdgen.tablegen.syntax import Node
from tdgen.tablegen.types import (
    ANY_RECORD,
    BIT,
    DAG,
    INT,
    STRING,
    ListType,
    RecordType,
    Type,
    common_type,
)
from tdgen.tablegen.values import List, Value, as_int, type_of

_MANY = 2**31
_TAKES_A_TYPE = ("cast", "exists", "getdagarg", "instances", "isa")


def bang(binder: Binder, node: Node, expected: Type | None) -> Value:
    _, _, name, written, operands = node
    if name not in _OPERATORS:
        known = [f"!{operator}" for operator in _OPERATORS]
        raise Failure(f"unknown operator '!{name}'").suggest(f"!{name}", known)
    bind, fold, least, most = _OPERATORS[name]
    if not least <= len(operands) <= most:
        count = f"{least} to {most}" if least < most else str(least)
        count = f"at least {least}" if most == _MANY else count
        noun = "operand" if most == 1 else "operands"
        raise Failure(f"!{name} takes {count} {noun}, not {len(operands)}")
    if name != "getdagop" and bool(written) != (name in _TAKES_A_TYPE):
        problem = "takes no type" if written else f"needs a type, as in !{name}<T>(...)"
        raise Failure(f"!{name} {problem}")
    return bind(Use(binder, node, expected, fold))


def _arithmetic(use: Use) -> Value:
    type_ = use.gives(INT)
    args = [use.like(index, INT)[0] for index in range(len(use.nodes))]
    return use.chain(args, type_, Logic if use.name in ("and", "or") else Call)


def _comparison(use: Use) -> Value:
    use.gives(BIT)
    left = use.any(0)
    own, takes_records = type_of(left), use.name in ("eq", "ne")
    is_ordered = own is not None and (own is STRING or own.converts_to(INT))
    if own is None or not (is_ordered or (takes_records and own.is_a(ANY_RECORD))):
        kinds = (
            "a number, a string or a record"
            if takes_records
            else "a number or a string"
        )
        raise use.wrong(0, kinds, left)
    return use.call((left, use.like(1, own)[0]), BIT)


def _signature(result: Type, *operands: Type) -> Callable[[Use], Value]:
    def bind(use: Use) -> Value:
        use.gives(result)
        args = [use.like(index, type_)[0] for index, type_ in enumerate(operands)]
        return use.call(tuple(args), result)

    return bind


def _unary(result: Type) -> Callable[[Use], Value]:
    return lambda use: use.call((use.any(0),), result)


def _strconcat(use: Use) -> Value:
    use.gives(STRING)
    args = [use.like(index, STRING)[0] for index in range(len(use.nodes))]
    return use.call(tuple(args), STRING, Concatenation)


def _con(use: Use) -> Value:
    use.gives(DAG)
    return use.chain([use.like(index, DAG)[0] for index in range(len(use.nodes))], DAG)


def _lists(use: Use) -> Value:
    first, type_ = use.like(0, use.expected) if use.expected else use.list_(0)
    args = [first]
    for index in range(1, len(use.nodes)):
        value, type_ = use.like(index, type_)
        args.append(value)
    return use.chain(args, type_)


def _listsplat(use: Use) -> Value:
    value, type_ = use.binder.typed(use.nodes[0])
    return use.call((value, use.exactly(1, INT)), use.gives(type_.list))


def _interleave(use: Use) -> Value:
    values, type_ = use.list_(0)
    if type_ is not STRING.list and not type_.converts_to(INT.list):
        raise use.wrong(0, "a list of strings or numbers", values)
    return use.call((values, use.exactly(1, STRING)), use.gives(STRING))


def _size(use: Use) -> Value:
    value = use.any(0)
    type_ = type_of(value)
    if type_ not in (STRING, DAG) and not isinstance(type_, ListType):
        raise use.wrong(0, "a string, a list or a dag", value)
    return use.call((value,), INT)


def _list_part(use: Use) -> Value:
    """`!head`, `!tail` and `!listflatten`."""
    values, type_ = use.list_(0)
    element = type_.element
    if isinstance(values, List) and not use.binder.dormant:
        if not values.items or (first := type_of(values.items[0])) is None:
            raise use.wrong(0, "a list with a first item", values)
        element = element if use.name == "listflatten" else first
    if use.name == "head" or (use.name != "tail" and isinstance(element, ListType)):
        return use.call((values,), element)
    return use.call((values,), element.list)


def _range(use: Use) -> Value:
    use.gives(INT.list)
    if len(use.nodes) > 1:
        args = [use.exactly(index, INT) for index in range(len(use.nodes))]
        return use.call((*args, 1)[:3], INT.list)
    stop = use.any(0)
    if isinstance(type_of(stop), ListType):
        stop = use.binder.apply(Call("size", folds.size, (stop,), INT, use.at))
    elif type_of(stop) is not INT:
        raise use.wrong(0, "'int' or a list", stop)
    return use.call((0, stop, 1), INT.list)


def _substr(use: Use) -> Value:
    text, start = use.exactly(0, STRING, None), use.exactly(1, INT, None)
    length = use.exactly(2, INT, None) if use.nodes[2:] else 2**63 - 1
    return use.call((text, start, length), use.gives(STRING))


def _find(use: Use) -> Value:
    text, target = use.exactly(0, STRING, None), use.exactly(1, STRING, None)
    start = use.exactly(2, INT, None) if use.nodes[2:] else 0
    return use.call((text, target, start), use.gives(INT))


def _subst(use: Use) -> Value:
    old, new = use.any(0), use.any(1, use.expected)
    subject, type_ = use.binder.typed(use.nodes[2], use.expected)
    return use.call((old, new, subject), type_)


def _type_of_arms(use: Use, args: list[Value], indices: range) -> Type:
    result: Type | None = None
    for index in indices:
        if own := type_of(args[index]):
            shared = common_type(result or own, own)
            if shared is None:
                raise use.wrong(index, f"'{result}' in every arm", args[index])
            result = shared
    if result is None:
        raise Failure(f"the type of this !{use.name} is unknown: every arm is '?'")
    return result


def _if(use: Use) -> Value:
    args = [use.any(0), use.any(1, use.expected), use.any(2, use.expected)]
    return use.call(tuple(args), _type_of_arms(use, args, range(1, 3)), If)


def _cond(use: Use) -> Value:
    binder = use.binder
    was_dormant = is_past = binder.dormant
    args: list[Value] = []
    for index in range(0, len(use.nodes), 2):
        condition = use.any(index)
        holds = as_int(condition)
        binder.dormant = is_past or holds == 0
        args += (condition, use.any(index + 1, use.expected))
        binder.dormant = is_past = is_past or bool(holds)
    binder.dormant = was_dormant
    return use.call(tuple(args), _type_of_arms(use, args, range(1, len(args), 2)), Cond)


def _switch(use: Use) -> Value:
    key, *cases, default = use.nodes
    arms: list[Node] = []
    for case, value in zip(cases[::2], cases[1::2], strict=True):
        arms += (("bang", case[1], "eq", None, (key, case)), value)
    use.nodes = (*arms, ("literal", default[1], 1), default)
    return _cond(use)


def _sort(use: Use) -> Value:
    values, type_ = use.list_(1)
    variables = (use.variable(0, type_.element),)
    key = use.body(variables, None)
    if not (own := type_of(key)) or not (own is STRING or own.converts_to(INT)):
        raise use.wrong(2, "a number or a string to sort by", key)
    return use.call((values, key), use.gives(type_), Iteration, variables)


def _foreach(use: Use) -> Value:
    sequence, expected = use.any(1), use.expected
    type_, is_filter = type_of(sequence), use.name == "filter"
    if type_ is DAG and not is_filter:
        variables = (use.variable(0, use.gives(DAG)),)
        return use.call(
            (sequence, use.body(variables, None)), DAG, Iteration, variables
        )
    if not isinstance(type_, ListType):
        raise use.wrong(1, "a list" if is_filter else "a list or a dag", sequence)
    wanted = None
    if isinstance(expected, ListType):
        wanted = BIT if is_filter else expected.element
    elif expected:
        use.gives(type_)
    variables = (use.variable(0, type_.element),)
    body = use.body(variables, wanted)
    if not is_filter:
        if (element := type_of(body)) is None:
            raise use.wrong(2, "a value with a type", body)
        type_ = element.list
    return use.call((sequence, body), type_, Iteration, variables)


def _foldl(use: Use) -> Value:
    start, type_ = use.binder.typed(use.nodes[0])
    values, list_type = use.list_(1)
    variables = (use.variable(2, type_), use.variable(3, list_type.element))
    body = use.body(variables, None)
    if type_of(body) is not type_:
        raise use.wrong(4, f"'{type_}', the type of its start", body)
    return use.call((start, values, body), type_, Iteration, variables)


def _cast(use: Use) -> Value:
    if use.written is STRING:
        use.fold = folds.to_string
    return use.call((use.any(0),), use.written)


def _isa(use: Use) -> Value:
    return use.call((use.any(0),), INT, detail=use.written)


def _written_class(use: Use) -> Type:
    if not isinstance(use.written, RecordType):
        raise Failure(f"!{use.name} needs a class, not '{use.written}'")
    return use.written


def _exists(use: Use) -> Value:
    return use.call((use.exactly(0, STRING),), INT, detail=use.written)


def _instances(use: Use) -> Value:
    pattern = use.exactly(0, STRING) if use.nodes else ".*"
    return use.call((pattern,), _written_class(use).list, detail=use.written)


def _getdagop(use: Use) -> Value:
    return use.call((use.any(0),), _written_class(use))


def _dag(use: Use) -> Value:
    operator, values = use.any(0), use.any(1)
    if values is not None and not isinstance(type_of(values), ListType):
        raise use.wrong(1, "a list", values)
    names = use.exactly(2, STRING.list, None)
    if values is None and names is None:
        raise Failure("!dag needs its arguments, their names, or both")
    return use.call((operator, values, names), DAG)


def _getdagarg(use: Use) -> Value:
    args = (use.like(0, DAG)[0], use.exactly(1, INT, STRING))
    return use.call(args, use.gives(use.written))


def _set_dag_argument(use: Use) -> Value:
    dag, key = use.any(0), use.exactly(1, INT, STRING)
    new = use.any(2) if use.name == "setdagarg" else use.exactly(2, STRING, None)
    return use.call((dag, key, new), DAG)


class _Operator(NamedTuple):
    bind: Callable[[Use], Value]
    fold: Fold
    least: int
    most: int


_OPERATORS = {
    **{
        name: _Operator(_arithmetic, folds.ARITHMETIC[name], 2, _MANY)
        for name in ("add", "and", "mul", "or", "xor")
    },
    **{
        name: _Operator(_arithmetic, folds.ARITHMETIC[name], 2, 2)
        for name in ("div", "shl", "sra", "srl", "sub")
    },
    **{
        name: _Operator(_comparison, folds.comparison, 2, 2)
        for name in ("eq", "ge", "gt", "le", "lt", "ne")
    },
    "cast": _Operator(_cast, record_folds.cast, 1, 1),
    "con": _Operator(_con, dag_folds.con, 2, _MANY),
    "cond": _Operator(_cond, folds.cond, 2, _MANY),
    "dag": _Operator(_dag, dag_folds.dag, 3, 3),
    "empty": _Operator(_size, folds.size, 1, 1),
    "exists": _Operator(_exists, record_folds.exists, 1, 1),
    "filter": _Operator(_foreach, folds.filter_, 3, 3),
    "find": _Operator(_find, folds.find, 2, 3),
    "foldl": _Operator(_foldl, folds.foldl, 5, 5),
    "foreach": _Operator(_foreach, folds.foreach, 3, 3),
    "getdagarg": _Operator(_getdagarg, dag_folds.argument, 2, 2),
    "getdagname": _Operator(_signature(STRING, DAG, INT), dag_folds.argument, 2, 2),
    "getdagop": _Operator(_getdagop, dag_folds.getdagop, 1, 1),
    "getdagopname": _Operator(_unary(STRING), dag_folds.getdagopname, 1, 1),
    "head": _Operator(_list_part, folds.head_or_tail, 1, 1),
    "if": _Operator(_if, folds.if_, 3, 3),
    "initialized": _Operator(_unary(INT), folds.initialized, 1, 1),
    "instances": _Operator(_instances, record_folds.instances, 0, 1),
    "interleave": _Operator(_interleave, folds.interleave, 2, 2),
    "isa": _Operator(_isa, record_folds.isa, 1, 1),
    "listconcat": _Operator(_lists, folds.listconcat, 2, _MANY),
    "listflatten": _Operator(_list_part, folds.listflatten, 1, 1),
    "listremove": _Operator(_lists, folds.listremove, 2, 2),
    "listsplat": _Operator(_listsplat, folds.listsplat, 2, 2),
    "logtwo": _Operator(_unary(INT), folds.logtwo, 1, 1),
    "match": _Operator(_signature(BIT, STRING, STRING), record_folds.match, 2, 2),
    "not": _Operator(_unary(INT), folds.not_, 1, 1),
    "range": _Operator(_range, folds.range_, 1, 3),
    "repr": _Operator(_unary(STRING), record_folds.repr_, 1, 1),
    "setdagarg": _Operator(_set_dag_argument, dag_folds.argument, 3, 3),
    "setdagname": _Operator(_set_dag_argument, dag_folds.argument, 3, 3),
    "setdagop": _Operator(_signature(DAG, DAG, ANY_RECORD), dag_folds.setdagop, 2, 2),
    "setdagopname": _Operator(
        _signature(DAG, DAG, STRING), dag_folds.setdagopname, 2, 2
    ),
    "size": _Operator(_size, folds.size, 1, 1),
    "sort": _Operator(_sort, folds.sort, 3, 3),
    "strconcat": _Operator(_strconcat, folds.strconcat, 2, _MANY),
    "subst": _Operator(_subst, folds.subst, 3, 3),
    "substr": _Operator(_substr, folds.substr, 2, 3),
    "switch": _Operator(_switch, folds.cond, 4, _MANY),
    "tail": _Operator(_list_part, folds.head_or_tail, 1, 1),
    "tolower": _Operator(_unary(STRING), folds.change_case, 1, 1),
    "toupper": _Operator(_unary(STRING), folds.change_case, 1, 1),
}
