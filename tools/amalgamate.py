"""Joins the library into fairply.c, and its public headers into fairply.h.

usage: amalgamate.py FOLDER SOURCE...

Each source was written as a translation unit of its own. So where two declare the same private name, the later one
gets a number after it. A header is copied once, unless it depends on the unit's instruction set or size of set."""
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
INSTRUCTIONS = {"popcnt": "popcnt", "bmi2": "popcnt,bmi,bmi2,lzcnt,avx2",
                "avx512": "popcnt,bmi,bmi2,lzcnt,avx2,avx512f,avx512bw,avx512vl,avx512dq"}
UNIT_SETTINGS = r"SET_WORDS|VECTOR_BITS|\bARITHMETIC\b"
QUIET = '#ifdef __GNUC__\n#pragma GCC diagnostic ignored "-Wunused-function"\n#endif\n'
TARGETS = r"""
#if defined(__x86_64__) && !defined(__ILP32__) && defined(__GNUC__) && !defined(_WIN32)
#define FPLI_X86_BACKENDS
#include <immintrin.h>
#define FPLI_PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define FPLI_BEGIN_TARGET(sets) FPLI_PRAGMA(clang attribute push(__attribute__((target(sets))), apply_to = function))
#define FPLI_END_TARGET FPLI_PRAGMA(clang attribute pop)
#else
#define FPLI_BEGIN_TARGET(sets) FPLI_PRAGMA(GCC push_options) FPLI_PRAGMA(GCC target(sets))
#define FPLI_END_TARGET FPLI_PRAGMA(GCC pop_options)
#endif
#endif
"""

INCLUDE = re.compile(r'^#include (?:"(.+)"|<(fairply/.+)>)\n', re.M)
GUARD = re.compile(r"^#ifndef (\w+_H)\n#define \1\n(.*)#endif\n\Z", re.M | re.S)
MACRO = re.compile(r"^#define (\w+)", re.M)
DIRECTIVE = re.compile(r"^#(?:.*\\\n)*.*", re.M)
TOKEN = re.compile(r"""/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|<\w+\.h>|->|\w+|\S""", re.S)
NOT_PRIVATE = re.compile(r"fpli?_|FPL_|_|\W|\d")


def tokens_with_scopes(text: str) -> Iterator[tuple[list[str], str, re.Match[str], str]]:
    """Each token with its neighbours, and the brackets around it. A brace is "enum" or "struct" if it opens one."""
    found = [token for token in TOKEN.finditer(text) if not token[0].startswith("/*")]
    words = ["", "", *(token[0] for token in found), ""]
    scopes: list[str] = []
    for index, token in enumerate(found):
        if token[0] in ")]}":
            scopes.pop()
        yield scopes, words[index + 1], token, words[index + 3]
        if token[0] in "([{":
            heads = [word for word in words[index:index + 2] if word in ("enum", "struct", "union")]
            scopes.append(heads[0].replace("union", "struct") if heads and token[0] == "{" else token[0])


def declared_names(text: str) -> set[str]:
    """The private macros, types, constants, functions and objects at file scope."""
    names = set(MACRO.findall(text))
    in_initialiser = False
    for scopes, before, token, after in tokens_with_scopes(DIRECTIVE.sub("", text)):
        if not scopes and token[0] in "=;":
            in_initialiser = token[0] == "="
        is_outside = not scopes and not in_initialiser
        is_declarator = is_outside and after in (*"([=;,", "__attribute__") and before not in ("", ";", "}")
        is_type = is_outside and (before, after) in (("enum", "{"), ("struct", "{"), ("union", "{"), ("}", ";"))
        is_constant = scopes == ["enum"] and before in "{," and after != "("
        if is_declarator or is_type or is_constant:
            names.add(token[0])
    return {name for name in names if not NOT_PRIVATE.match(name)}


