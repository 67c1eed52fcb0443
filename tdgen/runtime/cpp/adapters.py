"""Each function here makes a hook of a translated function."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

from xdsl.ir import Operation, SSAValue
from xdsl.parser import UnresolvedOperand
from xdsl.utils.exceptions import VerifyException

from tdgen.runtime.attributes.definitions import MADE, Definition
from tdgen.runtime.cpp.attributes import dictionary
from tdgen.runtime.cpp.classes import plain
from tdgen.runtime.cpp.copies import frozen
from tdgen.runtime.cpp.failures import (
    CRASHES,
    RUN,
    Attempt,
    Diagnostic,
    Failure,
    Run,
    Stuck,
    error,
)
from tdgen.runtime.cpp.operations import State
from tdgen.runtime.cpp.parser import Parser, Use
from tdgen.runtime.cpp.printer import Printer
from tdgen.runtime.errors import PlainError, Undecided

_Function = Callable[..., Any]
_NO_ANSWER = (Undecided, RecursionError, *CRASHES)


@contextmanager
def _running(function: _Function, is_check: bool = False) -> Iterator[Run]:
    run = Run(function.__globals__["__package__"], is_check)
    token = RUN.set(run)
    try:
        yield run
    finally:
        RUN.reset(token)


def _read(
    function: _Function, parser: Parser, *arguments: Any, needs_value: bool = False
) -> Any:
    with _running(function) as run:
        run.parser = parser
        try:
            with Attempt() as attempt:
                found = function(parser, *arguments)
        except CRASHES as problem:
            if run.errors:
                _refuse_text(parser, run.errors)
            raise Stuck(problem) from problem
        if attempt.failed or needs_value and found is None:
            _refuse_text(parser, run.errors)
    return found


def _refuse_text(parser: Parser, errors: Sequence[Exception]) -> NoReturn:
    first = next(iter(errors), Diagnostic(None, "failed to parse"))
    if not isinstance(first, Diagnostic):
        raise first
    place = first.where if isinstance(first.where, int) else parser.name_place
    prefix = (
        f"custom op '{parser.op_name}' "
        if parser.op_name and isinstance(first.where, int | None)
        else ""
    )
    parser.raw.raise_error(prefix + first.message, place)
    raise AssertionError


def _refuse(owner: Any, errors: Sequence[Exception]) -> NoReturn:
    """The first error counts. Later ones follow it as notes."""
    first, *rest = [
        e if isinstance(e, Diagnostic) else Diagnostic(None, str(e)) for e in errors
    ] or [Diagnostic(None, "failed to verify")]
    if not isinstance(owner, Operation):
        raise VerifyException(first.message)
    problem = PlainError(
        first.where if isinstance(first.where, Operation) else owner, first.message
    )
    later = [*first.notes, *(note for other in rest for note in (other, *other.notes))]
    problem.notes = [(note.where, note.message) for note in later]
    raise problem


def _check(function: _Function, owner: Any, *arguments: Any) -> None:
    with _running(function, is_check=True) as run:
        try:
            function(owner, *arguments)
        except Failure:
            _refuse(owner, run.errors)
        except _NO_ANSWER:
            logging.getLogger(__name__).debug("undecided", exc_info=True)


def op_parser(function: _Function) -> _Function:
    def parse(p: Any) -> None:
        parser = Parser(p.parser, True)
        state = State(parser.location(parser.name_place), p.cls.name, p.cls)
        _read(function, parser, state)
        names = [name for name, _ in state.attributes]
        for name in names if len({*names}) < len(names) else ():
            if names.count(name) > 1:
                p.fail(
                    f"attribute '{name}' occurs more than once in the attribute list"
                )
        p.made = state.create()

    return parse


def _write(function: _Function, printer: Any, *arguments: Any) -> None:
    with _running(function):
        try:
            function(*arguments)
        except _NO_ANSWER:
            logging.getLogger(__name__).debug("undecided", exc_info=True)
            if not hasattr(printer, "restart_in_generic_form"):
                raise
            printer.restart_in_generic_form()


def op_printer(function: _Function) -> _Function:
    return lambda p: _write(function, p.printer, p.op, Printer(p.printer))


def definition_parser(function: _Function) -> _Function:
    def parse(p: Any) -> None:
        type_ = getattr(p.parser, "attribute_type", None)
        p.values[MADE] = _read(function, Parser(p.parser), type_, needs_value=True)

    return parse


def definition_printer(function: _Function) -> _Function:
    def write(p: Any) -> None:
        with _running(function):
            function(p.definition, Printer(p.printer))

    return write


def dialect_parser(function: _Function) -> _Function:
    return lambda raw, *type_: _read(function, Parser(raw), *type_, needs_value=True)


def dialect_printer(function: _Function) -> _Function:
    def write(printer: Any, value: Definition) -> None:
        with _running(function):
            function(value, Printer(printer))

    return write


def _for_cpp(value: Any) -> Any:
    if isinstance(value, UnresolvedOperand) and not isinstance(value, Use):
        return Use(value.span, "%" + value.operand_name, value.index)
    return [*map(_for_cpp, value)] if isinstance(value, list | tuple) else value


def directive_parser(function: _Function) -> _Function:
    def parse(raw: Any, *given: Any, returns: Sequence[Any] = ()) -> Any:
        given = tuple(
            [*g.items()] if isinstance(g, dict) else _for_cpp(g) for g in given
        )
        found = _read(
            function,
            Parser(raw, any(slot.kind != "parameter" for slot in returns)),
            *given,
            None,
        )
        if found is None:
            return None
        kinds = [slot.kind for slot in returns] or ["parameter"] * len(found)
        values = [
            (
                dict(v.properties | dict(v.attributes) if isinstance(v, State) else v)
                if kind in ("attr-dict", "prop-dict")
                else plain(frozen(v)) if kind in ("parameter", "attribute") else v
            )
            for kind, v in zip(kinds, found, strict=True)
        ]
        return values[0] if len(values) == 1 else tuple(values)

    vars(parse)["is_translated"] = True
    return parse


def directive_printer(function: _Function) -> _Function:
    def write(raw: Any, owner: Any, *values: Any) -> None:
        given = (dictionary(v.items()) if isinstance(v, dict) else v for v in values)
        if isinstance(owner, Operation):
            _write(function, raw, Printer(raw), owner, *given)
        else:
            with _running(function):
                function(Printer(raw), owner, *given)

    return write


def op_verifier(function: _Function) -> _Function:
    return lambda op, *more: _check(function, op, *more)


def definition_verifier(function: _Function) -> _Function:
    return lambda value, *user: _check(function, value, lambda: error(None), *user)


def attribute_verifier(function: _Function) -> _Function:
    return lambda op, name, value: _check(function, op, (name, value))


def argument_verifier(function: _Function) -> _Function:
    return lambda op, role, index, name, value: _check(
        function, op, role == "argument", index, (name, value)
    )


def result_types(function: _Function) -> _Function:
    def infer(op: Any) -> list[Any]:
        types: list[Any] = []
        with _running(function) as run:
            try:
                function(op, types)
            except Failure:
                _refuse(op, run.errors or [error(op, "failed to infer returned types")])
        # A parameter whose default has no translation is `None`.
        if any(type_ is None for type_ in types):
            raise Undecided(op.name)
        return types

    return infer


def _names(
    function: _Function, values: Sequence[SSAValue], *arguments: Any
) -> list[str | None]:
    found: dict[int, str] = {}
    with _running(function):
        try:
            function(*arguments, lambda value, name: found.update({id(value): name}))
        except _NO_ANSWER:
            return []
    return [found.get(id(value)) for value in values]


def result_names(function: _Function) -> _Function:
    return lambda op: _names(function, op.results, op)


def argument_names(function: _Function) -> _Function:
    return lambda op, region: _names(function, region.blocks[0].args, op, region)


def own_method(function: _Function) -> _Function:
    """It runs as a part of the hook that calls it, if there is one."""

    def call(*arguments: Any) -> Any:
        if RUN.get(None):
            return function(*arguments)
        with _running(function):
            return function(*arguments)

    return call


def alias(function: _Function) -> _Function:
    def name(value: Any) -> Any:
        with _running(function), suppress(*_NO_ANSWER):
            return function(value)

    return name


def snippet(function: _Function) -> _Function:
    """For the C++ in a constraint. If C++ would have asserted, only it knows the answer."""

    def call(*arguments: Any) -> Any:
        with _running(function, is_check=True):
            try:
                return frozen(function(*arguments))
            except (AttributeError, TypeError) as problem:
                raise Undecided(arguments[0] if arguments else "") from problem

    return call
