import re
import unittest

from mock_engine import MockEngineTest
from program import TerminalTest, require

require("tmux")

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


class Scripts(MockEngineTest):
    def play(self, lines, *words, **more):
        done = self.fairply(*words, "-o", "game.pgn", "--force", stdin="\n".join(lines.split(", ")), **more)
        self.pgn = self.read("game.pgn")
        self.moves = " ".join(re.sub(r"\{.*?\}", "", self.pgn.split("\n\n")[1], flags=re.S).split())
        return done.stdout + done.stderr

    def test_the_engine_answers_and_a_seed_repeats_it(self):
        self.play("Nf3, Ng1", "--white", "Guest", "--black", "engine", "--level", 3, "--seed", 5)
        first = self.moves
        self.assertRegex(first, r"^1\. Nf3 \S+ 2\. Ng1 \S+ \*$")
        self.assertIn('[White "Guest"]\n[Black "fairply level 3"]', self.pgn)
        self.play("Nf3, Ng1", "--level", 3, "--seed", 5)
        self.assertEqual(self.moves, first)

    def test_a_name_never_runs_a_program(self):
        self.mock()
        self.play("e4", "--white", "person:engine", "--black", "./mock")
        self.assertIn('[White "engine"]\n[Black "./mock"]', self.pgn)
        self.assertEqual((self.moves, (self.folder / "pids").exists()), ("1. e4 *", False))

    def test_options_that_would_do_nothing_are_refused(self):
        self.assertIn("built-in engine", self.fairply("--black", self.mock(), "--level", 1, status=2).stderr)
        self.assertIn("need an engine", self.fairply("--movetime", 1, status=2).stderr)

    def test_a_programs_options_take_only_the_values_that_it_declares(self):
        for setting, cause in [("Style=Risky", "has no choice 'Risky' for Style, only Solid, Very Risky"),
                               ("Style=", "has no choice"), ("Style=Very Risky default Solid", "has no choice"),
                               ("Threads=9", "from 1 to 8"), ("Threads=2x", "from 1 to 8"),
                               ("Ponder=yes", "true or false"), ("Clear Hash=false", "takes no value")]:
            self.assertIn(cause, self.fairply("--black", self.mock(settings="," + setting), status=1).stderr)
        self.fairply("--black", self.mock(settings=",style=very risky,Clear Hash="))
        self.assertIn("setoption name Style value Very Risky\nsetoption name Clear Hash\n", self.read("heard"))

    def test_two_engines_play_to_the_end(self):
        shown = self.play("", "--white", "uci:stockfish,depth=10", "--black", "engine,level=0",
                          "--fen", "k7/8/2K5/8/8/8/8/7R w - -")
        self.assertRegex(shown, "Checkmate. Stockfish .* wins")

    def test_undo_and_redo_go_to_the_persons_turn(self):
        self.assertIn(START, self.play("e4, undo, fen, d4, c4, undo, undo, redo", "--black", self.mock()))
        self.assertEqual(self.moves, "1. d4 Nf6 *")
        shown = self.play("undo, e5, resign, undo, undo", "--white", self.mock(), status=1)
        self.assertEqual((self.moves, shown.count("no move to take back")), ("1. Nf3 *", 1))
        self.assertIn(" 1 [R][N][B][K][Q]", shown)

    def test_undo_after_mate(self):
        self.play("g4, undo", "--fen", "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2", "--black",
                  "engine,depth=2")
        self.assertEqual(self.moves, "*")

    def test_an_offer_is_answered_by_the_position(self):
        for fen, answer in [("4k3/8/8/8/8/8/8/Q3K3 w - - 0 9", "accepts"),
                            ("q3k3/8/8/8/8/8/8/4K3 w - - 0 60", "declines"),
                            ("4k3/8/8/4p3/4P3/8/8/4K3 w - - 90 60", "accepts"), (START, "declines")]:
            self.assertIn(f"fairply {answer} the draw", self.play("draw", "--black", "engine", "--fen", fen))
            self.assertEqual('[Ending "agreement"]' in self.pgn, answer == "accepts")

    def test_an_engine_claims_a_draw_unless_it_is_ahead(self):
        shuffle = "Nf3, Ng1, Nf3, Ng1"
        self.assertIn("claims a draw", self.play(shuffle, "--black", self.mock()))
        self.assertTrue(self.moves.endswith("4. Ng1 Ng8 1/2-1/2"))
        self.play(shuffle, "--black", self.mock(score="cp 200"))
        self.assertTrue(self.moves.endswith("4. Ng1 Ng8 *"))

    def test_hint(self):
        shown = self.play("hint, Ra8, hint", "--fen", "7k/8/6K1/8/8/8/8/R7 w - -", status=1)
        self.assertIn("Hint: Ra8# (#1 after 1. Ra8#)", shown)
        self.assertIn("The game is over", shown)

    def test_a_script_may_ask_for_one_step_of_a_hint(self):
        hand = "--variant", "crazyhouse", "--fen", "6k1/5ppp/8/8/8/8/8/4K3[R] w"
        shown = self.play("hint idea, hint piece", *hand)
        self.assertRegex(shown, "mate.*\nDrop the rook.\n$")
        self.assertIn("Only idea, piece or move", self.play("hint all", status=1))

    def test_a_review_in_a_script(self):
        shown = self.play("f3, e5, g4, Qh4, review, 99, next, next, next, reply, better, undo, review, Ke3", status=1)
        self.assertRegex(shown, r"(?s)White: accuracy \d+%.*Black: accuracy.*\d\) 2\. g4\?\? Blunder"
                                r".*allows mate in one"
                                r".*no more mistakes.*\[P\]\[q\]\n.*Played: 2\. g4 Qh4#.*Better: 2\. .*in 1 move")
        self.assertIn("stdin:14:1: ", shown)
        self.assertIn("No move has been played", self.play("review", status=1))
        self.assertIn("The clock is running", self.play("e4, review", "--clock", "5", status=1))

    def test_hint_and_analyse_say_why(self):
        fork = "r3k3/7p/8/3N4/8/8/6PP/4K3 w - -"
        self.assertIn("It forks the king and the rook on a8", self.play("hint", "--fen", fork))
        self.assertIn("Nc7+ forks the king", self.fairply("analyse", "--depth", 8, "--fen", fork).stdout)

    def test_a_failure_ends_the_script_with_the_game_saved(self):
        for fault, cause in ("crash", "crashed"), ("e2e5", "illegal move e2e5"), ("flood", "floods"):
            self.assertIn(cause, self.play("e4, d4", "--black", self.mock(fault), status=1))
            self.assertEqual(self.moves, "1. e4 *")
        self.assert_no_mock_is_left()

    def test_an_engine_loses_on_time(self):
        self.assertIn("White wins on time", self.play("e4", "--black", self.mock("hang"), "--clock", "5",
                                                      "--black-clock", "0.2s"))
        self.assert_no_mock_is_left()


