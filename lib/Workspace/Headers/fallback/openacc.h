// Stands in for the common part of OpenACC's header, which comes with other compilers.
#pragma once
#include <stddef.h>

typedef enum acc_device_t {
  acc_device_none, acc_device_default, acc_device_host, acc_device_not_host, acc_device_nvidia
} acc_device_t;

#ifdef __cplusplus
extern "C" {
#endif
int acc_get_num_devices(acc_device_t), acc_get_device_num(acc_device_t), acc_async_test(int),
    acc_is_present(void *, size_t), acc_set_cuda_stream(int, void *);
void acc_init(acc_device_t), acc_shutdown(acc_device_t), acc_set_device_type(acc_device_t),
    acc_set_device_num(int, acc_device_t), acc_wait(int), acc_wait_all(void), acc_free(void *),
    acc_map_data(void *, void *, size_t), acc_unmap_data(void *), acc_copyout(void *, size_t),
    acc_delete(void *, size_t);
void *acc_malloc(size_t), *acc_deviceptr(void *), *acc_hostptr(void *), *acc_copyin(void *, size_t),
    *acc_create(void *, size_t), *acc_get_cuda_stream(int);
#ifdef __cplusplus
}
#endif
