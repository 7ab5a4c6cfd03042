/* Decides what the letters of a written move mean, and finds that move. */
#include "base/text.h"
#include "notation/move_text.h"
#include "position/position.h"

#include <fairply/notation.h>

/* A letter such as `b` may be a file or a piece, so a text has up to two readings. */
typedef struct readings {
    move_pattern patterns[2]; /* the likelier first */
    size_t count;
    bool are_equally_likely;
} readings;

static fpl_piece_type type_of_letter(const fpl_variant *variant, char letter) {
    fpl_piece_type type = fpl_piece_type_of(fpl_piece_from_letter(letter));
    return variant_has_type(variant, type) ? type : (fpl_piece_type)FPL_NO_TYPE;
}

static int file_of_letter(char letter) {
    return to_lower(letter) - 'a';
}

static fpl_status unknown_piece(const fpl_variant *variant, char letter, fpl_error *error) {
    char letters[3 * FPL_TYPE_LIMIT];
    text_writer writer = writer_on(letters, sizeof letters);
    for (fpl_piece_type type = 1; type < FPL_UPGRADED; type++) {
        if (!variant_has_type(variant, type)) continue;
        if (writer.length > 0) write_text(&writer, ", ");
        write_char(&writer, fpl_piece_letter(type));
    }
    finish_text(&writer);
    return FAIL(error, FPL_ERROR_SYNTAX, "No piece has the letter %c: the letters are %s", to_upper(letter), letters);
}

/* Either may be missing, as 0 and `has_rank` false. */
static fpl_status require_lines(const fpl_variant *variant, char file, bool has_rank, int rank, fpl_error *error) {
    if (file && has_rank) return fpli_require_square(variant, fpl_square_at(file_of_letter(file), rank - 1), error);
    if (file && file_of_letter(file) >= variant->files)
        return FAIL_BECAUSE(error, FPL_ERROR_SYNTAX, FPL_REASON_OFF_BOARD, "The board has no %c-file", to_lower(file));
    if (has_rank && (rank < 1 || rank > variant->ranks))
        return FAIL_BECAUSE(error, FPL_ERROR_SYNTAX, FPL_REASON_OFF_BOARD, "The board has no rank %d", rank);
    return FPL_OK;
}

/* `type` is FPL_NO_TYPE if the text names no piece. */
static void add_reading(readings *found, const fpl_position *position, const move_text *parts, fpl_piece_type type,
                        char file) {
    move_pattern pattern = {
        .to = fpl_square_at(file_of_letter(parts->to_file), parts->to_rank - 1),
        .from_file = (int8_t)(file ? file_of_letter(file) : ANY_LINE),
        .from_rank = (int8_t)(parts->has_from_rank ? parts->from_rank - 1 : ANY_LINE),
        .type = type,
        .promotion = type_of_letter(position->board.variant, parts->promotion),
    };
    if (type == FPL_NO_TYPE && file && parts->has_from_rank)
        pattern.type = fpl_piece_type_of(piece_on(position, fpl_square_at(pattern.from_file, pattern.from_rank)));
    else if (type == FPL_NO_TYPE)
        pattern.type = FPL_PAWN;
    /* A bare square is a push, never a capture. */
    if (pattern.type == FPL_PAWN && !file && !parts->captures) pattern.from_file = (int8_t)fpl_square_file(pattern.to);
    found->patterns[found->count++] = pattern;
}

/* A capital is taken for a file only in text that is all capitals or gives two whole squares: in `Cf3` it is a foreign
 * piece letter. */
static fpl_status read_single_letter(readings *found, const fpl_position *position, const move_text *parts,
                                     fpl_error *error) {
    const fpl_variant *variant = position->board.variant;
    char letter = parts->head[0];
    fpl_piece_type type = type_of_letter(variant, letter);
    bool all_capitals = is_upper(letter) && is_upper(parts->to_file);
    bool is_file = !parts->has_figurine && file_of_letter(letter) < variant->files &&
                   (is_lower(letter) || all_capitals || parts->has_from_rank);
    if (!parts->has_from_rank && type != FPL_NO_TYPE && to_lower(letter) == to_lower(parts->to_file)) is_file = false;
    if (!is_file && type == FPL_NO_TYPE && (is_upper(letter) || !parts->has_from_rank))
        return unknown_piece(variant, letter, error);

    char file = (char)(is_file || type == FPL_NO_TYPE ? letter : 0);
    fpl_status status = require_lines(variant, file, parts->has_from_rank, parts->from_rank, error);
    if (status != FPL_OK) return status;

    bool file_first = is_file && (is_lower(letter) || all_capitals);
    if (file_first) add_reading(found, position, parts, FPL_NO_TYPE, letter);
    if (type != FPL_NO_TYPE && !(file_first && parts->has_from_rank)) add_reading(found, position, parts, type, 0);
    if (is_file && !file_first) add_reading(found, position, parts, FPL_NO_TYPE, letter);
    found->are_equally_likely = all_capitals;
    return FPL_OK;
}

