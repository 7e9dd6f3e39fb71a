#!/usr/bin/env bash
# Runs each fuzz target for some seconds, starting from valid inputs. It needs cargo-fuzz and jq.
# Usage: fuzz.sh SECONDS [TARGET...]
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=$1
shift
targets=("$@")
((${#targets[@]})) || mapfile -t targets < <(cargo fuzz list)

# Random bytes are almost never valid JSON, so two targets start from the recorded requests and matches.
mkdir -p fuzz/corpus/{engine_files,requests,stored_matches}
jq --raw-output '.path + "\n" + (.request // "" | if type == "string" then . else tojson end) | @base64' \
    tests/fixtures/released_routes*.jsonl |
    while read -r seed; do
        count=$((${count:-0} + 1))
        base64 --decode <<<"$seed" >"fuzz/corpus/requests/recorded-$count"
    done
grep --only-matching '{"format".*}' tests/fixtures/matches_v*.sql --no-filename |
    split --lines 1 - fuzz/corpus/stored_matches/recorded-
cp tests/fixtures/tables_v1/italian/0m1k-* fuzz/corpus/engine_files

for target in "${targets[@]}"; do
    mkdir -p "fuzz/corpus/$target"
    [[ ! -d fuzz/seeds/$target ]] || cp "fuzz/seeds/$target"/* "fuzz/corpus/$target"
    cargo fuzz run --sanitizer none --codegen-units 16 "$target" -- \
        -max_total_time="$seconds" -timeout=10 -seed=1 -verbosity=0
done
