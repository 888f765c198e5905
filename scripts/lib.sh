# Shared by the scripts beside it: installing what is missing, and building.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
build=${COSH_BUILD:-$root/build}
cores=$(getconf _NPROCESSORS_ONLN)
build_packages="gcc libc6-dev make cmake pkg-config libgsl-dev libcsv-dev libyaml-dev libjansson-dev libglib2.0-dev zlib1g-dev"

# need PACKAGE...: on Debian and Ubuntu, installs those that are missing.
need() {
    needed="$*"
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
    missing=
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    # Some releases have replaced pkg-config with a package of another name.
    ! command -v pkg-config >/dev/null || missing=$(echo "$missing" | sed 's/ pkg-config//')
    [ -n "$missing" ] || return 0
    echo "Installing$missing" >&2
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq >&2 || true # one unreachable source need not stop the installation
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null || {
        echo "Could not install them. As root, run: apt-get install$missing" >&2
        exit 1
    }
}

# compile FOLDER [CMAKE OPTION...]
compile() {
    folder=$1
    shift
    echo "Building in $folder" >&2
    cmake -S "$root" -B "$folder" -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF "$@" >/dev/null || {
        echo "cosh needs these packages, under your system's names for them: ${needed:-$build_packages}" >&2
        exit 1
    }
    cmake --build "$folder" --parallel "$cores" >&2
}
