/* Decides what the letters of a written move mean, and finds that move. */
#include "base/text.h"
#include "notation/dialects.h"
#include "notation/move_text.h"
#include "position/position.h"
#include "rules/gating.h"
#include "rules/promotion.h"
#include "rules/walls.h"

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

/* An upgrade is `=+P`, or the letter of what the piece then moves like, or in UCI a last `+`. */
static fpl_piece_type promotion_meant(const fpl_position *position, const move_text *parts, move_pattern pattern,
                                      bool is_uci) {
    const fpl_variant *variant = position->board.variant;
    fpl_piece_type named = type_of_letter(variant, parts->promotion);
    if (parts->upgrades) return named | FPL_UPGRADED;
    if (parts->ends_in_minus) return pattern.type % FPL_UPGRADED;
    fpl_piece_type upgrade = upgrade_of(variant, pattern.type);
    if (upgrade == FPL_NO_TYPE) return named;
    if (named != FPL_NO_TYPE ? named != role_of(variant, upgrade) : !is_uci || !parts->ends_in_plus) return named;
    pattern.promotion = named;
    if (named != FPL_NO_TYPE && moves_matching(position, pattern, NULL, 0) > 0) return named;
    /* Castling matches no pattern, and the letter may name what it gates. */
    if (named != FPL_NO_TYPE && !lets_pieces_enter(variant)) return upgrade;
    pattern.promotion = upgrade;
    return moves_matching(position, pattern, NULL, 0) > 0 ? upgrade : named;
}

/* `type` is FPL_NO_TYPE if the text names no piece. */
static void add_reading(readings *found, const fpl_position *position, const move_text *parts, fpl_piece_type type,
                        char file) {
    move_pattern pattern = {
        .to = fpl_square_at(file_of_letter(parts->to_file), parts->to_rank - 1),
        .from_file = (int8_t)(file ? file_of_letter(file) : ANY_LINE),
        .from_rank = (int8_t)(parts->has_from_rank ? parts->from_rank - 1 : ANY_LINE),
        .type = parts->is_upgraded ? type | FPL_UPGRADED : type,
    };
    bool names_only_squares = type == FPL_NO_TYPE && file && parts->has_from_rank;
    if (names_only_squares)
        pattern.type = fpl_piece_type_of(piece_on(position, fpl_square_at(pattern.from_file, pattern.from_rank)));
    else if (type == FPL_NO_TYPE)
        pattern.type = FPL_PAWN;
    /* A bare square is a push, never a capture. */
    const fpl_variant *variant = position->board.variant;
    if (pattern.type == FPL_PAWN && variant->pieces[FPL_PAWN].kind == KIND_PAWN && !file && !parts->capture_sign &&
        (type == FPL_NO_TYPE || variant->hook_count == 0))
        pattern.from_file = (int8_t)fpl_square_file(pattern.to);
    bool is_uci = names_only_squares && !parts->has_dash && !parts->capture_sign;
    pattern.promotion = promotion_meant(position, parts, pattern, is_uci);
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
    bool is_file = !parts->has_figurine && !parts->is_upgraded && file_of_letter(letter) < variant->files &&
                   (is_lower(letter) || all_capitals || parts->has_from_rank);
    if (!parts->has_from_rank && type != FPL_NO_TYPE && to_lower(letter) == to_lower(parts->to_file)) is_file = false;
    /* No piece stands in a hole, so there the letter is a piece's. */
    if (is_file && parts->has_from_rank && type != FPL_NO_TYPE && is_upper(letter))
        is_file = require_lines(variant, letter, true, parts->from_rank, NULL) == FPL_OK;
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
    fpl_piece_type type = type_of_letter(variant, parts->head[0]);
    if (parts->is_upgraded && upgrade_of(variant, type) == FPL_NO_TYPE)
        return FAIL(error, FPL_ERROR_SYNTAX, "In %s there is no piece +%c", variant->name, to_upper(parts->head[0]));
    if (!parts->head[0] && !variant_has_type(variant, FPL_PAWN))
        return FAIL(error, FPL_ERROR_SYNTAX, "In %s there are no pawns: name the piece or its square", variant->name);
    if (parts->head[0] && !parts->head[1]) return read_single_letter(found, position, parts, error);

    if (parts->head[0] && type == FPL_NO_TYPE) return unknown_piece(variant, parts->head[0], error);
    status = require_lines(variant, parts->head[1], parts->has_from_rank, parts->from_rank, error);
    if (status == FPL_OK) add_reading(found, position, parts, type, parts->head[1]);
    return status;
}

/* The first choice that is legal, or else the upgrade. */
static move_pattern with_usual_promotion(const fpl_position *position, move_pattern pattern) {
    const fpl_variant *variant = position->board.variant;
    move_pattern promoting = pattern;
    for (const fpl_piece_type *type = variant->promotions;; type++) {
        promoting.promotion = *type != FPL_NO_TYPE ? *type : upgrade_of(variant, pattern.type);
        if (moves_matching(position, promoting, NULL, 0) > 0) return promoting;
        if (*type == FPL_NO_TYPE) return pattern;
    }
}

