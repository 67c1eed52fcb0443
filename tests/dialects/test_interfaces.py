"""Interfaces are classes, with methods from their C++, from getters or from hooks."""

import inspect

import pytest
from xdsl.dialects.builtin import f32, i32
from xdsl.ir import Block

INTERFACES = """
def Counted : OpInterface<"Counted"> {
  let cppNamespace = "::flow";
  let methods = [InterfaceMethod<"How many.", "int64_t", "getCount">];
}
def Tied : OpInterface<"TiedOpInterface", [Counted]> {
  let cppNamespace = "::flow";
  let description = "A result reuses an operand.";
  let methods = [
    InterfaceMethod<"The reused value.", "::mlir::Value", "getSource">,
    InterfaceMethod<"", "unsigned", "getLast", (ins), [{
      return $_op->getNumOperands() - 2;
    }]>,
    InterfaceMethod<"", "bool", "isTied", (ins "unsigned":$resultIndex), "", [{
      assert(resultIndex < 8 && "out of range");
      return resultIndex < $_op.getCount();
    }]>,
    InterfaceMethod<"", "::llvm::SmallVector<::mlir::Value>", "getFloats", (ins), "", [{
      ::llvm::SmallVector<::mlir::Value> found;
      for (::mlir::Value operand : $_op->getOperands()) {
        if (auto type = ::llvm::dyn_cast<::mlir::FloatType>(operand.getType()))
          found.push_back(operand);
        else
          continue;
      }
      return found;
    }]>,
    InterfaceMethod<"", "std::optional<int64_t>", "sumOdd", (ins "int64_t":$limit), "", [{
      if (limit < 0) { return std::nullopt; }
      int64_t total = 0;
      for (int64_t i = 0, e = limit; i < e; ++i) {
        if (i % 2 == 0) continue;
        total += i;
        if (total > 100) break;
      }
      return total;
    }]>,
    InterfaceMethod<"", "::mlir::LogicalResult", "verify", (ins), "", [{
      return ::mlir::success($_op.getStrict());
    }]>,
    InterfaceMethod<"", "void", "collect", (ins "::llvm::SmallVectorImpl<int> &":$into), "", [{
      into.push_back(1);
    }]>,
    InterfaceMethod<"", "::llvm::StringRef", "getLabel", (ins), "", [{ return "plain"; }]>,
    InterfaceMethod<"", "int", "getCost">,
    StaticInterfaceMethod<"", "int", "getRank", (ins), "", [{ return 2; }]>
  ];
}
def Sized : TypeInterface<"Sized"> {
  let cppNamespace = "::flow";
  let methods = [
    InterfaceMethod<"", "unsigned", "getLitres">,
    InterfaceMethod<"", "unsigned", "getCups">,
    InterfaceMethod<"", "bool", "isLarge", (ins), [{ return $_type.getLitres() > 3; }]>];
}
def Marker : AttrInterface<"Marker"> { let cppNamespace = "::flow"; }
"""
OPS = """
class TiedOp<string name, list<string> own = []>
    : T_Op<name, [DeclareOpInterfaceMethods<Tied, own>]> {
  let arguments = (ins AnyType:$source, Variadic<AnyType>:$rest, I64Attr:$count,
                       UnitAttr:$strict);
}
def T_PlainOp : TiedOp<"plain">;
def T_OwnOp : TiedOp<"own", ["isTied"]> {
  let extraClassDeclaration = [{
    StringRef getLabel() { return getStrict() ? "strict" : "loose"; }
  }];
}
def T_HookedOp : TiedOp<"hooked">;
def T_LooseOp : T_Op<"loose">;
def Pot : T_Type<"Pot", "pot", [Sized]> {
  let parameters = (ins "unsigned":$litres);
  let assemblyFormat = "`<` $litres `>`";
  let extraClassDeclaration = "unsigned getCups() const { return getLitres() * 4; }";
}
def Mark : AttrDef<T_Dialect, "Mark", [Marker]> { let mnemonic = "mark"; }
"""
HOOKS = """
hooks.method("t.hooked::getLabel")(lambda op: f"hooked {op.count.value.data}")
hooks.method("t.hooked::getRank")(lambda cls: 3)
hooks.method("TiedOpInterface::getCost")(lambda op: 7)
"""


