"""Random ops and attributes with formats, good and bad, and random values for them."""

from random import Random
from typing import NamedTuple

SUPPORT = """
def Hue : I32EnumAttr<"Hue", "hue", [I32EnumAttrCase<"Red", 0, "red">,
                                     I32EnumAttrCase<"Tan", 1, "tan">]> {
  let cppNamespace = "::t";
}
def NextOp : T_Op<"next">;
def Warp : T_Attr<"Warp", "warp"> {
  let parameters = (ins "int":$ends);
  let assemblyFormat = "`<` $ends `>`";
}
def Weft : T_Attr<"Weft", "weft"> {
  let parameters = (ins "int":$picks);
  let assemblyFormat = "`<` $picks `>`";
}
"""
LITERALS = ["`,`", "`,`", "`:`", "`to`", "`at`", "`red`", "`->`", "`[`", "`(`", "`=`"]


class Kind(NamedTuple):
    record: str
    # For an op, as IR, with None for absence; for an attribute, as Python.
    values: list
    is_optional: bool = False


def optional(record, values):
    return Kind(record, [None, *values], True)


OPERANDS = [
    Kind("AnyType", [["%i"], ["%f"]]),
    Kind("I32", [["%i"]]),
    Kind("Optional<I32>", [[], ["%j"]], True),
    Kind("Optional<AnyType>", [[], ["%v"]], True),
    Kind("Variadic<AnyType>", [[], ["%i"], ["%f", "%m"]], True),
]
ATTRIBUTES = [
    Kind("I32Attr", ["-4 : i32", "7 : i32"]),
    Kind("F32Attr", ["1.5 : f32", "0x7FC00001 : f32", "-0.0 : f32", "1234567.0 : f32"]),
    Kind("StrAttr", ['"a b"', '"\\FF\\00"']),
    Kind("AnyAttr", ["3", "[1]", "{k}", "i32", '"s"', "unit"]),
    Kind("TypeAttr", ["i8", "() -> i1"]),
    Kind("APIntAttr", ["3", "3 : i8"]),
    Kind("DenseI64ArrayAttr", ["array<i64>", "array<i64: 1, -2>"]),
    Kind("Hue", ["0 : i32", "1 : i32"]),
    Kind("Warp", ["#t.warp<1>"]),
    optional("UnitAttr", ["unit"]),
    optional("OptionalAttr<I32Attr>", ["5 : i32"]),
    optional("OptionalAttr<StrAttr>", ['"s"']),
    optional("OptionalAttr<Hue>", ["0 : i32", "1 : i32"]),
    optional("OptionalAttr<Weft>", ["#t.weft<2>"]),
    optional("OptionalAttr<FlatSymbolRefAttr>", ["@f"]),
    optional("OptionalAttr<ArrayAttr>", ["[]", "[1]"]),
    optional('DefaultValuedAttr<I64Attr, "3">', ["3", "4"]),
    optional('DefaultValuedAttr<F64Attr, "0.0">', ["0.0", "-0.0"]),
]
PARAMETERS = [
    Kind('"int"', ["-2147483648", "5"]),
    Kind('"uint64_t"', ["0", "2**64 - 1"]),
    Kind('"bool"', ["True", "False"]),
    Kind('"double"', ["-0.0", "float('inf')", "float('nan')", "0.1"]),
    Kind("StringRefParameter<>", ["''", "'a\\udcff\"'"]),
    Kind('"::mlir::Type"', ["builtin.i32", "builtin.IndexType()"]),
    Kind('"::mlir::Attribute"', ["builtin.IntegerAttr(1, 64)", "builtin.UnitAttr()"]),
    Kind('ArrayRefParameter<"int64_t">', ["()", "(1,)", "(1, -2)"]),
    Kind("EnumParameter<Hue>", ["t.Hue.Red", "t.Hue.Tan"]),
    Kind("Warp", ["t.WarpAttr(1)"]),
    optional('DefaultValuedParameter<"int", "3">', ["0", "4"]),
    optional('DefaultValuedParameter<"double", "0.0">', ["-0.0", "1.0"]),
    optional('OptionalParameter<"std::optional<unsigned>">', ["0", "9"]),
    optional('OptionalParameter<"::mlir::Type">', ["builtin.f32"]),
    optional('OptionalParameter<"::mlir::StringAttr">', ["builtin.StringAttr('s')"]),
    optional('OptionalParameter<"WarpAttr">', ["t.WarpAttr(2)"]),
    optional('OptionalParameter<"WeftAttr">', ["t.WeftAttr(3)"]),
    optional('OptionalArrayRefParameter<"int">', ["(1,)", "(1, 2)"]),
    optional('DefaultValuedParameter<"Hue", "Hue::Red">', ["t.Hue.Tan"]),
]


