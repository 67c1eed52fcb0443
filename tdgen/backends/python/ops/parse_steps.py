"""The steps of an op's `parse`, and the variables that they fill."""

from collections.abc import Iterator, Sequence

from tdgen.backends.python.ops.context import OpContext
from tdgen.backends.python.ops.format_elements import (
    DICTIONARIES,
    FormatPlanner,
    sole_variable,
)
from tdgen.backends.python.ops.op_views import (
    AcceptsLiteral,
    Branch,
    DirectiveArgument,
    DirectiveFound,
    FieldStarts,
    InferredType,
    LiteralsFollow,
    Parameter,
    ParseMethod,
    Parts,
    Place,
    ReadAttribute,
    ReadClauses,
    ReadDictionary,
    ReadDirective,
    ReadFlag,
    ReadFunctionType,
    ReadLiterals,
    ReadMember,
    ReadType,
    SplitRole,
)
from tdgen.backends.python.spacing import lookahead
from tdgen.backends.shared import names
from tdgen.backends.shared.imports import Code
from tdgen.ods.format_tree import (
    Clauses,
    Cpp,
    Custom,
    Directive,
    Element,
    Format,
    Group,
    Literal,
    Variable,
    first_parsed,
    is_directive,
    walk,
)
from tdgen.ods.model import Member, TypeRule

_RESERVED = names.OP_MEMBERS | names.MODULE_NAMES | {"parser", "draft", "t"}
_ITEMS = {"operand": "rt.Use", "region": "rt.Body", "successor": "rt.Block"}

# A place, and whether its type is meant.
_Key = tuple[Place, bool]


