"""Twenty games of each level against the one below, and against a random mover in each variant."""
import subprocess
import unittest

from program import BUILD


class Strength(unittest.TestCase):
    def test_long_matches(self):
        subprocess.run([BUILD / "tests/test_search_strength", "20"], check=True)


unittest.main()
