"""A server of the test's own on loopback, and a client for it."""
import http.client
import json
import secrets
import signal
import socket
import subprocess
import tempfile

from program import FAIRPLY


class Server:
    """It keeps its port when it is started again. Leaving the context checks that it shuts down cleanly."""

    def __init__(self, database, *flags, **popen):
        self.words = [FAIRPLY, "serve", "--db", str(database), *map(str, flags)]
        self.popen = popen
        self.port = 0
        self.process = None
        self.errors = tempfile.TemporaryFile("a+")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, failure, *_):
        try:
            if self.process.returncode is None:
                self.kill() if failure else self.stop()
        finally:
            self.errors.close()

    def start(self):
        if not self.port:
            with socket.create_server(("127.0.0.1", 0)) as probe:
                self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self.process = subprocess.Popen([*self.words, "--port", str(self.port)], stdout=subprocess.PIPE,
                                        stderr=self.errors, text=True, **self.popen)
        with self.process.stdout:
            self.printed_url = self.process.stdout.readline().strip()
        if not self.printed_url:
            self.process.wait()
            raise AssertionError(f"the server did not start:\n{self.log()}")

    def kill(self):
        self.process.kill()
        assert self.process.wait() == -signal.SIGKILL and "Sanitizer" not in self.log(), self.log()[-4000:]

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        assert self.process.wait(60) == 0, self.log()[-4000:]

    def log(self):
        self.errors.seek(0)
        return self.errors.read()

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def fetch(self, method, path, body=None, headers={}):
        """The response, with its bytes in .body."""
        connection = self.connect()
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def ask(self, path, body=None, token=None):
        """The status and the JSON of a GET or, with a body, of a POST."""
        response = self.fetch("GET" if body is None else "POST", path, None if body is None else json.dumps(body),
                              {"Authorization": f"Bearer {token}"} if token else {})
        return response.status, json.loads(response.body)

    def results(self, path, **body):
        """The lines of JSON that a POST is answered with."""
        response = self.fetch("POST", path, json.dumps(body))
        assert response.status == 200, response.body
        return [json.loads(line) for line in response.body.splitlines()]

    def metric(self, name):
        lines = self.fetch("GET", "/metrics").body.decode().splitlines()
        return next(float(line.split()[1]) for line in lines if line.startswith(f"fairply_{name} "))

    def new_game(self, **terms):
        status, made = self.ask("/api/games", terms)
        assert status == 201, made
        return Game(self, made)


class Game:
    def __init__(self, server, made):
        self.server, self.made = server, made
        self.id, self.tokens = made["id"], made["tokens"]
        self.path = f"/api/games/{self.id}"

    def through(self, server):
        return Game(server, self.made)

    def get(self, route=""):
        status, answer = self.server.ask(self.path + route)
        assert status == 200, answer
        return answer

    def seen_by(self, side, route=""):
        return self.server.ask(self.path + route, token=self.tokens[side])[1]

    def take_seat(self, side, **body):
        token = secrets.token_hex(16)
        answer = self.do(side, "seat", token=token, **body)
        self.tokens[side] = token
        return answer

    def post(self, side, route, **body):
        return self.server.ask(f"{self.path}/{route}", body, self.tokens[side])

    def do(self, side, route, **body):
        status, answer = self.post(side, route, **body)
        assert status == 200, answer
        return answer

    def play(self, *moves):
        game = self.get()
        for move in moves:
            game = self.do(game["turn"], "moves", move=move, revision=game["revision"])
        return game

    def watch(self, query="", headers={}):
        return Stream(self.server, f"{self.path}/events{query}", headers)


class Stream:
    """Server-sent events."""

    def __init__(self, server, path, headers):
        self.connection = server.connect()
        self.connection.request("GET", path, headers=headers)
        self.response = self.connection.getresponse()
        assert self.response.status == 200, self.response.read()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()
        self.connection.close()

    def next(self):
        """None once the stream has ended."""
        fields = {}
        while line := self.response.readline().decode():
            name, _, value = line.rstrip("\n").partition(": ")
            if line == "\n" and "data" in fields:
                event = json.loads(fields["data"])
                assert event["id"] == int(fields["id"])
                return event
            fields[name] = value
        return None

    def take(self, count):
        return [self.next() for _ in range(count)]
