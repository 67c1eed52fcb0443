"""How two versions of one item differ, and what each difference may break."""

import re
from collections.abc import Iterator, Mapping

from tdgen.changes.matching import paired_fields
from tdgen.changes.spec import Field, Item, tokens

FORMS = ("text", "generic", "python")
_IR = ("text", "generic")

# Words, then the forms that may stop working.
Difference = tuple[str, ...]


def differences(old: Item, new: Item) -> Iterator[Difference]:
    if old._replace(prose=new.prose) == new:
        return
    if old.python_name != new.python_name:
        yield f"its class {old.python_name} is now {new.python_name}", "python"
    pairs = paired_fields(old, new)
    added = [field for field in new.fields if field.name not in pairs.values()]
    after = {field.name: field for field in new.fields}
    for field in old.fields:
        if field.name in pairs:
            yield from _of_field(field, after[pairs[field.name]], old)
        else:
            yield f"{_called(field)} was removed", *FORMS
    for field in added:
        yield _addition(field, new)
    yield from _of_order(old, new, pairs)
    yield from _of_syntax(old, new, pairs, added)
    yield from _of_cases(old, new)
    for kind, breaks in (("checks", _IR), ("traits", ())):
        before = {_renamed(text, pairs): text for text in getattr(old, kind)}
        for text in getattr(new, kind):
            if not before.pop(text, None):
                # The sizes are a property, which the custom form leaves out.
                forms = ("generic",) if text.startswith("AttrSized") else breaks
                yield f"gains {_without_digest(text)}", *forms
        for text in before.values():
            forms = ("generic",) if text.startswith("AttrSized") else ()
            yield f"loses {_without_digest(text)}", *forms
    for name in old.inferred:
        if name in pairs and pairs[name] not in new.inferred:
            yield f"the type of '{pairs[name]}' is no longer inferred", "python"
    if old.call[:1] != new.call[:1]:
        now, was = (
            item.call[0] if item.call else "no intrinsic" for item in (new, old)
        )
        yield (f"calls {now}, not {was}",)
    elif [pairs.get(name) for name in old.call[1:]] != list(new.call[1:]):
        yield (f"passes ({', '.join(new.call[1:])}) to {new.call[0]}",)


def _called(field: Field) -> str:
    return f"{field.role} '{field.name.strip('[]')}'"


def _without_digest(text: str) -> str:
    return text.partition("\t")[0]


def _renamed(text: str, pairs: Mapping[str, str]) -> str:
    """The fields in a check's words may have new names. Its C++ then differs too."""
    return re.sub(r"\w+", lambda word: pairs.get(word[0], word[0]), text)


def _of_field(old: Field, new: Field, owner: Item) -> Iterator[Difference]:
    called = _called(new)
    if old.name != new.name:
        # A name is in the text as a key of a dictionary or of a `struct`.
        spelled = tokens(owner.syntax)
        is_key = f"${old.name}" not in spelled or "struct" in spelled
        forms = {
            "attribute": ["generic", *["text"] * is_key],
            "parameter": _IR * is_key,
        }
        words = f"{_called(old)} is now named '{new.name.strip('[]')}'"
        yield words, "python", *forms.get(old.role, ())
    if old.role != new.role:
        yield f"{_called(old)} is now an {new.role}: {new.constraint.summary}", *FORMS
        return
    if old.arity != new.arity:
        is_wider = old.arity == "single" or new.arity == "variadic"
        is_list = "variadic" in (old.arity, new.arity)
        forms_ = ("python",) * is_list if is_wider and new.arity != "nested" else FORMS
        yield f"{called} is now {new.arity}, not {old.arity}", *forms_
    if old.default != new.default:
        now, was = new.default or "none", old.default or "none"
        breaks = FORMS if old.default or old.arity == "optional" else ()
        yield f"the default of {called} is now {now}, not {was}", *breaks
    before, after = old.constraint, new.constraint
    if before.storage != after.storage:
        now, was = (c.summary or c.storage for c in (after, before))
        yield f"{called} is now {now}, not {was}", *FORMS
    elif not before.within(after):
        if before.summary == after.summary:
            yield f"the C++ of the constraint on {called} has changed", *_IR
        else:
            yield f"{called} must now be {after.summary}, not {before.summary}", *_IR
    elif not after.within(before):
        yield (f"{called} accepts more: {after.summary}",)


