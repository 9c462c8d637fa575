# Stream capture and graphs, of the CUDA runtime and of the driver. A call that has no row here
# makes the graph that it is given unknown.
library: CUDA graphs
api: runtime
prefixes: cu
suffixes: _ptds _ptsz _v2 _v3

constants:
  global-capture cudaStreamCaptureModeGlobal CU_STREAM_CAPTURE_MODE_GLOBAL: 0
  thread-capture cudaStreamCaptureModeThreadLocal CU_STREAM_CAPTURE_MODE_THREAD_LOCAL: 1
  capture-active cudaStreamCaptureStatusActive CU_STREAM_CAPTURE_STATUS_ACTIVE: 1

groups:
  - common: make-context status
    functions:
      cudaStreamBeginCapture(stream, mode): capture(stream=stream, value=mode)
      cudaStreamBeginCaptureToGraph(stream, graph, _, _, _, mode):
        output(pointer=graph) capture(stream=stream, value=mode)
      cudaStreamEndCapture(stream, pGraph): end-capture(stream=stream, to=*pGraph)
      cudaThreadExchangeStreamCaptureMode(mode): capture-mode(value=*mode:32)
      cudaStreamIsCapturing(stream, pCaptureStatus):
        capture-status(stream=stream, to=*pCaptureStatus:32)
      cudaStreamGetCaptureInfo(stream, captureStatus_out, ...):
        capture-status(stream=stream, to=*captureStatus_out:32) output(pointer=2) output(pointer=3)
        output(pointer=4) output(pointer=5) output(pointer=6)
      # The nodes that it names are not followed, so they stand for any event.
      cudaStreamUpdateCaptureDependencies(stream, dependencies, ...):
        stream-wait(stream=stream, event=dependencies)

      cudaGraphCreate(pGraph, _): create-graph(to=*pGraph)
      cudaGraphClone(pGraphClone, originalGraph, ...):
        create-graph(to=*pGraphClone, from=originalGraph)
      cudaGraphInstantiate|cudaGraphInstantiateWithFlags(pGraphExec, graph, ...):
        create-graph(to=*pGraphExec, from=graph)
      cudaGraphInstantiateWithParams(pGraphExec, graph, instantiateParams):
        create-graph(to=*pGraphExec, from=graph) output(pointer=instantiateParams)
      cudaGraphExecUpdate(hGraphExec, hGraph, resultInfo, ...):
        update-graph(graph=hGraphExec, from=hGraph) output(pointer=resultInfo) output(pointer=3)
      cudaGraphDestroy(graph): update-graph(graph=graph)
      cudaGraphExecDestroy(graphExec): update-graph(graph=graphExec)
      cudaGraphLaunch(graphExec, stream): run-graph(graph=graphExec, stream=stream)
      cudaGraphUpload|cudaGraphDebugDotPrint(...): inputs
      cudaGraphGetNodes(_, nodes, numNodes): output(pointer=nodes) output(pointer=numNodes)
      cudaGraphGetRootNodes(_, pRootNodes, pNumRootNodes):
        output(pointer=pRootNodes) output(pointer=pNumRootNodes)
      cudaGraphAddDependencies(graph, from, to, numDependencies):
        add-edges(graph=graph, after=*from, node=*to, count=numDependencies)
      cudaGraphAddDependencies(graph, from, to, _, numDependencies):
        add-edges(graph=graph, after=*from, node=*to, count=numDependencies)

      cudaGraphAddEmptyNode(pGraphNode, graph, pDependencies, numDependencies):
        add-node(to=*pGraphNode, graph=graph, after=*pDependencies, count=numDependencies)
      cudaGraphAddChildGraphNode(pGraphNode, graph, pDependencies, numDependencies, childGraph):
        add-node(to=*pGraphNode, graph=graph, after=*pDependencies, count=numDependencies,
        from=childGraph)
      cudaGraphAddHostNode(pGraphNode, graph, pDependencies, numDependencies, pNodeParams):
        add-node(to=*pGraphNode, graph=graph, after=*pDependencies, count=numDependencies)
        escape(pointer=*pNodeParams) escape(pointer=*pNodeParams+8)
      # The offsets are those of dptr and bytesize. The block may be anywhere, and outlive the graph.
      cudaGraphAddMemAllocNode(pGraphNode, graph, pDependencies, numDependencies, nodeParams):
        add-node(to=*pGraphNode, graph=graph, after=*pDependencies, count=numDependencies)
        allocate(to=*nodeParams+112, space=device, family=cudaFree, bytes=*nodeParams+104,
        stream=#0, pool=#0) escape(pointer=*nodeParams+112)
      cudaGraphAddMemFreeNode(pGraphNode, graph, pDependencies, numDependencies, dptr):
        add-node(to=*pGraphNode, graph=graph, after=*pDependencies, count=numDependencies)
        release(pointer=dptr, family=cudaFree, stream=#0)
      # The offsets are those of func and kernelParams.
      cudaGraphAddKernelNode(pGraphNode, graph, pDependencies, numDependencies, pNodeParams):
        add-node(to=*pGraphNode, graph=graph, after=*pDependencies, count=numDependencies)
        launch(function=*pNodeParams, pointer=*pNodeParams+40)
      cudaGraphKernelNodeSetParams(node, pNodeParams):
        set-node(node=node) launch(function=*pNodeParams, pointer=*pNodeParams+40)
      cudaGraphExecKernelNodeSetParams(hGraphExec, node, pNodeParams):
        set-node(node=node, graph=hGraphExec) launch(function=*pNodeParams, pointer=*pNodeParams+40)
      # The offsets are those of dst, elementSize and width. The first row is a lower bound.
      cudaGraphAddMemsetNode(pGraphNode, graph, pDependencies, numDependencies, pMemsetParams):
        add-node(to=*pGraphNode, graph=graph, after=*pDependencies, count=numDependencies)
        fill(pointer=*pMemsetParams, side=device, bytes=*pMemsetParams+20:32,
        count=*pMemsetParams+24, stream=#0)
      cudaGraphMemsetNodeSetParams(node, pNodeParams):
        set-node(node=node) fill(pointer=*pNodeParams, side=device, bytes=*pNodeParams+20:32,
        count=*pNodeParams+24, stream=#0)
      cudaGraphExecMemsetNodeSetParams(hGraphExec, node, pNodeParams):
        set-node(node=node, graph=hGraphExec) fill(pointer=*pNodeParams, side=device,
        bytes=*pNodeParams+20:32, count=*pNodeParams+24, stream=#0)
      # The offsets are those of dstPtr.ptr, srcPtr.ptr and kind. An end that is an array is null.
      cudaGraphAddMemcpyNode(pGraphNode, graph, pDependencies, numDependencies, pCopyParams):
        add-node(to=*pGraphNode, graph=graph, after=*pDependencies, count=numDependencies)
        copy(to=*pCopyParams+96, from=*pCopyParams+32, to-side=kind, from-side=kind,
        kind=*pCopyParams+152:32, stream=#0, optional, positioned)
      cudaGraphMemcpyNodeSetParams(node, pNodeParams):
        set-node(node=node) copy(to=*pNodeParams+96, from=*pNodeParams+32, to-side=kind,
        from-side=kind, kind=*pNodeParams+152:32, stream=#0, optional, positioned)
      cudaGraphExecMemcpyNodeSetParams(hGraphExec, node, pNodeParams):
        set-node(node=node, graph=hGraphExec) copy(to=*pNodeParams+96, from=*pNodeParams+32,
        to-side=kind, from-side=kind, kind=*pNodeParams+152:32, stream=#0, optional, positioned)
      cudaGraphAddMemcpyNode1D(pGraphNode, graph, pDependencies, numDependencies, dst, src, count, kind):
        add-node(to=*pGraphNode, graph=graph, after=*pDependencies, count=numDependencies)
        copy(to=dst, from=src, to-side=kind, from-side=kind, bytes=count, kind=kind, stream=#0)
      cudaGraphMemcpyNodeSetParams1D(node, dst, src, count, kind):
        set-node(node=node) copy(to=dst, from=src, to-side=kind, from-side=kind, bytes=count,
        kind=kind, stream=#0)
      cudaGraphExecMemcpyNodeSetParams1D(hGraphExec, node, dst, src, count, kind):
        set-node(node=node, graph=hGraphExec) copy(to=dst, from=src, to-side=kind, from-side=kind,
        bytes=count, kind=kind, stream=#0)
      cudaGraphNodeSetParams(node, nodeParams):
        set-node(node=node) escape(pointer=nodeParams, borrowed) output(pointer=nodeParams)
      cudaGraphChildGraphNodeGetGraph(node, pGraph):
        set-node(node=node) escape(pointer=pGraph, borrowed) output(pointer=pGraph)
      cudaGraphMemcpyNodeSetParamsToSymbol|cudaGraphMemcpyNodeSetParamsFromSymbol(node, ...):
        set-node(node=node)
      cudaGraphDestroyNode(node): set-node(node=node)

  - api: driver
    common: status
    functions:
      cuStreamBeginCapture(hStream, mode): capture(stream=hStream, value=mode)
      cuStreamBeginCaptureToGraph(hStream, hGraph, _, _, _, mode):
        output(pointer=hGraph) capture(stream=hStream, value=mode)
      cuStreamEndCapture(hStream, phGraph): end-capture(stream=hStream, to=*phGraph)
      cuThreadExchangeStreamCaptureMode(mode): capture-mode(value=*mode:32)
      cuStreamIsCapturing(hStream, captureStatus):
        capture-status(stream=hStream, to=*captureStatus:32)
      cuStreamGetCaptureInfo(hStream, captureStatus_out, ...):
        capture-status(stream=hStream, to=*captureStatus_out:32) output(pointer=2) output(pointer=3)
        output(pointer=4) output(pointer=5) output(pointer=6)
      cuStreamUpdateCaptureDependencies(hStream, dependencies, ...):
        stream-wait(stream=hStream, event=dependencies)
      cuGraphCreate(phGraph, _): create-graph(to=*phGraph)
      cuGraphClone(phGraphClone, originalGraph): create-graph(to=*phGraphClone, from=originalGraph)
      cuGraphInstantiate|cuGraphInstantiateWithFlags(phGraphExec, hGraph, ...):
        create-graph(to=*phGraphExec, from=hGraph)
      cuGraphExecUpdate(hGraphExec, hGraph, resultInfo, ...):
        update-graph(graph=hGraphExec, from=hGraph) output(pointer=resultInfo) output(pointer=3)
      cuGraphDestroy(hGraph): update-graph(graph=hGraph)
      cuGraphExecDestroy(hGraphExec): update-graph(graph=hGraphExec)
      cuGraphLaunch(hGraphExec, hStream): run-graph(graph=hGraphExec, stream=hStream)
      cuGraphUpload|cuGraphDebugDotPrint(...): inputs
      cuGraphKernelNodeSetParams|cuGraphMemcpyNodeSetParams|cuGraphMemsetNodeSetParams(hNode, nodeParams):
        set-node(node=hNode) escape(pointer=nodeParams, borrowed)
      cuGraphNodeSetParams(hNode, nodeParams):
        set-node(node=hNode) escape(pointer=nodeParams, borrowed)
      cuGraphDestroyNode(hNode): set-node(node=hNode)
