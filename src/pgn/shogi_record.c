/* What the readers of KIF and CSA share: finding a record, and turning what it says into tags and moves. */
#include "pgn/shogi_record.h"

#include "base/memory.h"

#include <stdio.h>

/* A record's headers may run this far before a line that proves its format. */
enum { MOST_PREFACE_BYTES = 64 << 10 };

/* Lines */

bool fpli_record_next_line(pgn_parser *parser, const char **at, slice *line) {
    const char *start = fpli_pgn_skip_space(parser, *at);
    if (start == parser->end || (*start == '[' && fpli_pgn_is_whole_tag(parser, start))) return false;
    *at = fpli_pgn_line_end(parser, start);
    *line = fpli_trimmed((slice){start, (size_t)(*at - start)});
    return true;
}

/* Finding a record */

/* 手合割 and 手数-- in Shift_JIS, which KIF files are often in. They serve only to word the error. */
static bool is_kif_in_shift_jis(const char *at) {
    return starts_with(at, "\x8E\xE8\x8D\x87\x8A\x84") || starts_with(at, "\x8E\xE8\x90\x94--");
}

record_format fpli_record_format_at(pgn_parser *parser, const char *at) {
    static line_evidence (*const judges[])(slice line) = {
        [FORMAT_KIF] = fpli_kif_evidence, [FORMAT_CSA] = fpli_csa_evidence};
    if (is_kif_in_shift_jis(at)) return FORMAT_KIF_IN_SHIFT_JIS;
    if (parser->no_record_till && at < parser->no_record_till) return FORMAT_PGN;
    for (record_format format = FORMAT_KIF; format <= FORMAT_CSA; format++) {
        const char *next = at;
        slice line;
        for (bool is_first = true; fpli_record_next_line(parser, &next, &line); is_first = false) {
            line_evidence evidence = judges[format](line);
            if (evidence == PROVES_FORMAT) return format;
            if (evidence == NOT_OF_FORMAT || (is_first && evidence != MAY_OPEN_RECORD)) break;
            parser->no_record_till = next;
            if (next - at > MOST_PREFACE_BYTES) break;
        }
    }
    return FORMAT_PGN;
}

bool fpli_record_is_over(shogi_record *self, const char *at, record_format other) {
    return self->has_ended || (self->has_started && fpli_record_format_at(self->parser, at) == other);
}

/* Tags */

static found_tag set_tag(shogi_record *self, const char *at, const char *name, const char *value) {
    fpl_pgn_game *game = self->parser->game;
    fpl_error error;
    if (fpl_pgn_game_set_tag(game, name, value, &error) == FPL_OK)
        return (found_tag){at, (text_id)(fpl_pgn_game_tag(game, name) - game->text.data)};
    fpli_pgn_fail_with(self->parser, at, &error);
    return (found_tag){0};
}

/* False if the game has the tag with another value. */
static bool add_tag(shogi_record *self, const char *at, const char *name, slice value) {
    fpl_pgn_game *game = self->parser->game;
    const char *old = fpl_pgn_game_tag(game, name);
    if (old) return slice_is(value, old) || !fpli_pgn_is_utf8(value.text, value.length);
    char *copy = fpli_copy_text(&game->allocator, value.text, value.length);
    if (!copy) {
        fpli_pgn_fail_memory(self->parser);
        return true;
    }
    /* A zero byte would end the text, so it becomes a space, as in PGN. */
    for (size_t i = 0; i < value.length; i++)
        if (copy[i] == '\0') copy[i] = ' ';
    set_tag(self, at, name, copy);
    fpli_free(&game->allocator, copy);
    return true;
}

static void skip_to_digit(slice *text) {
    while (text->length > 0 && !is_digit(*text->text)) *text = (slice){text->text + 1, text->length - 1};
}

enum { DATE_SIZE = 40 };

/* From `1999/07/15(木) 19:07:12` and its like. The time is empty if there is none. */
static bool split_date(slice text, char date[DATE_SIZE], char time[DATE_SIZE]) {
    int fields[6] = {0};
    size_t count = 0;
    for (; count < COUNT_OF(fields) && text.length > 0 && is_digit(*text.text); skip_to_digit(&text))
        fields[count++] = fpli_take_digits(&text);
    snprintf(date, DATE_SIZE, "%04d.%02d.%02d", fields[0], fields[1], fields[2]);
    snprintf(time, DATE_SIZE, "%02d:%02d:%02d", fields[3], fields[4], fields[5]);
    if (count == 3) *time = '\0';
    return count != 4 && fields[0] >= 1000 && fields[0] <= 9999 && fields[1] >= 1 && fields[1] <= 12 &&
           fields[2] >= 1 && fields[2] <= 31 && fields[3] <= 24 && fields[4] < 60 && fields[5] <= 60;
}

static bool can_name_tag(slice name) {
    slice rest = name;
    for (size_t i = 0; i < name.length; i++)
        if (!is_tag_name_byte(name.text[i])) return false;
    return name.length > 0 && name.length <= MAX_TAG_NAME_BYTES && !fpli_is_derived_tag(name) &&
           !take_prefix(&rest, OTHER_HEADER_TAG);
}

