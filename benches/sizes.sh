#!/usr/bin/env bash
# Pastes each solution of benches/styles for each site that takes Rust, checks it on the sample in
# its head, and prints the sizes as a Markdown table. A size in brackets is over the site's limit.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --quiet --profile tools --package cargo-contest
contest=$PWD/target/tools/cargo-contest
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$PWD/target/styles CARGO_TERM_PROGRESS_WHEN=never

mkdir -p "$work/src/bin"
cp benches/styles/*.rs "$work/src/bin"
cp tools/cargo-contest/tests/crates/Cargo.{toml,lock} "$work"
cd "$work"
touch none.rs
(($#)) || set -- "atcoder --use-crates" atcoder codeforces luogu kattis cses library-checker

printf '| solution | source |'
printf ' `%s` |' "$@"
printf '\n|---|--:|'
printf -- '--:|%.0s' "$@"
for file in src/bin/*.rs; do
    name=$(basename "$file" .rs)
    mkdir -p "samples/$name"
    sed -n 's|^// input: ||p' "$file" >"samples/$name/1.in"
    sed -n 's|^// output: ||p' "$file" >"samples/$name/1.out"
    printf '\n| `%s` | %s |' "$name" "$(wc -c <"$file")"
    for site; do
        # shellcheck disable=SC2086 # A site may come with a flag.
        if "$contest" paste "$name" --judge $site >paste 2>said; then
            wc -c <paste | tee -a "sizes $site" | xargs printf ' %s |'
        else
            size=$(sed -n 's/^error: the file has \([0-9]*\) bytes.*/(\1)/p' said)
            [ -n "$size" ] || sed "s/^/$name, $site: /" said >>refusals
            printf ' %s |' "${size:-refused}"
        fi
    done
done

printf '\n| pasted | |'
for site; do printf ' %s |' "$(wc -l <"sizes $site")"; done
printf '\n| median | |'
for site; do sort -n "sizes $site" | awk '{ size[NR] = $1 } END { printf " %s |", size[int((NR + 1) / 2)] }'; done
echo
[ ! -e refusals ] || cat refusals >&2
