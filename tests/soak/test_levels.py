import json
import unittest

from program import ProgramTest

TOP_LEVEL = 10


class Levels(ProgramTest):
    def test_each_level_beats_the_one_below(self):
        """Full strength has no limit of its own, so it gets what it searches in about a fifth of a second."""
        for level in range(1, TOP_LEVEL + 1):
            with self.subTest(level):
                score = json.loads(self.fairply(
                    "match", f"engine,level={level}", f"engine,level={level - 1}", "--nodes", 200000, "--games",
                    60 if level < 9 else 30, "--random-plies", 4, "--seed", 1, "--adjudicate", "--concurrency", 2,
                    "--json", "--quiet").stdout)
                print(f"level {level}: +{score['wins']} ={score['draws']} -{score['losses']}", flush=True)
                self.assertGreater(score["elo_low"], 0)


unittest.main()
