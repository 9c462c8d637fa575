# MPI. One that is CUDA-aware takes GPU memory too, and uses it at once, whatever streams still do
# with it. The size of a datatype is not known, so only the start of a buffer is.
library: MPI
api: host
prefixes: MPI_

functions:
  MPI_Send|MPI_Ssend|MPI_Bsend|MPI_Rsend|MPI_Isend|MPI_Issend|MPI_Ibsend|MPI_Irsend(buffer, ...):
    access(pointer=buffer, side=any, mode=read, blocking=#1, optional)
  MPI_Recv|MPI_Irecv(buffer, ...):
    access(pointer=buffer, side=any, mode=write, blocking=#1, optional)
  # The root only reads.
  MPI_Bcast|MPI_Ibcast(buffer, ...):
    access(pointer=buffer, side=any, mode=read, blocking=#1, optional) output(pointer=buffer)
  MPI_Sendrecv_replace(buffer, ...):
    access(pointer=buffer, side=any, mode=read-write, blocking=#1, optional)
  MPI_Reduce|MPI_Ireduce|MPI_Allreduce|MPI_Iallreduce|MPI_Scan|MPI_Exscan(from, to, ...):
    access(pointer=from, side=any, mode=read, blocking=#1, optional)
    access(pointer=to, side=any, mode=write, blocking=#1, optional)
  MPI_Gather|MPI_Allgather|MPI_Scatter|MPI_Alltoall|MPI_Ialltoall(from, _, _, to, ...):
    access(pointer=from, side=any, mode=read, blocking=#1, optional)
    access(pointer=to, side=any, mode=write, blocking=#1, optional)
  MPI_Sendrecv(from, _, _, _, _, to, ...):
    access(pointer=from, side=any, mode=read, blocking=#1, optional)
    access(pointer=to, side=any, mode=write, blocking=#1, optional)
