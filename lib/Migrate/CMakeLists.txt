memspace_add_part(Migrate USES Audit Model Finding Clang)
