#include "notation/fen.h"
#include "rules/counting.h"
#include "rules/gating.h"

static bool is_absent(slice field) {
    uint32_t character = 0;
    return fpl_utf8_decode(field.text, field.length, &character) == field.length &&
           (field.length == 0 || fpli_is_dash(character));
}

static fpl_status read_turn(const fen_reader *reader, slice field, fpl_setup *setup) {
    if (field.length == 0) return FEN_FAULT(reader, field.text, "FEN side to move: it is missing; add w or b");
    char letter = to_lower(field.text[0]);
    if (letter == 'r' && setup->variant->tradition == FPL_TRADITION_XIANGQI) letter = 'w'; /* Red */
    if (field.length != 1 || (letter != 'w' && letter != 'b'))
        return FEN_FAULT(reader, field.text, "FEN side to move: %s is neither w nor b", QUOTE(field));
    setup->turn = letter == 'w' ? FPL_WHITE : FPL_BLACK;
    return FPL_OK;
}

/* A right that names no rook is kept as it stands, for validation to drop. */
static void grant_right(fpl_setup *setup, fpl_colour colour, char letter) {
    const fpl_variant *variant = setup->variant;
    int rank = has_castling_rank(variant) ? castling_rank(variant, colour) : 0;
    fpl_square rook = FPL_NO_SQUARE;
    fpl_wing wing = letter == 'k' ? FPL_KINGSIDE : FPL_QUEENSIDE;
    if (letter == 'k' || letter == 'q') {
        if (!variant->is_chess960) rook = home_of_rook(variant, colour, wing);
        if (rook == FPL_NO_SQUARE) rook = fpli_outermost_rook(setup, colour, wing);
        if (rook == FPL_NO_SQUARE) rook = fpl_square_at(wing == FPL_KINGSIDE ? variant->files - 1 : 0, rank);
    } else {
        fpl_square king = fpli_back_rank_king(setup, colour);
        rook = fpl_square_at(letter - 'a', rank);
        wing = wing_of(king != FPL_NO_SQUARE ? king : home_of_king(variant, colour), rook);
    }
    fpl_square *right = &setup->castling[colour][wing];
    if (*right == FPL_NO_SQUARE || !is_castling_partner(variant, setup->cells[*right], colour)) *right = rook;
}

/* A king and a rook that are both on gates may castle. */
static void grant_gated_rights(fpl_setup *setup, fpl_colour colour) {
    const fpl_variant *variant = setup->variant;
    unsigned gates = setup->state[word_of_gates(variant, colour)];
    fpl_square king = fpli_back_rank_king(setup, colour);
    if (!SETTINGS(variant, castling)->is_allowed || king == FPL_NO_SQUARE) return;
    const fpl_square *rights = setup->castling[colour];
    bool has_right = rights[FPL_KINGSIDE] != FPL_NO_SQUARE || rights[FPL_QUEENSIDE] != FPL_NO_SQUARE;
    if (!has_right && !(gates >> fpl_square_file(king) & 1)) return;
    for (uint64_t files = gates; files;) {
        int file = (int)take_first(&files);
        if (is_castling_partner(variant, setup->cells[fpl_square_at(file, fpl_square_rank(king))], colour))
            grant_right(setup, colour, (char)('a' + file));
    }
}

static fpl_status read_castling(const fen_reader *reader, slice field, fpl_setup *setup) {
    if (is_absent(field)) return FPL_OK;
    for (size_t i = 0; i < field.length; i++) {
        char letter = to_lower(field.text[i]);
        if (letter == '-') continue; /* some programs hold each right's place, as in K--q */
        if (letter != 'k' && letter != 'q' && !(is_lower(letter) && letter - 'a' < setup->variant->files))
            return FEN_FAULT(reader, field.text + i, "FEN castling rights: %s is not K, Q or a file of the board",
                             fpli_quote_character(field.text + i, field.length - i).text);
        fpl_colour colour = is_upper(field.text[i]) ? FPL_WHITE : FPL_BLACK;
        if (letter < 'k' && fpli_gates_matter(setup, colour))
            setup->state[word_of_gates(setup->variant, colour)] |= (uint16_t)(1U << (letter - 'a'));
        else
            grant_right(setup, colour, letter);
    }
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK && has_gates(setup->variant); colour++)
        grant_gated_rights(setup, colour);
    return FPL_OK;
}

