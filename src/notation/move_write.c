/* Moves as SAN, long algebraic and UCI. */
#include "base/text.h"
#include "notation/san.h"
#include "rules/castling.h"
#include "rules/promotion.h"
#include "rules/sittuyin_promotion.h"
#include "rules/walls.h"

static void write_square(text_writer *writer, fpl_square square) {
    write_text(writer, fpl_square_name(square).text);
}

static void write_type(text_writer *writer, fpl_piece_type type) {
    if (type & FPL_UPGRADED) write_char(writer, '+');
    write_char(writer, fpl_piece_letter(type));
}

/* N@f3, a wall by itself as *@f3, and a piece that is received as @N or @n. */
static void write_drop(text_writer *writer, fpl_move move) {
    if (fpl_move_kind_of(move) == FPL_MOVE_WALL) write_char(writer, '*');
    if (fpl_move_kind_of(move) == FPL_MOVE_DROP) write_type(writer, fpl_move_new_type(move));
    write_char(writer, '@');
    if (is_receipt(move))
        write_char(writer, fpl_piece_letter(received_by(move)));
    else
        write_square(writer, fpl_move_to(move));
}

static bool is_written_as_drop(fpl_move move) {
    return fpl_move_kind_of(move) == FPL_MOVE_DROP || is_receipt(move) || is_lone_wall(move);
}

/* As little of the origin as tells this piece from others of its type: the file, else the rank, else both. The
 * x-file alone would read as a capture. */
static void write_disambiguation(text_writer *writer, const fpl_position *position, fpl_move move,
                                 fpl_piece_type type) {
    fpl_square from = fpl_move_from(move);
    move_pattern any = {fpl_move_to(move), ANY_LINE, ANY_LINE, type, fpl_move_new_type(move)};
    if (moves_matching(position, any, NULL, 0) == 1) return;
    move_pattern on_file = any;
    move_pattern on_rank = any;
    on_file.from_file = (int8_t)fpl_square_file(from);
    on_rank.from_rank = (int8_t)fpl_square_rank(from);
    if (on_file.from_file != 'x' - 'a' && moves_matching(position, on_file, NULL, 0) == 1)
        write_char(writer, fpl_square_name(from).text[0]);
    else if (moves_matching(position, on_rank, NULL, 0) == 1)
        fpli_write_number(writer, (uint64_t)fpl_square_rank(from) + 1);
    else
        write_square(writer, from);
}

static void write_step(text_writer *writer, const fpl_position *position, fpl_move move, bool is_long) {
    fpl_square from = fpl_move_from(move);
    fpl_piece_type type = fpl_piece_type_of(piece_on(position, from));
    bool captures = fpl_position_victim(position, move) != FPL_NO_PIECE;
    bool is_pawn = type == FPL_PAWN && position->board.variant->pieces[type].kind == KIND_PAWN &&
                   fpl_move_kind_of(move) != FPL_MOVE_SPECIAL;
    if (!is_pawn) write_type(writer, type);
    /* A pawn's quiet move is from its target's file, unless it promotes as in sittuyin. */
    if (is_long || (is_pawn && !captures && from != fpl_move_to(move) && fpl_move_kind_of(move) == FPL_MOVE_PROMOTION &&
                    promotes_as_in_sittuyin(position->board.variant, type)))
        write_square(writer, from);
    else if (!is_pawn)
        write_disambiguation(writer, position, move, type);
    else if (captures)
        write_char(writer, fpl_square_name(from).text[0]);
    if (captures || is_long) write_char(writer, captures ? 'x' : '-');
    write_square(writer, fpl_move_to(move));
    if (fpl_move_kind_of(move) != FPL_MOVE_PROMOTION) return;
    write_char(writer, '=');
    write_type(writer, fpl_move_new_type(move));
}

