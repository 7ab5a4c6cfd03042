import json
import re
import unittest

from program import ProgramTest

KINGS = [{"piece": "king", "owner": 0, "x": 4, "y": 7}, {"piece": "king", "owner": 1, "x": 4, "y": 0}]


class Usage(ProgramTest):
    def test_every_command_has_help_with_examples(self):
        listing = self.fairply("--help").stdout.split("Commands:")[1].split("Options:")[0]
        names = re.findall(r"^  (\w+)", listing, re.M)
        self.assertLessEqual({"play", "perft", "status"}, set(names))
        for name in names:
            self.assertIn("Examples:", self.fairply(name, "--help").stdout)
            self.assertEqual(self.fairply("help", name).stdout, self.fairply(name, "-h").stdout)

    def test_version(self):
        self.assertRegex(self.fairply("--version").stdout, r"^fairply \d+\.\d+\.\d+\n$")

    def test_wrong_usage_names_the_cause(self):
        for words, cause in [(["prft"], "did you mean 'perft'"), (["perft", "1", "--devide"], "did you mean --divide"),
                             (["perft", "1", "--div"], "did you mean --divide"), (["perft"], "DEPTH"),
                             (["perft", "x"], "from 0 to 64"), (["perft", "1", "--threads", "0"], "--threads must be"),
                             (["perft", "1", "--fen"], "needs a value"), (["--notation", "x"], "san or long"),
                             (["status", "--json=1"], "takes no value"), (["--chess960", "960"], "0 to 959"),
                             (["status", "--backend", "x"], "auto, portable, popcnt, bmi2, avx512 or grid"),
                             (["pgn", "filter", "--result", "draw,1"], "1-0, 0-1, 1/2-1/2, draw, *, win, loss"),
                             (["pgn", "filter", "--ending", "dead_position"], "resignation, timeout, agreement")]:
            with self.subTest(words):
                self.assertIn(cause, self.fairply(*words, status=2).stderr)

    def test_divide_adds_up_on_several_threads(self):
        *moves, total = self.fairply("perft", 5, "--divide", "--threads", 3).stdout.splitlines()
        self.assertIn("e2e4: 405385", moves)
        self.assertEqual((len(moves), sum(int(line.split()[1]) for line in moves), total), (20, 4865609, "4865609"))

    def test_commands_take_moves_alike(self):
        for name in ("status", "diagram", "eval"):
            expected = self.fairply(name, "e4", "e5", "Nf3").stdout
            for moves in (["1. e4 e5 2. Nf3 *"], "1. e4 e5 2.Nf3 1-0".split(), ["e4 e5", "g1 f3"]):
                self.assertEqual(self.fairply(name, *moves).stdout, expected, moves)
            for moves, words in ((["1. e4 e5 2. Ke3"], "White's move 2 (Ke3): The king on e1 cannot"),
                                 (["e4", "e7 e4"], "Black's move 1 (e7 e4): The pawn on e7 cannot"),
                                 (["42"], '"42" is no move'), (["e4", ""], '"" is no move')):
                self.assertIn(words, self.fairply(name, *moves, status=1).stderr)
        refusal = json.loads(self.fairply("status", "--json", "1. d4 e6 2. Nc3 Bb4 3. Ne4", status=1).stdout)["error"]
        self.assertEqual((refusal["reason"], refusal["squares"]), ("pinned", ["b4"]))

    def test_commands_put_a_side_below_alike(self):
        def top_rank(*words):
            return re.search(r"(\d) \[", self.fairply(*words, stdin="").stdout)[1]

        self.assertEqual([top_rank(name, "--below", "black") for name in ("play", "diagram")], ["1", "1"])
        as_black = ["--white", "engine,depth=1"]
        self.assertEqual([top_rank(*as_black), top_rank(*as_black, "--below", "white")], ["1", "8"])

    def test_no_plain_file_gets_a_compressed_name(self):
        games = self.write("games.pgn", "1. e4 *")
        for words in (["pgn", "export", games], ["annotate", games], ["diagram"], ["play"], ["book", "make", games],
                      ["match", "engine", "engine", "--depth", "1"]):
            for name in ("out.pgn.gz", "OUT.ZST"):
                self.assertIn("Cannot write it compressed", self.fairply(*words, "-o", name, status=1).stderr)
                self.assertFalse((self.folder / name).exists())

    def test_every_fault_of_a_position_is_reported(self):
        self.assertEqual(self.fairply("status", "--fen", "P7/8/8/8/8/8/8/K7 w", status=1).stderr,
                         "--fen: Black has no king\n--fen: White's pawn on a8 stands on a back rank\n")

    def test_pieces_board_marks_where_the_last_move_began(self):
        rook = {"piece": "rook", "owner": 1, "x": 4, "y": 3, "prevX": 0, "prevY": 3}
        listed = json.dumps({"player": 0, "pieces": KINGS + [rook]})
        shown = self.fairply("status", "--pieces", self.write("pieces", listed.encode("utf-16"))).stdout
        self.assertRegex(shown, r" 5  □ .*<[♜♖]>")
        self.assertIn("from the rook on e5", shown)

    def test_a_bad_piece_is_named_by_its_field(self):
        listed = json.dumps({"player": 0, "pieces": KINGS + [{"piece": "rook", "owner": 1, "x": 8, "y": 3}]})
        self.assertIn("pieces[2].x must be", self.status("--pieces", "-", stdin=listed, status=1)["error"]["message"])

    def test_endless_input_is_refused(self):
        self.assertIn("limit", self.fairply("status", "--pieces", "/dev/zero", status=1).stderr)
        self.assertIn("at most 4096 bytes", self.fairply(stdin="e" * 5000, status=1).stderr)


unittest.main()
