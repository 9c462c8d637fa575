memspace_add_part(Config USES Finding Clang)

# The plugin takes these classes from the clang-tidy that loads it. A copy of its own would bring a
# second registry of modules, in which clang-tidy would never find our checks.
set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
target_link_libraries(memspaceConfig INTERFACE $<${is_program}:${MEMSPACE_TIDY_LIBRARY}>
                                               $<LINK_ONLY:memspace-clang>)
