fairply_add_part(COMMANDS analyse bench diagram eval learn perft serve)
fairply_add_subfolders()
