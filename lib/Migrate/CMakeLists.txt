memspace_add_part(Migrate USES Project Model Finding Clang)
