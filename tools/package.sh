#!/bin/sh
# Packs the source as an archive, or a build as a Debian package. Run it from the top of the source.
# usage: package.sh BUILD OUTPUT_FOLDER source|debian
set -eu
build=$1 output=$2 kind=$3
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
umask 022

list_sources() {
    if [ -e .git ]; then
        git ls-files -z
    else
        find . -type d \( -name __pycache__ -o -exec test -e {}/CMakeCache.txt \; \) -prune -o -type f -printf '%P\0'
    fi
}

pack_source() {
    archive=$output/fairply-$version.tar.gz
    list_sources >"$work/sources"
    LC_ALL=C sort -z "$work/sources" | tar --create --gzip --file "$archive" --owner 0 --group 0 --numeric-owner \
        --mode u+w,go=rX --transform "s,^,fairply-$version/,S" --null --files-from -
    echo "$archive"
}

# The places and forms in which Debian expects these files.
install_for_debian() {
    DESTDIR=$root cmake --install "$build" --prefix /usr --strip >/dev/null
    find "$root/usr/share/man" -type f -exec gzip -9n {} +
    mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions"
    mv "$root/usr/share/doc/fairply/LICENSE" "$root/usr/share/doc/fairply/copyright"
    printf 'fairply (%s) unstable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n' "$version" "$version" \
        "$maintainer" "$(date -Ru ${SOURCE_DATE_EPOCH:+-d "@$SOURCE_DATE_EPOCH"})" |
        gzip -9n >"$root/usr/share/doc/fairply/changelog.gz"
}

pack_debian() {
    if ! command -v dpkg-shlibdeps >/dev/null; then
        echo "The .deb needs dpkg-shlibdeps, from Debian's package dpkg-dev." >&2
        exit 1
    fi
    root=$work/debian/fairply
    maintainer=${MAINTAINER:-The fairply authors <fairply@example.org>}
    install_for_debian
    mkdir "$root/DEBIAN"
    echo "libfairply 0 fairply (>= $version)" >"$root/DEBIAN/shlibs"
    echo "activate-noawait ldconfig" >"$root/DEBIAN/triggers"
    (cd "$root" && find usr -type f -exec md5sum {} + | LC_ALL=C sort -k 2 >DEBIAN/md5sums)

    # dpkg-shlibdeps works only beside a debian/control. It cannot see libpq, which is loaded on first use.
    : >"$work/debian/control"
    depends=$(cd "$work" && find "$root" -type f \( -path '*/usr/bin/*' -o -name '*.so.*' \) \
        -exec dpkg-shlibdeps -O --warnings=0 {} +)
    architecture=$(dpkg --print-architecture)
    cat >"$root/DEBIAN/control" <<END
Package: fairply
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${depends#shlibs:Depends=}
Suggests: libpq5 (>= 14), pgn-extract
Section: misc
Priority: optional
Description: rules of chess and its variants, as a program and a C library
 Plays in a terminal or a browser, checks and searches PGN collections,
 analyses games and runs matches between engines. The static and shared
 libraries and their headers are included.
END
    package=$output/fairply_${version}_$architecture.deb
    dpkg-deb --root-owner-group --build "$root" "$package" >/dev/null
    echo "$package"
}

"pack_$kind"
