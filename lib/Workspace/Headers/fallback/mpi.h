// Stands in for the common part of MPI's C interface, whose real header only mpicc knows the way
// to. The values of the constants are those of no implementation.
#pragma once
#include <stddef.h>

#define MPI_VERSION 3
#define MPI_SUBVERSION 1

typedef int MPI_Comm, MPI_Datatype, MPI_Op, MPI_Request, MPI_Group, MPI_Info, MPI_Win,
    MPI_Errhandler, MPI_Fint;
typedef struct __memspace_mpi_file *MPI_File;
typedef long MPI_Aint;
typedef long long MPI_Offset, MPI_Count;
typedef struct MPI_Status { int MPI_SOURCE, MPI_TAG, MPI_ERROR, __count[2]; } MPI_Status;
typedef void MPI_User_function(void *, void *, int *, MPI_Datatype *);

enum {
  MPI_SUCCESS, MPI_ERR_BUFFER, MPI_ERR_COUNT, MPI_ERR_TYPE, MPI_ERR_TAG, MPI_ERR_COMM, MPI_ERR_RANK,
  MPI_ERR_ARG, MPI_ERR_UNKNOWN, MPI_ERR_OTHER, MPI_ERR_INTERN,
  MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED, MPI_THREAD_MULTIPLE,
  MPI_COMM_NULL, MPI_COMM_WORLD, MPI_COMM_SELF, MPI_COMM_TYPE_SHARED, MPI_GROUP_NULL,
  MPI_GROUP_EMPTY, MPI_REQUEST_NULL, MPI_INFO_NULL, MPI_WIN_NULL, MPI_ERRORS_RETURN,
  MPI_ERRORS_ARE_FATAL, MPI_IDENT, MPI_CONGRUENT, MPI_SIMILAR, MPI_UNEQUAL, MPI_ORDER_C,
  MPI_ORDER_FORTRAN, MPI_LOCK_EXCLUSIVE, MPI_LOCK_SHARED,
  MPI_DATATYPE_NULL, MPI_BYTE, MPI_PACKED, MPI_CHAR, MPI_SIGNED_CHAR, MPI_UNSIGNED_CHAR, MPI_SHORT,
  MPI_UNSIGNED_SHORT, MPI_INT, MPI_UNSIGNED, MPI_LONG, MPI_UNSIGNED_LONG, MPI_LONG_LONG,
  MPI_LONG_LONG_INT, MPI_UNSIGNED_LONG_LONG, MPI_FLOAT, MPI_DOUBLE, MPI_LONG_DOUBLE, MPI_INT8_T,
  MPI_INT16_T, MPI_INT32_T, MPI_INT64_T, MPI_UINT8_T, MPI_UINT16_T, MPI_UINT32_T, MPI_UINT64_T,
  MPI_C_BOOL, MPI_CXX_BOOL, MPI_COMPLEX, MPI_DOUBLE_COMPLEX, MPI_C_FLOAT_COMPLEX,
  MPI_C_DOUBLE_COMPLEX, MPI_INTEGER, MPI_REAL, MPI_REAL8, MPI_DOUBLE_PRECISION, MPI_2INT,
  MPI_FLOAT_INT, MPI_DOUBLE_INT, MPI_LONG_INT, MPI_AINT, MPI_LB, MPI_UB,
  MPI_OP_NULL, MPI_SUM, MPI_PROD, MPI_MAX, MPI_MIN, MPI_MAXLOC, MPI_MINLOC, MPI_LAND, MPI_LOR,
  MPI_LXOR, MPI_BAND, MPI_BOR, MPI_BXOR, MPI_REPLACE,
  MPI_ANY_SOURCE = -1, MPI_ANY_TAG = -1, MPI_PROC_NULL = -2, MPI_ROOT = -3, MPI_UNDEFINED = -4,
  MPI_MODE_CREATE = 1, MPI_MODE_RDONLY = 2, MPI_MODE_WRONLY = 4, MPI_MODE_RDWR = 8
};
#define MPI_MAX_PROCESSOR_NAME 256
#define MPI_MAX_ERROR_STRING 512
#define MPI_BOTTOM ((void *)0)
#define MPI_IN_PLACE ((void *)1)
#define MPI_STATUS_IGNORE ((MPI_Status *)0)
#define MPI_STATUSES_IGNORE ((MPI_Status *)0)

#define __IN const void *, int, MPI_Datatype
#define __OUT void *, int, MPI_Datatype
#define __INV const void *, const int *, const int *, MPI_Datatype
#define __OUTV void *, const int *, const int *, MPI_Datatype
#define __FOLD const void *, void *, int, MPI_Datatype, MPI_Op
#define __PEER int, int, MPI_Comm
// A call, and its form that does not wait.
#define __BOTH(call, started, ...) int call(__VA_ARGS__), started(__VA_ARGS__, MPI_Request *);