def _addition(field: Field, new: Item) -> Difference:
    words = f"{_called(field)} was added"
    if field.is_required:
        return f"{words}: {field.constraint.summary or 'required'}", *FORMS
    is_counted = f"AttrSized{field.role.capitalize()}Segments" in new.checks
    kind = field.arity if field.arity != "single" else f"default {field.default}"
    return f"{words} ({kind})", *("generic",) * is_counted


def _of_order(old: Item, new: Item, pairs: Mapping[str, str]) -> Iterator[Difference]:
    for role in ("operand", "result", "region", "successor", "parameter"):
        after = [field.name for field in new.with_role(role)]
        kept = [n for f in old.with_role(role) if (n := pairs.get(f.name)) in after]
        if kept != [name for name in after if name in kept]:
            spelled = tokens(new.syntax)
            in_text = any(f"${name}" not in spelled for name in after)
            yield f"its {role}s are now {', '.join(after)}", *FORMS[not in_text :]
            return
    before = [pairs.get(name) for name in _positional(old)]
    if None not in before and before != _positional(new)[: len(before)]:
        yield f"its constructor now takes {', '.join(_positional(new))}", "python"


def _positional(item: Item) -> list[str]:
    """The arguments of the constructor, as docs/generated-api.md orders them."""
    ranks = {"successor": 1, "region": 2, "result": 3}
    fields = [field for field in item.fields if field.name not in item.inferred]
    fields.sort(
        key=lambda f: (not f.is_required or f.role == "region", ranks.get(f.role, 0))
    )
    return [field.name for field in fields]


def _of_syntax(
    old: Item, new: Item, pairs: Mapping[str, str], added: list[Field]
) -> Iterator[Difference]:
    names = {f"${a.strip('[]')}": f"${b.strip('[]')}" for a, b in pairs.items()}
    before = [names.get(token, token) for token in tokens(old.syntax)]
    after = tokens(new.syntax)
    if before == after:
        return
    optional = {f"${field.name}" for field in added if not field.is_required}
    is_kept = not before or before == _without_parts(after, optional)
    forms = () if is_kept else _IR if old.noun != "op" else ("text",)
    if "\n" in old.syntax + new.syntax:
        yield "its syntax has changed", *forms  # Only its code is known.
    else:
        now, was = new.syntax or "generic only", old.syntax or "generic only"
        yield f"its syntax is now {now} (was {was})", *forms


def _without_parts(spelled: list[str], fields: set[str]) -> list[str]:
    """A format without the optional groups and clauses that hold only `fields`."""

    def is_new(part: list[str]) -> bool:
        held = {token for token in part if token[0] == "$"}
        return bool(held) and held <= fields and ":" not in part

    kept: list[str] = []
    starts: list[int] = []
    for token in spelled:
        if token in ("|", ")") and starts:
            start = starts.pop()
            if is_new(kept[start + 1 :]) and (token == "|" or kept[start] == "|"):
                del kept[start + (token == "|") :]
                if token == "|":
                    starts.append(start)
                    continue
            last = start
        if token == "?" and is_new(kept[last:]) and kept[last - 1 : last] != [":"]:
            del kept[last:]
            continue
        if token in ("(", "|"):
            starts.append(len(kept))
        kept.append(token)
    return kept


def _of_cases(old: Item, new: Item) -> Iterator[Difference]:
    come = [case for case in new.cases if case not in old.cases]
    for case in (case for case in old.cases if case not in new.cases):
        # It lives on if its name or its spelling does.
        twin = next((c for c in come if c[0] == case[0] or c[1] == case[1]), None)
        if twin is None:
            yield f"case '{case[0]}' was removed", *FORMS
            continue
        come.remove(twin)
        if twin[0] != case[0]:
            yield f"case '{case[0]}' is now named '{twin[0]}'", "python"
        if twin[1] != case[1]:
            yield f"case '{twin[0]}' is now spelled '{twin[1]}', not '{case[1]}'", *_IR
        if twin[2] != case[2]:
            yield f"case '{twin[0]}' is now {twin[2]}, not {case[2]}", *FORMS
    yield from ((f"case '{case[0]}' was added",) for case in come)
