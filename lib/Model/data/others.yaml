# NVIDIA's libraries of which only the names are known.
library: other libraries
api: library
prefixes: cudss cuFile cutensor nvjpeg
unlisted: "{cudss,cuFile,cutensor,nvjpeg}[A-Z]*"

roles:
  includes-runtime: nvjpeg*