#ifdef __cplusplus
extern "C" {
#endif
int MPI_Init(int *, char ***), MPI_Init_thread(int *, char ***, int, int *), MPI_Finalize(void),
    MPI_Initialized(int *), MPI_Finalized(int *), MPI_Query_thread(int *),
    MPI_Get_version(int *, int *), MPI_Get_processor_name(char *, int *),
    MPI_Error_string(int, char *, int *), MPI_Error_class(int, int *),
    MPI_Alloc_mem(MPI_Aint, MPI_Info, void *), MPI_Free_mem(void *);
int MPI_Abort(MPI_Comm, int) __attribute__((noreturn));
double MPI_Wtime(void), MPI_Wtick(void);

int MPI_Comm_rank(MPI_Comm, int *), MPI_Comm_size(MPI_Comm, int *), MPI_Comm_free(MPI_Comm *),
    MPI_Comm_dup(MPI_Comm, MPI_Comm *), MPI_Comm_split(MPI_Comm, int, int, MPI_Comm *),
    MPI_Comm_split_type(MPI_Comm, int, int, MPI_Info, MPI_Comm *),
    MPI_Comm_compare(MPI_Comm, MPI_Comm, int *), MPI_Comm_group(MPI_Comm, MPI_Group *),
    MPI_Comm_create(MPI_Comm, MPI_Group, MPI_Comm *),
    MPI_Comm_set_errhandler(MPI_Comm, MPI_Errhandler), MPI_Group_free(MPI_Group *),
    MPI_Group_incl(MPI_Group, int, const int *, MPI_Group *),
    MPI_Group_excl(MPI_Group, int, const int *, MPI_Group *), MPI_Group_rank(MPI_Group, int *),
    MPI_Group_size(MPI_Group, int *), MPI_Info_create(MPI_Info *), MPI_Info_free(MPI_Info *),
    MPI_Info_set(MPI_Info, const char *, const char *);
MPI_Comm MPI_Comm_f2c(MPI_Fint);
MPI_Fint MPI_Comm_c2f(MPI_Comm);
int MPI_Dims_create(int, int, int *), MPI_Cart_coords(MPI_Comm, int, int, int *),
    MPI_Cart_create(MPI_Comm, int, const int *, const int *, int, MPI_Comm *),
    MPI_Cart_get(MPI_Comm, int, int *, int *, int *), MPI_Cart_rank(MPI_Comm, const int *, int *),
    MPI_Cart_shift(MPI_Comm, int, int, int *, int *),
    MPI_Cart_sub(MPI_Comm, const int *, MPI_Comm *);

__BOTH(MPI_Send, MPI_Isend, __IN, __PEER)
__BOTH(MPI_Ssend, MPI_Issend, __IN, __PEER)
__BOTH(MPI_Bsend, MPI_Ibsend, __IN, __PEER)
__BOTH(MPI_Rsend, MPI_Irsend, __IN, __PEER)
int MPI_Recv(__OUT, __PEER, MPI_Status *), MPI_Irecv(__OUT, __PEER, MPI_Request *),
    MPI_Send_init(__IN, __PEER, MPI_Request *), MPI_Recv_init(__OUT, __PEER, MPI_Request *),
    MPI_Sendrecv(__IN, int, int, __OUT, __PEER, MPI_Status *),
    MPI_Sendrecv_replace(__OUT, int, int, __PEER, MPI_Status *), MPI_Probe(__PEER, MPI_Status *),
    MPI_Iprobe(__PEER, int *, MPI_Status *), MPI_Get_count(const MPI_Status *, MPI_Datatype, int *);
int MPI_Wait(MPI_Request *, MPI_Status *), MPI_Waitall(int, MPI_Request *, MPI_Status *),
    MPI_Waitany(int, MPI_Request *, int *, MPI_Status *),
    MPI_Waitsome(int, MPI_Request *, int *, int *, MPI_Status *),
    MPI_Test(MPI_Request *, int *, MPI_Status *),
    MPI_Testall(int, MPI_Request *, int *, MPI_Status *),
    MPI_Testany(int, MPI_Request *, int *, int *, MPI_Status *), MPI_Start(MPI_Request *),
    MPI_Startall(int, MPI_Request *), MPI_Cancel(MPI_Request *), MPI_Request_free(MPI_Request *);

__BOTH(MPI_Barrier, MPI_Ibarrier, MPI_Comm)
__BOTH(MPI_Bcast, MPI_Ibcast, __OUT, int, MPI_Comm)
__BOTH(MPI_Reduce, MPI_Ireduce, __FOLD, int, MPI_Comm)
__BOTH(MPI_Allreduce, MPI_Iallreduce, __FOLD, MPI_Comm)
__BOTH(MPI_Scan, MPI_Iscan, __FOLD, MPI_Comm)
__BOTH(MPI_Exscan, MPI_Iexscan, __FOLD, MPI_Comm)
__BOTH(MPI_Gather, MPI_Igather, __IN, __OUT, int, MPI_Comm)
__BOTH(MPI_Gatherv, MPI_Igatherv, __IN, __OUTV, int, MPI_Comm)
__BOTH(MPI_Scatter, MPI_Iscatter, __IN, __OUT, int, MPI_Comm)
__BOTH(MPI_Scatterv, MPI_Iscatterv, __INV, __OUT, int, MPI_Comm)
__BOTH(MPI_Allgather, MPI_Iallgather, __IN, __OUT, MPI_Comm)
__BOTH(MPI_Allgatherv, MPI_Iallgatherv, __IN, __OUTV, MPI_Comm)
__BOTH(MPI_Alltoall, MPI_Ialltoall, __IN, __OUT, MPI_Comm)
__BOTH(MPI_Alltoallv, MPI_Ialltoallv, __INV, __OUTV, MPI_Comm)
int MPI_Reduce_scatter(const void *, void *, const int *, MPI_Datatype, MPI_Op, MPI_Comm),
    MPI_Op_create(MPI_User_function *, int, MPI_Op *), MPI_Op_free(MPI_Op *);

int MPI_Type_commit(MPI_Datatype *), MPI_Type_free(MPI_Datatype *),
    MPI_Type_size(MPI_Datatype, int *), MPI_Type_dup(MPI_Datatype, MPI_Datatype *),
    MPI_Type_contiguous(int, MPI_Datatype, MPI_Datatype *),
    MPI_Type_vector(int, int, int, MPI_Datatype, MPI_Datatype *),
    MPI_Type_create_hvector(int, int, MPI_Aint, MPI_Datatype, MPI_Datatype *),
    MPI_Type_indexed(int, const int *, const int *, MPI_Datatype, MPI_Datatype *),
    MPI_Type_create_struct(int, const int *, const MPI_Aint *, const MPI_Datatype *, MPI_Datatype *),
    MPI_Type_struct(int, int *, MPI_Aint *, MPI_Datatype *, MPI_Datatype *),
    MPI_Type_create_subarray(int, const int *, const int *, const int *, int, MPI_Datatype,
                             MPI_Datatype *),
    MPI_Type_create_resized(MPI_Datatype, MPI_Aint, MPI_Aint, MPI_Datatype *),
    MPI_Type_get_extent(MPI_Datatype, MPI_Aint *, MPI_Aint *),
    MPI_Get_address(const void *, MPI_Aint *), MPI_Address(void *, MPI_Aint *),
    MPI_Pack(__IN, void *, int, int *, MPI_Comm), MPI_Pack_size(int, MPI_Datatype, MPI_Comm, int *),
    MPI_Unpack(const void *, int, int *, __OUT, MPI_Comm);

int MPI_Win_create(void *, MPI_Aint, int, MPI_Info, MPI_Comm, MPI_Win *), MPI_Win_free(MPI_Win *),
    MPI_Win_fence(int, MPI_Win), MPI_Win_lock(int, int, int, MPI_Win), MPI_Win_unlock(int, MPI_Win),
    MPI_Put(__IN, int, MPI_Aint, int, MPI_Datatype, MPI_Win),
    MPI_Get(__OUT, int, MPI_Aint, int, MPI_Datatype, MPI_Win);
int MPI_File_open(MPI_Comm, const char *, int, MPI_Info, MPI_File *), MPI_File_close(MPI_File *),
    MPI_File_set_view(MPI_File, MPI_Offset, MPI_Datatype, MPI_Datatype, const char *, MPI_Info),
    MPI_File_read(MPI_File, __OUT, MPI_Status *), MPI_File_write(MPI_File, __IN, MPI_Status *),
    MPI_File_read_all(MPI_File, __OUT, MPI_Status *),
    MPI_File_write_all(MPI_File, __IN, MPI_Status *),
    MPI_File_read_at(MPI_File, MPI_Offset, __OUT, MPI_Status *),
    MPI_File_write_at(MPI_File, MPI_Offset, __IN, MPI_Status *);
#ifdef __cplusplus
}
#endif

#undef __IN
#undef __OUT
#undef __INV
#undef __OUTV
#undef __FOLD
#undef __PEER
#undef __BOTH
