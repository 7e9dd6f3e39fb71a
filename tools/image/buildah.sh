# shellcheck shell=bash
# buildah with its storage in $folder, so that the machine's own images are left alone.
buildah() {
    command buildah --storage-driver vfs --root "${folder:?}/storage" --runroot "$folder/run" "$@"
}