fpl_status fpl_setup_read_castling(fpl_setup *setup, const char *text, size_t length, fpl_error *error) {
    if (length == 0) text = "";
    fen_reader reader = {text, {text, length}, error};
    fpl_setup read = *setup;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        read.castling[colour][FPL_KINGSIDE] = read.castling[colour][FPL_QUEENSIDE] = FPL_NO_SQUARE;
        if (has_gates(read.variant)) read.state[word_of_gates(read.variant, colour)] = 0;
    }
    fpl_status status = read_castling(&reader, reader.rest, &read);
    if (status == FPL_OK) *setup = read;
    return status;
}

/* In a variant the squares that a piece passed, and the one where it stands, may be run together. */
static fpl_status read_en_passant(const fen_reader *reader, slice field, fpl_setup *setup) {
    if (is_absent(field)) return FPL_OK;
    const fpl_variant *variant = setup->variant;
    slice rest = field;
    fpl_square first = fpli_take_named_square(variant, &rest);
    fpl_square last = first;
    while (rest.length > 0 && !is_orthodox(variant) && variant_has_square(variant, last))
        last = fpli_take_named_square(variant, &rest);
    if (rest.length > 0 || !variant_has_square(variant, last))
        return FEN_FAULT(reader, field.text, "FEN en passant square: %s is not on the board", QUOTE(field));
    fpl_colour mover = last_mover(setup);
    bool ends_first = fpl_piece_colour(setup->cells[first]) == mover &&
                      (mover == FPL_BLACK || fpl_piece_colour(setup->cells[last]) != mover);
    setup->en_passant = ends_first ? last : first;
    if (first != last) setup->passer = ends_first ? first : last;
    return FPL_OK;
}

static fpl_status read_counter(const fen_reader *reader, slice field, const char *name, uint32_t *counter) {
    uint64_t value = 0;
    if (!fpli_read_number(field.text, field.length, FPL_MAX_COUNTER, &value))
        return FEN_FAULT(reader, field.text, "FEN %s: %s is not a number from 0 to %d", name, QUOTE(field),
                         FPL_MAX_COUNTER);
    *counter = (uint32_t)value;
    return FPL_OK;
}

/* A semicolon may be glued to the last field, as in perft suites. It ends the fields, as a comment does. */
static slice next_field(fen_reader *reader) {
    slice field = fpli_next_word(&reader->rest);
    const char *end = starts_epd_comment(field) ? field.text : memchr(field.text, ';', field.length);
    if (!end) return field;
    reader->rest = (slice){end, (size_t)(reader->rest.text + reader->rest.length - end)};
    return (slice){field.text, (size_t)(end - field.text)};
}

/* An EPD operation may stand in a counter's place. Its opcode starts with a letter; a lone letter is taken for a
 * mistyped counter unless a semicolon follows. */
static fpl_status read_optional_counter(fen_reader *reader, const char *name, uint32_t *counter) {
    fen_reader ahead = *reader;
    slice field = next_field(&ahead);
    if (field.length == 0) return FPL_OK;
    if (is_letter(field.text[0]) && (field.length > 1 || memchr(ahead.rest.text, ';', ahead.rest.length)))
        return FPL_OK;
    *reader = ahead;
    return is_absent(field) ? FPL_OK : read_counter(reader, field, name, counter);
}

static size_t numbers_ahead(fen_reader reader) {
    size_t count = 0;
    uint64_t value = 0;
    for (slice field = next_field(&reader); fpli_read_number(field.text, field.length, UINT32_MAX, &value);
         field = next_field(&reader))
        count++;
    return count;
}

/* Variants leave out the fields that they have no use for, as in shogi's `w 0 1`. */
static slice next_optional_field(fen_reader *reader, const fpl_variant *variant) {
    if (is_orthodox(variant)) return next_field(reader);
    fen_reader ahead = *reader;
    slice field = next_field(&ahead);
    size_t numbers = numbers_ahead(*reader);
    if (numbers == 3) next_field(reader); /* makruk's counting limit */
    return numbers > 0 || memchr(field.text, '+', field.length) ? (slice){reader->rest.text, 0} : next_field(reader);
}

