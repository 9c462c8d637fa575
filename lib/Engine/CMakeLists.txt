memspace_add_part(Engine USES IR Model)
