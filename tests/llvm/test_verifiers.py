"""Bad `llvm` and `gpu` ops are refused in MLIR's words, and MLIR refuses them too."""

import subprocess

import pytest

HEAD = (
    "llvm.func @g(i32) -> i32\nllvm.func @vary(i32, ...)\n"
    "llvm.mlir.global @lds() {addr_space = 3 : i32} : i32\n"
    "llvm.func @f(%i: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xi32>, %c: i1, "
    "%s: !llvm.struct<(i32, f32)>) {\n"
)
GEP = "llvm.getelementptr %p[0, {}] : (!llvm.ptr{}) -> !llvm.ptr, {}"
OPS = {
    "llvm.return %i : i32\n^next:": "expected no operands",
    "llvm.br ^next(%i : i32)\n^next:": "branch has 1 operands for successor #0, but target block has 0",
    "llvm.br ^next(%i : i32)\n^next(%x: f32):": "type mismatch for bb argument #0 of successor #0",
    "llvm.cond_br %c weights([1]), ^next, ^next\n^next:": "expects number of branch weights to match number of successors: 1 vs 2",
    "llvm.call @nobody() : () -> ()": "'nobody' does not reference a symbol in the current scope",
    "llvm.call @lds() : () -> ()": "'lds' does not reference a valid LLVM function",
    "%0 = llvm.call @g() : () -> i32": "incorrect number of operands (0) for callee (expecting: 1)",
    "%0 = llvm.call @g(%f) : (f32) -> i32": "operand type mismatch for operand 0: 'f32' != 'i32'",
    "%0 = llvm.call @g(%i) : (i32) -> f32": "result type mismatch: 'f32' != 'i32'",
    "llvm.call @g(%i) : (i32) -> ()": "expected function call to produce a value",
    "llvm.call @vary(%i) : (i32) -> ()": "missing var_callee_type attribute for vararg call",
    "llvm.call %i() : i32, () -> ()": "indirect call expects a pointer as callee: 'i32'",
    'llvm.call_intrinsic "trap"() : () -> ()': "intrinsic name must start with 'llvm.'",
    'llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()': "tail call kind 'musttail' is not supported",
    "%0 = llvm.mlir.addressof @nobody : !llvm.ptr": "must reference a global defined by",
    "%0 = llvm.mlir.addressof @lds : !llvm.ptr": "pointer address space must match address space of the referenced global",
    "%0 = llvm.mlir.constant(1 : i32) : f32": "expected integer type",
    "%0 = llvm.mlir.constant(1.0 : f32) : f16": "attribute and type have different float semantics",
    "%0 = llvm.mlir.constant(1.0 : f16) : i32": "expected integer type of width 16",
    '%0 = llvm.mlir.constant("ab") : !llvm.array<3 x i8>': "expected array type of 2 i8 elements for the string constant",
    "%0 = llvm.mlir.constant(dense<1> : vector<3xi32>) : vector<2xi32>": "type and attribute have a different number of elements",
    "%0 = llvm.mlir.constant([1 : i32]) : !llvm.struct<(i32, i32)>": "expected array attribute of size 2",
    '%0 = llvm.icmp "less" %i, %i : i32': "'less' is an incorrect value of the 'predicate' attribute",
    "%0 = llvm.zext %i : i32 to i32": "integer width of the output type is smaller or equal",
    "%0 = llvm.sext %v : vector<2xi32> to i64": "input type is a vector but output type is an integer",
    "%0 = llvm.bitcast %p : !llvm.ptr to i64": "can only cast pointers from and to pointers",
    "%0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>": "use 'llvm.addrspacecast' instead",
    "%0 = llvm.extractvalue %s[2] : !llvm.struct<(i32, f32)>": "position out of bounds: 2",
    '%0 = "llvm.extractvalue"(%s) <{position = array<i64: 0>}> : (!llvm.struct<(i32, f32)>) -> f32': "should produce 'i32' but this op returns 'f32'",
    "%0 = "
    + GEP.format(
        "%i", ", i32", "!llvm.struct<(i32)>"
    ): "expected index 1 indexing a struct to be constant",
    "%0 = "
    + GEP.format(
        1, "", "!llvm.struct<(i32)>"
    ): "index 1 indexing a struct is out of bounds",
    "%0 = " + GEP.format(0, "", "i32"): "type 'i32' cannot be indexed (index #1)",
    "%0 = llvm.load %p atomic acquire : !llvm.ptr -> i32": "expected alignment for atomic access",
    "%0 = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32": "unsupported ordering 'release'",
    "llvm.store %c, %p atomic release {alignment = 1} : i1, !llvm.ptr": "unsupported type 'i1' for atomic access",
    'llvm.store %i, %p {syncscope = "agent"} : i32, !llvm.ptr': "expected syncscope to be null for non-atomic access",
    "%0 = llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32": "expected LLVM IR floating point type",
    "%0 = llvm.atomicrmw add %p, %f monotonic : !llvm.ptr, f32": "expected LLVM IR integer type",
    "%0 = llvm.atomicrmw add %p, %i unordered : !llvm.ptr, i32": "expected at least 'monotonic' ordering",
    "%0 = llvm.cmpxchg %p, %i, %i seq_cst release : !llvm.ptr, i32": "failure ordering cannot be 'release' or 'acq_rel'",
    "%0 = llvm.intr.sincos(%f) : (f32) -> f32": "expected result type to be an homogeneous struct",
    "%0 = llvm.intr.vector.extract %v[0] : vector<[2]xi32> from vector<2xi32>": "it is not extracting scalable from fixed-length vectors",
    "%0 = llvm.intr.vector.extract %v[0] : vector<8192xi32> from vector<2xi32>": "vectors are not bigger than 2^17 bits",
    "llvm.fence monotonic": "can be given only acquire, release, acq_rel, and seq_cst orderings",
    '"llvm.fence"() <{ordering = 3 : i64}> : () -> ()': "ordering",
}
GPU = "gpu.module @m {{ gpu.func @f{} {{ gpu.return }} }}"
MODULES = {
    "llvm.func internal @f()": "external functions must have 'external' or 'extern_weak' linkage",
    "llvm.func @f(index)": "expected LLVM type for function arguments",
    "llvm.func @f() -> (i32, i32)": "expected zero or one function result",
    "llvm.func @f(i32 {llvm.noalias})": "attribute attached to non-pointer LLVM type",
    "llvm.func @f(!llvm.ptr {llvm.align})": "should be an integer attribute",
    "llvm.func @f() -> (!llvm.ptr {llvm.readonly})": "is not a valid result attribute",
    "llvm.func @f(i32 {plain})": "arguments may only have dialect attributes",
    "llvm.func @f() -> i32 { llvm.return }": "expected 1 operand",
    "llvm.func @f(%f: f32) -> i32 { llvm.return %f : f32 }": "mismatching result types",
    "llvm.func @f() attributes {optimize_none} { llvm.return }": "with optimize_none must also be no_inline",
    'llvm.func @f() attributes {target_features = #llvm.target_features<["xnack"]>}': "target features must start with '+' or '-'",
    "llvm.mlir.global @g(1 : i32)": "type can only be omitted for string globals",
    "llvm.mlir.global common @g(1 : i32) : i32": "expected zero value for 'common' linkage",
    "llvm.mlir.global @g() {alignment = 3} : i32": "alignment attribute is not a power of 2",
    "llvm.mlir.global @g() : i32 { llvm.return }": "initializer region cannot return void",
    GPU.format("() -> i32 kernel"): "expected void return type for kernel function",
    GPU.format("() -> i32"): "expected 1 result operands",
    GPU.format("() workgroup(%m: i32)"): "expected memref type in attribution",
    GPU.format(
        "() private(%m: memref<1xi8, #gpu.address_space<global>>)"
    ): "expected memory space private in attribution",
    "gpu.module @m [1] {}": "array of GPU target attributes with at least 1 elements",
}
CASES = {f"{HEAD}{op}\nllvm.return\n}}": words for op, words in OPS.items()} | MODULES


@pytest.mark.parametrize(("text", "words"), CASES.items(), ids=list(CASES.values()))
def test_refused(text, words, refusal):
    line = refusal(text)
    assert line.startswith("in.mlir:")
    assert words in line


def test_mlir_refuses_them_in_the_same_words(llvm_root):
    command = [llvm_root / "bin/mlir-opt", "--split-input-file"]
    text = "\n// -----\n".join(CASES)
    said = subprocess.run(command, input=text, capture_output=True, text=True).stderr
    errors = [line for line in said.splitlines() if ": error: " in line]
    pairs = zip(CASES.values(), errors, strict=True)
    assert [(words, line) for words, line in pairs if words not in line] == []
