// An old toolkit had this header, and every CUDA file now has what it declared.
