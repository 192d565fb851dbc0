find_package(TBB 2021 REQUIRED)
find_package(hwy REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(yaml-cpp 0.7 REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)
include(dicesim-mpfr.cmake)
include(dicesim-llvm.cmake)
# The target has had a namespace since yaml-cpp 0.8.
set(yaml_target yaml-cpp)
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml_target yaml-cpp::yaml-cpp)
endif()
set(private_libraries dicesim::mpfr ICU::uc ${yaml_target} tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})

# What the headers that aren't installed need. make compiles nothing of a target until all that it
# links is built, so the parts of the program compile against this alone, and keep every core busy.
add_library(dicesim_internals INTERFACE)
target_link_libraries(dicesim_internals INTERFACE
  TBB::tbb hwy::hwy fmt::fmt Boost::headers nlohmann_json::nlohmann_json)
target_include_directories(dicesim_internals INTERFACE include src)
target_include_directories(dicesim_internals SYSTEM INTERFACE ${RANDOM123_INCLUDE_DIR})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/sim/src/(bench/.+|run/mpi/mpi_network)\\.cpp$")
include(src/games/script/embed.cmake)
dicesim_embed_python(bundled bundled_games)
dicesim_embed_python(library library_files)
# Documents, reports and the reading of a script are off the hot path.
set(light_folders "report|result|games/[a-z]+/report|games/script/(syntax|entry|reach|compile|jit)")
set(light_pattern "/sim/src/((${light_folders})/.+|[a-z_]+|games/[a-z]+/game_type)\\.cpp$")
set(light_sources ${sources})
list(FILTER light_sources INCLUDE REGEX "${light_pattern}")
list(FILTER light_sources EXCLUDE REGEX "/jit/(runtime|native_game)\\.cpp$")
list(REMOVE_ITEM sources ${light_sources})
add_library(dicesim_hot OBJECT ${sources})
add_library(dicesim_light OBJECT ${light_sources})
foreach(target dicesim_hot dicesim_light)
  dicesim_configure(${target} <nlohmann/json.hpp>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_link_libraries(${target} PRIVATE dicesim_internals ${private_libraries})
endforeach()
# Unoptimised vector code is slower than scalar code, so a parent with no build type gets speed too.
target_compile_options(dicesim_hot PRIVATE $<$<CONFIG:>:-O3>)
dicesim_optimise_lightly(dicesim_light)
if(DICESIM_LLVM_LIBRARY)
  set_source_files_properties(src/games/script/jit/llvm.cpp PROPERTIES
    COMPILE_DEFINITIONS DICESIM_LLVM_LIBRARY="${DICESIM_LLVM_LIBRARY}"
    COMPILE_OPTIONS "-isystem;${LLVM_INCLUDE_DIR}" SKIP_PRECOMPILE_HEADERS ON)
endif()
# Several units of about one size, so that the cores share the work.
dicesim_unit(snake "/games/snake/" ${sources})
dicesim_unit(boards "/games/snake/input/" ${sources})
dicesim_unit(dice_and_card "/games/(dice|card)/" ${sources})
dicesim_unit(chain "/sim/src/chain/" ${sources})
dicesim_unit(states "/games/script/" ${sources})
dicesim_unit(interpreter "/games/script/vm/" ${sources})
dicesim_unit(script "/games/script/" ${light_sources})

add_library(dicesim STATIC $<TARGET_OBJECTS:dicesim_hot> $<TARGET_OBJECTS:dicesim_light>)
add_library(dicesim::dicesim ALIAS dicesim)
target_compile_features(dicesim PUBLIC cxx_std_20)
target_link_libraries(dicesim PRIVATE TBB::tbb hwy::hwy fmt::fmt ${private_libraries})

file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS include/*.hpp)
target_sources(dicesim PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${public_headers})

# The workloads that `dicesim bench` and bench/ share.
file(GLOB bench_sources CONFIGURE_DEPENDS src/bench/*.cpp)
add_library(dicesim_bench STATIC EXCLUDE_FROM_ALL ${bench_sources})
dicesim_configure(dicesim_bench <nlohmann/json.hpp>)
dicesim_optimise_lightly(dicesim_bench)
# The plain loops are what the kernels are compared with, so they get as much.
set_source_files_properties(src/bench/baselines.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>;$<$<CONFIG:>:-O3>;$<$<CONFIG:Sanitize,Develop>:-O1>")
target_link_libraries(dicesim_bench INTERFACE dicesim PUBLIC dicesim_internals)

# MPI stays out of the library, so that its users don't link it.
if(DICESIM_CLI)
  add_library(dicesim_mpi STATIC src/run/mpi/mpi_network.cpp)
  dicesim_configure(dicesim_mpi)
  target_link_libraries(dicesim_mpi INTERFACE dicesim PUBLIC dicesim_internals)
  if(DICESIM_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI COMPONENTS CXX)
  endif()
  if(DICESIM_MPI AND MPI_CXX_FOUND)
    # A shared MPI is opened at run time, by the name that its later patches keep.
    foreach(library IN LISTS MPI_CXX_LIBRARIES)
      file(REAL_PATH ${library} library)
      if(library MATCHES "^.*/libmpi(ch)?[.]so[.][0-9]+")
        set(mpi_library ${CMAKE_MATCH_0})
      endif()
    endforeach()
    if(EXISTS "${mpi_library}")
      set_property(TARGET MPI::MPI_CXX PROPERTY INTERFACE_LINK_LIBRARIES ${CMAKE_DL_LIBS})
      target_compile_definitions(dicesim_mpi PRIVATE DICESIM_MPI_LIBRARY="${mpi_library}")
    endif()
    target_link_libraries(dicesim_mpi PRIVATE MPI::MPI_CXX)
    target_compile_definitions(dicesim_mpi PUBLIC DICESIM_HAVE_MPI=1)
  endif()
endif()

if(DICESIM_INSTALL)
  include(CMakePackageConfigHelpers)
  set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/dicesim)
  install(TARGETS dicesim EXPORT dicesim_targets FILE_SET HEADERS)
  install(EXPORT dicesim_targets NAMESPACE dicesim:: FILE dicesim-targets.cmake DESTINATION ${package_dir})
  write_basic_package_version_file(dicesim-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES dicesim-config.cmake dicesim-mpfr.cmake ${CMAKE_CURRENT_BINARY_DIR}/dicesim-config-version.cmake
          DESTINATION ${package_dir})
endif()
