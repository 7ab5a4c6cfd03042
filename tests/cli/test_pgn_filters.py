"""The values of the options that choose games: each is wholly understood, or refused."""
import json
import re
import unicodedata
import unittest

from program import ProgramTest


def tagged(name, *values):
    return "".join(f'[Event "{number}"]\n[{name} "{value}"]\n\n1. e4 1-0\n\n' for number, value in enumerate(values))


def played(*lines):
    return "".join(f'[Event "{number}"]\n\n{line} *\n\n' for number, line in enumerate(lines))


class FilterTest(ProgramTest):
    def check(self, games, *cases):
        """Each case is the options, the events that they choose, and then any events that get a warning."""
        for words, chosen, *doubted in cases:
            with self.subTest(words):
                done = self.fairply("pgn", "filter", "--to", "csv", "--columns", "Event", *words, stdin=games)
                self.assertEqual("".join(done.stdout.split()[1:]), chosen)
                self.assertEqual([int(re.search(r"game (\d+)", line)[1]) - 1 for line in done.stderr.splitlines()],
                                 doubted)


class Options(FilterTest):
    def test_ranges_and_repeats(self):
        self.check(tagged("ECO", "B20", "B50a", "B99", "C00", "D10"),
                   (["--eco", "B20-B99"], "012"), (["--eco", "b20 – b50"], "01"), (["--eco", "B-C"], "0123"),
                   (["--eco", "B20,D"], "04"), (["--eco", "B2", "--eco", "C.."], "034"), (["--tag", "ECO>B"], "34"),
                   (["--tag", "ECO<A"], ""))
        self.check(played("e4", "e4 e5 Nf3", "d4 d5 c4 c6 Nc3", "e4 d5 exd5"),
                   (["--moves", "2-3"], "123"), (["--moves", 1, "--moves", 3], "02"),
                   (["--line", "e4 e5", "--line", "d4"], "12"))
        self.check(tagged('White "A"][WhiteElo', 1500, 1900, 2400),
                   (["--player", "a", "--rating", "1500-1900"], "01"),
                   (["--player", "a", "--rating", "..1500", "--rating", "2400.."], "02"),
                   (["--player", "a", "--side", "white", "--side", "black"], "012"))
        boards = [f"4k3/8/8/8/8/8/8/{piece}3K3 w" for piece in "QRB"]
        self.check(tagged("FEN", *boards).replace("1. e4", "1. Kd2"),
                   (["--material", "KQvK", "--material", "KvKB"], "02"),
                   (["--fen", boards[0], "--fen", boards[1]], "01"),
                   (["--fen", boards[1], "--fen", boards[2], "--line", "Kf2", "--line", "Kd2"], "12"))

    def test_tags_are_compared(self):
        self.check(tagged("WhiteElo", 900, 2000, 2001, 10000, "?"),
                   (["--tag", "WhiteElo>2000"], "23"), (["--tag", "whiteelo >= 2000"], "123"),
                   (["--tag", "WhiteElo<2000"], "0"), (["--tag", "WhiteElo<=2000", "--tag", "WhiteElo>900"], "1"),
                   (["--tag", "WhiteElo!=2000"], "0234"), (["--tag", "WhiteElo == 2000"], "1"),
                   (["--tag", "WhiteElo!~200"], "034"))
        self.check(tagged("Diff", -12, "+3", 2.5, "3+2"), (["--tag", "Diff<2.75"], "02", 3),
                   (["--tag", "Diff>-1"], "12", 3))
        self.check(tagged("EventDate", "2019.12.31", "2020.06.01", "2021.01.01"),
                   (["--tag", "EventDate>2020"], "2"), (["--tag", "EventDate<=2020"], "01"))
        self.check(played("e4"), (["--variant", "atomic", "--tag", "Variant=atomic"], "0"))

    def test_ratings_as_files_have_them(self):
        ratings = " 2400 ", "2400.0", "2400?", "24??", "2,400", "?", 0, 1500
        self.check(tagged('BlackElo "2100"][White "A"][WhiteElo', *ratings), (["--rating", "2000.."], "012", 3, 4),
                   (["--player", "a", "--rating", "..2000"], "7", 3, 4), (["--rating", "2200.."], ""),
                   (["--tag", "WhiteElo>2000"], "012", 3, 4))

    def test_signs_that_are_only_text(self):
        self.check(tagged("White", "Tal, M.", "Tal", "<unknown>"), (["--player", "."], "0"), (["--white", " "], "0"),
                   (["--tag", "White=<unknown>"], "2"))

    def test_values_of_one_tag_are_alternatives(self):
        self.check(tagged("Site", "Oslo", "Riga", "Rome"), (["--tag", "Site=Oslo", "--tag", "site=Rome"], "02"),
                   (["--tag", "Site=Oslo", "--tag", "Site=Riga", "--tag", "Event=1"], "1"),
                   (["--tag", "Site!=Oslo", "--tag", "Site!=Rome"], "1"), (["--tag", "Site~R", "--tag", "Site~m"], "2"))

    def test_a_range_may_run_to_the_31st_of_any_month(self):
        self.check(tagged("Date", "2023.02.28", "2023.03.01", "2024.01.01"),
                   (["--date", "2023.02.01..2023.02.31"], "0"), (["--date", "2023.02.29.."], "12"),
                   (["--date", "2023."], "01"))

    def test_inverting_gives_exactly_the_other_games(self):
        self.check(played("e4", "d4", "e4", "d4", "c4"),
                   (["--unique", "--invert"], "23"), (["--unique-moves", "--invert", "--limit", 1], "2"),
                   (["--unique", "--line", "e4"], "0"), (["--unique", "--line", "e4", "--invert"], "1234"))

    def test_what_is_not_understood_is_refused(self):
        for name, values in {
                "eco": ["B20junk", "B20..B99x", "B20-99", "B200", "B20-", "B99-B20", "B20,", ""],
                "rating": ["2,400", "2400+", "-5", "1..2..3", ".."], "moves": ["20x", "1.5"],
                "date": ["2024-", "2024.02.30", "2023.02.29", "05.03.2024", "2024x", "2024.??.15", "2024.1.1.1"],
                "tag": ["White Elo", "WhiteElo>high", "WhiteElo>2000x", "WhiteElo=>2000", "WhiteElo<>1", "A!",
                        "Date>5", "WhiteElo=2000..2400", "ECO=B20..B99", "Date!=2020.."],
                "material": ["KRvKx", "v", "KR", "K[]vK", "K[BNvK", "KB[BN]vK", "KP=PvK", "K??vK", "K2*vK", "+KvK"],
                "pattern": ["*", "*/" * 8 + "*", "*/" * 7 + "7", "*/" * 7 + "*9", "*/" * 7 + "*[P", "*/" * 7 + "*X"],
                "names": ["half"], "plies": ["1,2"], "result": ["1-0x"], "side": ["whitey"],
                "language": ["this is not a language", "K K T L S"], "encoding": ["", "klingon", "cp1251//IGNORE"],
                "columns": ["White;Black", "White Black", "White,"]}.items():
            for value in values:
                with self.subTest(name=name, value=value):
                    done = self.fairply("pgn", "filter", "--to", "csv", "--player", "a", f"--{name}={value}", status=2)
                    self.assertIn(f"--{name}", done.stderr)

    def test_columns(self):
        done = self.fairply("pgn", "export", "--to", "csv", "--columns", "white , plies", "--columns", "Event",
                            stdin=tagged("White", "A"))
        self.assertEqual(done.stdout, "white,plies,Event\nA,1,0\n")


