"""Cases for the rules of the built-in variants, each worked out from the rules of its game."""
import unittest

from program import ProgramTest

LION_BEHIND = "k11/12/12/12/12/5g6/5n6/{}/5N6/12/12/K11 w - - 0 1"
TWO_PASSERS = "4k3/p1p5/8/1P1P4/8/8/8/4K3 b - - 0 1"
OMEGA_PASSER = "w10w/6k5/4p7/12/{}/{}/12/12/12/12/6K5/W10W b - - 0 1"
IMPASSE = "+R+B+P+P+P+P+P+P+P/+P6K1/9/9/9/9/9/9/8k[{}] w - - 0 1"

# A variant, a start, the moves, and the reason and some words of the last one's refusal.
REFUSALS = [
    ("standard", None, "Nf3=Q", "bad_pattern", "knight on g1 does not promote"),
    ("standard", None, "*@d5", "bad_wall", "No walls"),
    ("standard", None, "@N", "variant_rule", "another board"),
    ("duck", None, "e4,e4", "bad_wall", "there is a pawn on e4"),
    ("duck", None, "e4,d5 d5", "blocked", "by the duck on d5"),
    ("duck", None, "e4,d5 e6,d5", "bad_wall", "duck must move"),
    ("duck", None, "e4,d5,d6", "turn_over", 'ends with "d5"'),
    ("duck", None, "*@d5", "bad_wall", "A piece must move before"),
    ("duck", None, "e4 Nf3", "turn_unfinished", "must now place the duck"),
    ("amazons", None, "d1d5,a1", "bad_wall", "could now move to"),
    ("joust", None, "d4b5,a1", "bad_wall", "the piece has left"),
    ("marseillais", None, "e4,d4", "turn_over", 'ends with "e4"'),
    ("marseillais", None, "e4 f5,a6 Qh5,Qxe8", "turn_over", "gives check"),
    ("marseillais", None, "e4 f5,a6 Qh5+ a5,g6", "still_in_check", "queen on h5"),
    ("progressive", None, "e4 e5,d5,c5", "turn_over", 'ends with "d5"'),
    ("progressive", TWO_PASSERS, "a5,c5 bxa6,dxc6", "nothing_to_capture", "en passant"),
    ("seirawan", None, "Nf3/Q", "bad_gating", "no queen in hand"),
    ("seirawan", None, "Nf3 Nf6 Ng1 Ng8 Nf3/H", "bad_gating", "first move from the back rank"),
    ("cambodian", None, "Kc2 f5 Nd2 Ne7 Nc4 Kg7 Nxd6 d8d6", "bad_pattern", "only to an empty square"),
    ("cambodian", None, "e4 a5 Md2 b5 Me1 c5 Me3", "bad_pattern", "only as its first move"),
    ("cambodian", None, "Kd2 a5 Kd1 b5 Kb2", "bad_pattern", "until an enemy rook"),
    ("cambodian", "4k3/8/8/8/8/2n5/8/3K3R w D - 0 1", "Kf2", "bad_pattern", "not in check"),
    ("cambodian", None, "Kb3", "bad_pattern", "does not move that way"),
    ("placement", None, "e4", "must_drop", "must first drop"),
    ("placement", None, "B@a1 B@a8 B@c1", "bad_drop", "opposite colours"),
    ("sittuyin", None, "R@a2", "bad_drop", "rook on a2"),
    ("sittuyin", "8/8/8/8/8/4P3/4P3/K6k[] w - - 0 1", "e3e3f", "bad_promotion", "must stand in the zone"),
    ("janggi", "4k4/9/9/9/1c7/9/1P7/1C7/3K5/9 w - - 0 1", "b3b6", "immune", "another cannon"),
    ("janggi", "4k4/9/9/9/1r7/9/1C7/1C7/3K5/9 w - - 0 1", "b3b6", "blocked", "cannon on b4"),
    ("janggi", "9/4k4/9/9/9/9/9/R8/4K4/9 w - - 0 1", "a3a4", "variant_rule", "face each other"),
    ("janggi", "9/3k5/9/9/9/9/9/R8/9/4K4 w - - 0 1", "e1d2", "bad_pattern", "cannot go to d2"),
    ("flipello", None, "P@a1", "bad_drop", "must enclose"),
    ("ataxx", None, "P@d4", "bad_drop", "must touch"),
    ("atomar", "8/8/8/8/8/8/3k4/4K3 w - - 0 1", "Kxd2", "immune", "another king"),
    ("atomic", "5r2/8/8/8/8/8/3k4/r3K2R w K - 0 1", "O-O", "castling_through_check", "f1 is attacked"),
    ("kyotoshogi", None, "e1e2", "promotion_missing", "promotes on e2"),
    ("chushogi", LION_BEHIND.format("12"), "f4f6", "immune", "is protected"),
    ("chushogi", LION_BEHIND.format("5p6"), "f4f5,f5f6", "immune", "is protected"),
    ("chushogi", LION_BEHIND.format("5s6"), "f4f5,a1a2", "turn_unfinished", "second leg"),
    ("chushogi", "k11/12/1r5n4/12/12/12/12/12/1N5R4/12/12/K11 w - - 0 1", "h4h10 b10b4", "immune", "just been taken"),
    ("omega", None, "a1a2", "off_board", "no square a2"),
    ("omega", None, "e3e7", "bad_pattern", "cannot go to e7"),
    ("cylinder", "k7/8/8/8/8/8/7r/1K6 w - - 0 1", "Ka1 Ka7 Kh1 Ka8 Kg2", "into_check", "rook on h2"),
    ("troitzky", None, "Ra2", "blocked", "hole on b2"),
]

