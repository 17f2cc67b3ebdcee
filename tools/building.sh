# shellcheck shell=bash
# Builds a preset of CMakePresets.json. Standard input and output are left alone.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
JOBS=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}
# shellcheck source=tools/packages.sh
source "$ROOT/tools/packages.sh"

# build_folder PRESET
build_folder() {
  if [[ $1 == release ]]; then echo "$ROOT/build"; else echo "$ROOT/build-$1"; fi
}

# is_configured PRESET [SETTING]: whether its folder is ready to build, with that line in its cache.
# A folder that came along with a moved checkout is not.
is_configured() {
  local folder
  folder=$(build_folder "$1")
  [[ -f $folder/build.ninja || -f $folder/Makefile ]] &&
    grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$ROOT" "$folder/CMakeCache.txt" &&
    grep -qF "${2:-}" "$folder/CMakeCache.txt"
}

# Says once that something is being compiled, and on a terminal how far it has come.
show_progress() {
  local line started=
  while IFS= read -r line; do
    [[ $line =~ ^(\[[^]]*\])\ Building ]] || continue
    [[ -n $started ]] || say "Building in $1; the first build takes some minutes."
    started=yes
    [[ ! -t 2 ]] || printf '\r%s' "${BASH_REMATCH[1]}" >&2
  done
  [[ -z $started || ! -t 2 ]] || printf '\r\033[K' >&2
}

# logged PRESET COMMAND...: runs the command in the checkout, and shows its output only if it fails.
# Commands on one folder take turns, so that several scripts may start at once.
logged() (
  local folder
  folder=$(build_folder "$1")
  shift
  set -o pipefail
  mkdir -p "$folder" && cd "$ROOT" && exec 9>"$folder/build.lock" || exit
  ! command -v flock >/dev/null || flock 9
  "$@" </dev/null 2>&1 9>&- | tee "$folder/build.log" | show_progress "$folder" && exit
  grep -vE '^\[[^]]*\] ' "$folder/build.log" >&2
  say "The build failed. Its whole output is in $folder/build.log."
  exit 1
)

configure_now() {
  local preset=$1 folder generator=()
  shift
  folder=$(build_folder "$preset")
  if ! is_configured "$preset"; then
    rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles" "$folder/build.ninja" "$folder/Makefile"
    ! command -v ninja >/dev/null || generator=(-G Ninja)
  fi
  cmake --preset "$preset" ${generator[@]+"${generator[@]}"} "$@"
}

# configure PRESET [CMAKE_OPTION...]
configure() { logged "$1" configure_now "$@"; }

# build PRESET [BUILD_OPTION...]
build() { logged "$1" cmake --build --preset "$1" --parallel "$JOBS" "${@:2}"; }

# python_with GROUP: prints the folder of a virtual environment that has this group of
# pyproject.toml. It is made with $PYTHON, and anew whenever that or the group changes.
python_with() {
  local python=${PYTHON:-python3} folder wanted
  folder=$(build_folder python)/$1
  [[ -n ${PYTHON:-} ]] || ! has_apt || python=/usr/bin/python3
  require_packages python3-dev python3-venv || return
  wanted=$("$python" -c 'import sys, tomllib
groups = tomllib.load(sys.stdin.buffer)["dependency-groups"]
print("#", sys.executable, *sys.argv)
print(*groups[sys.argv[1]], sep="\n")' "$1" "$folder" <"$ROOT/pyproject.toml") || return
  if [[ ! -f $folder/installed.txt || $(<"$folder/installed.txt") != "$wanted" ]]; then
    "$python" -m venv --clear "$folder" >&2 &&
      "$folder/bin/pip" install --quiet --disable-pip-version-check -r <(echo "$wanted") >&2 || return
    echo "$wanted" >"$folder/installed.txt"
  fi
  echo "$folder"
}

# conda_with PACKAGE...: prints the folder of a conda environment that has them.
conda_with() {
  local name="$*" folder
  folder=$(build_folder python)/${name//[^a-z0-9.]/-}
  require_micromamba || return
  [[ -d $folder ]] || micromamba create --quiet --yes --channel conda-forge --prefix "$folder" "$@" >&2 || return
  echo "$folder"
}

# Prints the folder of an environment that has the package as it now stands, and what its tests need.
python_with_grundy() {
  local folder wheel
  folder=$(python_with test) && wheel=$("$ROOT/tools/wheel" --local) || return
  "$folder/bin/pip" install --quiet --disable-pip-version-check --force-reinstall --no-deps "$wheel" >&2 &&
    echo "$folder"
}
