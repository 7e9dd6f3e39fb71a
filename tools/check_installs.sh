#!/usr/bin/env bash
# Installs the last commit from a git URL and from the packaged crate, and checks that each program serves
# everything from an empty folder once its build files are gone.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR="$work/target"

cargo install --quiet --locked --git "file://$root" --root "$work/from-git" tablero
cargo package --quiet --no-verify --manifest-path "$root/Cargo.toml"
tar -xzf "$work"/target/package/tablero-*.crate -C "$work"
cargo install --quiet --locked --path "$work"/tablero-* --root "$work/from-crate"
rm -rf "$work/target" "$work"/tablero-*

cd "$work"
for origin in from-git from-crate; do
    "$origin/bin/tablero" --listen 127.0.0.1:7192 --log-level warn &
    server=$!
    status=0
    fetch=(curl --silent --show-error --fail --noproxy '*' --retry 5 --retry-connrefused --output /dev/null)
    for page in "" party/app.js docs/ docs/swagger-ui-bundle.js openapi.yaml robozzle/levels; do
        "${fetch[@]}" "http://127.0.0.1:7192/$page" || status=1
    done
    "${fetch[@]}" http://127.0.0.1:7192/checkers/best --data '{}' || status=1
    kill "$server"
    wait "$server"
    [[ $status == 0 ]]
    echo "$origin serves everything"
done
