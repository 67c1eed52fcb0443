"""Running lowered code on the host, through llvmlite."""

import ctypes

import numpy as np
import pytest
from llvmlite import binding

from tdgen import opt
from tdgen.diagnostics import TdgenError
from tdgen.opt.llvm_ir import translate


@pytest.fixture(scope="session")
def context():
    return opt.make_context(generated=True)


@pytest.fixture(scope="session")
def rewritten(context):
    """The verified module that a pipeline makes of a text."""

    def rewrite(text, pipeline):
        module = opt.parse(text, context, name="in.mlir")
        opt.verify(module, context)
        opt.run_passes(module, pipeline, context)
        opt.verify(module, context)
        return module

    return rewrite


@pytest.fixture(scope="session")
def lowered_text(context, rewritten):
    def lower(text, pipeline="lower-to-llvm"):
        return opt.to_text(rewritten(text, pipeline), context)

    return lower


@pytest.fixture(scope="session")
def refusal(rewritten):
    """The first line of the error that a pipeline gives."""

    def refuse(text, pipeline="lower-to-llvm"):
        with pytest.raises(TdgenError) as failure:
            rewritten(text, pipeline)
        return str(failure.value).splitlines()[0]

    return refuse


def c_arguments(value):
    """An array is a memref's descriptor, and a plain `int` an index or `i64`."""
    if not isinstance(value, np.ndarray):
        return [ctypes.c_int64(value)]
    strides = [stride // value.itemsize for stride in value.strides]
    address = ctypes.c_void_p(value.ctypes.data)
    return [address, address, *map(ctypes.c_int64, (0, *value.shape, *strides))]


@pytest.fixture(scope="session")
def compiled(context, rewritten):
    """Lower a module after the passes `first`. Gives `call(name, *arguments)`."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    target = binding.Target.from_default_triple()

    def compile_(text, first=""):
        module = rewritten(text, ",".join(filter(None, [first, "lower-to-llvm"])))
        code = binding.parse_assembly(translate(module, context))
        code.verify()
        machine = target.create_target_machine(opt=0)
        engine = binding.create_mcjit_compiler(code, machine)
        engine.finalize_object()

        def call(name, *arguments):
            address = engine.get_function_address(name)
            assert address, name
            flat = [part for value in arguments for part in c_arguments(value)]
            return ctypes.CFUNCTYPE(ctypes.c_int64)(address)(*flat)

        return call

    return compile_


@pytest.fixture(scope="session")
def mapped(compiled):
    """Run `body` on each element of some arrays: from `%a`, `%b`, ... to `%r`."""

    def run(body, inputs, result_type, result_dtype):
        types = [*(type_ for type_, _ in inputs), result_type]
        memrefs = [f"memref<?x{type_}>" for type_ in types]
        parameters = ", ".join(f"%m{i}: {memref}" for i, memref in enumerate(memrefs))
        loads = "\n".join(
            f"%{name} = memref.load %m{i}[%i] : {memrefs[i]}"
            for i, name in enumerate("abc"[: len(inputs)])
        )
        call = compiled(f"""
            func.func @map({parameters}, %n: index) {{
              %c0 = arith.constant 0 : index
              %c1 = arith.constant 1 : index
              scf.for %i = %c0 to %n step %c1 {{
                {loads}
                {body}
                memref.store %r, %m{len(inputs)}[%i] : {memrefs[-1]}
              }}
              return
            }}""")
        arrays = [np.ascontiguousarray(array) for _, array in inputs]
        results = np.zeros(len(arrays[0]), result_dtype)
        call("map", *arrays, results, len(results))
        return results

    return run
