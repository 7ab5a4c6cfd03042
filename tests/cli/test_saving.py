"""The game's file is whole whatever happens, and nothing else in it is lost."""
import os
import re
import resource
import signal
import subprocess
import unittest
from pathlib import Path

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

    def test_a_resumed_game_is_announced_with_the_ending_of_its_tags(self):
        for termination, score, told in [
                ("Abandoned", "1-0", "White wins by abandonment"), ("adjudication", "1/2-1/2", "Drawn by adjudication"),
                ("Rules infraction", "0-1", "Black wins after a rules infraction"),
                ("Time forfeit", "1-0", "White wins on time"), ("Flood", "1-0", "White wins"),
                ("Normal", "1-0", "White wins by resignation"), ("Normal", "1/2-0", "The game ended"),
                ("Rules infraction", "0-1/2", "The game ended after a rules infraction")]:
            tags = f'[Result "{score}"]\n[Termination "{termination}"]\n'
            self.write("game.pgn", f"{tags}\n1. e4 e5 {score}")
            self.assertEqual(self.fairply("-i", "game.pgn", "-o", "game.pgn").stdout.splitlines()[-1],
                             f"{told}. {score}")
            self.assertIn(tags, self.read("game.pgn"))
        self.assertIn("wins by resignation", self.fairply("-i", "game.pgn", stdin="undo\nresign").stdout)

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

    def board(self, *words):
        """A session that waits for its next line."""
        game = subprocess.Popen([FAIRPLY, *words], cwd=self.folder, text=True, stdin=subprocess.PIPE,
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.enterContext(game)
        self.assertTrue(any(line.endswith("to move.\n") for line in game.stdout))
        return game

    def movetexts(self, name="game.pgn"):
        return re.findall(r"^1\..*", self.read(name), re.M)

    def test_what_another_program_adds_is_kept(self):
        for words in (["-i", "game.pgn"], ["--force"]):
            self.write("game.pgn", '[Round "1"]\n\n*\n')
            game = self.board(*words, "-o", "game.pgn")
            self.write("game.pgn", "1. c4 *\n\n" + self.read("game.pgn") + "1. d4 *")
            game.communicate("e4\nnew\nb3\n")
            self.assertEqual((game.returncode, self.movetexts()), (0, ["1. c4 *", "1. e4 *", "1. d4 *", "1. b3 *"]))

    def test_two_boards_play_two_games_of_one_file_at_once(self):
        self.write("game.pgn", "1. e4 *\n\n1. d4 *\n")
        games = [self.board("-i", "game.pgn", "-o", "game.pgn", "--game", number) for number in "12"]
        for game in games:
            print("a6\na3\nb6\nb3\nc6\nc3\nquit", file=game.stdin, flush=True)
        self.assertEqual([game.wait() for game in games], [0, 0])
        self.assertEqual(self.movetexts(), [f"1. {first} a6 2. a3 b6 3. b3 c6 4. c3 *" for first in ("e4", "d4")])

    def test_another_boards_move_is_never_overwritten(self):
        for lines, status, moves in [("", 0, "1. e4 e5 *"), ("load game.pgn\nNf3", 0, "1. e4 e5 2. Nf3 *"),
                                     ("c5\nNf3", 1, "1. e4 e5 *")]:
            self.write("game.pgn", "1. e4 *")
            game = self.board("-i", "game.pgn", "-o", "game.pgn")
            self.fairply("-i", "game.pgn", "-o", "game.pgn", stdin="e5")
            told = game.communicate(lines)[1]
            self.assertEqual((game.returncode, self.movetexts()), (status, [moves]))
            self.assertEqual(len(list(self.folder.iterdir())), 1 + status)
        self.assertIn("yours goes on in game.conflict-1.pgn", told)
        self.assertEqual(self.movetexts("game.conflict-1.pgn"), ["1. e4 c5 2. Nf3 *"])

    def test_a_game_that_is_overwritten_is_saved_again_at_the_end(self):
        self.write("game.pgn", "1. e4 *")
        game = self.board("-i", "game.pgn", "-o", "game.pgn")
        self.write("game.pgn", "precious")
        game.communicate("")
        self.assertEqual((self.read("game.pgn"), self.movetexts("game.conflict-1.pgn")), ("precious", ["1. e4 *"]))

    def test_a_long_script_writes_a_bounded_amount_for_each_move_and_is_saved_when_it_waits(self):
        self.work_in_memory()
        self.write("long.ini", "[long:chess]\nnMoveRule = 0\nnFoldRule = 0")
        game = self.board("--variants", "long.ini", "--variant", "long", "-o", "game.pgn")
        print("Nf3\nNf6\nNg1\nNg8\n" * 750 + "e4", file=game.stdin, flush=True)
        self.assertIn("1501. e4\n", game.stdout)
        self.assertIn("Black to move.\n", game.stdout)
        self.assertEqual(self.read("game.pgn").split()[-3:], ["1501.", "e4", "*"])
        written = int(re.search(r"wchar: (\d+)", Path(f"/proc/{game.pid}/io").read_text())[1])
        self.assertLess(written, 3000 * 3000)

    def test_a_script_that_is_ahead_of_its_file_loses_no_move_however_it_ends(self):
        others = "1. d4 {" + "long " * 800_000 + "} *\n\n"
        words = ["-i", "game.pgn", "-o", "game.pgn"]
        # The boards overfill the pipe, so the program is stopped with lines still to read.
        script = self.write("script", "e5\nNf3\nfen\n" + "flip\n" * 5000)
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGPIPE):
            self.write("game.pgn", others + "1. e4 *")
            with self.subTest(stop), script.open() as lines, subprocess.Popen(
                    [FAIRPLY, *words], cwd=self.folder, text=True, stdin=lines, stdout=subprocess.PIPE) as game:
                self.assertTrue(any("/5N2/" in line for line in game.stdout))
                if stop == signal.SIGPIPE:
                    game.stdout.close()
                else:
                    game.send_signal(stop)
                    game.send_signal(stop)
                self.assertEqual((game.wait(), self.movetexts()[1:]), (-stop, ["1. e4 e5 2. Nf3 *"]))
        for end, status in [("", 0), ("quit\nNc6", 0), ("Ke3", 1), ("e" * 5000, 1)]:
            self.write("game.pgn", others + "1. e4 *")
            self.fairply(*words, stdin="e5\nNf3\n" + end, status=status)
            self.assertEqual(self.movetexts()[1:], ["1. e4 e5 2. Nf3 *"])

    def test_a_match_follows_a_file_that_is_replaced(self):
        waiter = self.write("waiter", f"#!/bin/sh\ncat gate >/dev/null; exec '{FAIRPLY}' uci")
        waiter.chmod(0o755)
        os.mkfifo(self.folder / "gate")
        with subprocess.Popen([FAIRPLY, "match", "engine", "uci:./waiter,timeout=300000", "--depth", "1",
                               "--games", "1", "--max-moves", "1", "-q", "-o", "game.pgn"], cwd=self.folder,
                              stdout=subprocess.DEVNULL) as match:
            with open(self.folder / "gate", "w"):
                self.fairply("-o", "game.pgn", stdin="h4")
        self.assertEqual((match.returncode, len(self.movetexts()), self.movetexts()[0]), (0, 2, "1. h4 *"))

    def test_a_time_control_in_words_is_kept_and_the_game_goes_on(self):
        for tag in ('TimeControl "40 moves in 2 hours"', 'TimeControl "Blitz"', 'WhiteTimeControl "60"'):
            self.write("game.pgn", f"[{tag}]\n\n1. e4 {{[%clk 0:09:00]}} *")
            self.assertIn("without clocks", self.fairply("-i", "game.pgn", "-o", "game.pgn", stdin="e5").stderr)
            self.assertRegex(self.read("game.pgn"), rf"(?s)\[{tag}\].*0:09:00.* e5 \*")

    def test_a_fault_in_the_input_has_its_place(self):
        self.write("game.pgn", "1. e4 e5\n2. Ke3 *")
        self.assertIn("game.pgn:2:4: ", self.fairply("-i", "game.pgn", status=1).stderr)
        self.assertIn("stdin:2:1: ", self.fairply(stdin="e4\r\ne3\r\n", status=1).stderr)

    def test_names_stay_text(self):
        done = self.fairply("--white", "\x1b[2JEve", stdin="e4\nresign")
        self.assertIn("?[2JEve wins by resignation", done.stdout)


unittest.main()
