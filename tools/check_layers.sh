#!/usr/bin/env bash
# Checks that the core is pure and that imports go one way. The compiler proves the rest, by building the rules
# with no features, and each further layer with its own.
set -euo pipefail
cd "$(dirname "$0")/.."
status=0

forbid() {
    local reason=$1 pattern=$2
    shift 2
    if grep --recursive --line-number --extended-regexp --include='*.rs' "$pattern" "$@"; then
        echo "$reason" >&2
        status=1
    fi
}

if cargo tree --locked --no-default-features --features matches --edges normal --prefix none |
    grep --extended-regexp '^(axum|tokio|hyper|tower|http|fastrand|getrandom)\b'; then
    echo "the operations and the rules of a match must not depend on HTTP, async or a source of chance" >&2
    status=1
fi

games=(draughts train robozzle party)
forbid "the core must not use a clock, a thread or I/O" \
    '\b(Instant|SystemTime)\b|std::(thread|fs|net|env)\b|\bstd(in|out|err)\b' "${games[@]/#/src/}" src/checkers src/ops src/matches
for game in "${games[@]}"; do
    for other in "${games[@]}"; do
        [[ $game == "$other" ]] || forbid "$game must not import $other" "crate::$other\b" "src/$game"
    done
done
forbid "the English face must not be imported by what it covers" "crate::checkers\b" src/draughts
forbid "only the program's entry point may import the command line" 'crate::cli\b(::[^m]|;)' --exclude-dir=cli src
forbid "the store must not import the server" 'crate::server\b' src/store
forbid "the stateless operations must not know of matches or of the host" 'crate::(engine|matches|store)\b' src/ops
forbid "the host of the engine must import only the games" 'crate::(ops|matches|store|server)\b' src/engine
exit "$status"