bool fpli_is_other_header(const record_header *header, slice name, slice value) {
    char date[DATE_SIZE];
    char time[DATE_SIZE];
    return header ? header->time_tag && !split_date(value, date, time) : !can_name_tag(name);
}

bool fpli_record_header(shogi_record *self, const record_header *header, slice name, slice value) {
    char date[DATE_SIZE];
    char time[DATE_SIZE];
    char tag[MAX_TAG_NAME_BYTES + 1];
    if (value.length == 0) return true;
    if (header && header->time_tag && split_date(value, date, time))
        return add_tag(self, name.text, header->tag, slice_of(date)) &&
               (!*time || add_tag(self, name.text, header->time_tag, slice_of(time)));
    if (fpli_is_other_header(header, name, value)) {
        snprintf(tag, sizeof tag, OTHER_HEADER_TAG "%d", ++self->other_headers);
        return add_tag(self, name.text, tag, (slice){name.text, (size_t)(value.text + value.length - name.text)});
    }
    if (header) return add_tag(self, name.text, header->tag, value);
    snprintf(tag, sizeof tag, "%.*s", (int)name.length, name.text);
    return add_tag(self, name.text, tag, value);
}

/* The start */

bool fpli_record_choose_variant(shogi_record *self, const char *at, const char *name) {
    pgn_parser *parser = self->parser;
    if (parser->is_skimming) return false;
    if (self->variant && !name) return true;
    const fpl_variant *assumed = parser->store->options.variant;
    const fpl_variant *variant = !name ? fpli_pgn_variant_of_tradition(parser, at, FPL_TRADITION_SHOGI)
                                 : assumed && strcmp(name, assumed->name) == 0
                                     ? assumed
                                     : fpli_pgn_find_variant(parser, at, name);
    if (!variant || variant == self->variant) return variant != NULL;
    if (self->variant)
        RECORD_FAULT(self, at, "The variant must be named above the hands and the diagram");
    else if (variant->tradition != FPL_TRADITION_SHOGI)
        fpli_pgn_fail(parser, at, FPL_ERROR_VARIANT, "The variant %s is not of the family of shogi", variant->name);
    if (parser->is_skimming) return false;
    self->variant = self->setup.variant = variant;
    self->variant_place = at;
    return fpl_setup_read_fen(&self->setup, variant->start_fen, strlen(variant->start_fen), NULL) == FPL_OK;
}

bool fpli_record_edit_start(shogi_record *self, const char *at) {
    if (!self->setup_place) self->setup_place = at;
    return fpli_record_choose_variant(self, at, NULL);
}

void fpli_record_clear_board(shogi_record *self) {
    memset(self->setup.cells, FPL_NO_PIECE, sizeof self->setup.cells);
}

void fpli_record_add_to_hand(shogi_record *self, const char *at, fpl_piece piece, int count) {
    if (!fits_in_hand(self->variant, piece)) {
        RECORD_FAULT(self, at, "In %s no %s is held in hand", self->variant->name, piece_name(self->variant, piece));
        return;
    }
    uint16_t *held = &self->setup.hands[owner_of(piece)][fpl_piece_type_of(piece)];
    if (*held + count > FPL_MAX_IN_HAND)
        RECORD_FAULT(self, at, "A hand holds at most %d pieces of a type", FPL_MAX_IN_HAND);
    else
        *held = (uint16_t)(*held + count);
}

static void set_fen_tag(shogi_record *self) {
    pgn_parser *parser = self->parser;
    size_t size = fpl_setup_write_fen(&self->setup, 0, NULL, 0) + 1;
    char *fen = fpli_resize(&parser->game->allocator, NULL, size, 1);
    if (!fen) {
        fpli_pgn_fail_memory(parser);
        return;
    }
    fpl_setup_write_fen(&self->setup, 0, fen, size);
    if (strcmp(fen, self->variant->start_fen) != 0) {
        parser->setup_tag = set_tag(self, self->setup_place, "SetUp", "1");
        parser->fen_tag = set_tag(self, self->setup_place, "FEN", fen);
    }
    fpli_free(&parser->game->allocator, fen);
}

bool fpli_record_start_moves(shogi_record *self, const char *at) {
    pgn_parser *parser = self->parser;
    if (self->has_started) return !parser->is_skimming;
    self->has_started = true;
    if (!fpli_record_choose_variant(self, at, NULL)) return false;
    if (self->rows > 0 && self->rows != self->variant->ranks)
        RECORD_FAULT(self, self->setup_place, "The board has %d ranks, and %s has %d", self->rows, self->variant->name,
                     self->variant->ranks);
    /* The reader's own variant need not be in its catalog, and gets its tag later. */
    if (self->variant != parser->store->options.variant)
        parser->variant_tag = set_tag(self, self->variant_place, "Variant", self->variant->name);
    if (self->setup_place) set_fen_tag(self);
    if (!parser->is_skimming) fpli_pgn_read_start(parser);
    return !parser->is_skimming;
}

/* The moves */

void fpli_record_close_line(shogi_record *self) {
    if (self->foul.text) fpli_pgn_fail_with(self->parser, self->foul.text, &self->foul_error);
    self->foul = (slice){0};
}

