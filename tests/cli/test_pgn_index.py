"""The tree of moves, and the index, which must change no answer."""
import gzip
import json
import os
import random
import subprocess
import unittest

from program import BUILD, ProgramTest


def game(moves, result="*", **tags):
    tags = {"Event": "x", "Result": result} | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {result}\n\n"


GAMES = (game("e4 c5 Nf3 d6", "1-0", White="Ann", Black="Bo", WhiteElo=2000, BlackElo=1800, Date="1999.05.20")
         + game("e4 c5 Nc3", "0-1", White="ANN", Black="Cy", WhiteElo=2101, Date="2001.??.??")
         + game("Nf3 c5 e4 Nc6", "1/2-1/2", White="Bo", Black="Ann", WhiteElo="?", Date="05.03.2024")
         + game("e4 e5", "1-0", White="Di", UTCDate="2000.01.02") + game("e4")
         + game("Kd2", FEN="4k3/8/8/8/8/8/8/Q3K3 w - - 0 1"))


def rows(moves):
    return [(row["name"], row["games"], row["score"], row["rating"], row["last_date"], *rows(row.get("moves", [])))
            for row in moves]


class Tree(ProgramTest):
    def tree(self, *words, stdin=GAMES):
        return rows(json.loads(self.fairply("pgn", "stats", "--json", *words, stdin=stdin).stdout)["moves"])

    def test_from_the_start(self):
        self.assertEqual(self.tree(), [])
        first, other = self.tree("--depth", 2)
        self.assertEqual(first[:2] + first[3:], ("e4", 4, 2051, "2001.??.??", ("c5", 2, 0.5, 1800, "2001.??.??"),
                                                 ("e5", 1, 0, None, "2000.01.02")))
        self.assertAlmostEqual(first[2], 2 / 3, 3)
        self.assertEqual(other, ("Nf3", 1, 0.5, None, "2024.??.??", ("c5", 1, 0.5, None, "2024.??.??")))
        self.assertEqual([len(row) for row in self.tree("--depth", 2, "--top", 1)], [6, 6])

    def test_from_a_position_by_any_order_of_moves(self):
        self.assertEqual(self.tree("--line", "e4 c5 Nf3", "--notation", "uci"),
                         [("b8c6", 1, 0.5, None, "2024.??.??"), ("d7d6", 1, 0, 1800, "1999.05.20")])
        self.fairply("pgn", "stats", "--line", "e4", "--line", "d4", "--depth", 2, status=2)

    def test_as_text(self):
        text = self.fairply("pgn", "stats", "--line", "e4 c5", "--depth", 2, stdin=GAMES).stdout
        self.assertIn("        1         1         0         0  100.0%    2000  1999.05.20  Nf3\n"
                      "        1         0         0         1    0.0%    1800  1999.05.20    d6\n", text)

    def test_a_turn_of_several_parts_is_one_ply(self):
        self.assertEqual(self.tree("--variant", "duck", "--depth", 2, stdin="e4,d5 e5,d4 Nf3,a5 *"),
                         [("e4,d5", 1, None, None, None, ("e5,d4", 1, None, None, None))])


