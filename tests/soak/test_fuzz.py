"""Each fuzz target under libFuzzer and the sanitizers, for ten minutes or for FUZZ_SECONDS, one on each core."""
import os
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from program import BUILD, ROOT, require

SECONDS = os.environ.get("FUZZ_SECONDS", "600")


def fuzz(target):
    return subprocess.run(["sh", ROOT / "fuzz/run.sh", target, SECONDS], stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace",
                          env={"FUZZ_BUILD": str(BUILD / "fuzzing"), **os.environ})


class Fuzzers(unittest.TestCase):
    def test_no_target_finds_a_fault(self):
        require("clang")
        targets = sorted(path.stem for path in (ROOT / "fuzz/targets").glob("*.c"))
        self.assertIn("pgn", targets)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for target, run in zip(targets, pool.map(fuzz, targets)):
                with self.subTest(target):
                    self.assertEqual(run.returncode, 0, run.stdout[-8000:])
                    self.assertRegex(run.stdout, r"Done [1-9]\d* runs")
                    print(target, run.stdout[run.stdout.rindex("Done "):].splitlines()[0], flush=True)


unittest.main()
