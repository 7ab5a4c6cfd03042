"""Checking, exporting, filtering and summing up collections of games."""
import csv
import gzip
import io
import json
import os
import random
import resource
import signal
import struct
import subprocess
import unittest

from program import FAIRPLY, ROOT, ProgramTest, TerminalTest, cases, require
from waiting import wait_for

GAMES = """[Event "One"]
[Date "1999.05.??"]
[White "Tal, Mihail"]
[Black "Smith, J"]
[Result "1-0"]
[WhiteElo "2600"]
[BlackElo "2200"]
[ECO "C23"]
[Opening "Bishop's Opening"]

1. e4 {[%clk 0:05:00] Best} e5 $1 2. Bc4 (2. Nf3) Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[Event "Two"]
[Date "2005.01.02"]
[White "Smith, J"]
[Black "Tal, Mihail"]
[Result "0-1"]
[WhiteElo "2450"]
[BlackElo "2610"]
[Termination "Time forfeit"]

1. Nf3 Nc6 2. e4 e5 3. Bb5 0-1

[Event "Three"]
[White "Jones"]
[Black "TAL, M."]

1. e4 e5 2. Nf3 Nc6 3. Bc4 1/2-1/2

[Event "Four"]
[FEN "4k3/8/8/8/8/8/4p3/R3K3 w - - 0 1"]
[SetUp "1"]

1. Kxe2 Kd7 *

[Event "Five"]
[White "smith"]
[Black "Tal, M"]

1. Nf3 Nc6 2. e4 e5 3. Bb5 0-1

"""


def zstd(data, block=50):
    """One frame of blocks that are stored as they are."""
    parts = [data[at:at + block] for at in range(0, len(data), block)]
    return b"\x28\xb5\x2f\xfd\x00\x38" + b"".join(
        struct.pack("<I", len(part) << 3 | (number == len(parts) - 1))[:3] + part for number, part in enumerate(parts))


class PgnTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("games.pgn", GAMES)

    def lines(self, *words, **more):
        return [json.loads(line) for line in
                self.fairply("pgn", "export", "--to", "jsonl", *words, **more).stdout.split("\n") if line]


