"""The server's limits on requests, connections and games."""
import unittest

from http_test import HTTP, HttpTest
from server import Server
from waiting import wait_for


class Limits(HttpTest):
    def test_bodies_and_headers(self):
        server = self.serve("--max-body", 300, "--max-headers", 500, kind=Server)
        for size, status, kind in [(300, 201, "json"), (301, 413, "json"), (4 << 20, 413, "html")]:
            response = server.fetch("POST", "/api/games", "{}".ljust(size))
            self.assertEqual((response.status, response.headers.get_content_subtype()), (status, kind))
        for size, status in [(300, 200), (501, 431), (1 << 20, 400)]:
            self.assertEqual(server.fetch("GET", "/health", headers={"Cookie": "a" * size}).status, status)
        announced = self.open(server, f"POST /api/games {HTTP}Content-Length: 9999999999\r\n\r\n")
        self.assertIn(b" 413 ", self.read_to_end(announced))

    def test_a_line_without_end_is_cut_off(self):
        server = self.serve()
        client = self.open(server, f"POST /api/games {HTTP}Transfer-Encoding: chunked\r\n\r\n")
        with self.assertRaises(ConnectionError):
            client.sendall(b"0" * (64 << 20))
        self.assertEqual(server.metric("connections_dropped_total"), 1)

    def test_connections(self):
        server = self.serve("--max-connections", 3)
        held = [self.open(server) for _ in range(3)]
        status, answer = server.ask("/health")
        self.assertEqual((status, answer["error"]["kind"]), (503, "limit"))
        held[0].close()
        wait_for(lambda: server.ask("/health")[0] == 200)

    def watch_from(self, game, forwarded="127.0.0.1", source="127.0.0.1"):
        """The status. The connection stays open unless the server closes it."""
        sent = f"GET {game.path}/events {HTTP}X-Forwarded-For: {forwarded}\r\n\r\n"
        client = self.open(game.server, sent, source=source)
        status = int(client.recv(12)[9:])
        if status != 200:
            self.read_to_end(client)
        return status

    def test_watchers_never_take_the_last_connections(self):
        server = self.serve("--max-connections", 20)
        watched, played = server.new_game(), server.new_game()
        self.assertEqual([self.watch_from(watched) for _ in range(40)], [200] * 15 + [503] * 25)
        self.assertEqual(played.play("e4")["san"], ["e4"])

    def test_an_address_other_than_loopback_gets_a_share_of_the_watchers(self):
        game = self.serve("--max-connections", 80, "--behind-proxy").new_game()
        for spellings in [["192.0.2.1", "::ffff:192.0.2.1"], ["2001:db8::1", "2001:db8::2"]]:
            self.assertEqual([self.watch_from(game, each) for each in spellings * 4], [200] * 6 + [429] * 2)
        self.assertEqual([self.watch_from(game, each) for each in ["::1", "127.0.0.9"] * 9], [200] * 18)

    def test_a_share_that_is_given_holds_for_all_connections_from_any_address(self):
        server = self.serve("--max-per-address", 4)
        game = server.new_game()
        self.assertEqual([self.watch_from(game, source="127.0.0.2") for _ in range(4)], [200] * 3 + [429])
        last = self.open(server, source="127.0.0.2")
        self.assertIn(b"address has too many connections", self.read_to_end(self.open(server, source="127.0.0.2")))
        game.play("e4")
        last.close()
        wait_for(lambda: b"200 OK" in self.open(server, f"GET /health {HTTP}\r\n", source="127.0.0.2").recv(100))

    def test_new_games_by_address(self):
        def make(server, address):
            return server.fetch("POST", "/api/games", "{}", {"X-Forwarded-For": address})

        server = self.serve("--behind-proxy", kind=Server)
        self.assertEqual({make(server, "192.0.2.1").status for _ in range(200)}, {201})
        self.assertIn(429, [make(server, "192.0.2.1").status for _ in range(20)])
        self.assertEqual({make(server, "127.0.0.1").status for _ in range(220)}, {201})
        server.stop()
        server = self.serve("--max-new-games", 2)
        self.assertEqual(server.ask("/api/games", {"clock": "fast"})[0], 422)
        answers = [make(server, f"192.0.2.{i}") for i in range(3)]
        self.assertEqual([answer.status for answer in answers], [201, 201, 429])
        self.assertIn(int(answers[2].headers["Retry-After"]), range(1500, 1801))

    def test_other_requests_do_not_use_up_the_rate_of_moves(self):
        server = self.serve("--max-rate", 1)
        game = server.new_game()
        wait_for(lambda: server.ask(game.path)[0] == 429)
        for ply, move in enumerate(["e4", "e5", "d4", "d5"]):
            game.do(["white", "black"][ply % 2], "moves", move=move, revision=ply)

    def test_idle_and_dripping_clients_are_dropped_but_not_watchers(self):
        server = self.serve("--max-idle", 1)
        game = server.new_game()
        silent, served = self.open(server), self.open(server, f"GET /health {HTTP}\r\n")
        dripping = self.open(server, f"GET /health {HTTP}Cookie: ")
        with game.watch() as stream:
            with self.assertRaises(ConnectionError):
                wait_for(lambda: not dripping.send(b"a"))
            self.assertEqual(self.read_to_end(silent), b"")
            self.assertIn(b"200 OK", self.read_to_end(served))
            game.play("e4")
            self.assertEqual(stream.next()["event"], "move")

    def test_a_watcher_that_does_not_read_is_dropped(self):
        server = self.serve("--max-idle", 1, kind=Server)
        game = server.new_game()
        game.play("e4", "e5")
        self.open(server, f"GET {game.path}/events {HTTP}\r\n".encode(), receive_bytes=1024)
        wait_for(lambda: server.metric("watchers") == 1)
        for _ in range(250):
            game.do("white", "draw", action="offer")
            game.do("black", "draw", action="decline")
        wait_for(lambda: server.metric("watchers") == 0)

    def test_games(self):
        server = self.serve("--max-games", 2)
        game = server.new_game()
        server.new_game()
        for _ in range(2):
            status, answer = server.ask("/api/games", {})
            self.assertEqual((status, answer["error"]["kind"]), (503, "limit"))
            server.stop()
            server.start()
        game.play("e4")

    def test_games_that_are_asked_for_at_once(self):
        server = self.serve("--max-games", 3)
        clients = [self.open(server, b"POST /api/games HTTP/1.0\r\n") for _ in range(30)]
        for client in clients:
            client.sendall(b"\r\n")
        self.assertEqual(sum(b" 201 " in self.read_to_end(client) for client in clients), 3)

    def test_rate(self):
        def statuses(server, forwarded):
            return [server.fetch("GET", "/health", headers={"X-Forwarded-For": each}).status for each in forwarded]

        server = self.serve("--max-rate", 1)
        got = statuses(server, (f"192.0.2.{i}" for i in range(100)))
        self.assertEqual((got[:10], set(got)), ([200] * 10, {200, 429}))
        wait_for(lambda: server.ask("/health")[0] == 200)
        server.stop()
        server = self.serve("--max-rate", 1, "--behind-proxy")
        self.assertIn(429, statuses(server, (f"192.0.2.{i}, 2001:db8::{i}" for i in range(100))))
        self.assertEqual(statuses(server, ["192.0.2.1"]), [200])

    def test_a_long_log_takes_only_moves(self):
        self.work_in_memory()
        server = self.serve("--max-rate", 100000, "--quiet", kind=Server)
        game = server.new_game()
        request = (f"POST {game.path}/draw {HTTP}Authorization: Bearer {game.tokens['black']}\r\n"
                   'Content-Length: 19\r\n\r\n{"action":"accept"}').encode()
        client = self.open(server)
        for _ in range(100):
            client.sendall(request * 100)
            received = b""
            while received.count(b"no_offer") < 100:
                received += client.recv(65536)
        self.assertEqual(game.post("black", "draw", action="offer")[1]["error"]["kind"], "limit")
        self.assertEqual(game.post("white", "moves", move="e5", revision=0)[1]["error"]["kind"], "illegal")
        self.assertEqual(game.play("e4")["last_event"], 10001)
        self.assertEqual(game.do("black", "resign")["result"], "1-0")


if __name__ == "__main__":
    unittest.main()
