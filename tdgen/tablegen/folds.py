"""What each operator computes. A fold gives MISSING until its arguments are known."""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from tdgen.tablegen import limits
from tdgen.tablegen.conversions import cast, convert
from tdgen.tablegen.definitions import Definition
from tdgen.tablegen.expressions import (
    Call,
    FieldName,
    Fold,
    Iteration,
    Resolver,
    Variable,
)
from tdgen.tablegen.places import Failure
from tdgen.tablegen.printing import brief
from tdgen.tablegen.types import INT, STRING, ListType
from tdgen.tablegen.values import (
    MISSING,
    Code,
    Dag,
    Expr,
    List,
    Missing,
    Value,
    as_int,
    make_dag,
    make_list,
    type_of,
    wrap,
)

Args: TypeAlias = tuple[Value, ...]
Result: TypeAlias = Value | Missing


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise Failure("division by zero")
    if (left, right) == (-(2**63), -1):
        raise Failure("the quotient of the smallest int and -1 does not fit 64 bits")
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


def _distance(bits: int) -> int:
    if not 0 <= bits < 64:
        raise Failure(f"a shift must be by 0 to 63 bits, not {bits}")
    return bits


def _arithmetic(compute: Callable[[int, int], int]) -> Fold:
    def fold(call: Call, args: Args, resolver: Resolver) -> Result:
        left, right = as_int(args[0]), as_int(args[1])
        return MISSING if left is None or right is None else wrap(compute(left, right))

    return fold


def _compare(name: str, left: Value, right: Value) -> bool | Missing:
    test = getattr(operator, name)
    if isinstance(left, str) and isinstance(right, str):
        limits.spend(len(left) >> 8)
        return bool(test(left, right))
    if isinstance(left, Definition) and isinstance(right, Definition):
        return bool(test(left, right)) if name in ("eq", "ne") else MISSING
    first, second = as_int(left), as_int(right)
    return MISSING if first is None or second is None else bool(test(first, second))


ARITHMETIC = {
    "add": _arithmetic(operator.add),
    "sub": _arithmetic(operator.sub),
    "mul": _arithmetic(operator.mul),
    "div": _arithmetic(_divide),
    "and": _arithmetic(operator.and_),
    "or": _arithmetic(operator.or_),
    "xor": _arithmetic(operator.xor),
    "shl": _arithmetic(lambda number, bits: number << _distance(bits)),
    "sra": _arithmetic(lambda number, bits: number >> _distance(bits)),
    "srl": _arithmetic(lambda number, bits: number % 2**64 >> _distance(bits)),
}


def comparison(call: Call, args: Args, resolver: Resolver) -> Result:
    return _compare(call.name, args[0], args[1])


def not_(call: Call, args: Args, resolver: Resolver) -> Result:
    number = as_int(args[0])
    return MISSING if number is None else int(not number)


def logtwo(call: Call, args: Args, resolver: Resolver) -> Result:
    number = as_int(args[0])
    if number is not None and number <= 0:
        raise Failure(f"!logtwo needs a positive number, not {number}")
    return MISSING if number is None else number.bit_length() - 1


def if_(call: Call, args: Args, resolver: Resolver) -> Result:
    holds = as_int(args[0])
    return MISSING if holds is None else args[1 if holds else 2]


def cond(call: Call, args: Args, resolver: Resolver) -> Result:
    for index in range(0, len(args), 2):
        holds = as_int(args[index])
        if holds is None:
            return MISSING
        if holds:
            return cast(args[index + 1], call.type)
    raise Failure("no condition of this !cond is true")


def initialized(call: Call, args: Args, resolver: Resolver) -> Result:
    return MISSING if isinstance(args[0], Expr) else int(args[0] is not None)


def size(call: Call, args: Args, resolver: Resolver) -> Result:
    (value,) = args
    if isinstance(value, str):
        count = len(value)
    elif isinstance(value, List | Dag):
        count = len(value.items) - isinstance(value, Dag)
    else:
        return MISSING
    return count if call.name == "size" else int(not count)


def new_string(length: int, resolver: Resolver) -> None:
    """Account for a string before it is built."""
    if length > limits.STRING_SIZE:
        raise limits.exceeded("the length of a string", limits.STRING_SIZE)
    resolver.world.spend(length >> 3)


