/* KIF, the format of Kakinoki Yoshikazu's programs. */
#include "pgn/shogi_record.h"

#include <stdio.h>

enum { MOST_HEADER_NAME_BYTES = MAX_TAG_NAME_BYTES };

typedef enum line_kind {
    LINE_OTHER,
    LINE_SKIPPED,   /* # ... */
    LINE_COMMENT,   /* *... and the bookmark &... */
    LINE_HEADER,    /* 先手：... */
    LINE_HANDICAP,  /* 手合割：平手 */
    LINE_HAND,      /* 先手の持駒：金二 */
    LINE_FRAME,     /* of a diagram, and its numbers */
    LINE_ROW,       /* |v香v桂 ・ ...|一 */
    LINE_TURN,      /* 後手番 */
    LINE_PLY,       /* 手数＝171 */
    LINE_RULER,     /* 手数----指手-- */
    LINE_MOVE,      /* or an ending */
    LINE_SUMMARY,   /* まで85手で先手の勝ち */
    LINE_VARIATION, /* 変化：9手 */
} line_kind;

typedef struct kif_reader {
    shogi_record *record;
    int first_number; /* of the moves; 0 before the first */
    int plies_before; /* the diagram */
    int handicap;     /* its index, or -1 */
    const char *handicap_place;
    bool has_hand[2];
} kif_reader;

static void skip_space(slice *text) {
    size_t space = fpli_space_length(text->text, text->length);
    *text = (slice){text->text + space, text->length - space};
}

/* 下手 and 上手 are the players of a handicap game. */
static fpl_colour take_side(slice *text) {
    if (take_prefix(text, "先手") || take_prefix(text, "下手")) return FPL_WHITE;
    return take_prefix(text, "後手") || take_prefix(text, "上手") ? FPL_BLACK : FPL_NO_COLOUR;
}

static bool take_side_mark(slice *text) {
    return take_prefix(text, "▲") || take_prefix(text, "△") || take_prefix(text, "☗") || take_prefix(text, "☖");
}

/* A name in Japanese may have an ASCII colon after it. */
static bool split_header(slice line, slice *name, slice *value) {
    for (size_t at = 1; at < line.length && at <= MOST_HEADER_NAME_BYTES; at++) {
        slice rest = {line.text + at, line.length - at};
        if (!take_prefix(&rest, "：") && (is_ascii(*line.text) || !take_prefix(&rest, ":"))) continue;
        *name = fpli_trimmed((slice){line.text, at});
        *value = fpli_trimmed(rest);
        return true;
    }
    return false;
}

/* The number of a move line, after which the text stands at the move. 0 if it is no such line. */
static int take_move_number(slice *text) {
    slice rest = *text;
    int number = rest.length > 0 && is_digit(*rest.text) ? fpli_take_digits(&rest) : 0;
    bool is_apart = take_prefix(&rest, ".") || fpli_space_length(rest.text, rest.length) > 0;
    skip_space(&rest);
    take_side_mark(&rest);
    if (number == 0 || !is_apart) return 0;
    *text = rest;
    return number;
}

static bool has_only_numbers(slice line) {
    size_t count = 0;
    for (; line.length > 0 && fpli_take_digits(&line) > 0; count++) skip_space(&line);
    return line.length == 0 && count > 1;
}

static line_kind kind_of(slice line) {
    slice rest = line;
    slice name;
    slice value;
    if (line.length == 0 || *line.text == '#') return LINE_SKIPPED;
    if (*line.text == '*' || *line.text == '&') return LINE_COMMENT;
    if (*line.text == '|') return LINE_ROW;
    if (take_prefix(&rest, "+--") || has_only_numbers(line)) return LINE_FRAME;
    if (take_move_number(&rest) > 0) return LINE_MOVE;
    if (take_prefix(&rest, "手数--")) return LINE_RULER;
    if (take_prefix(&rest, "手数＝") || take_prefix(&rest, "手数=")) return LINE_PLY;
    if (take_prefix(&rest, "まで")) return LINE_SUMMARY;
    bool has_side = take_side(&rest) != FPL_NO_COLOUR;
    if (has_side && slice_is(rest, "番")) return LINE_TURN;
    if (slice_is(line, "盤面反転") || slice_is(line, "盤面回転")) return LINE_SKIPPED;
    if (!split_header(line, &name, &value)) return LINE_OTHER;
    if (has_side && (take_prefix(&rest, "の持駒") || take_prefix(&rest, "の持ち駒"))) return LINE_HAND;
    return slice_is(name, "手合割") ? LINE_HANDICAP : slice_is(name, "変化") ? LINE_VARIATION : LINE_HEADER;
}

