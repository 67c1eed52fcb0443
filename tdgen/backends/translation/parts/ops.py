"""An op's syntax, checks, result types and names."""

from collections.abc import Sequence

from tdgen.backends.translation import directives
from tdgen.backends.translation.hooks import Site, Wanted
from tdgen.backends.translation.llvm_builders import install_lowering
from tdgen.backends.translation.ods_classes.ops import members, stored_type
from tdgen.backends.translation.parts.formats import Formats
from tdgen.cpp.source.access import is_public
from tdgen.cpp.source.declarations import Function
from tdgen.hooks import HookKind
from tdgen.ods import fields
from tdgen.ods.model import NativeTrait, Op

_INFERRED = "op.getContext(), op.getLoc(), op->getOperands(), op->getAttrDictionary(), op->getPropertiesStorage(), op->getRegions(), types"
_TRAIT_CHECKS: dict[HookKind, str] = {
    "verifier": "verifyTrait",
    "region_verifier": "verifyRegionTrait",
}
_NAMER = "function_ref<void(Value, StringRef)> name"


class OpParts(Formats):
    def translated_op(self, op: Op) -> Op:
        path = (*fields.cpp_path(fields.text(op.record, "cppNamespace")), op.class_name)
        site = self.sites[op.name] = self.site(op.name, path, op.span)
        self.install_methods(site)
        own = f"{op.class_name} op"
        if op.has_custom_syntax and self.is_free("parser", op.name):
            self.install_whole(
                self.wanted(
                    site,
                    "parser",
                    "ParseResult read(OpAsmParser &parser, OperationState &state) { return parse(parser, state); }",
                    "op_parser",
                ),
                self.wanted(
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
                    site, "its verifier", self.wanted(site, kind, code, "op_verifier")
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
                self.install_whole(self.wanted(site, kind, code, kind))
        name = f"{op.name}::getDefaultDialect"
        if op.assumes_default_dialect and self.is_free("method", name):
            self.install_whole(
                self.wanted(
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
        return self.with_directives(
            site, op, directives.Owner(op.class_name, op.fields, stored, True)
        )

    def _inference(self, site: Site, op: Op) -> None:
        is_wanted = op.trait("InferTypeOpInterface") and self.is_free(
            "result_types", op.name
        )
        if not (is_wanted and self.defines(site, "inferReturnTypes")):
            return
        infer, refine = self._inferring_calls(site)
        code = f"LogicalResult infer({op.class_name} op, SmallVector<Type> &types) {{ return {infer}; }}"
        self.install_whole(self.wanted(site, "result_types", code, "result_types"))
        code = (
            f"LogicalResult check({op.class_name} op) {{ SmallVector<Type> types = llvm::to_vector(op->getResultTypes());"
            f'if (failed({refine})) return op.emitOpError("failed to infer returned types"); return success(); }}'
        )
        wanted = self.wanted(
            site,
            "region_verifier",
            code,
            "op_verifier",
            f"{op.name}/InferTypeOpInterface",
        )
        self.install_check(site, "the check of its result types", wanted)

    def _inferring_calls(self, site: Site) -> tuple[str, str]:
        """The calls that infer and that check. tdgen's own base supplies neither's glue."""
        assert site.type
        infer = f"inferReturnTypes({_INFERRED})"
        if self.program.members(site.type, "refineReturnTypes"):
            return infer, f"refineReturnTypes({_INFERRED})"
        own = self.program.members(site.type, "inferReturnTypes")
        if any(len(getattr(f.entity, "parameters", ())) == 4 for f in own):
            infer = "inferReturnTypes(op.getContext(), op.getLoc(), Adaptor(op), types)"
        fits = "types == op->getResultTypes()"
        if self.defines(site, "isCompatibleReturnTypes"):
            fits = "isCompatibleReturnTypes(types, op->getResultTypes())"
        return infer, (
            f"[&]() -> LogicalResult {{ types.clear(); if (failed({infer})) return failure(); if ({fits}) return success();"
            'return op.emitOpError("inferred type(s) ") << types << " are incompatible with return type(s) of operation " << op->getResultTypes(); }()'
        )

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
