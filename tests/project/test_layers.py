"""The shape that docs/architecture.md describes."""
import graphlib
import re
import subprocess
import unittest

from program import BUILD, ROOT, require

LAYERS = {"base": 0, "variant": 1, "board": 2, "rules": 3, "board/chess": 4, "board/general": 4, "position": 5,
          "notation": 6, "diagram": 6, "encoding": 6, "winnable": 6, "eval": 7, "catalog": 7, "search": 8,
          "game": 8, "pgn": 8, "learn": 9, "query": 9, "coach": 9}
BOARDS = {"board/chess", "board/general"}

# These use the rest of the library through its public headers, so of its folders they may include only base.
LAYERS |= dict.fromkeys(["book", "openings"], 1)

# No printing, exiting, clock, locale or thread. The last names are the compiler's own.
IMPORTS = re.compile(r"(__)?(mem(chr|cmp|cpy|move|set)|bcmp|str(len|chr|rchr|cmp|ncmp|str|spn|cspn|pbrk|cpy)|v?snprintf"
                     r"|[cm]alloc|realloc|free|qsort|bsearch|l?abs)(_chk)?"
                     r"|__cpu_(model|features2|indicator_init)|__stack_chk_fail|_GLOBAL_OFFSET_TABLE_|__aarch64_\w+")


def included_folders(path):
    return set(re.findall(r'^#include "(\w+)/', path.read_text(), re.M))


def layer_of(path):
    return re.match(r"board/(chess|general)|\w+", path).group()


def symbols(*words):
    listing = subprocess.run([require("nm"), "--format=sysv", *words], capture_output=True, text=True, check=True)
    rows = ([field.strip() for field in line.split("|")] for line in listing.stdout.splitlines() if "|" in line)
    return [(row[0], row[2], row[6]) for row in rows]


class Layers(unittest.TestCase):
    def test_a_folder_includes_only_lower_layers(self):
        for path in (ROOT / "src").glob("*/**/*.[ch]"):
            own = layer_of(path.relative_to(ROOT / "src").as_posix())
            for other in set(map(layer_of, re.findall(r'^#include "(\w+/.*)"', path.read_text(), re.M))) - {own}:
                self.assertLess(LAYERS[other], LAYERS[own], f"{path} includes {other}/")
                self.assertTrue(path.name == "position.c" or other not in BOARDS, f"{path} names a board")

    def test_nothing_above_the_boards_asks_which_board_it_has(self):
        askers = [path.name for path in (ROOT / "src").rglob("*.[ch]") if "ops->id" in path.read_text()]
        self.assertEqual(askers, ["queries.c"], "only fpl_position_backend may")

    def test_the_program_sees_only_public_headers(self):
        own = {path.name for path in (ROOT / "app").iterdir()}
        for path in (ROOT / "app").rglob("*.[ch]"):
            self.assertLessEqual(included_folders(path), own, path)
            self.assertNotRegex(path.read_text(), r'fpli_|#include "\.\.', path)

    def test_of_the_bindings_only_the_common_board_sees_inside_the_library(self):
        """It takes the 8x8 attack tables from base. Polyglot keys for that board take their numbers from book.

        The light entry for JavaScript replaces the list of built-in weights.
        """
        exceptions = {"polyglot.c": {"book"}, "no_weights.c": {"eval"}}
        inside = {path.name for path in (ROOT / "src").iterdir()}
        for path in (ROOT / "bindings").rglob("*.[ch]"):
            allowed = {"base"} if path.parent.name == "common" else exceptions.get(path.name, set())
            self.assertLessEqual(included_folders(path) & inside, allowed, path)
            self.assertTrue(allowed or "fpli_" not in path.read_text(), path)

    def test_the_library_imports_little_and_has_no_mutable_global(self):
        found = symbols(BUILD / "libfairply.a")
        defined = {name for name, kind, _ in found if kind != "U"}
        self.assertIn("fpl_position_play", defined)
        self.assertEqual([name for name, _, _ in found if name not in defined and not IMPORTS.fullmatch(name)], [])
        self.assertEqual([name for name, _, section in found if re.match(r"\.t?(bss|data)(?!\.rel\.ro)", section)], [])
        self.assertEqual([name for name, kind, _ in found if kind in "TDR" and not re.match("fpli?_", name)], [])

    def test_the_shared_library_exports_what_the_headers_declare(self):
        headers = "".join(path.read_text() for path in (ROOT / "include/fairply").iterdir())
        declared = set(re.findall(r"^FPL_API [^(]*\b(fpl_\w+)\(", headers, re.M))
        listed = set(re.findall(r"(fpl_\w+);", (ROOT / "abi/fairply.map").read_text()))
        self.assertEqual(listed, declared, "abi/fairply.map must list each public function")
        exported = [name for name, kind, _ in symbols("-D", BUILD / "libfairply.so") if kind in "TDRB"]
        self.assertCountEqual([re.sub(r"@@FAIRPLY_[\d.]+$", "@", name) for name in exported],
                              [name + "@" for name in declared])

    def test_each_header_stands_alone_in_c_and_cpp(self):
        for header in (ROOT / "include/fairply").iterdir():
            for compiler, language in (("cc", "c"), ("c++", "c++")):
                subprocess.run([require(compiler), "-x", language, "-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic",
                                "-Werror", "-I", ROOT / "include", header], check=True)

    def test_c_in_the_manual_is_taken_from_the_examples(self):
        examples = [path.read_text() for path in (ROOT / "examples").glob("*.c")]
        pages = [ROOT / "README.md", *(page for page in (ROOT / "docs").glob("*.md") if page.name != "reference.md")]
        blocks = [block for page in pages for block in re.findall(r"```c\n(.*?)```", page.read_text(), re.S)]
        self.assertTrue(blocks)
        for block in blocks:
            self.assertTrue(any(" ".join(block.split()) in " ".join(example.split()) for example in examples), block)


class ProgramLayers(unittest.TestCase):
    # A part may include those before it. A command may include any of them.
    PARTS = ["support/base", "support/system", "support/files", "support/chess", "support/json", "support/engine",
             "support/review", "support/cli", "support/term", "support/prompt", "support/pgn", "support/index",
             "support/selection", "players", "store", "server"]

    def setUp(self):
        app = ROOT / "app"
        self.includes = {path.relative_to(app).as_posix(): re.findall(r'^#include "(.*)"', path.read_text(), re.M)
                         for path in app.glob("*/**/*.[ch]")}
        self.assertIn("server/room.h", self.includes["server/rooms.h"])

    def test_a_part_includes_only_lower_parts_and_no_command_includes_another(self):
        def part_of(path):
            return re.match(r"(support/|commands/)?\w+", path).group()

        for path, headers in self.includes.items():
            own = part_of(path)
            allowed = self.PARTS if own.startswith("commands/") else self.PARTS[:self.PARTS.index(own)]
            for header in headers:
                self.assertIn(part_of(header), [own, *allowed], f"{path} includes {header}")

    def test_no_modules_include_each_other_in_a_circle(self):
        modules = graphlib.TopologicalSorter()
        for path, headers in self.includes.items():
            modules.add(path[:-2], *{header[:-2] for header in headers} - {path[:-2]})
        modules.prepare()  # raises CycleError, which names the circle

    def test_each_command_has_a_file_or_folder_of_its_name(self):
        names = {path.stem for path in (ROOT / "app/commands").iterdir()} - {"CMakeLists"}
        table = (BUILD / "app/all_commands.c").read_text()
        self.assertEqual(names, set(re.findall(r"&(\w+)_command", table)))


unittest.main()
