"""What a context remembers from one module never changes what another one means."""

from importlib import import_module

import pytest

from tdgen.diagnostics import TdgenError
from tdgen.ir.kinds import SELF_CONTAINED, kind_of
from tdgen.opt import make_context, parse, verify

SPLIT = "--split-input-file"


def test_aliases_ids_and_resources_stay_in_their_chunk(opt):
    def chunk(number):
        return f"""!t = i{number}
        #a = {number}
        module attributes {{t.a = tensor<2x!t, #a>, t.b = {{t = !t}}, t.c = {{r = dense_resource<r> : tensor<1xi8>}}}} {{}}
        {{-# dialect_resources: {{builtin: {{r: "0x010000000{number}"}}}} #-}}\n"""

    alone = [opt(chunk(number)).out for number in (2, 3)]
    assert "tensor<2xi3, 3 : i64>" in alone[1]
    assert opt(chunk(2) + "// -----\n" + chunk(3), SPLIT).out == "// -----\n".join(
        alone
    )


@pytest.mark.parametrize(
    "second",
    [
        "vector.extract %v[4] : f32 from vector<4xf32>",
        "vector.extract %v[3] : i32 from vector<4xf32>",
        "vector.extract %v[3] {llvm.data_layout = 1} : f32 from vector<4xf32>",
    ],
)
def test_an_op_that_differs_in_any_part_is_verified_anew(opt, second):
    first = "vector.extract %v[3] : f32 from vector<4xf32>"
    run = opt(f"func.func @f(%v: vector<4xf32>) {{\n{first}\n{second}\nreturn }}")
    assert run.status == 1 and run.errors[0].startswith("<stdin>:3:")


def reached_names(function, seen):
    """The names in a function's code, and in the functions of tdgen that it names."""
    if function in seen or not getattr(function, "__module__", "").startswith("tdgen"):
        return set()
    seen.add(function)
    names, codes = set(), [function.__code__]
    while codes:
        code = codes.pop()
        names.update(code.co_names)
        codes += (c for c in code.co_consts if hasattr(c, "co_names"))
    for found in [function.__globals__.get(name) for name in names]:
        if hasattr(found, "__code__"):
            names |= reached_names(found, seen)
    return names


@pytest.mark.parametrize("dialect", SELF_CONTAINED)
def test_verifiers_whose_verdict_is_remembered_look_at_nothing_around_their_op(dialect):
    around = {"owner", "parent", "parent_op", "next_op", "prev_op", "uses", "first_use"}
    around |= {"constant_of", "constant_value", "defining_op", "has_parent"}
    package = import_module(f"tdgen.dialects.{dialect}")
    verifiers = [
        op.verify_ for op in package.OPERATIONS if kind_of(op).is_self_contained
    ]
    hooks = import_module(f"tdgen.support.{dialect}.hooks").hooks
    verifiers += (hooks[key] for key in hooks if key[0] in ("verifier", "result_types"))
    seen = set()
    assert {
        name for f in verifiers for name in reached_names(f, seen)
    } & around == set()
    assert seen


def test_a_function_is_verified_against_the_symbols_of_the_moment():
    context = make_context(generated=True)
    text = "func.func private @g()\nfunc.func @f() { call @g() : () -> () return }"
    callee, caller = parse(text, context).ops
    verify(caller, context)
    callee.detach()
    with pytest.raises(TdgenError, match="'g' does not reference a valid function"):
        verify(caller, context)
