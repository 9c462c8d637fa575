memspace_add_part(Finding USES Model Support)
