"""From a path to records: preprocess, parse or recall, and evaluate."""

import gc
import hashlib
import marshal
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Protocol, TypeAlias, cast

from tdgen.diagnostics import TdgenError
from tdgen.tablegen import limits, syntax
from tdgen.tablegen.places import Failure
from tdgen.tablegen.preprocess import Preprocessor
from tdgen.tablegen.records import Records
from tdgen.tablegen.statements import Interpreter
from tdgen.tablegen.syntax import BadSyntax, Node
from tdgen.tablegen.world import World

StrPath: TypeAlias = str | os.PathLike[str]


class SyntaxCache(Protocol):
    """Keeps parsed text between runs. `get` gives exactly what was `put`, or None."""

    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, data: bytes) -> None: ...


def load(
    path: StrPath,
    include_dirs: Iterable[StrPath] = (),
    defines: Iterable[str] = (),
    *,
    cache: SyntaxCache | None = None,
    fallback_dirs: Iterable[StrPath] | None = None,
    observe: Callable[[str], None] | None = None,
) -> Records:
    """The records that the TableGen file at `path` defines. Raises `TdgenError`.

    `fallback_dirs` is searched last for includes; it defaults to the embedded ODS base.
    `observe` hears of each path before it is tried, whether or not it exists.
    """
    fallback = _embedded_base() if fallback_dirs is None else fallback_dirs
    files = Preprocessor(
        [os.fspath(folder) for folder in include_dirs],
        [os.fspath(folder) for folder in fallback],
        defines,
        observe or (lambda path: None),
    )
    interpreter = Interpreter(world := World())
    with room_to_work():
        files.read(os.fspath(path))
        meter = limits.METER.set(world.spend)
        try:
            for interpreter.base, statements in _parse_pieces(files.pieces, cache):
                interpreter.run(statements)
        except Failure as failure:
            dumps = [files.map.diagnostic(dump, "note") for dump in world.dumps]
            raise TdgenError(*dumps, files.map.diagnostic(failure)) from None
        finally:
            limits.METER.reset(meter)
    return Records(world, files.map, tuple(files.sources.values()), tuple(files.absent))


@contextmanager
def room_to_work() -> Iterator[None]:
    """A deep stack, and no collector: it would scan every record again and again."""
    frames, collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(frames, limits.PYTHON_FRAMES))
    gc.disable()
    try:
        yield
    finally:
        sys.setrecursionlimit(frames)
        if collecting:
            if not gc.get_freeze_count():
                # Makes the new objects old without the scan that would find them so.
                gc.freeze()
                gc.unfreeze()
            gc.enable()


def _embedded_base() -> list[str]:
    folders = import_module("tdgen.defs").__path__
    return [os.path.join(folder, "include") for folder in folders]


def _parse_pieces(
    pieces: list[str], cache: SyntaxCache | None
) -> Iterator[tuple[int, tuple[Node, ...]]]:
    """The place and the statements of each piece, so that each is cached alone."""
    base = 0
    for index, piece in enumerate(pieces):
        try:
            statements = _parse(piece, cache)
            if statements is None:
                # An include in the middle of a statement: read on, in one piece.
                yield base, _parse("".join(pieces[index:]), cache, is_last=True) or ()
                return
        except BadSyntax as problem:
            raise Failure(problem.message, base + problem.at) from None
        yield base, statements
        base += len(piece)


def _parse(
    text: str, cache: SyntaxCache | None, is_last: bool = False
) -> tuple[Node, ...] | None:
    """The statements in `text`, or `None` if it stops in the middle of one."""
    if text.isspace() or not text:
        return ()
    identity = f"{syntax.VERSION} {marshal.version} {is_last} {text}"
    key = f"syntax-{hashlib.sha256(identity.encode()).hexdigest()}"
    if cache is not None and (data := cache.get(key)):
        return cast(tuple[Node, ...] | None, marshal.loads(data))
    from tdgen.tablegen.grammar import parse

    try:
        statements = parse(text)
    except BadSyntax as problem:
        if is_last or problem.at < len(text):
            raise
        statements = None
    if cache is not None:
        cache.put(key, marshal.dumps(statements))
    return statements
