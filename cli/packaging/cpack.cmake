set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The dicesim project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Simulates and exactly solves snakes and ladders, dice notation and Yahtzee.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The program needs none of these; find_package(dicesim) and --mpi do.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libtbb-dev, libhwy-dev, libfmt-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openmpi-bin, bash-completion")
include(CPack)