static const record_header *find_header(slice name) {
    for (const record_header *header = fpli_record_headers; header->tag; header++)
        if (slice_is(name, header->kif)) return header;
    return NULL;
}

bool fpli_is_other_kif_header(slice line) {
    slice name;
    slice value;
    return fpli_trimmed(line).text == line.text && *line.text != '[' && kind_of(line) == LINE_HEADER &&
           split_header(line, &name, &value) && fpli_is_other_header(find_header(name), name, value);
}

line_evidence fpli_kif_evidence(slice line) {
    switch (kind_of(line)) {
    case LINE_HANDICAP:
    case LINE_HAND:
    case LINE_VARIATION:
    case LINE_RULER: return PROVES_FORMAT;
    case LINE_OTHER: /* KI2's moves, so that they are refused and not skipped */
    case LINE_MOVE:
        if (take_move_number(&line) == 0 && !take_side_mark(&line)) return NOT_OF_FORMAT;
        return fpli_take_digits(&line) > 0 && fpli_take_kanji_number(&line) > 0 ? PROVES_FORMAT : NOT_OF_FORMAT;
    case LINE_SKIPPED:
    case LINE_HEADER:
    case LINE_FRAME: return MAY_OPEN_RECORD;
    case LINE_COMMENT:
    case LINE_ROW: return MAY_BE_WITHIN_RECORD;
    default: return NOT_OF_FORMAT;
    }
}

/* The start */

static bool read_header(shogi_record *record, slice line) {
    slice name;
    slice value;
    split_header(line, &name, &value);
    return fpli_record_header(record, find_header(name), name, value);
}

static void read_handicap(kif_reader *self, slice line) {
    slice name;
    slice value;
    split_header(line, &name, &value);
    self->handicap_place = line.text;
    if (value.length == 0 || slice_is(value, "平手") || slice_is(value, "その他")) return;
    for (int i = 0; fpli_handicap_name((size_t)i); i++)
        if (slice_is(value, fpli_handicap_name((size_t)i))) self->handicap = i;
    if (self->handicap >= 0) return;
    slice ours = fpli_variant_of_kif_name(value);
    char variant[FPL_MAX_VARIANT_NAME_BYTES + 1];
    snprintf(variant, sizeof variant, "%.*s", (int)(ours.length < sizeof variant ? ours.length : 0), ours.text);
    if (*variant && is_ascii(*variant))
        fpli_record_choose_variant(self->record, value.text, variant);
    else
        self->handicap = INT32_MAX; /* an error, unless a diagram shows what it means */
}

static void read_hand(shogi_record *record, slice line) {
    slice name;
    slice rest;
    split_header(line, &name, &rest);
    fpl_colour colour = take_side(&name);
    if (!fpli_record_edit_start(record, line.text)) return;
    memset(record->setup.hands[colour], 0, sizeof record->setup.hands[colour]);
    if (slice_is(rest, "なし")) return;
    for (; rest.length > 0 && !record->parser->is_skimming; skip_space(&rest)) {
        const char *at = rest.text;
        fpl_piece_type type = fpli_take_kif_piece(record->variant, &rest);
        int count = fpli_take_kanji_number(&rest);
        if (count == 0) count = fpli_take_digits(&rest);
        if (type == FPL_NO_TYPE)
            RECORD_FAULT(record, at, "%s is no piece of %s",
                         fpli_quote_character(at, (size_t)(line.text + line.length - at)).text, record->variant->name);
        else
            fpli_record_add_to_hand(record, at, fpl_piece_of(colour, type), count > 0 ? count : 1);
    }
}

