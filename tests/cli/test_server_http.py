"""The server as a speaker of HTTP: its description, and what it makes of bad requests."""
import json
import os
import random
import re
import select
import socket
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse

from described_server import DESCRIPTION, PATHS
from http_test import HTTP, HttpTest
from program import FAIRPLY
from server import Server
from waiting import wait_for


class Routes(HttpTest):
    def test_every_described_route_answers_as_described(self):
        (self.folder / "games.pgn").write_text("1. e4 1-0")
        server = self.serve("--games", self.folder / "games.pgn")
        game = server.new_game(variant="3check", clock="5d2", hints=True, black={"invited": True})
        game.take_seat("black")
        game.seen_by("black", "/position")
        game.play("e4", "e5")
        game.do("white", "hint")
        game.do("white", "draw", action="offer")
        game.do("white", "takeback", action="request")
        game.do("white", "resign")
        game.do("white", "rematch", action="offer")
        server.new_game(wait_for_both=True).do("white", "abort")
        server.ask("/api/position", {})
        for path in "/api/review", "/api/lines", "/api/collection":
            server.results(path, fen="7k/Q7/6K1/8/8/8/8/8 b - - 0 1", moves=["Kg8"])
        server.results("/api/practice", moves=["f3"], answer="e4")
        server.ask("/api/pgn/read", {"text": "1. e4", "game": 0})
        server.ask("/api/pgn/write", {"nodes": [{}]})
        server.ask("/api/workshop", {"definition": "[mine:chess]"})
        for route in ["", "/variant", "/position", "/position?ply=0", "/moves", "/pgn"]:
            server.fetch("GET", game.path + route)
        duck = server.new_game(variant="duck")
        duck.play("e4")
        duck.do("white", "cancel")
        for path in ["/api/server", "/api/pictures/shogi", "/health", "/metrics"]:
            server.fetch("GET", path)
        for variant in server.ask("/api/variants")[1]["variants"]:
            self.assertEqual(server.ask(f"/api/variants/{variant['name']}")[0], 200)
        self.assertEqual(server.ask("/api/openapi.json")[1], DESCRIPTION)
        described = {operation["operationId"] for methods in PATHS.values()
                     for method, operation in methods.items() if method != "parameters"}
        self.assertEqual(described - server.operations_seen, {"watchGame"})

    def test_a_position_tells_a_board_all_that_it_needs(self):
        game = self.serve().new_game(variant="crazyhouse", fen="4k3/1P6/8/8/8/8/8/4K2R[Nn] w K - 0 1")
        moves = {move["san"]: move for move in game.get("/position")["moves"]}
        for san, expected in {"O-O": ("e1", "g1", "h1", None), "N@a1": (None, "a1", None, "N"),
                              "b8=R+": ("b7", "b8", None, "R")}.items():
            self.assertEqual(tuple(moves[san][field] for field in ["from", "to", "rook", "piece"]), expected)
        game.play("N@f6")
        shown = game.get("/position")
        self.assertEqual((shown["check"], shown["checkers"], shown["last_move"]["to"], shown["hands"]),
                         ("e8", ["f6"], "f6", {"white": [], "black": [{"piece": "n", "count": 1}]}))
        self.assertEqual(game.server.ask(game.path + "/position?ply=2")[0], 404)

    def test_a_position_names_its_blast_promoted_pieces_and_a_move_to_claim_with(self):
        server = self.serve()
        for variant, moves, blast in [("atomic", "Nf3 a6 Ne5 a5 Nxd7", "d7 c8 d8 e8"), ("atomic", "e4", ""),
                                      ("standard", "e4 a6 e5 d5 exd6", ""), ("standard", "e4 d5 exd5", "")]:
            game = server.new_game(variant=variant)
            game.play(*moves.split())
            self.assertEqual(game.get("/position")["blast"], blast.split())

        def read(fen, **more):
            return server.ask("/api/position", {"fen": fen, **more})[1]

        pieces = read("4k3/8/8/8/8/8/8/QQ~2K3[] w", variant="crazyhouse")["pieces"]
        self.assertEqual([piece["square"] for piece in pieces if "was_pawn" in piece], ["b1"])
        self.assertIsNone(read("4k3/8/8/8/8/8/8/R3K3 w - - 98 90")["claim_by_move"])
        self.assertEqual(read("4k3/8/8/8/8/8/8/R3K3 w - - 99 90")["claim_by_move"]["claimable"], ["fifty_moves"])
        self.assertIn("castl", read("4k3/8/8/8/8/8/8/1K5R w K - 0 1")["warnings"][0].lower())
        self.assertEqual(read("8/8/8")["error"]["kind"], "syntax")

    def test_only_the_side_that_waits_gets_premoves(self):
        game = self.serve().new_game()
        premoves = game.seen_by("black", "/position")["premoves"]
        self.assertEqual((set(premoves["e7"]), premoves["g8"]), ({"e6", "e5", "d6", "f6"}, ["f6", "h6", "e7"]))
        self.assertLessEqual({"c8", "g8", "a8", "h8"}, set(premoves["e8"]))
        self.assertNotIn("premoves", game.seen_by("white", "/position") | game.get("/position"))

    def test_shogi_and_xiangqi_have_their_own_notations(self):
        server = self.serve()
        self.assertEqual(server.new_game(variant="shogi").play("c3c4")["traditional"], ["7g7f"])
        self.assertEqual(server.new_game(variant="xiangqi").play("h3e3")["traditional"], ["炮二平五"])
        self.assertNotIn("traditional", server.new_game().play("e4"))

    def test_hints(self):
        server = self.serve()
        self.assertEqual(server.new_game().post("white", "hint")[0], 403)
        game = server.new_game(fen="6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", hints=True)
        hint = game.do("white", "hint")
        self.assertEqual(hint["move"]["san"], "Ra8#")
        self.assertIn("mate", hint["purpose"])
        game.play("Ra8")
        self.assertEqual(game.post("black", "hint")[0], 422)

    def test_chess960_starts_at_random(self):
        server = self.serve()
        self.assertGreater(len({server.new_game(variant="chess960").made["fen"] for _ in range(5)}), 1)

    def test_unknown_routes_and_methods(self):
        server = self.serve()
        for path in ["/nothing", "/../etc/passwd", "/api/games/x", "/api/games/000000000000", "/api/variants/%00",
                     "/api/games/000000000000/events", "/api/variants/..%2F..%2Fetc%2Fpasswd", "/types.js"]:
            self.assertEqual(server.ask(path)[0], 404, path)
        self.assertEqual(server.metric("games_in_memory"), 0)
        for method, path, allowed in [("DELETE", "/api/games", "POST"), ("POST", "/health", "GET, HEAD")]:
            response = server.fetch(method, path)
            self.assertEqual((response.status, response.headers["Allow"]), (405, allowed))
        client = self.open(server, f"HEAD /health {HTTP}\r\nGET /health {HTTP}Connection: close\r\n\r\n")
        self.assertEqual(re.findall(rb"200 OK|{.*}", self.read_to_end(client)), [b"200 OK"] * 2 + [b'{"status":"ok"}'])

    def test_metrics_count_moves_and_requests(self):
        server = self.serve()
        server.new_game().play("e4", "e5")
        self.assertEqual((server.metric("moves_total"), server.metric('requests_total{status="201"}'),
                          server.metric("games_stored"), server.metric("request_seconds_count")), (2, 1, 1, 7))


