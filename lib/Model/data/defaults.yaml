# The model of a GPU call that has no row: all that such a call may do, going by the words in its
# name. That can hide a fault. It finds only one, which is passing memory that has been released.
library: defaults
api: host

macros:
  # Calls with one of these in their name only deal with settings and handles, and do not wait.
  bookkeeping:
    "*{Get,Set,Create,Occupancy,Attribute,bufferSize,BufferSize,Module,Program,Retain,Release,
    Profiler,Node,Instantiate}*"
  # A library may wait in any other call. Of CUDA's own, only these wait, or order work in a way
  # that is not followed.
  ordering:
    "*{Synchronize,Query,Wait,Signal,Record,Value,MemOp,Memcpy,Memset,Launch,Callback,Free,Destroy,
    Detach,Reset,Unload,Unmap,Unregister,Checkpoint}*"
  releasing: "*{Free,Destroy,Release}*"
  # Other calls of these libraries may return a version, a name or a norm.
  fallible: "{cublas,cudnn,cufft,curand,cusolver,cusparse,nccl}*{Create,Destroy,Init,Plan,Set}* !*Get*"
  # A query may be about an address that is no longer allocated.
  using: "!*Get* !$releasing"
  use: access(pointer=it, side=any, mode=read, optional)

# Not only pointers escape: a CUdeviceptr is an integer, and a class may hold pointers. A library or
# a graph's node uses the memory, and leaves releasing it to the caller. CUDA itself may take it
# over, as cudaUserObjectCreate does.
defaults:
  runtime:
    - effects: make-context
    - {functions: "!*CreateChannelDesc*", effects: status}
    - {functions: $ordering !$bookkeeping, effects: wait}
    - {functions: $using, parameters: "*", type: pointer, effects: $use}
    - {functions: "*Node* !$releasing", parameters: "*", effects: "escape(pointer=it, borrowed)"}
    - {functions: "!*Node*", parameters: "*", effects: escape(pointer=it)}
    - {functions: "*{Free,Destroy}*Node*", parameters: "*", effects: escape(pointer=it)}
    - {parameters: "*", type: writable-pointer, effects: output(pointer=it)}
  driver:
    - effects: status
    - {functions: "*Ctx* !*Get*", effects: make-context}
    - {functions: $ordering !$bookkeeping, effects: wait}
    - {functions: $using, parameters: "*", type: pointer, effects: $use}
    - {functions: "*Node* !$releasing", parameters: "*", effects: "escape(pointer=it, borrowed)"}
    - {functions: "!*Node*", parameters: "*", effects: escape(pointer=it)}
    - {functions: "*{Free,Destroy}*Node*", parameters: "*", effects: escape(pointer=it)}
    - {parameters: "*", type: writable-pointer, effects: output(pointer=it)}
  library:
    - effects: make-context
    - {functions: $fallible, effects: status}
    - {functions: "!$bookkeeping", effects: wait}
    - {functions: $using, parameters: "*", type: pointer, effects: $use}
    - {functions: "!$releasing", parameters: "*", effects: "escape(pointer=it, borrowed)"}
    - {functions: $releasing, parameters: "*", effects: escape(pointer=it)}
    - {parameters: "*", type: writable-pointer, effects: output(pointer=it)}
  opencl:
    - {functions: "!$bookkeeping", effects: wait}
    - {functions: "!$releasing", parameters: "*", effects: "escape(pointer=it, borrowed)"}
    - {functions: $releasing, parameters: "*", effects: escape(pointer=it)}
    - {parameters: "*", type: writable-pointer, effects: output(pointer=it)}
