"""Variants that clients define: their faults, their limits, and games in them."""
import json
import signal
import unittest

from described_server import DescribedServer
from program import ProgramTest
from server import Server

WIZARDS = """# Mine
[wizards:chess]
title = Wizards
customPiece1 = w:FC ; leaps far
pieceNames = w:wizard
startFen = rwbqkbwr/pppppppp/8/8/8/8/PPPPPPPP/RWBQKBWR w KQkq - 0 1
"""


def on_16x16(*lines, ranks):
    """With these ranks at White's end, and their mirror at Black's."""
    rows = [rank.lower() for rank in ranks] + ["16"] * (16 - 2 * len(ranks)) + ranks[::-1]
    return "\n".join(["[large:chess]", "maxFile = 16", "maxRank = 16", "castling = false", *lines,
                      f"startFen = {'/'.join(rows)} w - - 0 1"])


class Workshop(ProgramTest):
    def serve(self, *flags):
        self.server = self.enterContext(DescribedServer(self.folder / "games.db", *flags))
        return self.server

    def check(self, definition):
        status, answer = self.server.ask("/api/workshop", {"definition": definition})
        self.assertEqual(status, 200, answer)
        return answer

    def keys(self, definition):
        return {key["name"]: key for key in self.check(definition)["keys"]}

    def assert_refused(self, definition, words, line):
        answer = self.check(definition)
        faults = [fault for fault in answer["faults"] if fault["severity"] == "error"]
        self.assertEqual((answer["variant"], [fault["line"] for fault in faults]), (None, [line]), faults)
        self.assertIn(words, faults[0]["message"])
        for path in "/api/games", "/api/position":
            status, refusal = self.server.ask(path, {"definition": definition})
            self.assertEqual((status, refusal["error"].get("line")), (422, line))
            self.assertIn(words, refusal["error"]["message"])

    def test_every_fault_and_warning_has_its_line_however_the_file_was_saved(self):
        self.serve()
        text = "[mine:chess]\nmustCaptur = true\n\npocketSize = 5\nnMoveRule = many\n"
        for saved in text, "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r"):
            answer = self.check(saved)
            self.assertEqual(sorted((it["line"], it["severity"]) for it in answer["faults"]),
                             [(2, "error"), (4, "warning"), (5, "error")])
            self.assertIsNone(answer["variant"])
        for saved in "\ufeff[mine:chess]\r\n", "[first:chess]\r\t[ mine : first ] # [not:this]\rtitle = [x]\r":
            self.assertEqual(self.check(saved)["variant"]["name"], "mine")
        self.assert_refused("# nothing", "begins with a heading", None)

    def test_keys_have_their_kinds_and_the_values_of_the_variant(self):
        self.serve()
        keys = self.keys("[mine:kingofthehill]\npassWhite = true\nmobilityRegionBlackKing = *8 e7")
        self.assertEqual({name: (keys[name]["kind"], keys[name]["value"], keys[name]["default"]) for name in [
            "flagRegion", "flagPiece", "passWhite", "passBlack", "amazon", "maxFile", "mobilityRegionBlackKing"]}, {
            "flagRegion": ("squares", "d4 e4 d5 e5", False), "flagPiece": ("pieces", "k", False),
            "passWhite": ("switch", "true", False), "passBlack": ("switch", "false", True),
            "amazon": ("piece", "-", True), "maxFile": ("number", "8", True),
            "mobilityRegionBlackKing": ("squares", "e7 *8", False)})
        self.assertFalse({"pass", "flagRegionWhite", "mobilityRegionWhiteKing", "whiteFlag"} & keys.keys())
        self.assertEqual((keys["stalemateValue"]["choices"], keys["wallOrMove"]["needs"]),
                         (["win", "loss", "draw"], "wallingRule"))

    def test_every_variant_can_be_a_parent_and_its_keys_define_it_again(self):
        server = self.enterContext(Server(self.folder / "games.db"))
        for name in [variant["name"] for variant in server.ask("/api/variants")[1]["variants"]]:
            with self.subTest(name):
                child = server.ask("/api/workshop", {"definition": f"[mine:{name}]"})[1]
                self.assertEqual(child["faults"], [])
                lines = [f"{key['name']} = {key['value']}" for key in child["keys"] if not key["default"]]
                again = server.ask("/api/workshop", {"definition": "\n".join(["[mine]", *lines])})[1]
                self.assertEqual((again["keys"], again["variant"]["start"]), (child["keys"], child["variant"]["start"]))

    def test_a_game_outlives_a_restart_and_has_a_rematch_and_a_pgn(self):
        server = self.serve()
        listed = server.ask("/api/variants")
        game = server.new_game(definition=WIZARDS)
        other = server.new_game(definition=WIZARDS.replace("w:FC", "w:N"))
        game.play("Wc4")
        server.kill()
        server.words.append("--no-workshop")
        server.start()
        game.play("Wc5")
        self.assertEqual(other.post("white", "moves", move="Wc4", revision=0)[0], 422)
        self.assertIn("Wc3", [move["san"] for move in other.get("/moves")["moves"]])
        self.assertIn("f8", game.seen_by("black", "/position")["premoves"])
        variant = game.get("/variant")
        self.assertIn(("wizard", "FC"), [(piece["name"], piece["betza"]) for piece in variant["pieces"]])
        game.do("white", "resign")
        game.do("white", "rematch", action="offer")
        again = game.do("black", "rematch", action="offer")["rematch"]["game"]
        self.assertEqual(server.ask(f"/api/games/{again}/variant")[1], variant)
        (self.folder / "game.pgn").write_bytes(server.fetch("GET", game.path + "/pgn").body)
        (self.folder / "wizards.ini").write_text(variant["definition"])
        self.assertIn("1. Wc4 Wc5 0-1", self.fairply("pgn", "export", self.folder / "game.pgn", "--variants",
                                                     self.folder / "wizards.ini").stdout)
        self.fairply("games", "verify", "--db", self.folder / "games.db")
        self.assertEqual((server.ask("/api/variants"), server.ask("/api/variants/wizards")[0]), (listed, 404))

    def test_the_operators_variants_are_parents_and_keep_their_names(self):
        (self.folder / "own.ini").write_text(WIZARDS)
        self.serve("--variants", self.folder / "own.ini")
        self.assertEqual(self.keys("[mine:wizards]")["customPiece1"]["value"], "w:FC")
        for name in "wizards", "Atomic", "3check", "chess", "atomic960":
            self.assert_refused(f"\n[{name}:chess]\nmustCapture = true", "give yours another name", 2)

    def test_limits_of_size_and_cost(self):
        self.serve()
        padded = "[mine:chess]\n#".ljust(8192, "x")
        family = "".join(f"[v{number}:chess]\n" for number in range(8))
        armies = ["QQQQQQQKQQQQQQQQ", "Q" * 16, "Q" * 16, "P" * 16]
        for sound in padded, family, on_16x16(ranks=armies):
            self.assertIsNotNone(self.check(sound)["variant"])
        self.assert_refused(padded + "x", "8192 bytes", None)
        self.assert_refused(family + "[ninth:chess]", "8 variants", 9)
        self.assert_refused("[mine:chess]\nmaxFile = 26\nmaxRank = 10\ncastling = false\n"
                            "startFen = k25/26/26/26/26/26/26/26/26/K25", "256 squares", 1)
        self.assert_refused(on_16x16("customPiece1 = x:QNNCC", ranks=armies), "at most 8192", 1)
        self.assert_refused(on_16x16("pieceDrops = true", "freeDrops = true", ranks=["K15"]), "256 pieces", 1)
        droppers = [f"customPiece{number} = {letter}:W" for number, letter in enumerate("acdefghij", 1)]
        self.assert_refused(on_16x16("pieceDrops = true", *droppers, ranks=["K15"]).replace(" w ", "[ACDEFGHIJ] w "),
                            "2000 legal moves", 1)
        crowded = on_16x16(ranks=["Q" * 16, *armies]).rpartition("= ")[2]
        for path in "/api/games", "/api/position":
            status, answer = self.server.ask(path, {"definition": on_16x16(ranks=armies), "fen": crowded})
            self.assertEqual((status, answer["error"]["kind"]), (422, "limit"))

    def test_an_address_has_a_share_of_the_queue_and_games_go_on(self):
        server = self.serve()
        game = server.new_game()
        slow = "".join(on_16x16("customPiece1 = x:t[FR]t[WB]", ranks=["K15"]).replace("large", f"v{number}") + "\n"
                       for number in range(8))
        connections = [server.connect() for _ in range(64)]
        server.process.send_signal(signal.SIGSTOP)  # so that they all arrive at once
        for connection in connections:
            self.addCleanup(connection.close)
            connection.request("POST", "/api/workshop", json.dumps({"definition": slow}))
        server.process.send_signal(signal.SIGCONT)
        self.assertEqual(game.play("e4")["san"], ["e4"])
        self.assertEqual({connection.getresponse().status for connection in connections}, {200, 429})
        self.assertIsNotNone(self.check(WIZARDS)["variant"])

    def test_malformed_requests(self):
        server = self.serve()
        for path, body in [("/api/workshop", {}), ("/api/workshop", {"definition": 1}),
                           ("/api/games", {"definition": []}), ("/api/games", {"definition": "[", "white": 1}),
                           ("/api/position", {"definition": WIZARDS, "variant": "atomic"})]:
            self.assertEqual(server.ask(path, body)[0], 400, body)

    def test_it_can_be_switched_off(self):
        server = self.serve("--no-workshop")
        self.assertIsNone(server.ask("/api/server")[1]["workshop"])
        for path in "/api/workshop", "/api/games", "/api/position":
            status, answer = server.ask(path, {"definition": WIZARDS})
            self.assertEqual((status, answer["error"]["message"]), (403, "This server's workshop is switched off"))


if __name__ == "__main__":
    unittest.main()
