# A user's project. The tests build it too, inside dicesim's own tree.
cmake_minimum_required(VERSION 3.25)
project(dicesim_examples LANGUAGES CXX)

if(NOT TARGET dicesim::dicesim)
  find_package(dicesim REQUIRED)
endif()

foreach(example pig best_pig birthday own_strategy classic_card)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE dicesim::dicesim)
endforeach()
