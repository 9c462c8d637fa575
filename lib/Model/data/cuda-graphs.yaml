# Stream capture and graphs, of the CUDA runtime and of the driver. A call that has no row here
# makes the graph that it is given unknown.
library: CUDA graphs
api: runtime
prefixes: cu
suffixes: _ptds _ptsz _v2 _v3

groups:
  - common: make-context status
    functions:
      cudaStreamBeginCapture(stream, mode): capture(stream=stream, value=mode)
      cudaStreamBeginCaptureToGraph(stream, graph, _, _, _, mode):
        output(pointer=graph) capture(stream=stream, value=mode)
      cudaStreamEndCapture(stream, pGraph): end-capture(stream=stream, to=*pGraph)
      cudaThreadExchangeStreamCaptureMode(mode): capture-mode(value=*mode:32)
      cudaStreamIsCapturing(stream, status): capture-status(stream=stream, to=*status:32)
      cudaStreamGetCaptureInfo(stream, status, ...):
        capture-status(stream=stream, to=*status:32) output(pointer=2) output(pointer=3)
        output(pointer=4) output(pointer=5) output(pointer=6)
      # The nodes that it names are not followed, so they stand for any event.
      cudaStreamUpdateCaptureDependencies(stream, nodes, ...):
        stream-wait(stream=stream, event=nodes)

      cudaGraphCreate(pGraph, _): create-graph(to=*pGraph)
      cudaGraphClone|cudaGraphInstantiate|cudaGraphInstantiateWithFlags(copy, graph, ...):
        create-graph(to=*copy, from=graph)
      cudaGraphInstantiateWithParams(copy, graph, params):
        create-graph(to=*copy, from=graph) output(pointer=params)
      cudaGraphExecUpdate(exec, graph, result, ...):
        update-graph(graph=exec, from=graph) output(pointer=result) output(pointer=3)
      cudaGraphDestroy|cudaGraphExecDestroy(graph): update-graph(graph=graph)
      cudaGraphLaunch(exec, stream): run-graph(graph=exec, stream=stream)
      cudaGraphUpload|cudaGraphDebugDotPrint(...): inputs
      cudaGraphGetNodes|cudaGraphGetRootNodes(_, nodes, count):
        output(pointer=nodes) output(pointer=count)
      cudaGraphAddDependencies(graph, from, to, count):
        add-edges(graph=graph, after=*from, node=*to, count=count)
      cudaGraphAddDependencies(graph, from, to, _, count):
        add-edges(graph=graph, after=*from, node=*to, count=count)

      cudaGraphAddEmptyNode(node, graph, after, count):
        add-node(to=*node, graph=graph, after=*after, count=count)
      cudaGraphAddChildGraphNode(node, graph, after, count, child):
        add-node(to=*node, graph=graph, after=*after, count=count, from=child)
      cudaGraphAddHostNode(node, graph, after, count, p):
        add-node(to=*node, graph=graph, after=*after, count=count) escape(pointer=*p)
        escape(pointer=*p+8)
      # The offsets are those of func and kernelParams.
      cudaGraphAddKernelNode(node, graph, after, count, p):
        add-node(to=*node, graph=graph, after=*after, count=count)
        launch(function=*p, pointer=*p+40)
      cudaGraphKernelNodeSetParams(node, p):
        set-node(node=node) launch(function=*p, pointer=*p+40)
      cudaGraphExecKernelNodeSetParams(exec, node, p):
        set-node(node=node, graph=exec) launch(function=*p, pointer=*p+40)
      # The offsets are those of dst, elementSize and width. The first row is a lower bound.
      cudaGraphAddMemsetNode(node, graph, after, count, p):
        add-node(to=*node, graph=graph, after=*after, count=count)
        fill(pointer=*p, side=device, bytes=*p+20:32, count=*p+24, stream=#0)
      cudaGraphMemsetNodeSetParams(node, p):
        set-node(node=node) fill(pointer=*p, side=device, bytes=*p+20:32, count=*p+24, stream=#0)
      cudaGraphExecMemsetNodeSetParams(exec, node, p):
        set-node(node=node, graph=exec)
        fill(pointer=*p, side=device, bytes=*p+20:32, count=*p+24, stream=#0)
      # The offsets are those of dstPtr.ptr, srcPtr.ptr and kind. An end that is an array is null.
      cudaGraphAddMemcpyNode(node, graph, after, count, p):
        add-node(to=*node, graph=graph, after=*after, count=count)
        copy(to=*p+96, from=*p+32, to-side=kind, from-side=kind, kind=*p+152:32, stream=#0,
        optional, positioned)
      cudaGraphMemcpyNodeSetParams(node, p):
        set-node(node=node)
        copy(to=*p+96, from=*p+32, to-side=kind, from-side=kind, kind=*p+152:32, stream=#0,
        optional, positioned)
      cudaGraphExecMemcpyNodeSetParams(exec, node, p):
        set-node(node=node, graph=exec)
        copy(to=*p+96, from=*p+32, to-side=kind, from-side=kind, kind=*p+152:32, stream=#0,
        optional, positioned)
      cudaGraphAddMemcpyNode1D(node, graph, after, count, dst, src, size, kind):
        add-node(to=*node, graph=graph, after=*after, count=count)
        copy(to=dst, from=src, to-side=kind, from-side=kind, bytes=size, kind=kind, stream=#0)
      cudaGraphMemcpyNodeSetParams1D(node, dst, src, size, kind):
        set-node(node=node)
        copy(to=dst, from=src, to-side=kind, from-side=kind, bytes=size, kind=kind, stream=#0)
      cudaGraphExecMemcpyNodeSetParams1D(exec, node, dst, src, size, kind):
        set-node(node=node, graph=exec)
        copy(to=dst, from=src, to-side=kind, from-side=kind, bytes=size, kind=kind, stream=#0)
      cudaGraphNodeSetParams|cudaGraphChildGraphNodeGetGraph(node, p):
        set-node(node=node) escape(pointer=p, borrowed) output(pointer=p)
      cudaGraphMemcpyNodeSetParamsToSymbol|cudaGraphMemcpyNodeSetParamsFromSymbol(node, ...):
        set-node(node=node)
      cudaGraphDestroyNode(node): set-node(node=node)

  - api: driver
    common: status
    functions:
      cuStreamBeginCapture(stream, mode): capture(stream=stream, value=mode)
      cuStreamBeginCaptureToGraph(stream, graph, _, _, _, mode):
        output(pointer=graph) capture(stream=stream, value=mode)
      cuStreamEndCapture(stream, graph): end-capture(stream=stream, to=*graph)
      cuThreadExchangeStreamCaptureMode(mode): capture-mode(value=*mode:32)
      cuStreamIsCapturing(stream, status): capture-status(stream=stream, to=*status:32)
      cuStreamGetCaptureInfo(stream, status, ...):
        capture-status(stream=stream, to=*status:32) output(pointer=2) output(pointer=3)
        output(pointer=4) output(pointer=5) output(pointer=6)
      cuStreamUpdateCaptureDependencies(stream, nodes, ...): stream-wait(stream=stream, event=nodes)
      cuGraphCreate(graph, _): create-graph(to=*graph)
      cuGraphClone|cuGraphInstantiate|cuGraphInstantiateWithFlags(copy, graph, ...):
        create-graph(to=*copy, from=graph)
      cuGraphExecUpdate(exec, graph, result, ...):
        update-graph(graph=exec, from=graph) output(pointer=result) output(pointer=3)
      cuGraphDestroy|cuGraphExecDestroy(graph): update-graph(graph=graph)
      cuGraphLaunch(exec, stream): run-graph(graph=exec, stream=stream)
      cuGraphUpload|cuGraphDebugDotPrint(...): inputs
      cuGraphKernelNodeSetParams|cuGraphMemcpyNodeSetParams|cuGraphMemsetNodeSetParams(node, p):
        set-node(node=node) escape(pointer=p, borrowed)
      cuGraphNodeSetParams|cuGraphDestroyNode(node, ...):
        set-node(node=node) escape(pointer=1, borrowed)
