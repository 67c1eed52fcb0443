"""Random TableGen: well-typed programs, and damage to do to them."""

import re

TYPES = ["int", "bit", "string", "bits<4>", "list<int>", "list<string>", "dag", "Base"]
PRELUDE = """\
class Base<int w = 1> { int weight = w; string tag = "w" # w; }
class Heavy<int w> : Base<!add(w, 100)>;
def op; def light : Base; def lead : Heavy<5>;
"""
# `@T@` stands for a value of type T, and `@T+U@` for one that may use `%`, a U.
FORMS = {
    "int": [
        "!add(@int@, @int@, @bit@)",
        "!sub(@int@, @bits<4>@)",
        "!mul(@int@, @int@)",
        "!div(@int@, !or(!srl(@int@, 1), 1))",
        "!and(@int@, @int@)",
        "!xor(@int@, @int@)",
        "!shl(@int@, !and(@int@, 63))",
        "!sra(@int@, @bits<4>@)",
        "!logtwo(!or(!srl(@int@, 1), 1))",
        "!not(@int@)",
        "!size(@string@)",
        "!size(@list<int>@)",
        "!size(@dag@)",
        "!empty(@list<string>@)",
        "!find(@string@, @string@)",
        "!head(!listconcat(@list<int>@, [0]))",
        "!foldl(@int@, @list<int>@, sum%, %, !add(sum%, @int+int@))",
        "!isa<Heavy>(@Base@)",
        "!initialized(@string@)",
        "!cast<Base>(@Base@).weight",
        "!getdagarg<int>(!con((op @int@), @dag@), 0)",
    ],
    "bit": [
        "!eq(@int@, @int@)",
        "!ne(@Base@, @Base@)",
        "!lt(@string@, @string@)",
        "!ge(@bits<4>@, @int@)",
        '!match(@string@, "^(a|b.)*[0-9]+$|c{2}")',
    ],
    "string": [
        "!strconcat(@string@, @string@, @string@)",
        '!strconcat("", "p" # @int@)',
        "!interleave(@list<string>@, @string@)",
        '!interleave(@list<int>@, ",")',
        '!subst("a", @string@, !strconcat(@string@, "a"))',
        '!substr(!strconcat(@string@, "xy"), 1, !and(@int@, 3))',
        "!toupper(@string@)",
        "!tolower(@string@)",
        "!cast<string>(@bits<4>@)",
        "!repr(@list<int>@)",
        "!cast<Base>(@Base@).tag",
    ],
    "bits<4>": [
        "{@bit@, 0b10, @bit@}",
        "!cast<bits<4>>(!and(@int@, 15))",
        "!cast<bits<64>>(@int@){63, 2-0}",
    ],
    "list<int>": [
        "[@int@, @int@]",
        "!listconcat(@list<int>@, @list<int>@)",
        "!range(!and(@int@, 3))",
        "!listsplat(@int@, !and(@int@, 3))",
        "!foreach(%, @list<string>@, @int+string@)",
        "!filter(%, @list<int>@, @bit+int@)",
        "!listflatten([@list<int>@, @list<int>@])",
        "!listremove(@list<int>@, @list<int>@)",
        "!tail(!listconcat([1], @list<int>@))",
        "!listconcat([1, 2], @list<int>@)[1...0, 1]",
    ],
    "list<string>": [
        "[@string@]",
        "!foreach(%, @list<int>@, @string+int@)",
        "!filter(%, @list<string>@, @bit+string@)",
    ],
    "dag": [
        "(op @int@:$a, @string@, $b)",
        "(op:$top @dag@, @list<int>@, @bits<4>@)",
        "!con(@dag@, @dag@)",
        "!dag(op, @list<int>@, ?)",
        "!dag(op, ?, @list<string>@)",
        "!setdagarg(!con((op 0), @dag@), 0, @string@)",
        "!setdagname(!con((op 0), @dag@), 0, @string@)",
        "!setdagopname(@dag@, @string@)",
    ],
    "Base": ["Base<@int@>", "Heavy<w = @int@>", '!cast<Base>("le" # "ad")'],
}
LEAVES = {
    "int": ["0", "1", "-3", "42", "0x7fffffffffffffff", "-9223372036854775808"],
    "bit": ["!eq(0, 0)", "!eq(0, 1)"],
    "string": ['""', '"a"', '"bac"', "[{cc}]", '"7"'],
    "bits<4>": ["0b0000", "0b1010", "{1, 1, 0, 1}"],
    "list<int>": ["[]<int>", "[3]", "[1, 2, 3]"],
    "list<string>": ["[]<string>", '["a", "b"]'],
    "dag": ["(op)", "(op 1:$x)"],
    "Base": ["light", "lead"],
}