def boards(*fens, variant="standard"):
    return "".join(f'[Event "{n}"]\n[Variant "{variant}"]\n[FEN "{fen}"]\n\n*\n\n' for n, fen in enumerate(fens))


class Boards(FilterTest):
    def test_material_with_wildcards(self):
        games = boards("r3k3/8/8/8/8/8/8/R3K3 w", "r3k3/pp6/8/8/8/8/P7/RR2K3 w", "r3k3/p7/8/8/8/8/8/1BN1K3 w",
                       "1nn1k3/8/8/8/8/8/PPP5/R3K3 w", "q3k3/p7/8/8/8/8/P7/1Q2K1N1 w")
        self.check(games, *((["--material", text], chosen) for text, chosen in {
            "KR+P*vKR+P*": "01", "R2PvRP2": "1", "RRP+vR1-P2+": "1", "R*P*vR*P=": "0", "R*P*vR*P#": "1",
            "[BN]2vRP*": "23", "R>P*vR*P*": "1", "?*vP2>?*": "3", "?*vP1>=?*": "12", "?*vP3<=?*": "3", "?*vP<?*": "123",
            "Q?*vQ?*": "4", "?2vR?": "2", "R0?+vR0?+": "4"}.items()),
            (["--white-material", "RP*v[BN]2"], "3"), (["--white-material", "RP*v[BN]2", "--material", "RvR"], "03"))

    def test_material_must_last(self):
        games = played("e4 d5 exd5 Qxd5", "e4 d5 exd5 Nf6", "e4 d5 exd5 Nf6 Nf3 Nxd5", "e4 d5 exd5 e6 Nf3 Nf6")
        self.check(games, *((["--material", "?*P8v?*P7", "--lasting", plies], chosen)
                            for plies, chosen in enumerate(["0123", "123", "23", "3", ""])))

    def test_patterns(self):
        games = boards("6k1/5ppp/8/8/3P4/8/8/2KR4 w", "2kr4/8/8/3p4/8/8/5PPP/6K1 b", "6k1/5pbp/8/8/8/8/8/K7 w")
        self.check(games, *((["--pattern", text], chosen) for text, chosen in {
            "*k?/*ppp/*/*/*/*/*/*": "0", "*k?/5aaa/*/*/*/*/*/*": "02", "*/*p[bn]p/*/*/*/*/*/*": "2",
            "*/*/*/*/???!*/*/*/*": "0", "*/*/*/*/*/*/*/*A*[A-Z]*": "0", "*/*/*/*/*/*/*/[^K]*K**": "01",
            "*/*/*/*/*/*/*/[1K]7": "2", "*/44/8/*/*/*/*/*": "1", "*/*/*/*/*/*/*/*?*?*?*?*?*?*?*?*": "012"}.items()),
            (["--either-pattern", "*k?/*ppp/*/*/???P*/*/*/*"], "01"))
        self.check(played("d4 d5 c4 dxc4", "e4"), (["--pattern", "*/*/*/*/2PP4/*/*/*"], "0"))

    def test_in_other_variants(self):
        shogi = boards("4k4/9/4+P4/9/9/9/9/9/4K4[] w", "4k4/9/9/4P4/9/9/9/9/4K4[] w", variant="shogi")
        wide = boards("4k5/10/10/10/10/10/10/A3K5 w", "4k5/10/10/10/10/10/10/C3K5 w", variant="capablanca")
        self.check(shogi + played("e4"), (["--variant", "shogi", "--material", "K[+P]vK"], "0"),
                   (["--variant", "shogi", "--material", "K[P+P]+vK"], "01"),
                   (["--variant", "shogi", "--pattern", "*/*/*+P*/*/*/*/*/*/*"], "0"))
        self.check(wide + boards("4k3/8/8/8/8/8/8/R3K3 w"),
                   (["--variant", "capablanca", "--pattern", "*/10/*/*/*/*/*/A*"], "0"),
                   (["--variant", "capablanca", "--pattern", "*/*/*/*/*/*/*/[A-Z]*"], "01"))

    def test_plies(self):
        self.check(played("e4", "e4 e5", "e4 e5 Nf3"), (["--plies", "2.."], "12"), (["--plies", 1], "0"))


