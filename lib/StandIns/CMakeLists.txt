memspace_add_part(StandIns USES IR Model Clang)
# Clang's headers are most of what each of these files costs to compile.
set_target_properties(memspaceStandIns PROPERTIES UNITY_BUILD ON)
