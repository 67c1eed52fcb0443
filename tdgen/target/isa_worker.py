"""Compile LLVM IR from stdin to stdout: `isa_worker.py CHIP asm|obj`.

This runs as a process of its own, because LLVM aborts on what a chip cannot do.
"""

import re
import sys

_TRIPLE = re.compile(r'^target triple = "(.*)"$', re.MULTILINE)
_TARGET_LINES = re.compile(r"^target (triple|datalayout) = .*$", re.MULTILINE)


def main(chip: str, kind: str) -> None:
    from llvmlite import binding  # type: ignore[import-untyped]

    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    ir = sys.stdin.buffer.read().decode()
    triple = stated[1] if (stated := _TRIPLE.search(ir)) else "amdgcn-amd-amdhsa"
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    try:
        machine = binding.Target.from_triple(triple).create_target_machine(
            cpu=chip, opt=2, reloc="pic", codemodel="default"
        )
        # As llc does, compile for the chip's own data layout. Line numbers stay true.
        target = (
            f'target triple = "{triple}" target datalayout = "{machine.target_data}" '
        )
        module = binding.parse_assembly(target + _TARGET_LINES.sub("", ir))
        module.verify()
    except RuntimeError as problem:
        sys.exit(f"rejected: {problem}")
    if kind == "asm":
        sys.stdout.buffer.write(machine.emit_assembly(module).encode())
    else:
        sys.stdout.buffer.write(machine.emit_object(module))


if __name__ == "__main__":
    main(*sys.argv[1:])
