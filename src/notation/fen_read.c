#include "notation/fen.h"

#define QUOTE(word) fpli_quote((word).text, (word).length).text

static bool is_absent(slice field) {
    uint32_t character = 0;
    return fpli_utf8_decode(field.text, field.length, &character) == field.length &&
           (field.length == 0 || fpli_is_dash(character));
}

static fpl_status read_rank(const fen_reader *reader, slice text, int rank, fpl_setup *setup) {
    const fpl_variant *variant = setup->variant;
    uint64_t file = 0;
    for (size_t at = 0; at < text.length;) {
        size_t digits = 0;
        while (at + digits < text.length && is_digit(text.text[at + digits])) digits++;
        /* No run on a narrow board has two digits: there, 44 is two runs. */
        if (digits > 1 && variant->files < 10) digits = 1;
        uint64_t run = 1;
        if (digits > 0 && (!fpli_read_number(text.text + at, digits, 999, &run) || text.text[at] == '0'))
            return FEN_FAULT(reader, text.text + at, "FEN placement: %s in rank %d is no number of empty squares",
                             fpli_quote(text.text + at, digits).text, rank + 1);
        fpl_piece piece = fpl_piece_from_letter(text.text[at]);
        if (digits == 0 && !variant_has_type(variant, fpl_piece_type_of(piece)))
            return FEN_FAULT(reader, text.text + at, "FEN placement: %s in rank %d is no piece",
                             fpli_quote_character(text.text + at, text.length - at).text, rank + 1);
        if (file < (uint64_t)variant->files) setup->cells[fpl_square_at((int)file, rank)] = piece;
        file += run;
        at += digits > 0 ? digits : 1;
    }
    if (file == (uint64_t)variant->files) return FPL_OK;
    return FEN_FAULT(reader, text.text, "FEN placement: rank %d has %d square%s, and needs %d", rank + 1, (int)file,
                     file == 1 ? "" : "s", variant->files);
}

static fpl_status read_placement(const fen_reader *reader, slice field, fpl_setup *setup) {
    if (field.length == 0) return FEN_FAULT(reader, field.text, "The FEN is empty");
    if (field.text[field.length - 1] == '/') field.length--;
    int ranks = 1;
    for (size_t i = 0; i < field.length; i++) ranks += field.text[i] == '/';
    if (ranks != setup->variant->ranks)
        return FEN_FAULT(reader, field.text, "FEN placement: %s has %d rank%s, and needs %d", QUOTE(field), ranks,
                         ranks == 1 ? "" : "s", setup->variant->ranks);
    fpl_status status = FPL_OK;
    for (size_t start = 0, end = 0; ranks > 0 && status == FPL_OK; start = ++end) {
        while (end < field.length && field.text[end] != '/') end++;
        status = read_rank(reader, (slice){field.text + start, end - start}, --ranks, setup);
    }
    return status;
}

static fpl_status read_turn(const fen_reader *reader, slice field, fpl_setup *setup) {
    if (field.length == 0) return FEN_FAULT(reader, field.text, "FEN side to move: it is missing; add w or b");
    char letter = to_lower(field.text[0]);
    if (field.length != 1 || (letter != 'w' && letter != 'b'))
        return FEN_FAULT(reader, field.text, "FEN side to move: %s is neither w nor b", QUOTE(field));
    setup->turn = letter == 'w' ? FPL_WHITE : FPL_BLACK;
    return FPL_OK;
}

fpl_square fpli_back_rank_king(const fpl_setup *setup, fpl_colour colour) {
    for (int file = 0; file < setup->variant->files; file++) {
        fpl_square square = fpl_square_at(file, rank_for(setup->variant, colour, 0));
        if (setup->cells[square] == fpl_piece_of(colour, FPL_KING)) return square;
    }
    return FPL_NO_SQUARE;
}

fpl_square fpli_outermost_rook(const fpl_setup *setup, fpl_colour colour, fpl_wing wing) {
    int files = setup->variant->files;
    for (int i = 0; i < files; i++) {
        fpl_square square =
            fpl_square_at(wing == FPL_KINGSIDE ? files - 1 - i : i, rank_for(setup->variant, colour, 0));
        if (setup->cells[square] == fpl_piece_of(colour, FPL_KING)) break;
        if (setup->cells[square] == fpl_piece_of(colour, FPL_ROOK)) return square;
    }
    return FPL_NO_SQUARE;
}

