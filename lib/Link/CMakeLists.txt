memspace_add_part(Link USES IR Model)
