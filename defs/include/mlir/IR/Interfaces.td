// Interfaces. tdgen records which ones an op, type or attribute has; methods are C++.

#ifndef INTERFACES_TD
#define INTERFACES_TD

include "mlir/IR/AttrTypeBase.td"

class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                      code methodBody = "", code defaultImplementation = ""> {
  string description = desc;
  string name = methodName;
  string returnType = retTy;
  dag arguments = args;
  code body = methodBody;
  code defaultBody = defaultImplementation;
}
class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                            code methodBody = "", code defaultImplementation = "">
    : InterfaceMethod<desc, retTy, methodName, args, methodBody, defaultImplementation>;

class Interface<string name, list<Interface> baseInterfacesArg = []> {
  string cppInterfaceName = name;
  string cppNamespace = "";
  list<Interface> baseInterfaces = baseInterfacesArg;
  string description = "";
  list<InterfaceMethod> methods = [];
  code extraClassDeclaration = "";
  code extraClassOf = "";
  code extraSharedClassDeclaration = "";
  code extraTraitClassDeclaration = "";
}

class InterfaceTrait<string name> : NativeTrait<name # "::Trait", ""> {
  let cppNamespace = "";
}
class OpInterfaceTrait<string name, code verifyBody = "", list<Trait> traits = []>
    : InterfaceTrait<name>, _DependsOn<traits> {
  // Any text here says that the interface has a verifier.
  code verify = verifyBody;
  bit verifyWithRegions = 0;
}

class OpInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;

// The other two kinds double as constraints.
class TypeInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>,
      Type<TruePred, name # " instance"> {
  let cppType = _Qualified<cppNamespace, name>.result;
  let predicate = CPred<"::llvm::isa<" # cppType # ">($_self)">;
}
class AttrInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>,
      Attr<TruePred, name # " instance"> {
  let storageType = _Qualified<cppNamespace, name>.result;
  let returnType = storageType;
  let convertFromStorage = "$_self";
  let predicate = CPred<"::llvm::isa<" # storageType # ">($_self)">;
}

class DeclareInterfaceMethods<list<string> overridenMethods = []> {
  list<string> alwaysOverriddenMethods = overridenMethods;
}
class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      OpInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let cppNamespace = interface.cppNamespace;
}
class DeclareTypeInterfaceMethods<TypeInterface interface,
                                  list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      TypeInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let cppNamespace = interface.cppNamespace;
}
class DeclareAttrInterfaceMethods<AttrInterface interface,
                                  list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      AttrInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let cppNamespace = interface.cppNamespace;
}

// MLIR's own interfaces, most of which are named as their records are.
let cppNamespace = "::mlir" in {
  class _OpInterface<list<Interface> bases = [], string name = NAME>
      : OpInterface<name, bases>;
  class _TypeInterface<list<Interface> bases = [], string name = NAME>
      : TypeInterface<name, bases>;
  class _AttrInterface<list<Interface> bases = [], string name = NAME>
      : AttrInterface<name, bases>;
}
class _Verified { code verify = "/* MLIR has a verifier for this interface. */"; }

#endif
