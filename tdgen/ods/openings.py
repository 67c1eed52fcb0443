"""The tokens that the text of a value may start with.

A token is its own text, or a mark that stands for a kind: `%` for a value, `0` for a
number, `"` for a string, `{=` for a dictionary, and so on.
"""

from tdgen.cpp.syntax import Path
from tdgen.ods.format_tree import Group, Literal, Variable, first_parsed, is_directive
from tdgen.ods.model import Definition, Enum, Storage, Surroundings

Tokens = frozenset[str]


def tokens(text: str) -> Tokens:
    return frozenset(text.split())


NOTHING = tokens("")
NUMBER = tokens("0 -")
TYPE = tokens(
    "! ( index none vector tensor memref complex tuple i1 i8 i16 i32 i64 f16 f32 f64 bf16"
)
BRACE = tokens("{ {=")
# What an attribute of a class that only C++ defines, or of an interface, starts with.
_SPECIFIC = NUMBER | tokens('# @ " true false loc dense array strided')
ATTRIBUTE = _SPECIFIC | TYPE | BRACE | tokens("[ unit")

_PLAIN = {
    "int": NUMBER | tokens("true false"),
    "float": NUMBER,
    "bool": tokens("true false 0"),
    "unit": tokens("unit unit_absent"),
    "string": tokens('"'),
}
_BUILTIN = {
    "StringAttr": tokens('"'),
    "ArrayAttr": tokens("["),
    "DictionaryAttr": BRACE,
    "SymbolRefAttr": tokens("@"),
    "FlatSymbolRefAttr": tokens("@"),
    "IntegerAttr": NUMBER | tokens("true false"),
    "BoolAttr": tokens("true false"),
    "FloatAttr": NUMBER,
    "UnitAttr": tokens("unit"),
    "TypeAttr": TYPE,
    "Attribute": ATTRIBUTE,
}
# An optional attribute of any other class is taken to be there if any attribute follows.
_RECOGNIZED = ("StringAttr", "ArrayAttr", "DictionaryAttr", "SymbolRefAttr", "TypeAttr")


class Openings:
    def __init__(self, around: Surroundings) -> None:
        self._definitions = {d.path[-1]: d for d in around.definitions.values()}
        self._enums = {enum.path[-1]: enum for enum in around.enums.values()}

    def of_storage(self, storage: Storage, qualified: bool = False) -> Tokens:
        """Nothing, if only C++ knows."""
        if storage.kind in _PLAIN:
            return _PLAIN[storage.kind]
        if storage.element:
            return self.of_storage(storage.element, qualified)
        if enum := storage.enum or self._enums.get("".join(storage.path[-1:])):
            return tokens(storage.keyword) or _cases(enum)
        return self.of_class(storage.path, qualified)

    def of_class(self, path: Path, qualified: bool = False) -> Tokens:
        name = "".join(path[-1:])
        if definition := self._definitions.get(name):
            body = NOTHING if qualified else self._of_body(definition)
            return body or tokens(definition.name[0])
        if name in _BUILTIN:
            return _BUILTIN[name]
        if name.startswith("Dense") and name.endswith("ArrayAttr"):
            return tokens("array" if qualified else "[")
        if name.endswith(("Type", "TypeInterface")):
            return TYPE
        return _SPECIFIC if name.endswith(("Attr", "AttrInterface")) else NOTHING

    def taken_for(self, path: Path, printed: Tokens) -> Tokens:
        """What a parser takes for an optional value of the class, which prints so."""
        name = "".join(path[-1:])
        if printed is _SPECIFIC or name in _BUILTIN and not name.endswith(_RECOGNIZED):
            return ATTRIBUTE
        return printed

    def _of_body(self, definition: Definition) -> Tokens:
        first = first_parsed(definition.format)
        first = first_parsed(first.then) if isinstance(first, Group) else first
        if isinstance(first, Literal):
            return tokens(first.text)
        if first is None:
            return tokens("<") if definition.has_custom_syntax else NOTHING
        if is_directive(first, "struct"):
            return frozenset(parameter.name for parameter in definition.parameters)
        for parameter in definition.parameters:
            is_first = not isinstance(first, Variable) or parameter.name == first.name
            if is_first:
                # Qualified, so that a definition that holds itself comes to an end.
                return self.of_storage(parameter.storage, qualified=True)
        return NOTHING


def _cases(enum: Enum) -> Tokens:
    return tokens('"' * bool(enum.separator)) | frozenset(
        case.text if case.text.isidentifier() else '"'
        for case in enum.cases
        if case.text
    )
