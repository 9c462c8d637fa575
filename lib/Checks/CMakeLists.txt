# Each check's file is named after its class in Checks.def.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Checks.def)
file(STRINGS Checks.def checks REGEX "^MEMSPACE_CHECK")
list(TRANSFORM checks REPLACE "^MEMSPACE_CHECK\\(([A-Za-z]+),.*" "\\1.cpp")

memspace_add_part(
  Checks
  SOURCES Analysis.cpp Inventory.cpp Reporter.cpp Verdict.cpp Wording.cpp ${checks}
  USES Engine Finding)
set_target_properties(memspaceChecks PROPERTIES UNITY_BUILD ON)
