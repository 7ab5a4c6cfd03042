"""What the server must do on either store. A suite mixes these into a ProgramTest."""
import contextlib
import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from described_server import EVENT, DescribedServer, validate
from postgresql import PostgreSQL
from server import Server
from waiting import wait_for

SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"]
ENDLESS = "[endless:chess]\nnMoveRule = 0\nnFoldRule = 0\n"
TINY = """[tiny:chess]
maxFile = 5
maxRank = 5
startFen = rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1
"""


def reason(answer):
    return answer[0], answer[1]["error"]["reason"]


class Serving:
    def new_database(self):
        return self.folder / "games.db"

    def serve(self, *flags, database=None, kind=DescribedServer, **popen):
        self.database = database or self.new_database()
        server = kind(self.database, *flags, **popen).__enter__()
        self.addCleanup(server.__exit__, None)
        return server

    def stored_results(self):
        """Without asking the server, which would make it look at the clocks."""
        listed = self.fairply("games", "list", "--json", "--db", self.database).stdout
        return [json.loads(line)["result"] for line in listed.splitlines()]

    def verify(self):
        self.fairply("games", "verify", "--db", self.database)


class WithPostgreSQL:
    @classmethod
    def setUpClass(cls):
        cls.postgresql = PostgreSQL().__enter__()
        cls.addClassCleanup(cls.postgresql.__exit__)

    def new_database(self):
        return self.postgresql.new_database()


