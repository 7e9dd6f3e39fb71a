#!/usr/bin/env bash
# Runs the shell script in a page of the manual against a server, and compares its output with what the page shows.
# Usage: check_walkthrough.sh PAGE HOST:PORT
set -euo pipefail
page=$1 address=$2

# Prints the page's first fenced block in the given language.
block() { awk -v opening='```'"$1" '$0 == "```" && inside { exit } inside; $0 == opening { inside = 1 }' "$page"; }

script=$(block bash)
output=$(no_proxy='*' bash -euo pipefail -c "${script//localhost:7100/$address}")
[[ -n $output ]]
diff <(block text) - <<<"$output"
