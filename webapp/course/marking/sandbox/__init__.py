"""The WebAssembly sandbox for students' code.

`guest` is the Python program inside the sandbox. `building` compiles it, and `host` runs it.
"""