class Terminal(TerminalTest, MockEngineTest):
    def test_the_clock_ticks_while_a_program_thinks(self):
        self.start("--white", self.mock("stubborn"), "--black", "Guest", "--clock", "5", "--plain")
        self.assertIn("h  g  f", self.wait_for("White is thinking"))
        self.wait_for(" 4:5")
        self.type("e4")
        self.wait_for("It is Mock?'s move")
        self.tmux("send-keys", "C-c")
        self.wait_for("exit 130")
        self.assert_no_mock_is_left()

    def test_go_hurries_the_engine_and_pause_holds_it(self):
        self.start("--white", "engine", "--movetime", "600000", size=(100, 24))
        self.wait_for("is thinking")
        self.type("pause")
        self.wait_for("White waits")
        self.type("go")
        self.wait_for("is thinking")
        self.tmux("send-keys", "-l", "go\rresi")
        self.wait_for("fairply played 1.")
        self.type("gn")
        self.wait_for("fairply wins by resignation")

    def test_after_a_crash_the_game_goes_on(self):
        self.start("--black", self.mock("crash"), "--clock", "5", size=(140, 24))
        self.wait_for("White>")
        self.type("e4")
        self.assertIn("paused", self.wait_for("out of cheese"))
        self.write("mock", self.read("mock").replace('fault == "crash"', "False"))
        self.type("go")
        self.wait_for("played 1... Nf6")


unittest.main()