# A variant, a start, the moves, and how the FEN then begins.
POSITIONS = [
    ("marseillais", TWO_PASSERS, "a5,c5 bxa6,dxc6", "4k3/8/P1P5/8/8/8/8/4K3 b"),
    ("cylinder", "4k3/p7/8/7P/8/8/8/4K3 b - - 0 1", "a5 hxa6", "4k3/8/P7/8/8/8/8/4K3 b"),
    ("cylinder", "4k3/8/8/8/8/8/8/RN2K3 w - - 0 1", "Rf1", "4k3/8/8/8/8/8/8/1N2KR2 b"),
    ("omega", OMEGA_PASSER.format("12", "3P8"), "e10e7 d7e8", "w**********w/*5k4*/*10*/*10*/*3P6*/*10*/*10*/"),
    ("omega", OMEGA_PASSER.format("3P8", "12"), "e10e7 d8e9", "w**********w/*5k4*/*10*/*3P6*/*10*/*10*/*10*/"),
    ("chushogi", LION_BEHIND.format("5s6"), "f4f5,f5f6", "k11/12/12/12/12/5g6/5N6/12/12/12/12/K11 b"),
    ("chushogi", LION_BEHIND.format("5s6"), "f4f5,f5f4", "k11/12/12/12/12/5g6/5n6/12/5N6/12/12/K11 b"),
    ("chushogi", "k11/12/12/12/12/12/12/5N6/12/12/12/K11 w - - 0 1 leg=f4f5+s", "f5f6", "k11/12/12/12/12/12/5N6/"),
    ("seirawan", "4k3/8/8/8/8/8/8/4K2R[EH] w KE - 0 1", "O-O/Hh1", "4k3/8/8/8/8/8/8/5RKH[E] b - -"),
    ("petrified", "4k3/8/8/8/8/8/r7/R3K3 w - - 0 1", "Rxa2", "4k3/8/8/8/8/8/*7/4K3 b"),
    ("bughouse", None, "e4 @N @p P@e5 N@f3", "rnbqkbnr/pppppppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKBNR[] b"),
    ("ataxx", None, "a7c7 P@f7", "2P2pp/7/7/7/7/7/p5P w - - 0 2"),
    ("makruk", "4k3/8/8/8/8/8/r7/RR1K4 w - - 0 1", "Rxa2", "4k3/8/8/8/8/8/R7/1R1K4 b - 16 8 1"),
]

