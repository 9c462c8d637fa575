// The runtime's calls for OpenGL, for a machine with no toolkit.
#pragma once
#include <GL/gl.h>
#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif
cudaError_t cudaGLSetGLDevice(int device),
    cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, GLuint buffer, unsigned flags),
    cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *resource, GLuint image, GLenum target,
                                unsigned flags);
#ifdef __cplusplus
}
#endif
