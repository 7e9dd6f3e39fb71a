#!/usr/bin/env bash
# Runs the image that build.sh made, and checks it as an operator would. Usage: check.sh FOLDER
set -euo pipefail
folder=$(realpath "$1")
cd "$(dirname "$0")/../.."
# shellcheck source=tools/image/buildah.sh
source tools/image/buildah.sh

# A container under chroot isolation shares the machine's network, so it listens on loopback alone.
address=127.0.0.1:7195
user=65532
max_bytes=$((30 << 20))
config=$(buildah inspect --type image tablero | jq .Docker.config)
mapfile -t entrypoint < <(jq --raw-output '.Entrypoint[]' <<<"$config")
mapfile -t health_check < <(jq --raw-output '.Healthcheck.Test[1:][]' <<<"$config")
volume=$(mktemp --directory)
server=
trap '[[ -z $server ]] || stop; buildah rm --all >/dev/null; rm -rf "$volume"' EXIT

expect() {
    [[ $2 == "$3" ]] || { echo "FAILED: $1 is $2, not $3" >&2 && exit 1; }
    echo "ok: $1"
}
request() { curl --silent --show-error --fail-with-body --noproxy '*' "$address$1" "${@:2}"; }
in_container() {
    buildah run --isolation chroot --volume "$volume:/data" --env "TABLERO_LISTEN=$address" "$container" -- "$@"
}
is_healthy() { in_container "${health_check[@]}" 2>/dev/null && echo yes || echo no; }

new_container() {
    container=$(buildah from --pull-never tablero)
    # buildah would mount a volume of its own in place of ours.
    buildah config --volume /data- "$container"
}
start() {
    in_container "${entrypoint[@]}" --log-level warn &
    runner=$!
    request /health --retry 20 --retry-delay 1 --retry-connrefused &>/dev/null
    # The server is the last of the processes that buildah starts, one from another.
    server=$runner
    while child=$(pgrep --newest --parent "$server"); do server=$child; done
}
stop() {
    kill "$server"
    server=
    wait "$runner"
}

expect "the list of volumes" "$(jq --compact-output '.Volumes | keys' <<<"$config")" '["/data"]'
new_container
root=$(buildah mount "$container")
expect "the size is within 30 MiB" "$(($(du --summarize --bytes "$root" | cut --fields 1) <= max_bytes))" 1
# A container engine gives a new volume the owner and the mode of the image's folder.
chown --reference "$root/data" "$volume"
chmod --reference "$root/data" "$volume"

expect "the health check before the start" "$(is_healthy)" no
start
expect "the health check" "$(is_healthy)" yes
expect "the user and group" "$(stat --format %u:%g "/proc/$server")" "$user:$user"

# Each example in the README is followed by a comment with some fields of its reply.
routes=()
while read -r example && read -r shown; do
    route=${example#curl localhost:7100} route=${route%% *} body=${example#*\'} shown=${shown#\# }
    reply=$(request "$route" --data "${body%\'}")
    expect "the reply of $route" "$(jq --argjson shown "${shown/, …/}" '. + $shown == .' <<<"$reply")" true
    routes+=("$route")
done < <(grep --after-context 1 --no-group-separator '^curl localhost:7100' README.md)
expect "the list of routes" "${routes[*]}" "/move /train /robozzle/run /party/roll"

created=$(request /matches --data '{"game": "checkers", "seats": [{"name": "Ana"}, {}]}')
match=/matches/$(jq --raw-output .match.id <<<"$created")
joined=$(request /matches/join --data "$(jq '{invite}' <<<"$created")")
play() { request "$match/actions" --oauth2-bearer "$(jq --raw-output .token <<<"$1")" --data "$2"; }
play "$created" '{"turn": 0, "action": "move", "move": "11-15"}' >/dev/null

stop
buildah rm "$container" >/dev/null
new_container
start
moves=$(play "$joined" '{"turn": 1, "action": "move", "move": "23-19"}' | jq --compact-output .match.checkers.moves)
expect "a match in a new container on the same volume" "$moves" '["11-15","23-19"]'
stop
