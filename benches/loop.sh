#!/usr/bin/env bash
# Times the contest loop against peers and floors, in a clone of HEAD, and prints a Markdown table.
#
#   bash benches/loop.sh [first] [warm] [pasting] [round] [stress]     (default: all)
#
# Each figure but the first is the median of RUNS (5) runs, and the two sides take turns where they
# can. These variables change how it runs:
#
#   CLOCK=cpu        count user and system time, for a busy machine; `round` keeps the wall clock
#   KEEP=FOLDER      keep the clone and its builds for a later call
set -euo pipefail
export LC_ALL=C
unset CARGO_TARGET_DIR
repository=$(cd "$(dirname "$0")/.." && pwd)
runs=${RUNS:-5}
work=${KEEP:-$(mktemp -d)}
mkdir -p "$work"
work=$(cd "$work" && pwd)
clone=$work/clone log=$work/log round_id=

clean_up() {
    [[ -z $round_id ]] || kill "$round_id"
    [[ -n ${KEEP:-} ]] || rm -rf "$work"
}
trap clean_up EXIT

check_out() {
    [[ -d $clone ]] || git clone --quiet --no-checkout "$repository" "$clone"
    git -C "$clone" fetch --quiet origin HEAD
    git -C "$clone" checkout --quiet --force --detach "$(git -C "$repository" rev-parse HEAD)"
    git -C "$clone" clean --quiet -fd
    (cd "$clone" && cargo fetch --quiet)
}

# seconds COMMAND: how long the shell command takes in the clone.
seconds() {
    local TIMEFORMAT='%R %U %S' times
    times=$({ time { (cd "$clone" && eval "$1") >"$log" 2>&1; }; } 2>&1) || { cat "$log" >&2 && exit 1; }
    awk -v clock="${CLOCK:-wall}" '{ print clock == "cpu" ? $2 + $3 : $1 }' <<<"$times"
}

median() { printf '%s\n' "$@" | sort -g | sed -n "$((($# + 1) / 2))p"; }

# row WHAT SECONDS AGAINST SECONDS
row() {
    awk -v what="$1" -v ours="$2" -v against="$3" -v theirs="$4" \
        'BEGIN { printf "| %s | %.2f s | %s | %.2f s | %.2f |\n", what, ours, against, theirs, ours / theirs }'
}

# compare WHAT COMMAND AGAINST COMMAND: a first run of each warms it up.
compare() {
    local ours=() theirs=() run
    for ((run = 0; run <= runs; run++)); do
        ours+=("$(seconds "$2")")
        theirs+=("$(seconds "$4")")
    done
    row "$1" "$(median "${ours[@]:1}")" "$3" "$(median "${theirs[@]:1}")"
}

part_first() {
    local ours theirs
    rm -rf "$clone/target"
    ours=$(seconds 'cargo judge')
    rm -rf "$clone/target"
    theirs=$(seconds 'cargo build --release --bins')
    row 'the first `cargo judge`' "$ours" 'the first `cargo build --release`' "$theirs"
}

part_warm() {
    compare '`cargo judge poker`, nothing to build' 'cargo judge poker' \
        '`cargo run --release` on one sample' \
        'cargo run --quiet --release --bin poker <samples/poker/statement.in'
}

part_pasting() {
    local paste='cargo paste poker --judge atcoder'
    compare 'a checked paste of `poker` for `atcoder`' "$paste -o \"\$work/poker.rs\"" \
        '`rustc -O` on that paste' 'rustc -O --edition 2024 "$work/poker.rs" --out-dir "$work"'
    compare 'the same with `--use-crates`' "$paste --use-crates" 'the same without' "$paste"
}

# wait_for_line TEXT: reads the round's output up to a line that has the text.
wait_for_line() {
    local line
    while read -r -t 900 line <&3; do
        [[ $line != *"$1"* ]] || return 0
        [[ $line != *'failed]'* && $line != *'no paste]'* ]] || break
    done
    echo "the round never printed \`$1\`" >&2
    return 1
}

# time_save: starts a round, saves once, and sets `to_verdict` and `to_paste`.
time_save() {
    local saved judged
    exec 3< <(cd "$clone" && exec cargo round --port 0 -o "$work/paste.rs" 2>&1 </dev/null)
    round_id=$!
    wait_for_line 'each save is judged'
    # Each save changes the code, since an incremental build gets a new comment almost free.
    sed "s/\.abs()/.abs() % 1$RANDOM$RANDOM/" "$clone/benches/styles/itertools_search.rs" >"$work/draft"
    saved=$EPOCHREALTIME
    cp "$work/draft" "$clone/src/bin/short.rs"
    wait_for_line '1 accepted'
    judged=$EPOCHREALTIME
    wait_for_line 'samples passed with'
    read -r to_verdict to_paste < <(awk -v saved="$saved" -v judged="$judged" -v now="$EPOCHREALTIME" \
        'BEGIN { print judged - saved, now - saved }')
    kill "$round_id"
    wait "$round_id" || true
    round_id=
}

# The solution is a short one on proconio and itertools.
part_round() {
    local CLOCK=wall verdicts=() pastes=() floors=() run to_verdict to_paste
    local style=$clone/benches/styles/itertools_search.rs samples=$clone/samples/short
    mkdir -p "$samples"
    cp "$style" "$clone/src/bin/short.rs"
    sed -n 's|^// input: ||p' "$style" >"$samples/1.in"
    sed -n 's|^// output: ||p' "$style" >"$samples/1.out"
    echo 'judge = "codeforces"' >"$samples/problem.toml"
    for ((run = 0; run <= runs; run++)); do
        time_save
        verdicts+=("$to_verdict") pastes+=("$to_paste")
        floors+=("$(seconds 'rustc -O --edition 2021 "$work/paste.rs" --out-dir "$work"')")
    done
    row '`cargo round`, from a save to its checked paste for `codeforces`' "$(median "${pastes[@]:1}")" \
        '`rustc -O` on that paste' "$(median "${floors[@]:1}")"
    row '`cargo round`, from a save to its verdict' "$(median "${verdicts[@]:1}")" \
        '`rustc -O` on that paste' "$(median "${floors[@]:1}")"
}

part_stress() {
    seconds 'cargo build --bin poker' >/dev/null
    compare '`cargo stress poker`, 1000 cases' 'cargo stress poker --cases 1000' \
        'a shell loop that starts `poker`' \
        'for _ in {1..1000}; do target/debug/poker <samples/poker/statement.in; done'
}

shopt -s inherit_errexit
(($#)) || set -- first warm pasting round stress
for part; do
    declare -F "part_$part" >/dev/null || { echo "no part named $part; see the head of $0" >&2 && exit 2; }
done
printf '| what | time | against | its time | ratio |\n|---|--:|---|--:|--:|\n'
for part; do
    check_out
    "part_$part"
done
