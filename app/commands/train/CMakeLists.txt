fairply_add_part(COMMANDS train)
