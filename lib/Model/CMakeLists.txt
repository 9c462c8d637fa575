memspace_add_part(Model)
