// The func dialect. Names, arguments and syntax are those of MLIR 22.

#ifndef FUNC_OPS
#define FUNC_OPS

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Func_Dialect : Dialect {
  let name = "func";
  let cppNamespace = "::mlir::func";
  let summary = "Functions and calls";
  let hasConstantMaterializer = 1;
}

class Func_Op<string mnemonic, string doc, list<Trait> traits>
    : Op<Func_Dialect, mnemonic, traits> {
  let summary = doc;
}

// A dictionary for each argument and for each result.
defvar Func_SignatureAttrs = (ins OptionalAttr<DictArrayAttr>:$arg_attrs,
                                  OptionalAttr<DictArrayAttr>:$res_attrs);

def FuncOp : Func_Op<"func", "Define a function, or declare one by leaving out its body",
    [AffineScope, AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove,
     OpAsmOpInterface]> {
  let arguments = !con((ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                            OptionalAttr<StrAttr>:$sym_visibility),
                       Func_SignatureAttrs, (ins UnitAttr:$no_inline));
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    static ::llvm::StringRef getDefaultDialect() { return "func"; }
    bool isDeclaration() { return isExternal(); }
  }];
}

def ReturnOp : Func_Op<"return", "Leave a function with its results",
    [Pure, HasParent<"FuncOp">, MemRefsNormalizable, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

def CallOp : Func_Op<"call", "Call a function by its name",
    [CallOpInterface, MemRefsNormalizable, SymbolUserOpInterface]> {
  let arguments = !con((ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands),
                       Func_SignatureAttrs, (ins UnitAttr:$no_inline));
  let results = (outs Variadic<AnyType>);
  let assemblyFormat =
      "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)";
}

class Func_FromCallee<string values, string getter, string phrase>
    : TypesMatchWith<"callee " # phrase, "callee", values,
                     "::llvm::cast<FunctionType>($_self)." # getter # "()">;

def CallIndirectOp : Func_Op<"call_indirect", "Call a function value",
    [CallOpInterface,
     Func_FromCallee<"callee_operands", "getInputs", "input types match argument types">,
     Func_FromCallee<"results", "getResults", "result types match result types">]> {
  let arguments = !con((ins FunctionType:$callee, Variadic<AnyType>:$callee_operands),
                       Func_SignatureAttrs);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)";
  let hasCanonicalizeMethod = 1;
}

def ConstantOp : Func_Op<"constant", "A function as a value",
    [ConstantLike, Pure, SymbolUserOpInterface,
     DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins FlatSymbolRefAttr:$value);
  let results = (outs AnyType);
  let assemblyFormat = "attr-dict $value `:` type(results)";
  let hasFolder = 1;
}

#endif