class Sample(NamedTuple):
    name: str
    text: str
    fields: dict[str, Kind]


def _arranged(random: Random, parts: list[tuple[str, bool]], has_clauses: bool) -> str:
    """The parts, some of them in groups, with literals in between."""
    words = []
    while parts:
        part, is_optional = parts.pop()
        words += random.sample(LITERALS, random.choice([0, 0, 1, 1]))
        if random.random() > (0.75 if is_optional else 0.03):
            words.append(part)
            continue
        lead = " ".join(random.sample(LITERALS, random.choice([0, 1, 1, 2])))
        first, _, rest = part.partition(" ")
        if parts and parts[-1][1] and random.random() < 0.2:
            rest += f" `and` {parts.pop()[0]}"
        body = f"{first}^ {rest}"
        forms = [f"({lead} {body})?"] * 4
        forms += [f"({lead} {body}) : (`no`)?", f"(`no`) : ({lead} {body})?"]
        forms += [f"oilist({random.choice(LITERALS[3:6])} {part})"] * has_clauses
        words.append(random.choice(forms))
    return " ".join(words)


def random_op(random: Random, name: str) -> Sample:
    kinds = random.sample(OPERANDS, random.randint(0, 2))
    kinds += random.sample(ATTRIBUTES, random.randint(0, 2))
    fields = dict(zip("abcd", kinds, strict=False))
    parts = [(random.choice(["attr-dict"] * 3 + ["attr-dict-with-keyword"]), False)]
    for field, kind in fields.items():
        is_typed = kind in OPERANDS and "AnyType" in kind.record
        if is_typed and random.random() < 0.5:
            parts.append((f"${field} `:` type(${field})", kind.is_optional))
        elif kind in OPERANDS or random.random() < 0.9:
            parts.append((f"${field}", kind.is_optional))
            parts += [(f"type(${field})", kind.is_optional)] * is_typed
    has_region = random.random() < 0.2
    parts += [("$body", random.random() < 0.5)] * has_region
    random.shuffle(parts)
    varying = sum(kind in OPERANDS and kind.is_optional for kind in kinds)
    traits = ["NoTerminator"] + ["AttrSizedOperandSegments"] * (varying > 1)
    arguments = ", ".join(f"{kind.record}:${field}" for field, kind in fields.items())
    text = f"""
def {name} : T_Op<"{name}", [{", ".join(traits)}]> {{
  let arguments = (ins {arguments});
  let regions = (region {"AnyRegion:$body" * has_region});
  let assemblyFormat = "{_arranged(random, parts, True)}";
}}"""
    return Sample(name, text, fields)


def random_attribute(random: Random, name: str) -> Sample:
    kinds = random.sample(PARAMETERS, random.randint(1, 3))
    fields = dict(zip("abc", kinds, strict=False))
    parts = [(f"${field}", kind.is_optional) for field, kind in fields.items()]
    all_optional = all(kind.is_optional for kind in kinds)
    if (chance := random.random()) < 0.3:
        parts = [(random.choice(["params", "struct(params)"]), all_optional)]
    elif chance < 0.4 and len(parts) > 1:
        parts[:2] = [("struct($a,$b)", parts[0][1] and parts[1][1])]
    random.shuffle(parts)
    body = _arranged(random, parts, False).replace("`[`", "`x`").replace("`(`", "`*`")
    parameters = ", ".join(f"{kind.record}:${field}" for field, kind in fields.items())
    text = f"""
def {name} : T_Attr<"{name}", "{name}"> {{
  let parameters = (ins {parameters});
  let assemblyFormat = "`<` {body} `>`";
}}"""
    return Sample(name, text, fields)
