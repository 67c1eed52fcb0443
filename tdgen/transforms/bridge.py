"""Between generated classes and xDSL's own, for the code that knows only xDSL's.

An op keeps its values, its regions and its place; only the object is exchanged. One
that the other class cannot hold whole stays as it is.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress

from xdsl.context import Context
from xdsl.ir import Operation, Region

from tdgen.asm.recasting import Misfit, Recaster
from tdgen.ir import twins
from tdgen.ir.context import Definitions, LayeredContext, layered
from tdgen.ir.kinds import is_xdsls, kind_of
from tdgen.ir.places import op_error
from tdgen.ir.verifier import verify_foreign, verify_module
from tdgen.ir.walks import ops_in, outermost
from tdgen.runtime.analyses import remembering
from tdgen.runtime.ops.base import Op
from tdgen.transforms.pinning import Pinned, pinned

# Each new op, with the one that it stands for.
Exchanges = dict[Operation, Operation]
_Choice = tuple[type[Operation], Definitions] | None


def to_generated(root: Operation, context: LayeredContext) -> Exchanges:
    """Give each of xDSL's ops in `root` its generated class, if there is one."""
    context = context.view(generated=True)
    recaster, done = Recaster(context), {}
    for op in (root, *ops_in(root)):
        if found := _generated_class(type(op), context):
            try:
                done[twins.exchange(op, recaster.twin(op, *found, exact=True))] = op
            except Misfit as problem:
                _undo(done)
                raise op_error(op, str(problem)) from None
    _mend_bodies(done, context)
    return done


def to_xdsl(root: Operation, context: LayeredContext, for_pass: bool) -> Exchanges:
    """Give the ops inside `root` xDSL's classes.

    A program gets those that its context names. A pass gets all that xDSL has, but
    only for ops that xDSL understands in full, or it would rewrite them wrongly.
    """
    context = context.view(generated=False)
    recaster = Recaster(context)
    done: Exchanges = {}
    choose = _xdsl_class if for_pass else _named_class
    for op in ops_in(root):
        is_free = isinstance(op, Op) and not isinstance(op, Pinned)
        if (
            is_free
            and (found := choose(op.name, context))
            and not _missing_body(op, context)
        ):
            with suppress(Misfit):
                done[twins.exchange(op, recaster.twin(op, *found, for_pass))] = op
    while for_pass and (refused := [op for op in done if not _xdsl_accepts(op)]):
        _undo({op: done.pop(op) for op in refused})
    return done


@contextmanager
def generated_classes(
    root: Operation, context: Context | None = None, changes: bool = True
) -> Iterator[Operation]:
    """`root` with generated classes, for a function that may be handed xDSL's.

    Afterwards the ops that are still there are the objects that they were.
    """
    context = layered(context)
    done = to_generated(outermost(root), context)
    try:
        yield next((new for new, old in done.items() if old is root), root)
    finally:
        if not changes:
            _undo(done)
        elif done:
            _restore(done, context)


@contextmanager
def xdsl_classes(
    root: Operation, context: LayeredContext, for_pass: bool
) -> Iterator[None]:
    """For a pass on xDSL's classes. Afterwards `root` has generated ones again."""
    with pinned(root) if for_pass else nullcontext():
        done = to_xdsl(root, context, for_pass)
        given = {op: (dict(op.properties), dict(op.attributes)) for op in done}
        try:
            yield
        finally:
            for op, old in done.items():
                is_same = given[op] == (op.properties, op.attributes)
                if is_same and not twins.is_erased(op):
                    twins.exchange(op, old)
    _mend_bodies((op for op in done.values() if not twins.is_erased(op)), context)
    to_generated(root, context)


def has_generated_core(root: Operation, context: LayeredContext) -> bool:
    """Whether `root` has generated classes only, though xDSL has some of its ops."""
    context, classes = context.view(generated=False), {*map(type, ops_in(root))}
    if any(_generated_class(cls, context.view(generated=True)) for cls in classes):
        return False
    return any(_named_class(c.name, context) for c in classes if issubclass(c, Op))


def verify(root: Operation, context: LayeredContext) -> None:
    """Verify IR of generated classes, among which may be ops that only xDSL has."""

    def foreign(ops: Sequence[Operation]) -> None:
        # Their verifiers expect xDSL's classes inside and around them.
        done = to_xdsl(outermost(root), context, for_pass=True)
        try:
            verify_foreign(ops)
        finally:
            _undo(done)

    with remembering():
        verify_module(root, context, foreign)


def _generated_class(cls: type[Operation], context: LayeredContext) -> _Choice:
    if not (kind_of(cls).is_foreign and is_xdsls(cls)):
        return None
    found = context.find_op(cls.name, custom=False)
    return found if found and issubclass(found[0], Op) else None


def _named_class(name: str, context: LayeredContext) -> _Choice:
    found = context.find_op(name, custom=False)
    return found if found and is_xdsls(found[0]) else None


def _xdsl_class(name: str, context: LayeredContext) -> _Choice:
    source = context.handwritten(name.partition(".")[0])
    return (source.ops[name], source) if source and name in source.ops else None


def _missing_body(op: Operation, context: LayeredContext) -> Region | None:
    """The body that a named op of `linalg` implies, if it has another.

    xDSL never prints that body, and neither its constructors nor its passes keep it right.
    """
    is_linalg = op.regions and op.name.startswith("linalg.")
    for package in context.packages("linalg") if is_linalg else ():
        if build := package.HOOKS.find("method", "linalg::regionBuilder"):
            body: Region | None = build(op)
            return body
    return None


def _mend_bodies(ops: Iterable[Operation], context: LayeredContext) -> None:
    for op in ops:
        if body := _missing_body(op, context):
            for block in [*op.regions[0].blocks]:
                op.regions[0].erase_block(block)
            body.move_blocks(op.regions[0])


def _xdsl_accepts(op: Operation) -> bool:
    if op.name == "linalg.yield" and isinstance(op.parent_op(), Op):
        return False
    # xDSL reports what it does not expect through exceptions of every kind.
    with suppress(Exception):
        op.verify_()
        return True
    return False


def _undo(done: Exchanges) -> None:
    for new, old in done.items():
        twins.exchange(new, old)


def _restore(done: Exchanges, context: LayeredContext) -> None:
    """Undo `to_generated` after a rewrite, which may have edited or erased any op."""
    context = context.view(generated=False)
    recaster = Recaster(context)
    for new, old in done.items():
        source = context.handwritten(kind_of(type(old)).dialect)
        if source and not twins.is_erased(new):
            with suppress(Misfit):
                twin = recaster.twin(new, type(old), source, exact=False)
                old.properties, old.attributes = twin.properties, twin.attributes
                twins.exchange(new, old)
