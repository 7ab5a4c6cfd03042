"""Reviews, practice, the engine's lines, PGN and the collection, as the server gives them."""
import json
import unittest

from described_server import DescribedServer
from program import ProgramTest
from waiting import wait_for

SCHOLAR = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#".split()
THREATENED = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"
GREEDY = "[greedy:chess]\nmustCapture = true"
# The pawns keep the knights' dance from being a draw, and their position is slow to review.
LONG = [turn for file in "abcdefgh" for turn in [f"{file}3", f"{file}6", *["Nf3", "Nf6", "Ng1", "Ng8"] * (file < "f")]]
COLLECTION = """[Result "1-0"] [WhiteElo "2000"]
1. e4 e5 2. Nf3 Nc6 1-0

[Result "0-1"] [WhiteElo "1000"]
1. e4 c5 0-1

[Result "1/2-1/2"]
1. Nf3 Nc6 2. e4 e5 3. Bb5 1/2-1/2

[Result "1-0"]
1. e4 e4 1-0

[Variant "Crazyhouse"] [Result "0-1"]
1. d4 0-1
"""


class AnalysisTest(ProgramTest):
    def serve(self, *flags):
        self.server = self.enterContext(DescribedServer(self.folder / "games.db", *flags))
        return self.server

    def answer(self, path, **body):
        status, answer = self.server.ask(path, body)
        self.assertEqual(status, 200, answer)
        return answer

    def assert_refusal(self, status, words, path, **body):
        seen, answer = self.server.ask(path, body)
        self.assertEqual(seen, status, answer)
        self.assertIn(words, answer["error"]["message"])

    def begin(self, path, **body):
        """A response whose lines are still to come."""
        connection = self.server.connect()
        self.addCleanup(connection.close)
        connection.request("POST", path, json.dumps(body))
        return connection, self.enterContext(connection.getresponse())


class Coach(AnalysisTest):
    def test_a_review_says_what_annotate_says(self):
        results = self.serve().results("/api/review", fen=THREATENED, moves=["Nf6", "Qxf7#"])
        self.assertEqual([each["ply"] for each in results], [1, 2])
        blunder = results[0]["verdict"]
        self.assertEqual((blunder["grade"], blunder["noteworthy"], blunder["side"]), ("blunder", True, "black"))
        self.assertEqual([turn["san"] for turn in blunder["played_line"]["turns"]], ["Nf6", "Qxf7#"])
        self.assertEqual((blunder["played_line"]["chances"], results[-1]["sides"]["black"]["blunders"]), (100, 1))
        annotated = self.fairply("annotate", "-", stdin=f'[FEN "{THREATENED}"] 3... Nf6 4. Qxf7#')
        self.assertIn(blunder["sentence"], " ".join(annotated.stdout.split()))

    def test_any_variant_is_reviewed_by_whole_turns(self):
        server = self.serve()
        for terms, moves in [({"variant": "duck"}, ["e4,d5"]), ({"definition": GREEDY}, ["e4"])]:
            self.assertEqual([each["verdict"]["san"] for each in server.results("/api/review", moves=moves, **terms)],
                             moves)
        self.assertIsNone(server.results("/api/review", moves=["e4", "0000"])[1]["verdict"])
        self.assertEqual(server.results("/api/review"), [])

    def test_any_good_answer_counts_and_a_wrong_one_is_refuted(self):
        server = self.serve()
        blunder = {"fen": "1r4k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 1", "moves": ["Rb2"]}
        best = server.results("/api/review", **blunder)[-1]["verdict"]["best"]
        judged = {answer: server.results("/api/practice", **blunder, answer=answer)[0]
                  for answer in [best, "h6", "g6", "Rb3", "Rb2"]}
        self.assertEqual({answer: each["judgement"] for answer, each in judged.items()},
                         {"h6": "as_good", "g6": "as_good", "Rb3": "wrong", "Rb2": "wrong", best: "best"})
        self.assertEqual([turn["san"] for turn in judged["Rb3"]["line"]["turns"]], ["Rb3", "Rd8#"])
        self.assertIn("allows a back-rank mate in one", judged["Rb3"]["sentence"])
        self.assertNotIn(best, json.dumps(judged["Rb3"]))
        self.assert_refusal(422, "cannot go to e6", "/api/practice", moves=SCHOLAR[:6], answer="Ke6")
        self.assert_refusal(422, "whole turns", "/api/practice", variant="duck", moves=["e4,d5"], answer="d4")
        self.assert_refusal(400, "mistake", "/api/practice", answer="e4")

    def test_the_engine_gives_lines_until_the_game_is_over(self):
        self.serve()
        _, response = self.begin("/api/lines", moves=SCHOLAR[:6])
        best, *others = json.loads(response.readline())["lines"]
        self.assertEqual((best["score"], best["turns"][0]["move"]["to"], len(others)), ("#1", "f7", 2))
        self.assert_refusal(422, "over", "/api/lines", moves=SCHOLAR)

    def test_the_computer_moves_while_reviews_wait_and_those_end_with_their_clients(self):
        server = self.serve("--engines", 1)
        reviews = [self.begin("/api/review", moves=LONG) for _ in range(8)]
        self.assert_refusal(429, "8 reviews", "/api/lines")
        game = server.new_game(black={"level": 1})
        game.play("e4")
        wait_for(lambda: len(game.get()["moves"]), 2)
        self.assertEqual(server.metric("analyses"), 8)
        for connection, response in reviews:
            response.close()
            connection.close()
        wait_for(lambda: server.metric("analyses") == 0)

    def test_a_review_that_the_server_cuts_short_says_so(self):
        server = self.serve()
        _, response = self.begin("/api/review", moves=LONG)
        server.stop()
        self.assertIn("stopping", json.loads(response.read().splitlines()[-1])["error"]["message"])


