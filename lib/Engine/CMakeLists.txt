memspace_add_part(Engine USES Flow IR Link Model)
