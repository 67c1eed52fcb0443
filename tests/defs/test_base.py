"""Every public record and class of the embedded base against MLIR 22's."""

import re
from pathlib import Path

import pytest

from tdgen.ods import read_dialects
from tdgen.ods.constraints import ConstraintReader
from tdgen.ods.definitions import read_definition
from tdgen.ods.ops import OpReader
from tdgen.ods.traits import TraitReader, flatten, memory_effects
from tdgen.ods.type_rules import declared_type_rules
from tdgen.tablegen import load

BASE = Path(__file__).parents[2] / "defs" / "include"
TEXTS = {
    path.relative_to(BASE).as_posix(): path.read_text() for path in BASE.rglob("*.td")
}
HEADERS = sorted(name for name in TEXTS if not name.endswith(".inc.td"))

PRELUDE = """
def D : Dialect { let name = "d"; let cppNamespace = "::n"; }
def Check : CPred<"check($_self)">;
def Small : ConfinedProp<I32Prop, Check, "small">;
def A : I32EnumAttrCase<"A", 1, "a">;
def A64 : I64EnumAttrCase<"A", 1, "a">;
def B : I32EnumAttrCase<"B", 2>;
def Low : I32BitEnumAttrCaseBit<"Low", 0, "low">;
def High : I32BitEnumAttrCaseBit<"High", 2>;
def Letter : I32EnumAttr<"Letter", "", [A, B]> { let genSpecializedAttr = 0; }
def Bits : I32BitEnum<"Bits", "bits", [Low, High]> { let cppNamespace = "::n"; }
def BitsAttr : EnumAttr<D, Bits, "bits">;
def BitsProp : EnumProp<Bits>;
def BitsOrNone : OptionalProp<BitsProp>;
def SmallOrNone : OptionalProp<Small>;
def Three : DefaultValuedProp<Small, "3">;
def ThreeOrNone : OptionalProp<Three>;
def OwnOrNone : OptionalProp<Property<"Own">>;
def TextOrNone : OptionalProp<StringProp>;
def ListOrNone : OptionalProp<ArrayProp<I32Prop>>;
def Triple : AllTypesMatch<["a", "b", "c"]>;
def Single : AllTypesMatch<["a"]>;
def Snakes : OptionalTypesMatchWith<"s", "pass_thru", "out_2", "f($_self)">;
def Unnamed : I32Enum<"Unnamed", "", [A, B]>;
"""
# An argument for each type of template parameter. Text and numbers vary by place.
SAMPLES = {
    "bit": "1",
    "bits<1>": "1",
    "dag": "(ins)",
    "list<int>": "[2, 3]",
    "list<string>": '["x", "y"]',
    "Pred": "Check",
    "PredCombinerKind": "PredCombinerOr",
    "Dialect": "D",
    **dict.fromkeys(("Type", "I", "Constraint"), "I32"),
    **{kind: f"{kind}32" for kind in ("SI", "UI", "F", "AnyI")},
    "list<Type>": "[I32, F32]",
    **dict.fromkeys(("Attr", "SignlessIntegerAttrBase"), "I32Attr"),
    "list<Attr>": "[I32Attr, StrAttr]",
    "list<AttrConstraint>": "[IntPositive, IntPowerOf2]",
    "DenseArrayAttrBase": "DenseI32ArrayAttr",
    "Property": "I64Prop",
    "Region": "SizedRegion<1>",
    "Successor": "AnySuccessor",
    "Trait": "Pure",
    "Interface": "Symbol",
    "OpInterface": "CallOpInterface",
    "TypeInterface": "FloatTypeInterface",
    "AttrInterface": "ElementsAttrInterface",
    "Resource": "DefaultResource",
    "EffectRange": "FullEffect",
    **dict.fromkeys(("MemoryEffect", "OpVariableDecorator"), "MemWrite"),
    **dict.fromkeys(("EnumInfo", "EnumAttrInfo"), "Letter"),
    **dict.fromkeys(("EnumCase", "IntEnumAttrCaseBase", "I32EnumAttrCase"), "A"),
    "I64EnumAttrCase": "A64",
    **{f"list<BitEnum{k}CaseBase>": "[Low, High]" for k in ("", "Attr")},
}
# MLIR defines the attribute itself under this name.
ONLY_A_CONSTRAINT = "Builtin_StringAttr"
INTRINSIC_CLASSES = ("IntrOpBase", "IntrOp", "ZeroResultIntrOp", "OneResultIntrOp")
# Fields that a bare instance of a class needs.
BODIES = {
    **dict.fromkeys(
        ("TypeDef", "AttrDef", "LocationAttrDef"), '{ let mnemonic = "m"; }'
    ),
    **dict.fromkeys(
        (f"LLVM_{kind}" for kind in INTRINSIC_CLASSES),
        "{ let arguments = !con((ins I32Attr:$x, I32Attr:$y), baseArgs); }",
    ),
}
CLASS = re.compile(r"^ *class ([^\W_]\w*)<(.*?)>\s*[:{;]", re.M | re.S)
PARAMETER = re.compile(r"(?:^|,)\s*([\w<>]+) (\w+)( =)?")
# Fields whose values tdgen or a user's own classes read.
PLAIN_FIELDS = (
    *("symbol", "str", "value", "width", "bitwidth", "result", "ret", "isOptional"),
    *("segmentAttrName", "genSpecializedAttr", "cppInterfaceName", "validBits"),
)
# C++ that MLIR's classes keep for their own use.
INTERNAL_FIELDS = re.compile(
    r"(set|import)\w+Code|baseMlirBuilder\w*|ElementsAttrInterfaceAccessors"
    r"|baseEffectName|interfaceTrait|extraTraitClassDeclaration"
    r"|llvmClassName|unsupported"
)