# A variant, a start, the moves, and the result.
DRAW = "1/2-1/2"
RESULTS = [
    ("progressive", None, "e4 a6,a5 Bc4,Qh5,Qxf7", "1-0"),
    ("marseillais", None, "e4 f5,g5 Qh5", "1-0"),
    ("shogi", IMPASSE.format("RB"), "", "1-0"),  # 18 points in the camp and 10 in hand make the 28 that Sente needs
    ("shogi", IMPASSE.format("RPPPP"), "", "*"),
    ("makruk", "4k3/8/8/8/8/8/r7/RR1K4 w - - 0 1", "Rxa2 Ke7 Ra3 Ke8 Ra4 Ke7 Ra5 Ke8", "*"),
    ("makruk", "4k3/8/8/8/8/8/r7/RR1K4 w - - 0 1", "Rxa2 Ke7 Ra3 Ke8 Ra4 Ke7 Ra5 Ke8 Ra6 Ke7", DRAW),
    ("xiangqi", "3k5/9/9/9/2c6/9/9/9/1R7/4K4 w - - 0 1", "b2c2 c6b6 c2b2 b6c6 " * 2, "0-1"),
    ("xiangqi", "3k5/9/9/9/2c6/9/9/9/R8/4K4 w - - 0 1", "a2a1 c6b6 a1a2 b6c6 " * 2, "*"),
    ("armageddon", "7k/8/8/8/8/8/2q5/K7 w - - 0 1", "", "0-1"),
    ("janggi", "9/4k4/9/9/9/9/9/R8/4K4/9 w - - 0 1", "0000", "1-0"),
    ("janggi", None, "0000 0000", "0-1"),
    ("makpong", "4k3/8/8/8/8/8/8/r3K2R w - - 0 1", "", "0-1"),
    ("antichess", "8/8/8/8/8/8/8/B6b w - - 0 1", "", DRAW),
    ("antichess", "7b/8/8/8/8/8/8/2B5 w - - 0 1", "", "*"),
    ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[N] w - - 0 1", "", DRAW),
    ("crazyhouse", "4k3/8/8/8/8/8/8/3N~K3[] w - - 0 1", "", "*"),
    ("bughouse", "4k3/8/8/8/8/8/8/4K3[] w - - 0 1", "", "*"),
    ("makruk", "4k3/8/8/8/8/8/8/M1MK4 w - - 0 1", "", DRAW),
    ("makruk", "4k3/8/8/8/8/8/8/MM1K4 w - - 0 1", "", "*"),
    ("makruk", "4k3/8/8/8/8/P7/8/3K4 w - - 0 1", "", DRAW),
    ("hoppelpoppel", "4k3/8/8/8/8/8/8/N2K4 w - - 0 1", "", DRAW),
    ("newzealand", "4k3/8/8/8/8/8/8/N2K4 w - - 0 1", "", "*"),
    ("newzealand", "k1N5/8/1K6/8/8/8/8/8 b - - 0 1", "", "1-0"),
    ("shako", "10/10/10/7K2/10/3k6/10/10/10/c9 w - - 0 1", "", DRAW),
    ("misere", "4k3/8/8/8/8/8/8/B2K4 w - - 0 1", "", DRAW),
    ("misere", "4k3/8/8/8/8/8/8/R2K4 w - - 0 1", "", "*"),
]

# Keys on top of chess, and some words of the fault.
MIXTURES = [
    ("wallingRule = duck\npieceDrops = true", "cannot go with pieceDrops"),
    ("wallingRule = duck\nmovesPerTurn = 2", "cannot go with wallingRule"),
    ("wallingRule = arrow\nwallOrMove = true", "wallOrMove cannot go with"),
    ("gating = true\noppositeCastling = true", "cannot go with gating"),
    ("gating = true\ncastlingKingPiece = n", "two pieces that could lead"),
    ("gating = true\ncambodianMoves = true\ncylinder = true", "cannot go with cylinder"),
    ("wallingRule = brick", "arrow"),
    ("movesPerTurn = 65", "at most 64"),
    ("flipEnclosedPieces = reversi", "royal piece"),
    ("pieceDrops = true\nfreeDrops = true\ncapturesToHand = true", "freeDrops cannot go with"),
    ("customPiece1 = n:KcaK", "check would be unclear"),
]
IDLE_KEYS = ["dropChecks = false", "wallOrMove = true", "seirawanGating = true", "repeatedEnPassant = true",
             "stalematePieceCount = true", "lionWeakTypes = p", "pieceDemotion = true", "pocketSize = 3",
             "promotedPieceType = k:r", "promotedPieceMoves = k:WN"]


