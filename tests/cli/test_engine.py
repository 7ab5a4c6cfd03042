"""eval, analyse and bench."""
import json
import unittest

from program import ProgramTest

BLACK_MATES_IN_TWO = "6k1/8/8/8/3q4/7n/6PP/5R1K b - - 0 30"


class Eval(ProgramTest):
    def test_the_terms_add_up(self):
        shown = json.loads(self.fairply("eval", "--json", "e4", "d5", "exd5").stdout)
        self.assertEqual(sum(shown["terms"].values()), shown["centipawns"])
        self.assertGreater(shown["terms"]["material"], 50)
        self.assertLessEqual({"placement", "mobility", "king_safety", "pawns"}, set(shown["terms"]))
        last_line = self.fairply("eval", "e4", "d5", "exd5").stdout.splitlines()[-1]
        self.assertEqual(last_line.split(), ["total", f"{shown['centipawns'] / 100:+.2f}"])

    def test_an_illegal_move_is_named(self):
        self.assertIn("Black's move 1 (e4)", self.fairply("eval", "e4", "e4", status=1).stderr)


class Analyse(ProgramTest):
    def test_scores_are_for_white(self):
        text = self.fairply("analyse", "--fen", BLACK_MATES_IN_TWO, "--depth", 10).stdout
        self.assertRegex(text, r"#-2 +depth 10 +30\.\.\. Qg1\+ 31\. Rxg1 Nf2#\n")
        done = self.fairply("analyse", "--fen", BLACK_MATES_IN_TWO, "--depth", 10, "--lines", 2, "--json")
        best, second = json.loads(done.stdout)["lines"]
        self.assertEqual((best["mate"], best["centipawns"]), (-2, None))
        self.assertEqual(best["moves"][0], {"uci": "d4g1", "san": "Qg1+"})
        self.assertNotEqual(second["moves"][0], best["moves"][0])

    def test_a_finished_game_has_no_line(self):
        self.assertIn("checkmate, 0-1", self.fairply("analyse", "f3", "e5", "g4", "Qh4").stdout)
        self.assertIn("reached the goal, 1-0",
                      self.fairply("analyse", "--variant", "kingofthehill", "e3 a6 Ke2 a5 Kd3 a4 Kd4").stdout)
        bare = "--fen", "8/8/8/4k3/8/8/4K3/8 w - -"
        self.assertIn("insufficient material, 1/2-1/2", self.fairply("analyse", *bare).stdout)
        self.assertEqual(json.loads(self.fairply("analyse", *bare, "--json").stdout)["lines"], [])

    def test_scores_are_on_the_scale_that_players_know(self):
        def line(*words):
            return json.loads(self.fairply("analyse", "--json", "--depth", 8, *words).stdout)["lines"][0]
        rook_up = line("--fen", "1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1")
        self.assertTrue(400 < rook_up["centipawns"] < 700 and rook_up["wdl"][0] > 750, rook_up)
        queen_hung = line("e4 e5 Qh5 Nc6 Qxe5")
        self.assertTrue(-1150 < queen_hung["centipawns"] < -650 and queen_hung["wdl"][2] > 950, queen_hung)
        level = line()
        self.assertTrue(0 <= level["centipawns"] < 70 and sum(level["wdl"]) == 1000, level)

    def test_tables_that_cannot_be_read_are_named(self):
        def refusal(folder):
            return self.fairply("analyse", "--fen", "8/8/8/4k3/8/8/8/3QK3 w - -", "--syzygy", folder, "--depth", 2,
                                status=1).stderr
        if "libfathom-dev" in refusal("."):
            self.skipTest("this build has no Fathom")
        self.assertIn("has no Syzygy table", refusal("."))
        self.assertIn("Cannot read the Syzygy folder nowhere", refusal("nowhere"))
        self.write("KQvK.rtbw", "text")
        self.assertIn("KQvK.rtbw is damaged", refusal("."))
        for name, mark in ("KQvK.rtbw", b"\x71\xe8\x23\x5d"), ("KQvK.rtbz", b"\xd7\x66\x0c\xa5"):
            self.write(name, mark + b"\xff" * 268)
        self.assertIn("table for KQvK is damaged", refusal("."))

    def test_a_file_of_games_is_sent_to_annotate(self):
        self.assertIn("fairply annotate", self.fairply("analyse", "game.pgn", status=1).stderr)

    def test_threads_agree_on_a_mate(self):
        done = self.fairply("analyse", "--fen", BLACK_MATES_IN_TWO, "--depth", 12, "--threads", 3, "--progress")
        self.assertIn("#-2", done.stdout)
        self.assertEqual(len(done.stderr.splitlines()), 12)

    def test_limits_are_checked(self):
        for option, value in (("--depth", 0), ("--depth", 101), ("--lines", 0), ("--hash", 0), ("--movetime", "soon")):
            self.assertIn(option, self.fairply("analyse", option, value, status=2).stderr)

    def test_a_shallow_search_ends_where_captures_abound(self):
        queens = "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - - 0 1"
        for variant in ("chess", "crazyhouse", "antichess", "threecheck"):
            found = json.loads(self.fairply("analyse", "--json", "--depth", 1, "--nodes", 300000, "--variant", variant,
                                            "--fen", queens).stdout)
            self.assertEqual(found["lines"][0]["depth"], 1)
            self.assertLess(found["nodes"], 100000, variant)


class Bench(ProgramTest):
    def test_it_prints_the_nodes_and_the_speed(self):
        self.assertRegex(self.fairply("bench", "--depth", 6).stdout, r"^[1-9]\d+ nodes \d+ nps\n$")


unittest.main()
