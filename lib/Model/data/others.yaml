# NVIDIA's libraries of which only the names are known.
library: other libraries
api: library
prefixes: cudnn cudss cuFile cutensor npp nvjpeg
unlisted: "{cudnn,cudss,cuFile,cutensor,npp,nppi,npps,nvjpeg}[A-Z]*"
