fairply_use_optional(zlib zlib1g-dev)
fairply_use_optional(libzstd libzstd-dev)
fairply_add_part(COMMANDS pgn)
