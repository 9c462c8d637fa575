# The atomic functions of device code. Two kernels may use them on the same memory at once.
library: CUDA atomics
api: host
prefixes: atomic

roles:
  # With these a kernel deals with the host while it runs.
  system-atomic: atomic*_system

functions:
  atomic{Add,Sub,Exch,Min,Max,Inc,Dec,CAS,And,Or,Xor}{,_block,_system}(address, ...):
    atomic(pointer=address)
