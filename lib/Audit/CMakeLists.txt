memspace_add_part(Audit USES Census Checks Parse Rewrite Clang)
find_package(Threads REQUIRED)
target_link_libraries(memspaceAudit PRIVATE Threads::Threads)
