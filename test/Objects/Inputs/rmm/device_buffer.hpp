#include <rmm/device_uvector.hpp>
