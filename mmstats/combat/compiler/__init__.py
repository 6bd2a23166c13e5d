"""For developers: `python -m mmstats.combat.compiler` compiles the kernel to WebAssembly."""
