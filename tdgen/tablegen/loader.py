"""From a path to records: preprocess, parse or recall, and evaluate."""

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import RLock
from typing import TypeAlias

from tdgen.diagnostics import TdgenError
from tdgen.folders import package_folder
from tdgen.tablegen import limits
from tdgen.tablegen.head_start import HeadStart
from tdgen.tablegen.pieces import Sections, SyntaxCache
from tdgen.tablegen.places import Failure
from tdgen.tablegen.preprocess import Preprocessor
from tdgen.tablegen.records import Records
from tdgen.tablegen.world import World

StrPath: TypeAlias = str | os.PathLike[str]

# A load borrows settings of the whole process, so loads take turns.
_TURN = RLock()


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
        world = _evaluate(os.fspath(path), files, cache, head_start or HeadStart())
    sources = tuple(files.sources.values())
    return Records(world, files.map, sources, tuple(files.absent), cache)


def parse_only(
    path: str,
    include_dirs: Sequence[str],
    defines: Iterable[str],
    cache: SyntaxCache,
    done: set[str],
) -> None:
    """Fill `cache` for a later `load`, but for the pieces of text that are `done`."""
    files = Preprocessor(include_dirs, _embedded_base(), defines, lambda path: None)
    with room_to_work(), suppress(TdgenError, Failure):
        files.read(path)
        new = [piece for piece in files.pieces if piece not in done]
        done.update(new)
        for _ in Sections(new).parsed(0, cache):
            pass


@contextmanager
def room_to_work() -> Iterator[None]:
    """A deep stack, and no collector: it would scan every record again and again."""
    with _TURN:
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
    return [os.path.join(package_folder("tdgen.defs"), "include")]


def _evaluate(
    path: str, files: Preprocessor, cache: SyntaxCache | None, head_start: HeadStart
) -> World:
    files.read(path)
    sections = Sections(files.pieces)
    interpreter, done = head_start.resume(path, sections.texts)
    world = interpreter.world
    world.on_redefinition = head_start.forget_after
    meter = limits.METER.set(world.spend)
    try:
        for index, interpreter.base, statements in sections.parsed(done, cache):
            head_start.mark(path, index, interpreter.base)
            interpreter.run(statements)
    except Failure as failure:
        dumps = [files.map.diagnostic(dump, "note") for dump in world.dumps]
        raise TdgenError(*dumps, files.map.diagnostic(failure)) from None
    finally:
        limits.METER.reset(meter)
    return world
