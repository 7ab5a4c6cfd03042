"""Each way to install, outside the checkout. Only the source archive and FetchContent compile the library again."""
import os
import re
import shlex
import shutil
import subprocess
import tarfile
import unittest
from pathlib import Path

from program import BUILD, FAIRPLY, ROOT, ProgramTest, require

VERSION = subprocess.check_output([FAIRPLY, "--version"], text=True).split()[1]
SOURCE = f"fairply-{VERSION}"
CLIENT_OUTPUT = (ROOT / "examples/first_moves.out").read_text()
JOBS = str(os.cpu_count())

# The make that runs the tests must not steer the ones that they run.
for variable in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "CMAKE_FLAGS", "PREFIX", "DESTDIR", "BUILD"):
    os.environ.pop(variable, None)

CLIENT_PROJECT = """cmake_minimum_required(VERSION 3.18)
project(client LANGUAGES C)
%s
add_executable(with_static first_moves.c)
target_link_libraries(with_static PRIVATE fairply::fairply)
add_executable(with_shared EXCLUDE_FROM_ALL first_moves.c)
target_link_libraries(with_shared PRIVATE fairply::shared)
install(TARGETS with_static)
"""

FETCH = """include(FetchContent)
FetchContent_Declare(fairply GIT_REPOSITORY "%s" GIT_TAG main)
FetchContent_MakeAvailable(fairply)
"""


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_symlink() or not path.is_dir()}


class InstallTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "stand-ins").mkdir()
        self.stand_in("ldconfig", "")

    def stand_in(self, name, script):
        self.write(f"stand-ins/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def shell(self, program, *words, stdin="", fails=False, **variables):
        variables["PATH"] = f"{self.folder}/stand-ins:{os.environ['PATH']}"
        done = subprocess.run([program if isinstance(program, Path) else require(program), *words], input=stdin,
                              env=os.environ | {name: str(value) for name, value in variables.items()},
                              cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode != 0, fails, done.stdout + done.stderr)
        return done.stderr if fails else done.stdout

    def make(self, *words, **variables):
        self.shell("make", "-C", ROOT, f"BUILD={BUILD}", *words, **variables)

    def check_programs(self, prefix):
        self.assertIn("Checkmate", self.shell(prefix / "bin/fairply", stdin="f3\ne5\ng4\nQh4\n"))
        self.assertIn("uciok", self.shell(prefix / "bin/fairply-uci", stdin="uci\nquit\n"))

    def check_client(self, client, is_shared, **variables):
        self.assertEqual(self.shell(client, **variables), CLIENT_OUTPUT)
        needs = self.shell("objdump", "--private-headers", client)
        self.assertEqual(re.findall(r"NEEDED +(libfairply.*)", needs), ["libfairply.so.0"] * is_shared)
        self.assertEqual("FAIRPLY_0.1" in needs, is_shared)

    def pkg_config(self, prefix, *words, **variables):
        libraries = next(prefix.glob("lib*/**/pkgconfig"))
        return shlex.split(self.shell("pkg-config", *words, "fairply", PKG_CONFIG_LIBDIR=libraries, **variables))

    def check_pkg_config(self, prefix, **variables):
        def ask(*words):
            return self.pkg_config(prefix, *words, **variables)

        self.assertEqual(ask("--modversion"), [VERSION])
        source = prefix / "share/doc/fairply/examples/first_moves.c"
        self.shell("cc", source, "-o", "shared", *ask("--cflags", "--libs"))
        self.check_client(self.folder / "shared", True, LD_LIBRARY_PATH=next(prefix.rglob("libfairply.so.0")).parent)
        self.shell("cc", "-static", source, "-o", "static", *ask("--static", "--cflags", "--libs"))
        self.check_client(self.folder / "static", False)

    def configure_client(self, finding, *flags):
        shutil.copy(ROOT / "examples/first_moves.c", self.folder)
        self.write("CMakeLists.txt", CLIENT_PROJECT % finding)
        self.shell("cmake", "-S", ".", "-B", "client", *flags)

    def check_cmake_clients(self):
        self.shell("cmake", "--build", "client", "--parallel", JOBS, "--target", "with_static", "with_shared")
        self.check_client(self.folder / "client/with_static", False)
        self.check_client(self.folder / "client/with_shared", True)


class MakeInstall(InstallTest):
    def test_a_prefix_works_after_it_is_moved(self):
        self.make("install", f"PREFIX={self.folder}/first")
        prefix = (self.folder / "first").rename(self.folder / "moved here")
        self.check_programs(prefix)
        self.check_pkg_config(prefix)
        self.configure_client("find_package(fairply 0.1 REQUIRED)", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.check_cmake_clients()
        for path in prefix.glob("lib*/**/*.cmake"):
            self.assertNotIn(str(ROOT), path.read_text())
        self.check_man_pages(prefix / "share/man")

    def check_man_pages(self, folder):
        self.assertEqual(self.shell("mandoc", "-Tlint", *folder.glob("man?/*")), "")
        for page in "man1/fairply.1", "man3/fairply.3":
            self.assertNotRegex(self.shell("groff", "-man", "-Tutf8", folder / page), r"(?<!fairply)‐\n")
        self.assertIn("fpl_position_play", (folder / "man3/fairply.3").read_text())
        titles = [["fairply"]]
        for title in titles:
            shown = self.fairply(*title[1:], "--help").stdout
            page = re.sub(".\b", "", self.shell("mandoc", "-Tascii", folder / f"man1/{'-'.join(title)}.1"))
            self.assertIn(re.sub(r"\s|Examples:", "", shown.split("Options:")[1]),
                          re.sub(r"\s|EXIT STATUS.*EXAMPLES", "", page, flags=re.S))
            commands = shown.partition("Commands:")[2].partition("Options:")[0]
            titles += [[*title, name] for name in re.findall(r"^  (\S+)", commands, re.M)]
        self.assertIn(["fairply", "pgn", "check"], titles)
        self.assertEqual(len(files_in(folder / "man1")), len(titles))

    def test_destdir_and_uninstall(self):
        stage, prefix = self.folder / "the stage", self.folder / "opt/fairply"
        staged = Path(f"{stage}{prefix}")
        (staged / "bin").mkdir(parents=True)
        (staged / "bin/another").touch()
        self.make("install", f"DESTDIR={stage}", f"PREFIX={prefix}")
        self.assertFalse(prefix.exists())
        self.check_programs(staged)
        self.assertLessEqual({"share/doc/fairply/LICENSE", "include/fairply/fairply.h"}, files_in(staged))
        self.make("uninstall", f"DESTDIR={stage}", f"PREFIX={prefix}")
        self.assertEqual(files_in(staged), {"bin/another"})
        self.assertEqual(list(staged.rglob("*fairply*")), [])

    def test_a_tilde_that_the_shell_left(self):
        self.make("install", "DESTDIR=~/stage", "PREFIX=~/.local", HOME=self.folder)
        self.check_programs(Path(f"{self.folder}/stage{self.folder}/.local"))

    def test_ldconfig_runs_last_and_only_for_root_without_destdir(self):
        self.stand_in("ldconfig", f"cd '{self.folder}'; find prefix -name libfairply.so.0 | wc -l >>calls; exit 1")
        for user, words, seen in ((1000, ["install"], []), (1000, ["uninstall"], []),
                                  (0, ["install", f"DESTDIR={self.folder}/stage"], []),
                                  (0, ["install"], ["1"]), (0, ["uninstall"], ["0"])):
            self.write("calls", "")
            self.stand_in("id", f"echo {user}")
            self.make(*words, f"PREFIX={self.folder}/prefix")
            self.assertEqual(self.read("calls").split(), seen, (user, words))


class Packages(InstallTest):
    def pack(self, *what):
        self.shell("env", "-C", ROOT, "sh", "tools/package.sh", BUILD, self.folder, *what)

    def unpack_source(self):
        self.pack("source")
        self.shell("tar", "xf", f"{SOURCE}.tar.gz")
        return self.folder / SOURCE

    def test_the_debian_package(self):
        self.pack("debian")
        package, = self.folder.glob(f"fairply_{VERSION}_*.deb")
        depends = self.shell("dpkg-deb", "--field", package, "Depends")
        for library in ("libc6", "libsqlite3-0", "libjansson4"):
            self.assertRegex(depends, library + r" \(>= ")
        self.assertNotIn("libpq", depends)
        self.assertIn("libpq5", self.shell("dpkg-deb", "--field", package, "Suggests"))
        self.shell("dpkg-deb", "--extract", package, "root")
        prefix = self.folder / "root/usr"
        self.check_programs(prefix)
        self.check_pkg_config(prefix, PKG_CONFIG_SYSROOT_DIR=prefix.parent)
        self.assertEqual(self.pkg_config(prefix, "--cflags", "--libs"), ["-lfairply"])
        self.assertLessEqual({"man/man1/fairply.1.gz", "doc/fairply/copyright", "doc/fairply/changelog.gz",
                              "zsh/vendor-completions/_fairply"}, files_in(prefix / "share"))

    def test_the_source_archive_builds_installs_and_packs_without_git(self):
        source = self.unpack_source()
        shipped = files_in(source)
        self.stand_in("git", "exit 1")

        def make(*words, flags="", **more):
            # BUILD is what conda's compilers set.
            return self.shell("make", "-C", source, f"CMAKE_FLAGS=-DCMAKE_BUILD_TYPE=None {flags}", *words,
                              BUILD="x86_64-conda-linux-gnu", **more)

        make("install", f"DESTDIR={self.folder}/stage", flags="-DCMAKE_INSTALL_PREFIX=/opt/chess")
        self.check_programs(self.folder / "stage/opt/chess")

        absolute = "-DCMAKE_INSTALL_LIBDIR=/opt/chess/lib64"
        refusal = make("install", f"DESTDIR={self.folder}/tied", "PREFIX=/opt/other", flags=absolute, fails=True)
        self.assertIn("An absolute CMAKE_INSTALL_LIBDIR", refusal)
        self.assertFalse((self.folder / "tied").exists())
        make("install", f"DESTDIR={self.folder}/tied", "PREFIX=/opt/chess/")
        self.check_pkg_config(self.folder / "tied/opt/chess")

        make(flags="-DCMAKE_INSTALL_LIBDIR:PATH=lib")
        # As under sudo: the build is another user's, and out of date.
        owner = os.getuid() or 65534
        (source / "app/main.c").touch()
        self.shell("chown", "-hR", str(owner), source)
        make("install", f"PREFIX={self.folder}/prefix")
        self.assertEqual([path for path in source.rglob("*") if path.lstat().st_uid != owner], [])
        self.check_programs(self.folder / "prefix")

        make("package")
        self.assertEqual(len(list(source.glob("build/*.deb"))), 1)
        with tarfile.open(source / f"build/{SOURCE}.tar.gz") as again:
            self.assertEqual(set(again.getnames()), {f"{SOURCE}/{name}" for name in shipped})

    def test_fetch_content_builds_the_library_alone(self):
        source = self.unpack_source()
        for words in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Import"]):
            self.shell("git", "-C", source, "-c", "user.name=test", "-c", "user.email=", *words)

        def settings():
            lines = self.read("client/CMakeCache.txt").splitlines()
            return {line for line in lines if re.match("(?!//|#|fairply_|FAIRPLY_|FETCHCONTENT_|GIT_|CMAKE_NUMBER)",
                                                       line)}

        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(client LANGUAGES C)\n")
        self.shell("cmake", "-S", ".", "-B", "client")
        before = settings()
        self.configure_client(FETCH % source.as_uri())
        self.assertEqual(settings(), before)
        self.assertRegex(self.read("client/CMakeFiles/with_static.dir/flags.make"), r"C_FLAGS = \n")

        self.shell("cmake", "--build", "client", "--parallel", JOBS)
        built = {path.name for path in (self.folder / "client").rglob("*") if path.is_file()}
        self.assertEqual(built & {"libfairply.a", "libfairply.so", "libfairply_app.a", "compile_commands.json"},
                         {"libfairply.a"})
        self.check_cmake_clients()
        self.shell("cmake", "--install", "client", "--prefix", "prefix")
        self.assertEqual(files_in(self.folder / "prefix"), {"bin/with_static"})


unittest.main()
