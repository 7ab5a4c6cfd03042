"""Each limit of docs/limits.md that the program can meet: input just within it works, and input past it is refused.
Every run has a cap on memory and on CPU time, under which no sanitizer can start."""
import gzip
import itertools
import json
import re
import resource
import shlex
import struct
import subprocess
import threading
import unittest

from program import FAIRPLY, ROOT, ProgramTest, TerminalTest, require

MIB = 1 << 20
CPU_SECONDS = 10
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
START_KEY = 0x463B96181691FC9C
KINGS = "4k3/8/8/8/8/8/8/4K3"
TABLE = "eco\tname\tpgn\n"


def caps(memory):
    def apply():
        resource.setrlimit(resource.RLIMIT_AS, (memory * MIB, memory * MIB))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    return apply


def pour(pipe, pieces):
    try:
        with pipe:
            for piece in pieces:
                pipe.write(piece)
    except BrokenPipeError:
        pass


class LimitTest(ProgramTest):
    """Where `text` is given, it is the file named `in`. `memory` is in MiB."""

    def run_capped(self, words, status, text=None, memory=64, **more):
        if text is not None:
            self.write("in", text)
        done = self.fairply(*(words.split() if isinstance(words, str) else words), status=status,
                            preexec_fn=caps(memory), **more)
        return done.stdout + done.stderr

    def accepts(self, words, text=None, **more):
        return self.run_capped(words, 0, text, **more)

    def refuses(self, words, message, text=None, status=1, **more):
        shown = self.run_capped(words, status, text, **more)
        self.assertIn(message, shown)
        return shown

    def holds_at(self, limit, words, make, message, far=None, **more):
        """`make` gives the input of a size."""
        with self.subTest(message):
            self.accepts(words, make(limit), **more)
            for size in limit + 1, far or 100 * limit:
                self.refuses(words, message, make(size), **more)

    def says_before_the_end(self, words, message, start, piece, memory=64):
        """For a command that reads on after a fault, given a stream without end."""
        with subprocess.Popen([FAIRPLY, *words.split()], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, preexec_fn=caps(memory)) as running:
            pieces = itertools.chain([start.encode()], itertools.repeat(piece.encode() * 10000))
            pouring = threading.Thread(target=pour, args=(running.stdin, pieces))
            pouring.start()
            is_said = any(message.encode() in line for line in running.stdout)
            running.kill()
            pouring.join()
        self.assertTrue(is_said, f"{words}: {message}")


