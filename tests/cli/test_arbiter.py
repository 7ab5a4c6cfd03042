"""Clocks, offers, claims and events in the program."""
import json
import re
import unittest

from program import ProgramTest, TerminalTest, require

require("tmux")
SHUFFLE = "Nf3\nNf6\nNg1\nNg8\n"


class Scripts(ProgramTest):
    def saved(self, lines, *words, status=0):
        self.shown = self.fairply("-o", "game.pgn", "--force", *words, stdin=lines, status=status).stdout
        return " ".join(self.read("game.pgn").split())

    def test_each_ending_is_tagged_and_resumed(self):
        for lines, words, ending, sentence in [
            ("e4\ne5\ndraw\nNf3\ndraw", [], "agreement", "Drawn by agreement"),
            (SHUFFLE + "Nf3\nNf6\nNg1\nclaim Ng8", [], "threefold_repetition", "Drawn by threefold repetition"),
            (SHUFFLE * 2, ["--automatic-claims"], "threefold_repetition", "Drawn by threefold repetition"),
            ("Rb1\nclaim", ["--fen", "7k/8/8/8/8/8/8/R3K3 w - - 99 80"], "fifty_moves", "fifty-move rule"),
            ("resign", ["--fen", "7k/8/8/8/8/8/8/R3K3 w"], "resignation", "White resigned, but Black could not win"),
            ("g4", ["--fen", "4k3/8/8/p2p2p1/P2P4/6P1/8/4K3 w"], "dead_position", "dead position"),
        ]:
            with self.subTest(ending):
                first = self.saved(lines, *words)
                self.assertIn(f'[Ending "{ending}"]', first)
                self.assertTrue(first.endswith("1/2-1/2"))
                self.assertEqual(self.saved("", "-i", "game.pgn"), first)
                self.assertIn(sentence, self.shown)

    def test_a_declined_or_lapsed_offer_cannot_be_accepted(self):
        for lines in ("e4\ne5\ndraw\ndecline\naccept", "e4\ne5\ndraw\nNf3\nNc6\naccept"):
            self.assertTrue(self.saved(lines, status=1).endswith("*"))

    def test_clocks_are_saved_and_resumed(self):
        first = self.saved("e4\nclaim e5", "--white-clock", "2h+30", "--black-clock", "1h")
        self.assertIn('[WhiteTimeControl "7200+30"] [BlackTimeControl "3600"]', first)
        self.assertRegex(first, r"1\. e4 \{ ?\[%clk 2:00:[23]\d")
        self.assertRegex(self.fairply("-i", "game.pgn").stdout, r"White +2:02:[23]\d")

    def test_undo_in_a_resumed_game_finds_the_old_times(self):
        self.write("old.pgn", '[TimeControl "600"]\n\n1. e4 {[%clk 0:09:00]} e5 {[%clk 0:08:00]} '
                              '2. Nf3 {[%clk 0:05:00]} Nc6 {[%clk 0:04:00]} *')
        clocks = re.findall(r"Black +(\d):", self.fairply("-i", "old.pgn", stdin="pause\nundo").stdout)
        self.assertIn(clocks[0], "34")
        self.assertEqual(clocks[-1], "8")

    def test_a_bad_clock_is_wrong_usage(self):
        self.assertIn("minutes or seconds", self.fairply("--clock", "300+3", status=2).stderr)
        self.assertIn("both players", self.fairply("--white-clock", "5", status=1).stderr)

    def test_events_are_appended_as_json_lines(self):
        for _ in range(2):
            self.fairply("--events", "events", stdin="f3\nKe7\ne5\ng4\nQh4\nundo", status=1)
        events = [json.loads(line) for line in self.read("events").splitlines()]
        self.assertEqual([event["event"] for event in events],
                         2 * "game move rejected move move move check checkmate undo".split())
        self.assertEqual((events[2]["text"], events[2]["error"]["reason"]), ("Ke7", "own_piece"))
        self.assertEqual((events[7]["move"]["san"], events[7]["result"], events[7]["revision"]), ("Qh4#", "0-1", 4))

    def test_a_snapshot_keeps_what_can_be_redone(self):
        self.fairply("--white", "Guest", stdin="e4\ne5\nNf3\nundo\nsnapshot game.txt")
        resumed = self.saved("redo", "-i", "game.txt")
        self.assertIn('[White "Guest"]', resumed)
        self.assertTrue(resumed.endswith("1. e4 e5 2. Nf3 *"))

    def test_editing_a_variant_does_not_change_its_stored_game(self):
        self.write("mine.ini", "[mine:kingofthehill]\nflagRegionWhite = e2\n")
        self.fairply("--variants", "mine.ini", "--variant", "mine", stdin="e4\ne5\nKe2\nsnapshot game.txt")
        self.write("mine.ini", "[mine:chess]\n")
        self.assertRegex(self.fairply("--variants", "mine.ini", "-i", "game.txt").stdout, "White wins: .*goal")
        self.write("game.txt", self.read("game.txt").replace("= e2", "= e3"))
        self.assertIn("fingerprint", self.fairply("-i", "game.txt", status=1).stderr)


class Terminal(TerminalTest):
    def test_a_flag_falls_with_no_key_pressed(self):
        self.start("--white-clock", "1s", "--black-clock", "5", "-o", "game.pgn")
        self.assertIn("0:00.0", self.wait_for("Black wins on time"))
        self.assertIn('[Termination "time forfeit"]', self.read("game.pgn"))
        self.assertIn("Black wins on time", self.fairply("-i", "game.pgn").stdout)

    def test_the_clock_ticks_under_a_half_typed_move(self):
        self.start("--clock", "10")
        self.wait_for("White>")
        self.tmux("send-keys", "-l", "Nf")
        self.assertIn("White> Nf", self.wait_for(" 9:5", codes=False))
        self.type("3", "pause")
        self.assertIn("1. Nf3", self.wait_for("The game is paused", codes=False))


unittest.main()
