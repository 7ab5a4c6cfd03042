"""Fixed runs may not grow dearer unnoticed. Callgrind counts instructions exactly, on every path but AVX-512.

The counts in instruction_counts.json are for gcc 12 on x86-64. After a deliberate change, run this with --record.
"""
import json
import platform
import re
import subprocess
import sys
import unittest
from pathlib import Path

from program import BUILD, FAIRPLY, ProgramTest, require

RECORD = Path(__file__).with_name("instruction_counts.json")
RECORDS = "--record" in sys.argv
TOLERANCE = 0.03
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
WALK = BUILD / "bench/bench_walk"

compiler = "".join(path.read_text() for path in BUILD.glob("CMakeFiles/*/CMakeCCompiler.cmake"))
if platform.machine() != "x86_64" or 'ID "GNU"' not in compiler or 'COMPILER_VERSION "12.' not in compiler:
    print("the counts are for gcc 12 on x86-64")
    sys.exit(77)


def runs(games):
    for backend in ("portable", "popcnt", "bmi2"):
        yield f"perft {backend}", [FAIRPLY, "perft", 4, "--threads", 1, "--fen", KIWIPETE, "--backend", backend]
        yield f"list {backend}", [WALK, "list", 4, KIWIPETE, backend]
    yield "count bmi2", [WALK, "count", 4, KIWIPETE, "bmi2"]
    for variant, depth in (("capablanca", 4), ("crazyhouse", 4), ("xiangqi", 3)):
        yield f"perft {variant}", [FAIRPLY, "perft", depth, "--threads", 1, "--variant", variant]
    yield "pgn check", [FAIRPLY, "pgn", "check", "--threads", 1, "--backend", "bmi2", games]
    yield "pgn export", [FAIRPLY, "pgn", "export", "--to", "pgn", "--threads", 1, "--backend", "bmi2", games]


class InstructionCounts(ProgramTest):
    def count(self, words):
        done = subprocess.run([require("valgrind"), "--tool=callgrind", "--callgrind-out-file=calls", *map(str, words)],
                              cwd=self.folder, capture_output=True, text=True, check=True)
        return int(re.search(r"Collected : (\d+)", done.stderr)[1])

    def test_no_run_has_grown(self):
        games = b"".join(subprocess.check_output([BUILD / "bench/bench_make_games", *words])
                         for words in (["1000"], ["300", "clocks"]))
        start_up = {FAIRPLY: self.count([FAIRPLY, "--version"]), WALK: 0}
        counts = {name: self.count(words) - start_up[words[0]] for name, words in runs(self.write("games.pgn", games))}
        if RECORDS:
            RECORD.write_text(json.dumps(counts, indent=2) + "\n")
        recorded = json.loads(RECORD.read_text())
        for name, count in counts.items():
            with self.subTest(name):
                self.assertLess(count / recorded[name], 1 + TOLERANCE)


unittest.main(argv=sys.argv[:1])
