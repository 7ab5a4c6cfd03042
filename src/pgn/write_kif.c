/* A game of shogi's family as a KIF record. */
#include "catalog/tradition.h"
#include "notation/dialects.h"
#include "notation/fen.h"
#include "pgn/replay.h"
#include "pgn/shogi_record.h"

#include <stdio.h>

enum { MOVE_COLUMNS = 13 };

typedef struct kif_writer {
    text_writer text;
    const fpl_pgn_game *game;
    const fpl_variant *variant;
    fpl_pgn_write_flags flags;
    replay walk;
    bool is_handicap;
    uint64_t spent[2]; /* the seconds of each side so far */
} kif_writer;

static void put(kif_writer *self, const char *text) {
    write_text(&self->text, text);
}

static const char *side_name(const kif_writer *self, fpl_colour colour) {
    return (const char *const[2][2]){{"先手", "後手"}, {"下手", "上手"}}[self->is_handicap][colour];
}

/* The start */

static bool is_same_start(const fpl_setup *one, const fpl_setup *other) {
    FOR_EACH_SQUARE (square, one->variant)
        if (one->cells[square] != other->cells[square]) return false;
    return one->turn == other->turn && one->move_number == other->move_number &&
           memcmp(one->hands, other->hands, sizeof one->hands) == 0;
}

/* A diagram shows only the pieces, the hands and the turn. */
static bool fits_in_diagram(const fpl_setup *start, const fpl_setup *usual) {
    return start->parts == 0 && start->en_passant == FPL_NO_SQUARE &&
           memcmp(start->castling, usual->castling, sizeof start->castling) == 0 &&
           memcmp(start->counters, usual->counters, sizeof start->counters) == 0 &&
           memcmp(start->state, usual->state, sizeof start->state) == 0 &&
           memcmp(&start->walls, &usual->walls, sizeof start->walls) == 0;
}

/* 平手 or a handicap; NULL if the start needs a diagram. Another variant's name takes the place of both. */
static const char *name_start(kif_writer *self, const fpl_setup *start, const fpl_setup *usual, bool names_variant) {
    if (is_same_start(start, usual)) return "平手";
    for (size_t i = 0; fpli_handicap_name(i) && !names_variant; i++) {
        fpl_setup reduced = *usual;
        self->is_handicap = fpli_give_handicap(&reduced, i) && is_same_start(start, &reduced);
        if (self->is_handicap) return fpli_handicap_name(i);
    }
    return NULL;
}

static void write_hand(kif_writer *self, const fpl_setup *start, fpl_colour colour) {
    put(self, side_name(self, colour));
    put(self, "の持駒：");
    size_t before = self->text.length;
    for (size_t i = 0; fpli_shogi_hand_order(i) != FPL_NO_TYPE; i++) {
        int count = start->hands[colour][fpli_shogi_hand_order(i)];
        if (count == 0) continue;
        fpli_write_kif_piece(&self->text, self->variant, fpli_shogi_hand_order(i), false);
        if (count > 1) fpli_write_kanji_number(&self->text, count);
        put(self, "　");
    }
    put(self, self->text.length == before ? "なし\n" : "\n");
}

static void write_frame(kif_writer *self) {
    put(self, "+");
    for (int file = 0; file < self->variant->files; file++) put(self, "---");
    put(self, "+\n");
}

static void write_diagram(kif_writer *self, const fpl_setup *start) {
    const fpl_variant *variant = self->variant;
    write_hand(self, start, FPL_BLACK);
    put(self, " ");
    for (int file = variant->files; file > 0; file--) {
        put(self, " ");
        if (file < 10)
            fpli_write_wide_digits(&self->text, file);
        else
            fpli_write_number(&self->text, (uint64_t)file);
    }
    put(self, "\n");
    write_frame(self);
    for (int rank = 1; rank <= variant->ranks; rank++) {
        put(self, "|");
        for (int file = variant->files; file > 0; file--) {
            fpl_piece piece = start->cells[shogi_square(variant, file, rank)];
            put(self, piece == FPL_NO_PIECE ? " ・" : owner_of(piece) == FPL_BLACK ? "v" : " ");
            if (piece != FPL_NO_PIECE) fpli_write_kif_piece(&self->text, variant, fpl_piece_type_of(piece), true);
        }
        put(self, "|");
        fpli_write_kanji_number(&self->text, rank);
        put(self, "\n");
    }
    write_frame(self);
    write_hand(self, start, FPL_WHITE);
    if (start->move_number > 1) {
        put(self, "手数＝");
        fpli_write_number(&self->text, 2 * (uint64_t)(start->move_number - 1) + (start->turn == FPL_BLACK));
        put(self, "\n");
    }
    if (start->turn == FPL_BLACK) put(self, "後手番\n");
}

