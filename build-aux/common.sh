# shellcheck shell=bash
# What the scripts in this folder share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Installs what is missing of the named groups in build-aux/packages.
install_packages() {
  local groups wanted missing=() package as_root=()
  groups=$(IFS='|' && echo "$*")
  wanted=$(sed -En "s/^($groups) +//p" "$root/build-aux/packages" | xargs)

  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. It needs its equivalents of: $wanted" >&2
    return
  fi
  for package in $wanted; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing missing packages with apt-get: ${missing[*]}" >&2
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get -qq update >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# The tests build the same source in several folders, and this lets them compile it once.
share_compilations() {
  export CCACHE_DIR=$root/_build/ccache CCACHE_MAXSIZE=1G CCACHE_NOHASHDIR=1
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime,locale
}

# configure FOLDER [MESON OPTION...]. MESON_OPTIONS can hold more of them.
configure() {
  local folder=$1 again=() more output
  shift
  read -ra more <<<"${MESON_OPTIONS:-}"
  [ ! -e "$folder/build.ninja" ] || again=(--reconfigure)
  if ! output=$(meson setup "${again[@]}" "${more[@]}" "$@" "$folder" "$root" 2>&1); then
    echo "$output" >&2
    return 1
  fi
}

# Quiet unless it fails or warns.
build() {
  echo "Building in $1" >&2
  ninja -C "$1" --quiet >&2
}
