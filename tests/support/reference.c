#include "support/reference.h"

#include <ctype.h>
#include <stdlib.h>

reference reference_of(const fpl_position *position) {
    reference board = {.is_white_to_move = fpl_position_turn(position) == FPL_WHITE, .passed = -1};
    for (fpl_square at = 0; at < 64; at++) board.cells[at] = fpl_piece_letter(fpl_position_piece_at(position, at));
    for (int right = 0; right < 4; right++) {
        fpl_square rook = fpl_position_castling_rook(position, (fpl_colour)(right / 2), (fpl_wing)(right % 2));
        if (rook != FPL_NO_SQUARE) board.may_castle_with[rook] = true;
    }
    if (fpl_position_en_passant(position) != FPL_NO_SQUARE) board.passed = fpl_position_en_passant(position);
    return board;
}

static bool belongs_to(char piece, bool white) {
    return white ? isupper(piece) : islower(piece);
}

static bool is_clear_between(const reference *board, int from, int to) {
    int step = (to % 8 > from % 8) - (to % 8 < from % 8) + 8 * ((to / 8 > from / 8) - (to / 8 < from / 8));
    for (int at = from + step; at != to; at += step)
        if (board->cells[at] != ' ') return false;
    return true;
}

static bool attacks(const reference *board, int from, int to) {
    int files = abs(to % 8 - from % 8);
    int ranks = abs(to / 8 - from / 8);
    int kind = tolower(board->cells[from]);
    if (from == to) return false;
    if (kind == 'p') return files == 1 && to / 8 - from / 8 == (isupper(board->cells[from]) ? 1 : -1);
    if (kind == 'n') return files * ranks == 2;
    if (kind == 'k') return files <= 1 && ranks <= 1;
    bool fits = (kind != 'r' && files == ranks) || (kind != 'b' && files * ranks == 0);
    return fits && is_clear_between(board, from, to);
}

static bool is_attacked(const reference *board, int at, bool by_white) {
    for (int from = 0; from < 64; from++)
        if (belongs_to(board->cells[from], by_white) && attacks(board, from, at)) return true;
    return false;
}

static int king_goal(int king, int rook) {
    return king / 8 * 8 + (rook > king ? 6 : 2);
}

static int rook_goal(int king, int rook) {
    return king / 8 * 8 + (rook > king ? 5 : 3);
}

reference reference_after(const reference *board, fpl_move move) {
    reference next = *board;
    int from = fpl_move_from(move);
    int to = fpl_move_to(move);
    char piece = board->cells[from];
    for (int at = 0; at < 64; at++)
        if (at == from || at == to || (tolower(piece) == 'k' && belongs_to(board->cells[at], board->is_white_to_move)))
            next.may_castle_with[at] = false;
    next.cells[from] = next.cells[to] = ' ';
    if (fpl_move_kind_of(move) == FPL_MOVE_CASTLING) {
        next.cells[king_goal(from, to)] = piece;
        next.cells[rook_goal(from, to)] = board->cells[to];
    } else if (fpl_move_kind_of(move) == FPL_MOVE_PROMOTION) {
        next.cells[to] = (char)((board->is_white_to_move ? 'A' : 'a') + fpl_move_new_type(move) - 1);
    } else {
        next.cells[to] = piece;
    }
    if (fpl_move_kind_of(move) == FPL_MOVE_EN_PASSANT) next.cells[from / 8 * 8 + to % 8] = ' ';
    next.passed = tolower(piece) == 'p' && abs(to - from) == 16 ? (from + to) / 2 : -1;
    next.is_white_to_move = !board->is_white_to_move;
    return next;
}

static bool lies_within(int at, int one_end, int other_end) {
    return (at >= one_end && at <= other_end) || (at >= other_end && at <= one_end);
}

static bool may_castle(const reference *board, int king, int rook) {
    for (int at = 0; at < 64; at++) {
        bool on_kings_way = lies_within(at, king, king_goal(king, rook));
        bool on_a_way = on_kings_way || lies_within(at, rook, rook_goal(king, rook));
        if (on_a_way && at != king && at != rook && board->cells[at] != ' ') return false;
        if (on_kings_way && is_attacked(board, at, !board->is_white_to_move)) return false;
    }
    return true;
}

/* The kind of move between two squares if the king's safety is ignored, or -1. */
static int kind_of_move(const reference *board, int from, int to) {
    bool white = board->is_white_to_move;
    int kind = tolower(board->cells[from]);
    if (belongs_to(board->cells[to], white))
        return kind == 'k' && board->may_castle_with[to] && may_castle(board, from, to) ? FPL_MOVE_CASTLING : -1;
    if (kind != 'p') return attacks(board, from, to) ? FPL_MOVE_NORMAL : -1;
    int up = white ? 8 : -8;
    bool is_empty = board->cells[to] == ' ';
    if (attacks(board, from, to) && to == board->passed) return FPL_MOVE_EN_PASSANT;
    bool steps_twice = to == from + 2 * up && from / 8 == (white ? 1 : 6) && board->cells[from + up] == ' ';
    if (is_empty ? to != from + up && !steps_twice : !attacks(board, from, to)) return -1;
    return to / 8 == 0 || to / 8 == 7 ? FPL_MOVE_PROMOTION : FPL_MOVE_NORMAL;
}

size_t reference_moves(const reference *board, fpl_move *out) {
    static const fpl_piece_type choices[] = {FPL_QUEEN, FPL_ROOK, FPL_BISHOP, FPL_KNIGHT};
    bool white = board->is_white_to_move;
    size_t count = 0;
    for (fpl_square from = 0; from < 64; from++) {
        for (fpl_square to = 0; to < 64 && belongs_to(board->cells[from], white); to++) {
            int kind = kind_of_move(board, from, to);
            for (size_t i = 0; kind >= 0 && i < (kind == FPL_MOVE_PROMOTION ? 4U : 1U); i++) {
                fpl_piece_type type = kind == FPL_MOVE_PROMOTION ? choices[i] : (fpl_piece_type)FPL_NO_TYPE;
                fpl_move move = fpl_move_of((fpl_move_kind)kind, from, to, type);
                reference next = reference_after(board, move);
                const char *king = memchr(next.cells, white ? 'K' : 'k', sizeof next.cells);
                if (!is_attacked(&next, (int)(king - next.cells), !white)) out[count++] = move;
            }
        }
    }
    sort_moves(out, count);
    return count;
}
