/* Reads the value of a key into a definition. */
#include "catalog/keys.h"
#include "diagram/figures.h"
#include "rules/en_passant.h"
#include "variant/betza.h"

enum { LARGEST_NUMBER = 1000000 };

typedef struct value_reader {
    definition *target;
    const key *which;
    slice value;
    fpl_error *error;
} value_reader;

static fpl_status place_fault(const value_reader *reader, const char *place) {
    fpl_error_locate(reader->error, reader->value.text, (size_t)(place - reader->value.text));
    return FPL_ERROR_VARIANT;
}

#define VALUE_FAULT(reader, place, ...)                                                                                \
    (fpli_error_set((reader)->error, FPL_ERROR_VARIANT, FPL_REASON_NONE, __VA_ARGS__), place_fault(reader, place))

static fpl_status expected(const value_reader *reader, slice word, const char *what) {
    return VALUE_FAULT(reader, word.text, "%s takes %s, not %s", fpli_key_name(reader->which).text, what,
                       fpli_quote(word.text, word.length).text);
}

static fpl_status store(const value_reader *reader, const void *value) {
    const key *which = reader->which;
    for (size_t colour = FPL_WHITE; colour <= (which->is_sided ? FPL_BLACK : FPL_WHITE); colour++)
        if (which->colour == FPL_NO_COLOUR || which->colour == colour)
            memcpy((char *)reader->target + which->offset + colour * which->size, value, which->size);
    return FPL_OK;
}

/* Simple values */

static fpl_status read_switch(const value_reader *reader) {
    bool is_on = is_word(reader->value, "true");
    return is_on || is_word(reader->value, "false") ? store(reader, &is_on)
                                                    : expected(reader, reader->value, "true or false");
}

static fpl_status read_number(const value_reader *reader, uint64_t least) {
    uint64_t number = 0;
    if (!fpli_read_number(reader->value.text, reader->value.length, LARGEST_NUMBER, &number) || number < least)
        return expected(reader, reader->value,
                        least == 0 ? "a number from 0 to 1000000" : "a number from 1 to 1000000");
    return store(reader, &(int){(int)number});
}

/* A file or rank, stored as counted from `first`. */
static fpl_status read_line(const value_reader *reader, bool is_file, int first) {
    slice value = reader->value;
    uint64_t number = 0;
    if (is_file && value.length == 1 && is_letter(value.text[0]))
        number = (uint64_t)to_lower(value.text[0]) - 'a' + 1;
    else if (!fpli_read_number(value.text, value.length, FPL_MAX_FILES, &number) || number == 0)
        return expected(reader, value, is_file ? "a file from a to z or from 1 to 26" : "a rank from 1 to 26");
    return store(reader, &(int){(int)number - 1 + first});
}

static fpl_status read_result(const value_reader *reader, game_value first) {
    for (game_value value = first; value <= GAME_DRAWN; value++)
        if (is_word(reader->value, result_name(value))) return store(reader, &value);
    return expected(reader, reader->value, first == GAME_GOES_ON ? "win, loss, draw or none" : "win, loss or draw");
}

static fpl_status read_word(const value_reader *reader) {
    char choices[128];
    text_writer writer = writer_on(choices, sizeof choices);
    for (int number = 0; fpli_key_word(reader->which, number).length > 0; number++) {
        slice word = fpli_key_word(reader->which, number);
        if (number > 0) write_text(&writer, fpli_key_word(reader->which, number + 1).length > 0 ? ", " : " or ");
        const char *latest = choices + writer.length;
        write_bytes(&writer, word.text, word.length);
        finish_text(&writer);
        if (is_word(reader->value, latest)) return store(reader, &number);
    }
    return expected(reader, reader->value, choices);
}

static fpl_status read_rights(const value_reader *reader) {
    static const char letters[] = "KQkq";
    int rights = 0;
    for (size_t i = 0; i < reader->value.length && !slice_is(reader->value, "-"); i++) {
        const char *letter = memchr(letters, reader->value.text[i], sizeof letters - 1);
        if (!letter) return expected(reader, reader->value, "castling rights such as KQkq, or - for none");
        rights |= 1 << (letter - letters);
    }
    return store(reader, &rights);
}