/* A right that names no rook is kept as it stands, for validation to drop. */
static void grant_right(fpl_setup *setup, fpl_colour colour, char letter) {
    const fpl_variant *variant = setup->variant;
    fpl_square rook = FPL_NO_SQUARE;
    fpl_wing wing = letter == 'k' ? FPL_KINGSIDE : FPL_QUEENSIDE;
    if (letter == 'k' || letter == 'q') {
        if (variant->is_chess960) rook = fpli_outermost_rook(setup, colour, wing);
        if (rook == FPL_NO_SQUARE) rook = home_of_rook(variant, colour, wing);
    } else {
        fpl_square king = fpli_back_rank_king(setup, colour);
        rook = fpl_square_at(letter - 'a', rank_for(variant, colour, 0));
        wing = wing_of(king != FPL_NO_SQUARE ? king : home_of_king(variant, colour), rook);
    }
    fpl_square *right = &setup->castling[colour][wing];
    if (*right == FPL_NO_SQUARE || setup->cells[*right] != fpl_piece_of(colour, FPL_ROOK)) *right = rook;
}

static fpl_status read_castling(const fen_reader *reader, slice field, fpl_setup *setup) {
    if (is_absent(field)) return FPL_OK;
    for (size_t i = 0; i < field.length; i++) {
        char letter = to_lower(field.text[i]);
        if (letter == '-') continue; /* some programs hold each right's place, as in K--q */
        if (letter != 'k' && letter != 'q' && !(is_lower(letter) && letter - 'a' < setup->variant->files))
            return FEN_FAULT(reader, field.text + i, "FEN castling rights: %s is not K, Q or a file of the board",
                             fpli_quote_character(field.text + i, field.length - i).text);
        grant_right(setup, is_upper(field.text[i]) ? FPL_WHITE : FPL_BLACK, letter);
    }
    return FPL_OK;
}

static fpl_status read_en_passant(const fen_reader *reader, slice field, fpl_setup *setup) {
    if (is_absent(field)) return FPL_OK;
    setup->en_passant = fpl_square_read(field.text, field.length);
    if (variant_has_square(setup->variant, setup->en_passant)) return FPL_OK;
    return FEN_FAULT(reader, field.text, "FEN en passant square: %s is not on the board", QUOTE(field));
}

static fpl_status read_counter(const fen_reader *reader, slice field, const char *name, uint32_t *counter) {
    uint64_t value = 0;
    if (!fpli_read_number(field.text, field.length, FPL_MAX_COUNTER, &value))
        return FEN_FAULT(reader, field.text, "FEN %s: %s is not a number from 0 to %d", name, QUOTE(field),
                         FPL_MAX_COUNTER);
    *counter = (uint32_t)value;
    return FPL_OK;
}

/* A semicolon may be glued to the last field, as in perft suites. */
static slice next_field(fen_reader *reader) {
    slice field = fpli_next_word(&reader->rest);
    const char *end = memchr(field.text, ';', field.length);
    if (!end) return field;
    reader->rest = (slice){end, (size_t)(reader->rest.text + reader->rest.length - end)};
    return (slice){field.text, (size_t)(end - field.text)};
}

/* An EPD operation may stand in a counter's place. Its opcode has several characters, the first a letter. */
static fpl_status read_optional_counter(fen_reader *reader, const char *name, uint32_t *counter) {
    fen_reader ahead = *reader;
    slice field = next_field(&ahead);
    if (field.length == 0 || (field.length > 1 && is_letter(field.text[0]))) return FPL_OK;
    *reader = ahead;
    return is_absent(field) ? FPL_OK : read_counter(reader, field, name, counter);
}

fpl_status fpli_fen_read_fields(fen_reader *reader, const fpl_variant *variant, const char *text, size_t length,
                                fpl_setup *setup, fpl_error *error) {
    if (length == 0) text = "";
    *reader = (fen_reader){text, {text, length}, error};
    if (length > FPL_MAX_FEN_BYTES)
        return FAIL(error, FPL_ERROR_LIMIT, "A FEN has at most %d bytes", FPL_MAX_FEN_BYTES);
    fpli_setup_clear(setup, variant);
    fpl_status status = read_placement(reader, next_field(reader), setup);
    if (status == FPL_OK) status = read_turn(reader, next_field(reader), setup);
    if (status == FPL_OK) status = read_castling(reader, next_field(reader), setup);
    if (status == FPL_OK) status = read_en_passant(reader, next_field(reader), setup);
    if (status == FPL_OK) status = read_optional_counter(reader, "halfmove clock", &setup->halfmove_clock);
    if (status == FPL_OK) status = read_optional_counter(reader, "move number", &setup->move_number);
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
