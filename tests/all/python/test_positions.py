"""Positions, moves, variants and the long calls."""
import copy
import pickle
import random
import signal
import tempfile
import threading
import unittest
from pathlib import Path
from xml.etree import ElementTree

import fairply
from fairply import BLACK, WHITE, Move, Position, Termination

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def after(moves, *start):
    position = Position(*start)
    for move in moves.split():
        position.push_san(move)
    return position


def copies(thing):
    pickles = [pickle.loads(pickle.dumps(thing, protocol)) for protocol in (0, 2, 5)]
    return [copy.copy(thing), copy.deepcopy(thing), *pickles]


class Named(Position):
    def __init__(self, name):
        super().__init__()
        self.name = name


class Moves(unittest.TestCase):
    def test_a_move_needs_no_position(self):
        position = Position(KIWIPETE)
        castling = Move(fairply.E1, fairply.G1)
        self.assertIn(castling, position.legal_moves())
        self.assertEqual((position.san(castling), position.is_castling(castling)), ("O-O", True))
        self.assertEqual(position.parse_uci("e1h1"), castling)
        self.assertEqual(Position(KIWIPETE, "chess960").parse_san("O-O"), Move(fairply.E1, fairply.H1))

    def test_its_parts(self):
        for uci, parts in {"e7e8q": (52, 60, "q", None), "N@f3": (21, 21, None, "n"), "c3c4+": (18, 26, "+", None),
                           "j10z26": (fairply.square(9, 9), fairply.square(25, 25), None, None)}.items():
            move = Move.from_uci(uci)
            self.assertEqual((move.from_square, move.to_square, move.promotion, move.drop), parts)
            self.assertEqual({move, Move(*parts), *copies(move)}, {move})
            self.assertEqual(move.uci(), uci)
        for text in ("", "e2", "e2e2", "e2e4qq", "e2e4\0", "e0e4", "e2e27", "@e4", "N@", "é2e4", "e2e4" * 99):
            self.assertRaises(fairply.InvalidMoveError, Move.from_uci, text)

    def test_errors_tell_malformed_from_illegal_from_ambiguous(self):
        position = after("Nf3 e6 d3 Ke7")
        fen = position.fen()
        self.assertRaises(fairply.InvalidMoveError, position.push_san, "hello")
        self.assertRaises(fairply.InvalidMoveError, position.push_uci, "Nc3")
        with self.assertRaises(fairply.AmbiguousMoveError) as ambiguous:
            position.push_san("Nd2")
        self.assertEqual(set(ambiguous.exception.squares), {fairply.B1, fairply.F3})
        with self.assertRaises(fairply.IllegalMoveError) as illegal:
            position.push(Move.from_uci("a1a4"))
        for error in copies(illegal.exception):
            self.assertIsInstance(error, ValueError)
            self.assertEqual((error.reason, error.squares), ("blocked", (fairply.A2,)))
        self.assertEqual(position.fen(), fen)

    def test_the_null_move(self):
        position = after("e4 --")
        self.assertEqual((position.turn, position.peek(), bool(position.peek())), (WHITE, Move.null(), False))
        self.assertFalse(position.is_legal(Move.null()))
        self.assertEqual(copies(position), [position] * 5)
        self.assertRaises(fairply.IllegalMoveError, after("e4 f5 Qh5").push, Move.null())

    def test_every_listed_move_of_every_variant_reads_back(self):
        chance = random.Random(1)
        for name in fairply.variant_names():
            position = Position(variant=name)
            for _ in range(120):
                if not (moves := position.legal_moves()):
                    break
                self.assertEqual(len(set(moves)), len(moves))
                for move in moves:
                    self.assertEqual(position.parse_san(position.san(move)), move)
                    self.assertEqual(position.parse_uci(move.uci()), move)
                position.push(chance.choice(moves))
            for twin in copies(position):
                self.assertEqual((twin, twin.move_stack), (position, position.move_stack), name)
            self.assertEqual(fairply.pgn.parse_game(str(fairply.pgn.Game(position))).end().position(), position)
            self.assertEqual(fairply.Game.from_snapshot(fairply.Game(position).snapshot()).position(), position)

    def test_lists_longer_than_the_usual(self):
        position = after("Nf3 Nf6 Ng1 Ng8 " * 200)
        self.assertEqual(position.move_stack[4:], position.move_stack[:796])
        self.assertEqual(position.root().move_stack, [])
        self.assertRaises(IndexError, position.root().pop)


