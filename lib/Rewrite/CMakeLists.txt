memspace_add_part(Rewrite USES Finding Clang)