class GameCases(Serving):
    def test_a_game_to_mate_outlives_the_server(self):
        server = self.serve()
        game = server.new_game(white={"name": "First"}, black={"name": "Second"})
        ended = game.play("f3", "e7e5", "g2-g4", "Qh4")
        self.assertEqual((ended["san"], ended["result"], ended["outcome"]),
                         (["f3", "e5", "g4", "Qh4#"], "0-1", "Second wins by checkmate"))
        server.kill()
        server.start()
        self.assertEqual(game.get(), ended)
        self.assertEqual(reason(game.post("white", "moves", move="a3", revision=4)), (422, "game_over"))
        self.assertEqual(game.get("/moves")["moves"], [])
        self.assertIn("1. f3 e5 2. g4 Qh4# 0-1", server.fetch("GET", game.path + "/pgn").body.decode())
        self.verify()

    def test_a_move_is_checked_in_order(self):
        server = self.serve()
        game = server.new_game()
        stranger, white, black = server.new_game().tokens["white"], *game.tokens.values()
        for move, revision, token, status in [(7, 1, None, 400), ("e5", 1, None, 401), ("e5", 1, stranger, 401),
                                              ("e5", 1, black, 409), ("e5", 0, black, 403), ("e5", 0, white, 422),
                                              ("e4", 0, white, 200)]:
            self.assertEqual(server.ask(game.path + "/moves", {"move": move, "revision": revision}, token)[0], status)

    def test_one_of_many_equal_moves_is_taken(self):
        game = self.serve().new_game()
        with ThreadPoolExecutor(8) as pool:
            for ply, move in enumerate(SHUFFLE):
                side = ["white", "black"][ply % 2]
                answers = pool.map(lambda _: game.post(side, "moves", move=move, revision=ply)[0], range(8))
                self.assertEqual(sorted(answers), [200] + [409] * 7)

    def test_a_rejected_move_is_kept_for_the_arbiter_alone(self):
        game = self.serve().new_game()
        game.play("e4", "e5", "d4", "Bb4", "Nc3", "a6")
        with game.watch(f"?after={game.get()['last_event']}") as stream:
            status, answer = game.post("white", "moves", move="Nd5", revision=6)
            self.assertEqual((status, answer["error"]["reason"], answer["error"]["squares"]), (422, "pinned", ["b4"]))
            game.play("a3")
            self.assertEqual(stream.next()["move"]["san"], "a3")
        self.assertIn("pinned", self.fairply("games", "events", game.id, "--db", self.database).stdout)

    def test_draws(self):
        server = self.serve()
        game = server.new_game()
        game.play("e4", "e5")
        self.assertEqual(reason(game.post("black", "draw", action="accept")), (422, "no_offer"))
        self.assertEqual(game.do("white", "draw", action="offer")["draw_offer"], "white")
        self.assertIsNone(game.do("black", "draw", action="decline")["draw_offer"])
        game.do("black", "draw", action="offer")
        self.assertEqual(game.do("white", "draw", action="accept")["termination"], "agreement")

        game = server.new_game()
        game.play(*SHUFFLE, *SHUFFLE[:3])
        self.assertEqual(game.post("white", "draw", action="claim")[0], 403)
        self.assertEqual(game.do("black", "draw", action="claim", move="Ng8")["termination"], "threefold_repetition")
        self.assertEqual(server.new_game().play(*SHUFFLE * 2)["claimable"], ["threefold_repetition"])
        self.assertEqual(server.new_game().do("black", "resign")["result"], "1-0")
        self.verify()

    def test_takebacks(self):
        server = self.serve()
        game = server.new_game()
        game.play("e4")
        self.assertEqual(reason(game.post("black", "takeback", action="request")), (422, "nothing_to_undo"))
        game.do("white", "takeback", action="request")
        self.assertEqual(reason(game.post("white", "takeback", action="accept")), (422, "no_offer"))
        self.assertIsNone(game.do("black", "takeback", action="decline")["takeback_request"])
        game.do("white", "takeback", action="request")
        self.assertIsNone(game.play("e5", "Nf3", "Nc6")["takeback_request"])

        game.do("white", "takeback", action="request")
        server.kill()
        server.start()
        self.assertEqual(game.get()["takeback_request"], "white")
        self.assertEqual(game.do("black", "takeback", action="accept")["san"], ["e4", "e5"])
        game.do("black", "takeback", action="request")
        self.assertEqual(game.do("white", "takeback", action="accept")["san"], ["e4"])
        self.assertEqual(game.play("c5")["san"], ["e4", "c5"])
        game.do("white", "resign")
        self.assertEqual(reason(game.post("white", "takeback", action="request")), (422, "game_over"))
        self.verify()

    def test_the_computer_plays_on_after_a_restart(self):
        server = self.serve()
        game = server.new_game(fen="6k1/8/8/8/8/8/r7/1r2RK2 w - - 0 1", black={"level": 10})
        self.assertIsNone(game.tokens["black"])
        game.play("Rxb1")
        wait_for(lambda: len(game.get()["moves"]) == 2)
        self.assertIsNone(game.do("white", "draw", action="offer")["draw_offer"])
        self.assertEqual(game.do("white", "takeback", action="request")["moves"], [])
        game.play("Kg1")
        server.kill()
        server.start()
        wait_for(lambda: "0-1" in self.stored_results())
        self.assertEqual(game.get()["san"], ["Kg1", "Rxe1#"])

    def test_a_turn_is_played_whole_or_in_parts_and_outlives_the_server(self):
        server = self.serve()
        game = server.new_game(variant="duck")
        self.assertEqual(reason(game.post("white", "moves", move="e4,e4", revision=0)), (422, "bad_wall"))
        begun = game.play("e4,d5", "e7e5")
        self.assertEqual((begun["moves"], begun["san"], begun["turn"], begun["parts_played"]),
                         (["e2e4,e4d5", "e7e5"], ["e4,d5", "e5"], "black", 1))
        server.kill()
        server.start()
        self.assertEqual(game.get(), begun)
        position = game.get("/position")
        self.assertEqual((position["ply"], position["due"], position["placing"]), (2, "duck", True))
        self.assertEqual({(move["kind"], move["from"]) for move in position["moves"]}, {("wall", None)})
        self.assertEqual(game.play("a3")["san"], ["e4,d5", "e5,a3"])
        earlier = game.get("/position?ply=1")
        self.assertEqual((earlier["ply"], earlier["turn"], [part["uci"] for part in earlier["last_turn"]]),
                         (1, "black", ["e2e4", "e4d5"]))
        self.assertEqual(server.ask(game.path + "/position?ply=3")[0], 404)
        with game.watch() as stream:
            events = stream.take(4)
        for event in events:
            validate(event, EVENT)
        self.assertEqual([(event["side"], event["move"]["san"], event.get("parts_played")) for event in events],
                         [("white", "e4", 1), ("white", "d5", None), ("black", "e5", 1), ("black", "a3", None)])
        self.verify()

    def test_only_the_mover_cancels_a_turn_and_gets_no_time_back(self):
        game = self.serve().new_game(variant="progressive", clock="60+30")
        before = game.play("e4", "e5,Nc6")
        self.assertEqual(reason(game.post("white", "cancel")), (422, "nothing_to_undo"))
        time.sleep(0.2)
        begun = game.play("a3", "a4")
        self.assertEqual(game.post("black", "cancel")[0], 403)
        cancelled = game.do("white", "cancel")
        self.assertEqual((cancelled["fen"], cancelled["san"]), (before["fen"], ["e4", "e5,Nc6"]))
        self.assertLessEqual(cancelled["clock"]["white"], begun["clock"]["white"])
        self.assertLessEqual(begun["clock"]["white"], before["clock"]["white"] - 200)
        game.play("h3")
        game.do("black", "resign")
        self.assertEqual(reason(game.post("white", "cancel")), (422, "game_over"))
        self.verify()

    def test_a_takeback_goes_to_before_the_askers_last_finished_turn(self):
        server = self.serve()
        for asker, more, left in [("white", [], 0), ("black", [], 1), ("white", ["a3"], 0), ("black", ["a3"], 1),
                                  ("white", ["a3,a4,a5", "h6"], 2), ("black", ["a3,a4,a5", "h6"], 1)]:
            game = server.new_game(variant="progressive")
            turns = game.play("e4", "e5,Nc6", *more)["san"]
            game.do(asker, "takeback", action="request")
            after = game.do("black" if asker == "white" else "white", "takeback", action="accept")
            self.assertEqual((after["san"], after["turn"]), (turns[:left], asker))
        game = server.new_game(variant="progressive")
        game.play("e4", "e5")
        self.assertEqual(reason(game.post("black", "takeback", action="request")), (422, "nothing_to_undo"))

    def test_the_computer_and_the_hint_play_whole_turns(self):
        game = self.serve().new_game(variant="duck", white={"level": 1})
        played = wait_for(game.get, lambda shown: shown["turn"] == "black")
        self.assertRegex(" ".join(played["moves"]), r"^\w+,\w+$")
        hint = game.do("black", "hint")
        self.assertEqual(hint["turn"]["uci"].split(",")[0], hint["move"]["uci"])
        self.assertEqual(game.play(hint["turn"]["san"])["moves"][1].count(","), 1)
        self.assertEqual(game.do("black", "takeback", action="request")["moves"], played["moves"])

    def test_no_client_takes_a_piece_from_the_missing_board(self):
        game = self.serve().new_game(variant="bughouse")
        self.assertIn("two boards", game.get("/variant")["warning"])
        for route, body in [("moves", {"move": "@Q"}), ("moves", {"move": "@Q,Q@e4"}),
                            ("draw", {"action": "claim", "move": "@Q"})]:
            self.assertEqual(reason(game.post("white", route, revision=0, **body)), (422, "variant_rule"))
        self.assertEqual(game.get("/position")["hands"], {"white": [], "black": []})

    def test_editing_a_variant_leaves_its_games_alone(self):
        path = self.write("tiny.ini", TINY + "title = Tiny\nfamily = Mine\n")
        server = self.serve("--variants", path)
        game = server.new_game(variant="tiny")
        before = game.play("a3"), game.get("/position"), game.get("/variant")
        self.assertEqual((before[2]["title"], before[2]["family"]), ("Tiny", "Mine"))
        for edited in [TINY + "description = Only the words are new.\n", "[tiny:atomic]\n"]:
            server.stop()
            path.write_text(edited)
            server.start()
            for _ in range(2):
                variant = game.get("/variant")
                self.assertIn("title = Tiny\n", variant.pop("definition"))  # its name no longer finds it
                self.assertEqual((game.get(), game.get("/position"), variant), before)
                self.assertNotEqual(server.ask("/api/variants/tiny")[1], before[2])
        self.verify()
        self.assertEqual(server.new_game(variant="tiny").get("/variant")["files"], 8)

    def test_a_stream_resumes_with_nothing_missed_or_doubled(self):
        server = self.serve(kind=Server)
        game = server.new_game()
        game.play("e4", "e5")

        def haggle(rounds):
            for _ in range(rounds):
                game.do("white", "draw", action="offer")
                game.do("black", "draw", action="decline")

        haggle(220)
        haggler = threading.Thread(target=haggle, args=[100])
        haggler.start()
        chance = random.Random(1)
        events = []
        while len(events) < 642:
            with game.watch("?after=0", {"Last-Event-ID": str(len(events))}) as stream:
                events += stream.take(min(642 - len(events), chance.choice([1, 7, 300])))
        haggler.join()
        self.assertEqual([event["id"] for event in events], list(range(1, 643)))
        for event in events[:5]:
            validate(event, EVENT)
        self.assertEqual(server.ask(game.path + "/events?after=643")[0], 400)
        wait_for(lambda: server.metric("watchers") == 0)
        self.verify()

    def test_unplayed_games_expire_if_asked(self):
        server = self.serve()
        played, taken_back, resigned = (server.new_game() for _ in range(3))
        played.play("e4")
        taken_back.play("e4")
        taken_back.do("white", "takeback", action="request")
        taken_back.do("black", "takeback", action="accept")
        resigned.do("white", "resign")
        opened_by_computer = server.new_game(white={"level": 1})
        wait_for(lambda: opened_by_computer.get()["moves"])
        for _ in range(70):
            server.new_game()
        server.stop()
        server = self.serve("--expire-unplayed", 1, database=self.database)
        wait_for(lambda: server.metric("games_stored"), 2)
        late = server.new_game()
        wait_for(lambda: server.ask(late.path)[0], 404)
        self.assertEqual([server.ask(game.path)[0] for game in (played, taken_back, resigned, opened_by_computer)],
                         [200, 200, 404, 404])
        self.verify()

    def test_games_are_removed_beside_a_running_server(self):
        def remove(*words, status=0):
            return self.fairply("games", "remove", *words, "--db", self.database, status=status).stdout

        server = self.serve("--max-games", 4)
        kept, watched, quiet, unplayed = (server.new_game() for _ in range(4))
        for game in kept, watched, quiet:
            game.play("e4")
        self.assertEqual(remove(kept.id, "000000000000", status=1), "0 games removed.\n")
        self.assertEqual(remove("--unplayed", "--older-than", 3600), "0 games removed.\n")
        with watched.watch("?after=1") as stream:
            self.assertEqual(remove(watched.id, quiet.id), "2 games removed.\n")
            self.assertEqual(quiet.post("black", "moves", move="e5", revision=1)[0], 404)
            self.assertIsNone(stream.next())
        self.assertEqual(remove("--unplayed"), "1 game removed.\n")
        wait_for(lambda: [server.ask(game.path)[0] for game in (kept, watched, unplayed)], [200, 404, 404])
        wait_for(lambda: server.metric("games_stored"), 1)
        server.new_game()
        self.verify()

    def test_every_watcher_of_a_crowded_game_gets_every_event_once(self):
        game = self.serve(kind=Server).new_game()
        with contextlib.ExitStack() as streams:
            watchers = [streams.enter_context(game.watch()) for _ in range(100)]
            game.play(*SHUFFLE * 2)
            for watcher in watchers:
                self.assertEqual([event["move"]["san"] for event in watcher.take(8)], SHUFFLE * 2)

    def test_a_long_games_pgn_is_never_out_of_date(self):
        server = self.serve("--variants", self.write("endless.ini", ENDLESS), kind=Server)
        game = server.new_game(variant="endless", clock="1h")
        game.play(*SHUFFLE * 64)
        with ThreadPoolExecutor(4) as pool:
            for move in ["e4", "e5"]:
                game.play(move)
                served = set(pool.map(lambda _: server.fetch("GET", game.path + "/pgn").body.decode(), range(8)))
                self.assertEqual(served, {self.fairply("games", "export", "--db", self.database).stdout})

    def test_the_computer_is_charged_only_for_thinking(self):
        server = self.serve("--engines", 1, kind=Server)
        for _ in range(80):
            server.new_game(white={"level": 10})
        game = server.new_game(clock="1s", black={"level": 1})
        for _ in range(40):
            server.new_game(clock="1h", black={"level": 10}).play("e4")
        with game.watch() as stream:
            game.play("e4")
            self.assertEqual([(event["event"], event["side"]) for event in stream.take(2)],
                             [("move", "white"), ("move", "black")])
        self.verify()

    def test_the_wait_for_the_computer_is_not_charged_to_its_opponent_after_a_restart(self):
        server = self.serve("--engines", 1, kind=Server)
        for _ in range(10):
            server.new_game(clock="1h", black={"level": 10}).play("e4")
        game = server.new_game(clock="1h", black={"level": 1})
        game.play("e4")
        wait_for(lambda: len(game.get()["moves"]), 2)
        began = time.monotonic()
        before = game.get()["clock"]["white"]
        server.stop()
        server.start()
        self.assertLessEqual(before - game.get()["clock"]["white"], (time.monotonic() - began) * 1000 + 260)

    def test_a_flag_falls_with_nobody_connected(self):
        server = self.serve()
        game = server.new_game(clock="1s")
        game.play("e4")
        server.kill()
        server.start()
        wait_for(lambda: "1-0" in self.stored_results())
        self.assertEqual((game.get()["termination"], game.get()["clock"]["black"]), ("timeout", 0))

    def test_clocks_stand_still_while_no_server_is_alive(self):
        server = self.serve()
        game = server.new_game(clock="1h")
        began = time.monotonic()
        game.play("e4")
        wait_for(lambda: game.get()["clock"]["black"] < 3_599_000)
        server.kill()
        alive = time.monotonic() - began
        time.sleep(2)
        began = time.monotonic()
        server.start()
        used = (3_600_000 - game.get()["clock"]["black"]) / 1000
        self.assertLessEqual(used, alive + time.monotonic() - began + 0.01)
        self.assertGreater(used, 0)


