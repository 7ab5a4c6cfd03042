#!/bin/sh
# Installs a build under $DESTDIR and a prefix, or removes what installing it would put there.
# usage: install.sh install|uninstall BUILD PREFIX
set -eu
action=$1 build=$2 prefix=$3
[ -n "$prefix" ] || { echo "PREFIX is empty; give a folder, such as PREFIX=/usr/local" >&2 && exit 2; }

# Only bash expands the tilde in a word such as PREFIX=~/.local.
absolute() {
    case $1 in
        /* | '') printf %s "$1" ;;
        \~ | \~/*) printf %s "$HOME${1#?}" ;;
        *) printf %s "$PWD/$1" ;;
    esac
}
prefix=$(absolute "$prefix")
DESTDIR=$(absolute "${DESTDIR:-}")
export DESTDIR
umask 022

if [ "$action" = install ]; then
    cmake --install "$build" --prefix "$prefix"
else
    # CMake's manifest knows only the last prefix, so a trial installation names the files.
    trial=$(mktemp -d)
    trap 'rm -rf "$trial"' EXIT
    DESTDIR=$trial cmake --install "$build" --prefix "$prefix" >/dev/null
    (cd "$trial" && find . -depth) | while IFS= read -r path; do
        target=$DESTDIR${path#.}
        if [ ! -d "$trial/$path" ]; then
            [ -e "$target" ] || [ -L "$target" ] || continue
            echo "-- Removing: $target"
            rm -f "$target"
        else
            # Folders that others share, such as bin, stay.
            case ${path#".${prefix%/}"}/ in */*/fairply/*) rmdir "$target" 2>/dev/null || true ;; esac
        fi
    done
fi

PATH=$PATH:/sbin:/usr/sbin
if [ -z "$DESTDIR" ] && [ "$(id -u)-$(uname)" = 0-Linux ] && command -v ldconfig >/dev/null; then
    ldconfig || echo "ldconfig failed, so the loader's list of shared libraries may be out of date" >&2
fi
