#!/usr/bin/env bash
# Counts the knight's cells on the lattices again. It takes about a minute and 3 GiB.
set -euo pipefail
cd "$(dirname "$0")"
hyperreach=${HYPERREACH:-../../target/release/hyperreach}

for axes_and_moves in 3:100 4:60 5:40 6:30 7:18 8:14; do
    axes=${axes_and_moves%:*}
    for mode in exact within; do
        "$hyperreach" reach --board "inf^$axes" --piece knight --mode $mode \
            --moves "${axes_and_moves#*:}" --format bfile > "knight-${axes}d-$mode.txt"
    done
done
