import gzip
import json
import math
import re
import signal
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from mock_engine import MockEngineTest
from program import BUILD, FAIRPLY, require

STOCKFISH = require("stockfish")
WEAK = "engine,level=1"
MATE_IN_ONE = "7k/8/6K1/8/8/8/8/R7 w - -"


class MatchTest(MockEngineTest):
    def match(self, *words, **more):
        done = self.fairply("match", *words, "--json", "-o", "games.pgn", "--force", **more)
        self.messages = done.stderr
        return json.loads(done.stdout)

    def tags(self, name):
        return re.findall(rf'\[{name} "(.*)"\]', self.read("games.pgn"))

    def movetexts(self):
        return [" ".join(re.sub(r"\{.*?\}|\d+\.\.\.", "", text, flags=re.S).split())
                for text in self.read("games.pgn").split("\n\n")[1::2]]


class Matches(MatchTest):
    def test_each_opening_is_played_with_both_colours(self):
        lines = "1. e4 e5 *\n\n1. d4 {a comment} d5 (1... f5) *\n"
        for content in lines, gzip.compress(lines.encode()), lines.encode("utf-16"):
            self.write("starts", content)
            self.match(WEAK + ",name=A,,B", WEAK, "--starts", "starts", "--games", 5, "--max-moves", 2)
            self.assertEqual(self.tags("White"), ["A,B", "fairply level 1"] * 2 + ["A,B"])
            self.assertEqual([text[:8] for text in self.movetexts()],
                             ["1. e4 e5"] * 2 + ["1. d4 d5"] * 2 + ["1. e4 e5"])
            self.assertEqual([len(text.split()) for text in self.movetexts()], [10] * 5)
            self.assertEqual(set(self.tags("Termination")), {"adjudication"})

    def test_epd_as_people_save_it(self):
        self.write("starts", f'\ufeff# mates\r\n\r\n{MATE_IN_ONE} id "one";\r\n  r7/8/8/8/8/6k1/8/7K b - - 0 1')
        score = self.match("engine", "engine", "--depth", 2, "--starts", "starts", "--games", 4)
        self.assertEqual((score["wins"], score["losses"], score["pairs"], score["elo"]), (2, 2, [0, 0, 2, 0, 0], 0))
        self.assertEqual(self.movetexts(), ["1. Ra8# 1-0"] * 2 + ["Ra1# 0-1"] * 2)
        self.assertEqual(self.tags("White")[:2], ["fairply (1)", "fairply (2)"])
        self.assertEqual((set(self.tags("Termination")), set(self.tags("Ending"))), ({"normal"}, {"checkmate"}))

    def test_the_score_by_colour_and_games_that_repeat(self):
        score = self.match("engine", "engine", "--depth", 2, "--fen", MATE_IN_ONE, "--games", 4)
        self.assertEqual([score[key] for key in ("wins", "white_wins", "black_wins", "distinct_games")], [2, 4, 0, 1])
        self.assertIn("3 of the 4 games had the same moves", self.messages)

    def test_every_reader_of_epd_skips_comments_and_notes(self):
        self.write("starts", f"% mates / 1\n ; and more\n\n# of them\r{MATE_IN_ONE} ; v=31\n% the end")
        self.match("engine", "engine", "--depth", 2, "--starts", "starts", "--games", 2)
        self.assertEqual(self.movetexts(), ["1. Ra8# 1-0"] * 2)
        self.assertEqual(self.fairply("winnable", "starts").stdout.count("\n"), 1)
        self.assertIn("Checkmate", self.fairply("-i", "starts", stdin="Ra8\n").stdout)
        self.write("starts", "% one\n% two\n  8/8/9 w")
        for words in (["-i", "starts"], ["match", WEAK, WEAK, "--starts", "starts"], ["winnable", "starts"]):
            self.assertIn("starts:3:3:", self.fairply(*words, status=1).stderr)

    def test_a_bad_opening_is_named_before_any_game(self):
        for content, cause in [("1. e4 *\n\n1. e4 e4 *", "starts:3:"), ("", "no opening"),
                               ("1. f3 e5 2. g4 Qh4# 0-1", "starts:1:1: The game is already over"),
                               (f"{MATE_IN_ONE}\n\n8/8/8/8/8/8/8/K7 w - -", "starts:3:1: Black has no king")]:
            self.write("starts", content)
            done = self.fairply("match", WEAK, WEAK, "--starts", "starts", "-o", "games.pgn", status=1)
            self.assertIn(cause, done.stderr)
            self.assertFalse((self.folder / "games.pgn").exists())

    def test_a_seed_repeats_a_match_on_any_number_of_threads(self):
        def games(seed, concurrency):
            self.match(WEAK, "engine,level=0", "--games", 6, "--random-plies", 2, "--max-moves", 10, "--seed", seed,
                       "--chess960", "random", "--concurrency", concurrency)
            return sorted(zip(self.tags("Round"), self.tags("FEN"), self.movetexts()))
        first = games(1, 1)
        self.assertEqual(first, games(1, 3))
        self.assertNotEqual(first, games(2, 1))
        self.assertEqual((len({game[1] for game in first}), first[0][1]), (3, first[1][1]))

    def test_an_existing_file_is_kept(self):
        self.write("games.pgn", "1. e4 *")
        words = "match", WEAK, WEAK, "--games", 1, "--max-moves", 1, "-o", "games.pgn"
        self.assertIn("--append", self.fairply(*words, status=1).stderr)
        self.fairply(*words, "--append")
        self.assertTrue(self.read("games.pgn").startswith('1. e4 *\n[Event "Match"]'))
        self.assertIn("cannot write", self.fairply(*words, "-o", "/dev/full", status=1).stderr)

    def test_only_a_finished_game_touches_an_existing_file(self):
        words = "--games", 1, "--max-moves", 1, "-o", "games.pgn"
        self.write("games.pgn", "1. e4 *")
        for way in "--force", "--append":
            self.fairply("match", WEAK, "uci:./nonesuch", *words, way, status=1)
            self.fairply("match", WEAK, self.mock(), "--variant", "atomic", *words, way, status=1)
            done = self.fairply("match", WEAK, WEAK, "--starts", "./games.pgn", *words, way, status=1)
            self.assertIn("also the file of --starts", done.stderr)
            self.assertEqual(self.read("games.pgn"), "1. e4 *")
        self.fairply("match", WEAK, WEAK, *words, "--force", "--games", 2)
        self.assertTrue(self.read("games.pgn").startswith("[Event"))
        self.assertEqual(self.tags("Round"), ["1", "2"])

    def test_games_are_added_only_to_plain_text(self):
        zstd = b"\x28\xb5\x2f\xfd\x20\x07\x39\x00\x001. e4 *"
        for content in gzip.compress(b"1. e4 *"), zstd, "1. e4 *".encode("utf-16"):
            path = self.write("games.pgn", content)
            self.assertIn("cannot add to", self.fairply("match", WEAK, WEAK, "-o", path, "--append", status=1).stderr)
            self.assertEqual(path.read_bytes(), content)

    def test_the_clock_tags(self):
        for clocks, expected in [((), [["-"], [], []]), (("--clock", 1), [["60"], [], []]),
                                 (("--clock", 1, "--second-clock", "60s"), [["60"], [], []]),
                                 (("--clock", 1, "--second-clock", 2), [[], ["60"], ["120"]])]:
            score = self.match(WEAK, WEAK, "--games", 1, "--max-moves", 1, *clocks)
            self.assertEqual([self.tags(side + "TimeControl") for side in ("", "White", "Black")], expected)
        self.assertRegex(self.tags("Date")[0], r"^\d{4}\.\d\d\.\d\d$")
        self.assertIsNone(score["elo"], "half a pair tells no difference")

    def test_wrong_usage_names_the_cause(self):
        for words, cause in [([], "two players"), (["engine,levle=2"], "no setting 'levle'"), (["uci:"], "Name the"),
                             (["engine,level=11"], "from 0 to 10"), (["engine,level"], "NAME=VALUE"),
                             (["person:Guest"], "person cannot"), (["engine", "--sprt", "5,0"], "lower first"),
                             (["engine", "--sprt", "nan,1"], "lower first"), (["engine", "--clock", "-"], "no time"),
                             (["engine", "-o", "-", "--json"], "cannot share")]:
            self.assertIn(cause, self.fairply("match", "engine", *words, status=2).stderr)