class Pgn(AnalysisTest):
    def test_a_tree_keeps_its_variations_comments_signs_and_tags(self):
        self.serve()
        moves = "{ Start } 1. e4 $1 { <b>Zoë</b> } ( { Or } 1. d4 d5 ( 1... Nf6 ) ) 1... e5 1-0"
        tree = self.answer("/api/pgn/read", text=f'[White "Zoë"]\n[Result "1-0"]\n\n{moves}', game=0)["tree"]
        self.assertEqual([(node.get("parent"), node.get("san")) for node in tree["nodes"]],
                         [(None, None), (0, "e4"), (1, "e5"), (0, "d4"), (3, "d5"), (3, "Nf6")])
        nodes = [{name: value for name, value in node.items() if name != "san"} for node in tree["nodes"]]
        text = self.answer("/api/pgn/write", tags=tree["tags"], nodes=nodes)["pgn"]
        again = self.answer("/api/pgn/read", text=text, game=0)["tree"]
        self.assertEqual((again["nodes"], again["tags"]["White"], again["result"]), (tree["nodes"], "Zoë", "1-0"))

    def test_a_comment_cannot_become_moves(self):
        self.serve()
        text = self.answer("/api/pgn/write", nodes=[{}, {"uci": "e2e4", "comment": "a} e5 {b"}])["pgn"]
        self.assertEqual(len(self.answer("/api/pgn/read", text=text, game=0)["tree"]["nodes"]), 2)

    def test_move_times_come_from_the_clocks(self):
        self.serve()
        text = """[TimeControl "60+2"] 1. e4 {[%clk 0:01:00]} e5 {[%emt 0:00:03]} 2. d4 {[%clk 0:00:52]}"""
        nodes = self.answer("/api/pgn/read", text=text, game=0)["tree"]["nodes"]
        self.assertEqual([node.get("spent") for node in nodes], [None, None, 3000, 10000])

    def test_a_text_names_its_variant_games_and_faults(self):
        self.serve()
        listed = self.answer("/api/pgn/read", text=COLLECTION)
        self.assertEqual(([game["line"] for game in listed["games"]], listed["tree"]), ([1, 4, 7, 10, 13], None))
        broken = self.answer("/api/pgn/read", text=COLLECTION, game=3)
        self.assertEqual((len(broken["tree"]["nodes"]), broken["faults"][0]["line"]), (2, 11))
        self.assertEqual(self.answer("/api/pgn/read", text=COLLECTION, game=4)["tree"]["variant"], "crazyhouse")
        fen = "4k3/8/8/8/8/8/8/4K2R b K - 0 7"
        tree = self.answer("/api/pgn/read", text=f"\ufeff {fen}\r\n", game=0)["tree"]
        self.assertEqual((tree["fen"], tree["turn"], tree["move_number"]), (fen, "black", 7))
        self.assert_refusal(422, "index 0", "/api/pgn/read", text=fen, game=1)
        self.assert_refusal(422, "onesuch", "/api/pgn/read", text='[Variant "Nonesuch"] 1. e4', game=0)
        self.assert_refusal(422, "empty", "/api/pgn/read", text="", game=0)
        self.assert_refusal(422, "index 4", "/api/pgn/read", text=COLLECTION, game=5)

    def test_each_limit_is_named(self):
        self.serve("--max-pgn", 60000)
        dance = ["Nf3", "Nf6", "Ng1", "Ng8"] * 250
        self.assertEqual(self.answer("/api/position", moves=dance)["ply"], 1000)
        self.assert_refusal(422, "1000 turns", "/api/review", moves=[*dance, "e4"])
        self.assert_refusal(422, "1000 in one line", "/api/pgn/read", text=" ".join(["1.", *dance, "e4"]), game=0)
        self.assert_refusal(422, "4000 turns", "/api/pgn/write", nodes=[{}] * 4002)
        self.assert_refusal(422, "2000 games", "/api/pgn/read", text="1. e4 *\n\n" * 2001)
        self.assert_refusal(422, "16384 bytes", "/api/pgn/read", definition=GREEDY, text="1. e4" + " " * 16384)
        self.assert_refusal(413, "60000 bytes", "/api/pgn/read", text=" " * 60000)
        self.assert_refusal(422, "Node 1", "/api/pgn/write", nodes=[{}, {"uci": "e2e4", "parent": 1}])
        self.assert_refusal(400, "list of texts", "/api/lines", moves=[1])


