"""Builds the Python package: CMake makes the static library, which each extension then takes in."""
import os
import re
import subprocess
import sys
import sysconfig
from glob import glob
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

VERSION = re.findall(r'#define FPL_VERSION "(.+)"', Path("include/fairply/base.h").read_text())[0]
HAS_STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")
EXPORT_ONLY_INIT = "-Wl,-exported_symbol,_PyInit_*" if sys.platform == "darwin" else "-Wl,--exclude-libs,ALL"
# The program fairply-uci, and no more of app/ than it needs.
ENGINE_SOURCES = [f"app/{folder}/{name}.c" for folder, names in {
    "commands/uci": "command_queue go loop options perft session standalone/main",
    "support/base": "buffer error words",
    "support/chess": "chess_text divide random turn_progress turns",
    "support/cli": "report",
    "support/engine": "engine fathom tablebase uci_words weights",
    "support/files": "files gzip input libarchive raw_input temporary_file",
    "support/system": "huge_pages process threads",
}.items() for name in names.split()]


class BuildWithLibrary(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        """Python 3.15 would add the platform after .abi3, and older ones would not find the file."""
        return re.sub(r"\.abi3-[\w-]+\.so$", ".abi3.so", super().get_ext_filename(fullname))

    def build_extension(self, extension: Extension) -> None:
        # The library is the same for every Python, so builds for several share it.
        folder = os.path.join(os.path.dirname(self.build_temp), f"library.{self.plat_name}")
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
        subprocess.run(["cmake", "-S", ".", "-B", folder, "-DCMAKE_BUILD_TYPE=Release", "-DFAIRPLY_PROGRAM=OFF",
                        "-DFAIRPLY_INSTALL=OFF", "-DFAIRPLY_OPTIONAL_LIBRARIES=OFF"], check=True)
        subprocess.run(["cmake", "--build", folder, "--target", "fairply_static", "--parallel", jobs], check=True)
        extension.extra_objects = [os.path.join(folder, "libfairply.a")]
        extension.depends = extension.depends + extension.extra_objects
        super().build_extension(extension)

    def run(self) -> None:
        """The engine's time is spent in the library, so its own files are compiled quickly."""
        super().run()
        objects = self.compiler.compile(ENGINE_SOURCES, self.build_temp, include_dirs=["include", "app"],
                                        extra_postargs=["-std=gnu11", "-O0", "-g0", "-pthread"])
        folder = os.path.dirname(self.get_ext_fullpath("fairply.chess.engine.any"))
        self.compiler.link_executable(objects + self.extensions[0].extra_objects, "fairply-uci", folder,
                                      extra_postargs=["-pthread"])


def extension(name: str, folders: list[str], include_dirs: list[str]) -> Extension:
    def files(pattern: str) -> list[str]:
        return sorted(path for folder in folders for path in glob(f"bindings/{folder}/{pattern}"))

    return Extension(name, files("*.c"), include_dirs=include_dirs, depends=files("*.h") + glob("bindings/*/*.h"),
                     py_limited_api=HAS_STABLE_ABI, extra_compile_args=["-std=c11", "-fvisibility=hidden"],
                     extra_link_args=[EXPORT_ONLY_INIT])


setup(
    version=VERSION,
    package_dir={"": "bindings/python"},
    packages=[*find_packages("bindings/python"), "fairply.chess._path"],
    package_data={"": ["py.typed", "*.pyi"]},
    ext_modules=[extension("fairply._core", ["python/core"], ["include"]),
                 extension("fairply.chess._chess", ["python/chess", "common"], ["include", "src"])],
    cmdclass={"build_ext": BuildWithLibrary},
    options={"build": {"build_base": "build/python"},
             "bdist_wheel": {"py_limited_api": "cp310"} if HAS_STABLE_ABI else {}},
)