static void read_row(shogi_record *record, slice line) {
    if (!fpli_record_edit_start(record, line.text)) return;
    const fpl_variant *variant = record->variant;
    if (record->rows++ == 0) fpli_record_clear_board(record);
    slice rest = {line.text + 1, line.length - 1};
    int files = 0;
    for (skip_space(&rest); rest.length > 0 && *rest.text != '|'; skip_space(&rest), files++) {
        if (take_prefix(&rest, "・")) continue;
        fpl_colour colour = *rest.text == 'v' ? FPL_BLACK : FPL_WHITE;
        if (colour == FPL_BLACK || *rest.text == '^') rest = (slice){rest.text + 1, rest.length - 1};
        fpl_piece_type type = fpli_take_kif_piece(variant, &rest);
        if (type == FPL_NO_TYPE) {
            RECORD_FAULT(record, rest.text, "%s is no piece of %s",
                         fpli_quote_character(rest.text, rest.length > 0 ? rest.length : 1).text, variant->name);
            return;
        }
        fpl_square square = shogi_square(variant, variant->files - files, record->rows);
        if (square != FPL_NO_SQUARE) record->setup.cells[square] = fpl_piece_of(colour, type);
    }
    if (files != variant->files)
        RECORD_FAULT(record, line.text, "This rank has %d squares, and one of %s has %d: mend it, or name the variant",
                     files, variant->name, variant->files);
}

/* A diagram overrules the handicap's pieces. The one who gives a handicap moves first, unless a line says otherwise. */
static bool start_moves(kif_reader *self, const char *at, fpl_colour turn) {
    shogi_record *record = self->record;
    if (record->has_started || !fpli_record_choose_variant(record, at, NULL))
        return fpli_record_start_moves(record, at);
    if (self->handicap >= 0 && record->rows == 0) {
        fpli_record_edit_start(record, self->handicap_place);
        if (self->handicap == INT32_MAX || !fpli_give_handicap(&record->setup, (size_t)self->handicap))
            RECORD_FAULT(record, self->handicap_place, "This handicap is unknown in %s: give a diagram of the board",
                         record->variant->name);
    }
    if (self->handicap >= 0 && self->handicap != INT32_MAX) record->setup.turn = FPL_BLACK;
    if (turn != FPL_NO_COLOUR && fpli_record_edit_start(record, at)) record->setup.turn = turn;
    if (self->plies_before > 0 && fpli_record_edit_start(record, at))
        record->setup.move_number = (uint32_t)(self->plies_before + (record->setup.turn == FPL_WHITE)) / 2 + 1;
    return fpli_record_start_moves(record, at);
}

/* The moves */

/* `( 0:16/00:00:16)`: this move's time, and the total, which may be missing. A record with no clock has zeros. */
static bool read_time(shogi_record *record, slice *text) {
    uint64_t milliseconds[2] = {0, 0};
    for (size_t part = 0; part < 2; part++) {
        for (int field = 0; field < 3; field++) {
            skip_space(text);
            milliseconds[part] = 60 * milliseconds[part] + 1000 * (uint64_t)fpli_take_digits(text);
            if (!take_prefix(text, ":")) break;
        }
        if (take_prefix(text, "."))
            for (uint64_t unit = 100; text->length > 0 && is_digit(*text->text); unit /= 10, text->length--)
                milliseconds[part] += unit * (uint64_t)(*text->text++ - '0');
        skip_space(text);
        if (!take_prefix(text, "/")) break;
    }
    if (!take_prefix(text, ")")) return false;
    if (milliseconds[0] | milliseconds[1]) fpli_record_time(record, milliseconds[0]);
    return true;
}

/* A plus says that a variation follows. */
static void read_rest_of_move(shogi_record *record, slice rest) {
    skip_space(&rest);
    const char *at = rest.text;
    bool is_sound = !take_prefix(&rest, "(") || read_time(record, &rest);
    skip_space(&rest);
    take_prefix(&rest, "+");
    skip_space(&rest);
    if (is_sound && take_prefix(&rest, "*"))
        fpli_record_comment(record, rest);
    else if (!is_sound || (rest.length > 0 && *rest.text != '#'))
        RECORD_FAULT(record, at, "Only a time such as ( 0:16/00:00:16) may follow a move");
}

/* ７六, or 76. */
static bool take_numbers(slice *text, int *file, int *rank) {
    *file = fpli_take_digits(text);
    *rank = fpli_take_kanji_number(text);
    if (*rank == 0 && *file > 10 && *file < 100) {
        *rank = *file % 10;
        *file /= 10;
    }
    return *file > 0 && *rank > 0;
}

