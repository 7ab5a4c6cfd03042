#include "support/pgn/formats.h"

#include "support/base/error.h"
#include "support/chess/chess_text.h"
#include "support/json/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static fpl_status add_record(buffer *out, const export_style *style, const fpl_pgn_game *game, fpl_error *error) {
    enum { USUAL_BYTES = 32 << 10 };
    for (size_t length = USUAL_BYTES;;) {
        char *end = buffer_reserve(out, length);
        size_t room = out->capacity - out->length;
        fpl_status status = (style->format == FORMAT_KIF ? fpl_pgn_game_write_kif : fpl_pgn_game_write)(
            game, style->flags, end, room, &length, error);
        if (status == FPL_ERROR_MEMORY) require_memory(status);
        if (status != FPL_OK) {
            *end = '\0';
            return status;
        }
        if (length >= room) continue;
        out->length += length;
        return FPL_OK;
    }
}

/* JSON Lines */

#ifdef HAVE_JANSSON
static int add_json_bytes(const char *bytes, size_t length, void *out) {
    buffer_add_bytes(out, bytes, length);
    return 0;
}

static void add_json_line(buffer *out, json_t *value) {
    require_memory(json_dump_callback(value, add_json_bytes, out, 0) == 0 ? FPL_OK : FPL_ERROR_MEMORY);
    buffer_add(out, "\n");
    json_decref(value);
}

static void add_json(buffer *out, const export_style *style, fpl_pgn_game *game) {
    json_t *tags = json_object();
    json_t *moves = json_array();
    const char *name = NULL;
    const char *value = NULL;
    for (size_t i = 0; fpl_pgn_game_tag_at(game, i, &name, &value); i++)
        json_object_set_new(tags, name, json_string(value));
    buffer turn = {0};
    for (fpl_pgn_node node = fpl_pgn_turn_child(game, FPL_PGN_ROOT); node; node = fpl_pgn_turn_child(game, node)) {
        buffer_clear(&turn);
        add_turn(&turn, style->notation, game, node);
        json_array_append_new(moves, json_string(turn.data));
    }
    buffer_free(&turn);
    const fpl_position *last = final_position(game);
    add_json_line(out, json_pack("{so so sI so}", "tags", tags, "moves", moves, "plies",
                                 (json_int_t)fpl_position_turns_played(last), "fen", json_fen(last, 0)));
}

void add_json_error(buffer *out, const fpl_error *error) {
    add_json_line(out, json_refusal(NULL, error));
}
#else
void add_json_error(buffer *out, const fpl_error *error) {
    (void)out;
    (void)error;
}
#endif

/* CSV */

/* A spreadsheet takes such a cell for a formula. A signed number or a lone sign is harmless. */
static bool is_like_formula(const char *text) {
    if (*text == '\t') return true;
    text += strspn(text, " \t");
    if (*text == '+' || *text == '-') return text[1 + strspn(text + 1, "0123456789.")] != '\0';
    return *text == '=' || *text == '@';
}

static void add_cell(buffer *out, const char *text) {
    bool is_quoted = text[strcspn(text, "\",;\t")] != '\0';
    if (is_quoted) buffer_add(out, "\"");
    if (is_like_formula(text)) buffer_add(out, "'");
    for (const char *quote = NULL; (quote = strchr(text, '"')) != NULL; text = quote + 1) {
        buffer_add_bytes(out, text, (size_t)(quote - text));
        buffer_add(out, "\"\"");
    }
    buffer_add(out, text);
    if (is_quoted) buffer_add(out, "\"");
}

static void add_main_line(buffer *out, const export_style *style, fpl_pgn_game *game) {
    size_t start = out->length;
    for (fpl_pgn_node node = fpl_pgn_turn_child(game, FPL_PGN_ROOT); node; node = fpl_pgn_turn_child(game, node)) {
        if (out->length > start) buffer_add(out, " ");
        add_turn(out, style->notation, game, node);
    }
}