class NamesAndDates(FilterTest):
    def test_whole_names(self):
        games = tagged("White", "Tal, M.", "Rozentalis, E", "Mikhail TAL", "Talbot", "Tal,Mikhail", "Tal-Baron")
        self.check(games, (["--player", "Tal"], "012345"), (["--player", "Tal", "--names", "whole"], "024"),
                   (["--white", "Tal,", "--names", "whole"], "04"), (["--player", "tal, m", "--names", "whole"], "0"))

    def test_two_players(self):
        pairs = [("Ann", "Bo"), ("Bo", "Ann"), ("Ann", "Cy"), ("Ann Bo", "Cy")]
        games = "".join(f'[Event "{n}"][White "{white}"][Black "{black}"] e4 1-0\n'
                        for n, (white, black) in enumerate(pairs))
        self.check(games, (["--player", "Ann", "--opponent", "Bo"], "01"),
                   (["--player", "Ann", "--opponent", "Bo", "--result", "loss"], "1"),
                   (["--player", "Ann", "--opponent", "Bo", "--opponent", "Cy", "--side", "white"], "023"))

    def test_names(self):
        self.check(tagged("White", "Stone,V", "Stone, V.", "STONE ,\u00a0 v", "Stone, K", "Stone, Vera"),
                   (["--player", "Stone, V"], "0124"), (["--white", "stone,v"], "0124"),
                   (["--tag", "White=Stone, V"], "012"), (["--unique"], "0"))
        self.check(tagged("Black", "Müller", "Muller", "Иванов", "Παπαδόπουλος", "Weiß", "Yılmaz", "MÜLLER",
                          unicodedata.normalize("NFD", "Müller"), "Łukasz"),
                   (["--player", "MÜLLER"], "067"), (["--player", "ИВАНОВ"], "2"), (["--player", "ΠΑΠΑΔΟΠΟΥΛΟΣ"], "3"),
                   (["--player", "WEISS"], "4"), (["--player", "YILMAZ"], "5"), (["--tag", "Black~łUK"], "8"),
                   (["--unique", "--invert"], "67"))

    def test_each_capital_is_its_small_letter(self):
        codes = [*range(0xC0, 0x180), *range(0x218, 0x21C), *range(0x386, 0x3AC), *range(0x400, 0x530),
                 *range(0x1E00, 0x1F00)]
        capitals = [chr(code) for code in codes if chr(code).isupper() and chr(code) not in "İΆΈΉΊΌΎΏ"]
        rows = self.players(*capitals, *(letter.lower() for letter in capitals))
        self.assertEqual(sorted(games for _, games in rows), [2] * len(capitals))

    def players(self, *names):
        answer = json.loads(self.fairply("pgn", "stats", "--json", "--top", 0, stdin=tagged("White", *names)).stdout)
        return [(row["name"], row["wins"]) for row in answer["players"]]

    def test_statistics_join_the_spellings_of_a_name(self):
        self.assertEqual(self.players("Stone,V", "Stone, V", "MÜLLER", "Müller", "Müller", "Stone, K"),
                         [("Müller", 3), ("Stone, V", 2), ("Stone, K", 1)])

    def test_dates(self):
        self.check(tagged("Date", "5th March 2024", "March 21st, 2024"), (["--date", "2024.03"], "01"))
        self.check(tagged("Date", "05.03.2024", "25/03/2024", "03/25/2024", "2024-03-05T10:00", "5 March 2024",
                          "??.03.2024", "20240305", "2024.??.??", "????.??.??", "05.03.2023"),
                   (["--date", "2024"], "01234567"), (["--date", "2024.03"], "123456", 0),
                   (["--date", "2024.03-2024.05"], "0123456"), (["--date", "2024-03-25", "--date", "2023"], "129"),
                   (["--date", "25.03.2024"], "12"), (["--date", "2022-2023"], "9"), (["--date", "2024.06.."], ""),
                   (["--date", "2024.03", "--tag", "Event!=0"], "123456"))
        self.check(tagged("Date", "05.03.24", "spring", '05.03.2024"][UTCDate "2024.03.05'),
                   (["--date", "2024.03"], "2", 0, 1))


