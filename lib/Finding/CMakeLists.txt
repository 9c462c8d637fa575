memspace_add_part(Finding)
