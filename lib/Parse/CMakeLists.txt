memspace_add_part(Parse USES Frontend Workspace Clang)
