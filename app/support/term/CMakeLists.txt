target_link_libraries(fairply_app PUBLIC m)
fairply_add_part()
