/* Moves that are made by pointing at squares and at pieces in hand. */
#include "support/chess/piece_order.h"
#include "support/prompt/board_prompt.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

bool has_selection(const board_prompt *self) {
    return self->selected != FPL_NO_SQUARE || self->held != FPL_NO_PIECE;
}

void drop_selection(board_prompt *self) {
    self->selected = FPL_NO_SQUARE;
    self->held = FPL_NO_PIECE;
    self->asked.count = 0;
}

fpl_piece piece_dropped(const fpl_position *position, fpl_move drop) {
    fpl_piece piece = fpl_piece_of(fpl_position_turn(position), fpl_move_new_type(drop));
    return fpl_position_in_hand(position, piece) > 0 ? piece : (fpl_piece)(piece & ~FPL_UPGRADED);
}

static bool are_adjacent(fpl_square one, fpl_square other) {
    return abs(fpl_square_file(one) - fpl_square_file(other)) <= 1 &&
           abs(fpl_square_rank(one) - fpl_square_rank(other)) <= 1;
}

/* In Ataxx a step to the next square is a drop. */
static bool is_made_by(fpl_square origin, fpl_move move, next_part next) {
    if (fpl_move_kind_of(move) == FPL_MOVE_DROP) return next.is_placing && are_adjacent(origin, fpl_move_to(move));
    return fpl_move_kind_of(move) != FPL_MOVE_WALL && fpl_move_from(move) == origin;
}

/* The legal moves of what is selected. With nothing selected, those that need only a square. Free the result. */
static fpl_move *selected_moves(const board_prompt *self, size_t *count) {
    const fpl_position *position = prompt_position(self);
    next_part next = next_part_of(position);
    size_t total = 0;
    fpl_move *moves = sorted_moves(position, &total);
    *count = 0;
    for (size_t i = 0; i < total; i++) {
        fpl_move_kind kind = fpl_move_kind_of(moves[i]);
        bool is_placed = kind == FPL_MOVE_DROP || kind == FPL_MOVE_WALL;
        bool is_meant = is_placed ? next.is_placing : next.due == PART_LEG;
        if (self->held != FPL_NO_PIECE)
            is_meant = kind == FPL_MOVE_DROP && piece_dropped(position, moves[i]) == self->held;
        else if (self->selected != FPL_NO_SQUARE)
            is_meant = is_made_by(self->selected, moves[i], next);
        if (is_meant && kind != FPL_MOVE_PASS) moves[(*count)++] = moves[i];
    }
    return moves;
}

/* The duck's squares are not marked, as any empty one will do. */
void view_prompt(board_view *view, const board_prompt *self) {
    const fpl_position *position = prompt_position(self);
    view_position(view, position, self->is_flipped);
    view->cursor = self->cursor;
    view->chosen_in_hand = self->held;
    if (!has_selection(self) && (!self->has_screen || !takes_moves(self))) return;
    size_t count = 0;
    fpl_move *moves = selected_moves(self, &count);
    if (next_part_of(position).due == PART_DUCK) count = 0;
    for (size_t i = 0; i < count; i++) view->marks[fpl_position_landing(position, moves[i])] = MARK_TARGET;
    if (self->selected != FPL_NO_SQUARE) view->marks[self->selected] = MARK_SELECTED;
    free(moves);
}

/* Keeps the moves that end on the square. The rook's square means castling, and so does the king's landing square
 * unless another move ends there. */
static size_t keep_moves_to(const fpl_position *position, fpl_square square, fpl_move *moves, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (fpl_move_to(moves[i]) == square) moves[kept++] = moves[i];
    if (kept > 0) return kept;
    for (size_t i = 0; i < count; i++)
        if (fpl_position_landing(position, moves[i]) == square && fpl_move_from(moves[i]) != square)
            moves[kept++] = moves[i];
    return kept;
}

/* Reading the move as text finds the reason for its refusal. */
static void try_move_to(board_prompt *self, fpl_square square) {
    char text[16];
    if (self->held != FPL_NO_PIECE)
        snprintf(text, sizeof text, "%c@%s", toupper(fpl_piece_letter(self->held)), fpl_square_name(square).text);
    else
        snprintf(text, sizeof text, "%s%s", fpl_square_name(self->selected).text, fpl_square_name(square).text);
    drop_selection(self);
    try_move_text(self, text);
}

static bool asks_for_castling(const board_prompt *self, fpl_square square) {
    const fpl_position *position = prompt_position(self);
    fpl_colour turn = fpl_position_turn(prompt_position(self));
    return self->selected == fpl_position_king(position, turn) &&
           (square == fpl_position_castling_rook(position, turn, FPL_KINGSIDE) ||
            square == fpl_position_castling_rook(position, turn, FPL_QUEENSIDE));
}

/* The square ends no legal move. */
static void select_or_refuse(board_prompt *self, fpl_square square) {
    const fpl_position *position = prompt_position(self);
    fpl_colour owner = fpl_piece_colour(fpl_position_piece_at(position, square));
    if (square == self->selected) {
        drop_selection(self);
    } else if (has_selection(self) &&
               (owner != fpl_position_turn(prompt_position(self)) || asks_for_castling(self, square))) {
        try_move_to(self, square);
    } else if (awaits_square(self) || (owner == FPL_NO_COLOUR && next_part_of(position).due == PART_DROP)) {
        enter_move(self, fpl_square_name(square).text);
    } else if (owner != FPL_NO_COLOUR) {
        drop_selection(self);
        list_moves_of(self, square);
    }
}

/* A move that stays on its square is always asked about, as a second click is also how a piece is put down. */
void point_at_square(board_prompt *self, fpl_square square) {
    if (!may_move(self)) return;
    size_t count = 0;
    fpl_move *moves = selected_moves(self, &count);
    count = keep_moves_to(prompt_position(self), square, moves, count);
    if (count == 0)
        select_or_refuse(self, square);
    else if (count == 1 && square != self->selected)
        self->hooks->play(self->owner, (whole_turn){moves, 1});
    else
        ask_choice(self, moves, count, FPL_NO_MOVE);
    free(moves);
}

void pick_from_hand(board_prompt *self, fpl_piece piece) {
    bool was_held = piece == self->held;
    drop_selection(self);
    if (was_held || !may_move(self)) return;
    const char *name = fpl_variant_piece_name(prompt_variant(self), fpl_piece_type_of(piece));
    if (fpl_piece_colour(piece) != fpl_position_turn(prompt_position(self))) {
        refuse(self, "That %s is %s's", name, fpl_variant_side_name(prompt_variant(self), fpl_piece_colour(piece)));
        return;
    }
    self->held = piece;
    say(self, "Choose a square for the %s.", name);
}

bool pick_next_from_hand(board_prompt *self) {
    const fpl_position *position = prompt_position(self);
    fpl_piece_type types[FPL_TYPE_LIMIT];
    size_t count = types_by_reach(fpl_position_variant(position), types);
    size_t start = 0;
    for (size_t i = 0; i < count; i++)
        if (types[i] == fpl_piece_type_of(self->held)) start = i + 1;
    for (size_t i = 0; i < count; i++) {
        fpl_piece piece = fpl_piece_of(fpl_position_turn(prompt_position(self)), types[(start + i) % count]);
        if (fpl_position_in_hand(position, piece) == 0) continue;
        clear_notes(self);
        pick_from_hand(self, piece);
        return true;
    }
    return false;
}
