"""Turning a program's Python into machine code or WebAssembly, with no compiler or linker."""
