# Execution contexts and plugins. Without the headers, `?` is the class of whatever a call returns.
library: TensorRT
api: library
prefixes: "nvinfer1:: IExecutionContext:: ICudaEngine:: ?:: override::"

roles:
  object-function: "nvinfer1::{IExecutionContext,ICudaEngine}::*"

macros:
  context: "*{IExecutionContext,nvinfer1::[?]}"
  # For names that no other library has.
  any: "*{IExecutionContext,[?]}"
  plugin: "*IPlugin{,Ext,V2,V2Ext,V2IOExt,V2DynamicExt,V3OneRuntime}"
  # A shape tensor is bound to host memory.
  mostly: family=TensorRT, by-default
  given: space=device, family=TensorRT
  arguments:
    supply(pointer=in, $given, contents) supply(pointer=out, $given, contents)
    supply(pointer=workspace, $given)

common: inputs make-context
functions:
  "$context::execute(self, _, bindings)":
    use-each(pointer=bindings, stream=own, $mostly) wait(stream=own)
  "$any::executeV2(self, bindings)": use-each(pointer=bindings, stream=own, $mostly) wait(stream=own)
  "$context::enqueue(self, _, bindings, stream, consumed)":
    use-each(pointer=bindings, stream=stream, $mostly) record(event=*consumed, stream=stream)
  "$any::enqueueV2(self, bindings, stream, consumed)":
    use-each(pointer=bindings, stream=stream, $mostly) record(event=*consumed, stream=stream)
  "$any::{setTensorAddress,setInputTensorAddress}(self, name, data)":
    bind(from=self, value=name, pointer=data, $mostly)
  "$any::setOutputTensorAddress(self, name, data)":
    bind(from=self, value=name, pointer=data, $mostly, is-output)
  # Each run records the event, which its second word then says.
  "$any::setInputConsumedEvent(self, event)": alias(to=*event+8, pointer=#1)
  "$any::enqueueV3(self, stream)": use-each(from=self, stream=stream, $mostly)
  "$context::{setDeviceMemory,setDeviceMemoryV2}(self, memory, ...)":
    access(pointer=memory, side=device, mode=read, optional) escape(pointer=memory, borrowed)
  "*{ICudaEngine,[?]}::{getTensorLocation,isShapeInferenceIO,isShapeBinding}(self, _)":
    reconfigure(family=TensorRT)
  "*ICudaEngine::getLocation(self, _)": reconfigure(family=TensorRT)

contracts:
  "$plugin::enqueue(self, batch, in, out, workspace, stream)": $arguments
  "$plugin::enqueue(self, inputDesc, outputDesc, in, out, workspace, stream)": $arguments
