# Every .c file in a folder of src/ or src/board/ is in the library. Files in a folder's x86/ are built only for x86-64, with the instruction set
# that ends their name.
file(GLOB sources CONFIGURE_DEPENDS */*.c board/chess/*.c board/general/*.c)

set(include_folders "${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_SOURCE_DIR}")

# Builds tools/TOOL.c for this machine, and runs it with the output's name and the further arguments, which are files.
function(generate output tool)
    set(source "${PROJECT_SOURCE_DIR}/tools/${tool}.c")
    if(CMAKE_CROSSCOMPILING)
        find_program(FAIRPLY_HOST_CC NAMES cc gcc clang NO_CMAKE_FIND_ROOT_PATH REQUIRED)
        set(program "${CMAKE_CURRENT_BINARY_DIR}/${tool}")
        add_custom_command(OUTPUT "${program}" DEPENDS "${source}" VERBATIM
                           COMMAND "${FAIRPLY_HOST_CC}" -std=c11 "-I${PROJECT_SOURCE_DIR}/include"
                                   "-I${CMAKE_CURRENT_SOURCE_DIR}" "${source}" -o "${program}")
    else()
        set(program fairply_${tool})
        add_executable(${program} "${source}")
        target_include_directories(${program} PRIVATE ${include_folders})
    endif()
    add_custom_command(OUTPUT ${output} COMMAND ${program} ${output} ${ARGN} DEPENDS ${program} ${ARGN} VERBATIM)
endfunction()

generate(tables.c make_tables)
file(GLOB weights CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/weights/${FAIRPLY_WEIGHTS}.weights")
generate(built_in_weights.c embed_weights ${weights})

add_library(fairply_objects OBJECT ${sources} tables.c built_in_weights.c)
target_include_directories(fairply_objects PRIVATE ${include_folders})
set_target_properties(fairply_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(fairply_objects PRIVATE -fno-semantic-interposition)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64" AND CMAKE_SIZEOF_VOID_P EQUAL 8
   AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    set(popcnt_flags -mpopcnt)
    set(bmi2_flags ${popcnt_flags} -mbmi -mbmi2 -mlzcnt -mavx2)
    if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        # Here GCC cannot align its stack for AVX, and fails on such code unless it optimises. Needs binutils 2.38.
        list(APPEND bmi2_flags -O2 -Wa,-muse-unaligned-vector-move)
    endif()
    set(avx512_flags ${bmi2_flags} -mavx512f -mavx512bw -mavx512vl -mavx512dq)
    foreach(set IN ITEMS popcnt bmi2 avx512)
        file(GLOB tuned CONFIGURE_DEPENDS */x86/*${set}.c board/*/x86/*${set}.c)
        set_source_files_properties(${tuned} PROPERTIES COMPILE_OPTIONS "${${set}_flags}")
        target_sources(fairply_objects PRIVATE ${tuned})
    endforeach()
    target_compile_definitions(fairply_objects PRIVATE FPLI_X86_BACKENDS)
endif()

add_library(fairply_static STATIC $<TARGET_OBJECTS:fairply_objects>)
add_library(fairply_shared SHARED $<TARGET_OBJECTS:fairply_objects>)
add_library(fairply::fairply ALIAS fairply_static)
add_library(fairply::shared ALIAS fairply_shared)
set_target_properties(fairply_static PROPERTIES EXPORT_NAME fairply)
set_target_properties(fairply_shared PROPERTIES EXPORT_NAME shared VERSION ${PROJECT_VERSION} SOVERSION 0)
if(NOT top_level AND NOT FAIRPLY_INSTALL)
    set_target_properties(fairply_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
foreach(library IN ITEMS fairply_static fairply_shared)
    target_include_directories(${library} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
    set_target_properties(${library} PROPERTIES OUTPUT_NAME fairply ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                                                LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endforeach()

set(version_script "${PROJECT_SOURCE_DIR}/abi/fairply.map")
if(WIN32)
    # A list in place of dllexport, with which every program that links the static library would export ours.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${version_script}")
    file(READ "${version_script}" script)
    string(REGEX MATCHALL "fpl_[a-z0-9_]+" exports "${script}")
    list(JOIN exports "\n" exports)
    file(CONFIGURE OUTPUT fairply.def CONTENT "EXPORTS\n${exports}\n")
    target_sources(fairply_shared PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/fairply.def")
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(fairply_shared PRIVATE "LINKER:--version-script=${version_script}")
    set_target_properties(fairply_shared PROPERTIES LINK_DEPENDS "${version_script}")
endif()

fairply_add_subfolders()

file(GLOB every_source CONFIGURE_DEPENDS */*.c board/*/*.c */x86/*.c board/*/x86/*.c)
add_custom_target(fairply_amalgamation DEPENDS tables.c built_in_weights.c VERBATIM
                  COMMAND python3 "${PROJECT_SOURCE_DIR}/tools/amalgamate.py" "${PROJECT_BINARY_DIR}/amalgamation"
                          ${every_source} tables.c built_in_weights.c catalog/builtin.c)
