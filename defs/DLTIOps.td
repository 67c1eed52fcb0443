// The dlti dialect, which has attributes only. Names and syntax are those of MLIR 22.

#ifndef DLTI_OPS
#define DLTI_OPS

include "mlir/Dialect/DLTI/DLTIBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

class DLTI_Attr<string name, string keyword, string doc, dag fields, list<Trait> traits = []>
    : AttrDef<DLTI_Dialect, name, traits> {
  let mnemonic = keyword;
  let summary = doc;
  let parameters = fields;
}

let hasCustomAssemblyFormat = 1 in
def DLTI_Entry : DLTI_Attr<"DataLayoutEntry", "dl_entry", "A value, under a string or a type",
    (ins "DataLayoutEntryKey":$key, "Attribute":$value), [DataLayoutEntryInterface]>;

class DLTI_Entries<string name, string keyword, string doc, Trait interface>
    : DLTI_Attr<name, keyword, doc, (ins ArrayRefParameter<"DataLayoutEntryInterface">:$entries),
                [interface]> {
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}
def DLTI_Layout : DLTI_Entries<"DataLayoutSpec", "dl_spec", "The sizes and alignments of types",
                               DataLayoutSpecInterface>;
def DLTI_Map : DLTI_Entries<"Map", "map", "Any keys and values", DLTIQueryInterface>;
def DLTI_System : DLTI_Entries<"TargetSystemSpec", "target_system_spec",
                               "A machine's devices, by name", TargetSystemSpecInterface>;
def DLTI_Device : DLTI_Entries<"TargetDeviceSpec", "target_device_spec",
                               "The properties of one device", TargetDeviceSpecInterface>;

let assemblyFormat = "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`" in
def DLTI_FunctionPointerAlignment : DLTI_Attr<"FunctionPointerAlignment",
    "function_pointer_alignment", "How pointers to functions are aligned",
    (ins "uint64_t":$alignment, "bool":$function_dependent)>;

#endif
