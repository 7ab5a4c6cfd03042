"""fairply.arrays, with numpy or without."""
import gzip
import math
import pickle
import random
import tempfile
import unittest
import warnings
from pathlib import Path

import fairply
from fairply import Position, arrays, pgn


def random_game(chance, variant="standard", plies=60):
    position = Position(variant=variant)
    for _ in range(plies):
        if moves := list(position.legal_moves()):
            position.push(chance.choice(moves))
    return position


def joined(batches, name):
    return b"".join(getattr(batch, name).tobytes() for batch in batches)


class Samples(unittest.TestCase):
    def write(self, content):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = Path(folder.name, "games.pgn")
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def test_text_with_no_start_of_a_game_is_refused(self):
        path = self.write(gzip.compress(b"x" * (1 << 20)) * 200)
        with self.assertRaisesRegex(fairply.LimitError, "128 MiB"):
            list(arrays.read_batches(path, arrays.Encoding()))

    def test_each_field_is_the_movers(self):
        path = self.write('[WhiteElo "1500"]\n[BlackElo "?"]\n\n1. e4 {[%clk 0:01:02.5]} (1. d4) e5 0-1\n\n'
                          '[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1"]\n\n1... -- 2. O-O-O *\n\n[White "no moves"]\n\n*\n')
        [batch] = arrays.read_batches(path, arrays.Encoding(history=8), masks=True)
        self.assertEqual(batch.actions.tolist(), [76, 76, -1, (6 * 7 + 1) * 64 + 4])
        self.assertEqual(batch.ratings.tolist()[:2], [[1500, 0], [0, 1500]])
        self.assertEqual((batch.results.tolist()[:2], batch.clocks[0]), ([-1, 1], 62.5))
        self.assertTrue(math.isnan(batch.results[2]) and math.isnan(batch.clocks[1]))
        self.assertEqual((batch.turns.tolist(), batch.plies.tolist()), ([True, False, False, True], [0, 1, 0, 1]))
        self.assertEqual([sum(row) for row in batch.masks.tolist()], [20, 20, 5, 16])
        self.assertEqual(tuple(batch.planes.shape), (4, 119, 8, 8))

    def test_batches_threads_and_shards_agree(self):
        chance = random.Random(1)
        games = [str(pgn.Game.from_position(random_game(chance, plies=chance.randrange(9)))) for _ in range(50)]
        text = "".join(f"{chance.choice(games).strip()}\r\n\r\n" for _ in range(6000)).encode()
        encoding = pickle.loads(pickle.dumps(arrays.Encoding()))
        whole = list(arrays.read_batches(self.write(text), encoding, size=1 << 20, threads=1))
        small = list(arrays.read_batches(self.write(text), encoding, size=1000, threads=3))
        self.assertEqual({len(batch.actions) for batch in small[:-1]}, {1000})
        self.assertEqual(joined(small, "planes"), joined(whole, "planes"))
        plain, packed = self.write(text), self.write(gzip.compress(text, 1))
        for count in 2, 7:
            shards = [list(arrays.read_batches(plain, encoding, shard=(i, count))) for i in range(count)]
            self.assertTrue(all(shards))
            self.assertEqual(joined(sum(shards, []), "actions"), joined(whole, "actions"))
        shards = [list(arrays.read_batches(packed, encoding, shard=(i, 2))) for i in range(2)]
        self.assertTrue(all(shards))
        self.assertEqual(sorted(joined(sum(shards, []), "actions")), sorted(joined(whole, "actions")))

    def test_a_fault_names_its_line_in_any_shard(self):
        path = self.write('[Round "1"]\n\n1. e4 *\n\n' * 30000 +
                          '[Round "2"]\n\n1. Ke2 *\n\n[Variant "atomic"]\n\n1. e4 *\n')
        for shard in (0, 1), (2, 3):
            with self.assertRaisesRegex(fairply.IllegalMoveError, "^line 120003, column 4: "):
                list(arrays.read_batches(path, arrays.Encoding(), shard=shard))
        with warnings.catch_warnings(record=True) as told:
            warnings.simplefilter("always")
            batches = list(arrays.read_batches(path, arrays.Encoding(), skip_faulty=True))
        self.assertEqual((sum(len(batch.plies) for batch in batches), len(told)), (30000, 2))
        self.assertRegex(str(told[1].message), "^line 120005.* is of atomic, and the encoding is for standard")
        with self.assertWarnsRegex(pgn.ReadingWarning, "no game"):
            self.assertEqual(list(arrays.read_batches(self.write("Dear diary"), arrays.Encoding())), [])

    def test_a_filter_and_a_variant_of_ones_own(self):
        variant = fairply.parse_variants("[mine:minishogi]\ndropChecks = false\n")["mine"]
        game = random_game(random.Random(2), variant, 30)
        record = str(pgn.Game.from_position(game))
        path = self.write(record.replace('White "?"', 'White "A"') + "\n\n" + record)
        encoding = arrays.Encoding(variant, history=2)
        [batch] = arrays.read_batches(path, encoding, where=pgn.Filter(white="a"))
        for action, planes in reversed(list(zip(batch.actions.tolist(), batch.planes.tolist(), strict=True))):
            move = game.pop()
            self.assertEqual((action, planes), (encoding.action(game, move), encoding.planes(game).tolist()))
        self.assertEqual(game, Position(variant=variant))

    def test_bad_arguments(self):
        for wrong in dict(size=0), dict(shard=(2, 2)), dict(threads=0):
            self.assertRaises(ValueError, arrays.read_batches, "games.pgn", arrays.Encoding(), **wrong)
        self.assertRaises(ValueError, arrays.Encoding, history=17)
        self.assertRaisesRegex(ValueError, "not for shogi", arrays.Encoding().planes, Position(variant="shogi"))
        self.assertRaises(fairply.IllegalMoveError, arrays.Encoding().action, Position(), "e5")


