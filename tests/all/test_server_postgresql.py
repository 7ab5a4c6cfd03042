"""Games served from PostgreSQL, by one server and by two."""
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

import served_games
from program import ROOT, ProgramTest
from served_friends import FriendCases, rematch_of
from served_games import SHUFFLE
from waiting import wait_for


class OnPostgreSQL(served_games.WithPostgreSQL, served_games.GameCases, served_games.KillCases, FriendCases,
                   ProgramTest):
    def restore_first_release(self):
        url = self.new_database()
        self.run_sql(url, (ROOT / "abi/0.1/stored/postgresql.sql").read_text())
        return url

    def run_sql(self, database, script):
        return subprocess.check_output([self.postgresql.programs / "psql", "-XqAt", "-v", "ON_ERROR_STOP=1", database],
                                       input=f"SET search_path = fairply;\n{script}", text=True).strip()

    def serve_twice(self):
        first = self.serve()
        return first, self.serve(database=self.database)

    def test_two_servers_racing_for_a_move_take_it_once(self):
        servers = self.serve_twice()
        with ThreadPoolExecutor(4) as pool:
            for _ in range(5):
                game = servers[0].new_game()
                for ply, move in enumerate(SHUFFLE * 3):
                    side = ["white", "black"][ply % 2]
                    racers = [pool.submit(game.through(server).post, side, "moves", move=move, revision=ply)
                              for server in servers * 2]
                    self.assertEqual(sorted(racer.result()[0] for racer in racers), [200, 409, 409, 409])
                self.assertEqual([game.through(server).get()["san"] for server in servers], [SHUFFLE * 3] * 2)
        self.verify()

    def test_each_server_sees_at_once_what_the_other_acknowledged(self):
        servers = self.serve_twice()
        game = servers[0].new_game()
        with game.watch() as near, game.through(servers[1]).watch() as far:
            for ply, move in enumerate(SHUFFLE * 3):
                game.through(servers[ply % 2]).do(["white", "black"][ply % 2], "moves", move=move, revision=ply)
                self.assertEqual(game.through(servers[1 - ply % 2]).get()["revision"], ply + 1)
            game.do("white", "takeback", action="request")
            game.through(servers[1]).do("black", "takeback", action="accept")
            events = near.take(15)
            self.assertEqual([event["id"] for event in events], list(range(1, 16)))
            self.assertEqual(far.take(15), events)

    def test_two_servers_share_seats_presence_and_one_rematch(self):
        servers = self.serve_twice()
        near = servers[0].new_game(black={"invited": True})
        far, invitation = near.through(servers[1]), near.tokens["black"]
        self.assertFalse(near.seen_by("white")["opponent_present"])
        far.take_seat("black", name="Second")
        self.assertEqual(servers[0].ask(near.path + "/resign", {}, invitation)[0], 401)
        wait_for(lambda: near.seen_by("white")["opponent_present"])
        self.assertEqual(near.do("white", "resign")["outcome"], "Second wins by resignation")
        near.do("white", "rematch", action="offer")
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda game: game.do("black", "rematch", action="offer"), [near, far]))
        self.assertEqual([game["id"] for game in self.listed()], [near.id, rematch_of(far).id])

    def test_a_stale_request_gets_409_before_news_of_the_change_arrives(self):
        server = self.serve()
        for side, route, body in [("white", "hint", {}), ("black", "moves", {"move": "e5"}),
                                  ("black", "draw", {"action": "claim"}), ("white", "moves", {"move": "d4"})]:
            game, donor = server.new_game(hints=True), server.new_game()
            donor.play("e4")
            self.postgresql.sql(self.database, f"""
                UPDATE fairply.events SET game = '{game.id}' WHERE game = '{donor.id}';
                UPDATE fairply.games SET revision = 1, last_event = 1, plies = 1 WHERE id = '{game.id}'""")
            with self.subTest(side=side, route=route):
                self.assertEqual(game.post(side, route, revision=0, **body)[0], 409)

    def test_another_server_keeps_the_clocks_and_the_computer_going(self):
        first, second = self.serve_twice()
        timed, against_computer = first.new_game(clock="1s"), first.new_game(black={"level": 10})
        with timed.through(second).watch() as flag, against_computer.through(second).watch() as reply:
            against_computer.play("e4")
            timed.play("e4")
            first.kill()
            self.assertEqual([event["event"] for event in flag.take(2)], ["move", "timeout"])
            self.assertEqual([event["side"] for event in reply.take(2)], ["white", "black"])

    def check_outage(self, begin, end):
        first, second = self.serve_twice()
        game = first.new_game(clock="1h")
        game.play("e4")
        with game.through(second).watch("?after=1") as stream:
            begin()
            try:
                self.assertEqual(game.post("black", "moves", move="e5", revision=1)[0], 503)
                wait_for(lambda: first.ask("/health")[0] == 503)
                self.assertEqual(first.ask("/api/games", {})[0], 503)
            finally:
                end()
            wait_for(lambda: first.ask("/health")[0] == 200)
            # A move that was not acknowledged may still have been written.
            moves = game.get()["san"]
            self.assertIn(moves, [["e4"], ["e4", "e5"]])
            game.play(*["e5", "Nf3"][len(moves) - 1:])
            self.assertEqual([event["move"]["san"] for event in stream.take(2)], ["e5", "Nf3"])
        self.verify()

    def test_a_lost_database_gives_503_until_it_is_back(self):
        self.check_outage(self.postgresql.stop, self.postgresql.start)

    def test_a_frozen_database_gives_503_until_it_thaws(self):
        self.check_outage(self.postgresql.freeze, self.postgresql.thaw)


if __name__ == "__main__":
    unittest.main()