class Starting(HttpTest):
    def test_a_bare_server_prints_its_url_and_keeps_games_in_the_data_folder(self):
        with subprocess.Popen([FAIRPLY, "serve", "--port", "0"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                              env=os.environ | {"XDG_DATA_HOME": str(self.folder)}, text=True) as process:
            url = process.stdout.readline()
            process.terminate()
        self.assertRegex(url, r"^http://127\.0\.0\.1:\d+/\n")
        self.assertEqual((process.returncode, len(list(self.folder.glob("fairply/*.db")))), (0, 1))

    def test_links_follow_the_public_url(self):
        server = self.serve()
        self.assertTrue(server.ask("/api/server")[1]["local_only"])
        self.assertIn("--port", self.fairply("serve", "--port", server.port, "--db", "other.db", status=1).stderr)
        server.stop()
        server = self.serve("--public-url", "https://Chess.example.org:443/club")
        game = server.new_game()
        self.assertEqual(game.made["links"]["black"],
                         f"https://chess.example.org/club/?game={game.id}#black={game.tokens['black']}")
        self.assertFalse(server.ask("/api/server")[1]["local_only"])
        headers = {"Host": "chess.example.org", "Origin": "https://chess.example.org"}
        self.assertEqual(server.fetch("POST", "/api/games", "{}", headers).status, 201)
        for url in ["chess.example.org", "ftp://example.org", "https://example.org/?a", "https://", "http://a:0"]:
            self.assertIn("not a URL", self.fairply("serve", "--public-url", url, "--db", "other.db", status=1).stderr)

    def test_a_value_that_is_not_understood_whole_is_refused(self):
        for option in ["port", "engines", "max-body", "max-headers", "max-idle", "max-connections", "max-games",
                       "max-rate", "max-per-address", "max-new-games", "expire-unplayed"]:
            for value in ["300x", "-1", "3e2", "300.5", ""]:
                self.assertIn(option, self.fairply("serve", f"--{option}={value}", status=2).stderr)
        self.assertIn("0.0.0.0", self.fairply("serve", "--listen", "*", "--db", "other.db", status=1).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_log_that_nobody_reads_holds_up_no_game(self):
        reading, writing = os.pipe()
        os.set_blocking(reading, False)
        self.addCleanup(os.close, reading)
        self.addCleanup(os.close, writing)
        server = self.serve(preexec_fn=lambda: os.dup2(writing, 2))
        game = server.new_game()
        while select.select([], [writing], [], 0)[1]:
            os.write(writing, b"." * select.PIPE_BUF)
        game.play("e4", "e5")
        os.read(reading, 1 << 24)
        game.get()
        self.assertRegex(os.read(reading, 1000), rb"^\S+ lines lost from the log: 3\n\S+ 127.0.0.1 GET ")

    def test_clocks_stop_while_a_shutdown_waits_for_a_slow_reader(self):
        server = self.serve("--max-rate", 100000, kind=Server)
        game = server.new_game(clock="1h")
        game.play("e4", "e5")
        for _ in range(250):
            game.do("white", "draw", action="offer")
            game.do("black", "draw", action="decline")
        reader = self.open(server, f"GET {game.path}/events {HTTP}\r\n".encode(), receive_bytes=1024)
        wait_for(lambda: b"data:" in reader.recv(1024, socket.MSG_PEEK))
        began = time.monotonic()
        left = game.get()["clock"]["white"]
        alive = time.monotonic() - began
        server.stop()
        began = time.monotonic()
        server.start()
        used = (left - game.get()["clock"]["white"]) / 1000
        self.assertLess(used, alive + time.monotonic() - began + 1.5)

    def test_a_shutdown_answers_what_was_asked_and_ends_streams(self):
        server = self.serve()
        game = server.new_game(hints=True)
        self.open(server)
        with game.watch() as stream, ThreadPoolExecutor(3) as pool:
            hints = [pool.submit(game.post, "white", "hint") for _ in range(3)]
            wait_for(lambda: server.metric("searches") + sum(hint.done() for hint in hints) >= 3)
            server.stop()
            self.assertIsNone(stream.next())
            self.assertLessEqual({hint.result()[0] for hint in hints}, {200, 503})


class OddClients(HttpTest):
    def test_a_client_that_has_finished_sending_gets_every_answer_whole(self):
        server = self.serve()
        client = self.open(server, f"POST /api/games {HTTP}\r\nGET /api/openapi.json {HTTP}\r\n" * 3)
        client.shutdown(socket.SHUT_WR)
        received = self.read_to_end(client)
        self.assertEqual(received.count(b"201 Created"), 3)
        self.assertEqual(received.count(server.fetch("GET", "/api/openapi.json").body), 3)

    def test_an_old_client_that_asks_for_keep_alive_can_watch(self):
        server = self.serve()
        game = server.new_game()
        game.play("e4")
        client = self.open(server, f"GET {game.path}/events HTTP/1.0\r\nConnection: keep-alive\r\n\r\n".encode())
        with HTTPResponse(client) as response:
            response.begin()
            self.assertIn(b"id: 1\n", [response.readline() for _ in range(4)])

    def test_a_client_may_wait_for_leave_to_send_its_body(self):
        server = self.serve()
        client = self.open(server, f"POST /api/games {HTTP}Expect: 100-continue\r\nContent-Length: 2\r\n\r\n")
        self.assertIn(b"100 Continue", client.recv(100))
        client.sendall(b"{}")
        self.assertIn(b"201 Created", client.recv(100))


class BadInput(HttpTest):
    def test_malformed_requests_are_told_why(self):
        server = self.serve()
        game = server.new_game()
        for route, body, words in [
            ("/moves", b'{"move": "e4",\n "revision": }', "line 2, column 14"), ("/moves", b"[]", "object"),
            ("/moves", b'{"move": "e4"}', '"revision"'), ("/moves", b'{"move": "e4", "revision": -1}', '"revision"'),
            ("/moves", b'{"move": "e4", "revision": 0.0}', '"revision"'), ("/moves", b'{"revision": 0}', '"move"'),
            ("/moves", b'{"move": "e4", "move": "d4"}', "duplicate"), ("/moves", b'{"move": "\xe9"}', "UTF-8"),
            ("/moves", b'{"move": "%s", "revision": 0}' % (b"e" * 129), "128"), ("/resign", b'{"side": 1}', '"side"'),
            ("/draw", b'{"action": "beg"}', "offer, accept"), ("/draw", b'{"action": "offer", "move": "e4"}', "claim"),
            ("/moves", b"[" * 9000, "depth"),
        ]:
            response = server.fetch("POST", game.path + route, body)
            self.assertEqual(response.status, 400, body)
            self.assertIn(words, json.loads(response.body)["error"]["message"])
        for query in ["/position?ply=-1", "/position?ply=0x", "/position?ply=0&ply=1", "/events?after=0&after=1"]:
            self.assertEqual(server.ask(game.path + query)[0], 400, query)

    def test_a_faulty_new_game_is_told_why(self):
        server = self.serve()
        for terms, status, words in [
            ({"variant": "crazyhose"}, 422, "crazyhose"), ({"fen": "8/8/8/8/8/8/8/8 w"}, 422, "king"),
            ({"clock": "fast"}, 422, "fast"), ({"clock": "300"}, 422, "300"), ({"clock": 5}, 400, '"clock"'),
            ({"white": "me"}, 400, '"name"'), ({"white": {"name": "a\nb"}}, 400, "one line"),
            ({"white": {"name": "é" * 101}}, 400, "100"), ({"black": {"level": 11}}, 400, "1 to 10"),
            ({"black": {"engine": "/bin/sh"}}, 400, '"level"'), ({"hints": "yes"}, 400, '"hints"'),
            ({"white": {"level": 1}, "black": {"level": 1}}, 400, "one seat"),
        ]:
            got, answer = server.ask("/api/games", terms)
            self.assertEqual(got, status, terms)
            self.assertIn(words, answer["error"]["message"])
        self.assertEqual(server.metric("games_stored"), 0)

    def test_names_stay_text_and_tokens_stay_secret(self):
        server = self.serve()
        name = "\"] [Result \"1-0\"] '); DROP TABLE games; --\\ <b>%s é"
        game = server.new_game(white={"name": name})
        game.play("e4")
        token = game.tokens["white"]
        for path in [f"/{token}", f"{game.path}?token={token}", f"{game.path}/{token}", f"/api/variants/{token}"]:
            server.fetch("GET", path)
        pgn = server.fetch("GET", game.path + "/pgn").body
        tags = json.loads(self.fairply("pgn", "export", "--to", "jsonl", "-", stdin=pgn).stdout)["tags"]
        self.assertEqual((tags["White"], tags["Result"], game.get()["white"]["name"]), (name, "*", name))
        self.assertRegex(server.log(), rf"Z 127.0.0.1 POST {game.path}/moves 200 [\d.]+ms\n")
        self.assertNotIn(token, server.log())
        self.assertNotIn(token.encode(), b"".join(path.read_bytes() for path in self.folder.glob("games.db*")))

    def test_other_sites_cannot_act(self):
        server = self.serve()
        own = server.url.rstrip("/")
        for headers, status in [({"Origin": own}, 201), ({"Origin": "https://other.example"}, 403),
                                ({"Origin": "null"}, 403), ({"Origin": own + "0"}, 403),
                                ({"Host": "other.example", "Origin": "http://other.example"}, 403),
                                ({"Host": "127.0.0.1.other.example"}, 403),
                                ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 201)]:
            response = server.fetch("POST", "/api/games", "{}", headers)
            self.assertEqual(response.status, status, headers)
            self.assertNotIn("Access-Control-Allow-Origin", response.headers)
        self.assertEqual(server.fetch("GET", "/health", headers={"Host": "other.example"}).status, 200)

    def test_a_request_that_a_proxy_might_read_otherwise_is_refused_and_nothing_after_it_runs(self):
        server = self.serve()
        foreign = "HTTP/1.1\r\nHost: other.example\r\nOrigin: http://other.example\r\n"
        hidden = f"POST /api/games {HTTP}\r\n"
        length = f"Content-Length: {len(hidden)}\r\n"
        for head, words in [
            (f"POST //localhost/api/games {foreign}", "one slash"), (f"GET //x/metrics {HTTP}", "one slash"),
            (f"GET ///metrics {HTTP}", "one slash"), (f"GET x:/metrics {HTTP}", "one slash"),
            (f"GET /metrics#x {HTTP}", "one slash"), (f"POST ftp://localhost/api/games {HTTP}", "one slash"),
            (f"POST http://localhost/api/games {foreign}", "different hosts"),
            ("GET /health HTTP/1.1\r\n", "needs a Host"), (f"GET /health {HTTP}host: localhost\r\n", "one Host"),
            ("GET /health HTTP/1.0\r\nConnection: keep-alive\r\nHost: a\r\nHost: a\r\n", "one Host"),
            *((f"GET / HTTP/1.1\r\nHost: {host}\r\n", "Host must") for host in ["", "[x", "a@localhost", "a, b"]),
            (f"GET / {HTTP}Origin: http://localhost\r\nOrigin: null\r\n", "one Origin"),
            (f"HEAD /health {HTTP}{length}", ""), (f"HEAD /health {HTTP}Transfer-Encoding: chunked\r\n", ""),
            (f"HEAD /health HTTP/1.0\r\nConnection: keep-alive\r\n{length}", ""),
            (f"TRACE /health {HTTP}{length}", "no body"), (f"BREW /health {HTTP}{length}", "no body"),
            (f"GET /health {HTTP}Content-Length: 0\r\n{length}", "one Content-Length"),
            (f"GET /health {HTTP}Content-Length : 9\r\n", "colon"),
            (f"GET /health {HTTP}Content-Length: +0\r\n", "whole number"),
            (f"GET /health {HTTP}Transfer-Encoding: gzip\r\n", ""),
            (f"GET /health {HTTP}Transfer-Encoding: identity\r\nContent-Length: 0\r\n", ""),
        ]:
            with self.subTest(head):
                received = self.read_to_end(self.open(server, f"{head}\r\n{hidden}")).decode()
                self.assertEqual(re.findall(r"^HTTP/1.\d (\d+)", received, re.M), ["400"])
                self.assertIn(words, received)
        self.assertEqual(server.metric("games_stored"), 0)
        for head in [f"GET http://localhost/health {HTTP}", "GET /health HTTP/1.0\r\n",
                     f"HEAD /health {HTTP}Content-Length: 0\r\n", "GET /api/server HTTP/1.1\r\nHost: [::1]:80\r\n"]:
            self.assertIn(b" 200 OK", self.open(server, head + "\r\n").recv(100), head)

    def test_mangled_requests_leave_the_server_well(self):
        server = self.serve("--max-idle", 1, kind=Server)
        game = server.new_game()
        samples = [f"POST {game.path}/moves {HTTP}Authorization: Bearer {game.tokens['white']}\r\n"
                   'Content-Length: 26\r\n\r\n{"move":"e5","revision":0}',
                   f"GET {game.path}/events?after=0 HTTP/1.1\r\nLast-Event-ID: 0\r\nHost: [::1]:1\r\n\r\n",
                   f"POST http://localhost/api/games {HTTP}Transfer-Encoding: chunked\r\nExpect: 100-continue"
                   "\r\n\r\n2\r\n{}\r\n0\r\n\r\n", f"CONNECT localhost:1 {HTTP}\r\nOPTIONS * HTTP/1.0\r\n\r\n"]
        chance = random.Random(3)
        for _ in range(600):
            request = bytearray(chance.choice(samples).encode() * chance.randint(1, 2))
            for _ in range(chance.randrange(3)):
                at = chance.randrange(len(request))
                request[at:at + chance.randrange(4)] = chance.choices(b"\0\r\n %:/?9-\xff", k=chance.randrange(3))
            self.open(server, request).close()
        wait_for(lambda: server.metric("connections") == 1)
        self.assertEqual(server.metric("watchers"), 0)
        self.verify()


if __name__ == "__main__":
    unittest.main()
