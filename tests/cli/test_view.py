import gzip
import os
import shlex
import unittest

from program import FAIRPLY, ProgramTest, TerminalTest, require

require("tmux")
os.environ["FAIRPLY_OPENINGS"] = ""

ANNOTATED = """[Event "Match"]
[Site "?"]
[Date "1972.07.??"]
[White "Guest"]
[Black "丁丁"]
[WhiteElo "2785"]

{Preface} 1. e4 {[%clk 0:05:00] [%eval 0.3]} e5 {[%clk 1:04:58]} (1... c5!? {Sharp} 2. Nf3 (2. c3 d5) 2... d6 $14)
(1... e6 $200) 2. Nf3! {[%cal Gf3e5] Attacks [%clk 0:00:09.5] a pawn} Nc6 1-0

"""
BROKEN = '[White "Broken"]\n\n1. d4 d5 2. Ke3 Nf6 *\n\n'
MATE = '[White "Third"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'
ESCAPES = '[Event "\x1b]2;title\x07"]\n[White "\x1b[41mA\u009b41m"]\n\n1. e4 {\x1b[41mB\u202e [%eval \x1b[41m]} *\n'
NUMBERED = "".join(f'[White "Player {number}."]\n\n1. e4 *\n\n' for number in range(1, 701))


class Printed(ProgramTest):
    def test_a_game_is_set_as_in_a_book(self):
        shown = self.fairply("pgn", "view", stdin=ANNOTATED).stdout
        self.assertTrue(shown.startswith(" Game 1: Match, 1972.07\n"), shown)
        self.assertIn(" 6 [ ][ ][n][ ]", shown)
        self.assertIn(" {Preface}\n 1. e4 e5\n   (1... c5!? {Sharp} 2. Nf3\n     (2. c3 d5)\n   2... d6 +=)\n"
                      "   (1... e6 $200)\n 2. Nf3! {Attacks a pawn} 2... Nc6 1-0\n", shown)

    def test_filters_choose_the_games(self):
        self.write("a.pgn", ANNOTATED + BROKEN + MATE)
        done = self.fairply("pgn", "view", "a.pgn", "--ending", "checkmate", status=1)
        self.assertEqual((done.stdout.count(" Chosen game 1 of 1"), done.stdout.count("game")), (1, 1))
        self.assertIn("Qh4#", done.stdout)
        self.assertIn("game 2", done.stderr)
        self.assertIn("No game passes", self.fairply("pgn", "view", "a.pgn", "--white", "nobody").stderr)

    def test_a_broken_game_costs_no_other(self):
        self.write("a.pgn", BROKEN + MATE)
        done = self.fairply("pgn", "view", "a.pgn", status=1)
        self.assertIn("a.pgn:3:13: ", done.stderr)
        self.assertIn("1. d4 d5\n", done.stdout)
        self.assertIn("2. g4 Qh4# 0-1", done.stdout)
        self.assertNotIn("Broken", self.fairply("pgn", "view", "a.pgn", "--game", 2).stdout)

    def test_compressed_input_keeps_the_games_before_a_cut(self):
        packed = gzip.compress(NUMBERED.encode())
        self.assertIn("Player 700.", self.fairply("pgn", "view", "--game", 700, stdin=packed).stdout)
        self.assertIn("Player 100.", self.fairply("pgn", "view", stdin=packed[:len(packed) // 2], status=1).stdout)

    def test_piece_letters_of_another_language(self):
        self.assertIn("1. Nf3 *", self.fairply("pgn", "view", "--language", "de", stdin="1. Sf3 *").stdout)

    def test_refusals(self):
        self.assertIn("the last is game 1", self.fairply("pgn", "view", "--game", 2, stdin=MATE, status=1).stderr)
        self.assertIn("stdin: It holds no game", self.fairply("pgn", "view", status=1).stderr)
        self.assertIn("lost.pgn: ", self.fairply("pgn", "view", "lost.pgn", status=1).stderr)
        self.assertIn("one FILE", self.fairply("pgn", "view", "a", "b", status=2).stderr)

    def test_no_escape_code_gets_through(self):
        shown = self.fairply("pgn", "view", stdin=ESCAPES).stdout
        self.assertIn("41mA", shown)
        self.assertNotRegex(shown, "[\x1b\x07\u009b\u202e]")

    def test_deep_variations_and_long_words_keep_to_the_width(self):
        line = ["Nf3", "Nf6", "Ng1", "Ng8"] * 500
        nested = "".join(f"{'a6' if ply % 2 else 'a3'} ({move} " for ply, move in enumerate(line)) + ")" * len(line)
        game = "{" + "x" * 100_000 + "} " + nested + " *"
        shown = self.fairply("pgn", "view", stdin=game).stdout
        self.assertEqual((shown.count("x"), max(map(len, shown.split("\n")))), (100_000, 80))
        self.assertEqual((shown.count("("), shown.count(")"), shown.count("1000... Ng8")), (2000, 2000, 1))


class Browsed(TerminalTest):
    def open(self, games, *words, **variables):
        self.start("pgn", "view", str(self.write("a.pgn", games)), *words, **variables)
        return self.wait_for("q quit")

    def step(self, keys, move):
        """The move starts the remarks under the players, and is in reverse video in the text."""
        self.tmux("send-keys", *keys.split())
        screen = self.wait_for(f"  {move}\n")
        self.assertRegex(screen, rf"\x1b\[(\d+;)*7m(\x1b\[\d+m)*([\d.]+ )?{move.split()[1][:2]}")
        return screen

    def test_keys_step_by_whole_turns(self):
        self.open('[Variant "duck"]\n\n1. e4,d5 (1. e4,d6) 1... e5,a3 *\n')
        for keys, turn in [("Right", "1. e4,d5"), ("Down", "1. e4,d6"), ("Up Right", "1... e5,a3"),
                           ("Left", "1. e4,d5")]:
            self.step(keys, turn)

    def test_the_explorer_counts_transpositions_with_and_without_an_index(self):
        games = "".join(f'[White "{name}"]\n[Result "{result}"]\n\n{moves} {result}\n\n' for name, moves, result in [
            ("A", "1. d4 d5 2. Nf3 Nf6", "1-0"), ("B", "1. d4 f5", "0-1"), ("C", "1. Nf3 d5 2. d4 c5", "0-1")]) + BROKEN
        self.open(games)
        for _ in range(2):
            self.assertRegex(self.press("e", "3 games reach"), r"d4.* 2 +50.0%")
            self.press("Down Right", "1 game reaches")
            self.assertRegex(self.press("Right Right", "2 games reach"), r"(?s)c5.* 1 +100.0%.*Nf6.* 1 +0.0%")
            self.press("Left", "1 game reaches")
            self.press("Escape", "Game 1")
            self.fairply("pgn", "index", "a.pgn", status=1)
        self.press("Right Right Right e", "2 games reach")
        self.press("Enter", "Chosen game 1 of 2")
        self.press("n", "Chosen game 2 of 2")
        self.wait_for("  2. d4\n")

    def test_a_filter_opens_each_game_at_its_position(self):
        self.open(MATE + ANNOTATED, "--line", "e4 e5")
        self.wait_for("Chosen game 1 of 1")
        self.step("Right", "2. Nf3!")

    def test_keys_walk_the_tree(self):
        self.open(ANNOTATED)
        self.assertIn("Evaluation 0.3", self.step("Right", "1. e4"))
        self.assertIn("Interesting move", self.step("Down", "1... c5!?"))
        self.step("Right Down", "2. c3")
        self.step("End", "2... d5")
        self.step("Up", "2. Nf3")
        self.step("Left Down", "1... e6 $200")
        self.press("Down", "No variation follows")
        screen = self.step("Up Right", "2. Nf3!")
        self.assertRegex(screen, r"(?s)丁丁.*1:04:58.*Guest \(2785\).*0:09\.5")
        self.press("Home f", "h    g    f")
        self.press("t", "WhiteElo     2785")
        self.press("?", "Flip the board")
        self.press("q", "exit 0")

    def test_mistakes_are_found_by_their_signs_or_else_by_the_coach(self):
        self.open("1. e4 e5 (1... f6?) 2. Ke2? Nc6! 3. Ke3?! *\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 *")
        self.step("Right Down m", "2. Ke2?")
        self.step("m", "3. Ke3?!")
        self.press("m", "signs mark no later mistake")
        self.step("M", "2. Ke2?")
        self.assertIn("Blunder", self.step("n m", "2... Qh4"))
        self.press("m", "coach finds no later mistake")
        self.step("End M", "2... Qh4")

    def test_the_engine_follows_the_board_and_moves_can_be_tried(self):
        self.open(MATE)
        self.press("End Left a", "Engine #-1")
        self.press("Left Enter", "Your moves after 1... e5")
        self.type("Ke3")
        self.wait_for("cannot")
        self.type("g4")
        self.wait_for("Engine #-1")
        self.press("Right", "Checkmate")
        self.press("Left Left h 3 Enter", "2. h3")
        self.assertNotIn("Your moves", self.press("Escape", "2. g4 Qh4# 0-1"))
        self.click((18, 18), (18, 14))
        self.wait_for("2. d4")

    def test_a_move_is_clicked_and_the_wheel_steps(self):
        self.open(ANNOTATED)
        self.click(self.place_of("c5!?"))
        self.wait_for("Interesting move")
        self.tmux("send-keys", "-l", "\x1b[<64;1;1M")
        self.wait_for("Evaluation 0.3")

    def test_a_variants_ending_is_told(self):
        self.open('[Variant "King of the Hill"]\n\n1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Kd4 1-0')
        self.press("End", "reached the goal")

    def test_games_are_reached_in_any_order(self):
        self.assertIn("Player 600.", self.open(NUMBERED + BROKEN + MATE, "--game", "600"))
        self.press("p", "Player 599.")
        self.press("2 Enter", "Player 2.")
        self.press("9 9 9 Enter", "the last is game 702")
        self.press("n", "Game 3 of 702")
        self.assertIn("Ke3", self.press("7 0 1 Enter", "(broken)"))
        self.press("n End", "Checkmate")

    def test_the_move_stays_in_sight_through_a_resize(self):
        self.open("Nf3 Nf6 Ng1 Ng8 " * 300 + "e4 *")
        self.press("End", "601. e4 *")
        for columns, rows, awaited in (5, 1, "601.\n"), (80, 8, "too small"), (40, 20, ""):
            self.tmux("resize-window", "-x", str(columns), "-y", str(rows))
            self.wait_for(awaited)
        self.assertIn("\x1b[7m601. e4", self.wait_for("mistake  .."))
        self.press("Home", "\n1. Nf3")
        self.press("PageDown", "\n11. Nf3")

    def test_a_window_with_no_room_for_text_still_names_the_move(self):
        self.open(ANNOTATED)
        self.tmux("resize-window", "-x", "40", "-y", "12")
        self.press("End", "2... Nc6  q quit")

    def test_no_escape_code_gets_through(self):
        self.open(ESCAPES, NO_COLOR="1", LC_ALL="C")
        for keys, awaited in ("Right", "Evaluation"), ("t", "Event"):
            screen = self.press(keys, awaited)
            self.assertIn("41mA", screen)
            self.assertNotIn("\x1b[41m", screen)
            self.assertTrue(screen.isascii())
        self.assertNotIn("title", self.tmux("display", "-p", "#{pane_title}"))

    def test_a_pipe_is_browsed_and_signals_restore_the_terminal(self):
        self.write("a.pgn", ANNOTATED + MATE)

        def browse():
            self.press("9 9 9 Enter", "the last is game 2")
            self.press("n", "Third")

        self.check_signals_restore_the_terminal(f"cat a.pgn | {shlex.quote(str(FAIRPLY))} pgn view", "q quit", browse)


unittest.main()