def renamed(text: str, spellings: dict[str, str]) -> str:
    """Members of structs keep their names."""
    pieces, copied = [], 0
    for scopes, before, token, after in tokens_with_scopes(text):
        is_member = before in (".", "->") or (scopes[-1:] == ["struct"] and after in tuple(";,[:")) or (
            scopes[-2:] == ["struct", "("] and before == "*" and after == ")")
        if not is_member and spellings.get(token[0], token[0]) != token[0]:
            pieces += [text[copied:token.start()], spellings[token[0]]]
            copied = token.end()
    return "".join(pieces) + text[copied:]


def included(line: re.Match[str]) -> Path:
    return ROOT / "src" / line[1] if line[1] else ROOT / "include" / line[2]


@cache
def depends_on(header: Path, macros: str) -> bool:
    text = header.read_text()
    return bool(re.search(f"^#(el)?if.*({macros})", text, re.M)) or any(
        depends_on(included(line), macros) for line in INCLUDE.finditer(text))


class Amalgamation:
    def __init__(self) -> None:
        self.uses: dict[str, int] = {}
        self.shared: dict[Path, dict[str, str]] = {}  # the spellings of each header that is copied once

    def unit(self, source: Path) -> str:
        self.spellings: dict[str, str] = {}
        self.seen: set[Path] = set()
        self.macros: set[str] = set()
        self.is_tuned = source.parent.name == "x86"
        text = self.file(source, is_shared=False) + "".join(f"#undef {name}\n" for name in sorted(self.macros))
        if not self.is_tuned:
            return text
        sets = INSTRUCTIONS[source.stem.split("_")[-1]]
        text = text.replace("#include <immintrin.h>\n", "")
        return f'#ifdef FPLI_X86_BACKENDS\nFPLI_BEGIN_TARGET("{sets}")\n{text}FPLI_END_TARGET\n#endif\n'

    def header(self, path: Path) -> str:
        if not GUARD.search(path.read_text()):
            return path.read_text()
        if path in self.seen:
            return ""
        self.seen.add(path)
        if depends_on(path, UNIT_SETTINGS + "|FPLI_USE_" if self.is_tuned else UNIT_SETTINGS):
            return self.file(path, is_shared=False)
        if path not in self.shared:
            # What a tuned unit is first to use is compiled with its instructions, so no other unit may share it.
            return self.file(path, is_shared=not self.is_tuned)
        self.spellings.update(self.shared[path])
        return "".join(self.header(included(line)) for line in INCLUDE.finditer(path.read_text())
                       if GUARD.search(included(line).read_text()))

    def file(self, path: Path, is_shared: bool) -> str:
        text = GUARD.sub(r"\2", path.read_text())
        headers = iter([self.header(included(line)) for line in INCLUDE.finditer(text)])
        macros = set() if is_shared else set(MACRO.findall(text))
        own = {}
        for name in sorted(declared_names(text) - self.spellings.keys()):
            # A unit's macro is undefined after it, and may be one that its headers test by name.
            if name in macros and name not in self.uses:
                continue
            self.uses[name] = self.uses.get(name, 0) + 1
            own[name] = name if self.uses[name] == 1 else f"{name}__{self.uses[name]}"
        self.spellings.update(own)
        self.macros |= {self.spellings.get(name, name) for name in macros}
        if is_shared:
            self.shared[path] = own
        text = INCLUDE.sub(lambda _: next(headers), renamed(text, self.spellings))
        return f"/* ---- {path.relative_to(ROOT) if ROOT / 'src' in path.parents else path.name} ---- */\n{text}"


def main(folder: Path, sources: list[Path]) -> None:
    notice = f"/* fairply, the rules of chess. Made by `make amalgamation`.\n\n{(ROOT / 'LICENSE').read_text()}*/\n"
    whole = Amalgamation()
    public = whole.unit(ROOT / "include/fairply/fairply.h")
    public = f"#ifndef FAIRPLY_FAIRPLY_H\n#define FAIRPLY_FAIRPLY_H\n{public}#endif\n"
    units = [whole.unit(source) for source in sorted(sources, key=lambda path: (path.parent.name == "x86", path))]
    folder.mkdir(exist_ok=True)
    (folder / "fairply.h").write_text(notice + public)
    (folder / "fairply.c").write_text(notice + QUIET + public + TARGETS + "\n".join(units))


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name).resolve() for name in sys.argv[2:]])
