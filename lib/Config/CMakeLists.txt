memspace_add_part(Config USES Finding Clang)
