# ATen and libtorch. Without the headers a class is named as the code spells it, and `torch::?` is
# whatever a call returns, so the methods of tensors, options and devices share rows.
library: PyTorch
api: library
prefixes: "at:: c10:: torch:: Tensor:: TensorOptions::"

roles:
  object-function: "at::* c10::* torch::*"
  location-parameter: options device type other args
  returns-pointer: data_ptr const_data_ptr mutable_data_ptr data
  assertion:
    TORCH_CHECK TORCH_CHECK_{VALUE,TYPE,INDEX,NOT_IMPLEMENTED}
    TORCH_INTERNAL_ASSERT STD_TORCH_CHECK AT_CHECK AT_ASSERT AT_ASSERTM

# Without the headers. An element type is any number that is no location.
constants:
  torch::kCPU at::kCPU c10::kCPU torch::DeviceType::CPU at::DeviceType::CPU c10::DeviceType::CPU: 0
  torch::kCUDA at::kCUDA c10::kCUDA torch::DeviceType::CUDA at::DeviceType::CUDA: 1
  c10::DeviceType::CUDA: 1
  torch::kByte torch::kUInt8 torch::kU8 at::kByte at::ScalarType::Byte: 64
  torch::kChar torch::kInt8 torch::kI8 at::kChar at::ScalarType::Char: 65
  torch::kShort torch::kInt16 torch::kI16 at::kShort at::ScalarType::Short: 66
  torch::kInt torch::kInt32 torch::kI32 at::kInt at::ScalarType::Int: 67
  torch::kLong torch::kInt64 torch::kI64 at::kLong at::ScalarType::Long: 68
  torch::kHalf torch::kFloat16 torch::kF16 at::kHalf at::ScalarType::Half: 69
  torch::kFloat torch::kFloat32 torch::kF32 at::kFloat at::ScalarType::Float: 70
  torch::kDouble torch::kFloat64 torch::kF64 at::kDouble at::ScalarType::Double: 71
  torch::kBool at::kBool at::ScalarType::Bool: 75
  torch::kBFloat16 at::kBFloat16 at::ScalarType::BFloat16: 79

macros:
  n: "{torch,at,c10}"
  tensor: "*{Tensor,TensorBase,[?]}"
  options: "*{TensorOptions,[?]}"
  device: "*{Device,TensorOptions,DeprecatedTypeProperties}"
  accessor: "*{TensorAccessor,TensorAccessorBase}"
  new: to=result, family=at::Tensor
  questions:
    "{size,sizes,stride,strides,numel,dim,ndimension,is_contiguous,is_pinned,defined,element_size,
    itemsize,nbytes,get_device,scalar_type,scalarType,dtype,layout,requires_grad,is_floating_point,
    is_complex,is_sparse,is_same_size,storage_offset,has_value}"
  # These may return their own tensor, or a part of it.
  views:
    "{contiguous,view,view_as,reshape,reshape_as,flatten,squeeze,unsqueeze,permute,transpose,t,
    narrow,slice,select,expand,expand_as,as_strided,detach,alias,toType,toTensor}"
  results:
    "{clone,sum,mean,prod,cumsum,abs,neg,exp,log,sqrt,sigmoid,tanh,relu,softmax,log_softmax,argmax,
    argmin,argsort,clamp,repeat,flip,matmul,mm,bmm,index_select,gather}"
  factories: "{empty,zeros,ones,rand,randn,randperm,eye,arange,tensor,scalar_tensor}"