/* `3+2` is what each side still needs, and `+0+1` what it has given. */
static fpl_status read_checks(fen_reader *reader, fpl_setup *setup) {
    const fpl_variant *variant = setup->variant;
    fen_reader ahead = *reader;
    slice field = next_field(&ahead);
    bool were_given = field.length > 0 && field.text[0] == '+';
    const char *start = field.text + were_given;
    const char *end = field.text + field.length;
    const char *plus = memchr(start, '+', (size_t)(end - start));
    if (!plus || is_orthodox(variant) || memchr(field.text, '=', field.length)) return FPL_OK;
    *reader = ahead;
    if (!variant->has_counters)
        return FEN_FAULT(reader, field.text, "FEN check counts: %s has no place, since checkCounting is off",
                         QUOTE(field));
    slice parts[2] = {{start, (size_t)(plus - start)}, {plus + 1, (size_t)(end - plus - 1)}};
    for (int colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        uint64_t count = 0;
        uint64_t limit = were_given ? variant->start[colour].counter : FPL_MAX_CHECKS;
        if (!fpli_read_number(parts[colour].text, parts[colour].length, limit, &count))
            return FEN_FAULT(reader, parts[colour].text, "FEN check counts: %s is not a number from 0 to %d",
                             QUOTE(parts[colour]), (int)limit);
        setup->counters[colour] = (uint16_t)(were_given ? limit - count : count);
    }
    return FPL_OK;
}

/* A number in place of the en passant square is the limit, if both counters follow. */
static fpl_status read_counting_limit(fen_reader *reader, fpl_setup *setup, bool *is_given) {
    fen_reader ahead = *reader;
    slice field = next_field(&ahead);
    fen_reader further = ahead;
    next_field(&further);
    slice last = next_field(&further);
    uint64_t limit = 0;
    *is_given = has_counting(setup->variant) && field.length > 0 && is_digit(field.text[0]) &&
                !memchr(field.text, '+', field.length) && last.length > 0 && is_digit(last.text[0]);
    if (!*is_given) return FPL_OK;
    *reader = ahead;
    if (!fpli_read_number(field.text, field.length, MOST_COUNTED_PLIES, &limit))
        return FEN_FAULT(reader, field.text, "FEN counting limit: %s is not a number from 0 to %d", QUOTE(field),
                         MOST_COUNTED_PLIES);
    setup->state[SETTINGS(setup->variant, counting)->limit] = (uint16_t)limit;
    *is_given = limit > 0;
    return FPL_OK;
}

static fpl_status read_state(fen_reader *reader, fpl_setup *setup) {
    FOR_EACH_RULE (each, setup->variant->rules.all) {
        fen_reader ahead = *reader;
        slice value = (*each)->field_name ? next_field(&ahead) : (slice){0};
        if (value.length == 0 || !take_prefix(&value, (*each)->field_name) || !take_prefix(&value, "=")) continue;
        *reader = ahead;
        if (!(*each)->read_field(setup, value))
            return FEN_FAULT(reader, value.text, "FEN field %s: %s does not fit this position", (*each)->field_name,
                             QUOTE(value));
    }
    return FPL_OK;
}

fpl_status fpli_fen_read_fields(fen_reader *reader, const fpl_variant *variant, const char *text, size_t length,
                                fpl_setup *setup, fpl_error *error) {
    if (length == 0) text = "";
    *reader = (fen_reader){text, {text, length}, error};
    if (length > FPL_MAX_FEN_BYTES)
        return FAIL(error, FPL_ERROR_LIMIT, "A FEN has at most %d bytes", FPL_MAX_FEN_BYTES);
    fpli_setup_clear(setup, variant);
    if (fpli_is_sfen(variant, reader->rest)) return fpli_sfen_read(reader, setup);
    fpl_status status = fpli_fen_read_placement(reader, next_field(reader), setup);
    if (status == FPL_OK) status = read_turn(reader, next_field(reader), setup);
    if (status == FPL_OK) status = read_castling(reader, next_optional_field(reader, variant), setup);
    bool is_counting = false;
    if (status == FPL_OK) status = read_counting_limit(reader, setup, &is_counting);
    slice passed = status == FPL_OK && !is_counting ? next_optional_field(reader, variant) : (slice){text, 0};
    if (status == FPL_OK) status = read_en_passant(reader, passed, setup);
    if (status == FPL_OK) status = read_checks(reader, setup);
    if (status == FPL_OK) status = read_optional_counter(reader, "halfmove clock", &setup->halfmove_clock);
    if (status == FPL_OK) status = read_optional_counter(reader, "move number", &setup->move_number);
    if (status == FPL_OK) status = read_checks(reader, setup);
    if (status == FPL_OK) status = read_state(reader, setup);
    /* Within a turn, the passage is that of the side to move. */
    if (status == FPL_OK && setup->parts > 0) status = read_en_passant(reader, passed, setup);
    if (is_counting) {
        setup->state[SETTINGS(variant, counting)->count] =
            (uint16_t)least((int)setup->halfmove_clock, MOST_COUNTED_PLIES);
        setup->halfmove_clock = 0;
    }
    return status;
}

