#include "base/text.h"
#include "pgn/pgn_game.h"

#include <fairply/notation.h>

enum { MAX_TAG_BYTES = 4096 };

typedef struct pgn_reader {
    const char *text;
    size_t at, length;
    bool is_whole;
    fpl_pgn_game *game;
    fpl_error *error;
} pgn_reader;

static fpl_status located(const pgn_reader *reader, size_t offset, fpl_status status) {
    if (status != FPL_OK) fpli_error_locate(reader->error, reader->text, offset);
    return status;
}

/* Skips white space, and returns the next byte or 0 at the end. */
static char peek(pgn_reader *reader) {
    reader->at += fpli_space_length(reader->text + reader->at, reader->length - reader->at);
    return (char)(reader->at < reader->length ? reader->text[reader->at] : 0);
}

static bool skip_past(pgn_reader *reader, const char *ends) {
    while (reader->at < reader->length)
        if (strchr(ends, reader->text[reader->at++])) return true;
    return false;
}

static fpl_status read_tag(pgn_reader *reader) {
    char pair[MAX_TAG_BYTES];
    text_writer writer = writer_on(pair, sizeof pair);
    const char *text = reader->text;
    size_t start = reader->at++;
    peek(reader);
    for (; reader->at < reader->length && !strchr(" \t\r\n\"]", text[reader->at]); reader->at++)
        write_char(&writer, text[reader->at]);
    write_char(&writer, '\0');
    size_t value = writer.length;
    bool is_sound = value > 1 && peek(reader) == '"';
    for (reader->at++; is_sound && reader->at < reader->length && !strchr("\"\n", text[reader->at]); reader->at++) {
        if (text[reader->at] == '\\' && reader->at + 1 < reader->length && strchr("\\\"", text[reader->at + 1]))
            reader->at++;
        write_char(&writer, text[reader->at]);
    }
    is_sound = is_sound && reader->at < reader->length && text[reader->at++] == '"' && peek(reader) == ']';
    if (!is_sound || finish_text(&writer) >= sizeof pair)
        return located(reader, start,
                       FAIL(reader->error, FPL_ERROR_SYNTAX, "A tag is written [Name \"value\"], in under %d bytes",
                            MAX_TAG_BYTES));
    reader->at++;
    reader->is_whole &= !fpl_pgn_game_tag(reader->game, pair);
    return located(reader, start, fpl_pgn_game_set_tag(reader->game, pair, pair + value, reader->error));
}

static fpl_status set_start(pgn_reader *reader) {
    const char *name = fpl_pgn_game_tag(reader->game, "Variant");
    const char *fen = fpl_pgn_game_tag(reader->game, "FEN");
    const fpl_variant *variant = name && strstr(name, "960") ? fpl_variant_chess960() : fpl_variant_standard();
    if (name && !variant->is_chess960 && strcmp(name, "Standard") != 0 && strcmp(name, "From Position") != 0)
        return located(
            reader, 0,
            FAIL(reader->error, FPL_ERROR_VARIANT, "The variant %s is unknown", fpli_quote(name, strlen(name)).text));
    if (!fen) fen = variant->start_fen;
    fpl_position *start = NULL;
    fpl_status status = fpl_position_from_fen(&start, variant, fen, strlen(fen), NULL, reader->error);
    if (status != FPL_OK) return located(reader, 0, status);
    fpl_position_free(reader->game->line);
    reader->game->line = start;
    return FPL_OK;
}

/* Skips a comment or a variation. */
static fpl_status skip_aside(pgn_reader *reader) {
    size_t start = reader->at;
    size_t depth = 0;
    reader->is_whole = false;
    do {
        char c = reader->text[reader->at++];
        if (c == ';') skip_past(reader, "\r\n");
        if (c == '{' && !skip_past(reader, "}")) depth++;
        depth += (size_t)((c == '(') - (c == ')'));
    } while (depth > 0 && reader->at < reader->length);
    if (depth == 0) return FPL_OK;
    return located(reader, start,
                   FAIL(reader->error, FPL_ERROR_SYNTAX, "This %c is never closed", reader->text[start]));
}

/* FPL_END after the result. */
static fpl_status read_word(pgn_reader *reader) {
    size_t start = reader->at;
    do reader->at++;
    while (reader->at < reader->length && !strchr(" \t\r\n{(;$", reader->text[reader->at]));
    slice word = {reader->text + start, reader->at - start};
    static const char *const results[] = {"1-0", "0-1", "1/2-1/2", "*"};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        if (!slice_is(word, results[i])) continue;
        fpl_status status = fpl_pgn_game_set_tag(reader->game, "Result", results[i], reader->error);
        return status == FPL_OK ? FPL_END : status;
    }
    bool has_move = false;
    for (size_t i = 0; i < word.length; i++) {
        has_move |= is_letter(word.text[i]) || (word.text[i] == '0' && memchr(word.text, '-', word.length));
        reader->is_whole &= is_letter(word.text[i]) || is_digit(word.text[i]) || strchr(".-=+#", word.text[i]);
    }
    if (!has_move || slice_is(word, "e.p.")) return FPL_OK;
    fpl_move move = FPL_NO_MOVE;
    fpl_status status = fpl_move_read(reader->game->line, word.text, word.length, 0, &move, reader->error);
    if (status == FPL_OK) status = fpl_position_play(reader->game->line, move, reader->error);
    return located(reader, start, status);
}

static fpl_status read_game(pgn_reader *reader) {
    fpl_status status = FPL_OK;
    while (status == FPL_OK && peek(reader) == '[') status = read_tag(reader);
    if (status == FPL_OK) status = set_start(reader);
    for (char next = 0; status == FPL_OK && (next = peek(reader)) != 0 && next != '[';)
        status = strchr("{(;", next) ? skip_aside(reader) : read_word(reader);
    if (status != FPL_OK && status != FPL_END) return status;
    peek(reader);
    reader->is_whole &= reader->at == reader->length;
    return FPL_OK;
}

fpl_status fpl_pgn_game_read(fpl_pgn_game **out, const char *text, size_t length, bool *is_whole, fpl_error *error) {
    pgn_reader reader = {.text = text, .length = length, .is_whole = true, .error = error};
    fpl_position *start = NULL;
    fpl_status status = fpl_position_new(&start, fpl_variant_standard(), NULL, error);
    if (status == FPL_OK) status = fpl_pgn_game_new(&reader.game, start, error);
    fpl_position_free(start);
    if (status == FPL_OK) status = read_game(&reader);
    if (status != FPL_OK) {
        fpl_pgn_game_free(reader.game);
        return status;
    }
    *is_whole = reader.is_whole;
    *out = reader.game;
    return FPL_OK;
}
