"""From a path to records: preprocess, parse or recall, and evaluate."""

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import TypeAlias

from tdgen.diagnostics import TdgenError
from tdgen.tablegen import limits
from tdgen.tablegen.pieces import SyntaxCache, parse_pieces
from tdgen.tablegen.places import Failure
from tdgen.tablegen.preprocess import Preprocessor
from tdgen.tablegen.records import Records
from tdgen.tablegen.statements import Interpreter
from tdgen.tablegen.world import World

StrPath: TypeAlias = str | os.PathLike[str]


class HeadStart:
    """Idle-time work for the next `load`: all that came before a file's last piece.

    That is usually its includes. It serves one load, and only if they are unchanged.
    """

    def __init__(self, records: Records, cache: SyntaxCache | None = None) -> None:
        pieces = records._pieces
        filled = [index for index, piece in enumerate(pieces) if piece.strip()]
        self._pieces = pieces[: filled[-1]] if filled else []
        self._interpreter: Interpreter | None = Interpreter(World())
        try:
            with room_to_work():
                _evaluate(self._interpreter, self._pieces, 0, cache)
        except Failure:
            # The last piece begins in the middle of a statement.
            self._interpreter = None

    def _take(self, pieces: list[str]) -> tuple[Interpreter, int] | None:
        """An interpreter that has run the first of `pieces`, and how many."""
        interpreter, self._interpreter = self._interpreter, None
        done = len(self._pieces)
        if interpreter is None or pieces[:done] != self._pieces:
            return None
        return interpreter, done


def load(
    path: StrPath,
    include_dirs: Iterable[StrPath] = (),
    defines: Iterable[str] = (),
    *,
    cache: SyntaxCache | None = None,
    fallback_dirs: Iterable[StrPath] | None = None,
    observe: Callable[[str], None] | None = None,
    head_start: HeadStart | None = None,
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
    with room_to_work():
        files.read(os.fspath(path))
        started = head_start._take(files.pieces) if head_start else None
        interpreter, done = started or (Interpreter(World()), 0)
        world = interpreter.world
        try:
            _evaluate(interpreter, files.pieces, done, cache)
        except Failure as failure:
            dumps = [files.map.diagnostic(dump, "note") for dump in world.dumps]
            raise TdgenError(*dumps, files.map.diagnostic(failure)) from None
    sources = tuple(files.sources.values())
    return Records(world, files.map, sources, tuple(files.absent), files.pieces)


def parse_only(
    path: str, include_dirs: Sequence[str], defines: Iterable[str], cache: SyntaxCache
) -> None:
    """Fill `cache` for a later `load`, evaluating nothing."""
    files = Preprocessor(include_dirs, _embedded_base(), defines, lambda path: None)
    with room_to_work():
        files.read(path)
        for _ in parse_pieces(files.pieces, 0, cache):
            pass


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


def _evaluate(
    interpreter: Interpreter, pieces: list[str], done: int, cache: SyntaxCache | None
) -> None:
    base = sum(map(len, pieces[:done]))
    meter = limits.METER.set(interpreter.world.spend)
    try:
        for interpreter.base, statements in parse_pieces(pieces[done:], base, cache):
            interpreter.run(statements)
    finally:
        limits.METER.reset(meter)