size_t fpli_write_algebraic(const fpl_position *position, fpl_move move, bool is_long, char out[FPL_MOVE_TEXT_SIZE]) {
    text_writer writer = writer_on(out, FPL_MOVE_TEXT_SIZE);
    if (move == FPL_PASS)
        write_text(&writer, "--");
    else if (is_castling(move))
        write_text(&writer, wing_of(fpl_move_from(move), fpl_move_to(move)) == FPL_KINGSIDE ? "O-O" : "O-O-O");
    else if (is_written_as_drop(move))
        write_drop(&writer, move);
    else if (fpl_move_kind_of(move) == FPL_MOVE_WALL)
        write_square(&writer, fpl_move_to(move));
    else
        write_step(&writer, position, move, is_long);
    if (is_gating(move)) {
        write_char(&writer, '/');
        write_type(&writer, fpl_move_new_type(move));
        if (is_castling(move)) write_square(&writer, gate_of(move));
    }
    return finish_text(&writer);
}

static size_t write_if_legal(const fpl_position *position, fpl_move move, bool is_long, char *out, size_t capacity) {
    char text[FPL_MOVE_TEXT_SIZE];
    size_t length = 0;
    if (move == FPL_PASS || fpli_is_legal(position, move))
        length = is_long ? fpli_write_algebraic(position, move, true, text) : write_unmarked_san(position, move, text);
    if (length > 0 && move != FPL_PASS)
        length = add_check_mark(text, length, position->board.ops->check_after(&position->board, move));
    text_writer writer = writer_on(out, capacity);
    write_bytes(&writer, text, length);
    return finish_text(&writer);
}

size_t fpl_move_write_san(const fpl_position *position, fpl_move move, char *out, size_t capacity) {
    return write_if_legal(position, move, false, out, capacity);
}

size_t fpl_move_write_long_algebraic(const fpl_position *position, fpl_move move, char *out, size_t capacity) {
    return write_if_legal(position, move, true, out, capacity);
}

/* Castling is written as the king's own move, unless that could be an ordinary one or leads away from the rook. */
static fpl_square castling_target(const fpl_variant *variant, fpl_square king, fpl_square rook) {
    fpl_square goal = castled_king(variant, king, wing_of(king, rook));
    if (variant->is_chess960 || goal == king || wing_of(king, goal) != wing_of(king, rook)) return rook;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        if (fpl_square_rank(king) != castling_rank(variant, colour)) continue;
        for (type_set types = SETTINGS(variant, castling)->kings[colour]; types;)
            if (fpl_variant_reach(variant, fpl_piece_of(colour, (fpl_piece_type)take_first(&types)), king, goal))
                return rook;
    }
    return goal;
}

/* Where a pawn could promote to the type too, its letter serves for both. */
static bool is_always_demotion(const fpl_variant *variant, fpl_piece_type type) {
    const promotion_settings *promotion = SETTINGS(variant, promotion);
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++)
        if (promotion->pawns[colour] && set_has(promotion->choices[colour], type)) return false;
    return promotion->demotes && type < FPL_UPGRADED;
}

size_t fpl_move_write_uci(const fpl_variant *variant, fpl_move move, char *out, size_t capacity) {
    text_writer writer = writer_on(out, capacity);
    if (move == FPL_NO_MOVE || move == FPL_PASS) {
        write_text(&writer, "0000");
        return finish_text(&writer);
    }
    if (is_written_as_drop(move)) {
        write_drop(&writer, move);
        return finish_text(&writer);
    }
    fpl_square from = fpl_move_from(move);
    fpl_square to = fpl_move_to(move);
    fpl_piece_type type = fpl_move_new_type(move);
    bool is_reversed = fpl_move_kind_of(move) == FPL_MOVE_CASTLING_GATING_ROOK;
    write_square(&writer, is_reversed ? to : from);
    write_square(&writer, is_reversed ? from : is_castling(move) ? castling_target(variant, from, to) : to);
    if (fpl_move_kind_of(move) == FPL_MOVE_PROMOTION && is_always_demotion(variant, type))
        write_char(&writer, '-');
    else if (fpl_move_kind_of(move) == FPL_MOVE_PROMOTION || is_gating(move))
        write_char(&writer, (char)(type & FPL_UPGRADED ? '+' : to_lower(fpl_piece_letter(type))));
    return finish_text(&writer);
}
