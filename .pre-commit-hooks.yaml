# The whole program is audited, since a change in one file can cause a fault in another. The cache
# keeps that quick.
- id: memspace-audit
  name: memspace audit
  description: Find CUDA and OpenCL pointers that are used in the wrong memory space
  language: system
  entry: memspace audit
  files: (?i)(\.(c|c\+\+|cc|cl|cp|cpp|cu|cuh|cuinl|cxx|h|h\+\+|hh|hpp|hxx|inc|inl|ipp|tcc|tpp|txx)|(^|/)\.clang-tidy)$
  pass_filenames: false
