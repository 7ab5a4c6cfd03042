fairply_add_part()