/* Headers */

static void write_header(kif_writer *self, const char *name, const char *value) {
    put(self, name);
    put(self, "：");
    put(self, value);
    put(self, "\n");
}

static bool has_form(const char *text, const char *form) {
    if (!text) return false;
    for (; *form; text++, form++)
        if (*form == '9' ? !is_digit(*text) : *text != *form) return false;
    return *text == '\0';
}

static bool has_whole_date(const fpl_pgn_game *game, const record_header *header) {
    return has_form(fpl_pgn_game_tag(game, header->tag), "9999.99.99");
}

static void write_date(kif_writer *self, const record_header *header) {
    const char *date = fpl_pgn_game_tag(self->game, header->tag);
    const char *time = fpl_pgn_game_tag(self->game, header->time_tag);
    bool has_time = has_form(time, "99:99:99");
    char text[32];
    snprintf(text, sizeof text, "%.4s/%.2s/%.2s%s%s", date, date + 5, date + 8, has_time ? " " : "",
             has_time ? time : "");
    write_header(self, header->kif, text);
}

static void write_tag(kif_writer *self, const char *name, const char *value) {
    if (fpli_is_derived_tag(slice_of(name)) || value[strspn(value, " ?.-")] == '\0') return;
    if (strcmp(name, "White") == 0 || strcmp(name, "Black") == 0 || strcmp(name, "Termination") == 0) return;
    for (const record_header *header = fpli_record_headers; header->tag; header++) {
        if (header->time_tag && !has_whole_date(self->game, header)) continue;
        if (header->time_tag && strcmp(name, header->time_tag) == 0 && has_form(value, "99:99:99")) return;
        if (strcmp(name, header->tag) != 0) continue;
        if (header->time_tag)
            write_date(self, header);
        else
            write_header(self, header->kif, value);
        return;
    }
    if (starts_with(name, OTHER_HEADER_TAG) && fpli_is_other_kif_header(slice_of(value))) {
        put(self, value);
        put(self, "\n");
    } else {
        if (!is_letter(*name)) put(self, "_");
        write_header(self, name, value);
    }
}

static fpl_status write_head(kif_writer *self, fpl_error *error) {
    const char *name = NULL;
    const char *value = NULL;
    put(self, "#KIF version=2.0 encoding=UTF-8\n");
    for (size_t i = 0; fpl_pgn_game_tag_at(self->game, i, &name, &value); i++) write_tag(self, name, value);
    fpl_setup start;
    fpli_position_store(self->walk.position, &start);
    fpl_setup usual = {.variant = self->variant};
    fpl_setup_read_fen(&usual, self->variant->start_fen, strlen(self->variant->start_fen), NULL);
    if (!fits_in_diagram(&start, &usual))
        return FAIL(error, FPL_ERROR_VARIANT, "KIF cannot write this start: its FEN says more than a diagram can");
    bool names_variant = strcmp(self->variant->name, fpli_tradition_name(FPL_TRADITION_SHOGI)) != 0;
    const char *named = name_start(self, &start, &usual, names_variant);
    if (names_variant || named)
        write_header(self, "手合割", names_variant ? fpli_kif_name_of_variant(self->variant->name) : named);
    if (!named) write_diagram(self, &start);
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        const char *player = fpl_pgn_game_tag(self->game, fpl_colour_name(colour));
        write_header(self, side_name(self, colour), player && says_something(player) ? player : "");
    }
    put(self, "手数----指手---------消費時間--\n");
    return FPL_OK;
}

/* Comments and times */

/* The move's [%emt], in whole seconds. False if it has none. */
static bool time_of(const kif_writer *self, fpl_pgn_node node, uint64_t *seconds) {
    char text[24];
    size_t length = fpl_pgn_node_command(self->game, node, "emt", text, sizeof text);
    slice rest = {text, length < sizeof text ? length : 0};
    *seconds = 0;
    if (rest.length == 0 || node == FPL_PGN_ROOT || (self->flags & (FPL_PGN_NO_CLOCKS | FPL_PGN_NO_COMMENTS)))
        return false;
    for (int field = 0; field == 0 || (field < 3 && take_prefix(&rest, ":")); field++)
        *seconds = 60 * *seconds + (uint64_t)fpli_take_digits(&rest);
    return true;
}