class Index(ProgramTest):
    def said(self, *words, status=0):
        done = self.fairply("pgn", *words, "games.pgn", status=status)
        return done.stdout, done.stderr

    def check(self, text, queries, *options, status=0):
        self.write("games.pgn", text)
        (self.folder / "games.pgn.fpi").unlink(missing_ok=True)
        expected = [self.said(*words, status=status) for words in queries]
        self.said("index", *options, status=status)
        for words, answer in zip(queries, expected):
            self.assertEqual(self.said(*words, status=status), answer, words)

    def test_seeded_queries(self):
        text = GAMES.encode() + subprocess.check_output([BUILD / "bench/bench_make_games", "1500"])
        self.write("games.pgn", text)
        lines = self.said("export", "--to", "moves")[0].splitlines()[6:]
        chance = random.Random(1)
        queries = [["stats", "--depth", 3], ["stats", "--top", 0], ["stats", "--line", "e4 c5 Nf3", "--top", 1],
                   ["stats", "--fen", "4k3/8/8/8/8/8/8/Q3K3 w"], ["stats", "--line", "e4", "--rating", "2000.."],
                   ["filter", "--line", "e4", "--line", "d4", "--limit", 30], ["filter", "--line", "e4", "--invert"]]
        for plies in 0, 1, 2, 3, 25:
            line = " ".join(chance.choice(lines).split()[:plies])
            queries += [["stats", "--line", line, "--depth", 2, "--json"], ["export", "--line", line]]
        self.check(text, queries)
        self.assertLess((self.folder / "games.pgn.fpi").stat().st_size, len(text))

    def test_several_segments_and_threads(self):
        lines = ["e4 e5 Nf3", "Nf3 e5 e4", "d4 d5", "e4 c5"]
        text = "".join(game(lines[n % 4 if n % 1000 else 0], White=n % 7) for n in range(70000))
        self.check(text, [["stats", "--line", lines[0]], ["stats", "--depth", 2],
                          ["filter", "--line", "d4", "--white", 3, "--to", "moves", "--threads", 2]], "--threads", 2)

    def test_faults_keep_their_places(self):
        odd = [game("e4 e4", White="Ann"), "1 d4 is prose\n\n",
               game("d4+ d5"), '[Site "tags"]\n\n[Site "b"]\n\ne4 1-0 2. d4 *\n\n',
               game("c4", White="Müller"), game("e4 {open"), game("Nf3 Nf6 Ng1 Ng8 " * 4100 + "e4 c5")]
        for count in len(odd) - 1, len(odd):
            text = "".join(GAMES + each for each in odd[:count]).replace("\n", "\r\n").encode("cp1252") + b"e4 c5"
            self.check(text, [["stats"], ["stats", "--line", "e4 c5"], ["filter", "--line", "e4 c5", "--white", "ann"],
                              ["export", "--line", "e4 c5", "--to", "jsonl"]], status=1)

    def test_variants(self):
        for variant, line in {"crazyhouse": "e4 d5 exd5 Qxd5 @e4", "duck": "e4,d5 e5,d4 Nf3,a5", "atomic": "e4 d5 exd5",
                              "shogi": "7g7f 3c3d 8h2b+ 3a2b B*5e", "xiangqi": "Che3 Hg8 Cxe7"}.items():
            with self.subTest(variant):
                text = game(line, Variant=variant) + game("e4 d5", Variant="standard")
                start = line.rsplit(" ", 1)[0]
                self.check(text, [["stats", "--variant", variant, "--depth", 9],
                                  ["stats", "--variant", variant, "--line", start],
                                  ["filter", "--variant", variant, "--line", line]])
                self.assertIn(variant, self.said("filter", "--variant", variant, "--line", line)[0])

    def test_other_games_are_not_read(self):
        self.write("games.pgn", GAMES + game("d4 " + "{ padding } " * 100000))
        self.said("index")
        with subprocess.Popen(["sh", "-c", '"$0" pgn filter --line e4 games.pgn >/dev/null; cat /proc/$$/io',
                               BUILD / "fairply"], cwd=self.folder, stdout=subprocess.PIPE, text=True) as shell:
            counts = shell.stdout.read().split()
        if not counts:
            self.skipTest("this system does not count the bytes that a program reads")
        self.assertLess(int(counts[1]), 500000)

    def assert_unused(self, why, expected, *options):
        for words in ["stats"], ["filter"]:
            out, errors = self.said(*words, "--line", "e4 c5", *options)
            self.assertEqual((out, errors.count(why)), (expected[words[0]], 1))

    def answers(self):
        return {name: self.said(name, "--line", "e4 c5")[0] for name in ("stats", "filter")}

    def test_a_stale_index_is_not_believed(self):
        path = self.write("games.pgn", GAMES.replace("e4 e5", "e4 c5"))
        expected = self.answers()
        self.write("games.pgn", GAMES)
        self.said("index")
        before = path.stat()
        self.write("games.pgn", GAMES.replace("e4 e5", "e4 c5"))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assert_unused("has changed", expected)

    def test_nor_is_a_damaged_or_newer_one(self):
        self.write("games.pgn", GAMES)
        expected = self.answers()
        self.said("index")
        self.assert_unused("other options", expected, "--iccs")
        sound = (self.folder / "games.pgn.fpi").read_bytes()
        for why, index in [("damaged", b""), ("damaged", sound[:-9]), ("damaged", sound + bytes(20)),
                           ("damaged", sound[:200] + bytes([sound[200] ^ 1]) + sound[201:]),
                           ("another version", sound[:20] + b"\xff" + sound[21:])]:
            self.write("games.pgn.fpi", index)
            self.assert_unused(why, expected)

    def test_other_names_of_openings(self):
        self.write("names.tsv", "eco\tname\tpgn\nB20\tMine\t1. e4 c5\n")
        self.check(GAMES, [["stats", "--openings", "names.tsv"], ["stats"]])
        self.check(GAMES, [["stats", "--openings", "names.tsv"], ["stats"]], "--openings", "names.tsv")

    def test_what_cannot_have_one(self):
        self.write("packed.pgn", gzip.compress(GAMES.encode()))
        self.write("wide.pgn", GAMES.encode("utf-16"))
        for name in "packed.pgn", "wide.pgn", "missing.pgn", "-", ".":
            self.fairply("pgn", "index", name, status=1)
        self.fairply("pgn", "index", "--encoding", "cp1251", "wide.pgn", status=2)
        self.assertEqual(list(self.folder.glob("*.fpi")), [])


unittest.main()
