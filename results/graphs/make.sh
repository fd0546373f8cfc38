#!/bin/sh
# Writes the tables and charts in this folder again. The argument is the binary, if it is not on the path.
set -eu
hyperreach=${1:-hyperreach}
folder=$(dirname "$0")

"$hyperreach" graph --side 4-12 --dims 2-6 --piece knight --out "$folder/knight"

# The routes of 0 to 12 moves that end where they began. An odd number of moves has none.
rows=$(
    echo dims,moves,closed_routes
    for dims in 2 3 4 5 6; do
        terms=$("$hyperreach" reach --board "inf^$dims" --piece knight --count walks --moves 12 \
            --to center --format bfile) || exit
        echo "$terms" | awk -v dims="$dims" '$1 % 2 == 0 { print dims "," $1 "," $2 }'
    done
)
echo "$rows" >"$folder/closed-routes.csv"
