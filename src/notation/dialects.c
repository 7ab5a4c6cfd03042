/* Reads a move in whichever notation it is written, and writes one in the notation that is asked for. */
#include "notation/dialects.h"

#include "notation/move_text.h"
#include "rules/pass.h"
#include "rules/walls.h"

/* USI, Hodges, WXF and Chinese */

size_t fpli_traditional_move_length(fpl_tradition tradition, slice text) {
    if (tradition == FPL_TRADITION_SHOGI) return fpli_shogi_move_length(text);
    return tradition == FPL_TRADITION_XIANGQI ? fpli_xiangqi_move_length(text) : 0;
}

static slice without_leading_space(slice text) {
    size_t space = fpli_space_length(text.text, text.length);
    return (slice){text.text + space, text.length - space};
}

static slice without_number(slice text) {
    size_t at = 0;
    while (at < text.length && is_digit(text.text[at])) at++;
    if (at == text.length || text.text[at] != '.') return text;
    while (at < text.length && text.text[at] == '.') at++;
    return without_leading_space((slice){text.text + at, text.length - at});
}

static bool has_only_marks(slice text, size_t from) {
    slice rest = {text.text + from, text.length - from};
    while ((rest = without_leading_space(rest)).length > 0 && *rest.text && strchr("+#!?", *rest.text))
        rest = (slice){rest.text + 1, rest.length - 1};
    return rest.length == 0;
}

/* The move without its number and marks. Empty if the text is no such move. */
static slice traditional_move_in(fpl_tradition tradition, slice text) {
    text = without_leading_space(text);
    size_t length = fpli_traditional_move_length(tradition, text);
    if (length == 0) length = fpli_traditional_move_length(tradition, text = without_number(text));
    return (slice){text.text, has_only_marks(text, length) ? length : 0};
}

/* ICCS: two squares, with ranks from 0 */

static bool names_two_squares(const move_text *parts) {
    return parts->shape == SHAPE_STEP && parts->head[0] && !parts->head[1] && parts->has_from_rank &&
           !parts->is_upgraded && !parts->promotion;
}

static fpl_square square_named(char file, int rank) {
    return fpl_square_at(to_lower(file) - 'a', rank);
}

static fpl_status read_iccs(const fpl_position *position, const move_text *parts, fpl_move *out, fpl_error *error) {
    const fpl_variant *variant = position->board.variant;
    fpl_square from = square_named(parts->head[0], parts->from_rank);
    fpl_square to = square_named(parts->to_file, parts->to_rank);
    if (!variant_has_square(variant, from) || !variant_has_square(variant, to))
        return FAIL_BECAUSE(error, FPL_ERROR_SYNTAX, FPL_REASON_OFF_BOARD, "In ICCS the board runs from a0 to %c%d",
                            'a' + variant->files - 1, variant->ranks - 1);
    return fpl_position_find_move(position, from, to, FPL_NO_TYPE, out, error);
}

static void write_iccs_square(text_writer *writer, fpl_square square) {
    write_char(writer, (char)('A' + fpl_square_file(square)));
    fpli_write_number(writer, (uint64_t)fpl_square_rank(square));
}

/* Algebraic moves as other programs write them. These are tried once our own reading has failed. */

/* Fairy-Stockfish's pass: one square twice, or in SAN the king's move to where it stands. */
static bool means_pass(const fpl_position *position, const move_text *parts) {
    const fpl_variant *variant = position->board.variant;
    fpl_square to = square_named(parts->to_file, parts->to_rank - 1);
    if (parts->shape != SHAPE_STEP || !variant_has_square(variant, to) ||
        !can_pass(variant, fpl_position_turn(position)))
        return false;
    if (names_two_squares(parts)) return square_named(parts->head[0], parts->from_rank - 1) == to;
    return is_upper(parts->head[0]) && to == fpl_position_king(position, fpl_position_turn(position)) &&
           fpli_type_of_any_letter(variant, parts->head[0]) == variant->king;
}

/* pychess's SAN names a piece by what it moves as. The same goes for what it turns into, and for what is dropped. */
static bool fits_by_role(const fpl_position *position, const move_text *parts, fpl_move move) {
    const fpl_variant *variant = position->board.variant;
    fpl_piece_type role = fpli_type_of_any_letter(variant, parts->head[0]);
    fpl_piece_type new_role = role_of(variant, fpl_move_new_type(move));
    fpl_square from = fpl_move_from(move);
    if (from == FPL_NO_SQUARE || parts->shape == SHAPE_DROP)
        return from == FPL_NO_SQUARE && parts->shape == SHAPE_DROP && new_role == role;
    return role_of(variant, piece_on(position, from)) == role &&
           (!parts->head[1] || to_lower(parts->head[1]) - 'a' == fpl_square_file(from)) &&
           (!parts->has_from_rank || parts->from_rank - 1 == fpl_square_rank(from)) &&
           new_role == fpli_type_of_any_letter(variant, parts->promotion);
}

