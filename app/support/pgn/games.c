#include "support/pgn/games.h"

#include "support/chess/chess_text.h"

#include <fairply/text.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { USUAL_NAME_BYTES = 60 };

void require_memory(fpl_status status) {
    if (status != FPL_OK) run_out_of_memory();
}

const fpl_position *position_at(fpl_pgn_game *game, fpl_pgn_node node) {
    const fpl_position *position = NULL;
    require_memory(fpl_pgn_node_position(game, node, &position, NULL));
    return position;
}

const fpl_position *final_position(fpl_pgn_game *game) {
    return position_at(game, fpl_pgn_game_end(game));
}

/* It recurses once for each part, of which a turn has few: full hands receive no more. */
static void add_parts(buffer *out, fpl_notation notation, fpl_pgn_game *game, fpl_pgn_node before, fpl_pgn_node last) {
    fpl_pgn_node parent = fpl_pgn_node_parent(game, last);
    if (parent != before) {
        add_parts(out, notation, game, before, parent);
        buffer_add(out, ",");
    }
    buffer_add(out, name_in(notation, position_at(game, parent), fpl_pgn_node_move(game, last)).text);
}

void add_next_turn(buffer *out, fpl_notation notation, fpl_pgn_game *game, fpl_pgn_node node) {
    fpl_pgn_node last = fpl_pgn_turn_child(game, node);
    if (last != FPL_PGN_NO_NODE) add_parts(out, notation, game, node, last);
}

void add_turn(buffer *out, fpl_notation notation, fpl_pgn_game *game, fpl_pgn_node node) {
    add_parts(out, notation, game, fpl_pgn_turn_parent(game, node), node);
}

const fpl_variant *variant_of(fpl_pgn_game *game) {
    return fpl_position_variant(final_position(game));
}

const char *known_tag(const fpl_pgn_game *game, const char *name) {
    const char *value = fpl_pgn_game_tag(game, name);
    return value && *value && strcmp(value, "?") != 0 ? value : NULL;
}

const char *find_tag(const fpl_pgn_game *game, const char *wanted) {
    const char *name = NULL;
    const char *value = fpl_pgn_game_tag(game, wanted);
    if (value) return value;
    for (size_t i = 0; fpl_pgn_game_tag_at(game, i, &name, &value); i++)
        if (strcasecmp(name, wanted) == 0) return value;
    return NULL;
}

unsigned result_of(const fpl_pgn_game *game) {
    const char *result = fpl_pgn_game_result(game);
    return *result == '*' ? RESULT_NONE : *result == '0' ? RESULT_BLACK : result[1] == '/' ? RESULT_DRAW : RESULT_WHITE;
}

const char *ending_of(fpl_pgn_game *game) {
    const char *name = "";
    require_memory(fpl_pgn_game_ending(game, &name, NULL));
    return name;
}

void add_name_key(buffer *out, const char *name) {
    size_t length = fpl_name_key(name, buffer_reserve(out, USUAL_NAME_BYTES), USUAL_NAME_BYTES + 1);
    if (length > USUAL_NAME_BYTES) fpl_name_key(name, buffer_reserve(out, length), length + 1);
    out->length += length;
}

fpl_opening opening_of(const opening_source *source, const fpl_pgn_game *game, const fpl_position *last) {
    fpl_opening named = {known_tag(game, "ECO"), known_tag(game, "Opening")};
    bool asks_book = (source->overrides_tags || !named.eco || !named.name) && has_openings(source->book);
    const fpl_opening *found = asks_book ? last_opening(source->book, last) : NULL;
    if (found && source->overrides_tags) return *found;
    if (!named.eco) named.eco = found ? found->eco : "";
    if (!named.name) named.name = found ? found->name : "";
    return named;
}
