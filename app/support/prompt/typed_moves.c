/* The moves and squares that a person types. */
#include "support/prompt/board_prompt.h"

#include <stdlib.h>
#include <string.h>

/* FPL_END if there is a choice besides the usual promotion: the player is then asked. */
static fpl_status ask_promotion(board_prompt *self, fpl_move usual) {
    size_t count = 0;
    size_t alike = 0;
    fpl_move *moves = sorted_moves(prompt_position(self), &count);
    for (size_t i = 0; i < count; i++)
        if (fpl_move_from(moves[i]) == fpl_move_from(usual) && fpl_move_to(moves[i]) == fpl_move_to(usual))
            moves[alike++] = moves[i];
    if (alike > 1) ask_choice(self, moves, alike, usual);
    free(moves);
    return alike > 1 ? FPL_END : FPL_OK;
}

/* The drops, walls and second legs that a square alone asks for, as `e3` does in flipello. Returns how many there are.
 */
static size_t find_by_square(const board_prompt *self, const char *text, fpl_move *last, buffer *names) {
    const fpl_position *position = prompt_position(self);
    fpl_square square = fpl_square_read(text, strlen(text));
    if (square == FPL_NO_SQUARE) return 0;
    next_part next = next_part_of(position);
    if (!next.is_placing && next.due != PART_LEG) return 0;
    size_t count = 0;
    size_t found = 0;
    fpl_move *moves = sorted_moves(position, &count);
    for (size_t i = 0; i < count; i++) {
        if ((next.is_placing && fpl_move_from(moves[i]) != FPL_NO_SQUARE) || fpl_move_to(moves[i]) != square) continue;
        buffer_printf(names, " %s", name_in(self->notation, position, moves[i]).text);
        *last = moves[i];
        found++;
    }
    free(moves);
    return found;
}

/* FPL_END if there was a choice, and the player has yet to make it. */
static fpl_status read_turn(board_prompt *self, const char *text, fpl_read_flags flags, fpl_move *parts, size_t *count,
                            fpl_error *error) {
    const fpl_position *position = prompt_position(self);
    fpl_status status = fpl_turn_read(position, text, strlen(text), flags, parts, count, error);
    if (status == FPL_OK) return status;
    buffer names = {0};
    size_t found = find_by_square(self, text, parts, &names);
    if (found > 1) refuse(self, "Say what goes on %s:%s", text, names.data);
    buffer_free(&names);
    *count = 1;
    if (found > 0) return found == 1 ? FPL_OK : FPL_END;

    status = fpl_turn_read(position, text, strlen(text), flags | FPL_READ_ASSUME_QUEEN, parts, count, error);
    bool may_ask = self->is_interactive && takes_moves(self);
    if (status != FPL_OK || !may_ask) return status;
    return *count == 1 ? ask_promotion(self, parts[0])
                       : fpl_turn_read(position, text, strlen(text), flags, parts, count, error);
}

/* Where only drops are legal, a square alone is refused as a drop, and not as a pawn's move. */
static const char *as_drop(const board_prompt *self, const char *text, move_name *room) {
    const fpl_position *position = prompt_position(self);
    fpl_square square = fpl_square_read(text, strlen(text));
    if (square == FPL_NO_SQUARE || next_part_of(position).due != PART_DROP) return text;
    fpl_move moves[2]; /* one may be a pass */
    fpl_position_moves(position, moves, COUNT_OF(moves));
    fpl_piece_type type = fpl_move_new_type(moves[moves[0] == FPL_PASS]);
    *room = uci_of(position, fpl_move_of(FPL_MOVE_DROP, FPL_NO_SQUARE, square, type));
    return room->text;
}

void try_move_text(board_prompt *self, const char *text) {
    fpl_move parts[FPL_MAX_TURN_PARTS];
    size_t count = 0;
    fpl_error error;
    if (self->hooks->play_text)
        self->hooks->play_text(self->owner, text);
    else if (fpl_turn_read(prompt_position(self), text, strlen(text), 0, parts, &count, &error) == FPL_OK)
        self->hooks->play(self->owner, (whole_turn){parts, count});
    else
        refuse(self, "%s", error.message);
}

/* An owner that reads texts itself also tells when it takes no move. */
bool enter_move(board_prompt *self, const char *text) {
    fpl_move parts[FPL_MAX_TURN_PARTS];
    size_t count = 0;
    fpl_read_flags flags = self->notation == FPL_NOTATION_ICCS ? FPL_READ_ICCS : 0;
    fpl_error error;
    move_name drop;
    fpl_status status = read_turn(self, text, flags, parts, &count, &error);
    if (status == FPL_ERROR_SYNTAX && !strpbrk(text, "0123456789")) return false;
    if (status == FPL_END || (!self->hooks->play_text && !may_move(self))) return true;
    if (status == FPL_OK)
        self->hooks->play(self->owner, (whole_turn){parts, count});
    else if (flags) /* a second reading would have our own ranks */
        refuse(self, "%s", error.message);
    else
        try_move_text(self, as_drop(self, text, &drop));
    return true;
}

bool awaits_square(const board_prompt *self) {
    part_kind due = next_part_of(prompt_position(self)).due;
    return due == PART_WALL || due == PART_DUCK || due == PART_LEG;
}

void list_moves_of(board_prompt *self, fpl_square square) {
    const fpl_position *position = prompt_position(self);
    fpl_piece piece = fpl_position_piece_at(position, square);
    const char *name = fpl_variant_piece_name(fpl_position_variant(position), fpl_piece_type_of(piece));
    buffer list = {0};
    size_t count = 0;
    fpl_move *moves = sorted_moves(position, &count);
    for (size_t i = 0; i < count; i++)
        if (fpl_move_from(moves[i]) == square)
            buffer_printf(&list, " %s", name_in(self->notation, position, moves[i]).text);
    if (fpl_piece_colour(piece) != fpl_position_turn(position))
        say(self, "The %s on %s is %s's, and it is %s's move.", name, fpl_square_name(square).text,
            fpl_variant_side_name(prompt_variant(self), fpl_piece_colour(piece)),
            fpl_variant_side_name(prompt_variant(self), fpl_position_turn(position)));
    else
        say(self, "The %s on %s %s%s", name, fpl_square_name(square).text,
            list.length > 0 ? "can play:" : "has no legal move.", buffer_text(&list));
    if (fpl_piece_colour(piece) == fpl_position_turn(position) || !self->has_screen) self->selected = square;
    free(moves);
    buffer_free(&list);
}
