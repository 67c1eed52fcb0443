"""Keeping templates in compiled form, as compiling them takes longer than rendering."""

import sys
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2
from jinja2.bccache import Bucket

if TYPE_CHECKING:
    from tdgen.tablegen import SyntaxCache


class CompiledTemplates(jinja2.BytecodeCache):
    """Ours go beside Python's own bytecode, and all go into tdgen's cache.

    Jinja takes a stored form only if it is of the very text of the template.
    """

    def __init__(self, stock_folder: str, cache: "SyntaxCache | None") -> None:
        self._stock_folder = stock_folder
        self._cache = cache
        self._folder = Path(cache_from_source(f"{stock_folder}/__init__.py")).parent
        tag = f"{sys.implementation.cache_tag}.jinja-{jinja2.__version__}"
        self._beside = jinja2.FileSystemBytecodeCache(
            str(self._folder), f"%s.{tag}.pyc"
        )
        self._stock_keys: set[str] = set()

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        key = super().get_cache_key(name, filename)
        if filename and Path(filename).is_relative_to(self._stock_folder):
            self._stock_keys.add(key)
        return key

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._stock_keys:
            self._beside.load_bytecode(bucket)
        if bucket.code is None and self._cache:
            bucket.bytecode_from_string(
                self._cache.get(f"template {bucket.key}") or b""
            )

    def dump_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._stock_keys and not sys.dont_write_bytecode:
            # An installation may be read-only.
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                self._beside.dump_bytecode(bucket)
                return
        if self._cache:
            self._cache.put(f"template {bucket.key}", bucket.bytecode_to_string())
