"""Random instances of a generated dialect's ops, most of them close to valid."""

import pytest

from tdgen import opt

TYPES = [
    "i1",
    "i8",
    "i16",
    "i32",
    "i64",
    "ui32",
    "index",
    "f16",
    "bf16",
    "f32",
    "f64",
    "complex<f32>",
    "!llvm.ptr",
    "!llvm.ptr<1>",
    "!llvm.ptr<3>",
    "!llvm.ptr<8>",
    "!llvm.struct<(i32,i32)>",
    "vector<4xi1>",
    "vector<2xi16>",
    "vector<2xi32>",
    "vector<4xi32>",
    "vector<8xi32>",
    "vector<2xf16>",
    "vector<8xf16>",
    "vector<2xbf16>",
    "vector<2xf32>",
    "vector<4xf32>",
    "vector<8xf32>",
    "vector<[4]xf32>",
    "vector<[4]xi1>",
    "vector<4x4xf32>",
    "tensor<4xf32>",
    "tensor<?xindex>",
    "tensor<*xi32>",
    "memref<4xf32>",
    "memref<4x4xi32,3>",
]
ATTRIBUTES = [
    "unit",
    " true",
    " false",
    " 1 : i8",
    " 2 : i16",
    " 0 : i32",
    " 1 : i32",
    " 4 : i32",
    " 0",
    " 1",
    " 8",
    "\n3 : index",
    " 1.5 : f32",
    " 2.0",
    ' "s"',
    " @a",
    " i32",
    " []",
    " [1, 2]",
    ' ["a"]',
    " {a = 1}",
    " array<i64: 1, 2>",
    "\narray<i32: 1>",
    " array<i1: true>",
    " affine_map<(d0) -> (d0)>",
]


class Instances:
    def __init__(self, package, context, random):
        self.package = package
        self.random = random

        def parsed(text):
            module = opt.parse(f"module attributes {{t.a = {text}}} {{}}", context)
            return text.strip(), module.attributes["t.a"]

        self.types = list(map(parsed, TYPES))
        self.attributes = list(map(parsed, ATTRIBUTES))
        for cls in package.DIALECT.attributes:
            codecs = [field.codec for field in cls.fields.values()]
            if len(codecs) == 1 and hasattr(codecs[0], "enum"):
                wrapped = map(cls, codecs[0].enum.__members__.values())
                self.attributes += [(str(value), value) for value in wrapped]

    def function(self, cls):
        """A function that holds one op in generic form."""
        layout, types = cls.layout, self._types(cls)
        properties = self._properties(layout)
        for group in layout.groups.values():
            if group.sizes:
                sizes = ", ".join(
                    str(len(types[member.name])) for member in group.members
                )
                properties[group.sizes] = f"array<i32: {sizes}>"
        inputs, outputs = (
            [
                type_
                for member in layout.groups[role].members
                for type_ in types[member.name]
            ]
            for role in ("operand", "result")
        )
        names = [f"%a{index}" for index in range(len(inputs))]
        arguments = ", ".join(map(": ".join, zip(names, inputs, strict=True)))
        listed = ", ".join(f"{name} = {value}" for name, value in properties.items())
        op = f'"{cls.name}"({", ".join(names)}) ' + f"<{{{listed}}}> " * bool(listed)
        signature = f"({', '.join(inputs)}) -> ({', '.join(outputs)})"
        return f"func.func @f({arguments}) {{\n  {op}: {signature}\n  return\n}}"

    def _types(self, cls):
        random = self.random
        # One order for all fields, so that they often agree.
        order = random.sample(self.types, len(self.types))
        chosen = {}
        for name, member in cls.layout.members.items():
            fitting = [
                text
                for text, type_ in order
                if not member.constraint or member.constraint.accepts(type_)
            ]
            if not fitting or random.random() < 0.1:
                fitting = [random.choice(order)[0]]
            most = 1 if member.arity == "optional" else 2
            chosen[name] = fitting[:1] * (
                1 if member.arity == "single" else random.randint(0, most)
            )
        return chosen

    def _properties(self, layout):
        chosen = {}
        for name, field in layout.inherent.items():
            fitting = [
                text for text, value in self.attributes if field.kind.accepts(value)
            ]
            if fitting and self.random.random() < (0.95 if field.required else 0.3):
                chosen[name] = self.random.choice(fitting)
        return chosen


@pytest.fixture
def instances_of():
    return Instances
