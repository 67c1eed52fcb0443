"""What translation leaves to do in examples/project."""

import re

from tdgen.hooks import Hooks

hooks = Hooks()


@hooks.function("isColour")
def is_colour(text):
    return re.fullmatch("#[0-9a-f]{6}", text) is not None


@hooks.fold("dye.dip")
def fold_dip(op, constants):
    return op.cloth if op.minutes.value.data == 0 else None