static fpl_status take_target(const fpl_pgn_game *game, slice *text, fpl_square *out, fpl_error *error) {
    int file = 0;
    int rank = 0;
    bool has_numbers = take_numbers(text, &file, &rank);
    bool is_same = take_prefix(text, "同") || take_prefix(text, "仝");
    skip_space(text);
    if (has_numbers) return fpli_require_shogi_square(game->position->board.variant, file, rank, out, error);
    if (!is_same) return FAIL(error, FPL_ERROR_SYNTAX, "write a move like ７六歩(77), 同　銀(31) or ５五角打");
    *out = game->cursor == FPL_PGN_ROOT ? FPL_NO_SQUARE : fpl_move_to(game->nodes[game->cursor].move);
    return *out != FPL_NO_SQUARE ? FPL_OK : FAIL(error, FPL_ERROR_SYNTAX, "同 needs a move before it");
}

/* (77), or on a large board (←10十). */
static fpl_status take_origin(const fpl_variant *variant, slice *text, fpl_square *out, fpl_error *error) {
    slice rest = *text;
    int file = 0;
    int rank = 0;
    skip_space(&rest);
    if (!take_prefix(&rest, "(") && !take_prefix(&rest, "（")) return FPL_OK;
    take_prefix(&rest, "←");
    if (!take_numbers(&rest, &file, &rank) || !(take_prefix(&rest, ")") || take_prefix(&rest, "）"))) return FPL_OK;
    *text = rest;
    return fpli_require_shogi_square(variant, file, rank, out, error);
}

static fpl_status take_move(const fpl_pgn_game *game, slice *text, shogi_move *move, fpl_error *error) {
    const fpl_variant *variant = game->position->board.variant;
    *move = (shogi_move){.from = FPL_NO_SQUARE, .to = FPL_NO_SQUARE};
    if (take_prefix(text, "パス")) return FPL_OK;
    fpl_status status = take_target(game, text, &move->to, error);
    if (status != FPL_OK) return status;
    move->type = fpli_take_kif_piece(variant, text);
    if (move->type == FPL_NO_TYPE) return FAIL(error, FPL_ERROR_SYNTAX, "it names no piece of %s", variant->name);
    move->is_drop = take_prefix(text, "打");
    move->turns_over = !move->is_drop && !take_prefix(text, "不成") && take_prefix(text, "成");
    if (move->is_drop) return FPL_OK;
    status = take_origin(variant, text, &move->from, error);
    if (status == FPL_OK && move->from == FPL_NO_SQUARE)
        return FAIL(error, FPL_ERROR_SYNTAX, "it needs its origin, such as (77), or 打 for a drop");
    return status;
}

static void read_move(kif_reader *self, slice line) {
    shogi_record *record = self->record;
    slice rest = line;
    int number = take_move_number(&rest);
    if (self->first_number == 0) self->first_number = number;
    const char *at = rest.text;
    for (const record_ending *ending = fpli_record_endings; ending->termination; ending++) {
        if (!ending->kif || !take_prefix(&rest, ending->kif)) continue;
        fpli_record_end(record, at, ending);
        return;
    }
    if (!fpli_record_expects_move(record, at)) return;
    shogi_move move;
    fpl_error error;
    slice whole = rest;
    if (take_move(record->parser->game, &rest, &move, &error) != FPL_OK) {
        fpli_error_set(&error, error.status, error.reason, "%s is no move: %s",
                       fpli_quote(whole.text, whole.length).text, error.message);
        fpli_pgn_fail_with(record->parser, at, &error);
        return;
    }
    fpli_record_play(record, (slice){at, (size_t)(rest.text - at)}, move);
    read_rest_of_move(record, rest);
}

/* The only word of the result in some records. */
static void read_summary(shogi_record *record, slice line) {
    fpli_record_close_line(record);
    for (slice at = line; at.length > 0; at = (slice){at.text + 1, at.length - 1}) {
        slice rest = at;
        fpl_colour side = take_side(&rest);
        if (side == FPL_NO_COLOUR) {
            if (take_prefix(&rest, "引き分け") || take_prefix(&rest, "千日手") || take_prefix(&rest, "持将棋"))
                fpli_record_result(record, line.text, RESULT_DRAW);
            continue;
        }
        take_prefix(&rest, "の");
        if (!take_prefix(&rest, "反則")) take_prefix(&rest, "入玉");
        bool wins = take_prefix(&rest, "勝");
        if (wins || take_prefix(&rest, "負"))
            fpli_record_result(record, line.text, wins == (side == FPL_WHITE) ? RESULT_WHITE_WINS : RESULT_BLACK_WINS);
    }
    record->has_ended = true;
}

