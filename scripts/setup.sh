# shellcheck shell=bash
# Set-up for the other scripts, which source it. It installs only what is missing, and says what.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
tools="${XDG_CACHE_HOME:-$HOME/.cache}/tumbledown"
go_version=1.26.8

# To tell types from values, cgo compiles "NAME *__cgo_undefined__2;" for each of ImGui's and OpenGL's thousands of
# names, and at each failure gcc searches them all for a spelling to suggest. This fails in the same cases with no
# search, and saves minutes.
export CGO_CFLAGS=${CGO_CFLAGS:-"-O1 -D__cgo_undefined__2=const(pointer)"} CGO_CXXFLAGS=${CGO_CXXFLAGS:--O1}

build_packages=(ca-certificates curl g++ pkg-config libgl1-mesa-dev libgl1-mesa-dri libglx-mesa0 xorg-dev
  libopus-dev libopusfile-dev libspeexdsp-dev)
# shellcheck disable=SC2034
test_packages=(xvfb xauth xdotool x11-xkb-utils qemu-user iproute2 nftables pulseaudio pulseaudio-utils espeak-ng sox
  glslang-tools fonts-wqy-microhei)

install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. You need what these packages hold: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -cx installed) != 0 ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  if ((EUID != 0)); then
    as_root=(sudo)
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
      exit 1
    fi
  fi
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${missing[@]}"
}

go_is_new_enough() {
  local have
  have=$(GOTOOLCHAIN=local go env GOVERSION 2>/dev/null) || return 1
  printf 'go%s\n%s\n' "$(sed -n 's/^go //p' go.mod)" "$have" | sort --version-sort --check=quiet
}

# Debian's own Go is too old, so the official release goes into the user's cache folder.
install_go() {
  go_is_new_enough && return
  PATH="$tools/go/bin:$PATH:/usr/local/go/bin"
  go_is_new_enough && return
  local url scratch
  url="${GO_DOWNLOADS:-https://dl.google.com/go}/go$go_version.linux-$(dpkg --print-architecture).tar.gz"
  echo "Installing Go $go_version into $tools/go" >&2
  mkdir -p "$tools"
  scratch=$(mktemp -d "$tools/download.XXXXXX")
  curl -fL --progress-bar -o "$scratch/go.tar.gz" "$url"
  echo "$(curl -fsSL "$url.sha256")  $scratch/go.tar.gz" | sha256sum --check --quiet
  tar -xzf "$scratch/go.tar.gz" -C "$scratch"
  rm -rf "$tools/go"
  mv "$scratch/go" "$tools/go"
  rm -rf "$scratch"
  hash -r
}

set_up() {
  install_packages "${build_packages[@]}" "$@"
  install_go
}

build() {
  echo "Building. The first build takes a few minutes, most of it ImGui; later ones take seconds." >&2
  CGO_ENABLED=1 go build -o build/tumbledown .
}