class Environments(unittest.TestCase):
    def test_they_play_as_positions_do(self):
        chance = random.Random(3)
        for variant in "standard", "minishogi", "duck", "antichess":
            encoding = arrays.Encoding(variant, history=3)
            games = arrays.Environments(3, encoding, max_plies=90)
            twins = [Position(variant=variant) for _ in range(3)]
            for _ in range(100):
                self.assertEqual(games.planes().tobytes(), b"".join(encoding.planes(each).tobytes() for each in twins))
                self.assertEqual(games.masks().tobytes(), b"".join(encoding.mask(each).tobytes() for each in twins))
                movers = games.turns().tolist()
                actions, starts = games.legal_actions()
                chosen = [actions[chance.randrange(starts[i], starts[i + 1])] for i in range(3)]
                step = games.step(chosen)
                for i, twin in enumerate(twins):
                    twin.push(encoding.legal_actions(twin)[chosen[i]])
                    self.assertEqual(games.position(i), twin)
                    winner = twin.outcome() and twin.outcome().winner
                    self.assertEqual(step.rewards[i], 0 if winner is None else 1 if winner == movers[i] else -1)
                ended = [bool(a or b) for a, b in zip(step.terminated, step.truncated)]
                games.reset(ended)
                twins = [Position(variant=variant) if is_over else each for each, is_over in zip(twins, ended)]

    def test_chess_ends_by_each_rule_at_the_right_move(self):
        chance = random.Random(5)
        encoding = arrays.Encoding()
        once_repeated = Position("k7/p7/P7/8/8/8/8/K7 w - -")
        for move in "Kb1 Kb8 Ka1 Ka8".split():
            once_repeated.push_san(move)
        seen = set()
        for start in once_repeated, Position("7k/8/5K2/8/8/8/8/R7 w - - 80 90"), Position("7k/5K2/8/8/8/8/8/6Q1 w - -"):
            games = arrays.Environments(40, encoding, start=start)
            for _ in range(60):
                actions, starts = games.legal_actions()
                step = games.step([actions[chance.randrange(starts[i], starts[i + 1])] for i in range(40)])
                for i, terminated in enumerate(step.terminated):
                    position = games.position(i)
                    ending = (position.is_checkmate() and "mate" or position.is_stalemate() and "stalemate"
                              or position.is_insufficient_material() and "material"
                              or position.is_repetition(3) and "repetition"
                              or position.halfmove_clock >= 100 and "fifty moves")
                    self.assertEqual(bool(terminated), bool(ending), position.fen())
                    seen.add(ending or None)
                games.reset(step.terminated)
        self.assertEqual(len(seen), 6, seen)

    def test_an_ended_game_waits_and_an_illegal_action_changes_nothing(self):
        encoding = arrays.Encoding()
        start = Position("6k1/5ppp/8/8/8/8/8/R3K3 w - -")
        games = arrays.Environments(2, encoding, start=start, max_plies=2)
        mate, quiet = (encoding.action(start, move) for move in ("Ra8", "Ra2"))
        with self.assertRaisesRegex(fairply.IllegalMoveError, "Action -1 is not legal in environment 1: 6k1"):
            games.step([mate, -1])
        self.assertRaisesRegex(ValueError, "Expected 2 values", games.step, [mate])
        self.assertRaises(TypeError, games.reset, [0, 5])
        self.assertEqual([each.tolist() for each in games.step([mate, quiet])], [[1, 0], [True, False], [False, False]])
        step = games.step([0, encoding.action(games.position(1), "h6")])
        self.assertEqual([each.tolist() for each in step], [[0, 0], [True, False], [False, True]])
        self.assertEqual(games.legal_actions()[1].tolist(), [0, 0, 0])
        games.reset()
        self.assertEqual(games.position(-1), start)
