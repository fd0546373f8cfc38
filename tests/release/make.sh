#!/usr/bin/env bash
# Writes kept/ with a release's binary: its files, its answers to commands.txt, and its flags.
set -euo pipefail
release=$(realpath "${1:?give the binary of the release}")
cd "$(dirname "$0")"
rm -rf kept && mkdir kept && cd kept

for board in 2 7 9; do
    "$release" boards "fibonacci-$board" > "fibonacci-$board.toml"
done
"$release" reach --board 5x4x3 --piece knight --from corner --moves 2 \
    --save cells.npy --save-distance distances.npy > /dev/null
"$release" reach --board 3x3x2 --piece rook --moves 2 --bare --cell-size 2 --every-section --out set > /dev/null
"$release" study --side 4 --dims 2 --piece rook --from center --no-images --out study > /dev/null

while read -ra words; do
    "$release" "${words[@]}" --format json | tr -d '\n' | tr -s ' '
    echo
done < ../commands.txt > answers.jsonl

for command in reach study bench devices pieces boards endgame 'joker perft' 'joker replay' 'joker moves'; do
    # shellcheck disable=SC2086
    "$release" $command --help | sed -nE "s/^ {2,6}(-[a-z], )?(--[a-z-]+).*/$command \2/p"
done > flags.txt
