"""Shogi's and xiangqi's notations and files, through the commands."""
import json
import unittest
import zipfile

from program import ProgramTest

KIF = """# saved by some program
開始日時：2024/03/09(土) 10:00:00
棋戦：例会
対局ID：7
手合割：平手　　
先手：甲
後手：乙
手数----指手---------消費時間--
*序
   1 ７六歩(77)   ( 0:02/00:00:02)
   2 ３四歩(33)   ( 1:03/00:01:03)+
   3 ２二角成(88) ( 0:04/00:00:06)
*角換わり
*二行目
   4 同　銀(31)   ( 0:01/00:01:04)+
   5 ４五角打     ( 0:00/00:00:06)
   6 投了         ( 0:09/00:01:13)
まで5手で先手の勝ち

変化：4手
   4 同　飛(82)

変化：2手
   2 ８四歩(83)
   3 ６八銀(79)+

変化：3手
   3 ２六歩(27)
"""
KIF_MOVES = "1. Pc4 Pg6 (1... Pb6 2. Sd2 (2. Ph4)) 2. Bxh8=+B Sxh8 (2... Rxh8) 3. B@f5 1-0"
EMPTY_ROW = "| ・ ・ ・ ・ ・ ・ ・ ・ ・|\n"
PROBLEM = ("後手の持駒：飛二　歩十八\n  ９ ８ ７ ６ ５ ４ ３ ２ １\n+---------------------------+\n"
           "| ・ ・ ・ ・ ・ ・ ・ ・v玉|一\n" + EMPTY_ROW + "| ・ ・ ・ ・ ・ ・ ・ ・ 全|三\n" + EMPTY_ROW * 6 +
           "+---------------------------+\n先手の持駒：金\n1 １二金打\n2 詰み\n")
CSA = """'a comment
V2.2
N+first
N-second
$EVENT:Club, round 2
$START_TIME:2024/03/09 10:00:00
PI
+
+7776FU,T2
-3334FU
T1.5
'*note
+8822UM,-3122GI
+0045KA
%TIME_UP
"""
XIANGQI = """[Game "Chinese Chess"]
[Red "甲"]
[Black "乙"]
[Result "1-0"]

1. 炮二平五 马８进７ {屏风马} 2. 马二进三 (2. 车一进一) 车９平８ 1-0
"""
XIANGQI_MOVES = "1. Che3 Ng8 2. Ng3 (2. Ri2) 2... Rh10 1-0"


class Records(ProgramTest):
    def export(self, text, *words, **more):
        return self.fairply("pgn", "export", *words, stdin=text, **more).stdout

    def moves(self, text, *words):
        return " ".join(self.export(text, "--no-comments", *words).split("\n\n")[1].split())

    def games(self, text, *words, **more):
        return [json.loads(line) for line in self.export(text, "--to", "jsonl", *words, **more).splitlines()]

    def fault(self, text):
        error = self.games(text, status=1)[0]["error"]
        return error["line"], error["column"], error["message"]


