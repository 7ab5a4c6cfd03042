"""What the tests of the program share."""
import contextlib
import importlib
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FAIRPLY_BUILD", ROOT / "build")).resolve()
FAIRPLY = BUILD / "fairply"

# A sanitizer's finding must not pass for the program's own exit status 1.
os.environ.update(ASAN_OPTIONS="exitcode=99", UBSAN_OPTIONS="exitcode=99")


def cases(name):
    return [json.loads(line) for line in (ROOT / "tests/cases" / f"{name}.jsonl").read_text().split("\n") if line]


def give_up_without(missing):
    print(f"needs {missing}")
    sys.exit(77 if os.environ.get("ALLOW_MISSING") else 1)


def require(program):
    """The program's path. Without it, the suite is skipped under ALLOW_MISSING=1 and fails otherwise."""
    path = shutil.which(program, path=os.environ["PATH"] + ":/usr/games")
    return path or give_up_without(program)


def require_module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        give_up_without(f"the Python module {name}")


class ProgramTest(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    def setUp(self):
        self.make_folder()

    def make_folder(self, parent=None):
        # A killed program may still be writing.
        folder = tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True)
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def work_in_memory(self):
        """For a test with small files and thousands of syncs, which a disk would make slow."""
        if os.access("/dev/shm", os.W_OK):
            self.make_folder("/dev/shm")

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.folder / name).read_text()

    def fairply(self, *words, stdin="", status=0, **more):
        done = subprocess.run([FAIRPLY, *map(str, words)], input=stdin.encode() if isinstance(stdin, str) else stdin,
                              capture_output=True, cwd=self.folder, timeout=300, **more)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def status(self, *words, **more):
        return json.loads(self.fairply("status", "--json", *words, **more).stdout)


class TerminalTest(ProgramTest):
    """Runs the program in a tmux server of the test's own."""

    def tmux(self, *words, check=True):
        return subprocess.run([require("tmux"), "-u", "-f", os.devnull, "-S", self.folder / "tmux", *words],
                              capture_output=True, text=True, check=check).stdout

    def kill_panes(self):
        """A hang-up during the leak sanitizer's last check would leave the program spinning for good."""
        for leader in self.tmux("list-panes", "-a", "-F", "#{pane_pid}", check=False).split():
            with contextlib.suppress(ProcessLookupError):
                os.killpg(int(leader), signal.SIGKILL)

    def start(self, *words, size=(80, 24), **variables):
        variables = {"LC_ALL": "C.UTF-8", "NO_COLOR": "", "XDG_STATE_HOME": self.folder / "state"} | variables
        command = shlex.join(["env", *(f"{name}={value}" for name, value in variables.items()), str(FAIRPLY), *words])
        self.tmux("new-session", "-d", "-x", str(size[0]), "-y", str(size[1]), "-c", self.folder,
                  f"trap : INT; {command}; echo exit $?; read line")
        self.addCleanup(self.tmux, "kill-server", check=False)
        self.addCleanup(self.kill_panes)

    def type(self, *lines):
        for line in lines:
            self.tmux("send-keys", "-l", line + "\r")

    def press(self, keys, awaited):
        self.tmux("send-keys", *keys.split())
        return self.wait_for(awaited)

    def place_of(self, text):
        """The column and row, from 0, where the text first stands."""
        lines = self.wait_for(text, codes=False).split("\n")
        return next((line.index(text), row) for row, line in enumerate(lines) if text in line)

    def drag(self, start, end):
        """Reports the mouse as xterm does."""
        reports = (0, start, "M"), (32, end, "M"), (0, end, "m")
        self.tmux("send-keys", "-l", "".join(f"\x1b[<{code};{x + 1};{y + 1}{last}" for code, (x, y), last in reports))

    def click(self, *places):
        for place in places:
            self.drag(place, place)

    def check_signals_restore_the_terminal(self, command, awaited, use):
        """Runs the command from a shell. After `use` it is stopped, continued and interrupted."""
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", self.folder,
                  f"XDG_STATE_HOME={shlex.quote(str(self.folder))} PS1=ready: sh -i")
        self.addCleanup(self.tmux, "kill-server", check=False)
        self.type(f"stty -g > before; {command}")
        self.wait_for(awaited)
        use()
        for turn, key in enumerate(["C-z", "C-c"]):
            self.wait_for(awaited)
            self.press(key, "stty -g > before")
            self.type(f"stty -g | cmp - before && echo same $(({turn}))")
            self.wait_for(f"same {turn}")
            flags = self.tmux("display", "-p", "#{alternate_on}#{cursor_flag}#{wrap_flag}#{mouse_any_flag}")
            self.assertEqual(flags, "0110\n")
            self.type("fg")

    def wait_for(self, text, codes=True):
        """Returns the screen, by default with its escape codes."""
        for _ in range(1200):
            screen = re.sub(" +$|\ufe0e", "", self.tmux("capture-pane", "-p", "-J"), flags=re.MULTILINE)
            if text in screen:
                return self.tmux("capture-pane", "-p", "-J", "-e") if codes else screen
            time.sleep(0.025)
        self.fail(f"{text!r} never appeared on:\n{screen}")
