fairply_add_part(COMMANDS analyse bench eval)