groups:
  # Devices and options
  - common: inputs
    functions:
      "*TensorOptions::TensorOptions(self, ...)": locate(to=*self, on=1)
      "*::Device::Device(self, type, ...)": locate(to=*self, from=type)
      "$n::device(device)": locate(to=result, from=device)
      "$n::{dtype,layout,requires_grad}(...)": locate(to=result)
      "$options::device(self, device, ...)": locate(to=result, from=self, on=device)
      "$options::{dtype,layout,requires_grad,memory_format}(self, _)": locate(to=result, from=self)
      "$options::pinned_memory(self, pins)": locate(to=result, from=self, flags=pins)
      "*TensorOptions::dtype(self)": share(to=result, from=self)
      "$tensor::{device,options,type}(self)": locate(to=result, like=self)
      "$device::{device,type}(self)": locate(to=result, from=self)
      "$tensor::is_cuda(self)": is-in(to=result, like=self, space=device)
      "$tensor::is_cpu(self)": is-in(to=result, like=self, space=host)
      "$device::is_cuda(self)": is-in(to=result, from=self, space=device)
      "$device::is_cpu(self)": is-in(to=result, from=self, space=host)
      # With the headers these are TensorBase's, and give the real numbers.
      "*{Tensor,[?]}::{scalar_type,dtype}(self)": locate(to=result, optional)
      "$tensor::$questions(self, ...)": ""
      "*{Device,[?]}::index(self)": ""

  # Tensors
  - common: inputs
    functions:
      "*{Tensor::Tensor,TensorBase::TensorBase,IValue::IValue}(self, other)":
        share(to=*self, from=other)
      "*{Tensor::Tensor,Tensor::~Tensor,TensorBase::~TensorBase,Tensor::reset}(self)":
        disown(to=*self)
      "*{Tensor,TensorBase}::operator=(self, other)": share(to=*self, from=other)
      "*{Tensor,TensorBase}::{set_,set_data,swap,unsafeReleaseTensorImpl}(self, ...)":
        keep(from=self) disown(to=*self)
      "$tensor::{data_ptr,const_data_ptr,mutable_data_ptr,accessor}(self)":
        borrow(to=result, from=self, family=at::Tensor)
      # Without a template argument it gives a tensor.
      "*{Tensor,TensorBase,[?]}::data<?*>(self)": borrow(to=result, from=self, family=at::Tensor)
      "$tensor::{packed_accessor,packed_accessor32,packed_accessor64}(self)":
        share(to=result, from=self, somewhere)
      "$tensor::$views|{torch,at}::$views|*IValue::toTensor(self, ...)":
        share(to=result, from=self, somewhere)
      "*Tensor::operator[[]](self, _)": share(to=result, from=self, somewhere)
      "{torch,at,c10}::optional::{value,operator[*]}(self)": share(to=result, from=self)
      "*::TensorAccessor::operator[[]]|*[?]::{operator[[]],operator[*]}(self, ...)":
        element(from=self)
      "$accessor::data(self)": borrow(to=result, from=self)

  - common: inputs make-context
    functions:
      # The overloads that take the parts of the options one by one.
      "{torch,at}::$factories(_, _, _, _, _, ...)": ""
      "{torch,at}::$factories(size, ...)": own($new, space=host, on=1)
      "{torch,at}::{full,empty_strided}(_, _)": own($new, space=host)
      "{torch,at}::{full,empty_strided}(_, _, options)": own($new, space=host, on=options)
      "{torch,at}::{empty,zeros,ones,rand,randn}_like(_, _, _, _, _, ...)": ""
      "{torch,at}::{empty,zeros,ones,rand,randn}_like(self, ...)": own($new, like=self, on=1)
      "$tensor::{new_empty,new_zeros,new_ones}(self, size)": own($new, like=self)
      "$tensor::{new_empty,new_zeros,new_ones}(self, size, options)": own($new, like=self, on=options)
      "{torch,at}::from_blob(data, sizes)": own($new, space=host, pointer=data)
      "{torch,at}::from_blob(data, sizes, _, ...)": own($new, space=host, pointer=data, on=2)
      "$tensor::$results|{torch,at}::$results(self, ...)": own($new, like=self)

  # Any of these may wait for the device.
  - common: inputs make-context wait
    functions:
      "$tensor::to(self, _, _, _, _, _, _, _)": keep(from=self)
      "$tensor::to(self, ...)": own($new, from=self, on=1)
      "$tensor::type_as(self, other)": own($new, from=self, like=other)
      "$tensor::cpu(self)": own($new, from=self, space=host)
      "$tensor::cuda(self)": own($new, from=self, space=device)
      "$tensor::pin_memory(self, ...)": own($new, from=self, space=pinned)
      "$tensor::{zero_,fill_,copy_}(self, ...)": keep(from=self) share(to=result, from=self)
      "$tensor::{resize_,resize_as_}(self, ...)":
        keep(from=self) share(to=*self, from=self, somewhere) share(to=result, from=self)
      # A module is taken to leave its result on the device if its first input is there.
      "torch::{[?],jit::Module,jit::script::Module}::forward(self, inputs, ...)":
        own($new, like=inputs, contents) keep(from=inputs)
      # No inline method may follow the word of a tensor, which is not what it expects.
      "{at::Tensor,at::TensorBase,c10::IValue}::*(self, ...)": keep(from=self)

  # Streams and devices
  - common: inputs
    functions:
      "{at,c10}::cuda::getCurrentCUDAStream(...)":
        make-context current-stream(to=result) share(to=result, from=result)
      "{at,c10}::{cuda::CUDAStream,[?]}::stream|*::CUDAStream::operator?[a-zA-Z]*(self)":
        borrow(to=result, from=self)
      "{at,c10}::cuda::setCurrentCUDAStream|*StreamGuard::*StreamGuard(...)":
        set-device set-current-stream
      "*{CUDA,Device}Guard::*Guard(self, ...)": make-context set-device
      "{at,c10,torch}::device_of(self)": ""
