# One build serves any prefix, and the result can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(generated "${PROJECT_BINARY_DIR}/generated")

# The way from an absolute folder to the others holds for one prefix only.
if(IS_ABSOLUTE "${CMAKE_INSTALL_LIBDIR}" OR IS_ABSOLUTE "${CMAKE_INSTALL_INCLUDEDIR}")
    install(CODE "set(configured [[${CMAKE_INSTALL_PREFIX}]])" CODE [[
        file(RELATIVE_PATH way "${configured}/." "${CMAKE_INSTALL_PREFIX}/.")
        if(NOT way STREQUAL "")
            message(FATAL_ERROR "An absolute CMAKE_INSTALL_LIBDIR or CMAKE_INSTALL_INCLUDEDIR ties this build to the "
                                "prefix ${configured}. Make it relative, or set CMAKE_INSTALL_PREFIX.")
        endif()]])
endif()

install(TARGETS fairply_static fairply_shared EXPORT fairply INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/fairply TYPE INCLUDE FILES_MATCHING PATTERN "*.h")

# Inside another project, CMAKE_INSTALL_DOCDIR may be that project's.
set(documents "${CMAKE_INSTALL_DATAROOTDIR}/doc/fairply")
install(FILES LICENSE README.md DESTINATION "${documents}")
install(DIRECTORY docs examples DESTINATION "${documents}" PATTERN CMakeLists.txt EXCLUDE)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/fairply")
install(EXPORT fairply NAMESPACE fairply:: FILE fairplyConfig.cmake DESTINATION "${package_folder}")
write_basic_package_version_file("${generated}/fairplyConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${generated}/fairplyConfigVersion.cmake" DESTINATION "${package_folder}")

file(RELATIVE_PATH way_up "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
string(REGEX REPLACE "/$" "" way_up "${way_up}")
file(RELATIVE_PATH pc_libdir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(pc_prefix "\${pcfiledir}/${way_up}")
configure_file(cmake/fairply.pc.in "${generated}/movable/fairply.pc" @ONLY)
# pkg-config leaves out -L/usr/lib, which would hide other libraries' folders, only if it is spelled so.
set(pc_prefix /usr)
configure_file(cmake/fairply.pc.in "${generated}/system/fairply.pc" @ONLY)
install(CODE [[
    set(fairply_place movable)
    if(CMAKE_INSTALL_PREFIX MATCHES "^/usr/?$")
        set(fairply_place system)
    endif()]])
install(FILES "${generated}/\${fairply_place}/fairply.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

file(GLOB headers CONFIGURE_DEPENDS include/fairply/*.h)
add_custom_command(OUTPUT "${generated}/fairply.3" VERBATIM
                   DEPENDS ${headers} examples/first_moves.c cmake/fairply.3.in cmake/library_page.cmake
                   COMMAND "${CMAKE_COMMAND}" "-Dsource=${PROJECT_SOURCE_DIR}" -Dversion=${PROJECT_VERSION}
                           -Ddate=${release_date} "-Doutput=${generated}/fairply.3"
                           -P "${PROJECT_SOURCE_DIR}/cmake/library_page.cmake")
add_custom_target(fairply_library_page ALL DEPENDS "${generated}/fairply.3")
add_dependencies(fairply_products fairply_library_page)
install(FILES "${generated}/fairply.3" DESTINATION "${CMAKE_INSTALL_MANDIR}/man3")

# CMake rewrites this file when it installs. Made now, it stays its builder's own under sudo.
file(APPEND "${CMAKE_BINARY_DIR}/install_manifest.txt" "")

if(NOT FAIRPLY_PROGRAM)
    return()
endif()
install(TARGETS fairply fairply-uci)

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    message(STATUS "Building without the commands' man pages and completions: they need CMAKE_CROSSCOMPILING_EMULATOR")
    return()
endif()
file(GLOB sources CONFIGURE_DEPENDS tools/manual/*.c)
add_executable(fairply_make_manual ${sources})
target_link_libraries(fairply_make_manual PRIVATE fairply_app)
add_custom_command(OUTPUT "${generated}/fairply.fish" DEPENDS fairply_make_manual WORKING_DIRECTORY "${generated}"
                   COMMAND "${CMAKE_COMMAND}" -E rm -rf man1
                   COMMAND "${CMAKE_COMMAND}" -E make_directory man1
                   COMMAND fairply_make_manual ${release_date} VERBATIM)
add_custom_target(fairply_manual ALL DEPENDS "${generated}/fairply.fish")
add_dependencies(fairply_products fairply_manual)

set(data "${CMAKE_INSTALL_DATADIR}")
install(DIRECTORY "${generated}/man1" TYPE MAN)
install(FILES "${generated}/fairply.bash" DESTINATION "${data}/bash-completion/completions" RENAME fairply)
install(FILES "${generated}/fairply.zsh" DESTINATION "${data}/zsh/site-functions" RENAME _fairply)
install(FILES "${generated}/fairply.fish" DESTINATION "${data}/fish/vendor_completions.d")
