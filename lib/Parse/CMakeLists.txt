memspace_add_part(Parse USES Frontend StandIns Workspace Clang)
