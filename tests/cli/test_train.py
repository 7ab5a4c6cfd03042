"""`train`: the mistakes of games, and puzzles."""
import gzip
import re
import unittest

from program import ProgramTest, TerminalTest, require

require("tmux")

HEADING = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
MATES = "two,6k1/1p3ppp/8/8/8/8/8/R2RK3 b - - 0 1,b7b6 a1a8,600,80,90,100,mate mateIn1 endgame,,\n"  # so does Rd8
FORK = "fork,r3k3/7p/8/3N4/8/8/6PP/4K3 b - - 0 1,h7h6 d5c7 e8d7 c7a8,1450,80,90,100,fork endgame short,,\n"
PUZZLES = HEADING + MATES + FORK
SCHOLAR = '[White "Winner"]\n[Black "Löser"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n'


class Practice(ProgramTest):
    def train(self, content, lines, *words, name="file", status=0):
        self.write(name, content)
        done = self.fairply("train", name, *words, stdin=lines.replace(", ", "\n"), status=status)
        return done.stdout + done.stderr

    def titles(self, content, *words, **more):
        return re.findall(r"^Puzzle (.*)", self.train(content, "skip, skip, skip, skip", *words, **more), re.M)


class Games(Practice):
    def test_a_mistake_is_replayed_until_a_good_move_is_found(self):
        shown = self.train(SCHOLAR, "Nf6, a6, g6", "--player", "löser")
        self.assertRegex(shown, r"(?s)Game 1, move 3: Winner - Löser.*Black played 3\.\.\. Nf6\?\? Find"
                                r".*Nf6 was the game's move.*After 3\.\.\. a6 4\. Qxf7#:\n.* 7 \[p\]\[p\]\[Q\]"
                                r".*Not a6\..*allows mate in one.*Right: g6")
        self.assertIn("Solved 1 of 1: 0 at the first try, 1 after", shown)

    def test_any_move_that_is_as_good_counts(self):
        game = '[FEN "6k1/5ppp/8/8/8/8/q4PPP/3RR1K1 w"]\n\n1. h3 *'
        answers = [self.train(game, move, "--player", "white") for move in ("Rd8", "Re8")]
        self.assertEqual([shown.count("1 at the first try") for shown in answers], [1, 1])
        self.assertEqual(sum("is as good as" in shown for shown in answers), 1)

    def test_a_turn_of_several_parts_is_one_answer(self):
        game = '[Variant "duck"]\n[FEN "4k3/8/8/8/7q/8/8/K3R3 w"]\n\n1. Re4,a8 Qxe4,a7 *'
        shown = self.train(game, "Rh1, cancel, Rh1, a8, Rxe8,a8", "--player", "white")
        self.assertRegex(shown, r"(?s)played 1\. Re4,a8\?\?.*places the duck.*Not Rh1,a8.*Right: Rxe8")

    def test_a_broken_game_is_named_and_skipped(self):
        shown = self.train("1. e4 Ke3 *\n\n" + SCHOLAR, "solution", "--player", "black", status=1)
        self.assertRegex(shown, r"(?s)Game 2, move 3.*Solution: .*1 given up.*file:1:7: game 1")

    def test_nothing_to_practise(self):
        self.assertIn("No mistake was found", self.train("1. e4 e5 *", ""))
        self.assertIn("no game has a player", self.train(SCHOLAR, "", "--player", "nobody", status=1))
        self.assertIn("the last is game 1", self.train(SCHOLAR, "", "--from", 2, status=1))
        self.assertIn("holds no game", self.train("", "", status=1))
        self.assertIn("--theme is for puzzles", self.train(SCHOLAR, "", "--theme", "fork", status=2))
        self.assertIn("needed for the moves", self.fairply("train", "-", stdin=SCHOLAR, status=2).stderr)


