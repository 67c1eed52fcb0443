"""Deciding everything about a dialect's package."""

from typing import TYPE_CHECKING

from tdgen.backends.meanings.constraints import ConstraintTable
from tdgen.backends.meanings.package_symbols import PackageSymbols
from tdgen.backends.meanings.snippets import Snippets
from tdgen.backends.python.assumptions import with_standard_directives
from tdgen.backends.python.attributes.classes import definition_view
from tdgen.backends.python.attributes.enums import enum_view
from tdgen.backends.python.interfaces import InterfaceTable
from tdgen.backends.python.ops.build_functions import build_module
from tdgen.backends.python.ops.classes import OpViews
from tdgen.backends.python.ops.families import share_members
from tdgen.backends.python.tables import table_views
from tdgen.backends.python.view_texts import ViewTexts
from tdgen.backends.python.views import DialectView
from tdgen.backends.shared import docstrings
from tdgen.backends.shared.gaps import GapList
from tdgen.hooks import HookIndex
from tdgen.ods.model import Dialect

if TYPE_CHECKING:
    from tdgen.backends.translation.dialects import Translation


def dialect_view(
    dialect: Dialect,
    hooks: HookIndex,
    texts: ViewTexts,
    translation: "Translation | None" = None,
) -> DialectView:
    if translation:
        hooks = translation.index()
    hooks, assumed = with_standard_directives(dialect, hooks)
    symbols = PackageSymbols(dialect, hooks, translation)
    table = ConstraintTable(symbols)
    snippets = Snippets(table)
    interfaces = InterfaceTable(symbols)
    ops = list(map(OpViews(table, snippets, interfaces).view, dialect.ops))
    ops = share_members(ops, symbols.module, texts)
    definitions = [
        interfaces.implementing(d, definition_view(d, symbols, snippets))
        for d in dialect.definitions
    ]
    own = GapList(dialect.name, dialect.span)
    attribute_verifier = symbols.hook_of("attribute_verifier", dialect.name)
    if dialect.verifies_attributes and not attribute_verifier:
        what = "its attributes on other ops are verified in C++"
        own.add("verification", what, dialect.name, "attribute_verifier")
    method = f"{dialect.name}::verifyRegionArgAttribute"
    if dialect.verifies_argument_attributes and not symbols.has_hook("method", method):
        what = "its attributes on functions' arguments and results are verified in C++"
        own.add("verification", what, method, "method")
    symbols.explain(own)
    return DialectView(
        dialect.name,
        dialect.summary,
        dialect.description,
        docstrings.docstring(
            dialect.summary or f"The `{dialect.name}` dialect.",
            dialect.description,
            own.paragraph(),
        ),
        ops,
        build_module(ops, symbols),
        definitions,
        list(interfaces.views.values()),
        # Last, as the rest tells which other dialects' enums are needed.
        [enum_view(enum, enum_names) for enum, enum_names in symbols.enums.items()],
        table.views,
        {op.name: row for op in ops if (row := op.intrinsic)},
        dialect.bit_layouts,
        table_views(dialect.tables),
        hooks.modules,
        attribute_verifier,
        symbols.hook_of("constant", dialect.name),
        (
            *own.found,
            *(gap for d in definitions for gap in d.gaps),
            *(gap for op in ops for gap in op.gaps),
            *interfaces.gaps,
        ),
        (*assumed, *(found for op in ops for found in op.assumptions)),
        interfaces.translated,
        dialect.record,
    )
