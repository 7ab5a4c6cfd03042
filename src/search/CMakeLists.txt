# The tools that fit the evaluation's weights.
if(FAIRPLY_TESTS)
    foreach(tool IN ITEMS tune tune_play)
        add_executable(fairply_${tool} "${PROJECT_SOURCE_DIR}/tools/${tool}.c")
        target_include_directories(fairply_${tool} PRIVATE ..)
        target_link_libraries(fairply_${tool} PRIVATE fairply_static m)
        set_target_properties(fairply_${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
    endforeach()
endif()
