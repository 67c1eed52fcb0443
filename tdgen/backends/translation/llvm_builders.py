"""Making a lowering hook of an op's `llvmBuilder`."""

import os
from collections.abc import Iterator, Sequence

from tdgen.backends.meanings.package_symbols import getter_name
from tdgen.backends.protocol import Model
from tdgen.backends.shared.gaps import Gap
from tdgen.backends.translation.hooks import Site, TranslatedHooks, Wanted
from tdgen.backends.translation.lowering.frames import Unit
from tdgen.backends.translation.lowering.values import Statement
from tdgen.backends.translation.module import reached
from tdgen.backends.translation.ods_classes import classes_of
from tdgen.backends.translation.ods_classes.text import substituted
from tdgen.backends.translation.project import Project
from tdgen.backends.translation.sources import Sources
from tdgen.cpp.python import quote, tuple_of
from tdgen.hooks import HookIndex
from tdgen.ods import fields
from tdgen.ods.model import Attribute, Dialect, Member, Op

_VARIABLES = {
    "_resultType": "moduleTranslation.convertType(op->getResult(0).getType())",
    "_hasResult": "(op->getNumResults() == 1)",
    "_location": "op->getLoc()",
    "_numOperands": "op->getNumOperands()",
}


class Lowerings(TranslatedHooks):
    """For a run without a project, in which no other C++ of the records is translated."""

    def __init__(self, model: Model, dialect: Dialect, own: HookIndex) -> None:
        ops = [op.record for op in dialect.ops if op.has_custom_lowering]
        classes = [c for records in model.inputs for c in classes_of(records, ops)]
        folder = os.path.dirname(dialect.span.source.path) or "."
        view = Project(folder, (), classes, Sources()).view()
        view.intrinsics = model.intrinsics
        super().__init__(view, dialect, own)
        for op in (op for op in dialect.ops if op.has_custom_lowering):
            path = fields.cpp_path(
                fields.text(op.record, "cppNamespace"), op.class_name
            )
            install_lowering(self, self.site(op.name, path, op.span), op)

    def explained(self, gap: Gap) -> Gap:
        if not (blockers := self._blocked.get(gap.keys[0]) if gap.keys else None):
            return gap
        return gap._replace(what=f"{gap.what}, and needs {blockers[0].what}")


def install_lowering(hooks: TranslatedHooks, site: Site, op: Op) -> None:
    if op.has_custom_lowering and hooks.is_free("lowering", op.name):
        unit = hooks.function(site, _function(op))
        unread = _unread_fields(op, unit)
        hooks.install_whole(Wanted("lowering", op.name, unit, "lowering", unread))


def _function(op: Op) -> str:
    """Its variables mean what they do in the code that mlir-tblgen writes."""
    meanings = dict(_VARIABLES)
    for field in (*op.arguments, *op.results):
        read = f"op.{getter_name(field.name)}()"
        if isinstance(field, Member):
            many = "s" * (field.arity in ("variadic", "nested"))
            method = "mapValue" if field in op.results else f"lookupValue{many}"
            read = f"moduleTranslation.{method}({read})"
        meanings[field.name] = read
    code = substituted(fields.code(op.record, "llvmBuilder"), **meanings)
    return (
        f"static LogicalResult lower({op.class_name} op, llvm::IRBuilderBase &builder, "
        "LLVM::ModuleTranslation &moduleTranslation) { using namespace mlir::LLVM; "
        f"{'Operation &opInst = *op.getOperation(); ' * ('opInst' in code)}{code}\nreturn success(); }}"
    )


def _unread_fields(op: Op, unit: Unit) -> str:
    """The optional fields that the code never looks at, and so would lose."""
    text = " ".join(code for each in reached([unit]) for code in _codes(each.body))
    unread = (
        field.name
        for field in op.arguments
        if quote(field.name) not in text
        and (
            field.may_be_omitted
            if isinstance(field, Attribute)
            else field.arity != "single" and ".operands" not in text
        )
    )
    return tuple_of(map(quote, unread))


def _codes(statements: Sequence[Statement]) -> Iterator[str]:
    for statement in statements:
        yield statement.code
        yield from _codes([*statement.body, *statement.otherwise])
