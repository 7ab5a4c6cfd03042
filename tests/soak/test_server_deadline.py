"""The server's ten seconds for playing through a request's moves."""
import json
import signal
import time
import unittest
from contextlib import closing

from program import ProgramTest
from server import Server

ARMY = ["Q" * 16] * 3 + ["P" * 16]
RANKS = ["k15", *map(str.lower, ARMY), *["16"] * 6, *ARMY[::-1], "K15"]
LARGE = ("[large:chess]\nmaxFile = 16\nmaxRank = 16\ncastling = false\nnFoldRule = 0\nnMoveRule = 0\n"
         f"startFen = {'/'.join(RANKS)} w - - 0 1")
SLOW_LINE = {"variant": "large", "moves": ["p6", "p11"] + ["Qp4p5", "Qp13p12", "Qp5p4", "Qp12p13"] * 249}


class Deadline(ProgramTest):
    def refusals_after_a_pause(self, server):
        """No line is slow enough by itself, so the server is paused while it works through several."""
        connections = [self.enterContext(closing(server.connect())) for _ in range(16)]
        for connection in connections:
            connection.request("POST", "/api/position", json.dumps(SLOW_LINE))
        self.assertEqual(connections[0].getresponse().status, 200)
        server.process.send_signal(signal.SIGSTOP)
        time.sleep(10.1)
        server.process.send_signal(signal.SIGCONT)
        answers = [connection.getresponse() for connection in connections[1:]]
        return [(answer.status, json.load(answer)["error"]) for answer in answers if answer.status != 200]

    def test_a_line_that_takes_too_long_is_refused(self):
        self.write("large.ini", LARGE)
        server = self.enterContext(Server(self.folder / "games.db", "--variants", self.folder / "large.ini"))
        # A pause can fall between two lines.
        refusals = next(filter(None, (self.refusals_after_a_pause(server) for _ in range(20))), [])
        self.assertEqual({(status, error["kind"], error["message"]) for status, error in refusals},
                         {(422, "limit", "These moves take the server more than 10 seconds to play")})
        self.assertEqual(server.ask("/api/position", SLOW_LINE)[0], 200)


if __name__ == "__main__":
    unittest.main()