class Files(LimitTest):
    def test_a_file_that_is_read_whole(self):
        self.write("game.pgn", "1. e4 *\n")
        for words, limit, start in (("variants check", 1, "[mine:chess]\n"), ("status --variants", 1, "[a:chess]\n"),
                                    ("count", 1, '[["wr", ""]]'), ("-i", 64, "1. e4 *"),
                                    ("pgn stats --threads 1 game.pgn --openings", 64, TABLE + "B00\tKing\te4\n"),
                                    ("status --pieces", 1, '{"pieces": [{"piece": "king", "owner": 0, "x": 4, "y": 7},'
                                                           '{"piece": "king", "owner": 1, "x": 4, "y": 0}],'
                                                           '"player": 0}')):
            message = f"It is larger than the limit of {limit} MiB"
            with self.subTest(words):
                self.accepts(f"{words} in", start.ljust(limit * MIB, "\n"), memory=64 + 4 * limit)
                self.refuses(f"{words} in", message, start.ljust(limit * MIB + 1, "\n"), memory=64 + 2 * limit)
                self.refuses(f"{words} /dev/zero", message, memory=64 + 2 * limit)

    def test_a_matchs_starts(self):
        words, message = "match engine engine --starts", "It is larger than the limit of 1024 MiB"
        with open(self.folder / "sparse", "wb") as file:
            file.truncate(1024 * MIB + 1)
        self.refuses(f"{words} sparse", message)
        self.refuses(f"{words} /dev/zero", message, memory=2048)

    def test_weights(self):
        for words in "eval --weights", "learn --nodes 1 -o new --weights":
            self.refuses(f"{words} /dev/zero", "It is larger than the limit of 128 MiB", memory=384)

    def test_a_file_that_a_game_is_saved_in(self):
        with open(self.folder / "sparse.pgn", "wb") as file:
            file.truncate(1024 * MIB + 1)
        self.refuses("-o sparse.pgn", "sparse.pgn", stdin="e4\n")
        self.assertEqual((self.folder / "sparse.pgn").stat().st_size, 1024 * MIB + 1)

    def test_puzzles(self):
        puzzle = f"{START},e4 e5"
        for limit, make, message in (
                (16384, lambda size: "FEN,Moves\n" + puzzle.ljust(size - 1) + "\n", "A row has at most 16384 bytes"),
                (32, lambda rounds: f"FEN,Moves\n{START},{SHUFFLE * rounds}\n", "A solution has at most 128 plies"),
                (10, lambda row: "Title\n" * (row - 1) + f"FEN,Moves\n{puzzle}\n", "no puzzle"),
                (64, lambda column: "{0}FEN,Moves\n{0}{1}\n".format("x," * (column - 2), puzzle), "no puzzle")):
            self.holds_at(limit, "train in", make, message, far=30 * limit, memory=256)

    def test_the_heading_of_openings(self):
        self.write("game.pgn", "1. e4 *\n")
        for limit, make in ((10, lambda row: "Title\n" * (row - 1) + "name\tpgn\nKing\te4\n"),
                            (64, lambda column: "{0}name\tpgn\n{0}King\te4\n".format("x\t" * (column - 2)))):
            self.holds_at(limit, "pgn stats --threads 1 game.pgn --openings in", make, "Expected PGN, or a table",
                          far=1000000)

    def test_a_books_moves_are_cut_short(self):
        def entry(origin, target):
            return struct.pack(">QHHI", START_KEY, origin << 6 | target, 1, 0)

        e4, d4 = entry(12, 28), entry(11, 27)
        for before, last in (255, "d4"), (256, "e4"), (1000000, "e4"):
            moves = json.loads(self.accepts("book list --json in", e4 * before + d4))["moves"]
            self.assertEqual((len(moves), moves[-1]["san"]), (256, last))

    def test_a_zstd_window(self):
        for log, status in (27, 0), (28, 1):
            packed = subprocess.check_output([require("zstd"), f"--long={log}"], input=b"1. e4 *\n")
            shown = self.run_capped("pgn check --threads 1 in", status, packed, memory=192)
            self.assertIn("too much memory" if status else "1 game, 0 errors", shown)