class Positions(unittest.TestCase):
    def test_bad_fen(self):
        self.assertRaises(fairply.ParseError, Position, "8/8 w")
        self.assertRaises(fairply.ParseError, Position, "")
        self.assertRaises(fairply.LimitError, Position, "8" * 100000)
        self.assertRaises(fairply.IllegalPositionError, Position, "8/8/8/8/8/8/8/R7 w")
        lone = Position("8/8/8/8/8/8/8/R7 w", lenient=True)
        self.assertEqual([len(twin.legal_moves()) for twin in copies(lone)], [14] * 5)

    def test_the_board(self):
        position = after("e4 a6 e5 d5")
        self.assertEqual((position.ep_square, position.king(BLACK), position.fullmove_number), (43, 60, 3))
        self.assertEqual(position.piece_at(fairply.D5), fairply.Piece(fairply.PAWN, BLACK))
        self.assertEqual(str(position).splitlines()[3], ". . . p P . . .")
        self.assertEqual(eval(repr(position)), position)
        self.assertRaises(TypeError, position.king, "black")
        self.assertEqual(Position.from_chess960_pos(0).fen(shredder=True).split()[::2], [
            "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR", "HFhf", "0"])
        self.assertEqual(after("e4 d5 exd5", None, "crazyhouse").in_hand(fairply.PAWN, WHITE), 1)
        self.assertEqual(after("e4 f5 Qh5", None, "3check").checks_left(WHITE), 2)

    def test_short_questions(self):
        position = after("e4 d5 exd5", None, "crazyhouse")
        self.assertEqual((position.ply(), position.board_fen()), (3, "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR"))
        self.assertEqual(position.epd(), position.board_fen() + "[P] b KQkq -")
        self.assertEqual([(position.piece_type_at(square), position.color_at(square)) for square in (35, 36, 59)],
                         [("p", WHITE), (None, None), ("q", BLACK)])
        self.assertEqual(position.pieces(fairply.KNIGHT, BLACK), [fairply.B8, fairply.G8])
        self.assertEqual([position.is_attacked_by(color, fairply.D5) for color in (WHITE, BLACK)], [False, True])
        self.assertEqual([after("e4 e5 Ke2").has_castling_rights(color) for color in (WHITE, BLACK)], [False, True])

    def test_looking_ahead_changes_nothing(self):
        position = after("e4")
        line = [Move.from_uci(uci) for uci in "f7f5 d1h5 g7g6".split()]
        self.assertEqual(position.variation_san(line), "1...f5 2. Qh5+ g6")
        self.assertRaises(fairply.IllegalMoveError, position.variation_san, line[1:])
        position.push(line[0])
        self.assertEqual([str(move) for move in position.legal_moves() if position.gives_check(move)], ["d1h5"])
        self.assertFalse(position.can_claim_draw())
        self.assertEqual((position, len(position.move_stack)), (after("e4 f5"), 2))

    def test_endings(self):
        self.assertEqual(after("f3 e5 g4 Qh4").outcome(), fairply.Outcome(Termination.CHECKMATE, BLACK))
        self.assertTrue(Position("k7/8/1K1B4/8/8/8/8/8 b").is_stalemate())
        position = after("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
        self.assertEqual((position.is_repetition(), position.can_claim_draw(), position.result()), (False, True, "*"))
        self.assertEqual(position.outcome(claim_draw=True).termination, Termination.THREEFOLD_REPETITION)
        self.assertEqual((position.can_claim_threefold_repetition(), position.can_claim_fifty_moves()), (True, False))
        self.assertEqual([Position(f"k7/8/8/8/8/8/8/KR6 w - - {clock} 80").result(claim_draw=True)
                          for clock in (98, 99, 100)], ["*", "1/2-1/2", "1/2-1/2"])

    def test_a_subclass_is_copied_whole(self):
        position = Named("mine")
        position.push_san("e4")
        for twin in copies(position):
            self.assertEqual((type(twin), twin.name, twin.pop().uci()), (Named, "mine", "e2e4"))
        self.assertEqual(position.turn, BLACK)

    def test_svg(self):
        shogi = fairply.Position(variant="shogi")
        self.assertEqual(["玉" in shogi.svg(latin=latin) for latin in (False, True)], [True, False])
        position = after("e4")
        self.assertEqual(ElementTree.fromstring(position.svg(size=200)).get("width"), "200")
        pictures = {position._repr_svg_(), position.svg(flipped=True), position.svg(coordinates=False),
                    position.svg(highlights=False), position.svg(arrows=[(0, 9)]), position.svg(arrows=[(0, 9, "red")])}
        self.assertEqual(len(pictures), 6)
        self.assertRaises(fairply.Error, position.svg, arrows=[(0, fairply.square(9, 9))])


class Variants(unittest.TestCase):
    def test_from_a_file(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "mine.ini"
            path.write_text("[slow:chess]\r\ndoubleStep = false\r\n[atomic:chess]\r\n", encoding="utf-8-sig")
            with self.assertWarnsRegex(UserWarning, "replaces the built-in"):
                mine = fairply.load_variants(path)
        self.assertEqual(set(mine), {"slow", "atomic"})
        self.assertNotEqual(mine["atomic"], fairply.Variant("atomic"))
        for variant in mine.values():
            position = after("e3 d6 e4 d5 exd5", None, variant)
            self.assertEqual(copies(position), [position] * 5)
            text = str(fairply.pgn.Game(position))
            self.assertEqual(fairply.pgn.parse_game(text, variants=mine).end().position(), position)

    def test_utf16_reads_the_same(self):
        text = "\ufeff[slow:chess]\r\ndescription = Für alle\r\n"
        for encoding in ("utf-16-le", "utf-16-be"):
            self.assertEqual(fairply.parse_variants(text.encode(encoding))["slow"].description, "Für alle")
            self.assertEqual(list(fairply.parse_variants(text[1:].encode(encoding))), ["slow"])
            with self.assertRaisesRegex(fairply.VariantError, "cut short"):
                fairply.parse_variants(text.encode(encoding)[:-1])

    def test_faults(self):
        self.assertRaises(fairply.VariantError, fairply.Variant, "nonesuch")
        text = "[good:chess]\n[bad:chess]\nmaxRank = many\n"
        with self.assertRaises(fairply.VariantError) as caught:
            fairply.parse_variants(text)
        self.assertEqual(caught.exception.line, 3)
        with self.assertWarnsRegex(UserWarning, "line 3"):
            self.assertEqual(list(fairply.parse_variants(text, skip_faulty=True)), ["good"])
        self.assertRaises(fairply.LimitError, fairply.parse_variants, " " * 2000000, skip_faulty=True)


class LongCalls(unittest.TestCase):
    ENDLESS = [lambda position: position.perft(30), lambda position: position.search(depth=100)]

    def test_perft(self):
        self.assertEqual([Position().perft(depth) for depth in (0, 1, 6)], [1, 20, 119060324])
        self.assertEqual(Position(variant="atomic").perft(4), 197326)
        self.assertEqual(Position("4k3/p7/8/8/8/8/P7/4K3 w - - 0 5", "marseillais").perft(4), 14551450)
        for depth in (-1, 65):
            self.assertRaises(fairply.LimitError, Position().perft, depth)

    def test_weights_and_ratings(self):
        path = Path(__file__).resolve().parents[3] / "weights/atomic.weights"
        atomic = Position(variant="atomic")
        self.assertEqual(atomic.evaluate(weights=path), atomic.evaluate())
        self.assertEqual(atomic.search(nodes=2000, weights=path.read_bytes()), atomic.search(nodes=2000))
        self.assertEqual(sum(atomic.search(depth=2).lines[0].wdl), 1000)
        self.assertRaisesRegex(ValueError, "for \"atomic\", not for \"standard\"", Position().search, weights=str(path))
        self.assertRaisesRegex(ValueError, "cut short", atomic.evaluate, weights=path.read_bytes()[:999])
        self.assertLess(Position().search(nodes=50000, elo=1000).nodes, 5000)
        self.assertRaisesRegex(ValueError, "rating is from", Position().search, elo=5)

    def test_search(self):
        result = Position(KIWIPETE).search(nodes=20000, lines=3)
        self.assertEqual((len(result.lines), result.move), (3, result.lines[0].moves[0]))
        self.assertEqual(result, Position(KIWIPETE).search(nodes=20000, lines=3))
        self.assertIn(Position(variant="xiangqi").search(time=0.01).move, Position(variant="xiangqi").legal_moves())
        self.assertIsNone(after("f3 e5 g4 Qh4").search().move)
        self.assertRaises(ValueError, Position().search, depth=0)

    def test_a_winning_line_wins(self):
        position = Position(KIWIPETE)
        answer = position.winnable(BLACK)
        self.assertEqual(answer.verdict, fairply.Verdict.WINNABLE)
        self.assertRaises(TypeError, bool, answer)
        for move in answer.moves:
            position.push(move)
        self.assertEqual(position.result(), "0-1")

    def test_another_thread_runs_meanwhile_and_ctrl_c_ends_the_call(self):
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        for call in self.ENDLESS:
            for variant in ("standard", "crazyhouse"):
                position = Position(variant=variant)

                def meddle():
                    position.__init__(KIWIPETE)
                    signal.raise_signal(signal.SIGINT)

                thread = threading.Timer(0.1, meddle)
                with self.assertRaises(KeyboardInterrupt):
                    thread.start()
                    call(position)
                thread.join()
                self.assertEqual(position.fen(), KIWIPETE)