static fpl_status copy_text(const value_reader *reader, slice text, char *out, size_t capacity) {
    if (text.length >= capacity)
        return VALUE_FAULT(reader, text.text, "This part of %s may have at most %zu bytes",
                           fpli_key_name(reader->which).text, capacity - 1);
    for (size_t at = 0, size = 0; at < text.length; at += size) {
        uint32_t character = 0;
        size = fpl_utf8_decode(text.text + at, text.length - at, &character);
        if (size == 0 || (fpli_is_control(character) && character != '\t'))
            return VALUE_FAULT(reader, text.text + at, "%s is no printable character of UTF-8",
                               fpli_quote_character(text.text + at, text.length - at).text);
    }
    for (size_t at = 0; at < text.length; at++) out[at] = (char)(text.text[at] == '\t' ? ' ' : text.text[at]);
    out[text.length] = '\0';
    return FPL_OK;
}

/* Files often give the board alone. */
static fpl_status read_fen(const value_reader *reader) {
    char *fen = reader->target->start_fen;
    fpl_status status = copy_text(reader, reader->value, fen, START_FEN_SIZE - strlen(" w"));
    if (status == FPL_OK && fen[0] && !strchr(fen, ' ')) memcpy(fen + strlen(fen), " w", sizeof " w");
    return status;
}

/* An unknown name is only a warning, since release 0.1 took any. */
static fpl_status read_tradition(const value_reader *reader) {
    fpl_tradition named = FPL_TRADITION_CHESS;
    if (fpli_tradition_named(reader->value, &named)) {
        reader->target->tradition = named;
        reader->target->states_tradition = true;
    } else {
        (void)expected(reader, reader->value, "chess, shogi, xiangqi or janggi");
    }
    return FPL_OK;
}

/* Pieces */

/* `out` has that capacity. */
static fpl_status read_moves(const value_reader *reader, slice moves, char *out, size_t capacity) {
    step_list steps;
    if (fpli_betza_read(moves, &steps, reader->error) != FPL_OK)
        return place_fault(reader, moves.text + (reader->error ? reader->error->offset : 0));
    return copy_text(reader, moves, out, capacity);
}

static fpl_status read_piece(const value_reader *reader) {
    slice value = reader->value;
    size_t index = reader->which->slot;
    bool is_custom = index >= FIRST_CUSTOM_SLOT && index < KING_SLOT;
    if (slice_is(value, "-")) {
        fpli_assign_letter(reader->target, index, 0);
        return FPL_OK;
    }
    bool has_betza = index >= FIRST_CUSTOM_SLOT && value.length >= 2 && value.text[1] == ':';
    if (value.length == 0 || !is_letter(value.text[0]) || (!has_betza && (is_custom || value.length > 1)))
        return expected(reader, value, is_custom ? "a letter and its moves, as in a:BN" : "a letter, or - for none");
    char betza[BETZA_SIZE];
    slice moves = has_betza ? (slice){value.text + 2, value.length - 2} : (slice){value.text, 0};
    /* A file loses the space that ends a line, and the fingerprint must survive one. */
    while (moves.length > 0 && moves.text[moves.length - 1] == ' ') moves.length--;
    fpl_status status = read_moves(reader, moves, betza, sizeof betza);
    if (status != FPL_OK) return status;
    fpli_assign_letter(reader->target, index, value.text[0]);
    if (has_betza) memcpy(reader->target->slots[index].betza, betza, moves.length + 1);
    en_passant_settings *en_passant = DRAFT_SETTINGS(reader->target, en_passant);
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++)
        if (en_passant->are_stated[colour])
            en_passant->takers[colour] |= fpli_slots_with_e(reader->target) & only_type((unsigned)index);
    return FPL_OK;
}

static fpl_status find_slot(const value_reader *reader, const char *letter, size_t *index) {
    *index = fpli_slot_of(reader->target, *letter);
    if (*index != 0) return FPL_OK;
    char letters[2 * LETTER_LIMIT];
    text_writer writer = writer_on(letters, sizeof letters);
    for (int known = 'a'; known <= 'z'; known++)
        if (fpli_slot_of(reader->target, (char)known) != 0) write_bytes(&writer, (char[]){' ', (char)known}, 2);
    finish_text(&writer);
    return VALUE_FAULT(reader, letter, "No piece has the letter %s: %s%s",
                       fpli_quote_character(letter, (size_t)(reader->value.text + reader->value.length - letter)).text,
                       writer.length > 0 ? "the letters are" : "none is defined", letters);
}

static fpl_status store_types(const value_reader *reader, type_set types) {
    const key *which = reader->which;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK && which->kind == VALUE_TAKERS; colour++)
        if (which->colour != fpl_opponent(colour))
            DRAFT_SETTINGS(reader->target, en_passant)->are_stated[colour] = true;
    return store(reader, &types);
}

