import os
import unittest

from program import ProgramTest

TABLE = ("eco\tname\tpgn\n"
         "B00\tKing's Pawn\t1. e4\n"
         "C44\tTwo Knights, Early\t1. e4 e5 2. Nf3 Nc6\n"
         "D80\tGrünfeld\t1. d4 Nf6 2. c4 g6 3. Nc3 d5\n")
GAMES = ("1. Nf3 Nc6 2. e4 e5 *\n\n1. c4 g6 2. d4 Nf6 3. Nc3 d5 4. h4 h5 *\n\n1. e4 a6 *\n\n1. h4 *\n\n"
         '[Variant "Chess960"]\n[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"]\n\n1. e4 *\n\n'
         '[Variant "From Position"]\n[FEN "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 9"]\n\n*\n')
NAMES = ["C44 Two Knights, Early", "D80 Grünfeld", "B00 King's Pawn", "", "", "B00 King's Pawn"]


class Openings(ProgramTest):
    def view(self, *words, games=GAMES, status=0, **variables):
        environment = {name: value for name, value in os.environ.items() if name != "FAIRPLY_OPENINGS"} | variables
        return self.fairply("pgn", "view", *words, stdin=games, status=status, env=environment)

    def names(self, *words, **more):
        lines = self.view(*words, **more).stdout.split("\n")
        return [after.strip() for line, after in zip(lines, lines[1:]) if line.startswith(" Game ")]

    def test_any_move_order_finds_the_last_name(self):
        self.assertEqual(self.names("--openings", self.write("a.tsv", TABLE)), NAMES)

    def test_a_table_saved_again_reads_the_same(self):
        rows = [line.split("\t") for line in TABLE.splitlines()]
        forms = {
            "CR LF and a mark": "\ufeff" + TABLE.replace("\n", "\r\n"),
            "CR": TABLE.replace("\n", "\r").rstrip(),
            "UTF-16": TABLE.encode("utf-16"),
            "no heading": TABLE.partition("\n")[2],
            "title and comments": "My openings\t\t\n\n" + TABLE.replace("C44", "\t\t\n# open games\nC44"),
            "joined": TABLE + "\ufeff" + TABLE,
            "padded": TABLE.replace("\t", " \t\u00a0").replace(". ", ".\u00a0"),
            "other columns": "".join(f"{pgn.replace('pgn', 'PGN')}\tx\t{name}\t{eco}\n" for eco, name, pgn in rows),
            "quotes and commas": "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows),
            "semicolons": TABLE.replace("\t", ";"),
        }
        for form, content in forms.items():
            self.assertEqual(self.names("--openings", self.write("a.tsv", content)), NAMES, form)

    def test_quotes_in_a_name(self):
        table = 'name\tpgn\n"Fast" start\te4\n"The ""slow"" one"\th4\n'
        self.assertEqual(self.names("--openings", self.write("a.tsv", table))[2:4], ['"Fast" start', 'The "slow" one'])

    def test_the_first_name_stands_across_files_and_folders(self):
        (self.folder / "book").mkdir()
        self.write("book/b.tsv", TABLE)
        self.write("book/README.md", "Not a table")
        self.write("book/a.pgn", '{Own}\n\n[Opening "Best"]\n[Variation "by  test"]\n[SubVariation "main"]\n\n1. e4 *')
        self.assertEqual(self.names("--openings", "book")[1:3], ["D80 Grünfeld", "Best: by test, main"])
        self.assertEqual(self.names("--openings", "book/b.tsv", "--openings", "book"), NAMES)

    def test_where_names_are_looked_for(self):
        game = '[ECO "C6"]\n[Opening "Tagged"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 *'
        self.assertEqual(self.names(games=game, FAIRPLY_OPENINGS=str(self.write("a.tsv", TABLE))), NAMES[:1])
        self.assertEqual(self.names(games=game, FAIRPLY_OPENINGS=""), ["C6 Tagged"])
        if os.path.exists("/usr/share/pgn-extract/eco.pgn"):
            self.assertEqual(self.names(games=game), ["C65 Ruy Lopez: Berlin defence"])

    def test_a_fault_names_its_place_and_cause(self):
        for content, fault in [
                (TABLE + "C20\tÜbel\t1. e4 e5 2. Ke3\n", "a:5:22: White's move 2 (Ke3): The king on e1 cannot"),
                (TABLE.replace("\n", "\r\n") + "C20\tNo moves\r\n", "a:5:1: This row has nothing in the column pgn"),
                (TABLE.encode("latin-1"), "a:4:5: 'Gr?nfeld' has a control character or is not UTF-8"),
                (TABLE.replace("\t", ","), "a:3:1: This row has 4 cells, not 3"),
                (TABLE + "\0", "a:5:1: A zero byte"), ("eco\tname\n", "a:1:1: Expected PGN, or a table"),
                ("", "a: It holds no opening names"), ("eco\tname\tpgn\n", "a: It holds no opening names"),
                ('[Opening "A"]\n\n1. e4 *\n\n[Opening "B"]\n\n1. e5 *\n', "a:7:4: "),
                ('[Opening "A"]\n\n1. e4 *\n\n[White "B"]\n\n1. d4 *\n', "a:5:1: These moves have no Opening tag")]:
            self.write("a", content)
            self.assertIn(fault, self.view("--openings", "a", status=1).stderr)
        (self.folder / "empty").mkdir()
        self.assertIn("'empty' has no .tsv", self.view("--openings", "empty", status=1).stderr)
        self.assertIn("'lost.tsv': No such file", self.view("--openings", "lost.tsv", status=1).stderr)


unittest.main()
