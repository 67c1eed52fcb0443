// What `getEffects` says, as the pairs that an `effects` hook gives. All memory is one resource.

namespace ods {
OpOperand use(Anything op, StringRef name) => cpp.uses_named($op, $name)[0]
struct Uses : ArrayRef<OpOperand> {
  operator ValueRange() => tuple(op.operands[at] for op, at in $this)
  ValueRange getAsOperandRange() => tuple(op.operands[at] for op, at in $this)
};
Uses uses(Anything op, StringRef name) => cpp.uses_named($op, $name)
}

namespace SideEffects {
struct Resource : Object {
  template <typename Concrete, typename... Parents> struct Base : Object {
    static Resource *get() => None
  };
};
struct DefaultResource : Resource::Base<DefaultResource> {};
struct AutomaticAllocationScopeResource : Resource::Base<AutomaticAllocationScopeResource> {};
template <typename E> struct EffectInstance : Plain {
  template <typename... More> EffectInstance(E *kind, More... rest) => cpp.effect($kind, $rest)
  E *getEffect() => $this[0]
  Value getValue() => $this[1] if isinstance($this[1], rt.SSAValue) else None
};
}

namespace MemoryEffects {
struct Effect : Object {};
struct Allocate : Effect {
  static Handle classof() => "alloc"
  static Effect *get() => "alloc"
};
struct Free : Effect {
  static Handle classof() => "free"
  static Effect *get() => "free"
};
struct Read : Effect {
  static Handle classof() => "read"
  static Effect *get() => "read"
};
struct Write : Effect {
  static Handle classof() => "write"
  static Effect *get() => "write"
};
using EffectInstance = SideEffects::EffectInstance<Effect>;
}
