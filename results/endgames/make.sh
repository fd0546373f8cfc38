#!/bin/sh
# Writes the tables in this folder again. The argument is the binary, if it is not on the path.
set -eu
hyperreach=${1:-hyperreach}
folder=$(dirname "$0")

# table FILE "ENDGAME..." "READING..." BOARD...
table() {
    file=$1 endgames=$2 readings=$3
    shift 3
    rows=$(
        for board; do for endgame in $endgames; do for reading in $readings; do
            "$hyperreach" endgame "$endgame" --board "$board" --check "$reading" --format csv || exit
        done; done; done
    )
    echo "$rows" | awk 'NR == 1 || !/^endgame,/' | cut -d, -f1-9 >"$folder/$file"
}

table games.csv KJK "inventor engine" 8x8 9x8 9x9 10x8 10x10 11x11 12x12 14x14
table squares.csv KJK "inventor engine" $(seq -f '%g^2' 3 24) 29^2
table rectangles.csv KJK inventor 15x13 20x13 30x13 15x14 20x14 30x14 40x14 16x15 20x15 30x15
table partners.csv "KJJK KNJK KBJK" "inventor engine" 8x8 9x8 9x9
table orthodox.csv "KQK KRK KBBK KBNK" inventor 8x8 9x8 9x9 10x10
