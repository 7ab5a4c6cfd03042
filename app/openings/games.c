/* Openings as PGN, like pgn-extract's eco.pgn: a game's tags name its last position. */
#include "io/files.h"
#include "openings/index.h"

#include <fairply/pgn.h>

static const char *tag_of(const fpl_pgn_game *game, const char *name) {
    const char *value = fpl_pgn_game_tag(game, name);
    return value ? value : "";
}

/* Joined as Lichess does: "Opening: Variation, SubVariation". A run of spaces becomes one. */
static void write_name(buffer *name, const fpl_pgn_game *game) {
    static const char *const tags[] = {"Opening", "Variation", "SubVariation"};
    for (size_t i = 0, parts = 0; i < COUNT_OF(tags); i++) {
        const char *part = tag_of(game, tags[i]);
        if (*part == '\0') continue;
        buffer_add(name, parts == 0 ? "" : parts == 1 ? ": " : ", ");
        for (; *part; part++)
            if (part[0] != ' ' || part[1] != ' ') buffer_add_bytes(name, part, 1);
        parts++;
    }
}

static fpl_status index_game(opening_index *index, fpl_pgn_game *game, fpl_pgn_place place, fpl_error *error) {
    const fpl_position *position = NULL;
    fpl_status status = fpl_pgn_node_position(game, fpl_pgn_game_end(game), &position, error);
    if (status != FPL_OK) return status;
    buffer name = {0};
    write_name(&name, game);
    if (name.length > 0) {
        index_opening(index, position, tag_of(game, "ECO"), name.data);
    } else if (fpl_position_plies(position) > 0) {
        status = set_error(error, FPL_ERROR_SYNTAX, "These moves have no Opening tag to name them");
        error->line = place.line;
        error->column = place.column;
    }
    buffer_free(&name);
    return status;
}

fpl_status read_opening_games(opening_index *index, const buffer *text, fpl_error *error) {
    fpl_pgn_reader_options options = {.size = sizeof options, .flags = FPL_PGN_SKIP_COMMENTS};
    fpl_pgn_reader *reader = NULL;
    fpl_pgn_game *game = NULL;
    fpl_status status = fpl_pgn_reader_from_memory(&reader, buffer_text(text), text->length, &options, error);
    while (status == FPL_OK && (status = fpl_pgn_reader_next(reader, &game, error)) == FPL_OK)
        status = index_game(index, game, fpl_pgn_reader_place(reader), error);
    fpl_pgn_game_free(game);
    fpl_pgn_reader_free(reader);
    return status == FPL_END ? FPL_OK : status;
}