class Kif(Records):
    def test_tags_variations_comments_and_times(self):
        self.assertEqual(self.games(KIF)[0]["tags"], {
            "Date": "2024.03.09", "Time": "10:00:00", "Event": "例会", "Header1": "対局ID：7", "White": "甲",
            "Black": "乙", "Variant": "shogi", "Result": "1-0", "Termination": "normal"})
        self.assertEqual(self.moves(KIF), KIF_MOVES)
        pgn = self.export(KIF)
        self.assertIn("{ 序 } 1. Pc4 { [%emt 0:00:02] } 1... Pg6 { [%emt 0:01:03] }", pgn)
        self.assertIn("角換わり\n\n二行目 }", pgn)

    def test_is_written_as_it_was_read(self):
        again = self.export(self.export(KIF), "--to", "kif")
        body = KIF[KIF.index("手数--"):].replace("         ( 0:09/00:01:13)", "")
        self.assertEqual(again[again.index("手数--"):], body + "\n")
        for header in ["開始日時：2024/03/09 10:00:00", "棋戦：例会", "対局ID：7", "手合割：平手", "後手：乙"]:
            self.assertIn(header, again.splitlines())
        self.assertNotRegex(self.export(KIF, "--to", "kif", "--no-comments", "--no-variations"), r"[*+]|変化|0:02")

    def test_a_zero_byte_in_a_header_loses_nothing(self):
        self.assertEqual(self.games(KIF.replace("例会", "例\0会"))[0]["tags"]["Event"], "例 会")

    def test_a_kept_header_never_contradicts_a_tag(self):
        for kept in "開始日時：2020/01/02", "棋戦：別", "Event：別", "先手：丙":
            with self.subTest(kept):
                game, = self.games(self.export(self.export(KIF).replace("対局ID：7", kept), "--to", "kif"))
                self.assertEqual(game["tags"], self.games(KIF)[0]["tags"] | {"Header1": f"Header1：{kept}"})

    def test_shift_jis_needs_its_name(self):
        saved = KIF.replace("\n", "\r\n").encode("cp932")
        self.assertEqual(self.export(saved, "--encoding", "cp932"), self.export(KIF))
        self.assertIn("Shift_JIS", self.fault(saved)[2])

    def test_handicaps(self):
        for name, back_ranks in {"香落ち": "lnsgkgsn1/1r5b1", "右香落ち": "1nsgkgsnl/1r5b1", "飛車落ち": "lnsgkgsnl/7b1",
                                 "五枚落ち": "2sgkgsn1/9", "左七枚落ち": "2sgkg3/9", "十枚落ち": "4k4/9"}.items():
            text = f"手合割：{name}\n上手：乙\n1 ３四歩(33)\n2 投了\n"
            tags = self.games(text)[0]["tags"]
            self.assertEqual(tags["FEN"], back_ranks + "/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[] b - - 0 1")
            self.assertEqual((tags["Black"], tags["Result"]), ("乙", "0-1"))
            self.assertIn(f"手合割：{name}\n下手：\n上手：乙\n", self.export(text, "--to", "kif"))

    def test_a_problem_with_one_king(self):
        sfen = "8k/9/8+S/9/9/9/9/9/9 b G2r18p 1"
        for text in [PROBLEM, self.export(PROBLEM), self.export(PROBLEM, "--to", "kif")]:
            self.assertEqual(self.export(text, "--to", "sfen").splitlines()[0], sfen)
            self.assertEqual(self.moves(text), "1. G@i8# 1-0")

    def test_other_variants(self):
        text = "手合割：五々将棋\n1 ５三歩(54)\n"
        self.assertEqual(self.games(text)[0]["fen"], "rbsgk/4p/P4/5/KGSBR[] b - - 1 1")
        self.assertIn("手合割：五々将棋\n", self.export(text, "--to", "kif"))
        self.assertEqual(self.moves("1 ５三歩(54)\n", "--variant", "minishogi"), "1. Pa3 *")
        self.write("wide.ini", "[wide:shogi]\nmaxFile = l\nstartFen = k11/12/12/12/12/12/12/12/K10R[] w\n")
        wide = self.export('[Variant "wide"]\n1. Rb1 Ka8 2. Rb7=+R *', "--variants", "wide.ini", "--to", "kif")
        self.assertIn("１１三飛成(←１１九)", wide)
        self.assertEqual(self.moves(wide, "--variants", "wide.ini"), "1. Rb1 Ka8 2. Rb7=+R+ *")

    def test_kyoto_shogi_names_both_sides_of_a_piece(self):
        text = "手合割：京都将棋\n1 ２四金(25)\n2 １二と成(11)\n3 ４四銀成(45)\n4 １五香成(12)\n5 ３三角(44)\n6 ５三飛打\n"
        self.assertEqual(self.games(text, "--notation", "usi")[0]["moves"],
                         ["2e2d-", "1a1b-", "4e4d+", "1b1e+", "4d3c-", "+P*5c"])
        self.assertEqual(self.export(text, "--to", "kif").split("--\n")[1].split()[1::2],
                         ["２四金成(25)", "１二と成(11)", "４四銀成(45)", "１五香成(12)", "３三角成(44)", "５三飛打"])

    def test_endings(self):
        for line, result, termination in [
                ("2 切れ負け", "1-0", "time forfeit"), ("2 反則勝ち", "0-1", "rules infraction"),
                ("2 入玉勝ち", "0-1", "declaration"), ("2 千日手", "1/2-1/2", "repetition"),
                ("2 中断", None, "unterminated"), ("まで1手で後手の勝ち", "0-1", None),
                ("まで1手で先手の反則負け", "0-1", None)]:
            text = f"1 ７六歩(77)\n{line}\n"
            for tags in [self.games(each)[0]["tags"] for each in [text, self.export(text, "--to", "kif")]]:
                self.assertEqual((tags.get("Result"), tags.get("Termination")), (result, termination))

    def test_an_illegal_move_that_lost_the_game(self):
        done = self.fairply("pgn", "export", stdin="1 ７五歩(77)\n2 反則勝ち\n")
        self.assertIn("{ ７五歩(77) } 0-1", done.stdout)
        self.assertIn("It lost the game", done.stderr)

    def test_play_after_the_ending_is_a_variation(self):
        self.assertEqual(self.moves("1 ７六歩(77)\n2 投了\n変化：2手\n2 ３四歩(33)\n"), "1. Pc4 (1. Pc4 Pg6) 1-0")

    def test_faults_have_their_places(self):
        for text, place, words in [
                ("手合割：平手\n1 ７五歩(77)\n2 投了\n", (2, 3), "cannot"), ("1 ７六歩\n", (1, 3), "origin"),
                ("1 ７六金(77)\n", (1, 3), "no gold"), ("手合割：平手\n1 同　歩(77)\n", (2, 3), "a move before"),
                ("1 ７六歩(77) x\n", (1, 11), "Only a time"), ("1 ７六歩(77)\n変化：5手\n", (2, 1), "no move of that"),
                ("手合割：謎落ち\n1 ３四歩(33)\n", (1, 1), "handicap"), ("先手：甲\n▲７六歩 △３四歩\n", (2, 1), "KI2"),
                ("1 ７六歩(77)\n2 投了\n3 ３四歩(33)\n", (3, 3), "after the word"),
                (PROBLEM.replace(" 全|", "|"), (6, 1), "8 squares"), (PROBLEM.replace("全", "象"), (6, 19), "no piece")]:
            line, column, message = self.fault(text)
            self.assertEqual((line, column), place, message)
            self.assertIn(words, message)

    def test_formats_can_be_joined_and_one_fault_costs_one_game(self):
        text = KIF + KIF.replace("７六", "７五") + CSA + "/\n" + CSA + XIANGQI + PROBLEM + KIF + "[Event \"?\"]\n1. e4 *\n"
        self.assertEqual([game.get("plies") for game in self.games(text, status=1)], [5, None, 5, 5, 4, 1, 5, 1])
        self.assertEqual(self.fairply("pgn", "filter", "--player", "甲", "--result", "win", "--to", "csv", "--columns",
                                      "plies", stdin=KIF + CSA + XIANGQI).stdout.split(), ["plies", "5", "4"])

    def test_an_archive_of_records(self):
        with zipfile.ZipFile(self.folder / "all.zip", "w") as archive:
            for name, text in {"a.kifu": KIF, "b.csa": CSA, "c.pgn": XIANGQI, "readme.txt": "1. e4 *"}.items():
                archive.writestr(name, text)
        self.assertEqual(len(self.games("", "all.zip")), 3)

    def test_prose_in_japanese_is_no_record(self):
        self.assertEqual(len(self.games("棋戦：チェス\n# 1\n\n1. e4 e5 *\n")), 1)

    def test_only_shogi_is_written(self):
        for form in ["kif", "sfen"]:
            done = self.fairply("pgn", "export", "--to", form, stdin=XIANGQI, status=1)
            self.assertEqual(done.stdout, "")
            self.assertIn("this game is xiangqi", done.stderr)

    def test_a_start_that_a_diagram_cannot_show(self):
        game = '[Variant "checkshogi"]\n[FEN "4k4/9/9/9/9/9/9/9/4K4[G] w - - 3+2 0 1"]\n\n*\n'
        self.assertIn("says more", self.fairply("pgn", "export", "--to", "kif", stdin=game, status=1).stderr)

    def test_can_be_resumed(self):
        self.write("game.kifu", KIF[KIF.index("開始"):KIF.index("   6 投了")])
        self.fairply("play", "-i", "game.kifu", "-o", "game.pgn", "--notation", "usi", stdin="P-8d\n")
        self.assertIn("8c8d", self.read("game.pgn"))