class ParserPlanner(FormatPlanner):
    def __init__(self, context: OpContext) -> None:
        super().__init__(context)
        self._namespace = names.Namespace(_RESERVED)
        self._variables: dict[_Key, str] = {}
        self._optional: dict[str, Parameter] = {}
        # How many optional parts are around the element at hand.
        self._depth = 0
        self._is_partial = False

    def plan(
        self, format: Format, rules: Sequence[TypeRule], infer: Code | None
    ) -> ParseMethod:
        op = self.context.op
        steps = [*self._sequence(format), *self._splits()]
        sources = {rule.source for rule in rules}
        inferences = [step for rule in rules for step in self._inference(rule, sources)]
        parts = Parts(
            self._read(op.operands),
            () if infer else self._read(op.results, True),
            self._read(op.successors),
            self._read(op.regions),
            infer,
        )
        operand_types = self._read(op.operands, True)
        return ParseMethod(
            list(self._optional.values()),
            steps,
            inferences,
            parts,
            operand_types,
            self.terminator,
            bool(op.trait("SingleBlock")),
            self._is_partial,
        )

    def _fill(self, place: Place, is_type: bool = False, certain: bool = True) -> str:
        """The variable that a step assigns."""
        is_list = place.arity in ("variadic", "nested")
        if (place, is_type) not in self._variables:
            name = place.python_name.rstrip("_")
            if place.is_whole_role:
                name = f"all_{place.role}" + ("_types" if is_type else "s")
            elif is_type:
                name += "_types" if is_list else "_type"
            self._variables[place, is_type] = self._namespace.add(name)
        name = self._variables[place, is_type]
        if self._depth or not certain:
            item = "rt.Attribute" if is_type else _ITEMS[place.role]
            annotation = f"Sequence[{item}]" if is_list else f"{item} | None"
            empty = Code("()" if is_list else "None")
            self._optional[name] = Parameter(name, Code(annotation), empty)
        return name

    def _variable(self, place: Place, is_type: bool = False) -> str:
        """The variable that a step reads. It is empty unless a step has filled it."""
        return self._variables.get((place, is_type)) or self._fill(
            place, is_type, certain=False
        )

    def _read(self, members: Sequence[Member], is_type: bool = False) -> list[str]:
        return [self._variable(self.context.place(m.name), is_type) for m in members]

    def _splits(self) -> Iterator[SplitRole]:
        """Last, as the lengths may stand in the attribute dictionary."""
        op = self.context.op
        wholes = [key for key in self._variables if key[0].is_whole_role]
        for whole, is_type in sorted(wholes, key=lambda key: key[1]):
            members = getattr(op, whole.python_name)
            uses = (
                self._read(op.operands) if is_type and whole.role == "operand" else ()
            )
            into = [self._fill(self.context.place(m.name), is_type) for m in members]
            yield SplitRole(into, whole.role, self._variables[whole, is_type], uses)

    def _inference(self, rule: TypeRule, sources: set[str]) -> Iterator[InferredType]:
        target = self.context.place(rule.target)
        source = self.context.place(rule.source) if rule.source else None
        is_member = source is not None and source.role != "attribute"
        known = self._variable(source, True) if source and is_member else ""
        takes_one_type = target.arity == "single" or (
            (target.role, target.arity) == ("operand", "variadic")
            and rule.target not in sources
        )
        is_copy = known and self.context.rules[rule] == "t"
        if is_copy and takes_one_type and source and source.arity == "single":
            self._variables[target, True] = known
            return
        step = self.context.inference(rule, self._fill(target, True), known)
        varies = target.role == "operand" and target.arity != "single"
        needs_count = varies and (source or not takes_one_type)
        yield step._replace(uses=self._variable(target)) if needs_count else step

    def _sequence(
        self,
        elements: Format,
        following: Format = (),
        certain: Element | None = None,
        flag: Element | None = None,
    ) -> list[object]:
        """`certain` is known to be there; `flag` is a unit attribute that is not spelled."""
        steps: list[object] = []
        for index, element in enumerate(elements):
            if element is flag:
                steps.append(ReadFlag(self.place(element)))
            elif self.may_be_absent(element) and element is not certain:
                steps.append(Branch(self._starts(element), [*self._element(element)]))
            elif isinstance(element, Literal):
                last = steps[-1] if steps else None
                if isinstance(last, ReadLiterals):
                    steps[-1] = ReadLiterals((*last.texts, element.text))
                else:
                    steps.append(ReadLiterals((element.text,)))
            elif isinstance(element, Group):
                steps += self._group(element, elements[index + 1 :] + following)
            else:
                steps += self._element(element)
        return steps

    def _element(self, element: Element) -> Iterator[object]:
        match element:
            case Directive(name) if name in DICTIONARIES:
                yield ReadDictionary(name, name != "prop-dict" and self._is_strict())
            case Directive("type", (target,)):
                place = self.place(target)
                yield ReadType(self._fill(place, True), place, self.type_codec(element))
            case Directive("functional-type", sides):
                yield self._function_type([self.place(side) for side in sides])
            case Variable() if self.place(element).role == "attribute":
                yield ReadAttribute(self.place(element), self.attribute_codec(element))
            case Variable() | Directive():
                yield ReadMember(self._fill(self.place(element)), self.place(element))
            case Custom():
                yield self._custom(element)
            case Clauses(clauses, separator):
                yield self._clauses(clauses, separator)

    def _is_strict(self) -> bool:
        """Not if the format leaves an attribute to `attr-dict`, which MLIR would refuse."""
        op, elements = self.context.op, list(walk(self.context.op.format or ()))
        spelled = {e.name for e in elements if isinstance(e, Variable | Directive)}
        spelled.update(member.sizes for member in op.operands)
        return op.has_strict_properties and (
            "prop-dict" in spelled or all(a.name in spelled for a in op.attributes)
        )

    def _function_type(self, sides: Sequence[Place]) -> ReadFunctionType:
        lists, narrowed = [], []
        for side, name in zip(sides, ("inputs", "outputs"), strict=True):
            if side.arity in ("single", "optional"):
                lists.append(self._namespace.add(name))
                narrowed.append((self._fill(side, True), side, lists[-1]))
            else:
                lists.append(self._fill(side, True))
        return ReadFunctionType(lists[0], lists[1], narrowed)

    def _starts(self, element: Element) -> FieldStarts:
        codec = self.attribute_codec(element) if isinstance(element, Variable) else None
        return FieldStarts(self.place(element), codec)

    def _group(self, group: Group, following: Format) -> Iterator[object]:
        guard, flag = first_parsed(group.then), self.flag_of_group(group)
        rest = tuple(element for element in group.then if element is not guard)
        test: object
        if texts := lookahead(group, following):
            test, rest = LiteralsFollow(texts), group.then
        elif isinstance(guard, Literal):
            test = AcceptsLiteral(guard.text)
        elif isinstance(guard, Custom):
            yield self._custom(guard)
            test = DirectiveFound()
        else:
            assert guard
            test, rest = self._starts(guard), group.then
        self._depth += 1
        then = self._sequence(rest, following, group.anchor, flag)
        otherwise = self._sequence(group.otherwise, following, group.anchor, flag)
        self._depth -= 1
        if then or otherwise or not isinstance(test, DirectiveFound):
            yield Branch(test, then, otherwise)

    def _clauses(self, clauses: Sequence[Format], separator: str) -> ReadClauses:
        self._depth += 1
        listed = []
        for clause in clauses:
            keyword, flag = clause[0], self.flag_of_clause(clause)
            assert isinstance(keyword, Literal)
            steps = self._sequence(clause[1:], (), sole_variable(clause), flag)
            listed.append((keyword.text, steps))
        self._depth -= 1
        return ReadClauses(self._namespace.add("seen"), listed, separator)

    def _custom(self, custom: Custom) -> ReadDirective:
        into: list[str] = []
        targets: list[DirectiveArgument] = []
        given: list[DirectiveArgument] = []
        for element in custom.arguments:
            argument = self.directive_argument(element)
            place, is_type = argument.place, argument.kind == "type"
            is_member = place is not None and place.role != "attribute"
            if isinstance(element, Cpp) or is_directive(element, "ref"):
                if place and is_member:
                    variable = Code(self._variable(place, is_type))
                    argument = argument._replace(code=variable)
                given.append(argument)
            else:
                targets.append(argument)
                into += [self._fill(place, is_type)] if place and is_member else []
        hook = self.context.hook("directive_parser", custom.name)
        assert hook
        self._is_partial |= bool(into)
        return ReadDirective(into, hook, targets, given)
