import re
import shlex
import unittest

from program import FAIRPLY, ROOT, TerminalTest, require

require("tmux")

PROMOTION = "8/P6k/8/8/8/8/8/K7 w"
SMALL_CROWN, LARGE_CROWN = "▗▖▗▖▗▖", "▄ ▐▖▐▌▗▌ ▄"  # of the queen


def at(name):
    """The middle of a square of chess, in a window of 80 by 24."""
    return 5 + 6 * (ord(name[0]) - ord("a")), 1 + 3 * (8 - int(name[1]))


class Game(TerminalTest):
    def begin(self, *words, **more):
        self.start(*words, **more)
        self.wait_for("undo")

    def words_after(self, awaited):
        """The panel's text, whose lines may break anywhere."""
        return " ".join(" ".join(line[52:] for line in self.wait_for(awaited, codes=False).split("\n")).split())


class Typing(Game):
    def test_a_game_to_mate_is_coloured_and_saved(self):
        self.begin("--white", "Guest")
        self.type("f3", "e5", "g4", "Qh4")
        self.assertRegex(self.words_after("Checkmate. Black wins"), r"2\. g4 Qh4# .*Guest")
        self.assertIn("48;5;167m", self.wait_for(SMALL_CROWN))
        self.type("quit")
        self.assertIn("Checkmate. Black wins", self.wait_for("exit 0"))
        (saved,) = (self.folder / "state/fairply").iterdir()
        self.wait_for(f"Saved in {saved}")
        self.assertIn("2. g4 Qh4# 0-1", saved.read_text())

    def test_a_long_name_is_cut_between_characters(self):
        self.start("--white", "a" + "丁" * 25, "--black", "丁" * 12)
        screen = self.wait_for("White>")
        self.assertIn("a" + "丁" * 11 + "..", screen)
        self.assertIn(" " + "丁" * 12, screen)

    def test_without_colour_a_square_marks_its_targets(self):
        self.begin(NO_COLOR="1")
        self.type("g1")
        screen = self.wait_for("can play: Nf3 Nh3")
        self.assertEqual((screen.count("(·)"), screen.count("{♞}"), screen.count("\x1b")), (2, 1, 0))

    def test_one_flag_gives_the_plain_grid(self):
        self.begin("--plain")
        self.type("flip")
        screen = self.wait_for("h  g  f")
        self.assertIn(" 1 [R][N][B][K][Q][B][N][R]", screen)
        self.assertTrue(screen.isascii() and "\x1b" not in screen)

    def test_a_dumb_terminal_gets_a_log_and_is_asked_for_a_promotion(self):
        self.start("--fen", PROMOTION, TERM="dumb")
        self.type("a8", "n")
        self.assertIn("Promote to what? a8=Q a8=R a8=B a8=N", self.wait_for(" 8 [N][ ]"))

    def test_promotion_is_asked_for(self):
        self.begin("--fen", PROMOTION)
        self.type("a8", "king")
        self.wait_for("'king' is not among")
        self.type("rook")
        self.wait_for("1. a8=R")
        self.type("undo", "a8", "")
        self.wait_for("1. a8=Q")

    def test_a_promotion_without_a_choice_is_not_asked_for(self):
        self.begin("--variant", "kyotoshogi")
        self.type("e1e2")
        self.wait_for("1. Pe2=+P")

    def test_a_turn_is_typed_in_parts_and_cancelled(self):
        self.begin("--variant", "duck", NO_COLOR="1")
        self.type("e4")
        self.assertIn("places the duck: choose its square", self.wait_for("White, duck>"))
        self.type("cancel", "d4,d5")
        self.assertRegex(self.wait_for("Black>"), r"(?s)1\. d4,d5.* 4 .*<♟")

    def test_the_opening_is_named(self):
        self.write("names.tsv", "eco\tname\tpgn\nB00\tKing's Pawn\t1. e4\n")
        self.begin("--openings", "names.tsv")
        self.type("e4", "h5")
        self.assertIn("B00 King's Pawn", self.wait_for("h5"))

    def test_the_line_is_completed_edited_and_recalled(self):
        self.begin()
        self.press("N Tab", "Na3 Nc3 Nf3 Nh3")
        self.press("f Tab Enter", "1. Nf3")
        self.press("é 5 Left BSpace e Enter", "e5")
        self.press("C-p C-p", "White> Nf3")
        self.press("C-w u n d o Enter", "Black>")

    def test_long_text_gets_the_whole_width_and_scrolls(self):
        self.begin("-i", str(self.write("long.pgn", "Nf3 Nf6 Ng1 Ng8 " * 40 + "e4")))
        self.type("fen")
        self.wait_for("\nrnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 81")
        self.press("Escape PageUp", " 64. Ng1")
        self.type("history")
        self.assertNotIn(" 81. e4", self.wait_for("PgDn scroll", codes=False))
        self.press("PageDown", " 81. e4")


