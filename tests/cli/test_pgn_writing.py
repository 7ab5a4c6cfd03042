"""What `pgn export` changes in a game, and the files that it sorts games into."""
import json
import unittest

from program import ProgramTest

MATE = '[Event "mate"]\n[Result "1-0"]\n\n1. f3 e5 2. g4 Qh4# 1-0\n\n'
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"


class Writing(ProgramTest):
    def moves(self, *words, stdin):
        return " ".join(self.fairply("pgn", "export", *words, stdin=stdin).stdout.split("\n\n")[1].split())

    def test_uci(self):
        game = "1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 e6 5. bxa8=N Be7 6. Nf3 O-O *"
        self.assertEqual(self.fairply("pgn", "export", "--to", "moves", "--notation", "uci", stdin=game * 2).stdout,
                         "e2e4 d7d5 e4d5 c7c6 d5c6 g8f6 c6b7 e7e6 b7a8n f8e7 g1f3 e8g8\n" * 2)
        for variant, line in {"crazyhouse": "e4 d5 exd5 Qxd5 @e4", "duck": "e4,d5 e5,d4", "xiangqi": "Che3 Hg8",
                              "shogi": "7g7f 3c3d 8h2b+ 3a2b B*5e"}.items():
            with self.subTest(variant):
                game = f'[Variant "{variant}"]\n\n1. {line} *'
                written = self.fairply("pgn", "export", "--notation", "uci", stdin=game).stdout
                self.assertNotEqual(written, self.fairply("pgn", "export", stdin=game).stdout)
                self.assertEqual(self.moves(stdin=written), self.moves(stdin=game))

    def test_a_limit_on_plies_cuts_every_line(self):
        game = '[PlyCount "5"]\n\n1. e4 (1. d4 d5 (1... f5 2. g3) 2. c4) e5 {kept} 2. Nf3 (2. f4) Nc6 3. Bb5 1-0'
        self.assertEqual(self.moves("--max-plies", 2, stdin=game), "1. e4 (1. d4 d5 (1... f5)) 1... e5 { kept } 1-0")
        self.assertEqual(self.moves("--max-plies", 0, stdin=game), "1-0")
        self.assertEqual(self.moves("--max-plies", 9, stdin=game), self.moves(stdin=game))
        self.assertIn('[PlyCount "2"]', self.fairply("pgn", "export", "--max-plies", 2, stdin=game).stdout)
        duck = '[Variant "duck"]\n\n1. e4,d5 (1. e4,d6 e5,d4) 1... e5,d4 *'
        self.assertEqual(self.moves("--max-plies", 1, stdin=duck), "1. e4,d5 (1. e4,d6) *")

    def test_fen_comments(self):
        game = "1. Nf3 {good} (1. Nc3) *"
        king, queen = (f"{START[:24]}{ranks} b KQkq - 1 1"
                       for ranks in ("5N2/PPPPPPPP/RNBQKB1R", "2N5/PPPPPPPP/R1BQKBNR"))
        self.assertEqual(self.moves("--fen-comments", stdin=game), f"1. Nf3 {{ good {king} }} (1. Nc3 {{ {queen} }}) *")
        self.assertEqual(self.moves("--fen-comments", "--final", "--no-comments", stdin=game),
                         f"1. Nf3 {{ {king} }} (1. Nc3) *")
        self.fairply("pgn", "export", "--fen-comments", "--to", "csv", status=2)

    def test_results_are_fixed_before_games_are_chosen(self):
        games = MATE + '[Event "resigned"]\n\n1. e4 0-1\n\n[Event "bare"][FEN "k7/8/8/8/8/8/8/K7 w"] *'
        words = ["pgn", "filter", "--to", "csv", "--columns", "Event,Result", "--fix-results"]
        self.assertEqual(self.fairply(*words, stdin=games).stdout.split()[1:],
                         ["mate,0-1", "resigned,0-1", "bare,1/2-1/2"])
        self.assertEqual(self.fairply(*words, "--result", "0-1", stdin=MATE).stdout.split()[1:], ["mate,0-1"])
        self.assertEqual(self.moves("--fix-results", stdin=MATE), "1. f3 e5 2. g4 Qh4# 0-1")


class Files(ProgramTest):
    def events(self):
        return {path.name: [json.loads(line)["tags"]["Event"] for line in path.read_text().splitlines()]
                for path in self.folder.iterdir()}

    def split(self, by, *values):
        games = "".join(f'[Event "{n}"]\n[Site "{value}"]\n\n1. e4 *\n\n' for n, value in enumerate(values))
        self.fairply("pgn", "export", "--to", "jsonl", "--split-by", by, "-o", "p.jsonl", stdin=games)
        return {name[2:-6]: "".join(events) for name, events in self.events().items()}

    def test_split_by_a_tag(self):
        self.assertEqual(self.split("site", "Oslo", "Rīga, LAT", "OSLO", "../../x", "?", "", "1.1", "11", "é" * 200),
                         {"Oslo": "02", "Rīga_LAT": "1", ".._.._x": "3", "unknown": "45", "1.1": "6", "11": "7",
                          "é" * 50: "8"})

    def test_split_by_the_start_of_a_tag(self):
        self.assertEqual(self.split("Site:2", "B20", "C42", "B27", "Åsa"), {"B2": "02", "C4": "1", "Ås": "3"})
        for words in (["Site"], ["Site:0", "-o", "p"], [":1", "-o", "p"], ["Site", "--split", 2, "-o", "p"]):
            self.fairply("pgn", "export", "--split-by", *words, status=2)

    def test_each_part_has_the_heading_and_no_input_is_replaced(self):
        self.write("p-mate.csv", MATE)
        words = ["pgn", "filter", "--to", "csv", "--columns", "Event", "--split-by", "Event", "p-mate.csv", "-o"]
        self.assertIn("also an input", self.fairply(*words, "p.csv", status=1).stderr)
        self.fairply(*words, "q.csv")
        self.assertEqual((self.read("p-mate.csv"), self.read("q-mate.csv")), (MATE, "Event\nmate\n"))
        self.fairply(*words, "r.csv", "missing.pgn", status=1)
        self.assertFalse((self.folder / "r-mate.csv").exists())

    def test_broken_games_are_kept_as_they_were(self):
        broken = [b'[White "M\xfcller"]\n\n1.e4   e4 {why} 1-0\n\n', b'[Event "open"]\n\n1. d4 {never closed\n\n']
        self.write("all.pgn", (broken[0] + MATE.encode() + broken[1]) * 3000)
        for threads in 1, 2:
            self.fairply("pgn", "filter", "all.pgn", "-o", "good.pgn", "--broken", "bad.pgn", "--threads", threads,
                         status=1)
            self.assertEqual((self.folder / "bad.pgn").read_bytes(), b"".join(broken) * 3000)
            self.assertEqual(self.read("good.pgn").count("Qh4#"), 3000)
        self.fairply("pgn", "filter", "good.pgn", "--broken", "bad.pgn")
        self.assertEqual(self.read("bad.pgn"), "")
        for words in (["--broken", "good.pgn"], ["--broken", "x.pgn", "-o", "x.pgn"]):
            self.fairply("pgn", "filter", "good.pgn", *words, status=1)
        self.assertEqual(self.read("good.pgn").count("Qh4#"), 3000)


unittest.main()
