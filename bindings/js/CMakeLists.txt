# The package's WebAssembly modules. build.sh configures this with emscripten.
cmake_minimum_required(VERSION 3.18)
project(fairply_js LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG -mbulk-memory -mmutable-globals -msign-ext -mnontrapping-fptoint")
get_filename_component(root ../.. ABSOLUTE)

# The library's lists also declare a shared library, which is never built here.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)
add_subdirectory("${root}" fairply EXCLUDE_FROM_ALL)
set_target_properties(fairply_objects PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(fairply_objects PRIVATE -Wno-unused-command-line-argument)

# Makes NAME.wasm from the C files of some folders and what they use of the library. The stack lies first in memory, so
# that overflowing it traps and overwrites nothing.
function(fairply_add_module name stack_bytes data_bytes)
    list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    add_executable(${name} ${sources})
    set_target_properties(${name} PROPERTIES SUFFIX .wasm)
    target_include_directories(${name} PRIVATE .. "${root}/src")
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${FAIRPLY_WERROR}>:-Werror>)
    target_link_libraries(${name} PRIVATE fairply::fairply)
    math(EXPR memory_bytes "${stack_bytes} + ${data_bytes}")
    target_link_options(${name} PRIVATE --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH
                        -sINITIAL_MEMORY=${memory_bytes} -sTOTAL_STACK=${stack_bytes} -Wl,--stack-first)
    # Emscripten takes each IMPORT of exports.h for an undefined symbol.
    target_link_options(${name} PRIVATE -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
endfunction()

fairply_add_module(library 1048576 4194304 library)
fairply_add_module(light 1048576 1048576 library light)
foreach(module IN ITEMS library light)
    target_link_options(${module} PRIVATE -Wl,--export=__stack_pointer)
endforeach()
fairply_add_module(chess 262144 1048576 chess ../common)
