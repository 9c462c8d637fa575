memspace_add_part(Flow USES IR Link Model)