static fpl_status read_types(const value_reader *reader) {
    type_set types = 0;
    for (const char *at = reader->value.text; at < reader->value.text + reader->value.length; at++) {
        size_t index = ALL_TOGETHER;
        if (*at == ' ' || *at == '\t' || *at == ',' || slice_is(reader->value, "-")) continue;
        if ((*at != '*' || reader->which->kind != VALUE_TYPES_OR_ALL) && find_slot(reader, at, &index) != FPL_OK)
            return FPL_ERROR_VARIANT;
        types |= only_type((unsigned)index);
    }
    if (reader->which->kind != VALUE_PAWN_TYPES) return store_types(reader, types);
    static const char *const meant[] = {"promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"};
    for (size_t i = 0; i < COUNT_OF(meant); i++) {
        key each;
        if (fpli_key_find(slice_of(meant[i]), false, &each, NULL) != NO_KEY)
            store_types(&(value_reader){.target = reader->target, .which = &each}, types);
    }
    return FPL_OK;
}

/* The name of a figure, or one character. */
static fpl_status read_figure(const value_reader *reader, slice face, char *out) {
    if (fpl_utf8_decode(face.text, face.length, &(uint32_t){0}) == face.length || fpli_figure_named(face))
        return copy_text(reader, face, out, PIECE_NAME_SIZE);
    guess nearest = {.typed = face};
    for (figure which = NO_FIGURE + 1; which < FIGURE_COUNT; which++)
        fpli_guess_offer(&nearest, fpli_figure_name(which));
    (void)expected(reader, face, "the name of a figure or one character");
    fpli_guess_add_to(&nearest, reader->error);
    return place_fault(reader, face.text);
}

/* Reads what follows the colon of a pair. */
static fpl_status read_property(const value_reader *reader, slice word, slice text, slot *piece, bool is_upgraded) {
    size_t upgrade = 0;
    uint64_t limit = 0;
    switch (reader->which->kind) {
    case VALUE_UPGRADES:
        if (text.length != 1) return expected(reader, word, "pairs of letters such as p:g");
        if (text.text[0] != '-' && find_slot(reader, text.text, &upgrade) != FPL_OK) return FPL_ERROR_VARIANT;
        piece->upgrade = (uint8_t)upgrade;
        piece->upgraded_betza[0] = '\0';
        return FPL_OK;
    case VALUE_UPGRADED_MOVES:
        piece->upgrade = 0;
        return read_moves(reader, text, piece->upgraded_betza, sizeof piece->upgraded_betza);
    case VALUE_FIGURES: return read_figure(reader, text, piece->figures[is_upgraded]);
    case VALUE_MIDDLEGAME_WORTH:
    case VALUE_ENDGAME_WORTH:
        if (!fpli_read_number(text.text, text.length, INT16_MAX, &limit))
            return expected(reader, word, "pairs such as r:1276");
        piece->stated_values[reader->which->kind == VALUE_ENDGAME_WORTH] = most((int)limit, 1);
        return FPL_OK;
    case VALUE_LIMITS:
        if (!fpli_read_number(text.text, text.length, FPL_MAX_SQUARES, &limit))
            return expected(reader, word, "pairs such as q:1");
        piece->limit = (int)limit;
        return FPL_OK;
    default: {
        fpl_status status = copy_text(reader, text, piece->names[is_upgraded], PIECE_NAME_SIZE);
        for (char *gap = piece->names[is_upgraded]; (gap = strchr(gap, '_')) != NULL;) *gap = ' ';
        return status;
    }
    }
}

/* Pairs add to what the parent says. They are read once onto a spare slot, so that a fault changes nothing. */
static fpl_status read_pairs(const value_reader *reader, bool is_rehearsal) {
    slice rest = slice_is(reader->value, "-") ? (slice){reader->value.text, 0} : reader->value;
    for (slice word = fpli_next_word(&rest); word.length > 0; word = fpli_next_word(&rest)) {
        size_t index = 0;
        slot spare = {0};
        slice pair = word;
        bool is_upgraded = is_wording(reader->which->kind) && take_prefix(&pair, "+");
        if (pair.length < 3 || pair.text[1] != ':')
            return expected(reader, word, "pairs of a letter, a colon and a value");
        fpl_status status = find_slot(reader, pair.text, &index);
        if (status == FPL_OK)
            status = read_property(reader, word, (slice){pair.text + 2, pair.length - 2},
                                   is_rehearsal ? &spare : &reader->target->slots[index], is_upgraded);
        if (status != FPL_OK) return status;
    }
    return is_rehearsal ? read_pairs(reader, false) : FPL_OK;
}

