"""An `assemblyFormat` as a line of grammar for a reader."""

from collections.abc import Iterable

from tdgen.ods.format_tree import (
    Clauses,
    Cpp,
    Custom,
    Directive,
    Element,
    Group,
    Literal,
    Variable,
)


def grammar(elements: Iterable[Element]) -> str:
    return " ".join(filter(None, map(_spelled, elements)))


def _spelled(element: Element) -> str:
    match element:
        case Literal(text):
            return f"`{text}`"
        case Variable(name):
            return f"enum(${name})" if element.is_bare_enum else f"${name}"
        case Cpp(code):
            return f'"{code}"'
        case Custom(name, arguments):
            return f"custom<{name}>({', '.join(map(_spelled, arguments))})"
        case Directive(name, arguments):
            return (
                f"{name}({', '.join(map(_spelled, arguments))})" if arguments else name
            )
        case Group(then, otherwise):
            if grammar(otherwise):
                return f"({grammar(then)} | {grammar(otherwise)})"
            return f"({grammar(then)})?"
        case Clauses(clauses, separator):
            between = separator and f"<`{separator}`>"
            return f"oilist{between}({' | '.join(map(grammar, clauses))})"
    return ""