static void add_column(buffer *out, const export_style *style, fpl_pgn_game *game, const char *name) {
    const char *tag = NULL;
    if (strcmp(name, "plies") == 0) {
        buffer_printf(out, "%zu", fpl_position_turns_played(final_position(game)));
    } else if (strcmp(name, "fen") == 0) {
        add_fen(out, final_position(game), 0);
    } else if (strcmp(name, "ending") == 0) {
        buffer_add(out, ending_of(game));
    } else if (strcmp(name, "moves") == 0) {
        add_main_line(out, style, game);
    } else if ((tag = find_tag(game, name)) != NULL) {
        buffer_add(out, tag);
    }
}

/* Without a game, the names of the columns. */
static void add_row(buffer *out, const export_style *style, fpl_pgn_game *game) {
    buffer cell = {0};
    for (const char *name = style->columns; *name; name += strlen(name) + 1) {
        buffer_clear(&cell);
        if (game) add_column(&cell, style, game, name);
        if (name != style->columns) buffer_add(out, ",");
        add_cell(out, game ? buffer_text(&cell) : name);
    }
    buffer_add(out, "\n");
    buffer_free(&cell);
}

/* Positions */

static fpl_epd_operation operation(const char *opcode, const char *operands) {
    return (fpl_epd_operation){opcode, strlen(opcode), operands, strlen(operands)};
}

/* `c9` is where tuning programs look for the result, and `sm` is the move that was played. */
static void add_epd(buffer *out, fpl_pgn_game *game, fpl_pgn_node node) {
    buffer played = {0};
    add_next_turn(&played, FPL_NOTATION_SAN, game, node);
    const fpl_position *position = position_at(game, node);
    char result[16];
    char number[16];
    char clock[16];
    snprintf(result, sizeof result, "\"%s\"", fpl_pgn_game_result(game));
    snprintf(number, sizeof number, "%" PRIu32, fpl_position_move_number(position));
    snprintf(clock, sizeof clock, "%" PRIu32, fpl_position_halfmove_clock(position));
    fpl_epd_operation operations[] = {operation("c9", result), operation("fmvn", number), operation("hmvc", clock),
                                      operation("sm", buffer_text(&played))};
    size_t count = COUNT_OF(operations) - (played.length == 0);
    size_t length = fpl_position_write_epd(position, operations, count, NULL, 0);
    fpl_position_write_epd(position, operations, count, buffer_reserve(out, length), length + 1);
    out->length += length;
    buffer_free(&played);
}

static void add_positions(buffer *out, const export_style *style, fpl_pgn_game *game) {
    for (fpl_pgn_node node = style->is_final_only ? fpl_pgn_game_end(game) : FPL_PGN_ROOT; node;
         node = fpl_pgn_turn_child(game, node)) {
        if (style->format == FORMAT_EPD)
            add_epd(out, game, node);
        else
            add_fen(out, position_at(game, node), style->format == FORMAT_SFEN ? FPL_FEN_SFEN : 0);
        buffer_add(out, "\n");
    }
}

void add_heading(buffer *out, const export_style *style) {
    if (style->format == FORMAT_CSV) add_row(out, style, NULL);
}

fpl_status add_game(buffer *out, const export_style *style, fpl_pgn_game *game, fpl_error *error) {
    if (style->format == FORMAT_PGN || style->format == FORMAT_KIF) return add_record(out, style, game, error);
    if (style->format == FORMAT_SFEN && fpl_variant_tradition(variant_of(game)) != FPL_TRADITION_SHOGI)
        return set_error(error, FPL_ERROR_VARIANT, "SFEN is for shogi and its family, and this game is %s",
                         fpl_variant_name(variant_of(game)));
    if (style->format == FORMAT_CSV) add_row(out, style, game);
    if (style->format == FORMAT_MOVES) {
        add_main_line(out, style, game);
        buffer_add(out, "\n");
    }
    if (style->format >= FORMAT_FEN) add_positions(out, style, game);
#ifdef HAVE_JANSSON
    if (style->format == FORMAT_JSONL) add_json(out, style, game);
#endif
    return FPL_OK;
}
