library: NCCL
api: library
prefixes: nccl
unlisted: nccl[A-Z]*

common: make-context status
functions:
  ncclMemAlloc(ptr, size): allocate(to=*ptr, space=device, family=ncclMemFree, bytes=size)
  ncclMemFree(ptr): wait release(pointer=ptr, family=ncclMemFree)
  ncclGroupStart|ncclGroupEnd(): ""

rules:
  - functions: nccl* !ncclComm*
    without-data: "*{Create,Destroy,Get,Set,Init,Logger,Group}* *{Shutdown,_t,Free}"
    steps:
      - effects: make-context
      - parameters: sendbuff recvbuff buff
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, stream=stream, optional)
      - {others: writable-pointer, effects: output(pointer=it)}
