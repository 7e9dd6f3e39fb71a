#!/usr/bin/env bash
# Builds the Dockerfile with buildah, as root, with no container engine and no registry. It needs Debian's layout.
# The builder is this machine's own Rust toolchain and C compiler. Usage: build.sh FOLDER
#
# FOLDER gets buildah's storage, with the image `tablero` in it, and a copy of the image's program.
set -euo pipefail
mkdir -p "$1"
folder=$(realpath "$1")
cd "$(dirname "$0")/../.."
# shellcheck source=tools/image/buildah.sh
source tools/image/buildah.sh

# The builder holds only links and mount points, because the vfs driver copies all of an image for each layer.
make_builder() {
    local container root
    container=$(buildah from scratch)
    root=$(buildah mount "$container")
    mkdir -p "$root"/{usr,rust,vendor,cargo,etc/alternatives}
    mkdir --mode 1777 "$root/tmp"
    for name in bin lib lib64; do ln --symbolic "usr/$name" "$root/$name"; done
    cp --archive /etc/alternatives/cc "$root/etc/alternatives"
    printf '[source.crates-io]\nreplace-with = "vendor"\n[source.vendor]\ndirectory = "/vendor"\n' \
        >"$root/cargo/config.toml"
    buildah config --env PATH=/rust/bin:/usr/bin --env CARGO_HOME=/cargo "$container"
    buildah commit --quiet --rm --format docker "$container" builder
}

buildah inspect --type image builder &>/dev/null || make_builder
cargo vendor --quiet --locked "$folder/vendor" >/dev/null
buildah build --format docker --isolation chroot --pull-never --layers --build-arg BUILDER=localhost/builder \
    --volume /usr:/usr:ro --volume "$(rustc --print sysroot):/rust:ro" --volume "$folder/vendor:/vendor:ro" \
    --tag tablero .

container=$(buildah from --pull-never tablero)
cp "$(buildah mount "$container")/tablero" "$folder/tablero"
buildah rm "$container" >/dev/null
