"""The seeded tests of the verdicts, on twenty times as many positions."""
import subprocess
import unittest

from program import BUILD


class Proofs(unittest.TestCase):
    def test_no_verdict_is_wrong(self):
        subprocess.run([BUILD / "tests/test_winnable_proofs", "20"], check=True)


unittest.main()
