"""The engine's side of UCI."""
import random
import re
import subprocess
import threading
import unittest

from program import BUILD, ProgramTest

MATE_IN_ONE = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


class UciTest(ProgramTest):
    def script(self, *lines):
        return self.fairply("uci", stdin="".join(line + "\n" for line in lines)).stdout

    def best_moves(self, *lines):
        return re.findall(r"^bestmove (\S+)", self.script(*lines), re.M)


class Scripts(UciTest):
    def test_the_handshake_lists_the_options(self):
        lines = self.script("uci", "isready").splitlines()
        self.assertEqual(lines[-2:], ["uciok", "readyok"])
        self.assertTrue(lines[0].startswith("id name fairply") and lines[1].startswith("id author"))
        names = {re.match(r"option name (.*) type", line)[1] for line in lines[2:-2]}
        self.assertLessEqual({"Hash", "Threads", "MultiPV", "Ponder", "UCI_Chess960", "UCI_Variant", "VariantPath",
                              "Skill Level"}, names)

    def test_searches_sent_at_once_run_in_turn(self):
        text = self.script(MATE_IN_ONE, "go depth 5", "position startpos moves f2f3 e7e5 g2g4", "go mate 1")
        self.assertRegex(text, r"(?s)info depth 5 [^\n]*score mate 1 [^\n]*pv a1a8\nbestmove a1a8\n.*bestmove d8h4\n$")

    def test_a_full_queue_ends_an_endless_search_and_loses_nothing(self):
        moves = self.best_moves("go infinite", *["debug off".ljust(100000)] * 200, MATE_IN_ONE, "go depth 3")
        self.assertEqual(moves[1:], ["a1a8"])

    def test_space_case_and_unknown_words(self):
        text = self.script("\ufeffjoho \t isready\r", "setoption  name  multipv  value 3\r", "stop\rponderhit", "",
                           "debug on", "register later", "position   startpos\tmoves e2e4", "go fast depth 2")
        self.assertRegex(text, r"^readyok\n")
        self.assertNotIn("error", text)
        self.assertEqual(re.findall(r"info depth 2 .*multipv (\d)", text)[-3:], ["1", "2", "3"])

    def test_winning_chances(self):
        self.assertNotIn(" wdl ", self.script("go depth 2"))
        text = self.script("setoption name UCI_ShowWDL value true", "go depth 2", MATE_IN_ONE, "go depth 2")
        chances = [tuple(map(int, each)) for each in re.findall(r" wdl (\d+) (\d+) (\d+) ", text)]
        self.assertEqual(({sum(each) for each in chances}, chances[-1]), ({1000}, (1000, 0, 0)))

    def test_a_rating_holds_only_with_limit_strength(self):
        def nodes(*options):
            text = self.script(*(f"setoption name {each}" for each in options), "go nodes 30000")
            return int(re.findall(r" nodes (\d+)", text)[-1])
        self.assertEqual(nodes("UCI_Elo value 1200"), 30000)
        weak, strong = (nodes(f"UCI_Elo value {elo}", "UCI_LimitStrength value true") for elo in (1200, 2400))
        self.assertLess(weak, strong)

    def test_searchmoves(self):
        self.assertEqual(self.best_moves(MATE_IN_ONE, "go searchmoves e1e2 a1h8 depth 3"), ["e1e2"])

    def test_castling_follows_the_chess960_option(self):
        search = ["position fen 2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q - 0 1", "go depth 4 searchmoves e1a1"]
        self.assertEqual(self.best_moves(*search, "setoption name UCI_Chess960 value true", *search), ["e1c1", "e1a1"])

    def test_a_variant_spells_castling_by_that_option_too(self):
        search = ["position fen r3k3/8/8/8/8/8/8/4K2R[] w K - 0 1", "go depth 1 searchmoves e1h1"]
        text = self.script("setoption name UCI_Variant value crazyhouse", *search,
                           "setoption name UCI_Chess960 value true", *search)
        self.assertRegex(text, r"(?s) pv e1g1.*bestmove e1g1.* pv e1h1.*bestmove e1h1")

    def test_what_is_ignored_is_told(self):
        for line, told in [("go depht 9 depth 1", "warning: go has no 'depht'"),
                           ("go depth 9 depth 1", "warning: the later depth holds"),
                           ("go btime 900 depth 1", "warning: wtime is missing"),
                           ("go infinite movetime 5", "warning: go infinite has no limit of time"),
                           ("setoption name Ponder value yes", "error: Ponder is true or false"),
                           ("setoption Hash 5", "error: expected 'setoption name NAME'")]:
            self.assertIn("info string " + told, self.script(line))
        self.assertNotIn("info depth 2", self.script("go depth 5x"))
        self.assertRegex(self.script("help me", " \t", "isready"), r"^info string error: 'help' is no .*\nreadyok\n$")
        self.assertRegex(self.script("position fen k7/8/8/8/8/8/8/1K5R w K - 0 1"), "^info string warning: .* castle")

    def test_a_finished_game(self):
        text = self.script(MATE_IN_ONE + " moves a1a8", "go depth 3")
        self.assertEqual(text, "info depth 0 score mate 0\nbestmove 0000\n")

    def test_a_refused_position_leaves_none(self):
        for bad in ("fen 8/8/8/8/8/8/8/8 w - -", "fen 4k3/4R3/8/8/8/8/8/4K3 w - -", "fen", "", "startpos e2e4",
                    "startpos moves e2e5", "startpos moves " + "g1f3 g8f6 f3g1 f6g8 " * 60000):
            text = self.script(MATE_IN_ONE, "position " + bad, "go infinite", MATE_IN_ONE, "go depth 2")
            self.assertRegex(text, r"(?s)^info string error: .*bestmove 0000\n.*bestmove a1a8\n$")

    def test_bad_options_are_reported_and_change_nothing(self):
        for option in ("Hash value 0", "Threads value many", "MultiPV value 99999999999999999999",
                       "Nothing\x1b value 1", "UCI_Chess960 value perhaps", "Skill Level"):
            text = self.script("setoption name " + option, MATE_IN_ONE, "go depth 1")
            self.assertRegex(text, r"^info string error: [ -~]*\n(info depth 1 .*multipv 1 .*\n)+bestmove a1a8\n$")

    def test_spent_limits_still_give_a_legal_move(self):
        legal = {move["uci"] for move in self.status()["moves"]}
        orders = ["wtime -50 btime 0", "depth 0", "nodes 0", "movetime -1", "depth", "wtime 1 winc " + "9" * 30]
        moves = self.best_moves(*("go " + order for order in orders))
        self.assertEqual(len(moves), len(orders))
        self.assertLessEqual(set(moves), legal)

    def test_a_seed_repeats_a_weak_level(self):
        def choices(seed):
            return self.best_moves("setoption name Skill Level value 1", f"setoption name Seed value {seed}",
                                   *(f"position startpos moves {file}2{file}4\ngo" for file in "abcdefgh"))
        self.assertEqual(choices(5), choices(5))
        self.assertNotEqual(choices(5), choices(6))

    def test_every_go_in_a_jumble_is_answered(self):
        words = ("position startpos fen moves e2e4 e7e5 0000 k7/8/8/8/8/8/8/7K w b - setoption name value MultiPV 2 -1 "
                 "ucinewgame isready ponderhit depth nodes wtime infinite ponder searchmoves \0 \xff %s").split()
        dice = random.Random(1)
        verbs = ["go ", "position ", "position startpos ", ""]
        lines = [dice.choice(verbs) + " ".join(dice.choices(words, k=dice.randrange(6))) for _ in range(400)]
        self.assertEqual(len(self.best_moves(*lines, "stop")), sum(line.startswith("go ") for line in lines))


