"""Which C++ of a dialect is translated, and how mlir-tblgen's code would call it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from tdgen.backends.meanings.package_symbols import getter_name
from tdgen.backends.translation import directives
from tdgen.backends.translation.hooks import Site, TranslatedHooks, Wanted
from tdgen.backends.translation.llvm_builders import install_lowering
from tdgen.backends.translation.lowering.frames import Unit
from tdgen.backends.translation.lowering.values import CppType, Scope
from tdgen.backends.translation.ods_classes import (
    cpp_parameters,
    dialect_path,
    members,
    replaces_default_builder,
    stored_type,
    substituted,
)
from tdgen.backends.translation.project import View
from tdgen.cpp.python import quote
from tdgen.cpp.scope import Untranslatable
from tdgen.cpp.source import nodes
from tdgen.cpp.source.access import is_public
from tdgen.cpp.source.declarations import Function
from tdgen.cpp.source.nodes import bare
from tdgen.hooks import HookIndex, HookKind
from tdgen.ods import fields
from tdgen.ods.format_tree import (
    Clauses,
    Cpp,
    Custom,
    Directive,
    Element,
    Format,
    Group,
    Variable,
    first_parsed,
    parameter_names,
    walk,
)
from tdgen.ods.model import Definition, Dialect, NativeTrait, Op, Parameter

_Item = TypeVar("_Item", Op, Definition)
_DIRECTIVE: tuple[HookKind, HookKind] = ("directive_parser", "directive_printer")
_INFERRED = "op.getContext(), op.getLoc(), op->getOperands(), op->getAttrDictionary(), op->getPropertiesStorage(), op->getRegions(), types"
_TRAIT_CHECKS: dict[HookKind, str] = {
    "verifier": "verifyTrait",
    "region_verifier": "verifyRegionTrait",
}
_THE_DIALECT = "ods::same<{0}>(getDialectNamespace())"
_NAMER = "function_ref<void(Value, StringRef)> name"


class Translation(TranslatedHooks):
    """`dialect` is the one to plan: each of its directives is named for its own hook."""

    def __init__(self, view: View, dialect: Dialect, own: HookIndex) -> None:
        super().__init__(view, dialect, own)
        self._whole = dialect
        self.sites: dict[str, Site] = {}
        self.methods_of: dict[str, dict[str, Unit]] = {}
        self._directives: dict[tuple[Unit, Unit], str] = {}
        self._snippets: dict[tuple[str, str], str | Untranslatable] = {}
        definitions = tuple(map(self._definition, dialect.definitions))
        self.methods = {}
        self._dialect_syntax("Type", "!", "")
        self._dialect_syntax("Attribute", "#", ", Type type")
        self.has_settled_syntax = True
        changed = {
            **dialect.surroundings.definitions,
            **{d.path: d for d in definitions},
        }
        around = replace(dialect.surroundings, definitions=changed)
        self.dialect = replace(
            dialect,
            ops=tuple(map(self._op, dialect.ops)),
            definitions=definitions,
            surroundings=around,
        )
        self._dialect_checks()
        self._dialect_interfaces()
        for site in self.natives():
            self._methods(site)

    @cached_property
    def _home(self) -> Site:
        return self.site(
            self._whole.name, dialect_path(self._whole.record), self._whole.span
        )

    def _wanted(
        self,
        site: Site,
        kind: HookKind,
        code: str,
        adapter: str,
        name: str = "",
    ) -> Wanted:
        return Wanted(
            kind,
            name or site.name,
            self.function(site, f"static {code}"),
            adapter,
        )

    # The dialect

    def _dialect_syntax(self, noun: str, sigil: str, typed: str) -> None:
        site, name = self._home, sigil + self._whole.name
        if not (self.defines(site, f"parse{noun}") and self.is_free("parser", name)):
            return
        own = [d for d in self._whole.definitions if d.name[0] == sigil]
        named = [d.name for d in own if fields.text(d.record, "mnemonic")]
        dialect = _THE_DIALECT.format(site.path[-1])
        parse = f"{noun} read(DialectAsmParser &parser{typed}) {{ return {dialect}.parse{noun}(parser{typed.replace('Type ', '')}); }}"
        print_ = f"void write({noun} value, DialectAsmPrinter &printer) {{ {dialect}.print{noun}(value, printer); }}"
        pair = (
            self._wanted(site, "parser", parse, "dialect_parser", name),
            self._wanted(site, "printer", print_, "dialect_printer", name),
        )
        unnamed = [
            d.name
            for d in own
            if d.name not in named and self.is_free("parser", d.name)
        ]
        if not self.install_whole(*pair):
            self.block([("parser", other) for other in unnamed], ("parser", name))
            return
        for other in unnamed:
            for kind in ("parser", "printer"):
                self.install(Wanted(kind, other, Unit("cpp.spelled_by_dialect", "")))

    def _dialect_checks(self) -> None:
        self.methods = {}
        site, dialect = self._home, _THE_DIALECT.format(self._home.path[-1])
        if self._whole.verifies_attributes and self.is_free(
            "attribute_verifier", site.name
        ):
            code = f"LogicalResult check(Operation *op, NamedAttribute entry) {{ return {dialect}.verifyOperationAttribute(op, entry); }}"
            self.install_check(
                site,
                "the check of its attributes",
                self._wanted(site, "attribute_verifier", code, "attribute_verifier"),
            )
        name = f"{site.name}::verifyRegionArgAttribute"
        if self._whole.verifies_argument_attributes and self.is_free("method", name):
            calls = [
                (
                    f"{dialect}.{method}(op, 0, index, entry)"
                    if self.defines(site, method)
                    else "success()"
                )
                for method in (
                    "verifyRegionArgAttribute",
                    "verifyRegionResultAttribute",
                )
            ]
            code = f"LogicalResult check(Operation *op, bool isArgument, unsigned index, NamedAttribute entry) {{ if (isArgument) return {calls[0]}; return {calls[1]}; }}"
            self.install_check(
                site,
                "the check of its attributes on functions",
                self._wanted(site, "method", code, "argument_verifier", name),
            )

    def _dialect_interfaces(self) -> None:
        """Those that its `initialize` or its constructor adds."""
        home, program = self._home, self.program
        for setup in (
            f
            for name in ("initialize", home.path[-1])
            for f in (program.defined_outside(home.type, name) if home.type else ())
        ):
            scope = program.scope_of(setup, home.type)
            calls = setup.body.walk() if isinstance(setup, Function) else ()
            for part in (
                n for n in calls if n.text in ("addInterface", "addInterfaces")
            ):
                for type_ in program.arguments(part.children, scope):
                    if type_.kind == "class":
                        self._dialect_interface(
                            home._replace(file=setup.file, type=type_)
                        )

    def _dialect_interface(self, site: Site) -> None:
        assert site.type
        own = site.type.short
        for base in self.program.bases(site.type):
            if base != site.type and base.entity.file.origin == "project":
                code = f"{own} make() {{ return {own}(); }}"
                name = f"{site.name}::{base.short}"
                wanted = self._wanted(site, "method", code, "", name)
                # Each of its methods stands or falls by itself.
                if wanted.unit.name and not wanted.unit.blockers:
                    self.install(wanted)
        if self.program.derives(site.type, "OpAsmDialectInterface") and self.is_free(
            "alias", site.name
        ):
            found = (f.entity for f in self.program.members(site.type, "getAlias"))
            kinds = {
                bare(f.parameters[0].children[0]).last
                for f in found
                if isinstance(f, Function)
            }
            tests = "".join(
                f"if ({'!' * (kind != 'Type')}isa<Type>(value)) found = {own}().getAlias(cast<{kind}>(value), name);"
                for kind in sorted(kinds)
            )
            code = (
                "std::optional<StringRef> alias(Attribute value) { std::stringstream name;"
                f"auto found = AliasResult::NoAlias; {tests}"
                "if (found == AliasResult::NoAlias) return std::nullopt; return name.str(); }"
            )
            if kinds:
                self.install_whole(self._wanted(site, "alias", code, "alias"))

    # Ops

    def _op(self, op: Op) -> Op:
        path = (*fields.cpp_path(fields.text(op.record, "cppNamespace")), op.class_name)
        site = self.sites[op.name] = self.site(op.name, path, op.span)
        self._methods(site)
        own = f"{op.class_name} op"
        if op.has_custom_syntax and self.is_free("parser", op.name):
            self.install_whole(
                self._wanted(
                    site,
                    "parser",
                    "ParseResult read(OpAsmParser &parser, OperationState &state) { return parse(parser, state); }",
                    "op_parser",
                ),
                self._wanted(
                    site,
                    "printer",
                    f"void write({own}, OpAsmPrinter &printer) {{ op.print(printer); }}",
                    "op_printer",
                ),
            )
        checks: Sequence[tuple[HookKind, object, str, str]] = (
            ("verifier", op.has_verifier, "", "verify()"),
            ("region_verifier", op.has_region_verifier, "", "verifyRegions()"),
            (
                "symbol_uses",
                op.trait("SymbolUserOpInterface"),
                ", SymbolTableCollection &symbols",
                "verifySymbolUses(symbols)",
            ),
        )
        is_hooked = not self.is_free("verifier", op.name)
        for kind, has_it, more, call in checks:
            if (
                has_it
                and self.is_free(kind, op.name)
                and not (is_hooked and kind == "region_verifier")
            ):
                code = f"LogicalResult check({own}{more}) {{ return op.{call}; }}"
                self.install_check(
                    site, "its verifier", self._wanted(site, kind, code, "op_verifier")
                )
        self._inference(site, op)
        install_lowering(self, site, op)
        for kind, method, more in (
            ("result_names", "getAsmResultNames", ""),
            ("argument_names", "getAsmBlockArgumentNames", "region, "),
        ):
            if (
                self.is_free(kind, op.name)
                and op.trait("OpAsmOpInterface")
                and self.defines(site, method)
            ):
                code = f"void names({own}, {more and 'Region &'}{more}{_NAMER}) {{ op.{method}({more}name); }}"
                self.install_whole(self._wanted(site, kind, code, kind))
        name = f"{op.name}::getDefaultDialect"
        if op.assumes_default_dialect and self.is_free("method", name):
            self.install_whole(
                self._wanted(
                    site,
                    "method",
                    "StringRef name() { return getDefaultDialect(); }",
                    "",
                    name,
                )
            )
        stored = {
            name: (
                stored_type(record),
                fields.code(record, "interfaceType") or stored_type(record),
            )
            for name, record in members(op.record, "arguments", "ins")
            if not record.is_a("TypeConstraint")
        }
        return self._with_directives(
            site, op, directives.Owner(op.class_name, op.fields, stored, True)
        )

    def _inference(self, site: Site, op: Op) -> None:
        is_wanted = op.trait("InferTypeOpInterface") and self.is_free(
            "result_types", op.name
        )
        if not (is_wanted and self.defines(site, "inferReturnTypes")):
            return
        head = f"LogicalResult infer({op.class_name} op, SmallVector<Type> &types)"
        self.install_whole(
            self._wanted(
                site,
                "result_types",
                f"{head} {{ return inferReturnTypes({_INFERRED}); }}",
                "result_types",
            )
        )
        code = (
            f"LogicalResult check({op.class_name} op) {{ SmallVector<Type> types = llvm::to_vector(op->getResultTypes());"
            f'if (failed(refineReturnTypes({_INFERRED}))) return op.emitOpError("failed to infer returned types"); return success(); }}'
        )
        wanted = self._wanted(
            site,
            "region_verifier",
            code,
            "op_verifier",
            f"{op.name}/InferTypeOpInterface",
        )
        self.install_check(site, "the check of its result types", wanted)

    def trait(self, op: Op, trait: NativeTrait) -> list[tuple[HookKind, str]] | None:
        """The hooks that check a trait on this op. None if its C++ is not in sight."""
        site, name = self.sites[op.name], f"{op.name}/{trait.name}"
        self.methods = self.methods_of[op.name]
        bases = [*self.program.bases(site.type)] if site.type else []
        wanted = (trait.name, f"{trait.name}_Trait")
        own = next(
            (
                b
                for b in bases
                if b.short in wanted
                or b.short == "Impl"
                and b.outer
                and b.outer.short in wanted
            ),
            None,
        )
        if own is None:
            return None
        found: list[tuple[HookKind, str]] = []
        for kind, method in _TRAIT_CHECKS.items():
            for function, owner, _ in self.program.members(own, method)[:1]:
                # MLIR looks for the method from outside, and so misses a private one.
                if not (isinstance(function, Function) and is_public(function)):
                    continue
                unit = self.method(site, function, owner)
                if not self.install_check(
                    site,
                    f"the trait {trait.name}",
                    Wanted(kind, name, unit, "op_verifier"),
                ):
                    self.block([("verifier", trait.name)], (kind, name))
                    return None
                found.append((kind, name))
        return found

    def _methods(self, site: Site) -> None:
        """What another package may call through an interface."""
        self.methods = self.methods_of[site.name] = {}
        for base in self.program.bases(site.type) if site.type else ():
            for name, [function, *_] in base.entity.members.items():
                key = f"{site.name}::{name.removeprefix('call_')}"
                if name.startswith("call_") and isinstance(function, Function):
                    unit = self.method(site, function, base)
                    if unit.name and self.is_free("method", key):
                        self.methods[name.removeprefix("call_")] = unit
                        self.install(Wanted("method", key, unit, "own_method"))

    # Types and attributes

    def _definition(self, item: Definition) -> Definition:
        site = self.sites[item.name] = self.site(item.name, item.path, item.span)
        self._methods(site)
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
                self._wanted(
                    site,
                    "parser",
                    f"{family} read(AsmParser &parser, Type type) {{ return parse({given}); }}",
                    "definition_parser",
                ),
                self._wanted(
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
                self._wanted(site, "method", code, "own_method", f"{item.name}::get")
            )
        if item.has_verifier and self.is_free("verifier", item.name):
            given = "".join(
                f", ods::parameter<{p.type}>(value, {quote(p.name)})"
                for p in parameters
            )
            code = f"LogicalResult check({name} value, function_ref<InFlightDiagnostic()> emitError) {{ return verify(emitError{given}); }}"
            self.install_check(
                site,
                "its verifier",
                self._wanted(site, "verifier", code, "definition_verifier"),
            )
        if item.trait("VerifiableTensorEncoding") and self.defines(
            site, "verifyEncoding"
        ):
            code = f"LogicalResult check({name} value, function_ref<InFlightDiagnostic()> emitError, ShapedType user) {{ return value.verifyEncoding(user.getShape(), user.getElementType(), emitError); }}"
            self.install_check(
                site,
                "its verifier",
                self._wanted(
                    site,
                    "verifier",
                    code,
                    "definition_verifier",
                    f"{item.name}/VerifiableTensorEncoding",
                ),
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
                or self._is_parsed_by_class(site, cpp.stored)
            ):
                texts = directives.parameter_parser(cpp), directives.parameter_printer(
                    cpp
                )
                hook = self._pair(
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
        return self._with_directives(
            site,
            replace(item, parameters=tuple(changed)),
            directives.Owner(name, {}, stored, False),
        )

    def _has_own_syntax(self, site: Site, parameter: Parameter) -> bool:
        """Whether it is of a class that no record and nothing of MLIR's describes."""
        storage, around = parameter.storage, self._whole.surroundings
        while storage.element:
            storage = storage.element
        known = (*around.definitions, *around.enums)
        is_known = any(path[-1:] == storage.path[-1:] for path in known)
        if storage.kind != "class" or is_known:
            return False
        # A record that this `.td` file does not include has a syntax too.
        found = self._class(site, "::".join(storage.path))
        if found and self.program.derives(found, "ods::Definition"):
            return True
        return not re.search("(Type|Attr|Attribute|Interface|Loc)$", storage.path[-1])

    # Directives

    def _pair(
        self,
        site: Site,
        wanted: str,
        texts: tuple[str, str],
        gaps: Sequence[tuple[HookKind, str]],
    ) -> str:
        """The name of the hooks for a directive's parser and printer, if both are whole."""
        units = self.function(site, texts[0]), self.function(site, texts[1])
        if units not in self._directives:
            name, count = wanted, 1
            while name in self._directives.values() or not self.is_free(
                _DIRECTIVE[0], name
            ):
                name = f"{wanted} {(count := count + 1)}"
            pair = (
                Wanted(kind, name, unit, kind)
                for kind, unit in zip(_DIRECTIVE, units, strict=True)
            )
            if not self.install_whole(*pair):
                self.block(gaps, (_DIRECTIVE[0], name))
                return ""
            self._directives[units] = name
        return self._directives[units]

    def _with_directives(
        self, site: Site, item: _Item, owner: directives.Owner
    ) -> _Item:
        listed = [*walk(item.format or ())]
        customs = {id(e): e for e in listed if isinstance(e, Custom)}
        customs.update(self._own_types(site, listed, owner))
        if not customs or not self.is_free("parser", item.name):
            return item
        guards = {
            id(first_parsed(group.then)) for group in listed if isinstance(group, Group)
        }
        renamed: dict[int, Element] = {}
        for place, custom in customs.items():
            if self.is_free(_DIRECTIVE[0], custom.name):
                texts = directives.parser_of(
                    custom, owner, place in guards
                ), directives.printer_of(custom, owner)
                if name := self._pair(
                    site, f"{custom.name} in C++", texts, [(_DIRECTIVE[0], custom.name)]
                ):
                    arguments = tuple(
                        a for a in custom.arguments if not isinstance(a, Cpp)
                    )
                    renamed[place] = replace(custom, name=name, arguments=arguments)
        return replace(item, format=_replaced(item.format or (), renamed))

    def _own_types(
        self, site: Site, listed: Sequence[Element], owner: directives.Owner
    ) -> Iterator[tuple[int, Custom]]:
        """A `type($x)` is read by the class of the type, if that has a syntax."""
        passed = {id(a) for e in listed for a in getattr(e, "arguments", ())}
        for element in listed:
            match element:
                case Directive("type", (Variable(name),), False) if (
                    id(element) not in passed and name in owner.fields
                ):
                    field = owner.fields[name]
                    class_ = field.constraint.cpp_type
                    is_single = getattr(field, "arity", "") == "single"
                    if is_single and self._is_parsed_by_class(site, class_):
                        yield id(element), Custom(f"OwnType<{class_}>", (element,))

    def _class(self, site: Site, name: str) -> CppType | None:
        path, scope = fields.cpp_path(name), Scope(site.file, site.path[:-1])
        return self.program.named_type(nodes.name(*path), scope) if path else None

    def _is_parsed_by_class(self, site: Site, class_: str) -> bool:
        type_ = self._class(site, class_)
        return bool(type_ and self.program.has_own_syntax(type_))

    # The C++ in constraints

    def snippet(
        self, code: str, parameters: Mapping[str, str], owner: str, is_test: bool
    ) -> str:
        """The name of a function hook for an expression. `parameters` are C++ declarations."""
        site = self.sites.get(owner, self._home)
        self.methods = self.methods_of.get(owner, {})
        meanings = {name[1:]: name[1:] for name in parameters if name[0] == "$"}
        declared = ", ".join(
            f"{self._known(site, type_)} {name.lstrip('$')}"
            for name, type_ in parameters.items()
        )
        if owner:
            named = (word for word in re.findall(r"\$(\w+)", code) if word[0] != "_")
            meanings = {
                "_op": "(*getOperation())",
                "_self": "(*this)",
                **{f: f"{getter_name(f)}()" for f in named},
                **meanings,
            }
        value = f"{'bool' * is_test}({substituted(code, **meanings).rstrip('; ')}\n)"
        text = f"{'static ' * (not owner)}auto holds({declared}) {{ return {value}; }}"
        if (owner, text) not in self._snippets:
            unit = self.function(site, text)
            blockers = self.blockers(unit)
            name = f"{' '.join(code.split())[:60]} {len(self._snippets)}"
            if not blockers:
                self.install(Wanted("function", name, unit, "snippet"))
            self._snippets[owner, text] = (
                Untranslatable(blockers[0].name) if blockers else name
            )
        if isinstance(found := self._snippets[owner, text], Untranslatable):
            raise found
        return found

    def _known(self, site: Site, type_: str) -> str:
        """A constraint's class may be a template, of which only the name has come along."""
        found = self._class(site, type_)
        is_whole = found and not (found.entity and found.entity.templates)
        return type_ if is_whole else "ods::Anything"


def _replaced(elements: Format, new: Mapping[int, Element]) -> Format:
    def changed(element: Element) -> Element:
        match element:
            case _ if id(element) in new:
                return new[id(element)]
            case Group(then, otherwise, anchor):
                return replace(
                    element,
                    then=_replaced(then, new),
                    otherwise=_replaced(otherwise, new),
                    anchor=new.get(id(anchor), anchor),
                )
            case Clauses(clauses):
                return replace(
                    element, clauses=tuple(_replaced(clause, new) for clause in clauses)
                )
            case Directive(_, arguments) if any(
                id(argument) in new for argument in arguments
            ):
                return replace(element, arguments=_replaced(arguments, new))
        return element

    return tuple(map(changed, elements))
