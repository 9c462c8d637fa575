memspace_add_part(IR)
