fairply_add_part(COMMANDS diagram)
