# Each example is built against the public headers and the shared library alone. One with a .out file beside it must
# print exactly that.
file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(example IN LISTS examples)
    get_filename_component(name "${example}" NAME_WE)
    add_executable(example_${name} "${example}")
    target_link_libraries(example_${name} PRIVATE fairply_shared)
    set(expected "${CMAKE_CURRENT_SOURCE_DIR}/${name}.out")
    if(EXISTS "${expected}")
        add_test(NAME examples/${name} COMMAND sh -c "\"$0\" > ${name}.out && diff \"$1\" ${name}.out"
                                               $<TARGET_FILE:example_${name}> "${expected}")
    endif()
endforeach()
