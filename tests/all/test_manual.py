"""Runs the manual's commands, and follows its links. Its C is in examples/, and its Python has a suite of its own."""
import json
import os
import re
import shlex
import subprocess
import unittest

from postgresql import PostgreSQL
from program import BUILD, ROOT, ProgramTest, require
from server import Server

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GAME = '[White "Tal"]\n[Black "Other"]\n[Result "1-0"]\n\n1. e4 c5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n'

# Words added to a command that would otherwise play for minutes. The last value of an option counts.
HASTE = {r"fairply match": "--games 2 --max-moves 2", r"--white engine --black uci": "--movetime 2",
         r"annotate .*--movetime": "--movetime 5", r"fairply learn": "--minutes 0.03",
         r"variants balance": "--games 4 --nodes 100"}
REFUSED = ["build/fairply status --json e4 e5 Ke3"]


def blocks(kind, pages=PAGES):
    return [text for page in pages for found, text in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S)
            if found == kind]


def shell_lines(pattern):
    lines = [re.sub(r"\s+# .*", "", line) for block in blocks("sh") for line in block.splitlines()]
    return [line for line in lines if re.search(pattern, line)]


class Manual(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("game.pgn", GAME)
        self.write("lines.pgn", "1. e4 e5 *\n")
        self.write("games.pgn", GAME * 3)
        for name in ["games.pgn.zst", "lichess.pgn.zst"]:
            subprocess.run([require("zstd"), "-q", "games.pgn", "-o", name], cwd=self.folder, check=True)
        puzzles = blocks("csv", [ROOT / "docs/training.md"])[0].encode()
        self.write("lichess_db_puzzle.csv.zst", subprocess.check_output([require("zstd")], input=puzzles))
        self.write("mine.ini", "".join(blocks("ini", [ROOT / "docs/variants.md"])))
        for name, target in {"build": BUILD, "new": BUILD / "fairply-uci", "old": BUILD / "fairply-uci"}.items():
            (self.folder / name).symlink_to(target)

    def shell(self, line, status=0, **variables):
        variables |= {"PATH": f"{BUILD}:{os.environ['PATH']}:/usr/games", "HOME": str(self.folder), "no_proxy": "*"}
        done = subprocess.run(line, shell=True, cwd=self.folder, env=variables, stdin=subprocess.DEVNULL, text=True,
                              capture_output=True, timeout=300)
        self.assertEqual(done.returncode, status, f"{line}\n{done.stderr}")
        return done.stdout

    def test_commands(self):
        lines = shell_lines(r"(^|\| )(build/)?fairply (?!serve|games )")
        self.assertGreater(len(lines), 30)
        for line in lines:
            haste = [words for pattern, words in HASTE.items() if re.search(pattern, line)]
            self.shell(" ".join([line, *haste]), status=int(line in REFUSED))

    def test_transcripts(self):
        """A transcript shows what is printed, but for times."""
        transcripts = [block for block in blocks("") if block.startswith("$ fairply ")]
        self.assertTrue(transcripts)
        for transcript in transcripts:
            command, _, shown = transcript[2:].partition("\n")
            printed = self.shell(command)
            self.assertEqual(*([line for line in text.splitlines() if " nodes" not in line]
                               for text in (printed, shown)))

    def test_serving(self):
        for line in shell_lines(r"^(build/)?fairply serve"):
            with Server("games.db", *shlex.split(line)[2:], "--listen", "127.0.0.1", cwd=self.folder) as server:
                self.assertEqual(server.ask("/health")[0], 200)
        create, move, watch, invite, *rest = shell_lines(r"^curl ")
        friends, workshop, analysis, turn = rest[:3], rest[3:5], rest[5:8], rest[8:]
        with Server(self.folder / "games.db") as server:
            made = json.loads(self.shell(create.replace("8064", str(server.port))))
            game = {"ID": made["id"], "TOKEN": made["tokens"]["white"]}
            self.assertEqual(json.loads(self.shell(move.replace("8064", str(server.port)), **game))["san"], ["e4"])
            self.assertIn('"san":"e4"', self.shell(f"{watch.replace('8064', str(server.port))} -m 2", 28, **game))
            made = json.loads(self.shell(invite.replace("8064", str(server.port))))
            game = {"ID": made["id"], "INVITATION": made["tokens"]["black"], "NEW": "a" * 32}
            *_, last = [json.loads(self.shell(line.replace("8064", str(server.port)), **game)) for line in friends]
            self.assertEqual((last["black"]["name"], last["rematch"]["offer"]), ("Zoë", "black"))
            checked, made = [json.loads(self.shell(line.replace("8064", str(server.port)))) for line in workshop]
            self.assertEqual((checked["faults"], made["variant"]), ([], "greedy"))
            review, practice, read = [json.loads(self.shell(line.replace("8064", str(server.port))).splitlines()[-1])
                                      for line in analysis]
            self.assertEqual((review["ply"], practice["line"]["turns"][0]["san"], len(read["tree"]["nodes"])),
                             (4, "e4", 4))
            made = server.ask("/api/games", {"variant": "duck"})[1]
            game = {"ID": made["id"], "TOKEN": made["tokens"]["white"]}
            answers = [json.loads(self.shell(line.replace("8064", str(server.port)), **game)) for line in turn]
            self.assertEqual([answer["san"] for answer in answers], [["e4"], [], ["d4,d5"]])
        listed, _, *backups = [self.shell(line) for line in shell_lines(r"^fairply games ")]
        self.assertIn(made["id"], listed)
        self.assertEqual(self.read("club.pgn").count("[GameId "), 4)
        self.assertEqual(backups, ["4 games backed up.\n", "4 games replayed, 0 damaged.\n", "4 games restored.\n"])

    def test_a_postgresql_backup_restores(self):
        with PostgreSQL() as postgresql:
            original, copy = postgresql.new_database(), postgresql.new_database()
            with Server(original) as server:
                server.new_game().play("e4")
            self.shell(shell_lines(r"^pg_dump ")[0].replace("postgresql:///chess", shlex.quote(original)))
            self.shell(f"psql -q -v ON_ERROR_STOP=1 -f backup.sql {shlex.quote(copy)}")
            self.assertIn("1. e4 *", self.fairply("games", "export", "--db", copy).stdout)

    def test_links(self):
        for page in PAGES:
            prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text(), flags=re.M | re.S)
            for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                    anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                    self.assertIn(anchor, anchors, f"{page.name}: {path}")

    def test_the_front_page_links_every_page(self):
        front = ROOT / "docs/README.md"
        for page in set(PAGES[1:]) - {front}:
            self.assertIn(f"({page.name})", front.read_text())


if __name__ == "__main__":
    unittest.main()
