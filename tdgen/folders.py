"""Where tdgen's own data is installed."""

import os
from functools import cache
from importlib.util import find_spec


@cache
def package_folder(package: str) -> str:
    """`importlib.resources` would say the same, after importing much that is not needed."""
    spec = find_spec(package)
    assert spec and spec.origin
    return os.path.dirname(spec.origin)
