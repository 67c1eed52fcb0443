// What `getEffects` says, as the pairs that an `effects` hook gives. All memory is one resource.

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
