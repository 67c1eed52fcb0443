"""The C++ expressions that many ops share, such as defaults and type rules."""

from tdgen.backends.meanings.constraints import ConstraintTable
from tdgen.cpp.python import Expression
from tdgen.cpp.scope import Untranslatable, Variables
from tdgen.cpp.translate import Translator
from tdgen.ods.fields import cpp_path


class Snippets:
    """Translations that do not depend on the op, each made once."""

    def __init__(self, table: ConstraintTable) -> None:
        self._symbols = table.symbols
        self._done: dict[tuple[str, str], str | Untranslatable] = {}

    def translate(self, code: str, cpp_type: str = "") -> str | Untranslatable:
        """`$_self` is `t`, of the C++ class `cpp_type`."""
        if (code, cpp_type) not in self._done:
            variables = Variables(
                {"_self": Expression("t", cpp_class=cpp_path(cpp_type))}
            )
            try:
                found: str | Untranslatable
                found = Translator(self._symbols).expression(code, variables).code
            except Untranslatable as failure:
                found = failure
            self._done[code, cpp_type] = found
        return self._done[code, cpp_type]