static fpl_status read_epd_counters(fen_reader *reader, fpl_setup *setup) {
    fpl_epd_operation operation;
    fpl_status status = FPL_OK;
    while (status == FPL_OK && (status = fpli_epd_next_operation(reader, &operation)) == FPL_OK) {
        slice opcode = {operation.opcode, operation.opcode_length};
        slice operands = {operation.operands, operation.operands_length};
        if (slice_is(opcode, "hmvc")) status = read_counter(reader, operands, "hmvc", &setup->halfmove_clock);
        if (slice_is(opcode, "fmvn")) status = read_counter(reader, operands, "fmvn", &setup->move_number);
    }
    return status == FPL_END ? FPL_OK : status;
}

fpl_status fpl_setup_read_fen(fpl_setup *setup, const char *text, size_t length, fpl_error *error) {
    fen_reader reader;
    fpl_setup read = {.allocator = setup->allocator};
    fpl_status status = fpli_fen_read_fields(&reader, setup->variant, text, length, &read, error);
    if (status == FPL_OK) status = read_epd_counters(&reader, &read);
    if (status != FPL_OK) return status;
    if (read.move_number == 0) read.move_number = 1;
    *setup = read;
    return FPL_OK;
}

static bool has_pawn_on_rank(const fpl_setup *setup, fpl_colour colour, int rank) {
    for (int file = 0; file < setup->variant->files; file++) {
        fpl_piece piece = setup->cells[fpl_square_at(file, rank_for(setup->variant, colour, rank))];
        if (fpl_piece_colour(piece) == colour && setup->variant->pieces[fpl_piece_type_of(piece)].kind == KIND_PAWN)
            return true;
    }
    return false;
}

fpl_status fpli_fen_read_start(fpl_variant *variant, fpl_setup *setup, fpl_error *error) {
    *setup = (fpl_setup){.variant = variant};
    variant->has_walls |= variant->start_fen[strcspn(variant->start_fen, "* ")] == '*';
    fpl_status status = fpl_setup_read_fen(setup, variant->start_fen, strlen(variant->start_fen), error);
    /* A right that cannot be used is not written with the definition, so it must set no home. */
    fpl_setup usable = *setup;
    if (status == FPL_OK) fpli_validate_castling(&usable, &(fault_list){0});
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK && status == FPL_OK; colour++) {
        start_facts *facts = &variant->start[colour];
        if (variant->king != FPL_NO_TYPE)
            facts->kings = (int)fpli_setup_find(setup, fpl_piece_of(colour, variant->king), NULL, 0);
        facts->has_pawn_on_first_rank = has_pawn_on_rank(setup, colour, 0);
        facts->has_pawn_on_last_rank = has_pawn_on_rank(setup, colour, variant->ranks - 1);
        facts->counter = setup->counters[colour];
        for (fpl_wing wing = FPL_KINGSIDE; wing <= FPL_QUEENSIDE; wing++) {
            fpl_square rook = usable.castling[colour][wing];
            if (rook == FPL_NO_SQUARE) continue;
            facts->partners[wing] = rook;
            facts->castler = fpli_back_rank_king(setup, colour);
        }
    }
    return status;
}

fpl_status fpl_position_from_fen(fpl_position **out, const fpl_variant *variant, const char *text, size_t length,
                                 const fpl_position_options *options, fpl_error *error) {
    fpl_setup setup = {.variant = variant};
    fpl_status status = fpl_setup_read_fen(&setup, text, length, error);
    return status == FPL_OK ? fpl_position_from_setup(out, &setup, options, error) : status;
}

fpl_status fpl_position_new(fpl_position **out, const fpl_variant *variant, const fpl_position_options *options,
                            fpl_error *error) {
    return fpl_position_from_fen(out, variant, variant->start_fen, strlen(variant->start_fen), options, error);
}
