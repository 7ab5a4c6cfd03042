import gzip
import json
import os
import re
import shlex
import sys
import unittest

from program import ProgramTest, TerminalTest
from waiting import wait_for

QUICK = ("--nodes", "3000")
MATED = '[White "Guest"]\n[Black "Host"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n'
QUEEN = '[White "Third"]\n[Black "Fourth"]\n\n1. e4 d5 2. Qg4 a6 *\n\n'

# Stands in for an engine. It calls every position level, and dies when it sees one of the moves that it is given.
ENGINE = """
import sys
for line in sys.stdin:
    words = line.split()
    if words == ["uci"]:
        print("id name Level\\nuciok", flush=True)
    elif words == ["isready"]:
        print("readyok", flush=True)
    elif words[0] == "position":
        if set(sys.argv[1:]) & set(words):
            sys.exit(3)
        move = "h7h6" if "moves" in words and (len(words) - words.index("moves")) % 2 == 0 else "h2h3"
    elif words[0] == "go":
        print(f"info depth 1 score cp 0 pv {move}\\nbestmove {move}", flush=True)
"""


def flat(text):
    return " ".join(text.split())


class Annotate(ProgramTest):
    def annotate(self, text, *words):
        return self.fairply("annotate", *QUICK, *words, stdin=text).stdout

    def engine(self, *fatal):
        path = self.write("engine", f"#!{sys.executable}\n{ENGINE.replace('sys.argv[1:]', repr(fatal))}")
        path.chmod(0o755)
        return "--engine", path

    def test_a_blunder_gets_a_sign_a_sentence_and_a_line(self):
        done = self.fairply("annotate", *QUICK, stdin=MATED + QUEEN)
        text = flat(done.stdout)
        self.assertRegex(text, r"Nf6 \$4 \{ Blunder \([-+]?\d\.\d\d to #1\): allows mate in one \(4\. Qxf7#\)\. "
                               r"(\S+) was better\. \[%coach [^]]*\] \} \(3\.\.\. \1 ")
        self.assertIn("hangs the queen on g4 (2... Bxg4).", text)
        self.assertIn("fails to take the undefended queen on g4. Bxg4 was better. Now 3. Q", text)
        self.assertIn('[Annotator "fairply"]', text)
        self.assertRegex(done.stderr, r"White, Guest: .* 0 blunders in 4 moves\n")
        self.assertRegex(done.stderr, r"Black, Host: .* 1 blunder in 3 moves; worst 3\.\.\. Nf6\?\?\n")
        self.fairply("pgn", "check", "--strict", "-", stdin=done.stdout)

    def test_endings_are_judged_by_the_rules(self):
        text = flat(self.annotate('[FEN "7k/8/5K2/6Q1/8/8/8/8 w - - 0 1"]\n\n1. Qg6 1/2-1/2'))
        self.assertIn("Blunder (#1 to 0.00): gives stalemate. Qg7# was better.", text)
        text = flat(self.annotate('[FEN "7k/8/8/8/8/8/Q7/K7 w - - 0 1"]\n\n'
                                  "1. Qb2+ Kg8 2. Qa2+ Kh8 3. Qb2+ Kg8 4. Qa2+ Kh8 5. Qb2+ 1/2-1/2"))
        self.assertRegex(text, r"4\. Qa2\+ \$4 \{ Blunder \(\S+ to 0\.00\): allows a draw by repetition \(4\.\.\. Kh8")

    def test_what_the_game_had_is_kept(self):
        game = ('[Annotator "Host"]\n[Own "tag"]\n\n{ Start } 1. e4 d5 2. Qg4 $3 $18 { Mine [%clk 0:01:00] [%eval 9] } '
                "(2. d3 { Slow } e5) 2... a6 (2... Bxg4 { Ouch }) *")
        text = flat(self.annotate(game, "--evals"))
        for kept in ('[Annotator "Host"]', '[Own "tag"]', "{ Start }", "(2. d3 { Slow } 2... e5)",
                     "Qg4 $3 $18 { Mine [%clk 0:01:00] [%eval 9] Blunder (", "} (2... Bxg4 { Ouch }) *"):
            self.assertIn(kept, text)
        self.assertRegex(text, r"1\. e4 \{ \[%eval -?0\.\d\d\] \}")

    def test_a_second_run_replaces_the_notes(self):
        game = MATED.replace("Nf6", "Nf6 { Hm } (3... a6)") + QUEEN
        for words in ((), ("--evals",)):
            once = self.annotate(game, *words)
            self.assertEqual(self.annotate(once, *words), once)
        cleared = self.annotate(self.annotate(QUEEN.replace("Qg4", "Qg4 $18 { Hm } (2. a3)")), *self.engine())
        self.assertIn("1. e4 d5 2. Qg4 $18 { Hm } (2. a3) 2... a6 *", flat(cleared))

    def test_an_edited_note_stays(self):
        once = flat(self.annotate("1. e4 d5 2. Qg4 *").split("\n\n")[1])
        for edited in (once.replace("hangs", "drops"), once.replace("$4", "$2"), re.sub(r"\) \*$", " { So } ) *", once),
                       re.sub(r"\} \(2\. .*\)", "} (2. Na3)", once)):
            self.assertNotEqual(edited, once)
            expected = self.fairply("pgn", "export", "-", stdin=edited).stdout.split("\n\n")[1]
            self.assertEqual(self.annotate(edited).split("\n\n")[1], expected)

    def test_a_broken_game_costs_no_other(self):
        self.write("in.pgn.gz", gzip.compress((MATED + '[White "Fifth"]\n\n1. e4 e4 *\n\n' + QUEEN).encode()))
        done = self.fairply("annotate", *QUICK, "-q", "in.pgn.gz", "gone.pgn", "-o", "out.pgn", status=1)
        self.assertRegex(done.stderr, r"^in\.pgn\.gz:8:7: game 2 \(Fifth - \?\): .*\n.*gone\.pgn.*\n$")
        self.assertEqual(re.findall(r'White "(\w+)"', self.read("out.pgn")), ["Guest", "Third"])

    def test_a_broken_engine_costs_no_game(self):
        done = self.fairply("annotate", *self.engine("d1h5"), stdin=MATED + QUEEN, status=1)
        self.assertIn("stdin:1:1: game 1 (Guest - Host): ", done.stderr)
        self.assertIn("4. Qxf7# 1-0", done.stdout)
        self.assertEqual(["Level" in game for game in done.stdout.split("[Event")[1:]], [False, True])

        done = self.fairply("annotate", *self.engine("e2e4"), stdin=QUEEN * 5, status=1)
        self.assertEqual((done.stderr.count("(Third - Fourth)"), done.stdout.count("2. Qg4 a6 *")), (3, 5))
        self.assertIn("the other games are copied", done.stderr)

    def test_no_file_is_lost(self):
        self.write("in.pgn", QUEEN)
        self.write("out.pgn", "old")
        self.assertIn("also an input", self.fairply("annotate", "in.pgn", "-o", "in.pgn", status=1).stderr)
        self.fairply("annotate", "gone.pgn", "-o", "out.pgn", status=1)
        for gameless in "", "8/8/8/4k3/8/8/4K3/R7 w - - 0 1\n", "1. e4 e4 *":
            self.assertIn("not written", self.fairply("annotate", "-o", "out.pgn", stdin=gameless, status=1).stderr)
        self.assertIn("./gone", self.fairply("annotate", "in.pgn", "--engine", "./gone", "-o", "out.pgn",
                                             status=1).stderr)
        self.assertEqual((self.read("in.pgn"), self.read("out.pgn")), (QUEEN, "old"))
        self.fairply("annotate", "in.pgn", "--depth", "0", status=2)
        self.assertIn("full strength", self.fairply("annotate", "--engine", "engine,level=3", status=2).stderr)

    def test_each_game_is_written_before_the_next_is_judged(self):
        done = self.fairply("annotate", *QUICK, "-o", "/dev/full", stdin=QUEEN + "1. e4 e4 *", status=1)
        self.assertRegex(done.stderr, r"^/dev/full: Cannot write it: .*\n$")

    def test_json_has_a_line_for_each_game(self):
        first, empty = map(json.loads, self.annotate(MATED + '[White "Fifth"]\n\n*', "--json").splitlines())
        note = first["notes"][-1]
        self.assertIn(note.pop("best"), ("Qe7", "g6", "Qf6", "Nh6"))
        self.assertEqual(note, {"ply": 6, "san": "Nf6", "grade": "blunder", "refutation": ["Qxf7#"],
                                "reason": "allows mate in one"})
        self.assertEqual((first["white"]["moves"], first["black"]["blunders"]), (4, 1))
        self.assertLess(first["black"]["accuracy"], first["white"]["accuracy"] - 20)
        self.assertEqual(empty, {"game": 2, "white": None, "black": None, "notes": []})

    def test_one_player_is_judged_and_the_others_notes_stay(self):
        for name in ("fourth", "Black"):
            notes = json.loads(self.annotate(QUEEN, "--json", "--player", name))["notes"]
            self.assertEqual([note["san"] for note in notes], ["a6"])
        both = self.annotate(QUEEN)
        self.assertEqual(self.annotate(both, "--player", "Third"), both)
        nobody = self.fairply("annotate", "--player", "Ninth", stdin=QUEEN, status=1)
        self.assertIn("no game has a player", nobody.stderr)

    def test_a_repeated_miss_is_said_once(self):
        game = "1. e4 d5 2. Qg4 a6 3. a3 a5 4. b3 h6 *"
        notes = json.loads(self.annotate(game, "--json"))["notes"]
        self.assertEqual([note["san"] for note in notes if note["grade"] == "blunder"], ["Qg4", "a6"])

    def test_threads_change_nothing(self):
        self.assertEqual(self.annotate(MATED + QUEEN, "--evals", "--threads", "3"),
                         self.annotate(MATED + QUEEN, "--evals", "--threads", "1"))

    def test_odd_games(self):
        text = flat(self.annotate('[White "Fifth"]\n\n*\n\n[White "Sixth"]\n\n1. e4 -- 2. Qg4 d5 3. a3 *'))
        self.assertIn('[White "Fifth"]', text)
        self.assertIn("1. e4 -- 2.", text)
        self.assertIn("3. a3 $4", text)


class Terminal(TerminalTest):
    def test_progress_is_shown_and_cleared(self):
        os.mkfifo(self.folder / "in.fifo")
        self.start("annotate", "in.fifo", "--nodes", "1000", "-o", "out.pgn")
        self.tmux("pipe-pane", f"cat > {shlex.quote(str(self.folder / 'sent'))}")
        self.write("in.fifo", QUEEN)
        screen = self.wait_for("exit 0")
        wait_for(lambda: (self.folder / "sent").exists() and "move 1 of 4" in self.read("sent"))
        self.assertNotIn(" of 4", screen)
        self.assertIn("White, Third:", screen)


unittest.main()
