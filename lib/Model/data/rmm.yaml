# The containers and streams of the RAPIDS Memory Manager. Without the headers, `rmm::?` is whatever
# a call returns.
library: RMM
api: library
prefixes: "rmm::"

roles:
  object-function: "rmm::*"
  location-parameter: mr
  assertion: RMM_EXPECTS CUDF_EXPECTS

macros:
  owner: "rmm::device_{buffer,uvector,scalar}"
  # A memory resource may hand out managed or page-locked memory instead.
  device: space=device, family=rmm, by-default

common: inputs make-context
functions:
  "rmm::device_scalar::device_scalar(self, stream)": own(to=*self, $device)
  "$owner::{device_*,operator=}(self, other)": share(to=*self, from=other)
  "$owner::device_*(self, _, _, ...)": own(to=*self, $device, on=3)
  "$owner::{device_*,~*}(self)": disown(to=*self)
  "$owner::{resize,reserve,shrink_to_fit}(self, ...)":
    wait keep(from=self) share(to=*self, from=self, somewhere)
  "rmm::device_uvector::release(self)": share(to=result, from=self) disown(to=*self)
  "rmm::device_buffer::data(self)": borrow(to=result, from=self, $device)
  # Without the headers the size of an element is not known, and so no offset is.
  "$owner::{data,begin,cbegin,end,cend,element_ptr}(self, ...)":
    borrow(to=result, from=self, $device, somewhere)
  "rmm::[?]::{operator[[]],operator[*]}(self, ...)": element(from=self)
  "$owner::{size,ssize,is_empty,capacity}(self)": ""
  # No inline method may follow the word of a container, which is not what it expects.
  "$owner::*(self, ...)": wait keep(from=1)

  "rmm::mr::get_{current,per}_device_resource_ref(...)": locate(to=result, space=device)
  "rmm::mr::{set,reset}_{current,per}_device_resource*(...)": reconfigure(family=rmm) keep(from=0)

  "rmm::cuda_stream::cuda_stream(self)": create-stream(to=*self)
  "rmm::cuda_stream_view::cuda_stream_view(self, stream)": share(to=*self, from=stream)
  "rmm::cuda_stream{,_view}::{value,view,operator?[a-zA-Z]*}(self)": borrow(to=result, from=self)
  "rmm::cuda_stream{,_view}::{synchronize,synchronize_no_throw}(self)":
    borrow(from=self) wait(stream=self)
  "rmm::cuda_stream::*(self, ...)": wait keep(from=self)