class Pgn(LimitTest):
    CHECK = "pgn check --threads 1 in"

    def test_bytes(self):
        self.holds_at(64 * MIB, self.CHECK, lambda size: "e4 {" + "x" * (size - 7) + "} *", "A game has at most 64 MiB",
                      far=140 * MIB, memory=256)

    def test_a_packed_game_far_past_the_limit_costs_no_other(self):
        packed = gzip.compress(b"e4 {") + gzip.compress(b"x" * MIB) * 500 + gzip.compress(b'} *\n\n[Event "?"]\n\nd4 *')
        self.assertIn("1. d4 *", self.refuses("pgn export --threads 1 in", "at most 64 MiB", packed, memory=256))

    def test_an_endless_game(self):
        for threads in 1, 2:
            self.says_before_the_end(f"pgn check --threads {threads}", "at most 64 MiB", "e4 {", "words ", memory=512)

    def test_plies(self):
        def game(plies):
            return SHUFFLE * (plies // 4) + "e4 " * (plies % 4) + "*"
        self.holds_at(1000000, self.CHECK, game, "has at most 1000000 plies", far=10000000, memory=384)
        for words in "pgn export --threads 1", "pgn stats --threads 1", "pgn view", "-i":
            self.accepts(f"{words} in", game(1000000), memory=640)

    def test_nesting(self):
        for words in self.CHECK, "pgn export --threads 1 in", "pgn view in":
            self.holds_at(10000, words, lambda depth: "e4 " + "(d4 " * depth + ")" * depth + " *",
                          "Variations nest at most 10000 deep")

    def test_tags(self):
        self.holds_at(1024, self.CHECK, lambda count: "".join(f'[T{i} ""]\n' for i in range(count)) + "*",
                      "at most 1024 tags")
        self.holds_at(MIB, self.CHECK, lambda size: f'[Event "{"x" * size}"]\n*', "at most 1048576 bytes", far=8 * MIB)
        self.holds_at(255, self.CHECK, lambda size: f'[{"T" * size} ""]\n*', "more than 255 characters")

    def test_warnings(self):
        self.assertIn("0 errors, 100 warnings", self.accepts(self.CHECK, "Nf3+ Nf6+ Ng1+ Ng8+ " * 1000 + "*"))

    def test_what_has_no_limit_of_its_own_takes_linear_time(self):
        for text in ("(d4) " * 500000, "{a} " * 1000000, "$1 " * 1000000, "{" + "[%clk " * 1000000 + "}",
                     "{" + "% " * 1000000 + "}"):
            for words in "pgn export --threads 1 --no-clocks in", "pgn view in":
                with self.subTest(words, text=text[:10]):
                    self.accepts(words, f"e4 {text} *", memory=256)

    def test_the_headers_of_a_kif_record(self):
        def record(size):
            return "先手：Sente\n" + "# remark\n" * (size // 9) + "手数----指手--\n1 ７六歩(77)\n"
        words = "pgn export --threads 1 in"
        self.assertIn("Sente", self.accepts(words, record(60000)))
        self.assertNotIn("Sente", self.accepts(words, record(8 * MIB)))

    def test_a_long_game_is_found_with_an_index(self):
        for rounds in 4095, 4096, 100000:
            self.accepts("pgn index --threads 1 in", SHUFFLE * rounds + "e4 *", memory=384)
            fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -"
            shown = self.fairply("pgn", "stats", "--threads", 1, "--json", "--fen", fen, "in", preexec_fn=caps(384))
            self.assertEqual(json.loads(shown.stdout)["games"], 1)

    def test_names_past_what_an_index_holds_are_read_from_the_games(self):
        games = "".join(f'[White "{number:03}{"x" * (MIB - 3)}"]\n\n1. e4 1-0\n\n' for number in range(131))
        self.accepts("pgn index --threads 1 in", games + '[White "Last"]\n\n1. d4 1-0\n\n' * 2, memory=768)
        shown = self.fairply("pgn", "stats", "--threads", 1, "--top", 1, "in", preexec_fn=caps(768))
        self.assertRegex(shown.stdout, r" 2 +2 +0 +0 .*Last")

    def test_a_files_name_from_a_tag_is_cut_short(self):
        self.accepts("pgn export --threads 1 --split-by Event -o out.pgn in", f'[Event "x{"é" * 5000}"]\n*')
        self.assertEqual([path.name for path in self.folder.glob("out*")], [f"out-x{'é' * 49}.pgn"])

    def test_the_games_that_a_viewer_keeps(self):
        games = ('[Event "?"]\n\n{' + "x" * MIB + "} 1. e4 *\n\n") * 100
        self.refuses("pgn view --result * in", "Only the first 64 of the chosen games", games, memory=512)

    def test_a_row_of_openings(self):
        self.write("game.pgn", "1. e4 *\n")
        self.holds_at(250000, "pgn stats --threads 1 game.pgn --openings in",
                      lambda rounds: TABLE + "A00\tDance\t" + SHUFFLE * rounds, "A row has at most 1000000 plies",
                      far=2000000, memory=384)


class Lines(LimitTest):
    def test_a_fen(self):
        self.holds_at(65536, "winnable in", START.ljust, "A FEN has at most 65536 bytes")
        self.says_before_the_end("winnable", "A FEN has at most 65536 bytes", "", "8/")
        self.assertRegex(self.refuses("winnable in", "in:1:1", f"{'8' * MIB}\r\n{KINGS} w\n"), "^error.*\nunwinnable")

    def test_counters_and_hands(self):
        for variant, fen, limit in (("chess", KINGS + " w - - 0 {}", 999999999),
                                    ("chess", KINGS + " w - - {} 999999999", 999999999),
                                    ("threecheck", KINGS + " w - - {}+1 0 1", 9999),
                                    ("makruk", KINGS + " w - {} 0 1", 65535)):
            self.accepts(["status", "--variant", variant, "--fen", fen.format(limit)])
            for number in limit + 1, "9" * 1000:
                self.refuses(["status", "--variant", variant, "--fen", fen.format(number)], str(limit))
        self.holds_at(999, "winnable --nodes 1 --variant crazyhouse in", lambda count: f"{KINGS}[{'P' * count}] w",
                      "at most 999", far=60000)

    def test_a_move(self):
        self.accepts(["status", "e4".ljust(128)])
        self.refuses(["status", "e4" + "!" * 127], "128")

    def test_a_script(self):
        self.accepts([], stdin="e4".ljust(4096) + "\n")
        self.refuses([], "A line has at most 4096 bytes", stdin="e4".ljust(4097) + "\n")
        self.assertNotIn("Checkmate", self.refuses([], "4096", stdin="x" * MIB + "\nf3\ne5\ng4\nQh4\n"))
        self.says_before_the_end("play", "A line has at most 4096 bytes", "", "e4")

    def test_uci(self):
        line = "position startpos moves " + "g1f3 g8f6 f3g1 f6g8 " * 52000
        self.assertRegex(self.accepts("uci", stdin=line.ljust(MIB) + "\ngo depth 2\n", memory=384), "bestmove [a-h]")
        shown = self.accepts("uci", stdin=line.ljust(20 * MIB) + "uci\ngo depth 2\n", memory=384)
        self.assertRegex(shown, r"(?s)^info string error: the line is longer than 1 MiB\n.*bestmove 0000\n$")
        self.assertNotIn("uciok", shown)
        self.says_before_the_end("uci", "longer than 1 MiB", "", "x", memory=384)
        self.says_before_the_end("uci", "bestmove", "go infinite\n", "debug off".ljust(200) + "\n", memory=384)

    def test_uci_options(self):
        for name, most in ("Hash", 262144), ("Threads", 1024), ("MultiPV", 256), ("Move Overhead", 10000):
            self.assertRegex(self.accepts("uci", stdin=f"setoption name {name} value {most + 1}\n"),
                             f"^info string error: {name} takes a number from . to {most}\n")

    def test_a_clock(self):
        for within, past, message in (("1/1:" * 7 + "1", "1/1:" * 8 + "1", "at most 8 periods"),
                                      ("24000h", "24001h", "over 1000 days"), ("9999/1", "10000/1", "9999")):
            self.accepts(["--clock", within])
            self.refuses(["--clock", past], message, status=2)

    def test_a_name(self):
        self.accepts(["--white", "x" * 1024])
        self.refuses(["--white", "x" * 1025], "at most 1024 bytes")


class Variants(LimitTest):
    CHECK = "variants check in"

    def test_variants_in_a_file(self):
        self.holds_at(1000, self.CHECK, lambda count: "".join(f"[v{i}:chess]\n" for i in range(count)),
                      "at most 1000 variants", far=50000, memory=128)

    def test_parts_of_a_definition(self):
        for limit, make, message in ((63, lambda size: f"[{'v' * size}:chess]", "1 to 63 bytes"),
                                     (31, lambda size: f"[v:chess]\ncustomPiece1 = w:W\npieceNames = w:{'x' * size}",
                                      "at most 31 bytes"),
                                     (511, lambda size: f"[v:chess]\ndescription = {'x' * size}", "at most 511 bytes"),
                                     (4093, lambda size: "[v:chess]\nstartFen = " + KINGS + "w".rjust(size - 19),
                                      "at most 4093 bytes"),
                                     (1000000, lambda number: f"[v:chess]\nnMoveRule = {number}", "1000000"),
                                     (7, lambda leap: f"[v:chess]\ncustomPiece1 = w:({leap},1)", "7"),
                                     (26, lambda files: f"[v:chess]\nmaxFile = {files}\ncastling = false\n"
                                                        f"startFen = k25/{'26/' * 6}K25 w", "26"),
                                     (26, lambda ranks: f"[v:chess]\nmaxRank = {ranks}\ncastling = false\n"
                                                        f"startFen = {'8/' * 18}{KINGS} w", "26")):
            self.holds_at(limit, self.CHECK, make, message)
        leaps = "".join(f"({far},{near})" for far in range(2, 8) for near in range(1, far))
        self.holds_at(16, self.CHECK, lambda count: "[v:chess]\ncustomPiece1 = w:" + leaps[:5 * count],
                      "at most 128 directions", far=21)
        for limit, make, message in ((127, lambda size: "W" * (size % 2) + "mW" * (size // 2), "at most 127 bytes"),
                                     (16, lambda count: "ff" * count + "W", "at most 16 directions")):
            self.holds_at(limit, self.CHECK, lambda size: "[v:chess]\ncustomPiece1 = w:" + make(size), message,
                          far=2 * limit)

    def test_a_board_with_gating(self):
        def definition(files):
            return (f"[v:seirawan]\nmaxFile = {files}\ncastling = false\n"
                    f"startFen = k{files - 1}/{f'{files}/' * 6}K{files - 1}[] w")
        self.holds_at(10, self.CHECK, definition, "at most 10 files", far=26)

    def test_a_file_of_faults(self):
        self.refuses(self.CHECK, "101 faults", "[v:chess]\n" + "mustCaptur = true\n" * 50000)
        orphans = "".join(f"[v{i}:v{999 - i % 8}]\n" + "#\n" * 500 for i in range(1000))
        self.assertIn("comes later", self.refuses(self.CHECK, "above this one", orphans))

    def test_a_board_to_count(self):
        self.holds_at(26, "count in", lambda count: str([["wr"]] * count), "at most 26 rows")
        self.holds_at(26, "count in", lambda count: str([["wr"] * count]), "at most 26 cells")
        self.refuses("count in", "in:1:3", "[" * MIB)
        self.refuses("status --pieces in", "maximum parsing depth", "[" * MIB)
        self.refuses("status --pieces in", "at most 64 pieces", '{"player": 0, "pieces": [' + "{}," * 64 + "{}]}")


class Options(LimitTest):
    def test_each_range_is_named(self):
        match = "match engine engine"
        for words, most in (("perft", 64), ("perft 1 --threads", 1024), ("perft 1 --hash", MIB),
                            ("analyse --depth", 100), ("analyse --lines", 256), ("analyse --threads", 1024),
                            ("analyse --hash", 262144), ("analyse --movetime", 10**9), ("winnable --nodes", 10**9),
                            ("diagram --width", 100000), ("--level", 10), ("pgn check --threads", 1024),
                            ("book make game.pgn -o book.bin --plies", 10**6),
                            (f"{match} --games", 10**7), (f"{match} --concurrency", 256),
                            (f"{match} --book b --book-plies", 1000), (f"{match} --random-plies", 1000),
                            ("serve --max-body", MIB), ("serve --max-headers", MIB), ("serve --max-idle", 86400),
                            ("serve --max-connections", 10**6), ("serve --max-rate", 10**6), ("serve --engines", 1024),
                            ("serve --max-per-address", 10**6), ("serve --max-new-games", 10**6),
                            ("serve --max-pgn", 16 * MIB), ("pgn stats --depth", 100),
                            ("learn -o w --minutes", 43200), ("learn -o w --memory", 65536),
                            ("learn -o w --width", 512), ("variants balance chess --games", 10**6)):
            for number in most + 1, "9" * 30:
                with self.subTest(words):
                    self.refuses(f"{words} {number}", f" to {most}", status=2)

    def test_a_players_settings(self):
        for setting, most in (("engine,level", 10), ("engine,depth", 100), ("engine,threads", 1024),
                              ("engine,hash", 262144), ("engine,movetime", 10**9), ("uci:./none,timeout", 10**9)):
            self.refuses(f"match {setting}={most + 1} engine", f" to {most}", status=2)

    def test_ratings(self):
        self.write("in", f"FEN,Moves,Rating\n{START},e4 e5,9999\n")
        self.accepts("train in --rating 9999", memory=256)
        self.refuses("train in --rating 10000", "9999", status=2)
        for elo in 399, 3001:
            self.refuses(f"match engine,elo={elo} engine", "from 400 to 3000", status=2)

    def test_learning_keeps_to_its_memory(self):
        self.accepts("learn --variant gardner --weights none --nodes 1000000 --threads 1 --memory 1 -o w", memory=64)
        self.accepts("learn --weights none --nodes 20000 --threads 1 --width 512 --memory 1 -o wide", memory=128)

    def test_sprt(self):
        match = "match engine engine --depth 1 --games 2 --max-moves 1 --sprt"
        self.accepts(f"{match} -2000,2000", memory=256)
        for bounds in "-2000.1,0", "0,2000.1", "0,1e999", "-inf,0", "0,nan":
            self.refuses(f"{match} {bounds}", "--sprt takes", status=2)

    def test_the_ends_of_ranges_work(self):
        mated = ["--fen", "7k/6Q1/6K1/8/8/8/8/8 b"]
        self.accepts(["perft", "64", *mated])
        self.accepts(["analyse", "--depth", "100", "--movetime", 10**9, *mated])
        self.accepts("analyse --depth 1 --lines 256")
        self.accepts(["winnable", "--nodes", 10**9, *mated])
        self.accepts("diagram --to svg --width 100000")

    def test_more_than_the_machine_has(self):
        self.assertIn("4865609", self.accepts("perft 5 --threads 1024"))
        self.refuses("analyse --depth 1 --hash 262144", "not enough memory for a hash table of 262144 MiB and 1 thread")
        self.refuses("analyse --depth 1 --threads 1024", "and 1024 threads")
        self.refuses("perft 6 --hash 1048576", "memory")
        self.refuses(["perft", 30, "--hash", 16, "--threads", 1, "--fen", "k7/8/8/8/8/8/8/7K w"], "fit in 64 bits")


class Viewer(TerminalTest):
    def test_a_pipes_last_games_are_kept(self):
        self.write("in", "".join(f'[Event "Round {number}."]\n\n1. e4 *\n\n' for number in range(1, 301)))
        self.tmux("new-session", "-d", "-x", "100", "-y", "24", "-c", self.folder,
                  f"cat in | {shlex.quote(str(FAIRPLY))} pgn view --game 300")
        self.addCleanup(self.tmux, "kill-server", check=False)
        self.wait_for("Round 300.")
        self.type("45")
        self.wait_for("Round 45.")
        self.type("44")
        self.wait_for("Only the last 256 games")


class Page(unittest.TestCase):
    def test_it_names_every_limit_of_the_headers(self):
        headers = "".join(path.read_text() for path in (ROOT / "include/fairply").glob("*.h"))
        pattern = r"FPL_(?:PGN_)?MAX_\w+"
        self.assertEqual(set(re.findall(pattern, (ROOT / "docs/limits.md").read_text())),
                         set(re.findall(pattern, headers)))


if __name__ == "__main__":
    unittest.main()
