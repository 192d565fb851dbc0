find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# Apart from the program, so that it is compiled beside the library and not after it.
add_library(dicesim_commands OBJECT ${sources})
dicesim_configure(dicesim_commands <nlohmann/json.hpp>)
dicesim_optimise_lightly(dicesim_commands)
target_include_directories(dicesim_commands PRIVATE .)
target_compile_definitions(dicesim_commands PRIVATE DICESIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(dicesim_commands PRIVATE dicesim_internals Boost::program_options)

add_executable(dicesim_cli)
set_target_properties(dicesim_cli PROPERTIES
  OUTPUT_NAME dicesim RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(dicesim_cli PRIVATE dicesim_commands dicesim_bench dicesim_mpi)

if(DICESIM_INSTALL)
  # It finds libraries outside the system's folders where it was linked against them. It is built with
  # that RUNPATH, since CMake would otherwise reserve room with an empty entry: the current folder.
  set_target_properties(dicesim_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
  install(TARGETS dicesim_cli)
  install(FILES packaging/completion.bash RENAME dicesim
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ../README.md ../CHANGELOG.md packaging/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(DIRECTORY ../docs ../results DESTINATION ${CMAKE_INSTALL_DOCDIR})
  # The program writes its own manual page, from the text of its --help.
  if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT dicesim.1 COMMAND dicesim_cli --manual > dicesim.1 DEPENDS dicesim_cli)
    add_custom_target(dicesim_manual ALL DEPENDS dicesim.1)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dicesim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endif()
