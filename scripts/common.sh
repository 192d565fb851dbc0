# shellcheck shell=bash
# What the other scripts share. All that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake make libtbb-dev libhwy-dev librandom123-dev libboost-dev
  libboost-program-options-dev nlohmann-json3-dev libfmt-dev libopenmpi-dev openmpi-bin
  libicu-dev libyaml-cpp-dev libtomlplusplus-dev libmpfr-dev libgmp-dev llvm-19-dev
  libgtest-dev libgmock-dev librapidcheck-dev python3 libbenchmark-dev)

say() { printf '%s\n' "$*" >&2; }

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$1" 2>/dev/null) == ii* ]]; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

can_install() {
  command -v apt-get >/dev/null || return 1
  ((EUID == 0)) || sudo -n true 2>/dev/null || { [[ -t 2 ]] && command -v sudo >/dev/null && sudo -v; }
}

# Where it can't install, it only lists: the libraries may be there by some other way.
need_packages() {
  local package missing=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  if ! can_install; then
    say "These Debian packages are missing, and can't be installed without root and apt:"
    say "  ${missing[*]}"
    say "Trying without them. docs/install.md shows how to build without root."
    return 0
  fi
  say "Installing missing packages: ${missing[*]}"
  as_root apt-get -o DPkg::Lock::Timeout=300 update -qq >&2 </dev/null || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -qq \
    --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# need_llvm clang-format clang-tidy: installs clang and those tools, and sets `llvm` to their version.
# Older clang-tidy checks the libraries' headers too, which takes several times as long.
need_llvm() {
  llvm=${LLVM_VERSION:-22}
  need_packages "${build_packages[@]}" "clang-$llvm" "libclang-rt-$llvm-dev" "${@/%/-$llvm}"
}

# Scripts are compared with Python 3.12 or later and numpy, which this exports as DICESIM_TEST_PYTHON.
# Debian 12's Python is older, so there they come from conda-forge. It fails if they can't be had.
need_test_python() {
  [[ -z ${DICESIM_TEST_PYTHON:-} ]] || return 0
  local env=$root/.cache/python
  if /usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 12))'; then
    need_packages python3-numpy
    export DICESIM_TEST_PYTHON=/usr/bin/python3
  elif [[ -x $env/bin/python ]] || { command -v micromamba >/dev/null && make_conda_env "$env" python=3.12 numpy; }; then
    export DICESIM_TEST_PYTHON=$env/bin/python
  else
    say "Comparing scripts with Python needs Python 3.12 and numpy. Put micromamba on the PATH to"
    say "have them installed, or name such a Python in DICESIM_TEST_PYTHON."
    return 1
  fi
}

# make_conda_env FOLDER PACKAGES
make_conda_env() {
  micromamba create --quiet --yes --prefix "$1" --override-channels -c conda-forge "${@:2}" >&2 </dev/null
}

# Prints a compiler flag that leaves out every kernel but AVX2's, where there is AVX2.
one_instruction_set() {
  if grep -qw avx2 /proc/cpuinfo; then echo "'-DHWY_BROKEN_TARGETS=~(HWY_AVX2|HWY_SCALAR|HWY_EMU128)'"; fi
}

# One compiler for each CPU, but no more than there is memory for. CMake's own variable overrides it.
job_count() {
  if [[ -n ${CMAKE_BUILD_PARALLEL_LEVEL:-} ]]; then echo "$CMAKE_BUILD_PARALLEL_LEVEL" && return; fi
  local by_memory
  by_memory=$(awk '/^MemAvailable/ { print int($2 / 1500000) }' /proc/meminfo)
  echo $((by_memory < 1 ? 1 : by_memory < $(nproc) ? by_memory : $(nproc)))
}

# configure FOLDER [CMAKE OPTIONS]
configure() { cmake -S "$root" -B "$1" --log-level=WARNING "${@:2}" >&2 </dev/null; }

# build FOLDER [TARGETS]
build() { cmake --build "$1" --parallel "$(job_count)" --target "${@:2}" >&2 </dev/null; }

# build_release [TARGETS]: into build/, quietly if there is nothing to do.
build_release() {
  need_packages "${build_packages[@]}"
  if [[ -x $root/build/dicesim ]]; then
    local log
    log=$({ configure "$root/build" -DCMAKE_BUILD_TYPE=Release && build "$root/build" "$@"; } 2>&1) ||
      { say "$log" && return 1; }
  else
    say "Building dicesim in $root/build, which takes a few minutes the first time."
    configure "$root/build" -DCMAKE_BUILD_TYPE=Release
    build "$root/build" "$@"
  fi
}

# Sets `scratch` to a folder that goes when the script ends.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}