/* The number that fit. `out` receives the move if there is just one. */
static size_t find_by_role(const fpl_position *position, const move_text *parts, fpl_move *out) {
    const board *at = &position->board;
    fpl_square to = square_named(parts->to_file, parts->to_rank - 1);
    if (!is_upper(parts->head[0]) || parts->is_upgraded || !variant_has_square(at->variant, to) ||
        (parts->promotion && fpli_type_of_any_letter(at->variant, parts->promotion) == FPL_NO_TYPE))
        return 0;
    fpl_move moves[FPL_MAX_SQUARES];
    size_t count = at->ops->find(at, (move_filter){.from = ANY_SQUARE, .to = to}, moves, COUNT_OF(moves));
    size_t fitting = 0;
    for (size_t i = 0; i < count && i < COUNT_OF(moves); i++)
        if (fits_by_role(position, parts, moves[i])) moves[fitting++] = moves[i];
    if (fitting == 1) *out = moves[0];
    return fitting;
}

/* Cute Chess's promotion */

bool fpli_ends_in_lone_plus(slice text) {
    move_text parts;
    if (text.length > FPL_MAX_MOVE_BYTES || !fpli_split_move(text.text, text.length, &parts)) return false;
    while (text.length > 0 && strchr(" !?", text.text[text.length - 1])) text.length--;
    bool is_uci = names_two_squares(&parts) && is_lower(parts.head[0]) && !parts.has_dash && !parts.capture_sign;
    return parts.shape == SHAPE_STEP && !parts.promotion && !is_uci && text.length > 1 &&
           text.text[text.length - 1] == '+' && is_digit(text.text[text.length - 2]);
}

static fpl_move promoted_unless_check(const fpl_position *position, fpl_move move) {
    const board *at = &position->board;
    if (fpl_move_kind_of(move) != FPL_MOVE_NORMAL || at->ops->check_after(at, move) != NO_CHECK) return move;
    fpl_piece_type upgrade = upgrade_of(at->variant, piece_on(position, fpl_move_from(move)));
    fpl_move promoting = fpl_move_of(FPL_MOVE_PROMOTION, fpl_move_from(move), fpl_move_to(move), upgrade);
    return upgrade != FPL_NO_TYPE && fpli_is_legal(position, promoting) ? promoting : move;
}

/* Reading */

/* Puts the variant's own letter for a horse's or an elephant's, and @ for the star of Cute Chess's drops. */
static slice respell(const fpl_variant *variant, slice text, char out[FPL_MAX_MOVE_BYTES]) {
    memcpy(out, text.text, text.length);
    size_t at = 0;
    while (at < text.length && !is_letter(out[at])) at++;
    if (text.length - at < 3 || !is_upper(out[at])) return text;
    if (out[at + 1] == '*') out[at + 1] = '@';
    bool is_file = is_digit(out[at + 1]) && out[at] - 'A' < variant->files &&
                   memchr(out + at, '-', text.length - at); /* as in H3-E3 */
    for (size_t i = at + 1; i < text.length; i++) is_file |= is_upper(out[i]);
    fpl_piece_type type = fpli_type_of_any_letter(variant, out[at]);
    if (type != FPL_NO_TYPE && !is_file) out[at] = fpl_piece_letter(type);
    return (slice){out, text.length};
}

static void suggest_iccs(const fpl_position *position, const move_text *parts, fpl_error *error) {
    if (!error || !names_two_squares(parts) || read_iccs(position, parts, &(fpl_move){0}, NULL) != FPL_OK) return;
    fpl_error refusal = *error;
    fpli_error_set(error, refusal.status, refusal.reason, "%s. If the moves are ICCS, with ranks from 0, say so",
                   refusal.message);
    fpli_error_add_squares(error, refusal.squares, refusal.square_count);
}