static void close_variation(shogi_record *record, const char *at) {
    pgn_parser *parser = record->parser;
    fpli_record_close_line(record);
    if (parser->waiting_comment)
        fpli_pgn_warn(parser, at, "The variation above has no move, so its comment is left out");
    parser->waiting_comment = 0;
}

/* A variation replaces the move of that number in the line just read, or in the lines that lead to it. */
static void read_variation(kif_reader *self, slice line) {
    shogi_record *record = self->record;
    pgn_parser *parser = record->parser;
    fpl_pgn_game *game = parser->game;
    slice name;
    slice value;
    split_header(line, &name, &value);
    close_variation(record, line.text);
    record->in_variation = parser->awaits_move = true;
    record->has_ended = record->has_comment = false;
    if (parser->is_skimming) return;
    int depth = fpli_take_digits(&value) - self->first_number;
    if (self->first_number == 0 || depth < 0 || (uint32_t)depth > game->nodes[game->cursor].depth) {
        RECORD_FAULT(record, line.text, "The line above has no move of that number for this variation to replace");
        return;
    }
    fpl_pgn_node node = game->cursor;
    while (game->nodes[node].depth > (uint32_t)depth) node = game->nodes[node].parent;
    /* What might have followed the ending must not lengthen the game, so it starts with the last move again. */
    bool follows_game = node == game->end && node != FPL_PGN_ROOT;
    fpl_error error;
    fpl_status status = fpli_pgn_seek(game, follows_game ? game->nodes[node].parent : node, &error);
    if (status == FPL_OK && follows_game) status = fpli_pgn_play(game, game->nodes[node].move, &error);
    if (status != FPL_OK) fpli_pgn_fail_with(parser, line.text, &error);
}

/* Lines */

/* False if the line belongs to the next record. */
static bool read_head_line(kif_reader *self, line_kind kind, slice line) {
    shogi_record *record = self->record;
    if (record->has_started) return false;
    if (kind == LINE_HEADER) return read_header(record, line);
    if (kind == LINE_HANDICAP) {
        if (self->handicap_place) return false;
        read_handicap(self, line);
    } else if (kind == LINE_HAND) {
        bool *has_hand = &self->has_hand[take_side(&(slice){line.text, line.length})];
        if (*has_hand) return false;
        *has_hand = true;
        read_hand(record, line);
    } else if (kind == LINE_ROW) {
        read_row(record, line);
    } else if (kind == LINE_PLY) {
        if (!take_prefix(&line, "手数＝")) take_prefix(&line, "手数=");
        self->plies_before = fpli_take_digits(&line);
    }
    return true;
}

static void refuse_line(shogi_record *record, slice line) {
    if (take_side_mark(&(slice){line.text, line.length}))
        RECORD_FAULT(record, line.text, "These moves are in the format KI2, which is not read: save the game as KIF");
    else
        RECORD_FAULT(record, line.text, "%s is no header, move or comment of KIF",
                     fpli_quote(line.text, line.length).text);
}

void fpli_read_kif(shogi_record *record) {
    pgn_parser *parser = record->parser;
    kif_reader self = {.record = record, .handicap = -1};
    fpl_colour turn = FPL_NO_COLOUR;
    const char *at = parser->start;
    for (slice line; fpli_record_next_line(parser, &at, &line);) {
        line_kind kind = kind_of(line);
        if (kind == LINE_SKIPPED) continue;
        if (kind == LINE_RULER && record->has_started) break;
        if (kind == LINE_OTHER && fpli_record_is_over(record, line.text, FORMAT_CSA)) break;
        if (kind >= LINE_HEADER && kind <= LINE_PLY && !read_head_line(&self, kind, line)) break;
        if (kind >= LINE_RULER) start_moves(&self, line.text, turn);
        switch (kind) {
        case LINE_OTHER: refuse_line(record, line); break;
        case LINE_COMMENT: fpli_record_comment(record, (slice){line.text + 1, line.length - 1}); break;
        case LINE_TURN: turn = take_side(&line); break;
        case LINE_MOVE: read_move(&self, line); break;
        case LINE_SUMMARY: read_summary(record, line); break;
        case LINE_VARIATION: read_variation(&self, line); break;
        default: break;
        }
        parser->last_text = at;
    }
    start_moves(&self, parser->start, turn);
    close_variation(record, parser->last_text);
}
