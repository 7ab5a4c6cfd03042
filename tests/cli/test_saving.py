"""The game's file is whole whatever happens, and nothing else in it is lost."""
import resource
import signal
import subprocess
import unittest

from program import FAIRPLY, ProgramTest


class Saving(ProgramTest):
    def test_another_file_is_replaced_only_with_force(self):
        self.write("game.pgn", "precious")
        self.assertIn("--force", self.fairply("-o", "game.pgn", stdin="e4", status=1).stderr)
        self.fairply(stdin="e4\nsave game.pgn", status=1)
        self.assertEqual(self.read("game.pgn"), "precious")
        self.fairply("-o", "game.pgn", "--force", stdin="e4")
        self.assertIn("1. e4 *", self.read("game.pgn"))

    def test_resuming_keeps_the_tags(self):
        self.write("game.pgn", '[White "Guest \\"A\\" L"]\n[Mine "x"]\n\n1. e4 *\n')
        self.fairply("-i", "game.pgn", "-o", "game.pgn", stdin="e5")
        for text in ('[White "Guest \\"A\\" L"]', '[Mine "x"]', "1. e4 e5 *"):
            self.assertIn(text, self.read("game.pgn"))

    def test_resuming_keeps_comments_and_leaves_other_games_untouched(self):
        first, last = b"Notes\r\n\r\n1.d4 {caf\xe9} Kd9 *\r\n\r\n", b"1.c4   *\n"
        path = self.write("game.pgn", first + b"1. e4! {best} (1. b3) *\n\n" + last)
        self.fairply("-i", path, "--game", 2, "-o", path, stdin="e5")
        saved = path.read_bytes()
        self.assertTrue(saved.startswith(first) and saved.endswith(b"\n\n" + last), saved)
        self.assertRegex(saved, rb"1\. e4 \$1 \{ ?best ?\} \( ?1\. b3 ?\) 1\.\.\. e5 \*")
        self.assertIn("/2P5/", self.fairply("-i", path, stdin="fen").stdout)
        self.assertIn("has 3 games", self.fairply("-i", path, "--game", 4, status=1).stderr)

    def test_taking_back_an_annotated_move_keeps_the_old_game(self):
        self.write("game.pgn", "1. e4 e5 {solid} 2. Nf3 *")
        self.fairply("-i", "game.pgn", "-o", "game.pgn", stdin="undo\nundo\nc5")
        self.assertRegex(self.read("game.pgn"), r"(?s)1\. e4 e5 \{ ?solid ?\} \*.*1\. e4 c5 \*")

    def test_a_result_from_elsewhere_gets_no_invented_reason(self):
        self.write("game.pgn", '[Termination "adjudication"]\n\n1. e4 1-0')
        self.fairply("-i", "game.pgn", "-o", "game.pgn")
        self.assertIn("adjudication", self.read("game.pgn"))
        self.assertNotIn("Ending", self.read("game.pgn"))

    def test_a_new_game_follows_the_old_one(self):
        self.fairply("-o", "game.pgn", stdin="e4\nresign\nnew\nd4")
        self.assertRegex(self.read("game.pgn"), r'(?s)\[Ending "resignation"\].*1\. e4 1-0.*1\. d4 \*')

    def test_long_notation_and_chess960_resume(self):
        self.fairply("--chess960", 0, "--notation", "long", "-o", "game.pgn", stdin="Nc3\nd5\nNxd5")
        self.assertIn("1. Nd1-c3 d7-d5 2. Nc3xd5 *", self.read("game.pgn"))
        self.assertIn("bbqnnrkr/ppp1pppp/8/3N4/8/8/PPPPPPPP/BBQ1NRKR b KQkq - 0 2",
                      self.fairply("-i", "game.pgn", stdin="fen").stdout)

    def test_a_full_disk_is_reported_and_leaves_the_last_whole_game(self):
        self.fairply("-o", "game.pgn", stdin="e4")
        before = self.read("game.pgn")
        done = self.fairply("-i", "game.pgn", "-o", "game.pgn", stdin="e5", status=1,
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(before), len(before))))
        self.assertIn("game.pgn: Cannot write it", done.stderr)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], [before])

    def test_a_signal_loses_no_move(self):
        for stop in (signal.SIGINT, signal.SIGKILL):
            with subprocess.Popen([FAIRPLY, "-o", stop.name], cwd=self.folder, text=True, stdin=subprocess.PIPE,
                                  stdout=subprocess.PIPE) as game:
                print("e4", file=game.stdin, flush=True)
                self.assertIn("Black to move.\n", game.stdout)
                game.send_signal(stop)
            self.assertTrue(self.read(stop.name).endswith("1. e4 *\n\n"))

    def test_a_fault_in_the_input_has_its_place(self):
        self.write("game.pgn", "1. e4 e5\n2. Ke3 *")
        self.assertIn("game.pgn:2:4: ", self.fairply("-i", "game.pgn", status=1).stderr)
        self.assertIn("stdin:2:1: ", self.fairply(stdin="e4\r\ne3\r\n", status=1).stderr)

    def test_names_stay_text(self):
        done = self.fairply("--white", "\x1b[2JEve", stdin="e4\nresign")
        self.assertIn("?[2JEve wins by resignation", done.stdout)


unittest.main()