class Csa(Records):
    def test_a_game(self):
        self.assertEqual(self.games(CSA)[0]["tags"], {
            "White": "first", "Black": "second", "Event": "Club, round 2", "Date": "2024.03.09", "Time": "10:00:00",
            "Variant": "shogi", "Result": "1-0", "Termination": "time forfeit"})
        self.assertEqual(self.moves(CSA), "1. Pc4 Pg6 2. Bxh8=+B Sxh8 3. B@f5 1-0")
        self.assertIn("Pg6 { [%emt 0:00:01.5] note }", self.export(CSA))

    def test_starts(self):
        rows = "P1 *  *  *  * -OU *  *  *  *\n" + "".join(f"P{rank}{' * ' * 9}\n" for rank in range(2, 9))
        for text, sfen in [("PI82HI22KA\n-\n", "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 2"),
                           (rows + "P9+RY *  *  * +OU *  *  *  * \nP+00FU00FU\n+\n", "4k4/9/9/9/9/9/9/9/+R3K4 b 2P 1"),
                           ("P-11OU\nP+13TO00KI\nP-00AL\n+\n", "8k/9/8+P/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1")]:
            self.assertEqual(self.export(text, "--to", "sfen"), sfen + "\n")

    def test_fouls(self):
        for ending, result in [("%-ILLEGAL_ACTION", "1-0"), ("%+ILLEGAL_ACTION", "0-1"),
                               ("-3335FU\n%ILLEGAL_MOVE", "1-0")]:
            self.assertEqual(self.games(f"PI\n+\n+7776FU\n{ending}\n")[0]["tags"]["Result"], result)

    def test_faults_have_their_places(self):
        for text, place, words in [("PI\n+\n-3334FU\n", (3, 1), "other side"), ("PI\n+\n+7776XX\n", (3, 6), "no piece"),
                                   ("PI82KA\n", (1, 3), "no such piece"), ("PI\n+\n+7776FU,Tx\n", (3, 9), "seconds"),
                                   ("PI\n+\n%WHAT\n", (3, 1), "no ending"), ("PI\n+\n+7776TO\n", (3, 1), "promote")]:
            line, column, message = self.fault(text)
            self.assertEqual((line, column), place, message)
            self.assertIn(words, message)


