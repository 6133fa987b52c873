#!/usr/bin/env bash
# Times the contest loop in fresh clones of HEAD and of the release, and prints a Markdown table.
#
#   bash benches/loop.sh [first] [warm] [bundling] [pasting] [round] [stress] [archive]     (default: all)
#
# Each figure but the first is the median of RUNS (5) runs, with the two sides taking turns where
# they can. CLOCK=cpu counts user and system time in place of the wall clock, for a busy machine;
# `round` always uses the wall clock. KEEP=FOLDER keeps the clones and their builds for a later call.
set -euo pipefail
export LC_ALL=C
unset CARGO_TARGET_DIR
release=d09551d
repository=$(cd "$(dirname "$0")/.." && pwd)
runs=${RUNS:-5}
work=${KEEP:-$(mktemp -d)}
mkdir -p "$work"
work=$(cd "$work" && pwd)
new=$work/new old=$work/old log=$work/log round_id=

clean_up() {
    [[ -z $round_id ]] || kill "$round_id"
    [[ -n ${KEEP:-} ]] || rm -rf "$work"
}
trap clean_up EXIT

check_out() {
    [[ -d $1 ]] || git clone --quiet --no-checkout "$repository" "$1"
    git -C "$1" fetch --quiet origin HEAD
    git -C "$1" checkout --quiet --force --detach "$(git -C "$repository" rev-parse "$2")"
    git -C "$1" clean --quiet -fd
    (cd "$1" && cargo fetch --quiet)
}

# seconds FOLDER COMMAND: how long the shell command takes there.
seconds() {
    local TIMEFORMAT='%R %U %S' times
    times=$({ time { (cd "$1" && eval "$2") >"$log" 2>&1; }; } 2>&1) || { cat "$log" >&2 && exit 1; }
    awk -v clock="${CLOCK:-wall}" '{ print clock == "cpu" ? $2 + $3 : $1 }' <<<"$times"
}

median() { printf '%s\n' "$@" | sort -g | sed -n "$((($# + 1) / 2))p"; }

# row WHAT SECONDS AGAINST SECONDS
row() {
    awk -v what="$1" -v ours="$2" -v against="$3" -v theirs="$4" \
        'BEGIN { printf "| %s | %.2f s | %s | %.2f s | %.2f |\n", what, ours, against, theirs, ours / theirs }'
}

# compare WHAT FOLDER COMMAND AGAINST FOLDER COMMAND: a first run of each warms it up.
compare() {
    local ours=() theirs=() run
    for ((run = 0; run <= runs; run++)); do
        ours+=("$(seconds "$2" "$3")")
        theirs+=("$(seconds "$5" "$6")")
    done
    row "$1" "$(median "${ours[@]:1}")" "$4" "$(median "${theirs[@]:1}")"
}

against_release() { compare "$1" "$new" "$2" "\`$release\`" "$old" "$2"; }

part_first() {
    local ours theirs
    rm -rf "$new/target" "$old/target"
    ours=$(seconds "$new" 'cargo judge')
    theirs=$(seconds "$old" 'cargo judge')
    row 'the first `cargo judge`' "$ours" "\`$release\`" "$theirs"
}

part_warm() { against_release '`cargo judge poker`, nothing to build' 'cargo judge poker'; }

part_bundling() {
    against_release 'bundling the five as Rust' \
        'for name in src/bin/*.rs; do
            cargo paste "$(basename "$name" .rs)" --judge codeforces --no-check || exit
        done'
}

part_pasting() {
    local paste='cargo paste poker --judge atcoder'
    against_release 'a checked paste of `poker` for `atcoder`' "$paste"
    compare 'the same with `--use-crates`' "$new" "$paste --use-crates" "\`$release\`, without" "$old" "$paste"
}

save() { echo "// $RANDOM" >>src/bin/fly_kaku.rs; }

wait_for_line() {
    local line
    while read -r -t 900 line <&3; do [[ $line != *"$1"* ]] || return 0; done
    return 1
}

part_round() {
    local CLOCK=wall ours=() theirs=() run
    for ((run = 0; run <= runs; run++)); do
        theirs+=("$(seconds "$new" 'save && cargo judge fly_kaku && cargo paste fly_kaku')")
        exec 3< <(cd "$new" && exec cargo round --port 0 -o "$work/paste.rs" 2>&1)
        round_id=$!
        wait_for_line 'each save is judged'
        ours+=("$(seconds "$new" 'save && wait_for_line "[fly_kaku passed] in"')")
        kill "$round_id"
        round_id=
    done
    row '`cargo round`, from a save to its paste' "$(median "${ours[@]:1}")" \
        '`cargo judge` and `cargo paste`' "$(median "${theirs[@]:1}")"
}

part_stress() {
    seconds "$new" 'cargo build --bin poker' >/dev/null
    compare '`cargo stress poker`, 1000 cases' "$new" 'cargo stress poker --cases 1000' \
        'a shell loop that starts `poker`' "$new" \
        'for _ in {1..1000}; do target/debug/poker <samples/poker/statement.in; done'
}

test_after_edit() {
    local times=() run
    for ((run = 0; run <= runs; run++)); do
        times+=("$(seconds "$new" 'echo "// $RANDOM" >>src/lib.rs && cargo test poker')")
    done
    median "${times[@]:1}"
}

part_archive() {
    local fresh full
    fresh=$(test_after_edit)
    seconds "$new" 'cargo scaffold --stress old_{1..300} && cargo archive old_{1..300}' >/dev/null
    full=$(test_after_edit)
    row '`cargo test poker` after an edit to the lib, 300 archived' "$full" 'none archived' "$fresh"
}

shopt -s inherit_errexit
(($#)) || set -- first warm bundling pasting round stress archive
for part; do
    declare -F "part_$part" >/dev/null || { echo "no part named $part; see the head of $0" >&2 && exit 2; }
done
check_out "$old" "$release"
printf '| what | time | against | its time | ratio |\n|---|--:|---|--:|--:|\n'
for part; do
    check_out "$new" HEAD
    "part_$part"
done
