import io
import json
import subprocess

import pytest

from tdgen.diagnostics import TdgenError
from tdgen.tablegen import dump_json, load


def without_places(dump):
    """Equal `Class<args>` in two places give one record, placed at either."""
    for record in dump.values():
        if isinstance(record, dict) and record.get("!anonymous"):
            del record["!locs"]
    return dump


class Bench:
    """Loads text as `main.td` in an empty working folder."""

    def load(self, text, **options):
        with open("main.td", "w", encoding="utf-8", newline="") as file:
            file.write(text)
        return load("main.td", **options)

    def error(self, text, **options):
        with pytest.raises(TdgenError) as caught:
            self.load(text, **options)
        return caught.value.diagnostics[-1]

    def report(self, text):
        """The error and its notes, without the quoted source lines."""
        lines = self.error(text).render().splitlines()
        return [line for line in lines if ": error: " in line or ": note: " in line]

    def json(self, records):
        dump_json(records, stream := io.StringIO())
        return json.loads(stream.getvalue())


class Oracle:
    def __init__(self, program, bench):
        self.program = program
        self.bench = bench
        self.complaint = ""

    def json(self, path, *flags):
        """What llvm-tblgen makes of the file, or None if it refuses."""
        command = [self.program, path, *flags, "--dump-json"]
        done = subprocess.run(command, capture_output=True, timeout=120)
        self.complaint = done.stderr.decode(errors="replace")
        return None if done.returncode else json.loads(done.stdout)

    def assert_agrees(self, text):
        self.assert_same(self.bench.load(text + "\n"))

    def assert_same(self, records, *flags):
        expected = self.json(records.main.path, *flags)
        assert expected is not None, self.complaint
        assert without_places(self.bench.json(records)) == without_places(expected)

    def refuses(self, text):
        with open("oracle.td", "w", encoding="utf-8") as file:
            file.write(text + "\n")
        return self.json("oracle.td") is None


@pytest.fixture
def td(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Bench()


@pytest.fixture
def oracle(llvm_root, td):
    return Oracle(llvm_root / "bin/llvm-tblgen", td)
