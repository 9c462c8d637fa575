memspace_add_part(Support)
