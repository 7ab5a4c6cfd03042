# Each targets/NAME.c is the program fuzz_NAME, and the suite fuzz/NAME replays corpus/NAME. With fuzzer-no-link in
# FAIRPLY_SANITIZE the programs are libFuzzer's; otherwise they only run the files that they are given.
add_library(fuzz_support STATIC support/checks.c support/inputs.c support/games.c support/positions.c support/variants.c)
target_include_directories(fuzz_support PUBLIC .)
target_link_libraries(fuzz_support PUBLIC fairply_app)
if(FAIRPLY_SANITIZE MATCHES "fuzzer")
    target_link_options(fuzz_support INTERFACE -fsanitize=fuzzer)
else()
    target_sources(fuzz_support PRIVATE support/replay.c)
endif()

add_custom_target(fuzzers)
file(GLOB targets CONFIGURE_DEPENDS targets/*.c)
foreach(target IN LISTS targets)
    get_filename_component(name "${target}" NAME_WE)
    add_executable(fuzz_${name} "${target}")
    target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
    add_dependencies(fuzzers fuzz_${name})
    file(GLOB corpus CONFIGURE_DEPENDS corpus/${name}/*)
    add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${corpus})
endforeach()

# These two mend a file's checksum, so that their input gets past it.
foreach(name IN ITEMS weights learnt_games)
    target_include_directories(fuzz_${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
endforeach()
