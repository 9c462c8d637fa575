project('example', 'cuda')
executable('example', 'src/main.cu', include_directories: 'include dir',
           cuda_args: ['-DGREETING="a b"', '--default-stream=per-thread', '-rdc=true',
                       '-Xcompiler=-Wall,-DFOR_HOST'])
