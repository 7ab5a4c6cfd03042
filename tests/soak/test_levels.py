import json
import subprocess
import unittest

from program import FAIRPLY

TOP_LEVEL = 10


class Levels(unittest.TestCase):
    def test_each_level_beats_the_one_below(self):
        """Level 0 moves at random. Only full strength, which has no limit of its own, reaches the node limit."""
        for level in range(1, TOP_LEVEL + 1):
            with self.subTest(level):
                score = json.loads(subprocess.check_output(
                    [FAIRPLY, "match", f"engine,level={level}", f"engine,level={level - 1}",
                     *"--nodes 200000 --sprt 0,150 --random-plies 4 --seed 1 --adjudicate --json --quiet".split()]))
                print(f"level {level}: +{score['wins']} ={score['draws']} -{score['losses']}", flush=True)
                self.assertEqual(score["sprt"]["accepted"], "H1")


unittest.main()
