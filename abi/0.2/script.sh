#!/bin/sh
# A script written against this release, run in a copy of stored/. It must always print script.out. Never change it.
# It shows only what a script may rely on: exit statuses, JSON fields and file formats, and not the words of messages.
set -u

# Prints some fields of each line of JSON; a.0.b is a path.
pick() {
    python3 -c '
import functools, json, sys
for line in sys.stdin:
    step = lambda value, key: value[int(key) if key.isdigit() else key]
    print(json.dumps([functools.reduce(step, path.split("."), json.loads(line)) for path in sys.argv[1:]]))' "$@"
}

fairply perft 2 --variant duck
fairply status --json --variant duck e4,d5 e5,d6 | pick fen turn
fairply analyse --variant progressive --depth 6 --json e4 a6,a5 | pick lines.0.mate lines.0.wdl
fairply annotate --json --quiet --player black annotated.pgn | pick game white black.blunders notes.0.ply notes.0.grade notes.0.refutation
fairply variants balance gardner --games 2 --nodes 50 --seed 1 --json 2>/dev/null | pick variant games nodes seed pieces.0.piece
fairply pgn filter --white-material 'KQR2B2N2P8vKQR2B2N2P7' --to csv --columns Result,plies annotated.pgn 2>/dev/null
fairply pgn export --notation uci --max-plies 2 --no-comments annotated.pgn | grep e2e4
printf 'setoption name UCI_ShowWDL value true\nposition fen 8/8/8/8/8/1k6/7r/K7 b\ngo depth 3\n' | fairply-uci | grep -o -m 1 'wdl 1000 0 0'

echo "What users stored:"
printf 'b3\n' | fairply -i saved.pgn -o resumed.pgn --variants mine.ini >/dev/null
fairply pgn export --to jsonl --variants mine.ini resumed.pgn | pick tags.White tags.TimeControl moves
printf 'b3\n' | fairply -i game.snapshot -o snapshot.pgn >/dev/null
fairply pgn export --to jsonl --variants mine.ini snapshot.pgn game.kif xiangqi.pgn | pick tags.Variant moves fen
fairply annotate --quiet annotated.pgn | grep -c '%coach 4' # the old note is replaced, not doubled
fairply pgn stats --json --line e4 annotated.pgn 2>/dev/null | pick games moves.0.name # with an index that is stale
fairply eval --variants mine.ini --variant puddle --weights puddle.weights >/dev/null; echo "weights $?"
fairply eval --weights puddle.weights 2>/dev/null; echo "of another variant $?"
fairply learn --variants mine.ini --variant puddle --nodes 1000 --games-file puddle.games -o puddle.weights -q >/dev/null
echo "learning goes on $?"
for store in "$@"; do
    fairply games verify --db "$store" >/dev/null; echo "verify $?"
    fairply games list --json --db "$store" | pick variant white black plies revision events result termination
    fairply games export --db "$store" | fairply pgn export --to jsonl --variants mine.ini | pick moves fen
    first=$(fairply games export --db "$store" | sed -n 's/^\[GameId "\(.*\)"\]/\1/p' | head -n 1)
    fairply games events "$first" --json --db "$store" | pick id event revision
done
