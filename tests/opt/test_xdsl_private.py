"""xDSL still has the private members that tdgen uses, and one file uses them."""

import ast
import re
from pathlib import Path

from xdsl import builder
from xdsl.context import Context
from xdsl.dialects import builtin
from xdsl.ir import Block, Use
from xdsl.parser import Parser
from xdsl.printer import Printer

import tdgen
from tdgen.runtime import xdsl_private

FILE = Path(xdsl_private.__file__)


def xdsl_members():
    op, block = builtin.ModuleOp([]), Block(arg_types=[builtin.i1])
    objects = (op, block, block.args[0], Use(op, 0), builtin.Builtin, Context())
    objects += (Parser(Context(), ""), Printer(), builder)
    return {name for o in objects for name in dir(o) if re.match("_[a-z]", name)}


def test_xdsl_has_every_member_that_is_used():
    used = set(
        re.findall(r'(?:\.|attrgetter\("|    def )(_[a-z]\w+)', FILE.read_text())
    )
    assert len(used) > 15
    assert used - xdsl_members() == set(), "this xDSL has dropped these"


def test_no_other_file_uses_them():
    members, found = xdsl_members(), []
    for path in Path(tdgen.__file__).parent.rglob("*.py"):
        text = path.read_text()
        if path != FILE and "xdsl" in text:
            found += (
                f"{path}:{node.lineno}: {node.attr}"
                for node in ast.walk(ast.parse(text))
                if isinstance(node, ast.Attribute)
                and node.attr in members
                and getattr(node.value, "id", "") != "self"
            )
    assert found == []