class Player(threading.Thread):
    """Plays random games until the server dies, and remembers each one's acknowledged moves."""

    def __init__(self, server, seed):
        super().__init__()
        self.server, self.chance = server, random.Random(seed)
        self.acknowledged = {}
        self.fault = None

    def run(self):
        try:
            while True:
                game = self.server.new_game(clock="1h")
                state = game.made
                self.acknowledged[game.path] = []
                while moves := game.get("/moves")["moves"]:
                    move = self.chance.choice(moves)["uci"]
                    state = game.do(state["turn"], "moves", move=move, revision=state["revision"])
                    self.acknowledged[game.path] = state["moves"]
        except (OSError, HTTPException):
            pass
        except Exception as fault:
            self.fault = fault


class KillCases(Serving):
    rounds = 5

    def test_kills_under_load_lose_no_acknowledged_move(self):
        server = self.serve("--max-rate", 100000, "--quiet", kind=Server)
        chance = random.Random(2)
        acknowledged = {}
        for _ in range(self.rounds):
            players = [Player(server, chance.random()) for _ in range(8)]
            for player in players:
                player.start()
            wait_for(lambda: all(any(player.acknowledged.copy().values()) or player.fault for player in players))
            time.sleep(chance.uniform(0, 0.3))
            server.kill()
            for player in players:
                player.join()
                self.assertIsNone(player.fault)
                acknowledged |= player.acknowledged
            server.start()
        for path, moves in acknowledged.items():
            stored = server.ask(path)[1]["moves"]
            self.assertEqual(stored[:len(moves)], moves)
            self.assertLessEqual(len(stored), len(moves) + 1)
        print(f"{self.rounds} kills, {sum(map(len, acknowledged.values()))} acknowledged moves, all kept")
        self.verify()
