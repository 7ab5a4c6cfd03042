"""The cases of standard chess and Chess960, through the program."""
import json
import unittest

from program import ProgramTest, cases


def place(case):
    return ["--variant", case.get("variant", "standard"), "--fen", case["fen"]]


class RuleCases(ProgramTest):
    def test_perft(self):
        for number, case in enumerate(cases("perft")):
            with self.subTest(case["id"]):
                done = self.fairply("perft", case["depth"], "--hash", number % 2, "--threads", 1 + number % 3,
                                    *place(case))
                self.assertEqual(int(done.stdout), case["nodes"])

    def test_fen(self):
        for case in cases("fen"):
            with self.subTest(case["id"]):
                answer = self.status(*place(case | {"fen": case["input"]}), status="error" in case)
                self.assertEqual(answer.get("fen") or answer["error"]["kind"], case.get("fen", "position"))

    def test_moves(self):
        for case in cases("moves"):
            with self.subTest(case["id"]):
                answer = self.status(*place(case), case["input"], status="error" in case)
                if "error" in case:
                    self.assertEqual(answer["error"]["kind"], case["error"])
                else:
                    self.assertEqual(answer["played"], [{"uci": case["uci"], "san": case["san"]}])

    def test_reasons(self):
        for case in cases("reasons"):
            with self.subTest(case["id"]):
                refusal = self.status(*place(case), case["input"], status=1)["error"]
                self.assertEqual(refusal["reason"], case["reason"])
                self.assertCountEqual(refusal["squares"], case.get("squares", []))

    def test_status(self):
        for case in cases("status"):
            with self.subTest(case["id"]):
                answer = self.status(*place(case), *case["moves"])
                self.assertEqual(answer["termination"], case["termination"])
                self.assertCountEqual(answer["claimable"], case["claimable"])
                self.assertCountEqual(answer["checkers"], case["checkers"])

    def test_pieces(self):
        for case in cases("pieces"):
            with self.subTest(case["id"]):
                answer = self.status("--pieces", "-", stdin=json.dumps(case["input"]))
                self.assertCountEqual(answer["is_check"] or [False], case["is_check"] or [False])
                self.assertIs(answer["is_mate"], case["is_mate"])

    def test_play(self):
        for case in cases("play"):
            with self.subTest(case["id"]):
                start = ["-i", self.write("start", case["start"])] if "start" in case else []
                done = self.fairply(*start, "-o", case["id"], stdin="\n".join(case["lines"]),
                                    status=case.get("exit", 0))
                self.assertTrue(" ".join(self.read(case["id"]).split()).endswith(case["saved"]))
                self.assertNotIn("\x1b", done.stdout)
                for text in case.get("shown", []):
                    self.assertIn(text.lower(), done.stdout.lower())


unittest.main()
