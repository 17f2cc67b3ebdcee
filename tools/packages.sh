# shellcheck shell=bash
# Installs what a script needs. Source this file, then call: require_packages PACKAGE...

# The Debian packages that build the command, and those that its tests add.
# shellcheck disable=SC2034
BUILD_PACKAGES=(g++ cmake ninja-build pkgconf libboost-program-options-dev libeigen3-dev
  libsqlite3-dev libgmp-dev libhwy-dev libcairo2-dev libfmt-dev nlohmann-json3-dev libxxhash-dev
  libicu-dev)
# shellcheck disable=SC2034
TEST_PACKAGES=(libgtest-dev libgmock-dev libbenchmark-dev sqlite3 parallel python3-numpy
  texlive-latex-base texlive-latex-recommended texlive-pictures poppler-utils graphviz
  fonts-dejavu-core libopenmpi-dev openmpi-bin)

say() { printf '%s\n' "$*" >&2; }

has_apt() { command -v dpkg-query >/dev/null && command -v apt-get >/dev/null; }

# Prints those of its arguments that dpkg has not installed, one a line.
missing_packages() {
  local installed package
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null) ||
    true
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || echo "$package"
  done
}

# Asks on a terminal, and takes yes for granted elsewhere.
confirmed() {
  local answer
  [[ -t 0 && -t 2 ]] || return 0
  read -r -p "$1 [Y/n] " answer && [[ $answer =~ ^([Yy].*)?$ ]]
}

# Leaves standard input and output alone: they belong to the command that runs afterwards.
apt_get() {
  local sudo=()
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq --yes -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "$@" </dev/null >&2
}

# Without apt, a package counts as present if its program, pkg-config module or header is.
is_present_elsewhere() {
  case $1 in
    g++) command -v "${CXX:-c++}" ;;
    cmake | sqlite3 | parallel | git) command -v "$1" ;;
    ninja-build) command -v ninja ;;
    pkgconf) command -v pkg-config ;;
    *openmpi*) command -v mpirun ;;
    graphviz) command -v dot ;;
    poppler-utils) command -v pdftotext ;;
    texlive-*) command -v pdflatex ;;
    python3-numpy) python3 -c 'import numpy' ;;
    libboost-*) "${CXX:-c++}" -E -x c++ - <<<'#include <boost/program_options/version.hpp>' ;;
    libeigen3-dev) pkg-config eigen3 ;;
    libgmp-dev) pkg-config gmpxx ;;
    libhwy-dev | libxxhash-dev) pkg-config "${1%-dev}" ;;
    libicu-dev) pkg-config icu-i18n ;;
    libcairo2-dev) pkg-config cairo ;;
    nlohmann-json3-dev) pkg-config nlohmann_json ;;
    lib*-dev) pkg-config "${1:3:-4}" ;;
    *) true ;;
  esac >/dev/null 2>&1
}

# CMake may still find what pkg-config cannot, so this only warns.
list_missing_elsewhere() {
  local package missing=()
  for package in "$@"; do is_present_elsewhere "$package" || missing+=("$package"); done
  ((${#missing[@]} == 0)) ||
    say "This system has no apt. Install its equivalents of these Debian packages: ${missing[*]}"
}

require_packages() {
  local missing
  if ! has_apt; then
    list_missing_elsewhere "$@"
    return
  fi
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  say "These Debian packages are missing: ${missing[*]}"
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    say "There is no sudo here. Have root run: apt-get install ${missing[*]}"
    return 1
  fi
  if ! confirmed "Install them now?"; then
    say "Nothing was installed. To do it yourself: sudo apt-get install ${missing[*]}"
    return 1
  fi
  apt_get update || say "The package lists could not all be updated; trying with those at hand."
  apt_get install --no-install-recommends "${missing[@]}"
}

require_micromamba() {
  command -v micromamba >/dev/null && return
  say "This needs micromamba."
  return 1
}
