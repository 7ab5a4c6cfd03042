fairply_add_part(COMMANDS perft status)