def _joined(parts: Args, separator: str, resolver: Resolver) -> Result:
    strings, length, is_code = [], 0, False
    for part in parts:
        if type(part) is not str:
            if not isinstance(part, Code):
                return MISSING
            is_code = True
        strings.append(part)
        length += len(part)
    new_string(length + len(separator) * len(parts), resolver)
    text = separator.join(strings)
    return Code(text) if is_code else text


def strconcat(call: Call, args: Args, resolver: Resolver) -> Result:
    return _joined(args, "", resolver)


def interleave(call: Call, args: Args, resolver: Resolver) -> Result:
    values, separator = args
    if not (isinstance(values, List) and isinstance(separator, str)):
        return MISSING
    parts = values.items
    resolver.world.spend(len(parts))
    if values.type.element is not STRING:
        parts = tuple([None if (n := as_int(p)) is None else str(n) for p in parts])
    elif parts and isinstance(parts[0], Code):
        parts = (str(parts[0]), *parts[1:])  # Only later items make the result code.
    return _joined(parts, separator, resolver)


def change_case(call: Call, args: Args, resolver: Resolver) -> Result:
    if not isinstance(args[0], str):
        return MISSING
    new_string(len(args[0]), resolver)
    data = args[0].encode("latin-1")
    return (data.upper() if call.name == "toupper" else data.lower()).decode("latin-1")


def _check_start(call: Call, text: str, start: int) -> None:
    if not 0 <= start <= len(text):
        raise Failure(f"!{call.name} start {start} is outside 0...{len(text)}")


def substr(call: Call, args: Args, resolver: Resolver) -> Result:
    text, start, length = args
    if not (isinstance(text, str) and type(start) is int and type(length) is int):
        return MISSING
    _check_start(call, text, start)
    if length < 0:
        raise Failure(f"!substr length {length} is negative")
    new_string(min(length, len(text) - start), resolver)
    return type(text)(text[start : start + length])


def find(call: Call, args: Args, resolver: Resolver) -> Result:
    text, target, start = args
    if not (isinstance(text, str) and isinstance(target, str) and type(start) is int):
        return MISSING
    _check_start(call, text, start)
    found = text.find(target, start)
    resolver.world.spend((len(text) if found < 0 else found) - start >> 5)
    return found


def subst(call: Call, args: Args, resolver: Resolver) -> Result:
    old, new, subject = args
    if isinstance(old, str) and isinstance(new, str) and isinstance(subject, str):
        if not old:
            raise Failure("!subst cannot replace the empty string")
        growth = subject.count(old) * max(0, len(new) - len(old))
        new_string(len(subject) + growth, resolver)
        return str(subject).replace(old, new)
    if all(isinstance(arg, Definition) for arg in args):
        return new if subject is old else subject
    # Three bare variables are matched by name, before any has a value.
    if all(isinstance(arg, Variable | FieldName) for arg in args):
        return new if brief(subject) == brief(old) else subject
    return MISSING


def new_list(length: int, resolver: Resolver) -> None:
    """Account for a list or a dag before it is built."""
    if length > limits.VALUE_SIZE:
        raise limits.exceeded("the size of a list or dag", limits.VALUE_SIZE)
    resolver.world.spend(length)


def listconcat(call: Call, args: Args, resolver: Resolver) -> Result:
    left, right = args
    if not (isinstance(left, List) and isinstance(right, List)):
        return MISSING
    new_list(len(left.items) + len(right.items), resolver)
    items = left.items + right.items
    if isinstance(left, Expr) or isinstance(right, Expr):
        return make_list(items, left.type)
    return List(left.type, items, left.size + right.size, max(left.depth, right.depth))


def listsplat(call: Call, args: Args, resolver: Resolver) -> Result:
    value, count = args
    element = type_of(value)
    if element is None or type(count) is not int:
        return MISSING
    if count < 0:
        raise Failure(f"!listsplat count {count} is negative")
    new_list(count, resolver)
    return make_list((value,) * count, element.list)


def listremove(call: Call, args: Args, resolver: Resolver) -> Result:
    values, unwanted = args
    if not (isinstance(values, List) and isinstance(unwanted, List)):
        return MISSING
    resolver.world.spend(limits.FIELD_COST * (len(values.items) + len(unwanted.items)))

    def key(value: Value) -> Value:
        return value if isinstance(value, str | Definition) else as_int(value)

    keys = {key(value) for value in unwanted.items} - {None}
    return make_list(
        tuple([v for v in values.items if key(v) not in keys]), values.type
    )


