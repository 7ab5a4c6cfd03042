"""Invitations, aborts, rematches and the upgrade that they need, on either store."""
import hashlib
import json
from concurrent.futures import ThreadPoolExecutor

from served_games import Serving, reason
from server import Game
from waiting import wait_for

MATED_AT_ONCE = "7k/8/8/8/8/1r6/r6P/5K2 w - - 0 1"


def rematch_of(game):
    rematch = game.get()["rematch"]
    tokens = list(game.tokens.values())[::-1 if rematch["swaps_sides"] else 1]
    return Game(game.server, {"id": rematch["game"], "tokens": dict(zip(["white", "black"], tokens))})


class FriendCases(Serving):
    """A suite gives restore_first_release, which returns a database as release 0.1 left it, and run_sql."""

    def listed(self, database=None):
        lines = self.fairply("games", "list", "--json", "--db", database or self.database).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def test_clocks_wait_for_both_first_turns_if_asked(self):
        server = self.serve()
        waiting, usual = server.new_game(clock="0.3s", wait_for_both=True), server.new_game(clock="0.3s")
        self.assertIsNone(waiting.play("e4")["clock"]["running"])
        self.assertEqual(usual.play("e4")["clock"]["running"], "black")
        server.kill()
        server.start()
        wait_for(lambda: usual.get()["termination"], "timeout")
        clock = waiting.play("e5")["clock"]
        self.assertEqual((clock["running"], clock["black"]), ("white", 300))
        wait_for(lambda: waiting.get()["result"], "0-1")
        self.verify()

    def test_a_game_is_aborted_only_before_both_have_moved(self):
        server = self.serve()
        self.assertEqual(server.new_game().post("white", "abort")[0], 422)
        begun = server.new_game(wait_for_both=True)
        self.assertFalse(begun.play("e4", "e5")["abortable"])
        self.assertEqual(begun.post("white", "abort")[0], 422)

        game = server.new_game(variant="duck", clock="1", wait_for_both=True, hints=True)
        self.assertTrue(game.play("e4,d5", "e5")["abortable"])
        aborted = game.do("white", "abort")
        self.assertEqual((aborted["result"], aborted["termination"], aborted["abortable"]), ("*", "aborted", False))
        server.kill()
        server.start()
        for route, body in [("moves", {"move": "a3", "revision": 3}), ("resign", {}), ("abort", {}), ("cancel", {}),
                            ("hint", {}), ("draw", {"action": "offer"}), ("takeback", {"action": "request"})]:
            self.assertEqual(reason(game.post("black", route, **body)), (422, "game_over"))
        self.assertEqual((game.get(), game.get("/position")["moves"]), (aborted, []))
        self.assertIn('[Termination "abandoned"]', server.fetch("GET", game.path + "/pgn").body.decode())
        self.assertEqual(self.listed()[-1]["termination"], "aborted")
        self.verify()

    def test_an_invited_player_takes_the_seat_once(self):
        server = self.serve()
        game = server.new_game(black={"invited": True})
        invitation = game.tokens["black"]
        self.assertEqual(game.post("white", "seat", token="a" * 32)[0], 403)
        for body in {"token": "short"}, {"token": invitation}, {"token": "a" * 32, "name": "two\nlines"}:
            self.assertEqual(game.post("black", "seat", **body)[0], 400)
        game.play("f3")
        self.assertEqual(game.take_seat("black", name="Zoë")["black"]["invitation"], "taken")
        server.kill()
        server.start()
        self.assertEqual(server.ask(game.path + "/resign", {}, invitation)[0], 401)
        self.assertEqual([server.ask(game.path, token=invitation)[1]["seat"], game.seen_by("black")["seat"]],
                         [None, "black"])
        self.assertEqual(game.post("black", "seat", token="a" * 32)[0], 403)
        self.assertEqual(game.play("e5", "g4", "Qh4")["outcome"], "Zoë wins by checkmate")
        self.assertIn('[Black "Zoë"]', self.fairply("games", "export", "--db", self.database).stdout)
        self.verify()

    def test_a_rematch_is_offered_and_made_once_with_the_same_tokens(self):
        server = self.serve()
        game = server.new_game(variant="crazyhouse", clock="3+2", white={"name": "First"}, wait_for_both=True)
        self.assertEqual(game.post("white", "rematch", action="offer")[0], 403)
        game.do("white", "resign")
        game.do("black", "rematch", action="offer")
        self.assertIsNone(game.do("white", "rematch", action="decline")["rematch"]["offer"])
        game.do("black", "rematch", action="offer")
        server.kill()
        server.start()
        self.assertEqual(game.do("black", "rematch", action="offer")["rematch"],
                         {"offer": "black", "game": None, "swaps_sides": True})
        with ThreadPoolExecutor(4) as pool:
            made = set(pool.map(lambda _: game.do("white", "rematch", action="offer")["rematch"]["game"], range(4)))
        self.assertEqual(made, {listed["id"] for listed in self.listed()} - {game.id})
        second = rematch_of(game).play("e4")
        self.assertEqual([second["variant"], second["white"]["name"], second["black"]["name"], second["abortable"],
                          second["clock"]["pgn_control"]], ["crazyhouse", "White", "First", True, "180+2"])
        self.verify()

        copy = self.folder / "backup.db"
        self.fairply("games", "backup", copy, "--db", self.database)
        self.assertEqual(game.through(self.serve(database=copy)).get(), game.get())

    def test_the_computer_plays_again_and_takes_back_its_mate(self):
        server = self.serve()
        game = server.new_game(black={"level": 1})
        game.do("white", "resign")
        self.assertEqual(game.post("white", "takeback", action="reopen")[0], 422)
        game.do("white", "rematch", action="offer")
        wait_for(lambda: self.listed()[-1]["plies"], 1)

        game = server.new_game(fen=MATED_AT_ONCE, clock="5", black={"level": 10})
        for route, action, result in ("takeback", "reopen", "*"), ("rematch", "offer", "0-1"):
            game.play("h4")
            wait_for(lambda: game.get()["termination"], "checkmate")
            self.assertEqual(reason(game.post("white", "takeback", action="request")), (422, "game_over"))
            self.assertEqual(game.do("white", route, action=action)["result"], result)
        self.assertEqual(game.post("white", "takeback", action="reopen")[0], 422)
        self.assertEqual([rematch_of(game).seen_by("white")[field] for field in ["seat", "fen"]],
                         ["white", MATED_AT_ONCE])
        self.verify()

    def test_the_first_releases_database_is_read_as_it_is_and_upgraded_by_a_server(self):
        old = self.restore_first_release()
        listed, pgn = self.listed(old), self.fairply("games", "export", "--db", old).stdout
        self.fairply("games", "verify", "--db", old)
        self.fairply("games", "backup", self.folder / "backup.db", "--db", old)
        self.assertEqual(self.listed(self.folder / "backup.db"), listed)
        self.assertEqual(self.run_sql(old, "SELECT version FROM schema_version"), "1")

        tokens = {"white": "w" * 32, "black": "b" * 32}
        for side, token in tokens.items():
            self.run_sql(old, f"UPDATE games SET {side}_token_hash = '{hashlib.sha256(token.encode()).hexdigest()}'")
        server = self.serve(database=old)
        self.assertEqual(self.run_sql(old, "SELECT version FROM schema_version"), "2")
        self.assertEqual((self.listed(), self.fairply("games", "export", "--db", old).stdout), (listed, pgn))
        ended = Game(server, {"id": listed[0]["id"], "tokens": tokens})
        for side in tokens:
            ended.do(side, "rematch", action="offer")
        self.assertEqual(rematch_of(ended).seen_by("black")["black"]["name"], "Zoë")
        self.verify()