static fpl_status read_in_tradition(const fpl_position *position, slice text, fpl_read_flags flags, fpl_move *out,
                                    fpl_error *error) {
    const fpl_variant *variant = position->board.variant;
    bool is_shogi = variant->tradition == FPL_TRADITION_SHOGI;
    bool is_xiangqi = variant->tradition == FPL_TRADITION_XIANGQI;
    slice traditional = traditional_move_in(variant->tradition, text);
    if (traditional.length > 0)
        return (is_shogi ? fpli_read_shogi_move : fpli_read_xiangqi_move)(position, traditional, out, error);
    move_text parts;
    if (is_xiangqi && (flags & FPL_READ_ICCS) && fpli_split_move(text.text, text.length, &parts) &&
        names_two_squares(&parts))
        return read_iccs(position, &parts, out, error);

    char room[FPL_MAX_MOVE_BYTES];
    slice ours = respell(variant, text, room);
    bool may_promote = is_shogi && fpli_ends_in_lone_plus(ours);
    if (may_promote && variant->promotions[0] == FPL_NO_TYPE) flags |= FPL_READ_ASSUME_QUEEN;
    fpl_status status = fpli_read_algebraic(position, ours.text, ours.length, flags, out, NULL);
    if (status == FPL_OK && may_promote) *out = promoted_unless_check(position, *out);
    if (status == FPL_OK) return FPL_OK;
    bool is_move = fpli_split_move(ours.text, ours.length, &parts);
    size_t fitting = is_move && status != FPL_ERROR_AMBIGUOUS ? find_by_role(position, &parts, out) : 0;
    if (fitting == 1) return FPL_OK;
    if (fitting > 1)
        return FAIL(error, FPL_ERROR_AMBIGUOUS,
                    "%zu promoted pieces move as %c does and could go there: name one, as in +P", fitting,
                    parts.head[0]);
    if (!is_move && (is_shogi || is_xiangqi))
        return FAIL(error, FPL_ERROR_SYNTAX, "%s is no move: write one like %s",
                    fpli_quote(text.text, text.length).text,
                    is_shogi ? "Pc4, c3c4, 7g7f or P-7f" : "Che3, h3e3, C2=5 or 炮二平五");
    status = fpli_read_algebraic(position, ours.text, ours.length, flags, out, error);
    if (is_xiangqi) suggest_iccs(position, &parts, error);
    return status;
}

fpl_status fpl_move_read(const fpl_position *position, const char *text, size_t length, fpl_read_flags flags,
                         fpl_move *out, fpl_error *error) {
    if (length == 0 || length > FPL_MAX_MOVE_BYTES)
        return fpli_read_algebraic(position, text, length, flags, out, error);
    const fpl_variant *variant = position->board.variant;
    move_text parts;
    bool may_pass = can_pass(variant, fpl_position_turn(position));
    if (may_pass && !(flags & FPL_READ_ICCS) && fpli_split_move(text, length, &parts) && means_pass(position, &parts))
        return fpli_read_algebraic(position, "--", 2, flags, out, error);
    if (variant->tradition == FPL_TRADITION_CHESS)
        return fpli_read_algebraic(position, text, length, flags, out, error);
    return read_in_tradition(position, (slice){text, length}, flags, out, error);
}

/* Writing */

bool fpl_variant_has_notation(const fpl_variant *variant, fpl_notation notation) {
    switch (notation) {
    case FPL_NOTATION_SAN:
    case FPL_NOTATION_UCI:
    case FPL_NOTATION_LONG_ALGEBRAIC: return true;
    case FPL_NOTATION_USI: return variant->tradition == FPL_TRADITION_SHOGI;
    case FPL_NOTATION_WXF:
    case FPL_NOTATION_CHINESE:
    case FPL_NOTATION_ICCS: return variant->tradition == FPL_TRADITION_XIANGQI;
    default: return false;
    }
}

size_t fpl_move_write(const fpl_position *position, fpl_move move, fpl_notation notation, char *out, size_t capacity) {
    if (notation == FPL_NOTATION_LONG_ALGEBRAIC) return fpl_move_write_long_algebraic(position, move, out, capacity);
    const fpl_variant *variant = position->board.variant;
    if (notation == FPL_NOTATION_UCI) return fpl_move_write_uci(variant, move, out, capacity);
    text_writer writer = writer_on(out, capacity);
    if (fpl_variant_has_notation(variant, notation) && move != FPL_PASS && fpli_is_legal(position, move)) {
        if (notation == FPL_NOTATION_USI && !is_lone_wall(move)) {
            fpli_write_usi(&writer, variant, move);
        } else if (notation == FPL_NOTATION_WXF || notation == FPL_NOTATION_CHINESE) {
            fpli_write_xiangqi_move(&writer, position, move, notation == FPL_NOTATION_CHINESE);
        } else if (notation == FPL_NOTATION_ICCS && fpl_move_kind_of(move) == FPL_MOVE_NORMAL) {
            write_iccs_square(&writer, fpl_move_from(move));
            write_char(&writer, '-');
            write_iccs_square(&writer, fpl_move_to(move));
        }
    }
    return writer.length > 0 ? finish_text(&writer) : fpl_move_write_san(position, move, out, capacity);
}