class Statistics(MatchTest):
    def scripted(self, won, level, *words):
        """The mock loses by an illegal move, unless the engine starts a level opening and takes the last piece."""
        self.write("starts", "4k3/8/8/8/8/8/8/R3K3 w - -\n" * won + "7k/8/8/8/8/8/4r3/4K3 w - -\n" * level)
        return self.match("engine,depth=1", self.mock("e2e5"), "--starts", "starts", "--depth", 1, *words, status=1)

    def test_elo_and_its_interval(self):
        score = self.scripted(1, 3, "--games", 8)
        self.assertEqual((score["wins"], score["draws"], score["pairs"]), (5, 3, [0, 0, 0, 3, 1]))
        self.assertAlmostEqual(score["elo"], 400 * math.log10(6.5 / 1.5))
        # Upwards only the two observed scores gain weight, so the end is that of a binomial likelihood interval.
        share = 4 * (1 / (1 + 10 ** (-score["elo_high"] / 400)) - 0.75)
        self.assertAlmostEqual(2 * (math.log(0.25 / share) + 3 * math.log(0.75 / (1 - share))), 3.841459, places=4)
        self.assertLess(score["elo_low"], score["elo"])

    def test_the_sequential_test_stops_at_its_bound(self):
        score = self.scripted(1, 0, "--sprt", "0,400")
        # While every pair is won, each adds the log of the ratio of the expected scores.
        self.assertEqual((score["wins"], score["elo"], score["sprt"]["accepted"]), (10, None, "H1"))
        self.assertAlmostEqual(score["sprt"]["llr"], 5 * math.log(10 / 11 / 0.5))
        score = self.match(self.mock(), self.mock(), "--depth", 1, "--sprt", "0,400")
        self.assertEqual((score["wins"], score["losses"], score["sprt"]["accepted"]), (0, 0, "H0"))


