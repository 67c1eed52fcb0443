"""What the parts of one op's class share: names, gaps and translated type rules."""

from functools import cached_property

from tdgen.backends.meanings.constraints import (
    ConstraintTable,
    Kind,
    as_stored,
    default_storage,
    getter_value,
)
from tdgen.backends.meanings.package_symbols import getter_name
from tdgen.backends.meanings.snippets import Snippets
from tdgen.backends.python.ops.op_views import InferredType, Place
from tdgen.backends.shared import names
from tdgen.backends.shared.gaps import GapList
from tdgen.backends.shared.imports import Code
from tdgen.cpp.python import Expression
from tdgen.cpp.scope import Untranslatable, Variables
from tdgen.diagnostics import error
from tdgen.hooks import HookKind
from tdgen.ods.fields import cpp_path
from tdgen.ods.model import Attribute, Member, Op, TypeRule


def as_code(text: str | None) -> Code | None:
    return Code(text) if text else None


def _place(field: Member | Attribute, python_name: str) -> Place:
    if isinstance(field, Attribute):
        return Place(python_name, "attribute", "single")
    return Place(python_name, field.role, field.arity)


class OpContext:
    def __init__(self, op: Op, table: ConstraintTable, snippets: Snippets) -> None:
        self.op = op
        self.table = table
        self.symbols = table.symbols
        self.snippets = snippets
        self.gaps = GapList(op.name, op.span)
        self.assumptions = GapList(op.name, op.span)
        self.fields = op.fields
        wanted = ((name, names.snake_case(name)) for name in self.fields)
        methods = [
            method
            for kind, method in names.HOOK_METHODS.items()
            if self.symbols.has_hook(kind, op.name)
        ]
        python_names = names.Namespace(names.OP_MEMBERS, methods).add_all(wanted)
        self.names = dict(zip(self.fields, python_names, strict=True))
        self._places = {
            name: _place(field, self.names[name]) for name, field in self.fields.items()
        }
        self.result_hook = self.hook("result_types", op.name)

    def hook(self, kind: HookKind, name: str) -> Code | None:
        return as_code(self.symbols.hook_of(kind, name))

    def place(self, name: str) -> Place:
        return self._places[name]

    def type_name(self, name: str) -> str:
        """What a variable for the type of an operand or result would be called."""
        is_list = self.place(name).arity in ("variadic", "nested")
        return names.snake_case(name).rstrip("_") + "_type" + "s" * is_list

    def kind(self, attribute: Attribute) -> Kind:
        return self.table.kind(attribute.constraint)

    def default(self, attribute: Attribute) -> str | None:
        """Code for the plain default value, if it has one that can be built."""
        if not attribute.default or attribute.is_unit:
            return None
        value = self.snippets.translate(attribute.default)
        where = f"the default of '{attribute.name}'"
        if isinstance(value, Untranslatable):
            self.gaps.untranslated("builder", where, [value.name])
            return None
        kind = self.kind(attribute)
        self.gaps.untranslated("builder", where, kind.unbuilt)
        is_text, is_number = value[0] in "\"'", value.lstrip("-").isdigit()
        if (
            is_text
            and kind.plain in ("int", "float")
            or is_number
            and kind.plain == "str"
        ):
            message = f"{where}, {attribute.default}, is no value of its type"
            raise error(f"'{self.op.name}': {message}", self.op.span)
        value = kind.empty if value == "()" else value
        value = as_stored(value, default_storage(attribute))
        if attribute.constraint.is_property:
            return None if kind.plain == "Any" else value
        return None if kind.unbuilt or value == "None" else value

    @cached_property
    def rules(self) -> dict[TypeRule, str | Untranslatable]:
        """The rules between the op's own fields, each with its translation."""
        return {
            rule: self.snippets.translate(
                rule.code,
                self.fields[rule.source].constraint.cpp_type if rule.source else "",
            )
            for rule in self.op.type_rules
            if rule.target in self.fields
            and (not rule.source or rule.source in self.fields)
        }

    @property
    def usable_rules(self) -> list[TypeRule]:
        return [rule for rule, code in self.rules.items() if isinstance(code, str)]

    def inference(self, rule: TypeRule, into: str, known: str) -> InferredType:
        """The step that follows a usable rule."""
        code = str(self.rules[rule])
        return InferredType(
            into,
            self.place(rule.target),
            self.place(rule.source) if rule.source else None,
            known,
            None if code == "t" else Code(code),
        )

    @cached_property
    def variables(self) -> Variables:
        """What a predicate on the whole op may mention."""
        this = Expression("self")
        placeholders, getters, locals_ = (
            {"_op": this, "_self": this},
            {},
            {"this": this},
        )
        for name, field in self.fields.items():
            code = f"self.{self.names[name]}"
            value = Expression(code)
            if isinstance(field, Attribute):
                value = value._replace(cpp_class=cpp_path(field.constraint.cpp_type))
                getters[getter_name(name) + "Attr"] = value
                stored, value = value, getter_value(field, value, self.table)
                is_property = field.constraint.is_property
                locals_[f"getProperties().{name}"] = value if is_property else stored
            placeholders[name] = getters[getter_name(name)] = value
        return Variables(
            placeholders, locals_, getters, self.op.declarations, self.op.name
        )
