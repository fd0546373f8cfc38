#!/usr/bin/env bash
# Takes every figure in this folder again. It needs 8 GiB, a quarter of an hour and a quiet machine.
set -euo pipefail
cd "$(dirname "$0")"
hyperreach=${HYPERREACH:-../../target/release/hyperreach}

# Runs a CPU benchmark three times, into one CSV.
thrice() {
    for round in 1 2 3; do
        "$hyperreach" bench --backend cpu --repeat-for 3 --format csv "$@" | tail -n +$((round == 1 ? 1 : 2))
    done
}

"$hyperreach" bench --out ladder
thrice --board 32^6 --piece knight --piece queen --blocked > blocked.csv
thrice --board 32^6 --board 30^6 --board 33^6 --board 100^4 --board 8^10 --board 48^6 --piece knight > sides.csv
"${PYTHON:-python3}" ../../benches/peers.py --binary "$hyperreach" --format json > peers.json