static void write_comment(kif_writer *self, const char *text, bool drops_time) {
    if (self->flags & FPL_PGN_NO_COMMENTS) return;
    bool drops_clocks = self->flags & FPL_PGN_NO_CLOCKS;
    const slice omitted[] = {drops_time || drops_clocks ? fpli_pgn_find_command(text, "emt") : (slice){0},
                             drops_clocks ? fpli_pgn_find_command(text, "clk") : (slice){0}};
    bool is_open = false;
    while (*text) {
        if (text == omitted[0].text || text == omitted[1].text) {
            text += omitted[text == omitted[1].text].length;
            continue;
        }
        if (!is_open && *text != ' ' && *text != '\n') put(self, "*");
        if (is_open || (*text != ' ' && *text != '\n')) {
            write_char(&self->text, *text);
            is_open = *text != '\n';
        }
        text++;
    }
    if (is_open) put(self, "\n");
}

/* Moves */

static void write_line_number(kif_writer *self, size_t number) {
    char text[32];
    snprintf(text, sizeof text, "%4zu ", number);
    put(self, text);
}

static void write_square(text_writer *writer, const fpl_variant *variant, fpl_square square) {
    fpli_write_wide_digits(writer, shogi_file(variant, square));
    fpli_write_kanji_number(writer, shogi_rank(variant, square));
}

/* False if KIF has no way to write it. */
static bool spell_move(text_writer *writer, const fpl_position *position, fpl_move move, fpl_move previous) {
    const fpl_variant *variant = position->board.variant;
    if (move == FPL_PASS) {
        write_text(writer, "パス");
        return true;
    }
    shogi_move said = {.from = fpl_move_from(move), .to = fpl_move_to(move), .type = fpl_move_new_type(move)};
    said.is_drop = fpl_move_kind_of(move) == FPL_MOVE_DROP;
    if (said.to == FPL_NO_SQUARE || (!said.is_drop && said.from == FPL_NO_SQUARE)) return false;
    said.turns_over = !said.is_drop && said.type != FPL_NO_TYPE;
    if (!said.is_drop) said.type = fpl_piece_type_of(piece_on(position, said.from));
    fpl_move meant = FPL_NO_MOVE;
    if (fpli_resolve_shogi_move(position, said, &meant, NULL) != FPL_OK || meant != move) return false;

    if (previous != FPL_NO_MOVE && fpl_move_to(previous) == said.to)
        write_text(writer, "同　");
    else
        write_square(writer, variant, said.to);
    fpli_write_kif_piece(writer, variant, said.type, false);
    write_text(writer, said.is_drop ? "打" : said.turns_over ? "成(" : "(");
    if (said.is_drop) return true;
    if (variant->files < 10 && variant->ranks < 10) {
        fpli_write_number(writer, (uint64_t)shogi_file(variant, said.from));
        fpli_write_number(writer, (uint64_t)shogi_rank(variant, said.from));
    } else {
        write_text(writer, "←");
        write_square(writer, variant, said.from);
    }
    write_char(writer, ')');
    return true;
}

static void write_time(kif_writer *self, const char *move, unsigned long long seconds, unsigned long long total) {
    int columns = 0;
    for (; *move; move++) columns += is_ascii(*move) ? 1 : is_utf8_continuation(*move) ? 0 : 2;
    char text[96];
    snprintf(text, sizeof text, "%*s(%2llu:%02llu/%02llu:%02llu:%02llu)",
             columns < MOVE_COLUMNS ? MOVE_COLUMNS - columns : 1, "", seconds / 60, seconds % 60, total / 3600,
             total / 60 % 60, total % 60);
    put(self, text);
}

/* The position goes from before the move to after it. */
static fpl_status write_move(kif_writer *self, fpl_pgn_node node, fpl_error *error) {
    const pgn_node *nodes = self->game->nodes;
    char move[64];
    text_writer spelling = writer_on(move, sizeof move);
    if (!spell_move(&spelling, self->walk.position, nodes[node].move, nodes[nodes[node].parent].move)) {
        fpl_move_write_san(self->walk.position, nodes[node].move, move, sizeof move);
        return FAIL(error, FPL_ERROR_VARIANT, "KIF has no way to write the move %s", move);
    }
    finish_text(&spelling);
    write_comment(self, text_of(self->game, nodes[node].comments[FPL_PGN_BEFORE]), false);
    write_line_number(self, nodes[node].depth);
    put(self, move);
    uint64_t seconds = 0;
    uint64_t *total = &self->spent[fpl_position_turn(self->walk.position)];
    if (time_of(self, node, &seconds)) write_time(self, move, seconds, *total += seconds);
    put(self, nodes[node].sibling && !(self->flags & FPL_PGN_NO_VARIATIONS) ? "+\n" : "\n");
    write_comment(self, text_of(self->game, nodes[node].comments[FPL_PGN_AFTER]), true);
    return replay_forward(&self->walk, nodes[node].move) ? FPL_OK : FAIL_MEMORY(error);
}

