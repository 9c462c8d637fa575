memspace_add_part(Frontend USES IR Model StandIns Clang)
# Clang's headers are most of what each of these files costs to compile.
set_target_properties(memspaceFrontend PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