/* Regions */

static fpl_status add_squares(const value_reader *reader, slice word, region *area) {
    bool is_any_file = word.text[0] == '*';
    bool is_any_rank = word.length == 2 && word.text[1] == '*';
    uint64_t rank = 1;
    if ((!is_any_file && !is_letter(word.text[0])) ||
        (!is_any_rank && !fpli_read_number(word.text + 1, word.length - 1, 999, &rank)) || rank == 0)
        return expected(reader, word, "squares such as e4, *8 or c*");
    int file = is_any_file ? 0 : to_lower(word.text[0]) - 'a';
    const definition *size = reader->target;
    if (file >= size->files || (int)rank > size->ranks)
        (void)VALUE_FAULT(reader, word.text, "%s is off the board, which runs from a1 to %s",
                          fpli_quote(word.text, word.length).text,
                          fpl_square_name(fpl_square_at(size->files - 1, size->ranks - 1)).text);
    if (rank > FPL_MAX_RANKS) return FPL_ERROR_VARIANT;
    for (size_t i = (size_t)rank - 1; i < (is_any_rank ? FPL_MAX_RANKS : rank); i++)
        area->ranks[i] |= is_any_file ? WHOLE_RANK : 1U << file;
    return FPL_OK;
}

static fpl_status read_region(const value_reader *reader) {
    region area = {0};
    bool is_none = reader->value.length == 0 || slice_is(reader->value, "-");
    slice rest = reader->value;
    for (slice word = fpli_next_word(&rest); word.length > 0 && !is_none; word = fpli_next_word(&rest))
        if (add_squares(reader, word, &area) != FPL_OK) return FPL_ERROR_VARIANT;
    /* No mobility region means no restriction. */
    if (reader->which->kind == VALUE_ALLOWED_REGION || (reader->which->kind == VALUE_MOBILITY && !is_none))
        for (size_t rank = 0; rank < FPL_MAX_RANKS; rank++) area.ranks[rank] ^= WHOLE_RANK;
    return store(reader, &area);
}

fpl_status fpli_key_set(definition *target, const key *which, slice value, fpl_error *error) {
    const value_reader *reader = &(value_reader){target, which, value, error};
    switch (which->kind) {
    case VALUE_WIDTH: return read_line(reader, true, 1);
    case VALUE_HEIGHT: return read_line(reader, false, 1);
    case VALUE_PIECE: return read_piece(reader);
    case VALUE_SWITCH: return read_switch(reader);
    case VALUE_NUMBER: return read_number(reader, 0);
    case VALUE_COUNT: return read_number(reader, 1);
    case VALUE_FILE: return read_line(reader, true, 0);
    case VALUE_RANK: return read_line(reader, false, 0);
    case VALUE_RESULT: return read_result(reader, GAME_WON);
    case VALUE_RESULT_OR_NONE: return read_result(reader, GAME_GOES_ON);
    case VALUE_WORD: return read_word(reader);
    case VALUE_RIGHTS: return read_rights(reader);
    case VALUE_TYPES:
    case VALUE_TAKERS:
    case VALUE_CHOICES:
    case VALUE_TYPES_OR_ALL:
    case VALUE_PAWN_TYPES: return read_types(reader);
    case VALUE_REGION:
    case VALUE_ALLOWED_REGION:
    case VALUE_MOBILITY: return read_region(reader);
    case VALUE_UPGRADES:
    case VALUE_LIMITS:
    case VALUE_UPGRADED_MOVES:
    case VALUE_NAMES:
    case VALUE_FIGURES: return read_pairs(reader, true);
    case VALUE_MIDDLEGAME_WORTH:
    case VALUE_ENDGAME_WORTH: /* release 0.1 took any value, so a fault is only a warning */
        (void)read_pairs(reader, true);
        break;
    case VALUE_TITLE: return copy_text(reader, value, target->title, sizeof target->title);
    case VALUE_FAMILY: return copy_text(reader, value, target->family, sizeof target->family);
    case VALUE_FEN: return read_fen(reader);
    case VALUE_DESCRIPTION: return copy_text(reader, value, target->description, sizeof target->description);
    case VALUE_TRADITION: return read_tradition(reader);
    case VALUE_OLD_SPELLING: return fpli_set_old_spelling(target, which, value, error);
    case VALUE_IGNORED:
        (void)VALUE_FAULT(reader, value.text, "%s has no effect: it is for %s", which->parts[0], which->words);
    }
    return FPL_OK;
}
