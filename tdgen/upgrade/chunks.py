"""One chunk of a file, rewritten and then read back as a proof."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import count
from traceback import extract_tb
from typing import Any

from xdsl.ir import Attribute, Operation

from tdgen.diagnostics import Diagnostic, Source, Span, TdgenError, note
from tdgen.runtime.errors import op_name
from tdgen.runtime.ops.base import Op
from tdgen.transforms.bridge import verify
from tdgen.upgrade.attributes import Carrier
from tdgen.upgrade.merging import PLACEHOLDER, merged, placeholder, rebased, tokens
from tdgen.upgrade.ops import Move
from tdgen.upgrade.printing import OpText
from tdgen.upgrade.reading import Alias, Place, Reading
from tdgen.upgrade.versions import Uncertain, Upgrade, Versions

# More marks that no file holds: the start of an op, and the new ops to put before it.
_MARK = re.compile("\ud801(\\d+);")
_NEW_OPS = re.compile("(?m)(?:(^(?:[ \t]*//.*\n)*)(^[ \t]*))?\ud802([^\ud803]*)\ud803")


class Chunk:
    """`problems` has an error for each op that needs a person. With none, use `text`."""

    def __init__(self, upgrade: Upgrade, source: Source, start: int, end: int) -> None:
        """Raises `TdgenError` if the old packages cannot read it."""
        self._upgrade, self._source = upgrade, source
        self._reading = reading = Reading(upgrade.old_context, source, start, end)
        self._old_fault = _fault(reading)
        # Why the old packages refuse it, if the new ones refuse the new text too.
        self.still_invalid: TdgenError | None = None
        self._carrier = carrier = Carrier(upgrade)
        self._old_text = OpText(upgrade.old_context, reading)
        self._new_text = OpText(upgrade.new_context, reading, carrier.text)
        taken = set(re.findall(r"%new\d+", source.text[start:end]))
        self._free_names = (n for i in count() if (n := f"%new{i}") not in taken)
        self._line_end = "\r\n" if "\r\n" in source.text[start:end] else "\n"
        # Printers go by `id`, so what has a name must stay alive.
        self._made: list[Operation] = []
        self._marked: list[Place] = []
        self._expected: list[tuple[str, Place]] = []
        # The text that each stands for, before and after.
        self._old_aliases: dict[str, str] = {}
        self._aliases: dict[str, str] = {}
        self.problems: list[Diagnostic] = []

        parts = [(a.start, a.end, self._alias(a)) for a in reading.aliases.values()]
        parts += ((p.start, p.end, self._op(p)) for p in reading.places)
        pieces, done = list[str](), start
        for begin, finish, text in sorted(parts):
            pieces += (source.text[done:begin], text)
            done = finish
        marked = _NEW_OPS.sub(self._placed, "".join(pieces) + source.text[done:end])
        self.text = _MARK.sub("", marked)
        if not self.problems:
            self._prove(marked)

    def _alias(self, alias: Alias) -> str:
        text = self._source.text[alias.start : alias.end]
        try:
            new = self._carrier.text(alias.value)
            if self._carrier.has_changed(alias.value):
                text = merged(
                    text, f"{alias.name} = {new}", self._aliases, self._line_end
                )
            self._aliases[alias.name] = new
            self._old_aliases[alias.name] = self._old_text.text(alias.value)
        except Exception as problem:
            self._refuse(alias.name, alias.start, problem)
        return text

    def _op(self, place: Place) -> str:
        """Its new text, up to the next token."""
        text, own, inner, done = self._source.text, "", [], place.name
        for index, child in enumerate(place.children):
            # What follows an op's last token is its parent's layout.
            whole = self._op(child)
            tail = tokens(text[self._last_part(child) : child.end])[1]
            inner.append(whole[: len(whole) - len(tail)])
            own += text[done : child.start] + placeholder(index)
            done = child.end - len(tail)
        own += text[done : place.end]
        head = f"{text[place.start : place.name]}\ud801{len(self._marked)};"
        self._marked.append(place)
        if versions := self._upgrade.versions_of(place.op):
            _ = versions.new  # A package that does not load is no fault of the op.
        regions = place.op.regions
        try:
            before, own = self._rewritten(place, own)
            is_deleted = not tokens(own)[0]
            head = "" if is_deleted else (before and f"\ud802{before}\ud803") + head
        except Exception as problem:
            self._refuse(op_name(place.op), place.name, problem)
        if place.op.regions != regions:
            # The printer of the op around it may look inside.
            for region in regions:
                place.op.add_region(
                    region.parent.detach_region(region) if region.parent else region
                )
        return head + PLACEHOLDER.sub(lambda match: inner[int(match[1])], own)

    def _last_part(self, place: Place) -> int:
        return place.children[-1].end if place.children else place.name

    def _rewritten(self, place: Place, own: str) -> tuple[str, str]:
        """The ops to put before this one, and its own text."""
        op: Any = place.op
        versions = self._upgrade.versions_of(op)
        misnamed = self._upgrade.misnamed(op)
        # An attribute that is gone stops no op whose field can say the same otherwise.
        changes = map(self._carrier.has_changed, _attributes(op))
        if not (versions or misnamed or any(changes)):
            return "", own
        inner = [child.op for child in place.children]
        form = own.startswith('"'), not own.startswith(op.name)
        was = self._old_text.of(op, inner, *form)
        op.properties = {misnamed.get(n, n): a for n, a in op.properties.items()}
        made, implied = self._moved(op, versions) if versions else ([op], set())
        new = made[-1] if made else None
        if len(new.results if new else ()) != len(op.results):
            raise Uncertain("its hook must end with an op that has as many results")
        if new is None:
            return "", tokens(own)[1]
        self._name(made, op)
        line = self._source.text.rfind("\n", 0, place.start) + 1
        indent = re.split(r"[^ \t]", self._source.text[line : place.start])[0]
        newline = self._line_end + indent
        self._expected.append((_anonymous(self._new_text.outline(new)), place))
        for name in implied:
            new.properties.pop(name, None)
        now = self._new_text.of(new, inner, *form)
        gone = _fields(op) - _fields(new)
        if now != was or any(token.text in gone for token in tokens(own)[0]):
            now = rebased(own, was, now, self._old_aliases, gone)
            own = merged(own, now, self._aliases, newline)
        lines = [self._helper(helper).replace("\n", newline) for helper in made[:-1]]
        return "".join(line + newline for line in lines), own

    def _moved(self, op: Op, versions: Versions) -> tuple[list[Operation], set[str]]:
        """The ops that replace it, and the properties that the last need not spell."""
        hook = versions.hook(op.name)
        if hook and (made := hook(op, versions.new)) is not None:
            return [made] if isinstance(made, Operation) else list(made), set()
        move = Move(op, self._upgrade, versions, self._carrier)
        move.run()
        return move.made, move.implied

    def _helper(self, op: Operation) -> str:
        names = ", ".join(self._reading.value_names[id(r)] for r in op.results)
        return (names and f"{names} = ") + self._new_text.of(op, [], generic=False)

    def _name(self, made: list[Operation], old: Operation) -> None:
        names = self._reading.value_names
        self._made += made
        for result, former in zip(made[-1].results, old.results, strict=True):
            if id(former) in names:
                names[id(result)] = names[id(former)]
        for op in (op for outer in made if outer is not old for op in outer.walk()):
            arguments = (a for r in op.regions for b in r.blocks for a in b.args)
            for value in (*op.results, *arguments):
                if id(value) not in names:
                    names[id(value)] = next(self._free_names)

    def _placed(self, match: re.Match[str]) -> str:
        """New ops go above the comments on an op, which may point at the next line."""
        comments, indent, ops = match[1] or "", match[2] or "", match[3]
        return (
            f"{indent}{ops.removesuffix(indent)}{comments}{indent}"
            if comments
            else indent + ops
        )

    def _prove(self, marked: str) -> None:
        """The new packages must read the text as the ops that were meant."""
        starts, owners, hidden = [], [], 0
        for match in _MARK.finditer(marked):
            starts.append(match.start() - hidden)
            owners.append(self._marked[int(match[1])])
            hidden += len(match[0])
        context, source = self._upgrade.new_context, Source(
            self._source.path, self.text
        )
        try:
            again = Reading(context, source, 0, len(self.text))
            if (fault := _fault(again)) and not self._old_fault:
                raise fault
            self.still_invalid = self._old_fault if fault else None
        except TdgenError as failure:
            first = failure.diagnostics[0]
            at = bisect_right(starts, first.span.offset if first.span else 0)
            if not owners:
                raise
            place = owners[max(at - 1, 0)]
            reason = Uncertain(f"the new definitions refuse it: {first.message}")
            self._refuse(op_name(place.op), place.name, reason)
            return
        printer = OpText(context, again)
        found = Counter(_anonymous(printer.outline(op)) for op in again.module.walk())
        for outline, place in self._expected:
            found[outline] -= 1
            if found[outline] < 0:
                reason = Uncertain("its new text would be read as another op")
                self._refuse(op_name(place.op), place.name, reason)

    def _refuse(self, name: str, at: int, problem: Exception) -> None:
        reason, target = str(problem), name
        if isinstance(problem, Uncertain):
            target = problem.name or name
        elif isinstance(problem, TdgenError):
            reason = problem.diagnostics[0].message
        else:
            frame = extract_tb(problem.__traceback__)[-1]
            reason = f"{problem!r} at {frame.filename}:{frame.lineno}"
        hint = f'write an upgrade hook: @hooks.upgrade("{target}")'
        message = f"cannot upgrade '{target}': {reason}"
        span = Span(self._source, at)
        self.problems.append(Diagnostic("error", message, span, (note(hint),)))


def _fault(reading: Reading) -> TdgenError | None:
    try:
        verify(reading.module, reading.context)
    except TdgenError as failure:
        return failure
    return None


def _attributes(op: Operation) -> Iterator[Attribute]:
    yield from (*op.properties.values(), *op.attributes.values())
    arguments = (a for r in op.regions for b in r.blocks for a in b.args)
    yield from (value.type for value in (*op.operands, *op.results, *arguments))


def _fields(op: Operation) -> set[str]:
    return set(op.layout.fields if isinstance(op, Op) else ())


def _anonymous(outline: str) -> str:
    """Each reading numbers distinct attributes anew, and a parser may store places."""
    return re.sub(r'distinct\[\d+\]|(?<="):\d+:\d+', "", outline)