class Variants(UciTest):
    def test_the_goal_of_the_variant_is_the_mate(self):
        for name, fen, best in (("kingofthehill", "7k/8/8/8/8/2K5/8/8 w - - 0 1", "c3d4"),
                                ("3check", "7k/6pp/8/8/8/8/q7/1R2K3 w - - 1+3 0 1", "b1b8"),
                                ("crazyhouse", "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1", "N@f7"),
                                ("atomic", "4k3/3p4/8/8/8/8/8/3RK3 w - - 0 1", "d1d7")):
            text = self.script("setoption name UCI_Variant value " + name, "position fen " + fen, "go depth 4")
            self.assertRegex(text, rf"score mate 1 .*\nbestmove {best}\n$")

    def test_an_unknown_variant_is_not_played_as_chess(self):
        text = self.script("setoption name UCI_Variant value draughts", "position startpos", "go depth 1")
        self.assertRegex(text, r"(?s)^info string error: [^\n]*draughts.*bestmove 0000\n$")

    def test_a_variant_file_may_come_after_its_name(self):
        self.write("my variants.ini",
                   "[race:chess]\nflagPiece = n\nflagRegionWhite = h3\n\n[broken:chess]\nmaxRank = 99\n")
        text = self.script("setoption name UCI_Variant value race", "setoption name VariantPath value my variants.ini",
                           "uci", "go depth 3")
        self.assertRegex(text, r"(?s)error: my variants.ini:6:.* var race\n.*score mate 1 .*bestmove g1h3\n$")
        self.assertIn("error: missing.ini", self.script("setoption name VariantPath value missing.ini"))


class Conversations(unittest.TestCase):
    def setUp(self):
        self.engine = subprocess.Popen([BUILD / "fairply-uci"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                       text=True)
        watchdog = threading.Timer(120, self.engine.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)

    def tearDown(self):
        self.engine.communicate("quit\n")
        self.assertEqual(self.engine.returncode, 0)

    def ask(self, lines, answer):
        """Sends the lines, and returns all that is said up to the answer."""
        print(lines, file=self.engine.stdin, flush=True)
        heard = ""
        for line in self.engine.stdout:
            heard += line
            if re.match(answer, line):
                return heard
        self.fail(f"no {answer} after:\n{heard}")

    def test_isready_and_stop_during_a_search(self):
        self.assertNotIn("bestmove", self.ask("setoption name Threads value 2\ngo depth 100\nisready", "readyok"))
        self.assertNotIn("bestmove", self.ask("", r"info depth ([89]|\d\d) ") + self.ask("isready", "readyok"))
        self.assertRegex(self.ask("stop", "bestmove"), r"bestmove \w{4} ponder \w{4}\n")

    def test_infinite_and_ponder_wait_even_after_a_mate(self):
        for order, word in (("infinite", "stop"), ("ponder wtime 50 btime 50", "ponderhit"),
                            ("ponder movetime 1", "stop")):
            self.ask(f"{MATE_IN_ONE}\ngo {order} depth 6", "info depth 6")
            self.assertEqual(self.ask("isready", "readyok"), "readyok\n")
            self.assertTrue(self.ask(word, "bestmove").endswith("bestmove a1a8\n"))

    def test_ponderhit_starts_the_clock(self):
        self.ask("go ponder wtime 1 btime 1", "info depth 9")
        self.ask("ponderhit", "bestmove")

    def test_quit_during_a_search(self):
        self.ask("go depth 100", "info depth 2")


unittest.main()
