"""Games served from a SQLite file."""
import contextlib
import json
import resource
import signal
import sqlite3
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

import served_games
from program import ROOT, ProgramTest
from served_friends import FriendCases
from waiting import wait_for


class OnSQLite(served_games.GameCases, served_games.KillCases, FriendCases, ProgramTest):
    def restore_first_release(self):
        with contextlib.closing(sqlite3.connect(self.new_database())) as connection:
            connection.executescript((ROOT / "abi/0.1/stored/sqlite.sql").read_text())
        return self.new_database()

    def test_the_operators_weights_are_played(self):
        """Nothing else would give up a queen for a pawn at once."""
        rules = "[odd:chess]\nstartFen = 4k3/3pp3/8/8/8/8/4P3/3QK3 w - - 0 1\n"
        plain, odd = self.write("plain.ini", rules), self.write("odd.ini", rules + "pieceValueMg = p:30000 q:1\n")
        self.fairply("learn", "--variants", odd,
                     *"--variant odd --weights none --nodes 1 --seed 1 -o odd.weights".split())
        weights = self.folder / "odd.weights"
        game = self.serve("--variants", plain, "--weights", weights).new_game(variant="odd", white={"level": 4})
        wait_for(lambda: game.get()["moves"])
        self.assertEqual(game.get()["san"], ["Qxd7+"])
        for more, told in ([], "odd.weights: "), (["--variants", plain, "--weights", weights], "are both for odd"):
            self.assertIn(told, self.fairply("serve", "--db", "unused.db", "--weights", weights, *more,
                                             status=1).stderr)

    def run_sql(self, database, statement):
        with contextlib.closing(sqlite3.connect(database, isolation_level=None)) as connection:
            return "".join(str(row[0]) for row in connection.execute(statement))

    def test_a_variant_files_warnings_are_shown(self):
        server = self.serve("--variants", self.write("v.ini", "[v:chess]\nfamily = Mine\nflagRegion = j9\n"))
        self.assertRegex(server.log(), "v.ini:3:14: warning: .* off the board")
        self.assertEqual(server.ask("/api/variants")[1]["variants"][-1],
                         {"name": "v", "title": "", "family": "Mine", "description": "", "files": 8, "ranks": 8})

    def test_a_full_disk_acknowledges_nothing_and_heals(self):
        server = self.serve()
        game = server.new_game(clock="1h")
        game.play("e4")
        with game.watch("?after=1") as stream:
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
            self.assertEqual(game.post("black", "moves", move="e5", revision=1)[0], 503)
            self.assertEqual(server.ask("/api/games", {})[0], 503)
            self.assertEqual(server.ask("/health")[0], 503)
            self.assertEqual(game.get()["moves"], ["e2e4"])
            wait_for(lambda: game.get()["clock"] == (time.sleep(0.05) or game.get()["clock"]))
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
            game.play("c5")
            self.assertEqual(stream.next()["move"]["san"], "c5")
        wait_for(lambda: server.ask("/health")[0] == 200)
        self.verify()

    def test_a_slow_commit_is_charged_to_neither_player(self):
        server = self.serve()
        game = server.new_game(clock="1h")
        with contextlib.closing(sqlite3.connect(self.database, isolation_level=None)) as other_writer:
            other_writer.execute("BEGIN IMMEDIATE")
            with ThreadPoolExecutor(1) as pool:
                move = pool.submit(game.post, "white", "moves", move="e4", revision=0)
                time.sleep(0.7)
                began = time.monotonic()
                other_writer.execute("ROLLBACK")
        clock = move.result()[1]["clock"]
        self.assertEqual(clock["white"], 3_600_000)
        self.assertLessEqual(3_600_000 - clock["black"], (time.monotonic() - began) * 1000 + 2)

    def test_a_move_counts_from_when_it_reached_the_machine(self):
        server = self.serve()
        game = server.new_game(clock="1h")
        began = time.monotonic()
        game.play("e4")
        with contextlib.closing(server.connect()) as client:
            server.process.send_signal(signal.SIGSTOP)
            try:
                client.request("POST", game.path + "/moves", '{"move": "e5", "revision": 1}',
                               {"Authorization": f"Bearer {game.tokens['black']}"})
                thought = time.monotonic() - began
                time.sleep(0.6)
            finally:
                server.process.send_signal(signal.SIGCONT)
            self.assertLessEqual(3_600_000 - json.load(client.getresponse())["clock"]["black"], thought * 1000 + 50)

    def test_a_damaged_game_harms_no_other(self):
        server = self.serve()
        damaged, sound = server.new_game(), server.new_game()
        damaged.play("e4")
        sound.play("d4")
        server.stop()
        with sqlite3.connect(self.database) as database:
            database.execute("UPDATE events SET log_line = replace(log_line, 'e2e4', 'e2e5')")
        database.close()
        server.start()
        self.assertEqual(server.ask(damaged.path)[1]["error"]["kind"], "damaged")
        self.assertEqual(sound.play("d5")["san"], ["d4", "d5"])

    def test_a_file_has_one_server(self):
        self.serve()
        self.assertIn("server", self.fairply("serve", "--port", 0, "--db", self.database, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
