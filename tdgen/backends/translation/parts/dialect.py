"""The dialect's own syntax, checks and interfaces."""

from tdgen.backends.translation.hooks import Site, Wanted
from tdgen.backends.translation.lowering.frames import Unit
from tdgen.backends.translation.parts.sites import Sites
from tdgen.cpp.source.declarations import Function
from tdgen.cpp.source.nodes import bare
from tdgen.ods import fields

_THE_DIALECT = "ods::same<{0}>(getDialectNamespace())"


class DialectPart(Sites):
    def dialect_syntax(self, noun: str, sigil: str, typed: str) -> None:
        site, name = self.home, sigil + self.whole.name
        if not (self.defines(site, f"parse{noun}") and self.is_free("parser", name)):
            return
        own = [d for d in self.whole.definitions if d.name[0] == sigil]
        named = [d.name for d in own if fields.text(d.record, "mnemonic")]
        dialect = _THE_DIALECT.format(site.path[-1])
        parse = f"{noun} read(DialectAsmParser &parser{typed}) {{ return {dialect}.parse{noun}(parser{typed.replace('Type ', '')}); }}"
        print_ = f"void write({noun} value, DialectAsmPrinter &printer) {{ {dialect}.print{noun}(value, printer); }}"
        pair = (
            self.wanted(site, "parser", parse, "dialect_parser", name),
            self.wanted(site, "printer", print_, "dialect_printer", name),
        )
        unnamed = [
            d.name
            for d in own
            if d.name not in named and self.is_free("parser", d.name)
        ]
        if not self.install_whole(*pair):
            self.block([("parser", other) for other in unnamed], ("parser", name))
            self.unread += [name] * any(s.name[0] == sigil for s in self.natives())
            return
        for other in unnamed:
            for kind in ("parser", "printer"):
                self.install(Wanted(kind, other, Unit("cpp.spelled_by_dialect", "")))

    def dialect_checks(self) -> None:
        self.methods = {}
        site, dialect = self.home, _THE_DIALECT.format(self.home.path[-1])
        if self.whole.verifies_attributes and self.is_free(
            "attribute_verifier", site.name
        ):
            code = f"LogicalResult check(Operation *op, NamedAttribute entry) {{ return {dialect}.verifyOperationAttribute(op, entry); }}"
            self.install_check(
                site,
                "the check of its attributes",
                self.wanted(site, "attribute_verifier", code, "attribute_verifier"),
            )
        name = f"{site.name}::verifyRegionArgAttribute"
        if self.whole.verifies_argument_attributes and self.is_free("method", name):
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
                self.wanted(site, "method", code, "argument_verifier", name),
            )

    def dialect_interfaces(self) -> None:
        """Those that its `initialize` or its constructor adds."""
        home, program = self.home, self.program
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
                wanted = self.wanted(site, "method", code, "", name)
                # Each of its methods stands or falls by itself.
                if wanted.unit.name and not wanted.unit.blockers:
                    self.install(wanted)
                blockers = self.blockers(wanted.unit)
                self.partial_interfaces += ((base.short, b) for b in blockers)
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
                self.install_whole(self.wanted(site, "alias", code, "alias"))