class Endings(FilterTest):
    def test_only_a_normal_win_is_a_resignation(self):
        endings = {"Abandoned": "abandoned", "Rules infraction": "rules_infraction", "adjudication": "adjudication",
                   "death": "death", "emergency": "emergency", "unterminated": "other", "Normal": "resignation",
                   "A won - game abandoned": "abandoned", "timeout99 won by resignation": "resignation",
                   "A won on time": "timeout", "illegal move": "rules_infraction", "Aufgabe": "other",
                   "?": "resignation"}
        games = tagged("Termination", *endings)
        done = self.fairply("pgn", "export", "--to", "csv", "--columns", "ending", stdin=games)
        self.assertEqual(done.stdout.split()[1:], list(endings.values()))
        self.check(games, (["--ending", "abandoned,adjudication"], "027"), (["--ending", "resignation"], "6812"))
        done = self.fairply("pgn", "export", "--to", "csv", "--columns", "ending",
                            stdin='[Termination "adjudication"] e4 1/2-1/2\ne4 1/2-1/2\ne4 1/2-0')
        self.assertEqual(done.stdout.split()[1:], ["adjudication", "agreement", "other"])
        lone = '[FEN "4k3/8/8/8/8/8/8/Q3K3 w - - 0 1"][Termination "Abandoned"] 0-1'
        self.assertEqual(self.fairply("pgn", "check", "--arbiter", stdin=lone).stderr, "")


unittest.main()