class Pgn(Records):
    def test_xiangqi_in_chinese(self):
        self.assertEqual(self.games(XIANGQI)[0]["tags"]["White"], "甲")
        self.assertEqual(self.moves(XIANGQI), XIANGQI_MOVES)
        self.assertEqual(self.moves(XIANGQI.encode("gbk"), "--encoding", "gbk"), XIANGQI_MOVES)
        self.assertEqual(self.moves(XIANGQI[XIANGQI.index("1. "):]), XIANGQI_MOVES)

    def test_xiangqi_is_written_for_its_own_programs(self):
        for notation, first in {"WXF": "C2=5 H8+7", "Chinese": "炮二平五 马８进７", "ICCS": "H2-E2 H9-G7"}.items():
            text = self.export(XIANGQI, "--notation", notation)
            self.assertTrue(text.startswith('[Game "Chinese Chess"]\n'))
            for part in ['[Red "甲"]', f'[Format "{notation}"]', "1. " + first]:
                self.assertEqual(text.count(part), 1)
            self.assertEqual(self.moves(text), XIANGQI_MOVES)
            self.assertNotIn("Format", self.export(text))

    def test_iccs_needs_a_tag_or_the_option(self):
        text = '[Variant "xiangqi"]\n\n1. h2e2 h9g7 *\n'
        self.assertIn("ICCS", self.fault(text)[2])
        self.assertEqual(self.moves(text, "--iccs"), "1. Che3 Ng8 *")
        self.assertIn("1. Che3", self.fairply("annotate", "--iccs", "--nodes", 50, stdin=text).stdout)
        self.assertEqual(self.moves('[Format "ICCS"]\n\n1. h2e2 h9g7 *\n'), "1. Che3 Ng8 *")

    def test_a_game_that_is_skipped_ends_at_its_own_result(self):
        shogi = '[Variant "shogi"]\n\n1. 7g7f 3c3d 2. 8h2b+ 3a2b 3. B*4e {c} 8c8d *\n\n'
        done = self.fairply("pgn", "filter", "--player", "nobody", stdin=shogi + XIANGQI)
        self.assertEqual((done.stdout, done.stderr), ("", ""))

    def test_a_plus_that_promotes_is_warned_of(self):
        done = self.fairply("pgn", "export", stdin='[Variant "shogi"]\n\n1. Pc4 Pg6 2. Bxh8+ Sxh8 3. B*e5 *\n')
        self.assertIn("2. Bxh8=+B Sxh8 3. B@e5", done.stdout)
        self.assertEqual(done.stderr.count("warning"), 1)
        self.assertIn("Cute Chess", done.stderr)
        self.assertIn("Cute Chess", self.fairply("status", "--variant", "shogi", "Pc4", "Pg6", "Bxh8+").stderr)
        self.assertEqual(self.fairply("status", "--variant", "shogi", "Pc4 Pg6 Bx2b+ Sxh8").stderr, "")

    def test_a_demotion_in_uci(self):
        self.assertEqual(self.moves('[Variant "kyotoshogi"]\n\n1. a1a2- e5e4-! *\n', "--notation", "usi"),
                         "1. 5e5d- 1a1b- $1 *")

    def test_a_notation_that_the_game_lacks(self):
        done = self.fairply("pgn", "export", "--notation", "usi", stdin="1. e4 *")
        self.assertIn("1. e4 *", done.stdout)
        self.assertIn("written in SAN", done.stderr)

    def test_a_variant_from_a_shuffled_start(self):
        game = '[Variant "{}"]\n[FEN "1rk5/8/8/8/8/8/8/1RK5 w Qq - 0 1"]\n\n1. O-O-O *\n'
        for name in ["Atomic", "Atomic960", "Three-check"]:
            self.assertIn("/2KR4 b q", self.games(game.format(name))[0]["fen"])
        self.assertIn("castl", self.fault(game.format("Standard"))[2])


