# Writes the .py files of one of these folders into a C++ source, and adds that to `sources`. It
# defines the function `getter`, which FOLDER/FOLDER.hpp declares.
function(dicesim_embed_python folder getter)
  file(GLOB files CONFIGURE_DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder}/*.py)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file ${files})
    cmake_path(GET file STEM name)
    file(READ ${file} text)
    string(APPEND entries "{\"${name}\", R\"python(${text})python\"},\n")
  endforeach()
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${getter}.cpp)
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "games/script/@folder@/@folder@.hpp"

std::span<const dicesim::script::EmbeddedFile> dicesim::script::@getter@() {
  static constexpr EmbeddedFile kFiles[] = {
@entries@};
  return kFiles;
}
]])
  set(sources ${sources} ${output} PARENT_SCOPE)
endfunction()
