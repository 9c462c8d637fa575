// Texture and surface references, which CUDA 12 removed.
#pragma once
#pragma GCC system_header

#if __MEMSPACE_TOOLKIT >= 12000

struct textureReference {
  int normalized;
  enum cudaTextureFilterMode filterMode;
  enum cudaTextureAddressMode addressMode[3];
  struct cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  enum cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization;
};

struct surfaceReference {
  struct cudaChannelFormatDesc channelDesc;
};

#ifdef __cplusplus
extern "C" {
#endif
cudaError_t cudaBindTexture(size_t *offset, const struct textureReference *texref,
                            const void *devPtr, const struct cudaChannelFormatDesc *desc,
                            size_t size __MEMSPACE_DEFAULT(~0U));
cudaError_t cudaBindTexture2D(size_t *offset, const struct textureReference *texref,
                              const void *devPtr, const struct cudaChannelFormatDesc *desc,
                              size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTextureToArray(const struct textureReference *texref, cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *desc);
cudaError_t cudaUnbindTexture(const struct textureReference *texref);
cudaError_t cudaGetTextureReference(const struct textureReference **texref, const void *symbol);
cudaError_t cudaGetTextureAlignmentOffset(size_t *offset, const struct textureReference *texref);
cudaError_t cudaBindSurfaceToArray(const struct surfaceReference *surfref, cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *desc);
cudaError_t cudaGetSurfaceReference(const struct surfaceReference **surfref, const void *symbol);
#ifdef __cplusplus
}
#endif

#ifdef __CUDA__
// The attributes let device code name a variable of these types that is not marked __device__.
template <class T, int Shape = cudaTextureType1D,
          cudaTextureReadMode Mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
  texture() = default;
  texture(int norm, cudaTextureFilterMode filter = cudaFilterModePoint,
          cudaTextureAddressMode address = cudaAddressModeClamp);
  texture(int norm, cudaTextureFilterMode filter, cudaTextureAddressMode address,
          cudaChannelFormatDesc desc);
};
template <class T, int Shape = 1>
struct __attribute__((device_builtin_surface_type)) surface : surfaceReference {};

cudaError_t cudaBindTexture(size_t *offset, const textureReference &tex, const void *devPtr,
                            size_t size = ~0U);
cudaError_t cudaBindTexture(size_t *offset, const textureReference &tex, const void *devPtr,
                            const cudaChannelFormatDesc &desc, size_t size = ~0U);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &tex, const void *devPtr,
                              size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &tex, const void *devPtr,
                              const cudaChannelFormatDesc &desc, size_t width, size_t height,
                              size_t pitch);
cudaError_t cudaBindTextureToArray(const textureReference &tex, cudaArray_const_t array);
cudaError_t cudaBindTextureToArray(const textureReference &tex, cudaArray_const_t array,
                                   const cudaChannelFormatDesc &desc);
cudaError_t cudaBindTextureToMipmappedArray(const textureReference &tex,
                                            cudaMipmappedArray_const_t mipmappedArray);
cudaError_t cudaBindTextureToMipmappedArray(const textureReference &tex,
                                            cudaMipmappedArray_const_t mipmappedArray,
                                            const cudaChannelFormatDesc &desc);
cudaError_t cudaUnbindTexture(const textureReference &tex);
cudaError_t cudaGetTextureAlignmentOffset(size_t *offset, const textureReference &tex);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &surf, cudaArray_const_t array);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &surf, cudaArray_const_t array,
                                   const cudaChannelFormatDesc &desc);

// What a fetch gives: the element itself, or as many floats as it has channels.
template <class T, cudaTextureReadMode Mode> struct __memspace_texel {
  typedef T type;
};
template <class T> struct __memspace_texel<T, cudaReadModeNormalizedFloat> {
  template <class U> static auto of(U *u, int) -> decltype(u->w, float4());
  template <class U> static auto of(U *u, long) -> decltype(u->y, float2());
  template <class U> static auto of(U *u, ...) -> decltype(u->x, float1());
  static float of(const volatile void *, ...);
  typedef decltype(of((T *)0, 0)) type;
};

#define __MEMSPACE_FETCH(name, ...)                                                                \
  template <class T, int Shape, cudaTextureReadMode Mode>                                          \
  __device__ typename __memspace_texel<T, Mode>::type name(const texture<T, Shape, Mode> &,        \
                                                           __VA_ARGS__);
__MEMSPACE_FETCH(tex1Dfetch, int)
__MEMSPACE_FETCH(tex1D, float)
__MEMSPACE_FETCH(tex2D, float, float)
__MEMSPACE_FETCH(tex3D, float, float, float)
__MEMSPACE_FETCH(tex1DLayered, float, int)
__MEMSPACE_FETCH(tex2DLayered, float, float, int)
__MEMSPACE_FETCH(texCubemap, float, float, float)
__MEMSPACE_FETCH(texCubemapLayered, float, float, float, int)
__MEMSPACE_FETCH(tex1DLod, float, float)
__MEMSPACE_FETCH(tex2DLod, float, float, float)
__MEMSPACE_FETCH(tex3DLod, float, float, float, float)
__MEMSPACE_FETCH(tex2DGrad, float, float, float2, float2)
#undef __MEMSPACE_FETCH

#define __MEMSPACE_SURFACE(prefix, ...)                                                            \
  template <class T>                                                                               \
  __device__ void prefix##write(T, const surfaceReference &, __VA_ARGS__,                          \
                                cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);                   \
  template <class T>                                                                               \
  __device__ void prefix##read(T *, const surfaceReference &, __VA_ARGS__,                         \
                               cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);                    \
  template <class T>                                                                               \
  __device__ T prefix##read(const surfaceReference &, __VA_ARGS__,                                 \
                            cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);
__MEMSPACE_SURFACE(surf1D, int)
__MEMSPACE_SURFACE(surf2D, int, int)
__MEMSPACE_SURFACE(surf3D, int, int, int)
__MEMSPACE_SURFACE(surf1DLayered, int, int)
__MEMSPACE_SURFACE(surf2DLayered, int, int, int)
#undef __MEMSPACE_SURFACE
#endif

#endif
