# A file is a suite: unit/*.c and, for parts of the program, app/*.c (cmocka); cli/ and project/test_*.py (unittest); and
# soak/test_*.py for the long runs.

# Lists a suite as skipped under ALLOW_MISSING=1, and as failed otherwise.
function(fairply_add_missing_test name package)
    add_test(NAME ${name} COMMAND sh -c "echo 'needs ${package}'; [ -n \"$ALLOW_MISSING\" ] && exit 77")
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

fairply_find_optional(cmocka libcmocka-dev)
if(TARGET PkgConfig::cmocka)
    file(GLOB support CONFIGURE_DEPENDS support/*.c)
    add_library(test_support STATIC ${support})
    target_include_directories(test_support PUBLIC .)
    target_link_libraries(test_support PUBLIC fairply_static PkgConfig::cmocka)
endif()

file(GLOB suites CONFIGURE_DEPENDS unit/*.c)
if(TARGET fairply_app)
    file(GLOB program_suites CONFIGURE_DEPENDS app/*.c)
endif()
foreach(suite IN LISTS suites program_suites)
    get_filename_component(name "${suite}" NAME_WE)
    if(TARGET test_support)
        add_executable(${name} "${suite}")
        target_link_libraries(${name} PRIVATE test_support)
        if(suite IN_LIST program_suites)
            target_link_libraries(${name} PRIVATE fairply_app)
        endif()
        add_test(NAME unit/${name} COMMAND ${name})
        set_tests_properties(unit/${name} PROPERTIES SKIP_RETURN_CODE 77)
    else()
        fairply_add_missing_test(unit/${name} libcmocka-dev)
    endif()
endforeach()

# Lets that suite see an allocation that goes round the caller's allocator.
if(TARGET test_allocation AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(test_allocation PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
endif()

# The two suites that look behind the public headers.
if(TARGET test_support)
    target_include_directories(test_rules PRIVATE "${PROJECT_SOURCE_DIR}/src")
    target_include_directories(test_winnable_states PRIVATE "${PROJECT_SOURCE_DIR}/src")
endif()

# The system's own Python is the one that sees the modules in packages.txt.
find_program(PYTHON python3 HINTS /usr/bin)
file(GLOB suites CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.py)
foreach(suite IN LISTS suites)
    get_filename_component(folder "${suite}" DIRECTORY)
    string(REGEX REPLACE "[.]py$" "" name "${suite}")
    # Python cannot load a library that was built with the sanitizers.
    file(STRINGS "${suite}" loads_library REGEX "^(from|import) library")
    if(FAIRPLY_SANITIZE AND (folder MATCHES "project|all" OR loads_library))
        continue()
    elseif(NOT PYTHON)
        fairply_add_missing_test(${name} python3)
    elseif(NOT TARGET PkgConfig::jansson AND NOT folder STREQUAL project)
        fairply_add_missing_test(${name} libjansson-dev)
    else()
        add_test(NAME ${name} COMMAND "${PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${suite}")
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 21600 ENVIRONMENT
                             "FAIRPLY_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
    endif()
    set_tests_properties(${name} PROPERTIES LABELS ${folder})
    # The longest start first, so that no core waits at the end.
    if(name MATCHES "all/test_(python|javascript|install)$|slow_generators|server_limits")
        set_tests_properties(${name} PROPERTIES COST 1000)
    endif()
    # A fuzzer's ten minutes are by the wall clock, so it shares no core.
    if(name STREQUAL soak/test_fuzz)
        set_tests_properties(${name} PROPERTIES RUN_SERIAL TRUE)
    endif()
endforeach()
