memspace_add_part(Census USES Finding Frontend IR Model Workspace Clang)
