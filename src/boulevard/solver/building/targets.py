"""From intermediate code to an object file for this machine, or for a browser."""

import llvmlite.binding as llvm

from boulevard.solver.cache import this_processor

ENTRY_POINTS = ("begin", "step", "answer")

_BROWSER_FEATURES = "+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext,+simd128"
"""All are in Safari 16.4, Chrome 111 and Firefox 121."""


def this_machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(
        *this_processor(),
        opt=3,
        reloc="static" if target.name.startswith("x86") else "default",  # As Numba's own loader.
        jit=True,
    )


def a_browser() -> llvm.TargetMachine:
    """Its object file runs as it is, since it calls nothing outside itself."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple("wasm32-unknown-unknown").create_target_machine(
        "mvp", _BROWSER_FEATURES, opt=3, reloc="static", codemodel="default"
    )


def object_file(intermediate: bytes, machine: llvm.TargetMachine) -> bytes:
    module = llvm.parse_bitcode(intermediate)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in ENTRY_POINTS:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    outside = [it.name for it in module.functions if it.is_declaration and it.name[:5] != "llvm."]
    if outside:
        raise RuntimeError(f"A program must stand alone, but this one calls {', '.join(outside)}")
    return bytes(machine.emit_object(module))
