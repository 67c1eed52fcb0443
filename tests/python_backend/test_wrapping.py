import ast

import pytest

from tdgen.backends.rendering.wrapping import wrapped

LONG = "a_rather_long_name_for_a_value"


@pytest.mark.parametrize(
    "line",
    [
        f"found = next(i for i, u in enumerate({LONG}[1], {LONG}[0]) if u == {LONG})",
        f'raise error({LONG}).add("a, (b) and c", {LONG}).add({LONG}, " if ", {LONG})',
        f"total = reduce(lambda {LONG}, b: {LONG} + b, ({LONG},), {LONG}[{LONG}])",
        f"def f({LONG}: int, other_{LONG}: str, third_{LONG}: int) -> None:  # a, (b.cpp:1",
    ],
)
def test_a_wrapped_line_is_short_and_means_the_same(line):
    text = line + "\n    pass" * line.startswith("def")
    made = wrapped(text)
    assert max(map(len, made.split("\n"))) <= 88 < len(line)
    assert ast.dump(ast.parse(made)) == ast.dump(ast.parse(text))