class Collection(AnalysisTest):
    def played(self, *moves, **terms):
        found, = self.server.results("/api/collection", moves=moves, **terms)
        return [(each["turn"]["san"], *each["results"].values(), each["rating"]) for each in found["moves"]]

    def test_the_text_and_its_index_give_the_same_counts_with_transpositions(self):
        path = self.folder / "masters.pgn"
        path.write_text(COLLECTION)
        self.serve("--games", path)
        for _ in "text", "index":
            self.assertEqual(self.played(), [("e4", 2, 1, 0, 1, 1500), ("Nf3", 1, 0, 1, 0, None)])
            self.assertEqual(self.played("e4", "e5", "Nf3", "Nc6"), [("Bb5", 1, 0, 1, 0, None)])
            self.assertEqual(self.played(variant="crazyhouse"), [("d4", 1, 0, 0, 1, None)])
            self.assertEqual(self.played(variant="shogi"), [])
            self.fairply("pgn", "index", path, status=1)
        self.assertEqual(len(list(self.folder.glob("masters.pgn?*"))), 1)
        path.unlink()
        _, response = self.begin("/api/collection")
        self.assertIn("cannot read", json.load(response)["error"]["message"])

    def test_without_a_file_there_is_no_collection(self):
        self.serve()
        self.assert_refusal(404, "--games", "/api/collection")
        missing = self.fairply(*self.server.words[1:], "--games", "none.pgn", status=1)
        self.assertIn("none.pgn", missing.stderr)


if __name__ == "__main__":
    unittest.main()