class Generator:
    def __init__(self, random):
        self.random = random
        self.count = 0
        self.classes = []
        self.multiclasses = []

    def fresh(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def value(self, type_, scope, depth=3):
        names = [name for name, its_type in scope if its_type == type_]
        roll = self.random.random()
        if depth == 0 or roll < 0.25:
            return self.random.choice(names * 3 + LEAVES[type_])
        form = self.random.choice(FORMS[type_])
        if roll > 0.9:
            form = f"!if(@bit@, @{type_}@, @{type_}@)"
        elif roll > 0.85:
            # Plain arms: llvm-tblgen makes the anonymous records of a dead one.
            first, second = (self.value(type_, scope, 0) for _ in "ab")
            form = f"!cond(@bit@: {first}, true: {second})"
        variable = self.fresh("v")

        def fill(hole):
            wanted, _, bound = hole[1].partition("+")
            inner = [*scope, (variable, bound)] if bound else scope
            return self.value(wanted, inner, depth - 1)

        return re.sub("@(.*?)@", fill, form.replace("%", variable))

    def parameters(self):
        scope, texts = [], []
        for _ in range(self.random.randrange(1, 4)):
            name, type_ = self.fresh("a"), self.random.choice(TYPES)
            default = f" = {self.value(type_, scope, 1)}" if scope else ""
            if re.search(r"\?|!foldl|!isa", default):  # Such defaults do not count.
                default = f" = {self.value(type_, scope, 0)}"
            texts.append(f"{type_} {name}{default}")
            scope.append((name, type_))
        return scope, f"<{', '.join(texts)}>"

    def reference(self, name, parameters, scope):
        given = parameters[: self.random.randint(1, len(parameters))]
        return f"{name}<{', '.join(self.value(t, scope, 2) for _, t in given)}>"

    def definition(self, scope):
        """What follows the name of a class or a def, and the fields that it gives."""
        text, fields = "", []
        if self.classes and self.random.random() < 0.8:
            name, parameters, inherited = self.random.choice(self.classes)
            text, fields = f": {self.reference(name, parameters, scope)}", [*inherited]
        text += " {\n"
        for _ in range(self.random.randrange(4)):
            name, type_ = self.fresh("f"), self.random.choice(TYPES)
            if fields and self.random.random() < 0.3:
                # A field may use only earlier ones, so no `let` makes a cycle.
                index = self.random.randrange(len(fields))
                name, type_ = fields[index]
                text += f"  let {name} = {self.value(type_, scope + fields[:index])};\n"
            else:
                text += f"  {type_} {name} = {self.value(type_, scope + fields)};\n"
                fields.append((name, type_))
        return text + "}\n", fields

    def statement(self, scope, suffix="", depth=2):
        roll = self.random.random() if depth else 1
        if roll < 0.15:
            name = self.fresh("i")
            inner = [*scope, (name, "int")]
            body = self.statement(inner, f"{suffix} # _ # {name}", depth - 1)
            return f"foreach {name} = !range(!and({self.value('int', scope, 1)}, 3)) in {body}"
        if roll < 0.3:
            then, otherwise = (self.statement(scope, suffix, depth - 1) for _ in "ab")
            return (
                f"if {self.value('bit', scope, 2)} then {{ {then} }} else {otherwise}"
            )
        if roll < 0.4:
            name, type_ = self.fresh("d"), self.random.choice(TYPES)
            body = self.statement([*scope, (name, type_)], suffix, depth - 1)
            return (
                f"if 1 then {{ defvar {name} = {self.value(type_, scope)};\n{body} }}\n"
            )
        if roll < 0.6 and self.multiclasses:
            parent = self.reference(*self.random.choice(self.multiclasses), scope)
            return f"defm {self.fresh('m')}{suffix} : {parent};\n"
        return f"def {self.fresh('r')}{suffix} {self.definition(scope)[0]}"

    def program(self):
        text = PRELUDE
        for _ in range(3):
            name, (scope, parameters) = self.fresh("C"), self.parameters()
            body, fields = self.definition([*scope, ("NAME", "string")])
            text += f"class {name}{parameters} {body}"
            self.classes.append((name, scope, fields))
        for _ in range(2):
            name, (scope, parameters) = self.fresh("M"), self.parameters()
            body = self.statement(scope) + self.statement(scope)
            text += f"multiclass {name}{parameters} {{\n{body}}}\n"
            self.multiclasses.append((name, scope))
        return text + "".join(self.statement([]) for _ in range(5))


_TOKEN = re.compile(r'"[^"\n]*"|[!$]?\w+|\s+|.', re.DOTALL)
_SPARE = [
    *'?#.,;:=<>()[]{}-"\\\0é',
    *["...", "[{", "}]", "/*", "*/", "//", "-1", "64", "0b1", "99999999999", "NAME"],
    *["\n#ifdef X\n", "\n#else\n", "\n#endif\n", 'include "main.td"', "field", "let"],
]


def mutated(text, random):
    """`text` with a few tokens dropped, added, swapped or replaced by their like."""
    tokens = _TOKEN.findall(text)
    for _ in range(random.choice([1, 1, 2, 3])):
        solid = [i for i, token in enumerate(tokens) if token.strip()] or [0]
        at, other = random.choice(solid), random.choice(solid)
        roll, token = random.random(), tokens[at]
        if roll < 0.1:
            tokens[at] = ""
        elif roll < 0.2:
            tokens[at] += random.choice(_SPARE)
        elif roll < 0.3:
            tokens[at], tokens[other] = tokens[other], token
        elif roll < 0.45:
            tokens[at] = random.choice(_SPARE)
        elif token.startswith("!"):
            tokens[at] = random.choice([t for t in tokens if t.startswith("!")])
        else:
            words = [i for i in solid if re.match(r'[\w"?]', tokens[i])] or [0]
            tokens[random.choice(words)] = tokens[random.choice(words)]
    return "".join(tokens)
