library: NCCL
api: library
prefixes: nccl
unlisted: nccl[A-Z]*

roles:
  includes-runtime: nccl*
  gpu-header: nccl

common: make-context status
functions:
  ncclMemAlloc(ptr, size): allocate(to=*ptr, space=device, family=ncclMemFree, bytes=size)
  ncclMemFree(ptr): wait release(pointer=ptr, family=ncclMemFree)
  # The root only reads.
  ncclBcast(buff, _, _, _, _, stream):
    access(pointer=buff, side=device, mode=read, stream=stream, optional) output(pointer=buff)
  ncclGroupStart|ncclGroupEnd(): ""

rules:
  - functions: nccl* !ncclComm*
    without-data: "*{Create,Destroy,Get,Set,Init,Logger,Group}* *{Shutdown,_t,Free}"
    steps:
      - effects: make-context
      - parameters: sendbuff recvbuff
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, stream=stream, optional)
      - {others: writable-pointer, effects: output(pointer=it)}

# The parameters that the rules go by, for calls whose header is missing.
prototypes:
  - ncclAllGather ncclAlltoAll(const sendbuff, recvbuff, _, _, _, stream)
  - ncclAllReduce ncclBroadcast ncclGather ncclReduceScatter ncclScatter(const sendbuff, recvbuff,
    _, _, _, _, stream)
  - ncclRecv(recvbuff, _, _, _, _, stream)
  - ncclReduce(const sendbuff, recvbuff, _, _, _, _, _, stream)
  - ncclSend(const sendbuff, _, _, _, _, stream)
