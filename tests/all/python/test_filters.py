"""Opening names, and choosing games."""
import pickle
import tempfile
import unittest
from pathlib import Path

import fairply
from fairply import Opening, Openings, pgn

TABLE = "eco\tname\tpgn\nC20\tKing's Pawn\t1. e4 e5\nC60\tRuy López\t1. e4 e5 2. Nf3 Nc6 3. Bb5\n"
GAMES = """[Event "a"] [White "Müller, H"] [Black "Ng"] [WhiteElo "2100"] [BlackElo "2200"] [Date "1999.05.20"]
1. f3 e5 2. g4 Qh4# 0-1

[Event "b"] [White "Ng"] [Black "MÜLLER,H"] [WhiteElo "1500"] [BlackElo "2400"] [ECO "B01"]
1. Nf3 Nc6 2. e4 e5 3. Bb5 a6 0-1

[Event "c"] [White "Sow"] [FEN "4k3/8/8/8/8/8/4r3/R3K3 w - - 0 1"] [ECO "A00"] [Opening "Ending"]
1. Kxe2 1/2-1/2
"""


def after(moves):
    return pgn.parse_game(f"{moves} *").end().position()


def chosen(**tests):
    return "".join(game.headers["Event"] for game in pgn.parse_games(GAMES, where=pgn.Filter(**tests)))


class OpeningNames(unittest.TestCase):
    def test_the_last_named_position_by_any_order_of_moves(self):
        openings = pickle.loads(pickle.dumps(Openings.from_text(TABLE)))
        self.assertEqual(openings.find(after("Nf3 Nc6 e4 e5 Bb5 a6")), Opening("C60", "Ruy López"))
        self.assertEqual(openings.find(after("e4 e5 Nf3")), Opening("C20", "King's Pawn"))
        self.assertIsNone(openings.find(after("d4")))

    def test_files_and_folders(self):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            self.assertRaises(FileNotFoundError, Openings, folder)
            (folder / "b.tsv").write_text(TABLE, encoding="utf-16", newline="\r\n")
            (folder / "a.pgn").write_text('[Opening "Open Game"]\n\n1. e4 e5 *')
            (folder / "notes.txt").write_text("name,pgn\nWrong,1. e5")
            self.assertEqual(Openings(folder).find(after("e4 e5")), Opening("", "Open Game"))
            self.assertEqual(Openings(folder / "b.tsv", folder / "a.pgn").find(after("e4 e5")).eco, "C20")
            self.assertRaisesRegex(fairply.Error, r"line 2, column 10: In .*notes\.txt", Openings, folder / "a.pgn",
                                   folder / "notes.txt", folder / "b.tsv")


class Filters(unittest.TestCase):
    def test_each_test(self):
        cases = [("abc", {}), ("ab", dict(player="müller")), ("ac", dict(white=["müller", "sow"])),
                 ("a", dict(black="ng")), ("b", dict(player="müller", side=fairply.BLACK)),
                 ("a", dict(player="ng", result="win")), ("c", dict(result="draw")), ("a", dict(rating="2000..")),
                 ("b", dict(player="ng", rating=range(1400, 1501))), ("a", dict(date=1999)), ("b", dict(moves=3)),
                 ("b", dict(eco="B00..B99")), ("c", dict(opening="end")), ("c", dict(material="KRvK")),
                 ("a", dict(ending=fairply.Termination.CHECKMATE)), ("b", dict(tag=["BlackElo>2000", "ECO"])),
                 ("a", dict(player="müller", opponent="ng", plies=4)), ("", dict(player="müll", names="whole")),
                 ("c", dict(white_material="R+v", lasting=0)), ("a", dict(either_pattern="*/*/*/*Q/*/*/*/*")),
                 ("ab", dict(position=[after("f3"), after("e4 e5 Nf3 Nc6")]))]
        for events, tests in cases:
            self.assertEqual(chosen(**tests), events, tests)

    def test_openings_come_before_tags(self):
        self.assertEqual(chosen(eco="C60"), "")
        self.assertEqual(chosen(eco=["C60", "A00"], openings=Openings.from_text(TABLE)), "bc")

    def test_the_node_that_is_found(self):
        games = list(pgn.parse_games(GAMES))
        wanted = pickle.loads(pickle.dumps(pgn.Filter(position=after("e4 e5 Nf3 Nc6"))))
        self.assertEqual((wanted.find(games[1]).san(), wanted.find(games[0])), ("e5", None))
        self.assertIs(pgn.Filter(white="sow").find(games[2]), games[2])
        no_castling = fairply.Position(after("f3").board_fen() + " b")
        self.assertFalse(pgn.Filter(position=no_castling).matches(games[0]))
        self.assertTrue(pgn.Filter(position=no_castling, pieces_only=True).matches(games[0]))

    def test_a_position_is_found_in_another_copy_of_its_variant(self):
        game = pgn.parse_game('[Variant "Atomic"]\n\n1. e4 *')
        self.assertTrue(pickle.loads(pickle.dumps(pgn.Filter(position=game.end().position()))).matches(game))
        self.assertFalse(pgn.Filter(position=after("e4")).matches(game))

    def test_a_game_that_its_tags_rule_out_is_not_replayed(self):
        text = '[White "A"]\n\n1. e5 *\n\n[White "B"]\n\n1. e4 *'
        self.assertEqual(pgn.parse_game(text, where=pgn.Filter(white="B")).headers["White"], "B")
        self.assertRaises(fairply.IllegalMoveError, pgn.parse_game, text, where=pgn.Filter(white="A"))

    def test_a_date_in_doubt_fails_with_a_warning(self):
        with self.assertWarnsRegex(pgn.ReadingWarning, "line 1: .*05.03.2024") as caught:
            games = list(pgn.parse_games('[Date "05.03.2024"]\n\n1. e4 *', where=pgn.Filter(date="2024.03")))
        self.assertEqual((games, caught.filename), ([], __file__))

    def test_refusals(self):
        for tests in (dict(rating="high"), dict(rating=(1500, 1800)), dict(result="win"), dict(side=fairply.WHITE),
                      dict(player=[]), dict(ending="boredom")):
            self.assertRaises(ValueError, pgn.Filter, **tests)
        for tests in (dict(white=True), dict(position=fairply.STARTING_FEN), dict(player="a", side="black")):
            self.assertRaises(TypeError, pgn.Filter, **tests)
