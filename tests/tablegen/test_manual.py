"""The examples in docs/tablegen.md print what the page says."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/tablegen.md").read_text()
BLOCKS = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)


def test_the_back_end(td, capsys):
    source, script, output = BLOCKS[:3]
    Path("pots.td").write_text(source)
    exec(script, {})
    assert capsys.readouterr().out == output


def test_the_error(td):
    source, output = BLOCKS[3:]
    assert td.error(source).render() + "\n" == output.replace("pots.td", "main.td")