class Pointing(Game):
    def test_clicks_and_drags_move_and_are_refused_with_reasons(self):
        self.begin()
        self.click(at("e2"), at("e4"))
        self.drag(at("e7"), at("e5"))
        self.click(at("b1"), at("f1"), at("f3"))
        self.assertRegex(self.words_after("cannot"), r"1\. e4 e5 .*bishop on f1 cannot go to f3")
        self.click(at("e1"), at("h1"))
        self.assertRegex(self.words_after("astl"), "f1")
        self.click(self.place_of("undo"))
        self.assertNotIn("e5", self.words_after("Black>"))

    def test_the_king_castles_by_either_square(self):
        self.begin("--fen", "r3k3/8/8/8/8/8/8/4K2R w Kq")
        self.click(at("e1"), at("g1"), at("e8"), at("a8"))
        self.wait_for("1. O-O        O-O-O")

    def test_arrows_move_on_a_turned_board(self):
        self.begin("--below", "black")
        self.press("Up Enter Down Down Enter", "1. e4")
        self.press("Down Down Down Right Space Up Up Space", "d5")

    def test_a_promotion_is_chosen_or_withdrawn(self):
        self.begin("--fen", PROMOTION)
        self.click(at("a7"), at("a8"))
        self.wait_for("Promote to")
        self.click(self.place_of("a8=B"))
        self.wait_for("1. a8=B")
        self.type("undo", "a8")
        self.press("Escape Enter", "White>")
        self.drag(at("a7"), at("a8"))
        self.press("Left Enter", "1. a8=N")

    def test_a_piece_is_dropped_from_the_hand(self):
        self.begin("--variant", "crazyhouse", "--fen", "4k3/8/8/8/8/8/8/4K3[PPnr] w")
        self.drag(self.place_of("♟2"), at("a8"))
        self.assertRegex(self.words_after("a8"), "pawn")
        self.drag(self.place_of("♟2"), at("a3"))
        self.wait_for("@a3")
        self.press("Tab Tab Up Enter", "N@e7")

    def test_the_duck_follows_the_move(self):
        self.begin("--variant", "duck")
        self.click(at("e2"), at("e4"), at("a2"))
        self.assertIn("White, duck>", self.words_after("a2"))
        self.click(at("d5"))
        self.wait_for("1. e4,d5")

    def test_a_stone_steps_to_the_next_square_in_ataxx(self):
        self.begin("--variant", "ataxx")
        self.press("Up Down Right Right Right Enter Up Enter", "1. P@g2")

    def test_shogi_asks_whether_to_promote(self):
        self.begin("--variant", "shogi")
        self.type("c3c4", "g7g6")
        self.wait_for("Pg6")
        self.click((10, 17), (40, 5))
        self.wait_for("Bxh8=+B")
        self.press("Right Enter", "2. Bxh8\n")


class Coaching(Game):
    def test_hints_come_in_three_steps(self):
        self.begin("--fen", "r3k3/7p/8/3N4/8/8/6PP/4K3 w", NO_COLOR="1")
        self.type("hint")
        self.assertNotRegex(self.wait_for("a fork"), "d5|c7")
        self.type("hint")
        self.assertNotIn("c7", self.wait_for("{♞}"))
        self.type("hint")
        self.wait_for("Hint: Nc7+")
        self.type("Nc7", "Kd7", "hint")
        self.wait_for("names the piece")

    def test_a_review_steps_along_the_reply_and_the_better_line(self):
        self.begin("--plain")
        self.type("f3", "e5", "g4", "Qh4")
        self.click(self.place_of("[review]"))
        self.wait_for("White: accuracy")
        column, row = self.place_of("   2. g4??")
        self.click((column + 3, row))
        self.assertNotIn("[P]<q>", self.wait_for("Played: 2. g4"))
        self.press("Right", "[P]<q>")
        self.assertNotIn("<q>", self.press("b", "Better:"))
        self.press("Escape", "Type review")

    def test_a_review_can_be_left_before_it_is_done(self):
        self.begin("-i", str(self.write("long.pgn", "Nf3 Nf6 Ng1 Ng8 " * 2000 + "e4")))
        self.type("review")
        self.wait_for("of 4001")
        self.assertIn("review was stopped", self.press("Escape", "undo"))

    def test_a_level_has_the_rating_that_the_manual_gives(self):
        offered = re.findall(r"^\| ([1357]) \| (\d+) \|", (ROOT / "docs/engine.md").read_text(), re.MULTILINE)
        self.assertEqual(len(offered), 4)
        for level, rating in offered:
            self.begin("--level", level)
            self.wait_for(f"fairply level {level} (~{rating})")


