#!/usr/bin/env python3
"""Records the public interface in a release's folder under abi/. The tests hold every later build to it."""
import argparse
import ast
import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
HEADERS = ROOT / "include/fairply"
JAVASCRIPT = ROOT / "bindings/js/library"


def output_of(*words: str | Path, given: str = "") -> str:
    return subprocess.run(words, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def library_lines(folder: Path) -> Iterator[str]:
    """What a client compiles into itself, and abidiff therefore cannot see."""
    code = re.sub(r"/\*.*?\*/", "", "".join(path.read_text() for path in HEADERS.iterdir()), flags=re.S)
    yield from (f"name {name}" for name in re.findall(r"\bfpl_\w+", code))
    # Told to let a struct grow, abidiff also lets its fields change.
    for name, body in re.findall(r"typedef struct (fpl_\w+) {(.*?)}", code, re.S):
        fields = [" ".join(field.split()) for field in body.split(";")[:-1]]
        yield from (f"field {name} {index} {field}" for index, field in enumerate(fields) if "reserved" not in field)
    names = set(re.findall(r"\b(FPL_\w+) = ", code)) - {"FPL_DEFAULT_WINNABLE_NODES"} | {"FPL_MAX_TIME", "FPL_NEVER"}
    prints = "".join(f'printf("constant {name} %lld\\n", (long long){name});' for name in names)
    source = f"#include <fairply/fairply.h>\n#include <stdio.h>\nint main(void) {{ {prints} }}"
    output_of("cc", "-xc", "-", "-I", HEADERS.parent, "-o", folder / "constants", given=source)
    yield from output_of(folder / "constants").splitlines()


def command_lines(program: Path, *path: str) -> Iterator[str]:
    shown = output_of(program, *path, "--help")
    command = " ".join(["command fairply", *path])
    yield command
    for letter, name, value in re.findall(r"^  (-\w,|   ) (--[\w-]+)( [A-Z])?", shown, re.M):
        yield from (f"{command} {flag}{' VALUE' * bool(value)}" for flag in (letter[:2].strip(), name) if flag)
    for name in re.findall(r"^  (\w+)", shown.partition("Commands:\n")[2].partition("\n\n")[0], re.M):
        yield from command_lines(program, *path, name)


def field_paths(description: Any, part: Any, path: str) -> Iterator[str]:
    if isinstance(part, list):
        for each in part:
            yield from field_paths(description, each, path)
    elif isinstance(part, dict) and "$ref" in part:
        _, _, kind, name = part["$ref"].split("/")
        yield from field_paths(description, description["components"][kind][name], path)
    elif isinstance(part, dict):
        for key, value in part.items():
            if key == "properties":
                for name, field in value.items():
                    yield f"{path}.{name}"
                    yield from field_paths(description, field, f"{path}.{name}")
            else:
                yield from field_paths(description, value, path)


def route_lines() -> Iterator[str]:
    description = json.loads((ROOT / "app/server/openapi.json").read_text())
    yield from field_paths(description, description["components"]["schemas"]["Event"], "json event")
    yield from field_paths(description, description["components"]["schemas"]["Error"], "json refusal")
    for path, methods in description["paths"].items():
        for method in methods.keys() - {"parameters"}:
            operation, route = methods[method], f"route {method.upper()} {path}"
            yield route
            yield from (f"{route} {each['in']} {each['name']}" for each in operation.get("parameters", []))
            yield from field_paths(description, operation.get("requestBody"), f"{route} body")
            for status in operation["responses"].keys() & {"200", "201"}:
                yield from field_paths(description, operation["responses"][status], f"{route} {status}")


def member_lines(node: ast.stmt, owner: str) -> Iterator[str]:
    if isinstance(node, ast.ClassDef):
        for member in node.body:
            yield from member_lines(member, f"{owner}.{node.name.removeprefix('Base')}")
    elif isinstance(node, ast.FunctionDef) and not re.match("_[^_]", node.name):
        yield f"{owner}.{node.name}"
        first = len(node.args.posonlyargs)
        yield from (f"{owner}.{node.name} {index} {each.arg}" for index, each in enumerate(node.args.args, first)
                    if each.arg not in ("self", "cls"))
        yield from (f"{owner}.{node.name} keyword {each.arg}" for each in node.args.kwonlyargs)
    elif isinstance(node, (ast.Assign, ast.AnnAssign)):
        name = ast.unparse(node.target if isinstance(node, ast.AnnAssign) else node.targets[0])
        yield from [] if name.startswith("_") else [f"{owner}.{name}"]


def python_lines(package: str) -> Iterator[str]:
    """Read from the source, so that no extension need be built."""
    folder = ROOT / "bindings/python" / package.replace(".", "/")
    public = re.findall(r'"(\w+)"', (folder / "__init__.py").read_text().partition("__all__")[2].partition("]")[0])
    yield from (f"python {package}.{name}" for name in public)
    for path in [*folder.glob("_*.py"), ROOT / "bindings/python/fairply/_core.pyi"]:
        for node in ast.parse(path.read_text()).body:
            if getattr(node, "name", "").removeprefix("Base") in public:
                yield from member_lines(node, f"python {package}")


def javascript_members(module: str, name: str) -> Iterator[str]:
    source = (JAVASCRIPT / module).read_text()
    if found := re.search(rf"^export class {name} (?:extends (\w+))?(.*?)^}}", source, re.M | re.S):
        yield from re.findall(r"^    (?:static |get |async |\* )*([a-z]\w*)\(", found[2], re.M)
        if found[1] == "Board":
            yield from javascript_members("board.js", "Board")


def javascript_lines(module: str, owner: str) -> Iterator[str]:
    """What a module of the package exports, with the methods of its classes."""
    source = (JAVASCRIPT / module).read_text()
    yield from (f"{owner}.{name}" for name in re.findall(r"^export (?:async )?function\*? (\w+)", source, re.M))
    for names, origin in re.findall(r'^export {(.*?)}(?: from "(.*?)")?', source, re.M):
        for name in names.split(", "):
            yield f"{owner}.{name}"
            if origin:
                yield from (f"{owner}.{name}.{member}" for member in javascript_members(origin, name))
            else:
                yield from javascript_lines(f"{name}.js", f"{owner}.{name}")


def interface_lines(build: Path) -> set[str]:
    program = build / "fairply"
    options = re.findall(r"^option name (.*?) type", output_of(program, "uci", given="uci\n"), re.M)
    variants = re.findall(r"^\[(\w+)", (ROOT / "variants/builtin.ini").read_text(), re.M)
    with tempfile.TemporaryDirectory() as folder:
        return {*library_lines(Path(folder)), *command_lines(program), *route_lines(),
                *python_lines("fairply"), *python_lines("fairply.pgn"), *python_lines("fairply.arrays"),
                *javascript_lines("index.js", "javascript fairply"),
                *(f"uci option {name}" for name in options), *(f"variant {name}" for name in variants)}


def describe_library(folder: Path) -> str:
    """Builds the shared library there with its types, and returns abidw's account of it."""
    output_of("cmake", "-S", ROOT, "-B", folder, "-DCMAKE_BUILD_TYPE=Debug", "-DFAIRPLY_PROGRAM=OFF",
              f"-DCMAKE_C_FLAGS=-ffile-prefix-map={ROOT}=. -ffile-prefix-map={folder}=build")
    output_of("cmake", "--build", folder, "--target", "fairply_shared", "--parallel", "2")
    return output_of("abidw", "--suppressions", ROOT / "abi/private_types.abignore", "--exported-interfaces-only",
                     "--no-show-locs", "--no-corpus-path", "--no-comp-dir-path", "--no-elf-needed",
                     "--no-parameter-names", folder / "libfairply.so")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("release", type=Path, help="such as abi/0.2")
    options = parser.parse_args()
    options.release.mkdir(exist_ok=True)
    lines = sorted(interface_lines(options.build.resolve()))
    (options.release / "interface.txt").write_text("".join(f"{line}\n" for line in lines))
    with tempfile.TemporaryDirectory() as folder:
        (options.release / "libfairply.abi").write_text(describe_library(Path(folder)))


if __name__ == "__main__":
    main()