def listflatten(call: Call, args: Args, resolver: Resolver) -> Result:
    (outer,) = args
    if not isinstance(outer, List):
        return MISSING
    if not isinstance(outer.type.element, ListType):
        return outer
    new_list(outer.size, resolver)
    items: list[Value] = []
    for inner in outer.items:
        if not isinstance(inner, List):
            return MISSING
        items += inner.items
    return make_list(tuple(items), outer.type.element)


def head_or_tail(call: Call, args: Args, resolver: Resolver) -> Result:
    (values,) = args
    if not isinstance(values, List):
        return MISSING
    if not values.items:
        raise Failure(f"!{call.name} of an empty list")
    if call.name == "head":
        return values.items[0]
    new_list(len(values.items), resolver)
    return make_list(values.items[1:], values.type)


def _numbers(start: int, stop: int, step: int, resolver: Resolver) -> List:
    count = max(0, -((start - stop) // step))
    new_list(count, resolver)
    resolver.world.spend(4 * count)
    return List(INT.list, tuple(range(start, stop, step)), count, 1)


def range_(call: Call, args: Args, resolver: Resolver) -> Result:
    start, stop, step = args
    if not (type(start) is int and type(stop) is int and type(step) is int):
        return MISSING
    if step == 0:
        raise Failure("the step of !range cannot be 0")
    return _numbers(start, stop, step, resolver)


def inclusive_range(call: Call, args: Args, resolver: Resolver) -> Result:
    first, last = args
    if not (type(first) is int and type(last) is int):
        return MISSING
    step = 1 if first <= last else -1
    return _numbers(first, last + step, step, resolver)


def subscript(call: Call, args: Args, resolver: Resolver) -> Result:
    values, selection = args
    if not isinstance(values, List):
        return MISSING
    items = []
    for index in selection.items if isinstance(selection, List) else (selection,):
        # Out of range is no error yet: LLVM's headers do it in fields that nobody reads.
        if type(index) is not int or not 0 <= index < len(values.items):
            return MISSING
        items.append(values.items[index])
    if not isinstance(selection, List):
        return items[0]
    new_list(len(items), resolver)
    return make_list(tuple(items), values.type)


def _body(call: Call, args: Args, resolver: Resolver) -> Callable[[Args], Value]:
    """The last argument of an iteration, as a function of its variables."""
    assert isinstance(call, Iteration)
    inner = Resolver(resolver.world, {}, resolver.record)
    names = [variable.name for variable in call.detail]

    def evaluate(values: Args) -> Value:
        resolver.world.spend(limits.OPERATOR_COST)
        inner.bound.update(zip(names, values, strict=True))
        return inner.one(args[-1])

    return evaluate


def foreach(call: Call, args: Args, resolver: Resolver) -> Result:
    sequence = args[0]
    if not isinstance(sequence, List | Dag):
        return MISSING
    body = _body(call, args, resolver)
    if isinstance(sequence, List):
        return make_list(tuple([body((item,)) for item in sequence.items]), call.type)

    def over(dag: Dag) -> Dag:
        items = [body(dag.items[:1])]
        items += [over(a) if isinstance(a, Dag) else body((a,)) for a in dag.items[1:]]
        return make_dag(tuple(items), dag.labels)

    return over(sequence)


def filter_(call: Call, args: Args, resolver: Resolver) -> Result:
    if not isinstance(args[0], List):
        return MISSING
    body, kept = _body(call, args, resolver), []
    for item in args[0].items:
        holds = as_int(body((item,)))
        if holds is None:
            return MISSING
        if holds:
            kept.append(item)
    return make_list(tuple(kept), call.type)


def sort(call: Call, args: Args, resolver: Resolver) -> Result:
    if not isinstance(args[0], List):
        return MISSING
    body, items = _body(call, args, resolver), args[0].items
    keys: list[Any] = [body((item,)) for item in items]
    keys = [key if isinstance(key, str) else as_int(key) for key in keys]
    if None in keys:
        return MISSING
    order = sorted(range(len(items)), key=keys.__getitem__)
    return make_list(tuple([items[index] for index in order]), call.type)


def foldl(call: Call, args: Args, resolver: Resolver) -> Result:
    total, values = args[:2]
    if not isinstance(values, List):
        return MISSING
    body = _body(call, args, resolver)
    for item in values.items:
        total = body((total, item))
    return total


def to_string(call: Call, args: Args, resolver: Resolver) -> Result:
    (value,) = args
    if isinstance(value, Definition):
        return value.name
    number = as_int(value)
    return convert(value, STRING) if number is None else str(number)