def sample(kind, name, place):
    if kind in ("string", "code") and name != "case":
        return f'"{name}($_self)"' if name in ("operator", "transform") else f'"{name}"'
    if name == "attribute" or (kind, name) == ("string", "case"):
        return "Letter" if name == "attribute" else '"a"'
    if name == "elType":
        # MLIR spells this builder from the record's name; for F32 both ways agree.
        return "F32"
    if kind == "int":
        return "32" if "width" in name.lower() else str(place + 1)
    return SAMPLES.get(kind) or f"[{SAMPLES[kind.removeprefix('list<')[:-1]]}]"


def instances():
    """Each class thrice, to compare its defaults, its parameters' order and their names."""
    for name, signature in CLASS.findall("\n".join(TEXTS.values())):
        parameters = [
            (parameter, sample(kind, parameter, place), default)
            for place, (kind, parameter, default) in enumerate(
                PARAMETER.findall(signature)
            )
        ]
        ways = {
            "defaults": [value for _, value, default in parameters if not default],
            "order": [value for _, value, _ in parameters],
            "names": [f"{parameter} = {value}" for parameter, value, _ in parameters],
        }
        for way, arguments in ways.items():
            body = BODIES.get(name, ";")
            yield f"def {way}_{name} : {name}<{', '.join(arguments)}>{body}\n"


@pytest.fixture(scope="module")
def both(llvm_root, tmp_path_factory):
    """The records of one file that uses everything, on our base and on MLIR's."""
    path = tmp_path_factory.mktemp("base") / "everything.td"
    includes = "".join(f'include "{name}"\n' for name in HEADERS)
    path.write_text(includes + PRELUDE + "".join(instances()))
    return load(path), load(path, [llvm_root / "include"])


