#!/bin/sh
# Checks the format, and runs the linters and the type checker. Needs a build with the tests.
# usage: lint.sh BUILD [PATH...]
set -eu
build=$1
shift
jobs=$(getconf _NPROCESSORS_ONLN)
python_headers=$(/usr/bin/python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')
files=$(git ls-files -co --exclude-standard -- "$@")
named() { echo "$files" | grep -E "$1" || true; }

named '\.[ch]$' | xargs -r clang-format --dry-run -Werror
named '\.py$' | xargs -r flake8
named '\.pyi$' | xargs -r flake8 --extend-ignore=E301,E302,E305,E701,E704,F821
named '\.pyi?$' | grep -v '^tests/' | xargs -r mypy --strict --no-error-summary --cache-dir "$build/mypy"
# Only Debian's own Node.js finds Debian's modules unaided.
named '\.js$' | NODE_PATH=/usr/share/nodejs xargs -r eslint
[ -z "$(named '^app/web/.*\.js$')" ] || tsc --project app/web/jsconfig.json
[ -z "$(named '^bindings/js/.*\.js$')" ] || tsc --project bindings/js --noEmit
# cppcheck takes an array that a call fills for uninitialised; the compilers and clang-tidy check that instead.
named '\.c$' | xargs -r cppcheck --quiet -j "$jobs" --error-exitcode=1 --std=c11 --inline-suppr \
    --suppress=uninitvar --suppress=legacyUninitvar \
    --enable=warning,performance,portability --library=python -Iinclude -Ibindings -Isrc -Iapp -Itests -Ifuzz \
    -DHAVE_JANSSON -DHAVE_ZLIB -DHAVE_LIBARCHIVE -DHAVE_SQLITE3 -DHAVE_LIBPQ -DFPLI_X86_BACKENDS
# With its default budget for each function, the analyser alone would take half of CI's time.
named '\.c$' | xargs -r -P "$jobs" -n 4 clang-tidy --quiet -p "$build" --extra-arg=-fno-caret-diagnostics \
    --extra-arg="-I$PWD/include" --extra-arg="-I$PWD/bindings" --extra-arg="-I$PWD/src" --extra-arg="-isystem$python_headers" \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-ignored-optimization-argument \
    --extra-arg=-Xclang --extra-arg=-analyzer-config --extra-arg=-Xclang --extra-arg=max-nodes=25000