class Commands(ProgramTest):
    def test_status(self):
        state = self.status("--variant", "shogi", "--notation", "usi", "7g7f", "3c3d", "8h2b+")
        self.assertEqual(state["sfen"], "lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4")
        self.assertEqual(state["played"][2], {"uci": "b2h8+", "san": "Bxh8=+B", "usi": "8h2b+"})
        self.assertNotIn("sfen", self.status())
        self.assertIn("马８进７", self.fairply("status", "--variant", "xiangqi", "--notation", "chinese", "C2=5").stdout)
        self.assertEqual(self.status("--variant", "xiangqi", "--notation", "iccs", "h2e2")["played"][0]["uci"], "h3e3")
        self.assertIn("is for xiangqi", self.fairply("status", "--notation", "wxf", status=2).stderr)

    def test_perft_and_analyse(self):
        divided = self.fairply("perft", 1, "--divide", "--variant", "xiangqi", "--notation", "wxf")
        self.assertIn("C2=5: 1\n", divided.stdout)
        mate = "--variant", "shogi", "--fen", "8k/9/8G/9/9/9/9/9/K8 b G 1", "--depth", 2, "--notation", "usi"
        self.assertRegex(self.fairply("analyse", *mate).stdout, r"1\. G\*\db")

    def test_play_view_and_stats(self):
        played = self.fairply("play", "--variant", "xiangqi", "--notation", "iccs", "-o", "game.pgn",
                              stdin="h3e3\nh2e2\nhistory\n", status=1)
        self.assertIn("1. H2-E2", played.stdout)
        self.assertIn("1. H2-E2 *", self.read("game.pgn"))
        self.assertIn("1. 炮二平五", self.fairply("pgn", "view", "--notation", "chinese", "game.pgn").stdout)
        start = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"
        self.assertIn("C2=5", self.fairply("pgn", "stats", "--variant", "xiangqi", "--fen", start, "--notation", "wxf",
                                           "game.pgn").stdout)
        played = self.fairply("play", "--variant", "shogi", "--notation", "usi", stdin="7g7f\nfen\n")
        self.assertIn(" w - 2", played.stdout)

    def test_uci_chess960_in_a_variant(self):
        lines = ("setoption name UCI_Chess960 value true\nsetoption name UCI_Variant value atomic\n"
                 "position fen 1rk5/8/8/8/8/8/8/1RK5 w Qq - 0 1\ngo depth 1 searchmoves c1b1\n")
        self.assertIn("bestmove c1b1", self.fairply("uci", stdin=lines).stdout)


if __name__ == "__main__":
    unittest.main()
