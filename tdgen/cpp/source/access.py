"""Who may use a member of a class."""

from tdgen.cpp.source.declarations import Function
from tdgen.cpp.source.tree import text_of


def is_public(method: Function) -> bool:
    """For one that is defined inside its class. Any other is taken to be public."""
    raw = method.raw
    while raw and raw.parent and raw.parent.type != "field_declaration_list":
        raw = raw.parent
    holder = raw and raw.parent and raw.parent.parent
    while raw and raw.type != "access_specifier":
        raw = raw.prev_named_sibling
    if raw:
        return text_of(raw) == "public"
    return not (holder and holder.type == "class_specifier")
