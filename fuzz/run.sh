#!/bin/sh
# Builds a fuzz target with Clang, libFuzzer and the sanitizers, and runs it. What it learns is kept in FUZZ_CORPUS, and
# an input that fails is saved beside that. Flags after SECONDS go to libFuzzer.
# usage: [FUZZ_BUILD=DIR] [FUZZ_CORPUS=DIR] [FUZZ_SANITIZE=LIST] run.sh TARGET SECONDS [FLAG...]
set -eu
here=$(cd "$(dirname "$0")" && pwd)
if [ $# -lt 2 ] || [ ! -f "$here/targets/$1.c" ]; then
    echo "usage: run.sh TARGET SECONDS [FLAG...]; the targets are" $(ls "$here/corpus") >&2
    exit 2
fi
target=$1
seconds=$2
shift 2
build=${FUZZ_BUILD:-$here/../build-fuzz}
corpus=${FUZZ_CORPUS:-$build/corpus}/$target
sanitizers=${FUZZ_SANITIZE-address,undefined}

mkdir -p "$build" "$corpus"
# The lock lets several targets run at once from one build.
# Tracing comparisons would take over half of the time; the dictionaries give the words instead.
flock "$build" cmake -S "$here/.." -B "$build" --log-level=NOTICE -DCMAKE_C_COMPILER=clang -DFAIRPLY_TESTS=ON \
    -DCMAKE_C_FLAGS_RELEASE="-O1 -fno-sanitize-coverage=trace-cmp" \
    -DFAIRPLY_SANITIZE="${sanitizers:+$sanitizers,}fuzzer-no-link"
flock "$build" cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "fuzz_$target"
[ ! -f "$here/dictionaries/$target.dict" ] || set -- "-dict=$here/dictionaries/$target.dict" "$@"
# The puzzles may be a zstd file, which may ask for a window of 128 MiB.
[ "$target" != puzzles ] || set -- -malloc_limit_mb=129 "$@"
exec "$build/fuzz/fuzz_$target" -max_total_time="$seconds" -max_len=2048 -timeout=10 -malloc_limit_mb=64 \
    -entropic=0 -print_final_stats=1 -artifact_prefix="$corpus-" "$@" "$corpus" "$here/corpus/$target"
