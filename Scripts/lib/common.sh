# shellcheck shell=bash
# Shared by the scripts beside this folder. Only the print functions write to standard output.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
binary=$root/.build/release/ratingsmith
shared_library=$root/.build/release/libratingsmith-shared.so

build_packages=(
  pkg-config libarchive-dev libcairo2-dev libcsv-dev libdeflate-dev libicu-dev libisal-dev libmicrohttpd-dev
  libpango1.0-dev libpixman-1-dev librsvg2-dev libxml2-dev libyajl-dev libyaml-dev fonts-inter fonts-dejavu-core
  liblcms2-dev libjpeg-dev libqrencode-dev libwebp-dev zlib1g-dev libcurl4-openssl-dev ca-certificates
  fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji bootstrap-icons
)

# The tests use the debug configuration, for its checks, with the optimiser on, which makes them several times as fast.
# shellcheck disable=SC2034
test_flags=(-Xswiftc -warnings-as-errors -Xswiftc -O)

# Installs those of the named Debian packages that are missing.
install_packages() {
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing Debian packages: ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2 </dev/null
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Runs swift on this package, without its notice that it drops pkg-config's -pthread, which changes nothing.
swift_package() {
  swift "$1" --package-path "$root" "${@:2}" 2>&1 </dev/null | { grep --line-buffered -v 'prohibited flag(s): -pthread' || true; }
}

print_version() {
  sed -n 's/^package let productVersion = "\(.*\)"$/\1/p' "$root/Sources/RatingBase/Version.swift"
}

print_pkg_config_names() {
  sed -n 's/.*pkgConfig: "\([^"]*\)".*/\1/p' "$root/Package.swift"
}

# Writes a pkg-config file without libraries to the directory $1 for each that Package.swift names. Those libraries are
# opened on first use, and linking them would load them at start-up too. SwiftPM's two build systems share no linker
# flag that would drop them.
write_header_only_pkg_config() {
  local name
  mkdir -p "$1"
  for name in $(print_pkg_config_names); do
    printf 'Name: %s\nDescription: headers\nVersion: 0\nCflags: %s\n' "$name" "$(pkg-config --cflags-only-I "$name")" >"$1/$name.pc"
  done
}

# The Swift runtime is linked in. All products get the same flags, so that they share their objects.
build_product() {
  local product_directory options=(--pkg-config-path "$root/.build/pkgconfig")
  write_header_only_pkg_config "$root/.build/pkgconfig"
  product_directory=$(swift_package build -c release --show-bin-path | tail -1)
  # Link-time optimisation saves 4 to 7% in SVG batches and imports. It fails under the build system swiftbuild, which
  # writes to out/Products.
  [[ $product_directory == */out/Products/* ]] || options+=(--experimental-lto-mode=thin)
  swift_package build -c release --product "$1" --static-swift-stdlib -Xswiftc -static-stdlib "${options[@]}" >&2
  # swiftbuild does not make this link.
  ln -sfn "$product_directory" "$root/.build/release"
}

# Builds $binary, unless it is newer than every source.
build_release() {
  local stamp=$root/.build/release-built
  if [[ -x $binary && -e $stamp && ! $binary -nt $stamp ]] &&
    [[ -z $(find "$root/Sources" "$root/Package.swift" "$root/Scripts/lib" -newer "$stamp" -print -quit) ]]; then
    return 0
  fi
  install_packages "${build_packages[@]}"
  echo "Building $binary" >&2
  build_product ratingsmith
  touch "$stamp"
}

# Builds $shared_library, for the bundle and its Python module, from the same objects as $binary.
build_shared_library() {
  build_release
  # A change in RatingBridge renews the stamp, and not $binary.
  [[ ! $shared_library -nt $root/.build/release-built ]] || return 0
  build_product ratingsmith-shared
  touch "$shared_library"
}

# Ubuntu has Chromium only as a snap, so there Playwright fetches its own. Call it after use_python.
install_chromium() {
  if grep -qx 'ID=ubuntu' /etc/os-release; then
    playwright install --with-deps chromium >&2
  else
    install_packages chromium
  fi
}

# Puts a Python environment with the packages of a requirements file first on the PATH. Each file has its own
# environment, so that a package that is missing from one file is not supplied by another.
use_python() {
  local requirements=$1 environment
  environment=$root/.build/python-$(cksum <"$requirements" | cut -d' ' -f1)
  if [[ ! -e $environment/installed ]]; then
    install_packages python3-venv
    echo "Installing the Python packages in $requirements" >&2
    /usr/bin/python3 -m venv "$environment" >&2
    "$environment/bin/pip" install --quiet -r "$requirements" >&2
    touch "$environment/installed"
  fi
  PATH=$environment/bin:$PATH
}
