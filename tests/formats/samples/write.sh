#!/usr/bin/env bash
# Writes each sample that is missing, with the given `crowntick`. A released sample is never written again: a new
# version of a format adds a sample beside it.
set -euo pipefail
crowntick=$(realpath "$1")
cd "$(dirname "$0")"

[ -e replay-1.ron ] || "$crowntick" run scenario.ron --mod mod.ron --replay replay-1.ron
[ -e snapshot-1.json ] || "$crowntick" run scenario.ron --mod mod.ron --snapshot snapshot-1.json --snapshot-at 112
[ -e trace-1.jsonl.gz ] || "$crowntick" run scenario.ron --mod mod.ron --trace trace-1.jsonl.gz
[ -e raid-replay-1.ron ] || "$crowntick" run raid.ron --replay raid-replay-1.ron
[ -e raid-snapshot-1.json ] || "$crowntick" run raid.ron --snapshot raid-snapshot-1.json --snapshot-at 60
[ -e results-1.jsonl ] || "$crowntick" tournament decks.csv --games 2 --bot random --results results-1.jsonl
[ -e sandbox-replay-1.ron ] || "$crowntick" run sandbox.ron --replay sandbox-replay-1.ron
[ -e sandbox-snapshot-1.json ] || "$crowntick" run sandbox.ron --snapshot sandbox-snapshot-1.json --snapshot-at 112
[ -e converted-1.jsonl.gz ] || "$crowntick" convert ../../recordings/royalegym.msgpack.gz --out converted-1.jsonl.gz
[ -e modded-results-1.jsonl ] ||
    "$crowntick" batch --season 16.402.22 --set elixir.start=8 --games 2 --bot random --results modded-results-1.jsonl
