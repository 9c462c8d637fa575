# OpenCV's matrices. Without the headers a class is named as the code spells it, and `cv::?` is
# whatever a call returns. A field is read by a call of its name.
library: OpenCV
api: library
prefixes: "cv:: cuda::GpuMat:: cuda::HostMem:: GpuMat:: HostMem:: Mat:: PtrStep"

roles:
  object-function: "cv::*"
  object-class: cv::Mat cv::cuda::{GpuMat,HostMem}
  returns-pointer: ptr
  assertion: CV_Assert

# Without the headers. An argument that is one of these is no pointer.
constants:
  CV_8U CV_8UC1: 0
  CV_8S CV_8SC1: 1
  CV_16U CV_16UC1: 2
  CV_16S CV_16SC1: 3
  CV_32S CV_32SC1: 4
  CV_32F CV_32FC1: 5
  CV_64F CV_64FC1: 6
  CV_16F CV_16FC1: 7
  CV_8UC2: 8
  CV_8UC3: 16
  CV_8UC4: 24
  CV_16UC2: 10
  CV_16UC3: 18
  CV_16UC4: 26
  CV_16SC2: 11
  CV_16SC3: 19
  CV_16SC4: 27
  CV_32FC2: 13
  CV_32FC3: 21
  CV_32FC4: 29

macros:
  mat: "{cv::,}Mat"
  gpu: "*GpuMat"
  locked: "*HostMem"
  any: "{cv::Mat,Mat,*GpuMat,*HostMem,cv::[?]}"
  host: space=host, family=cv::Mat, by-default
  device: space=device, family=cv::cuda::GpuMat, by-default
  # Whether it is mapped depends on an argument that may be left out.
  mapped: space=mapped, family=cv::cuda::HostMem

groups:
  - common: inputs make-context
    functions:
      "$gpu::GpuMat(self, other)": share(to=*self, from=other, space=device)
      "$gpu::GpuMat(self, _, _)": wait own(to=*self, $device, pointer=2)
      "$gpu::GpuMat(self, _, _, _, ...)": wait own(to=*self, $device, pointer=3)
      "$gpu::create(self, ...)": wait keep(from=self) own(to=*self, $device, from=self)
      "$gpu::clone(self)": wait own(to=result, $device)
      "$gpu::upload(self, source)": wait own(to=*self, $device, from=self)
      "$gpu::upload(self, source, stream)":
        own(to=*self, $device, from=self) borrow(from=source) borrow(from=stream)
        copy(from=source, stream=stream, optional)
      "$gpu::download(self, target, stream)":
        borrow(from=target) borrow(from=stream)
        copy(to=target, stream=stream, optional)
      "$gpu::{data,datastart,cudaPtr,ptr}|$gpu::operator?*PtrStep*(self)":
        borrow(to=result, from=self, $device)
      "$gpu::ptr(self, row)": borrow(to=result, from=self, $device, somewhere)
      "*PtrStep{,Sz}::PtrStep*(self, _, _, ...)": own(to=*self, $device, pointer=1)

      "$locked::HostMem(self, _, _, ...)": own(to=*self, $mapped)
      "$locked::create(self, ...)": keep(from=self) own(to=*self, $mapped, from=self)
      "$locked::{createMatHeader,createGpuMatHeader}(self)": keep(from=self) share(to=result, from=self)
      "cv::cuda::registerPageLocked(matrix)": borrow(from=matrix) inspect(pointer=matrix)
      "$gpu::setDefaultAllocator(_)": reconfigure(family=cv::cuda::GpuMat)

      "cv::cuda::Stream::Stream(self)": create-stream(to=*self)
      "cv::cuda::StreamAccessor::getStream|cv::cuda::Stream::cudaPtr(stream)":
        borrow(to=result, from=stream)
      "cv::cuda::StreamAccessor::wrapStream(stream)": share(to=result, from=stream)

  - api: host
    common: inputs
    functions:
      "{cv::Mat::Mat,Mat::Mat,*GpuMat::GpuMat}|$any::{~*,release}(self)": disown(to=*self)
      "$mat::Mat(self, other)": share(to=*self, from=other, space=host)
      "$mat::Mat(self, _, _)": own(to=*self, $host, pointer=2, optional)
      "$mat::Mat(self, _, _, _, ...)": own(to=*self, $host, pointer=3, optional)
      "$mat::clone|cv::{imread,imdecode}(_, ...)": own(to=result, $host)
      "$mat::create(self, ...)": keep(from=self)
      "$mat::setDefaultAllocator(_)": reconfigure(family=cv::Mat)
      "$mat::operator=(self, other)": share(to=*self, from=other, space=host)
      "$gpu::operator=(self, other)": share(to=*self, from=other, space=device)
      "$any::{row,col,rowRange,colRange,reshape}|{cv::Mat,Mat,*GpuMat}::operator()(self, ...)":
        share(to=result, from=self, somewhere)
      "$any::{data,datastart,ptr}(self)": borrow(to=result, from=self)
      "$any::ptr(self, ...)": borrow(to=result, from=self, somewhere)
      "$mat::at(self, ...)":
        borrow(from=self, somewhere) access(pointer=self, side=cpu, mode=read-write)
      "cv::[?]::{operator[[]],operator[*]}(self, ...)": element(from=self)
      "$any::{rows,cols,dims,flags,step,size,type,depth,channels,elemSize,empty,total}(self)": ""
      "$any::{elemSize1,step1,isContinuous}(self, ...)": ""
      "$gpu::defaultAllocator()": ""
      # What OpenCV's functions take their matrices in.
      "cv::_*Array::_*Array(self, matrix)": share(to=*self, from=matrix) keep(from=matrix)
      "cv::_*Array::~*(self)": ""