class Reading(PgnTest):
    def test_cases(self):
        for case in cases("pgn"):
            with self.subTest(case["id"]):
                games = self.lines(ROOT / "tests/cases/pgn" / f"{case['id']}.pgn",
                                   status=any("error" in game for game in case["games"]))
                self.assertEqual(len(games), len(case["games"]))
                for game, wanted in zip(games, case["games"]):
                    self.assertEqual(game.get("error", {}).get("line"), wanted.get("line"))
                    for field in wanted.keys() & {"plies", "fen"}:
                        self.assertEqual(game[field], wanted[field])
                    self.assertLessEqual(wanted.get("tags", {}).items(), game.get("tags", {}).items())

    def test_a_fault_names_its_place_game_move_and_reason(self):
        self.write("bad.pgn", '1. e4+ *\n[White "A\x1b[2J"]\n1. e4 e5 2. d4 Bb4+ 3. Nc3 a6\n4. Nd5 *')
        done = self.fairply("pgn", "check", "games.pgn", "missing.pgn", "bad.pgn", status=1)
        self.assertEqual(done.stdout, "7 games, 2 errors, 1 warning\n")
        self.assertRegex(done.stderr, r"^missing.pgn: Cannot read it: .*\n"
                                      r"bad.pgn:1:4: warning: game 1: 1. e4\+ gives no check\n"
                                      r"bad.pgn:4:4: game 2 \(A\?\[2J - \?\): 4. Nd5: .*bishop on b4.*\n$")
        answer = json.loads(self.fairply("pgn", "check", "--json", "bad.pgn", status=1).stdout)
        self.assertEqual((answer["games"], answer["errors"], answer["warnings"]), (2, 1, 1))
        self.assertLessEqual({"file": "bad.pgn", "line": 4, "column": 4, "game": 2, "severity": "error"}.items(),
                             answer["faults"][1].items())
        self.assertEqual((answer["faults"][1]["reason"], answer["faults"][1]["squares"]), ("pinned", ["b4"]))

    def test_warnings_fail_only_strict_checks(self):
        self.fairply("pgn", "check", stdin="1. e4+ *")
        self.fairply("pgn", "check", "--strict", stdin="1. e4 *")
        self.fairply("pgn", "check", "--strict", stdin="1. e4+ *", status=1)
        self.assertIn("holds no game", self.fairply("pgn", "check", stdin="Dear Sir").stderr)

    def test_languages_and_variants(self):
        self.assertEqual(self.lines("--language", "de", stdin="1. Sf3 *")[0]["moves"], ["Nf3"])
        self.assertEqual(self.lines("--language", "V W X Y Z", stdin="1. Zf3 *")[0]["moves"], ["Nf3"])
        self.fairply("pgn", "check", "--language", "klingon", status=2)
        game, = self.lines("--variant", "crazyhouse", stdin="1. e4 d5 2. exd5 Qxd5 3. @e4 *")
        self.assertEqual((game["tags"], game["moves"][-1]), ({"Variant": "crazyhouse"}, "P@e4"))

    def test_the_arbiter(self):
        wall = '[FEN "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 40"]\n'
        lone = '[FEN "4k3/8/8/8/8/8/8/Q3K3 w - - 0 1"]\n'
        text = (f'{wall}Kd1 Kd8 1-0\n{wall}1-0\n{wall}1/2-1/2\n'
                f'{lone}[Termination "Time forfeit"]0-1\n{lone}0-1\n{lone}1-0')
        self.assertEqual(self.fairply("pgn", "check", stdin=text).stderr, "")
        self.assertRegex(self.fairply("pgn", "check", "--arbiter", stdin=text).stderr,
                         r"^.*game 1: Play goes on at move 40\. .*\n.*game 2: .*final position is dead.*\n"
                         r".*game 4: White lost on time.*6\.9\n.*game 5: White resigned.*5\.1\.2\n$")

    def test_packed_input_is_known_by_content(self):
        data = GAMES.encode()
        expected = self.lines("games.pgn")
        for packed in (gzip.compress(data), gzip.compress(data[:99]) + gzip.compress(data[99:]) + bytes(9), zstd(data),
                       b"\x50\x2a\x4d\x18\x01\0\0\0x" + zstd(data[:99]) + zstd(data[99:]),
                       gzip.compress(GAMES.encode("utf-16"))):
            self.assertEqual(self.lines(stdin=packed), expected)
        self.assertIn("packed with RAR", self.fairply("pgn", "check", stdin=b"Rar!\x1a\x07", status=1).stderr)

    def test_damaged_packing_keeps_the_games_before_it(self):
        data = GAMES.encode()
        cut = data.index(b"Bc4 1/2")
        expected = self.lines("games.pgn")
        block = 128 << 10  # libarchive gives zstd's text in such blocks
        stored = zstd(data[:cut].ljust(2 * block) + data[cut:], block)
        for damaged, kept, cause in ((gzip.compress(data, 0)[:15 + cut], 2, "cut short"),
                                     (gzip.compress(data)[:-8] + bytes(8), 5, "damaged"),
                                     (stored[:-1], 2, "cannot be unpacked"),
                                     (stored[:12 + 2 * block] + b"\xff" * 20, 2, "cannot be unpacked")):
            for threads in (1, 2):
                *games, fault = self.lines("--threads", threads, stdin=damaged, status=1)
                self.assertEqual(games, expected[:kept])
                self.assertIn(cause, fault["error"]["message"])

    def test_threads_change_nothing(self):
        samples = [path.read_bytes() for path in sorted((ROOT / "tests/cases/pgn").glob("*.pgn"))
                   if not path.name.startswith(("utf16", "variant-"))]
        chooser = random.Random(1)
        self.write("mixed.pgn", b"\n".join(chooser.choices(samples, k=9000)))
        self.write("uncut.pgn", f"1. e4 {{{'x' * 2000}}} e5 2. Ke3 *\n" * 600)
        one, *others = (self.fairply("pgn", "export", "--threads", threads, "mixed.pgn", "uncut.pgn", "games.pgn",
                                     status=1) for threads in (1, 2, 5))
        self.assertGreater((self.folder / "mixed.pgn").stat().st_size, 2 << 20)
        for other in others:
            self.assertTrue((one.stdout, one.stderr) == (other.stdout, other.stderr))

    def test_a_closed_pipe_ends_any_thread_quietly(self):
        path = self.write("many.pgn", '[Event "?"]\n\n1. e4 e5 2. Nf3 Nc6 *\n\n' * 60000)
        for _ in range(10):
            with subprocess.Popen([FAIRPLY, "pgn", "export", "--threads", "4", path], cwd=self.folder,
                                  stdout=subprocess.PIPE, stderr=subprocess.PIPE) as export:
                export.stdout.readline()
                export.stdout.close()
                self.assertEqual((export.stderr.read(), export.wait()), (b"", -signal.SIGPIPE))

    def test_a_large_board_allows_fewer_plies(self):
        self.write("big.ini", f"[big:chess]\nmaxFile = 26\nmaxRank = 26\nstartFen = k25/{'26/' * 24}K25 w - - 0 1\n")
        done = self.fairply("pgn", "check", "--variants", "big.ini", "--variant", "big", status=1,
                            stdin="Kb1 Kb26 Ka1 Ka26 " * 40000 + "*")
        self.assertIn("A game on this board has at most 147928 plies", done.stderr)

    def test_long_games_and_comments(self):
        self.write("long.pgn", "Nf3 Nf6 Ng1 Ng8 " * 25000 + "*\n1. e4 {" + "word " * 2000000 + "} *")
        self.fairply("pgn", "export", "long.pgn", "-o", "out.pgn")
        self.assertEqual([game["plies"] for game in self.lines("out.pgn")], [100000, 1])
        self.assertEqual(self.read("out.pgn").count("word"), 2000000)
        self.assertLess(max(map(len, self.read("out.pgn").split("\n"))), 80)


