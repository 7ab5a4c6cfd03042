#!/bin/sh
# Builds the npm package as BUILD/fairply.tgz. Run it from the top of the source.
# usage: build.sh BUILD [CMAKE_FLAG...]
set -eu
if ! command -v emcmake >/dev/null; then
    echo "The npm package needs emscripten: install Debian's package of that name, or activate emsdk." >&2
    exit 1
fi
mkdir -p "$1/js"
build=$(cd "$1" && pwd)
shift
source=bindings/js
work=$build/js
package=$work/package
lib=$package/lib

# Runs a tool that is installed, or else the one in a package from npm.
run() {
    from=$1
    shift
    if command -v "$1" >/dev/null; then "$@"; else npm exec --yes --package "$from" -- "$@"; fi
}

# NODE_PATH is where an import of "library.wasm" is found.
bundle() {
    NODE_PATH=$work run esbuild@0.17.0 esbuild --bundle --target=es2022 --log-level=warning --loader:.wasm=base64 "$@"
}

[ -e "$work/CMakeCache.txt" ] ||
    emcmake cmake -S $source -B "$work" --log-level=NOTICE -DCMAKE_BUILD_TYPE=Release "$@" >/dev/null
cmake --build "$work" --parallel "$(getconf _NPROCESSORS_ONLN)"

rm -rf "$package"
bundle $source/library/worker.js --minify --outfile="$work/worker.txt"
for entry in $source/*/index.js; do
    name=$(basename "$(dirname "$entry")")
    bundle "$entry" --format=esm --outfile="$lib/$name.mjs"
    bundle "$entry" --format=cjs --outfile="$lib/$name.cjs"
done

# The entry fairply/light is the same JavaScript, and finds another module under the same name.
mkdir -p "$work/light"
cp "$work/light.wasm" "$work/light/library.wasm"
cp "$work/worker.txt" "$work/light"
(work=$work/light && bundle $source/library/index.js --format=esm --outfile="$lib/light.mjs" &&
    bundle $source/library/index.js --format=cjs --outfile="$lib/light.cjs")

# A plain script, unlike a module, runs in a page that is opened as a file.
bundle $source/example/play.js --outfile="$work/example/play.js"
cp $source/example/index.html "$work/example"

# TypeScript takes declarations for ES modules or for CommonJS by the nearest package.json.
run typescript@4.8.4 tsc --project $source --emitDeclarationOnly --outDir "$lib/import"
rm -r "$lib/import/example"
# The drop-in has a file of declarations of its own.
rm "$lib"/import/chess/*
cp $source/chess/index.d.ts "$lib/import/chess"
cp -R "$lib/import" "$lib/require"
echo '{"type": "module"}' >"$lib/import/package.json"

cp LICENSE package.json "$package"
cp docs/javascript.md "$package/README.md"
cd "$package"
npm pkg delete scripts
mv "$(npm pack --silent)" "$build/fairply.tgz"