static fpl_status find_readings(readings *found, const fpl_position *position, const move_text *parts,
                                fpl_error *error) {
    const fpl_variant *variant = position->board.variant;
    fpl_status status = require_lines(variant, parts->to_file, true, parts->to_rank, error);
    if (status != FPL_OK) return status;
    if (parts->promotion && type_of_letter(variant, parts->promotion) == FPL_NO_TYPE)
        return unknown_piece(variant, parts->promotion, error);
    if (parts->head[0] && !parts->head[1]) return read_single_letter(found, position, parts, error);

    fpl_piece_type type = type_of_letter(variant, parts->head[0]);
    if (parts->head[0] && type == FPL_NO_TYPE) return unknown_piece(variant, parts->head[0], error);
    status = require_lines(variant, parts->head[1], parts->has_from_rank, parts->from_rank, error);
    if (status == FPL_OK) add_reading(found, position, parts, type, parts->head[1]);
    return status;
}

static fpl_status resolve_reading(const fpl_position *position, move_pattern pattern, fpl_read_flags flags,
                                  fpl_move *out, fpl_error *error) {
    if ((flags & FPL_READ_ASSUME_QUEEN) && pattern.promotion == FPL_NO_TYPE &&
        moves_matching(position, pattern, NULL, 0) == 0) {
        move_pattern promoting = pattern;
        promoting.promotion = position->board.variant->promotions[0];
        if (moves_matching(position, promoting, NULL, 0) > 0) pattern = promoting;
    }
    bool names_square = pattern.from_file != ANY_LINE && pattern.from_rank != ANY_LINE;
    return fpli_resolve(position, pattern, names_square, out, error);
}

static fpl_status choose_reading(const fpl_position *position, const readings *found, fpl_read_flags flags,
                                 fpl_move *out, fpl_error *error) {
    if (found->count == 1) return resolve_reading(position, found->patterns[0], flags, out, error);
    fpl_move moves[2] = {FPL_NO_MOVE, FPL_NO_MOVE};
    fpl_error refusals[2];
    fpl_status first = resolve_reading(position, found->patterns[0], flags, &moves[0], &refusals[0]);
    fpl_status second = resolve_reading(position, found->patterns[1], flags, &moves[1], &refusals[1]);
    if (first == FPL_OK && second == FPL_OK && found->are_equally_likely) {
        fpl_square origins[2] = {fpl_move_from(moves[0]), fpl_move_from(moves[1])};
        fpli_error_set(error, FPL_ERROR_AMBIGUOUS, FPL_REASON_NONE,
                       "In capitals that fits the pieces on %s and %s: write files in small letters",
                       fpl_square_name(origins[0]).text, fpl_square_name(origins[1]).text);
        fpli_error_add_squares(error, origins, 2);
        return FPL_ERROR_AMBIGUOUS;
    }
    if (first == FPL_OK || (first == FPL_ERROR_ILLEGAL && second == FPL_OK)) {
        *out = moves[first != FPL_OK];
        return FPL_OK;
    }
    bool second_is_nearer =
        first == FPL_ERROR_ILLEGAL && (second == FPL_ERROR_AMBIGUOUS || refusals[1].reason > refusals[0].reason);
    if (error) *error = refusals[second_is_nearer];
    return second_is_nearer ? second : first;
}

fpl_status fpl_move_read(const fpl_position *position, const char *text, size_t length, fpl_read_flags flags,
                         fpl_move *out, fpl_error *error) {
    if (length > FPL_MAX_MOVE_BYTES)
        return FAIL(error, FPL_ERROR_SYNTAX, "%s is no move: a move has at most %d bytes",
                    fpli_quote(text, length).text, FPL_MAX_MOVE_BYTES);
    move_text parts;
    if (!fpli_split_move(text, length, &parts))
        return FAIL(error, FPL_ERROR_SYNTAX, "%s is no move: write one like e4, Nf3, g1f3 or O-O",
                    fpli_quote(text, length).text);
    if (parts.shape == SHAPE_CASTLING) return fpli_resolve_castling(position, parts.wing, out, error);
    if (parts.shape == SHAPE_PASS) return fpl_position_test_move(position, FPL_PASS, error);

    readings found = {0};
    fpl_status status = find_readings(&found, position, &parts, error);
    if (status != FPL_OK) return status;
    if (parts.shape == SHAPE_DROP) {
        move_pattern drop = found.patterns[found.count - 1];
        return fpl_position_test_move(position, fpl_move_of(FPL_MOVE_DROP, FPL_NO_SQUARE, drop.to, drop.type), error);
    }
    return choose_reading(position, &found, flags, out, error);
}
