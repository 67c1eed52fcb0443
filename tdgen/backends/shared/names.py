"""Python names for whatever a `.td` file may call things."""

import keyword
import re
from collections.abc import Iterable
from functools import cache

from tdgen.hooks import HookKind

# What generated code mentions, at module level and in class bodies and signatures.
_MENTIONED = {
    *("rt", "mlir", "builtin", "llvm_types", "enums", "attributes", "constraints"),
    *(
        "Any",
        "ClassVar",
        "Self",
        "Sequence",
        "HOOKS",
        "self",
        "cls",
        "super",
        "classmethod",
    ),
    *("int", "str", "bool", "float", "tuple", "isinstance"),
}
MODULE_NAMES = {
    *_MENTIONED,
    *("DIALECT", "INTRINSICS", "OPERATIONS", "DEFINITIONS", "ops", "intrinsics"),
    *("all", "any", "dict", "list", "map", "max", "min", "set", "type", "str"),
    "verify_attribute",
    "materialize_constant",
    "TABLES",
    "tables",
    "BIT_LAYOUTS",
    "bit_layouts",
    "annotations",
    "build",
    "interfaces",
    "import_module",
    "TYPE_CHECKING",
}
BUILD_NAMES = {*_MENTIONED, "ops", "annotations"}
# The members of the runtime's base classes; a test keeps these lists complete.
OP_MEMBERS = {
    *_MENTIONED,
    *[
        "add_region",
        "clone",
        "clone_without_regions",
        "create",
        "default_dialect",
        "detach",
        "detach_region",
        "dialect_name",
        "drop_all_references",
        "emit_error",
        "erase",
        "field",
        "get_attr_or_prop",
        "get_region_index",
        "get_toplevel_object",
        "get_trait",
        "get_traits_of_type",
        "has_syntax",
        "has_trait",
        "interfaces",
        "is_ancestor",
        "is_before_in_block",
        "is_structurally_equivalent",
        "layout",
        "location",
        "name",
        "next_op",
        "op_error",
        "operand_types",
        "operands",
        "parent",
        "parent_block",
        "parent_node",
        "parent_op",
        "parent_region",
        "parse",
        "prev_op",
        "print",
        "properties",
        "regions",
        "result_types",
        "results",
        "sized_segments",
        "successor_uses",
        "successors",
        "traits",
        "verify",
        "verify_",
        "walk",
        "walk_blocks",
    ],
}
# The method that a kind of hook becomes. A class has it only where it does something.
HOOK_METHODS: dict[HookKind, str] = {
    "region_verifier": "verify_regions",
    "symbol_uses": "verify_symbol_uses",
    "fold": "fold",
    "result_names": "result_names",
    "argument_names": "argument_names",
    "effects": "effects",
}
OPTIONAL_OP_MEMBERS = {*HOOK_METHODS.values(), "interface_name"}
DEFINITION_MEMBERS = {
    *_MENTIONED,
    *[
        "body_text",
        "check_class",
        "check_parameter",
        "check_that",
        "fields",
        "from_values",
        "get_irdl_definition",
        "interfaces",
        "name",
        "new",
        "parameters",
        "parse_body",
        "parse_parameters",
        "print_body",
        "print_parameters",
        "self_type",
        "self_type_parameter",
        "values",
        "verify",
        "verify_use",
    ],
}
ENUM_MEMBERS = {
    *[
        "as_integer_ratio",
        "bit_count",
        "bit_length",
        "conjugate",
        "denominator",
        "from_bytes",
        "from_spelling",
        "imag",
        "is_integer",
        "mro",
        "name",
        "numerator",
        "real",
        "to_bytes",
        "value",
    ],
}

_WORD_BREAK = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


@cache
def identifier(text: str, prefix: str = "n") -> str:
    """`text` with only ASCII word characters; `prefix` goes before a bad start."""
    word = re.sub(r"\W", "_", text, flags=re.ASCII)
    # Python and its enums give leading underscores meanings of their own.
    return word if word[:1].isalpha() else prefix + word


@cache
def snake_case(text: str) -> str:
    return identifier(_WORD_BREAK.sub("_", text).lower())


def constant_case(text: str) -> str:
    return snake_case(text).upper()


def folder_name(dialect: str) -> str:
    return Namespace(()).add(identifier(dialect))


class Namespace:
    """Hands out distinct names. One that is taken or reserved gains underscores."""

    def __init__(self, reserved: Iterable[str], taken: Iterable[str] = ()) -> None:
        self._reserved = reserved if isinstance(reserved, set) else set(reserved)
        self._taken = set(taken)

    def is_free(self, name: str) -> bool:
        return not (
            name in self._taken or name in self._reserved or keyword.iskeyword(name)
        )

    def add(self, name: str) -> str:
        while not self.is_free(name):
            name += "_"
        self._taken.add(name)
        return name

    def add_all(self, wanted: Iterable[tuple[str, str]]) -> list[str]:
        """Names for pairs of a source name and the Python name that it would like.

        Those that can keep their source name go first, so that adding `from` to an op
        does not rename its `from_`.
        """
        pairs = list(wanted)
        kept = [self.add(b) if a == b and self.is_free(b) else "" for a, b in pairs]
        return [name or self.add(b) for name, (_, b) in zip(kept, pairs, strict=True)]
