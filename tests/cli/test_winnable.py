"""`fairply winnable`, and dead positions in `fairply status`."""
import json
import subprocess
import unittest

from program import FAIRPLY, ProgramTest, cases

WALL = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 1"
PAWN = "8/8/8/3k4/8/8/4P3/4K3 w - - 0 1"
ROWS = f"unwinnable\tunwinnable\t{WALL}\nwinnable\tunwinnable\t{PAWN}\n"


class Winnable(ProgramTest):
    def check_answer(self, answer, fen, winners, *variant):
        for side, result in (("white", "1-0"), ("black", "0-1")):
            self.assertEqual(answer[side]["verdict"], "winnable" if side in winners else "unwinnable")
            self.assertEqual("line" in answer[side], side in winners)
            if side in winners:
                self.assertEqual(self.status(*variant, "--fen", fen, *answer[side]["line"])["result"], result)

    def test_cases(self):
        for case in cases("winnable"):
            with self.subTest(case["id"]):
                answer = json.loads(self.fairply("winnable", "--json", "--fen", case["fen"]).stdout)
                self.check_answer(answer, case["fen"], [side for side in ("white", "black") if case[side]])

    def test_a_variant_is_won_by_its_own_rules(self):
        for variant, fen, winners in (
                ("kingofthehill", WALL.replace("p2p2p1/P2P2P1", "8/8"), ["white", "black"]),
                ("3check", "4k3/8/8/8/8/8/8/4KN2 w - - 3+3 0 1", ["white"]),
                ("antichess", "8/8/8/8/8/8/1p6/R7 b - - 0 1", ["white"]),
                ("crazyhouse", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1", ["white", "black"])):
            with self.subTest(variant):
                answer = json.loads(self.fairply("winnable", "--json", "--variant", variant, "--fen", fen).stdout)
                self.check_answer(answer, fen, winners, "--variant", variant)

    def test_status_names_a_dead_position(self):
        for case in cases("dead"):
            with self.subTest(case["id"]):
                answer = self.status("--fen", case["fen"], *case["moves"])
                self.assertEqual((answer["termination"], answer["result"]), ("dead_position", "1/2-1/2"))
        self.assertIn("1/2-1/2 (dead_position)", self.fairply("status", "--fen", WALL).stdout)

    def test_text_gives_a_numbered_line(self):
        self.assertEqual(self.fairply("winnable", "--fen", "8/8/8/8/8/1k6/7r/K7 b - - 0 40").stdout,
                         "White: unwinnable\nBlack: winnable, for example by\n       40... Rh1#\n")

    def test_a_low_limit_leaves_it_undetermined(self):
        self.assertIn("White: undetermined after", self.fairply("winnable", "--nodes", 5, "--fen", PAWN).stdout)

    def test_a_stream_reads_the_same_however_it_was_saved(self):
        text = f"{WALL}\n{PAWN}\n"
        forms = [text, text.strip(), text.replace("\n", "\r\n"), text.replace("\n", "\r"), text.replace("\n", "\n \n"),
                 text.encode("utf-8-sig"), ("\n" + text).encode("utf-8-sig"), text.encode("utf-16")]
        for form in forms:
            with self.subTest(form):
                self.assertEqual(self.fairply("winnable", stdin=form).stdout, ROWS)
                self.assertEqual(self.fairply("winnable", self.write("in.fen", form)).stdout, ROWS)

    def test_a_bad_line_gets_an_error_and_the_rest_go_on(self):
        text = f"{WALL}\r\n8/8 w\r\n\r\n{'p' * 200000}\n8/8/8/8/8/8/8/8 w\n\0\n{PAWN}\n"
        done = self.fairply("winnable", "--json", stdin=text, status=1)
        answers = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual([answer.get("fen") or answer["error"]["line"] for answer in answers], [WALL, 2, 4, 5, 6, PAWN])
        done = self.fairply("winnable", stdin=text, status=1)
        self.assertEqual([row.split("\t")[0] for row in done.stdout.splitlines()],
                         ["unwinnable", "error", "error", "error", "error", "winnable"])
        self.assertRegex(done.stderr, r"stdin:2:\d+: ")

    def test_each_answer_comes_before_the_next_line_is_read(self):
        with subprocess.Popen([FAIRPLY, "winnable"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
            for row in ROWS.splitlines(keepends=True):
                child.stdin.write(row.split("\t")[2])
                child.stdin.flush()
                self.assertEqual(child.stdout.readline(), row)

    def test_refusals(self):
        refusal = json.loads(self.fairply("winnable", "--json", "--fen", "8/8 w", status=1).stdout)
        self.assertEqual(refusal["error"]["kind"], "position")
        self.assertIn("missing.fen", self.fairply("winnable", "missing.fen", status=1).stderr)
        self.assertIn("Cannot read it", self.fairply("winnable", ".", status=1).stderr)
        self.fairply("winnable", "--nodes", 0, status=2)
        self.fairply("winnable", "--fen", WALL, "in.fen", status=2)


unittest.main()