class VariantRules(ProgramTest):
    def after(self, variant, fen, moves, **more):
        return self.status("--variant", variant, *(["--fen", fen] if fen else []), *moves.split(), **more)

    def test_refusals(self):
        for variant, fen, moves, reason, words in REFUSALS:
            with self.subTest(f"{variant} {moves}"):
                refusal = self.after(variant, fen, moves, status=1)["error"]
                self.assertEqual(refusal["reason"], reason)
                self.assertIn(words, refusal["message"])

    def test_positions(self):
        for variant, fen, moves, start in POSITIONS:
            with self.subTest(f"{variant} {moves}"):
                self.assertEqual(self.after(variant, fen, moves)["fen"][:len(start)], start)

    def test_results(self):
        for variant, fen, moves, result in RESULTS:
            with self.subTest(f"{variant} {fen} {moves}"):
                self.assertEqual(self.after(variant, fen, moves)["result"], result)

    def test_a_turn_is_one_move(self):
        self.assertEqual(self.fairply("perft", 1, "--variant", "duck").stdout, "640\n")
        self.assertEqual(self.fairply("perft", 1, "--variant", "amazons").stdout, "2176\n")
        self.assertEqual(self.after("duck", None, "e2e4,e4d5")["played"], [{"uci": "e2e4,e4d5", "san": "e4,d5"}])

    def test_a_huge_list_of_turns_is_cut(self):
        answer = self.after("progressive", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 9", "")
        self.assertEqual((len(answer["moves"]), answer["moves_are_cut"]), (50000, True))

    def test_rules_that_cannot_go_together_are_refused_at_their_place(self):
        for keys, words in MIXTURES:
            with self.subTest(keys):
                self.write("v.ini", f"[odd:chess]\n{keys}\n")
                said = self.fairply("variants", "check", "v.ini", status=1).stderr
                self.assertRegex(said, f"^v.ini:[1-4]:[0-9]+: .*{words}")

    def test_a_duty_to_capture_goes_with_drops_and_gating(self):
        self.write("v.ini", "[gates:seirawan]\nmustCapture = true\n"
                            "[drops:crazyhouse]\nmustCapture = true\nmustDrop = true\n")
        for variant, fen, moves in (("gates", "4k3/8/8/8/8/8/r7/R3K3[H] w A - 0 1", ["a1a2", "a1a2h"]),
                                    ("drops", "k7/8/8/8/8/8/r7/K7[N] w - - 0 1", ["a1a2"])):
            answer = self.status("--variants", "v.ini", "--variant", variant, "--fen", fen)
            self.assertEqual([move["uci"] for move in answer["moves"]], moves)

    def test_taking_one_of_two_kings_makes_the_other_royal(self):
        self.write("v.ini", "[twins:chess]\nflyingGeneral = true\nstartFen = 8/8/8/8/8/k1k5/3K4/8 w\n")
        refusal = self.status("--variants", "v.ini", "--variant", "twins", "d2c3", status=1)["error"]
        self.assertEqual(refusal["reason"], "into_check")

    def test_a_key_without_effect_gets_a_warning(self):
        for key in IDLE_KEYS:
            with self.subTest(key):
                self.write("v.ini", f"[odd:chess]\n{key}\n")
                said = self.fairply("variants", "check", "v.ini").stderr
                self.assertRegex(said, f"^v.ini:2:[0-9]+: warning: {key.split()[0]} has no effect")

    def test_a_region_of_chess_on_a_taller_board_gets_a_warning_unless_the_other_side_mirrors_it(self):
        shorter = ("[odd:grand]\nmaxRank = 9\nstartFen = 4k5/10/pppppppppp/10/10/10/PPPPPPPPPP/10/4K5 w - - 0 1\n"
                   "doubleStepRegionBlack = *7\npromotionRegionWhite = *8\n")
        self.write("v.ini", shorter + "promotionRegionBlack = *2\n")
        self.assertEqual(self.fairply("variants", "check", "v.ini").stderr, "")
        self.write("v.ini", shorter + "promotionRegionBlack = *1\ndoubleStepRegionWhite = *2\n")
        said = self.fairply("variants", "check", "v.ini").stderr
        self.assertIn("doubleStepRegionBlack does not follow it", said)
        self.assertIn("promotionRegionWhite does not follow it", said)


if __name__ == "__main__":
    unittest.main()
