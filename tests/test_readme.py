"""The README's example runs, and the manual's links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MANUAL = [ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES = [ROOT / "README.md", *MANUAL]


def test_the_example_prints_what_its_comments_say(capsys):
    (example,) = re.findall(
        r"```python\n(.*?)```", PAGES[0].read_text("utf-8"), re.DOTALL
    )
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"(?m)^# (.*)", example)


def test_the_table_lists_every_page():
    table = PAGES[0].read_text("utf-8").partition("## Documentation")[2]
    listed = {ROOT / link for link in re.findall(r"\]\((.*?)\)", table)}
    assert {*MANUAL} - listed == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for file, section in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if section:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert section in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]
