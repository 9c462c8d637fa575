memspace_add_part(Migrate USES Audit Flow Model Finding Rewrite Clang)