class Window(Game):
    def test_the_board_follows_a_resize(self):
        self.begin("--clock", "90")
        self.tmux("send-keys", "-l", "Nf")
        for columns, rows, awaited in [(160, 50, LARGE_CROWN), (1, 1, ""), (80, 8, "too small"), (40, 16, "\n▸ White"),
                                       (80, 24, SMALL_CROWN)]:
            self.tmux("resize-window", "-x", str(columns), "-y", str(rows))
            self.wait_for(awaited)
        self.press("3 Enter", "1. Nf3")

    def test_signals_restore_the_terminal_and_the_game_is_kept(self):
        def move():
            self.type("e4")
            self.wait_for("1. e4")

        self.check_signals_restore_the_terminal(shlex.quote(str(FAIRPLY)), "undo", move)
        (saved,) = (self.folder / "fairply").iterdir()
        self.wait_for(f"Saved in {saved}")


class Resuming(Game):
    def resume(self, *words, **more):
        return self.fairply("--resume", *words, env={"XDG_STATE_HOME": str(self.folder / "state")}, **more)

    def save(self, tags):
        (self.folder / "state/fairply").mkdir(parents=True, exist_ok=True)
        self.write("state/fairply/a.pgn", tags + "\n\n1. e4 *\n")

    def test_the_last_game_goes_on_in_its_file_with_its_engine(self):
        self.save('[White "Older"]')
        self.begin("--black", "engine,name=Deep,, Blue,depth=1,hash=2", "--level", "3", "-o", "game.pgn")
        self.type("e4")
        self.wait_for("played 1...")
        self.type("quit")
        self.wait_for("exit 0")
        self.assertIn('[BlackEngine "engine,level=3,depth=1"]', self.read("game.pgn"))
        self.assertIn("2... ", self.resume("--level", 2, stdin="d4\nnew\nc4\n").stdout)
        saved = self.read("game.pgn")
        self.assertEqual(saved.count('[BlackEngine "engine,level=2,depth=1"]'), 2)
        self.assertEqual(saved.count('[Black "Deep, Blue"]'), 2)
        self.resume("--black", "Guest")
        self.assertEqual(self.read("game.pgn").count("BlackEngine"), 1)

    def test_an_engine_is_known_by_its_name_on_a_terminal_only(self):
        self.write("old.pgn", '[White "fairply level 1"]\n\n*\n')
        self.assertNotIn("1. ", self.fairply("-i", "old.pgn").stdout)
        self.begin()
        self.type("load old.pgn")
        self.wait_for("fairply level 1 played")

    def test_a_file_names_no_program_and_no_other_file(self):
        self.write("program", "#!/bin/sh\ntouch ran\n").chmod(0o755)
        self.save('[Black "uci:./program"]\n[BlackType "program"]\n[BlackEngine "uci:./program"]')
        self.assertIn("A program played Black", self.resume().stdout)
        self.save('[Black "x,book=lost"]\n[BlackEngine "engine,depth=1,book=lost,weights=lost,threads=999"]')
        self.assertIn("1... ", self.resume().stdout)
        self.assertIn('[BlackEngine "engine,depth=1"]', self.read("state/fairply/a.pgn"))
        self.assertFalse((self.folder / "ran").exists())

    def test_a_new_game_keeps_the_variant(self):
        self.save('[Variant "atomic"]')
        self.resume(stdin="new\nd4\n")
        self.assertEqual(self.read("state/fairply/a.pgn").lower().count('[variant "atomic"]'), 2)

    def test_a_new_game_keeps_the_clock(self):
        self.save("")
        self.write("state/fairply/a.pgn", '[TimeControl "300+3"]\n\n1. e4 {[%clk 0:01:00]} *\n')
        self.resume(stdin="new\nd4\n")
        self.assertRegex(self.read("state/fairply/a.pgn"), r'(?s)"300\+3".*"300\+3".*d4 \{ \[%clk 0:05:0')

    def test_refusals(self):
        self.assertIn("no game to resume", self.resume(status=1).stderr)
        self.save('[BlackEngine "engine,level=99"]')
        self.assertRegex(self.resume(status=1).stderr, "engine for Black: level must be")
        self.resume("--fen", PROMOTION, status=2)


unittest.main()
