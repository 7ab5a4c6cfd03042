"""Builds a tree of its own with ThreadSanitizer, and runs there all that uses threads."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import BUILD, ROOT, require

TREE = BUILD / "thread"
C_SUITES = ["test_threads", "test_store"]
PROGRAM_SUITES = ["annotate", "balance", "book", "engine", "learn", "match", "openings", "opponents", "pgn",
                  "pgn_filters", "pgn_index", "server_analysis", "server_games", "server_http", "server_workshop",
                  "train", "uci", "view"]
RACE = """
#include <pthread.h>
int shared;
void *add(void *unused) { shared++; return unused; }
int main(void) { pthread_t other; pthread_create(&other, 0, add, 0); add(0); return pthread_join(other, 0); }
"""


def setUpModule():
    subprocess.run(["cmake", "-S", ROOT, "-B", TREE, "--log-level=NOTICE", f"-DCMAKE_C_COMPILER={require('clang')}",
                    "-DCMAKE_C_FLAGS_RELEASE=-O1", "-DFAIRPLY_SANITIZE=thread", "-DFAIRPLY_TESTS=ON"], check=True)
    subprocess.run(["cmake", "--build", TREE, "--parallel", str(os.cpu_count()), "--target", "fairply_products",
                    "bench_make_games", *C_SUITES], check=True)


def run_watched(*words):
    """Returns the run and the reports. Those go to files, since a suite may kill a process or ignore its messages."""
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
                              env=os.environ | {"TSAN_OPTIONS": f"log_path={folder}/report"})
        return done, "".join(path.read_text() for path in Path(folder).iterdir())


class Races(unittest.TestCase):
    def assert_clean(self, *words):
        done, reports = run_watched(*words)
        self.assertFalse(reports, reports)
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_a_race_would_be_seen(self):
        subprocess.run([require("clang"), "-fsanitize=thread", "-xc", "-", "-o", TREE / "race"], input=RACE, text=True,
                       check=True)
        self.assertIn("data race", run_watched(TREE / "race")[1])

    def test_commands(self):
        for line in ("perft 6 --threads 4 --hash 1", "analyse --threads 4 --depth 9 --lines 2",
                     "match engine,threads=2 engine --nodes 500 --games 8 --concurrency 4 --random-plies 2"):
            with self.subTest(line):
                self.assert_clean(TREE / "fairply", *line.split())

    def test_suites(self):
        for name in [f"unit/{name}" for name in C_SUITES] + [f"cli/test_{name}" for name in PROGRAM_SUITES]:
            with self.subTest(name):
                self.assert_clean("ctest", "--test-dir", TREE, "--output-on-failure", "--no-tests=error",
                                  "--tests-regex", f"^{name}$")


unittest.main()
