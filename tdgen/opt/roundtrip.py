"""`--verify-roundtrip`: what is printed must read back as the same IR."""

import re

from xdsl.dialects.builtin import ModuleOp

from tdgen.asm.lexer import STRING
from tdgen.asm.parser import read_module
from tdgen.asm.printer import module_text
from tdgen.diagnostics import Source, TdgenError, note
from tdgen.ir.context import LayeredContext
from tdgen.ir.places import error_at, op_error
from tdgen.ir.walks import ops_in

_GENERIC_OP = re.compile(r' *(%[^=]* = )?"')
# A parser may store where it read something, which differs each time.
_PLACE = re.compile(rf"(?<=loc\(){STRING}:\d+:\d+")


def verify_roundtrip(module: ModuleOp, context: LayeredContext) -> None:
    before = module_text(module, context, generic=True).splitlines()
    for generic in (False, True):
        text = module_text(module, context, generic, debuginfo=True)
        try:
            again = read_module(context, Source("<printed>", text), 0, len(text))
        except TdgenError as failure:
            why = failure.diagnostics[0]
            message = "failed to parse the printed text back"
            raise error_at(module, message, note(why.message, why.span)) from failure
        after = module_text(again, context, generic=True).splitlines()
        for index, (old, new) in enumerate(zip(before, after, strict=False)):
            if _PLACE.sub("", old) != _PLACE.sub("", new):
                begun = sum(
                    1 for line in before[: index + 1] if _GENERIC_OP.match(line)
                )
                raise op_error(
                    [module, *ops_in(module)][begun - 1],
                    "does not read back as it was printed",
                    note(f"it was: {old.strip()}"),
                    note(f"it became: {new.strip()}"),
                )