@pytest.fixture(scope="module")
def flow(generate):
    """A package that defines the interfaces, and implements none."""
    return generate(INTERFACES + 'def T_OtherOp : T_Op<"other">;').package


@pytest.fixture(scope="module")
def t(generate):
    return generate(INTERFACES + OPS, HOOKS).package


@pytest.fixture
def values():
    return Block(arg_types=[i32, f32, f32]).args


def test_isinstance_works_across_packages(flow, t, values, generate):
    op = t.PlainOp(values[0], 1)
    assert isinstance(op, flow.TiedOpInterface) and isinstance(op, flow.Counted)
    assert not isinstance(t.LooseOp(), flow.Counted)
    assert isinstance(t.PotType(1), flow.Sized) and isinstance(
        t.MarkAttr(), flow.Marker
    )
    assert not isinstance(i32, flow.Sized)
    assert not isinstance(op, t.OwnOp)
    namesake = generate(
        INTERFACES.replace("::flow", "::other") + 'def T_OtherOp : T_Op<"other">;'
    )
    assert not isinstance(op, namesake.package.TiedOpInterface)


def test_methods_are_typed_and_documented(flow):
    tied = flow.TiedOpInterface
    assert tied.__doc__ == "A result reuses an operand."
    assert tied.get_source.__doc__ == "The reused value."
    signatures = [
        str(inspect.signature(method)).replace("'", "")
        for method in (tied.is_tied, tied.get_floats, tied.sum_odd)
    ]
    assert signatures == [
        "(self, result_index: int) -> bool",
        "(self) -> Sequence[rt.SSAValue]",
        "(self, limit: int) -> int | None",
    ]


def test_getters_supply_methods(t, values):
    op = t.PlainOp(values[0], -1)
    assert (op.get_source(), op.get_count()) == (values[0], -1)
    assert t.PotType(5).get_litres() == 5


def test_bodies_and_defaults_are_translated(t, values):
    op = t.PlainOp(values[0], 1, values[1:], strict=True)
    assert (op.is_tied(0), op.is_tied(1)) == (True, False)
    assert op.get_floats() == tuple(values[1:])
    assert [op.sum_odd(n) for n in (-1, 0, 6, 1000)] == [None, 0, 9, 121]
    assert (op.get_label(), t.PlainOp.get_rank(), op.get_last()) == ("plain", 2, 1)
    assert t.PlainOp(values[0], 1).get_last() == 2**32 - 1
    assert (op.verify__(), t.PlainOp(values[0], 1).verify__()) == (True, False)
    assert (t.PotType(5).is_large(), t.PotType(3).is_large()) == (True, False)


def test_a_class_overrides_a_default(t, values):
    assert t.OwnOp(values[0], 1, strict=True).get_label() == "strict"
    assert t.PotType(2).get_cups() == 8
    assert t.HookedOp(values[0], 4).get_label() == "hooked 4"
    assert t.HookedOp.get_rank() == 3
    assert t.PlainOp(values[0], 1).get_cost() == 7


@pytest.mark.parametrize(
    ("name", "call", "hook"),
    [
        ("OwnOp", lambda op: op.is_tied(0), "t.own::isTied"),
        ("PlainOp", lambda op: op.collect([]), "t.plain::collect"),
    ],
)
def test_a_method_that_only_cpp_has_names_its_hook(t, values, name, call, hook):
    with pytest.raises(NotImplementedError) as caught:
        call(getattr(t, name)(values[0], 1))
    assert str(caught.value).endswith(f'supply it with @hooks.method("{hook}")')


def test_such_methods_are_gaps_that_strict_accepts(generate):
    made = generate(INTERFACES + OPS, HOOKS, strict=True)
    assert [(gap.owner, gap.hook) for gap in made.report.methods] == [
        ("t.plain", '@hooks.method("TiedOpInterface::collect")'),
        ("t.own", '@hooks.method("t.own::isTied")'),
        ("t.own", '@hooks.method("TiedOpInterface::collect")'),
        ("t.hooked", '@hooks.method("TiedOpInterface::collect")'),
    ]
