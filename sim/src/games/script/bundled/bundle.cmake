# Writes the .py files of this folder into a C++ source, and names that in `bundled_games_source`.
file(GLOB bundled_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${bundled_files})
set(bundled_entries "")
foreach(bundled_file ${bundled_files})
  cmake_path(GET bundled_file STEM bundled_name)
  file(READ ${bundled_file} bundled_text)
  string(APPEND bundled_entries "{\"${bundled_name}\", R\"python(${bundled_text})python\"},\n")
endforeach()
set(bundled_games_source ${CMAKE_CURRENT_BINARY_DIR}/bundled_games.cpp)
file(CONFIGURE OUTPUT ${bundled_games_source} @ONLY CONTENT [[
#include "games/script/bundled/bundled.hpp"

std::span<const dicesim::script::BundledGame> dicesim::script::bundled_games() {
  static constexpr BundledGame kGames[] = {
@bundled_entries@};
  return kGames;
}
]])
