"""docs/hook-helpers.md is a promise: each function has the parameters that it shows."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
SECTIONS = dict(
    section.split("\n", 1)
    for section in (DOCS / "hook-helpers.md").read_text().split("\n## ")[1:]
)


@pytest.mark.parametrize("module", SECTIONS)
def test_signatures(module):
    members = vars(import_module(f"tdgen.runtime.{module}"))
    cells = re.findall(r"^\| (`.*?) \|", SECTIONS[module], re.MULTILINE)
    calls = re.findall(r"`(\w+)\((.*?)\)`", " ".join(cells))
    assert calls
    for name, listed in calls:
        shown = listed.replace("*", "").split(", ")
        actual = inspect.signature(members[name]).parameters
        assert [parameter for parameter in actual if parameter in shown] == shown, name


@pytest.mark.parametrize("page", ["hook-helpers.md", "core-dialects.md"])
def test_examples_run(page):
    examples = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})
