fairply_add_part(COMMANDS match)
