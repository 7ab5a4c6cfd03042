#include "support/pgn/fault.h"

#include "support/files/input.h"
#include "support/pgn/games.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void add_short_name(buffer *out, const char *name) {
    size_t start = out->length;
    buffer_add_printable(out, name ? name : "?");
    if (out->length - start <= SHOWN_NAME_BYTES) return;
    for (out->length = start + SHOWN_NAME_BYTES; (out->data[out->length] & 0xC0) == 0x80;) out->length--;
    out->data[out->length] = '\0';
}

players_text name_players(const fpl_pgn_game *game) {
    const char *white = known_tag(game, "White");
    const char *black = known_tag(game, "Black");
    players_text named = {""};
    if (!white && !black) return named;
    buffer players = {0};
    add_short_name(&players, white);
    buffer_add(&players, " - ");
    add_short_name(&players, black);
    memcpy(named.text, players.data, players.length + 1);
    buffer_free(&players);
    return named;
}

void describe_fault(buffer *out, const scan_fault *fault) {
    buffer_add_printable(out, strcmp(fault->path, "-") == 0 ? "stdin" : fault->path);
    if (fault->error->line > 0) buffer_printf(out, ":%" PRIu64 ":%" PRIu64, fault->error->line, fault->error->column);
    buffer_add(out, fault->is_warning ? ": warning: " : ": ");
    if (fault->game > 0) buffer_printf(out, "game %" PRIu64 "%s", fault->game, *fault->players ? " (" : ": ");
    if (*fault->players) buffer_printf(out, "%s): ", fault->players);
    buffer_add_printable(out, fault->error->message);
    buffer_add(out, "\n");
}

void print_fault(const scan_fault *fault) {
    buffer line = {0};
    describe_fault(&line, fault);
    fputs(line.data, stderr);
    buffer_free(&line);
}

void warn_of_assumed_encoding(const char *path) {
    print_fault(&(scan_fault){path, 0, "", true, &(fpl_error){.message = ASSUMED_ENCODING_WARNING}});
}