class Puzzles(Practice):
    def test_each_move_of_the_solution_is_asked_for(self):
        shown = self.train(PUZZLES, "Rd8, Nf6+, Nc7+, Nxa8")
        self.assertRegex(shown, r"(?s)After 1\.\.\. b6, find White's.*Right: Rd8# is as good as Ra8#.*Not Nf6\+"
                                r".*Right: Nc7\+\. Go on\.\nAfter 2\.\.\. Kd7.*Right: Nxa8.*Themes: fork")
        self.assertIn("Solved 2 of 2: 1 at the first try, 1 after", shown)

    def test_a_won_position_is_no_substitute_for_the_mate(self):
        self.assertIn("Try again", self.train(HEADING + MATES, "Rd7"))

    def test_hints_give_the_idea_and_the_piece_before_the_move(self):
        steps = [self.train(HEADING + FORK, ", ".join(["hint"] * count)) for count in (1, 2, 3)]
        self.assertEqual([[word in shown for word in ("a fork", "knight on d5", "Nc7+")] for shown in steps],
                         [[True, False, False], [True, True, False], [True, True, True]])

    def test_an_illegal_move_is_refused_and_is_no_wrong_answer(self):
        shown = self.train(HEADING + MATES, "Rb2, Ra8", status=1)
        self.assertRegex(shown, r"(?s)1 at the first try.*stdin:1:1: .*b2")

    def test_choosing(self):
        two, fork = "two, rated 600", "fork, rated 1450"
        for words, wanted in [("--theme FORK", [fork]), ("--theme mate,endgame", [two]), ("--from 3", [fork]),
                              ("--theme mate --theme fork", [two, fork]), ("--rating 1500", [fork]),
                              ("--rating ..600", [two]), ("--rating 601-1450", [fork]),
                              ("--rating 600..", [two, fork])]:
            self.assertEqual(self.titles(PUZZLES, *words.split()), wanted, words)
        self.assertIn("Did you mean 'fork'", self.train(PUZZLES, "", "--theme", "forks", status=1))
        self.assertIn("no puzzle such as", self.train(PUZZLES, "", "--theme", "mate,fork", status=1))
        self.assertIn("add --from 3", self.train(PUZZLES, "skip, quit"))
        self.train(PUZZLES, "", "--rating", "1600..1200", status=2)

    def test_a_file_as_a_spreadsheet_saves_it_reads_the_same(self):
        rows = [line.split(",") for line in PUZZLES.splitlines()]
        quoted = "".join(";".join(f'"{cell}"' for cell in [*row[::-1], 'a ""note"";\nof two lines']) + "\r\n"
                         for row in rows)
        for content in ["\ufeff" + MATES + FORK, "\ufeffsep=;\r\n" + quoted.replace("1450", "1.450") + ";;;\r\n",
                        PUZZLES.replace(",", "\t").encode("utf-16"), PUZZLES.replace("\n", "\r").rstrip(),
                        "My puzzles\n\n" + HEADING + MATES + HEADING + FORK.replace("1450", '"1,450"'),
                        gzip.compress(PUZZLES.encode())]:
            self.assertEqual(self.titles(content), ["two, rated 600", "fork, rated 1450"], content)

    def test_a_bad_line_is_named_and_skipped(self):
        bad = {"The rating 'hard'": FORK.replace("1450", "hard"), "d5d6": FORK.replace("d5c7", "d5d6"),
               "quote": '"' + FORK, "no moves": "id,8/8\n", "at most": "x" * 100000 + "\n",
               "king": FORK.replace("4K3", "8"), "opponent's": FORK.replace(" c7a8", "")}
        shown = self.train(HEADING + "".join(bad.values()) + MATES + "short\n", "Ra8", status=1)
        for line, cause in enumerate([*bad, "", "no FEN"], 2):
            self.assertRegex(shown, f"file:{line}:1: .*{cause}" if cause else "Solved 1 of 1")
        self.assertIn("names FEN and Moves", self.train("a,b\n1,2\n", "", name="other.csv", status=1))

    def test_only_the_start_of_a_file_is_read(self):
        packed = gzip.compress((HEADING + "".join(f"{number}{MATES}" for number in range(40000))).encode())
        self.assertIn("Solved 1 of 1", self.train(packed[:len(packed) // 2], "Ra8, quit"))
        self.assertNotIn("no FEN", self.train(packed[:len(packed) // 2], "", "--theme", "fork", status=1))


class Screen(TerminalTest):
    def test_a_wrong_move_is_refuted_on_the_board(self):
        self.start("train", str(self.write("a.pgn", SCHOLAR)), "--player", "black", "--plain")
        self.wait_for("Find a")
        self.type("a6")
        self.assertIn("Not a6.", self.wait_for(" 7 [p][p]<Q>"))
        self.press("Left", " 7 [p][p][p]")
        self.press("Enter", "Black>")
        self.type("hint move", "solution")
        self.wait_for("Solution:")
        self.assertIn("Solved 0 of 1", self.press("Enter", "exit 0"))

    def test_clicks_answer_and_an_interrupt_gives_the_tally(self):
        self.start("train", str(self.write("a.csv", HEADING + "bad\n" + MATES.replace("two", "\x1b[41m") + FORK)))
        self.assertNotIn("\x1b[41m", self.wait_for("White>"))
        self.click((5, 22), (5, 1))
        self.click(self.place_of(" next"))
        self.wait_for("Solved 1 of 1")
        self.assertRegex(self.press("C-c", "exit 130"), r"(?s)a\.csv:2:1: .*1 at the first try.*--from 4")


unittest.main()
