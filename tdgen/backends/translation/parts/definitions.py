"""The syntax and checks of a type or attribute."""

import re
from dataclasses import replace

from tdgen.backends.meanings.trait_table import VERIFIED_IN_USE
from tdgen.backends.translation import directives
from tdgen.backends.translation.hooks import Site
from tdgen.backends.translation.ods_classes.definitions import (
    cpp_parameters,
    reading,
    replaces_default_builder,
)
from tdgen.backends.translation.parts.formats import Formats
from tdgen.ods import fields
from tdgen.ods.format_tree import (
    Custom,
    parameter_names,
    walk,
)
from tdgen.ods.model import Definition, Parameter

# For an interface that checks an attribute where it is used: the user, and the arguments.
_CHECKS_OF_USERS = {
    "VerifiableTensorEncoding": (
        "ShapedType ",
        "user.getShape(), user.getElementType(), emitError",
    ),
    "MemRefLayoutAttrInterface": ("ShapedType ", "user.getShape(), emitError"),
    "SymbolUserAttrInterface": ("Operation *", "user, symbols"),
}


class DefinitionParts(Formats):
    def translated_definition(self, item: Definition) -> Definition:
        site = self.sites[item.name] = self.site(item.name, item.path, item.span)
        self.install_methods(site)
        name, parameters = item.path[-1], cpp_parameters(item.record)
        # Without a mnemonic, `parse` and `print` serve where an op leaves the name out.
        has_syntax = (
            item.has_custom_syntax
            if fields.text(item.record, "mnemonic")
            else item.is_type
            and self.defines(site, "parse")
            and self.defines(site, "print")
        )
        if has_syntax and self.is_free("parser", item.name):
            family, given = (
                ("Type", "parser") if item.is_type else ("Attribute", "parser, type")
            )
            self.install_whole(
                self.wanted(
                    site,
                    "parser",
                    f"{family} read(AsmParser &parser, Type type) {{ return parse({given}); }}",
                    "definition_parser",
                ),
                self.wanted(
                    site,
                    "printer",
                    f"void write({name} value, AsmPrinter &printer) {{ value.print(printer); }}",
                    "definition_printer",
                ),
            )
        if item.format and replaces_default_builder(item.record):
            listed = ", ".join(f"{p.type} {p.name}" for p in parameters)
            given = ", ".join(["ods::context()", *(p.name for p in parameters)])
            code = f"{name} build({listed}) {{ return get({given}); }}"
            self.install_whole(
                self.wanted(site, "method", code, "own_method", f"{item.name}::get")
            )
        if item.has_verifier and self.is_free("verifier", item.name):
            given = "".join(f", {reading(p, p.type, 'value')}" for p in parameters)
            code = f"LogicalResult check({name} value, function_ref<InFlightDiagnostic()> emitError) {{ return verify(emitError{given}); }}"
            self.install_check(
                site,
                "its verifier",
                self.wanted(site, "verifier", code, "definition_verifier"),
            )
        for interface, (user, given) in _CHECKS_OF_USERS.items():
            method = VERIFIED_IN_USE[interface].method
            if item.trait(interface) and self.defines(site, method):
                code = f"LogicalResult check({name} value, function_ref<InFlightDiagnostic()> emitError, {user}user) {{ SymbolTableCollection symbols; return value.{method}({given}); }}"
                key = f"{item.name}/{interface}"
                self.install_check(
                    site,
                    "its verifier",
                    self.wanted(site, "verifier", code, "definition_verifier", key),
                )
        by_directive = parameter_names(
            tuple(e for e in walk(item.format) if isinstance(e, Custom)), ()
        )
        changed = []
        for parameter, cpp in zip(item.parameters, parameters, strict=True):
            is_read = (
                item.format
                and parameter.name not in by_directive
                and not parameter.is_self_type
            )
            if is_read and (
                parameter.has_custom_syntax
                or self._has_own_syntax(site, parameter)
                or self.is_parsed_by_class(site, cpp.stored)
            ):
                texts = directives.parameter_parser(cpp), directives.parameter_printer(
                    cpp
                )
                hook = self.pair(
                    site,
                    f"{item.name}/{parameter.name}",
                    texts,
                    [("parser", item.name)],
                )
                parameter = replace(
                    parameter,
                    hook=hook,
                    has_custom_syntax=not hook and parameter.has_custom_syntax,
                )
            changed.append(parameter)
        stored = {p.name: (p.stored, p.accessed) for p in parameters}
        return self.with_directives(
            site,
            replace(item, parameters=tuple(changed)),
            directives.Owner(name, {}, stored, False),
        )

    def _has_own_syntax(self, site: Site, parameter: Parameter) -> bool:
        """Whether it is of a class that no record and nothing of MLIR's describes."""
        storage, around = parameter.storage, self.whole.surroundings
        while storage.element:
            storage = storage.element
        known = (*around.definitions, *around.enums)
        is_known = any(path[-1:] == storage.path[-1:] for path in known)
        if storage.kind != "class" or is_known:
            return False
        # A record that this `.td` file does not include has a syntax too.
        found = self.class_named(site, "::".join(storage.path))
        if found and self.program.derives(found, "ods::Definition"):
            return True
        return not re.search("(Type|Attr|Attribute|Interface|Loc)$", storage.path[-1])
