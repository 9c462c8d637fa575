memspace_add_part(Checks USES Engine Finding)
set_target_properties(memspaceChecks PROPERTIES UNITY_BUILD ON)
