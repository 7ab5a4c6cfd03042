"""fairply learn, and the commands that take its weights."""
import json
import re
import signal
import subprocess
import unittest

from program import FAIRPLY, ProgramTest

RULES = """[mine:chess]
maxFile = e
maxRank = 6
castling = false
doubleStep = false
promotionRegionWhite = *6
mustCapture = true
startFen = rnbqk/ppppp/5/5/PPPPP/RNBQK w - - 0 1
"""
MINE = "--variants", "mine.ini", "--variant", "mine"


class LearnTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("mine.ini", RULES)

    def learn(self, nodes, *words, **more):
        return self.fairply("learn", *MINE, "--nodes", nodes, "--threads", 2, "--seed", 1, "--width", 32,
                            "-o", "mine.weights", *words, **more)

    def games_in(self, done):
        return int(re.search(r"learnt from (\d+) games", done.stdout)[1])


class Learning(LearnTest):
    def test_a_little_learning_beats_none(self):
        done = self.learn(8_000_000)
        self.assertRegex(done.stderr, r"(?m)^ +1 +0:\d\d +\d+ +\+\d+ =\d+ -\d+ +\d+% +(kept|dropped)$")
        score = json.loads(self.fairply("match", *MINE, "engine,weights=mine.weights", "engine,weights=none",
                                        *"--nodes 200 --games 200 --random-plies 4 --seed 1 --json -q".split()).stdout)
        self.assertGreater(score["elo_low"], 0)

    def test_it_goes_on_from_its_files(self):
        first = self.games_in(self.learn(1_000_000, "--games-file", "mine.games"))
        size = (self.folder / "mine.games").stat().st_size
        self.assertGreater(self.games_in(self.learn(3_000_000, "--games-file", "mine.games")), first)
        self.assertGreater((self.folder / "mine.games").stat().st_size, 2 * size)

    def test_ctrl_c_leaves_whole_files(self):
        words = [FAIRPLY, "learn", *MINE, "--games-file", "mine.games", "-o", "mine.weights"]
        with subprocess.Popen(words, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as learning:
            self.assertIn("Round", learning.stderr.readline())
            learning.stderr.readline()
            learning.send_signal(signal.SIGINT)
            self.assertIn("mine.weights has", learning.communicate(timeout=120)[0])
        self.assertEqual(learning.returncode, 128 + signal.SIGINT)
        self.learn(1000, "--games-file", "mine.games")

    def test_games_are_saved_when_the_weights_cannot_be(self):
        (self.folder / "gone").mkdir()
        words = [FAIRPLY, "learn", *MINE, *"--weights none --games-file mine.games -o gone/mine.weights".split()]
        with subprocess.Popen(words, cwd=self.folder, stderr=subprocess.PIPE, text=True) as learning:
            self.assertIn("Round", learning.stderr.readline())
            before = (self.folder / "mine.games").stat().st_size
            (self.folder / "gone").rename(self.folder / "moved")
            self.assertIn("gone/mine.weights", learning.stderr.read())
        self.assertEqual(learning.returncode, 1)
        self.assertGreater((self.folder / "mine.games").stat().st_size, before)

    def test_it_replaces_no_file_that_is_not_its_own(self):
        self.write("mine.weights", "my notes")
        self.assertIn("mine.weights: This is not a file of fairply's weights", self.learn(1000, status=1).stderr)
        self.write("notes", "my notes")
        refused = self.fairply("learn", "-o", "new", "--games-file", "notes", status=1)
        self.assertIn("not a file of games", refused.stderr)
        self.assertEqual([self.read("mine.weights"), self.read("notes")], ["my notes"] * 2)

    def test_bad_options(self):
        for words, told in [("", "name the file"), ("-o w --minutes 0", "above 0"),
                            ("-o w --width 40", "multiple of 32"),
                            ("-o -", "standard output")]:
            self.assertIn(told, self.fairply("learn", *words.split(), status=2).stderr)


class Using(LearnTest):
    weights = None

    def setUp(self):
        super().setUp()
        if not Using.weights:
            self.learn(1_000_000)
            Using.weights = (self.folder / "mine.weights").read_bytes()
        self.write("mine.weights", Using.weights)

    def test_each_command_takes_them(self):
        for words in ["eval"], ["analyse", "--depth", 3, "--json"]:
            plain, learnt = (re.sub('"milliseconds": *[0-9]+', "", self.fairply(*words, *MINE, *more).stdout)
                             for more in ([], ["--weights", "mine.weights"]))
            self.assertNotEqual(plain, learnt)
        learnt, derived = (self.fairply("play", *MINE, "--weights", weights, "--movetime", 5, stdin="hint\na3\nquit\n")
                           for weights in ("mine.weights", "none"))
        self.assertNotEqual(*(re.search("Hint: .*", each.stdout)[0] for each in (learnt, derived)))
        report = self.fairply("variants", "balance", "mine", *MINE[:2], "--weights", "mine.weights",
                              "--games", 2).stdout
        self.assertIn("as learnt from", report)

    def test_each_command_refuses_them_for_another_variant(self):
        for words in ["eval --weights W", "analyse --weights W", "play --weights W",
                      "variants balance chess --weights W",
                      "match engine,weights=W engine --depth 1", "learn --weights W -o other", "learn -o W"]:
            done = self.fairply(*words.replace("W", "mine.weights").split(), status=1)
            self.assertIn("mine.weights: These weights are for \"mine\", not for \"standard\"", done.stderr, words)

    def test_practice_refuses_them_for_another_variant(self):
        self.write("game.pgn", "1. f3 e5 2. g4 Qh4# 0-1")
        told = self.fairply("train", "game.pgn", "--weights", "mine.weights", stdin="", status=1).stderr
        self.assertIn("mine.weights: ", told)

    def test_a_change_of_rules_is_noticed(self):
        self.write("mine.ini", RULES.replace("mustCapture = true", ""))
        self.assertIn("with other rules", self.fairply("eval", *MINE, "--weights", "mine.weights", status=1).stderr)

    def test_uci(self):
        def answer(*lines):
            return self.fairply("uci", stdin="\n".join([*lines, "position startpos", "go depth 1\n"])).stdout
        mine = "setoption name VariantPath value mine.ini", "setoption name UCI_Variant value mine"
        weights = "setoption name EvalFile value mine.weights"
        self.assertNotEqual(*(re.search(r"score cp \S+", answer(*mine, more))[0] for more in ("", weights)))
        self.assertRegex(answer(weights), r'error: .*not for "standard".*\nbestmove 0000')
        self.write("mine.weights", (self.folder / "mine.weights").read_bytes()[:-9])
        self.assertRegex(answer(*mine, weights), r"(?s)error: .*cut short.*\nbestmove 0000")


unittest.main()