static void take_back(kif_writer *self, fpl_pgn_node node) {
    uint64_t seconds = 0;
    replay_back(&self->walk);
    if (time_of(self, node, &seconds)) self->spent[fpl_position_turn(self->walk.position)] -= seconds;
}

/* NULL if no word says it. */
static const char *ending_word(const kif_writer *self, ending_effect effect) {
    const char *said = fpl_pgn_game_tag(self->game, "Termination");
    fpl_outcome shown = fpl_position_outcome(self->walk.position);
    if (!said || !says_something(said)) said = shown.termination == FPL_CHECKMATE ? "checkmate" : "normal";
    for (const record_ending *each = fpli_record_endings; each->termination; each++)
        if (each->kif && each->effect == effect && is_named(slice_of(said), each->termination)) return each->kif;
    return NULL;
}

/* The position stands at the end of the main line. */
static void write_ending(kif_writer *self) {
    pgn_result result = fpli_pgn_result(self->game);
    fpl_colour winner = result == RESULT_WHITE_WINS ? FPL_WHITE : FPL_BLACK;
    ending_effect effect = result == RESULT_UNKNOWN                           ? NO_RESULT
                           : result == RESULT_DRAW                            ? IS_DRAWN
                           : winner == fpl_position_turn(self->walk.position) ? MOVER_WINS
                                                                              : MOVER_LOSES;
    const char *word = ending_word(self, effect);
    size_t plies = self->game->nodes[self->game->end].depth;
    if (word) {
        write_line_number(self, plies + 1);
        put(self, word);
        put(self, "\n");
    }
    if (!word && effect == NO_RESULT) return;
    put(self, "まで");
    fpli_write_number(&self->text, plies);
    put(self, "手で");
    if (effect == MOVER_WINS || effect == MOVER_LOSES) {
        put(self, side_name(self, winner));
        put(self, "の勝ち");
    } else {
        put(self, word ? word : "引き分け");
    }
    put(self, "\n");
}

/* Each line is written to its end. The next variation is the latest on the way back that is still unwritten. */
static fpl_status write_moves(kif_writer *self, fpl_error *error) {
    const pgn_node *nodes = self->game->nodes;
    write_comment(self, text_of(self->game, nodes[FPL_PGN_ROOT].comments[FPL_PGN_AFTER]), false);
    for (fpl_pgn_node node = FPL_PGN_ROOT;; node = nodes[node].sibling) {
        fpl_status status = FPL_OK;
        if (node != FPL_PGN_ROOT) {
            put(self, "\n変化：");
            fpli_write_number(&self->text, nodes[node].depth);
            put(self, "手\n");
            status = write_move(self, node, error);
        }
        while (status == FPL_OK && nodes[node].child) status = write_move(self, node = nodes[node].child, error);
        if (status != FPL_OK) return status;
        if (node == self->game->end) write_ending(self);
        if (self->flags & FPL_PGN_NO_VARIATIONS) return FPL_OK;
        for (; node != FPL_PGN_ROOT && !nodes[node].sibling; node = nodes[node].parent) take_back(self, node);
        if (node == FPL_PGN_ROOT) return FPL_OK;
        take_back(self, node);
    }
}

fpl_status fpl_pgn_game_write_kif(const fpl_pgn_game *game, fpl_pgn_write_flags flags, char *out, size_t capacity,
                                  size_t *length, fpl_error *error) {
    kif_writer self = {
        .text = writer_on(out, capacity), .game = game, .variant = game->position->board.variant, .flags = flags};
    if (self.variant->tradition != FPL_TRADITION_SHOGI)
        return FAIL(error, FPL_ERROR_VARIANT, "KIF is for shogi and its family, and this game is %s",
                    self.variant->name);
    if (fpli_replay_start(&self.walk, game->position, error) != FPL_OK) return FPL_ERROR_MEMORY;
    fpl_status status = write_head(&self, error);
    if (status == FPL_OK) status = write_moves(&self, error);
    fpl_position_free(self.walk.position);
    put(&self, "\n");
    if (status == FPL_OK) *length = finish_text(&self.text);
    return status;
}