class Programs(MatchTest):
    def test_what_a_program_is_told(self):
        self.write("starts", "1. Nf3 Nf6 *")
        self.match(self.mock(settings=",log file=a b,,c,clear hash=,nodes=9", score="mate -3"), "engine,depth=1",
                   "--clock", "40/2+3", "--second-clock", "1", "--starts", "starts", "--games", 1, "--max-moves", 1)
        self.assertEqual([line for line in self.read("heard").splitlines() if line != "isready"], [
            "uci", "setoption name Threads value 1", "setoption name OwnBook value false",
            "setoption name Ponder value false", "setoption name Log File value a b,c", "setoption name Clear Hash",
            "ucinewgame", "position startpos moves g1f3 g8f6",
            "go wtime 120000 btime 60000 winc 3000 movestogo 39 nodes 9", "stop", "quit"])
        self.assertRegex(self.read("games.pgn"), r"2\. Ng1 \{ \[%eval #-3,7\] \[%clk 0:0[12]:")
        self.assertEqual((self.tags("White"), self.tags("BlackTimeControl")), (["Mock?"], ["60"]))

    def test_repetition_draws_and_agreement_adjudicates(self):
        self.match(self.mock(), self.mock(), "--depth", 1, "--games", 1)
        self.assertEqual(self.tags("Ending"), ["threefold_repetition"])
        self.match("engine", "engine", "--depth", 2, "--games", 1, "--adjudicate", "--fen",
                   "rnb1kbn1/pppppppp/8/8/8/8/PPPPPPPP/1N2K1N1 w - -")
        self.assertEqual((self.tags("Ending"), self.tags("Result")), (["adjudication"], ["0-1"]))

    def test_real_programs_play_chess_and_chess960(self):
        for start in ("--variant", "standard"), ("--fen", "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq -"):
            score = self.match(f"uci:{BUILD / 'fairply-uci'}", STOCKFISH, "--depth", 3, "--games", 2, "--max-moves", 25,
                               "--variant", "chess960", *start)
            self.assertEqual(score["wins"] + score["draws"] + score["losses"], 2)
            self.assertIn("Stockfish", score["players"][1]["name"])

    def test_a_program_plays_a_variant(self):
        self.match(f"uci:{BUILD / 'fairply-uci'}", "engine,level=0", "--depth", 3, "--games", 2, "--variant",
                   "kingofthehill", "--fen", "r3k3/8/8/8/8/4K3/8/R7 w - -")
        self.assertEqual((self.tags("Ending")[0], self.movetexts()[0][:4]), ("variant", "1. K"))

    def test_a_program_that_cannot_start_is_explained(self):
        self.write("text", "touch ran").chmod(0o755)
        for player, cause in [("uci:nonesuch", "nonesuch cannot be started: No such file"), ("./", "Is a directory"),
                              ("uci:touch ran", "No such file"), ("./text", "Exec format error"),
                              ("false", "false exited with status 1"),
                              (self.mock("mute", ",timeout=300"), "did not answer 'uci'"),
                              (self.mock(settings=",Thread=2"), "did you mean 'Threads'"),
                              (self.mock(settings=",Threads=9"), "from 1 to 8"),
                              (self.mock(settings=",Ponder=no"), "true or false")]:
            self.assertIn(cause, self.fairply("match", WEAK, player, status=1).stderr)
        for variant in "Chess960", "atomic":
            done = self.fairply("match", WEAK, self.mock(), "--variant", variant, status=1)
            self.assertIn(f"cannot play {variant}", done.stderr)
        self.assertFalse((self.folder / "ran").exists())
        self.assert_no_mock_is_left()

    def test_a_faulty_program_loses_and_is_started_again(self):
        for fault, counter, cause in [("e2e5", "illegal_moves", "played the illegal move e2e5"),
                                      ("(none)", "illegal_moves", "gave no move"),
                                      ("crash", "failures", "crashed with signal 9, saying 'out of cheese'"),
                                      ("flood", "failures", "floods"), ("flood-line", "failures", "floods"),
                                      ("flood-errors", "failures", "floods")]:
            with self.subTest(fault):
                score = self.match(WEAK, self.mock(fault), "--depth", 1, "--games", 2, status=1)
                self.assertEqual((score["wins"], score["players"][1][counter], score["players"][0][counter]), (2, 2, 0))
                self.assertIn(f"game 2: Mock? {cause}", self.messages)
                self.assertIn(cause, self.tags("Complaint")[0])
                self.assert_no_mock_is_left()

    def test_a_hang_is_found_under_every_kind_of_limit(self):
        for limit in ("--depth", 1), ("--movetime", 10):
            self.match(self.mock("stubborn", ",timeout=1000"), WEAK, *limit, "--games", 1, status=1)
            self.assertIn("Mock? hangs", self.messages)
        score = self.match(self.mock("hang"), WEAK, "--clock", "0.1s", "--games", 1)
        self.assertEqual((score["losses"], score["players"][0]["timeouts"]), (1, 1))
        self.assertEqual(self.tags("Termination"), ["time forfeit"])
        self.assert_no_mock_is_left()

    def interrupt(self, number, *players):
        with subprocess.Popen([FAIRPLY, "match", *players, "--depth", "1", "-o", "games.pgn"], cwd=self.folder,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as running:
            self.eventually((self.folder / "thinking").exists)
            running.send_signal(number)
            shown = running.communicate()[0]
        self.assert_no_mock_is_left()
        return running.returncode, shown

    def test_ctrl_c_keeps_the_finished_games(self):
        status, shown = self.interrupt(signal.SIGINT, self.mock("second"), self.mock())
        self.assertEqual((status, self.tags("Result")), (130, ["1/2-1/2"]))
        self.assertIn("in 1 game: +0 =1 -0", shown)

    def test_a_kill_leaves_neither_child_nor_grandchild(self):
        self.assertEqual(self.interrupt(signal.SIGKILL, self.mock("stubborn"), self.mock("stubborn"))[0], -9)


class Waiting(MatchTest):
    """The idle program is given up after 15 seconds, which pass while the other classes run."""

    def play_idle_program(self):
        self.match(self.mock("idle", ",timeout=500"), WEAK, "--depth", 1, "--games", 1, status=1)
        self.assert_no_mock_is_left()
        return self.messages

    def test_a_program_that_stays_ready_but_never_moves_hangs(self):
        self.assertIn("hangs: it did not move within 30 times the timeout of 0.5 s", self.idle_match.result())


def setUpModule():
    early = Waiting()
    early.setUp()
    unittest.addModuleCleanup(early.doCleanups)
    pool = ThreadPoolExecutor(1)
    unittest.addModuleCleanup(pool.shutdown)
    Waiting.idle_match = pool.submit(early.play_idle_program)


unittest.main()
