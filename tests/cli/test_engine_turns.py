"""The engine's commands, where a turn has several parts."""
import json
import re
import unittest

from program import FAIRPLY, ProgramTest

DUCK_TURN = r"\w{4},\w{4}"


class EngineTurns(ProgramTest):
    def uci(self, variant, *lines):
        script = [f"setoption name UCI_Variant value {variant}", *lines]
        return self.fairply("uci", stdin="".join(line + "\n" for line in script)).stdout

    def test_uci_reads_and_writes_whole_turns(self):
        text = self.uci("duck", "setoption name MultiPV value 2", "position startpos moves e2e4,e4d5", "go depth 5")
        self.assertRegex(text, rf"multipv 2 .* pv( {DUCK_TURN})+\nbestmove {DUCK_TURN} ponder {DUCK_TURN}\n$")

    def test_a_search_that_stops_at_once_gives_a_whole_turn(self):
        text = self.uci("progressive", "position startpos moves a2a3 a7a6,h7h6", "go nodes 1")
        self.assertRegex(text, r"bestmove \w{4},\w{4},\w{4}\n$")

    def test_searchmoves_takes_whole_turns(self):
        text = self.uci("duck", "setoption name MultiPV value 3", "go depth 3 searchmoves a2a3,a3h6 a2a3,a3h5")
        self.assertEqual(set(re.findall(r" pv (\S+)", text)), {"a2a3,a3h6", "a2a3,a3h5"})

    def test_perft_divides_by_turns(self):
        lines = self.uci("duck", "go perft 1", "go perft 0").splitlines()
        self.assertIn("e2e4,e4d5: 1", lines)
        self.assertEqual(lines[640], "Nodes searched: 640")
        self.assertIn("perft needs a depth", lines[641])

    def test_a_refused_turn_is_named_by_its_number(self):
        self.assertIn("error: move 2, e7e5,e5d5", self.uci("duck", "position startpos moves e2e4,e4d5 e7e5,e5d5"))

    def test_analyse(self):
        words = "analyse", "--variant", "progressive", "--depth", "6", "e4", "a6,a5"
        self.assertRegex(self.fairply(*words).stdout, r"#1 .* 2\. (\w+,\w+,\w+#)\n\1 mates in one")
        self.assertEqual(len(json.loads(self.fairply(*words, "--json").stdout)["lines"][0]["moves"]), 1)

    def test_winnable(self):
        words = "winnable", "--json", "--variant", "marseillais", "--fen", "6k1/5ppp/8/8/8/8/1P6/1R2K3 w - - 0 9"
        line = json.loads(self.fairply(*words).stdout)["white"]["line"]
        self.assertIn(",", line[0])
        self.assertIn("checkmate", self.fairply("status", *words[1:], *line).stdout)

    def test_annotate_judges_a_whole_turn(self):
        game = '[Variant "duck"]\n[FEN "4r2k/8/8/8/8/8/P2PQP2/3RKR2 w - - 0 1"]\n\n1. Qg4,a5 Rxe1,a6 0-1\n'
        first = self.fairply("annotate", "--nodes", "3000", stdin=game).stdout
        self.assertRegex(" ".join(first.split()), r"Qg4,a5\S* .*Blunder .* \w+,\w+ was better.* \( ?1\. \w+,\w+")
        self.assertEqual(self.fairply("annotate", "--nodes", "3000", stdin=first).stdout, first)

    def test_annotate_tells_turns_apart_by_a_later_part(self):
        game = '[Variant "marseillais"]\n[FEN "6k1/5ppp/8/8/8/8/PPP5/1R2K3 w - - 0 9"]\n\n9. Rd1,Rb1 h6,h5 *\n'
        first = self.fairply("annotate", "--nodes", "3000", stdin=game).stdout
        self.assertRegex(" ".join(first.split()), r"misses mate in one\. Rd1,Rd8# was better.* \( ?9\. Rd1,Rd8#")
        self.assertEqual(self.fairply("annotate", "--nodes", "3000", stdin=first).stdout, first)

    def test_a_program_plays_turns_and_passes(self):
        for variant in "duck", "progressive", "chushogi", "flipello":
            with self.subTest(variant):
                self.fairply("match", "--variant", variant, "--games", "2", "--nodes", "60", "--random-plies", "2",
                             "--max-moves", "40", "--seed", "1", "-o", f"{variant}.pgn", "engine",
                             f"uci:{FAIRPLY},arg=uci")
                self.assertNotIn("Complaint", (self.folder / f"{variant}.pgn").read_text())
                self.fairply("pgn", "check", f"{variant}.pgn")

    def test_a_match_counts_turns(self):
        self.fairply("match", "--variant", "duck", "--games", "1", "--nodes", "200", "--random-plies", "1",
                     "--max-moves", "2", "--seed", "1", "-o", "out.pgn", "engine", "engine")
        self.assertEqual((self.folder / "out.pgn").read_text().count("%eval"), 4)


unittest.main()
