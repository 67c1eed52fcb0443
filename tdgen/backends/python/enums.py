"""The view of an enum's class."""

from tdgen.backends.python import code
from tdgen.backends.python.package_symbols import EnumNames
from tdgen.backends.python.views import CaseView, EnumView
from tdgen.cpp.python import quote
from tdgen.ods.model import Enum


def enum_view(enum: Enum, names: EnumNames) -> EnumView:
    unique = {case.symbol: case for case in enum.cases}.values()
    mask = (1 << enum.width) - 1 if enum.separator else -1
    cases = [CaseView(names.cases[c.symbol], c.text, c.value & mask) for c in unique]
    respelled = [
        f"{quote(c.python_name)}: {quote(c.spelling)}"
        for c in cases
        if c.python_name != c.spelling
    ]
    settings = (
        code.bracketed("__spellings__: ClassVar = {", respelled, "}", 1)
        if respelled
        else []
    )
    if enum.separator not in ("", "|"):
        settings.append(f"__separator__ = {quote(enum.separator)}")
    if enum.separator and enum.prefers_groups:
        settings.append("__prefers_groups__ = True")
    base = "rt.Flag" if enum.separator else "rt.Enum"
    docstring = code.docstring(enum.summary.strip() or f"`{enum.path[-1]}`")
    return EnumView(names.class_name, base, docstring, settings, cases)
