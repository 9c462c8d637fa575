// Clang 19 includes this, and CUDA 13 no longer has it.
