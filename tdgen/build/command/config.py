"""The jobs in `[tool.tdgen]` of `pyproject.toml`."""

import os
import re
import tomllib
from typing import TYPE_CHECKING, Any

from tdgen.build.job import Job, emit_kinds

if TYPE_CHECKING:
    from tdgen.diagnostics import TdgenError

FILE_NAME = "pyproject.toml"

_KEYS: dict[str, type] = {
    "inputs": list,
    "output": str,
    "emit": list,
    "include-dirs": list,
    "defines": list,
    "dialect": list,
    "hooks": list,
    "templates": list,
    "depfile": str,
    "cpp": list,
    "no-cpp": bool,
    "stamp": str,
    "strict": bool,
    "check-intrinsics": bool,
}
_REQUIRED = ("inputs", "output")
_PATHS = ("inputs", "output", "include-dirs", "templates", "depfile", "stamp", "cpp")
_EXPECTED = {list: "a list of strings", str: "a string", bool: "true or false"}
_COMMENT_OR_STRING = re.compile(r"""#.*|("(?:[^"\\\n]|\\.)*"|'[^'\n]*')""")
_JOB_HEADER = r"(?m)^[ \t]*\[\[\s*tool\.tdgen\.jobs\s*\]\]"


def find_project() -> str | None:
    """The nearest `pyproject.toml`: relative if it is in the working folder."""
    folder = ""
    while not os.path.isfile(path := os.path.join(folder, FILE_NAME)):
        current = os.path.abspath(folder)
        folder = os.path.dirname(current)
        if folder == current:
            return None
    return path


def read_jobs(path: str) -> list[Job]:
    """The file's jobs, with their paths taken from its folder."""
    return _Reader(path).jobs()


class _Reader:
    def __init__(self, path: str) -> None:
        self.path = path
        self.text = ""

    def jobs(self) -> list[Job]:
        tools = self.document().get("tool")
        table = tools.get("tdgen") if isinstance(tools, dict) else None
        if not isinstance(table, dict):
            raise self.error("no input file is given, and there is no [tool.tdgen]", 0)
        start = self.text.find("[tool.tdgen")
        self.check_keys(table, ["jobs"], "[tool.tdgen]", start)
        jobs = table.get("jobs")
        if not (jobs and _is_list_of(dict, jobs)):
            raise self.error("[tool.tdgen] needs [[tool.tdgen.jobs]] tables", start)
        starts = [header.start() for header in re.finditer(_JOB_HEADER, self.text)]
        if len(starts) != len(jobs):
            starts = [start] * len(jobs)
        return list(map(self.job, jobs, starts))

    def document(self) -> dict[str, Any]:
        try:
            with open(
                self.path, encoding="utf-8-sig", errors="surrogateescape"
            ) as file:
                self.text = file.read()
            for found in _COMMENT_OR_STRING.finditer(self.text):
                if found[1] and (byte := re.search("[\udc80-\udcff]", found[1])):
                    raise self.error(
                        "this text is not UTF-8", found.start() + byte.start()
                    )
            return tomllib.loads(self.text)
        except OSError as failure:
            raise self.error(f"cannot read it: {failure.strerror}", 0) from failure
        except tomllib.TOMLDecodeError as failure:
            message, _, place = str(failure).rpartition(" (at ")
            offset = len(self.text)
            if numbers := re.findall(r"\d+", place):
                line, column = map(int, numbers)
                offset += column - 1 - len(self.text.split("\n", line - 1)[-1])
            raise self.error(f"invalid TOML: {message}", offset) from failure

    def job(self, table: dict[str, Any], start: int) -> Job:
        self.check_keys(table, list(_KEYS), "a tdgen job", start)
        for key in _REQUIRED:
            if not table.get(key):
                raise self.error(f"a tdgen job needs '{key}'", start)
        settings = {
            key.replace("-", "_"): self.setting(key, value, start)
            for key, value in table.items()
        }
        return Job(**settings)

    def setting(self, key: str, value: Any, start: int) -> Any:
        kind = _KEYS[key]
        if kind is list and isinstance(value, str):
            value = [value]
        if not (_is_list_of(str, value) if kind is list else isinstance(value, kind)):
            message = f"'{key}' must be {_EXPECTED[kind]}"
            raise self.error(message, self.find(key, start))
        if key == "emit":
            try:
                return emit_kinds(value)
            except ValueError as unknown:
                raise self.error(f"'emit': {unknown}", self.find(key, start)) from None
        if key not in _PATHS:
            return tuple(value) if kind is list else value
        folder = os.path.dirname(self.path)
        if kind is list:
            return tuple(os.path.join(folder, path) for path in value)
        return os.path.join(folder, value)

    def check_keys(
        self, table: dict[str, Any], known: list[str], where: str, start: int
    ) -> None:
        for key in table:
            if key not in known:
                message = f"unknown key '{key}' in {where}"
                raise self.error(message, self.find(key, start), key, known)

    def find(self, key: str, start: int) -> int:
        """Where `key` is set. tomllib keeps no places, so this is a search."""
        setting = re.compile(rf"(?<![\w-]){re.escape(key)}[\"']?\s*[=\].]")
        match = setting.search(self.text, start)
        return match.start() if match else start

    def error(
        self, message: str, offset: int, typo: str = "", known: list[str] | None = None
    ) -> "TdgenError":
        from tdgen.diagnostics import Source, Span, did_you_mean, error, note

        span = Span(Source(self.path, self.text), max(offset, 0))
        if known is None:
            return error(message, span)
        listed = note("the keys are: " + ", ".join(known))
        return error(message, span, *(did_you_mean(typo, known) or [listed]))


def _is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)