static fpl_status resolve_reading(const fpl_position *position, move_pattern pattern, fpl_read_flags flags,
                                  fpl_move *out, fpl_error *error) {
    if ((flags & FPL_READ_ASSUME_QUEEN) && pattern.promotion == FPL_NO_TYPE &&
        moves_matching(position, pattern, NULL, 0) == 0)
        pattern = with_usual_promotion(position, pattern);
    if (pattern.type != FPL_NO_TYPE && !variant_has_type(position->board.variant, pattern.type))
        return unknown_piece(position->board.variant, fpl_piece_letter(pattern.type), error);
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

static fpl_square target_of(const move_text *parts) {
    return fpl_square_at(file_of_letter(parts->to_file), parts->to_rank - 1);
}

static fpl_status take_if_legal(const fpl_position *position, fpl_move move, fpl_move *out, fpl_error *error) {
    fpl_status status = fpl_position_test_move(position, move, error);
    if (status == FPL_OK) *out = move;
    return status;
}

static fpl_status read_drop(const fpl_position *position, const move_text *parts, fpl_move *out, fpl_error *error) {
    const fpl_variant *variant = position->board.variant;
    char letter = (char)(parts->head[0] ? parts->head[0] : 'P');
    fpl_piece_type type = type_of_letter(variant, letter) | (parts->is_upgraded ? FPL_UPGRADED : 0);
    if (parts->head[1] || parts->has_from_rank || parts->promotion ||
        (parts->is_upgraded && !variant_has_type(variant, type)))
        return FAIL(error, FPL_ERROR_SYNTAX, "A drop names only a piece and a square, as in N@f3");
    if (type == FPL_NO_TYPE) return unknown_piece(variant, letter, error);
    fpl_status status = fpli_require_square(variant, target_of(parts), error);
    if (status != FPL_OK) return status;
    return take_if_legal(position, fpl_move_of(FPL_MOVE_DROP, FPL_NO_SQUARE, target_of(parts), type), out, error);
}

/* When a wall is due, its square alone names it. */
static bool names_wall(const fpl_position *position, const move_text *parts) {
    bool is_bare =
        (parts->shape == SHAPE_STEP || parts->shape == SHAPE_DROP) && !parts->head[0] && !parts->capture_sign;
    return !parts->promotion && (parts->shape == SHAPE_WALL || (is_bare && is_wall_due(&position->board)));
}

static fpl_status read_gated_castling(const fpl_position *position, const move_text *parts, fpl_move *out,
                                      fpl_error *error) {
    const fpl_variant *variant = position->board.variant;
    fpl_piece_type type = type_of_letter(variant, parts->promotion);
    if (type == FPL_NO_TYPE) return unknown_piece(variant, parts->promotion, error);
    fpl_square gate = parts->to_file ? target_of(parts) : (fpl_square)FPL_NO_SQUARE;
    fpl_status status = parts->to_file ? fpli_require_square(variant, gate, error) : FPL_OK;
    return status == FPL_OK ? fpli_resolve_gated_castling(position, parts->wing, type, gate, out, error) : status;
}

static fpl_status read_receipt(const fpl_position *position, char letter, fpl_move *out, fpl_error *error) {
    fpl_piece_type type = type_of_letter(position->board.variant, letter);
    if (type == FPL_NO_TYPE) return unknown_piece(position->board.variant, letter, error);
    fpl_move_kind kind = is_upper(letter) ? FPL_MOVE_WHITE_RECEIVES : FPL_MOVE_BLACK_RECEIVES;
    return take_if_legal(position, fpl_move_of(kind, FPL_NO_SQUARE, FPL_NO_SQUARE, type), out, error);
}

fpl_status fpli_read_algebraic(const fpl_position *position, const char *text, size_t length, fpl_read_flags flags,
                               fpl_move *out, fpl_error *error) {
    if (length > FPL_MAX_MOVE_BYTES)
        return FAIL(error, FPL_ERROR_SYNTAX, "%s is no move: a move has at most %d bytes",
                    fpli_quote(text, length).text, FPL_MAX_MOVE_BYTES);
    move_text parts;
    if (!fpli_split_move(text, length, &parts) ||
        (parts.ends_in_minus && !SETTINGS(position->board.variant, promotion)->demotes))
        return FAIL(error, FPL_ERROR_SYNTAX, "%s is no move: write one like e4, Nf3, g1f3 or O-O",
                    fpli_quote(text, length).text);
    if (parts.shape == SHAPE_CASTLING && parts.promotion) return read_gated_castling(position, &parts, out, error);
    if (parts.shape == SHAPE_CASTLING) return fpli_resolve_castling(position, parts.wing, out, error);
    if (parts.shape == SHAPE_PASS) return take_if_legal(position, FPL_PASS, out, error);
    if (parts.shape == SHAPE_RECEIPT) return read_receipt(position, parts.promotion, out, error);
    if (names_wall(position, &parts))
        return take_if_legal(position, wall_move(&position->board, target_of(&parts)), out, error);
    if (parts.shape == SHAPE_WALL) return FAIL(error, FPL_ERROR_SYNTAX, "A wall names only its square, as in *@a5");
    if (parts.shape == SHAPE_DROP) return read_drop(position, &parts, out, error);
    if (parts.capture_sign == 'X' && !parts.head[0] && type_of_letter(position->board.variant, 'X') != FPL_NO_TYPE) {
        parts.head[0] = 'X';
        parts.capture_sign = 0;
    }

    readings found = {0};
    fpl_status status = find_readings(&found, position, &parts, error);
    return status == FPL_OK ? choose_reading(position, &found, flags, out, error) : status;
}
