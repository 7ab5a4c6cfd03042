#include "base/text.h"
#include "pgn/pgn_game.h"

#include <fairply/notation.h>

enum { LINE_WIDTH = 79 };

static const char *const roster[][2] = {{"Event", "?"}, {"Site", "?"},  {"Date", "????.??.??"}, {"Round", "?"},
                                        {"White", "?"}, {"Black", "?"}, {"Result", "*"}};

static void write_tag(text_writer *writer, const char *name, const char *value) {
    write_char(writer, '[');
    write_text(writer, name);
    write_text(writer, " \"");
    for (; *value; value++) {
        if (*value == '"' || *value == '\\') write_char(writer, '\\');
        write_char(writer, (char)((unsigned char)*value < ' ' ? ' ' : *value));
    }
    write_text(writer, "\"]\n");
}

static void write_tags(text_writer *writer, const fpl_pgn_game *game) {
    for (size_t i = 0; i < COUNT_OF(roster); i++) {
        const char *value = fpl_pgn_game_tag(game, roster[i][0]);
        write_tag(writer, roster[i][0], value ? value : roster[i][1]);
    }
    for (size_t i = 0; i < game->tag_count; i++) {
        bool is_written = false;
        for (size_t j = 0; j < COUNT_OF(roster); j++) is_written |= strcmp(game->tags[i].name, roster[j][0]) == 0;
        if (!is_written) write_tag(writer, game->tags[i].name, game->tags[i].value);
    }
    write_char(writer, '\n');
}

static void write_token(text_writer *writer, size_t *column, const char *token) {
    bool wraps = *column + 1 + strlen(token) > LINE_WIDTH;
    if (*column > 0) write_char(writer, wraps ? '\n' : ' ');
    *column = (wraps || *column == 0 ? 0 : *column + 1) + strlen(token);
    write_text(writer, token);
}

fpl_status fpl_pgn_game_write(const fpl_pgn_game *game, fpl_pgn_write_flags flags, char *out, size_t capacity,
                              size_t *length, fpl_error *error) {
    fpl_position *position = NULL;
    if (fpl_position_clone(&position, game->line, error) != FPL_OK) return FPL_ERROR_MEMORY;
    while (fpl_position_plies(position) > 0) fpl_position_undo(position);
    text_writer writer = writer_on(out, capacity);
    write_tags(&writer, game);
    size_t column = 0;
    for (size_t i = 0; i < fpl_position_plies(game->line); i++) {
        char token[FPL_MOVE_TEXT_SIZE];
        bool is_white = fpl_position_turn(position) == FPL_WHITE;
        if (is_white || i == 0) {
            text_writer number = writer_on(token, sizeof token);
            fpli_write_number(&number, fpl_position_move_number(position));
            write_text(&number, is_white ? "." : "...");
            finish_text(&number);
            write_token(&writer, &column, token);
        }
        fpl_move move = fpl_position_move_at(game->line, i);
        (flags & FPL_PGN_LONG_ALGEBRAIC ? fpl_long_algebraic_write : fpl_san_write)(position, move, token,
                                                                                    sizeof token);
        write_token(&writer, &column, token);
        fpl_position_play_unchecked(position, move);
    }
    const char *result = fpl_pgn_game_tag(game, "Result");
    write_token(&writer, &column, result ? result : "*");
    write_text(&writer, "\n\n");
    fpl_position_free(position);
    *length = finish_text(&writer);
    return FPL_OK;
}
