// One of everything, for the cases of misuse.py.
#include <memspace/memspace.hpp>

namespace ms = memspace;

extern int x, *raw;
extern ms::host_ptr<int> host;
extern ms::pinned_ptr<int> pinned;
extern ms::mapped_ptr<int> mapped;
extern ms::device_ptr<int> device;
extern ms::managed_ptr<int> managed;
extern ms::write_combined_ptr<int> combined;
extern std::vector<int> vector;
extern ms::host_buffer<int> host_buffer;
extern ms::pinned_buffer<int> pinned_buffer;
extern ms::mapped_buffer<int> mapped_buffer;
extern ms::device_buffer<int> device_buffer;
extern ms::write_combined_buffer<int> combined_buffer;
extern const ms::device_buffer<int> const_buffer;
extern ms::stream stream;