class Exporting(PgnTest):
    def export(self, *words, **more):
        return self.fairply("pgn", "export", *words, **more).stdout

    def test_what_is_left_out(self):
        for words, moves in (([], "e4 { [%clk 0:05:00] Best } 1... e5 $1 2. Bc4 (2. Nf3) 2... Nc6"),
                             (["--no-clocks", "--no-variations"], "e4 { Best } 1... e5 $1 2. Bc4 Nc6"),
                             (["--no-comments", "--no-nags", "--notation", "long"], "e2-e4 e7-e5 2. Bf1-c4 (2. Ng1")):
            self.assertIn(moves, self.export("games.pgn", *words))

    def test_pgn_extract_reads_what_we_write(self):
        self.export("games.pgn", "-o", "ours.pgn")
        theirs = subprocess.run([require("pgn-extract"), "-s", self.folder / "ours.pgn"], capture_output=True)
        self.assertEqual(theirs.stderr, b"")
        self.assertEqual([game["fen"] for game in self.lines(stdin=theirs.stdout)],
                         [game["fen"] for game in self.lines("games.pgn")])

    def test_positions(self):
        game = '[FEN "4k3/8/8/8/8/8/4p3/R3K3 w - - 3 9"] Kxe2 1-0'
        self.assertEqual(self.export("--to", "epd", stdin=game),
                         '4k3/8/8/8/8/8/4p3/R3K3 w - - c9 "1-0"; fmvn 9; hmvc 3; sm Kxe2;\n'
                         '4k3/8/8/8/8/8/4K3/R7 b - - c9 "1-0"; fmvn 9; hmvc 0;\n')
        self.assertEqual(self.export("--to", "fen", "--final", stdin=game), "4k3/8/8/8/8/8/4K3/R7 b - - 0 9\n")

    def test_csv_holds_no_formula(self):
        text = self.export("--to", "csv", "--columns", "A,B,C,D,E,plies,moves,ending",
                           stdin='[A "=1+1"] [B " @x, \\"y\\""] [C "-5"] [D "-5+A1"] -- e5 1-0')
        self.assertEqual(list(csv.reader(io.StringIO(text)))[1],
                         ["'=1+1", "' @x, \"y\"", "-5", "'-5+A1", "", "2", "'-- e5", "resignation"])

    def test_openings_are_named_by_position(self):
        self.write("book.tsv", "eco\tname\tpgn\nC60\tSpanish\t1. e4 e5 2. Nf3 Nc6 3. Bb5\n")
        games = self.lines("--name-openings", "--openings", "book.tsv", "games.pgn")
        self.assertEqual([game["tags"].get("Opening") for game in games],
                         ["Bishop's Opening", "Spanish", None, None, "Spanish"])

    def test_an_input_is_never_written_over(self):
        os.symlink("games.pgn", self.folder / "link.pgn")
        self.write("part-0002.pgn", GAMES)
        self.export("games.pgn", "-o", "link.pgn", status=1)
        self.export("part-0002.pgn", "--split", 1, "-o", "part.pgn", status=1)
        for line in ("-o games.pgn < games.pgn", "games.pgn >> games.pgn"):
            done = subprocess.run(["sh", "-c", f'"$0" pgn export {line}', FAIRPLY], cwd=self.folder,
                                  capture_output=True)
            self.assertIn(b"also an input", done.stderr)
        self.assertEqual((self.read("games.pgn"), self.read("part-0002.pgn")), (GAMES, GAMES))

    def test_the_output_is_replaced_only_when_complete(self):
        self.write("out.pgn", "precious")
        self.export("games.pgn", "missing.pgn", "-o", "out.pgn", status=1)
        self.export("games.pgn", "-o", "out.pgn", status=1,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        with subprocess.Popen([FAIRPLY, "pgn", "export", "-o", "out.pgn"], cwd=self.folder,
                              stdin=subprocess.PIPE) as running:
            running.stdin.write(GAMES.encode() * 200)  # more than a pipe holds, so the reading has begun
            running.stdin.flush()
            running.send_signal(signal.SIGTERM)
            running.stdin.close()  # ThreadSanitizer holds a signal back while its thread waits for a lock
            running.wait()
        self.assertEqual(self.read("out.pgn"), "precious")
        self.assertCountEqual(os.listdir(self.folder), ["games.pgn", "out.pgn"])

    def test_splitting(self):
        self.fairply("pgn", "filter", "--split", 2, "-o", "part.pgn", "games.pgn")
        self.assertEqual([len(self.lines(path)) for path in sorted(self.folder.glob("part*"))], [2, 2, 1])


class Choosing(PgnTest):
    def test_each_criterion(self):
        self.write("book.tsv", "eco\tname\tpgn\nC60\tSpanish\t1. e4 e5 2. Nf3 Nc6 3. Bb5\n")
        for words, events in (
                (["--player", "tal"], "One Two Three Five"),
                (["--player", "tal", "--side", "white"], "One"),
                (["--player", "jones", "--player", "smith", "--result", "loss"], "One Two Five"),
                (["--white", "smith", "--black", "mihail"], "Two"),
                (["--rating", "2400.."], "Two"),
                (["--player", "tal", "--rating", "..2605"], "One"),
                (["--date", "1999"], "One"),
                (["--date", "1999.05.15..2005.01"], "Two"),
                (["--result", "draw,*"], "Three Four"),
                (["--eco", "C2", "--openings", "book.tsv"], "One"),
                (["--opening", "span", "--openings", "book.tsv"], "Two Five"),
                (["--moves", "2..3"], "Two Three Five"),
                (["--ending", "checkmate,timeout"], "One Two"),
                (["--tag", "Event~O", "--tag", "Date"], "One Two"),
                (["--tag", "Result=0-1"], "Two Five"),
                (["--material", "KvKR"], "Four"),
                (["--material", "RvP"], "Four"),
                (["--line", "1. e4 e5 2. Nf3 Nc6"], "Two Three Five"),
                (["--fen", "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b"], "Three"),
                (["--player", "tal", "--invert"], "Four"),
                (["--unique"], "One Two Three Four"),
                (["--unique-moves", "games.pgn"], "One Two Three Four"),
                (["--limit", 2], "One Two")):
            with self.subTest(words):
                done = self.fairply("pgn", "filter", "--to", "csv", "--columns", "Event", *words, "games.pgn")
                self.assertEqual(done.stdout.split()[1:], events.split())

    def test_wrong_criteria(self):
        for words in (["--rating", "9..1"], ["--date", "99"], ["--eco", "F00"], ["--result", "win"], ["--tag", "=x"],
                      ["--ending", "boredom"], ["--material", "KXvK"], ["--split", 1], ["--final"]):
            self.fairply("pgn", "filter", *words, "games.pgn", status=2)

    def test_stats(self):
        answer = json.loads(self.fairply("pgn", "stats", "--json", "--top", 2, "games.pgn").stdout)
        self.assertEqual((answer["games"], answer["plies"]), (5, 24))
        self.assertEqual(answer["results"], {"1-0": 1, "1/2-1/2": 1, "0-1": 2, "*": 1})
        self.assertEqual([(row["name"], row["wins"], row["losses"]) for row in answer["players"]],
                         [("Smith, J", 0, 2), ("TAL, M.", 1, 0)])
        self.assertRegex(self.fairply("pgn", "stats", "--line", "e4 e5 Nf3 Nc6", "games.pgn").stdout,
                         r"Move \(for White\)\n +2 +0 +0 +2 +0\.0% .* Bb5\n +1 +0 +1 +0 +50\.0% .* Bc4\n")


class OnATerminal(TerminalTest):
    def test_text_stays_text(self):
        self.write("game.pgn", '[White "\x1b[2JEve"]\n1. e4 {\x1b[31m} *')
        self.start("pgn", "export", "game.pgn")
        screen = self.wait_for("exit 0")
        self.assertIn('[White "?[2JEve"]', screen)
        self.assertIn("{ ?[31m }", screen)

    def test_progress_is_shown_and_then_removed(self):
        os.mkfifo(self.folder / "slow.pgn")
        self.start("pgn", "check", "--threads", "1", "slow.pgn")
        with open(self.folder / "slow.pgn", "w") as pipe:
            def feed():
                nonlocal games
                print(GAMES * 200, file=pipe, flush=True)
                games += 1000
                return "MB/s" in self.tmux("capture-pane", "-p")
            games = 0
            wait_for(feed)
        self.assertNotIn("MB/s", self.wait_for(f"{games} games, 0 errors"))


unittest.main()