bool fpli_record_expects_move(shogi_record *self, const char *at) {
    fpli_record_close_line(self);
    if (self->has_ended) RECORD_FAULT(self, at, "This move comes after the word that ends the game");
    return fpli_record_start_moves(self, at);
}

void fpli_record_play(shogi_record *self, slice text, shogi_move move) {
    pgn_parser *parser = self->parser;
    fpl_pgn_game *game = parser->game;
    fpl_move found = FPL_PASS;
    fpl_error error;
    fpl_status status = move.to == FPL_NO_SQUARE ? fpli_pgn_test_null_move(game->position, &error)
                                                 : fpli_resolve_shogi_move(game->position, move, &found, &error);
    if (status == FPL_OK) status = fpli_pgn_play(game, found, &error);
    if (status == FPL_OK) {
        game->nodes[game->cursor].source = (uint32_t)(text.text - parser->start);
        fpli_pgn_attach_waiting(parser, FPL_PGN_BEFORE);
        self->has_comment = parser->awaits_move = false;
        return;
    }
    fpli_error_set(&self->foul_error, status, error.reason, "%s: %s", fpli_quote(text.text, text.length).text,
                   error.message);
    fpli_error_add_squares(&self->foul_error, error.squares, error.square_count);
    self->foul = text;
    if (status != FPL_ERROR_ILLEGAL) fpli_record_close_line(self);
}

void fpli_record_time(shogi_record *self, uint64_t milliseconds) {
    if (self->foul.text || self->has_ended) return;
    char text[48 + POOL_SLACK] = "";
    unsigned long long seconds = milliseconds / 1000;
    int length = snprintf(text, sizeof text, "[%%emt %llu:%02llu:%02llu.%03u", seconds / 3600, seconds / 60 % 60,
                          seconds % 60, (unsigned)(milliseconds % 1000));
    while (text[length - 1] == '0') length--;
    length -= text[length - 1] == '.';
    text[length++] = ']';
    fpli_pgn_keep_comment(self->parser, text, text + length);
}

/* A PGN comment keeps only blank lines, so each line becomes a paragraph. */
void fpli_record_comment(shogi_record *self, slice text) {
    text = fpli_trimmed(text);
    if (text.length == 0) return;
    self->parser->opens_paragraph = self->has_comment;
    fpli_pgn_keep_comment(self->parser, text.text, text.text + text.length);
    self->has_comment = true;
}

void fpli_record_result(shogi_record *self, const char *at, pgn_result result) {
    pgn_parser *parser = self->parser;
    if (self->in_variation || parser->is_skimming || (parser->result_tag.bracket || result == RESULT_UNKNOWN)) return;
    parser->result_tag = set_tag(self, at, "Result", fpli_pgn_result_text(result));
}

void fpli_record_end(shogi_record *self, const char *at, const record_ending *ending) {
    pgn_parser *parser = self->parser;
    bool had_ended = self->has_ended;
    self->has_ended = true;
    if (!fpli_record_start_moves(self, at) || had_ended) return;
    ending_effect effect = ending->effect;
    if (self->foul.text && strcmp(ending->termination, FOUL_TERMINATION) == 0) {
        fpli_pgn_warn(parser, self->foul.text, "%s. It lost the game, and is kept as a comment",
                      self->foul_error.message);
        fpli_record_comment(self, self->foul);
        self->foul = (slice){0};
        effect = MOVER_LOSES;
    }
    fpli_record_close_line(self);
    if (self->in_variation || parser->is_skimming) return;
    bool white_wins = (effect == MOVER_WINS) == (fpl_position_turn(parser->game->position) == FPL_WHITE);
    if (effect != NO_RESULT)
        fpli_record_result(self, at,
                           effect == IS_DRAWN ? RESULT_DRAW
                           : white_wins       ? RESULT_WHITE_WINS
                                              : RESULT_BLACK_WINS);
    if (!fpl_pgn_game_tag(parser->game, "Termination")) set_tag(self, at, "Termination", ending->termination);
}

static void skip_shift_jis(pgn_parser *parser) {
    fpli_pgn_fail(parser, parser->start, FPL_ERROR_SYNTAX,
                  "This is a KIF record in Shift_JIS: name its encoding, which is cp932");
    const char *at = parser->start;
    for (slice line; fpli_record_next_line(parser, &at, &line);) parser->last_text = at;
}

void fpli_read_shogi_record(pgn_parser *parser, record_format format) {
    shogi_record self = {.parser = parser};
    if (format == FORMAT_KIF_IN_SHIFT_JIS)
        skip_shift_jis(parser);
    else
        (format == FORMAT_KIF ? fpli_read_kif : fpli_read_csa)(&self);
    fpli_record_close_line(&self);
    if (!fpli_record_start_moves(&self, parser->start)) return;
    if (fpli_pgn_seek(parser->game, parser->game->end, NULL) != FPL_OK) fpli_pgn_fail_memory(parser);
    parser->result = parser->result_tag.bracket;
    parser->game->marker = fpli_pgn_result(parser->game);
}