def readings(records, names):
    """Whatever tdgen makes of each record."""
    constraints = ConstraintReader()
    traits = TraitReader(records, constraints)
    for name in names:
        record = records[name]
        found = {field: record[field] for field in PLAIN_FIELDS if field in record}
        if record.is_a("Pred"):
            found["predicate"] = constraints._predicate(record)
        if record.is_a("Attr") or record.is_a("Property"):
            found["attribute"] = constraints.attribute(record)
            found["default"] = record["defaultValue"] or ""
        elif record.is_a("Constraint"):
            found["constraint"] = constraints.constraint(record)
        if record.is_a("OptionalProp"):
            found["spelled_with_some"] = '"some"' in record["parser"]
        if record.is_a("Trait"):
            listed = list(flatten([record]))
            found["traits"] = read = traits.read(listed)
            found["verifies"] = [getattr(trait, "verifies", None) for trait in read]
            found["rules"] = list(declared_type_rules(listed))
            found["effects"] = list(memory_effects(record.get("effects") or ()))
        if record.is_a("MemoryEffect"):
            found["effects"] = list(memory_effects([record]))
        if record.is_a("EnumInfo"):
            found["enum"] = constraints.enum(record)
        if "mnemonic" in record and "dialect" in record and name != ONLY_A_CONSTRAINT:
            found["definition"] = read_definition(record, constraints, traits)
        if record.is_a("Op"):
            found["op"] = OpReader(constraints, traits).read(record)
        if record.is_a("AttrOrTypeParameter"):
            found["cpp_type"] = record["cppType"]
            found["syntax"] = bool(record["parser"])
            found["optional"] = bool(record["defaultValue"])
        yield found


def public_names(records):
    return [name for name, record in records.items() if not record.anonymous]


def test_every_record_means_what_mlir_s_does(both, meaning):
    ours, real = both
    names = public_names(ours)
    assert [name for name in names if name not in real] == []
    assert len(names) > 1000
    differences = {
        (name, key): (meaning(found.get(key), key), meaning(wanted.get(key), key))
        for name, found, wanted in zip(
            names, readings(ours, names), readings(real, names), strict=True
        )
        for key in found.keys() | wanted.keys()
    }
    assert {key: pair for key, pair in differences.items() if pair[0] != pair[1]} == {}


def test_every_field_that_a_dialect_may_set_exists(both):
    ours, real = both
    missing = {
        field
        for name in public_names(ours)
        if name != ONLY_A_CONSTRAINT
        for field in real[name].fields
        if field not in ours[name]
    }
    assert {field for field in missing if not INTERNAL_FIELDS.fullmatch(field)} == set()


@pytest.mark.parametrize("name", HEADERS)
def test_guard_is_mlir_s(name, llvm_root):
    guard = re.compile(r"^#ifndef (\w+)", re.M)
    real = (llvm_root / "include" / name).read_text()
    assert guard.search(TEXTS[name])[1] == guard.search(real)[1]


def test_a_constraint_on_an_array_property_s_elements_is_kept(tmp_path):
    path = tmp_path / "array.td"
    path.write_text(
        'include "mlir/IR/Properties.td"\n'
        'def Sizes : ArrayProp<ConfinedProp<I32Prop, CPred<"$_self > 0">>>;'
    )
    predicate = ConstraintReader().attribute(load(path)["Sizes"]).predicate
    assert predicate.prefix.startswith("::llvm::all_of($_self, [](auto element)")
    assert predicate.part.parts[-1].code == "element > 0"


def test_each_header_stands_alone_and_may_be_included_twice(tmp_path):
    class Cache(dict):
        put = dict.__setitem__

    cache = Cache()
    for name in HEADERS:
        path = tmp_path / "twice.td"
        path.write_text(f'include "{name}"\n' * 2)
        records = load(path, cache=cache)
        assert "ins" in records or name.endswith("PassBase.td"), name


def test_the_manual_lists_every_header_and_its_example_loads(tmp_path):
    manual = (BASE.parents[1] / "docs" / "base.md").read_text()
    assert [
        name
        for name in HEADERS
        if f"`{Path(name).name}`" not in manual and ".inc." not in name
    ] == []
    path = tmp_path / "example.td"
    path.write_text(re.search(r"```tablegen\n(.*?)```", manual, re.S)[1])
    (dialect,) = read_dialects([load(path)])
    assert [op.name for op in dialect.ops] == ["tally.add"]
